from collections.abc import Callable

from fairlib.homework import Dice
from teaching.assignments.slips import (
    OUT_OF_EVERYONE,
    OUT_OF_FLAGGED,
    as_if_out_of_everyone,
    as_if_out_of_flagged,
)
from teaching.grading.assignment import (
    ANY,
    SHARE,
    Assignment,
    Numbers,
)


def numbers(dice: Dice) -> Numbers:
    kinds = ["young Hill", "old Hill", "young Valley", "old Valley"]
    spots = [dice.roll(1, 20), dice.roll(30, 45), dice.roll(75, 99)]
    return {
        **{kind: dice.rolls(4, 5, 60) for kind in kinds},
        "positions": [spot / 100 for spot in spots],
        "chances": [(40 + spot // 2) / 100 for spot in spots],
        "newcomer": dice.roll(50, 70) / 100,
    }


hw = Assignment(
    "hw6_subgroups",
    "Homework 6: Subgroups and individuals",
    """
    For Chapters 11 and 12. An insurer flags drivers for a surcharge. A positive is a driver who
    makes a claim in the next year. You have a table for each combination of age and neighborhood.
    """,
    numbers,
)

_KINDS = ("young Hill", "old Hill", "young Valley", "old Valley")


@hw.question(
    """
    Find how many false positives the young Hill drivers have above their fair share at the overall
    FPR (a negative number if they have fewer). Do the same for all Hill drivers, and for all young
    drivers.
    """,
    within=[0.25] * 3,
    ranges=[ANY],
    mistakes={
        OUT_OF_FLAGGED: lambda n: surpluses({k: as_if_out_of_flagged(n[k]) for k in _KINDS}),
        OUT_OF_EVERYONE: lambda n: surpluses({k: as_if_out_of_everyone(n[k]) for k in _KINDS}),
        "Those are disparities. The question asks for numbers of people, with signs.": lambda n: [
            abs(x) / sum(sum(n[kind]) for kind in _KINDS) for x in surpluses(n)
        ],
        "The signs are reversed.": lambda n: [-x for x in surpluses(n)],
    },
)
def surpluses(n: Numbers) -> list[float]:
    # BEGIN SOLUTION
    cells = [n[kind][2:] for kind in ("young Hill", "old Hill", "young Valley", "old Valley")]
    overall = sum(fp for fp, _ in cells) / sum(fp + tn for fp, tn in cells)
    over = [fp - overall * (fp + tn) for fp, tn in cells]
    return [over[0], over[0] + over[1], over[0] + over[2]]
    # END SOLUTION


@hw.question(
    """
    Three drivers are at your `'positions'` on a line, where distance is the difference in position,
    and have been given your `'chances'`. A fourth arrives, at `'newcomer'`. Find the lowest and the
    highest chance that the newcomer can be given without breaking individual fairness. Then give
    the earthmover distance between the three and a group that consists of the newcomer alone.
    """,
    ranges=[SHARE],
    mistakes={
        "The lowest chance comes first.": lambda n: [room_left(n)[i] for i in (1, 0, 2)],
        "Each of the three carries only a third of the weight.": lambda n: [
            *room_left(n)[:2],
            3 * room_left(n)[2],
        ],
    },
)
def room_left(n: Numbers) -> list[float]:
    # BEGIN SOLUTION
    away = [abs(spot - n["newcomer"]) for spot in n["positions"]]
    limits = [(m - d, m + d) for m, d in zip(n["chances"], away, strict=True)]
    lowest, highest = max(low for low, _ in limits), min(high for _, high in limits)
    return [max(0, lowest), min(1, highest), sum(away) / 3]
    # END SOLUTION


def _union_with_slip(tables: list[list[int]], slip: Callable[[list[int]], list[int]]) -> float:
    slipped = [slip(table) for table in tables]
    return worst_union(slipped) * sum(map(sum, slipped)) / sum(map(sum, tables))


@hw.question(
    """
    An auditor who may choose *any* set of cells, and not only those with a short description, has
    an easy search. Think about which cells to include before you try all the subsets: there may be
    nearly thirty cells.
    """,
    cases=lambda dice: [[dice.rolls(4, 1, 9) for _ in range(dice.roll(1, 3) ** 3 + 2)]],
    mistakes={
        OUT_OF_FLAGGED: lambda t: _union_with_slip(t, as_if_out_of_flagged),
        OUT_OF_EVERYONE: lambda t: _union_with_slip(t, as_if_out_of_everyone),
        "That adds up both signs, so it counts everything twice.": lambda t: 2 * worst_union(t),
        "Disparity divides by all people, not only the negatives.": lambda t: worst_union(
            [[0, 0, fp, tn] for _, _, fp, tn in t]
        ),
    },
)
def worst_union(tables: list[list[int]]) -> float:
    """The largest disparity in FPR of any union of cells. Each is [TP, FN, FP, TN]."""
    # BEGIN SOLUTION
    everyones = sum(t[2] for t in tables) / sum(t[2] + t[3] for t in tables)
    too_many = sum(max(0, fp - everyones * (fp + tn)) for _, _, fp, tn in tables)
    return too_many / sum(map(sum, tables))
    # END SOLUTION


@hw.question(
    "Write the p-value of Theorem 11.4.",
    cases=lambda dice: [dice.roll(3, 9) / 100, [k / 100 for k in dice.rolls(19, 1, 8)]],
    mistakes={
        "The real arrangement counts as one more shuffle.": lambda x, s: (
            sum(v >= x for v in s) / len(s)
        ),
        "A tie counts against the finding.": lambda x, s: searched_p_value(x + 1e-9, s),
    },
)
def searched_p_value(worst: float, worst_when_shuffled: list[float]) -> float:
    """From the largest real disparity, and the largest in each shuffle."""
    # BEGIN SOLUTION
    as_bad = [value for value in worst_when_shuffled if value >= worst]
    return (len(as_bad) + 1) / (len(worst_when_shuffled) + 1)
    # END SOLUTION


def _judgments(dice: Dice) -> list[list[list[float]]]:
    rolled = [[k * k / 100 for k in dice.rolls(6, 1, 10)] for _ in range(6)]
    return [[[rolled[min(i, j)][max(i, j)] * (i != j) for j in range(6)] for i in range(6)]]


@hw.question(
    """
    A committee's distances are symmetric, but may break the triangle inequality. Repair them, by
    replacing each with the length of the shortest chain of people that links the two. One way is
    to keep replacing $d(x, z)$ by $d(x, y) + d(y, z)$ when that is shorter, until nothing changes.
    """,
    cases=_judgments,
    mistakes={
        "A chain can have more than one person in the middle.": lambda d: [
            [min(a + b for a, b in zip(one, other, strict=True)) for other in d] for one in d
        ]
    },
)
def repaired(distances: list[list[float]]) -> list[list[float]]:
    """The table of shortest chains."""
    # BEGIN SOLUTION
    best, people = [list(row) for row in distances], range(len(distances))
    for via in people:
        for i in people:
            for j in people:
                best[i][j] = min(best[i][j], best[i][via] + best[via][j])
    return best
    # END SOLUTION


@hw.question(
    """
    Two groups of the same size stand on a line, between 0 and 1, in no particular order. What is
    the widest gap in selection rates that an individually fair rule could open between them? Find
    the cheapest pairing by thinking, not by trying them all.
    """,
    cases=lambda dice: [[k / 20 for k in dice.rolls(12, 0, 20)] for _ in range(2)],
    mistakes={
        "That pairs people in the order given, which is not the cheapest.": lambda a, b: (
            sum(abs(x - y) for x, y in zip(a, b, strict=True)) / len(a)
        ),
        "Groups with close averages can still be far apart.": lambda a, b: (
            abs(sum(a) - sum(b)) / len(a)
        ),
    },
)
def widest_fair_gap(first: list[float], second: list[float]) -> float:
    """The earthmover distance between two groups on a line."""
    # BEGIN SOLUTION
    partners = zip(sorted(first), sorted(second), strict=True)
    return sum(abs(x - y) for x, y in partners) / len(first)
    # END SOLUTION


hw.written(
    r"""
    A driver is assessed by two classifiers, each individually fair for the same metric. Prove that
    giving them the *larger* of the two chances is individually fair. Then show by example that
    flagging them if either of two independent lotteries does, which gives the chance
    $1 - (1 - m)(1 - m')$, need not be.
    """,
    name="larger_chance_proof",
    rubric=[
        "Bounds each of m(x) and m′(x) by the larger chance at y plus d(x, y).",
        "Concludes for the maximum, and uses symmetry for the absolute value.",
        "Gives two people and two classifiers that are each fair.",
        "Computes the combined chances and shows that they differ by more than the distance.",
    ],
    sample=r"""
    Let $M$ be the larger chance. Then $m(x) \le m(y) + d \le M(y) + d$, and likewise for $m'$, so
    $M(x) \le M(y) + d$. Exchanging $x$ and $y$ gives $|M(x) - M(y)| \le d$. For the example, take
    two people at distance 1/2, and let both classifiers give them chances 0 and 1/2. The combined
    chances are 0 and 3/4, which differ by more than 1/2.
    """,
)

hw.written(
    """
    In at most 200 words, propose a metric for the insurer's drivers. Say which facts count and how
    much, name one that you left out on purpose, and describe a pair of drivers whom a reasonable
    critic would say that you have got wrong. Who should have the last word on the metric?
    """,
    name="proposed_metric",
    rubric=[
        "Gives a metric with a scale, so that a distance can be computed for a pair.",
        "Defends leaving out something that would predict claims.",
        "Gives a real counterexample, or shows how an included fact stands in for a group.",
        "Says who should decide, with a reason.",
    ],
    sample="""
    Each at-fault accident in five years adds 0.3 to the distance, each speeding ticket 0.1, and
    each 5,000 miles a year 0.1. I leave out the neighborhood. It predicts theft and collisions, but
    people do not choose it freely, and it stands in for race and income. A critic might offer two
    drivers with equal habits, one of whom has three tickets because her street is patrolled. My
    metric puts them 0.3 apart and would certify treating them differently, so it brings back part
    of what I left out. The insurer should not have the last word, since it gains from any
    distinction that predicts. A regulator should, after publishing the metric and hearing
    objections.
    """,
)
