"""Ordinary tables that could give a confident wrong answer, and advice that works when followed."""

import copyreg
import io
import pickle
import re

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist
from scipy.stats import hypergeom, norm

import fairlib as fl

Y, PRED, GROUPS = [1, 0, 1, 0], [1, 1, 1, 0], list("aabb")


class Tensor:
    """As much of a PyTorch tensor as matters here: it is an array, and is hashed by identity."""

    def __init__(self, values):
        self.values = np.asarray(values)

    def __array__(self, dtype=None, copy=None):
        return self.values

    def __iter__(self):
        return map(Tensor, self.values)


def refusal(call, *arguments, **options):
    with pytest.raises(ValueError, match=r"\w") as caught:
        call(*arguments, **options)
    return str(caught.value)


def followed(advice, **names):
    """Run the code that a message suggests."""
    return eval(advice, {"pd": pd, **names})


@pytest.mark.parametrize(
    "held",
    [
        Tensor,
        lambda x: list(Tensor(x)),
        lambda x: np.c_[x],
        pd.DataFrame,
        lambda x: [[v] for v in x],
    ],
)
def test_tensors_and_columns_of_shape_n_by_1(held):
    audit = fl.audit(held(Y), held(PRED), groups=held([0, 0, 1, 1]))
    assert (list(audit), audit.gap("selection_rate")) == ([0, 1], 0.5)
    assert "missing in 1 of 4" in refusal(fl.audit, Y, PRED, groups=held([0, 0, 1, np.nan]))


def test_several_attributes_as_a_plain_array():
    attributes = np.array([[0, 0], [0, 1], [1, 0], [1, 0]])
    assert list(fl.audit(Y, PRED, groups=attributes)) == [(0, 0), (0, 1), (1, 0)]
    assert fl.worst_subgroups(Y, PRED, attributes=attributes).subgroup[0] == {0: 0}


def test_a_rule_answers_in_the_callers_labels():
    rows = fl.examples.defendants()
    y, d = rows.two_year_recid, rows.high_risk.astype(int)
    rule = fl.derive_from_decisions(y, d, groups=rows.race, pos_label=0)
    decided = rule.predict(d, groups=rows.race, random_state=0)
    accuracy = fl.audit(y, decided, groups=rows.race, pos_label=0).overall.accuracy
    assert accuracy == pytest.approx(1 - rule.loss, abs=0.015)
    assert accuracy > 0.55


@pytest.mark.parametrize(
    ("no", "yes", "pos_label"), [(-1, 1, None), (False, True, None), (1, 0, 0), ("b", "a", "a")]
)
def test_a_rule_on_scores_does_too(no, yes, pos_label):
    rule = fl.derive_from_scores([no, yes], [1, 2], groups=["g"] * 2, pos_label=pos_label)
    assert repr(rule.predict([1, 2], groups=["g"] * 2).tolist()) == repr([no, yes])


def test_a_rule_that_was_stored_without_its_answers_opens():
    rule = fl.derive_from_decisions(["n", "y"], ["n", "y"], groups=["g"] * 2, pos_label="y")
    state = {**vars(rule), "labels": frozenset("ny")}
    del state["answers"]
    pickler = pickle.Pickler(stored := io.BytesIO())
    pickler.dispatch_table = {type(rule): lambda _: (copyreg.__newobj__, (type(rule),), state)}
    pickler.dump(rule)
    assert pickle.loads(stored.getvalue()) == rule


def test_one_generator_gives_each_person_a_lottery_of_their_own():
    rule = fl.Rule((fl.rules.Steps((), (0.2,)),), fl.examples.LOANS.select(["Hill"]), loss=0)
    coins = np.random.default_rng(0)
    draws = [rule.predict([0], groups=["Hill"], random_state=coins)[0] for _ in range(300)]
    assert 40 < sum(draws) < 80


def test_audits_by_the_same_columns_in_another_order_add_up_and_by_others_do_not():
    table = pd.DataFrame({"black": [True, True, True, False], "male": [False, False, True, True]})
    one, other = (
        fl.audit(Y, PRED, groups=table[c]) for c in (["black", "male"], ["male", "black"])
    )
    assert one + other == one + one
    with pytest.raises(ValueError, match="same columns"):
        fl.audit(Y, PRED, groups=table.black) + fl.audit(Y, PRED, groups=table.male)


def ratios(counts, **options):
    decisions = [int(i < k) for k, n in counts.values() for i in range(n)]
    groups = [group for group, (_, n) in counts.items() for _ in range(n)]
    return fl.impact_ratios(decisions, groups=groups, **options)


@pytest.mark.parametrize(
    ("counts", "reference"),
    [
        ({"A": (50, 100), "B": (45, 100), "C": (1, 1)}, None),
        ({"A": (10, 20), "B": (9, 20), "Unknown": (4, 5)}, ["A", "B"]),
        ({"A": (10, 20), "B": (9, 20), "Unknown": (4, 5)}, "A"),
    ],
)
def test_a_tiny_or_unknown_group_is_listed_and_is_not_the_reference(counts, reference):
    table = ratios(counts, reference=reference)
    assert table.ratio.tolist()[:2] == [1, 0.9]
    assert table.reference.tolist() == ["A"] * 3
    assert not table.below_four_fifths.any()


def test_exactly_two_percent_may_be_the_reference_and_the_favorable_decision_is_shown():
    assert set(ratios({"A": (1, 98), "B": (2, 2)}).reference) == {"B"}
    flags = {"A": (1, 10), "B": (2, 10)}
    for favorable, shown in [(None, [1, "B"]), (0, [0, "A"])]:
        words = fl.in_words(ratios(flags, favorable=favorable))
        assert words[["Favorable decision", "Compared with"]].iloc[0].tolist() == shown


@pytest.mark.parametrize(("p", "q", "n"), [(0.2, 0.4, 50), (0.02, 0.04, 600), (0.7, 0.8, 25)])
def test_the_interval_for_a_ratio_covers_it_about_95_times_in_100(p, q, n):
    counts = np.random.default_rng(0).binomial(n, [p, q], size=(3000, 2))
    ends = np.array([fl.intervals.ratio_interval(k, np.array([n, n]), 1) for k in counts])[:, :, 0]
    assert 0.935 < np.mean((ends[:, 0] <= p / q) & (p / q <= ends[:, 1])) < 0.975


def test_selection_rates_have_intervals_without_outcomes():
    table = ratios({"A": (0, 5), "B": (5, 10)})
    assert table.loc["A", ["low", "high", "ratio_low"]].tolist() == pytest.approx(
        [0, 0.434, 0], abs=1e-3
    )


@pytest.mark.parametrize("costs", [{"fn_cost": 1e8}, {"fp_cost": 1e8}, {"fn_cost": 1e-8}])
def test_costs_at_the_limit_are_solved_exactly(costs):
    rule = fl.derive_from_scores(
        [0, 0, 1, 1], [1, 2, 3, 4], groups=[0] * 4, criterion=None, **costs
    )
    assert rule.steps == (((3,), (0, 1)),)
    assert fl.fit_lipschitz([1e8, -1], [[0, 1], [1, 0]]).tolist() == [0, 1]


def test_costs_past_the_limit_are_refused_however_they_come():
    y, scores, limit = [0, 0, 1, 1], [1, 2, 3, 4], "a ratio of 100,000,000"
    for options in [{"fn_cost": 1e10}, {"sample_weight": [1, 1, 1e10, 1e10]}]:
        assert limit in refusal(fl.derive_from_scores, y, scores, groups=[0] * 4, **options)
    assert limit in refusal(fl.fit_lipschitz, [1e10, -1], [[0, 1], [1, 0]])


@pytest.mark.parametrize("dtype", [np.float16, np.float32, float, "Float32"])
@pytest.mark.parametrize("edges", [np.arange(11) / 10, np.linspace(0, 1, 11, dtype=np.float32)])
def test_a_number_means_what_it_prints_as(dtype, edges):
    scores = pd.Series(np.arange(1, 10) / 10).astype(dtype)
    table = fl.calibration_table([1] * 9, scores, groups=["g"] * 9, bins=edges)
    assert [bin.right for bin in table.loc["g"].index] == [k / 10 for k in range(1, 10)]
    rule = fl.derive_from_scores([0, 1], [0.6, 0.7], groups=["g"] * 2)
    assert rule.predict(scores, groups=["g"] * 9).sum() == 3


def test_rounding_error_does_not_make_two_scores():
    for bins in (None, [0, 0.3, np.inf]):
        table = fl.calibration_table([0, 1], [0.1 + 0.2, 0.3], groups=["g"] * 2, bins=bins)
        assert table.n.tolist() == [2]


def test_a_test_on_huge_groups_is_right_or_refused():
    def audit(n):
        tables = [fl.Confusion(tp=n // 2 + d, fn=n // 2 - d, fp=0, tn=0) for d in (0, 20_000)]
        return fl.Audit(dict(enumerate(tables)))

    n = 5 * 10**8
    expected = 2 * norm.sf(20_000 / np.sqrt(n / 2))
    assert audit(n).compare("tpr", 0, 1).p_value == pytest.approx(expected, rel=0.01)
    assert "Use intervals()" in refusal(audit(10 * n).compare, "tpr", 0, 1)
    assert audit(10 * n).intervals("tpr").low[0] == pytest.approx(0.5, abs=1e-4)


@pytest.mark.parametrize("spoil", [lambda d: d.round(6), np.float32])
def test_rounded_distances_give_a_rule_that_keeps_to_them(spoil):
    rng = np.random.default_rng(0)
    points, cost = rng.random((200, 1)), rng.choice([-1, 1], 200)
    exact = cdist(points, points)
    chances = fl.fit_lipschitz(cost, spoil(exact))
    assert fl.lipschitz_violations(chances, spoil(exact)).empty
    assert cost @ chances == pytest.approx(cost @ fl.fit_lipschitz(cost, exact), abs=1e-3)


@pytest.mark.parametrize(
    ("column", "pattern", "flagged"),
    [
        ([0, 1, 2, 3], r"as in (y_pred == \d)", 1),
        (list("wxyz"), r"as in (y_pred == '\w')", 1),
        ([550, 640, 700.5, 810], r"as in (y_pred >= [\d.]+),", 2),
        ([0.1, 0.4, 0.45, 0.9], r"as in (y_pred >= [\d.]+),", 1),
        (np.array([[1, 0], [0, 1], [0, 1], [0, 1]]), r"take (\[:, 1\])", 3),
    ],
)
def test_the_advice_on_what_is_not_a_decision_works(column, pattern, flagged):
    advice = re.search(pattern, refusal(fl.audit, Y, column, groups=GROUPS))[1]
    mended = followed(advice if "y_pred" in advice else f"y_pred{advice}", y_pred=np.array(column))
    assert fl.audit(Y, mended, groups=GROUPS).overall.selection_rate == flagged / 4


@pytest.mark.parametrize("column", [["Yes", "yes ", "no", "no"], ["Yes", "Yes", "no", "no"]])
def test_the_advice_on_case_and_spaces_works(column):
    advice = re.search(r"try (\S+)\.", refusal(fl.is_positive, column, "yes"))[1]
    assert fl.is_positive(followed(f"x{advice}", x=pd.Series(column)), "yes").sum() == 2


@pytest.mark.parametrize("dtype", [object, "category", "string"])
@pytest.mark.parametrize("blank", [None, " "])
def test_the_advice_on_a_missing_group_works(dtype, blank):
    race = pd.Series(["a", "a", "b", blank], dtype=dtype, name="race")
    message = refusal(fl.audit, Y, PRED, groups=race)
    assert "the column 'race'" in message
    mended = followed("race" + re.search(r"with (\..*\)):", message)[1], race=race)
    assert sorted(fl.audit(Y, PRED, groups=mended)) == ["Unknown", "a", "b"]


def test_nobody_selected_is_an_answer_but_a_misspelled_label_is_not():
    for only, favorable in [("no", "yes"), ("not hired", "hired")]:
        assert fl.impact_ratios([only] * 4, groups=GROUPS, favorable=favorable).rate.sum() == 0
    message = refusal(fl.impact_ratios, ["hired"] * 4, groups=GROUPS, favorable="hird")
    advice = re.search(r"as in (column == '\w+')", message)[1]
    mended = followed(advice, column=pd.Series(["hired"] * 4))
    assert fl.impact_ratios(mended, groups=GROUPS).n.tolist() == [2, 2]


@pytest.mark.filterwarnings("error")
def test_seventy_ages_get_a_word_and_seventy_codes_do_not():
    ages = pd.Series(range(18, 88))
    with pytest.warns(UserWarning, match="70 different numbers"):
        fl.audit(ages % 2, ages % 2, groups=ages)
    assert len(fl.audit(ages % 2, ages % 2, groups=ages.astype("category"))) == 70


def test_a_series_goes_into_words():
    gaps = fl.penalty_gaps(fl.examples.LOANS, "Hill", "Valley", high=30, low=10)
    assert fl.in_words(gaps).loc["Everyone", "Gap"] == pytest.approx(6)


def test_standardizing_finds_a_small_group_that_is_treated_very_badly():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"a": rng.integers(3, size=6000), "b": np.arange(6000) < 25})
    decisions = (rng.random(6000) < 0.5) & ~table.b
    options = {"attributes": table, "rate": "selection_rate", "permutations": 199, "top": 1}
    plain = fl.worst_subgroups(None, decisions, **options, random_state=0).iloc[0]
    found = fl.worst_subgroups(None, decisions, **options, random_state=0, by="z").iloc[0]
    assert plain.p_value > 0.05
    assert (found.subgroup, found.p_value) == ({"b": True}, 1 / 200)
    shuffled = hypergeom(6000, decisions.sum(), 25)
    assert found.z == pytest.approx(shuffled.mean() / shuffled.std())


def test_the_standardized_search_seldom_raises_a_false_alarm():
    rng, alarms = np.random.default_rng(0), 0
    for _ in range(300):
        table = pd.DataFrame({"a": rng.geometric(0.6, 300), "b": rng.integers(2, size=300)})
        options = {"attributes": table, "by": "z", "permutations": 39, "random_state": rng}
        alarms += fl.worst_subgroups([0] * 300, rng.random(300) < 0.2, **options).p_value[0] <= 0.05
    assert 3 <= alarms <= 26


def test_float32_scores_get_the_same_decisions_after_they_are_widened():
    scores = np.array([0.1, 0.1, 0.7, 0.7], np.float32)
    rule = fl.derive_from_scores([0, 0, 1, 1], scores, groups=["a"] * 4)
    for form in (scores, scores.tolist(), scores.astype(float)):
        assert rule.probability(form, groups=["a"] * 4).tolist() == [0, 0, 1, 1]
    assert rule.probability([0.69999999], groups=["a"]).tolist() == [0]


def test_float32_rounding_is_no_violation():
    z = np.array([0.1, 0.3, 0.7, 0.9], np.float32)
    assert fl.lipschitz_violations(z, abs(z[:, None] - z)).empty


def test_whole_numbers_that_a_float_would_merge_are_refused():
    scores = pd.Series([2**60, 2**60 + 1])
    assert ".rank()" in refusal(fl.derive_from_scores, [0, 1], scores, groups=["a"] * 2)
    assert fl.derive_from_scores([0, 1], scores.rank(), groups=["a"] * 2).loss == 0
