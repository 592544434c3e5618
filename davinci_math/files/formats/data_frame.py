"""A DataFrame → cells, laid out as a spreadsheet would show it."""

import datetime
import numbers
import re
from collections.abc import Mapping
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from davinci_math.amounts import MAX_AMOUNT
from davinci_math.files.cells import Sheet, Stored, Unreadable, float_text, trimmed
from davinci_math.files.formats.books import DATE
from davinci_math.files.limits import MAX_CELLS, MAX_NUMBER_DIGITS, check_limit
from davinci_math.files.log import Log
from davinci_math.files.vocabulary import Vocabulary
from davinci_math.layout import KEYS
from exact_odds.fraction import Exact, amount_text

if TYPE_CHECKING:
    import pandas as pd

_SEARCHED_ROWS = 50


def frame_sheet(frame: "pd.DataFrame", words: Vocabulary, log: Log) -> Sheet:
    """The frame's headings, its index unless that only numbers the rows, and its values."""
    check_limit(frame.size + len(frame), MAX_CELLS, "cells", log.file)
    log.assume("Cells are named as in a spreadsheet that has the frame's headings at the top.")
    columns = [_column(frame.iloc[:, place]) for place in range(frame.shape[1])]
    headings = [_headings(frame.columns.get_level_values(level)) for level in range(frame.columns.nlevels)]
    if _only_counts(frame.columns) and _only_counts(frame.index):
        headings = []
    elif _index_has_meaning(frame.index, headings[-1], columns, words):
        log.assume("The frame's index is its first column.")
        depth = frame.index.nlevels
        columns = [_column(frame.index.get_level_values(level)) for level in range(depth)] + columns
        index_names = [_cell(name) for name in frame.index.names]
        level_names = [_cell(name) for name in frame.columns.names]
        if depth > 1 and len(level_names) == 1 and words.meaning(level_names[0]).label in KEYS:
            headings = [index_names + [f"{level_names[0]} {cell}" for cell in headings[0]]]
        elif any(level_names):
            headings = [[*[""] * (depth - 1), name, *row] for name, row in zip(level_names, headings, strict=True)]
            headings.append(index_names)
        else:
            headings = [[*[""] * depth, *row] for row in headings[:-1]] + [index_names + headings[-1]]
    return Sheet(headings + [list(row) for row in zip(*columns, strict=True)])


def _only_counts(index: "pd.Index[Any]") -> bool:
    return index.names == [None] and list(index) == list(range(len(index)))


def _index_has_meaning(
    index: "pd.Index[Any]", headings: list[str], columns: list[list[str]], words: Vocabulary
) -> bool:
    if any(name is not None for name in index.names) or index.dtype.kind not in "iu":
        return True
    cells = [*headings, *(cell for column in columns for cell in column[:_SEARCHED_ROWS])]
    if any(words.meaning(cell).label in KEYS for cell in cells):
        return False
    return not _only_counts(index) or all(said.key or said.is_value for said in map(words.meaning, headings))


def _headings(labels: "pd.Index[Any]") -> list[str]:
    """The headings as the file had them: pandas calls a blank one `Unnamed: 3`, and a second `Pay` `Pay.1`."""
    cells = _column(labels)
    known = set(cells)
    for place, cell in enumerate(cells):
        first = re.sub(r"\.\d+$", "", cell)
        if type(cell) is str and first in known:
            cells[place] = "" if re.fullmatch(r"Unnamed: \d+(_level_\d+)?", cell) else first
    return cells


def _column(values: Any) -> list[str]:
    # Only in `.array` does a float32 keep its width, and so its shortest decimals.
    items = values.array if str(values.dtype).lower() in ("float32", "float16") else values.tolist()
    return ["" if missing else _cell(item) for item, missing in zip(items, values.isna().tolist(), strict=True)]


def _cell(value: object, *, is_item: bool = False) -> str:
    if value is None or isinstance(value, (str, bool)):
        return "" if value is None else trimmed(str(value))
    if isinstance(value, numbers.Rational):
        return _rational(Exact(value.numerator, value.denominator))
    if isinstance(value, (numbers.Real, Decimal)):
        return Stored(value if isinstance(value, Decimal) else float_text(str(value)))
    if isinstance(value, datetime.date):
        return DATE
    if isinstance(value, Mapping) and not is_item:
        pairs = (f"{_cell(key, is_item=True)}: {_cell(pay, is_item=True)}" for key, pay in value.items())
        return Stored("; ".join(pairs) or "0")
    if (isinstance(value, (list, tuple)) or getattr(value, "ndim", 0) == 1) and not is_item:
        return Stored("".join(f"{_cell(item, is_item=True)}; " for item in value).strip())  # type: ignore[attr-defined]
    return Unreadable(type(value).__name__, f"a {type(value).__name__} is not a number, a pay list or text.")


def _rational(number: Exact) -> str:
    if abs(number) >= 10**MAX_NUMBER_DIGITS:
        return Unreadable("a number", f"the number is over the limit of {MAX_NUMBER_DIGITS} digits.")
    if number.denominator == 1:
        return Stored(number.numerator)
    # An exact return has thousands of digits.
    return Stored(amount_text(number) if number.denominator <= MAX_AMOUNT else float_text(str(float(number))))
