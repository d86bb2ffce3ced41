"""What a homework notebook needs: each student's own numbers, and checks on the practice table."""

import base64
import contextlib
import copy
import hashlib
import json
import math
from collections.abc import Callable, Iterable, Iterator, Sequence, ValuesView
from itertools import count, cycle, repeat
from typing import Any

import numpy as np
import pandas as pd

from fairlib import _handing_in
from fairlib.confusion import Confusion


def tidy(text: Any) -> str:
    """A term or an id, without regard to case or spaces."""
    return "".join(str(text).split()).casefold()


class Dice:
    """Whole numbers that look random, and depend only on the words given.

    They come from a hash, because a library's generator may change between versions.

    >>> Dice("Spring 2027", "0042").rolls(3, 1, 6) == Dice("spring2027", "0042").rolls(3, 1, 6)
    True
    """

    def __init__(self, *words: Any) -> None:
        self._key, self._turn = "|".join(map(tidy, words)), count()

    def roll(self, low: int, high: int) -> int:
        """A number from low to high, both included."""
        digest = hashlib.sha256(f"{self._key}|{next(self._turn)}".encode()).digest()
        return low + int.from_bytes(digest) % (high - low + 1)

    def rolls(self, times: int, low: int, high: int) -> list[int]:
        """Several such numbers."""
        return [self.roll(low, high) for _ in range(times)]


def plain(value: Any) -> Any:
    """An answer as floats, text, None and lists, which have no say in how they are compared."""
    if isinstance(value, Confusion):
        return plain(value.cells)
    if isinstance(value, pd.DataFrame):
        return plain(value.to_numpy())
    if hasattr(value, "tolist"):  # NumPy, pandas and SymPy all have it
        return plain(value.tolist())
    if value is None or value is Ellipsis or value is pd.NA:
        return None
    if isinstance(value, str):
        return str(value)
    if isinstance(value, Sequence | Iterator | ValuesView):
        return [plain(item) for item in value]
    return _plain_number(value)


def _plain_number(value: Any) -> Any:
    """A float from any kind of number, such as a fraction or an exact root."""
    if isinstance(value, complex) and value.imag == 0:
        value = value.real
    if hasattr(value, "__float__"):
        with contextlib.suppress(TypeError, ValueError, OverflowError):
            number = float(value)
            return None if math.isnan(number) else number
    return {"unreadable": True}


def _for_each(tolerance: Any) -> Iterable[float]:
    return repeat(tolerance) if isinstance(tolerance, int | float) else tolerance


def same(answer: Any, expected: Any, tolerance: Any) -> bool:
    """Whether two plain values agree. A list may have a tolerance for each entry."""
    if isinstance(expected, list):
        return (
            isinstance(answer, list)
            and len(answer) == len(expected)
            and all(map(same, answer, expected, _for_each(tolerance)))
        )
    if isinstance(expected, float):
        return isinstance(answer, float) and bool(abs(answer - expected) <= tolerance)
    return bool(answer == expected)


def entries(value: Any) -> list[Any]:
    """A plain value's entries in one list, however they are nested."""
    if isinstance(value, list):
        return [entry for item in value for entry in entries(item)]
    return [value]


def _same_shape(answer: Any, expected: Any) -> bool:
    """Whether an answer has lists of the right lengths, whatever is in them."""
    if isinstance(answer, list) and isinstance(expected, list):
        return len(answer) == len(expected) and all(map(_same_shape, answer, expected))
    return not isinstance(answer, list) and not isinstance(expected, list)


def right_entries(answer: Any, expected: Any, tolerance: Any) -> list[bool]:
    """Which entries agree. None does if the lists have different lengths."""
    wanted = entries(expected)
    if not _same_shape(answer, expected):
        return [False] * len(wanted)
    return list(map(same, entries(answer), wanted, _for_each(tolerance)))


def _has_percentages(answer: Any, expected: Any, tolerance: Any) -> bool:
    """Whether every wrong entry would be right if it were divided by 100."""
    hundredths = [x / 100 if isinstance(x, float) else x for x in entries(answer)]
    as_given = right_entries(entries(answer), entries(expected), tolerance)
    as_shares = right_entries(hundredths, entries(expected), tolerance)
    return all(given or share for given, share in zip(as_given, as_shares, strict=True))


def _shape_wanted(answer: Any, expected: list[Any]) -> str:
    if _same_shape(answer, expected) and None in entries(answer):
        return f"Entry {entries(answer).index(None) + 1} is still blank."
    return f"Give a list of {' lists of '.join(map(str, np.shape(expected)))} numbers."


def _slip_in_numbers(answer: list[float], expected: list[float], tolerance: Any) -> str:
    right = right_entries(answer, expected, tolerance)
    wrong = [str(place) for place, is_right in enumerate(right, 1) if not is_right]
    hint = f"Look again at entr{'ies' if len(wrong) > 1 else 'y'} {', '.join(wrong)}."
    if same(np.abs(answer).tolist(), np.abs(expected).tolist(), tolerance):
        return f"{hint} Check the sign."
    if same(sorted(answer), sorted(expected), np.min(tolerance)):
        return f"{hint} Check the order."
    return hint


def _slip_in_function(answers: list[Any], expected: list[Any], tolerance: float) -> str:
    def agree_under(change: Callable[[list[float]], Any]) -> bool:
        def changed(values: list[Any]) -> Any:
            return plain([change([x for x in entries(each) if x is not None]) for each in values])

        return same(changed(answers), changed(expected), tolerance)

    if agree_under(np.abs):
        return "Check the sign."
    if agree_under(sorted):
        return "Check the order."
    return "That is not right, and it is not one of the usual slips."


def advice(answer: Any, check: dict[str, Any]) -> str | None:
    """None if the answer is right, and otherwise a hint that does not give it away."""
    expected, tolerance, is_function = check["expected"], check["tolerance"], "cases" in check
    if same(answer, expected, tolerance):
        return None
    for hint, wrong in check["mistakes"].items():
        if same(answer, wrong, tolerance):
            return str(hint)
    if all(entry is None for entry in entries(answer)):
        return "There is no answer yet."
    if not same(answer, expected, math.inf):
        if is_function:
            return "It returns something other than was asked for, at least in an edge case."
        return _shape_wanted(answer, expected)
    if _has_percentages(answer, expected, tolerance):
        return "Give shares from 0 to 1, not percentages."
    if same(answer, expected, np.add(tolerance, 0.005)):
        return "Very close. Did you round along the way?"
    if is_function:
        return _slip_in_function(answer, expected, tolerance)
    return _slip_in_numbers(entries(answer), entries(expected), tolerance)


def _function_advice(name: str, function: Callable[..., Any], check: dict[str, Any]) -> str | None:
    """As `advice`, with the first practice input that goes wrong."""
    answers: list[Any] = []
    first_wrong = ""
    for case, expected in zip(check["cases"], check["expected"], strict=True):
        call = f"{name}({', '.join(map(repr, case))})"
        try:
            result = function(*copy.deepcopy(case))  # a copy, in case the function changes it
        except Exception as error:
            return f"{call} raises {type(error).__name__}: {error}"
        answers.append(plain(result))
        if not first_wrong and not same(answers[-1], expected, check["tolerance"]):
            first_wrong = "" if result is Ellipsis else f" Look at {call}, which gives {result!r}."
    if first_wrong and all(answer is None for answer in answers):
        return "It returns nothing. Does it print where it should return?"
    hint = advice(answers, check)
    return f"{hint}{first_wrong}" if hint else None


def _form_advice(answer: Any, check: dict[str, Any]) -> str | None:
    """What can be said of an answer on the student's own numbers without knowing the right one."""
    numbers = entries(answer)
    if all(entry is None for entry in numbers):
        return "There is no answer yet."
    if not same(answer, check["expected"], math.inf):
        return _shape_wanted(answer, check["expected"])
    practice = entries(check["expected"])
    is_rounded = all(round(number, 2) == number for number in numbers)
    if same(answer, check["expected"], np.add(check["tolerance"], 0.005 if is_rounded else 0)):
        return "That is the answer for the practice numbers. Work it again on your own."
    for place, (number, (low, high)) in enumerate(zip(numbers, cycle(check["ranges"])), 1):
        if low is not None and number < low - 1e-9:
            return f"Entry {place} cannot be below {low}."
        if high is not None and number > high + 1e-9:
            question = " Is it a percentage?" if high == 1 else ""
            return f"Entry {place} cannot be above {high}.{question}"
    if is_rounded and all(0 < abs(x) < 1 and round(x, 2) != x for x in practice):
        return "Give at least three decimals."
    return None


class Checker:
    """Self-checks on the practice numbers. The answers are packed, to spoil nothing."""

    def __init__(self, packed: str) -> None:
        self._checks = json.loads(base64.b64decode(packed))
        self._assignment, self._identity = "", ["", ""]

    def __call__(self, name: str, answer: Any) -> None:
        check = self._checks[name]
        if "cases" in check:
            hint = _function_advice(name, answer, check)
        else:
            hint = advice(plain(answer), check)
        print(f"Not yet. {hint}" if hint else "Right, on the practice numbers.")

    def remember(self, assignment: str, term: Any, student_id: Any) -> None:
        """Note whose numbers were drawn, so that a later change of term or id is noticed."""
        self._assignment, self._identity = assignment, [tidy(term), tidy(student_id)]
        _handing_in.remember(assignment, self._identity)

    def before_handing_in(self, notebook: dict[str, Any]) -> None:
        """Look for slips of form in the notebook's variables. It cannot tell a right value."""
        term, student_id = notebook.get("TERM", ""), notebook.get("STUDENT_ID", "")
        slips = _handing_in.identity_slips(term, student_id)
        if not slips and [tidy(term), tidy(student_id)] != self._identity:
            slips.append("TERM or STUDENT_ID has changed. Run all the cells, for your new numbers.")
        for name, check in self._checks.items():
            if name not in notebook:
                hint: str | None = "There is no answer yet. Has its cell been run?"
            elif "cases" in check:
                hint = _function_advice(name, notebook[name], check)
            else:
                hint = _form_advice(plain(notebook[name]), check)
            if hint:
                slips.append(f"Question {check['number']} ({name}): {hint}")
        _handing_in.report(slips, self._assignment, self._identity, notebook)


def show(practice: dict[str, Any], mine: dict[str, Any], *identity: str) -> None:
    """Print the practice numbers, and the student's own once they have said who they are."""
    print("Practice numbers", *(f"  {name}: {value}" for name, value in practice.items()), sep="\n")
    if all(map(tidy, identity)):
        print("Your numbers", *(f"  {name}: {value}" for name, value in mine.items()), sep="\n")
    else:
        print("To get your own numbers, fill in TERM and STUDENT_ID above and run both cells.")
