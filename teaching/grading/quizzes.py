"""Printable quizzes: a page for each variant, and a separate key."""

from html import escape
from importlib import import_module
from typing import Any, NamedTuple

from fairlib.homework import Dice
from teaching.grading.assignment import Assignment

_STYLE = """
body { font: 11.5pt/1.4 Georgia, serif; max-width: 42em; margin: auto; }
section { break-after: page; }
h1 { font-size: 14pt; }
table { border-collapse: collapse; margin: 0.8em auto; }
td, th { border: 1px solid #555; padding: 0.2em 0.8em; text-align: center; }
li { min-height: 6.8em; }
.key li { min-height: 0; margin-bottom: 0.6em; }
"""


class Quiz(NamedTuple):
    """A story, a table whose first row is its headings, and questions with their answers."""

    story: str
    table: list[list[Any]]
    questions: list[tuple[str, str]]


def draw(name: str, dice: Dice) -> Quiz:
    """One variant of the quiz that goes with an assignment."""
    quiz: Quiz = import_module(f"teaching.questions.{name}").quiz(dice)
    return quiz


def _page(title: str, quiz: Quiz, key: bool) -> str:
    def row(cells: list[object], tag: str) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(str(c))}</{tag}>" for c in cells) + "</tr>"

    table = row(quiz.table[0], "th") + "".join(row(cells, "td") for cells in quiz.table[1:])
    items = "".join(
        f"<li>{escape(question)}{f'<br><b>{escape(answer)}</b>' if key else ''}</li>"
        for question, answer in quiz.questions
    )
    top = (
        "Key. Two points each, or one for a right method or half of an answer."
        if key
        else f"Name: {'_' * 30} Id: {'_' * 16}"
    )
    return (
        f"<section{' class=key' if key else ''}><h1>{escape(title)}</h1><p>{top}</p>"
        "<p>Fifteen minutes, no notes. Show your work. Answers may be left as fractions.</p>"
        f"<p>{escape(quiz.story)}</p><table>{table}</table><ol>{items}</ol></section>\n"
    )


def as_html(assignment: Assignment, seed: str, variants: int, key: bool) -> str:
    """Asking for more variants later leaves the earlier ones as they were."""
    name, title = assignment.name, assignment.title.replace("Homework", "Quiz")
    pages = (
        _page(f"{title} (variant {n})", draw(name, Dice(seed, name, n)), key)
        for n in range(1, variants + 1)
    )
    head = f'<meta charset="utf-8"><title>{escape(title)}</title><style>{_STYLE}</style>'
    return f'<!doctype html>\n<html lang="en">{head}\n{"".join(pages)}</html>\n'
