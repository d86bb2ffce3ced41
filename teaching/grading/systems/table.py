"""Reading and writing tables of text. Every cell stays text, so ids keep their leading zeros."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import webencodings

from fairlib.homework import tidy

ROWS_ABOVE_HEADER = 20


class Table(NamedTuple):
    titles: list[str]
    rows: list[list[str]]  # each at least as long as the titles
    separator: str

    def place(self, *titles: str) -> int | None:
        """The column with the first of these titles that the table has."""
        ours = [simplified(title) for title in self.titles]
        return next((ours.index(t) for t in map(simplified, titles) if t in ours), None)

    def cells(self, place: int) -> list[str]:
        return [row[place] for row in self.rows]


def simplified(title: str) -> str:
    return re.sub(r"[_-]", "", tidy(title))


def readings(content: bytes) -> Iterator[Table]:
    """The file under each separator, with each of its first rows taken as the header."""
    try:
        text, _ = webencodings.decode(content, "utf-8", errors="strict")
        for separator in ",;\t|":
            lines = csv.reader(io.StringIO(text, newline=None), delimiter=separator)
            rows = [cells for line in lines if any(cells := [cell.strip() for cell in line])]
            for header, titles in enumerate(rows[:ROWS_ABOVE_HEADER]):
                body = [row + [""] * (len(titles) - len(row)) for row in rows[header + 1 :]]
                yield Table(titles, body, separator)
    except (UnicodeDecodeError, csv.Error) as error:
        raise ValueError("is not a table in UTF-8 text. Save it as 'CSV UTF-8'.") from error


def number(cell: str) -> float | None:
    """A mark, with a decimal point or a decimal comma."""
    text = unicodedata.normalize("NFKC", cell).replace(",", ".")
    return float(text) if re.fullmatch(r"-?(\d+\.?\d*|\.\d+)([eE][+-]?\d\d?)?", text) else None


def shown(points: float | str | None) -> str:
    """A mark as it is written: 12, 9.6, EX or nothing."""
    return f"{round(points, 2):g}" if isinstance(points, int | float) else points or ""


def _not_a_formula(cell: str) -> str:
    is_formula = cell.startswith(("=", "+", "-", "@")) and not re.fullmatch(r"[+-][\w.,@]*", cell)
    return f"'{cell}" if is_formula else cell


def as_csv(rows: Iterable[Sequence[str]], separator: str = ",") -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(map(_not_a_formula, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")
