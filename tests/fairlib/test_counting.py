import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import confusion_matrix

import fairlib as fl


def random_rows(seed, n=3000, groups=5):
    rng = np.random.default_rng(seed)
    return pd.DataFrame(
        {
            "y": rng.integers(2, size=n),
            "pred": rng.integers(2, size=n),
            "g": rng.integers(groups, size=n),
            "h": rng.choice(["x", "y", "z"], size=n),
            "w": rng.integers(4, size=n),
        }
    )


def audit(rows, **options):
    return fl.audit(rows.y, rows.pred, groups=rows.g, **options)


# 63 to 65 groups straddle the size at which a cell's number outgrows one byte.
@pytest.mark.parametrize("groups", [1, 2, 63, 64, 65])
@pytest.mark.filterwarnings("ignore:.*different numbers")
def test_counts_match_scikit_learn(groups):
    rows = random_rows(groups, groups=groups)
    result = audit(rows)
    assert len(result) == groups
    for group, part in rows.groupby("g"):
        tn, fp, fn, tp = confusion_matrix(part.y, part.pred, labels=[0, 1]).ravel()
        assert result[group] == fl.Confusion(tp=tp, fn=fn, fp=fp, tn=tn)


def test_several_columns_make_a_group_of_each_combination_that_occurs():
    rows = random_rows(0, n=40)
    result = fl.audit(rows.y, rows.pred, groups=rows[["g", "h", "w"]])
    sizes = rows.groupby(["g", "h", "w"]).size()
    assert list(result) == list(sizes.index)
    assert [c.n for c in result.values()] == list(sizes)
    assert result.rates().index.names == ["g", "h", "w"]


def test_row_order_changes_nothing():
    rows = random_rows(1)
    shuffled = rows.sample(frac=1, random_state=0)
    pd.testing.assert_frame_equal(audit(rows).rates(), audit(shuffled).rates())


def test_integer_weights_equal_repeated_rows():
    rows = random_rows(2)
    assert audit(rows, sample_weight=rows.w) == audit(rows.loc[rows.index.repeat(rows.w)])


@pytest.mark.parametrize("columns", ["g", ["g", "h"]])
def test_chunks_add_up_even_when_they_hold_different_groups(columns):
    rows = random_rows(3).sort_values("g")
    first, second, whole = (
        fl.audit(part.y, part.pred, groups=part[columns])
        for part in (rows[:1000], rows[1000:], rows)
    )
    assert set(first) != set(second)
    assert second + first == whole


def test_an_expected_audit_is_the_average_over_the_draws():
    rows = random_rows(4)
    # A rule that says 1 with probability w/4 says it in w of four equally likely worlds.
    worlds = [fl.audit(rows.y, rows.w > k, groups=rows.g).counts() for k in range(4)]
    expected = fl.expected_audit(rows.y, rows.w / 4, groups=rows.g)
    pd.testing.assert_frame_equal(expected.counts(), sum(worlds) / 4)


def test_an_expected_audit_of_sure_decisions_is_the_audit():
    rows = random_rows(5)
    expected = fl.expected_audit(rows.y, rows.pred, groups=rows.g, sample_weight=rows.w)
    assert expected == audit(rows, sample_weight=rows.w)


@pytest.mark.parametrize("bad", [1.2, -0.1, np.nan])
def test_a_probability_that_is_none_is_refused(bad):
    with pytest.raises(ValueError, match="probability"):
        fl.expected_audit([1, 0], [0.5, bad], groups=["a", "a"])


@pytest.mark.parametrize("last", ["Hired", None, "pending"])
def test_is_positive_refuses_what_an_equals_sign_would_call_negative(last):
    with pytest.raises(ValueError, match="column result"):
        fl.is_positive(pd.Series(["hired", "rejected", last], name="result"), "hired")
