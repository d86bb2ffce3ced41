"""Does a score mean what it says, in every group? (Chapter 6)"""

from numbers import Number
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from fairlib import _checks, _columns, _encoding, _inputs
from fairlib._checks import Label
from fairlib._columns import Column
from fairlib.counting import tally, under_each_group
from fairlib.intervals import wilson

MOST_DISTINCT_SCORES = 50
MOST_BINS = 1000
DIGITS = 14  # so that 0.1 + 0.2 and 0.3 are one score, and on the same side of an edge


def _edges(bins: Column) -> NDArray[np.float64]:
    """Read as the scores are, except that the outer two may be infinite."""
    edges = _columns.single("bins", _columns.as_pandas("bins", bins))
    is_finite = np.isfinite(edges.to_numpy(dtype=float))
    exact = edges.to_numpy(dtype=float, copy=True)
    exact[is_finite] = _checks.to_digits(_checks.numbers("bins", edges[is_finite]), DIGITS)
    return exact


def _binned(scores: NDArray[np.float64], bins: Any) -> tuple[NDArray[np.intp], "pd.Index[Any]"]:
    """Each row's bin as a number, and the bins' names."""
    if bins is None:
        codes, distinct = pd.factorize(scores, sort=True)
        if len(distinct) > MOST_DISTINCT_SCORES:
            raise ValueError(
                f"y_score holds {len(distinct):,} distinct values, too many for a bin each (the "
                f"most is {MOST_DISTINCT_SCORES}). Pass bins=10, or a list of edges."
            )
        whole = (distinct % 1 == 0).all() and np.abs(distinct).max() < 2**53
        return codes, pd.Index(distinct.astype(int) if whole else distinct)
    if isinstance(bins, Number | str):
        count = _inputs.whole_number("bins", bins, low=1, high=MOST_BINS)
        ranks = np.ceil(np.arange(1, count + 1) * len(scores) / count).astype(int)
        ordered = np.sort(scores)
        tops = ordered[ranks - 1]
        # Ties at the highest score get a bin of their own, and do not swallow the one below.
        tops[:-1] = np.minimum(tops[:-1], ordered[max(0, np.searchsorted(ordered, tops[-1]) - 1)])
        edges = np.append(ordered[0], np.unique(tops))
    else:
        edges = _edges(bins)
        if not 1 < len(edges) <= MOST_BINS + 1 or not (np.diff(edges) > 0).all():
            raise ValueError(f"bins is {bins!r:.60}. Give 2 to {MOST_BINS + 1:,} rising edges.")
        if (outside := (scores < edges[0]) | (scores > edges[-1])).any():
            raise ValueError(
                f"y_score holds {_inputs.preview(scores[outside][:5])} ({outside.sum():,} rows), "
                f"outside the bins from {edges[0]} to {edges[-1]}. Widen the bins."
            )
    names = [
        pd.Interval(float(edges[i]), float(edges[i + 1]), closed="right" if i else "both")
        for i in range(len(edges) - 1)
    ]
    return np.searchsorted(edges[1:], scores), pd.Index(names, dtype=object)


def calibration_table(
    y_true: Column,
    y_score: Column,
    *,
    groups: Column,
    bins: Any = None,
    level: float = 0.95,
    pos_label: Label = None,
) -> pd.DataFrame:
    """The share of positives in each group at each score, with Wilson's interval.

    By default each distinct score is a bin. An integer asks for that many quantiles of everyone's
    scores, and a list gives the edges. A bin includes its upper edge, and the first its lower edge
    too. Tied scores share a bin, and a bin with none of a group's people has no row.

    >>> table = calibration_table([1, 0, 0, 0, 1], [0.25] * 4 + [0.9], groups=["Hill"] * 5)
    >>> table.loc["Hill"].round(3)
          n  mean_score  observed    low   high
    bin
    0.25  4        0.25      0.25  0.046  0.699
    0.90  1        0.90      1.00  0.207  1.000
    """
    y_true, y_score, groups = _columns.line_up(y_true=y_true, y_score=y_score, groups=groups)
    (outcome,) = _checks.labels(pos_label, y_true=y_true)
    scores = _checks.to_digits(_checks.numbers("y_score", y_score), DIGITS)
    group_codes, group_names = _encoding.groups(groups)
    bin_codes, bin_names = _binned(scores, bins)

    cell, (group, in_bin) = _encoding.combinations([group_codes, bin_codes])
    counts = tally(cell, len(group), outcome)
    positives, n = counts[:, 0], counts.sum(axis=1)
    total_score = np.bincount(cell, scores)
    low, high = wilson(positives, n, level)
    return pd.DataFrame(
        {
            "n": n,
            "mean_score": total_score / n,
            "observed": positives / n,
            "low": low,
            "high": high,
        },
        index=under_each_group(group_names, group, bin_names[in_bin].rename("bin")),
    )
