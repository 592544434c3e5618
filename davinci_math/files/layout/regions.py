"""Finding every table on a board, and taking its cells off."""

from dataclasses import dataclass

from davinci_math.files.cells import span
from davinci_math.files.drafts import Draft
from davinci_math.files.labels import IGNORED, KEYS, Role, label
from davinci_math.files.layout.board import Board
from davinci_math.files.layout.columns import Column, read_columns
from davinci_math.files.layout.headers import Header, find_header, move_side_label, segments
from davinci_math.files.layout.headless import find_headless
from davinci_math.files.layout.naming import is_bonus
from davinci_math.files.layout.pay_rows import RowsOfPays
from davinci_math.files.layout.plans import Plan, make_plan
from davinci_math.files.layout.ragged import refuse_overflow, report_spills, restore_blanks
from davinci_math.files.layout.table_rows import RowsOfTables
from davinci_math.files.numerals import holds_number
from exact_odds.inputs import shown
from exact_odds.progress import tracked


@dataclass(slots=True)
class Region:
    """A section of rows on the sheet, with its drafts. `bottom` and `right` lie just outside it.

    `head` is the row in which its header begins. `is_plainly_pays` if a heading calls its numbers pays.
    `witnesses` are its other numbers, such as odds.
    """

    head: int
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
        if not board.upright:
            move_side_label(board, row)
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
    paying = {column.index for column in plan.pays}
    for row in header.rows + header.fact_rows:
        for column in plan.columns:
            is_heading = column.picks is not None and column.index not in paying and column.role is Role.PAY
            if not is_heading and not (keeps_corner and column.index == header.key):
                board.take(row, column.index, column.index + 1)
    return regions


def _read_section(board: Board, plan: Plan, rows: list[int]) -> Region:
    header = plan.header
    for row in rows:
        restore_blanks(board, plan, row)
    key = plan.catches or plan.picks
    assert key is not None
    reader = RowsOfPays(board, plan) if plan.catches else RowsOfTables(board, plan)
    reader.read(rows, key)
    known = [column.index for column in plan.columns if column.role is Role.STATISTIC]
    witnesses = [board.cell(row, index) for row in rows for index in known]
    report_spills(board, plan, rows)
    _report_bonus_rows(board, plan, rows)
    for row in rows:
        refuse_overflow(board, plan, row)
        if label(board.cell(row, key.index)).role is Role.STATISTIC:
            witnesses += board.rows[row][header.left : header.right]
        board.take(row, header.left, header.right)
    (top, left), (bottom, right) = board.position(rows[0], header.left), board.position(rows[-1] + 1, header.right)
    head = min([*header.rows, *header.fact_rows, rows[0]]) if rows is plan.sections[0] else rows[0]
    head, left = (header.left, head) if board.upright else (head, left)
    is_plainly_pays = any(column.said.role is Role.PAY for column in plan.pays)
    return Region(head, top, left, bottom, right, reader.drafts(), is_plainly_pays, witnesses)


def _report_bonus_rows(board: Board, plan: Plan, rows: list[int]) -> None:
    """Name each `Bonus` that stands among a table's rows of pays, yet does not set them apart."""
    if plan.catches is None:
        return
    header, keyed = plan.header, set(rows)
    used = {column.index for column in (plan.picks, plan.catches, *plan.pays, *plan.names) if column}
    columns = range(header.left - 1, header.right + 1)
    unused = [index for index in columns if index not in used]
    for row in range(rows[0], rows[-1] + 1):
        for index in unused if row in keyed else columns[1:-1]:
            if (cell := board.cell(row, index)) and is_bonus(cell):
                board.log.notice(
                    board.address(row, index),
                    f"the pays marked {shown(cell)} were read into one table with the others. "
                    'If they are a table of their own, name each row\'s table in a column "Schedule".',
                )


def _report_skipped(board: Board, plan: Plan) -> None:
    """Name each column that holds numbers and is not read, unless it is of a known kind."""
    header = plan.header
    rows = plan.rows
    headed = {column.index for column in plan.columns}
    unread = {column.index: f" {shown(column.heading.cell)}" for column in plan.skipped}
    unread |= {index: " without a heading" for index in range(header.left, header.right) if index not in headed}
    for index, name in unread.items():
        found = [row for row in rows if holds_number(board.cell(row, index))]
        if found:
            cells = span(board.position(found[0], index), board.position(found[-1], index))
            board.log.notice(cells, f"skipped the {'row' if board.upright else 'column'}{name}, which holds numbers.")
    for index in (column.index for column in plan.columns if column.role is Role.REMARK):
        for row in rows:
            said = label(board.cell(row, index))
            if said.facts or said.style or said.is_doubtful:
                board.log.unread_note(board.address(row, index), board.cell(row, index))
    ignored = [column for column in plan.columns if column.role in IGNORED and column not in plan.names]
    if headings := dict.fromkeys(shown(column.heading.cell) for column in ignored):
        board.log.assume(f"Not read, as they hold no pays or claims: {', '.join(headings)}.")
