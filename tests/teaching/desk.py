"""An instructor at the command line."""

import csv
import os
import signal
from contextlib import closing
from multiprocessing import forkserver

from teaching.__main__ import main
from teaching.grading.assignment import NAMES, load
from teaching.grading.classroom import Classroom
from teaching.grading.page.sheet import Sheet
from teaching.grading.record import Record
from teaching.grading.term import open_term
from tests.teaching.papers import TERM
from tests.teaching.schools import zipped


class Desk:
    def __init__(self, home, school=None, number=1):
        self.home, self.school, self.number = home, school, number
        self.private = home / "private"
        self.term = self.private / "spring2027"

    @property
    def folder(self):
        return self.term / NAMES[self.number - 1]

    def save(self, name, content):
        (self.home / name).write_bytes(content)
        return str(self.home / name)

    def arguments(self, command, *options):
        return [command, *map(str, options), "--term", TERM, "--private", str(self.private)]

    def grading(self, *options, files=None, export=True):
        """The arguments of a grade command, with a fresh export unless told otherwise."""
        if isinstance(files, dict):
            files = zipped({n: f if isinstance(f, bytes) else f.bytes() for n, f in files.items()})
        source = [self.save("submissions.zip", files)] if files else []
        if export:
            options += ("--roster", self.save(self.school.EXPORT, self.school.export()))
        return self.arguments("grade", self.number, *source, *options)

    def grade(self, *options, **what):
        main(self.grading(*options, **what))

    def grade_download(self, *options):
        self.grade(*options, files=self.school.download())

    def table(self, name="totals.csv"):
        with (self.folder / name).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def row(self, person):
        known = (person.number, f"{person.login}@example.edu", str(person.account))
        (row,) = (row for row in self.table() if row["id"] in known)
        return row

    def id_of(self, person):
        return self.row(person)["id"]

    def feedback(self, person):
        return (self.folder / f"feedback/{self.id_of(person)}.txt").read_text(encoding="utf-8")

    def problems(self):
        """But for the note on copies, since most tests' students hand in the same code."""
        lines = (self.folder / "problems.txt").read_text(encoding="utf-8").splitlines()
        return [line for line in lines if not line.startswith("Nearly identical")]

    def kinds_of_problem(self):
        return sorted(line.partition(":")[0] for line in self.problems())

    def send(self):
        self.school.take_import((self.folder / self.school.IMPORT).read_bytes())
        if (self.folder / "feedback.zip").exists():
            self.school.take_feedback((self.folder / "feedback.zip").read_bytes())

    def mark(self, ticks=(0, 1, 2), comments=()):
        """Mark all that waits, by the calls that the page makes. Returns how many."""
        assignment, count = load(NAMES[self.number - 1]), 0
        with closing(Record(self.term, assignment.name)) as record:
            sheet = Sheet(Classroom(open_term(self.private, TERM), assignment, record))
            for question in sheet.overview()["questions"]:
                for handle in (a["handle"] for a in question["answers"] if a["waiting"]):
                    read = sheet.answer(handle, question["name"], False)["fingerprint"]
                    marks = {"ticks": ticks, "comments": comments, "note": "", "answer": read}
                    sheet.save(handle, question["name"], marks)
                    count += 1
        return count


def killed_at(step, arguments):
    """Run a command, and kill -9 it before its nth write. False if it finished first."""
    if pid := os.fork():
        status = os.waitpid(pid, 0)[1]
        assert status in (0, signal.SIGKILL)
        return status != 0
    steps = iter(range(step))

    def counted(function):
        def run(*given, **named):
            if next(steps, None) is None:
                os.kill(os.getpid(), signal.SIGKILL)
            return function(*given, **named)

        return run

    try:
        forkserver._forkserver.__init__()  # the test's own is not this process's child
        Record.add, Record.keep, os.replace = map(counted, (Record.add, Record.keep, os.replace))
        main(arguments)
        os._exit(0)
    finally:
        os._exit(1)
