"""Notebooks that are nearly the same. It is a reason to read them, and proves nothing."""

import re
from collections.abc import Iterable

import numpy as np

RUN = 5  # words or symbols
FEWEST_RUNS = 60  # short right answers are alike by nature
SHARED = 0.85

Runs = set[tuple[str, ...]]


def runs(texts: Iterable[str]) -> Runs:
    """Every five tokens in a row, within each text."""
    found: Runs = set()
    for text in texts:
        tokens = re.findall(r"\w+|\S", text.casefold())
        found.update(zip(*(tokens[start:] for start in range(RUN)), strict=False))
    return found


def groups(runs_of: dict[str, Runs]) -> list[list[str]]:
    """Students linked by pairs in which each shares most of their runs with the other."""
    students = [student for student, own in runs_of.items() if len(own) >= FEWEST_RUNS]
    if len(students) < 2:
        return []
    from scipy import sparse  # slow to import

    columns: dict[tuple[str, ...], int] = {}
    places = [
        (row, columns.setdefault(run, len(columns)))
        for row, student in enumerate(students)
        for run in runs_of[student]
    ]
    has = sparse.csr_array((np.ones(len(places)), tuple(np.transpose(places))))
    common = (has @ has.T).toarray()
    sizes = np.diag(common)
    are_alike = common >= SHARED * np.maximum.outer(sizes, sizes)
    count, labels = sparse.csgraph.connected_components(are_alike)
    linked = [[students[row] for row in np.flatnonzero(labels == label)] for label in range(count)]
    return [group for group in linked if len(group) > 1]
