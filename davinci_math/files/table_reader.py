"""One record → what a `PayTable` takes: its amounts, its game, its jackpot and its claims."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple, cast

from davinci_math.amounts import amount, return_value
from davinci_math.files.cells import Stored
from davinci_math.files.extract import Cell, Record
from davinci_math.files.layouts import Found
from davinci_math.files.money import Money
from davinci_math.files.values.decimal_marks import Amounts, Pay
from davinci_math.files.values.list_cells import PayLists, is_lone_pay
from davinci_math.files.values.names import cell_name
from davinci_math.files.values.numerals import ODDS, is_jackpot, is_missing, is_nothing, without_remark
from davinci_math.files.vocabulary import Vocabulary, game_in
from davinci_math.games.field_text import settable
from davinci_math.games.spec import GameSpec, shipped_name
from davinci_math.jackpot import Jackpot
from davinci_math.layout import CAPS, OF_THE_GAME, OF_THE_JACKPOT, Column, Role, Statement, Style
from davinci_math.source import Claim, ClaimKind, Quote
from exact_odds.errors import InputError
from exact_odds.frozen import FrozenDict
from exact_odds.inputs import shown

OPTIONS = {
    "bet": Role.BET,
    "meter": Role.JACKPOT_METER,
    "seed": Role.JACKPOT_SEED,
    "contribution": Role.JACKPOT_CONTRIBUTION,
}
"""The caller's amounts, and the terms that they stand in for."""


class Shared(NamedTuple):
    """What holds for all tables of a file. `given` has the caller's amounts, and `served` those that took effect."""

    amounts: Amounts
    lists: PayLists
    words: Vocabulary
    given: dict[str, Fraction]
    served: set[str]


class TableReader:
    """Reads one record into `arguments` for its `PayTable`, and `about` for its `Source`. Faults go to the log."""

    def __init__(self, record: Record, found: Found, shared: Shared) -> None:
        self.record, self.found, self._shared = record, found, shared
        self.arguments: dict[str, Any] = {}
        self.about: dict[str, Any] = {}
        self._picks, self._log, self._money = record.picks or 0, found.log, Money(record, shared.amounts, found.log)
        self._jackpots: dict[int, Cell] = {}
        if listed := self._money.use(Role.JACKPOT_CATCHES):
            self._jackpots = dict.fromkeys(map(int, re.findall(r"(?<![\d.])\d{1,3}", listed.text)), listed)
        self._read_bet()
        for role, cells in record.pays.items():
            self._read_column(role, cells)
        for cell in record.terms.values():
            self._log.attempt(cell.address, self._read_term, cell)
        self._log.attempt(record.cells, self._read_game)
        for cell in list(self._jackpots.values())[:1]:
            self.arguments["jackpot"] = self._log.attempt(cell.address, self._jackpot, cell)
        claims = [self._claim(role, catches, cell) for (role, catches, _), cell in record.figures.items()]
        self.about["claims"] = tuple(filter(None, claims))

    def _read_bet(self) -> None:
        if cell := self._money.use(Role.BET):
            self._log.attempt(cell.address, self._money.read_bet, cell)
        elif "bet" in self._shared.given:
            self._money.bet = self._shared.given["bet"]
            self._shared.served.add("bet")
            self._log.assume(f"Where the file states no bet, it is {self._money.bet}, as given.")
        else:
            self._log.assume("Where the file states no bet, it is 1.")
        self.arguments["bet"] = self._money.bet

    def _read_column(self, role: Role, cells: dict[int | None, Cell]) -> None:
        pays: dict[int, Fraction] = {}
        places: dict[int, str] = {}
        if None in cells and len(cells) > 1:
            self._log.fault(cells[None].address, "this pay list stands beside pays by catch. Keep one or the other.")
        for catches, cell in cells.items():
            try:
                for caught, pay in self._listed(cell) if catches is None else self._single(catches, cell):
                    if caught <= self._picks:
                        pays[caught], places[caught] = self._money.pay(cell, pay), cell.address
                    elif pay[0]:
                        remedy = "Is the pick wrong, or the pay in the wrong place?"
                        raise InputError(f"pick {self._picks} cannot catch {caught}. {remedy}")
            except InputError as error:
                self._log.fault(cell.address, str(error))
        if None not in cells and not self.found.is_ours and role is Role.PAY:
            self._check_column(cast(dict[int, Cell], cells), pays)
        if None in cells and self.found.sheet.path and cells[None].text.endswith(";"):  # an array in JSON
            places = {catches: f"{path}[{place}]" for place, (catches, path) in enumerate(places.items())}
        if role is Role.PAY:
            self.arguments["pays"] = pays
            self.about["pay_cells"] = places | {catches: cell.address for catches, cell in self._jackpots.items()}
        else:
            self.arguments["bonus_pays"], self.about["bonus_pay_cells"] = pays, FrozenDict(places)

    def _listed(self, cell: Cell) -> list[tuple[int, Pay]]:
        self._log.assume("A pay list ends at all picks caught.")
        text, remark = without_remark(cell.text)
        pays, jackpots = self._shared.lists.by_catch(text, self._picks)
        self._jackpots |= dict.fromkeys(jackpots, cell)
        if remark:
            self.record.unread.append(Quote(cell.address, f"({remark})"))
        if (
            self._picks > 2
            and len(pays) == 1
            and is_lone_pay(text)
            and not (self.found.is_ours or self.found.sheet.path)
        ):
            self._log.notice(
                cell.address,
                f"pick {self._picks} has the one pay {text}, for all caught. If a spreadsheet has made that of a "
                f"list, type it again as text. If it is right, write 0-{text}.",
            )
        return list(pays.items())

    def _single(self, catches: int, cell: Cell) -> list[tuple[int, Pay]]:
        if cell.text.isdecimal():
            return [(catches, self._shared.amounts.amount(cell.text))]
        text, remark = without_remark(cell.text)
        if is_jackpot(text):
            self._jackpots[catches] = cell
        pays = [] if is_jackpot(text) or is_nothing(text) else [(catches, self._shared.amounts.amount(text))]
        if odds := ODDS.fullmatch(remark):
            by = Statement(Role.PRIZE_ODDS, odds[1], cell.address)
            self.record.figures[by.role, catches, by.text] = Cell(by.text, by.cell, by)
        elif remark:
            self.record.unread.append(Quote(cell.address, f"({remark})"))
        return pays

    def _check_column(self, cells: dict[int, Cell], pays: dict[int, Fraction]) -> None:
        """A blank pays nothing, but is odd above a catch that pays. A pay may have lost its thousands to a comma."""
        lowest = min((catches for catches, pay in pays.items() if pay and catches), default=self._picks - 1)
        for catches, cell in cells.items():
            if catches not in pays and lowest < catches <= self._picks and is_missing(cell.text):
                if cell.text:
                    self._log.fault(cell.address, f"{shown(cell.text)} is not an amount. Write the pay, or 0 for none.")
                else:
                    self._log.notice(cell.address, f"no pay is given for {catches} catches, so they pay nothing.")
        for catches, joined in self.record.spills.items():
            if ",0" in joined or pays.get(catches, 0) < pays.get(catches - 1, 0):
                self._log.fault(
                    cells[catches].address, f"is {joined} one pay, split at its comma? Leave the comma out."
                )

    def _read_term(self, cell: Cell) -> None:
        role, terms = cell.by.role, self.record.terms
        if role is Role.RETURN:
            self._money.use(role)
            self.arguments["claimed_return"] = self._shared.amounts.claim(cell.text)
            self.about["claim_cell"] = cell.address
        elif role is Role.BET:
            self._money.check_bet(cell)
        elif role in (Role.DENOMINATION, Role.PRICE):
            self._money.check_worth(cell, has_bet=Role.BET in terms or "bet" in self._shared.given)
        elif role in CAPS:
            self._money.use(role)
            # Beside a cap on each spin, one "per game" can only be the round's.
            is_of_round = role is Role.MAX_ROUND_WIN or (role is Role.MAX_GAME_WIN and Role.MAX_WIN in terms)
            name = "max_round_win" if is_of_round else "max_win"
            cap = amount(self._money.term(cell), name, positive=True)
            self.arguments[name] = min(cap, self.arguments.get(name, cap))
            if terms.keys() & CAPS == {Role.MAX_GAME_WIN}:
                self.about["unclear_cap"] = Quote(cell.address, f"Max win per game: {cell.text}")
        elif role in OF_THE_JACKPOT and isinstance(cell.by, Column) and not self._jackpots:
            self.record.unread.append(Quote(cell.address, f"{cell.by.heading}: {cell.text}"))

    def _read_game(self) -> None:
        """The game that is named, with those of its fields that are stated. A table's name may be that of a game."""
        words, use, is_ours = self._shared.words, self._money.use, self.found.is_ours
        fields: dict[str, str] = {}
        if cell := use(Role.GAME):
            name: str | None = cell_name(cell.text)
            if not is_ours:
                said = words.meaning(str(name))
                fields = {fact.role.value: fact.text for fact in said.facts if fact.role in (Role.POOL, Role.DRAWN)}
                is_just_keno = said.is_known and said.role in (None, Role.GAME)
                name = shipped_name(str(name)) or (said.stated(Role.GAME) if is_just_keno else name)
        else:
            name = None if is_ours else game_in(self.record.name or "")
        if not name and not fields and OF_THE_GAME.isdisjoint(self.record.terms):
            return
        if listed := use(Role.GAME_FIELDS):
            pairs = (item.partition("=") for item in re.split(r"; (?=\w+=)", cell_name(listed.text)))
            fields = {field.strip(): value for field, _, value in pairs}
        kind = _spec(name, FrozenDict()).kind
        for field in settable(kind) if kind else ("pool", "drawn"):
            if cell := use(field if field in (Role.POOL, Role.DRAWN) else f"field {field}"):
                value = re.sub(r"(?<=\d) ?[x×]|\.0+$", "", cell.text).rstrip(";").replace(";", ",")
                if fields.setdefault(field, value) != value:
                    raise InputError(f"the file gives two values for the game's {field}. Keep one.")
        self.arguments["game"] = _spec(name, FrozenDict(fields))

    def _jackpot(self, cell: Cell) -> Jackpot:
        meter, seed, contribution = map(self._jackpot_amount, ("meter", "seed", "contribution"))
        if meter is None and seed is None:
            raise InputError(
                f"{shown(cell.text)} is not an amount, and no meter is stated. Give it with meter= (--meter 10000), "
                'or add a line such as "Jackpot meter: 10,000".'
            )
        if meter is None:
            self._log.assume("Where the file states no meter, the jackpot is at its seed.")
        return Jackpot(
            list(self._jackpots), (seed or 0) if meter is None else meter, seed=seed, contribution=contribution
        )

    def _jackpot_amount(self, option: str) -> Fraction | None:
        if (cell := self._money.use(OPTIONS[option])) is None:
            self._shared.served.add(option)
            return self._shared.given.get(option)
        if option == "contribution" and ("%" in cell.text or cell.by.style is Style.PERCENT):
            return self._shared.amounts.figure(cell.text, Style.PERCENT)[0] * self._money.bet
        return self._money.term(cell)

    def _claim(self, role: Role, catches: int | None, cell: Cell) -> Claim | None:
        """A figure. One that is no plain number is unread."""
        amounts, heading = self._shared.amounts, str(cell.by.heading)
        if isinstance(cell.by, Statement):
            self._log.use(cell.by)
        try:
            value, places, form = amounts.figure(cell.text, cell.by.style)
            level = self._money.use(Role.CONFIDENCE) if role is Role.VOLATILITY_INDEX else None
            confidence = return_value(amounts.claim(level.text), "the confidence") if level else None
        except InputError:
            value = None
        if value is None or cell.by.unit in ("k", "cents"):
            self.record.unread.append(Quote(cell.address, f"{heading or role.words}: {cell.text}"))
            return None
        is_whole_total = heading == "Total" and role is Role.OVERALL_ODDS and value == 1
        if (is_whole_total and len(self.record.pays[Role.PAY]) > self._picks) or (
            not value and (catches or 0) > self._picks
        ):
            return None
        return Claim(
            kind=cast(ClaimKind, role.value),
            value=value,
            places=places,
            cell=cell.address,
            text=str(cell.text),
            form=form,
            catches=catches,
            heading=heading,
            is_number=isinstance(cell.text, Stored) and cell.text.places is None,
            confidence=confidence,
            column="bonus_pays" if re.search(r"(?i)bull\W?s?\W?eye", heading) else None,
        )


@lru_cache(maxsize=256)
def _spec(name: str | None, fields: FrozenDict[str, str]) -> GameSpec:
    return GameSpec(name, fields)
