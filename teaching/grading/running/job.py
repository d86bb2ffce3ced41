"""What the grader and a student's process say to each other."""

from pathlib import Path
from typing import Any, NamedTuple

TIMED_OUT = "timed out"


class Limits(NamedTuple):
    """Seconds for one cell, and for a whole submission."""

    cell: float = 10
    submission: float = 180


class Job(NamedTuple):
    preamble: str
    cells: list[str]
    wanted: dict[str, list[list[Any]] | None]  # a variable, or a function with its cases
    limits: Limits


class Walls(NamedTuple):
    """What the student's code must not read, and whether the operating system must see to it."""

    secrets: list[Path]
    enforced: bool


class Reading(NamedTuple):
    """A plain value, or the kind of error. An error's text might carry the hidden inputs."""

    value: Any = None
    error: str | None = None


class Outcome(NamedTuple):
    cell_errors: list[str | None]
    readings: dict[str, list[Reading]]  # a function may be read twice: see `child._read`
    stalled: bool  # something timed out while it was not using the processor


class NotGraded(Exception):
    """The submission could not be marked, which is not the same as earning nothing."""


class Unfinished(NotGraded):
    """The code crashed or would not stop. Another try may go better."""


class CannotRun(OSError):
    """This machine cannot run anybody's notebook safely."""
