"""What every threshold on a score would do, group by group (Chapters 6 and 9)."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from fairlib import _checks, _encoding
from fairlib._checks import Booleans, Floats, Label
from fairlib._columns import Column, Held
from fairlib._encoding import Names
from fairlib.confusion import divide


class Curve(NamedTuple):
    """One group's ROC curve, in counts. At point i, everyone with scores[i] or more is flagged.

    The scores fall from infinity, where nobody is flagged, to the lowest, where everybody is.
    """

    scores: Floats
    tp: NDArray[Any]
    fp: NDArray[Any]

    def at(self, kept: Booleans) -> "Curve":
        """The same curve with only some of its points."""
        return self if kept.all() else Curve(self.scores[kept], self.tp[kept], self.fp[kept])

    def counts(self, points: NDArray[np.intp]) -> NDArray[Any]:
        """The cells tp, fn, fp, tn at these points."""
        positives, negatives = self.tp[-1], self.fp[-1]
        tp, fp = self.tp[points], self.fp[points]
        return np.column_stack([tp, positives - tp, fp, negatives - fp])

    def corners(self) -> NDArray[np.intp]:
        """The points at the corners of the curve's convex hull. The others are mixtures of these.

        Going along the top of the hull, each edge is flatter than the last: the people whom it
        adds have a smaller share of positives. Where a step of the curve breaks that order, merge
        it with the step before. SciPy does such merging under the name of isotonic regression, and
        `blocks` lists where the merged runs meet. The hull's bottom has the order reversed.
        """
        from scipy.optimize import isotonic_regression  # slow to import

        # Most steps go straight up or straight across, and a corner is never inside such a run.
        is_up, is_across = self.fp[1:] == self.fp[:-1], self.tp[1:] == self.tp[:-1]
        is_inside_a_run = (is_up[1:] & is_up[:-1]) | (is_across[1:] & is_across[:-1])
        points = np.flatnonzero(np.concatenate([[True], ~is_inside_a_run, [True]]))

        added_positives = np.diff(self.tp[points])
        added_people = added_positives + np.diff(self.fp[points])
        share = added_positives / added_people
        top = isotonic_regression(share, weights=added_people, increasing=False)
        bottom = isotonic_regression(share, weights=added_people, increasing=True)
        return points[np.union1d(top.blocks, bottom.blocks)]


def _ranked(scores: Floats, outcome: Booleans, weights: Floats | None) -> tuple[Any, Any, Any]:
    """The scores from the highest down, and what each row adds to the positives and negatives."""
    if weights is not None:
        # Rounding depends on the order of a sum, so tied rows get an order of their own.
        order = np.lexsort((weights, -scores))
        return scores[order], (weights * outcome)[order], (weights * ~outcome)[order]
    # Sorting values is much quicker than ranking rows, and ranking two sorted halves is quick too.
    negatives, positives = np.sort(scores.compress(~outcome)), np.sort(scores.compress(outcome))
    both = np.append(negatives, positives)
    order = np.argsort(both, kind="stable")[::-1]
    is_positive = order >= len(negatives)
    return both[order], is_positive, ~is_positive


def _curve(scores: Floats, outcome: Booleans, weights: Floats | None) -> Curve:
    """Walk down one group from the highest score, counting the positives and negatives passed."""
    ranked, positives, negatives = _ranked(scores, outcome, weights)
    curve = Curve(
        scores=np.append(np.inf, ranked),
        tp=np.cumsum(np.append(False, positives)),
        fp=np.cumsum(np.append(False, negatives)),
    )
    # A threshold cannot part people with the same score, so stop only after the last of them.
    curve = curve.at(np.append(curve.scores[:-1] != curve.scores[1:], True))
    # A score that only weightless rows have is no step at all.
    moves = (curve.tp[1:] > curve.tp[:-1]) | (curve.fp[1:] > curve.fp[:-1])
    return curve.at(np.append(True, moves))


def curves(
    y_true: Held, y_score: Held, groups: Held, weights: Floats | None, pos_label: Label
) -> tuple[Names, list[Curve]]:
    """The groups' names, and a curve for each."""
    (outcome,) = _checks.labels(pos_label, y_true=y_true)
    scores = _checks.numbers("y_score", y_score)
    codes, names = _encoding.groups_to_fit(groups, weights)
    by_group = np.argsort(codes, kind="stable")
    each = []
    for rows in np.split(by_group, np.cumsum(np.bincount(codes))[:-1]):
        each.append(_curve(scores[rows], outcome[rows], None if weights is None else weights[rows]))
    return names, each


def roc_curves(
    y_true: Column,
    y_score: Column,
    *,
    groups: Column,
    sample_weight: Column | None = None,
    pos_label: Label = None,
) -> pd.DataFrame:
    """The FPR and TPR of "score >= cut" at every cut, and whether it is a corner of the hull.

    >>> roc_curves([1, 0, 1, 0], [9, 7, 7, 2], groups=["Hill"] * 4)
          cut  fpr  tpr  corner
    Hill  inf  0.0  0.0    True
    Hill  9.0  0.0  0.5    True
    Hill  7.0  0.5  1.0    True
    Hill  2.0  1.0  1.0    True
    """
    weights, held = _checks.weighted(sample_weight, y_true=y_true, y_score=y_score, groups=groups)
    y_true, y_score, groups = held
    names, each = curves(y_true, y_score, groups, weights, pos_label)
    columns: dict[str, list[NDArray[Any]]] = {
        "cut": [curve.scores for curve in each],
        "fpr": [divide(curve.fp, curve.fp[-1]) for curve in each],
        "tpr": [divide(curve.tp, curve.tp[-1]) for curve in each],
        "corner": [np.isin(np.arange(len(curve.scores)), curve.corners()) for curve in each],
    }
    index = names.repeat([len(curve.scores) for curve in each])
    return pd.DataFrame({name: np.concatenate(parts) for name, parts in columns.items()}, index)
