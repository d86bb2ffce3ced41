"""The trainers as scikit-learn's own tools and checks meet them."""

import numpy as np
import pandas as pd
import pytest
from sklearn import config_context
from sklearn.ensemble import HistGradientBoostingClassifier, VotingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

import fairlib as fl
from fairlib._learning import count_rows

RNG = np.random.default_rng(0)
X, G = RNG.normal(size=(400, 2)), RNG.integers(2, size=400)
Y = (X[:, 0] + RNG.normal(size=400) / 2 > 0).astype(int)


class ForTheChecks:
    """The checks name no group and no positive label, and a fairness constraint needs both."""

    def fit(self, X, y):
        if y is not None and len(y := np.asarray(y)):
            self.pos_label = np.unique(y)[-1]
        try:
            groups = pd.DataFrame({"g": np.arange(count_rows(X)) % 2})
            return super().fit(X, y, sensitive_features=groups)
        finally:
            self.pos_label = None


class Fair(ForTheChecks, fl.FairClassifier):
    pass


class SubgroupFair(ForTheChecks, fl.SubgroupFairClassifier):
    pass


EXCEPTIONS = {
    "check_supervised_y_2d": "a column of shape (n, 1) is taken without a warning",
}


@parametrize_with_checks(
    [
        Fair(LogisticRegression(), "demographic_parity", tolerance=1, max_iter=2),
        SubgroupFair(LogisticRegression(), max_disparity=1, max_iter=2),
    ],
    expected_failed_checks=lambda estimator: EXCEPTIONS,
)
def test_the_estimator_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize(
    "learner", [LogisticRegression(class_weight={0: 1, 1: 10}), GaussianNB(priors=[0.1, 0.9])]
)
def test_a_learner_that_favors_one_error_is_refused(learner):
    with pytest.raises(ValueError, match="would ignore it"):
        fl.FairClassifier(learner, None).fit(X, Y, sensitive_features=G)


@pytest.mark.parametrize("pos_label", [0, 1])
def test_a_monotonic_constraint_keeps_its_direction(pos_label):
    learner = HistGradientBoostingClassifier(monotonic_cst=[1, 0], max_iter=10)
    model = fl.FairClassifier(learner, None, pos_label=pos_label).fit(X, Y, sensitive_features=G)
    assert model.predict([[-2, 0], [2, 0]]).tolist() == [0, 1]


def test_an_ensemble_that_hands_weights_on_is_taken():
    voters = VotingClassifier([("a", LogisticRegression()), ("b", GaussianNB())], voting="soft")
    model = fl.FairClassifier(voters, max_iter=5).fit(X, Y, sensitive_features=G)
    assert model.audit_.criteria(0.02).holds["equalized_odds"]
    assert model.score(X, Y) > 0.8


def test_a_pipeline_scores_under_metadata_routing():
    with config_context(enable_metadata_routing=True):
        fair = fl.FairClassifier(LogisticRegression()).set_fit_request(sensitive_features=True)
        pipeline = make_pipeline(StandardScaler(), fair).fit(X, Y, sensitive_features=G)
        assert pipeline.score(X, Y) > 0.8
    chances = fair.predict_proba(X)[:, 1]
    assert fair.score(X, Y, sample_weight=Y) == pytest.approx(chances[Y == 1].mean())
    assert fair.n_features_in_ == 2
