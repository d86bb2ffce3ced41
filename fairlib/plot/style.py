"""One look for the whole book: each group keeps its color, and a shape repeats the color."""

import math
import textwrap
from collections.abc import Hashable, Iterable, Sized
from itertools import cycle
from typing import NamedTuple

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

INK = "#24303c"
MUTED = "#5f6b77"
FAINT = "#d9dee3"
EVERYONE = "#2f7fa8"  # people who are not divided into groups
CARD = "#ffe680"  # the yellow behind a positive decision
WIDTH = 7.0  # inches: the width of the text
LINE = 0.18  # inches: the height of a line of text

Panels = Axes | Iterable[Axes] | None  # what `ax` may be


class Look(NamedTuple):
    """How a group is drawn."""

    color: str
    marker: str


_PURPLE, _GREEN = Look("#762a83", "o"), Look("#00806a", "s")
_BLUE, _RED = Look("#0b63b0", "^"), Look("#d1401f", "D")
_MAGENTA, _SLATE = Look("#c2267d", "v"), Look("#44627a", "P")
_PALETTE = (_BLUE, _RED, _SLATE, _MAGENTA, _GREEN, _PURPLE)
_KNOWN: dict[Hashable, Look] = {
    "Black": _PURPLE,
    "African-American": _PURPLE,
    "white": _GREEN,
    "White": _GREEN,
    "Caucasian": _GREEN,
    "Hispanic": _RED,
    "Asian": _BLUE,
    "Native American": _MAGENTA,
    "Other": _SLATE,
    "Female": _MAGENTA,
    "Male": _SLATE,
    "Hill": _BLUE,
    "Valley": _RED,
}


def looks(groups: Iterable[Hashable]) -> dict[Hashable, Look]:
    """A color and a marker for each group. The book's own groups always get the same ones.

    >>> looks(["Black", "white"])["white"] == looks(["white"])["white"]
    True
    """
    groups = list(groups)
    # If two groups want one look, the first gets it.
    owners = {_KNOWN[group]: group for group in reversed(groups) if group in _KNOWN}
    kept = {group: look for look, group in owners.items()}
    spare = cycle([look for look in _PALETTE if look not in owners] or _PALETTE)
    return {group: kept.get(group) or next(spare) for group in groups}


def refuse_crowding(groups: Sized, most: int = len(_PALETTE)) -> None:
    """Insist on few enough groups to tell apart: by default, one for each look."""
    if len(groups) > most:
        raise ValueError(
            f"There are {len(groups):,} groups. Draw up to {most}: use select on an audit, or .loc "
            "on a table."
        )


def name_of(group: Hashable) -> str:
    """A group's name for a figure, as typed: Matplotlib would read "$10 to $20" as mathematics."""
    text = ", ".join(map(str, group)) if isinstance(group, tuple) else str(group)
    return text.replace("$", r"\$")


def width_of(text: str, weight: str = "normal") -> float:
    """The width of the text's longest line, in inches."""
    font, measure = FontProperties(weight=weight), text_to_path.get_text_width_height_descent
    return max(measure(line, font, ismath=False)[0] for line in text.split("\n")) / 72


def wrap(text: str, inches: float, weight: str = "normal") -> str:
    """The text, broken between words into lines no wider than `inches`, if its words allow."""
    wrapped, letters = text, len(text)
    while width_of(wrapped, weight) > inches and letters > 1:
        letters -= 1
        wrapped = textwrap.fill(text, letters, break_long_words=False)
    return wrapped


def extra_height(texts: Iterable[str]) -> float:
    """The inches by which the tallest of the texts exceeds a single line."""
    return LINE * max(text.count("\n") for text in texts)


def panels(
    ax: Panels,
    count: int = 1,
    *,
    columns: int = 1,
    width: float = WIDTH,
    row_height: float,
    margin: float = 0,
    sharey: bool = False,
) -> tuple[Figure | None, list[Axes]]:
    """A new figure and its panels in reading order, or no figure and the caller's panels."""
    if ax is not None:
        given = list(np.ravel(np.array(ax, dtype=object)))
        if len(given) != count or not all(isinstance(panel, Axes) for panel in given):
            raise ValueError(
                f"ax must hold {count} Axes, one for each panel of this plot. Pass the second "
                f"result of plt.subplots(1, {count}), or leave ax out."
            )
        return None, given
    rows = math.ceil(count / columns)
    figure, grid = plt.subplots(
        rows,
        columns,
        figsize=(width, rows * row_height + margin),
        layout="constrained",
        squeeze=False,
        sharey=sharey,
        gridspec_kw={"wspace": 0.06} if sharey else None,
    )
    for spare in grid.flat[count:]:
        spare.remove()
    return figure, list(grid.flat[:count])


def use_book_style() -> None:
    """Give figures the book's look, and tables three digits.

    >>> with mpl.rc_context(), pd.option_context("display.float_format", None):
    ...     use_book_style()
    ...     print(fl.examples.LOANS.rates()["ppv"].to_string())
    Hill     0.889
    Valley   0.333
    """
    pd.set_option("display.float_format", "{:.3f}".format)
    pd.set_option("display.html.use_mathjax", False)
    mpl.rcParams.update(
        {
            "figure.figsize": (WIDTH, 3.4),
            "figure.constrained_layout.use": True,
            "font.size": 10.5,
            "text.color": INK,
            "axes.labelcolor": INK,
            "axes.edgecolor": MUTED,
            "axes.titlesize": 10.5,
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.axisbelow": True,
            "axes.prop_cycle": mpl.rcsetup.cycler(color=[INK]),
            "xtick.color": MUTED,
            "ytick.color": MUTED,
            "xtick.labelcolor": INK,
            "ytick.labelcolor": INK,
            "grid.color": FAINT,
            "legend.frameon": False,
        }
    )
