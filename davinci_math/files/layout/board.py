"""The cells of a sheet that no table has taken yet."""

from itertools import zip_longest

from davinci_math.files.cells import Position, Sheet, Unreadable, address
from davinci_math.files.drafts import Entry
from davinci_math.files.labels import Role, label
from davinci_math.files.limits import MAX_CELLS
from davinci_math.files.log import Log
from davinci_math.files.numerals import holds_number


def _is_caption(rows: list[list[str]], row: int) -> bool:
    """Whether the row is a title, or one bet above the rows of several tables."""
    first, *others = filter(None, rows[row])
    if len(others) == 1 and label(first).exact_role is Role.BET:
        below = next((list(filter(None, cells)) for cells in rows[row + 1 : row + 4] if any(cells)), [])
        return len(below) > 2 and label(below[0]).exact_role is Role.PICKS
    return not others and len(label(first).words) > 2


class Board:
    """A sheet being read. Whatever is understood is taken off, so what remains at the end is what was skipped.

    A turned board has rows for columns, which lets one reader serve every layout both ways round.
    """

    def __init__(self, sheet: Sheet, log: Log, rows: list[list[str]] | None = None, upright: "Board | None" = None):
        self.sheet = sheet
        self.log = log
        self.rows = [row.copy() for row in sheet.rows] if rows is None else rows
        self.upright = upright

    def turned(self) -> "Board | None":
        """What remains, with rows for columns; or None if that would be mostly empty space past the limit.

        Captions are left out: turned, they would pass for headings.
        """
        rows = [cells if any(cells) and not _is_caption(self.rows, row) else [] for row, cells in enumerate(self.rows)]
        while rows and not rows[-1]:
            rows.pop()
        if len(rows) * max(map(len, rows), default=0) > MAX_CELLS:
            return None
        return Board(self.sheet, self.log, [list(column) for column in zip_longest(*rows, fillvalue="")], self)

    def cell(self, row: int, column: int) -> str:
        if row < 0 or column < 0 or row >= len(self.rows) or column >= len(self.rows[row]):
            return ""
        return self.rows[row][column]

    def seen(self, row: int, column: int) -> str:
        """What a person sees there: a merged cell shows in all the places that it covers.

        Words merged along a row are a title, and stand once.
        """
        cells = self.rows[row]
        if column < len(cells) and cells[column]:
            return cells[column]
        origin = self.sheet.merged.get(self.position(row, column)) if self.sheet.merged else None
        if origin is None or origin[1] >= len(self.sheet.rows[origin[0]]):
            return ""
        cell = self.sheet.rows[origin[0]][origin[1]]
        return cell if self.position(*origin)[1] == column or holds_number(cell) or isinstance(cell, Unreadable) else ""

    def filled(self, row: int, left: int = 0, right: int | None = None) -> list[int]:
        """The columns from `left` to before `right` that hold something in this row."""
        cells = self.rows[row][left:right] if 0 <= row < len(self.rows) else []
        return [column for column, cell in enumerate(cells, left) if cell]

    def rows_below(self, row: int, left: int, right: int, reach: int) -> list[int]:
        """Those of the next `reach` rows that hold something in these columns."""
        rows = range(row + 1, min(row + 1 + reach, len(self.rows)))
        return [below for below in rows if any(self.rows[below][left:right])]

    def take(self, row: int, left: int, right: int) -> None:
        cells = self.rows[row]
        if self.upright:
            for column in self.filled(row, left, right):
                self.upright.take(column, row, row + 1)
        cells[left:right] = [""] * len(cells[left:right])

    def is_unaligned(self, row: int) -> bool:
        return not self.upright and row in self.sheet.unaligned

    def position(self, row: int, column: int) -> Position:
        """Where that place is on the sheet."""
        return (column, row) if self.upright else (row, column)

    def address(self, row: int, column: int) -> str:
        return address(column, row) if self.upright else address(row, column)

    def entry(self, row: int, column: int) -> Entry:
        return Entry(self.seen(row, column), self.address(row, column))
