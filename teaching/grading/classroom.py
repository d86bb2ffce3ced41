"""One assignment for the whole class, worked out afresh from the record."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from teaching.grading import answers, attempts, decisions, hand_set, ownership, results, roster
from teaching.grading.assignment import ROOT, Assignment
from teaching.grading.marking import Grader, hidden_cases
from teaching.grading.record import Record
from teaching.grading.running.job import Walls
from teaching.grading.standing import Standing, out_of, scale
from teaching.grading.systems.plain import Column, Gradebook
from teaching.grading.term import Term


@dataclass
class Running:
    """How notebooks are run this time. None of it is remembered."""

    enforced: bool
    jobs: int | None = None
    retry: bool = False  # whether to run again those that timed out or crashed


class Classroom:
    def __init__(self, term: Term, assignment: Assignment, record: Record) -> None:
        """Everything but the automatic marks, which `run` adds."""
        self.term, self.assignment, self.record = term, assignment, record
        self.settings = decisions.settings(record)
        self.exports = roster.exports(record)
        if not self.exports:
            raise ValueError(
                f"Homework {assignment.number} has not been graded in this term. Begin with "
                f"course.py grade {assignment.number} SUBMISSIONS --roster GRADEBOOK."
            )
        self.gradebook = self.exports[-1].gradebook
        self.roster = roster.Roster(export.gradebook for export in self.exports)
        for entry in record.entries("earlier"):
            self.roster.add_former(entry.facts["student"])
        self.column = self.column_in(self.gradebook)
        self.files = ownership.files_in(record)
        ownership.assign(self.files, record, self.roster, self.gradebook)

        worth = self.column.worth if self.column else None
        self.scale = scale(assignment, self.settings.skipped, worth, self._takes_automatic_only())
        self.standings = self._standings()

    @property
    def folder(self) -> Path:
        return self.term.folder / self.assignment.name

    def columns_in(self, gradebook: Gradebook) -> list[Column]:
        number, title = self.assignment.number, self.assignment.title
        return gradebook.columns_for(number, title, self.settings.column)

    def column_in(self, gradebook: Gradebook) -> Column | None:
        columns = self.columns_in(gradebook)
        return columns[0] if len(columns) == 1 else None

    def _takes_automatic_only(self) -> bool:
        """As a column does that is worth just those points, whatever has been skipped since."""
        if not self.column:
            return False
        if self.column.worth:
            return self.column.worth == out_of([*self.assignment.questions])
        # A roster that was made by hand gets them until the marking begins.
        is_home_made = self.gradebook.IMPORT_FILE == Gradebook.IMPORT_FILE
        return is_home_made and not self.record.entries("written")

    def _is_late(self, file: ownership.File, row: list[str] | None) -> bool:
        origin, due = file.origin, self.settings.due
        if origin and origin.time and due:
            return origin.time.replace(second=0) > due
        return bool(origin and origin.late) or bool(row and self.gradebook.is_late(row))

    def _standings(self) -> list[Standing]:
        """Of everyone in the latest export, and of those who have left but handed something in."""
        decided = decisions.by_student(self.record, self.roster)
        cells = hand_set.cells(self.record, self.roster, self.exports, self.column_in)
        rows = self.roster.rows(self.gradebook)
        files_of = defaultdict(list)
        for file in self.files:
            files_of[file.owner].append(file)
        current = self.roster.current
        left = [s for s in self.roster.students if s.id not in rows]
        entries = self.record.entries("override", "points", "earlier")
        with_entries = {self.roster.id_of(entry.facts["student"] or "") for entry in entries}
        standings = []
        for student in current + [s for s in left if s.id in files_of or s.id in with_entries]:
            standing = Standing(student, self.scale, decided[student.id], cells[student.id])
            standing.choice = attempts.choose(files_of[student.id], self.assignment, self.term.name)
            if (counted := standing.choice.counted) and counted.notebook:
                standing.answers = answers.find(counted.notebook, self.assignment)
                marked = [counted, *standing.choice.others]
                # The export speaks of the newest attempt only.
                is_newest = all(counted.order >= each.order for each in files_of[student.id])
                row = rows.get(student.id) if is_newest or standing.choice.others else None
                standing.late = any(self._is_late(each, row) for each in marked)
            standings.append(standing)
        return standings

    def run(self, running: Running) -> None:
        secrets = [self.term.folder.parent, self.term.folder / "seed.txt", ROOT / "teaching"]
        cases = hidden_cases(self.assignment, self.term.seed)
        walls = Walls([path.resolve() for path in secrets], running.enforced)
        grader = Grader(self.assignment, cases, self.settings.limits, walls)
        notebooks = {
            standing.student.id: file.notebook
            for standing in self.standings
            if (file := standing.choice.counted) and file.notebook
        }
        cache = self.folder / "results"
        found = results.mark_all(grader, notebooks, cache, running.jobs, running.retry)
        for standing in self.standings:
            standing.result = found.get(standing.student.id)
