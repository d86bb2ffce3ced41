"""Checks on a caller's options. A refusal names the argument and the remedy."""

import math
import unicodedata
from collections.abc import Hashable, Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from numbers import Real
from typing import Any, TypeAlias, TypeVar

import numpy as np

Choice = TypeVar("Choice")
Seed: TypeAlias = "int | np.random.Generator | None"  # every random_state, always a keyword

# Weighted and expected counts carry rounding error, so comparisons forgive this much.
SLACK = 1e-9


def preview(values: Iterable[object], most: int = 4) -> str:
    """A few values, as they would be typed."""
    first = [v.item() if isinstance(v, np.generic) else v for v in islice(values, most + 1)]
    shown = ", ".join(map(repr, first[:most]))
    return f"{shown}, …" if len(first) > most else shown


def choice(name: str, key: Any, options: Mapping[Any, Choice]) -> Choice:
    """The option with this key."""
    if not isinstance(key, Hashable) or key not in options:
        raise ValueError(f"There is no {name} {key!r}. Choose from {preview(options, most=12)}.")
    return options[key]


def number(name: str, value: Any, *, low: float, high: float) -> Fraction:
    """A finite number in a range, read as the decimal that was typed: 0.1 is one tenth."""
    is_number = isinstance(value, Real | Decimal) and not isinstance(value, bool)
    if not (is_number and math.isfinite(value) and low <= value <= high):
        span = f"from {low} to {high}" if high < math.inf else f"of at least {low}"
        span = f" {span}" if low > -math.inf else ""
        raise ValueError(f"{name} is {preview([value])}. Give one finite number{span}.")
    return Fraction(str(value))


def whole_number(name: str, value: Any, *, low: int, high: float = math.inf) -> int:
    """A whole number in a range."""
    if number(name, value, low=low, high=high).denominator != 1:
        raise ValueError(f"{name} is {value}. Give a whole number.")
    return int(value)


def shares(**values: Any) -> None:
    """Insist on numbers from 0 to 1. An undefined rate (nan) passes, and stays undefined."""
    for name, value in values.items():
        if not (isinstance(value, float) and math.isnan(value)):
            number(name, value, low=0, high=1)


def spelling(name: object) -> Hashable:
    """A name without regard to case, surrounding spaces or type."""
    if isinstance(name, tuple):
        return tuple(map(spelling, name))
    return unicodedata.normalize("NFC", str(name)).strip().casefold()


def distinct_names(argument: str, names: Iterable[Any]) -> None:
    """Refuse two spellings of what is probably one group."""
    seen: dict[Hashable, Any] = {}
    for name in names:
        twin = seen.setdefault(spelling(name), name)
        if twin != name:
            raise ValueError(
                f"{argument} holds both {twin!r} and {name!r}, which differ only in case, spacing "
                "or type. Spell each group one way, as with .str.strip().str.lower()."
            )
