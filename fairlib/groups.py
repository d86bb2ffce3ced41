"""A confusion matrix for each group, and the criteria that compare them (Chapter 3)."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from fairlib import _encoding, _inputs
from fairlib._inputs import Seed
from fairlib.confusion import CELLS, RATES, Confusion, divide, exactly, from_cells, terms
from fairlib.intervals import Comparison, compare, wilson

# A criterion says which rates must agree across groups.
CRITERIA = {
    "demographic_parity": ("selection_rate",),
    "equal_opportunity": ("tpr",),
    "fpr_parity": ("fpr",),
    "equalized_odds": ("tpr", "fpr"),
    "ppv_parity": ("ppv",),
    "npv_parity": ("npv",),
    "predictive_value_parity": ("ppv", "npv"),
}


class Audit(Mapping[Any, Confusion]):
    """A confusion matrix for each group. Make one from counts, or from rows with `audit`.

    >>> a = Audit({"Hill": Confusion(tp=8, fn=0, fp=1, tn=1),
    ...            "Valley": Confusion(tp=1, fn=0, fp=2, tn=2)})
    >>> a["Valley"].fpr, a.overall.n, (a + a).overall.n
    (0.5, 15, 30)
    """

    def __init__(self, matrices: Mapping[Any, Confusion]) -> None:
        if not matrices or not all(isinstance(c, Confusion) for c in matrices.values()):
            raise ValueError(
                f"Audit was given {matrices!r:.60}. Give each group a Confusion, as in "
                "Audit({'Hill': Confusion(tp=8, fn=0, fp=1, tn=1)})."
            )
        _inputs.distinct_names("Audit", matrices)
        self._groups: pd.Index[Any] = pd.Index(list(matrices))
        self._counts = np.array([c.cells for c in matrices.values()])

    @classmethod
    def _from_array(cls, groups: pd.Index[Any], counts: NDArray[Any]) -> Audit:
        new = cls.__new__(cls)
        new._groups, new._counts = groups, counts
        return new

    @cached_property
    def _row_of(self) -> dict[Hashable, int]:
        return {group: row for row, group in enumerate(self._groups)}

    def _rows(self, groups: Iterable[Any]) -> list[int]:
        rows = [_inputs.choice("group", group, self._row_of) for group in groups]
        if not rows or len(set(rows)) < len(rows):
            raise ValueError(f"The groups asked for are {groups!r}. Name each group once.")
        return rows

    def __getitem__(self, group: Any) -> Confusion:
        if group not in self._row_of:
            raise KeyError(f"There is no group {group!r}. Choose from {_inputs.preview(self, 12)}.")
        return from_cells(self._counts[self._row_of[group]])

    def __iter__(self) -> Iterator[Any]:
        return iter(self._row_of)

    def __len__(self) -> int:
        return len(self._groups)

    def __add__(self, other: Audit) -> Audit:
        if not isinstance(other, Audit):
            return NotImplemented
        theirs = _encoding.in_the_order_of(self._groups, other._groups)
        groups = self._groups.union(theirs)
        _inputs.distinct_names("The sum of the audits", groups)
        counts = np.zeros((len(groups), len(CELLS)), np.result_type(self._counts, other._counts))
        counts[groups.get_indexer(self._groups)] += self._counts
        counts[groups.get_indexer(theirs)] += other._counts
        return Audit._from_array(groups, counts)

    def __repr__(self) -> str:
        return repr(self.counts())

    def _repr_html_(self) -> str:
        # The classes keep a notebook from reading "$10 to $20" as mathematics.
        return self.counts().to_html(max_rows=60, border=0, classes="tex2jax_ignore mathjax_ignore")

    @property
    def groups(self) -> pd.Index[Any]:
        """The groups' names."""
        return self._groups

    @property
    def overall(self) -> Confusion:
        """Everyone together."""
        return from_cells(self._counts.sum(axis=0))

    def select(self, groups: Iterable[Any]) -> Audit:
        """The same audit, narrowed to these groups in this order.

        >>> list(fl.examples.LOANS.select(["Valley"]))
        ['Valley']
        """
        rows = self._rows([groups] if isinstance(groups, str) else list(groups))
        return Audit._from_array(self._groups[rows], self._counts[rows])

    def counts(self) -> pd.DataFrame:
        """The four cells, with a row for each group.

        >>> fl.examples.LOANS.counts()
                tp  fn  fp  tn
        Hill     8   0   1   1
        Valley   1   0   2   2
        """
        return pd.DataFrame(self._counts, index=self._groups, columns=list(CELLS), copy=True)

    def rates(self) -> pd.DataFrame:
        """The number of people and the nine rates, with a row for each group.

        >>> fl.examples.LOANS.rates()[["n", "base_rate", "fpr"]]
                 n  base_rate  fpr
        Hill    10        0.8  0.5
        Valley   5        0.2  0.5
        """
        columns = {rate: divide(*terms(self._counts, rate)) for rate in RATES}
        return pd.DataFrame({"n": self._counts.sum(axis=1), **columns}, index=self._groups)

    def table(self, *rates: str) -> pd.DataFrame:
        """Rates written out for a reader, each beside its counts. All nine unless you name some.

        >>> fl.examples.LOANS.table("ppv")
               Positive predictive value
        Hill                 8/9 = 0.889
        Valley               1/3 = 0.333
        """
        columns = {}
        for rate in rates or RATES:
            written = list(map(written_out, *terms(self._counts, rate)))
            columns[RATES[rate].label] = written
        return pd.DataFrame(columns, index=self._groups)

    def _extremes(self, rate: str) -> tuple[Fraction, Fraction, bool]:
        """The smallest and largest defined rate, and whether the comparison is complete."""
        numerators, denominators = terms(self._counts, rate)
        values = list(map(exactly, numerators.tolist(), denominators.tolist()))
        defined = [value for value in values if value is not None]
        complete = len(defined) == len(self) > 1
        return min(defined, default=Fraction()), max(defined, default=Fraction()), complete

    def gap(self, rate: str) -> float:
        """The largest group's rate minus the smallest: nan if one is undefined or alone.

        >>> fl.examples.LOANS.gap("selection_rate")
        0.3
        """
        smallest, largest, complete = self._extremes(rate)
        return float(largest - smallest) if complete else math.nan

    def ratio(self, rate: str) -> float:
        """The smallest group's rate over the largest: nan if the gap is, or if all are 0.

        >>> fl.examples.LOANS.ratio("base_rate")
        0.25
        """
        smallest, largest, complete = self._extremes(rate)
        return float(smallest / largest) if complete and largest else math.nan

    def criteria(self, tolerance: float = 0) -> pd.DataFrame:
        """Each criterion's widest gap, and whether it is at most `tolerance`.

        Where a rate is undefined, `holds` is False if the rest already fails, and otherwise NA.
        The gap is then nan, and `table` shows which group lacks the rate.

        >>> fl.examples.LOANS.criteria().loc[["equalized_odds", "demographic_parity"]]
                            gap  holds
        equalized_odds      0.0   True
        demographic_parity  0.3  False
        """
        allowed = _inputs.number("tolerance", tolerance, low=0, high=1)
        if not self._is_head_count:
            allowed += Fraction(_inputs.SLACK)
        extremes = {rate: self._extremes(rate) for rate in set().union(*CRITERIA.values())}
        gaps, holds = [], []
        for rates in CRITERIA.values():
            widest = max(extremes[rate][1] - extremes[rate][0] for rate in rates)
            complete = all(extremes[rate][2] for rate in rates)
            gaps.append(float(widest) if complete else math.nan)
            holds.append(False if widest > allowed else (True if complete else None))
        return pd.DataFrame(
            {"gap": gaps, "holds": pd.array(holds, dtype="boolean")}, index=list(CRITERIA)
        )

    @property
    def _is_head_count(self) -> bool:
        return bool(self._counts.dtype.kind == "i")

    def _sample(self, rate: str) -> tuple[NDArray[Any], NDArray[Any]]:
        if not self._is_head_count:
            raise ValueError(
                "These counts are weighted or expected totals, not sample sizes, so they give no "
                "interval, test or bootstrap. Audit the unweighted decisions, or, if the counts "
                "are numbers of people, give them as integers."
            )
        return terms(self._counts, rate)

    def intervals(self, rate: str, level: float = 0.95) -> pd.DataFrame:
        """Each group's rate with Wilson's confidence interval.

        >>> fl.examples.LOANS.intervals("ppv").round(3)
                estimate    low   high
        Hill       0.889  0.565  0.980
        Valley     0.333  0.061  0.792
        """
        k, n = self._sample(rate)
        low, high = wilson(k, n, level)
        return pd.DataFrame({"estimate": divide(k, n), "low": low, "high": high}, self._groups)

    def compare(self, rate: str, first: Any, second: Any, level: float = 0.95) -> Comparison:
        """The first group's rate minus the second's, with Newcombe's interval and Fisher's test.

        >>> fl.examples.LOANS.compare("ppv", "Hill", "Valley")
        difference 0.556, interval -0.006 to 0.842, p = 0.127
        """
        k, n = self._sample(rate)
        rows = self._rows([first, second])
        return compare(k[rows], n[rows], level)

    def bootstrap(self, rate: str, draws: int = 1000, *, random_state: Seed = None) -> pd.DataFrame:
        """The rate in resamples of each group's denominator: a row per draw, a column per group.

        Redrawing n people of whom k count is a binomial draw, so no rows are needed.

        >>> fl.examples.LOANS.bootstrap("ppv", draws=500, random_state=0).shape
        (500, 2)
        """
        k, n = self._sample(rate)
        draws = _inputs.whole_number("draws", draws, low=1, high=10**8 // len(self))
        estimate = divide(k, n)
        if (stuck := np.isin(estimate, [0, 1])).any():
            raise ValueError(
                f"{rate} is exactly 0 or 1 in group {_inputs.preview(self._groups[stuck])}, so "
                "every resample would agree and claim certainty. Use intervals() instead."
            )
        rng = np.random.default_rng(random_state)
        redrawn = rng.binomial(n, np.nan_to_num(estimate), size=(draws, len(self)))
        return pd.DataFrame(divide(redrawn, n), columns=self._groups)


def written_count(count: float) -> str:
    """A count for a reader: whole if it is whole."""
    return f"{count:,.0f}" if count % 1 == 0 else f"{count:,.2f}"


def written_out(numerator: float, denominator: float) -> str:
    """A rate for a reader, beside its counts."""
    value = f"= {numerator / denominator:.3f}" if denominator else "(undefined)"
    return f"{written_count(numerator)}/{written_count(denominator)} {value}"
