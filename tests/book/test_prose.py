import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tools import prose
from tools.notebooks import NOTEBOOKS, read

VALUES = {"black": 0.44847, "white": 0.23454, "gap": -0.2, "n": 7214, "share": 4 / 7}


@pytest.fixture
def problems(monkeypatch):
    """The check, with the kernel's part played by VALUES."""

    def value(expression):
        return float(eval(expression.removeprefix("true:").strip(), dict(VALUES)))

    def evaluate(_, expressions):
        return [{e: value(e) for e in cell} for cell in expressions]

    monkeypatch.setattr(prose, "evaluate", evaluate)
    return lambda text: prose.problems(new_notebook(cells=[new_markdown_cell(text)]))


@pytest.mark.parametrize(
    "text",
    [
        "It is 44.8%<!--black--> for Black and 23.5%<!--white--> for white defendants.",
        "About 45 percent<!--black-->, or 0.448<!--black-->, or .45<!--black-->.",
        "Of 7,214<!--n--> people, 4/7<!--share--> did.",
        "It fell by −0.20<!--gap-->, or -20%<!--gap-->.",
        r"So $0.448 - 0.235 > 0.1$<!--black; white; given--> and $q = 23\%$<!--white-->.",
        "Suppose 90%<!--given-->. They printed 44.9%<!--quoted-->.",
        "See Theorem 5.2, Figures 4.1 and 4.3, `x >= 0.5` and [this](https://doi.org/10.1/2.3).",
        "Twenty people, 21 to a cell, in 2016. It is larger<!--true: black > white-->.",
        "A note. <!-- TODO --> Another.<!--reword this; it said 12.5% before--> Empty.<!---->",
        "In 2016<!-- check the year --> it was 44.8%<!--black--><!-- for white, 0.2 -->.",
    ],
)
def test_true_text_passes(problems, text):
    assert problems(text) == []


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("It is 44.9%<!--black-->.", "says 44.9% but black is 0.44847"),
        ("It is 0.20<!--gap-->.", "says 0.20"),
        ("Of 7,215<!--n--> people.", "says 7,215"),
        ("Just 5/9<!--share--> did.", "says 5/9"),
        ("Black 23.5%<!--black-->, white 44.8%<!--white-->.", "says 23.5%"),
        ("It is 44.8%<!--black--> for white and 23.5%<!--white--> for Black.", "the words name"),
        ("For white defendants it is 44.8%<!--black-->.", "the words name"),
        ("It is 44.8%.", "44.8% is neither tied"),
        ("It is 45 percent.", "45 percent is neither tied"),
        ("| Black | 0.448 |", "0.448 is neither tied"),
        ("So $q = 0.448$.", "0.448 is neither tied"),
        ("So $0.448 > 0.235$<!--black-->.", "0.235 is neither tied"),
        ("It is 0.5<!--1 / 2-->.", "names nothing"),
        ("It is large <!--black-->.", "follows no number"),
        ("It is smaller<!--true: black < white-->.", "the claim fails"),
        ("It is smaller<!-- true: black < white -->.", "the claim fails"),
        ("It is 44.8%<!-- from the table -->.", "44.8% is neither tied"),
    ],
)
def test_false_or_untied_text_fails(problems, text, complaint):
    assert complaint in problems(text)[0]


def test_values_come_from_running_the_code_and_alt_text_is_checked_too():
    alt = {"mystnb": {"image": {"alt": "A bar of height 0.4<!--rate-->."}}}
    text = new_markdown_cell("It is 25%<!--rate-->, not 1%<!--misspelled-->.")
    notebook = new_notebook(cells=[new_code_cell("rate = 1 / 4", metadata=alt), text])
    stale, unknown = prose.problems(notebook)
    assert "says 0.4 but rate is 0.25" in stale
    assert "misspelled raises NameError" in unknown


def test_a_tie_is_evaluated_where_it_stands():
    cells = [
        new_code_cell("x = 0.25"),
        new_markdown_cell("Wrong here: 90%<!--x-->. Right here: 25%<!--x-->."),
        new_code_cell("x = 0.9", metadata={"mystnb": {"image": {"alt": "Now 90%<!--x-->."}}}),
        new_markdown_cell("Right here: 0.9<!--x-->. Wrong here: 0.25<!--x-->."),
        new_code_cell("del x"),
    ]
    early, late = prose.problems(new_notebook(cells=cells))
    assert "says 90% but x is 0.25" in early
    assert "says 0.25 but x is 0.9" in late


def test_a_tie_ahead_of_its_code_takes_the_first_value_that_the_name_gets():
    text = new_markdown_cell("It will be 25%<!--x-->, not 90%<!--x-->.")
    cells = [text, new_code_cell("y = 1"), new_code_cell("x = 0.25"), new_code_cell("x = 0.9")]
    (problem,) = prose.problems(new_notebook(cells=cells))
    assert "says 90% but x is 0.25" in problem


def test_a_mistyped_tie_is_not_taken_for_a_note():
    cells = [new_code_cell("n = 805"), new_markdown_cell("Of 805<!--int(n--> people.")]
    (problem,) = prose.problems(new_notebook(cells=cells))
    assert "int(n raises SyntaxError" in problem


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_the_text_agrees_with_the_code(path):
    assert prose.problems(read(path)) == []
