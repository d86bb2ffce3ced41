"""Which of a student's files counts: the latest that can be graded, or the one accepted."""

import re
from typing import NamedTuple

from teaching.grading.assignment import Assignment
from teaching.grading.ownership import File
from teaching.grading.running.job import NotGraded
from teaching.grading.submission import check_assignment, check_term, same_term

COPY = re.compile(r"(?:-(\d{1,2})| ?\((\d{1,2})\))(?=\.ipynb$)", re.IGNORECASE)


class Choice(NamedTuple):
    counted: File | None
    held: list[File]  # what would have counted, but for its trouble
    replaced: File | None  # an earlier file that only a typed id ties to the same student
    others: list[File]  # photographs and the like


def _rank(file: File) -> tuple[bool, float, int]:
    """A file that the system vouches for is never displaced by a typed id."""
    return file.known_by != "typed id", file.order, file.first_seen


def _copy_number(file: File) -> int:
    found = COPY.search(file.name)
    return int(found[1] or found[2]) if found else 0


def _among_equals(files: list[File]) -> list[File]:
    """Of files that came together: hw-1 follows hw, and one since taken away gives way."""
    last_seen = max(file.last_seen for file in files)
    files = [file for file in files if file.last_seen == last_seen]
    stems = {COPY.sub("", file.name) for file in files}
    if len(stems) == 1 and stems <= {file.name for file in files}:
        return [max(files, key=_copy_number)]
    return list({repr(file.notebook): file for file in files}.values())


def _check(files: list[File], assignment: Assignment, term: str) -> None:
    accepted_terms = [file.notebook.term for file in files if file.accepted_at and file.notebook]
    for file in files:
        if file.notebook and not file.trouble:
            try:
                check_assignment(file.notebook, assignment)
                if not any(same_term(file.notebook.term, each) for each in accepted_terms):
                    check_term(file.notebook, term)
            except NotGraded as problem:
                file.trouble = str(problem)


def _contenders(attempts: list[File]) -> list[File]:
    """Accepting a file sets aside all that had come by then, and all that is older."""
    accepted = max(attempts, key=lambda file: file.accepted_at)
    if not accepted.accepted_at:
        return attempts
    since = [
        file
        for file in attempts
        if file.first_seen > accepted.accepted_at and file.digest != accepted.digest
    ]
    if not accepted.origin:
        # It came by hand, so its place among the others is when it was accepted.
        accepted.known_by, accepted.order = "typed id", 0
    return [accepted, *since]


def choose(files: list[File], assignment: Assignment, term: str) -> Choice:
    """From all of one student's files."""
    _check(files, assignment, term)
    others = list({file.digest: file for file in files if not file.is_attempt}.values())
    attempts = [file for file in files if file.is_attempt]
    if not attempts:
        return Choice(None, others, None, others)
    attempts = _contenders(attempts)
    counted = None
    while not counted and (usable := [file for file in attempts if not file.trouble]):
        top = max(map(_rank, usable))
        equals = [file for file in usable if _rank(file) == top]
        if len(left := _among_equals(equals)) == 1:
            counted = left[0]
        else:
            for file in equals:
                file.trouble = f"it is one of {len(equals)} notebooks that came together"
    if not counted:
        latest = max(file.first_seen for file in attempts)
        return Choice(None, [file for file in attempts if file.last_seen >= latest], None, others)

    rivals = [file for file in attempts if file.notebook != counted.notebook]
    for file in rivals:
        is_unvouched = file.known_by == "typed id" != counted.known_by
        if is_unvouched and not file.trouble and file.first_seen >= counted.first_seen:
            file.trouble = "only the id typed in it says whose it is"
    held = [
        file
        for file in rivals
        if file.trouble
        and (_rank(file) >= _rank(counted) or file.first_seen >= counted.first_seen)
        and not (file.origin and file.order < counted.order)
    ]
    replaced = None
    if counted.known_by == "typed id" and not counted.accepted_at:
        replaced = next((f for f in rivals if not f.trouble and f.name != counted.name), None)
    return Choice(counted, held, replaced, others)
