"""The report as one HTML file that needs nothing else."""

from itertools import accumulate, pairwise

from jinja2 import Environment, PackageLoader, StrictUndefined

from davinci_math.validation.report.content import Content
from davinci_math.validation.report.grids import Grid
from exact_odds.text import printable

Bar = tuple[float, float]
"""The start and the length of a bar, in percent of the chart's width."""


def render(content: Content) -> bytes:
    """The page. Every value is escaped, and the page forbids scripts besides."""
    environment = Environment(
        loader=PackageLoader("davinci_math.validation.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(printable=printable, bars=_bars, css_text=_css_text)
    return environment.get_template("par.html").render(content=content).encode("utf-8")


def _bars(grid: Grid) -> list[list[Bar]]:
    """A grid's chart, which stands beside its rows: the parts end to end, or the range and then its mark."""
    if not (chart := grid.chart):
        return []
    rows = [[float(row[column].value) for column in grid.charted()] for row in grid.rows[: chart.rows]]
    if chart.kind == "parts":
        spans = [list(pairwise(accumulate(row, initial=0.0))) for row in rows]
    else:
        spans = [[(low, high), (chart.mark, chart.mark)] for low, high in rows]
    ends = [end for row in spans for span in row for end in span]
    left, scale = min(ends), 99 / (max(ends) - min(ends) or 1)
    least = 1 if chart.kind == "range" else 0
    return [[((low - left) * scale, max((high - low) * scale, least)) for low, high in row] for row in spans]


def _css_text(text: str) -> str:
    """The text for a string in a style sheet, where HTML's escapes mean nothing."""
    return "".join(letter if letter.isalnum() else f"\\{ord(letter):x} " for letter in text)
