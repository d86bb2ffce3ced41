"""Written answers: finding them, and showing them as text, mathematics and pictures only."""

import pytest
from bs4 import BeautifulSoup

from teaching.grading import answers
from teaching.grading.page import rendering
from teaching.grading.submission import parse
from tests.teaching.papers import PNG, work
from tests.teaching.schools import KIM, LEE, NEIL


def found(paper):
    return answers.find(parse(paper.bytes()), paper.assignment)


def texts(paper):
    return ["\n\n".join(cell.source for cell in cells) for cells in found(paper).written.values()]


def shown(paper):
    return BeautifulSoup(rendering.cells(found(paper).written["evidence_proof"]), "html.parser")


@pytest.mark.parametrize("kind", ["markdown", "raw"])
@pytest.mark.parametrize(
    "cells",
    [
        ["**Answer 7.**\n\nFirst half.\n\nSecond half."],
        ["**Answer 7.** First half.", "Second half."],
        ["**Answer 7:**\nFirst half.", "", "Second half."],
        ["First half.", "**Answer 7.**\n\n*Write here.*", "Second half."],
        ["First half.\n\nSecond half."],
    ],
)
def test_no_part_of_an_answer_is_lost(paper, cells, kind):
    work = paper(key=False)
    place = work.place("**Answer 7")
    work.cells[place : place + 1] = [{"cell_type": kind, "source": text} for text in cells]
    assert texts(work) == ["First half.\n\nSecond half.", ""]


def test_an_answer_typed_into_the_question_is_kept(paper):
    work = paper(key=False)
    work.cells[work.place("## Question 8")]["source"].append("\n\nDo not expel them.")
    assert texts(work)[1] == "Do not expel them."


def test_an_answer_typed_under_the_last_heading_is_not_lost(paper):
    work = paper(key=False)
    work.cells[work.place("## Before you")]["source"].append("\n\nDo not expel them.")
    assert [cell.source for cell in found(work).elsewhere] == ["Do not expel them."]


def test_two_answers_in_one_cell_are_parted(paper):
    assert texts(paper(key=False).write(8, "Advice.\n\nAnswer 7: Proof.")) == ["Proof.", "Advice."]


def test_an_answer_in_a_code_cell_is_shown(paper):
    work = paper(key=False)
    work.cells[work.place("**Answer 7")] = {"cell_type": "code", "source": "# p < 1, so <b>"}
    assert shown(work).pre.text == "# p < 1, so <b>"


@pytest.mark.parametrize(
    ("text", "attached"),
    [
        ("![my proof.png](attachment:my%20proof.png)", True),
        ("![my proof.png](attachment:my proof.png)", True),
        ('<img src="attachment:my proof.png" width=300>', True),
        ("", True),
        (f"![image.png](data:image/png;base64,{PNG})", False),
        (f'<img alt="x" src="data:image/png;base64,{PNG}">', False),
    ],
)
def test_a_photograph_is_a_picture_however_it_was_pasted(paper, text, attached):
    attachments = {"my proof.png": {"image/png": PNG}} if attached else {}
    page = shown(paper(key=False).write(7, text, attachments=attachments))
    assert [img["src"] for img in page.find_all("img")] == [f"data:image/png;base64,{PNG}"]
    assert PNG not in page.text


@pytest.mark.parametrize(
    "text", ["$p<1$", "$$p<1$$", r"\(p<1\)", r"\[p<1\]", "\\begin{align}\np<1\n\\end{align}"]
)
def test_mathematics_is_set_apart(paper, text):
    assert "p<1" in shown(paper(key=False).write(7, text)).select_one(".math").text


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        '<img src="x" onerror="alert(1)">',
        "[a](javascript:alert(1)) <https://example.com>",
        "![](https://example.com/seen.png) ![](data:image/svg+xml;base64,AAAA)",
        "$</span><b onclick=x>$ $$</div><style>*{display:none}</style>$$",
        "\\begin{align}</div><iframe>\\end{align}",
        '```"><b>\nx\n```',
    ],
)
def test_what_a_student_types_stays_text(paper, text):
    tags = shown(paper(key=False).write(7, text)).find_all()
    assert {tag.name for tag in tags} <= {"p", "em", "span", "div", "pre", "code"}
    assert {name for tag in tags for name in tag.attrs} <= {"class"}


def test_a_blank_is_a_zero_only_if_the_answer_can_be_nowhere_else(desk):
    stray = work(NEIL.number).write(7, "")
    stray.cells.insert(5, {"cell_type": "markdown", "source": "My proof is up here."})
    files = {
        f"kim_{KIM.account}_1_hw.ipynb": work(KIM.number).write(7, "*Write here.*"),
        f"neil_{NEIL.account}_2_hw.ipynb": stray,
        f"lee_{LEE.account}_3_hw.ipynb": work(LEE.number).write(7, ""),
        f"lee_{LEE.account}_4_proof.jpg": b"\xff\xd8",
    }
    desk.grade(files=files)
    assert [desk.row(person)["evidence_proof"] for person in (KIM, NEIL, LEE)] == ["0", "", ""]
    assert desk.kinds_of_problem() == ["Nothing handed in"]


def test_prices_and_products_keep_their_signs(paper):
    text = "It costs $5 or $10, times p*t*q."
    assert shown(paper(key=False).write(7, text)).text.strip() == text
