"""The subgroup search against a pandas groupby for each subset of attributes."""

from itertools import combinations

import numpy as np
import pandas as pd

import fairlib as fl
from benchmarks.people import RNG
from benchmarks.timing import race


def compare(values: list[int], depth: int, target: float, n: int = 50_000) -> None:
    attributes = pd.DataFrame({f"a{i}": RNG.integers(k, size=n) for i, k in enumerate(values)})
    y, pred = RNG.integers(2, size=(2, n))

    def ours() -> float:
        worst = fl.worst_subgroups(y, pred, attributes=attributes, max_depth=depth)
        return float(worst.disparity.max())

    def by_groupby() -> float:
        negatives = attributes.assign(excess=pred - pred[y == 0].mean())[y == 0]
        subsets = (s for k in range(depth) for s in combinations(attributes, k + 1))
        return float(
            max(negatives.groupby(list(s), sort=False).excess.sum().abs().max() for s in subsets)
            / n
        )

    np.testing.assert_allclose(ours(), by_groupby())
    race(f"Values {values}, depth {depth}", ours, rounds=3, target=target, groupby=by_groupby)


if __name__ == "__main__":
    for values in ([2] * 10, [2, 2, 2, 2, 3, 3, 3, 4, 5, 6], [3] * 10, [4] * 10):
        compare(values, depth=3, target=5)
        compare(values, depth=len(values), target=30)
