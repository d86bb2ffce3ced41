import fairlib as fl
from fairlib.homework import Dice
from teaching.assignments.slips import OUT_OF_EVERYONE, OUT_OF_FLAGGED
from teaching.grading.assignment import BY_HAND, NOT_NEGATIVE, SHARE, Assignment, Numbers


def numbers(dice: Dice) -> Numbers:
    return {
        "Hill base rate": dice.roll(350, 500) / 1000,
        "Valley base rate": dice.roll(100, 300) / 1000,
        "ppv": dice.roll(62, 85) / 100,
        "fnr": dice.roll(15, 45) / 100,
        "fpr": dice.roll(10, 30) / 100,
    }


hw = Assignment(
    "hw4_impossibility",
    "Homework 4: Impossibility",
    """
    For Chapters 5 and 6. A city screens reports to its child welfare office. A positive is a family
    with a confirmed problem within a year, and a positive decision is an investigation.
    """,
    numbers,
)

_BASE_RATES = ("Hill base rate", "Valley base rate")


@hw.question(
    """
    The city requires your `'ppv'` and `'fnr'` in both neighborhoods. Per 1,000 reports, how many
    families on average are investigated needlessly in the Hill, and in the Valley? Then give the
    Hill's FPR divided by the Valley's.
    """,
    within=[0.6, 0.6, 10 * BY_HAND],
    ranges=[(0, 1000), (0, 1000), NOT_NEGATIVE],
    mistakes={
        OUT_OF_FLAGGED: lambda n: [*needless_visits(n)[:2], 1],
        "The FPRs are in the ratio of the odds, not of the base rates.": lambda n: [
            *needless_visits(n)[:2],
            n["Hill base rate"] / n["Valley base rate"],
        ],
        "Those are per 1,000 negatives, not per 1,000 reports.": lambda n: [
            *(
                1000 * fl.implied_fpr(base_rate=n[p], ppv=n["ppv"], fnr=n["fnr"])
                for p in _BASE_RATES
            ),
            needless_visits(n)[2],
        ],
    },
)
def needless_visits(n: Numbers) -> list[float]:
    # BEGIN SOLUTION
    p1, p2 = n["Hill base rate"], n["Valley base rate"]
    per_positive = (1 - n["fnr"]) * (1 - n["ppv"]) / n["ppv"]
    return [1000 * p1 * per_positive, 1000 * p2 * per_positive, p1 / (1 - p1) / (p2 / (1 - p2))]
    # END SOLUTION


@hw.question(
    """
    A vendor publishes your `'ppv'`, `'fnr'` and `'fpr'` for a third neighborhood, and keeps the
    rest secret. Find the base rate, the selection rate and the NPV there.
    """,
    ranges=[SHARE],
    mistakes={
        "Your first number is the odds, p / (1 - p).": lambda n: [
            n["fpr"] * n["ppv"] / (1 - n["ppv"]) / (1 - n["fnr"]),
            *secrets_out(n)[1:],
        ]
    },
)
def secrets_out(n: Numbers) -> list[float]:
    # BEGIN SOLUTION
    odds = n["fpr"] * n["ppv"] / ((1 - n["ppv"]) * (1 - n["fnr"]))
    p = odds / (1 + odds)
    s = p * (1 - n["fnr"]) + (1 - p) * n["fpr"]
    return [p, s, (1 - p) * (1 - n["fpr"]) / (1 - s)]
    # END SOLUTION


@hw.question(
    """
    Now the city uses a score that is calibrated in both neighborhoods. In the Hill, the positives'
    mean score $g$ is 1 minus your `'fnr'`. The city arranges the same $g$ in the Valley. Find the
    negatives' mean score $h$ in the Hill and in the Valley.
    """,
    ranges=[SHARE],
    mistakes={
        "Lemma 6.5 has 1 - g in it, not g.": lambda n: mean_scores({**n, "fnr": 1 - n["fnr"]}),
        "Divide by the share of negatives.": lambda n: [n[p] * n["fnr"] for p in _BASE_RATES],
    },
)
def mean_scores(n: Numbers) -> list[float]:
    # BEGIN SOLUTION
    base_rates = n["Hill base rate"], n["Valley base rate"]
    return [p * n["fnr"] / (1 - p) for p in base_rates]
    # END SOLUTION


@hw.question(
    """
    Some wishes cannot be granted even in one group. Theorem 5.3, Chouldechova's identity, gives the
    FPR from the base rate, the PPV and the FNR. Solve it for the FNR.
    """,
    cases=lambda dice: [dice.roll(11, 59) / 101, dice.roll(3, 9) / 10, dice.roll(1, 4) / 10],
    mistakes={
        "An FNR below 0 means that no such table exists.": lambda p, ppv, q: (
            1 - q * ppv * (1 - p) / (p * (1 - ppv))
        )
    },
)
def forced_fnr(base_rate: float, ppv: float, fpr: float) -> float | None:
    """The FNR that these force, or None if no table has them."""
    # BEGIN SOLUTION
    true_flags = (1 - base_rate) * fpr * ppv / (1 - ppv)
    return 1 - true_flags / base_rate if true_flags <= base_rate else None
    # END SOLUTION


def _fraction(dice: Dice) -> list[int]:
    return [dice.roll(1, (below := dice.roll(2, 8)) - 1), below]


@hw.question(
    """
    Examples are best in whole people. Each argument is a fraction strictly between 0 and 1, given
    as [numerator, denominator]. You may find `fractions.Fraction` and `math.lcm` useful.
    """,
    cases=lambda dice: [_fraction(dice) for _ in range(3)],
    mistakes={
        "That table has the right rates, but a smaller one does too.": lambda p, t, q: [
            cell * p[1] * t[1] * q[1] / sum(smallest_table(p, t, q))
            for cell in smallest_table(p, t, q)
        ]
    },
)
def smallest_table(base_rate: list[int], tpr: list[int], fpr: list[int]) -> list[int]:
    """The [TP, FN, FP, TN] with the fewest people that has exactly these rates."""
    # BEGIN SOLUTION
    (a, b), (c, d), (e, f) = base_rate, tpr, fpr
    cells = [a * c * f, a * (d - c) * f, (b - a) * e * d, (b - a) * (f - e) * d]
    common = next(k for k in range(min(cells), 0, -1) if all(x % k == 0 for x in cells))
    return [cell // common for cell in cells]
    # END SOLUTION


def _false_alarms(scores: list[float]) -> float:
    return sum(1 - v for v in scores if v >= 0.5)


def _people(dice: Dice) -> list[list[float]]:
    return [[k / 10 for k in dice.rolls(8, 1, 9)], [k / 10 for k in dice.rolls(8, 1, 9)]]


@hw.question(
    """
    A calibrated score lets you audit without outcomes, since a person with score $v$ counts as $v$
    of a positive and $1 - v$ of a negative. Both groups are flagged from a score of 0.5, included.
    """,
    cases=_people,
    mistakes={
        "A score of exactly 0.5 is flagged.": lambda *groups: expected_fpr_gap(
            *([v - 1e-9 for v in scores] for scores in groups)
        ),
        OUT_OF_FLAGGED: lambda a, b: (
            _false_alarms(a) / max(1, sum(v >= 0.5 for v in a))
            - _false_alarms(b) / max(1, sum(v >= 0.5 for v in b))
        ),
        OUT_OF_EVERYONE: lambda a, b: _false_alarms(a) / len(a) - _false_alarms(b) / len(b),
        "That is the gap in selection rates.": lambda a, b: (
            sum(v >= 0.5 for v in a) / len(a) - sum(v >= 0.5 for v in b) / len(b)
        ),
    },
)
def expected_fpr_gap(first: list[float], second: list[float]) -> float:
    """The first group's expected FPR minus the second's, from their calibrated scores."""
    # BEGIN SOLUTION
    fprs = [
        sum(1 - v for v in scores if v >= 0.5) / sum(1 - v for v in scores)
        for scores in (first, second)
    ]
    return fprs[0] - fprs[1]
    # END SOLUTION


hw.written(
    r"""
    For a table with no empty cell, prove that

    $$\frac{\text{PPV}}{1 - \text{PPV}} \cdot \frac{\text{NPV}}{1 - \text{NPV}} =
    \frac{\text{TPR}}{\text{FNR}} \cdot \frac{\text{TNR}}{\text{FPR}}.$$

    Deduce that, under equalized odds, the group with the higher PPV has the lower NPV. Then show
    that if any three of FPR, FNR, PPV and NPV agree between two such tables, so does the fourth.
    """,
    name="odds_ratio_proof",
    rubric=[
        "Shows that both sides equal (TP × TN)/(FP × FN).",
        "Notes that x/(1 − x) is increasing, so that it fixes x.",
        "Deduces the opposite ordering of PPV and NPV.",
        "Deduces the last claim, for any choice of the three.",
    ],
    sample=r"""
    The four ratios are TP/FP, TN/FN, TP/FN and TN/FP, so both sides are TP·TN over FP·FN. Under
    equalized odds the right side is the same in both groups, so if one factor on the left is larger
    the other is smaller. Since $x/(1 - x)$ increases with $x$, a higher PPV means a lower NPV. Each
    of the four factors is positive and is a one-to-one function of just one of the four rates, so
    any three rates fix the remaining factor, and with it the remaining rate.
    """,
)

hw.written(
    """
    A council member drafts a law: "Any screening tool shall have equal FPR, FNR and PPV in all
    neighborhoods." In at most 200 words, explain what the law would do, and whether going back to
    caseworkers would escape the problem. Write a better clause, and say what it gives up and who
    bears that.
    """,
    name="better_clause",
    rubric=[
        "Explains that at different base rates the law bans every realistic tool.",
        "Notes that the caseworkers who would replace the tool are bound by the same arithmetic.",
        "Proposes a clause that can be met: a chosen rate, a tolerance or a duty to report.",
        "Says what that clause gives up, and who bears it.",
    ],
    sample="""
    Problems are confirmed at different rates in our neighborhoods, so no tool that ever
    investigates a family needlessly can meet all three demands. The law would be a ban. The
    caseworkers who took over would have unequal rates too, and nobody would measure them. I
    suggest: "Whoever screens reports, person or program, shall publish each neighborhood's error
    rates and PPV every year, and shall explain any gap in FPR above five points, and what was tried
    to reduce it." This protects families from needless investigation unevenly borne. It accepts
    that an investigation will be better founded in some places than in others, and that more Hill
    children may be missed.
    """,
)
