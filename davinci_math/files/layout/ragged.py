"""Rows of text that have fewer or more cells than their header."""

import re
from itertools import pairwise

from davinci_math.files.labels import IGNORED, Role, key_count
from davinci_math.files.layout.board import Board
from davinci_math.files.layout.columns import Column
from davinci_math.files.layout.plans import Plan, pays_something
from davinci_math.files.numerals import holds_number, is_plain_decimal

_TOO_FEW = (
    "this row has fewer numbers than there are columns, so it is unclear where each belongs. "
    "Write 0 for a catch that pays nothing, or separate the cells with tabs or commas."
)
_TOO_MANY = (
    "this row has more cells than there are headings. Was a number or a pay list split? "
    "Put it in quotation marks, or write it without thousands marks."
)
_SPILT = (
    "is {} one pay, split at its comma? If so, put it in quotation marks, or write it without the comma. "
    "If not, write the pay with decimals, as in {}.00."
)
_PROSE = {"note", "notes", "comment", "comments", "remark", "remarks", "description"}
_LIKE_ODDS = re.compile(r"[1-9][\d,.]*")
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


def report_spills(board: Board, plan: Plan, rows: list[int]) -> None:
    """An unquoted 3,5 or 1,500 may spill into an unread column, and leave the row no longer than its header."""
    index = plan.pays[-1].index + 1
    ignored = [one for one in plan.columns if one.index >= index and one.role in IGNORED and one not in plan.names]
    if board.upright or board.sheet.separator != "," or not ignored or ignored[0].index != index:
        return
    prose = [column.index for column in ignored if _PROSE & set(column.said.words)]
    cells = {row: board.cell(row, index) for row in rows}
    split = [
        row for row in rows if _is_whole(cells[row]) and cells[row] != "0" and _is_whole(board.cell(row, index - 1))
    ]
    # Whole numbers are at home among odds such as 7.2, but not among blanks, `1 in 7` or probabilities.
    like = [row for row, cell in cells.items() if _LIKE_ODDS.fullmatch(cell)]
    is_usual = ignored[0].role is Role.DENOMINATION or len(like) * 2 > len(rows) or not set(like) <= set(split)
    fallen = _fallen_rows(board, plan, rows) if split else set()
    for row in split:
        if is_usual and not prose and row not in fallen:
            continue
        pay = board.cell(row, index - 1)
        whole = f"{pay},{cells[row]}"
        if _is_last_group(board, plan, board.rows[row], index):
            continue
        if row in fallen and _GROUPS.fullmatch(whole):
            board.log.fault(board.address(row, index - 1), _SPILT.format(whole, pay))
        elif len(cells[row]) <= 3 and (not is_usual or any(holds_number(board.cell(row, one)) for one in prose)):
            board.log.notice(board.address(row, index - 1), _SPILT.format(whole, pay))


def _is_whole(cell: str) -> bool:
    return cell.isascii() and cell.isdigit() and len(cell) < 16


def _fallen_rows(board: Board, plan: Plan, rows: list[int]) -> set[int]:
    """The rows whose last pay is below that of the neighbouring row with one catch fewer."""
    if plan.catches is None:
        return set()
    counts = {row: key_count(board.cell(row, plan.catches.index), Role.CATCHES) or 0 for row in rows}
    pays = {row: float(cell) for row in rows if is_plain_decimal(cell := board.cell(row, plan.pays[-1].index))}
    fallen = set()
    for pair in pairwise(pays):
        low, high = sorted(pair, key=counts.__getitem__)
        picks = {board.cell(row, plan.picks.index) for row in pair} if plan.picks else {""}
        is_one_table = len(picks) == 1 or not (plan.picks and board.cell(pair[1], plan.picks.index))
        if is_one_table and 0 < counts[low] == counts[high] - 1 and pays[high] < pays[low]:
            fallen.add(high)
    return fallen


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
