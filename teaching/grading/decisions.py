"""What people have decided, read from the record. Of two that conflict, the later one stands."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from teaching.grading.record import Entry, Record
from teaching.grading.roster import Roster
from teaching.grading.running.job import Limits


@dataclass
class Settings:
    """Options that are given once and remembered."""

    column: str | None = None
    id_column: str | None = None
    due: datetime | None = None
    limits: Limits = field(default_factory=Limits)
    skipped: set[str] = field(default_factory=set)  # the names of questions that were not set


def settings(record: Record) -> Settings:
    chosen = Settings()
    for entry in record.entries("settings"):
        facts = entry.facts
        chosen.column = facts.get("column") or chosen.column
        chosen.id_column = facts.get("id_column") or chosen.id_column
        if due := facts.get("due"):
            chosen.due = datetime.fromisoformat(due)
        if seconds := facts.get("cell_seconds"):
            chosen.limits = Limits(cell=seconds, submission=18 * seconds)
        chosen.skipped |= set(facts.get("skip", []))
        chosen.skipped -= set(facts.get("unskip", []))
    return chosen


class Override(NamedTuple):
    points: float
    out_of: float | None  # None for a mark that is to be sent as it stands
    place: int


class Points(NamedTuple):
    points: float
    place: int
    for_all: bool


@dataclass
class Earlier:
    """What a folder in format 1 said of a student."""

    marks: dict[str, tuple[float, str]] = field(default_factory=dict)
    written: dict[str, str] = field(default_factory=dict)  # each section of written.txt
    numbers: str = ""  # those that they were graded on, as printed there


@dataclass
class Decided:
    """About one student."""

    override: Override | None = None
    excused: bool = False
    late_percent: float | None = None
    points: dict[str, Points] = field(default_factory=dict)  # for single questions, by name
    written: list[dict[str, Any]] = field(default_factory=list)  # all saved by the marking page
    comment: str = ""
    earlier: Earlier = field(default_factory=Earlier)
    last_adjusted: int = 0  # the place of the last penalty or change of points

    def apply(self, entry: Entry) -> None:
        facts = entry.facts
        match entry.kind:
            case "override":
                self.override = Override(facts["points"], facts["out_of"], entry.place)
                self.excused = False
            case "excuse":
                self.override, self.excused = None, True
            case "reset":
                self.override, self.excused = None, False
            case "late":
                self.late_percent, self.last_adjusted = facts["percent"], entry.place
            case "points" if facts["points"] is None:
                self.points.pop(facts["question"], None)
                self.last_adjusted = entry.place
            case "points":
                for_all = facts["student"] is None
                self.points[facts["question"]] = Points(facts["points"], entry.place, for_all)
                self.last_adjusted = entry.place
            case "written":
                self.written.append(facts)
                if facts["ticks"] is not None:
                    self.points.pop(facts["question"], None)
            case "comment":
                self.comment = facts["text"]
            case "earlier":
                self.earlier = Earlier(facts["marks"], facts["written"], facts["numbers"])


KINDS = ("override", "excuse", "late", "points", "reset", "written", "comment", "earlier")


def by_student(record: Record, roster: Roster) -> dict[str, Decided]:
    decided = {student.id: Decided() for student in roster.students}
    for entry in record.entries(*KINDS):
        student = entry.facts["student"]
        for each in decided if student is None else [roster.id_of(student)]:
            decided[each].apply(entry)
    return decided
