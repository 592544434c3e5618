"""Cells and sheets. A value is text, and empty if blank; two subclasses keep what a typed file knows beyond that."""

import re
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache
from typing import Self

from davinci_math.layout import Position
from exact_odds.errors import InputError
from exact_odds.inputs import shown

_INVISIBLE = "\ufeff\u200b\u200e\u200f\u2060"
_SPREADSHEET_DIGITS = 15
_SHORT_WHOLE = re.compile(r"\d{1,15}", re.ASCII)


class _Typed(str):
    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        """A layout quotes cells, and is pickled with its table. By then only their text matters."""
        return str, (str(self),)


class Stored(_Typed):
    """A value that a program stored, so that its point is a decimal point whatever the file's language.

    `places` is the number of decimals that a workbook shows, and `grouped` whether it shows thousands marks.
    """

    places: int | None = None
    grouped = False


class Unreadable(_Typed):
    """A cell that cannot be trusted as a number, such as a date, with the cause and the remedy."""

    reason: str

    def __new__(cls, text: str, reason: str) -> Self:
        cell = super().__new__(cls, text)
        cell.reason = reason
        return cell


@dataclass(frozen=True)
class Sheet:
    """Rows of values, which may differ in length.

    `merged` leads from each covered cell to the one that holds the value. `separator` is set for text. `unaligned`
    holds the rows of text whose blank cells left no trace. In JSON, `paths` has each cell's path below `path`.
    """

    rows: list[list[str]]
    name: str | None = None
    separator: str | None = None
    merged: dict[Position, Position] = field(default_factory=dict)
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    unaligned: set[int] = field(default_factory=set)
    path: str = ""
    paths: dict[Position, str] = field(default_factory=dict)

    def at(self, row: int, column: int) -> str:
        """The value there; blank beyond the edges."""
        try:
            return self.rows[row][column] if row >= 0 <= column else ""
        except IndexError:
            return ""

    def address(self, row: int, column: int) -> str:
        """The cell's name in a spreadsheet, as in `D7`, or its path."""
        return self.paths.get((row, column), self.path) if self.path else f"{column_letters(column)}{row + 1}"

    def span(self, first: Position, last: Position) -> str:
        """The name of a range of cells, as in `B2:B12`."""
        if first == last:
            return self.address(*first)
        return self.path or f"{self.address(*first)}:{self.address(*last)}"


def trimmed(text: str) -> str:
    """The text without the spaces and invisible marks around it."""
    return text.strip().strip(_INVISIBLE).strip()


def float_text(text: str, shift: int = 0) -> str:
    """A binary float times 10^shift, at a spreadsheet's 15 digits, where 0.1 + 0.2 is 0.3. Raises `ValueError`."""
    if not shift and _SHORT_WHOLE.fullmatch(text):
        return text
    number = Decimal(f"{float(text):.{_SPREADSHEET_DIGITS}g}")
    return f"{number.scaleb(shift):f}" if number else "0"


@cache
def column_letters(column: int) -> str:
    """A for column 0, AA for column 26."""
    rest, last = divmod(column, 26)
    return (column_letters(rest - 1) if rest else "") + chr(ord("A") + last)


def cell_range(text: object) -> tuple[Position, Position]:
    """The first and the last cell of a range such as `B3:K14`."""
    from xlsxwriter.utility import xl_cell_to_rowcol

    plain = text.replace("$", "").strip().upper() if isinstance(text, str) else ""
    if not re.fullmatch(r"[A-Z]{1,3}[1-9]\d{0,6}:[A-Z]{1,3}[1-9]\d{0,6}", plain, re.ASCII):
        raise InputError(f"cells= (--cells) must be a range such as B3:K14, not {shown(text)}")
    rows, columns = zip(*map(xl_cell_to_rowcol, plain.split(":")), strict=True)
    return (min(rows), min(columns)), (max(rows), max(columns))
