"""Which columns name a row's table, and which only number the rows."""

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate

from davinci_math.files.labels import Role, is_key
from davinci_math.files.layout.board import Board
from davinci_math.files.layout.columns import Column
from davinci_math.files.names import folded
from davinci_math.files.numerals import holds_number
from exact_odds.inputs import shown

_KINDS_OF_SCHEDULE = {"version", "volatility", "variance"}
_BASE = re.compile(r"(?i)(?:base|main|regular|normal|standard)(?: game| pays?)?:?")
_BONUS = re.compile(r"(?i)(?:bonus|feature|free (?:game|spin|play)s?)(?: games?| rounds?| pays?)?:?")


def is_bonus(cell: str) -> bool:
    """Whether the cell names a part of the game other than the base game."""
    return bool(_BONUS.fullmatch(cell))


def are_row_ids(ids: Sequence[str], keys: Iterable[tuple[object, ...]]) -> bool:
    """Whether each row of pays has an id of its own, although rows of one pick differ in their catches.

    `keys` are each row's picks and catches. Taken for names, such ids would make a table of every pay.
    """
    if not all(ids) or len(set(map(folded, ids))) < len(ids):
        return False
    distinct = set(keys)
    return len(distinct) > len({picks for picks, _ in distinct})


def name_columns(
    board: Board,
    columns: list[Column],
    rows: list[int],
    picks: Column | None,
    catches: Column | None,
    bet: Column | None,
) -> list[Column]:
    """The columns that make up a table's name: those that vary, a denomination too, or else the plainest name."""
    names = [column for column in columns if column.role is Role.NAME]
    denominations = [column for column in columns if column.role is Role.DENOMINATION]
    unknown = [column for column in columns if column.role is None or _KINDS_OF_SCHEDULE & set(column.said.words)]
    key = catches or picks
    if key is None or not (names or denominations or unknown):
        return []
    if not (catches or unknown or denominations) and len(names) == 1:
        return names
    keyed = _Keyed(board, [row for row in rows if is_key(board.seen(row, key.index))], picks, catches)
    names = [column for column in names if not keyed.has_row_ids(column)]
    if len(names) > 1:
        named = ([] if catches else [one for one in names if not {"id", "code"} & set(one.said.words)]) or names
        names = list(filter(keyed.varies, named)) or [min(named, key=lambda one: "game" in one.said.words)]
    names += filter(keyed.varies, denominations)
    if other := next((one for one in unknown if keyed.is_told_apart(one, [picks, catches, bet, *names])), None):
        board.log.assume(f"The column {shown(other.heading.cell)} tells tables apart, and so names them.")
        names.append(other)
    return names


class _Keyed:
    """The rows of a table that have a key."""

    def __init__(self, board: Board, rows: list[int], picks: Column | None, catches: Column | None) -> None:
        self._board, self._rows, self._picks, self._catches = board, rows, picks, catches

    def varies(self, column: Column) -> bool:
        return len(set(self._cells(column)) - {""}) > 1

    def has_row_ids(self, column: Column) -> bool:
        return bool(self._catches) and are_row_ids(self._cells(column), self._together([self._picks, self._catches]))

    def is_told_apart(self, column: Column, others: list[Column | None]) -> bool:
        """Whether this column of words parts base from bonus, or all rows that agree in the other columns."""
        cells = self._cells(column)
        kinds = set(cells) - {""}
        if any(map(is_bonus, kinds)) and any(map(_BASE.fullmatch, kinds)) and not any(map(holds_number, kinds)):
            return True
        if not cells or not cells[0] or any(map(holds_number, set(cells))) or self.has_row_ids(column):
            return False
        # One repeated pay is likelier a slip than a second schedule.
        repeats = len(cells) - len(set(self._together(others)))
        return repeats > bool(self._catches) and len(set(self._together([column, *others]))) == len(cells)

    def _cells(self, column: Column | None) -> list[str]:
        return [self._board.seen(row, column.index) if column else "" for row in self._rows]

    def _together(self, columns: list[Column | None]) -> Iterable[tuple[str, ...]]:
        """Each row's cells in these columns, where a blank repeats the one above."""
        yield from zip(*(accumulate(self._cells(column), _or_above) for column in columns), strict=True)


def _or_above(above: str, cell: str) -> str:
    return cell or above
