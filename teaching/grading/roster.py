"""Everyone who has been in the class, from all the exports that were given."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from fairlib.homework import tidy
from teaching.grading.record import Entry, Record
from teaching.grading.systems import read_gradebook
from teaching.grading.systems.plain import Gradebook, Row, Student


def loosely(handle: str) -> str:
    """An id without the leading zeros that spreadsheets drop, or Brightspace's #."""
    return tidy(handle).lstrip("#").lstrip("0") or tidy(handle)


class Export(NamedTuple):
    entry: Entry
    gradebook: Gradebook


class Roster:
    """A student stays one student when their id is filled in or changed, or they leave."""

    def __init__(self, gradebooks: Iterable[Gradebook]) -> None:
        self.students: list[Student] = []
        self._ids: dict[str, int] = {}  # every id that anyone has had, and their place
        self._places: dict[tuple[str, str], int] = {}  # likewise every kind of handle
        self._current: list[int] = []
        for gradebook in gradebooks:
            self._merge([student for student, _ in gradebook.members])

    def _place_of(self, student: Student, shared: set[tuple[str, str]]) -> int:
        """Where the student already is, or else the next free place."""
        # The last handle is the system's own, and the least likely to change.
        for kind, handle in reversed(student.handles.items()):
            if (kind, handle) in self._places and (kind, handle) not in shared:
                return self._places[kind, handle]
        return self._ids.get(tidy(student.id), len(self.students))

    def _merge(self, listed: list[Student]) -> None:
        times = Counter(handle for student in listed for handle in student.handles.items())
        shared = {handle for handle in times if times[handle] > 1}  # such as noreply@
        self._current = []
        for student in listed:
            place = self._place_of(student, shared)
            if place == len(self.students):
                self.students.append(student)
            earlier = self.students[place]
            self.students[place] = student._replace(handles=earlier.handles | student.handles)
            self._places.update(dict.fromkeys(set(student.handles.items()) - shared, place))
            self._ids[tidy(student.id)] = place
            self._current.append(place)

    def add_former(self, student_id: str) -> None:
        """Someone who has a mark, but is in no export."""
        if not self.find(student_id):
            self._ids[tidy(student_id)] = len(self.students)
            self.students.append(Student(student_id, "", {}))

    @property
    def current(self) -> list[Student]:
        return [self.students[place] for place in dict.fromkeys(self._current)]

    def with_id(self, student_id: str) -> Student | None:
        place = self._ids.get(tidy(student_id).lstrip("#"))
        return None if place is None else self.students[place]

    def known_as(self, handle: str) -> list[Student]:
        return [student for student in self.students if goes_by(student, handle)]

    def find(self, handle: str) -> Student | None:
        """By id, or else by any login, email address or number that only one student has."""
        if student := self.with_id(handle):
            return student
        alike = self.known_as(handle)
        return alike[0] if len(alike) == 1 else None

    def id_of(self, handle: str) -> str:
        student = self.find(handle)
        return student.id if student else handle

    def rows(self, gradebook: Gradebook) -> dict[str, Row]:
        return {self.id_of(student.id): row for student, row in gradebook.members}


def handles_of(student: Student) -> set[str]:
    mailbox = student.handles.get("email", "").partition("@")[0]
    return {
        loosely(handle) for handle in (student.id, mailbox, *student.handles.values()) if handle
    }


def goes_by(student: Student, handle: str) -> bool:
    return loosely(handle) in handles_of(student)


def exports(record: Record) -> list[Export]:
    return [
        Export(entry, read_gradebook(record.file(entry.facts["digest"]), entry.facts["id_column"]))
        for entry in record.entries("export")
    ]
