"""The book's figures.

Every plot takes `ax`. Leave it out, and the plot makes a new figure and returns it. In a notebook,
end that cell with `plt.show()`, or the figure is shown a second time as the cell's value.

To draw in a figure of your own, pass its Axes as `ax`, or a list or array with one for each of the
plot's panels. The plot then leaves the figure's size and layout to you, and returns nothing.
"""

from fairlib.plot.charts import before_after, intervals, lines
from fairlib.plot.curves import calibration, regions, roc
from fairlib.plot.pictograms import people, rate
from fairlib.plot.style import CARD, EVERYONE, INK, MUTED, looks, use_book_style

__all__ = [
    "CARD",
    "EVERYONE",
    "INK",
    "MUTED",
    "before_after",
    "calibration",
    "intervals",
    "lines",
    "looks",
    "people",
    "rate",
    "regions",
    "roc",
    "use_book_style",
]
