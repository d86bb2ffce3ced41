from collections.abc import Callable

from fairlib.homework import Dice
from teaching.assignments.slips import (
    OUT_OF_EVERYONE,
    OUT_OF_FLAGGED,
    as_if_out_of_everyone,
    as_if_out_of_flagged,
)
from teaching.grading.assignment import (
    BY_HAND,
    NOT_NEGATIVE,
    SHARE,
    Assignment,
    Numbers,
)


def numbers(dice: Dice) -> Numbers:
    # The Hill is flagged more readily, and neither group's point is in the other's reach.
    tp, fp = dice.roll(160, 175), dice.roll(130, 150)
    valley_tp, valley_fp = dice.roll(45, 60), dice.roll(30, 45)
    return {
        "Hill": [tp, 200 - tp, fp, 300 - fp],
        "Valley": [valley_tp, 100 - valley_tp, valley_fp, 300 - valley_fp],
        "u": dice.roll(5, 30) / 100,
        "v": dice.roll(60, 95) / 100,
    }


hw = Assignment(
    "hw5_derived",
    "Homework 5: Derived classifiers",
    """
    For Chapters 8 and 9. A benefits office flags claims for a fraud review, which delays payment by
    two months. A positive is a false claim. As in the book, $u$ is the chance of a flag after an
    old 0, and $v$ the chance after an old 1. Do not use `fairlib`'s solvers, except to check
    yourself.
    """,
    numbers,
)


@hw.question(
    "Apply your `'u'` and `'v'` to the Hill. Find its new FPR, TPR and PPV.",
    ranges=[SHARE],
    mistakes={
        OUT_OF_FLAGGED: lambda n: [1 - after_lottery(n)[2], *after_lottery(n)[1:]],
        OUT_OF_EVERYONE: lambda n: [
            after_lottery(n)[0] * sum(n["Hill"][2:]) / sum(n["Hill"]),
            *after_lottery(n)[1:],
        ],
        "u and v are swapped.": lambda n: after_lottery({**n, "u": n["v"], "v": n["u"]}),
        "People with an old 0 can be flagged too.": lambda n: after_lottery({**n, "u": 0}),
    },
)
def after_lottery(n: Numbers) -> list[float]:
    # BEGIN SOLUTION
    tp, fn, fp, tn = n["Hill"]
    hits, alarms = n["u"] * fn + n["v"] * tp, n["u"] * tn + n["v"] * fp
    return [alarms / (fp + tn), hits / (tp + fn), hits / (hits + alarms)]
    # END SOLUTION


def _with_slip(n: Numbers, slip: Callable[[list[int]], list[int]]) -> Numbers:
    return {group: slip(n[group]) for group in ("Hill", "Valley")}


@hw.question(
    """
    Sketch the two parallelograms. Their upper edges cross at one point between the ends. Give its
    FPR and TPR, and then the Hill's $v$ and the Valley's $u$ that reach it.
    """,
    ranges=[SHARE],
    mistakes={
        OUT_OF_FLAGGED: lambda n: crossing(_with_slip(n, as_if_out_of_flagged)),
        OUT_OF_EVERYONE: lambda n: crossing(_with_slip(n, as_if_out_of_everyone)),
        "v is the chance of keeping a flag, not of lifting it.": lambda n: [
            1 - x if i == 2 else x for i, x in enumerate(crossing(n))
        ],
        "The FPR comes first.": lambda n: [crossing(n)[i] for i in (1, 0, 2, 3)],
    },
)
def crossing(n: Numbers) -> list[float]:
    # BEGIN SOLUTION
    (t1, q1), (t2, q2) = (
        (tp / (tp + fn), fp / (fp + tn)) for tp, fn, fp, tn in (n["Hill"], n["Valley"])
    )
    # The Hill moves toward "never" and the Valley toward "always":
    # v t1 = t2 + u (1 − t2) and v q1 = q2 + u (1 − q2).
    v = (t2 - q2) / (t1 * (1 - q2) - q1 * (1 - t2))
    return [v * q1, v * t1, v, (v * q1 - q2) / (1 - q2)]
    # END SOLUTION


@hw.question(
    """
    The office refuses to flag anyone who was not flagged before, and asks only for FPR parity. It
    lifts as few of the Hill's flags as it can. Give the Hill's $v$, the expected number of honest
    claimants spared a review, and the expected number of false claims let through as a result.
    """,
    within=[BY_HAND, 0.6, 0.6],
    ranges=[SHARE, NOT_NEGATIVE, NOT_NEGATIVE],
    mistakes={
        OUT_OF_FLAGGED: lambda n: lifting_only(_with_slip(n, as_if_out_of_flagged)),
        OUT_OF_EVERYONE: lambda n: lifting_only(_with_slip(n, as_if_out_of_everyone)),
        "That equalizes the TPRs.": lambda n: lifting_only(
            {group: [n[group][i] for i in (2, 3, 0, 1)] for group in ("Hill", "Valley")}
        ),
        "The lottery cannot tell who is honest, so it lifts some true flags too.": lambda n: [
            *lifting_only(n)[:2],
            0,
        ],
    },
)
def lifting_only(n: Numbers) -> list[float]:
    # BEGIN SOLUTION
    (tp, _, fp, tn), (_, _, valley_fp, valley_tn) = n["Hill"], n["Valley"]
    keep = valley_fp / (valley_fp + valley_tn) / (fp / (fp + tn))
    return [keep, (1 - keep) * fp, (1 - keep) * tp]
    # END SOLUTION


@hw.question(
    "Write the loss of a derived classifier for one group, with unequal costs.",
    cases=lambda dice: [
        dice.rolls(4, 1, 50),
        *(k / 10 for k in dice.rolls(2, 0, 10)),
        *dice.rolls(2, 1, 9),
    ],
    mistakes={
        "The two costs are swapped.": lambda t, u, v, a, b: expected_cost(t, u, v, b, a),
        "That is the total. Divide by the number of people.": lambda t, *rest: (
            expected_cost(t, *rest) * sum(t)
        ),
    },
)
def expected_cost(table: list[int], u: float, v: float, fp_cost: float, fn_cost: float) -> float:
    """The expected cost per person, given the old [TP, FN, FP, TN]."""
    # BEGIN SOLUTION
    tp, fn, fp, tn = table
    missed, wrongly_flagged = tp * (1 - v) + fn * (1 - u), fp * v + tn * u
    return (fn_cost * missed + fp_cost * wrongly_flagged) / sum(table)
    # END SOLUTION


def _two_points(dice: Dice) -> list[list[float]]:
    """Never a target on the parallelogram's edge, where rounding error would decide the answer."""
    while True:
        old = [dice.roll(10, 35) / 101, dice.roll(65, 90) / 101]
        target = [dice.roll(1, 6) / 10, dice.roll(3, 9) / 10]
        if all(min(abs(x), abs(1 - x)) > 1e-6 for x in _unbounded_lottery(old, target)):
            return [old, target]


def _unbounded_lottery(old: list[float], new: list[float]) -> list[float]:
    return [
        (old[1] * new[0] - old[0] * new[1]) / (old[1] - old[0]),
        ((1 - old[0]) * new[1] - (1 - old[1]) * new[0]) / (old[1] - old[0]),
    ]


@hw.question(
    "Run Lemma 8.2 backward. Each point is [FPR, TPR], and the old one is above the diagonal.",
    cases=_two_points,
    mistakes={
        "A probability outside 0 to 1 means that the point is out of reach.": _unbounded_lottery,
        "u comes first.": lambda old, new: (lottery_for(old, new) or [])[::-1] or None,
    },
)
def lottery_for(old: list[float], target: list[float]) -> list[float] | None:
    """The [u, v] that reaches the target, or None if it is outside the parallelogram."""
    # BEGIN SOLUTION
    (q, t), (fpr, tpr) = old, target
    spread = (tpr - fpr) / (t - q)  # v − u, by subtracting the lemma's two equations
    u = fpr - spread * q
    lottery = [round(u, 12), round(u + spread, 12)]  # so that a point on an edge is within reach
    return lottery if all(0 <= chance <= 1 for chance in lottery) else None
    # END SOLUTION


@hw.question(
    """
    With scores there is less to leave to chance. The office can review a fixed share of each
    group's claims, which gives demographic parity. It takes the highest scores first, and people
    with the same score must have the same chance.
    """,
    cases=lambda dice: [dice.rolls(10, 1, 5), dice.roll(1, 8) / 10 + 0.05],
    mistakes={
        "The highest scores are reviewed first.": lambda s, share: chances([-x for x in s], share),
        "The share must come out exactly, so one score needs a lottery.": lambda s, share: [
            chance == 1 for chance in chances(s, share)
        ],
    },
)
def chances(scores: list[int], share: float) -> list[float]:
    """Each person's chance of review, in the order given. Their mean must be share."""
    # BEGIN SOLUTION
    places = share * len(scores)
    left = [places - sum(other > score for other in scores) for score in scores]
    tied = [scores.count(score) for score in scores]
    return [min(1, max(0, room / ties)) for room, ties in zip(left, tied, strict=True)]
    # END SOLUTION


hw.written(
    r"""
    A second official post-processes the first one's derived classifier, with probabilities $u'$ and
    $v'$ and a fresh lottery. There are two things to prove, for two points each.

    **(a)** Prove that the result is itself derived from the original, and find its two
    probabilities.

    **(b)** Show that, within any one group and so long as somebody is still flagged, the first
    official could never have raised the PPV above the original's, when the original has
    $\text{TPR} > \text{FPR} > 0$.
    """,
    name="two_lotteries_proof",
    rubric=[
        "(a) Finds u″ = u·v′ + (1 − u)·u′ and v″ = v·v′ + (1 − v)·u′.",
        "(a) Says why they are probabilities that depend only on the old decision and the group.",
        "(b) Writes the new PPV as an average of the PPV and 1 − NPV, or an equivalent.",
        "(b) Uses TPR > FPR to show that 1 − NPV is the smaller, and concludes.",
    ],
    sample=r"""
    (a) After an old 0 the first lottery gives a 1 with probability $u$, so the final chance is
    $uv' + (1 - u)u'$. After an old 1 it is $vv' + (1 - v)u'$. These are averages of probabilities,
    and depend on nothing else.

    (b) The newly flagged people are a random share of the old flagged, of
    whom a share PPV are positives, and a random share of the old unflagged, of whom
    $1 - \text{NPV}$ are. So the new PPV is an average of those two. Since TPR > FPR, TP/FP exceeds
    FN/TN, so the second is the smaller, and the average cannot exceed the old PPV.
    """,
)

hw.written(
    """
    In at most 200 words, recommend one of three policies to the office: the old classifier, the
    crossing point of Question 2, or the rule of Question 3. Say who is better and worse off, in
    numbers of people, and what it costs in false claims paid. Say whether the office should use the
    neighborhood or a lottery. Write the sentence that you would put in the letter to a flagged
    claimant.
    """,
    name="policy_advice",
    rubric=[
        "Counts the honest claimants who gain or lose in each neighborhood, from the "
        "student's numbers.",
        "Counts the cost in false claims paid, and weighs it against a two-month delay.",
        "Faces the use of the neighborhood and of a lottery.",
        "The sentence for the letter is true of the policy chosen.",
    ],
    sample="""
    I recommend lifting flags only. It spares about a hundred honest Hill claimants a two-month wait
    and harms no claimant, at the cost of paying about as many false claims, which can be recovered
    later. The crossing point keeps more of the catches, but it delays dozens of honest Valley
    claimants whom the classifier had cleared, only so that two rates will match. Both policies use
    the neighborhood and a lottery, and the office should check that it may. A lottery is easier to
    defend when it only ever lets people off. The letter: "An automatic check selected your claim.
    We review only some of those it selects, chosen by lot, and nearly half prove to be honest."
    """,
)
