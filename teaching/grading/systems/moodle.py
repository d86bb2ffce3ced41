"""Moodle: its gradebook export, its grading worksheet, and the names in its download.

Headings come in the teacher's language, so where the English ones are absent, shape decides.
"""

import re
from typing import ClassVar

from teaching.grading.systems.plain import Column, Gradebook, Origin, Row, Student
from teaching.grading.systems.table import Table, number

# Full Name_N_assignsubmission_file, as a folder or as the start of a file's name
FOLDER = re.compile(r"(?P<name>.*?)_(?P<account>\d+)_assignsubmission_[a-z]+")
ITEM = re.compile(r"(?:[^:]+: )?(?P<title>.+) \((?P<shown_as>[^()]+)\)")


def _place_of_all(table: Table, pattern: str) -> int | None:
    """The first column whose every cell, but not its title, has this form."""
    for place, title in enumerate(table.titles):
        matches = [re.fullmatch(pattern, cell) for cell in table.cells(place)]
        if matches and all(matches) and not re.fullmatch(pattern, title):
            return place
    return None


def _email_place(table: Table) -> int | None:
    return _place_of_all(table, r"\S+@\S+")


class Moodle(Gradebook):
    """From Grades, Export, Plain text file."""

    NAME = "Moodle"
    IMPORT_FILE = "moodle.csv"
    HANDLES: ClassVar = {
        "number": ("ID number",),
        "login": ("Username",),
        "email": ("Email address",),
    }

    @classmethod
    def fits(cls, table: Table) -> bool:
        if table.place("ID number") is not None and table.place("Email address") is not None:
            return True
        # The last column is the time of the download, in seconds.
        is_stamped = _place_of_all(table, r"1\d{9}") == len(table.titles) - 1
        has_items = any(map(ITEM.fullmatch, table.titles))
        return is_stamped and has_items and _email_place(table) is not None

    def find_handles(self) -> dict[str, int]:
        if places := super().find_handles():
            return places
        email = _email_place(self.table) or 0
        # Where the export has its usual fields, the ID number follows the two names.
        return {"number": 2, "email": email} if email > 2 else {"email": email}

    def find_names(self) -> list[int]:
        return super().find_names() or [0, 1]

    def columns(self) -> list[Column]:
        items = [(place, ITEM.fullmatch(title)) for place, title in enumerate(self.table.titles)]
        return [
            Column(place, item["title"], None)
            for place, item in items
            if item and item["shown_as"].lower() not in ("percentage", "letter", "feedback")
        ]

    @classmethod
    def origin(cls, path: str) -> Origin | None:
        for part in path.split("/"):
            if found := FOLDER.match(part):
                return Origin(Moodle, found["account"], found["name"], found[0])
        return None

    @classmethod
    def account_holder(cls, origin: Origin, students: list[Student], titles: list[str]) -> str:
        for student in students:
            if re.sub(r"\D", "", student.handles.get("participant", "")) == origin.account:
                return student.id
        return ""

    @classmethod
    def feedback_file(cls, origin: Origin, text: str, handed_in: bytes) -> tuple[str, bytes]:
        return f"{origin.prefix}/feedback.txt", text.encode("utf-8-sig")


class MoodleWorksheet(Moodle):
    """From the assignment's own page. It alone has the numbers that the download uses."""

    @classmethod
    def _maximum_place(cls, table: Table) -> int | None:
        """The grade is to the left of the maximum, which is the last column that is one number."""
        if (place := table.place("Maximum Grade")) is not None:
            return place
        places = [p for p in range(3, len(table.titles)) if len(set(table.cells(p))) == 1]
        return max(
            (p for p in places if re.fullmatch(r"\d+[.,]\d+", table.rows[0][p])), default=None
        )

    @classmethod
    def fits(cls, table: Table) -> bool:
        if cls._maximum_place(table) is None:
            return False
        if table.place("Identifier") is not None:
            return True
        words = {re.sub(r"\d+$", "", cell) for cell in table.cells(0)}
        return _place_of_all(table, r"\D{4,}\d+") == 0 and len(words) == 1

    def find_handles(self) -> dict[str, int]:
        places, email = Gradebook.find_handles(self), _email_place(self.table)
        if email is not None:
            places["email"] = email
        return {**places, "participant": self.table.place("Identifier") or 0}

    def find_names(self) -> list[int]:
        if self.table.place("Identifier") is not None:
            return Gradebook.find_names(self)  # there are none while marking is anonymous
        return [1]

    def columns(self) -> list[Column]:
        maximum = self._maximum_place(self.table) or 0
        grade = self.table.place("Grade") or maximum - 1
        return [Column(grade, self.table.titles[grade], number(self.members[0][1][maximum]))]

    def columns_for(self, number: int, title: str, named: str | None) -> list[Column]:
        return self.columns()

    def is_late(self, row: Row) -> bool:
        status = self.table.place("Status")
        return status is not None and bool(re.search(r"\blate\b", row[status], re.IGNORECASE))

    def import_rows(self, column: Column, filled: list[tuple[Row, str]]) -> list[Row]:
        """The worksheet is about this assignment only. Moodle would write its comments back."""
        dropped = [self.table.place(title) for title in ("Feedback comments", "Online text")]
        places = [place for place in range(len(self.table.titles)) if place not in dropped]
        rows = [self.table.titles, *(row for row, _ in filled)]
        return [[row[place] for place in places] for row in rows]
