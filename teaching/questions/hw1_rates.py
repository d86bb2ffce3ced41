from fractions import Fraction

from fairlib.homework import Dice
from teaching.grading.quizzes import Quiz


def quiz(dice: Dice) -> Quiz:
    t, q = Fraction(dice.roll(6, 9), 10), Fraction(dice.roll(1, 4), 10)
    positives, negatives = 10 * dice.roll(2, 6), 10 * dice.roll(7, 15)
    tp, fp = t * positives, q * negatives
    fn, tn = positives - tp, negatives - fp
    return Quiz(
        "A scanner flags bags at an airport. A positive is a bag that holds something forbidden.",
        [["", "Flagged", "Not flagged"], ["Forbidden item", tp, fn], ["Nothing", fp, tn]],
        [
            ("Find the FPR and the FNR.", f"FPR {q}, FNR {1 - t}."),
            ("A bag is flagged. How likely is it to hold nothing?", f"1 − PPV = {fp / (tp + fp)}."),
            (
                "The next day there are three times as many innocent bags, and the error rates are "
                "the same. Write the new table and find its PPV.",
                f"({tp}, {fn}, {3 * fp}, {3 * tn}); PPV {tp / (tp + 3 * fp)}.",
            ),
            (
                "On the first day, how accurate is a scanner that flags nothing?",
                f"{Fraction(negatives, positives + negatives)}, the share of negatives.",
            ),
            (
                "Who bears each kind of error? One sentence each.",
                "False positives: travelers searched needlessly. False negatives: those on board.",
            ),
        ],
    )
