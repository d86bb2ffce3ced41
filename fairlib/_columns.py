"""Columns as people hold them, turned into pandas. No other module knows of other containers.

Arrays and tensors come in by NumPy's protocol, and polars and Arrow tables a column at a time, so
none of those libraries is imported.
"""

from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from fairlib._inputs import preview

Column: TypeAlias = Any  # a list, an array, a tensor, or a Series or table from any library
Held: TypeAlias = "pd.Series[Any] | pd.DataFrame"


def _array(name: str, column: Column) -> NDArray[Any]:
    try:
        array: NDArray[Any] = np.asanyarray(column)
        return array
    except (RuntimeError, TypeError) as error:  # on a GPU, in a gradient, or in bfloat16
        advice = "If it is a tensor, pass .detach().cpu().float()."
        raise ValueError(f"{name} cannot be read as an array. {advice}") from error


def _from_items(name: str, items: list[Any]) -> Held:
    """A loop over a tensor or an Arrow column collects wrappers, and not plain values."""
    first = items[0] if items else None
    if isinstance(first, pd.Series):
        raise ValueError(f"{name} is a list of columns. Pass table[['race', 'sex']] instead.")
    if hasattr(first, "as_py"):
        items = [item.as_py() for item in items]
    elif hasattr(first, "__array__") and not isinstance(first, np.generic):
        items = [_array(name, item)[()] for item in items]
    if items and isinstance(items[0], list | np.ndarray):
        return pd.DataFrame(list(map(list, items)))
    return pd.Series(items)


def as_pandas(name: str, column: Column) -> Held:
    """A Series, or a DataFrame if there are two dimensions."""
    if isinstance(column, pd.Series | pd.DataFrame):
        return column
    if isinstance(column, pd.Index | pd.api.extensions.ExtensionArray | range):
        return pd.Series(column)
    if isinstance(column, list | tuple):
        return _from_items(name, list(column))
    if hasattr(column, "columns"):
        titles = getattr(column, "column_names", None) or column.columns
        return pd.DataFrame({title: _array(name, column[title]) for title in titles})
    if hasattr(column, "__array__"):
        array = _array(name, column)
        if array.ndim == 1:
            return pd.Series(array, name=getattr(column, "name", None) or None, copy=False)
        if array.ndim == 2:
            return pd.DataFrame(array, copy=False)
    raise ValueError(
        f"{name} is {column!r:.40}, which is not a column. "
        "Pass a list, an array or a Series, as in table['name']."
    )


def line_up(**columns: Column) -> list[Held]:
    """The columns in pandas, once they are seen to describe the same people in the same order."""
    held = {name: as_pandas(name, column) for name, column in columns.items()}
    if len(set(map(len, held.values()))) > 1:
        sizes = ", ".join(f"{name} has {len(column):,} rows" for name, column in held.items())
        raise ValueError(f"The lengths differ: {sizes}. Take all columns from one table.")
    if not all(map(len, held.values())):
        raise ValueError(f"{', '.join(columns)}: there are no rows. Check any filter you applied.")
    indexed = [name for name in columns if held[name] is columns[name]]
    for name in indexed[1:]:
        first, index = held[indexed[0]].index, held[name].index
        if not index.equals(first):
            raise ValueError(
                f"{indexed[0]} and {name} have different indexes ({preview(first[:5])} against "
                f"{preview(index[:5])}), so their rows may be different people. Take both from "
                "one table, or pass .to_numpy() if they match by position."
            )
    return list(held.values())


def single(name: str, column: Held) -> "pd.Series[Any]":
    """One column, which may have come as a table of shape (n, 1)."""
    if isinstance(column, pd.Series):
        return column
    if column.shape[1] != 1:
        advice = " Of predict_proba's two, take [:, 1]." if column.shape[1] == 2 else ""
        raise ValueError(f"{name} has {column.shape[1]} columns. Pass a single column.{advice}")
    return column.iloc[:, 0]


def refuse_missing(name: str, column: "pd.Series[Any]", missing: Any, advice: str) -> None:
    if count := np.count_nonzero(missing):
        is_titled = isinstance(column.name, str) and column.name not in name
        titled = f"{name} (the column {column.name!r})" if is_titled else name
        raise ValueError(
            f"{titled} is missing in {count:,} of {len(column):,} rows (the first is at position "
            f"{np.argmax(missing)}). {advice}: who is left out can change the result."
        )


def complete(name: str, column: Held) -> NDArray[Any]:
    """One column with nothing missing, as an array."""
    values = single(name, column)
    refuse_missing(name, values, values.isna(), "Fill those rows in or drop them yourself")
    return values.to_numpy()
