"""Asking a scikit-learn learner for the classifier that is cheapest at given prices.

Flagging a person has a price, which may be negative. The cheapest classifier flags just those with
a negative price, and each mistake costs the size of the price. So it is an ordinary learning
problem, with the signs as labels and the sizes as weights (Chapter 10).
"""

import inspect
from copy import deepcopy
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from sklearn import config_context
from sklearn.base import clone, is_classifier
from sklearn.pipeline import Pipeline

from fairlib._checks import Booleans, Floats
from fairlib._inputs import SLACK

Estimator: TypeAlias = Any  # anything of scikit-learn's
Features: TypeAlias = Any  # whatever the estimator takes as X

# These make one error dearer than the other, which the prices would silently undo.
TILTS = ("class_weight", "class_prior", "priors", "scale_pos_weight")


class Classifier(NamedTuple):
    """Flags the people whom a fitted model scores above a cut. With no model, all score 0."""

    model: Estimator
    cut: float = 0
    sign: int = 1  # −1 if the positive label is the model's first class, and not its second

    def scores(self, X: Features) -> Floats:
        if self.model is None:
            return np.zeros(count_rows(X))
        if hasattr(self.model, "decision_function"):
            scores = self.model.decision_function(X)
        elif hasattr(self.model, "predict_proba"):
            scores = self.model.predict_proba(X)[:, 1]
        else:
            scores = self.model.predict(X)
        return np.asarray(self.sign * scores, dtype=float)

    def flags(self, X: Features) -> Booleans:
        return self.scores(X) > self.cut

    def flagging_top(self, X: Features, flagged: int) -> "Classifier":
        """The same model, with the cut that flags this many of the rows."""
        ranked = np.concatenate([[np.inf], np.sort(self.scores(X))[::-1], [-np.inf]])
        lowest_flagged, highest_unflagged = ranked[flagged : flagged + 2]
        return self._replace(cut=float(lowest_flagged + highest_unflagged) / 2)


def count_rows(X: Features) -> int:
    return int(X.shape[0]) if hasattr(X, "shape") else len(np.asarray(X, dtype=object))


def _takes_weights(learner: Estimator) -> bool:
    """By name, or among the keywords that an ensemble hands on to its members."""
    parameters = inspect.signature(learner.fit).parameters.values()
    return any(p.name == "sample_weight" or p.kind == p.VAR_KEYWORD for p in parameters)


def split_pipeline(estimator: Estimator) -> tuple[list[Estimator], Estimator]:
    """Fresh copies of the steps that prepare the data, and of the learner at the end."""
    preparation, learner = [], clone(estimator)
    while isinstance(learner, Pipeline):
        if len(learner) > 1:
            preparation.append(learner[:-1])
        learner = learner[-1]
    if not (is_classifier(learner) and _takes_weights(learner)):
        raise ValueError(
            f"estimator ends in {type(learner).__name__}, which is not a classifier whose fit "
            "takes sample_weight. The method works by reweighting, so choose one that does, such "
            "as LogisticRegression or DecisionTreeClassifier."
        )
    for name, value in learner.get_params().items():
        if name.endswith(TILTS) and value is not None:
            raise ValueError(
                f"estimator has {name}={value!r}, but training counts both errors alike and would "
                f"ignore it. Set {name}=None. To make misses dearer, repeat the positive rows, or "
                "use derive_from_scores with fn_cost."
            )
    return preparation, learner


def fit_at(prices: Floats, learner: Estimator, X: Features, previous: Classifier) -> Classifier:
    """A classifier whose flags cost little in total, given a price for flagging each row."""
    if prices.min() >= 0 or prices.max() <= 0:
        return previous._replace(model=None)  # it is cheapest to flag nobody, or everybody
    # A linear model can start from the last fit. A warm forest would never refit.
    is_linear = type(learner).__module__.startswith("sklearn.linear_model")
    if is_linear and previous.model is not None and "warm_start" in learner.get_params():
        model = deepcopy(previous.model).set_params(warm_start=True)
    else:
        model = clone(learner)
    # The classes keep the caller's order, which settings such as monotonic_cst refer to.
    in_second_class = prices < 0 if previous.sign == 1 else prices >= 0
    weights = np.abs(prices) / np.abs(prices).mean()
    with config_context(enable_metadata_routing=False):
        model.fit(X, in_second_class.astype(int), sample_weight=weights)
    return previous._replace(model=model)


class Ranking:
    """A classifier's training rows from the highest score down, so that any cut can be priced.

    Learners minimize a smooth stand-in for the cost, so their own cut is seldom the cheapest.
    """

    def __init__(self, classifier: Classifier, X: Features, kind: NDArray[Any]) -> None:
        scores = classifier.scores(X)
        order = np.argsort(-scores)
        self.classifier, self.kinds = classifier, kind[order]
        is_a_drop = np.diff(scores[order]) < -SLACK
        self.may_stop = np.concatenate([[True], is_a_drop, [True]])  # never between equal scores

    def cheapest(self, price_of_kind: Floats) -> NDArray[Any]:
        """How many people of each kind the cheapest cut flags."""
        cost_of_top = np.append(0.0, np.cumsum(price_of_kind[self.kinds]))
        cost_of_top[~self.may_stop] = np.inf
        flagged = cost_of_top.argmin()
        return np.bincount(self.kinds[:flagged], minlength=len(price_of_kind))
