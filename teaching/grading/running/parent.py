"""The grader's side: start a process, hold it to its deadlines, and trust nothing that it says."""

import json
import multiprocessing
import os
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from multiprocessing import forkserver
from multiprocessing.connection import Connection
from typing import Any

from fairlib.homework import plain
from teaching.grading.assignment import ROOT
from teaching.grading.running import child
from teaching.grading.running.job import CannotRun, Job, Outcome, Reading, Unfinished, Walls

START_SECONDS = 120
GRACE_SECONDS = 2  # for a cell to notice that it was interrupted
MOST_BYTES = 2_000_000
# Libraries that are slow to import, and the words in a notebook that will lead to them.
SLOW_LIBRARIES = {
    "matplotlib.pyplot": ("plot", "plt"),
    "scipy.stats": ("scipy", ".compare("),
    "sympy": ("sympy",),
}
_preloaded = ["teaching.grading.running.preload"]
_starting = threading.Lock()


def expect(code: str) -> None:
    """Import once for the whole class what this code would import once for each student."""
    wanted = [name for name, words in SLOW_LIBRARIES.items() if any(w in code for w in words)]
    _preloaded.extend(name for name in wanted if name not in _preloaded)


def _start_fork_server() -> None:
    """Forking from a process that has only the libraries is quick, and copies no secret."""
    forkserver.set_forkserver_preload(_preloaded)
    ours = dict(os.environ)
    kept = {name: ours[name] for name in ours if name.startswith(("HOME", "LD_", "OPENBLAS_"))}
    try:
        os.environ.clear()
        os.environ.update(kept, PATH=os.defpath, PYTHONPATH=str(ROOT), PYTHONSAFEPATH="1")
        os.environ.update(PYTHONUTF8="1", OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")
        forkserver.ensure_running()
    finally:
        os.environ.clear()
        os.environ.update(ours)


def _start(job: Job, walls: Walls, folder: str) -> tuple[Any, Connection]:
    context: Any = multiprocessing.get_context("forkserver" if sys.platform == "linux" else "spawn")
    with _starting:
        if sys.platform == "linux":
            _start_fork_server()
        ours, theirs = context.Pipe(duplex=False)
        process = context.Process(target=child.main, args=(job, walls, folder, theirs), daemon=True)
        process.start()
        theirs.close()
    return process, ours


def _receive(channel: Connection, seconds: float, kill: Callable[[], None]) -> Any:
    """The next message. It is JSON, because unpickling would run the student's code here."""
    killer = threading.Timer(seconds, kill)
    killer.start()
    try:
        return json.loads(channel.recv_bytes(MOST_BYTES))
    except (EOFError, OSError, ValueError, RecursionError) as error:
        if killer.finished.is_set():
            raise Unfinished("its code kept running after it was interrupted") from error
        raise Unfinished("its code crashed Python") from error
    finally:
        killer.cancel()


def _listen(job: Job, receive: Callable[[float], Any]) -> Outcome:
    # The first message comes before any of the student's code has run, so it can be believed.
    try:
        trouble = receive(START_SECONDS)
    except Unfinished:
        trouble = "Python did not start. Is the machine short of memory?"
    if trouble:
        raise CannotRun(trouble)
    deadline = time.monotonic() + job.limits.submission

    def step(calls: int = 1) -> Any:
        message = receive(calls * job.limits.cell + GRACE_SECONDS)
        if time.monotonic() > deadline:
            raise Unfinished(f"it ran for more than {job.limits.submission:g} seconds")
        return message

    try:
        errors = [child.error_name(step()) for _ in job.cells]
        readings = {
            name: [Reading(plain(value), child.error_name(error)) for value, error in step(2)[:2]]
            for name in job.wanted
        }
        if not all(readings.values()):
            raise ValueError("a question has no reading")
        return Outcome(errors, readings, stalled=bool(step()))
    except (TypeError, ValueError, LookupError, RecursionError) as error:
        raise Unfinished("its code interfered with the grader") from error


def run(job: Job, walls: Walls) -> Outcome:
    """What the wanted names hold once the cells have run. An error stops only its own cell."""
    with tempfile.TemporaryDirectory(prefix="homework-", ignore_cleanup_errors=True) as folder:
        process, channel = _start(job, walls, folder)
        try:
            return _listen(job, lambda seconds: _receive(channel, seconds, process.kill))
        finally:
            process.kill()
            process.join()
            channel.close()
