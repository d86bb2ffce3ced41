"""The two commonest wrong denominators, for every question that needs an FPR.

Each function takes [TP, FN, FP, TN] and changes TN, so that the FPR of the result is what a
student who made the slip would find.
"""

OUT_OF_FLAGGED = "The FPR is out of the negatives, not out of the people who are flagged."
OUT_OF_EVERYONE = "The FPR is out of the negatives, not out of everyone."


def as_if_out_of_flagged(table: list[int]) -> list[int]:
    tp, fn, fp, _ = table
    return [tp, fn, fp, tp]


def as_if_out_of_everyone(table: list[int]) -> list[int]:
    tp, fn, fp, tn = table
    return [tp, fn, fp, tp + fn + tn]
