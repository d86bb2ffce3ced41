"""Reference values for Chapters 6 and 7, against which fairlib and the chapters' code are run."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

import fairlib as fl

BOTH = fl.examples.defendants().query("race in ['Black', 'white']")
COMPAS = fl.audit(BOTH.rearrested, BOTH.high_risk, groups=BOTH.race)


@pytest.mark.parametrize(("race", "auc"), [("Black", 0.692), ("white", 0.693)])
def test_compas_ranks_equally_well_in_both_groups(race, auc):
    curve = fl.roc_curves(BOTH.rearrested, BOTH.decile_score, groups=BOTH.race).loc[race]
    rows = BOTH[BOTH.race == race]
    area = np.trapezoid(curve.tpr, curve.fpr)
    assert area == pytest.approx(roc_auc_score(rows.rearrested, rows.decile_score))
    assert round(area, 3) == auc


def mean_scores(run_cells, rows):
    """Chapter 6's table of p, g and h for these rows."""
    chapter = run_cells(
        "06-calibration",
        "def scored(",
        "def mean_scores(",
        both=rows.rename(columns={"y": "rearrested", "score": "risk", "group": "race"}),
    )
    return chapter.real


def test_the_mean_scores_of_five_people(run_cells):
    rows = pd.DataFrame({"y": [1, 1, 0, 0, 0], "score": [0.9, 0.5, 0.6, 0.2, 0.1], "group": "a"})
    found = mean_scores(run_cells, rows).loc["a"].to_dict()
    assert found == pytest.approx({"p": 0.4, "g": 0.7, "h": 0.3})


@pytest.mark.parametrize("seed", range(5))
def test_calibration_ties_the_mean_scores_to_the_base_rate(run_cells, seed):
    tens = np.random.default_rng(seed).integers(1, 5, 11)
    # Of every ten people with the score k/10, k are positives.
    people = [(int(i < k), k / 10) for k in range(11) for _ in range(tens[k]) for i in range(10)]
    rows = pd.DataFrame(people, columns=["y", "score"]).assign(group="a")
    table = fl.calibration_table(rows.y, rows.score, groups=rows.group)
    assert table.observed.tolist() == pytest.approx([k / 10 for k in range(11)])
    p, g, h = mean_scores(run_cells, rows).loc["a", ["p", "g", "h"]]
    assert p * (1 - g) == pytest.approx((1 - p) * h)


@pytest.mark.parametrize("seed", range(5))
def test_the_identity_behind_both_forms_of_the_theorem_for_scores(run_cells, seed):
    rng = np.random.default_rng(seed)
    y = rng.random(200) < np.repeat([0.7, 0.3], 100)
    score = rng.uniform(0, 0.7, 200) + np.where(y, 0.3, 0)
    rows = pd.DataFrame({"y": y, "score": score, "group": np.repeat(["Black", "white"], 100)})
    real = mean_scores(run_cells, rows)
    chapter = run_cells("06-calibration", "floor = ", real=real)

    # The chapter works from p, g and h. Here each group's bias comes straight from its people.
    bias1, bias2 = (rows.score - rows.y).groupby(rows.group).mean()
    (_, g1, h1), (p2, g2, h2) = real[["p", "g", "h"]].to_numpy()
    assert chapter.floor == pytest.approx(p2 * (g1 - g2) + (1 - p2) * (h1 - h2) - bias1 + bias2)
    assert chapter.e == pytest.approx(max(abs(bias1), abs(bias2)))
    assert chapter.d == pytest.approx(max(abs(g1 - g2), abs(h1 - h2)))
    assert chapter.floor <= chapter.d + 2 * chapter.e


def test_all_three_gaps_can_be_under_six_points_at_compas_base_rates():
    near = fl.Audit(
        {
            "Black": fl.Confusion(tp=1128, fn=773, fp=663, tn=1132),
            "white": fl.Confusion(tp=627, fn=339, fp=466, tn=1022),
        }
    )
    assert near.rates().base_rate.equals(COMPAS.rates().base_rate)
    assert all(round(near.gap(rate), 3) == 0.056 for rate in ("fpr", "fnr", "ppv"))


def test_compas_penalty_multipliers():
    gaps = fl.penalty_gaps(COMPAS, "Black", "white", high=1, low=0).round(4)
    assert gaps.to_dict() == {"positives": 0.1974, "negatives": 0.2139, "everyone": 0.2402}


def test_the_ricci_pass_rates():
    exam = fl.datasets.ricci()
    table = fl.impact_ratios(exam.combined >= 70, groups=exam.race)
    assert table.n.to_dict() == {"Black": 27, "Hispanic": 23, "white": 68}
    assert table.rate.tolist() == [9 / 27, 6 / 23, 41 / 68]
    assert table.below_four_fifths.tolist() == [True, True, False]
