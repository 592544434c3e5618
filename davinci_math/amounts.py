"""Amounts of money and returns, as callers give them."""

from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from exact_odds.errors import InputError
from exact_odds.fraction import Exact, amount_text
from exact_odds.inputs import exact_number, shown

MAX_AMOUNT = 10**30
"""The largest pay, bet or win cap, and the largest denominator of one."""
MAX_BARE_CLAIM = 10
"""A return above this needs its percent sign: 94.85 is hardly meant as 9,485%."""

Amount = int | float | str | Fraction | Decimal


def amount(value: object, name: str, *, positive: bool = False) -> Exact:
    """An exact amount of money: not negative, and above 0 if `positive`."""
    if type(value) is int and 0 < value <= MAX_AMOUNT:  # by far the commonest
        return _whole_amount(value)
    number = value if type(value) is Exact else exact_number(value, name)
    top, bottom = number.as_integer_ratio()
    if top < 0 or (positive and top == 0):
        raise InputError(f"{name} must be {'above 0' if positive else '0 or more'}, not {shown(value)}")
    if top > MAX_AMOUNT * bottom or bottom > MAX_AMOUNT:
        raise InputError(f"{name} must be at most {MAX_AMOUNT:.0e}, with at most 30 decimals, not {shown(value)}")
    return number


@lru_cache(maxsize=1 << 12)
def _whole_amount(value: int) -> Exact:
    return Exact(value)


def amount_literal(number: Exact) -> str:
    """An amount as Python code: `5`, or `'2.5'`."""
    text = amount_text(number)
    return text if number.denominator == 1 else repr(text)


def printed_return(value: object, name: str) -> tuple[Exact, int | None]:
    """A return per unit bet, from `0.92`, `"92%"` or a fraction, and the decimals that it shows on that scale.

    Only text and a `Decimal` show their decimals. An `Exact` is some table's own return, of any size and length.
    """
    if isinstance(value, str):
        return _return_in_text(value.strip(), name)
    if isinstance(value, Fraction) and value >= 0 and (isinstance(value, Exact) or value <= MAX_BARE_CLAIM):
        return Exact(value), None
    return _per_unit_bet(value, name), _places(value) if isinstance(value, Decimal) else None


@lru_cache(maxsize=1 << 12)
def _return_in_text(text: str, name: str) -> tuple[Exact, int | None]:
    digits = text.removesuffix("%").strip()
    number, shift = (_per_unit_bet(text, name), 0) if digits == text else (Exact(amount(digits, name) / 100), 2)
    return number, None if "/" in digits else _places(Decimal(digits), shift)


def _per_unit_bet(value: object, name: str) -> Exact:
    if (number := amount(value, name)) > MAX_BARE_CLAIM:
        raise InputError(f"{name} is per unit bet, as in 0.9485. If {shown(value)} is a percentage, write {value}%.")
    return number


def _places(number: Decimal, shift: int = 0) -> int:
    return max(shift - int(number.as_tuple().exponent), 0)


def return_value(value: object, name: str) -> Exact:
    """A limit or a target for the return, whose printed decimals do not matter."""
    return printed_return(value, name)[0]


def is_short(number: Fraction) -> bool:
    """Whether a return can be written out in full, as an amount can. One that counts free spins cannot."""
    return number.denominator <= 100 * MAX_AMOUNT
