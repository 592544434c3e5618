"""Reading cells as exact amounts, with the decimal mark that the whole file settles."""

import re
from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import cast

from davinci_math.amounts import MAX_BARE_CLAIM
from davinci_math.files.cells import Stored, Unreadable
from davinci_math.files.limits import MAX_NUMBER_DIGITS
from davinci_math.files.log import Log
from davinci_math.files.values.numerals import Numeral, is_plain_decimal, numeral, plain
from davinci_math.layout import Style
from davinci_math.source import ClaimForm
from exact_odds.errors import InputError
from exact_odds.fraction import Exact, decimal_places
from exact_odds.inputs import shown
from exact_odds.lazy import cached_property

Pay = tuple[Exact, Numeral]
"""An amount, and how it was written."""

SETTLE_DECIMAL = 'Give the decimal mark with decimal="." or decimal="," (--decimal on the command line).'
_ABOUT = re.compile(r"^\((.*%)\)$|^[~≈] ?")
_ODDS = {
    Style.ONE_IN: re.compile(r"(?:1|one)(?:[- ]in[- ]| out of | ?: ?|/)(.+)"),
    Style.TO_ONE: re.compile(r"(.+?) ?[:/] ?1"),
}
_HALF_UP = Context(prec=1000, rounding=ROUND_HALF_UP)
_MARK_NAMES = {".": "point", ",": "comma"}


class Amounts:
    """Reads the numbers of one file. Its methods raise `InputError` with the cause, and the caller adds the place.

    `numbers` are the file's cells that hold one each: `0,50` among them proves a decimal comma, and `1.500` nothing.
    In a file that `is_ours`, a point is a decimal point.
    """

    def __init__(self, numbers: Iterable[str], decimal: str | None, log: Log, *, is_ours: bool) -> None:
        self._numbers, self.decimal, self._is_ours, self._log = numbers, decimal, is_ours, log
        self.amount = lru_cache(maxsize=None, typed=True)(self._amount)
        self._text_claim = lru_cache(maxsize=None)(self._claim)

    @cached_property
    def _proofs(self) -> dict[str, str]:
        """Each decimal mark that the file shows beyond doubt, with a cell that shows it."""
        proofs: dict[str, str] = {}
        for cell in dict.fromkeys(cell for cell in self._numbers if type(cell) is str):
            if (found := numeral(cell)) and len(found.readings) == 1:
                proofs.setdefault(next(iter(found.readings)), cell)
        return proofs

    @property
    def mark(self) -> str | None:
        """The file's decimal mark, if the caller gave it or the file's numbers agree on it."""
        return self.decimal or (next(iter(self._proofs)) if len(self._proofs) == 1 else None)

    def _amount(self, cell: str) -> Pay:
        found = _numeral(cell, "an amount. Write a number, or leave the cell blank if it pays nothing")
        if found.style is Style.PERCENT:
            raise InputError(f"{shown(cell)} is a percentage, not an amount. Is the column shifted?")
        digits = self._digits(cell, found)
        value = found.scaled(int(digits) if digits.isdigit() else Fraction(digits))
        if "/" in found.digits and decimal_places(value) is not None:
            raise InputError(f"{shown(cell)} could be a fraction, odds or a pay list. Write the amount in decimals.")
        return value, found

    def claim(self, cell: str) -> str | Exact:
        """A claimed return, as `PayTable` takes it: text, or a number if it was stored as one and so lost its zeros."""
        return self._text_claim(cell) if type(cell) is str else self._claim(cell)

    def _claim(self, cell: str) -> str | Exact:
        text = _ABOUT.sub(r"\1", cell) if type(cell) is str else cell
        found = _numeral(text, "a return. Write it as 94.85% or 0.9485, or leave the cell blank")
        if found.unit or found.power or found.style not in (None, Style.PERCENT):
            raise InputError(f"{shown(cell)} is not a return. Write it as 94.85% or 0.9485.")
        # No return runs into the thousands, so a lone mark is the decimal mark.
        has_lone_mark = re.fullmatch(r"\d*[.,]\d+", found.digits)
        digits = found.digits.replace(",", ".") if has_lone_mark else self._digits(text, found)
        sign = "%" if found.style or Fraction(digits) > MAX_BARE_CLAIM else ""
        if sign and not found.style:
            self._log.assume(f"A claimed return above {MAX_BARE_CLAIM} is a percentage.")
        if isinstance(cell, Stored) and cell.places is None:
            return Exact(Fraction(digits) / (100 if sign else 1))
        return self._as_shown(cell, digits, is_share=not sign) + sign

    def figure(self, cell: str, style: Style | None) -> tuple[Exact, int | None, ClaimForm]:
        """Any other claim: its value, its printed decimals, and the form in which it is written."""
        text = _ABOUT.sub(r"\1", plain(cell)) if type(cell) is str else cell
        for odds_style, pattern in _ODDS.items():
            if odds := pattern.fullmatch(text):
                text, style = odds[1], odds_style
                break
        sign = -1 if text.startswith("-") else 1  # a house edge may be below 0
        found = _numeral(text[1:] if sign < 0 else text, "a number")
        style = found.style or style
        if style is Style.MULTIPLE or found.has_footnote:
            raise InputError(f"{shown(cell)} is no plain figure.")
        digits = self._digits(text, found)
        if "/" in digits:
            return Exact(sign * Fraction(digits)), None, "bare"
        digits = self._as_shown(text, digits, is_share=style is None and float(digits) < 1)
        value = Decimal(digits).scaleb(found.power - (2 if style is Style.PERCENT else 0), _HALF_UP)
        return (
            Exact(value.copy_sign(sign)),
            -int(value.as_tuple().exponent),
            cast(ClaimForm, style.value if style else "bare"),
        )

    def _as_shown(self, cell: str, digits: str, *, is_share: bool) -> str:
        """The digits of a claim as its cell shows them, unless the format hides most of a share such as 0.9485."""
        places = cell.places if isinstance(cell, Stored) else None
        if places is None or not is_plain_decimal(digits):
            return digits
        if places < len(digits.partition(".")[2]):
            if is_share and places < 2:
                return digits
            self._log.assume("A claim counts as its cell shows it, not with the digits stored behind.")
        return f"{_HALF_UP.quantize(Decimal(digits), Decimal(1).scaleb(-places)):f}"

    def _digits(self, cell: str, found: Numeral) -> str:
        """The cell's digits with a decimal point."""
        if re.match(r"0\d\d(\D|$)", found.digits):
            raise InputError(f"{shown(cell)} looks like the end of a number that was split at its thousands mark.")
        point, comma = found.readings.get("."), found.readings.get(",")
        if point and (point == comma or isinstance(cell, Stored)):
            return point
        if not (self.decimal or point) and "." in self._proofs:
            raise InputError(
                f"{shown(cell)} has a decimal comma, but {shown(self._proofs['.'])} has a decimal point. "
                f"Is a digit missing? {SETTLE_DECIMAL}"
            )
        mark = self.decimal or (self._settle(cell) if point and comma else "." if point else ",")
        if mark not in found.readings:
            raise InputError(
                f"{shown(cell)} cannot be read with a decimal {_MARK_NAMES[mark]}. "
                "Correct the cell, or the option decimal= (--decimal)."
            )
        if mark == "," or self.decimal:
            self._log.assume(f"The decimal mark is the {_MARK_NAMES[mark]}{', as given' if self.decimal else ''}.")
        return found.readings[mark]

    def _settle(self, cell: str) -> str:
        """The decimal mark for a number such as 1.500, which can be read with either."""
        proofs = " and ".join(map(shown, self._proofs.values()))
        if self.mark:
            self._log.assume(f"The decimal mark is the {_MARK_NAMES[self.mark]}, as {proofs} shows.")
        elif proofs:
            raise InputError(f"{shown(cell)} is unclear in a file that writes both {proofs}. {SETTLE_DECIMAL}")
        elif "," in cell:
            self._log.assume("A comma before three digits marks thousands.")
        elif not self._is_ours:
            raise InputError(
                f"nothing says whether the point in {shown(cell)} marks decimals or thousands. {SETTLE_DECIMAL}"
            )
        return self.mark or "."


def _numeral(cell: str, wanted: str) -> Numeral:
    if isinstance(cell, Unreadable):
        raise InputError(cell.reason)
    found = numeral(cell)
    if len(cell) > MAX_NUMBER_DIGITS and sum(map(str.isdigit, cell)) > MAX_NUMBER_DIGITS:
        raise InputError(f"{shown(cell)} is over the limit of {MAX_NUMBER_DIGITS} digits.")
    if found is None and re.fullmatch(r"[\d.,]+ ?: ?1", cell):
        raise InputError(f'{shown(cell)} does not say whether the stake is returned. Write "for 1" or "to 1".')
    if found is None:
        raise InputError(f"{shown(cell)} is not {wanted}.")
    if found.is_negative:
        raise InputError(f"{shown(cell)} is negative. Pays, bets and returns are 0 or more.")
    if re.search("/0+$", found.digits):
        raise InputError(f"{shown(cell)} divides by zero.")
    return found
