"""Rows of text that have fewer or more cells than their header."""

import re

from davinci_math.files.labels import Role, key_count
from davinci_math.files.layout.board import Board
from davinci_math.files.layout.columns import Column
from davinci_math.files.layout.plans import Plan, pays_something
from davinci_math.files.numerals import holds_number

_TOO_FEW = (
    "this row has fewer numbers than there are columns, so it is unclear where each belongs. "
    "Write 0 for a catch that pays nothing, or separate the cells with tabs or commas."
)
_TOO_MANY = (
    "this row has more cells than there are headings. Was a number or a pay list split? "
    "Put it in quotation marks, or write it without thousands marks."
)
_PROSE = {"note", "notes", "comment", "comments", "remark", "remarks", "description"}
_GROUPS = re.compile(r"\D{0,3}\d{1,3},\d{3}(?:\.\d\d)?")


def restore_blanks(board: Board, plan: Plan, row: int) -> None:
    """Put a row's pays under their headings if pasting has lost its blanks: they fill just the legal cells."""
    cells, right = board.rows[row], plan.header.right
    if not 1 < len(cells) < right or board.upright or board.sheet.separator is None or not all(cells):
        return
    key = plan.catches or plan.picks
    count = key_count(cells[key.index], key.role or Role.CATCHES) if key and key.index < len(cells) else None
    if count is None and not (plan.picks and plan.catches):
        return
    start, last = plan.pays[0].index, plan.pays[-1].index
    legal = [pay.index for pay in plan.pays if count is None or _can_pay(pay, count)]
    after = [column.index for column in plan.columns if column.index > last]
    values = cells[start:]
    places = next((one for one in (legal, legal + after) if len(one) == len(values)), None)
    illegal = [cells[pay.index] for pay in plan.pays if pay.index < len(cells) and pay.index not in legal]
    is_shifted = board.is_unaligned(row) or any(map(pays_something, illegal))
    if places and is_shifted and places != list(range(start, len(cells))):
        board.log.assume("Rows that lack their blank cells fill the places where the catch is possible.")
        placed = dict(zip(places, values, strict=True))
        cells[start:] = [placed.get(index, "") for index in range(start, right)]
    elif not places and board.is_unaligned(row) and (len(cells) <= last or plan.skipped):
        # Unknown words may be one heading or several, so only a full row shows that they were divided rightly.
        board.log.fault(board.address(row, 0), _TOO_FEW)


def _can_pay(pay: Column, key: int) -> bool:
    return (pay.picks is None or key <= pay.picks) and (pay.catches is None or pay.catches <= key)


def _is_last_group(board: Board, plan: Plan, cells: list[str], index: int) -> bool:
    """Whether the three digits after the pays are the end of one, as no other number belongs there."""
    if not _GROUPS.fullmatch(f"{cells[index - 1]},{cells[index]}") or any(one.index == index for one in plan.names):
        return False
    holds_words = all(_PROSE & set(column.said.words) for column in plan.columns if column.index == index)
    rows = [*plan.header.rows[-1:], plan.header.first, plan.sections[-1][-1]]
    widths = [len(board.sheet.rows[row]) for row in rows]
    is_longer = len(cells) > max(widths[0], min(widths[-2:]))
    return cells[index][0] == "0" or (board.sheet.separator == "," and (holds_words or is_longer))


def refuse_overflow(board: Board, plan: Plan, row: int) -> None:
    """A separator inside a number, as in 1,500 without quotation marks, pushes the row past its headings."""
    header, cells = plan.header, board.rows[row]
    if board.upright or board.sheet.separator not in (",", " "):
        return
    after = plan.pays[-1].index + 1
    if after < len(cells) and _is_last_group(board, plan, cells, after):
        board.log.fault(board.address(row, after), _TOO_MANY)
        return
    if len(cells) <= header.right or any(len(board.sheet.rows[above]) >= len(cells) for above in header.rows):
        return
    is_loose = board.is_unaligned(row)
    beyond = cells[header.right : min(header.limit, len(cells) if is_loose else header.right + 1)]
    if (is_loose or (header.rows and board.sheet.separator == ",")) and any(map(holds_number, beyond)):
        board.log.fault(board.address(row, header.right), _TOO_MANY)
