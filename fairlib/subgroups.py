"""Search every combination of attributes for the subgroup that is treated worst.

This is the audit of Kearns and others, "Preventing Fairness Gerrymandering" (2018), and of Chapter
11. If k of a subgroup's n people count toward a rate, and K of everyone's N, its *excess* is
k − nK/N. Excesses add up: a subgroup's is the sum of its parts'. So the search finds each profile's
excess once, and totals them in a table for each set of attributes. Each cell is one subgroup.
"""

import math
from collections.abc import Callable, Iterator
from itertools import combinations
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from fairlib import _checks, _columns, _encoding, _inputs
from fairlib._checks import Booleans, Floats, Label
from fairlib._columns import Column, Held
from fairlib._inputs import Seed
from fairlib.confusion import terms
from fairlib.counting import tally

MOST_SUBGROUPS = 30_000_000
MOST_STEPS = 20_000_000_000  # a few minutes' work
_BATCH = 1_000_000  # cells held at once while shuffling

Conditions: TypeAlias = tuple[tuple[int, int], ...]  # pairs of (attribute number, value number)
Statistic: TypeAlias = Callable[[Floats, Floats], Floats]  # how bad, from an excess and n


class Found(NamedTuple):
    conditions: Conditions
    badness: float


class Subgroups:
    """Every subgroup that at most `max_depth` conditions of the form attribute = value define.

    People who agree on all the attributes share a *profile*. `profile` gives each row's, and
    codes[a] gives each profile's value of attribute a.
    """

    def __init__(self, attributes: Held, max_depth: int, searches: int, name: str) -> None:
        columns = _encoding.attributes(name, attributes)
        self.titles, self.values = list(columns), [each.names for each in columns.values()]
        self.depth = min(_inputs.whole_number("max_depth", max_depth, low=1), len(columns))
        self.profile, self.codes = _encoding.combinations([each.codes for each in columns.values()])
        self.profiles, self.count = len(self.codes[0]), self._count()

        # A search reads every cell, and every profile once for each of the widest tables.
        widest_tables = math.comb(len(columns), self.depth)
        steps = searches * (self.count + widest_tables * self.depth * max(self.profiles, 2000))
        if self.count > MOST_SUBGROUPS or steps > MOST_STEPS:
            raise ValueError(
                f"{name} and max_depth={self.depth} define {self.count:,} subgroups, and the "
                f"search would take {steps:,} steps. The limits are {MOST_SUBGROUPS:,} and "
                f"{MOST_STEPS:,}. Use fewer attributes, coarser values (such as age bands), a "
                "smaller max_depth, or fewer permutations (in training, a smaller max_iter)."
            )

    def _count(self) -> int:
        """Each new attribute adds a condition, in as many ways as it has values, to each so far."""
        with_conditions = [1] + [0] * self.depth
        for values in self.values:
            for conditions in range(self.depth, 0, -1):
                with_conditions[conditions] += len(values) * with_conditions[conditions - 1]
        return sum(with_conditions[1:])

    def _total_by(self, chosen: tuple[int, ...], amounts: NDArray[Any]) -> Floats:
        shape = [len(self.values[attribute]) for attribute in chosen]
        # Each profile's cell, counting through the table as one counts through digits.
        cell = np.zeros(self.profiles, dtype=np.int32)
        for attribute, values in zip(chosen, shape, strict=True):
            cell *= values
            cell += self.codes[attribute]
        totals = [np.bincount(cell, row, minlength=math.prod(shape)) for row in amounts]
        return np.reshape(totals, (len(amounts), *shape))

    def _tables(self, amounts: NDArray[Any]) -> Iterator[tuple[tuple[int, ...], Floats]]:
        """For each set of attributes, the totals of each row of amounts (one to a profile).

        A table has an axis for those rows, and then one for each attribute.
        """
        attributes = range(len(self.values))
        wider: dict[tuple[int, ...], Floats] = {}
        for depth in range(self.depth, 0, -1):
            tables = {}
            for chosen in combinations(attributes, depth):
                if depth == self.depth:
                    tables[chosen] = self._total_by(chosen, amounts)
                else:
                    # It is quicker to take a table with one more attribute, and add that one up.
                    extra = min(set(attributes) - set(chosen))
                    parent = tuple(sorted([*chosen, extra]))
                    tables[chosen] = wider[parent].sum(axis=1 + parent.index(extra))
                yield chosen, tables[chosen]
            wider = tables

    def _top(self, amounts: Floats, badness_of: Callable[..., Floats], top: int) -> list[Found]:
        found: list[Found] = []
        for chosen, table in self._tables(amounts):
            badness = badness_of(*table)
            to_beat = found[-1].badness if len(found) == top else 0
            contenders = np.flatnonzero(badness >= to_beat)
            if len(contenders):
                worst_first = np.argsort(-badness.flat[contenders], kind="stable")
                for cell in contenders[worst_first[:top]]:
                    values = map(int, np.unravel_index(cell, badness.shape))
                    found.append(Found(tuple(zip(chosen, values, strict=True)), badness.flat[cell]))
                found.sort(key=lambda each: (-each.badness, len(each.conditions), each.conditions))
                del found[top:]
        return found

    def worst(
        self, excess: Floats, n: NDArray[Any], top: int, statistic: Statistic | None = None
    ) -> list[Found]:
        """The worst subgroups that have somebody in them. Of equals, the simplest comes first.

        Without a statistic, a subgroup is as bad as its excess is large.
        """
        if not statistic:
            # An empty subgroup has no excess, so it can be among these only if the last is 0.
            found = self._top(np.array([excess]), np.abs, top)
            if found[-1].badness > 0:
                return found

        def unless_empty(excess: Floats, n: Floats) -> Floats:
            return np.where(n > 0, statistic(excess, n) if statistic else np.abs(excess), -1)

        return self._top(np.array([excess, n]), unless_empty, top)

    def worst_of_each(
        self, excesses: Floats, n: NDArray[Any], statistic: Statistic | None
    ) -> Floats:
        """For each row of `excesses`, how bad its worst subgroup is."""
        worst = np.zeros(len(excesses))
        for _, table in self._tables(np.vstack([excesses, n])):
            badness = statistic(table[:-1], table[-1]) if statistic else np.abs(table[:-1])
            worst = np.maximum(worst, badness.reshape(len(excesses), -1).max(axis=1))
        return worst

    def members(self, conditions: Conditions) -> Booleans:
        """Which profiles belong to a subgroup."""
        return np.asarray(np.all([self.codes[a] == value for a, value in conditions], axis=0))

    def describe(self, conditions: Conditions) -> dict[Any, Any]:
        return {self.titles[a]: self.values[a][[value]].item() for a, value in conditions}


def searchable(rate: str) -> str:
    """Insist on a rate of decisions whose denominator the decisions cannot change."""
    allowed = {name: name for name in ("fpr", "fnr", "tpr", "tnr", "selection_rate")}
    return _inputs.choice("rate", rate, allowed)


def _excess(k: NDArray[Any], n: NDArray[Any]) -> Floats:
    """Each profile's excess, times N. That makes it a whole number, so that ties are exact."""
    return np.asarray(k * n.sum() - n * k.sum(axis=-1, keepdims=True), dtype=float)


def _z_statistic(hits: int, people: int) -> Statistic:
    """An excess in standard deviations of what a subgroup of its size gets in a shuffle."""

    def z(excess: Floats, n: Floats) -> Floats:
        # The excess is N times the real one, so this is N² times the hypergeometric variance.
        variance = n * (people - n) * float(hits) * (people - hits) / max(people - 1, 1)
        # With no variance there is no excess either, and 0/1 is the answer wanted.
        size = np.abs(excess) / np.sqrt(np.where(variance > 0, variance, 1))
        # A subgroup ties with everybody else. Let the smaller of the two come first.
        return np.where(2 * n > people, np.nextafter(size, 0), size)

    return z


def _shuffled(
    k: NDArray[Any], n: NDArray[Any], times: int, at_once: int, random_state: Seed
) -> Iterator[NDArray[Any]]:
    """Each profile's k after a shuffle, in batches. Dealing them out is a hypergeometric draw."""
    rng = np.random.default_rng(random_state)
    for done in range(0, times, at_once):
        yield rng.multivariate_hypergeometric(n, k.sum(), min(at_once, times - done))


def worst_subgroups(
    y_true: Column | None,
    y_pred: Column,
    *,
    attributes: Column,
    rate: str = "fpr",
    by: str = "disparity",
    max_depth: int = 3,
    top: int = 10,
    permutations: int = 0,
    random_state: Seed = None,
    pos_label: Label = None,
) -> pd.DataFrame:
    """The subgroups whose rate is furthest from everyone's, allowing for their size.

    `attributes` is a table, and every distinct value in it is a category, so put numbers such as
    age in bands. `n` counts a subgroup's people in the rate's denominator. For the selection rate,
    `y_true` may be None. The search is exact.

    A subgroup's `disparity` is the distance of its rate from the overall rate, times n over all
    rows. It finds where the most people are affected. With `by="z"`, subgroups are ranked instead
    by that distance in standard errors, which can find a small one that is treated very badly.

    With `permutations`, the decisions are shuffled among the people in the denominator and the
    whole search is repeated. `p_value` is how often the *worst* subgroup of a shuffle is as bad
    (Theorem 11.4).

    >>> people = pd.DataFrame({"home": ["Hill", "Hill", "Valley", "Valley"], "age": [1, 2, 1, 2]})
    >>> worst_subgroups([0, 0, 0, 0], [1, 0, 0, 0], attributes=people, top=2)
                         subgroup  n  rate  disparity
    0  {'home': 'Hill', 'age': 1}  1   1.0     0.1875
    1            {'home': 'Hill'}  2   0.5     0.1250
    """
    top = _inputs.whole_number("top", top, low=1, high=100_000)
    permutations = _inputs.whole_number("permutations", permutations, low=0)
    if y_true is None and searchable(rate) == "selection_rate":
        y_true = y_pred
    y_true, y_pred, attributes = _columns.line_up(
        y_true=y_true, y_pred=y_pred, attributes=attributes
    )
    subgroups = Subgroups(attributes, max_depth, 1 + permutations, "attributes")
    outcome, decision = _checks.labels(pos_label, y_true=y_true, y_pred=y_pred)
    k, n = terms(tally(subgroups.profile, subgroups.profiles, outcome, decision), searchable(rate))
    if not n.any():
        raise ValueError(f"Nobody is in the denominator of {rate}. Check y_true and pos_label.")
    statistic = _inputs.choice("by", by, {"disparity": None, "z": _z_statistic(k.sum(), n.sum())})

    excess = _excess(k, n)
    worst, rows = subgroups.worst(excess, n, top, statistic), []
    for conditions, badness in worst:
        inside = subgroups.members(conditions)
        disparity = abs(excess[inside].sum()) / n.sum() / len(outcome)
        row = {"subgroup": subgroups.describe(conditions), "n": n[inside].sum()}
        row |= {"rate": k[inside].sum() / n[inside].sum(), "disparity": disparity}
        rows.append(row | {"z": badness} if statistic else row)
    table = pd.DataFrame(rows)

    if permutations:
        at_once = max(1, _BATCH // max(subgroups.count, subgroups.profiles))
        batches = _shuffled(k, n, permutations, at_once, random_state)
        peaks = np.concatenate(
            [subgroups.worst_of_each(_excess(b, n), n, statistic) for b in batches]
        )
        as_bad = np.array([np.sum(peaks >= found.badness) for found in worst])
        table["p_value"] = (1 + as_bad) / (1 + permutations)
    return table
