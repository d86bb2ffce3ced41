"""Work within the stated limits needs memory in proportion to its input and its answer."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression

import fairlib as fl

pytestmark = pytest.mark.filterwarnings("ignore:.*different numbers")

N = 100_000
RNG = np.random.default_rng(0)
Y, PRED = RNG.integers(2, size=(2, N))
SCORE = RNG.random(N) + Y / 3


def peak_bytes(function, *arguments, **options):
    function(*arguments, **options)  # the first call may import a library
    tracemalloc.start()
    function(*arguments, **options)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


@pytest.mark.parametrize("function", [fl.roc_curves, fl.derive_from_scores])
def test_the_memory_for_curves_grows_in_proportion_to_the_rows(function):
    few, many = (
        peak_bytes(function, Y[:n], SCORE[:n], groups=np.arange(n) < 100) for n in (N // 10, N)
    )
    assert many < 11 * few


def test_a_calibration_table_holds_only_the_occupied_bins():
    assert peak_bytes(fl.calibration_table, Y, SCORE, groups=np.arange(N) // 5, bins=1000) < 400 * N


def test_shuffles_of_many_profiles_are_dealt_in_batches():
    attributes = pd.DataFrame(RNG.integers(2, size=(N, 14)))
    options = {"attributes": attributes, "max_depth": 1, "permutations": 400}
    assert peak_bytes(fl.worst_subgroups, Y, PRED, **options) < 60e6


def test_a_search_in_which_all_subgroups_tie():
    attributes = pd.DataFrame(RNG.integers(2, size=(N, 12)))
    assert (
        peak_bytes(fl.worst_subgroups, Y, 0 * Y, attributes=attributes, max_depth=12) < 80 * 3**12
    )


@pytest.mark.parametrize(
    "fit",
    [
        lambda g: fl.derive_from_scores(Y, SCORE, groups=g),
        lambda g: fl.derive_from_decisions(Y, PRED, groups=g),
        lambda g: fl.FairClassifier(LogisticRegression()).fit(Y[:, None], Y, sensitive_features=g),
    ],
)
def test_too_many_groups_to_fit_are_refused(fit):
    with pytest.raises(ValueError, match=r"5,001 groups .* the most is 5,000"):
        fit(np.arange(N) % 5001)
