"""For every question, solutions written differently earn full marks on a thousand seeds."""

import copy
import functools

import pytest

import fairlib as fl
from fairlib.homework import Dice, plain
from teaching.grading.assignment import NAMES, load
from teaching.grading.marking import judge
from tests.teaching.right_solutions import SOLUTIONS

SEEDS = 1000


@pytest.mark.parametrize(
    ("name", "question"),
    [pytest.param(name, q, id=q.name) for name in NAMES for q in load(name).questions],
)
def test_every_right_solution_earns_full_marks(name, question, monkeypatch):
    monkeypatch.setattr(fl.examples, "defendants", functools.cache(fl.examples.defendants))
    assert len(SOLUTIONS[question.name]) >= 2
    for seed in range(SEEDS):
        numbers = load(name).numbers_of("Spring 2027", seed)
        cases = question.draw(Dice(f"seed {seed}", question.name))
        for place, solve in enumerate(SOLUTIONS[question.name]):
            answer = [solve(*case) for case in copy.deepcopy(cases)] if cases else solve(numbers)
            mark = judge(plain(answer), question, numbers, cases)
            assert mark.points == question.points, (seed, place, mark.comment)


def test_the_key_reaches_a_point_on_the_edge():
    lottery_for = load("hw5_derived").questions[4].solution
    assert lottery_for([14 / 101, 70 / 101], [0.1, 0.5]) == pytest.approx([0, 0.72143], abs=1e-5)
