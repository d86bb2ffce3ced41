"""Brightspace: its grade export, and the names in its download of submissions."""

import re
from datetime import datetime
from typing import ClassVar

from dateutil.parser import parse

from teaching.grading.systems.plain import Column, Gradebook, Origin, Row, Student
from teaching.grading.systems.table import Table, number

LAST_TITLE = "End-of-Line Indicator"
# Title Points Grade <Numeric MaxPoints:11>
TITLE = re.compile(r"(?P<title>.+?) Points Grade(?: <.*?MaxPoints:(?P<worth>[\d.,]+).*>)?", re.I)
# 123-456 - Name - Jan 20, 2027 1159 PM, as a folder or followed by " - " and the file's name
FOLDER = re.compile(r"(?P<account>\d+)-\d+ ?- ?(?P<name>.+?) ?- (?P<time>[^-]*\d{4}.*?)(?= - |$)")


def _time(text: str) -> datetime | None:
    """Folder names cannot hold a colon, so 9:05 PM comes as 905 PM."""
    with_colon = re.sub(r"(?<=\d{4} )(\d{1,2})(\d\d)\b", r"\1:\2", text)
    has_month_name = re.search(r"[A-Za-z]{3}", text)  # 03.02.2027 could be either month
    try:
        return parse(with_colon, ignoretz=True) if has_month_name else None
    except (ValueError, OverflowError):
        return None


class Brightspace(Gradebook):
    NAME = "Brightspace"
    IMPORT_FILE = "brightspace.csv"
    HANDLES: ClassVar = {"number": ("OrgDefinedId",), "login": ("Username",), "email": ("Email",)}

    @classmethod
    def fits(cls, table: Table) -> bool:
        return table.place(LAST_TITLE, "OrgDefinedId") is not None

    def columns(self) -> list[Column]:
        titles = [(place, TITLE.fullmatch(title)) for place, title in enumerate(self.table.titles)]
        return [Column(p, t["title"], number(t["worth"] or "")) for p, t in titles if t]

    def import_rows(self, column: Column, filled: list[tuple[Row, str]]) -> list[Row]:
        titles, *rows = super().import_rows(column, filled)
        return [[*titles, LAST_TITLE], *([*row, "#"] for row in rows)]

    @classmethod
    def origin(cls, path: str) -> Origin | None:
        for part in path.split("/"):
            if found := FOLDER.match(part):
                time = _time(found["time"])
                is_folder = found[0] == part
                prefix = f"{part}/" if is_folder else f"{found[0]} - "
                order = time.timestamp() if time else None
                return Origin(cls, found["account"], found["name"], prefix, order, time)
        return None

    @classmethod
    def is_clutter(cls, path: str) -> bool:
        return path.rpartition("/")[2] == "index.html" and not cls.origin(path)

    @classmethod
    def account_holder(cls, origin: Origin, students: list[Student], titles: list[str]) -> str:
        """Some schools put the username before the name."""
        username, *name = origin.name.split()
        holders = [s.id for s in students if s.handles.get("login") == username and len(name) > 1]
        return holders[0] if holders else ""

    @classmethod
    def feedback_file(cls, origin: Origin, text: str, handed_in: bytes) -> tuple[str, bytes]:
        return f"{origin.prefix}feedback.txt", text.encode("utf-8-sig")
