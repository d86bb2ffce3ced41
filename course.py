"""Build, test and open the book. Needs only Python: the first run installs the rest into .venv."""

import argparse
import contextlib
import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def run(module: str, *arguments: str) -> None:
    """Run a module in the book's own environment, and stop if it fails."""
    # Jupyter finds its subcommands on PATH.
    path = os.pathsep.join([str(PYTHON.parent), os.environ.get("PATH", "")])
    environment = {**os.environ, "PATH": path, "PYTHONUTF8": "1", "JUPYTER_PREFER_ENV_PATH": "1"}
    environment["COURSE_CALLED_FROM"] = os.getcwd()
    child = subprocess.Popen([PYTHON, "-m", module, *arguments], cwd=ROOT, env=environment)
    while child.returncode is None:
        # Ctrl+C reaches the child too, which may need time to save its work.
        with contextlib.suppress(KeyboardInterrupt):
            child.wait()
    if child.returncode:
        sys.exit(child.returncode)


def install() -> None:
    """Create or update .venv, unless it already matches the pinned requirements."""
    inputs = [(ROOT / name).read_bytes() for name in ("requirements.txt", "pyproject.toml")]
    # The folder counts too: an editable install keeps pointing at where it was made.
    wanted = hashlib.sha256(b"".join([*inputs, os.fsencode(ROOT)])).hexdigest()
    stamp = VENV / "installed.sha256"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing into .venv. This takes a few minutes, once.", flush=True)
    if not PYTHON.exists():
        venv.create(VENV, symlinks=os.name != "nt")
    run("ensurepip")
    run("pip", "install", "--quiet", "--requirement", "requirements.txt")
    run("pip", "install", "--quiet", "--no-deps", "--editable", ".")
    stamp.write_text(wanted)


def build() -> None:
    """execute every chapter and build the site"""
    # From nothing, every time: a warm build serves stale numbers and hides earlier warnings.
    if (ROOT / "_build").exists():
        shutil.rmtree(ROOT / "_build")
    run("tools.build")
    print(f"Open {(ROOT / '_build/html/index.html').as_uri()}")


def test(*arguments: str) -> None:
    """run all tests (further arguments go to pytest)"""
    run("pytest", "--numprocesses=auto", "--maxprocesses=4", *arguments)


def lab(*arguments: str) -> None:
    """open the notebooks in JupyterLab"""
    run("jupyterlab", "book/01-what-is-fair.ipynb", f"--ServerApp.root_dir={ROOT}", *arguments)


def refresh(*notebooks: str) -> None:
    """execute notebooks (all, unless you name some) and store their outputs"""
    run("tools.refresh", *notebooks)


def pdf() -> None:
    """write the whole book as one PDF (needs Chromium, Chrome or Edge)"""
    run("tools.pdf")


def lint() -> None:
    """run ruff on all code and mypy on the source"""
    run("ruff", "check")
    run("ruff", "format", "--check")
    run("mypy")


def bench(*arguments: str) -> None:
    """time fairlib beside its peers"""
    run("benchmarks", *arguments)


def release(*arguments: str) -> None:
    """write the homework's student copies, keys and Gradescope zips"""
    run("teaching", "release", *arguments)


def grade(*arguments: str) -> None:
    """grade submissions, and enter decisions about them"""
    run("teaching", "grade", *arguments)


def mark(*arguments: str) -> None:
    """mark the written answers, in a browser"""
    run("teaching", "mark", *arguments)


def quiz(*arguments: str) -> None:
    """write printable quizzes and their keys"""
    run("teaching", "quiz", *arguments)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    choices = parser.add_subparsers(required=True, metavar="command")
    for command in (build, test, lab, pdf, refresh, lint, bench, release, grade, mark, quiz):
        has_own_help = command in (bench, release, grade, mark, quiz)
        each = choices.add_parser(command.__name__, help=command.__doc__, add_help=not has_own_help)
        each.set_defaults(command=command)
    chosen, arguments = parser.parse_known_args()
    if arguments and chosen.command in (build, pdf, lint):
        parser.error(f"{chosen.command.__name__} takes no arguments")
    if not (3, 11) <= sys.version_info[:2] <= (3, 14):
        sys.exit(f"The pinned packages need Python 3.11 to 3.14. This is {sys.version.split()[0]}.")
    install()
    chosen.command(*arguments)


if __name__ == "__main__":
    main()
