"""Train any scikit-learn classifier under a constraint (Chapters 10 and 11).

These are the estimators. The method is in `_reduction`.
"""

from abc import abstractmethod
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import get_tags
from sklearn.utils.multiclass import type_of_target
from sklearn.utils.validation import check_is_fitted, validate_data
from tqdm import tqdm

from fairlib import _checks, _columns, _encoding, _inputs, _mixing
from fairlib._checks import Booleans, Floats, Label
from fairlib._columns import Column, Held
from fairlib._inputs import Seed
from fairlib._learning import Estimator, Features, count_rows, split_pipeline
from fairlib._reduction import Constraints, SubgroupConstraints, rate_matrix, train
from fairlib.counting import expected_audit, tally
from fairlib.rules import draw
from fairlib.subgroups import Subgroups, searchable


def _rows_of(X: Features) -> Column:
    """A stand-in with X's length and index, since X itself may be anything that a learner takes."""
    return X if isinstance(X, pd.DataFrame | pd.Series) else range(count_rows(X))


class _Reduction(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    estimator: Estimator
    max_iter: int
    pos_label: Label
    progress: bool

    @abstractmethod
    def _constraints(self, features: Held, outcome: Booleans) -> Constraints: ...

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.non_deterministic = True  # predict holds a lottery
        tags.classifier_tags.multi_class = False
        tags.input_tags = get_tags(self.estimator).input_tags
        return tags

    def _learn_labels(self, y: Held) -> Booleans:
        """Set `classes_` and `labels_`, and say who is a positive."""
        values = _columns.complete("y", y)
        if values.dtype.kind == "f":
            _checks.numbers("y", y)
        if values.dtype.kind != "O" and (kind := type_of_target(values)) != "binary":
            raise ValueError(f"Only binary classification is supported, and y is {kind}.")
        (outcome,) = _checks.labels(self.pos_label, y=y)
        if outcome.all() or not outcome.any():
            raise ValueError("y holds only one label. Training needs more than one class.")
        self.labels_ = values[[outcome.argmin(), outcome.argmax()]]  # negative, positive
        self.classes_ = np.sort(self.labels_)
        return outcome

    def fit(self, X: Features, y: Column, *, sensitive_features: Column) -> Self:
        """Find the most accurate mixture of the learner's models that meets the constraint.

        >>> from sklearn.tree import DecisionTreeClassifier
        >>> model = FairClassifier(DecisionTreeClassifier())
        >>> model.fit([[0], [1]] * 2, [0, 1] * 2, sensitive_features=[1, 1, 2, 2]).weights_
        array([1.])
        """
        preparation, learner = split_pipeline(self.estimator)
        rounds = _inputs.whole_number("max_iter", self.max_iter, low=1)
        validate_data(self, X, y, skip_check_array=True)
        _, labels, features = _columns.line_up(
            X=_rows_of(X), y=y, sensitive_features=sensitive_features
        )
        outcome = self._learn_labels(labels)
        constraints = self._constraints(features, outcome)

        prepared = X
        for step in preparation:
            # Not fit_transform, which for some encoders differs from what predictions will see.
            prepared = step.fit(prepared, self.labels_[outcome.astype(int)]).transform(prepared)
        sign = 1 if self.labels_[1] == self.classes_[1] else -1
        counter = tqdm(range(rounds), "Training", delay=3, leave=False, disable=not self.progress)
        mixture = train(learner, prepared, outcome, constraints, counter, sign)

        self.preparation_ = preparation
        self.estimators_, self.weights_, self.n_iter_ = mixture
        self.audit_ = expected_audit(outcome, self._chance(X), groups=features)
        return self

    def _chance(self, X: Features) -> Floats:
        """Of a positive decision: the total weight of the classifiers that flag each person."""
        check_is_fitted(self, "weights_")
        prepared = X
        for step in self.preparation_:
            prepared = step.transform(prepared)
        votes = np.array([classifier.flags(prepared) for classifier in self.estimators_])
        validate_data(self, X, reset=False, skip_check_array=True)  # a constant never looks at X
        return np.asarray(np.round(self.weights_ @ votes, 12))

    def predict_proba(self, X: Features) -> Floats:
        """The chance of each decision, in the order of `classes_`. It is not a risk.

        >>> from sklearn.tree import DecisionTreeClassifier
        >>> model = FairClassifier(DecisionTreeClassifier())
        >>> model = model.fit([[0], [1]] * 2, [0, 1] * 2, sensitive_features=[1, 1, 2, 2])
        >>> model.predict_proba([[0], [1]])[:, 1]
        array([0., 1.])
        """
        chance = self._chance(X)
        return np.column_stack([1 - chance, chance])[:, np.argsort(self.labels_)]

    def predict(self, X: Features, *, random_state: Seed = None) -> NDArray[Any]:
        """Draw a decision for each person, in the labels of training.

        Draws are fresh on each call. `random_state` is as in `Rule.predict`.

        >>> from sklearn.tree import DecisionTreeClassifier
        >>> model = FairClassifier(DecisionTreeClassifier())
        >>> model = model.fit([[0], [1]] * 2, [0, 1] * 2, sensitive_features=[1, 1, 2, 2])
        >>> model.predict([[0], [1]], random_state=0)
        array([0, 1])
        """
        is_positive = draw(self._chance(X), (0, 1), random_state)
        return np.asarray(self.labels_[is_positive])

    def score(self, X: Features, y: Column, sample_weight: Column | None = None) -> float:
        """The expected accuracy, with no draws.

        >>> from sklearn.tree import DecisionTreeClassifier
        >>> model = FairClassifier(DecisionTreeClassifier())
        >>> model = model.fit([[0], [1]] * 2, [0, 1] * 2, sensitive_features=[1, 1, 2, 2])
        >>> model.score([[0], [1]], [0, 0])
        0.5
        """
        chance = self._chance(X)
        weights, (_, y) = _checks.weighted(sample_weight, X=_rows_of(X), y=y)
        (outcome,) = _checks.labels(self.labels_[1], known=self.labels_, y=y)
        return float(np.average(np.where(outcome, chance, 1 - chance), weights=weights))


class FairClassifier(_Reduction):
    """A randomized classifier whose gap under `criterion`, in training, is at most `tolerance`.

    `estimator` is any classifier that takes sample weights, or a Pipeline that ends in one. The
    group is needed to train, but not to decide. `max_iter` is the most times that it is fitted.
    If `n_iter_` reaches it, the constraint holds, but more rounds might be more accurate.
    After fitting, `estimators_` are mixed with
    probabilities `weights_`, and `audit_` holds the expected counts on the training rows.

    >>> from sklearn.linear_model import LogisticRegression
    >>> rows = fl.examples.defendants().query("race in ['Black', 'white']")
    >>> model = FairClassifier(LogisticRegression(), criterion="fpr_parity", tolerance=0.02)
    >>> X = rows[["age", "priors_count"]]
    >>> round(model.fit(X, rows.rearrested, sensitive_features=rows.race).audit_.gap("fpr"), 3)
    0.02
    """

    def __init__(
        self,
        estimator: Estimator,
        criterion: str | None = "equalized_odds",
        tolerance: float = 0.02,
        *,
        max_iter: int = 50,
        pos_label: Label = None,
        progress: bool = True,
    ) -> None:
        self.estimator, self.criterion, self.tolerance = estimator, criterion, tolerance
        self.max_iter, self.pos_label, self.progress = max_iter, pos_label, progress

    def _constraints(self, features: Held, outcome: Booleans) -> Constraints:
        tolerance = float(_inputs.number("tolerance", self.tolerance, low=0, high=1))
        codes, names = _encoding.groups_to_fit(features, None, "sensitive_features")
        tables = tally(codes, len(names), outcome, outcome)  # only the denominators matter
        rates = _mixing.constrained_rates(self.criterion, names, tables)
        return Constraints(codes, [rate_matrix(rate, tables) for rate in rates], tolerance)


class SubgroupFairClassifier(_Reduction):
    """A randomized classifier under which no subgroup's disparity, in training, exceeds a limit.

    It is used like `FairClassifier`, with a DataFrame of attributes as `sensitive_features`.
    Subgroups and disparity are those of `worst_subgroups`, which supplies the constraints.

    >>> from sklearn.linear_model import LogisticRegression
    >>> rows = fl.examples.defendants()
    >>> model = SubgroupFairClassifier(LogisticRegression(), max_disparity=0.01)
    >>> X, attributes = rows[["age", "priors_count"]], rows[["race", "sex"]]
    >>> model.fit(X, rows.rearrested, sensitive_features=attributes).score(X, rows.rearrested) > 0.6
    True
    """

    def __init__(
        self,
        estimator: Estimator,
        rate: str = "fpr",
        *,
        max_disparity: float,
        max_depth: int = 3,
        max_iter: int = 50,
        pos_label: Label = None,
        progress: bool = True,
    ) -> None:
        self.estimator, self.rate = estimator, rate
        self.max_disparity, self.max_depth = max_disparity, max_depth
        self.max_iter, self.pos_label, self.progress = max_iter, pos_label, progress

    def _constraints(self, features: Held, outcome: Booleans) -> Constraints:
        limit = float(_inputs.number("max_disparity", self.max_disparity, low=0, high=1))
        searches = 3 * self.max_iter  # about three in a round
        subgroups = Subgroups(features, self.max_depth, searches, "sensitive_features")
        people = tally(subgroups.profile, subgroups.profiles, outcome)
        return SubgroupConstraints(subgroups, people, searchable(self.rate), limit)
