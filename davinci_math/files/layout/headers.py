"""Finding headers: the rows of words above a table, however many, and where one ends and its neighbour begins.

Every layout is a header over rows that begin with a *key*, a number of picks or catches.
"""

from dataclasses import dataclass, field
from itertools import pairwise

from davinci_math.files.labels import FACTS, IGNORED, KEYS, Label, Role, is_key, label
from davinci_math.files.layout.board import Board
from davinci_math.files.numerals import holds_number, numeral
from davinci_math.pay_table import MAX_PICKS

_REACH = 12
_DEEPEST = 3
_NO_LIMIT = 1 << 30


@dataclass
class Header:
    """The place of a header. `anchor` is the row in which it was found, one of its `rows`.

    Its columns are those from `left` to before `right`; `limit` is where a neighbour may begin. `first` is the first
    row with a key. `fact_rows` stand above it and give each column a bet, a limit or a claim.
    """

    anchor: int
    rows: list[int]
    key: int
    left: int
    right: int
    limit: int
    first: int = 0
    fact_rows: list[int] = field(default_factory=list)


def move_side_label(board: Board, row: int) -> None:
    """Where `Picks` stands beside its numbers rather than above them, put it in the grid's blank corner, in this row.

    The other key's word stands before the corner, or above the numbers that run across.
    """
    first = board.filled(row)[0]
    side = first - 2 if label(board.cell(row, first)).is_number else first
    if side < 0 or board.cell(row, side + 1) or label(board.cell(row, side + 2)).count is None:
        return
    below = next(iter(board.rows_below(row, side, side + 2, _DEEPEST)), -1)
    across, down = board.cell(row, side) or board.cell(row - 1, side + 2), board.cell(below, side)
    if {label(across).exact_role, label(down).exact_role} == set(KEYS[:2]) and is_key(board.cell(below, side + 1)):
        board.rows[row][side : side + 2] = "", down
        board.take(below, side, side + 1)


def segments(board: Board, row: int) -> list[tuple[list[int], int]]:
    """The filled columns of a row, divided among tables that stand side by side, each part with its limit."""
    parts: list[list[int]] = []
    keys: set[Role | None] = set()
    for column in board.filled(row):
        role = label(board.cell(row, column)).exact_role
        if not parts or _gap_divides(board, row, parts[-1], column):
            parts.append([])
            keys = set()
        elif role in KEYS and role in keys:
            start = _restart(board, row, parts[-1], column)
            parts[-1:] = [parts[-1][:start], parts[-1][start:]]
            keys = set()
        parts[-1].append(column)
        keys.add(role)
    limits = [part[0] for part in parts[1:]] + [_NO_LIMIT]
    return list(zip(parts, limits, strict=False))


def _restart(board: Board, row: int, part: list[int], column: int) -> int:
    """Where in `part` the next table begins, given that `column` repeats one of its keys."""
    cells = [board.cell(row, one) for one in part]
    if cells[0] in cells[1:]:
        return cells.index(cells[0], 1)
    gaps = [place for place, (one, other) in enumerate(pairwise([*part, column]), 1) if other - one > 1]
    return gaps[-1] if gaps else len(part)


def _gap_divides(board: Board, row: int, part: list[int], column: int) -> bool:
    """Whether blank cells before `column` end the table. They may be a spacer, or lie under a merged heading."""
    if column - part[-1] == 1:
        return False
    before, after = label(board.cell(row, part[-1])), label(board.cell(row, column))
    below = next(iter(board.rows_below(row, column - 1, column + 1, _DEEPEST)), -1)
    if after.exact_role and not board.cell(below, column) and not board.cell(below, part[0]):
        return False
    if before.picks is not None and after.picks is not None and _are_subheadings(board, below, part, column):
        return False
    if is_key(board.cell(below, column - 1)) and len(part) > 1:
        return True
    if label(board.cell(below, column)).exact_role in KEYS or holds_number(board.cell(below, column - 1)):
        return len(part) > 1 or before.exact_role not in KEYS
    if len(part) == 1:
        return not before.exact_role and not before.is_number and not is_key(board.cell(row, part[0]))
    if after.is_numbered:
        return _kind(after) != _kind(before) and before.exact_role not in KEYS
    has_value = label(board.cell(row, column + 1)).is_number
    return has_value or (after.exact_role in KEYS and (before.is_numbered or before.role is Role.PAY))


def _are_subheadings(board: Board, row: int, part: list[int], column: int) -> bool:
    """Whether the numbers in this row are bets under the picks: they are all money, or have no key before them."""
    cells = [board.cell(row, one) for one in range(part[-1], column + 1)]
    key = board.cell(row, part[0])
    has_no_key = len(part) > 1 and (not key or label(key).exact_role is Role.BET)
    return (has_no_key and all(map(holds_number, cells))) or all(map(_is_money, cells))


def _is_money(cell: str) -> bool:
    return bool((found := numeral(cell)) and found.unit)


def _kind(said: Label) -> tuple[bool, ...]:
    return said.is_number, said.picks is None, said.catches is None, bool(said.facts)


def find_header(board: Board, row: int, columns: list[int], limit: int) -> Header | None:
    """The header whose words stand in these columns of the row, if keys follow below."""
    keys = [column for column in columns if label(board.cell(row, column)).exact_role in KEYS]
    key = keys[0] if keys else _corner(board, row, columns)
    if key is None:
        return None
    header = Header(row, [row], key, min(key, columns[0]), columns[-1] + 1, limit)
    _extend_down(board, header)
    first = _first_keyed_row(board, header, keys or [key])
    if first is None:
        return None
    header.first = first
    _extend_up(board, header)
    return header if header.right - header.left > 1 else None


def _corner(board: Board, row: int, columns: list[int]) -> int | None:
    """The key column of a header that does not name it: the one before the first heading of pays."""
    if columns == [0]:
        return None
    said = {column: label(board.cell(row, column)) for column in columns}
    first = said[columns[0]]
    is_block = first.picks is not None and len(said) > 1 and all(said[one].picks is None for one in columns[1:])
    if first.catches is not None and (len(columns) == 1 or said[columns[1]].catches is None):
        return None
    paying = [one for one in columns[is_block:] if said[one].is_numbered or said[one].exact_role is Role.PAY]
    if not paying or first.exact_role in (*IGNORED, Role.CLAIM, Role.MAX_WIN, Role.TOTAL):
        return None
    key = columns[0] if is_block else paying[0] - 1
    below = next(iter(board.rows_below(row, max(key - 1, 0), columns[-1] + 2, _REACH)), -1)
    if not _heads_pays(board, row, paying, is_block or first.exact_role is Role.BET):
        return None
    if is_block and label(board.cell(below, key)).catches is None and label(board.cell(below, key)).count is None:
        return None
    if len(paying) == 1 and not is_block and said[paying[0]].role is not Role.PAY:
        is_alone = not board.cell(below, key - 1) and not board.cell(below, key + 2)
        return key if is_alone and key >= 0 and is_key(board.cell(row, paying[0])) else None
    if key < 0:
        return _restore_corner(board, row, columns, below)
    return key - 1 if key and not board.cell(below, key) and not board.cell(row, key) else key


def _heads_pays(board: Board, row: int, paying: list[int], may_be_bets: bool) -> bool:
    """Whether these cells can be headings. Bare numbers must be an axis, and not stand under other numbers."""
    cells = [board.cell(row, column) for column in paying if label(board.cell(row, column)).is_number]
    if not cells:
        return True
    if may_be_bets:
        is_money = all(map(_is_money, cells))
        return len(cells) > 1 and (is_money or label(board.cell(row, paying[0] - 1)).exact_role is Role.BET)
    counts = [count for cell in cells if (count := label(cell).count) is not None]
    steps = [after - before for before, after in pairwise(counts) if after != before]
    runs_one_way = len(steps) * 2 >= len(counts) > 1 and len({step > 0 for step in steps}) == 1
    is_under_data = (
        label(board.cell(row - 1, paying[0])).is_number and not label(board.cell(row - 1, paying[0] - 1)).role
    )
    is_axis = runs_one_way or _is_unsorted_axis(board, row, paying, counts)
    return len(counts) == len(cells) and is_axis and not is_under_data


def _is_unsorted_axis(board: Board, row: int, paying: list[int], counts: list[int]) -> bool:
    """Whether different picks or catches, in any order, stand beside a blank corner and open the table."""
    left, right = max(paying[0] - 1, 0), paying[-1] + 1
    if board.upright or not paying[0] or board.filled(row, 0, paying[0]):
        return False
    if len(set(counts)) < len(paying) or max(counts) > MAX_PICKS:
        return False
    above = [cell for cell in board.sheet.rows[row - 1][left:right] if cell] if row else []
    opens = len(above) < 2 or label(above[0]).exact_role in FACTS
    return opens and not (above and is_key(above[0]))


def _restore_corner(board: Board, row: int, columns: list[int], below: int) -> int | None:
    """Put back the blank corner that pasted text has lost. `columns` moves along."""
    if board.upright or board.sheet.separator in (None, ",", ";") or below < 0 or columns[-1] != len(columns) - 1:
        return None
    are_worded = all(not label(cell).is_number and is_key(cell) for cell in board.rows[row] if cell)
    if len(board.rows[below]) != len(columns) + 1 and not (are_worded and board.is_unaligned(below)):
        return None
    board.rows[row].insert(0, "")
    columns[:] = [column + 1 for column in columns]
    return 0


def _extend_down(board: Board, header: Header) -> None:
    """Add the rows of headings below the anchor: numbers under `Picks`, bets under `Pick 4`, units."""
    for row in board.rows_below(header.anchor, header.left, header.right + 1, _DEEPEST + 1)[:_DEEPEST]:
        right = _run_end(board, row, header)
        key = board.cell(row, header.key)
        cells = {column: board.cell(row, column) for column in board.filled(row, header.left, right)}
        if not cells or is_key(key) or label(key).exact_role in (Role.MAX_WIN, Role.CLAIM, Role.NAME):
            return
        numbers = [column for column, cell in cells.items() if holds_number(cell)]
        if numbers and not _numbers_are_headings(board, header, key, numbers):
            return
        is_note = set(cells) == {header.key} or label(key).exact_role is Role.BET
        if not numbers and (is_note or _repeats_a_key(board, header, cells)):
            return
        header.rows.append(row)
        header.right = right


def _repeats_a_key(board: Board, header: Header, cells: dict[int, str]) -> bool:
    return any(
        label(cell).exact_role in KEYS and (column == header.key or not board.cell(header.anchor, column))
        for column, cell in cells.items()
        if label(cell).exact_role is not label(board.cell(header.anchor, column)).exact_role or column == header.key
    )


def _numbers_are_headings(board: Board, header: Header, key: str, numbers: list[int]) -> bool:
    if label(key).exact_role is Role.BET:
        # With one bet to a pick, this is an ordinary row of facts.
        picks = [label(board.cell(header.anchor, column)).picks for column in numbers]
        return picks[0] is not None and any(not board.cell(header.anchor, column) for column in numbers)
    if key:
        return label(key).exact_role in KEYS and header.right - header.left == 1
    above = [label(board.cell(row, column)) for row in header.rows for column in range(header.left, header.right)]
    if any(said.is_number for said in above):
        return False
    is_under_blank = any(not board.cell(header.anchor, column) for column in numbers)
    is_axis = all(said.role is not Role.PAY and not said.is_numbered for said in above)
    return is_axis or (is_under_blank and len(numbers) > 1)


def _run_end(board: Board, row: int, header: Header) -> int:
    """How far the header reaches once this row's unbroken run of cells is part of it."""
    right = header.right
    while right < header.limit and board.cell(row, right):
        if label(board.cell(row, right)).exact_role in KEYS and right > header.key + 1:
            break
        right += 1
    return right


def _first_keyed_row(board: Board, header: Header, keys: list[int]) -> int | None:
    for row in board.rows_below(header.rows[-1], header.left, header.right, _REACH):
        cells = [board.cell(row, key) for key in keys]
        if label(cells[0]).exact_role in (*KEYS, Role.PAY):
            return None
        if any(map(is_key, cells)) and (
            len(board.filled(row, header.left, header.right)) > 1 or label(cells[0]).picks is None
        ):
            return row
    return None


def _extend_up(board: Board, header: Header) -> None:
    """Add the rows right above the anchor that speak of single columns. A title or a note is left where it is."""
    is_bare = len(header.rows) == 1 and header.right - header.left == 1
    for row in range(header.anchor - 1, header.anchor - 1 - _DEEPEST, -1):
        right = _run_end(board, row, header) if is_bare else header.right
        key = label(board.cell(row, header.key))
        said = [label(board.cell(row, one)) for one in board.filled(row, header.left, right) if one != header.key]
        if not said:
            return
        if key.exact_role in (*FACTS, Role.NAME) and len(said) > 1 and _are_values(key, said):
            header.fact_rows.append(row)
        elif _is_banner(board.cell(row, header.key), said, is_bare):
            header.rows.insert(0, row)
            header.right, is_bare = right, False
        else:
            return


def _are_values(key: Label, said: list[Label]) -> bool:
    return all(one.is_number or (key.role is Role.NAME and one.exact_role not in (*FACTS, *IGNORED)) for one in said)


def _is_banner(key_cell: str, said: list[Label], is_bare: bool) -> bool:
    key = label(key_cell)
    if key.exact_role in KEYS:
        return is_bare or (not any(one.is_number for one in said) and len(said) > 1) or said[0].exact_role in KEYS
    if key.is_numbered or key.exact_role in (*FACTS, *IGNORED, Role.NAME) or key_cell.endswith(":"):
        return False
    if any(one.is_numbered for one in said):
        is_even = len({_kind(one) for one in said if one.is_numbered}) == 1 and all(
            one.is_numbered or one.exact_role for one in said
        )
        return not key_cell and is_even and (is_bare or (len(said) > 1 and not any(one.is_number for one in said)))
    return len(said) > 1 or said[0].exact_role is not None
