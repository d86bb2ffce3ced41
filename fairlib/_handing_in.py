"""What a homework's last cell checks beside the answers: the term, the id and the saved file."""

import contextlib
import json
import os
import re
from itertools import pairwise
from pathlib import Path
from typing import Any

UNTOUCHED = re.compile(r"\*\*Answer (\d+)\.\*\*(?: <!--.*-->)?\s*(?:\*Write here\.\*)?\s*")


def _drawn_before(assignment: str) -> Path:
    # A file, because the kernel is restarted between doing the work and handing it in.
    return Path(f".{assignment}.ids")


def _identities(assignment: str) -> list[list[str]]:
    with contextlib.suppress(OSError):
        lines = _drawn_before(assignment).read_text(encoding="utf-8").splitlines()
        return [line.split("\t") for line in lines]
    return []


def remember(assignment: str, identity: list[str]) -> None:
    if all(identity) and identity not in _identities(assignment):
        path = _drawn_before(assignment)
        with contextlib.suppress(OSError), path.open("a", encoding="utf-8") as file:
            print(*identity, sep="\t", file=file)


def identity_slips(term: Any, student_id: Any) -> list[str]:
    slips = []
    for name, value in {"TERM": term, "STUDENT_ID": student_id}.items():
        if not isinstance(value, str):
            slips.append(f"Put {name} inside quotes.")
        elif not value.strip():
            slips.append(f"Fill in {name} at the top. Your numbers depend on it.")
    return slips


def _saved_cells(assignment: str, notebook: dict[str, Any]) -> list[dict[str, Any]] | None:
    """The notebook as it was last saved. VS Code and JupyterLab each say what it is called."""
    told = notebook.get("__vsc_ipynb_file__") or os.environ.get("JPY_SESSION_NAME")
    path = Path(Path(told).name if told else f"{assignment}.ipynb")
    with contextlib.suppress(OSError, ValueError, KeyError):
        return list(json.loads(path.read_bytes())["cells"])
    return None


def _blank_answers(cells: list[dict[str, Any]]) -> list[str]:
    """The numbers of the answers that are untouched, and have no new cell below them."""
    texts = [text for cell in cells if (text := "".join(cell["source"]).strip())]
    blanks = []
    for text, following in pairwise([*texts, "## "]):
        if (untouched := UNTOUCHED.fullmatch(text)) and following.startswith("## "):
            blanks.append(untouched[1])
    return blanks


def report(
    slips: list[str], assignment: str, identity: list[str], notebook: dict[str, Any]
) -> None:
    """Print the slips, with any blank written answer, and what the student must check by eye."""
    cells = _saved_cells(assignment, notebook)
    blanks = [f"Answer {n} is blank in the saved file." for n in _blank_answers(cells or [])]
    if slips or blanks:
        print("Not ready to hand in:", *slips, *blanks, sep="\n- ")
    else:
        print("No slips found. This does not say whether your own values are right.")
    if cells is None:
        print("The saved file was not found, so check for yourself that no answer is blank.")
    if all(identity):
        term, student_id = notebook.get("TERM"), notebook.get("STUDENT_ID")
        print(f"Your term is {term!r} and your id is {student_id!r}. Check both, letter by letter.")
        for other in _identities(assignment):
            if other != identity:
                print(
                    f"Numbers were once drawn here for {' and '.join(other)}. They were different, "
                    "so work again any answer that you found from them."
                )
