"""Made-up people. Sizes of groups, base rates and signals are drawn afresh in every run."""

import os
from importlib.util import find_spec
from typing import Any

import numpy as np
import pandas as pd

RNG = np.random.default_rng(int(os.environ["SEED"]) if "SEED" in os.environ else None)
# Text is stored by pyarrow where that is installed. The other kinds do not depend on it.
KINDS = ["pyarrow text"] if find_spec("pyarrow") else ["integer", "categorical", "text"]


def people(n: int, groups: int, kind: str = "integer") -> pd.DataFrame:
    """A table with the columns y, score, pred and group."""
    shares = RNG.uniform(1, 4, groups)
    codes = RNG.choice(groups, n, p=shares / shares.sum())
    y = (RNG.random(n) < RNG.uniform(0.3, 0.6, groups)[codes]).astype(int)
    # Give every group a positive and a negative, so that its error rates exist.
    codes[: 2 * groups], y[: 2 * groups] = np.divmod(np.arange(2 * groups), 2)
    score = 1 / (1 + np.exp(0.7 - RNG.uniform(1, 2, groups)[codes] * y - RNG.normal(size=n)))
    names = pd.Series([f"group {code}" for code in range(groups)])
    column: Any = pd.Series(range(groups)) if kind == "integer" else names
    column = column.astype("category") if kind == "categorical" else column
    return pd.DataFrame(
        {
            "y": y,
            "score": score,
            "pred": (score >= 0.5).astype(int),
            "group": column.array.take(codes),
        }
    )
