"""Pictures of scores: calibration, ROC curves, and the rates that a group's rules can reach."""

from collections.abc import Hashable

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from fairlib.confusion import RATES
from fairlib.groups import Audit
from fairlib.plot.style import (
    CARD,
    MUTED,
    WIDTH,
    Panels,
    looks,
    name_of,
    panels,
    refuse_crowding,
    wrap,
)

_HATCHES = ("||", "--", "\\\\", "//", "..", "xx")


def _by_group(table: pd.DataFrame) -> dict[Hashable, pd.DataFrame]:
    groups = table.index.unique()
    refuse_crowding(groups)
    return {group: table[table.index.isin([group])] for group in groups}


def _square(ax: Panels, xlabel: str, ylabel: str) -> tuple[Figure | None, Axes]:
    figure, (panel,) = panels(ax, width=4.8, row_height=4.2)
    panel.plot([0, 1], [0, 1], color=MUTED, lw=0.8, ls="--")
    panel.set(xlim=(0, 1), ylim=(0, 1), xlabel=xlabel, ylabel=ylabel, aspect="equal")
    return figure, panel


def _key(figure: Figure | None, ax: Axes, handles: dict[Hashable, Line2D]) -> None:
    """Name the groups in the lower right corner if it is empty, and otherwise beside the plot."""
    # These lines run too close together to be named where they lie.
    names = [wrap(name_of(group), 1.9) for group in handles]
    key = ax.legend(handles.values(), names, loc="lower right")
    ax.apply_aspect()
    corner = key.get_window_extent().transformed(ax.transData.inverted())
    drawn = [line.get_path() for line in ax.lines]
    drawn += [path for collection in ax.collections for path in collection.get_paths()]
    if any(path.intersects_bbox(corner) for path in drawn):
        ax.legend(handles.values(), names, loc="center left", bbox_to_anchor=(1.02, 0.5))
        if figure is not None:
            figure.set_figwidth(WIDTH)
            figure.set_layout_engine("compressed")  # "constrained" crops a key beside a square


def calibration(table: pd.DataFrame, *, ax: Panels = None) -> Figure | None:
    """A `calibration_table` of probabilities, with intervals. A calibrated score is the diagonal.

    >>> table = fl.calibration_table([0, 1], [0.2, 0.9], groups=["Hill", "Hill"])
    >>> calibration(table).axes[0].get_ylabel()
    'Share of positives'
    """
    if not table["mean_score"].between(0, 1).all():
        raise ValueError("table has scores outside 0 to 1. Turn them into probabilities first.")
    parts, handles = _by_group(table.droplevel(-1)), {}
    figure, panel = _square(ax, "Score", "Share of positives")
    for group, (color, marker) in looks(parts).items():
        x, y, low, high = parts[group][["mean_score", "observed", "low", "high"]].to_numpy().T
        panel.vlines(x, low, high, color=color, lw=3, alpha=0.3)
        (handles[group],) = panel.plot(x, y, color=color, marker=marker, ms=4.5, lw=1)
    _key(figure, panel, handles)
    return figure


def roc(curves: pd.DataFrame, *, ax: Panels = None) -> Figure | None:
    """The `roc_curves` of each group.

    >>> roc(fl.roc_curves([0, 1], [2, 9], groups=["Hill", "Hill"])).axes[0].get_xlabel()
    'False positive rate'
    """
    parts, handles = _by_group(curves), {}
    figure, panel = _square(ax, RATES["fpr"].label, RATES["tpr"].label)
    for group, (color, marker) in looks(parts).items():
        x, y = parts[group]["fpr"], parts[group]["tpr"]
        every = max(1, len(x) // 12)
        (handles[group],) = panel.plot(
            x, y, color=color, marker=marker, markevery=every, ms=4.5, clip_on=False
        )
    _key(figure, panel, handles)
    return figure


def regions(
    source: Audit | pd.DataFrame, chosen: Audit | None = None, *, ax: Panels = None
) -> Figure | None:
    """The error rates that each group's derived rules can reach, with the overlap shaded.

    `source` is an audit of decisions or the `roc_curves` of a score. Stars mark `chosen`.

    >>> len(regions(fl.examples.LOANS).axes)
    1
    """
    if isinstance(source, Audit):
        refuse_crowding(source)
        marks = {g: np.array([[c.fpr, c.tpr]]) for g, c in source.items()}
        corners = {g: np.array([(0, 0), *at, *(1 - at), (1, 1)]) for g, at in marks.items()}
    else:
        parts = _by_group(source[source["corner"]])
        corners = {g: part[["fpr", "tpr"]].to_numpy() for g, part in parts.items()}
        marks = {g: points[1:-1] for g, points in corners.items()}
    for group, points in corners.items():
        if np.isnan(points).any():
            raise ValueError(f"Group {group!r} lacks positives or negatives, so has no region.")

    figure, panel = _square(ax, RATES["fpr"].label, RATES["tpr"].label)
    across = np.linspace(1e-9, 1 - 1e-9, 2001)
    tops, bottoms, handles = [], [], {}
    for place, (group, (color, marker)) in enumerate(looks(corners).items()):
        x, y = corners[group][np.lexsort(corners[group].T[::-1])].T
        tops.append(np.interp(across, x[y >= x], y[y >= x]))
        bottoms.append(np.interp(across, x[y <= x], y[y <= x]))
        region = across, bottoms[-1], tops[-1]
        panel.fill_between(
            *region, fc="none", ec=color, hatch=_HATCHES[place], alpha=0.25, lw=0, zorder=2
        )
        panel.fill_between(*region, fc="none", ec=color, lw=1.5, clip_on=False, zorder=2)
        (handles[group],) = panel.plot(
            *marks[group].T, marker, color=color, clip_on=False, zorder=3
        )
    panel.fill_between(across, np.max(bottoms, axis=0), np.min(tops, axis=0), color=CARD, lw=0)
    if chosen is not None:
        stars = [(c.fpr, c.tpr) for c in chosen.values()]
        panel.plot(
            *np.transpose(stars), "*", ms=15, mfc="white", mec="black", clip_on=False, zorder=4
        )
    _key(figure, panel, handles)
    return figure
