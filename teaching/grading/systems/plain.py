"""Any table with a column of ids, and what all four systems have in common with one."""

from __future__ import annotations

import re
import unicodedata
from datetime import datetime
from typing import ClassVar, NamedTuple

from fairlib.homework import tidy
from teaching.grading.systems.table import Table, as_csv, number, shown, simplified

REFORMATTED = re.compile(r"=.*|\d[.,]\d+E\+\d+|\d+[.,]0+|\d{1,3}(,\d{3})+", re.IGNORECASE)

Row = list[str]
Grade = float | str  # points, or a word such as EX


class Student(NamedTuple):
    id: str
    name: str
    handles: dict[str, str]  # what else they are known by: "login", "email" and so on

    def __str__(self) -> str:
        return f"{self.id} ({self.name})" if self.name else self.id


class Column(NamedTuple):
    place: int
    title: str  # without what the system adds to it
    worth: float | None


class Origin(NamedTuple):
    """What the name of a downloaded file says."""

    system: type[Gradebook]
    account: str
    name: str
    prefix: str  # the part of the file's name that the system made
    order: float | None = None  # higher for a later attempt
    time: datetime | None = None
    late: bool = False


def name_forms(name: str) -> set[str]:
    """A name without accents, case or spaces, beginning from each of its words in turn."""
    letters = "".join(
        c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c)
    )
    words = re.findall(r"[^\W_]+", letters.casefold())
    return {"".join(words[start:] + words[:start]) for start in range(len(words))}


class Gradebook:
    """An export of a gradebook. A system's module overrides what is different about it."""

    NAME = "the roster"
    IMPORT_FILE = "canvas.csv"
    EXCUSED: ClassVar[str | None] = None  # the mark that an import takes to mean excused
    FEEDBACK_IN_IMPORT = False
    ACCOUNTS_IN_EXPORT = False  # whether the export has what the download calls each student
    NO_MARK: ClassVar[tuple[str, ...]] = ("", "-", "n/a", "needsgrading", "inprogress")
    # The titles that each kind of handle goes by. A student's id is the first one that they have.
    HANDLES: ClassVar[dict[str, tuple[str, ...]]] = {
        "number": ("SIS User ID", "Student ID", "ID number", "OrgDefinedId", "ID"),
        "login": ("SIS Login ID", "Username"),
        "email": ("Email address", "Email"),
    }

    def __init__(self, table: Table, id_column: str | None = None) -> None:
        self.table = table
        # Canvas's row of maximums, which a roster made from its export may keep.
        about = (row for row in table.rows if "pointspossible" in map(simplified, row))
        self.points_possible = next(about, None)
        self.handle_places = self.find_handles()
        if id_column and (chosen := table.place(id_column)) is not None:
            self.handle_places = {"chosen": chosen, **self.handle_places}
        self.name_places = self.find_names()
        self.members = [(self._student(row), row) for row in table.rows if self.is_student(row)]
        self._check()

    @classmethod
    def fits(cls, table: Table) -> bool:
        return table.place(*cls.HANDLES["number"]) is not None

    def find_handles(self) -> dict[str, int]:
        places = {kind: self.table.place(*titles) for kind, titles in self.HANDLES.items()}
        return {kind: place for kind, place in places.items() if place is not None}

    def find_names(self) -> list[int]:
        whole = self.table.place("Student", "Full name", "Name", "Student name")
        first, last = self.table.place("First name"), self.table.place("Last name", "Surname")
        return [p for p in ([first, last] if whole is None else [whole]) if p is not None]

    def is_student(self, row: Row) -> bool:
        cells = [row[place] for place in [*self.name_places, *self.handle_places.values()]]
        return any(cells) and row is not self.points_possible

    def _student(self, row: Row) -> Student:
        handles = {kind: row[place].lstrip("#") for kind, place in self.handle_places.items()}
        handles = {kind: handle for kind, handle in handles.items() if handle}
        name = " ".join(row[place] for place in self.name_places).strip()
        return Student(next(iter(handles.values()), ""), name, handles)

    def _check(self) -> None:
        if not self.members:
            raise ValueError("lists no students.")
        seen: dict[str, Student] = {}
        has_names = any(student.name for student, _ in self.members)
        for student, row in self.members:
            if not student.id:
                raise ValueError(f"has no id for {student.name!r}. Fill it in, or use --id-column.")
            if any(row[len(self.table.titles) :]):
                raise ValueError(f"has more cells than titles in the row that begins {row[0]!r}.")
            if odd := next(filter(REFORMATTED.fullmatch, student.handles.values()), None):
                raise ValueError(f"has the id {odd!r}. Did a spreadsheet reformat it?")
            if type(self) is not Gradebook and has_names and not student.name:
                raise ValueError(f"has a row {student.id!r} with no name. Is it not a student's?")
            if seen.setdefault(tidy(student.id), student) != student:
                raise ValueError(f"has two students with the id {student.id!r}.")

    def _worth(self, place: int) -> float | None:
        return number(self.points_possible[place]) if self.points_possible else None

    def columns(self) -> list[Column]:
        """Those that may be an assignment's."""
        identity = [*self.handle_places.values(), *self.name_places]
        return [
            Column(place, re.sub(r"\s*\(\d+\)$", "", title), self._worth(place))
            for place, title in enumerate(self.table.titles)
            if place not in identity
        ]

    def columns_for(self, number: int, title: str, named: str | None) -> list[Column]:
        """The column with the title that the instructor gave, or those like "Homework 3"."""
        columns = self.columns()

        def titled(*titles: str) -> list[Column]:
            wanted = set(map(simplified, titles))
            return [
                column
                for column in columns
                if wanted & {simplified(column.title), simplified(self.table.titles[column.place])}
            ]

        if named:
            return titled(named)
        like = rf"(?<![a-z])(home ?work|hw|problem set|assignment)[\s#_-]*0*{number}(?!\.?\d)"
        alike = [column for column in columns if re.search(like, column.title, re.IGNORECASE)]
        return titled(title, f"Homework {number}") or alike

    def grade_in(self, cell: str) -> Grade | None:
        points = number(cell)
        return points if points is not None or tidy(cell) in self.NO_MARK else cell

    def is_late(self, row: Row) -> bool:
        return False

    def identity_places(self) -> list[int]:
        return sorted({*self.handle_places.values(), *self.name_places})

    def import_rows(self, column: Column, filled: list[tuple[Row, str]]) -> list[Row]:
        """From each student's row, with the mark in place, and their feedback."""
        places = [*self.identity_places(), column.place]
        rows = [self.table.titles, *(row for row, _ in filled)]
        return [[row[place] for place in places] for row in rows]

    def import_separator(self) -> str:
        return ","

    def import_file(self, column: Column, grades: list[tuple[Row, Grade, str]]) -> bytes:
        cells = (cell for row in self.table.rows for cell in row)
        decimal_comma = any("," in cell and number(cell) is not None for cell in cells)
        filled = []
        for row, grade, feedback in grades:
            text = shown(grade).replace(".", ",") if decimal_comma else shown(grade)
            filled.append(([*row[: column.place], text, *row[column.place + 1 :]], feedback))
        return as_csv(self.import_rows(column, filled), self.import_separator())

    @classmethod
    def origin(cls, path: str) -> Origin | None:
        """What this system's bulk download would mean by a file's name."""
        return None

    @classmethod
    def is_clutter(cls, path: str) -> bool:
        """Whether the system made this file, and no student did."""
        return False

    @classmethod
    def account_holder(cls, origin: Origin, students: list[Student], titles: list[str]) -> str:
        """The id of the student with this account, or nothing if the roster does not say."""
        return ""

    def can_identify(self, origin: Origin) -> bool:
        """Whether a file from this origin must be somebody's here, or else is a stranger's."""
        return isinstance(self, origin.system) and bool(self.name_places)

    @classmethod
    def feedback_file(cls, origin: Origin, text: str, handed_in: bytes) -> tuple[str, bytes] | None:
        """A name and contents for the zip that the system takes in bulk."""
        return None


def file_names(path: str) -> list[str]:
    """The parts of a path that are files: any zip that it is inside, and then the last."""
    parts = path.split("/")
    return [part for part in parts[:-1] if part.lower().endswith(".zip")] + parts[-1:]
