import pandas as pd

import fairlib as fl


def test_every_criterion_has_a_name_and_an_unknown_verdict_stays_unknown():
    approve_all = fl.Confusion(tp=1, fn=0, fp=1, tn=0)
    table = fl.in_words(fl.Audit({"a": approve_all, "b": approve_all}).criteria())
    assert not table.index.str.contains("_").any()
    assert table.Holds.tolist() == ["yes"] * 5 + ["undefined"] * 2


def test_groups_keep_their_names_even_if_they_look_like_headings():
    ratios = fl.impact_ratios([1, 0, 1], groups=["low", "n", "fpr_parity"])
    table = fl.in_words(ratios, rate="Share hired")
    assert list(table.index) == ["fpr_parity", "low", "n"]
    assert list(table)[:4] == ["People", "Share hired", "Ratio", "Below four fifths"]
    assert not any("_" in heading for heading in table)
    assert ratios.below_four_fifths.tolist() == [False, False, True]


def test_subgroups_become_the_rows_and_a_tiny_p_value_is_not_zero():
    people = pd.DataFrame({"home": ["Hill"] * 30 + ["Valley"] * 30})
    found = fl.worst_subgroups(
        [0] * 60, people.home == "Hill", attributes=people, permutations=1999
    )
    assert fl.in_words(found)["p-value"].tolist() == ["< 0.001"] * 2


def test_subgroups_of_yes_or_no_attributes_can_be_told_apart():
    people = pd.DataFrame({"veteran": ["yes", "yes", "no", "no"], "renter": ["yes", "no"] * 2})
    found = fl.worst_subgroups([0] * 4, [1, 0, 0, 0], attributes=people, top=8)
    names = fl.in_words(found).index
    assert names[0] == "veteran = yes, renter = yes"
    assert names.is_unique


def test_columns_that_are_not_fairlibs_are_left_alone():
    table = pd.DataFrame({"McKay_Road": [1], 2020: [2]})
    assert list(fl.in_words(table)) == ["McKay_Road", 2020]
