"""One record → one pay table: its cells as amounts, its game, its jackpot and its claims."""

import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple, cast

from davinci_math.amounts import amount, return_value
from davinci_math.files.cells import Stored
from davinci_math.files.extract import Cell, Figure, Record
from davinci_math.files.log import Log
from davinci_math.files.meaning import Vocabulary, normal, words_of
from davinci_math.files.sections import option_for
from davinci_math.files.shapes import ODDS
from davinci_math.files.values.decimal_marks import Amounts, Pay
from davinci_math.files.values.list_cells import PayLists
from davinci_math.files.values.names import cell_name
from davinci_math.files.values.numerals import (
    is_jackpot,
    is_missing,
    is_nothing,
    is_plain_decimal,
    numeral,
    units_clash,
    without_remark,
)
from davinci_math.games.field_text import settable
from davinci_math.games.spec import GameSpec, shipped_name
from davinci_math.jackpot import Jackpot
from davinci_math.layout import CAPS, Role, Statement, Style
from davinci_math.pay_table import PayTable
from davinci_math.source import Claim, ClaimKind, Quote, Source
from exact_odds.errors import InputError
from exact_odds.fraction import Exact, amount_text
from exact_odds.frozen import FrozenDict
from exact_odds.inputs import shown

_ONE = Exact(1)
_JACKPOT_TERMS = {"meter": Role.JACKPOT_METER, "seed": Role.JACKPOT_SEED, "contribution": Role.JACKPOT_CONTRIBUTION}
_SCALES = {"k": Fraction(1000), "cents": Fraction(1, 100)}


class Shared(NamedTuple):
    """What holds for all tables of a file. `given` has the caller's bet and jackpot amounts, by their options."""

    amounts: Amounts
    lists: PayLists
    words: Vocabulary
    given: dict[str, Exact]


class TableReader:
    """Reads one table. Where a cell is refused, the fault goes to the log, and reading goes on.

    `used` has the cells of the statements that took effect, and `served` the options that did.
    """

    def __init__(self, record: Record, picks: int, shared: Shared, log: Log, *, is_ours: bool) -> None:
        self.record, self.unread, self.served = record, record.unread, set[str]()
        self.used: set[str] = set()
        self._picks, self._shared, self._amounts, self._log, self._is_ours = picks, shared, shared.amounts, log, is_ours
        self._terms = record.terms
        self._units: dict[str, Cell] = {}
        self._pays: dict[Role, dict[int, Fraction]] = {}
        self._pay_cells: dict[Role, dict[int, str]] = {}
        self._jackpot_cells: dict[int, Cell] = {}
        self._figures = list(record.figures)
        self._arguments: dict[str, Any] = {}
        self._unclear_cap: Quote | None = None
        self.bet = shared.given.get("bet", _ONE)
        self._attempt(self._read_bet, self._terms.get(Role.BET))
        for role, cells in record.pays.items():
            self._read_column(role, cells)
        for role, cell in self._terms.items():
            if read := _READERS.get(role):
                self._attempt(read, cell, self, role)
        self._attempt(self._read_game, self._terms.get(Role.GAME))
        self._attempt(self._read_jackpot, next(iter(self._jackpot_cells.values()), None))
        self._claims = tuple(self._read_claims())

    def table(self, name: str | None, **about: Any) -> PayTable:
        """The table, with what its `Source` says of the whole file."""
        bonus_cells, claim = self._pay_cells.get(Role.BONUS_PAY), self._terms.get(Role.RETURN)
        source = Source(
            cells=self.record.cells,
            pay_cells=self._pay_cells[Role.PAY],
            bonus_pay_cells=FrozenDict(bonus_cells) if bonus_cells else None,
            claim_cell=claim.address if claim else None,
            claims=self._claims,
            unclear_cap=self._unclear_cap,
            **about,
        )
        pays, bonus_pays = self._pays[Role.PAY], self._pays.get(Role.BONUS_PAY)
        try:
            return PayTable(
                self._picks, pays, bet=self.bet, bonus_pays=bonus_pays, name=name, source=source, **self._arguments
            )
        except InputError as error:
            raise InputError(self._log.placed(self.record.cells, str(error))) from None

    def stated(self, option: str) -> Fraction | None:
        """What the table has for one of the caller's options."""
        return self.bet if option == "bet" else getattr(self._arguments.get("jackpot"), option, None)

    def refuse(self, option: str, cause: str) -> None:
        """Add a fault at the cell that an option contradicts."""
        cell = self._terms.get(_JACKPOT_TERMS.get(option, option))
        self._log.fault(cell.address if cell else self.record.cells, cause)

    def _attempt(self, read: Callable[..., None], cell: Cell | None, *before: object) -> None:
        try:
            read(*before, cell)
        except InputError as error:
            self._log.fault(cell.address if cell else self.record.cells, str(error))

    def _use(self, term: str) -> Cell | None:
        if cell := self._terms.get(term):
            self.used.add(cell.address)
        return cell

    def _read_bet(self, cell: Cell | None) -> None:
        if cell and not is_nothing(cell.text):
            self._use(Role.BET)
            self.bet = amount(self._in_unit(cell, self._amounts.amount(cell.text)), "the bet", positive=True)
        elif "bet" in self._shared.given:
            self.served.add("bet")
            self._log.assume(f"Where the file states no bet, it is {amount_text(self.bet)}, as given.")
        elif cell:
            table = f"{self.record.name or 'this table'} (pick {self._picks})"
            raise InputError(
                f"{table} states no bet, though another does: it may be that one, or 1. "
                "Write it in, or give bet= (--bet 1)."
            )
        else:
            self._log.assume("Where the file states no bet, it is 1.")

    def _read_column(self, role: Role, cells: dict[int | None, Cell]) -> None:
        pays = self._pays[role] = {}
        self._pay_cells[role] = {}
        for catches, cell in cells.items():
            if catches is None:
                self._attempt(self._read_list, cell, role)
            elif not is_nothing(cell.text):
                self._attempt(self._read_pay, cell, role, catches)
        if None not in cells and len(pays) < len(cells):
            self._check_gaps(cast(dict[int, Cell], cells), pays)
        for catches, joined in self.record.splits.items() if role is Role.PAY else ():
            if ",0" in joined or pays.get(catches, 0) < pays.get(catches - 1, 0):
                cause = f"is {joined} one pay, which was split at its comma? If so, write it without the comma."
                self._log.fault(cells[catches].address, cause)

    def _read_list(self, role: Role, cell: Cell) -> None:
        self._log.assume("A pay list ends at all picks caught.")
        text, remark = without_remark(cell.text)
        pays, jackpots = self._shared.lists.by_catch(text, self._picks)
        is_array = cell.address.startswith("$") and cell.text.endswith(";")
        for place, (catches, pay) in enumerate(pays.items()):
            self._keep(role, catches, cell._replace(address=f"{cell.address}[{place}]") if is_array else cell, pay)
        self._jackpot_cells |= dict.fromkeys(jackpots, cell)
        if remark:
            self.unread.append(Quote(cell.address, str(cell.text)))
        if self._picks > 2 and is_lone_pay(cell) and not self._is_ours:
            self._log.notice(
                cell.address,
                f"pick {self._picks} has the one pay {text}, for all caught. If a spreadsheet has made that of a "
                f"list, type it again as text. If it is right, write 0-{text}.",
            )

    def _read_pay(self, role: Role, catches: int, cell: Cell) -> None:
        text, remark = (cell.text, "") if cell.text.isdecimal() else without_remark(cell.text)
        if not text.isdecimal() and is_jackpot(text):
            self._jackpot_cells[catches], self._pay_cells[role][catches] = cell, cell.address
        elif not is_nothing(text):
            self._keep(role, catches, cell, self._amounts.amount(text))
        if odds := remark and ODDS.fullmatch(remark):
            self._figures.append(
                Figure(Role.PRIZE_ODDS, catches, Cell(odds[1], cell.address, Statement(Role.PRIZE_ODDS, "")))
            )
        elif remark and not self._repeats_the_pay(remark, self._pays[role].get(catches)):
            self.unread.append(Quote(cell.address, str(cell.text)))

    def _repeats_the_pay(self, remark: str, pay: Fraction | None) -> bool:
        """Whether a remark such as `32x stake` or `money back` says just what the pay does."""
        if re.fullmatch(r"(?i)(money|stake|bet) back|push", remark):
            return pay == self.bet
        said = numeral(remark)
        return bool(said and said.style is Style.MULTIPLE) and pay == self._amounts.amount(remark)[0] * self.bet

    def _keep(self, role: Role, catches: int, cell: Cell, pay: Pay) -> None:
        if catches <= self._picks:
            self._pays[role][catches], self._pay_cells[role][catches] = self._money(cell, pay), cell.address
        elif pay[0]:
            raise InputError(
                f"pick {self._picks} cannot catch {catches}. Is the pick wrong, or the pay in the wrong place?"
            )

    def _check_gaps(self, cells: dict[int, Cell], pays: dict[int, Fraction]) -> None:
        """A blank or `n/a` is an ordinary way to pay nothing, but not above a catch that pays."""
        lowest = min((catches for catches, pay in pays.items() if pay and catches), default=self._picks - 1)
        for catches, cell in cells.items():
            if lowest < catches <= self._picks and is_missing(cell.text) and not self._is_ours:
                if cell.text:
                    self._log.fault(cell.address, f"{shown(cell.text)} is not an amount. Write the pay, or 0 for none.")
                else:
                    self._log.notice(cell.address, f"no pay is given for {catches} catches, so they pay nothing.")

    def _in_unit(self, cell: Cell, pay: Pay, unit: str | None = None) -> Fraction:
        """An amount in its unit. A bare number is in that of its heading, or else in `unit`."""
        value, written = pay
        unit = cell.by.unit or unit
        if unit in _SCALES and not (written.style or written.power) and (unit == "k" or not written.unit):
            self._log.assume(
                f"Amounts are in {'thousands' if unit == 'k' else unit}: 5 is {amount_text(5 * _SCALES[unit])}."
            )
            value = Exact(value * _SCALES[unit])
        if written.has_footnote:
            self.unread.append(Quote(cell.address, str(cell.text)))
        unit = written.unit or {"k": "", "cents": "¢"}.get(unit or "", unit)
        if unit and unit not in self._units:
            for other, first in self._units.items():
                if units_clash(unit, other):
                    raise InputError(
                        f"{shown(cell.text)} and {shown(first.text)} are in different units, {unit} and {other}. "
                        "Write the bet and the pays in one currency, or all in credits."
                    )
            self._units[unit] = cell
        return value

    def _money(self, cell: Cell, pay: Pay) -> Fraction:
        """A pay in the table's own money."""
        value, written = pay
        style, terms = written.style or cell.by.style, self._terms
        if not (
            written.unit or style or cell.by.unit or written.has_footnote or Role.UNIT in terms or Role.STYLE in terms
        ):
            return value
        if not style and not written.unit and (stated := self._use(Role.STYLE)):
            style = Style(stated.text)
        elif Role.STYLE in terms and style == terms[Role.STYLE].text:
            self._use(Role.STYLE)
        unit = terms[Role.UNIT].text if Role.UNIT in terms else None
        if unit and (unit in (written.unit, cell.by.unit) or not (cell.by.unit or written.unit) or unit not in _SCALES):
            self._use(Role.UNIT)
        if not style or (written.unit not in ("", "credits") and style is Style.MULTIPLE):
            if cell.by.style and written.unit != "" and self.bet != 1:
                raise InputError(f"{shown(cell.text)} is money, but its heading says {style}. Correct one.")
            return self._in_unit(cell, pay, unit)
        if written.has_footnote:
            self.unread.append(Quote(cell.address, str(cell.text)))
        if style is Style.MULTIPLE or not value:
            self._log.assume("Pays that are multiples were multiplied by the bet.")
            return value * self.bet
        if style is not Style.TO_ONE or (not written.style and self.bet != 1):
            raise InputError(
                f'is this pay "{style}" an amount, or a multiple of the bet? Write it as "5 to 1" or "6x".'
            )
        self._log.assume('Pays "to 1" also return the stake, so "5 to 1" is 6 times the bet.')
        return (value + 1) * self.bet

    def _term_money(self, cell: Cell) -> Fraction:
        """A cap or a jackpot's amount. Where the pays are scaled, it must have a unit of its own."""
        self.used.add(cell.address)
        pay = self._amounts.amount(cell.text)
        if Style.MULTIPLE in (pay[1].style, cell.by.style):
            return pay[0] * self.bet
        if pay[1].style:
            raise InputError(f"{shown(cell.text)} is not an amount.")
        if not (pay[1].unit or cell.by.unit) and self._are_pays_scaled():
            raise InputError(f'is {shown(cell.text)} counted as the pays are? Write its unit, as in "$500" or "500x".')
        return self._in_unit(cell, pay)

    def _are_pays_scaled(self) -> bool:
        stated = {cell.text for role in (Role.UNIT, Role.STYLE) if (cell := self._terms.get(role))}
        cells = [cell for column in self.record.pays.values() for cell in column.values()]
        stated |= {each for cell in cells for each in (cell.by.unit, cell.by.style) if each}
        is_multiple = Style.MULTIPLE in stated or any(re.search("[x×]", cell.text) for cell in cells)
        return bool(stated & _SCALES.keys()) or (is_multiple and self.bet != 1)

    def _read_cap(self, role: Role, cell: Cell) -> None:
        name = "max_round_win" if role is Role.MAX_ROUND_WIN else "max_win"
        cap = amount(self._term_money(cell), name, positive=True)
        if role is Role.MAX_GAME_WIN and Role.MAX_WIN in self._terms:
            name = "max_round_win"  # beside a cap on each spin, it can only be the round's
        elif role is Role.MAX_GAME_WIN and Role.MAX_ROUND_WIN not in self._terms:
            self._unclear_cap = Quote(cell.address, f"Max win per game: {cell.text}")
        self._arguments[name] = min(cap, self._arguments.get(name, cap))

    def _read_return(self, _: Role, cell: Cell) -> None:
        self.used.add(cell.address)
        self._arguments["claimed_return"] = self._amounts.claim(cell.text)

    def _check_bet_unit(self, _: Role, cell: Cell) -> None:
        """Where only one of bet and pays is said to be in cents, the other may be too."""
        if is_nothing(cell.text) or "¢" not in self._units:
            return
        if cell not in self._units.values() and not re.search(r"[^\d.,]", cell.text):
            raise InputError('the pays are in cents: is the bet too? Write its unit, as in "25¢" or "$1".')
        pays = self._pays.get(Role.PAY, {}).values()
        if self._units["¢"] is cell and self._are_pays_bare() and all(pay.denominator == 1 for pay in pays):
            raise InputError('the bet is in cents: are the pays too? Write "Pays in cents", or give them their unit.')

    def _are_pays_bare(self) -> bool:
        cells = self.record.pays.get(Role.PAY, {}).values()
        is_said = Role.UNIT in self._terms or Role.STYLE in self._terms
        return not is_said and not any(
            cell.by.unit or cell.by.style or re.search(r"\d.*[^\d\s.,;/-]|^[^\d-]", cell.text)
            for cell in cells
            if not is_nothing(cell.text)
        )

    def _check_denomination(self, role: Role, cell: Cell) -> None:
        """What a credit is worth is not the bet. It matters only where money and credits may be mixed."""
        worth, bet = self._amounts.amount(cell.text)[0], self._terms.get(Role.BET)
        is_money = bool(self._units.keys() - {"credits"})
        if bet is None and "bet" not in self.served and worth != 1:
            if role is Role.PRICE or is_money:
                raise InputError(
                    f"is {shown(cell.text)} the bet? Say what it is, with bet= (--bet {amount_text(worth)})."
                )
        elif bet and is_money and worth != 1 and role is Role.DENOMINATION and self._are_pays_bare():
            raise InputError(
                f"the bet is money, and the pays may be credits of {shown(cell.text)}. Write both in one unit. "
                f"If the pays are money, give {option_for(cell.by.heading or 'Denomination', 'skip')}."
            )
        elif role is Role.DENOMINATION or worth == self.bet:
            self.used.add(cell.address)

    def _read_game(self, cell: Cell | None) -> None:
        """The game that is named, with the fields that it has. A table's name may be that of a game."""
        self._use(Role.GAME)
        text = cell_name(cell.text) if cell else "" if self._is_ours else self.record.name or ""
        name = text if self._is_ours and text else _game_name(text, self._shared.words, is_stated=bool(cell))
        if not name and self._terms.keys().isdisjoint((Role.POOL, Role.DRAWN, Role.GAME_FIELDS)):
            return
        board = self._shared.words.meaning(text).facts if cell and not self._is_ours else ()
        fields = {fact.role.value: fact.text for fact in board if fact.role in (Role.POOL, Role.DRAWN)}
        if listed := self._use(Role.GAME_FIELDS):
            pairs = (item.partition("=") for item in re.split(r"; (?=\w+=)", cell_name(listed.text)))
            fields = {field.strip(): value for field, _, value in pairs}
        kind = _spec(name, FrozenDict()).kind
        for field in settable(kind) if kind else ("pool", "drawn"):
            if said := self._use(field if field in (Role.POOL, Role.DRAWN) else f"field {field}"):
                value = re.sub(r"(?<=\d) ?[x×]|\.0+$", "", said.text).rstrip(";").replace(";", ",")
                if fields.setdefault(field, value) != value:
                    raise InputError(f"the file gives two values for the game's {field}. Keep one.")
        self._arguments["game"] = _spec(name, FrozenDict(fields))

    def _read_jackpot(self, cell: Cell | None) -> None:
        listed = self._use(Role.JACKPOT_CATCHES)
        if not (cell or listed):
            return
        catches = [
            *self._jackpot_cells,
            *map(int, re.findall(r"\d{1,3}", re.sub(r"\.0+\b", "", listed.text) if listed else "")),
        ]
        amounts = {option: self._jackpot_amount(option, role) for option, role in _JACKPOT_TERMS.items()}
        if (
            (meter := amounts.pop("meter") or amounts["seed"]) is None
            and Role.JACKPOT_METER not in self._terms
            and "meter" not in self._shared.given
        ):
            raise InputError(
                f"{shown(cell.text if cell else 'Jackpot')} is not an amount, and no meter is stated. "
                'Give its meter with meter= (--meter 10000), or add a line such as "Jackpot meter: 10,000".'
            )
        self._arguments["jackpot"] = Jackpot(catches, meter or 0, **amounts)

    def _jackpot_amount(self, option: str, role: Role) -> Fraction | None:
        cell, given = self._use(role), self._shared.given.get(option)
        if cell is None:
            self.served.add(option)
            return given
        written = numeral(cell.text)
        if role is Role.JACKPOT_CONTRIBUTION and Style.PERCENT in (written and written.style, cell.by.style):
            return self._amounts.figure(cell.text, Style.PERCENT)[0] * self.bet
        return self._term_money(cell)

    def _read_claims(self) -> Iterator[Claim]:
        """The figures. One that is no number is unread."""
        for role, catches, cell in self._figures:
            self.used.add(cell.address)
            heading = cell.by.heading
            try:
                value, places, form = self._amounts.figure(cell.text, cell.by.style)
                level = self._use(Role.CONFIDENCE) if role is Role.VOLATILITY_INDEX else None
                confidence = return_value(self._amounts.claim(level.text), "the confidence") if level else None
            except InputError:
                value = None
            if value is None or cell.by.unit in _SCALES:
                self.unread.append(Quote(cell.address, f"{heading or role.words}: {cell.text}"))
            elif (value or (catches or 0) <= self._picks) and not (
                heading == "Total" and role is Role.OVERALL_ODDS and value == 1
            ):
                yield Claim(
                    kind=cast(ClaimKind, role.value),
                    value=value,
                    places=places,
                    cell=cell.address,
                    text=str(cell.text),
                    form=form,
                    catches=catches,
                    heading=str(heading),
                    is_number=isinstance(cell.text, Stored) and cell.text.places is None,
                    confidence=confidence,
                    column="bonus_pays" if _is_of_the_second_column(heading) else None,
                )


_READERS: dict[str, Callable[[TableReader, Role, Cell], None]] = {
    **dict.fromkeys(CAPS, TableReader._read_cap),
    Role.RETURN: TableReader._read_return,
    Role.BET: TableReader._check_bet_unit,
    Role.DENOMINATION: TableReader._check_denomination,
    Role.PRICE: TableReader._check_denomination,
}


def is_lone_pay(cell: Cell) -> bool:
    """Whether a pay list is one number, as a spreadsheet makes of `2,25`. JSON has no such risk."""
    is_number = is_plain_decimal(cell.text) or bool(numeral(cell.text) and not re.search(r"\d[,/ ]\d", cell.text))
    return is_number and cell.text != "0" and not cell.address.startswith("$")


@lru_cache(maxsize=256)
def _is_of_the_second_column(heading: str) -> bool:
    return "bullseye" in words_of(normal(heading))


def _game_name(text: str, words: Vocabulary, *, is_stated: bool) -> str | None:
    """A shipped game that the text names. Any other text names a game only where it is said to, and `Keno` never."""
    said = words.meaning(text)
    if not is_stated:
        return said.stated(Role.GAME)
    is_keno = is_nothing(text) or (said.is_known and not said.facts and said.role in (None, Role.GAME))
    return shipped_name(text) or (said.stated(Role.GAME) if said.is_known else None) or (None if is_keno else text)


@lru_cache(maxsize=256)
def _spec(name: str | None, fields: FrozenDict[str, str]) -> GameSpec:
    return GameSpec(name, fields)
