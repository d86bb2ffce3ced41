"""Reference values for Chapters 1 to 5, against which fairlib and the chapters' code are run."""

from fractions import Fraction as F
from itertools import combinations, product

import numpy as np
import pytest
import statsmodels.formula.api as smf
from sklearn.linear_model import LogisticRegression

import fairlib as fl

PAIR = ["Black", "white"]
DEFENDANTS = fl.examples.defendants()


def table(tp, fn, fp, tn):
    return fl.Confusion(tp=tp, fn=fn, fp=fp, tn=tn)


def holding(audit):
    return set(audit.criteria().query("holds").index)


def compas(rows=DEFENDANTS):
    return fl.audit(rows.rearrested, rows.high_risk, groups=rows.race).select(PAIR)


SMALL = [{r: table(*cells).exact(r) for r in fl.RATES} for cells in product(range(4), repeat=4)]
SMALL = [rates for rates in SMALL if None not in rates.values()]
UNEQUAL = [(a, b) for a, b in combinations(SMALL, 2) if a["base_rate"] != b["base_rate"]]


def agreeing_on(*rates):
    return [(a, b) for a, b in UNEQUAL if all(a[rate] == b[rate] for rate in rates)]


def test_the_84_together_have_every_rate_a_half():
    together = fl.examples.EIGHTY_FOUR.overall
    assert together == table(21, 21, 21, 21)
    assert {together.exact(rate) for rate in fl.RATES} == {F(1, 2)}


def test_the_identities_among_rates():
    for r in SMALL:
        assert r["tpr"] + r["fnr"] == r["fpr"] + r["tnr"] == 1
        assert (r["fpr"] + r["fnr"] == 1) == (r["tpr"] + r["tnr"] == 1) == (r["tpr"] == r["fpr"])
        excess = r["tpr"] + r["tnr"] - 2 * r["accuracy"]
        assert excess == (1 - 2 * r["base_rate"]) * (r["tpr"] - r["tnr"])


def test_the_84_apart_have_equal_error_rates_and_unequal_ppvs():
    split = fl.examples.EIGHTY_FOUR
    assert split == {"Black": table(12, 12, 9, 9), "white": table(9, 9, 12, 12)}
    assert [c.exact("ppv") for c in split.values()] == [F(4, 7), F(3, 7)]
    assert "equalized_odds" in holding(split)
    assert "ppv_parity" not in holding(split)


def test_the_fifteen_under_three_lenders():
    loans = fl.examples.LOANS
    assert list(loans.values()) == [table(8, 0, 1, 1), table(1, 0, 2, 2)]
    rates = [[c.exact(rate) for rate in ("tpr", "fpr", "ppv", "npv")] for c in loans.values()]
    assert rates == [[1, F(1, 2), F(8, 9), 1], [1, F(1, 2), F(1, 3), 1]]
    guessing, opportunity = fl.examples.LOANS_BY_GUESSING, fl.examples.LOANS_EQUAL_OPPORTUNITY
    assert list(guessing.values()) == [table(8, 0, 0, 2), table(1, 0, 3, 1)]
    assert "demographic_parity" in holding(guessing)
    assert list(opportunity.values()) == [table(8, 0, 0, 2), table(1, 0, 1, 3)]
    assert holding(opportunity) == {"equal_opportunity", "npv_parity"}


def test_parity_excludes_the_perfect_classifier_only_at_different_base_rates():
    assert holding(fl.Audit({1: table(1, 0, 0, 2), 2: table(2, 0, 0, 4)})) == set(fl.CRITERIA)
    different = fl.Audit({1: table(1, 0, 0, 2), 2: table(2, 0, 0, 3)})
    assert holding(different) == set(fl.CRITERIA) - {"demographic_parity"}


@pytest.mark.parametrize(
    ("rows", "n", "black", "white", "rates", "p_value"),
    [
        (
            DEFENDANTS,
            7214,
            (1369, 532, 805, 990),
            (505, 461, 349, 1139),
            [0.4485, 0.2345, 0.2799, 0.4772, 0.6297, 0.5913],
            0.05,
        ),
        (
            DEFENDANTS[DEFENDANTS.within_30_days],
            6172,
            (1188, 473, 641, 873),
            (414, 408, 282, 999),
            [0.4234, 0.2201, 0.2848, 0.4964, 0.6495, 0.5948],
            0.01,
        ),
        (
            DEFENDANTS[DEFENDANTS.full_follow_up],
            6216,
            (969, 375, 805, 990),
            (330, 314, 349, 1139),
            [0.4485, 0.2345, 0.2790, 0.4876, 0.5462, 0.4860],
            0.01,
        ),
    ],
)
def test_the_three_compas_samples(rows, n, black, white, rates, p_value):
    audit = compas(rows)
    assert len(rows) == n
    assert audit == {"Black": table(*black), "white": table(*white)}
    assert list(audit.rates()[["fpr", "fnr", "ppv"]].unstack()) == pytest.approx(rates, abs=5e-5)
    assert round(audit.compare("ppv", *PAIR).p_value, 2) == p_value


def test_compas_base_rates_and_npvs():
    assert compas().rates().base_rate.round(3).tolist() == [0.514, 0.394]
    assert compas().rates().npv.round(3).tolist() == [0.650, 0.712]


def test_everyone_screened_late_was_rearrested():
    late = DEFENDANTS[~DEFENDANTS.full_follow_up]
    assert len(late) == late.rearrested.sum() == 998
    assert round(DEFENDANTS.rearrested.mean(), 3) == 0.451
    assert round(DEFENDANTS.drop(late.index).rearrested.mean(), 3) == 0.362


def test_propublicas_regression(run_cells):
    chapter = run_cells(
        "04-compas", "smf.logit(", "def probability(", defendants=DEFENDANTS, smf=smf
    )
    found = chapter.coefficient[["Black", "Female", "Under 25", "Reference person"]].tolist()
    assert found == pytest.approx([0.47721, 0.22127, 1.30839, -1.52554], abs=5e-6)
    assert round(chapter.odds["Black"], 2) == 1.61
    assert round(chapter.if_black / chapter.if_white, 2) == 1.45


def test_age_and_priors_predict_about_as_well_as_compas(run_cells):
    chapter = run_cells(
        "04-compas", "accuracies = []", defendants=DEFENDANTS, LogisticRegression=LogisticRegression
    )
    scores, y = chapter.accuracies, DEFENDANTS.rearrested
    # The mean of 1,000 splits has a standard error of 0.00035: seeds give 67.6% to 67.8%.
    assert np.mean(scores) == pytest.approx(0.677, abs=0.0015)
    assert round(2 * np.std(scores), 2) == 0.02
    assert round((DEFENDANTS.high_risk == y).mean(), 3) == 0.654
    simple = fl.audit(y, chapter.model.predict(chapter.facts), groups=DEFENDANTS.race)
    assert simple.compare("fpr", *PAIR).low > 0.1


def test_the_differences_that_equalized_odds_forces():
    pairs = agreeing_on("tpr", "fpr")
    assert pairs
    for a, b in pairs:
        t, q, spread = a["tpr"], a["fpr"], a["base_rate"] - b["base_rate"]
        s1, s2 = a["selection_rate"], b["selection_rate"]
        assert a["ppv"] - b["ppv"] == t * q * spread / (s1 * s2)
        assert a["npv"] - b["npv"] == -(1 - t) * (1 - q) * spread / ((1 - s1) * (1 - s2))
        assert s1 - s2 == spread * (t - q)


def test_the_theorem_needs_a_false_positive():
    audit = fl.Audit({1: table(1, 1, 0, 1), 2: table(1, 1, 0, 2)})
    assert {"equalized_odds", "ppv_parity"} <= holding(audit)
    assert audit.gap("base_rate") > 0


def test_separation_and_sufficiency_together_mean_always_right_or_always_wrong():
    assert {a["accuracy"] for a, _ in agreeing_on("tpr", "fpr", "ppv", "npv")} == {0, 1}


def test_independence_and_sufficiency_force_equal_base_rates():
    assert agreeing_on("ppv", "npv")
    assert not agreeing_on("selection_rate", "ppv", "npv")


def test_repairing_one_miss_breaks_npv_parity():
    assert "equalized_odds" not in holding(fl.Audit({1: table(4, 0, 0, 3), 2: table(1, 1, 0, 2)}))
    repaired = fl.Audit({1: table(2, 2, 0, 3), 2: table(1, 1, 0, 2)})
    assert "equalized_odds" in holding(repaired)
    assert [c.exact("npv") for c in repaired.values()] == [F(3, 5), F(2, 3)]
