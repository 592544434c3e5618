"""How to read the rows under a header: which column gives the picks, which the catches, and which hold pays."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from davinci_math.files.cells import span
from davinci_math.files.labels import FACTS, IGNORED, KEYS, Label, Role, key_count, label
from davinci_math.files.layout.board import Board
from davinci_math.files.layout.bodies import Body
from davinci_math.files.layout.columns import Column
from davinci_math.files.layout.headers import Header
from davinci_math.files.layout.naming import name_columns
from davinci_math.files.numerals import Style, holds_number, is_list, is_nothing
from exact_odds.inputs import shown

_AVERAGE_RETURN = re.compile(r"(?:average|avg|mean) (?:return|rtp|payback)(?: %)?")


@dataclass
class Plan:
    """The columns of a table by their use, and its rows. Long tables have both keys, the other layouts one."""

    header: Header
    columns: list[Column]
    pays: list[Column]
    sections: list[list[int]]
    picks: Column | None = None
    catches: Column | None = None
    names: list[Column] = field(default_factory=list)
    facts: dict[Role, Column] = field(default_factory=dict)
    skipped: list[Column] = field(default_factory=list)

    @property
    def rows(self) -> list[int]:
        return [row for section in self.sections for row in section]


def make_plan(board: Board, header: Header, columns: list[Column]) -> Plan | None:
    """The plan for a header, or None if no column holds pays."""
    _find_unnamed_picks(board, header, columns)
    keys = [column for column in columns if column.role in KEYS]
    pays = _pay_columns(board, header, columns, keys)
    if not pays or any(map(_states_a_pay, pays)):
        return None
    body = Body(board, header, [key.index for key in keys], [pay.index for pay in pays])
    if not body.sections:
        return None
    plan = Plan(header, columns, pays, body.sections)
    _assign_keys(board, plan, keys)
    _place_numbers(board, plan)
    _tell_apart(board, plan)
    plan.facts = {role: column for role in FACTS if (column := _fact_column(board, plan, role))}
    plan.names = name_columns(board, columns, plan.rows, plan.picks, plan.catches, plan.facts.get(Role.BET))
    used = {id(column) for column in (plan.picks, plan.catches, *plan.pays, *plan.names, *plan.facts.values())}
    plan.skipped = [one for one in columns if id(one) not in used and one.role not in (*IGNORED, Role.NAME)]
    return plan


def _states_a_pay(column: Column) -> bool:
    """`2 hits pay 25` is a sentence, and no heading."""
    return column.catches is not None and column.said.role is Role.PAY and any(map(str.isdigit, column.said.others))


def _find_unnamed_picks(board: Board, header: Header, columns: list[Column]) -> None:
    """A column of `6-spot` and the like holds the picks, whatever its heading says."""
    if any(column.role is Role.PICKS for column in columns):
        return
    by_index = {column.index: column for column in columns}
    for index in range(max(header.left - 1, 0), header.key):
        cell, column = board.cell(header.first, index), by_index.get(index)
        if label(cell).picks is not None and key_count(cell, Role.PICKS) and label(cell).catches is None:
            if column is None:
                columns.insert(0, Column(index, board.entry(header.anchor, index), Role.PICKS))
                header.left = min(header.left, index)
            elif column.role in (None, Role.NAME):
                column.role = Role.PICKS
            return


def _pay_columns(board: Board, header: Header, columns: list[Column], keys: list[Column]) -> list[Column]:
    pays = [column for column in columns if column.role is Role.PAY]
    for column in pays.copy():
        is_table_name = "".join(column.said.words) == "paytable"
        is_return = "%" in board.cell(header.first, column.index)
        if (is_table_name or is_return) and not column.is_numbered and len(pays) > 1:
            column.role = Role.CLAIM if is_return else Role.NAME
            pays.remove(column)
    if any(not column.is_numbered and not column.said.others for column in pays):
        # Beside a plain column of pays, a "Pick 5" with nothing under it is the next table's heading.
        below = board.rows_below(header.first - 1, header.left, header.right, 25)
        pays = [one for one in pays if one.picks is None or any(holds_number(board.cell(r, one.index)) for r in below)]
    if pays or not header.rows or label(board.cell(header.anchor, header.key)).exact_role not in KEYS:
        return pays
    by_catch = any(key.role is Role.CATCHES for key in keys)
    for column in columns:
        cell = board.cell(header.first, column.index)
        holds_pays = (holds_number(cell) or is_nothing(cell)) and "%" not in cell and ":" not in cell
        if (column.role is None and by_catch and holds_pays) or (column.role in (None, Role.NAME) and is_list(cell)):
            column.role = Role.PAY
            pays.append(column)
            board.log.notice(column.heading.address, f"the column {shown(column.heading.cell)} was taken for pays.")
    return pays


def _assign_keys(board: Board, plan: Plan, keys: list[Column]) -> None:
    if len(keys) == 1:
        keys[0].role = _key_role(board, plan, keys[0])
    elif {key.role for key in keys} != {Role.PICKS, Role.CATCHES} or len(keys) > 2:
        board.log.fault(keys[-1].heading.address, "one column must give the picks, and one the catches.")
    plan.picks = next((key for key in keys if key.role is Role.PICKS), None)
    plan.catches = next((key for key in keys if key.role is Role.CATCHES), None)
    if plan.picks is None and plan.catches is None:
        plan.catches = keys[0]


def _key_role(board: Board, plan: Plan, key: Column) -> Role:
    """What the only key column holds. Its own cells decide, then the headings of the pays, then its heading."""
    first = label(board.seen(plan.header.first, key.index))
    if first.catches is not None or any(pay.picks is not None for pay in plan.pays):
        return Role.CATCHES
    if first.picks is not None or any(pay.catches is not None for pay in plan.pays):
        return Role.PICKS
    if any(pay.number for pay in plan.pays):
        return _legal_role(board, plan, key)
    if key.role is Role.AXES:
        cells = [board.cell(row, plan.pays[0].index) for row in plan.sections[0]]
        return Role.PICKS if any(is_list(cell) and not label(cell).is_number for cell in cells) else Role.CATCHES
    return key.role or Role.CATCHES


def _legal_role(board: Board, plan: Plan, key: Column) -> Role:
    """Which way round a grid of bare numbers lies: catches never exceed picks, and nobody picks 0."""
    across = [
        (pay.index, count) for pay in plan.pays if pay.number and (count := label(pay.number.cell).count) is not None
    ]
    breaches = {Role.PICKS: 0, Role.CATCHES: sum(count == 0 for _, count in across)}
    for row in plan.rows:
        down = label(board.seen(row, key.index)).count
        if down is not None:
            paid = [count for index, count in across if pays_something(board.seen(row, index))]
            breaches[Role.PICKS] += (down == 0) + sum(count > down for count in paid)
            breaches[Role.CATCHES] += sum(count < down for count in paid)
    likelier = min(breaches, key=breaches.__getitem__)
    if key.role in breaches and (breaches[key.role] == 0 or breaches[likelier]):
        return key.role
    if not any(breaches.values()):
        board.log.fault(
            key.heading.address,
            'this grid is legal with the picks either across or down. Head its first column "Picks" or "Catches".',
        )
    board.log.assume(
        f"The {likelier.value} run {'across' if board.upright else 'down'}, as catches never exceed picks."
    )
    return likelier


def pays_something(cell: str) -> bool:
    return not is_nothing(cell) and not (holds_number(cell) and not set(cell) & set("123456789") and "0" in cell)


def _place_numbers(board: Board, plan: Plan) -> None:
    """Bare numbers in a header are whichever of picks and catches the rows do not give."""
    for pay in plan.pays:
        count = label(pay.number.cell).count if pay.number else None
        if count is not None and plan.picks is None and pay.picks is None:
            pay.picks = count
        elif count is not None and plan.catches is None and pay.catches is None:
            pay.catches = count
        elif pay.number and not pay.said.others:
            board.log.fault(
                pay.number.address,
                f'what does the heading {shown(pay.number.cell)} count? Write it as "Pick 4", "Catch 4" or "Bet 4".',
            )


def _tell_apart(board: Board, plan: Plan) -> None:
    """Name the columns that pay for the same thing, and drop those that only accompany a plain column of pays."""
    banners = {pay.banner for pay in plan.pays}
    alike: dict[object, list[Column]] = defaultdict(list)
    for pay in plan.pays:
        pay.name = pay.name or (pay.banner if len(banners) > 1 else None)
        bet = pay.facts.get(Role.BET)
        alike[pay.name, pay.picks, pay.catches, bet and bet.cell].append(pay)
    is_grid = any(pay.picks is not None or pay.catches is not None for pay in plan.pays)
    dropped = set()
    for group in alike.values():
        extra = [pay for pay in group if (pay.said.others and not pay.is_numbered) or pay.style is Style.MULTIPLE]
        if is_grid and not group[0].is_numbered and (plan.catches is None or not _is_under_picks(plan)):
            dropped |= {pay.index for pay in group}
        elif len(group) - len(extra) == 1 and not all(pay.said.could_name for pay in group):
            dropped |= {pay.index for pay in extra}
        elif len({pay.heading.cell for pay in group}) > 1 and len({pay.said.words for pay in group}) > 1:
            for pay in group:
                pay.name = ", ".join(filter(None, [pay.name, str(pay.heading.cell)]))
            board.log.assume("Columns that pay for the same catches are separate tables, named by their headings.")
    plan.pays = [pay for pay in plan.pays if pay.index not in dropped]


def _is_under_picks(plan: Plan) -> bool:
    """Whether the first column of pays has no picks of its own, so that a heading above must give them."""
    return plan.pays[0].picks is None


def _fact_column(board: Board, plan: Plan, role: Role) -> Column | None:
    """The column of bets, limits or claims."""
    rows = plan.rows
    columns = [one for one in plan.columns if one.role is role and any(board.seen(row, one.index) for row in rows)]
    if role is Role.CLAIM and not columns and plan.catches is None:
        columns = [one for one in plan.columns if _AVERAGE_RETURN.fullmatch(" ".join(one.said.words))][:1]
        for column in columns:
            column.role = role
    ranks = [claim_rank(column.said) for column in columns]
    highest = max(ranks, default=None)
    best = [column for column, rank in zip(columns, ranks, strict=True) if rank == highest]
    if len(best) > 1 and role is not Role.CLAIM:
        cells = span(*(board.position(plan.header.anchor, column.index) for column in (best[0], best[-1])))
        board.log.fault(cells, f"more than one column gives the {role.value.replace('_', ' ')}. Keep one.")
    if len(best) != 1 or (role is Role.MAX_WIN and not best[0].said.is_surely_a_cap):
        return None
    for column in columns:
        if column is not best[0] and role is Role.CLAIM and not column.said.others:
            column.role = Role.STATISTIC
    return best[0]


def claim_rank(said: Label) -> tuple[bool, ...]:
    """How surely a heading among several of its kind is the one meant: a claimed return comes before a total."""
    words = set(said.words)
    return bool(words & {"claim", "claimed", "stated"}), not said.others, bool(words & {"total", "overall"})
