"""Where a pay table came from."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from exact_odds.frozen import FrozenDict


@dataclass(frozen=True, kw_only=True)
class Source:
    """The place of a pay table in a file, and what the reader assumed on the way.

    `cells` spans the whole table (`B2:B12`, or a path in JSON). `pay_cells` gives the cell of each catch's pay.
    `sha256` is the checksum of the whole input. `assumptions` and `notices` are sentences: how the input was
    understood, and what in it was skipped.
    """

    file: str
    sheet: str | None = None
    cells: str = ""
    pay_cells: Mapping[int, str] = field(default_factory=FrozenDict)
    claim_cell: str | None = None
    sha256: str | None = None
    assumptions: tuple[str, ...] = ()
    notices: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "pay_cells", FrozenDict(self.pay_cells))

    def place(self, cells: str | None = None) -> str:
        """The place as messages give it, `pays.xlsx, sheet "High", cell D7`: of those cells, or of the whole table."""
        cells = cells or self.cells
        if cells and not cells.startswith("$"):  # a JSON path needs no word before it
            cells = f"{'cells' if ':' in cells else 'cell'} {cells}"
        return ", ".join(filter(None, [self.file, self.sheet and f'sheet "{self.sheet}"', cells]))

    def __str__(self) -> str:
        return self.place()
