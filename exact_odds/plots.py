"""Drawing a distribution, and saving a drawing. Importing this module does not load matplotlib."""

from __future__ import annotations

import io
import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from exact_odds.errors import InputError
from exact_odds.files import PathLike, check_output, write_output
from exact_odds.text import printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FORMATS = ("png", "svg", "pdf")
SIZE = (7.5, 4.2)
_LONGEST_LINE = 95
_MOST_BARS = 400
_MOST_STEMS = 60
_SMALLEST_SHOWN = 1e-9


def draw_distribution(values: NDArray[Any], probabilities: NDArray[np.float64], label: str, ax: Axes | None) -> Axes:
    """Draw rising values with their probabilities, on `ax` or on a new pyplot figure."""
    if ax is None:
        from matplotlib import pyplot

        _, ax = pyplot.subplots(figsize=SIZE, layout="constrained")
    values = values.astype(np.float64)
    median, high, extreme = _quantiles(values, probabilities, [0.5, 0.9, 1 - 1e-5])
    if values[0] >= 0 and extreme > 12 * max(high, median) and extreme > 0:
        _draw_heavy_tail(ax, values, probabilities)
    else:
        _draw_bars(ax, values, probabilities)
    ax.set_xlabel(_drawable(label[:1].upper() + label[1:]), parse_math=False)
    ax.spines[["top", "right"]].set_visible(False)
    ax.grid(alpha=0.25)
    ax.set_axisbelow(True)
    return ax


def _drawable(line: str) -> str:
    """One line of users' text for a chart. A control character, or a letter that the fonts lack, is spelt out."""
    from matplotlib.font_manager import FontProperties, findfont, get_font

    fonts = [get_font(findfont(FontProperties(family=[family]))) for family in FontProperties().get_family()]
    text = "".join(
        letter if any(font.get_char_index(ord(letter)) for font in fonts) else ascii(letter)[1:-1]
        for letter in printable(line)
    )
    return text if len(text) <= _LONGEST_LINE else f"{text[:_LONGEST_LINE]}..."


def _quantiles(values: NDArray[np.float64], probabilities: NDArray[np.float64], levels: list[float]) -> list[float]:
    places = np.searchsorted(np.cumsum(probabilities), levels)
    return [float(values[min(place, len(values) - 1)]) for place in places]


def _draw_heavy_tail(ax: Axes, values: NDArray[np.float64], probabilities: NDArray[np.float64]) -> None:
    """Both axes logarithmic. A few values are stems; many are drawn as the chance of at least each."""
    from matplotlib.ticker import StrMethodFormatter

    if len(values) <= _MOST_STEMS:
        floor = probabilities.min() / 5
        (dots,) = ax.plot(values, probabilities, "o", markersize=4)
        ax.vlines(values, floor, probabilities, color=dots.get_color(), linewidth=1)
        ax.set_ylabel("Probability")
    else:
        tail = np.cumsum(probabilities[::-1])[::-1]
        count = int(np.count_nonzero(tail >= _SMALLEST_SHOWN))
        drawn = np.unique(np.geomspace(1, count, 1500).round().astype(int)) - 1
        values, floor = values[drawn], tail[count - 1]
        ax.step(values, tail[drawn], where="pre")
        ax.set_ylabel("Chance of at least this")
    smallest = 10.0 ** math.floor(math.log10(values[values > 0][0]))
    ax.set_xscale("symlog", linthresh=smallest, linscale=0.4)
    ax.set_xlim(-0.3 * smallest if values[0] == 0 else 0.8 * values[0], 1.5 * values[-1])
    ax.xaxis.set_major_formatter(StrMethodFormatter("{x:,.10g}"))
    ax.set_yscale("log")
    ax.set_ylim(floor, 2)


def _draw_bars(ax: Axes, values: NDArray[np.float64], probabilities: NDArray[np.float64]) -> None:
    """Linear axes. Many values are cut where too thin to see, and pooled into bars of equally many grid points."""
    from matplotlib.ticker import MaxNLocator, StrMethodFormatter

    ax.set_ylabel("Probability")
    ax.xaxis.set_major_formatter(StrMethodFormatter("{x:,.10g}"))
    step = float(np.diff(values).min()) if len(values) > 1 else 1.0
    if values[-1] - values[0] <= _MOST_STEMS * step:
        ax.bar(values, probabilities, width=0.8 * step)
        ax.xaxis.set_major_locator(MaxNLocator(integer=bool(np.all(values % 1 == 0))))
        return
    low, high = _quantiles(values, probabilities, [1e-5, 0.998])
    width = step * math.ceil(((high - low) / step + 1) / _MOST_BARS)
    edges = low - step / 2 + width * np.arange(math.floor((high - low) / width) + 2)
    heights = np.histogram(values, edges, weights=probabilities)[0]
    ax.stairs(heights, edges, fill=True)
    if np.mean(heights < heights.max() / 50) > 0.75:  # most of the width would look empty
        ax.set_yscale("log")
        ax.set_ylim(max(heights[heights > 0].min() / 2, heights.max() / 1e7), 2 * heights.max())
    if width > 1.5 * step:
        ax.set_ylabel(f"Probability per bar of {width:,.6g}")
    beyond = probabilities[values > edges[-1]].sum()
    if beyond >= 1e-5:
        note = f"{beyond:.2%} lies above {edges[-1] - step / 2:,.10g}"
        ax.annotate(note, (0.99, 0.97), xycoords="axes fraction", ha="right", va="top", fontsize="small")


def render(draw: Callable[[Axes], object], extension: str, *, title: str = "") -> bytes:
    """The picture that `draw` puts on fresh axes. It needs no screen, and leaves pyplot's state alone."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=SIZE, layout="constrained")
    ax = figure.subplots()
    draw(ax)
    if title:
        ax.set_title("\n".join(map(_drawable, title.split("\n", 1))), parse_math=False, fontsize="medium")
    picture = io.BytesIO()
    figure.savefig(picture, format=extension, dpi=130)
    return picture.getvalue()


@dataclass(frozen=True)
class PlotFile:
    """A file for a picture, in the format that its name asks for. It is checked at once, before any work."""

    path: PathLike
    overwrite: bool = False

    def __post_init__(self) -> None:
        if self._extension not in FORMATS:
            raise InputError(f"{self.path}: a plot's file name must end in {', '.join(f'.{end}' for end in FORMATS)}")
        check_output(self.path, overwrite=self.overwrite)

    def save(self, draw: Callable[[Axes], object], *, title: str = "") -> None:
        """Write the picture that `draw` puts on fresh axes."""
        write_output(self.path, render(draw, self._extension, title=title), overwrite=self.overwrite)

    @property
    def _extension(self) -> str:
        return Path(self.path).suffix.lower().removeprefix(".")
