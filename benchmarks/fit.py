"""Equalized odds from scores against error-parity."""

from typing import Any

from error_parity import RelaxedThresholdOptimizer

import fairlib as fl
from benchmarks.people import people
from benchmarks.timing import race


def compare(n: int, groups: int) -> None:
    rows = people(n, groups)
    y, score, g = (rows[column].to_numpy() for column in ("y", "score", "group"))

    def ours() -> fl.Rule:
        return fl.derive_from_scores(y, score, groups=g)

    def theirs() -> Any:
        peer = RelaxedThresholdOptimizer(predictor=lambda x: x)
        return peer.fit(score, y, group=g, y_scores=score)

    # error-parity thins each curve to 1,000 points, so it may do a little worse.
    assert -1e-6 < theirs().cost() - ours().loss < 2e-3
    race(f"{n:,} scores, {groups} groups", ours, rounds=9, target=5, error_parity=theirs)


if __name__ == "__main__":
    for n in (7_000, 1_000_000):
        for groups in (2, 6):
            compare(n, groups)
