"""Sections in which each row is a table: lists, and grids whose picks run down."""

from collections import defaultdict

from davinci_math.files.cells import Stored, span
from davinci_math.files.drafts import Entry
from davinci_math.files.labels import FACTS, Role, key_count
from davinci_math.files.layout.columns import Column
from davinci_math.files.layout.rows import Growing, Rows
from davinci_math.files.names import cell_name
from davinci_math.files.numerals import is_list, is_nothing, numeral
from exact_odds.inputs import shown


class RowsOfTables(Rows):
    """Reads a draft from each row, or one for each bet or name that its columns have."""

    def read(self, rows: list[int], key: Column) -> None:
        groups: dict[object, list[Column]] = defaultdict(list)
        for pay in self.plan.pays:
            bet = pay.facts.get(Role.BET)
            groups[pay.index if pay.catches is None else (pay.name, bet and bet.cell)].append(pay)
        name = None
        for row in rows:
            if key_count(self.board.seen(row, key.index), Role.PICKS) is None and (role := self.footer_role(row)):
                if role in FACTS:
                    self.skip_footer(row)
            elif (picks := self.count(row, key, Role.PICKS)) is not None:
                name = self._name(row, name)
                for columns in groups.values():
                    if len(groups) == 1 or not all(is_nothing(self.board.seen(row, one.index)) for one in columns):
                        self._read_table(row, picks, name, columns)
        self._refuse_missing_catches(key)

    def _name(self, row: int, above: str | None) -> str | None:
        """A blank under "Schedule" repeats the one above. A blank under "Name" is a table without one."""
        names = self.plan.names
        name = ", ".join(cell_name(cell) for column in names if (cell := self.board.seen(row, column.index)))
        if name or not above or "name" in names[0].said.words:
            return name or None
        self.log.assume(f"A blank cell under {shown(names[0].heading.cell)} repeats the one above.")
        return above

    def _read_table(self, row: int, picks: int, name: str | None, columns: list[Column]) -> None:
        board, header = self.board, self.plan.header
        table = self.begin(row, columns[0], picks, name)
        table.first, table.last = (row, header.left), (row, header.right - 1)
        for role, column in self.plan.facts.items():
            entry = board.entry(row, column.index)
            if not is_nothing(entry.cell):
                table.draft.state(role.value, entry.in_unit(column.unit))
            elif role is Role.BET:
                self.log.notice(entry.address, "the bet is blank, so this table states none.")
        for column in columns:
            if column.catches is None:
                table.draft.listed = self._pay_list(table, row, column)
            elif cell := board.seen(row, column.index):
                table.draft.add_pay(column.catches, Entry(cell, board.address(row, column.index)))

    def _pay_list(self, table: Growing, row: int, column: Column) -> Entry:
        """The row's pay list. In the last column, it may go on with one pay a cell."""
        board, header = self.board, self.plan.header
        entry = board.entry(row, column.index)
        if column.index + 1 < header.right or not numeral(entry.cell):
            return entry
        end = column.index + 1
        while end < header.limit and numeral(cell := board.cell(row, end)) and "%" not in cell:
            end += 1
        if end == column.index + 1:
            return entry
        cells = board.rows[row][column.index : end]
        if end + 1 < header.limit and not board.cell(row, end) and numeral(board.cell(row, end + 1)):
            self.log.fault(board.address(row, end), "a pay list has a gap. Write 0 for a catch that pays nothing.")
        board.take(row, column.index + 1, end)
        table.last = row, end - 1
        self.log.assume("A pay list runs on through the cells beside it.")
        separator = board.sheet.separator if board.sheet.separator in (",", " ") else ";"
        text = separator.join(cells) if all(map(str.isdigit, cells)) else ";".join(cells)
        cell = Stored(text) if all(isinstance(one, Stored) for one in cells) else text
        return Entry(cell, span(board.position(row, column.index), board.position(*table.last)))

    def _refuse_missing_catches(self, key: Column) -> None:
        """A row a pay that has lost its catches would pass for many tables of one pay each."""
        drafts = [table.draft for table in self.tables if table.draft.listed]
        # These are the fields of whole tables, as `summary` gives them.
        if {("pays",), ("bet",), ("max", "win")} <= {column.said.words for column in self.plan.columns}:
            return
        if any(draft.listed and (is_list(draft.listed.cell) or not numeral(draft.listed.cell)) for draft in drafts):
            return
        if len({(draft.name, draft.picks, draft.bet and draft.bet.cell) for draft in drafts}) < len(drafts):
            self.log.fault(
                key.heading.address,
                'the picks repeat with one pay a row, but no column gives the catches. Head that column "Catches".',
            )
