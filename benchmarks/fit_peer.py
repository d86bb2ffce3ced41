"""error-parity's side of `fit`: its loss and its median seconds, on the people in a file."""

import sys
from typing import Any

import numpy as np
from error_parity import RelaxedThresholdOptimizer

from benchmarks.timing import in_turns

if __name__ == "__main__":
    people = dict(np.load(sys.argv[1]))

    def fit() -> Any:
        peer = RelaxedThresholdOptimizer(predictor=lambda x: x)
        return peer.fit(people["score"], people["y"], group=people["g"], y_scores=people["score"])

    print(fit().cost(), in_turns(9, fit=fit)["fit"])
