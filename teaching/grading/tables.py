"""The class as tables: automatic scores, totals, and the commonest mistakes."""

from collections import Counter
from statistics import mean

from teaching.grading.assignment import Part, Written
from teaching.grading.classroom import Classroom
from teaching.grading.standing import Standing
from teaching.grading.systems.table import as_csv, shown

MISTAKES_SHOWN = 3


def _points(standing: Standing, parts: list[Part]) -> list[str]:
    return [shown(mark.points) if (mark := standing.marks[part.name]) else "" for part in parts]


def scores(room: Classroom) -> bytes:
    parts = room.scale.automatic
    rows = [
        [standing.student.id, standing.status, *_points(standing, parts), shown(standing.automatic)]
        for standing in room.standings
    ]
    return as_csv([["id", "status", *(part.name for part in parts), "total"], *rows])


def _how(standing: Standing) -> str:
    if standing.cell.by_hand is not None:
        return "set in the gradebook"
    if standing.is_settled_by_hand:
        return "excused" if standing.decided.excused else "overridden"
    if standing.status == "graded" and standing.grade is None:
        return "waiting for a mark"
    return standing.status


def totals(room: Classroom) -> bytes:
    written: list[Part] = [*room.scale.written]
    titles = ["id", "name", "status", "automatic", *(part.name for part in written)]
    rows = [[*titles, "late", "percent off", "grade", "out of", "file"]]
    for standing in room.standings:
        student, file = standing.student, standing.choice.counted
        rows.append(
            [
                *(student.id, student.name, _how(standing), shown(standing.automatic)),
                *_points(standing, written),
                *("late" if standing.late else "", shown(standing.decided.late_percent)),
                *(shown(standing.grade), shown(room.scale.worth), file.name if file else ""),
            ]
        )
    return as_csv(rows)


def _mistakes_of(standing: Standing, part: Part) -> list[str]:
    mark = standing.marks[part.name]
    if not mark or mark.points >= part.points:
        return []
    if isinstance(part, Written) and not mark.comment and (marked := standing.marking(part)):
        missed = [line for place, line in enumerate(part.rubric) if place not in marked["ticks"]]
        return [f"Not earned: {line}" for line in missed] + list(marked["comments"])
    return [mark.comment]


def mistakes(room: Classroom) -> bytes:
    """The hardest question first, each with its commonest mistakes."""
    questions = []
    for part in room.scale.parts:
        if points := [mark.points for s in room.standings if (mark := s.marks[part.name])]:
            made = Counter(m for standing in room.standings for m in _mistakes_of(standing, part))
            about = [f"{room.assignment.label(part)} ({part.name})", shown(mean(points))]
            about += [str(part.points), str(len(points))]
            commonest = made.most_common(MISTAKES_SHOWN) or [("", 0)]
            rows = [[*about, str(times), mistake] for mistake, times in commonest]
            questions.append((mean(points) / part.points, rows))
    titles = ["question", "mean", "out of", "marked", "students", "mistake"]
    questions.sort(key=lambda question: question[0])
    return as_csv([titles, *(row for _, rows in questions for row in rows)])
