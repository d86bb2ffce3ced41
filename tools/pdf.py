"""The whole book as one PDF: the single-page build, printed by Chromium or Chrome."""

import os
import shutil
import subprocess
import sys
import tempfile

from tools.notebooks import ROOT

NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")


def find_browser() -> str:
    for name in (os.environ.get("BOOK_BROWSER"), *NAMES):
        if name and (path := shutil.which(name)):
            return path
    sys.exit("No Chromium, Chrome or Edge is on PATH. Set BOOK_BROWSER to where yours is.")


def main() -> None:
    browser, folder = find_browser(), ROOT / "_build/pdf"
    shutil.rmtree(folder, ignore_errors=True)
    build = ["--builder", "singlehtml", "--path-output", str(folder)]
    subprocess.run([sys.executable, "-m", "tools.build", *build], cwd=ROOT, check=True)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        options = [
            *["--headless", "--disable-background-networking", f"--user-data-dir={profile}"],
            *["--no-pdf-header-footer", "--generate-pdf-document-outline"],
            "--virtual-time-budget=60000",  # for the mathematics to be typeset
            f"--print-to-pdf={ROOT / '_build/book.pdf'}",
        ]
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            options.append("--no-sandbox")  # Chromium will not start as root without it
        # Sphinx writes the page in book/, with links that assume that it is one folder up.
        built = folder / "_build/singlehtml"
        page = (built / "book/index.html").replace(built / "book.html")
        subprocess.run([browser, *options, page.as_uri()], check=True, capture_output=True)
    print(f"Wrote {ROOT / '_build/book.pdf'}")


if __name__ == "__main__":
    main()
