"""Cells and sheets. A cell is text, and empty if blank; two subclasses keep what a typed file knows beyond that."""

import re
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache
from typing import Self

Position = tuple[int, int]
"""Row and column, from 0."""

_INVISIBLE = "\ufeff\u200b\u200e\u200f\u2060"
_SPREADSHEET_DIGITS = 15
_SHORT_WHOLE = re.compile(r"\d{1,15}", re.ASCII)


class Stored(str):
    """A value that a program stored, so that its point is a decimal point whatever the file's language.

    `places` is the number of decimals that a workbook shows, and `grouped` whether it shows thousands marks.
    """

    places: int | None = None
    grouped = False


class Unreadable(str):
    """A cell that cannot be trusted as a number, such as a date, with the cause and the remedy."""

    reason: str

    def __new__(cls, text: str, reason: str) -> Self:
        cell = super().__new__(cls, text)
        cell.reason = reason
        return cell


@dataclass
class Sheet:
    """Rows of cells, which may differ in length.

    `merged` leads from each covered cell to the one that holds the value. `separator` is set for text. `unaligned`
    holds the rows of text whose blank cells left no trace.
    """

    rows: list[list[str]]
    name: str | None = None
    separator: str | None = None
    merged: dict[Position, Position] = field(default_factory=dict)
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    unaligned: set[int] = field(default_factory=set)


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


def address(row: int, column: int) -> str:
    """The cell's name in a spreadsheet, as in `D7`."""
    return f"{column_letters(column)}{row + 1}"


def span(first: Position, last: Position) -> str:
    """The name of a range of cells, as in `B2:B12`."""
    return address(*first) if first == last else f"{address(*first)}:{address(*last)}"
