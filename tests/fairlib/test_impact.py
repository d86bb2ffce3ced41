import math

import pytest

import fairlib as fl


def test_penalty_gaps_are_differences_of_mean_penalties():
    rows = fl.examples.rows(fl.examples.LOANS_EQUAL_OPPORTUNITY)
    rows["penalty"] = rows.decision.map({1: 30, 0: 4})
    gaps = fl.penalty_gaps(fl.examples.LOANS_EQUAL_OPPORTUNITY, "Valley", "Hill", high=30, low=4)
    among = {"positives": rows[rows.outcome == 1], "negatives": rows[rows.outcome == 0]}
    for name, people in {**among, "everyone": rows}.items():
        means = people.groupby("group").penalty.mean()
        assert gaps[name] == pytest.approx(means["Valley"] - means["Hill"])


def test_swapped_penalties_are_refused():
    with pytest.raises(ValueError, match="high is 1"):
        fl.penalty_gaps(fl.examples.LOANS, "Hill", "Valley", high=1, low=5)


def ratios(*fractions, no=0, yes=1, **options):
    decisions = [yes if i < k else no for k, n in fractions for i in range(n)]
    groups = [g for g, (_, n) in enumerate(fractions) for _ in range(n)]
    return fl.impact_ratios(decisions, groups=groups, **options)


def test_exactly_four_fifths_is_not_below_it():
    assert (2 / 3) / (5 / 6) < 0.8  # which is why floats will not do
    table = ratios((2, 3), (5, 6), (1999, 3000), reference=1)
    assert table.ratio.tolist() == [0.8, 1, 0.7996]
    assert table.below_four_fifths.tolist() == [False, False, True]


def test_the_favorable_decision_can_be_named():
    assert ratios((1, 4), (2, 4), favorable=0).ratio.tolist() == [1, 2 / 3]
    assert ratios((1, 4), (2, 4), no="no", yes="hired", favorable="hired").rate.tolist() == [
        0.25,
        0.5,
    ]
    with pytest.raises(ValueError, match="with favorable"):
        ratios((1, 4), (2, 4), no="no", yes="hired")


@pytest.mark.parametrize("fractions", [[(0, 3), (0, 4)], [(1, 2)]])
def test_with_nobody_selected_or_nobody_to_compare_there_is_no_ratio(fractions):
    table = ratios(*fractions, favorable=1)
    assert all(map(math.isnan, table.ratio))
    assert table.below_four_fifths.isna().all()
