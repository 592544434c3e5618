"""Rows of values with their styles. A page shows them as text, and a workbook keeps them as numbers."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from davinci_math.validation.report.formulas import SheetCell
from davinci_math.wording import money, one_in, percent, points
from exact_odds.text import printable


class Look(NamedTuple):
    """How a value reads as text, and its number format in a workbook (None for text).

    In an audit sheet, `role` marks an `input` and a `constant`.
    """

    text: Callable[[Any], str]
    number_format: str | None = None
    kind: str = "number"
    role: str | None = None


def _rounded(decimals: int, kind: str) -> Look:
    """A figure (`f`) or a percentage (`%`). An enormous one gets an exponent, as most of its digits would be noise."""

    def text(value: Fraction | float) -> str:
        if abs(float(value)) >= 1e10:
            return f"{float(value) * 100:.6e}%" if kind == "%" else f"{float(value):.6e}"
        return percent(value, decimals) if kind == "%" else f"{float(value):,.{decimals}f}"

    return Look(text, f"0.{'0' * decimals}%" if kind == "%" else f"#,##0.{'0' * decimals}")


WORD = Look(str, kind="word")
PROSE = Look(str, kind="prose")
LEVEL = Look(str, kind="level")
PRINTED = Look(str)  # a figure whose digits matter, such as a claim
COUNT = Look("{:,}".format, "#,##0")
LONG_COUNT = Look(lambda count: f"{Decimal(count):{',' if count < 10**21 else '.9e'}}")  # a float would lose digits
MONEY = Look(money, "General")
ROUGH_MONEY, FIGURE, FINE_FIGURE = (_rounded(decimals, "f") for decimals in (2, 4, 10))
ROUGH_RETURN, RETURN, FINE_RETURN = (_rounded(decimals, "%") for decimals in (2, 4, 6))
EFFECT = Look(lambda value: points(value, signed=True), "+0.0000%;-0.0000%;0.0000%")
CHANCE = Look(lambda p: f"{float(p):{'.8f' if p >= 1e-5 else '.3e'}}", "[<0.00001]0.000E+00;0.00000000")
ODDS = Look(one_in, '[<1000]"1 in "0.00;"1 in "#,##0')
ONE_IN = Look(lambda odds: one_in(odds).removeprefix("1 in "), "[<1000]0.00;#,##0")

# For the audit sheets, whose values are floats and whole counts.
PLAIN = Look(lambda value: f"{value:,.12g}", "General")
WAYS = Look(lambda ways: f"{ways:{',' if ways < 10**12 else '.6e'}}", "[<1000000000000]#,##0;0.000000E+00")
SMALL_CHANCE = Look("{:.4e}".format, "0.000000E+00")
DIFFERENCE = Look("{:z.8%}".format, "0.00000000%")
INPUT = PLAIN._replace(role="input")
CONSTANT, CONSTANT_CHANCE, CONSTANT_FIGURE, CONSTANT_RETURN = (
    style._replace(role="constant") for style in (PLAIN, CHANCE, FINE_FIGURE, FINE_RETURN)
)


class Styled(NamedTuple):
    """A value, or None for a blank. `link` is the number of the table that it names, and `source` its formula."""

    value: Any
    style: Look
    link: int | None = None
    source: SheetCell | None = None

    @property
    def text(self) -> str:
        return "" if self.value is None else printable(self.style.text(self.value))


class Chart(NamedTuple):
    """The first `rows` of the columns under `headings`: as `parts` of a bar, or as a `range` round a `mark`."""

    kind: Literal["parts", "range"]
    headings: Sequence[str]
    rows: int
    mark: float = 0.0


@dataclass(frozen=True)
class Grid:
    """A titled table. Without headings, each row is a named figure. `strong` is the first word of a row in bold."""

    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[Styled]]
    remark: str = ""
    strong: str = "Total"
    chart: Chart | None = None

    def charted(self) -> list[int]:
        """The places of the columns that the chart shows."""
        return [place for place, heading in enumerate(self.headings) if self.chart and heading in self.chart.headings]


TOTAL = Styled("Total", PRINTED)


def grid(
    title: str, styles: Mapping[str, Look], rows: Iterable[Sequence[Any]], remark: str = "", chart: Chart | None = None
) -> Grid:
    """A grid with a style for each heading. A column that is blank throughout is left out."""
    cells = [[styled(value, style) for value, style in zip(row, styles.values(), strict=True)] for row in rows]
    used = [place for place in range(len(styles)) if any(row[place].value is not None for row in cells)]
    headings = [heading for place, heading in enumerate(styles) if place in used]
    return Grid(title, headings, [[row[place] for place in used] for row in cells], remark, chart=chart)


def figures(title: str, named: Iterable[tuple[str, Any, Look]], remark: str = "", strong: str = "") -> Grid:
    """Named figures, one a row. Those that are None are left out."""
    rows = [[Styled(name, WORD), styled(value, style)] for name, value, style in named if value is not None]
    return Grid(title, [], rows, remark, strong)


def statements(title: str, named: Iterable[tuple[str, str | None]]) -> Grid:
    """Named texts, one a row."""
    return figures(title, [(name, text, PROSE) for name, text in named])


def styled(value: Any, style: Look) -> Styled:
    """The value in that style, unless it has its own."""
    if isinstance(value, SheetCell):
        return Styled(value.value, style, source=value)
    return value if isinstance(value, Styled) else Styled(value, style)
