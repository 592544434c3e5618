"""Where a pay table came from, and what else its file says about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from davinci_math.layout import Layout
from exact_odds.fraction import Exact
from exact_odds.frozen import FrozenDict

ClaimKind = Literal[
    "base_return",
    "bonus_return",
    "house_edge",
    "hit_frequency",
    "deviation",
    "variance",
    "overall_odds",
    "top_award_odds",
    "prize_odds",
    "prize_return",
    "combinations",
    "volatility_index",
    "top_award",
    "largest_win",
    "largest_win_odds",
    "bonus_probability",
    "mean_bonus_win",
    "rounds_per_top_award",
]
ClaimForm = Literal["bare", "percent", "1 in", "to 1"]


@dataclass(frozen=True)
class Quote:
    """A cell of a file, with its text."""

    cell: str
    text: str


@dataclass(frozen=True, kw_only=True)
class Claim:
    """A figure that a file states about a table, other than its total return.

    Attributes:
        kind: What the figure is. `prize_odds` is the odds or the probability of one prize, and `prize_return` its
            share of the return. `top_award`, `largest_win` and `mean_bonus_win` are amounts.
        value: The number as printed: 326.44 for `1 in 326.44` and for `326.44 to 1`, and 0.2199 for `21.99%`.
        places: The printed decimals of `value` (2, and 4; -5 for `1 in 8.9 million`). None for a ratio such as `3/20`.
        cell: Where it stands.
        text: What stands there.
        form: How it is written. A `bare` number is taken as it stands, whatever it may mean.
        catches: The prize that the figure is of. `combinations` without catches are the total of their column.
        heading: The words that it stands under, such as `Probability`.
        is_number: Whether a program stored it with no format, so that its trailing zeros are lost.
        confidence: The level that the file gives for a volatility index, such as 0.9.
        column: "bonus_pays" if the heading ties a prize's figure to the second column of pays.
    """

    kind: ClaimKind
    value: Exact
    places: int | None
    cell: str
    text: str
    form: ClaimForm = "bare"
    catches: int | None = None
    heading: str = ""
    is_number: bool = False
    confidence: Exact | None = None
    column: Literal["bonus_pays"] | None = None


@dataclass(frozen=True, kw_only=True)
class Source:
    """The place of a pay table in a file, how it was read, and what else the file says about it.

    Attributes:
        file: The file's name.
        sheet: The sheet of a workbook.
        cells: The whole table, as `B2:B12` or as a path in JSON.
        pay_cells: The cell of each catch's pay. `bonus_pay_cells` is the same for the second column.
        claim_cell: The cell of the claimed return to player (RTP).
        sha256: The checksum of the whole input.
        layout: How the cells were read.
        claims: The figures stated, other than the return.
        titles: Text that says nothing of the game, and so changes nothing.
        skipped: The headings that the caller gave the role `skip`.
        assumptions: Sentences on how the whole file was understood.
        unread: Text and numbers that were not understood. They may change the return.
        notices: Sentences on other things that a person should look at, such as a hidden sheet.
        unclear_cap: A cap "per game". It is the table's `max_win`, but may be meant for the round.

    Example:
        >>> import davinci_math as dv
        >>> [table] = dv.read_pay_tables("Picks,Pays\\n4,1-5-55")
        >>> print(table.source)
        pasted text, cells A2:B2
    """

    file: str
    sheet: str | None = None
    cells: str = ""
    pay_cells: Mapping[int, str] = field(default_factory=FrozenDict)
    claim_cell: str | None = None
    sha256: str | None = None
    assumptions: tuple[str, ...] = ()
    notices: tuple[str, ...] = ()
    layout: Layout | None = None
    claims: tuple[Claim, ...] = ()
    titles: tuple[Quote, ...] = ()
    unread: tuple[Quote, ...] = ()
    unclear_cap: Quote | None = None
    bonus_pay_cells: Mapping[int, str] | None = None
    skipped: tuple[Quote, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "pay_cells", FrozenDict(self.pay_cells))

    def place(self, cells: str | None = None) -> str:
        """The place as messages give it.

        Args:
            cells: A cell, a range or a JSON path. By default, the whole table.

        Returns:
            The file, the sheet and the cells, in words.

        Example:
            >>> import davinci_math as dv
            >>> dv.Source(file="pays.xlsx", sheet="High").place("D7")
            'pays.xlsx, sheet "High", cell D7'
        """
        cells = cells or self.cells
        if cells and not cells.startswith("$"):  # a JSON path needs no word before it
            cells = f"{'cells' if ':' in cells else 'cell'} {cells}"
        return ", ".join(filter(None, [self.file, self.sheet and f'sheet "{self.sheet}"', cells]))

    def __str__(self) -> str:
        return self.place()
