"""The last stage of reading: layouts → records → pay tables, each with all that its file left unread."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import chain, islice
from typing import Any

from davinci_math.files.extract import Record, add_statements, add_term, extract
from davinci_math.files.hints import explain_no_table
from davinci_math.files.layouts import ONLY_BONUS_PAYS, Found, Layouts
from davinci_math.files.log import Log
from davinci_math.files.phrases import is_plain, normal
from davinci_math.files.table_reader import OPTIONS, Shared, TableReader
from davinci_math.files.values.decimal_marks import Amounts
from davinci_math.files.values.list_cells import PayLists, is_lone_pay, list_items
from davinci_math.files.values.numerals import is_missing, without_remark
from davinci_math.files.vocabulary import game_in
from davinci_math.layout import Role
from davinci_math.pay_table import MAX_PICKS, PayTable
from davinci_math.source import Quote, Source
from exact_odds.errors import InputError, warn
from exact_odds.inputs import shown
from exact_odds.progress import tracked

Entry = tuple[Found, Record]

FLAGS = {"bet": "--bet", "meter": "--meter", "seed": "--jackpot-seed", "contribution": "--contribution"}
_MOST_QUOTED = 200
_MOST_WARNINGS = 10
_UNREAD = "was not read. If it changes the bet or the pays, write them out, or give headings= (--heading WORD=ROLE)."


def make_tables(
    layouts: Layouts,
    given: dict[str, Fraction],
    picks: int | None,
    decimal: str | None,
    sha256: str | None,
    *,
    warns: bool,
) -> list[PayTable]:
    """The tables of all layouts, or one `InputError` with every fault. `given`, `picks` and `decimal` are options."""
    log, words = layouts.log, layouts.words
    entries = [(each, record) for each in layouts.found for record in extract(each.sheet, each.layout, words, each.log)]
    if not log.faults and not entries:
        explain_no_table(layouts.rest, words, log)
    entries = list(_joined(_with_picks(entries, picks)))
    for found, record in entries if layouts.defaults else ():
        add_statements(record, layouts.defaults, found.log, with_claims=False)
    _check_whole(entries)
    _check_alike(entries, has_bet="bet" in given)
    if "bet" not in given and not any(Role.BET in record.terms for _, record in entries):
        for place, quote in layouts.unclear_bets[:1]:
            place.fault(
                quote.cell, f'{shown(quote.text)} may state the bet. Write it as "Bet: 5", or give bet= (--bet).'
            )
    records = [record for _, record in entries]
    listed = [without_remark(cells[None].text)[0] for each in records for cells in each.pays.values() if None in cells]
    is_ours = all(found.is_ours for found in layouts.found)
    amounts = Amounts(chain(_numbers(records), list_items(listed)), decimal, log, is_ours=is_ours)
    shared = Shared(amounts, PayLists(amounts, listed), words, given, set())
    readers = [TableReader(record, found, shared) for found, record in tracked(entries, "Reading pay tables")]
    _check_options(readers, shared, log)
    log.refuse_if_faulty()
    _name_by_titles(entries)
    quotes = _quotes({found.log.sheet for found, _ in entries}, log)
    about = {"file": log.file, "sha256": sha256, "assumptions": tuple(log.assumptions), "notices": tuple(log.notices)}
    tables = [_table(reader, about | quotes[reader.found.log.sheet]) for reader in readers]
    if warns:
        _warn(readers, log)
    return tables


def _table(reader: TableReader, about: dict[str, Any]) -> PayTable:
    found, record = reader.found, reader.record
    if record.unread:
        about["unread"] = (*record.unread, *about["unread"])
    source = Source(sheet=found.sheet.name, cells=record.cells, layout=found.layout, **about, **reader.about)
    name = record.name or (None if found.is_ours else found.name)
    try:
        return PayTable(record.picks or 0, name=name, source=source, **reader.arguments)
    except InputError as error:
        raise InputError(found.log.placed(record.cells, str(error))) from None


def _with_picks(entries: list[Entry], given: int | None) -> Iterator[Entry]:
    """The records that have their picks. The caller's serve a file that states none at all."""
    serves = all(record.picks is None for _, record in entries)
    for found, record in entries:
        if serves and given and record.picks is None:
            record.picks = given
            add_statements(
                record, [said for said in found.layout.statements if said.picks], found.log, with_claims=True
            )
        if Role.PAY not in record.pays:
            found.log.fault(record.cells, ONLY_BONUS_PAYS if record.pays else "this has no pays. Write them, or a 0.")
        elif record.picks is None:
            highest = max(catches or 1 for cells in record.pays.values() for catches in cells)
            option = f", or give picks= (--picks {highest})" if serves else ""
            found.log.fault(
                record.cells,
                f'nothing says how many numbers are picked. Add a heading such as "Pick {highest}"{option}. '
                "If a word of the file's own says it, give headings= (--heading WORD=picks).",
            )
        elif not 1 <= record.picks <= MAX_PICKS:
            found.log.fault(record.cells, f"there is no pick {record.picks}. Picks run from 1 to {MAX_PICKS}.")
        else:
            yield found, record


def _joined(entries: Iterable[Entry]) -> Iterator[Entry]:
    """The tables. Rows that go on under repeated headings, as after a page break, join theirs."""
    last: dict[object, Entry] = {}
    for found, record in entries:
        if found.is_ours or found.sheet.path:
            yield found, record
            continue
        key, pays = (id(found.sheet), found.title, record.identity), record.pays[Role.PAY]
        first, start = last.get(key, (found, record))
        listed = [*pays, *start.pays[Role.PAY]]
        if first.layout is found.layout or None in listed or len(set(listed)) < len(listed):
            last[key] = found, record
            yield found, record
            continue
        for role, cells in record.pays.items():
            start.pays.setdefault(role, {}).update(cells)
        for cell in record.terms.values():
            add_term(start, cell.by.role, cell, found.log)
        start.figures |= record.figures
        start.unread += record.unread


def _check_whole(entries: list[Entry]) -> None:
    """Refuse what may be only a part of a table."""
    lists: dict[int, list[Entry]] = defaultdict(list)
    for found, record in entries:
        cells, picks = record.pays[Role.PAY], record.picks
        if found.is_ours:
            continue
        if None in cells:
            lists[id(found.layout)] += [] if found.sheet.path else [(found, record)]
        elif all(is_missing(cell.text) for cell in cells.values()):
            found.log.fault(record.cells, f"pick {picks} has no pays at all. Write them, or a 0.")
        elif picks not in cells and _has_numbers([*record.unread, *found.log.notes.unread[:_MOST_QUOTED]]):
            cause = f"pick {picks} has no row for {picks} catches, and other numbers were not understood"
            found.log.fault(record.cells, f"{cause}. Add the row, or give their words roles: --heading WORD=ROLE.")
    for rows in filter(None, lists.values()):
        lone = [record for _, record in rows if is_lone_pay(record.pays[Role.PAY][None].text)]
        are_repeated = len({record.identity for record in lone}) < len(lone)
        if are_repeated or (len(lone) == len(rows) and any((record.picks or 0) > 2 for record in lone)):
            text, address, _ = lone[-1].pays[Role.PAY][None]
            rows[0][0].log.fault(
                address,
                f"no column gives the catches, and {shown(text)} is no pay list. If a column has them, give "
                f"headings= (--heading WORD=catches). If only all picks caught pay, write 0-{text}.",
            )


def _has_numbers(quotes: list[Quote]) -> bool:
    return any(re.search(r"\d", quote.text) for quote in quotes)


def _check_alike(entries: list[Entry], *, has_bet: bool) -> None:
    """Refuse a table that lacks the bet or the game which another on its sheet states: that may be meant for both."""
    on_sheets = [(found, record) for found, record in entries if not (found.is_ours or found.sheet.path)]
    for role in (Role.GAME, Role.POOL, Role.DRAWN) if has_bet else (Role.BET, Role.GAME, Role.POOL, Role.DRAWN):
        cells = {found.sheet.name: record.terms[role] for found, record in on_sheets if role in record.terms}
        for found, record in on_sheets if cells else ():
            other = cells.get(found.sheet.name)
            if other and role not in record.terms and not re.fullmatch(r"\D*1([.,]00)?(?!\d)[^\d¢]*", other.text):
                option = ", or give bet= (--bet 1)" if role is Role.BET else ""
                found.log.fault(
                    record.cells,
                    f"{record.name or 'this table'} (pick {record.picks}) states no {role.words}, though another has "
                    f"{shown(other.text)}, which may be meant for it too. Write it in{option}.",
                )


def _numbers(records: list[Record]) -> Iterator[str]:
    """The cells that hold one number each."""
    for record in records:
        yield from (cell.text for column in record.pays.values() for key, cell in column.items() if key is not None)
        yield from (cell.text for term, cell in record.terms.items() if not term.startswith(("field", "game")))
        figures = (cell.text for cell in record.figures.values() if type(cell.text) is str)
        yield from (re.sub(r"^1 ?(in|:) ?", "", figure) for figure in figures)


def _check_options(readers: list[TableReader], shared: Shared, log: Log) -> None:
    """An option serves where the file states nothing. One that serves no table must agree with them all."""
    for option, value in shared.given.items():
        if log.faults or option in shared.served:
            continue
        flag = f"{option}= ({FLAGS[option]})"
        stating = [reader for reader in readers if option == "bet" or reader.arguments.get("jackpot")]
        if not stating:
            log.fault("", f'no pay is a "Jackpot" or "Progressive", so {flag} serves nothing. Leave it out.')
        for reader in stating:
            own = reader.arguments["bet"] if option == "bet" else getattr(reader.arguments["jackpot"], option)
            if own != value:
                reader.found.log.fault(
                    reader.record.terms[OPTIONS[option]].address,
                    f"the file states a {option} of {own}, but {flag} gives {value}. Leave the option out.",
                )


def _name_by_titles(entries: list[Entry]) -> None:
    """Tables without a name take their titles, on a sheet where only those tell two of them apart."""
    untitled = [(found, record, found.title) for found, record in entries if found.title and not record.name]
    titles: dict[tuple[str | None, object], set[str]] = defaultdict(set)
    for found, record, title in untitled:
        titles[found.sheet.name, record.identity].add(title.text)
    sheets = {sheet for (sheet, _), texts in titles.items() if len(texts) > 1}
    naming: dict[str | None, set[Quote]] = defaultdict(set)
    for found, record, title in untitled:
        if found.sheet.name in sheets:
            record.name = title.text
            naming[found.sheet.name].add(title)
    for sheet, quotes in naming.items():
        notes = entries[0][0].log.by_sheet[sheet]
        notes.unread = [quote for quote in notes.unread if quote not in quotes]


def _quotes(sheets: set[str | None], log: Log) -> dict[str | None, dict[str, tuple[Quote, ...]]]:
    """For the tables of each sheet: its titles, unread text and skipped text, and those of sheets without tables."""
    for notes in log.by_sheet.values():
        notes.unread += notes.unused.values()
    about: dict[str | None, dict[str, tuple[Quote, ...]]] = {sheet: {} for sheet in sheets}
    for kind in ("titles", "unread", "skipped"):
        others = [(name, getattr(notes, kind)) for name, notes in log.by_sheet.items() if name not in sheets]
        shared = [Quote(f"{name}!{quote.cell}", quote.text) for name, quotes in others for quote in quotes]
        for sheet in sheets:
            quotes = list(dict.fromkeys(getattr(log.by_sheet[sheet], kind) + shared))
            if len(quotes) > _MOST_QUOTED:
                more = f"{len(quotes) - _MOST_QUOTED:,} more, from here on"
                quotes[_MOST_QUOTED:] = [Quote(quotes[_MOST_QUOTED].cell, more)]
            about[sheet][kind] = tuple(quotes)
    return about


def _warn(readers: list[TableReader], log: Log) -> None:
    """Give the notices, and warn of unread text that may matter."""
    unread = [(sheet, quote) for sheet, notes in log.by_sheet.items() for quote in notes.unread]
    unread += [(reader.found.sheet.name, quote) for reader in readers for quote in reader.record.unread]
    unused = {quote for notes in log.by_sheet.values() for quote in notes.unused.values()}
    messages = (
        replace(log, sheet=sheet).placed(quote.cell, f"{shown(quote.text)} {_UNREAD}")
        for sheet, quote in dict.fromkeys(unread)
        if quote in unused or _may_matter(quote.text)
    )
    for message in (*log.notices, *islice(messages, _MOST_WARNINGS)):
        warn(message)
    if next(messages, None):
        warn(log.placed("", "more was not read. `validate` lists it all."))


def _may_matter(text: str) -> bool:
    has_number = re.search(r"(?:^|[|:] |mark in )\W?\d", text)
    return bool(has_number or game_in(text)) or not is_plain(normal(text[:1000]))
