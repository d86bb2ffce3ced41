from fractions import Fraction
from typing import Any

from fairlib.homework import Dice
from teaching.grading.quizzes import Quiz


def quiz(dice: Dice) -> Quiz:
    low, high = Fraction(dice.roll(1, 3), 10), Fraction(dice.roll(6, 8), 10)
    sizes = {
        "Hill": (dice.roll(2, 5), dice.roll(6, 9)),
        "Valley": (dice.roll(6, 9), dice.roll(2, 5)),
    }
    rows: dict[str, list[Any]] = {
        g: [10 * a, 10 * a * low, 10 * b, 10 * b * high] for g, (a, b) in sizes.items()
    }
    q1, q2 = ((b - y) / (a - x + b - y) for a, x, b, y in rows.values())
    _, _, flagged, right = rows["Hill"]
    return Quiz(
        "A tool gives a low or a high score, and a high score is a flag.",
        [
            ["", "Scored low", "of them rearrested", "Scored high", "of them rearrested"],
            *([group, *row] for group, row in rows.items()),
        ],
        [
            (
                "Make the vendor's case, with numbers.",
                f"Both groups: {low} at low, {high} at high.",
            ),
            (
                "Make the reporter's case, with numbers.",
                f"FPR {q1} in the Hill, {q2} in the Valley.",
            ),
            (
                "In one sentence, how can both be right?",
                "More of the Hill scores high, and some share of high scorers is not rearrested.",
            ),
            (
                "By mistake, every rearrested person is entered twice. Find the Hill's FPR and "
                "PPV.",
                f"FPR unchanged at {q1}; PPV {2 * right / (flagged + right)}.",
            ),
            (
                "Give two ways in which rearrest differs from reoffending.",
                "Offenses with no arrest, and arrests with no offense; both depend on policing.",
            ),
        ],
    )
