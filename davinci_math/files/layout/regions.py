"""Finding every table on a board, and taking its cells off."""

import re
from dataclasses import dataclass

from davinci_math.files.cells import span
from davinci_math.files.drafts import Draft
from davinci_math.files.labels import IGNORED, KEYS, Role, key_count, label
from davinci_math.files.layout.board import Board
from davinci_math.files.layout.columns import Column, read_columns
from davinci_math.files.layout.headers import Header, find_header, segments
from davinci_math.files.layout.headless import find_headless
from davinci_math.files.layout.plans import Plan, make_plan, pays_something
from davinci_math.files.layout.rows import RowsOfPays, RowsOfTables
from davinci_math.files.numerals import holds_number
from exact_odds.inputs import shown
from exact_odds.progress import tracked


@dataclass(slots=True)
class Region:
    """A section of rows on the sheet, with its drafts. `bottom` and `right` lie just outside it.

    `is_plainly_pays` if a heading calls its numbers pays. `witnesses` are its other numbers, such as odds.
    """

    top: int
    left: int
    bottom: int
    right: int
    drafts: list[Draft]
    is_plainly_pays: bool
    witnesses: list[str]


def find_regions(board: Board) -> list[Region]:
    """The tables on the board, from the top. Those that lie on their side are found among what the others leave."""
    regions = _scan(board)
    has_keys = any(label(cell).exact_role in KEYS for row in board.rows if any(row) for cell in row if cell)
    if has_keys and (turned := board.turned()):
        regions += _scan(turned)
    return sorted(regions, key=lambda region: (region.top, region.left))


def _scan(board: Board) -> list[Region]:
    regions: list[Region] = []
    for row in tracked(range(len(board.rows)), "Finding pay tables"):
        if not any(board.rows[row]):
            continue
        for columns, limit in segments(board, row):
            if board.cell(row, columns[0]) and (header := find_header(board, row, columns, limit)):
                regions += _read(board, header, read_columns(board, header))
        for column in [] if board.upright else board.filled(row):
            if found := find_headless(board, row, column):
                regions += _read(board, *found)
    return regions


def _read(board: Board, header: Header, columns: list[Column]) -> list[Region]:
    plan = make_plan(board, header, columns)
    if plan is None or not plan.pays:
        return []
    _report_skipped(board, plan)
    regions = [_read_section(board, plan, rows) for rows in plan.sections]
    corner = label(board.cell(header.anchor, header.key))
    keeps_corner = corner.exact_role is None
    for row in header.rows + header.fact_rows:
        for column in plan.columns:
            is_heading = column.picks is not None and column not in plan.pays and column.role is Role.PAY
            if not is_heading and not (keeps_corner and column.index == header.key):
                board.take(row, column.index, column.index + 1)
    return regions


def _read_section(board: Board, plan: Plan, rows: list[int]) -> Region:
    header = plan.header
    for row in rows:
        _check_length(board, plan, row)
    key = plan.catches or plan.picks
    assert key is not None
    reader = RowsOfPays(board, plan) if plan.catches else RowsOfTables(board, plan)
    reader.read(rows, key)
    known = [column.index for column in plan.columns if column.role is Role.STATISTIC]
    witnesses = [board.cell(row, index) for row in rows for index in known]
    for row in rows:
        _refuse_overflow(board, plan, row)
        if label(board.cell(row, key.index)).role is Role.STATISTIC:
            witnesses += board.rows[row][header.left : header.right]
        board.take(row, header.left, header.right)
    (top, left), (bottom, right) = board.position(rows[0], header.left), board.position(rows[-1] + 1, header.right)
    if board.upright and header.rows:
        left = header.rows[0]
    is_plainly_pays = any(column.said.role is Role.PAY for column in plan.pays)
    return Region(top, left, bottom, right, reader.drafts(), is_plainly_pays, witnesses)


def _check_length(board: Board, plan: Plan, row: int) -> None:
    """Put a row's pays under their headings if pasting has lost its blanks: they fill just the legal cells."""
    header, cells = plan.header, board.rows[row]
    if len(cells) >= header.right or board.upright or board.sheet.separator is None or not all(cells) or len(cells) < 2:
        return
    key = plan.catches or plan.picks
    count = key_count(cells[key.index], key.role or Role.CATCHES) if key and key.index < len(cells) else None
    if count is None and not (plan.picks and plan.catches):
        return
    start = plan.pays[0].index
    legal = [pay.index for pay in plan.pays if count is None or _can_pay(pay, count)]
    others = [one.index for one in plan.columns if one.index > plan.pays[-1].index]
    values = cells[start:]
    places = next((one for one in (legal, legal + others) if len(one) == len(values)), None)
    is_impossible = any(
        pays_something(cells[pay.index]) for pay in plan.pays if pay.index < len(cells) and pay.index not in legal
    )
    if places and places != list(range(start, len(cells))) and (board.is_unaligned(row) or is_impossible):
        board.log.assume("Rows that lack their blank cells fill the places where the catch is possible.")
        cells[start:] = [""] * (header.right - start)
        for index, value in zip(places, values, strict=True):
            cells[index] = value
    elif not places and board.is_unaligned(row) and len(cells) <= plan.pays[-1].index:
        board.log.fault(
            board.address(row, 0),
            "this row has fewer numbers than there are columns, so it is unclear where each belongs. "
            "Write 0 for a catch that pays nothing, or separate the cells with tabs or commas.",
        )


def _can_pay(pay: Column, key: int) -> bool:
    return (pay.picks is None or key <= pay.picks) and (pay.catches is None or pay.catches <= key)


def _refuse_overflow(board: Board, plan: Plan, row: int) -> None:
    """A separator inside a number, as in 1,500 without quotation marks, pushes the row past its headings."""
    header, separator = plan.header, board.sheet.separator
    if board.upright or not (separator == "," or board.is_unaligned(row)):
        return
    cells = board.rows[row]
    is_longer = len(cells) > len(board.sheet.rows[header.anchor]) or board.is_unaligned(row)
    is_over = (
        bool(header.rows) and is_longer and header.right < header.limit and holds_number(board.cell(row, header.right))
    )
    is_over &= all(len(board.sheet.rows[above]) < len(cells) for above in header.rows)
    after = plan.pays[-1].index + 1
    is_split = after < len(cells) and re.fullmatch(r"0\d\d", cells[after]) and cells[after - 1][-1:].isdigit()
    if is_over or (is_split and all(column.index != after for column in plan.names)):
        board.log.fault(
            board.address(row, header.right if is_over else after),
            "this row has more cells than there are headings. Was a number or a pay list split? "
            "Put it in quotation marks, or write it without thousands marks.",
        )


def _report_skipped(board: Board, plan: Plan) -> None:
    """Name each column that holds numbers and is not read, unless it is of a known kind."""
    header = plan.header
    rows = [row for section in plan.sections for row in section]
    headed = {column.index for column in plan.columns}
    unread = {column.index: f" {shown(column.heading.cell)}" for column in plan.skipped}
    unread |= {index: " without a heading" for index in range(header.left, header.right) if index not in headed}
    for index, name in unread.items():
        found = [row for row in rows if holds_number(board.cell(row, index))]
        if found:
            cells = span(board.position(found[0], index), board.position(found[-1], index))
            board.log.notice(cells, f"skipped the {'row' if board.upright else 'column'}{name}, which holds numbers.")
    if ignored := [shown(column.heading.cell) for column in plan.columns if column.role in IGNORED]:
        board.log.assume(f"Not read, as they hold no pays or claims: {', '.join(dict.fromkeys(ignored))}.")
