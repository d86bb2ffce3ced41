"""Numbering the groups 0, 1, 2, …, so that counting them is arithmetic."""

import warnings
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from fairlib._checks import Floats
from fairlib._columns import Held, refuse_missing
from fairlib._inputs import distinct_names, preview

Codes: TypeAlias = NDArray[np.integer[Any]]  # of the smallest type that fits: widen to multiply
Names: TypeAlias = "pd.Index[Any]"

KEEP_THEM = 'To keep those people as a group, call them "Unknown", with'
MOST_GROUPS_TO_FIT = 5_000
MANY_NUMBERS = 50  # more distinct numbers than this are probably a measurement


class Encoded(NamedTuple):
    """Row i is in the group names[codes[i]]. The names are sorted."""

    codes: Codes
    names: Names


def _without_gaps(codes: Codes, names: Names) -> Encoded:
    """Drop the names that nobody has."""
    occurs = np.zeros(len(names), dtype=bool)
    occurs[codes] = True
    small = np.min_scalar_type(len(names))
    if occurs.all():
        return Encoded(codes.astype(small), names)
    return Encoded((np.cumsum(occurs) - 1).astype(small)[codes], names[occurs])


def _refuse_missing(name: str, values: "pd.Series[Any]", codes: Codes) -> None:
    """pandas gives a missing value the code −1."""
    refuse_missing(name, values, codes < 0, f'{KEEP_THEM} .astype(object).fillna("Unknown")')


def _numbered(name: str, values: "pd.Series[Any]") -> Encoded:
    """Categories and small whole numbers are codes already. Anything else must be hashed."""
    if isinstance(values.dtype, pd.CategoricalDtype):
        codes = values.cat.codes.to_numpy()
        _refuse_missing(name, values, codes)
        return _without_gaps(codes, values.cat.categories)
    is_in_numpy = isinstance(values.array, pd.arrays.NumpyExtensionArray)
    array = np.asarray(values) if is_in_numpy else values.array  # bare, text hashes twice as fast
    is_whole = isinstance(array, np.ndarray) and array.dtype.kind == "i"
    if is_whole and np.min(array) >= 0 and (largest := int(np.max(array))) < len(array):
        return _without_gaps(np.asarray(array), pd.Index(np.arange(largest + 1)))
    codes, found = pd.factorize(array, size_hint=4096)
    _refuse_missing(name, values, codes)
    rank, names = pd.factorize(found, sort=True)
    return Encoded(rank.astype(np.min_scalar_type(len(names))).take(codes), pd.Index(names))


def _encode(name: str, values: "pd.Series[Any]") -> Encoded:
    codes, found = _numbered(name, values)
    names = pd.Index(np.asarray(found), name=values.name).infer_objects()
    if not pd.api.types.is_numeric_dtype(names):
        spelled = names.tolist()
        is_blank = np.array([not str(group).strip() for group in spelled])
        if is_blank.any():
            advice = f'{KEEP_THEM} .astype(str).str.strip().replace("", "Unknown")'
            refuse_missing(name, values, is_blank[codes], advice)
        distinct_names(name, spelled)
    elif len(names) > MANY_NUMBERS and not isinstance(values.dtype, pd.CategoricalDtype):
        warnings.warn(
            f"{name} holds {len(names):,} different numbers, and each is a group. Put a "
            'measurement in bands with pd.cut. If they are codes, use .astype("category").',
            stacklevel=4,
        )
    return Encoded(codes, names)


def attributes(name: str, table: Held) -> dict[Any, Encoded]:
    """Each column of a table, under its title."""
    if not isinstance(table, pd.DataFrame) or table.empty or table.columns.has_duplicates:
        raise ValueError(
            f"{name} must be a DataFrame with at least one column and no title repeated, as in "
            "table[['race', 'sex']]."
        )
    return {title: _encode(f"{name}[{title!r}]", values) for title, values in table.items()}


def combinations(columns: list[Codes]) -> tuple[Codes, list[Codes]]:
    """Number the combinations that occur, in sorted order, and give each column's code in each."""
    combined, size = np.zeros(len(columns[0]), dtype=np.int64), 1
    for codes in columns:
        values = int(codes.max()) + 1
        if size * values >= 2**63:  # renumber before the numbers outgrow their type
            combined, size = pd.factorize(combined, sort=True)[0], len(combined)
        combined, size = combined * values + codes, size * values
    combined, distinct = pd.factorize(combined, sort=True)
    example = np.empty(len(distinct), dtype=np.intp)
    example[combined] = np.arange(len(combined))
    return combined, [codes[example] for codes in columns]


def groups(column: Held, name: str = "groups") -> Encoded:
    """One column's groups, or in a table the combinations that occur."""
    if isinstance(column, pd.Series):
        return _encode(name, column)
    columns = list(attributes(name, column).values())
    if len(columns) == 1:
        return columns[0]
    codes, parts = combinations([each.codes for each in columns])
    levels = [each.names[part] for each, part in zip(columns, parts, strict=True)]
    return Encoded(codes, pd.MultiIndex.from_arrays(levels))


def groups_to_fit(column: Held, weights: Floats | None, name: str = "groups") -> Encoded:
    """Like `groups`, where each is to get a curve or a constraint of its own."""
    codes, names = groups(column, name)
    if len(names) > MOST_GROUPS_TO_FIT:
        raise ValueError(
            f"{name} holds {len(names):,} groups ({preview(names)}), and the most is "
            f"{MOST_GROUPS_TO_FIT:,}. Check that it is not an id or a number, or merge some."
        )
    if weights is not None and (weightless := np.bincount(codes, weights) == 0).any():
        raise ValueError(
            f"sample_weight is 0 for everyone in group {preview(names[weightless])}. Give the "
            "group some weight, or leave its rows out."
        )
    return Encoded(codes, names)


def in_the_order_of(known: Names, names: Names) -> Names:
    """Groups with their attributes in a known order, since (True, False) may be two things."""
    ours, theirs = list(known.names), list(names.names)
    if ours == theirs or (len(ours) == len(theirs) and None in ours + theirs):
        return names
    if isinstance(names, pd.MultiIndex) and set(ours) == set(theirs):
        return names.reorder_levels(ours)
    if len(ours) == len(theirs) == 1 and not pd.api.types.is_numeric_dtype(names):
        return names  # words say what they are, whatever their column is called
    raise ValueError(
        f"These groups come from the columns {theirs}, and the earlier ones from {ours}. Use the "
        "same columns, or, if they mean the same, give them the same titles with .rename."
    )


def known_groups(column: Held, known: Names) -> NDArray[np.intp]:
    """Each row's place among the groups that were met in fitting."""
    codes, names = groups(column)
    names = in_the_order_of(known, names)
    place = {group: place for place, group in enumerate(known)}
    if unseen := [group for group in names if group not in place]:
        raise ValueError(
            f"groups holds {preview(unseen)}, which the rule has never seen. It was fitted on "
            f"{preview(known, most=12)}. Fit it again on rows that include every group."
        )
    return np.array([place[group] for group in names])[codes]
