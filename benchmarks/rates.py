"""Group rates against two ways of getting the same table from a pandas groupby."""

import warnings
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

import fairlib as fl
from benchmarks.people import KINDS, people
from benchmarks.timing import race


def by_size(rows: pd.DataFrame) -> pd.DataFrame:
    sizes = rows.groupby(["group", "y", "pred"], observed=True).size()
    n: Any = sizes.unstack(["y", "pred"], fill_value=0)
    return pd.DataFrame({"tpr": n[1, 1] / n[1].sum(axis=1), "fpr": n[0, 1] / n[0].sum(axis=1)})


def by_sums(rows: pd.DataFrame) -> pd.DataFrame:
    grouped = rows.assign(tp=rows.y & rows.pred).groupby("group", observed=True)
    sums, n = grouped.sum(), grouped.size()
    return pd.DataFrame({"tpr": sums.tp / sums.y, "fpr": (sums.pred - sums.tp) / (n - sums.y)})


def compare(n: int, kind: str, groups: int) -> None:
    rows = people(n, groups, kind)[["y", "pred", "group"]]

    def ours() -> pd.DataFrame:
        return fl.audit(rows.y, rows.pred, groups=rows.group).rates()

    for peer in (by_size, by_sums):
        np.testing.assert_allclose(ours()[["tpr", "fpr"]], peer(rows))
    race(
        f"{n:,} rows, {groups:,} {kind} groups",
        ours,
        rounds=9,
        target=None if n < 1_000_000 else 2,
        size=lambda: by_size(rows),
        sums=lambda: by_sums(rows),
    )


if __name__ == "__main__":
    warnings.filterwarnings("ignore", ".*different numbers")
    for case in product([7_000, 1_500_000], KINDS, [2, 9, 1000]):
        compare(*case)
