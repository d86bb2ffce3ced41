"""What must not matter, tried on every function that takes rows, with seeded random tables."""

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier

import fairlib as fl

LINEAR = ["demographic_parity", "equal_opportunity", "fpr_parity", "equalized_odds"]


@pytest.fixture(params=range(8))
def rows(request):
    """Few or many people and groups, scores with few or many ties, and some useless scores."""
    rng = np.random.default_rng(request.param)
    groups, n = rng.integers(2, 6), rng.choice([30, 90, 600])
    g = rng.choice(groups, n, p=rng.dirichlet(np.full(groups, 3)))
    y = (rng.random(n) < rng.uniform(0.2, 0.8, groups)[g]).astype(int)
    g[: 2 * groups], y[: 2 * groups] = np.divmod(np.arange(2 * groups), 2)
    signal = rng.uniform(-0.5, 3, groups)[g] * y + rng.normal(size=n)
    score = (1 / (1 + np.exp(-signal))).round(rng.choice([1, 6]))
    columns = {"y": y, "pred": (score > 0.6).astype(int), "score": score, "g": g}
    return pd.DataFrame({**columns, "w": rng.integers(1, 4, n), "other": rng.integers(3, size=n)})


def report(audit):
    return audit.counts().join(audit.rates()).assign(**audit.criteria().gap)


def inference(t, **options):
    audit = fl.audit(t.y, t.pred, groups=t.g, **options)
    return pd.concat([audit.intervals("tpr"), audit.intervals("ppv")], axis=1)


def derived(fit, column, criterion):
    def result(t, **options):
        rule = fit(t.y, t[column], groups=t.g, criterion=criterion, tolerance=0.03, **options)
        chance = rule.probability(t[column], groups=t.g)
        applied = fl.expected_audit(t.y, chance, groups=t.g, **options)
        return pd.concat([rule.audit.counts(), applied.counts()], axis=1).assign(loss=rule.loss)

    return result


def frontier(t, **options):
    losses = fl.frontier(t.y, t.score, groups=t.g, tolerances=[0, 0.1, 1], **options).loss
    return pd.DataFrame(dict(losses), index=t.g.unique())


def subgroups(t, **options):
    found = fl.worst_subgroups(t.y, t.pred, attributes=t[["g", "other"]], top=99, **options)
    found.index = [subgroup.get("g") for subgroup in found.pop("subgroup")]
    return found[found.index.notna()].sort_values(list(found))


def trained(t, **options):
    # A tree on the score can fit any labels, so the least error does not depend on the path to it.
    X, settings = t[["score"]].round(1), {"progress": False, **options}
    models = [
        fl.FairClassifier(DecisionTreeClassifier(), tolerance=0.05, **settings),
        fl.SubgroupFairClassifier(DecisionTreeClassifier(), max_disparity=0.01, **settings),
    ]
    scores = [m.fit(X, t.y, sensitive_features=t[["g"]]).score(X, t.y) for m in models]
    return pd.DataFrame(dict(enumerate(scores)), index=t.g.unique())


# Each gives a table whose index is the group.
WEIGHTED = {
    "audit": lambda t, **o: report(fl.audit(t.y, t.pred, groups=t.g, **o)),
    "expected_audit": lambda t, **o: report(fl.expected_audit(t.y, t.score, groups=t.g, **o)),
    "roc_curves": lambda t, **o: fl.roc_curves(t.y, t.score, groups=t.g, **o),
    "frontier": frontier,
    **{f"decisions {c}": derived(fl.derive_from_decisions, "pred", c) for c in LINEAR},
    **{f"scores {c}": derived(fl.derive_from_scores, "score", c) for c in LINEAR},
}
ALL = {
    **WEIGHTED,
    "intervals": inference,
    "calibration_table": lambda t, **o: fl.calibration_table(
        t.y, t.score, groups=t.g, bins=4, **o
    ).droplevel("bin"),
    "impact_ratios": lambda t, pos_label=None: fl.impact_ratios(
        t.pred, groups=t.g, favorable=pos_label
    ).drop(columns=["reference", "favorable"]),
    "worst_subgroups": subgroups,
    "training": trained,
}


def assert_same(name, first, second):
    first, second = (table.sort_index(kind="stable") for table in (first, second))
    assert list(first.index) == list(second.index)
    # Training stops when it is within 1e-4 of the best.
    np.testing.assert_allclose(
        first.astype(float), second.astype(float), atol=2e-4 if name == "training" else 1e-9
    )


@pytest.mark.parametrize("name", ALL)
def test_row_order_changes_nothing(name, rows):
    assert_same(name, ALL[name](rows), ALL[name](rows.sample(frac=1, random_state=0)))


@pytest.mark.parametrize("name", ALL)
def test_label_coding_changes_nothing(name, rows):
    expected = ALL[name](rows)
    for no, yes, pos_label in [(-1, 1, None), (False, True, None), ("z", "a", "a"), (1, 0, 0)]:
        recoded = rows.assign(**{c: np.where(rows[c], yes, no) for c in ("y", "pred")})
        assert_same(name, expected, ALL[name](recoded, pos_label=pos_label))


@pytest.mark.parametrize("name", ALL)
def test_group_names_change_nothing(name, rows):
    names = dict(enumerate(["south", "north", "west", "east", "center"]))  # not in sorted order
    expected = ALL[name](rows).rename(index=names)
    for dtype in ("str", object, pd.CategoricalDtype([*names.values(), "unused"])):
        renamed = ALL[name](rows.assign(g=rows.g.map(names).astype(dtype)))
        assert_same(name, expected, renamed.set_axis(list(renamed.index)))


@pytest.mark.parametrize("name", WEIGHTED)
def test_integer_weights_equal_repeated_rows(name, rows):
    rows.loc[rows.index[10::7], "w"] = 0
    repeated = rows.loc[rows.index.repeat(rows.w)]
    assert_same(name, WEIGHTED[name](repeated), WEIGHTED[name](rows, sample_weight=rows.w))


@pytest.mark.parametrize(("count", "column"), [(fl.audit, "pred"), (fl.expected_audit, "score")])
@pytest.mark.parametrize("groups", ["g", ["g", "other"]])
def test_audits_of_chunks_add_up_to_the_whole(rows, count, column, groups):
    first, *rest = (
        count(t.y, t[column], groups=t[groups]) for _, t in rows.groupby(rows.score // 0.3)
    )
    whole = count(rows.y, rows[column], groups=rows[groups])
    assert_same("chunks", report(sum(rest, first)), report(whole))


@pytest.mark.parametrize("criterion", LINEAR)
@pytest.mark.parametrize(
    ("fit", "column"), [(fl.derive_from_scores, "score"), (fl.derive_from_decisions, "pred")]
)
def test_loss_falls_convexly_with_tolerance_to_the_unconstrained_loss(rows, criterion, fit, column):
    def loss(**options):
        return fit(rows.y, rows[column], groups=rows.g, fp_cost=1.5, **options).loss

    losses = [loss(criterion=criterion, tolerance=t) for t in np.linspace(0, 1, 11)]
    assert np.diff(losses).max() < 1e-9
    assert np.diff(losses, 2).min() > -1e-9
    assert losses[-1] == pytest.approx(loss(criterion=None))
