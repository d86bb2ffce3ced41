"""Telling a mark that a person set in the gradebook from one that we sent there."""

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

    ours: list[str] = field(default_factory=list)  # what it may hold that is ours to replace
    by_hand: Grade | None = None
    since: int = 0  # the place in the record of the export that first showed that

    def see(self, grade: Grade, place: int) -> None:
        if shown(grade) in self.ours:
            # Whatever was sent before this one has been overwritten, and cannot come back.
            self.ours = self.ours[self.ours.index(shown(grade)) :]
        elif grade != self.by_hand:
            self.ours, self.by_hand, self.since = [], grade, place

    def send(self, grade: str) -> None:
        self.ours = [earlier for earlier in self.ours if earlier != grade] + [grade]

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
    current = column_in(exports[-1].gradebook)
    for entry in record.entries("export", "sent", "override", "excuse", "reset"):
        facts = entry.facts
        if entry.kind == "export":
            gradebook = gradebooks[entry.place]
            if column := column_in(gradebook):
                for student, row in roster.rows(gradebook).items():
                    if (grade := gradebook.grade_in(row[column.place])) is not None:
                        found[student].see(grade, entry.place)
        elif entry.kind != "sent":
            found[roster.id_of(facts["student"])].release()
        elif current and facts["column"] in (None, current.title):
            for student, sent in facts["grades"].items():
                found[roster.id_of(student)].send(sent)
    return found
