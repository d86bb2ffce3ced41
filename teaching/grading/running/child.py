"""The student's side: run the cells, and send back values by a pipe that printing cannot reach."""

import _thread
import builtins
import copy
import json
import os
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from fairlib.homework import plain
from teaching.grading.running import guard
from teaching.grading.running.job import TIMED_OUT, Job, Reading, Walls

MOST_CHARACTERS = 500_000
_ERRORS = {name for name, kind in vars(builtins).items() if isinstance(kind, type)}


def error_name(name: Any) -> str | None:
    """Only Python's own names, since a student's might spell out the hidden inputs."""
    if name is None:
        return None
    return str(name) if name in _ERRORS or name == TIMED_OUT else "an error"


class Clock:
    """Interrupts a step that runs too long."""

    def __init__(self, seconds: float) -> None:
        self.seconds, self.stalled = seconds, False
        self._running = self._rang = False

    def _ring(self, *_: Any) -> None:
        if self._running:
            self._rang = True
            raise KeyboardInterrupt

    def _set_alarm(self) -> Callable[[], object]:
        """Returns the function that cancels it."""
        if sys.platform == "win32":
            signal.signal(signal.SIGINT, self._ring)
            timer = threading.Timer(self.seconds, _thread.interrupt_main)
            timer.start()
            return timer.cancel
        signal.signal(signal.SIGALRM, self._ring)
        signal.setitimer(signal.ITIMER_REAL, self.seconds)
        return lambda: signal.setitimer(signal.ITIMER_REAL, 0)

    def attempt(self, step: Callable[..., Any], *arguments: Any) -> Reading:
        self._running, self._rang, start = True, False, time.process_time()
        cancel = self._set_alarm()
        try:
            reading = Reading(step(*arguments))
            self._running = False
        except BaseException as error:
            self._running = False
            reading = Reading(error=type(error).__name__)
        cancel()
        if self._rang:
            self.stalled |= time.process_time() - start < self.seconds / 2
            return Reading(error=TIMED_OUT)
        return reading


def _value(variables: dict[str, Any], name: str, cases: list[list[Any]] | None) -> Any:
    if name not in variables:
        raise NameError(name)
    answer = variables[name]
    if cases is None:
        value = plain(answer)
    else:
        value = [plain(answer(*case)) for case in copy.deepcopy(cases)]
    if len(json.dumps(value)) > MOST_CHARACTERS:
        raise OverflowError
    return value


def _read(
    clock: Clock, variables: dict[str, Any], name: str, cases: Any, when_defined: Any
) -> list[Reading]:
    """A function gets a second try among the variables that it was written with.

    A later cell such as `sum = 3` then does not break what had passed its check.
    """
    readings = [clock.attempt(_value, variables, name, cases)]
    if cases is not None and when_defined and readings[0].error != TIMED_OUT:
        at_the_end = dict(variables)
        variables.clear()
        variables.update(when_defined)
        readings.append(clock.attempt(_value, variables, name, cases))
        variables.clear()
        variables.update(at_the_end)
    return readings


def _work(job: Job, shell: Any, send: Callable[[Any], None]) -> None:
    clock, variables = Clock(job.limits.cell), shell.user_ns
    when_defined: dict[str, dict[str, Any]] = {name: {} for name in job.wanted}
    for source in job.cells:
        send(clock.attempt(shell.run_or_raise, source).error)
        for name, earlier in when_defined.items():
            if name in variables and variables[name] is not earlier.get(name):
                when_defined[name] = dict(variables)
    for name, cases in job.wanted.items():
        send(_read(clock, variables, name, cases, when_defined[name]))
    send(clock.stalled)


def _move_into(folder: str) -> None:
    """Work in an empty folder, with nothing to read from and nowhere that printing goes."""
    os.chdir(folder)
    tempfile.tempdir = folder
    os.environ.update(HOME=folder, TMPDIR=folder, MPLCONFIGDIR=folder)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the grader
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    sys.stdin = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
    sys.stdout = sys.stderr = open(1, "w", encoding="utf-8", errors="replace", closefd=False)  # noqa: SIM115


def main(job: Job, walls: Walls, folder: str, channel: Connection) -> None:
    def send(message: Any) -> None:
        channel.send_bytes(json.dumps(message).encode())

    try:
        from teaching.grading.running.preload import SHELL

        _move_into(folder)
        if walls.enforced:
            from teaching.grading.running import linux

            linux.confine(Path(folder), walls.secrets, channel.fileno())
        else:
            guard.install(Path(folder), walls.secrets)
        SHELL.run_or_raise(job.preamble)
    except Exception as error:
        send(f"Students' code cannot be run on this machine. {error}")
    else:
        send(None)
        _work(job, SHELL, send)
    os._exit(0)  # without waiting for the student's threads
