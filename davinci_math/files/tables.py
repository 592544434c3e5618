"""The last stage of reading: layouts → records → pay tables, each with all that its file left unread."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

from davinci_math.files.extract import Record, add_statements, extract
from davinci_math.files.layouts import Found, Reading, Text, is_harmless
from davinci_math.files.log import Log
from davinci_math.files.table_reader import Shared, TableReader, is_lone_pay
from davinci_math.files.values.decimal_marks import Amounts
from davinci_math.files.values.list_cells import PayLists, list_items
from davinci_math.files.values.numerals import is_missing, without_remark
from davinci_math.layout import Role
from davinci_math.pay_table import MAX_PICKS, PayTable
from davinci_math.source import Quote
from exact_odds.fraction import Exact, amount_text
from exact_odds.inputs import shown
from exact_odds.progress import tracked

Entry = tuple[Found, Record]

FLAGS = {"bet": "--bet", "meter": "--meter", "seed": "--jackpot-seed", "contribution": "--contribution"}
"""The options that give an amount, and their flags."""
_NO_TABLE = (
    'A table needs headings, such as "Picks, Pays" or "Picks, Catches, Pay", or a grid of picks by catches; in JSON, '
    "keys such as those. For other words, give headings= (--heading WORD=ROLE). "
    "If no picks are stated, give picks= (--picks)."
)
_NO_PICKS = (
    'nothing says how many numbers are picked. Add a heading such as "Pick 6" or a column "Picks", or give picks= '
    "(--picks {}). If a word of the file's own says it, give headings= (--heading WORD=picks)."
)
_MOST_QUOTED = 200


def make_tables(
    reading: Reading, given: dict[str, Exact], picks: int | None, decimal: str | None, sha256: str | None
) -> list[PayTable]:
    """The tables of all layouts, or one `InputError` with every fault. `given`, `picks` and `decimal` are options."""
    log = reading.log
    entries = [
        (found, record)
        for found in reading.found
        for record in extract(found.sheet, found.layout, reading.words, log.on(found.sheet))
    ]
    if not any(Role.PAY in record.pays for _, record in entries):
        log.refuse_if_faulty(_first_unread(reading))
        log.refuse(
            reading.hints[0] if reading.hints else f"{log.file}: no pay table was found. {_NO_TABLE}",
            _first_unread(reading),
        )
    entries = _with_supplements(list(_with_picks(entries, picks, log)), reading)
    _check_whole(entries, log)
    records = [record for _, record in entries]
    listed = [
        without_remark(cells[None].text)[0] for record in records for cells in record.pays.values() if None in cells
    ]
    is_ours = all(found.is_ours for found in reading.found)
    amounts = Amounts(chain(_numbers(records), list_items(listed)), decimal, log, is_ours=is_ours)
    shared, readers = Shared(amounts, PayLists(amounts, listed), reading.words, given), []
    for found, record in tracked(entries, "Reading pay tables"):
        add_statements(record, tuple(reading.defaults), log, with_claims=False)
        readers.append(TableReader(record, record.picks or 0, shared, log.on(found.sheet), is_ours=found.is_ours))
    _check_options(readers, given, log)
    if "bet" not in given:
        _check_bets(entries, readers, log)
    log.refuse_if_faulty(_first_unread(reading))
    names = _names(entries, readers)
    about = _about_sheets(entries, readers, names, reading)
    # Only now is everything known that each table's source tells.
    of_file = {"file": log.file, "sha256": sha256, "assumptions": tuple(log.assumptions), "notices": tuple(log.notices)}
    tables = []
    for (found, _), reader, name in zip(entries, readers, names, strict=True):
        titles, unread, skipped = about[id(found.text)]
        unread = (*reader.unread, *unread) if reader.unread else unread
        tables.append(
            reader.table(
                name,
                sheet=found.sheet.name,
                layout=found.layout,
                titles=titles,
                unread=unread,
                skipped=skipped,
                **of_file,
            )
        )
    return tables


def _first_unread(reading: Reading) -> list[Quote]:
    texts = {id(found.text): found.text for found in reading.found}.values()
    return [quote for text in (*texts, reading.notes) for quote in text.unread][:5]


def _with_picks(entries: list[Entry], given: int | None, log: Log) -> Iterator[Entry]:
    """The records that have their picks. The caller's serve a file that states none at all."""
    serves = all(record.picks is None for _, record in entries if Role.PAY in record.pays)
    for found, record in entries:
        record.picks = given if serves and record.picks is None else record.picks
        if record.picks is None and record.pays:
            highest = max(catches or 1 for cells in record.pays.values() for catches in cells)
            log.on(found.sheet).fault(
                record.cells, _NO_PICKS.format(highest) if serves else _NO_PICKS.split(", or")[0] + "."
            )
        elif record.pays and not 1 <= (record.picks or 0) <= MAX_PICKS:
            log.on(found.sheet).fault(
                record.cells, f"there is no pick {record.picks}. Picks run from 1 to {MAX_PICKS}."
            )
        else:
            yield found, record


def _with_supplements(entries: list[Entry], reading: Reading) -> list[Entry]:
    """The tables. Bonus pays, odds and returns that stand in a table of their own join the table of their picks."""
    tables = [(found, record) for found, record in entries if Role.PAY in record.pays]
    by_picks: dict[tuple[int | None, str], list[Entry]] = defaultdict(list)
    for found, record in tables if len(tables) < len(entries) else ():
        by_picks[record.picks, found.owner].append((found, record))
    for found, extra in (entry for entry in entries if Role.PAY not in entry[1].pays):
        alike = [entry for entry in by_picks[extra.picks, found.owner] if extra.name in (None, entry[1].name)]
        owners = [record for other, record in alike if other.sheet is found.sheet] or [record for _, record in alike]
        if extra.pays and (len(owners) != 1 or len(owners[0].pays) > 1 or _differ(owners[0], extra, Role.BET)):
            cause = "these are bonus pays, and nothing says which table they belong to. Put them beside its pays."
            reading.log.on(found.sheet).fault(extra.cells, cause)
        elif len({owner.name for owner in owners}) != 1 or any(_differ(owner, extra, Role.RETURN) for owner in owners):
            place = f"{found.sheet.name}!" * bool(found.sheet.name) + extra.cells
            reading.notes.unread.append(Quote(place, f"figures for pick {extra.picks or '?'}, which fit no one table"))
        else:
            for owner in owners:
                owner.pays |= extra.pays
                owner.terms = extra.terms | owner.terms
                owner.figures += [figure for figure in extra.figures if figure not in owner.figures]
                owner.unread += extra.unread
    return tables


def _differ(table: Record, extra: Record, role: Role) -> bool:
    return role in table.terms and role in extra.terms and table.terms[role].text != extra.terms[role].text


def _check_whole(entries: list[Entry], log: Log) -> None:
    """Refuse what may be only a part of a table."""
    by_layout: dict[int, list[Entry]] = defaultdict(list)
    for found, record in entries:
        cells = record.pays[Role.PAY]
        if None in cells:
            by_layout[id(found.layout)].append((found, record))
        elif not found.is_ours and all(is_missing(cell.text) for cell in cells.values()):
            log.on(found.sheet).fault(record.cells, f"pick {record.picks} has no pays at all. Write them, or a 0.")
        elif found.has_strays and record.picks not in cells:
            cause = (
                f"pick {record.picks} has no row for {record.picks} catches, and a line beside it was not understood"
            )
            log.on(found.sheet).fault(record.cells, f"{cause}. Correct that line, or add the row.")
    for lists in by_layout.values():
        found, cell = lists[-1][0], lists[-1][1].pays[Role.PAY][None]
        if found.is_ours or not all(is_lone_pay(record.pays[Role.PAY][None]) for _, record in lists):
            continue
        tables = {(record.picks, record.name, record.terms.get(Role.BET, [""])[0]) for _, record in lists}
        if len(tables) < len(lists) or max(record.picks or 0 for _, record in lists) > 2:
            log.on(found.sheet).fault(
                cell.address,
                f"no column gives the catches, and {shown(cell.text)} is no pay list. If a column has them, give "
                f"headings= (--heading WORD=catches). If only all picks caught pay, write 0-{cell.text}.",
            )


def _numbers(records: list[Record]) -> Iterator[str]:
    """The cells that hold one number each."""
    for record in records:
        yield from (cell.text for column in record.pays.values() for key, cell in column.items() if key is not None)
        yield from (cell.text for term, cell in record.terms.items() if not term.startswith(("field", "game")))
        figures = (figure.cell.text for figure in record.figures if type(figure.cell.text) is str)
        yield from (figure.removeprefix("1 in ").removeprefix("1:").removeprefix("1 : ") for figure in figures)


def _check_options(readers: list[TableReader], given: dict[str, Exact], log: Log) -> None:
    """An option serves where the file states nothing. One that serves no table must agree with them all."""
    for option, value in given.items():
        if not readers or any(option in reader.served for reader in readers):
            continue
        stated = [(reader, reader.stated(option)) for reader in readers if reader.stated(option) is not None]
        if not stated:
            log.fault(
                "",
                f'no pay is a "Jackpot" or "Progressive", so {option}= ({FLAGS[option]}) serves nothing. Leave it out.',
            )
        for reader, own in [(reader, own) for reader, own in stated if own != value][:1]:
            reader.refuse(
                option,
                f"the file states a {option} of {amount_text(own or 0)}, but {option}= ({FLAGS[option]}) gives "
                f"{amount_text(value)}. That option serves only where a file states none: leave it out.",
            )


def _check_bets(entries: list[Entry], readers: list[TableReader], log: Log) -> None:
    """A bet in one block does not reach the next, though its author may have meant it to."""
    with_bets = {id(found.text) for (found, _), reader in zip(entries, readers, strict=True) if reader.bet != 1}
    for found, record in entries:
        if id(found.text) in with_bets and Role.BET not in record.terms:
            cause = f"pick {record.picks} states no bet, though other tables do. It was read with a bet of 1."
            log.on(found.sheet).notice(record.cells, cause)


def _names(entries: list[Entry], readers: list[TableReader]) -> list[str | None]:
    """A table without a name takes its title, if titles tell apart tables of the same picks; or else its sheet's."""
    titles: dict[object, set[str]] = defaultdict(set)
    for (found, record), reader in zip(entries, readers, strict=True):
        if found.title and not record.name:
            titles[id(found.text), record.picks, reader.bet].add(found.title.text)
    titled = {key[0] for key, texts in titles.items() if len(texts) > 1}  # type: ignore[index]
    return [
        record.name
        or (
            str(found.title.text) if found.title and id(found.text) in titled else None if found.is_ours else found.name
        )
        for found, record in entries
    ]


def _about_sheets(
    entries: list[Entry], readers: list[TableReader], names: list[str | None], reading: Reading
) -> dict[int, tuple[tuple[Quote, ...], ...]]:
    """The titles, unread text and skipped text for each sheet's tables. A statement that no table used is unread."""
    used: dict[int, set[str]] = defaultdict(set)
    naming = set()
    for (found, _), reader, name in zip(entries, readers, names, strict=True):
        used[id(found.text)] |= reader.used
        reading.log.on(found.sheet).unread(quote for quote in reader.unread if not is_harmless(quote))
        if found.title and found.title.text == name:
            naming.add(found.title)
    everywhere = set().union(*used.values())
    notes = _unread(reading.notes, everywhere, set(), reading.log)
    about = {}
    for found in {id(found.text): found for found in reading.found}.values():
        text, cells = found.text, used.get(id(found.text))
        unread = _unread(text, everywhere if cells is None else cells, naming, reading.log.on(found.sheet))
        if cells is None:  # its tables have joined those of another sheet
            notes += [Quote(f"{found.sheet.name}!{quote.cell}", quote.text) for quote in unread]
        about[id(text)] = text, unread
    return {
        key: (
            _few(text.titles + reading.notes.titles),
            _few(unread + notes),
            _few(text.skipped + reading.notes.skipped),
        )
        for key, (text, unread) in about.items()
    }


def _unread(text: Text, used: set[str], naming: set[Quote], log: Log) -> list[Quote]:
    unused = [quote for cell, quote in text.statements.items() if cell not in used]
    unread = [quote for quote in text.unread if quote not in naming]
    log.unread([*(quote for quote in unread if not is_harmless(quote)), *unused])
    return unread + unused


def _few(quotes: list[Quote]) -> tuple[Quote, ...]:
    """The quotes, each once and as plain text. Of very many, the last stands for the rest."""
    quotes = list(dict.fromkeys(Quote(quote.cell, str(quote.text)) for quote in quotes))
    if len(quotes) > _MOST_QUOTED:
        quotes[_MOST_QUOTED:] = [Quote(quotes[_MOST_QUOTED].cell, f"{len(quotes) - _MOST_QUOTED:,} more, from here on")]
    return tuple(quotes)
