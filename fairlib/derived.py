"""The cheapest rule that meets a criterion, using only a prediction and the group.

This is the post-processing of Hardt, Price and Srebro, "Equality of Opportunity in Supervised
Learning" (2016), and of Chapters 8 and 9. It has three steps.

1. List each group's *candidates*, the rules with no lottery in them. From a decision there are
   four: never, keep it, flip it, always. From a score they are the thresholds at the corners of the
   group's ROC hull. Every derived rule is a lottery among these (Theorems 8.3 and 9.2).
2. Let the linear program of `_mixing` choose the lotteries' weights.
3. Turn the weights into each person's chance of a positive decision.
"""

from contextlib import suppress
from decimal import ROUND_FLOOR, Context
from math import inf
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from fairlib import _checks, _columns, _encoding, _inputs, _mixing, roc
from fairlib._checks import Floats, Label
from fairlib._columns import Column
from fairlib._encoding import Names
from fairlib.confusion import divide, terms
from fairlib.counting import tally
from fairlib.groups import Audit
from fairlib.rules import DecisionRule, Rule, Steps

# The chance of a 1 after an old 0 and after an old 1, under never, keep, flip and always.
FOUR_RULES = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])


class Solution(NamedTuple):
    weights: list[Floats]  # for each group, on each of its candidates
    audit: Audit  # the expected counts
    loss: float


def _cell_costs(fp_cost: float, fn_cost: float) -> Floats:
    """What a person in each of the cells tp, fn, fp, tn costs."""
    fn = float(_inputs.number("fn_cost", fn_cost, low=0, high=inf))
    fp = float(_inputs.number("fp_cost", fp_cost, low=0, high=inf))
    if fn == fp == 0:
        raise ValueError("fp_cost and fn_cost are both 0. Give at least one error a cost.")
    return np.array([0, fn, fp, 0])


def _unit_of_cost(tables: NDArray[Any], costs: Floats) -> float:
    """A unit that keeps both the largest and the smallest stake within the solver's nine digits.

    A group's stakes are what it would cost to get all its positives, or all its negatives, wrong.
    """
    tp, fn, fp, tn = tables.T
    stakes = np.append(costs[1] * (tp + fn), costs[2] * (fp + tn))
    advice = "Bring fp_cost and fn_cost, or the sample weights, closer together, or set one to 0."
    _checks.comparable(stakes, "The groups' total costs of error", advice)
    stakes = stakes[stakes > 0]
    return float(np.sqrt(stakes.min()) * np.sqrt(stakes.max())) if len(stakes) else 1


class Problem:
    """Step 2. `candidates` has a table for each group, with a row tp, fn, fp, tn for each rule."""

    def __init__(
        self, names: Names, candidates: list[NDArray[Any]], criterion: str | None, costs: Floats
    ) -> None:
        from scipy.sparse import coo_array  # slow to import

        self.names, self.candidates = names, candidates
        self.counts = np.concatenate(candidates)
        self.group = np.repeat(np.arange(len(names)), [len(each) for each in candidates])
        one_table_each = np.array([each[0] for each in candidates])
        self.people = one_table_each.sum()
        self.cost = self.counts @ costs

        # A candidate contributes to its own group's rate, and to no other's.
        places = (self.group, np.arange(len(self.group)))
        rates = []
        for rate in _mixing.constrained_rates(criterion, names, one_table_each):
            rates.append(coo_array((divide(*terms(self.counts, rate)), places)))
        unit = _unit_of_cost(one_table_each, costs)
        self.program = _mixing.Program(self.cost / unit, rates, menu=self.group)

    def least_loss(self, tolerance: float) -> float:
        return float(self.program.cheapest(tolerance) @ self.cost / self.people)

    def solve(self, tolerance: float) -> Solution:
        mixture = self.program.cheapest(
            float(_inputs.number("tolerance", tolerance, low=0, high=1))
        )
        # Among equals, prefer a small sum of squared selection rates. That flags fewer people, and
        # since squares punish extremes, it mixes thresholds that are close together.
        flagged, n = terms(self.counts, "selection_rate")
        with suppress(ArithmeticError):  # too close to call, and the first answer is as cheap
            mixture = self.program.break_ties((flagged / n) ** 2 * n / self.people)
        mixture /= np.bincount(self.group, mixture)[self.group]  # so that each sum is exactly 1

        weights = np.split(mixture, np.cumsum(np.bincount(self.group))[:-1])
        expected = np.array([w @ each for w, each in zip(weights, self.candidates, strict=True)])
        loss = float(mixture @ self.cost / self.people)
        return Solution(weights, Audit._from_array(self.names, expected), loss)


def _without_noise(chances: Any) -> tuple[float, ...]:
    """Without the solver's rounding error, so that "always" is exactly 1."""
    return tuple(np.round(chances, 12).tolist())


def _four_tables(tp: float, fn: float, fp: float, tn: float) -> NDArray[Any]:
    """What a group's table becomes under each of the four rules."""
    never, keep = [0, tp + fn, 0, fp + tn], [tp, fn, fp, tn]
    flip, always = [fn, tp, tn, fp], [tp + fn, 0, fp + tn, 0]
    return np.array([never, keep, flip, always])


def _steps_after_decisions(table: NDArray[Any], weights: Floats) -> Steps:
    """Step 3, for one group."""
    tp, fn, fp, tn = table
    after_zero, after_one = _without_noise(weights @ FOUR_RULES)
    # The rows say nothing about an old decision that the group never got, so treat both alike.
    if fn + tn == 0:
        after_zero = after_one
    if tp + fp == 0:
        after_one = after_zero
    return Steps(cuts=(1.0,), chances=(after_zero, after_one))


def derive_from_decisions(
    y_true: Column,
    y_pred: Column,
    *,
    groups: Column,
    criterion: str | None = "equalized_odds",
    tolerance: float = 0,
    fp_cost: float = 1,
    fn_cost: float = 1,
    sample_weight: Column | None = None,
    pos_label: Label = None,
) -> Rule:
    """The cheapest way to keep or flip each decision at random so that the criterion holds.

    The criterion's gap on these rows is at most `tolerance`, and `criterion=None` is unconstrained.
    `fp_cost` is the cost of one false positive and `fn_cost` of one false negative. Only their
    ratio affects the rule: with `fn_cost=3`, one miss is as bad as three false positives.

    >>> y_true = [1] * 8 + [0] * 2 + [1] + [0] * 4
    >>> y_pred = [1] * 9 + [0] + [1] * 2 + [0] * 3
    >>> derive_from_decisions(y_true, y_pred, groups=["Hill"] * 10 + ["Valley"] * 5)
    Decide 1:
      Hill: after an old 0 never; after an old 1 always
      Valley: after an old 0, 33.3% of the time; after an old 1 always
    """
    weights, held = _checks.weighted(sample_weight, y_true=y_true, y_pred=y_pred, groups=groups)
    y_true, y_pred, groups = held
    outcome, decision = _checks.labels(pos_label, y_true=y_true, y_pred=y_pred)
    codes, names = _encoding.groups_to_fit(groups, weights)
    if weights is not None:
        # Rounding depends on the order of a sum, so add the weights from the smallest up.
        rows = np.argsort(weights)
        codes, outcome, decision, weights = (
            codes[rows],
            outcome[rows],
            decision[rows],
            weights[rows],
        )
    tables = tally(codes, len(names), outcome, decision, weights=weights)

    candidates = [_four_tables(*table) for table in tables]
    best = Problem(names, candidates, criterion, _cell_costs(fp_cost, fn_cost)).solve(tolerance)
    steps = tuple(map(_steps_after_decisions, tables, best.weights))
    answers = _checks.label_pair(pos_label, y_pred, y_true)
    return DecisionRule(steps, best.audit, best.loss, pos_label, answers)


def _readable_threshold(lowest_flagged: float, highest_unflagged: float) -> float:
    """The lowest flagged score, rounded down to as few digits (from six) as flag nobody more."""
    if lowest_flagged.is_integer():
        return lowest_flagged
    for digits in range(6, 17):
        rounded = Context(prec=digits, rounding=ROUND_FLOOR).create_decimal(repr(lowest_flagged))
        if float(rounded) > highest_unflagged:
            return float(rounded)
    return lowest_flagged


def _steps_on_scores(curve: roc.Curve, corners: NDArray[np.intp], weights: Floats) -> Steps:
    """Step 3, for one group. Your chance is the total weight of the thresholds that you reach."""
    cuts, chances = [], [weights[-1]]  # the last corner flags everybody
    inner_corners = list(zip(corners, weights, strict=True))[1:-1]  # the first flags nobody
    for point, weight in reversed(inner_corners):  # from the lowest threshold up
        if weight > 0:
            cuts.append(_readable_threshold(*curve.scores[point : point + 2].tolist()))
            chances.append(chances[-1] + weight)
    return Steps(tuple(cuts), _without_noise(chances))


def derive_from_scores(
    y_true: Column,
    y_score: Column,
    *,
    groups: Column,
    criterion: str | None = "equalized_odds",
    tolerance: float = 0,
    fp_cost: float = 1,
    fn_cost: float = 1,
    sample_weight: Column | None = None,
    pos_label: Label = None,
) -> Rule:
    """The cheapest mixture of rules "score >= cut", in each group, that meets the criterion.

    A higher score must mean a more likely positive: negate one that runs the other way, or the
    best rule will ignore it. The options are as in `derive_from_decisions`.

    >>> y_true, y_score = [0, 1, 1, 1] + [0, 0, 0, 1], [1, 7, 7, 7] + [1, 1, 1, 7]
    >>> groups = ["Hill"] * 4 + ["Valley"] * 4
    >>> derive_from_scores(y_true, y_score, groups=groups, criterion="demographic_parity")
    Decide 1:
      Hill: below 7 never; from 7, 33.3% of the time
      Valley: below 7 never; from 7 always
    """
    weights, held = _checks.weighted(sample_weight, y_true=y_true, y_score=y_score, groups=groups)
    y_true, y_score, groups = held
    names, curves = roc.curves(y_true, y_score, groups, weights, pos_label)

    corners = [curve.corners() for curve in curves]
    candidates = [curve.counts(points) for curve, points in zip(curves, corners, strict=True)]
    best = Problem(names, candidates, criterion, _cell_costs(fp_cost, fn_cost)).solve(tolerance)
    steps = tuple(map(_steps_on_scores, curves, corners, best.weights))
    return Rule(steps, best.audit, best.loss, pos_label, _checks.label_pair(pos_label, y_true))


def frontier(
    y_true: Column,
    y_score: Column,
    *,
    groups: Column,
    tolerances: Column,
    criterion: str | None = "equalized_odds",
    fp_cost: float = 1,
    fn_cost: float = 1,
    sample_weight: Column | None = None,
    pos_label: Label = None,
) -> pd.DataFrame:
    """The loss of `derive_from_scores` at each tolerance. The scores are sorted only once.

    >>> y_true, y_score = [0, 1, 1, 1] + [0, 0, 0, 1], [1, 7, 7, 7] + [1, 1, 1, 7]
    >>> options = {"groups": ["Hill"] * 4 + ["Valley"] * 4, "criterion": "demographic_parity"}
    >>> frontier(y_true, y_score, tolerances=[0, 0.25, 0.5], **options)
       tolerance   loss
    0       0.00  0.250
    1       0.25  0.125
    2       0.50  0.000
    """
    (tolerances,) = _columns.line_up(tolerances=tolerances)
    tolerances = _checks.numbers("tolerances", tolerances, low=0, high=1)
    weights, held = _checks.weighted(sample_weight, y_true=y_true, y_score=y_score, groups=groups)
    y_true, y_score, groups = held
    names, curves = roc.curves(y_true, y_score, groups, weights, pos_label)

    candidates = [curve.counts(curve.corners()) for curve in curves]
    problem = Problem(names, candidates, criterion, _cell_costs(fp_cost, fn_cost))
    losses = [problem.least_loss(tolerance) for tolerance in tolerances]
    return pd.DataFrame({"tolerance": tolerances, "loss": losses})
