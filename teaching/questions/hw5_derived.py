from fractions import Fraction

from fairlib.homework import Dice
from teaching.grading.quizzes import Quiz


def quiz(dice: Dice) -> Quiz:
    tp, fn, fp, tn = (4 * dice.roll(low, high) for low, high in [(5, 9), (1, 3), (2, 4), (5, 9)])
    u, v = Fraction(1, dice.roll(1, 2) * 2), Fraction(3, 4)
    hits, alarms = u * fn + v * tp, u * tn + v * fp
    t, q = Fraction(tp, tp + fn), Fraction(fp, fp + tn)
    return Quiz(
        f"After an old 0, a derived classifier decides 1 with probability {u}. After an old 1, it "
        f"decides 1 with probability {v}. Here is one group under the old classifier.",
        [["TP", "FN", "FP", "TN"], [tp, fn, fp, tn]],
        [
            (
                "Write the expected table of the derived classifier.",
                f"({hits}, {tp + fn - hits}, {alarms}, {fp + tn - alarms}).",
            ),
            (
                "List the corners (FPR, TPR) of this group's parallelogram.",
                f"(0, 0), ({q}, {t}), (1, 1) and ({1 - q}, {1 - t}).",
            ),
            (
                "Halve the old FPR while losing as little TPR as you can. Give u, v and the TPR.",
                f"u = 0 and v = 1/2; the TPR is {t / 2}.",
            ),
            (
                "Why can equalized odds always be reached by post-processing?",
                "Every parallelogram holds the diagonal: ignore the old decision.",
            ),
            (
                "Give two objections that a flagged person might make to a derived classifier.",
                "For example: it decides by lottery, and it treats people differently by group.",
            ),
        ],
    )
