from fractions import Fraction

from fairlib.homework import Dice
from teaching.grading.quizzes import Quiz


def quiz(dice: Dice) -> Quiz:
    t, q = Fraction(dice.roll(3, 4), 5), Fraction(dice.roll(1, 2), 5)
    sizes = {
        "Hill": (dice.roll(5, 9), dice.roll(1, 4)),
        "Valley": (dice.roll(1, 4), dice.roll(5, 9)),
    }
    cells = {
        g: [5 * x * t, 5 * x * (1 - t), 5 * z * q, 5 * z * (1 - q)] for g, (x, z) in sizes.items()
    }
    s1, s2 = ((tp + fp) / (tp + fn + fp + tn) for tp, fn, fp, tn in cells.values())
    ppv1, ppv2 = (tp / (tp + fp) for tp, _, fp, _ in cells.values())
    return Quiz(
        "A bank approves loans. A positive is an applicant who would repay.",
        [["", "TP", "FN", "FP", "TN"], *([group, *row] for group, row in cells.items())],
        [
            (
                "Does equalized odds hold? Give the four rates.",
                f"Yes: TPR {t} and FPR {q} in both.",
            ),
            ("Find the ratio of selection rates.", f"{s2} over {s1}, which is {s2 / s1}."),
            ("Does PPV parity hold?", f"No: {ppv1} in the Hill and {ppv2} in the Valley."),
            (
                "Write the Valley's FNR as a conditional probability.",
                "P(Ŷ = 0 | Y = 1, A = Valley).",
            ),
            (
                "The interval for a gap runs from −0.20 to 0.35. What may you conclude?",
                "That the data cannot tell. They fit no gap, and they fit a large one.",
            ),
        ],
    )
