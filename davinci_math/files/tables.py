"""The last stage of reading: drafts → pay tables."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain
from typing import Any, TypeVar

from davinci_math.files.amounts import Amounts
from davinci_math.files.cells import Unreadable
from davinci_math.files.drafts import Draft, Entry
from davinci_math.files.layout.sheets import Reading
from davinci_math.files.listed import Pay, PayLists, list_items
from davinci_math.files.log import Log
from davinci_math.files.numerals import Numeral, Style, is_missing, is_nothing
from davinci_math.pay_table import MAX_BARE_CLAIM, MAX_PICKS, PayTable, amount
from davinci_math.source import Source
from exact_odds.errors import InputError
from exact_odds.fraction import Exact, amount_text
from exact_odds.inputs import shown
from exact_odds.progress import tracked

T = TypeVar("T")
_ONE = Exact(1)


@dataclass(frozen=True)
class Options:
    """What the caller says of the file, and the file's kind, as `Amounts` takes it."""

    bet: Exact | None
    decimal: str | None
    kind: str


def make_tables(reading: Reading, options: Options, log: Log, sha256: str | None) -> list[PayTable]:
    """The tables of all drafts, or one `InputError` with every fault of the file."""
    lists = [draft.listed.cell for draft in reading.drafts if draft.listed]
    witnesses = chain(_numbers(reading.drafts), reading.witnesses, list_items(lists))
    amounts = Amounts(log, witnesses, decimal=options.decimal, kind=options.kind)
    pay_lists = PayLists(amounts, lists)
    drafts = tracked(reading.drafts, "Reading pay tables")
    made = [_Maker(draft, amounts, pay_lists, options.bet).make() for draft in drafts]
    log.refuse_if_faulty()
    # Only now is everything known that each table's source tells.
    shared = {"file": log.file, "sha256": sha256, "assumptions": tuple(log.assumptions), "notices": tuple(log.notices)}
    tables = [_table(draft, *fields, shared) for draft, fields in zip(reading.drafts, made, strict=True) if fields]
    log.refuse_if_faulty()
    return [table for table in tables if table]


def _numbers(drafts: list[Draft]) -> Iterator[str]:
    for draft in drafts:
        yield from (entry.cell for entry in (*draft.pays.values(), draft.bet, draft.max_win, draft.claim) if entry)


def _table(
    draft: Draft, arguments: dict[str, Any], pay_cells: dict[int, str], shared: dict[str, Any]
) -> PayTable | None:
    claim_cell = draft.claim.address if draft.claim else None
    source = Source(sheet=draft.log.sheet, cells=draft.cells, pay_cells=pay_cells, claim_cell=claim_cell, **shared)
    try:
        return PayTable(**arguments, name=draft.name, source=source)
    except InputError as error:
        draft.log.fault(draft.cells, str(error))
        return None


class _Maker:
    """Reads the cells of one draft. A fault goes to the log, and reading goes on."""

    def __init__(self, draft: Draft, amounts: Amounts, pay_lists: PayLists, given_bet: Exact | None) -> None:
        self._draft, self._log = draft, draft.log
        self._amounts, self._pay_lists = amounts, pay_lists
        self._unit: tuple[str, Entry] | None = None
        self._bet = self._read_bet(given_bet)

    def make(self) -> tuple[dict[str, Any], dict[int, str]] | None:
        """The arguments of its `PayTable`, and the cell of each pay."""
        draft, picks = self._draft, self._draft.picks
        if picks is None:
            return None
        if not 1 <= picks <= MAX_PICKS:
            self._log.fault(draft.cells, f"there is no pick {picks}. Picks run from 1 to {MAX_PICKS}.")
            return None
        pays, cells = {}, {}
        for catches, entry, (value, written) in self._pays(picks):
            if value and catches > picks:
                self._log.fault(
                    entry.address,
                    f"pick {picks} cannot catch {catches}. Is the pick wrong, or the pay in the wrong place?",
                )
            elif catches <= picks:
                pays[catches], cells[catches] = self._money(entry, value, written, draft.style), entry.address
        self._notice_missing(pays)
        cap = draft.max_win and self._attempt(draft.max_win, self._amounts.amount)
        arguments = {"picks": picks, "pays": pays, "bet": self._bet}
        if draft.max_win and cap:
            arguments["max_win"] = self._money(draft.max_win, *cap, None)
        if draft.claim and (claim := self._attempt(draft.claim, self._amounts.claim)):
            arguments |= _claim_arguments(*claim)
        return arguments, cells

    def _attempt(self, entry: Entry, read: Callable[[str], T]) -> T | None:
        try:
            return read(entry.cell)
        except InputError as error:
            self._log.fault(entry.address, str(error))
            return None

    def _read_bet(self, given: Exact | None) -> Exact:
        entry = self._draft.bet
        if entry is None:
            self._log.assume(
                f"Where the file states no bet, it is {f'{amount_text(given)}, as given' if given else 1}."
            )
            return given or _ONE
        read = self._attempt(entry, self._amounts.amount)
        if read is None or not self._attempt(entry, lambda _: amount(read[0], "the bet", positive=True)):
            return _ONE
        if given not in (None, read[0]):
            self._log.fault(
                entry.address,
                f"the file states a bet of {amount_text(read[0])}, but bet= (--bet) gives {amount_text(given or 0)}. "
                "That option serves only where a file states none: leave it out.",
            )
        self._check_unit(entry, read[1])
        return read[0]

    def _pays(self, picks: int) -> Iterator[tuple[int, Entry, Pay]]:
        listed = self._draft.listed
        if listed:
            self._log.assume("A pay list ends at all picks caught.")
            for catches, pay in (
                self._attempt(listed, lambda cell: self._pay_lists.by_catch(cell, picks)) or {}
            ).items():
                yield catches, listed, pay
        for catches, entry in self._draft.pays.items():
            has_amount = entry.cell.isdigit() or isinstance(entry.cell, Unreadable) or not is_nothing(entry.cell)
            if has_amount and (read := self._attempt(entry, self._amounts.amount)):
                yield catches, entry, read

    def _money(self, entry: Entry, value: Exact, written: Numeral, usual: Style | None) -> Fraction:
        """An amount in the table's own money. `usual` is how its heading says that plain numbers count."""
        if written.has_footnote:
            self._log.notice(entry.address, f"{shown(entry.cell)} has a footnote, which was not read.")
        self._check_unit(entry, written)
        style = written.style or (usual if written.unit in ("", "credits") or usual is Style.TO_ONE else None)
        if style is None or not value:
            return value
        if style is Style.MULTIPLE:
            self._log.assume("Pays that are multiples were multiplied by the bet.")
            return value * self._bet
        if not written.style and self._bet != 1:
            self._log.fault(
                entry.address, 'is this pay "to 1" an amount, or a multiple of the bet? Write it as "5 to 1".'
            )
        self._log.notice("", 'pays "to 1" also return the stake, so "5 to 1" was read as 6 times the bet.')
        return (value + 1) * self._bet

    def _check_unit(self, entry: Entry, written: Numeral) -> None:
        """Credits and money cannot be compared: the value of a credit is not known."""
        if not written.unit:
            return
        self._unit = self._unit or (written.unit, entry)
        unit, first = self._unit
        pair = {unit, written.unit}
        if len(pair) > 1 and ("credits" in pair or pair <= set("$€£¥")):
            self._log.fault(
                entry.address, f"{shown(entry.cell)} and {shown(first.cell)} are in different units. Use one."
            )

    def _notice_missing(self, pays: dict[int, Fraction]) -> None:
        """A blank or `n/a` is an ordinary way to pay nothing, but not above a catch that pays, or as the only pay."""
        draft, picks = self._draft, self._draft.picks or 0
        if len(pays) >= len(draft.pays) and (pays or draft.listed):
            return
        if len(draft.pays) != 1 and all(is_missing(entry.cell) for entry in draft.pays.values()):
            self._log.notice(draft.cells, f"pick {picks} has no pays at all.")
            return
        lowest = min((catches for catches, pay in pays.items() if pay and catches), default=picks - 1)
        for catches, entry in draft.pays.items():
            if lowest < catches <= picks and not entry.cell:
                self._log.notice(entry.address, f"no pay is given for {catches} catches, so they pay nothing.")
            elif lowest < catches <= picks and is_missing(entry.cell) and not isinstance(entry.cell, Unreadable):
                self._log.fault(entry.address, f"{shown(entry.cell)} is not an amount. Write the pay, or 0 for none.")


def _claim_arguments(claim: Fraction, places: int | None) -> dict[str, Any]:
    if claim > MAX_BARE_CLAIM:
        percent = amount_text(claim * 100) if places is None else format(Exact(claim * 100), f".{max(places - 2, 0)}f")
        return {"claimed_return": f"{percent}%"}
    return {"claimed_return": claim, "claim_places": places}
