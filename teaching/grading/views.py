"""Rebuilding everything that is made from the record."""

from teaching.grading import feedback, problems, tables
from teaching.grading.assignment import Assignment
from teaching.grading.classroom import Classroom, Running
from teaching.grading.folder import Folder
from teaching.grading.record import Record
from teaching.grading.standing import EXCUSED, Standing, out_of
from teaching.grading.systems.plain import Grade
from teaching.grading.systems.table import shown
from teaching.grading.term import Term


def _count(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"


def _lines(content: bytes) -> list[str]:
    return [line.rstrip() for line in content.decode("utf-8-sig", "replace").splitlines()]


def _rescue_edits(room: Classroom, folder: Folder) -> None:
    """Lines that were typed into a feedback file are meant for the student, so they stay in it."""
    record, standings = room.record, {feedback.file_name(s.student.id): s for s in room.standings}
    with record.together():
        for name in list(folder.written):
            if not (content := folder.edited(name)):
                continue
            if standing := standings.get(name):
                ours = {line for d in folder.written[name] for line in _lines(record.file(d))}
                ours -= set(standing.decided.comment.splitlines())
                typed = [line for line in _lines(content) if line and line not in ours]
                standing.decided.comment = "\n".join(typed)
                record.add("comment", student=standing.student.id, text=standing.decided.comment)
                changes_a_mark = any(line.startswith(("Question ", "Total:")) for line in typed)
                note = f"{name} keeps your lines as a comment, but no mark is read from them."
                folder.keep(name, content, note if changes_a_mark else "")
            else:
                folder.keep(name, content, f"{name} was replaced, and no mark is read from it.")


def _to_send(room: Classroom, standing: Standing, row: list[str]) -> Grade | None:
    """Nothing where the gradebook is a person's, or is right already: a row left out is safe."""
    grade, gradebook = standing.grade, room.gradebook
    if not room.column or grade is None or standing.cell.by_hand is not None:
        return None
    is_there = shown(gradebook.grade_in(row[room.column.place])) == shown(grade)
    if is_there and standing.cell.ours == [shown(grade)] and not gradebook.FEEDBACK_IN_IMPORT:
        return None
    return gradebook.EXCUSED if grade == EXCUSED else grade


def _import_file(room: Classroom, texts: dict[str, str]) -> tuple[dict[str, bytes], str]:
    """The file, and a sentence on what is in it."""
    column, gradebook, scale = room.column, room.gradebook, room.scale
    if not column:
        return {}, ""
    rows, grades, new = room.roster.rows(gradebook), [], {}
    for standing in room.standings:
        student = standing.student.id
        if student in rows and (grade := _to_send(room, standing, rows[student])) is not None:
            grades.append((rows[student], grade, texts[student]))
            if standing.cell.ours[-1:] != [shown(grade)]:
                new[student] = shown(grade)
    if new:
        room.record.add("sent", grades=new)  # so that it is known as ours if it is imported
    what = "the total" if scale.sent == scale.parts else "the automatic points"
    scaled = "" if scale.worth == out_of(scale.sent) else f", scaled to {scale.worth:g}"
    about = f"{gradebook.IMPORT_FILE} has {_count(len(grades), 'mark')} for {column.title!r}: "
    about += f"{what}, out of {out_of(scale.sent)}{scaled}."
    if not column.worth:
        about += " The export does not say what the column is worth, so check that."
    if by_hand := sum(standing.cell.by_hand is not None for standing in room.standings):
        about += f" It leaves alone {by_hand} that were set in the gradebook."
    given = room.exports[-1].entry.time[:16].replace("T", " ")
    about += f"\nIt goes by the export given on {given}. If a mark has been changed there since, "
    about += "export again and give --roster before you import."
    return {gradebook.IMPORT_FILE: gradebook.import_file(column, grades)}, about


def _handed_in(room: Classroom) -> dict[str, bytes]:
    """The notebook that counts for each student, to open in Jupyter."""
    return {
        f"notebooks/{feedback.safe(standing.student.id)}.ipynb": room.record.file(file.digest)
        for standing in room.standings
        if (file := standing.choice.counted)
    }


def _summary(room: Classroom) -> list[str]:
    graded = sum(standing.status == "graded" for standing in room.standings)
    lines = [f"Graded {graded} of {len(room.standings)} students. See {room.folder}."]
    unread = sum(s.awaits_reading(part) for s in room.standings for part in room.scale.written)
    if unread:
        lines.append(
            f"{_count(unread, 'written answer')} to mark: course.py mark {room.assignment.number}."
        )
        if room.column and room.scale.sent == room.scale.parts:
            lines[-1] += " A total is sent only when it is complete."
    return lines


def rebuild(term: Term, assignment: Assignment, record: Record, running: Running) -> list[str]:
    """Write the assignment's folder. Returns what to tell the instructor."""
    room = Classroom(term, assignment, record)
    room.run(running)
    folder = Folder(room.folder, record)
    _rescue_edits(room, folder)

    texts = {s.student.id: text for s in room.standings if (text := feedback.text(s, assignment))}
    views = {feedback.file_name(student): text.encode() for student, text in texts.items()}
    with record.together():
        for content in views.values():
            record.keep(content)  # to tell later which lines a person added
    import_file, about_import = _import_file(room, texts)
    zipped, unreached = feedback.bundle(room, texts)
    views |= {"feedback.zip": zipped} if zipped else {}
    views |= import_file | _handed_in(room)
    views["scores.csv"] = tables.scores(room)
    views["totals.csv"] = tables.totals(room)
    views["mistakes.csv"] = tables.mistakes(room)
    by_hand = [f"Not in feedback.zip: send {feedback.file_name(s)} yourself" for s in unreached]
    lines = problems.find(room, by_hand)
    views["problems.txt"] = "".join(f"{line}\n" for line in lines).encode()
    folder.replace(views)
    if any(line.startswith("Not graded") for line in lines):
        lines.append("To count a notebook that is not graded, give --accept FILE ID.")
    if lines:
        lines.append("")
    return [*lines, *_summary(room), *filter(None, [about_import])]
