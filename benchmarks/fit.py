"""Equalized odds from scores against error-parity, each under the NumPy that it requires."""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

import fairlib as fl
from benchmarks.people import people
from benchmarks.timing import in_turns, verdict


def compare(n: int, groups: int, peers_python: str) -> None:
    rows = people(n, groups)
    y, score, g = (rows[column].to_numpy() for column in ("y", "score", "group"))

    def ours() -> fl.Rule:
        return fl.derive_from_scores(y, score, groups=g)

    with tempfile.TemporaryDirectory() as folder:
        np.savez(path := Path(folder, "people.npz"), y=y, score=score, g=g)
        printed = subprocess.check_output([peers_python, "-m", "benchmarks.fit_peer", str(path)])
    their_loss, their_time = map(float, printed.split()[-2:])
    # error-parity thins each curve to 1,000 points, so it may do a little worse.
    assert -1e-6 < their_loss - ours().loss < 2e-3
    our_time = in_turns(9, ours=ours)["ours"]
    times = f"fairlib {our_time * 1000:.1f} ms, error-parity {their_time * 1000:.1f} ms"
    print(f"{n:,} scores, {groups} groups: {times}: {verdict(their_time / our_time, 5)}")


if __name__ == "__main__":
    for n in (7_000, 1_000_000):
        for groups in (2, 6):
            compare(n, groups, sys.argv[1])
