"""The book's identities and bounds, on seeded random populations.

Those of Chapters 2 to 6 that need exact equalities are in the test_values files.
"""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist

import fairlib as fl


@pytest.fixture(params=range(20))
def rng(request):
    return np.random.default_rng(request.param)


def matrix(rng):
    return fl.Confusion(**dict(zip(["tp", "fn", "fp", "tn"], rng.integers(1, 60, 4), strict=True)))


def test_three_rates_fix_the_table_and_the_other_rates(rng):
    c = matrix(rng)
    p = c.base_rate
    assert np.divide(c.cells, c.n) == pytest.approx(
        [p * c.tpr, p * c.fnr, (1 - p) * c.fpr, (1 - p) * c.tnr]
    )
    assert c.selection_rate == pytest.approx(p * c.tpr + (1 - p) * c.fpr)
    assert c.accuracy == pytest.approx(p * c.tpr + (1 - p) * c.tnr)
    assert c.ppv == pytest.approx(fl.implied_ppv(base_rate=p, tpr=c.tpr, fpr=c.fpr))
    assert c.fpr == pytest.approx(fl.implied_fpr(base_rate=p, ppv=c.ppv, fnr=c.fnr))


def test_a_derived_classifier_moves_the_rates_linearly(rng):
    c, (u, v) = matrix(rng), rng.random(2)
    rows = fl.examples.rows(fl.Audit({"all": c}))
    new = fl.expected_audit(rows.outcome, np.where(rows.decision, v, u), groups=rows.group).overall
    assert (new.tpr, new.fpr) == pytest.approx((u * c.fnr + v * c.tpr, u * c.tnr + v * c.fpr))


def test_on_a_calibrated_score_the_break_even_cut_off_is_best(rng):
    scores, sizes, (fp_cost, fn_cost) = rng.random(12), rng.random(12), rng.uniform(0.2, 3, 2)
    y, score = np.repeat([1, 0], 12), np.tile(scores, 2)
    options = {
        "groups": np.tile([0, 1], 12),
        "sample_weight": np.append(sizes * scores, sizes * (1 - scores)),
    }
    rule = fl.derive_from_scores(
        y, score, criterion=None, fp_cost=fp_cost, fn_cost=fn_cost, **options
    )
    chance = rule.probability(score, groups=options["groups"])
    assert chance.tolist() == (score >= fp_cost / (fp_cost + fn_cost)).tolist()


def test_a_mixture_averages_the_linear_rates(rng):
    y, g = np.tile([0, 1], 50), np.repeat([0, 1], 50)
    flags, w = rng.integers(2, size=(3, 100)), rng.dirichlet(np.ones(3))
    linear = ["selection_rate", "tpr", "fpr", "accuracy"]
    each = [fl.audit(y, flag, groups=g).rates()[linear] for flag in flags]
    mixed = fl.expected_audit(y, (w @ flags).clip(0, 1), groups=g).rates()[linear]
    np.testing.assert_allclose(mixed, np.average(each, axis=0, weights=w))


def test_a_rate_that_is_equal_in_every_cell_is_equal_in_every_union(rng):
    fp, tn = rng.integers(1, 9, 2)
    cells = [
        fl.Confusion(tp=rng.integers(9), fn=rng.integers(9), fp=size * fp, tn=size * tn)
        for size in rng.integers(1, 5, 4)
    ]
    rows = fl.examples.rows(fl.Audit(dict(zip(product("ab", "xy"), cells, strict=True))))
    found = fl.worst_subgroups(
        rows.outcome, rows.decision, attributes=pd.DataFrame(list(rows.group))
    )
    assert len(found) == 8
    assert (found.disparity == 0).all()


def test_no_individually_fair_rule_has_a_gap_above_the_earthmover_distance(rng):
    points, first = rng.random((20, 2)), np.arange(20) < 8
    d = 2 * cdist(points, points)
    chance = fl.fit_lipschitz(rng.normal(size=20) - 2 * (first - 0.4), d)
    assert fl.lipschitz_violations(chance, d).empty
    gap = chance[first].mean() - chance[~first].mean()
    assert abs(gap) <= fl.earthmover(d, first, ~first) + 1e-9


def test_unequal_recording(rng, run_cells):
    true, r = matrix(rng), rng.uniform(0.1, 1)
    seen = run_cells("13-labels", "def as_recorded(").as_recorded(true, r)
    w = (1 - r) * true.base_rate / (1 - seen.base_rate)
    assert (seen.base_rate, seen.ppv) == pytest.approx((r * true.base_rate, r * true.ppv))
    assert (seen.tpr, seen.fpr) == pytest.approx((true.tpr, (1 - w) * true.fpr + w * true.tpr))


def test_the_bounds_from_unknown_outcomes_are_the_extremes(rng):
    c, (f, u) = matrix(rng), rng.integers(1, 6, 2)
    possible = [
        (c + fl.Confusion(tp=f - fp, fn=u - tn, fp=fp, tn=tn)).fpr
        for fp, tn in product(range(f + 1), range(u + 1))
    ]
    assert min(possible) == pytest.approx(c.fp / (c.fp + c.tn + u))
    assert max(possible) == pytest.approx((c.fp + f) / (c.fp + f + c.tn))
