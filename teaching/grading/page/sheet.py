"""What the marking page shows and saves, as plain data."""

import hmac
from html import escape
from typing import Any

from fairlib.homework import plain
from teaching.grading.assignment import Written
from teaching.grading.classroom import Classroom
from teaching.grading.page import rendering
from teaching.grading.standing import Standing
from teaching.grading.submission import Cell

Json = dict[str, Any]
LONGEST_COMMENT = 5000


def secret(seed: str, *words: str) -> str:
    """The same for as long as the term lasts, and unguessable without its seed."""
    return hmac.new(seed.encode(), "|".join(words).encode(), "sha256").hexdigest()[:32]


def _rounded(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_rounded, value))}]"
    return f"{round(value, 3):g}" if isinstance(value, float) else str(value)


class Sheet:
    """The class as it was when the page was loaded. Students go by handles that name nobody."""

    def __init__(self, room: Classroom) -> None:
        self.room = room
        self.parts = {part.name: part for part in room.scale.written}
        self.standings = {
            secret(room.term.seed, room.assignment.name, standing.student.id): standing
            for standing in room.standings
            if standing.answers
        }

    def _state(self, handle: str, part: Written) -> Json:
        standing = self.standings[handle]
        marked = standing.marking(part) or {}
        chosen = standing.decided.points.get(part.name)
        return {
            "handle": handle,
            "ticks": marked.get("ticks"),
            "comments": marked.get("comments", []),
            "note": marked.get("note", ""),
            "waiting": standing.awaits_reading(part),
            "changed": standing.has_changed(part),
            "blank": standing.is_blank(part),
            "setByHand": chosen.points if chosen else None,
        }

    def _question(self, part: Written) -> Json:
        # Another order for each question, so that nobody is always read last.
        handles = sorted(self.standings, key=lambda handle: secret(handle, part.name))
        answers = [self._state(handle, part) for handle in handles]
        in_use = {comment for answer in answers for comment in answer["comments"]}
        saved = (entry.facts for entry in self.room.record.entries("written"))
        ever = dict.fromkeys(comment for facts in saved for comment in facts["comments"])
        return {
            "name": part.name,
            "label": self.room.assignment.label(part),
            "text": rendering.given(part.text),
            "sample": rendering.given(part.sample),
            "rubric": part.rubric,
            "comments": [comment for comment in ever if comment in in_use],
            "answers": answers,
        }

    def overview(self) -> Json:
        questions = [self._question(part) for part in self.parts.values()]
        return {"title": self.room.assignment.title, "questions": questions}

    def _numbers(self, standing: Standing) -> list[tuple[str, str]]:
        """What a marker needs in order to check the figures that a student quotes."""
        assignment, file = self.room.assignment, standing.choice.counted
        if not file or not file.notebook:
            return []
        numbers = assignment.numbers_of(file.notebook.term, file.notebook.student_id)
        right = [
            (f"Right answer to {assignment.label(q)}", _rounded(plain(q.solution(numbers))))
            for q in assignment.questions
            if not q.cases
        ]
        return [*((name, _rounded(value)) for name, value in numbers.items()), *right]

    def _beside(self, handle: str, part: Written, own: list[Cell]) -> dict[str, str]:
        """All else that may be a part of the answer, or may have been said about it."""
        standing, record = self.standings[handle], self.room.record
        others = [
            rendering.other_file(file.name, record.file(file.digest), f"file/{handle}/{place}")
            for place, file in enumerate(standing.choice.others)
        ]
        elsewhere = standing.answers.elsewhere if standing.answers else []
        earlier = standing.decided.earlier.written.get(part.name, "")
        for cell in own:
            earlier = earlier.replace(cell.source, "")
        return {
            "Handed in beside the notebook": "".join(others),
            "Written elsewhere in the notebook": rendering.cells(elsewhere),
            "Typed into written.txt": earlier.strip() and f"<pre>{escape(earlier.strip())}</pre>",
        }

    def answer(self, handle: str, question: str, with_name: bool) -> Json:
        standing, part = self.standings[handle], self.parts[question]
        assert standing.answers
        own, student = standing.answers.written.get(question, []), standing.student
        return {
            "html": rendering.cells(own),
            "lacking": part in standing.answers.lacking,
            "beside": [pair for pair in self._beside(handle, part, own).items() if pair[1]],
            "numbers": self._numbers(standing),
            "fingerprint": standing.fingerprint(part),
            "words": sum(len(cell.words.split()) for cell in own),
            "student": f"{student.name} ({student.id})".strip() if with_name else None,
        }

    def other_file(self, handle: str, place: int) -> tuple[str, bytes]:
        """Its ending and its contents."""
        file = self.standings[handle].choice.others[place]
        ending = "".join(filter(str.isalnum, file.name.rpartition(".")[2]))[:10]
        return ending.encode("ascii", "ignore").decode(), self.room.record.file(file.digest)

    def save(self, handle: str, question: str, sent: Json) -> None:
        standing, part = self.standings[handle], self.parts[question]
        ticks, texts = sent["ticks"], [sent["answer"], sent["note"], *sent["comments"]]
        if ticks is not None and not set(ticks) <= set(range(part.points)):
            raise ValueError("The rubric has no such line. Reload the page.")
        if not all(isinstance(text, str) and len(text) <= LONGEST_COMMENT for text in texts):
            raise ValueError(f"A comment is text of at most {LONGEST_COMMENT} characters.")
        answer, note, *comments = (text.encode(errors="replace").decode() for text in texts)
        self.room.record.add(
            "written",
            student=standing.student.id,
            question=question,
            ticks=None if ticks is None else sorted(set(ticks)),
            points=len(set(ticks or [])),
            comments=comments,
            note=note,
            answer=answer,
        )
