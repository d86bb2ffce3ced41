"""Telling a mark that a person set in the gradebook from one that we put in an import file."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from teaching.grading.record import Record
from teaching.grading.roster import Export, Roster
from teaching.grading.systems.plain import Column, Grade, Gradebook
from teaching.grading.systems.table import shown


@dataclass
class Cell:
    """What is known of one student's cell in the gradebook."""

    ours: list[str] = field(default_factory=list)  # what it may hold that is ours, oldest first
    by_hand: Grade | None = None
    since: int = 0  # the last place in the record at which that had surely not been set
    last_sent: str = ""
    is_empty: bool = True  # as far as the last export and import file show
    lags: bool = False  # a new export had one of our marks, but not the latest

    def see(self, grade: Grade, place: int, is_new: bool) -> None:
        self.is_empty = False
        if self.by_hand is not None and shown(grade) == self.last_sent and not is_new:
            self.ours, self.by_hand = [self.last_sent], None  # an old export had come in between
        if shown(grade) in self.ours:
            # Whatever was sent before this one has been overwritten, and cannot come back.
            self.ours = self.ours[self.ours.index(shown(grade)) :]
            self.lags = len(self.ours) > 1 and (is_new or self.lags)
        elif grade != self.by_hand:
            self.ours, self.by_hand, self.since, self.lags = [], grade, place, False

    def see_no_mark(self, is_cleared: bool) -> None:
        self.is_empty, self.lags = True, False
        if is_cleared:
            self.by_hand = None

    def send(self, grade: str) -> None:
        self.ours = [earlier for earlier in self.ours if earlier != grade] + [grade]
        self.last_sent, self.is_empty, self.lags = grade, False, False

    def release(self) -> None:
        """The instructor has asked for something else."""
        if self.by_hand is not None:
            self.ours, self.by_hand = [shown(self.by_hand)], None


def cells(
    record: Record,
    roster: Roster,
    exports: list[Export],
    column_in: Callable[[Gradebook], Column | None],
) -> defaultdict[str, Cell]:
    found: defaultdict[str, Cell] = defaultdict(Cell)
    gradebooks = {export.entry.place: export.gradebook for export in exports}
    given_before, in_step_at = set(), 0
    for entry in record.entries("export", "in step", "sent", "override", "excuse", "reset"):
        facts = entry.facts
        if entry.kind == "in step":
            in_step_at = entry.place
        elif entry.kind == "sent":
            for student, sent in facts["grades"].items():
                found[roster.id_of(student)].send(sent)
        elif entry.kind != "export":
            found[roster.id_of(facts["student"])].release()
        elif column := column_in(gradebook := gradebooks[entry.place]):
            is_new = facts["digest"] not in given_before
            given_before.add(facts["digest"])
            for student, row in roster.rows(gradebook).items():
                if (grade := gradebook.grade_in(row[column.place])) is not None:
                    found[student].see(grade, in_step_at, is_new)
                else:
                    # An old export may be from before the mark, and "Needs Grading" may hide it.
                    found[student].see_no_mark(is_new and row[column.place] in ("", "-"))
    return found
