"""Cells and a layout → records. This guesses nothing: what the layout does not settle is a fault."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from davinci_math.files.cells import Sheet, Stored, Unreadable
from davinci_math.files.log import Log
from davinci_math.files.meaning import Vocabulary, catches_in, game_field
from davinci_math.files.sections import option_for
from davinci_math.files.values.names import cell_name, folded
from davinci_math.files.values.numerals import is_nothing, numeral
from davinci_math.layout import FIGURES, OF_A_PRIZE, PAYS, Column, Layout, Position, Role, Statement
from davinci_math.source import Quote
from exact_odds.inputs import shown

_OF_EACH_PRIZE = {Role.RETURN: Role.PRIZE_RETURN, Role.HIT_FREQUENCY: Role.PRIZE_ODDS, Role.VARIANCE: Role.UNREAD}
"""What a column holds if its cells differ from catch to catch."""
_KEYS = frozenset([Role.PICKS, Role.CATCHES, Role.NAME, Role.SKIP])


class Cell(NamedTuple):
    """A value, its address (`D7`, or a path in JSON), and the column or statement that gives it its meaning."""

    text: str
    address: str
    by: Column | Statement


class Figure(NamedTuple):
    """A claimed figure. One that is of a prize has its catches."""

    role: Role
    catches: int | None
    cell: Cell


@dataclass(slots=True)
class Record:
    """One table's cells, not yet read as amounts. `picks` is None if nothing states them.

    `pays` has each column's cells by catch, and a pay list under None. `terms` are the bet, the caps, the game and the
    like, and a game's fields by their names. `splits` are the pays that a comma may have parted from their thousands.
    """

    picks: int | None
    name: str | None
    cells: str = ""
    pays: dict[Role, dict[int | None, Cell]] = field(default_factory=dict)
    terms: dict[str, Cell] = field(default_factory=dict)
    figures: list[Figure] = field(default_factory=list)
    unread: list[Quote] = field(default_factory=list)
    splits: dict[int, str] = field(default_factory=dict)


def extract(sheet: Sheet, layout: Layout, words: Vocabulary, log: Log) -> list[Record]:
    """The tables that the layout describes. With a column of catches, rows of one name, picks and bet make a table."""
    stated = {said.role: Cell(said.text, said.cell, said) for said in reversed(layout.statements)}
    by_catch = any(column.role is Role.CATCHES for column in layout.columns)
    names = [column for column in layout.columns if column.role is Role.NAME]
    tables: dict[object, tuple[Record, list[int], list[tuple[list[int], Cell]]]] = {}
    for line, row in zip(layout.records, _rows(sheet, layout, by_catch), strict=True):
        keys = {cell.by.role: cell for cell in row}
        if by_catch and not any(cell.text for cell in row if cell.by.role in PAYS or cell.by.role is Role.CATCHES):
            continue
        if not (counts := _counts(keys, stated.get(Role.PICKS), layout, words, log)):
            continue
        picks, catches = counts
        name = ", ".join(cell_name(cell.text) for cell in row if cell.by.role is Role.NAME) if names else None
        name = name or (cell_name(stated[Role.NAME].text) if Role.NAME in stated else None)
        key = (
            (name and folded(name), picks, _same(keys.get(Role.BET)), _same(keys.get(Role.GAME))) if by_catch else line
        )
        record, lines, cells = tables.get(key) or tables.setdefault(key, (Record(picks, name), [], []))
        lines.append(line)
        cells += [(catches, cell) for cell in row if cell.by.role not in _KEYS]
        if sheet.separator == "," and by_catch and not layout.across:
            _note_splits(record, catches[0], sheet.rows[line], layout)
    spanned = [column for column in layout.columns if column.role in PAYS or not by_catch] or list(layout.columns)
    first, last = spanned[0].line, spanned[-1].line + spanned[-1].width - 1
    are_several = len({record.picks for record, *_ in tables.values()}) > 1
    for record, lines, cells in tables.values():
        record.cells = sheet.span(_position(layout, lines[0], first), _position(layout, lines[-1], last))
        _add_cells(record, cells, log)
        add_statements(record, layout.statements, log, with_claims=not are_several)
    if (
        by_catch
        and names
        and len(tables) == len(layout.records) > len({record.picks for record, *_ in tables.values()})
    ):
        _refuse_named_prizes([record for record, *_ in tables.values()], names[0], layout, log)
    return [record for record, *_ in tables.values()]


def _position(layout: Layout, line: int, index: int) -> Position:
    return (index, line) if layout.across else (line, index)


def _rows(sheet: Sheet, layout: Layout, by_catch: bool) -> Iterator[list[Cell]]:
    """Each record's cells. A blank counts only where something should stand."""
    above: dict[Role, Cell] = {}
    needed = {Role.PICKS, Role.CATCHES}
    if any(
        column.role is Role.BET and any(sheet.at(*_position(layout, line, column.line)) for line in layout.records)
        for column in layout.columns
    ):
        needed.add(Role.BET)
    columns = sorted(layout.columns, key=lambda column: column.role is not Role.NAME)
    for line in layout.records:
        row = []
        for column in columns:
            place = (column.line, line) if layout.across else (line, column.line)
            place = sheet.merged.get(place, place) if sheet.merged and column.role is not Role.UNREAD else place
            text, role = sheet.at(*place) if column.width == 1 else _joined(sheet, place, column.width), column.role
            if text:
                row.append(Cell(text, sheet.address(*place), column))
                if column.fills:
                    # A new name begins a new schedule, which inherits no bet.
                    if role is Role.NAME and role in above and folded(above[role].text) != folded(text):
                        above.pop(Role.BET, None)
                    above[role] = row[-1]
            elif role in above and (by_catch or role is not Role.BET):
                row.append(above[role])
            elif role in needed or (role is Role.PAY and column.catches is None):
                row.append(Cell("", sheet.address(*place), column))
        yield row


def _joined(sheet: Sheet, start: Position, width: int) -> str:
    """A pay list with one pay a cell. Where commas part the cells, they may as well group thousands."""
    pays = sheet.rows[start[0]][start[1] : start[1] + width] or [""]
    while len(pays) > 1 and not pays[-1]:
        pays.pop()
    if len(pays) == 1 or any(isinstance(pay, Unreadable) for pay in pays):
        return max(pays, key=lambda pay: isinstance(pay, Unreadable))
    if all(isinstance(pay, Stored) for pay in pays if pay):
        return Stored(";".join(pay or "0" for pay in pays))
    if sheet.separator == " " and any(map(is_nothing, pays)):
        return " ".join(pays)  # the dashes part the pays
    mark = sheet.separator if sheet.separator in (",", " ") and not any("," in pay for pay in pays) else ";"
    return str(mark).join("0" if is_nothing(pay) else pay for pay in pays)


def _same(cell: Cell | None) -> str | None:
    """What two cells have in common if they say the same, as `$1` and `1.00` do."""
    if cell is None:
        return None
    number = numeral(cell.text)
    return f"{re.sub(r'[.,]0{1,2}$', '', number.digits)}e{number.power}" if number else folded(cell.text)


def _counts(
    keys: dict[Role, Cell], stated: Cell | None, layout: Layout, words: Vocabulary, log: Log
) -> tuple[int | None, list[int]] | None:
    """The picks and the catches of a record. `4 of 6` gives both."""
    catches: list[int] = []
    picks: dict[int, Cell] = {}
    if cell := keys.get(Role.CATCHES):
        if not (catches := catches_in(cell.text, words)):
            return _refuse_count(cell, Role.CATCHES, log)
        if of := words.meaning(cell.text).stated(Role.PICKS):
            picks[int(of)] = cell
    given = [keys[Role.PICKS]] if Role.PICKS in keys and (keys[Role.PICKS].text or not picks) else []
    given += (
        [Cell(said.text, said.cell, said) for said in layout.statements if said.role is Role.PICKS] if stated else []
    )
    for cell in given:
        said = words.meaning(cell.text)
        if said.count is None and said.key is not Role.PICKS:
            return _refuse_count(cell, Role.PICKS, log)
        if not (picks and isinstance(cell.by, Statement) and cell.by.is_default):
            picks.setdefault(int(said.stated(Role.PICKS) or 0) if said.count is None else said.count, cell)
    if len(picks) > 1:
        (own, _), (other, cell) = list(picks.items())[:2]
        log.fault(cell.address, f"the heading says pick {other}, but the table below it says pick {own}. Correct one.")
        return None
    return next(iter(picks), None), catches


def _refuse_count(cell: Cell, role: Role, log: Log) -> None:
    if isinstance(cell.text, Unreadable):
        log.fault(cell.address, cell.text.reason)
    elif cell.text:
        log.fault(cell.address, f"{shown(cell.text)} is not a number of {role}. Write a whole number.")
    else:
        log.fault(cell.address, f"the {role} are missing.")


def _note_splits(record: Record, catches: int, row: list[str], layout: Layout) -> None:
    for column, following in zip(layout.columns, layout.columns[1:], strict=False):
        if column.role is not Role.PAY or following.role in PAYS or following.line >= len(row):
            continue
        if re.fullmatch(r"\D?\d{1,3},\d{3}(\.\d+)?", joined := f"{row[column.line]},{row[following.line]}"):
            record.splits[catches] = joined


def _add_cells(record: Record, cells: list[tuple[list[int], Cell]], log: Log) -> None:
    others: dict[Column | Statement, list[tuple[list[int], Cell]]] = {}
    for catches, cell in cells:
        column = cell.by
        if column.role in PAYS and isinstance(column, Column):
            for caught in catches or [column.catches]:
                _add_pay(record.pays.setdefault(column.role, {}), caught, cell, log)
        elif not is_nothing(cell.text) or column.role in (Role.BET, Role.GAME):
            others.setdefault(column, []).append((catches, cell))
    for column, filled in others.items():
        role = column.role
        if role in _OF_EACH_PRIZE and "claim" not in column.heading.lower() and len({c.text for _, c in filled}) > 1:
            role = _OF_EACH_PRIZE[role]
        if role is Role.UNREAD:
            texts = ", ".join(dict.fromkeys(cell.text for _, cell in filled))
            record.unread.append(Quote(filled[0][1].address, f"{column.heading}: {texts}" if column.heading else texts))
            continue
        for catches, cell in filled:
            own = catches or ([column.catches] if isinstance(column, Column) and column.catches is not None else [])
            if role in OF_A_PRIZE and len(own) == 1:
                record.figures.append(Figure(role, own[0], cell))
            elif role is Role.PRIZE_ODDS and not own:
                _add(record, Role.OVERALL_ODDS, cell, log)
            elif role in OF_A_PRIZE:
                record.unread.append(Quote(cell.address, f"{column.heading}: {cell.text}"))
            else:
                _add(record, role, cell, log)


def _add_pay(pays: dict[int | None, Cell], catches: int | None, cell: Cell, log: Log) -> None:
    first = pays.setdefault(catches, cell)
    if first is not cell and first.text != cell.text:
        cause = f"{_both(first, cell)} give two pays for {catches} catches, {shown(first.text)} and {shown(cell.text)}"
        remedy = "Correct one. If a column tells the tables apart, give it the role of a name: --heading WORD=name"
        log.fault(cell.address, f"{cause}. {remedy}.")


def _add(record: Record, role: Role, cell: Cell, log: Log) -> None:
    if role in FIGURES and role is not Role.RETURN:
        if all(figure.role is not role or figure.cell.text != cell.text for figure in record.figures):
            record.figures.append(Figure(role, None, cell))
        return
    first = record.terms.setdefault(_term(role, cell.by.heading), cell)
    if first is not cell and _same(first) != _same(cell):
        cause = f"give one table two values for its {role.words}, {shown(first.text)} and {shown(cell.text)}"
        log.fault(cell.address, f"{_both(first, cell)} {cause}. Keep one.")


def _term(role: Role, heading: str) -> str:
    return f"field {game_field(heading)}" if role is Role.GAME_FIELD else role


def add_statements(record: Record, statements: tuple[Statement, ...], log: Log, *, with_claims: bool) -> None:
    """Add what is stated for the record. A default yields to its own value, and fills a blank one."""
    for is_default in (False, True) if statements else ():
        own = {term for term, cell in record.terms.items() if cell.text} if is_default else set()
        for said in statements:
            is_for_it = said.picks == record.picks if said.picks else with_claims or said.role not in FIGURES
            term = _term(said.role, said.heading)
            if said.is_default is is_default and is_for_it and said.role not in _KEYS and term not in own:
                if term in record.terms and not record.terms[term].text:
                    del record.terms[term]
                _add(record, said.role, Cell(said.text, said.cell, said), log)


def _refuse_named_prizes(records: list[Record], column: Column, layout: Layout, log: Log) -> None:
    if any(record.picks not in record.pays.get(Role.PAY, ()) for record in records):
        cause = f"{shown(column.heading)} differs in every row, so it may name the prizes and not the tables"
        log.fault(layout.cells, f"{cause}. If it does, give {option_for(column.heading, 'skip')}.")


def _both(first: Cell, second: Cell) -> str:
    above, below = (re.fullmatch(r"([A-Z]+)(\d+)", cell.address) for cell in (first, second))
    if above and below and above[1] == below[1]:
        return f"rows {above[2]} and {below[2]}"
    return f"{first.address} and {second.address}"
