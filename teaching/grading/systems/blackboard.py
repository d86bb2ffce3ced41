"""Blackboard: its Grade Center download, and the names in its assignment file download."""

import html
import re
from datetime import datetime
from typing import ClassVar

from teaching.grading.systems.plain import (
    Column,
    Grade,
    Gradebook,
    Origin,
    Row,
    Student,
    file_names,
)
from teaching.grading.systems.table import Table, number

# Title [Total Pts: 10 Score] |664617
TITLE = re.compile(r"(?P<title>.*?)\s*(?:\[[^\[\d]*(?P<worth>\d[\d.,]*)?[^\[]*\])?\s*\|\d+")
# Title_username_attempt_2027-01-20-23-59-01_original, where "attempt" is in any language
FILE = re.compile(r"(?P<head>.+?_.+?)_[^_]+_(?P<time>\d{4}(?:-\d\d){5})(?P<rest>_.+|\.txt)")


class Blackboard(Gradebook):
    NAME = "Blackboard"
    IMPORT_FILE = "blackboard.csv"
    FEEDBACK_IN_IMPORT = True
    ACCOUNTS_IN_EXPORT = True
    HANDLES: ClassVar = {"number": ("Student ID",), "login": ("Username",)}

    @classmethod
    def fits(cls, table: Table) -> bool:
        in_english = table.place("Username") is not None and table.place("Last Access") is not None
        return in_english or (len(table.titles) > 1 and any(map(TITLE.fullmatch, table.titles[1:])))

    def find_handles(self) -> dict[str, int]:
        if "login" in (places := super().find_handles()):
            return places
        # In another language: last name, first name, username, student id.
        if places or len(self.table.titles) < 5 or any(map(TITLE.fullmatch, self.table.titles[:4])):
            raise ValueError("is from Blackboard, but has no column Username.")
        return {"number": 3, "login": 2}

    def find_names(self) -> list[int]:
        return super().find_names() if self.table.place("Username") is not None else [1, 0]

    def columns(self) -> list[Column]:
        titles = [(place, TITLE.fullmatch(title)) for place, title in enumerate(self.table.titles)]
        return [Column(p, t["title"], number(t["worth"] or "")) for p, t in titles if t]

    def grade_in(self, cell: str) -> Grade | None:
        """ "Needs Grading" comes in any language, with the last attempt's mark in brackets."""
        if earlier := re.fullmatch(r"\D+\((.+)\)", cell):
            return number(earlier[1])
        return cell if cell.lower().startswith("ex") else number(cell)

    def import_rows(self, column: Column, filled: list[tuple[Row, str]]) -> list[Row]:
        titles, *rows = super().import_rows(column, filled)
        titles += ["Feedback to Learner", "Feedback Format"]
        for row, (_, feedback) in zip(rows, filled, strict=True):
            row += [html.escape(feedback.strip()).replace("\n", "<br>"), "HTML"]
        return [titles, *rows]

    @classmethod
    def origin(cls, path: str) -> Origin | None:
        for name in file_names(path):
            if found := FILE.fullmatch(name):
                try:
                    time = datetime.strptime(found["time"], "%Y-%m-%d-%H-%M-%S")
                except ValueError:
                    return None
                return Origin(cls, found["head"], "", name, time.timestamp(), time)
        return None

    @classmethod
    def is_clutter(cls, path: str) -> bool:
        receipt = FILE.fullmatch(path.rpartition("/")[2])
        return receipt is not None and receipt["rest"] == ".txt"

    @classmethod
    def account_holder(cls, origin: Origin, students: list[Student], titles: list[str]) -> str:
        """A title and a username may both hold underscores, so a known title settles the cut."""
        head = origin.account.casefold()
        holders = {
            student.handles.get("login", student.id).casefold(): student for student in students
        }
        starts = [len(title) + 1 for title in titles if head.startswith(f"{title.casefold()}_")]
        starts = starts or [cut.end() for cut in re.finditer("_", head)]
        return next((holders[head[start:]].id for start in starts if head[start:] in holders), "")

    def can_identify(self, origin: Origin) -> bool:
        return origin.system is Blackboard
