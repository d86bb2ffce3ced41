"""A term's record: every file that came in and every decision, in order. It only grows."""

import hashlib
import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

FORMAT = 2
SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS entries (
    place INTEGER PRIMARY KEY, time TEXT, assignment TEXT, kind TEXT, facts TEXT
);
CREATE TABLE IF NOT EXISTS files (digest TEXT PRIMARY KEY, content BLOB);
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class Entry(NamedTuple):
    place: int  # a later entry has a higher one
    time: str
    kind: str
    facts: dict[str, Any]


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


class Record:
    """One assignment's part of the record, or with no name the term's own."""

    def __init__(self, term_folder: Path, assignment: str = "") -> None:
        self.assignment, path = assignment, term_folder / "record.sqlite"
        self._database = sqlite3.connect(path, timeout=60, isolation_level=None)
        try:
            (version,) = self._database.execute("PRAGMA user_version").fetchone()
            if version > FORMAT:
                raise ValueError(f"{path} was made by a later version of the course. Update yours.")
            if version == 0:
                self._database.executescript(SCHEMA)
        except (sqlite3.DatabaseError, ValueError) as error:
            self.close()
            raise ValueError(f"{path} cannot be opened: {error}") from error

    def close(self) -> None:
        self._database.close()

    @contextmanager
    def together(self) -> Iterator[None]:
        """What is added inside is kept whole or not at all."""
        self._database.execute("BEGIN IMMEDIATE")
        with self._database:
            yield

    def add(self, kind: str, **facts: Any) -> None:
        now = datetime.now().astimezone().isoformat(timespec="seconds")
        row = (now, self.assignment, kind, json.dumps(facts))
        self._database.execute("INSERT INTO entries VALUES (NULL, ?, ?, ?, ?)", row)

    def entries(self, *kinds: str) -> list[Entry]:
        rows = self._database.execute(
            "SELECT place, time, kind, facts FROM entries WHERE assignment = ? "
            f"AND kind IN ({', '.join('?' * len(kinds))}) ORDER BY place",
            (self.assignment, *kinds),
        )
        return [Entry(place, time, kind, json.loads(facts)) for place, time, kind, facts in rows]

    def keep(self, content: bytes) -> str:
        """Store a file, once however often it comes. Returns the digest to ask for it by."""
        name = digest(content)
        self._database.execute("INSERT OR IGNORE INTO files VALUES (?, ?)", (name, content))
        return name

    def file(self, name: str) -> bytes:
        query = "SELECT content FROM files WHERE digest = ?"
        content: bytes = self._database.execute(query, (name,)).fetchone()[0]
        return content
