"""Tables without a header: rows such as `Match 4 | 55` or `Pick 4 | 1-5-55`, or bare ones under a heading."""

from davinci_math.files.labels import Role, is_key, label
from davinci_math.files.layout.board import Board
from davinci_math.files.layout.columns import Column
from davinci_math.files.layout.headers import Header
from davinci_math.files.numerals import holds_number, is_list, is_nothing, numeral

_REACH = 5
_DASHES = ("-", "–", "—")


def find_headless(board: Board, row: int, key: int) -> tuple[Header, list[Column]] | None:
    """The table whose first row has its key in this column, with the header that it would have had."""
    role = _key_role(board, row, key)
    if role is None:
        return None
    roles: list[Role | None] = [role, Role.PAY]
    after = board.cell(row, key + 2)
    if role is Role.CATCHES and board.cell(row, key + 1) in _DASHES and board.sheet.separator == " " and numeral(after):
        roles.insert(1, None)  # Match 4 - $55
    elif role is Role.PICKS and "%" in after:
        roles.append(Role.CLAIM)
    elif (
        role is Role.CATCHES
        and (found := numeral(after))
        and not found.style
        and not _has_own_heading(board, row, key + 2)
    ):
        board.log.fault(
            board.address(row, key + 2), 'these columns have no headings. Add a row such as "Catches, Bet 1, Bet 5".'
        )
    columns = [
        Column(index, board.entry(row, index)._replace(cell=""), one) for index, one in enumerate(roles, key) if one
    ]
    return Header(row, [], key, key, key + len(roles), 1 << 30, row), columns


def _key_role(board: Board, row: int, key: int) -> Role | None:
    """Whether the cell gives catches or picks, if it begins a table at all."""
    cell, pay = board.cell(row, key), board.cell(row, key + 1)
    has_pay = bool(pay) and is_key(cell) and (holds_number(pay) or is_nothing(pay))
    if not has_pay or holds_number(board.cell(row, key - 1)):
        return None
    said = label(cell)
    if said.catches is not None:
        return Role.CATCHES
    if said.picks is not None:
        return Role.PICKS if "%" not in pay and (is_list(pay) or _is_row_of_lists(board, row, key)) else None
    if (numeral(pay) or not is_list(pay)) and _has_heading(board, row, key):
        return Role.CATCHES
    is_first = not board.filled(row - 1) and not board.cell(row, key - 1)
    return Role.PICKS if is_first and is_list(pay) and _has_lists(board, row, key) else None


def _has_heading(board: Board, row: int, key: int) -> bool:
    """Whether a heading that names the picks stands above, with no row of numbers or of other headings between."""
    for above in range(row - 1, max(row - 1 - _REACH, -1), -1):
        said = [label(cell) for cell in board.sheet.rows[above][key : key + 2] if cell]
        if any(one.picks is not None and one.catches is None for one in said):
            return True
        if len(said) > 1 and said[0].exact_role is Role.PICKS:
            return said[1].count is not None and not board.cell(above, key + 2)
        if len(said) > 1 and said[0].exact_role not in (Role.BET, Role.CLAIM, Role.MAX_WIN, Role.NAME):
            return False
    return False


def _has_own_heading(board: Board, row: int, column: int) -> bool:
    return any(label(board.cell(above, column)).picks is not None for above in range(row - _REACH, row))


def _has_lists(board: Board, row: int, key: int) -> bool:
    """Whether the cells beside the keys include one that can only be a pay list."""
    cells = [board.cell(below, key + 1) for below in range(row, row + _REACH)]
    return any(is_list(cell) and numeral(cell) is None for cell in cells)


def _is_row_of_lists(board: Board, row: int, key: int) -> bool:
    """Whether `Pick 4 | 1 | 5 | 55` is a pay list with a cell for each pay, and no heading of the rows below."""
    below = label(board.cell(row + 1, key))
    if below.count is not None or below.catches is not None or below.role:
        return False
    return holds_number(board.cell(row, key + 2)) or _has_lists(board, row, key)
