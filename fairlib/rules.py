"""A fitted rule that a person can read, and apply by hand (Chapters 8 and 9)."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from fairlib import _checks, _columns, _encoding
from fairlib._checks import Floats, Label
from fairlib._columns import Column, Held
from fairlib._inputs import Seed
from fairlib.counting import under_each_group
from fairlib.groups import Audit


class Steps(NamedTuple):
    """One group's rule: the chance of a 1 below the first cut, and then from each cut on."""

    cuts: tuple[float, ...]
    chances: tuple[float, ...]


def _percent(chance: float) -> str:
    return np.format_float_positional(100 * chance, precision=3, fractional=False, trim="-")


def _how_often(chance: float) -> str:
    if chance == 0:
        return "never"
    if chance == 1:
        return "always"
    if chance > 0.999:  # which must not be rounded to "100% of the time"
        return f"all but {_percent(1 - chance)}% of the time"
    return f"{_percent(chance)}% of the time"


def _clause(condition: str, chance: float) -> str:
    separator = " " if chance in (0, 1) else ", "
    return condition + separator + _how_often(chance)


def draw(chances: Floats, answers: tuple[Label, Label], random_state: Seed) -> NDArray[Any]:
    """Toss a weighted coin for each person, and give them the negative or the positive label."""
    coins = np.random.default_rng(random_state).random(len(chances))
    is_positive = coins < chances
    return pd.Series(answers).to_numpy()[is_positive.astype(np.intp)]


@dataclass(frozen=True, repr=False)
class Rule:
    """For each group, the probability of a positive decision at each score.

    `loss` is the expected cost per person and `audit` the expected counts, both on the rows that
    the rule was fitted to. Printing a rule gives it in words.

    >>> rule = fl.derive_from_scores([0, 0, 1, 1], [2, 4, 6, 8], groups=["Hill"] * 4)
    >>> rule
    Decide 1:
      Hill: below 6 never; from 6 always
    >>> rule.predict([5, 7], groups=["Hill", "Hill"])
    array([0, 1])
    """

    steps: tuple[Steps, ...]  # in the order of the audit's groups
    audit: Audit
    loss: float
    pos_label: Label = None  # if the caller named it
    answers: tuple[Label, Label] = (0, 1)  # the caller's negative and positive labels

    _READS = "score"
    _STEP_TITLE = "from_score"

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A stored rule may lack its answers, or have them as an unordered set."""
        self.__dict__.update(state)
        if "answers" not in state and self.pos_label is not None:
            labels = pd.Series([self.pos_label, *self.__dict__.pop("labels", ())])
            self.__dict__["answers"] = _checks.label_pair(self.pos_label, labels)

    def _as_scores(self, values: Held) -> NDArray[Any]:
        return _checks.numbers("values", values)

    def _conditions(self, cuts: tuple[float, ...]) -> list[str]:
        """Each step, in words."""
        at = [repr(cut).removesuffix(".0") for cut in cuts]
        between = [f"from {low} to under {high}" for low, high in pairwise(at)]
        return [f"below {at[0]}", *between, f"from {at[-1]}"]

    def _step_starts(self, cuts: tuple[float, ...]) -> list[float]:
        return [-np.inf, *cuts]

    def __repr__(self) -> str:
        lines = [f"Decide {1 if self.pos_label is None else self.pos_label!r}:"]
        if all(len(set(chances)) == 1 for _, chances in self.steps):
            lines[0] = f"The best rule ignores the {self._READS}. {lines[0]}"
        for group, (cuts, chances) in zip(self.audit, self.steps, strict=True):
            if len(set(chances)) == 1:
                words = f"{_how_often(chances[0])}, whatever the {self._READS}"
            else:
                words = "; ".join(map(_clause, self._conditions(cuts), chances))
            lines.append(f"  {group}: {words}")
        return "\n".join(lines)

    def table(self) -> pd.DataFrame:
        """The probability of a positive decision, with a row for each step of each group's rule.

        >>> fl.derive_from_scores([0, 1], [2, 6], groups=["Hill"] * 2).table().loc["Hill"]
                    probability
        from_score
        -inf                0.0
         6.0                1.0
        """
        groups, starts = [], []
        for group, steps in enumerate(self.steps):
            groups += [group] * len(steps.chances)
            starts += self._step_starts(steps.cuts)
        inner = pd.Index(starts, name=self._STEP_TITLE)
        index = under_each_group(self.audit.groups, np.array(groups), inner)
        return pd.DataFrame({"probability": np.concatenate([s.chances for s in self.steps])}, index)

    def probability(self, values: Column, *, groups: Column) -> Floats:
        """Each person's chance of a positive decision, from their score (or old decision).

        >>> rule = fl.derive_from_scores([0, 1], [2, 6], groups=["Hill"] * 2)
        >>> rule.probability([1, 9], groups=["Hill"] * 2)
        array([0., 1.])
        """
        values, groups = _columns.line_up(values=values, groups=groups)
        scores = self._as_scores(values)
        group = _encoding.known_groups(groups, self.audit.groups)
        # Lay the groups' rules out as rows. A shorter one is padded with cuts that nobody reaches.
        most_steps = max(len(steps.chances) for steps in self.steps)
        cuts = np.full((len(self.steps), most_steps - 1), np.inf)
        chances = np.zeros((len(self.steps), most_steps))
        for row, steps in enumerate(self.steps):
            cuts[row, : len(steps.cuts)] = steps.cuts
            chances[row, : len(steps.chances)] = steps.chances
        cuts_reached = np.zeros(len(scores), dtype=np.intp)
        for cut, widened in zip(cuts.T, _checks.widened(cuts).T, strict=True):
            cuts_reached += (scores >= cut[group]) | (scores == widened[group])
        return np.asarray(chances[group, cuts_reached])

    def predict(self, values: Column, *, groups: Column, random_state: Seed = None) -> NDArray[Any]:
        """Draw a decision for each person, in the labels that the rule was fitted with.

        A whole number as `random_state` starts the same coins on every call. To decide for one
        person at a time, make one generator and pass it each time, or everyone gets the first coin.

        >>> rule = fl.derive_from_scores([0, 1], [2, 6], groups=["Hill"] * 2)
        >>> coins = np.random.default_rng(0)
        >>> [rule.predict([score], groups=["Hill"], random_state=coins) for score in (1, 9)]
        [array([0]), array([1])]
        """
        return draw(self.probability(values, groups=groups), self.answers, random_state)


@dataclass(frozen=True, repr=False)
class DecisionRule(Rule):
    """A rule whose "score" is an earlier decision, 0 or 1, so that its one cut is at 1."""

    _READS = "old decision"
    _STEP_TITLE = "old_decision"

    def _as_scores(self, values: Held) -> NDArray[Any]:
        return _checks.labels(self.pos_label, known=self.answers, values=values)[0]

    def _conditions(self, cuts: tuple[float, ...]) -> list[str]:
        labels = (0, 1) if self.pos_label is None else self.answers
        return [f"after an old {label!r}" for label in labels]

    def _step_starts(self, cuts: tuple[float, ...]) -> list[float]:
        return [0, 1]
