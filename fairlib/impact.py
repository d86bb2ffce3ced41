"""Two measures that go by the name of disparate impact (Chapter 7)."""

import math
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from fairlib import _checks, _columns, _encoding, _inputs
from fairlib._checks import Label
from fairlib._columns import Column
from fairlib._encoding import Names
from fairlib.counting import tally
from fairlib.groups import Audit
from fairlib.intervals import ratio_interval, wilson

SMALLEST_REFERENCE = 0.02  # as a share of all the people


def penalty_gaps(
    audit: Audit, first: Any, second: Any, *, high: float, low: float
) -> "pd.Series[float]":
    """The first group's mean penalty minus the second's, if a flag costs `high` and no flag `low`.

    Among any set of people, the gap is (high − low) times the gap in the share who are flagged.

    >>> penalty_gaps(fl.examples.LOANS, "Hill", "Valley", high=30, low=10).round(3)
    positives    0.0
    negatives    0.0
    everyone     6.0
    dtype: float64
    """
    _inputs.number("low", low, low=-math.inf, high=math.inf)
    _inputs.number("high", high, low=low, high=math.inf)
    a, b = audit.select([first, second]).values()
    share_flagged = {"positives": "tpr", "negatives": "fpr", "everyone": "selection_rate"}
    gaps = pd.Series({among: a.rate(rate) - b.rate(rate) for among, rate in share_flagged.items()})
    return float(high - low) * gaps


def _reference(reference: Any, names: Names, k: NDArray[Any], n: NDArray[Any]) -> int:
    """The place of the best-treated group among those that may be the reference."""
    if reference is None:
        candidates = np.flatnonzero(n / n.sum() >= SMALLEST_REFERENCE).tolist() or [int(n.argmax())]
    else:
        place_of = {name: place for place, name in enumerate(names)}
        named = reference if isinstance(reference, list) and reference else [reference]
        candidates = [_inputs.choice("reference group", name, place_of) for name in named]
    return int(max(candidates, key=lambda place: (k[place] / n[place], n[place])))


def impact_ratios(
    y_pred: Column,
    *,
    groups: Column,
    favorable: Label = None,
    reference: Any = None,
    level: float = 0.95,
) -> pd.DataFrame:
    """Each group's rate of favorable decisions, and its ratio to a reference group's.

    The favorable decision is 1 (or True) unless you name another. **If a 1 is a flag, give**
    `favorable=0`. The reference is the best-treated group among those with at least 2% of the
    people, so a tiny group's ratio may be above 1. Name another with `reference`, or give a list
    of the groups that may be it, leaving out one such as "Unknown". The table shows both choices.

    `low` and `high` bound the rate, and `ratio_low` and `ratio_high` the ratio, as if the reference
    had been chosen beforehand. The four-fifths line is judged on exact fractions. It is a rule of
    thumb, not a test of legality.

    >>> passed = [1, 1, 0] + [1, 1, 1, 1, 1, 0]
    >>> table = impact_ratios(passed, groups=["Hill"] * 3 + ["Valley"] * 6).round(3)
    >>> table[["n", "rate", "ratio", "below_four_fifths", "reference", "favorable"]]
            n   rate  ratio  below_four_fifths reference  favorable
    Hill    3  0.667    0.8              False    Valley          1
    Valley  6  0.833    1.0              False    Valley          1
    """
    y_pred, groups = _columns.line_up(y_pred=y_pred, groups=groups)
    (favored,) = _checks.labels(favorable, option="favorable", y_pred=y_pred)
    codes, names = _encoding.groups(groups)
    counts = tally(codes, len(names), favored)
    k, n = counts[:, 0], counts.sum(axis=1)
    best = _reference(reference, names, k, n)

    table = pd.DataFrame({"n": n, "rate": k / n, "ratio": math.nan}, index=names)
    table["below_four_fifths"] = pd.Series(pd.NA, index=names, dtype="boolean")
    table["low"], table["high"] = wilson(k, n, level)
    table["ratio_low"] = table["ratio_high"] = math.nan
    if len(names) > 1 and k[best] > 0:
        # Cross-multiplied, so that the comparison is between whole numbers.
        ours, theirs = k * n[best], n * k[best]
        table["ratio"] = ours / theirs
        table["below_four_fifths"] = pd.array(5 * ours < 4 * theirs, dtype="boolean")
        table["ratio_low"], table["ratio_high"] = ratio_interval(k, n, best, level)
    table["reference"] = [names[best]] * len(names)
    table["favorable"] = _checks.label_pair(favorable, y_pred)[1]
    return table
