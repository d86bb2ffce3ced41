import pickle
import time
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.optimize import linprog
from sklearn.base import clone
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler, TargetEncoder
from sklearn.tree import DecisionTreeClassifier

import fairlib as fl
from fairlib._learning import Classifier, Ranking, fit_at
from fairlib._reduction import Constraints, best_mixture

LINEAR = ["demographic_parity", "equal_opportunity", "fpr_parity", "equalized_odds"]


def problem(seed=0, n=900, groups=3):
    rng = np.random.default_rng(seed)
    g = rng.integers(groups, size=n)
    X = rng.normal(size=(n, 3)) + g[:, None] * [0.8, 0, 0]
    return X, (rng.logistic(size=n) < X @ [1, 2, 0] - 0.8).astype(int), g


X, Y, G = problem()


def fitted(learner=None, X=X, y=Y, **options):
    learner = LogisticRegression() if learner is None else learner
    return fl.FairClassifier(learner, **options).fit(X, y, sensitive_features=G)


def applied(model, X=X):
    return fl.expected_audit(Y, model.predict_proba(X)[:, 1], groups=G)


@pytest.mark.parametrize("criterion", LINEAR)
@pytest.mark.parametrize(("tolerance", "max_iter"), [(0, 50), (0.05, 50), (0.01, 1)])
def test_the_tolerance_is_met_however_soon_training_stops(criterion, tolerance, max_iter):
    model = fitted(criterion=criterion, tolerance=tolerance, max_iter=max_iter)
    assert applied(model).criteria(tolerance).holds[criterion]
    assert applied(model) == model.audit_
    np.testing.assert_allclose(model.predict_proba(X).sum(axis=1), 1)
    assert model.score(X, Y) == pytest.approx(model.audit_.overall.accuracy)


@pytest.mark.parametrize(
    "learner",
    [
        GaussianNB(),
        RandomForestClassifier(5, max_depth=3, random_state=0),
        HistGradientBoostingClassifier(max_iter=10, max_depth=2),
        make_pipeline(StandardScaler(), LogisticRegression()),
        make_pipeline(StandardScaler(), make_pipeline("passthrough", LogisticRegression())),
        make_pipeline(TargetEncoder(), LogisticRegression()),
    ],
)
def test_any_learner_that_takes_weights_is_constrained_and_useful(learner):
    model = fitted(learner, X.round(), max_iter=12)
    assert applied(model, X.round()).criteria(0.02).holds["equalized_odds"]
    assert model.score(X.round(), Y) > 0.65


def test_a_pipelines_preparation_is_applied_in_training_and_in_prediction():
    squared = make_pipeline(FunctionTransformer(np.square), LogisticRegression())
    by_hand = fitted(X=X**2).predict_proba(X[:50] ** 2)
    assert (fitted(squared).predict_proba(X[:50]) == by_hand).all()
    assert fitted(make_pipeline(LogisticRegression())).preparation_ == []


def test_only_linear_models_are_warm_started():
    assert any(c.model.warm_start for c in fitted().estimators_ if c.model)
    forests = fitted(RandomForestClassifier(3, max_depth=2), max_iter=5).estimators_
    assert not any(c.model.warm_start for c in forests if c.model is not None)


def cells_and_attributes(seed):
    X, y, g = problem(seed, groups=2)
    cell = pd.DataFrame(X[:, :2].round().clip(-1, 1)).groupby([0, 1]).ngroup().to_numpy()
    return np.eye(cell.max() + 1)[cell], y, pd.DataFrame({"g": g, "h": X[:, 1] + X[:, 2] > 0})


def least_error(cells, y, differences, limit):
    sides = np.array(differences) @ cells
    limits = np.full(2 * len(sides), limit)
    best = linprog((1 - 2 * y) @ cells, np.vstack([sides, -sides]), limits, bounds=(0, 1))
    return (best.fun + y.sum()) / len(y)


@pytest.mark.parametrize("seed", range(4))
def test_with_a_learner_that_can_fit_anything_both_trainers_are_optimal(seed):
    cells, y, attributes = cells_and_attributes(seed)
    g, h, tree = attributes.g.to_numpy() == 1, attributes.h.to_numpy(), DecisionTreeClassifier()

    model = fl.FairClassifier(tree, tolerance=0.02).fit(cells, y, sensitive_features=g)
    gaps = [(m & g) / (m & g).sum() - (m & ~g) / (m & ~g).sum() for m in (y == 0, y == 1)]
    assert 1 - model.score(cells, y) == pytest.approx(least_error(cells, y, gaps, 0.02), abs=2e-4)

    model = fl.SubgroupFairClassifier(tree, "fnr", max_disparity=0.004)
    chance = model.fit(cells, y, sensitive_features=attributes).predict_proba(cells)[:, 1]
    subgroups = [g, h, g & h, g & ~h, ~g & h, ~g & ~h]
    excesses = [y * (inside - inside[y == 1].mean()) / len(y) for inside in subgroups]
    assert np.abs(excesses @ chance).max() <= 0.004 + 1e-9
    best = least_error(cells, y, excesses, 0.004)
    assert 1 - model.score(cells, y) == pytest.approx(best, abs=2e-4)


@pytest.mark.parametrize("rate", ["fpr", "tpr", "selection_rate"])
def test_the_limit_holds_in_far_more_subgroups_than_one_search_returns(rate):
    attributes = pd.DataFrame(X > 0).assign(g=G)
    model = fl.SubgroupFairClassifier(LogisticRegression(), rate, max_disparity=0.001, max_iter=9)
    chance = model.fit(X, Y, sensitive_features=attributes).predict_proba(X)[:, 1]
    counted = {"fpr": Y == 0, "tpr": Y == 1, "selection_rate": Y >= 0}[rate]
    rows = attributes.assign(excess=counted * (chance - chance[counted].mean()) / len(Y))
    subsets = [list(s) for depth in (1, 2, 3) for s in combinations(attributes, depth)]
    assert max(rows.groupby(s).excess.sum().abs().max() for s in subsets) == pytest.approx(0.001)


@pytest.mark.parametrize("prices", [[0.5], [0.5, 0]])
def test_a_relabeling_that_leaves_one_class_is_survived(prices):
    for sign in (1, -1):
        found = fit_at(sign * np.resize(prices, len(X)), LogisticRegression(), X, Classifier(None))
        assert found.model is None
        flagged = Ranking(found, X, G).cheapest(np.full(3, sign))
        assert set(found.flagging_top(X, flagged.sum()).flags(X)) == {sign < 0}


@pytest.mark.parametrize(
    "model",
    [
        fl.FairClassifier(LogisticRegression()),
        fl.SubgroupFairClassifier(LogisticRegression(), max_disparity=0.01),
    ],
)
def test_scikit_learns_tools_work(model):
    features = {"sensitive_features": pd.DataFrame({"g": G})}
    assert cross_val_score(clone(model), X, Y, params=features, cv=2).min() > 0.65
    search = GridSearchCV(model, {"estimator__max_iter": [50, 100]}, cv=2, error_score="raise")
    assert search.fit(X, Y, **features).best_score_ > 0.65


@pytest.mark.parametrize(
    ("no", "yes", "pos_label"), [(-1, 1, None), ("refuse", "approve", "approve")]
)
def test_decisions_come_back_in_the_labels_of_training(no, yes, pos_label):
    y = np.where(Y, yes, no)
    model, plain = fitted(y=y, pos_label=pos_label), fitted()
    assert (
        model.predict(X, random_state=0) == np.where(plain.predict(X, random_state=0), yes, no)
    ).all()
    column = list(model.classes_).index(yes)
    assert (model.predict_proba(X)[:, column] == plain.predict_proba(X)[:, 1]).all()
    assert model.score(X, y) == plain.score(X, Y)


def test_sparse_inputs_and_pickling():
    model = pickle.loads(pickle.dumps(fitted(X=sparse.csr_array(X))))
    assert applied(model, sparse.csr_array(X)).criteria(0.02).holds["equalized_odds"]


def test_draws_are_fresh_unless_seeded():
    model = fitted(tolerance=0)
    assert (model.predict(X) != model.predict(X)).any()
    assert (model.predict(X, random_state=1) == model.predict(X, random_state=1)).all()


class Slow(GaussianNB):
    def fit(self, X, y, sample_weight=None):
        time.sleep(1.1)
        return super().fit(X, y, sample_weight)


def test_only_a_long_fit_shows_progress(capsys):
    fitted(max_iter=1)
    assert capsys.readouterr().err == ""
    fitted(Slow(), max_iter=4)
    assert "Training" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"learner": KNeighborsClassifier()}, "KNeighborsClassifier.*sample_weight"),
        ({"learner": make_pipeline(StandardScaler(), KNeighborsClassifier())}, "sample_weight"),
        ({"learner": LinearRegression()}, "not a classifier"),
        ({"criterion": "ppv_parity"}, "not linear"),
        ({"tolerance": -1}, "tolerance"),
        ({"tolerance": 1.5}, "tolerance"),
        ({"y": Y * (G > 0)}, "true positive rate of group 0"),
        ({"y": Y * 0}, "only one label"),
        ({"X": X[1:]}, "lengths differ"),
        ({"X": pd.DataFrame(X)[::-1], "y": pd.Series(Y)}, "different indexes"),
    ],
)
def test_what_cannot_be_trained_is_refused(options, message):
    with pytest.raises(ValueError, match=message):
        fitted(**options)


@pytest.mark.parametrize(
    ("options", "message"),
    [({"max_disparity": 1.5}, "from 0 to 1"), ({"max_iter": 10**6}, "max_depth=3 .* steps")],
)
def test_a_senseless_or_endless_subgroup_fit_is_refused(options, message):
    model = fl.SubgroupFairClassifier(LogisticRegression(), **{"max_disparity": 0.01, **options})
    with pytest.raises(ValueError, match=message):
        model.fit(X, Y, sensitive_features=pd.DataFrame(X > 0).assign(g=G))


def test_the_floor_that_stops_training_is_tight_at_the_programs_own_prices():
    flags, error = np.array([[0, 4, 3], [0, 4, 1]]), np.array([-1, 1]) / 8
    weights, prices = best_mixture(flags, error, Constraints(G, [np.eye(2) / 4], tolerance=0.25))
    # Only the third model beats guessing, by 2 in 8, and its gap of a half allows half of it.
    assert weights[2] == pytest.approx(0.5)
    assert prices.lower_bound(flags) == pytest.approx(-1 / 8)


def test_an_unfitted_model_says_so():
    with pytest.raises(NotFittedError):
        fl.FairClassifier(LogisticRegression()).predict(X)
