"""Cells and a layout → records. This guesses nothing: what the layout does not settle is a fault."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, cast

from davinci_math.files.cells import Sheet, Stored, Unreadable
from davinci_math.files.log import Log, heading_option
from davinci_math.files.phrases import game_field, is_plain, normal
from davinci_math.files.values.names import cell_name, folded
from davinci_math.files.values.numerals import is_list, is_nothing, numeral
from davinci_math.files.vocabulary import Vocabulary
from davinci_math.layout import FIGURES, KEYS, OF_A_PRIZE, PAYS, Column, Layout, Role, Statement
from davinci_math.source import Quote
from exact_odds.inputs import shown

_OF_EACH_PRIZE = {Role.RETURN: Role.PRIZE_RETURN, Role.HIT_FREQUENCY: Role.PRIZE_ODDS, Role.VARIANCE: Role.UNREAD}
"""What a column holds if its cells differ from catch to catch."""
_NO_VALUES = KEYS | {Role.NAME}
_OF_A_ROW = _NO_VALUES | {Role.BET, Role.GAME}
_OF_A_PAY = PAYS | {Role.CATCHES}
_SPILLED = re.compile(r"\D?\d{1,3},\d{3}(\.\d+)?")
_NEEDED = KEYS | {Role.PAY}


class Cell(NamedTuple):
    """A value, its address (`D7`, or a path in JSON), and the column or statement that gives it its meaning."""

    text: str
    address: str
    by: Column | Statement


@dataclass(slots=True)
class Record:
    """One table's cells, not yet read as amounts. `picks` is None if nothing states them.

    `pays` has each column's cells by catch, and a pay list under None. `terms` are the bet, the caps, the claimed
    return and the like, and a game's fields by their names. `figures` are the other claims, by role, catches and text.
    `spills` are the pays that would be one number with the next cell, if a comma has parted them: `1,500`.
    """

    picks: int | None
    name: str | None
    cells: str = ""
    pays: dict[Role, dict[int | None, Cell]] = field(default_factory=dict)
    terms: dict[str, Cell] = field(default_factory=dict)
    figures: dict[tuple[Role, int | None, str], Cell] = field(default_factory=dict)
    unread: list[Quote] = field(default_factory=list)
    spills: dict[int, str] = field(default_factory=dict)

    @property
    def identity(self) -> tuple[object, ...]:
        """What tells it from the other tables of a file."""
        return self.picks, self.name, _value(self.terms.get(Role.BET)), _value(self.terms.get(Role.GAME))


class Row(NamedTuple):
    """One line of a layout. `keys` are its picks, catches, name, bet and game, and `values` all but the first three."""

    line: int
    keys: dict[Role, Cell]
    values: list[Cell]


def extract(sheet: Sheet, layout: Layout, words: Vocabulary, log: Log) -> list[Record]:
    """The tables that the layout describes. With a column of catches, rows of one name, picks and bet make a table."""
    by_catch = any(column.role is Role.CATCHES for column in layout.columns)
    stated_picks = [Cell(said.text, said.cell, said) for said in layout.statements if said.role is Role.PICKS]
    stated_name = next((cell_name(said.text) for said in layout.statements if said.role is Role.NAME), None)
    tables: dict[object, tuple[Record, list[tuple[tuple[int, ...], Row]]]] = {}
    for row in _rows(sheet, layout, by_catch):
        keys = row.keys
        if by_catch and not any(cell.text for cell in (keys[Role.CATCHES], *row.values) if cell.by.role in _OF_A_PAY):
            continue
        catches = _counts(keys[Role.CATCHES], Role.CATCHES, words, log) if by_catch else ()
        picks = _picks(keys, stated_picks, words, log)
        if (by_catch and not catches) or picks == -1:
            continue
        name = keys[Role.NAME].text if Role.NAME in keys else stated_name
        table: object = row.line
        if by_catch:
            table = name and folded(name), picks, _value(keys.get(Role.BET)), _value(keys.get(Role.GAME))
        if table not in tables:
            tables[table] = Record(picks, name), []
        tables[table][1].append((catches, row))
    records = [record for record, _ in tables.values()]
    are_several = len({record.picks for record in records}) > 1
    spanned = [column for column in layout.columns if column.role in PAYS or not by_catch]
    for record, rows in tables.values():
        corners = (rows[0][1].line, spanned[0].line), (rows[-1][1].line, spanned[-1].line + spanned[-1].width - 1)
        record.cells = sheet.span(*(corner[::-1] if layout.across else corner for corner in corners))
        _add_rows(record, rows, words, log)
        if layout.statements:
            add_statements(record, layout.statements, log, with_claims=not are_several)
        if by_catch and sheet.separator == "," and not layout.across:
            record.spills = _spills(sheet, layout, rows)
    if by_catch and len(records) == len(layout.records):
        _refuse_named_prizes(records, layout, log)
    return records


def _rows(sheet: Sheet, layout: Layout, by_catch: bool) -> Iterator[Row]:
    """Each record's cells. A blank counts only where one is needed, or repeats the cell above if its column fills."""
    above: dict[int, Cell] = {}
    columns = sorted(layout.columns, key=lambda column: column.role is not Role.NAME)
    bets = [column.line for column in columns if column.role is Role.BET]
    for line in layout.records:
        row = Row(line, {}, [])
        for column in columns:
            role, index = column.role, column.line
            place = (index, line) if layout.across else (line, index)
            if sheet.merged and role is not Role.UNREAD:
                place = sheet.merged.get(place, place)
            text = sheet.at(*place) if column.width == 1 else _joined(sheet, *place, column.width)
            if not text and index not in above and (column.catches is not None or role not in _NEEDED):
                continue
            cell = Cell(text, sheet.address(*place), column) if text or index not in above else above[index]
            if role not in _NO_VALUES:
                row.values.append(cell)
            if role not in _OF_A_ROW:
                continue
            if column.fills and text and (by_catch or role is not Role.BET):
                if role is Role.NAME and bets and folded(above.get(index, cell).text) != folded(text):
                    above.pop(bets[0], None)  # a new schedule inherits no bet
                above[index] = cell
            if role is Role.NAME:
                names = [row.keys[role].text] if role in row.keys else []
                cell = Cell(", ".join([*names, cell_name(cell.text)]), cell.address, column)
            row.keys[role] = cell
        yield row


def _spills(sheet: Sheet, layout: Layout, rows: list[tuple[tuple[int, ...], Row]]) -> dict[int, str]:
    pairs = pairwise(layout.columns)
    places = [pays.line for pays, following in pairs if pays.role is Role.PAY and following.role not in PAYS]
    joined = {catches[0]: ",".join(sheet.rows[row.line][at : at + 2]) for catches, row in rows for at in places}
    return {catches: text for catches, text in joined.items() if _SPILLED.fullmatch(text)}


def _joined(sheet: Sheet, row: int, column: int, width: int) -> str:
    """A pay list with one pay a cell. Where commas part the cells, they may as well group thousands."""
    pays = sheet.rows[row][column : column + width] or [""]
    while len(pays) > 1 and not pays[-1]:
        pays.pop()
    if len(pays) == 1 or any(isinstance(pay, Unreadable) for pay in pays):
        return max(pays, key=lambda pay: isinstance(pay, Unreadable))
    if sheet.separator != " " and any(is_list(pay) and not numeral(pay) for pay in pays):
        return Unreadable(" ".join(pays), "this row has more cells than there are headings. Head each column.")
    if all(isinstance(pay, Stored) for pay in pays if pay):
        return Stored(";".join(pay or "0" for pay in pays))
    if sheet.separator == " " and any(map(is_nothing, pays)):
        return " ".join(pays)  # the dashes part the pays
    mark = sheet.separator if sheet.separator in (",", " ") and not any("," in pay for pay in pays) else ";"
    return str(mark).join("0" if is_nothing(pay) else pay for pay in pays)


def _value(cell: Cell | None) -> str | None:
    """What two cells have in common if they say the same, as `$1` and `1.00` do."""
    return None if cell is None else _plainly(cell.text)


@lru_cache(maxsize=1 << 10, typed=True)
def _plainly(text: str) -> str:
    number = numeral(text)
    return f"{re.sub(r'[.,]0{1,2}$', '', number.digits)}e{number.power}" if number else folded(text)


def _counts(cell: Cell, role: Role, words: Vocabulary, log: Log) -> tuple[int, ...]:
    counts = words.counts(cell.text, role)
    if not counts:
        remedy = f"Write a whole number; or if its line has no pays, give {heading_option(cell.text[:100], 'skip')}"
        cause = f"{shown(cell.text)} is not a number of {role}. {remedy}"
        log.fault(cell.address, getattr(cell.text, "reason", cause) if cell.text else f"the {role} are missing.")
    return counts


def _picks(keys: dict[Role, Cell], stated: list[Cell], words: Vocabulary, log: Log) -> int | None:
    """The picks of a record, on which its cells, `4 of 6` and the statements must agree. -1 after a fault."""
    picks = None
    if Role.CATCHES in keys and (out_of := words.meaning(keys[Role.CATCHES].text)).facts:
        picks = int(out_of.stated(Role.PICKS) or 0) or None
    own = [keys[Role.PICKS]] if Role.PICKS in keys and (keys[Role.PICKS].text or picks is None) else []
    for cell in own + stated:
        if not (counts := _counts(cell, Role.PICKS, words, log)):
            return -1
        if picks is None:
            picks = counts[0]
        elif picks != counts[0] and not (isinstance(cell.by, Statement) and cell.by.is_default):
            log.fault(cell.address, f"this says pick {counts[0]}, but its table says pick {picks}. Correct one.")
            return -1
    return picks


def _add_rows(record: Record, rows: list[tuple[tuple[int, ...], Row]], words: Vocabulary, log: Log) -> None:
    others: dict[Column, list[tuple[tuple[int | None, ...], Cell]]] = {}
    for catches, row in rows:
        for cell in row.values:
            column = cast(Column, cell.by)
            if column.role in PAYS:
                for caught in catches or [column.catches]:
                    _add_pay(record, column.role, caught, cell, log)
            elif not is_nothing(cell.text):
                others.setdefault(column, []).append((catches or (column.catches,), cell))
    for column, filled in others.items():
        role, texts = column.role, dict.fromkeys(cell.text for _, cell in filled)
        if len(texts) > 1 and "claim" not in column.heading.lower():
            role = _OF_EACH_PRIZE.get(role, role)
        if role is Role.SKIP and (words.is_skipped(column.heading) or is_plain(normal(" | ".join(texts)[:1000]))):
            continue
        if role in (Role.UNREAD, Role.SKIP):
            record.unread.append(Quote(filled[0][1].address, f"{column.heading}: {', '.join(texts)}".lstrip(": ")))
            continue
        for of, cell in filled:
            if role in OF_A_PRIZE and (len(of) > 1 or (role is Role.PRIZE_RETURN and of[0] is None)):
                record.unread.append(Quote(cell.address, f"{column.heading}: {cell.text}"))
            else:
                add_term(record, role, cell, log, of[0] if role in OF_A_PRIZE else None)


def _add_pay(record: Record, role: Role, catches: int | None, cell: Cell, log: Log) -> None:
    """Add a pay, or a pay list if there are no catches."""
    first = record.pays.setdefault(role, {}).setdefault(catches, cell)
    if first is not cell and first.text != cell.text:
        cause = f"{_both(first, cell)} give two pays for {catches} catches, {shown(first.text)} and {shown(cell.text)}"
        log.fault(cell.address, f"{cause}. Correct one. If a column tells the tables apart: --heading WORD=name.")


def add_term(record: Record, role: Role, cell: Cell, log: Log, catches: int | None = None) -> None:
    if role in FIGURES and role is not Role.RETURN:
        role = Role.OVERALL_ODDS if role is Role.PRIZE_ODDS and catches is None else role
        first = record.figures.setdefault((role, catches, cell.text), cell)
    else:
        first = record.terms.setdefault(
            f"field {game_field(cell.by.heading)}" if role is Role.GAME_FIELD else role, cell
        )
    if first is cell:
        return
    if _value(first) != _value(cell):
        cause = f"give one table two values for its {role.words}, {shown(first.text)} and {shown(cell.text)}"
        log.fault(cell.address, f"{_both(first, cell)} {cause}. Keep one.")
    elif isinstance(cell.by, Statement):
        log.use(cell.by)


def add_statements(record: Record, statements: Iterable[Statement], log: Log, *, with_claims: bool) -> None:
    """Add what is stated for the record. A default yields to all that the record had before."""
    own = set(record.terms)
    for said in sorted(statements, key=lambda said: said.is_default):
        is_for_it = said.picks == record.picks if said.picks else with_claims or said.role not in FIGURES
        if not is_for_it or said.role in _NO_VALUES or said.role is Role.PRIZE_RETURN:
            continue
        address = said.cell if said.sheet in (None, log.sheet) else f"{said.sheet}!{said.cell}"
        cell = Cell(said.text, address, said)
        if not (said.is_default and said.role in own and _value(record.terms[said.role]) != _value(cell)):
            add_term(record, said.role, cell, log)
        own |= set() if said.is_default else record.terms.keys()


def _refuse_named_prizes(records: list[Record], layout: Layout, log: Log) -> None:
    names = [column.heading for column in layout.columns if column.role is Role.NAME]
    are_parts = any(record.picks not in record.pays.get(Role.PAY, ()) for record in records)
    if names and are_parts and len(records) > len({record.picks for record in records}):
        cause = f"{shown(names[0])} differs in every row, so it may name the prizes and not the tables"
        log.fault(layout.cells, f"{cause}. If it does, give {heading_option(names[0], 'skip')}")


def _both(first: Cell, second: Cell) -> str:
    above, below = (re.fullmatch(r"([A-Z]+)(\d+)", cell.address) for cell in (first, second))
    if above and below and above[1] == below[1]:
        return f"rows {above[2]} and {below[2]}"
    return f"{first.address} and {second.address}"
