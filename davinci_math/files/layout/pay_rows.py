"""Sections in which each row is a catch: long tables, blocks, and grids whose catches run down."""

import re

from davinci_math.files.drafts import Entry
from davinci_math.files.labels import IGNORED, Label, Role, is_key, key_count, label
from davinci_math.files.layout.board import Board
from davinci_math.files.layout.bodies import footer_label
from davinci_math.files.layout.columns import Column
from davinci_math.files.layout.plans import Plan, claim_rank, pays_something
from davinci_math.files.layout.rows import Growing, Rows
from davinci_math.files.names import cell_name, folded
from davinci_math.files.numerals import holds_number, is_nothing
from exact_odds.inputs import shown

_RANGE = re.compile(r"\D*\d+ ?(?:[-–]|to|or) ?(?:\d+|less|fewer)\D*|(?i:others?|else|all others?|[<≤] ?\d+)")
_LIKE_A_RETURN = re.compile(r"%|^0[.,]\d{3}")
_UNCLEAR_TOTAL = 'skipped this row of totals. If they are claimed returns, head it "Return".'


class RowsOfPays(Rows):
    """Reads a draft from each column of pays, and in a long table one for each *owner*: picks, bet and name."""

    def __init__(self, board: Board, plan: Plan) -> None:
        super().__init__(board, plan)
        self._bets = plan.facts.get(Role.BET)
        self._owner_columns = [column.index for column in (plan.picks, self._bets, *plan.names) if column]
        self._row_facts = [(role, column) for role, column in plan.facts.items() if role is not Role.BET]
        self._by_owner: dict[object, list[Growing]] = {}
        self._current: list[Growing] = []
        self._latest: dict[int, int] = {}
        self._previous: object = None
        self._fills_down = False
        self._claim_labels: set[Label] = set()

    def read(self, rows: list[int], key: Column) -> None:
        footers = list(self.plan.header.fact_rows)
        unkeyed = [row for row in footers + rows if not is_key(self.board.seen(row, key.index))]
        labels = (footer_label(self.board, self.plan.header, row) for row in unkeyed)
        self._claim_labels = {said for said in labels if said and said.role is Role.CLAIM}
        for row in rows:
            cell = self.board.seen(row, key.index)
            catches = key_count(cell, Role.CATCHES)
            if catches is None and self._is_footer(row, cell):
                footers.append(row)
            elif self._find_tables(row, cell, catches):
                self._read_pays(row, key, catches)
            while footers and self._current:
                self._read_footer(footers.pop(0))
        for table in self.tables:
            self._settle_returns(table)

    def _is_footer(self, row: int, key: str) -> bool:
        has_only_picks = not key and self.plan.picks and self.board.seen(row, self.plan.picks.index).isdigit()
        return not has_only_picks and self.footer_role(row) is not None

    def _find_tables(self, row: int, key: str, catches: int | None) -> bool:
        """Make the row's tables the current ones. A blank in an owner's column repeats the cell above."""
        board, plan = self.board, self.plan
        written = [board.cell(row, index) for index in self._owner_columns]
        picks = label(key).picks
        self._latest |= {index: row for index, cell in zip(self._owner_columns, written, strict=True) if cell}
        if self._current and not all(written):
            self._fills_down |= bool(plan.picks and not written[0])
            self.log.assume("A blank or merged cell of picks, bet or name repeats the one above.")
        is_as_before = (written, picks) == self._previous and not (self._fills_down and written[0])
        if self._current and is_as_before:
            return True
        self._previous = written, picks
        if plan.picks:
            stated = self.count(self._latest.get(plan.picks.index, row), plan.picks, Role.PICKS)
            if stated is None:
                self._previous = None
                return False
            if picks not in (None, stated):
                self.log.fault(board.address(row, plan.picks.index), f"pick {stated} contradicts {shown(key)}.")
            picks = stated
        names = [entry.cell for column in plan.names if (entry := self._latest_entry(column))]
        bet = self._latest_entry(self._bets)
        owner = picks, bet and bet.cell, *map(folded, names)
        is_restated = bool(self._fills_down and plan.picks and written[0])
        if owner not in self._by_owner or (is_restated and _begins_again(self._by_owner[owner][0], catches)):
            self._by_owner[owner] = self._begin_tables(row, picks, ", ".join(map(cell_name, names)), bet)
        self._current = self._by_owner[owner]
        return True

    def _latest_entry(self, column: Column | None) -> Entry | None:
        if column is None or column.index not in self._latest:
            return None
        return self.board.entry(self._latest[column.index], column.index).in_unit(column.unit)

    def _begin_tables(self, row: int, picks: int | None, name: str, bet: Entry | None) -> list[Growing]:
        tables = []
        for column in self.plan.pays:
            if None not in (picks, column.picks) and picks != column.picks:
                self.log.fault(column.heading.address, f"pick {column.picks} contradicts its rows, of pick {picks}.")
            tables.append(self.begin(row, column, picks if column.picks is None else column.picks, name))
            if bet and not is_nothing(bet.cell):
                tables[-1].draft.state("bet", bet)
        return tables

    def _read_pays(self, row: int, key: Column, catches: int | None) -> None:
        board = self.board
        if catches is None:
            cell = board.seen(row, key.index)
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
            for role, column in self._row_facts:
                if is_nothing(board.seen(row, column.index)):
                    continue
                if role is Role.CLAIM:
                    table.returns.append(board.entry(row, column.index))
                else:
                    table.draft.state(role.value, board.entry(row, column.index).in_unit(column.unit))

    def _read_footer(self, row: int) -> None:
        said = footer_label(self.board, self.plan.header, row)
        if said is None or said.role in IGNORED:
            return
        returns = self.plan.facts.get(Role.CLAIM)
        total = self.board.entry(row, returns.index) if returns and len(self._current) == 1 else None
        if said.role in (Role.TOTAL, Role.CLAIM) and total and holds_number(total.cell):
            self._current[0].returns.clear()
            self._current[0].draft.state("claim", total)
        elif said.role is not Role.TOTAL:
            self._read_footer_by_column(row, said)
        elif any(_LIKE_A_RETURN.search(self.board.seen(row, table.column.index)) for table in self._current):
            self.log.notice(self.board.address(row, self.plan.header.key), _UNCLEAR_TOTAL)

    def _read_footer_by_column(self, row: int, said: Label) -> None:
        entries = [(table.draft, self.board.entry(row, table.column.index)) for table in self._current]
        entries = [(draft, entry) for draft, entry in entries if not is_nothing(entry.cell)]
        is_short = len(entries) < len(self._current) and (self.board.is_unaligned(row) or "overall" in said.words)
        is_doubtful = said.role is Role.MAX_WIN and not said.is_surely_a_cap
        if said.role is Role.CLAIM:
            best = max(map(claim_rank, self._claim_labels), default=claim_rank(said))
            if claim_rank(said) < best and not said.others:
                return
            is_doubtful = bool(said.others) and len(self._claim_labels) > 1
        if said.role is None or is_short or is_doubtful or not entries:
            self.skip_footer(row)
            return
        for draft, entry in entries:
            if said.role is Role.NAME:
                draft.name = cell_name(entry.cell)
            else:
                draft.state(said.role.value, entry.in_unit(said.unit))

    def _settle_returns(self, table: Growing) -> None:
        """A return that is the same on each row is the table's claim. One that differs is that catch's share."""
        if not table.returns:
            return
        column = self.plan.facts[Role.CLAIM]
        heading = shown(column.heading.cell)
        cells = [entry.cell for entry in table.returns if pays_something(entry.cell)]
        are_shares = len(set(cells)) == len(cells) and len(table.returns) > 1 and "claimed" not in column.said.words
        if not are_shares and len(self.plan.pays) == 1:
            for entry in table.returns:
                table.draft.state("claim", entry)
        elif are_shares and any(one.role is Role.STATISTIC for one in self.plan.columns):
            self.log.assume(f"The column {heading} holds each catch's share of the return, and no claim.")
        else:
            self.log.notice(column.heading.address, f"skipped the column {heading}: it gives no table one return.")


def _begins_again(table: Growing, catches: int | None) -> bool:
    """Where picks are written once a table, writing them again begins another, unless the catches just run on."""
    read = list(table.draft.pays)
    return len(read) > 1 and catches != read[-1] and catches != 2 * read[-1] - read[-2]
