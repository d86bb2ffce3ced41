from fractions import Fraction

from fairlib.homework import Dice
from teaching.grading.quizzes import Quiz


def quiz(dice: Dice) -> Quiz:
    size, high, low = 10 * dice.roll(2, 6), dice.roll(6, 9), dice.roll(1, 4)
    many, few, mean = size * high // 10, size * low // 10, Fraction(high + low, 20)
    near, chance = Fraction(dice.roll(1, 3), 10), Fraction(dice.roll(4, 6), 10)
    return Quiz(
        f"Each cell has {size} negatives and {size} positives. The table counts false positives.",
        [["", "Young", "Old"], ["Hill", many, few], ["Valley", few, many]],
        [
            ("Find the FPR for the Hill, and for the young.", f"Both are {mean}."),
            (
                "How many false positives over its fair share has the young Hill cell? What is its "
                "disparity?",
                f"{many - size * mean} over, so {(many - size * mean) / (8 * size)}.",
            ),
            (
                "An auditor tests the worst of 500 subgroups and gets p = 0.01. Why not be "
                "alarmed?",
                "It was picked for being extreme. Compare it with the worst subgroup of shuffled "
                "data.",
            ),
            (
                f"Under an individually fair rule, someone has a chance of {chance}. What chances "
                f"may a person at distance {near} have?",
                f"From {chance - near} to {chance + near}.",
            ),
            (
                "Name a useless classifier that is individually fair for every metric.",
                "Any that gives everyone the same chance.",
            ),
        ],
    )
