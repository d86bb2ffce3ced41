"""Automatic marks for a class: found in parallel, and cached on all that decides them."""

import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from teaching.grading import package
from teaching.grading.assignment import ROOT, master_files
from teaching.grading.files import write_whole
from teaching.grading.marking import Grader, Mark
from teaching.grading.record import digest
from teaching.grading.running import parent
from teaching.grading.running.job import Unfinished
from teaching.grading.submission import Submission

TRIES = 2  # runs of the command, before a busy time-out or a crash is believed


class Result(NamedTuple):
    marks: dict[str, Mark]
    trouble: str = ""  # why there are no marks
    timed_out: bool = False
    tries: int = 1  # that count: a try during which the machine may have stalled does not

    @property
    def is_settled(self) -> bool:
        return not (self.trouble or self.timed_out) or self.tries >= TRIES


def _fingerprint(grader: Grader) -> str:
    """Of the grader, the master, the hidden cases and every library."""
    code = [*(ROOT / "teaching/grading").rglob("*.py"), *(ROOT / "fairlib").rglob("*.py")]
    files = [*code, *master_files(grader.assignment.name), *package.data_files()]
    facts = [
        [digest(path.read_bytes()) for path in sorted(files)],
        [(q.name, q.points, q.tolerance) for q in grader.assignment.questions],
        [grader.cases, grader.limits, sys.version],
    ]
    return digest(json.dumps(facts).encode() + (ROOT / "requirements.txt").read_bytes())


def _saved(path: Path) -> Result | None:
    try:
        marks, *rest = json.loads(path.read_bytes())
        return Result({name: Mark(*mark) for name, mark in marks.items()}, *rest)
    except (OSError, ValueError, TypeError, AttributeError):
        return None  # it is only a cache


def _marked(grader: Grader, submission: Submission, path: Path, earlier: Result | None) -> Result:
    tries = earlier.tries if earlier else 0
    try:
        marked = grader.mark(submission)
        result = Result(marked.marks, "", marked.timed_out, tries + (not marked.stalled))
    except Unfinished as problem:
        result = Result({}, str(problem), False, tries + 1)
    write_whole(path, json.dumps(result).encode())
    return result


def mark_all(
    grader: Grader, submissions: dict[str, Submission], folder: Path, jobs: int | None, retry: bool
) -> dict[str, Result]:
    """Each result is saved as soon as it is known, so an interrupted run loses none."""
    fingerprint, results, wanting = _fingerprint(grader), {}, {}
    pool = ThreadPoolExecutor(jobs or min(os.cpu_count() or 1, 8))
    try:
        for student, submission in submissions.items():
            key = json.dumps([fingerprint, submission.term, submission.student_id, submission.code])
            path = folder / f"{digest(key.encode())}.json"
            saved = _saved(path)
            if saved and (saved.is_settled or not retry):
                results[student] = saved
            else:
                wanting[student] = (submission, path, saved)
        parent.expect("".join(cell for each, _, _ in wanting.values() for cell in each.code))
        work = {pool.submit(_marked, grader, *job): student for student, job in wanting.items()}
        finished = as_completed(work)
        for done in tqdm(finished, "Grading", len(work), False, disable=None if work else True):
            try:
                results[work[done]] = done.result()
            except OSError:
                raise  # the machine's trouble, and not this student's
            except Exception as error:  # whatever one notebook does, the class goes on
                results[work[done]] = Result({}, f"the grader failed on it ({error!r})")
    finally:
        pool.shutdown(cancel_futures=True)
    return results
