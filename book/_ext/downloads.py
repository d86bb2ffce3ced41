"""From the site to a running notebook: the course's wheel, and a zip of everything."""

import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from sphinx.application import Sphinx

UNSET = r"COURSE_WHEEL = \"\""  # as it stands in a notebook's file


def _build_wheel(root: Path, folder: Path) -> Path:
    # From a copy, because setuptools leaves files behind and would pack them later.
    with tempfile.TemporaryDirectory() as copy:
        for name in ("fairlib", "data"):
            shutil.copytree(root / name, Path(copy, name))
        for name in ("pyproject.toml", "README.md", "LICENSE"):
            shutil.copy(root / name, copy)
        options = ["--quiet", "--no-deps", "--no-build-isolation", "-w", str(folder)]
        subprocess.run(
            [sys.executable, "-m", "pip", "wheel", *options, copy], check=True
        )
    return next(folder.glob("*.whl"))


def _write_downloads(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.name != "html":
        return
    root, site = Path(app.srcdir), Path(app.outdir)
    wheel = _build_wheel(root, site / "downloads")
    chapters = sorted((site / "_sources/book").glob("[0-9]*.ipynb"))
    with zipfile.ZipFile(
        site / "downloads/notebooks.zip", "w", zipfile.ZIP_DEFLATED
    ) as archive:
        for path in [wheel, *chapters]:
            archive.write(path, path.name)
        for path in sorted((root / "book/homework").glob("*.ipynb")):
            archive.write(path, f"homework/{path.name}")
    if address := app.config.html_baseurl.rstrip("/"):
        known = rf"COURSE_WHEEL = \"{address}/downloads/{wheel.name}\""
        for path in [*chapters, *site.glob("_downloads/*/hw*.ipynb")]:
            text = path.read_text(encoding="utf-8")
            path.write_text(text.replace(UNSET, known), encoding="utf-8")


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("build-finished", _write_downloads)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
