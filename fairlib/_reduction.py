"""The most accurate mixture of a learner's classifiers that meets some constraints.

This is the reduction of Agarwal and others, "A Reductions Approach to Fair Classification" (2018),
and of Chapter 10, with the multipliers read from a linear program. Over all the classifiers h that
the learner could return, it solves

    minimize    Σ_h w[h] error(h)
    subject to  the groups' rates under the mixture w agree to within a tolerance.

There are too many h to list, so two steps take turns, as *column generation*.

1. Find the best mixture of the classifiers so far. The program's Lagrange multipliers say how hard
   each constraint presses, and so what flagging each person really costs.
2. Ask the learner for a classifier that is cheap at those prices, and add it. A person's price is
   the cost c of Theorem 10.3, and to flag is to decide 1.

People of one group and one outcome have one price, and we call them a *kind*. Kind 2g is group g's
positives, and 2g + 1 its negatives. All that step 1 needs to know of a classifier is its *flags*:
how many it flags of each kind.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from fairlib import _mixing
from fairlib._checks import Booleans, Floats
from fairlib._encoding import Codes
from fairlib._learning import Classifier, Estimator, Features, Ranking, fit_at
from fairlib.confusion import terms
from fairlib.subgroups import Conditions, Subgroups

STEP = 0.3  # how far to move toward the program's prices each round
CLOSE_ENOUGH = 1e-4  # stop when no classifier could add this much accuracy


def _in_denominator(rate: str) -> NDArray[Any]:
    """Whether a rate's denominator counts the positives, and whether it counts the negatives."""
    a_positive, a_negative = [1, 0, 0, 0], [0, 0, 1, 0]
    return terms(np.array([a_positive, a_negative]), rate)[1]


class Constraints:
    """Matrices that turn flags into numbers. Each one's numbers must agree within the tolerance."""

    def __init__(self, group: Codes, matrices: list[Any], tolerance: float) -> None:
        self.group, self.matrices, self.tolerance = group, matrices, tolerance

    def add_broken(self, flags: Floats) -> bool:
        """Add any further constraints that these flags break, and say whether there were any."""
        return False


def rate_matrix(rate: str, tables: NDArray[Any]) -> Any:
    """Row g adds up the flags in group g's denominator, and divides by its size."""
    _, denominators = terms(tables, rate)
    return sparse.kron(sparse.diags_array(1 / denominators), [_in_denominator(rate)])


class SubgroupConstraints(Constraints):
    """There are too many to list, so an auditor adds those that the mixture breaks.

    This is the game of Kearns and others, "Preventing Fairness Gerrymandering" (2018), and of
    Chapter 11. The "groups" here are profiles: people who agree on every attribute.
    """

    def __init__(self, subgroups: Subgroups, people: NDArray[Any], rate: str, limit: float) -> None:
        """`people` has the number of positives and of negatives in each profile."""
        super().__init__(subgroups.profile, [], limit)
        self.subgroups, self.counted = subgroups, _in_denominator(rate)
        self.n, self.everyone = people @ self.counted, people.sum()
        self.added: set[Conditions] = set()

    def _matrix(self, conditions: Conditions) -> Floats:
        """Its two rows give the subgroup's flags, and its fair share of everyone's."""
        inside = self.subgroups.members(conditions)
        fair_share = np.full(len(inside), self.n[inside].sum() / self.n.sum())
        # kron gives each profile two columns, for its two kinds, and zeroes an uncounted one.
        return np.asarray(np.kron([inside, fair_share], self.counted) / self.everyone)

    def add_broken(self, flags: Floats) -> bool:
        flagged = flags.reshape(-1, 2) @ self.counted
        excess = (flagged - self.n * flagged.sum() / self.n.sum()) / self.everyone
        broken = [
            conditions
            for conditions, disparity in self.subgroups.worst(excess, self.n, top=10)
            if disparity > self.tolerance + 1e-11 and conditions not in self.added
        ]
        self.added.update(broken)
        self.matrices += map(self._matrix, broken)
        return bool(broken)


class Prices(NamedTuple):
    """The Lagrangian at some multipliers. A classifier's value is per_flag @ flags + offset."""

    per_flag: Floats
    offset: float  # the terms that no classifier changes, as in Theorem 10.2

    def lower_bound(self, flags: NDArray[Any]) -> float:
        """No mixture of these classifiers that meets the constraints does better than this."""
        return float((self.per_flag @ flags).min() + self.offset)

    def toward(self, other: "Prices") -> "Prices":
        return Prices(
            self.per_flag + STEP * (other.per_flag - self.per_flag),
            self.offset + STEP * (other.offset - self.offset),
        )


def best_mixture(
    flags: NDArray[Any], error_per_flag: Floats, constraints: Constraints
) -> tuple[Floats, Prices]:
    """Step 1. `flags` has a row for each kind and a column for each classifier."""
    errors, one_menu = error_per_flag @ flags, np.zeros(flags.shape[1], dtype=int)
    while True:
        rates = [matrix @ flags for matrix in constraints.matrices]
        program = _mixing.Program(errors, rates, one_menu)
        weights = program.cheapest(constraints.tolerance)
        if not constraints.add_broken(flags @ weights):
            break
    # A flag costs what it adds to the error, plus each multiplier times what it adds to that rate.
    pressures = zip(program.multipliers(), constraints.matrices, strict=True)
    per_flag = error_per_flag + sum(multipliers @ matrix for multipliers, matrix in pressures)
    # At the program's own prices, the lower bound is the error of its answer.
    return weights, Prices(per_flag, offset=errors @ weights - (per_flag @ flags).min())


def _offers(rankings: list[Ranking], prices: Prices) -> list[tuple[Classifier, NDArray[Any]]]:
    """The newest classifier and the best of the earlier ones, each with its best cut's flags."""
    *earlier, newest = [(each.classifier, each.cheapest(prices.per_flag)) for each in rankings]
    return [newest, min(earlier, key=lambda offer: prices.per_flag @ offer[1], default=newest)]


class Mixture(NamedTuple):
    classifiers: list[Classifier]
    weights: Floats
    rounds: int


def train(
    learner: Estimator,
    X: Features,
    outcome: Booleans,
    constraints: Constraints,
    rounds: Iterable[int],
    sign: int,
) -> Mixture:
    """`sign` is as in `Classifier`."""
    kind = 2 * constraints.group.astype(np.int32) + np.where(outcome, 0, 1).astype(np.int32)
    people = np.bincount(kind, minlength=2 * (int(constraints.group.max()) + 1))
    # Beside flagging nobody, a flag on a positive removes an error and one on a negative adds one.
    error_per_flag = np.tile([-1, 1], len(people) // 2) / len(kind)

    # Begin with flagging nobody and everybody. These meet every constraint, so step 1 cannot fail.
    # A classifier's cut is set at the end, from its flags, so the two start out alike.
    latest = Classifier(model=None, sign=sign)
    classifiers, flags = [latest, latest], np.column_stack([np.zeros_like(people), people])
    rankings: list[Ranking] = []
    tried = [Prices(error_per_flag, offset=0.0)]  # at first every multiplier is 0
    for _ in rounds:
        prices = tried[-1]
        latest = fit_at(prices.per_flag[kind], learner, X, previous=latest)
        rankings.append(Ranking(latest, X, kind))
        for classifier, its_flags in _offers(rankings, prices):
            classifiers.append(classifier)
            flags = np.column_stack([flags, its_flags])

        weights, proposed = best_mixture(flags, error_per_flag, constraints)
        # The learner has had its say at the prices tried, so if it is exact, their bounds hold for
        # all that it could return. The proposed bound is our own error. Stop when the two meet.
        best_tried = max(tried, key=lambda each: each.lower_bound(flags))
        if proposed.lower_bound(flags) - best_tried.lower_bound(flags) < CLOSE_ENOUGH:
            break
        # The program's prices swing wildly at first, so move only part of the way to them.
        tried.append(best_tried.toward(proposed))

    used = np.flatnonzero(weights)
    with_cuts = [classifiers[k].flagging_top(X, flags[:, k].sum()) for k in used]
    return Mixture(with_cuts, weights[used] / weights.sum(), len(rankings))
