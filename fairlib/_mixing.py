"""The one linear program: the cheapest mixture of classifiers whose group rates agree.

Using classifier k with probability w[k] gives a cost, and rates, that are the same mixture of the
classifiers' own (Hardt, Price and Srebro, 2016, and Chapter 8). Rates agree to within a tolerance
when all lie between some floor and that floor plus the tolerance. So the program is:

    minimize    Σ_k cost[k] w[k]
    subject to  Σ_k rate[g, k] w[k] = floor + excess[g]     for each rate, and each group g
                Σ_k w[k] = 1, over the classifiers in a menu    for each menu
                w ≥ 0  and  0 ≤ excess ≤ tolerance

A *menu* is a set of classifiers among which one lottery is held. In post-processing each group has
its own menu. In training there is one, because a model decides for everybody.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fairlib import _inputs
from fairlib._checks import Floats
from fairlib._encoding import Names
from fairlib.confusion import RATES, is_linear, terms
from fairlib.groups import CRITERIA

SOLVER_OPTIONS = {
    "output_flag": False,
    "simplex_scale_strategy": 0,  # rates need no scaling, and undoing it costs accuracy
    "small_matrix_value": 1e-12,
    "primal_feasibility_tolerance": 1e-10,
    "dual_feasibility_tolerance": 1e-10,
}
NEGLIGIBLE = 1e-12


def constrained_rates(criterion: str | None, names: Names, counts: NDArray[Any]) -> tuple[str, ...]:
    """The rates that a criterion equalizes, once it is seen that the program can equalize them."""
    rates = _inputs.choice("criterion", criterion, {None: (), **CRITERIA})
    for rate in rates:
        if not is_linear(rate):
            linear = [name for name in CRITERIA if all(map(is_linear, CRITERIA[name]))]
            raise ValueError(
                f"criterion {criterion!r} is not linear: the denominator of {rate} counts "
                f"decisions, so it changes with the rule. Choose from {_inputs.preview(linear)}."
            )
        _, denominators = terms(counts, rate)
        if (denominators == 0).any():
            raise ValueError(
                f"criterion {criterion!r} needs the {RATES[rate].label.lower()} of group "
                f"{_inputs.preview(names[denominators == 0])}, which has nobody in its "
                "denominator. Merge or leave out that group, or choose another criterion."
            )
    return rates


def _equations(rates: Sequence[Any], menu: NDArray[np.intp]) -> tuple[Any, Floats]:
    """The program's equations, as left @ unknowns = right.

    The unknowns are the weights, then a floor for each rate, then the excesses.
    """
    from scipy import sparse  # slow to import

    classifiers = np.arange(len(menu))
    sums = sparse.coo_array((np.ones(len(menu)), (menu, classifiers)))
    if not rates:
        return sums.tocsr(), np.ones(sums.shape[0])
    all_rates = sparse.vstack([sparse.coo_array(rate) for rate in rates])
    floors = sparse.block_diag([np.ones((rate.shape[0], 1)) for rate in rates])
    excesses = sparse.eye_array(all_rates.shape[0])
    blocks: Any = [[all_rates, -floors, -excesses], [sums, None, None]]
    right = np.append(np.zeros(all_rates.shape[0]), np.ones(sums.shape[0]))
    return sparse.block_array(blocks, format="csr"), right


class Program:
    """The program above, for the solver HiGHS.

    Each of `rates` is a matrix with a row for each group and a column for each classifier, and
    menu[k] is the number of classifier k's menu. The solver remembers its last answer, so solving
    again after a small change is quick.
    """

    def __init__(self, cost: Floats, rates: Sequence[Any], menu: NDArray[np.intp]) -> None:
        from highspy import Highs  # slow to import

        self._left, self._right = _equations(rates, menu)
        self._groups_per_rate = [rate.shape[0] for rate in rates]
        unknowns = np.arange(self._left.shape[1])
        self._weights, floors, self._excesses = np.split(
            unknowns, np.cumsum([len(cost), len(rates)])
        )

        self._solver: Any = Highs()
        for option, value in SOLVER_OPTIONS.items():
            self._solver.setOptionValue(option, value)
        lowest = np.zeros(len(unknowns))
        lowest[floors] = -np.inf
        self._solver.addVars(len(unknowns), lowest, np.full(len(unknowns), np.inf))
        self._set_cost(cost)
        left, right = self._left, self._right
        self._solver.addRows(
            len(right), right, right, left.nnz, left.indptr, left.indices, left.data
        )

    def _set_cost(self, cost: Floats) -> None:
        self._solver.changeColsCost(len(cost), self._weights, cost)

    def _set_bounds(self, unknowns: NDArray[np.intp], lowest: Floats, highest: Floats) -> None:
        self._solver.changeColsBounds(len(unknowns), unknowns, lowest, highest)

    def _solve(self) -> Floats:
        """The weights. An answer is returned only after it is checked against the equations."""
        # Starting from the last answer now and then fails. Then solve from scratch.
        for presolve in ("off", "on"):
            self._solver.setOptionValue("presolve", presolve)
            self._solver.run()
            if self._solver.getModelStatus().name == "kOptimal":
                answer = np.array(self._solver.getSolution().col_value)
                weights = answer[self._weights]
                answer[self._weights] = np.where(weights < NEGLIGIBLE, 0, weights)
                if np.abs(self._left @ answer - self._right).max() < _inputs.SLACK / 4:
                    return np.asarray(answer[self._weights])
            self._solver.clearSolver()
        raise ArithmeticError(
            "The linear program could not be solved to nine digits. If there are sample weights, "
            "they probably span too many orders of magnitude: trim the extreme ones."
        )

    def cheapest(self, tolerance: float) -> Floats:
        """The best weights at this tolerance."""
        zeros = np.zeros(len(self._excesses))
        self._set_bounds(self._excesses, zeros, zeros + tolerance)
        return self._solve()

    def multipliers(self) -> list[Floats]:
        """The Lagrange multipliers of the last answer: for each rate, one for each group.

        A multiplier is what raising that group's rate by 1 would add to the cost.
        """
        duals = np.array(self._solver.getSolution().row_dual)
        *for_each_rate, _for_the_menus = np.split(
            -duals, np.cumsum(self._groups_per_rate, dtype=int)
        )
        return for_each_rate

    def break_ties(self, second_cost: Floats) -> Floats:
        """Among mixtures as cheap as the last answer, the one with the least second cost."""
        last = self._solver.getSolution()
        # The solver reports what moving each unknown would cost. Fix each one where that is not 0.
        pinned = np.flatnonzero(np.abs(last.col_dual) > NEGLIGIBLE)
        values = np.array(last.col_value)[pinned]
        self._set_bounds(pinned, values, values)
        self._set_cost(second_cost)
        return self._solve()
