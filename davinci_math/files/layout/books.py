"""A workbook → its drafts: which sheets are read, and what its sheets of notes say of the others."""

import numbers

from davinci_math.files.drafts import Entry
from davinci_math.files.formats.workbook import Tab, Workbook
from davinci_math.files.labels import Role
from davinci_math.files.layout.captions import Caption
from davinci_math.files.layout.sheets import Reading, read_sheet
from davinci_math.files.log import Log
from exact_odds.errors import InputError
from exact_odds.inputs import shown

_LARGEST_NOTES = 50_000


def read_workbook(content: bytes, sheet: object, has_bet: bool, log: Log) -> Reading:
    """The drafts of the chosen sheet, or of all visible ones."""
    book = Workbook(content, log.file)
    chosen = None if sheet is None else _choose(book.tabs, sheet, log.file)
    reading = Reading()
    for tab in book.tabs:
        if tab is chosen or (chosen is None and not tab.is_hidden):
            reading.add(read_sheet(book.sheet(tab), log))
        elif chosen is None:
            log.on(tab.name).notice("", "skipped, as it is hidden. Read it with sheet= (--sheet).")
        elif tab.size <= _LARGEST_NOTES and not tab.is_hidden:
            reading.notes += _notes_only(book, tab, log)
    _apply_notes(reading, has_bet)
    return reading


def _choose(tabs: list[Tab], sheet: object, file: str) -> Tab:
    if isinstance(sheet, numbers.Integral) and not isinstance(sheet, bool) and 0 <= int(sheet) < len(tabs):
        return tabs[int(sheet)]
    if isinstance(sheet, str):
        alike = [tab for tab in tabs if tab.name.strip().casefold() == sheet.strip().casefold()]
        if alike:
            return min(alike, key=lambda tab: tab.name != sheet)
    names = ", ".join(shown(tab.name) for tab in tabs[:50])
    raise InputError(f"{file}: there is no sheet {shown(sheet)}. Give sheet= (--sheet) one of: {names}.")


def _notes_only(book: Workbook, tab: Tab, log: Log) -> list[tuple[Log, Caption]]:
    """The captions of a sheet that was not asked for, so that a table reads the same with and without `sheet`."""
    try:
        notes = read_sheet(book.sheet(tab), Log(log.file)).notes
    except InputError:
        return []
    return [(log.on(tab.name), caption) for _, caption in notes]


def _apply_notes(reading: Reading, has_bet: bool) -> None:
    """A bet or a limit on a sheet without tables holds for the tables that state none."""
    for role in (Role.BET, Role.MAX_WIN):
        notes = [(log, caption.facts[role]) for log, caption in reading.notes if role in caption.facts]
        lacking = [draft for draft in reading.drafts if getattr(draft, role.value) is None]
        if not notes or not lacking or (has_bet and role is Role.BET):
            continue
        (log, entry), what = notes[0], role.value.replace("_", " ")
        for other_log, other in notes[1:]:
            if other.cell != entry.cell:
                remedy = "Give it with bet= (--bet)" if role is Role.BET else "State it beside each table"
                other_log.fault(other.address, f"is the {what} {shown(other.cell)} or {shown(entry.cell)}? {remedy}.")
        log.assume(f'Cell {entry.address} of sheet "{log.sheet}" gives the {what} of {shown(entry.cell)}.')
        for draft in lacking:
            draft.state(role.value, Entry(entry.cell, f"{log.sheet}!{entry.address}"))
    for log, caption in reading.notes:
        if caption.style or caption.unit:
            log.assume(f'Cell {caption.entry.address} of sheet "{log.sheet}" says how the pays are counted.')
            for draft in reading.drafts:
                draft.style, draft.unit = draft.style or caption.style, draft.unit or caption.unit
        if caption.facts.get(Role.CLAIM):
            log.notice(caption.entry.address, "skipped a return that stands beside no table.")
