"""Entering what one `grade` command brings: an export, a download and decisions."""

from argparse import Namespace
from pathlib import Path

from teaching.grading import decisions, format1, intake
from teaching.grading.assignment import Assignment, Part
from teaching.grading.classroom import Classroom
from teaching.grading.record import Record
from teaching.grading.systems import SYSTEMS, read_gradebook
from teaching.grading.systems.table import number
from teaching.grading.term import Term


def _part(assignment: Assignment, text: str) -> Part:
    for place, part in enumerate(assignment.parts, 1):
        if text in (str(place), part.name):
            return part
    raise ValueError(f"{assignment.title} has only Questions 1 to {len(assignment.parts)}.")


def _amount(option: str, text: str, most: float) -> float:
    amount = number(text.removesuffix("%") if option == "--late" else text)
    if amount is None or not 0 <= amount <= most:
        raise ValueError(f"{option} needs a number from 0 to {most:g}, not {text!r}.")
    return amount


def _student(room: Classroom, option: str, handle: str) -> str:
    if student := room.roster.find(handle):
        return student.id
    raise ValueError(f"{option} needs an id on the roster, and {handle!r} is not one.")


def _export(record: Record, path: Path, folder: Path) -> None:
    ours = ["scores.csv", "totals.csv", *(system.IMPORT_FILE for system in SYSTEMS)]
    if path.resolve() in [folder.resolve() / name for name in ours]:
        raise ValueError(f"Grading would overwrite {path}. Move it somewhere else.")
    content, id_column = path.read_bytes(), decisions.settings(record).id_column
    read_gradebook(content, id_column, path)
    record.add("export", name=path.name, digest=record.keep(content), id_column=id_column)


def _accept(room: Classroom, name: str, handle: str) -> None:
    student, name = _student(room, "--accept", handle), name.replace("\\", "/")
    files = [file for file in room.files if file.name == name]
    files = files or [f for f in room.files if f"/{name}/" in f"/{f.name}/" and f.notebook]
    if len({file.name for file in files}) != 1:
        raise ValueError(f"--accept needs one file's name as problems.txt gives it, not {name!r}.")
    file = max(files, key=lambda file: file.last_seen)
    room.record.add("accept", name=file.name, digest=file.digest, student=student)


def _decide(room: Classroom, options: Namespace) -> None:
    record, handed_in = room.record, [s for s in room.standings if s.choice.counted]
    for handle in options.reset:
        record.add("reset", student=_student(room, "--reset", handle))
    for handle in options.excuse:
        record.add("excuse", student=_student(room, "--excuse", handle))
    for handle, text in options.override:
        student, worth = _student(room, "--override", handle), room.scale.worth
        points = _amount("--override", text, worth)
        record.add("override", student=student, points=points, out_of=worth)
    # "all" first, so that one student's own decision stands whichever was typed first.
    for handle, text in sorted(options.late, key=lambda given: given[0] != "all"):
        undecided = [s.student.id for s in handed_in if s.late and s.decided.late_percent is None]
        for student in undecided if handle == "all" else [_student(room, "--late", handle)]:
            record.add("late", student=student, percent=_amount("--late", text, 100))
    for handle, question, text in sorted(options.points, key=lambda given: given[0] != "all"):
        part, everyone = _part(room.assignment, question), [s.student.id for s in handed_in]
        points = _amount("--points", text, part.points)
        for student in everyone if handle == "all" else [_student(room, "--points", handle)]:
            record.add("points", student=student, question=part.name, points=points)


def _settings(record: Record, assignment: Assignment, options: Namespace) -> None:
    given = {name: getattr(options, name) for name in ("column", "id_column", "cell_seconds")}
    given["due"] = options.due and options.due.isoformat()
    for name in ("skip", "unskip"):
        given[name] = [_part(assignment, text).name for text in getattr(options, name)]
    if any(given.values()):
        record.add("settings", **{name: value for name, value in given.items() if value})
    if {part.name for part in assignment.parts} <= decisions.settings(record).skipped:
        raise ValueError("--skip would leave no question.")


def enter(term: Term, assignment: Assignment, record: Record, options: Namespace) -> None:
    """All of it is entered or, if any of it is refused, none."""
    folder = term.folder / assignment.name
    source = options.submissions
    if source and term.folder.resolve().is_relative_to(source.resolve()):
        raise ValueError(f"{source} holds the term's own folder. Give one with only submissions.")
    if options.id_column and not options.roster:
        raise ValueError("--id-column needs --roster.")
    with record.together():
        format1.bring_in(folder, assignment, record)
        _settings(record, assignment, options)
        if options.roster:
            _export(record, options.roster, folder)
        if source:
            intake.take(record, source)
        room = Classroom(term, assignment, record)
        if options.column and not room.column:
            titles = [column.title for column in room.gradebook.columns()]
            raise ValueError(
                f"The roster must have one column {options.column!r}. It has {titles}."
            )
        for name, handle in options.accept:
            _accept(room, name, handle)
        _decide(Classroom(term, assignment, record) if options.accept else room, options)
        if options.seen and (folder / "problems.txt").exists():
            lines = (folder / "problems.txt").read_text(encoding="utf-8").splitlines()
            record.add("seen", lines=lines)
