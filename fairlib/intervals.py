"""How far a rate, or the gap between two rates, could move by chance (Chapter 3)."""

import math
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fairlib import _inputs
from fairlib.confusion import divide

MOST_PEOPLE_TO_TEST = 10**9  # beyond this, SciPy's whole numbers overflow


def wilson(k: Any, n: Any, level: float = 0.95) -> tuple[NDArray[Any], NDArray[Any]]:
    """Wilson's interval for k people out of n: the true rates that would not make k surprising.

    >>> low, high = wilson(0, 5)
    >>> print(f"{low:.3f} to {high:.3f}")
    0.000 to 0.434
    """
    if _inputs.number("level", level, low=0, high=1) in (0, 1):
        raise ValueError(f"level is {level}. Give a number between 0 and 1, such as 0.95.")
    z = NormalDist().inv_cdf((1 + level) / 2)
    estimate = divide(k, n)
    center = (k + z**2 / 2) / (n + z**2)
    reach = z * np.sqrt(estimate * (n - k) + z**2 / 4) / (n + z**2)
    # At 0 of n and n of n, rounding could leave an end a hair on the wrong side.
    return np.clip(center - reach, 0, estimate), np.clip(center + reach, estimate, 1)


def ratio_interval(
    k: NDArray[Any], n: NDArray[Any], reference: int, level: float = 0.95
) -> tuple[NDArray[Any], NDArray[Any]]:
    """An interval for each rate k/n over the reference's, which must be above 0.

    The logarithm of a ratio is a difference, so this is `compare`'s interval on the logarithms.
    """
    rate, (low, high) = k / n, wilson(k, n, level)
    with np.errstate(divide="ignore", invalid="ignore"):  # where k is 0, which is mended below
        below, above = np.log(rate / low), np.log(high / rate)
        lowest = rate / rate[reference] * np.exp(-np.hypot(below, above[reference]))
        highest = rate / rate[reference] * np.exp(np.hypot(above, below[reference]))
    lowest, highest = np.where(k > 0, lowest, 0), np.where(k > 0, highest, high / low[reference])
    lowest[reference] = highest[reference] = 1
    return lowest, highest


class Comparison(NamedTuple):
    """The first group's rate minus the second's, with an interval and a p-value.

    >>> print(compare([56, 48], [70, 80]))
    difference 0.200, interval 0.052 to 0.334, p = 0.013
    """

    difference: float
    low: float
    high: float
    p_value: float

    def __repr__(self) -> str:
        p = "p < 0.001" if self.p_value < 0.001 else f"p = {self.p_value:.3f}"
        interval = f"{self.low:z.3f} to {self.high:z.3f}"
        return f"difference {self.difference:z.3f}, interval {interval}, {p}"


def compare(k: Any, n: Any, level: float = 0.95) -> Comparison:
    """Compare k[0] of n[0] with k[1] of n[1], by Newcombe's interval and Fisher's exact test."""
    from scipy.stats import fisher_exact  # slow to import, and most audits never need it

    k, n = np.asarray(k), np.asarray(n)
    if n.sum() > MOST_PEOPLE_TO_TEST:
        raise ValueError(
            f"The two groups have {n.sum():,} people, and the most that Fisher's test can take is "
            f"{MOST_PEOPLE_TO_TEST:,}. Use intervals(), which has no limit."
        )
    estimate = divide(k, n)
    low, high = wilson(k, n, level)
    below, above = estimate - low, high - estimate
    difference = float(estimate[0] - estimate[1])
    return Comparison(
        difference,
        low=difference - math.hypot(below[0], above[1]),
        high=difference + math.hypot(above[0], below[1]),
        p_value=float(fisher_exact(np.array([k, n - k])).pvalue) if n.all() else math.nan,
    )
