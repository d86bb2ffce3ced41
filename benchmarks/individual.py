"""fit_lipschitz against the program with a constraint for every pair, on HiGHS."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse
from scipy.spatial.distance import cdist

import fairlib as fl
from benchmarks.people import RNG
from benchmarks.timing import race


def problem(n: int, spread: float) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    points = RNG.normal(size=(n, 5))
    cost = np.where(points[:, 0] + RNG.normal(size=n) > 0, -1.0, 1.0)
    return cost, np.asarray(cdist(points, points) * spread, dtype=float)


def all_pairs(cost: NDArray[np.float64], d: NDArray[np.float64]) -> float:
    i, j = np.triu_indices(len(cost), 1)
    people: Any = sparse.eye_array(len(cost), format="csr")
    differences = optimize.LinearConstraint(people[i] - people[j], -d[i, j], d[i, j])
    best: Any = optimize.milp(cost, constraints=differences, bounds=optimize.Bounds(0.0, 1.0))
    return float(best.fun)


def compare(spread: float) -> None:
    cost, d = problem(1000, spread)
    answers: list[float] = []
    fl.fit_lipschitz(cost, d)  # the first call imports the solver
    race(
        f"1,000 people, mean distance {d.mean():.2f}",
        lambda: answers.append(float(cost @ fl.fit_lipschitz(cost, d))),
        rounds=1,
        target=250,
        highs=lambda: answers.append(all_pairs(cost, d)),
    )
    np.testing.assert_allclose(answers[0], answers[1], rtol=1e-7)


if __name__ == "__main__":
    for spread in (0.1, 0.3):
        compare(spread)
