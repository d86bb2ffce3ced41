import pickle

import numpy as np
import pandas as pd
import pytest

import fairlib as fl
from fairlib.rules import Rule, Steps

RULE = Rule(
    (Steps((0.4, 0.7), (0, 0.75, 1)), Steps((), (0.25,))), audit=fl.examples.LOANS, loss=0.2
)


def test_a_rule_reads_as_words():
    assert str(RULE).splitlines()[1:] == [
        "  Hill: below 0.4 never; from 0.4 to under 0.7, 75% of the time; from 0.7 always",
        "  Valley: 25% of the time, whatever the score",
    ]


def test_a_rule_does_what_its_words_say():
    scores, groups = [-9, 0.39, 0.4, 0.69, 0.7, 9, 9], ["Hill"] * 6 + ["Valley"]
    assert RULE.probability(scores, groups=groups).tolist() == [0, 0, 0.75, 0.75, 1, 1, 0.25]
    assert RULE.table().probability.tolist() == [0, 0.75, 1, 0.25]


def test_a_small_chance_is_not_called_never_nor_a_large_one_always():
    rule = Rule((Steps((1,), (1e-5, 1 - 1e-5)), RULE.steps[1]), RULE.audit, 0)
    assert "below 1, 0.001% of the time; from 1, all but 0.001% of the time" in str(rule)


@pytest.mark.parametrize("derive", [fl.derive_from_decisions, fl.derive_from_scores])
def test_a_rule_says_so_when_it_ignores_its_input(derive):
    rule = derive([1, 0, 0] * 2, [1, 1, 1, 0, 0, 0], groups=["a"] * 6)
    assert str(rule).startswith("The best rule ignores the")
    assert "ignores" not in str(RULE)


def text_rule():
    labels = ["yes", "no"]
    return fl.derive_from_decisions(labels, labels, groups=["a", "a"], pos_label="yes")


@pytest.mark.parametrize("rule", [RULE, text_rule()])
def test_a_rule_survives_pickling(rule):
    assert pickle.loads(pickle.dumps(rule)) == rule


def test_a_rule_fitted_on_text_takes_and_answers_that_text():
    assert text_rule().predict(["no", "yes"], groups=["a", "a"]).tolist() == ["no", "yes"]
    assert text_rule().predict(["no"], groups=["a"]).tolist() == ["no"]
    with pytest.raises(ValueError, match="'Yes'"):
        text_rule().predict(["Yes"], groups=["a"])


def test_a_rule_says_which_label_it_decides():
    rule = fl.derive_from_decisions([0, 1], [0, 1], groups=["a", "a"], pos_label=0)
    assert str(rule).splitlines() == [
        "Decide 0:",
        "  a: after an old 1 never; after an old 0 always",
    ]


def test_a_rule_for_decisions_refuses_scores():
    rule = fl.derive_from_decisions([0, 1], [0, 1], groups=["a", "a"])
    with pytest.raises(ValueError, match="looks like a score"):
        rule.predict([0.2, 0.9], groups=["a", "a"])


def test_an_unseen_group_is_refused():
    with pytest.raises(ValueError, match="'hill', which the rule has never seen"):
        RULE.predict([0.5], groups=["hill"])


def test_a_missing_score_is_refused():
    with pytest.raises(ValueError, match="values is missing"):
        RULE.predict([np.nan], groups=["Hill"])


def test_group_columns_in_another_order_are_put_back():
    groups = pd.DataFrame({"race": [0, 0, 1, 1], "sex": [1, 1, 0, 0]})
    rule = fl.derive_from_scores([0, 1, 0, 1], [1, 2, 3, 4], groups=groups)
    assert rule.predict([1, 2, 3, 4], groups=groups).tolist() == [0, 1, 0, 1]
    assert list(rule.table().index.names) == ["race", "sex", "from_score"]
    assert rule.predict([1, 2, 3, 4], groups=groups[["sex", "race"]]).tolist() == [0, 1, 0, 1]
    with pytest.raises(ValueError, match="same columns"):
        rule.predict([1, 2, 3, 4], groups=groups.rename(columns={"sex": "age"}))


def test_draws_are_fresh_unless_seeded():
    def draw(seed):
        return RULE.predict([0.5] * 200, groups=["Hill"] * 200, random_state=seed).tolist()

    assert draw(1) == draw(1)
    assert draw(None) != draw(None)


def test_a_table_of_decisions_is_indexed_by_the_old_decision_and_words_have_three_digits():
    rows = fl.examples.rows(fl.examples.LOANS_EQUAL_OPPORTUNITY)
    rule = fl.derive_from_decisions(rows.outcome, rows.decision, groups=rows.group, criterion=None)
    assert rule.table().probability["Hill"].to_dict() == {0: 0, 1: 1}
    lottery = fl.Rule((fl.rules.Steps((), (1 / 3,)),), rule.audit.select(["Hill"]), loss=0)
    assert "33.3% of the time" in str(lottery)
