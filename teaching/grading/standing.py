"""Where one student stands: their marks, and the one total that goes to the gradebook."""

import json
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from teaching.grading.answers import Answers
from teaching.grading.assignment import Assignment, Part, Question, Written
from teaching.grading.attempts import NOTHING, Choice
from teaching.grading.decisions import Decided
from teaching.grading.hand_set import Cell
from teaching.grading.marking import NO_ANSWER, Mark
from teaching.grading.record import digest
from teaching.grading.results import Result
from teaching.grading.systems.plain import Grade, Student

SET_BY_HAND = "Set by your instructor."
EARLIER_MARK = "This mark stands from an earlier grading."
EXCUSED = "EX"


def out_of(parts: list[Part]) -> int:
    return sum(part.points for part in parts)


class Scale(NamedTuple):
    """The questions that were set, those that the gradebook's column is for, and its worth."""

    parts: list[Part]
    sent: list[Part]
    worth: float

    @property
    def automatic(self) -> list[Part]:
        return [part for part in self.parts if isinstance(part, Question)]

    @property
    def written(self) -> list[Written]:
        return [part for part in self.parts if isinstance(part, Written)]


def scale(assignment: Assignment, skipped: set[str], worth: float | None, automatic: bool) -> Scale:
    """With `automatic`, the column is for the automatic points alone."""
    parts = [part for part in assignment.parts if part.name not in skipped]
    sent = [part for part in parts if isinstance(part, Question) or not automatic] or parts
    return Scale(parts, sent, worth or out_of(sent))


@dataclass
class Standing:
    student: Student
    scale: Scale
    decided: Decided
    cell: Cell
    choice: Choice = NOTHING
    answers: Answers | None = None
    result: Result | None = None
    late: bool = False

    @property
    def trouble(self) -> str:
        """Why there are no automatic marks, though something was handed in."""
        if self.result:
            return self.result.trouble
        return self.choice.held[-1].reason if self.choice.held else ""

    def fingerprint(self, part: Written) -> str:
        """Of all that the marker is shown of this answer."""
        assert self.answers
        others = sorted(file.digest for file in self.choice.others)
        shown = [self.answers.written.get(part.name), self.answers.elsewhere, others]
        return digest(json.dumps(shown).encode())

    def marking(self, part: Written) -> dict[str, Any] | None:
        """The page's last word on this very answer, or else on the one that it replaced."""
        saved = [facts for facts in self.decided.written if facts["question"] == part.name]
        if saved and self.answers:
            fingerprint = self.fingerprint(part)
            saved = [facts for facts in saved if facts["answer"] == fingerprint] or saved
        return saved[-1] if saved else None

    def has_changed(self, part: Written) -> bool:
        """Whether a resubmission has another answer than the one that was marked."""
        marked = self.marking(part)
        if not marked or marked["ticks"] is None or part.name in self.decided.points:
            return False
        return bool(self.answers) and marked["answer"] != self.fingerprint(part)

    def is_blank(self, part: Written) -> bool:
        """Certainly blank: there is nothing under it, and nowhere else that it could be."""
        if not self.answers or self.answers.elsewhere or self.choice.others:
            return False
        has_a_note = bool(self.decided.earlier.written.get(part.name))
        return self.answers.written.get(part.name) == [] and not has_a_note

    def _written_mark(self, part: Written) -> Mark | None:
        marked = self.marking(part)
        if marked and marked["ticks"] is not None:
            return Mark(marked["points"], "")
        return Mark(0, NO_ANSWER) if self.is_blank(part) else None

    def fresh_mark(self, part: Part) -> Mark | None:
        if not self.result or not self.answers or part in self.answers.lacking:
            return None
        return self.result.marks.get(part.name)

    def _mark(self, part: Part) -> Mark | None:
        handed_in = self.choice.counted or self.decided.earlier.marks
        if (chosen := self.decided.points.get(part.name)) and (handed_in or not chosen.for_all):
            return Mark(chosen.points, SET_BY_HAND)
        if isinstance(part, Written):
            return self._written_mark(part)
        mark, earlier = self.fresh_mark(part), self.decided.earlier.marks.get(part.name)
        if earlier and (not mark or mark.points < earlier[0]):
            return Mark(earlier[0], EARLIER_MARK if mark else earlier[1])
        return mark

    @cached_property
    def marks(self) -> dict[str, Mark | None]:
        return {part.name: self._mark(part) for part in self.scale.parts}

    def _sum(self, parts: list[Part]) -> float | None:
        marks = [self.marks[part.name] for part in parts]
        return sum(mark.points for mark in marks if mark) if all(marks) else None

    @property
    def automatic(self) -> float | None:
        return self._sum(self.scale.automatic)

    @property
    def written(self) -> float | None:
        if any(map(self.has_changed, self.scale.written)):
            return None
        return self._sum([*self.scale.written])

    @property
    def earned(self) -> float | None:
        """On the gradebook's scale, less any penalty. None while a question has no mark."""
        written = self.written if self.scale.sent == self.scale.parts else 0
        if self.automatic is None or written is None:
            return None
        share = (self.automatic + written) / out_of(self.scale.sent)
        return round(share * self.scale.worth * (1 - (self.decided.late_percent or 0) / 100), 2)

    @property
    def grade(self) -> Grade | None:
        if self.cell.by_hand is not None:
            return self.cell.by_hand
        if self.decided.excused:
            return EXCUSED
        return self.earned if self.overridden is None else self.overridden

    @property
    def overridden(self) -> float | None:
        if not (override := self.decided.override):
            return None
        return round(override.points * self.scale.worth / (override.out_of or self.scale.worth), 2)

    @property
    def is_settled_by_hand(self) -> bool:
        return self.cell.by_hand is not None or self.decided.excused or bool(self.decided.override)

    @property
    def status(self) -> str:
        has_marks = any(self.marks[part.name] for part in self.scale.automatic)
        if self.trouble and (not has_marks or self.automatic is None):
            return "not graded"
        return "graded" if has_marks or self.choice.counted else "missing"

    def awaits_reading(self, part: Written) -> bool:
        if not self.answers or self.decided.excused or self.cell.by_hand == EXCUSED:
            return False
        return self.marks[part.name] is None or self.has_changed(part)
