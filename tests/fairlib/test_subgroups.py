from fractions import Fraction
from itertools import combinations

import numpy as np
import pandas as pd
import pytest

import fairlib as fl


def problem(seed, n=120, sizes=(2, 3, 1, 4, 2)):
    rng = np.random.default_rng(seed)
    attributes = pd.DataFrame({f"a{i}": rng.integers(k, size=n) for i, k in enumerate(sizes)})
    return rng.random(n) < 0.4, rng.random(n) < 0.5, attributes


def by_brute_force(y, pred, attributes, rate, depth):
    below = {"fpr": ~y, "fnr": y, "selection_rate": np.ones_like(y)}[rate]
    hit = pd.Series(~pred if rate == "fnr" else pred)[below]
    overall, found = Fraction(int(hit.sum()), len(hit)), {}
    for size in range(1, depth + 1):
        for columns in combinations(attributes, size):
            for values, rows in attributes[below].groupby(list(columns)):
                own = Fraction(int(hit[rows.index].sum()), len(rows))
                disparity = Fraction(len(rows), len(y)) * abs(own - overall)
                found[tuple(zip(columns, values, strict=True))] = (len(rows), own, disparity)
    return found


@pytest.mark.parametrize("rate", ["fpr", "fnr", "selection_rate"])
@pytest.mark.parametrize("depth", [1, 2, 3, 5, 9])
def test_the_search_finds_every_subgroup_once_worst_and_simplest_first(rate, depth):
    y, pred, attributes = problem(depth)
    expected = by_brute_force(y, pred, attributes, rate, depth)
    options = {"attributes": attributes, "rate": rate, "max_depth": depth}
    table = fl.worst_subgroups(y, pred, **options, top=10_000)
    keys = [tuple(subgroup.items()) for subgroup in table.subgroup]
    assert sorted(keys) == sorted(expected)
    np.testing.assert_allclose(table.iloc[:, 1:], np.array([expected[k] for k in keys], float))
    ranks = [(-expected[key][2], len(key)) for key in keys]
    assert ranks == sorted(ranks)
    for top in (1, 4):
        assert fl.worst_subgroups(y, pred, **options, top=top).equals(table.head(top))


def test_row_order_changes_nothing_not_even_the_p_values():
    y, pred, attributes = problem(0)
    order = np.random.default_rng(0).permutation(len(y))
    options = {"permutations": 99, "random_state": 1}
    shuffled = fl.worst_subgroups(
        y[order], pred[order], attributes=attributes.iloc[order], **options
    )
    assert shuffled.equals(fl.worst_subgroups(y, pred, attributes=attributes, **options))


def test_a_fair_classifier_raises_a_false_alarm_about_one_time_in_twenty():
    alarms = 0
    for seed in range(1000):
        y, pred, attributes = problem(seed, n=600, sizes=(2, 3, 2))
        worst = fl.worst_subgroups(
            y, pred, attributes=attributes, top=1, permutations=99, random_state=10_000 + seed
        )
        alarms += worst.p_value[0] <= 0.05
    assert 30 <= alarms <= 70  # three standard errors either side of 50


def test_a_planted_subgroup_is_found_and_is_significant():
    y, pred, attributes = problem(0, n=4000)
    pred = pred | ((attributes.a0 == 1) & (attributes.a4 == 0)).to_numpy()
    worst = fl.worst_subgroups(y, pred, attributes=attributes, permutations=199, random_state=0)
    assert worst.subgroup[0] == {"a0": 1, "a4": 0}
    assert worst.p_value[0] == 1 / 200
    assert worst.p_value.is_monotonic_increasing


def test_selection_rates_need_no_outcome():
    y, pred, attributes = problem(0)
    options = {"attributes": attributes, "rate": "selection_rate"}
    assert fl.worst_subgroups(None, pred, **options).equals(fl.worst_subgroups(y, pred, **options))


def test_many_attributes_can_be_searched_to_a_small_depth():
    y, pred, attributes = problem(0, sizes=[3] * 60)
    attributes["a59"] = pred
    assert list(fl.worst_subgroups(y, pred, attributes=attributes, max_depth=2).subgroup[0]) == [
        "a59"
    ]


@pytest.mark.parametrize(
    ("sizes", "options", "message"),
    [
        ([2] * 40, {"max_depth": 40}, "The limits are"),
        ([2] * 5, {"permutations": 10**9}, "The limits are"),
        ([2], {"rate": "ppv"}, "no rate 'ppv'"),
        ([2], {"max_depth": 0}, "max_depth"),
        ([2], {"top": 0}, "top"),
        ([2], {"attributes": [1] * 120}, "must be a DataFrame"),
        ([2], {"attributes": pd.DataFrame({"a": [None] * 120})}, "missing in 120"),
    ],
)
def test_senseless_or_endless_searches_are_refused(sizes, options, message):
    y, pred, attributes = problem(0, sizes=sizes)
    with pytest.raises(ValueError, match=message):
        fl.worst_subgroups(y, pred, **{"attributes": attributes, **options})


def test_a_rate_that_nobody_has_is_refused():
    with pytest.raises(ValueError, match="Nobody is in the denominator of fpr"):
        fl.worst_subgroups([1, 1], [0, 1], attributes=pd.DataFrame({"a": [0, 1]}))


def test_p_values_match_shuffling_the_rows_and_searching_again():
    rng = np.random.default_rng(0)
    attributes = pd.DataFrame(rng.integers(2, size=(40, 3)))
    y, flags = np.zeros(40), rng.random(40) < 0.2 + 0.3 * attributes[0]
    masks = np.array([attributes[a] == 1 for a in attributes])
    shuffles = rng.permuted(np.tile(flags - flags.mean(), (20_000, 1)), axis=1)
    peaks = np.abs(shuffles @ masks.T).max(axis=1) / 40
    found = fl.worst_subgroups(
        y, flags, attributes=attributes, max_depth=1, permutations=20_000, random_state=0
    )
    expected = [np.mean(peaks >= disparity - 1e-12) for disparity in found.disparity]
    np.testing.assert_allclose(found.p_value, expected, atol=0.02)


def test_shuffles_in_batches_come_to_the_number_asked_for(monkeypatch):
    monkeypatch.setattr(fl.subgroups, "_BATCH", 8)
    people = pd.DataFrame({"a": [0, 1] * 30})
    found = fl.worst_subgroups([0] * 60, people.a, attributes=people, permutations=7)
    assert found.p_value.tolist() == [1 / 8, 1 / 8]


def test_the_default_depth_is_three_and_an_error_rate_needs_outcomes():
    attributes = pd.DataFrame(np.ndindex(2, 2, 2, 2))
    flags = attributes.sum(axis=1) % 2
    found = fl.worst_subgroups(None, flags, attributes=attributes, rate="selection_rate", top=999)
    assert found.subgroup.map(len).max() == 3
    with pytest.raises(ValueError, match="y_true is None"):
        fl.worst_subgroups(None, flags, attributes=attributes)


@pytest.mark.parametrize(("rows", "cost"), [(10, 2000), (2500, 2500)])
@pytest.mark.filterwarnings("ignore:.*different numbers")
def test_a_refusal_counts_the_subgroups_and_the_steps(rows, cost):
    attributes = pd.DataFrame(
        {"a": range(rows), "b": np.arange(rows) % 2, "c": np.arange(rows) % 3}
    )
    count = (rows + 2 + 3) + (2 * rows + 3 * rows + 6)
    steps = (10**8 + 1) * (count + 3 * 2 * cost)
    with pytest.raises(ValueError, match=f"define {count:,} subgroups.* take {steps:,} steps"):
        fl.worst_subgroups(
            [0] * rows, [0] * rows, attributes=attributes, max_depth=2, permutations=10**8
        )
