"""The rows that belong to a header, and where they end."""

import re
from collections.abc import Iterator
from itertools import takewhile

from davinci_math.files.cells import Unreadable
from davinci_math.files.labels import FACTS, IGNORED, KEYS, Label, Role, is_key, label
from davinci_math.files.layout.board import Board
from davinci_math.files.layout.headers import Header, find_header
from davinci_math.files.numerals import holds_number, is_nothing
from davinci_math.pay_table import MAX_PICKS

_FOOTERS = (*FACTS, *IGNORED, Role.TOTAL, Role.NAME)
_LONGEST_GAP = 50
_LOOKS_LIKE_A_CATCH = re.compile(r"(?i)^[^a-z]*$|^\W*\d|\b(?:all|solid|jackpot|top|match|catch)\b")


class Body:
    """The rows under a header, in sections: a heading among them, such as `Pick 5`, begins a new one.

    A section holds its keyed rows, its footers, and the rows that ought to have a key. Titles and notes are left out.
    """

    def __init__(self, board: Board, header: Header, keys: list[int], values: list[int]) -> None:
        self._board, self._header = board, header
        self._keys, self._values = keys, values
        self.sections: list[list[int]] = [[]]
        self._seen: set[tuple[str, ...]] = set()
        self._strays: list[int] = []
        self._notes: list[int] = []
        self._last: tuple[str, ...] = ()
        self._has_footer = self._is_astray = False
        for row, gap in self._filled_rows():
            if not self._add(row, gap):
                break
        self.sections = [sorted(section) for section in self.sections if section]

    def _filled_rows(self) -> Iterator[tuple[int, bool]]:
        """Each row that holds something, and whether blank rows come before it."""
        header, rows = self._header, self._board.rows
        last = header.rows[-1] if header.rows else header.first - 1
        for row in range(last + 1, len(rows)):
            if any(rows[row][header.left : header.right]):
                yield row, row - last > 1
                last = row
            elif row - last > _LONGEST_GAP:
                return

    def _add(self, row: int, gap: bool) -> bool:
        """Place one row. False if the table ends before it."""
        board, header = self._board, self._header
        keys = tuple([board.seen(row, key) for key in self._keys])
        if any(map(is_key, keys)) and self._is_data(row, keys, gap):
            # Without a header, nothing says that rows beyond a break still belong here.
            is_broken = not header.rows and self._last and (gap or self._notes)
            if is_broken and (self._notes or not self._continues(keys)):
                return False
            self._add_keyed(row, keys)
            return True
        filled = board.filled(row, header.left, header.right)
        if self._is_page_break(row):
            board.take(row, header.left, header.right)
            return True
        if self._begins_a_table(row, filled, gap):
            return False
        numbers = [one for one in filled if _is_value(board.cell(row, one))]
        if role := footer_role(board, header, row):
            self._add_footer(row, role, filled[1:] if role in (Role.NAME, Role.STATISTIC) else numbers)
            return True
        has_dashes = any(cell and is_nothing(cell) for cell in (board.cell(row, one) for one in self._values))
        if not set(numbers) & {*self._values, *self._keys} and not (has_dashes and re.search(r"\w", keys[0])):
            self._notes.append(row)
            is_other_header = len(filled) > 1 and gap and not is_key(keys[0])
            return not (is_other_header and self._last)
        if self._notes and self._last:
            return False
        is_detached = self._last and (gap or self._has_footer)
        self._is_astray |= bool(self._last and gap)
        is_wrong_key = not is_detached and any(map(_LOOKS_LIKE_A_CATCH.search, keys)) and self._has_amount(row)
        (self.sections[-1] if is_wrong_key else self._strays).append(row)
        return True

    def _is_page_break(self, row: int) -> bool:
        """Whether the header stands here again, in the middle of a table."""
        board, header = self._board, self._header
        columns = slice(header.left, header.right)
        if not self._last or header.rows != [header.anchor]:
            return False
        if board.rows[row][columns] != board.rows[header.anchor][columns] or any(map(self._is_heading, self._notes)):
            return False
        keys = tuple(board.cell(row + 1, key) for key in self._keys)
        return any(map(is_key, keys)) and (self._continues(keys, strictly=True) or (len(keys) > 1 and not self._notes))

    def _continues(self, keys: tuple[str, ...], *, strictly: bool = False) -> bool:
        """Whether these keys carry on the run of the rows above, as no new table's would."""
        steps = [_count(key) - _count(last) if key and last else 0 for key, last in zip(keys, self._last, strict=True)]
        if len(keys) > 1:
            return sorted(map(abs, steps)) == [0, 1] and (self._last[0] != "" or not keys[0])
        last, new = _count(self._last[0]), _count(keys[0])
        if strictly or not self._header.rows or len(self._values) == 1:
            # A pay for no catches stands apart from the others.
            return (abs(new - last) == 1 or 0 in (last, new)) and keys not in self._seen
        counts = [_count(seen[0]) for seen in self._seen]
        return new > last == max(counts) or new < last == min(counts)

    def _has_amount(self, row: int) -> bool:
        return any("%" not in cell and _is_value(cell) for cell in (self._board.cell(row, one) for one in self._values))

    def _is_data(self, row: int, keys: tuple[str, ...], gap: bool) -> bool:
        """Whether a row that begins with a key is no heading, and no numbered footnote."""
        if keys[0].isdigit() and len(keys[0]) > 1 and self._is_sum(row, keys):
            return False
        if not gap and not self._notes and keys[0].isdigit():
            return True
        said = label(keys[0])
        cells = [self._board.seen(row, column) for column in self._values]
        if said.picks is not None and said.catches is None and len(keys) == 1:
            has_pays = any(cell and not label(cell).role and not label(cell).facts for cell in cells)
            return has_pays and not self._heads(row)
        is_footnote = any(len(label(cell).words) > 2 for cell in cells) and not any(map(_is_value, cells))
        return not (is_footnote and (gap or self._notes))

    def _is_sum(self, row: int, keys: tuple[str, ...]) -> bool:
        """Whether a spreadsheet's row of totals has summed the keys too."""
        is_too_large = max(map(_count, keys)) > MAX_PICKS
        return is_too_large and footer_role(self._board, self._header, row) is Role.TOTAL

    def _heads(self, row: int) -> bool:
        header = self._header
        filled = self._board.filled(row, header.left, header.right)
        return bool(filled) and find_header(self._board, row, filled, header.limit) is not None

    def _begins_a_table(self, row: int, filled: list[int], gap: bool) -> bool:
        said = [label(self._board.cell(row, column)) for column in filled]
        if len(said) > 1 and any(one.exact_role in KEYS for one in said):
            return len(said) > 2 or not said[1].is_number or bool(self._header.rows)
        may_head = gap or self._notes or not all(one.is_number for one in said[1:])
        return bool(may_head and self._last) and self._heads(row)

    def _add_keyed(self, row: int, keys: tuple[str, ...]) -> None:
        is_break = bool(self._notes and self._last) and (keys in self._seen or not self._continues(keys))
        is_titled = is_break and (len(keys) == 1 or all(keys))
        if (is_titled and (len(keys) == 1 or keys in self._seen)) or self._follows_a_heading():
            self.sections.append([])
            self._seen.clear()
        else:
            # Between two keyed rows, a row of numbers is no footer: its key is wrong.
            self.sections[-1] += self._strays
        self.sections[-1].append(row)
        self._seen.add(keys)
        self._strays, self._notes, self._last = [], [], keys
        self._has_footer = self._is_astray = False

    def _follows_a_heading(self) -> bool:
        return bool(self._notes and self._last) and any(map(self._is_heading, self._notes))

    def _is_heading(self, row: int) -> bool:
        board, header = self._board, self._header
        said = [label(board.cell(row, column)) for column in board.filled(row, header.left, header.right)]
        has_value = len(said) > 1 and said[0].exact_role in (Role.BET, Role.NAME, Role.PICKS)
        return has_value or any((one.picks is not None and len(one.others) < 3) or one.fact(Role.BET) for one in said)

    def _add_footer(self, row: int, role: Role | None, values: list[int]) -> None:
        """A row with a value for each column is the table's. A lone bet, limit or name is a caption."""
        is_caption = len(values) < 2 and role in (Role.BET, Role.MAX_WIN, Role.NAME)
        opens_next = role in (Role.BET, Role.NAME) and self._last and (self._heads(row + 1) or self._heads(row))
        if not values or is_caption or self._notes or self._is_astray or opens_next:
            self._notes.append(row)
        elif role is Role.TOTAL and any(_count(self._board.cell(row, key)) > MAX_PICKS for key in self._keys):
            self._board.take(row, self._header.left, self._header.right)
        else:
            self.sections[-1].append(row)
            self._has_footer = True


def footer_role(board: Board, header: Header, row: int) -> Role | None:
    """What a row such as `RTP | 94.85%` holds, by the words in its key column or its first cell."""
    said = footer_label(board, header, row)
    return said.role if said else None


def footer_label(board: Board, header: Header, row: int) -> Label | None:
    """The words that make the row a footer: in the key column, or before the row's first amount."""
    cells = [board.cell(row, column) for column in board.filled(row, header.left, header.right)]
    leading = takewhile(lambda cell: is_key(cell) or not _is_value(cell), cells)
    for cell in (board.cell(row, header.key), *leading):
        said = label(cell)
        if said.exact_role is Role.PAY and cells[1:] and all("%" in one for one in cells[1:]):
            return Label(Role.CLAIM)
        if (
            said.role in _FOOTERS
            and not re.match(r"1 in \d", cell)
            and not (said.role is Role.NAME and said.could_name)
        ):
            return said
    beside = label(board.cell(row, header.left - 1))
    return beside if beside.exact_role is Role.TOTAL else None


def _count(key: str) -> int:
    said = label(key)
    return next((count for count in (said.count, said.catches, said.picks) if count is not None), -1)


def _is_value(cell: str) -> bool:
    return holds_number(cell) or isinstance(cell, Unreadable)
