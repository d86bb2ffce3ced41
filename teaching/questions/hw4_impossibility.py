from fractions import Fraction

from fairlib.homework import Dice
from teaching.grading.quizzes import Quiz


def quiz(dice: Dice) -> Quiz:
    t, q = Fraction(dice.roll(3, 4), 5), Fraction(dice.roll(1, 2), 10)
    x, z = 20 * dice.roll(3, 6), 20 * dice.roll(2, 5)
    more = z * dice.roll(2, 3)
    tp, fp = t * x, q * z
    return Quiz(
        f"A classifier has TPR {t} and FPR {q} in both groups.",
        [["", "Positives", "Negatives"], ["Hill", x, z], ["Valley", x, more]],
        [
            (
                "Write both tables as (TP, FN, FP, TN).",
                f"({tp}, {x - tp}, {fp}, {z - fp}) and ({tp}, {x - tp}, {q * more}, "
                f"{more - q * more}).",
            ),
            ("Find both PPVs.", f"{tp / (tp + fp)} and {tp / (tp + q * more)}."),
            (
                "Change only the Valley's FPR, so that the PPVs agree. What must it be?",
                f"It needs {fp} false positives, so {fp / more}.",
            ),
            (
                "State Chouldechova's theorem, with its conditions.",
                "With a shared TPR above 0 and a shared FPR above 0, the PPVs are equal if and "
                "only "
                "if the base rates are.",
            ),
            (
                'A vendor says, "The theorem shows that our gap was unavoidable." Reply.',
                "It forces some gap. It does not fix which one, or how large it is.",
            ),
        ],
    )
