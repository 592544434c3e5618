"""A table's amounts in one money: its bet, its pays, its caps and its jackpot. Methods raise `InputError`."""

from fractions import Fraction

from davinci_math.amounts import amount
from davinci_math.files.extract import Cell, Record
from davinci_math.files.log import Log, heading_option
from davinci_math.files.values.decimal_marks import Amounts, Pay
from davinci_math.files.values.numerals import units_clash
from davinci_math.layout import Role, Statement, Style
from davinci_math.source import Quote
from exact_odds.errors import InputError
from exact_odds.fraction import Exact, amount_text
from exact_odds.inputs import shown

_SCALES = {"k": Fraction(1000), "cents": Fraction(1, 100)}
_ONE = Exact(1)


class Money:
    """Reads the amounts of one record, the bet first and the pays next."""

    def __init__(self, record: Record, amounts: Amounts, log: Log) -> None:
        self.record, self.amounts, self.log = record, amounts, log
        self.bet: Fraction = _ONE
        self._units: dict[str, Cell] = {}
        self._has_bare_pays = self._has_scaled_pays = False
        self._is_told_how = Role.STYLE in record.terms or Role.UNIT in record.terms

    def use(self, term: str) -> Cell | None:
        """The record's cell for a term, which so counts as read."""
        cell = self.record.terms.get(term)
        if cell and isinstance(cell.by, Statement):
            self.log.use(cell.by)
        return cell

    def read_bet(self, cell: Cell) -> None:
        self.bet = amount(self._in_unit(cell, self.amounts.amount(cell.text)), "the bet", positive=True)

    def pay(self, cell: Cell, pay: Pay) -> Fraction:
        """A pay. A bare number is counted as its heading says, or else as a statement does."""
        value, written = pay
        terms, style = self.record.terms, written.style or cell.by.style
        if not (style or written.unit or cell.by.unit or written.has_footnote or self._is_told_how):
            self._has_bare_pays = self._has_bare_pays or bool(value)
            return value
        if written.has_footnote:
            self.record.unread.append(Quote(cell.address, f"the footnote mark in {cell.text}"))
        if Role.STYLE in terms and (style == terms[Role.STYLE].text or not (style or written.unit)):
            style = Style(terms[Role.STYLE].text)
            self.use(Role.STYLE)
        unit = terms[Role.UNIT].text if Role.UNIT in terms else None
        if unit and (unit not in _SCALES or cell.by.unit in (None, unit)):
            self.use(Role.UNIT)
        if not style:
            self._has_scaled_pays |= (cell.by.unit or unit) in _SCALES
            return self._in_unit(cell, pay, unit)
        self._has_scaled_pays |= self.bet != 1
        if written.unit not in ("", "credits") and self.bet != 1:
            raise InputError(f"{shown(cell.text)} is money, but its heading says {style}. Correct one.")
        if style is Style.MULTIPLE or not value:
            self.log.assume("Pays that are multiples were multiplied by the bet.")
            return value * self.bet
        if style is not Style.TO_ONE or (not written.style and self.bet != 1):
            raise InputError(f'is this pay "{style}" an amount, or a multiple of the bet? Write "5 to 1" or "6x".')
        self.log.assume('Pays "to 1" also return the stake, so "5 to 1" is 6 times the bet.')
        return (value + 1) * self.bet

    def term(self, cell: Cell) -> Fraction:
        """A cap, or an amount of the jackpot. Where the pays are scaled, it needs a unit of its own."""
        value, written = pay = self.amounts.amount(cell.text)
        if Style.MULTIPLE in (written.style, cell.by.style):
            return value * self.bet
        if written.style or written.has_footnote:
            raise InputError(f"{shown(cell.text)} is not a plain amount.")
        if self._has_scaled_pays and not (written.unit or cell.by.unit):
            raise InputError(f'is {shown(cell.text)} counted as the pays are? Write its unit, as in "$500" or "500x".')
        return self._in_unit(cell, pay)

    def check_bet(self, cell: Cell) -> None:
        """Where only one of the bet and the pays is said to be in cents, the other may be too."""
        in_cents = self._units.get("¢")
        if in_cents is cell and self._has_bare_pays:
            raise InputError('the bet is in cents: are the pays too? Write "Pays in cents", or "Pays in $".')
        if in_cents and not (cell.by.unit or self.amounts.amount(cell.text)[1].unit):
            raise InputError('the pays are in cents: is the bet too? Write its unit, as in "25¢" or "$1".')

    def check_worth(self, cell: Cell, *, has_bet: bool) -> None:
        """A denomination, or a price in a title, is not the bet. It matters where money and credits may be mixed."""
        role, worth = cell.by.role, self.amounts.amount(cell.text)[0]
        is_money = bool(self._units.keys() - {"credits"})
        if worth != 1 and not has_bet and (is_money or role is Role.PRICE):
            raise InputError(f"is {shown(cell.text)} the bet? Say what it is, with bet= (--bet {amount_text(worth)}).")
        if worth != 1 and is_money and self._has_bare_pays and role is Role.DENOMINATION:
            raise InputError(
                f"the bet is money, and the pays may be credits of {shown(cell.text)}. Write both in one unit. "
                f"If the pays are money, give {heading_option(cell.by.heading or 'Denomination', 'skip')}"
            )
        if role is Role.DENOMINATION or worth == self.bet:
            self.use(role)

    def _in_unit(self, cell: Cell, pay: Pay, stated: str | None = None) -> Fraction:
        value, written = pay
        unit = cell.by.unit or stated
        if unit in _SCALES and not (written.style or written.power) and (unit == "k" or not written.unit):
            scale = "thousands" if unit == "k" else unit
            self.log.assume(f"Amounts are in {scale}: 5 is {amount_text(5 * _SCALES[unit])}.")
            value = Exact(value * _SCALES[unit])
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
