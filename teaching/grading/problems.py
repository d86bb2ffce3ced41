"""What needs a person, one line each."""

import math
from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches

from fairlib.homework import tidy
from teaching.grading import notebooks, similar
from teaching.grading.classroom import Classroom
from teaching.grading.ownership import File
from teaching.grading.roster import goes_by
from teaching.grading.standing import EARLIER_MARK, EXCUSED, Standing, out_of
from teaching.grading.submission import own_code
from teaching.grading.systems.plain import Gradebook
from teaching.grading.systems.table import shown


def _with_nothing(room: Classroom) -> list[Standing]:
    return [s for s in room.standings if s.status == "missing" and not s.is_settled_by_hand]


def _unowned(room: Classroom) -> Iterator[str]:
    newest = {(file.name, file.typed_id): file for file in room.files}
    owned = {file.digest for file in room.files if file.owner}
    readable = {file.name for file in room.files if file.notebook}
    absent = [standing.student.id for standing in _with_nothing(room)]
    for file in newest.values():
        is_replaced = file.digest in owned if file.notebook else file.name in readable
        if not file.owner and not is_replaced:
            near = get_close_matches(file.typed_id[:60], absent)
            hint = f" (with nothing handed in: {', '.join(near)})" if near else ""
            yield f"Not graded: {file.label}: {file.trouble}{hint}"


def _not_graded(standing: Standing) -> Iterator[str]:
    counted = standing.choice.counted
    instead = f", for whom {counted.name} counts" if counted else ""
    for file, reason in standing.choice.held:
        yield f"Not graded: {file.label}: {reason}. It is filed under {standing.student}{instead}"
    if counted and standing.trouble:
        reason = standing.trouble
        yield f"Not graded: {counted.name}: {reason}. It is filed under {standing.student}"


def _points_outdated(room: Classroom, standing: Standing, file: File) -> Iterator[str]:
    """A question's mark was set by hand, and then the student resubmitted."""
    for part in room.scale.parts:
        chosen, fresh = standing.decided.points.get(part.name), standing.fresh_mark(part)
        if not chosen or chosen.for_all or file.arrived < chosen.place:
            continue
        keeps = f"{standing.student} keeps {shown(chosen.points)} for {room.assignment.label(part)}"
        if not fresh:
            yield f"Set by hand: {keeps}, but has resubmitted"
        elif fresh.points != chosen.points:
            yield (
                f"Set by hand: {keeps}, though {file.name} earns {shown(fresh.points)}. To use "
                f"that, give --points {standing.student.id} {part.name} auto"
            )


def _about_marks(room: Classroom, standing: Standing, file: File) -> Iterator[str]:
    label, student = room.assignment.label, str(standing.student)
    if other := standing.choice.passed_over:
        yield f"Two notebooks: {file.name} counts for {student}, and {other.name} does not"
    if standing.late and standing.decided.late_percent is None:
        yield f"Late: {student}. Give --late {standing.student.id} PERCENT, or 0 to waive it"
    if standing.result and standing.result.timed_out:
        seconds = room.settings.limits.cell
        yield f"Timed out: code by {student} ran past {seconds:g} seconds, and was stopped"
    for part in standing.answers.lacking if standing.answers else []:
        if part in room.scale.parts and not standing.marks[part.name] and not standing.trouble:
            yield (
                f"Not in their copy: {student} has no {label(part)} ({part.name}). Give it a mark "
                "with --points, or --skip it for everyone"
            )
    yield from _points_outdated(room, standing, file)
    is_on_time_after_all = not standing.late and file.accepted_at > standing.decided.last_adjusted
    if standing.decided.late_percent and is_on_time_after_all:
        yield f"Late penalty: {student} still has one, though the accepted file is not late"
    for part in room.scale.written:
        if standing.has_changed(part):
            yield f"Changed since it was marked: the answer of {student} to {label(part)}"
    if any(mark and mark.comment == EARLIER_MARK for mark in standing.marks.values()):
        yield f"Earlier mark kept: {file.name} would now earn {student} less than it did before"


def _set_at(standing: Standing) -> float:
    """Whatever came into the record after this may be news to the person who set the mark."""
    if isinstance(standing.grade, str):
        return math.inf  # excused
    override = standing.decided.override
    return override.place if override and standing.cell.by_hand is None else standing.cell.since


def _overruled(standing: Standing) -> Iterator[str]:
    """Something came in after a person had set the mark, and would have changed it."""
    file = standing.choice.counted
    if not file or standing.earned in (None, standing.grade):
        return
    if max(file.arrived, standing.decided.last_adjusted) > _set_at(standing):
        yield (
            f"Set by hand: {standing.student} keeps {shown(standing.grade)}, though {file.name} "
            f"earns {shown(standing.earned)}. To use that, give --reset {standing.student.id}"
        )


def _out_of_step(standing: Standing) -> Iterator[str]:
    """The gradebook holds something that only a person can explain or remove."""
    cell, student = standing.cell, str(standing.student)
    if cell.by_hand is not None and cell.is_empty:
        yield (
            f"Set by hand: {student} keeps {shown(cell.by_hand)}, which the latest export does not "
            f"show. If you cleared it, give --reset {standing.student.id}"
        )
    override = standing.decided.override
    if cell.by_hand not in (None, standing.overridden) and override and override.place > cell.since:
        yield (
            f"Set by hand: {student} keeps the gradebook's {shown(cell.by_hand)}. If your override "
            "is the later of the two, give it again"
        )
    if cell.ours and not cell.is_empty and standing.grade is None:
        is_waiting = standing.status == "graded" and cell.ours[-1] != EXCUSED
        if not is_waiting:
            yield f"No longer stands: if the gradebook has {cell.ours[-1]} for {student}, clear it"
    if cell.lags and standing.grade is not None:
        yield (
            f"Not imported, or put back: the gradebook has {cell.ours[0]} for {student}, and "
            f"importing makes it {shown(standing.grade)}. To keep it, give --override"
        )


def _typed_ids(room: Classroom) -> Iterator[str]:
    counted = [(s, s.choice.counted) for s in room.standings if s.choice.counted]
    disagreeing = [(s, file) for s, file in counted if not goes_by(s.student, file.typed_id)]
    # The class may have been told to type an id that the export does not have.
    too_few_to_tell = len(counted) < 4 and "number" in room.gradebook.handle_places
    export_has_them = 2 * len(disagreeing) <= len(counted) or too_few_to_tell
    times = Counter(tidy(file.typed_id) for _, file in counted)
    accepted = {(file.owner, tidy(file.typed_id)) for file in room.files if file.accepted_at}
    without_a_file = {s.student.id: s for s in room.standings if not s.choice.counted}
    for standing, file in disagreeing:
        typed, others = tidy(file.typed_id), room.roster.known_as(file.typed_id)
        is_odd = export_has_them or others or times[typed] > 1 or not typed
        # Even an accept is worth a second look if it may have taken that student's only file.
        bereft = [other for other in others if other.id in without_a_file]
        if is_odd and (bereft or (file.owner, typed) not in accepted):
            whose = f", which is {others[0].name or others[0].id}'s" if others else ""
            if bereft and without_a_file[bereft[0].id].decided.earlier.marks:
                whose += ", whose mark from an earlier grading may be for this file"
            yield (
                f"Another id: {file.name} is credited to {standing.student}, but has the id "
                f"{file.typed_id[:60]!r} typed in it{whose}"
            )


def _near_copies(room: Classroom) -> Iterator[str]:
    stubs = (cell for q in room.assignment.questions for cell in notebooks.answer_cells(q))
    given = similar.runs([notebooks.IDENTITY, *stubs])
    code, prose = {}, {}
    for standing in room.standings:
        if (file := standing.choice.counted) and file.notebook and standing.answers:
            cells = own_code(file.notebook, room.assignment)
            own = (c for c in cells if notebooks.SETUP not in c and "STUDENT_ID" not in c)
            code[str(standing.student)] = similar.runs(own) - given
            written = (cell for cells in standing.answers.written.values() for cell in cells)
            prose[str(standing.student)] = similar.runs(cell.words for cell in written)
    in_code, in_prose = similar.groups(code), similar.groups(prose)
    for group in in_code + [group for group in in_prose if group not in in_code]:
        places = {"code": in_code, "written answers": in_prose}
        what = [place for place, groups in places.items() if group in groups]
        yield f"Nearly identical {' and '.join(what)}: {', '.join(group)}"


def _gradebook(room: Classroom) -> Iterator[str]:
    column, gradebook = room.column, room.gradebook
    if not column:
        titles = [c.title for c in room.columns_in(gradebook) or gradebook.columns()]
        if titles and (room.settings.column or type(gradebook) is not Gradebook):
            yield f"No import file: name this assignment's column with --column, from {titles}"
        return
    if column.worth and room.scale.sent != room.scale.parts and room.record.entries("written"):
        yield (
            f"Written marks are not sent: {column.title!r} is worth {column.worth:g}, so it takes "
            f"the automatic points alone. Make it worth {out_of(room.scale.parts)} and export again"
        )
    listed = room.roster.rows(gradebook)
    for standing in room.standings:
        if standing.student.id not in listed and standing.grade is not None:
            yield f"Not in the latest export: {standing.student} has a mark, which is not sent"
        elif standing.decided.excused and not gradebook.EXCUSED and standing.cell.by_hand is None:
            yield f"Excuse {standing.student} in {gradebook.NAME} yourself: an import cannot"


def _each(room: Classroom) -> Iterator[str]:
    yield from _gradebook(room)
    yield from _unowned(room)
    for standing in room.standings:
        yield from _overruled(standing)
        yield from _out_of_step(standing)
        arrivals = [file.arrived for file, _ in standing.choice.held]
        if not standing.is_settled_by_hand or max(arrivals, default=0) > _set_at(standing):
            yield from _not_graded(standing)
        if standing.choice.counted and not standing.is_settled_by_hand:
            yield from _about_marks(room, standing, standing.choice.counted)
    yield from _typed_ids(room)
    yield from _near_copies(room)
    for entry in room.record.entries("kept"):
        if note := entry.facts["note"]:
            yield f"Edited by hand: {note}"
    if absent := _with_nothing(room):
        yield f"Nothing handed in: {', '.join(str(each.student) for each in absent)}"


def find(room: Classroom, more: list[str]) -> list[str]:
    """All but those that the instructor has said that they have seen."""
    seen = {line for entry in room.record.entries("seen") for line in entry.facts["lines"]}
    # A file's name may hold a line break, or a terminal's control codes.
    lines = ("".join(c if c.isprintable() else " " for c in line) for line in [*_each(room), *more])
    return sorted({line for line in lines if line not in seen})
