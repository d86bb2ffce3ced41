"""What people have decided, read from the record. Of two that conflict, the later one stands."""

from collections import defaultdict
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
    out_of: float
    place: int


@dataclass
class Decided:
    """About one student."""

    override: Override | None = None
    excused: bool = False
    late_percent: float | None = None
    points: dict[str, float] = field(default_factory=dict)  # for single questions, by name
    written: dict[str, dict[str, Any]] = field(default_factory=dict)  # from the marking page
    comment: str = ""
    earlier: dict[str, Any] = field(default_factory=dict)  # from a folder in format 1
    last_adjusted: int = 0  # the place of the last penalty or change of points

    def apply(self, entry: Entry) -> None:
        facts = entry.facts
        match entry.kind:
            case "override":
                self.override = Override(facts["points"], facts["out_of"], entry.place)
                self.excused = False
            case "excuse":
                self.override, self.excused = None, True
            case "late":
                self.late_percent, self.last_adjusted = facts["percent"], entry.place
            case "points":
                self.points[facts["question"]], self.last_adjusted = facts["points"], entry.place
            case "reset":
                self.override, self.excused, self.late_percent, self.points = None, False, None, {}
                self.earlier.pop("total", None)
            case "written":
                before = self.written.get(facts["question"], {})
                if facts["ticks"] != before.get("ticks"):
                    self.points.pop(facts["question"], None)
                self.written[facts["question"]] = facts
            case "comment":
                self.comment = facts["text"]
            case "earlier":
                self.earlier = facts


KINDS = ("override", "excuse", "late", "points", "reset", "written", "comment", "earlier")


def by_student(record: Record, roster: Roster) -> defaultdict[str, Decided]:
    decided: defaultdict[str, Decided] = defaultdict(Decided)
    for entry in record.entries(*KINDS):
        decided[roster.id_of(entry.facts["student"])].apply(entry)
    return decided
