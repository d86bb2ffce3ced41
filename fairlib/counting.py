"""From a row for each person to a table of counts. Everything else works on the table."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from fairlib import _checks, _columns, _encoding
from fairlib._checks import Booleans, Floats, Label
from fairlib._columns import Column
from fairlib._encoding import Codes, Names
from fairlib.groups import Audit


def tally(
    codes: Codes, size: int, *answers: Booleans, weights: Floats | None = None
) -> NDArray[Any]:
    """Count rows by their code, from 0 to size − 1, and by their answers to yes/no questions.

    Yes comes before no, so an outcome and a decision give the columns tp, fn, fp, tn.
    """
    cells = size * 2 ** len(answers)
    # One number names each row's cell. The smaller its type, the less memory there is to read.
    cell = codes.astype(np.min_scalar_type(cells))
    for answer in answers:
        cell = cell * 2 + ~answer
    return np.bincount(cell, weights, minlength=cells).reshape(size, -1)


def under_each_group(names: Names, group: Codes, inner: Names) -> pd.MultiIndex:
    """An index for a table with several rows per group: the group's name, and then `inner`."""
    outer = names[group]
    levels = [outer.get_level_values(level) for level in range(outer.nlevels)]
    titles = [title or "group" for title in outer.names]
    return pd.MultiIndex.from_arrays([*levels, inner], names=[*titles, inner.name])


def is_positive(column: Column, pos_label: Label = None) -> Booleans:
    """A column of labels as booleans. Unlike ==, it refuses blanks, typing slips and a third label.

    >>> is_positive(["hired", "rejected", "hired"], "hired")
    array([ True, False,  True])
    """
    (column,) = _columns.line_up(column=column)
    name = f"column {getattr(column, 'name', None) or ''}".strip()
    return _checks.labels(pos_label, **{name: column})[0]


def audit(
    y_true: Column,
    y_pred: Column,
    *,
    groups: Column,
    sample_weight: Column | None = None,
    pos_label: Label = None,
) -> Audit:
    """Count outcomes against decisions within each group.

    Labels are 0/1, -1/1 or booleans; any other pair needs `pos_label`. `groups` is one column,
    or a DataFrame whose combinations are the groups.

    >>> audit([1, 0, 0, 1], [1, 1, 0, 0], groups=["Hill", "Hill", "Hill", "Valley"])
            tp  fn  fp  tn
    Hill     1   0   1   1
    Valley   0   1   0   0
    """
    weights, held = _checks.weighted(sample_weight, y_true=y_true, y_pred=y_pred, groups=groups)
    y_true, y_pred, groups = held
    outcome, decision = _checks.labels(pos_label, y_true=y_true, y_pred=y_pred)
    codes, names = _encoding.groups(groups)
    return Audit._from_array(names, tally(codes, len(names), outcome, decision, weights=weights))


def expected_audit(
    y_true: Column,
    probability: Column,
    *,
    groups: Column,
    sample_weight: Column | None = None,
    pos_label: Label = None,
) -> Audit:
    """The average audit of a rule that decides 1 with the given probability, without sampling it.

    >>> expected_audit([1, 0], [0.75, 0.5], groups=["Hill", "Hill"])["Hill"]
    Confusion(tp=0.75, fn=0.25, fp=0.5, tn=0.5)
    """
    weights, held = _checks.weighted(
        sample_weight, y_true=y_true, probability=probability, groups=groups
    )
    y_true, probability, groups = held
    (outcome,) = _checks.labels(pos_label, y_true=y_true)
    chance = _checks.numbers("probability", probability, low=0, high=1)
    codes, names = _encoding.groups(groups)
    by_decision = [
        tally(codes, len(names), outcome, weights=share if weights is None else share * weights)
        for share in (chance, 1 - chance)
    ]
    return Audit._from_array(names, np.stack(by_decision, axis=-1).reshape(len(names), -1))
