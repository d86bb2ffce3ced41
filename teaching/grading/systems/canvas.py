"""Canvas: its gradebook export, and the names in its download of submissions."""

import io
import json
import re
import zipfile
from typing import Any, ClassVar

from teaching.grading.systems.plain import Column, Gradebook, Origin, Row, Student, file_names
from teaching.grading.systems.table import Table, simplified

# lastfirst_[LATE_]userid_fileid_original, or [LATE_]anon_code_fileid_original
FILE = re.compile(
    r"(?!(?i:hw|homework)_?\d)"  # hw1_2027_1_20.ipynb is a student's own name for a file
    r"(?:(?P<name>\w*?)_)??(?P<late>LATE_)?(?P<account>anon_[A-Za-z0-9]+|(?<=_)[1-9]\d*)_"
    r"(?:(?P<file>[1-9]\d*)_.+|text\.html|link\.html)"
)


class Canvas(Gradebook):
    NAME = "Canvas"
    EXCUSED = "EX"
    ACCOUNTS_IN_EXPORT = True
    HANDLES: ClassVar = {
        "number": ("SIS User ID",),
        "school": ("Student ID",),
        "canvas": ("ID",),
        "login": ("SIS Login ID",),
    }

    @classmethod
    def fits(cls, table: Table) -> bool:
        has_canvas_title = table.place("SIS User ID", "SIS Login ID", "Section") is not None
        return has_canvas_title and table.place("ID") is not None

    def is_student(self, row: Row) -> bool:
        names = {simplified(part) for place in self.name_places for part in row[place].split(",")}
        return super().is_student(row) and names not in ({"test", "student"}, {"teststudent"})

    def columns(self) -> list[Column]:
        """Totals, such as "Homework 1 Current Score", have no number in brackets."""
        columns = super().columns()
        numbered = [c for c in columns if c.title != self.table.titles[c.place]]
        return numbered or columns

    def identity_places(self) -> list[int]:
        section = self.table.place("Section")
        leading = range(0 if section is None else section + 1)
        ours = [*super().identity_places(), *leading]
        return sorted(set(ours) - {c.place for c in self.columns() if c.worth is not None})

    def import_rows(self, column: Column, filled: list[tuple[Row, str]]) -> list[Row]:
        about = [(self.points_possible, "")] if self.points_possible else []
        return super().import_rows(column, about + filled)

    def import_separator(self) -> str:
        return ";" if self.table.separator == ";" else ","

    @classmethod
    def origin(cls, path: str) -> Origin | None:
        for name in file_names(path):
            if found := FILE.fullmatch(name):
                order, late = float(found["file"] or 0), bool(found["late"])
                return Origin(cls, found["account"], found["name"] or "", name, order, late=late)
        return None

    @classmethod
    def account_holder(cls, origin: Origin, students: list[Student], titles: list[str]) -> str:
        return next((s.id for s in students if s.handles.get("canvas") == origin.account), "")

    def can_identify(self, origin: Origin) -> bool:
        return origin.system is Canvas and not origin.account.startswith("anon_")

    @classmethod
    def feedback_file(cls, origin: Origin, text: str, handed_in: bytes) -> tuple[str, bytes] | None:
        """Canvas gives it the submission's name, so it must be the same kind of file."""
        notebook = _with_feedback(text, handed_in)
        if origin.prefix.lower().endswith(".zip"):
            packed = io.BytesIO()
            with zipfile.ZipFile(packed, "w") as archive:
                archive.writestr(zipfile.ZipInfo("feedback.ipynb"), notebook, zipfile.ZIP_DEFLATED)
            return origin.prefix, packed.getvalue()
        return (origin.prefix, notebook) if ".ipynb" in origin.prefix.lower() else None


def _with_feedback(text: str, handed_in: bytes) -> bytes:
    """The student's notebook, if it can be read, with the feedback as its first cell."""
    notebook: dict[str, Any] = {"nbformat": 4, "nbformat_minor": 5, "metadata": {}, "cells": []}
    notebook |= json.loads(handed_in) if handed_in else {}
    source = "# Feedback\n\n" + re.sub(r"([\\`*_<\[\]#])", r"\\\1", text).replace("\n", "  \n")
    cell = {"cell_type": "markdown", "metadata": {}, "source": source}
    if notebook["nbformat_minor"] == 5:
        cell["id"] = "feedback-from-the-grader"
    return json.dumps(notebook | {"cells": [cell, *notebook["cells"]]}).encode()
