"""Reading the rows of one section into drafts, by its plan."""

import re
from collections import defaultdict
from dataclasses import dataclass

from davinci_math.files.cells import Position, Stored, Unreadable, span
from davinci_math.files.drafts import Draft, Entry
from davinci_math.files.labels import FACTS, IGNORED, Role, key_count, label
from davinci_math.files.layout.board import Board
from davinci_math.files.layout.columns import Column
from davinci_math.files.layout.plans import Plan, pays_something
from davinci_math.files.names import cell_name
from davinci_math.files.numerals import holds_number, is_list, is_nothing, numeral
from exact_odds.inputs import shown

_RANGE = re.compile(r"\D*\d+ ?(?:[-–]|to|or) ?(?:\d+|less|fewer)\D*|(?i:others?|else|all others?|[<≤] ?\d+)")


@dataclass(slots=True)
class _Growing:
    """A draft while its rows are read, with the places that it spans and the returns beside its rows."""

    draft: Draft
    column: Column
    first: Position
    last: Position
    returns: list[Entry]


class _Rows:
    """What the two ways of reading rows share."""

    def __init__(self, board: Board, plan: Plan) -> None:
        self.board, self.plan, self.log = board, plan, board.log
        self.tables: list[_Growing] = []

    def drafts(self) -> list[Draft]:
        position = self.board.position
        for table in self.tables:
            table.draft.cells = span(position(*table.first), position(*table.last))
        return [table.draft for table in self.tables]

    def begin(self, row: int, column: Column, picks: int | None, name: str | None) -> _Growing:
        name = ", ".join(filter(None, [name, column.name])) or None
        draft = Draft(self.log, picks, name=name, style=column.style)
        for role, entry in column.facts.items():
            draft.state(role.value, entry)
        self.tables.append(_Growing(draft, column, (row, column.index), (row, column.index), []))
        return self.tables[-1]

    def count(self, row: int, column: Column, role: Role) -> int | None:
        """The key in a row, or None after a fault."""
        cell = self.board.seen(row, column.index)
        count = key_count(cell, role)
        if count is None:
            cause = f"{shown(cell)} is not a number of {role.value}" if cell else f"the {role.value} are missing"
            message = cell.reason if isinstance(cell, Unreadable) else f"{cause}. Write a whole number, such as 4."
            self.log.fault(self.board.address(row, column.index), message)
        return count

    def footer_role(self, row: int) -> Role | None:
        header = self.plan.header
        cells = (self.board.cell(row, column) for column in self.board.filled(row, header.left, header.right))
        role = next((label(cell).role for cell in cells if not label(cell).is_numbered), None)
        return role if role in (*FACTS, *IGNORED, Role.TOTAL, Role.NAME) else None

    def skip_footer(self, row: int) -> None:
        position, header = self.board.position, self.plan.header
        cells = span(position(row, header.left), position(row, header.right - 1))
        self.log.notice(cells, "skipped: it is unclear which table these numbers belong to.")


class RowsOfTables(_Rows):
    """Each row is a table: lists, and grids whose picks run down."""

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
                table.draft.state(role.value, entry)
            elif role is Role.BET:
                self.log.notice(entry.address, "the bet is blank, so this table states none.")
        for column in columns:
            if column.catches is None:
                table.draft.listed = self._pay_list(table, row, column)
            elif cell := board.seen(row, column.index):
                table.draft.add_pay(column.catches, Entry(cell, board.address(row, column.index)))

    def _pay_list(self, table: _Growing, row: int, column: Column) -> Entry:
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
        if any(draft.listed and (is_list(draft.listed.cell) or not numeral(draft.listed.cell)) for draft in drafts):
            return
        if len({(draft.name, draft.picks, draft.bet and draft.bet.cell) for draft in drafts}) < len(drafts):
            self.log.fault(
                key.heading.address,
                'the picks repeat with one pay a row, but no column gives the catches. Head that column "Catches".',
            )


class RowsOfPays(_Rows):
    """Each row is a catch: long tables, blocks, and grids whose catches run down."""

    def __init__(self, board: Board, plan: Plan) -> None:
        super().__init__(board, plan)
        self._known: dict[object, list[_Growing]] = {}
        self._current: list[_Growing] = []
        self._above: dict[int, Entry] = {}
        self._fills_down = False
        owners = [plan.picks, plan.facts.get(Role.BET), *plan.names]
        self._owners = [column.index for column in owners if column]

    def read(self, rows: list[int], key: Column) -> None:
        footers = list(self.plan.header.fact_rows)
        for row in rows:
            cell = self.board.seen(row, key.index)
            is_footer = key_count(cell, Role.CATCHES) is None and self._is_footer(row, cell)
            if is_footer:
                footers.append(row)
            elif self._follow_owners(row, cell):
                self._read_pays(row, cell, key)
            while footers and self._current:
                self._read_footer(footers.pop())
        for table in self.tables:
            self._settle_returns(table)

    def _is_footer(self, row: int, key: str) -> bool:
        if key or not self.plan.picks or not self.board.seen(row, self.plan.picks.index).isdigit():
            return self.footer_role(row) is not None
        return False

    def _follow_owners(self, row: int, key: str) -> bool:
        """Find the row's tables by its picks, bet and name. A blank among those repeats the one above."""
        board, plan = self.board, self.plan
        written = {index: cell for index in self._owners if (cell := board.cell(row, index))}
        if len(written) < len(self._owners) and self._current:
            self._fills_down |= bool(plan.picks and plan.picks.index not in written)
            self.log.assume("A blank or merged cell of picks, bet or name repeats the one above.")
        above = self._above
        above |= {
            i: Entry(cell, board.address(row, i))
            for i, cell in written.items()
            if i not in above or above[i].cell != cell
        }
        picks = label(key).picks
        if plan.picks:
            known = above.get(plan.picks.index)
            stated = key_count(known.cell, Role.PICKS) if known else None
            if stated is None:
                return (
                    self.count(row, plan.picks, Role.PICKS) is not None
                    if not known or plan.picks.index in written
                    else False
                )
            if picks not in (None, stated):
                self.log.fault(board.address(row, plan.picks.index), f"pick {stated} contradicts {shown(key)}.")
            picks = stated
        names = tuple(above[column.index].cell for column in plan.names if column.index in above)
        bet = above.get(plan.facts[Role.BET].index) if Role.BET in plan.facts else None
        owner = picks, names, bet and bet.cell
        if owner not in self._known or self._is_second_table(owner, written, key):
            self._known[owner] = self._begin_tables(row, picks, ", ".join(map(cell_name, names)), bet)
        self._current = self._known[owner]
        return True

    def _is_second_table(self, owner: object, written: dict[int, str], key: str) -> bool:
        """Where picks are written once for each table, writing them again above the same catches begins another."""
        if not (self._fills_down and self.plan.picks and self.plan.picks.index in written):
            return False
        pays, catches = self._known[owner][0].draft.pays, key_count(key, Role.CATCHES)
        return (
            len(pays) > 1
            and catches is not None
            and (catches <= min(pays) or catches > max(pays) + 1 or catches == next(iter(pays)))
        )

    def _begin_tables(self, row: int, picks: int | None, name: str, bet: Entry | None) -> list[_Growing]:
        tables = []
        for column in self.plan.pays:
            if None not in (picks, column.picks) and picks != column.picks:
                self.log.fault(
                    column.heading.address, f"pick {column.picks} contradicts the rows below, of pick {picks}."
                )
            tables.append(self.begin(row, column, picks if column.picks is None else column.picks, name))
            if bet:
                tables[-1].draft.state("bet", bet)
        return tables

    def _read_pays(self, row: int, cell: str, key: Column) -> None:
        board = self.board
        catches = key_count(cell, Role.CATCHES)
        if catches is None:
            is_idle = not any(pays_something(board.seen(row, table.column.index)) for table in self._current)
            if not (is_idle and (not cell or _RANGE.fullmatch(cell))):
                self.count(row, key, Role.CATCHES)
            return
        for table in self._current:
            index = table.column.index
            pay = board.seen(row, index)
            if pay or len(self._current) == 1:
                table.draft.add_pay(catches, Entry(pay, board.address(row, index)))
            table.last = row, index
            for role, column in self.plan.facts.items():
                if role is not Role.BET and not is_nothing((entry := board.entry(row, column.index)).cell):
                    table.returns.append(entry) if role is Role.CLAIM else table.draft.state(role.value, entry)

    def _read_footer(self, row: int) -> None:
        board, role = self.board, self.footer_role(row)
        if role is None or role in IGNORED:
            return
        words = next(said for cell in board.rows[row][self.plan.header.left :] if (said := label(cell)).role is role)
        returns = self.plan.facts.get(Role.CLAIM)
        total = board.entry(row, returns.index) if returns and len(self._current) == 1 else None
        if role in (Role.TOTAL, Role.CLAIM) and total and holds_number(total.cell):
            self._current[0].returns.clear()
            self._current[0].draft.state("claim", total)
        elif role is not Role.TOTAL:
            entries = [(table, board.entry(row, table.column.index)) for table in self._current]
            entries = [(table, entry) for table, entry in entries if not is_nothing(entry.cell)]
            is_short = board.is_unaligned(row) and len(entries) < len(self._current)
            if is_short or not entries or (words.others and any(table.draft.claim for table, _ in entries)):
                self.skip_footer(row)
                return
            for table, entry in entries:
                if role is Role.NAME:
                    table.draft.name = cell_name(entry.cell)
                else:
                    table.draft.state(role.value, entry)

    def _settle_returns(self, table: _Growing) -> None:
        """A return that is the same on each row is the table's claim. One that differs is that catch's share."""
        column = self.plan.facts.get(Role.CLAIM)
        if column is None or not table.returns:
            return
        cells = [entry.cell for entry in table.returns if pays_something(entry.cell)]
        are_shares = len(set(cells)) == len(cells) and len(table.returns) > 1 and "claimed" not in column.said.words
        if not are_shares and len(self.plan.pays) == 1:
            for entry in table.returns:
                table.draft.state("claim", entry)
        elif are_shares and any(one.role is Role.STATISTIC for one in self.plan.columns):
            self.log.assume(
                f"The column {shown(column.heading.cell)} holds each catch's share of the return, no claim."
            )
        else:
            self.log.notice(
                column.heading.address,
                f"skipped the column {shown(column.heading.cell)}: it gives no one return for a table.",
            )
