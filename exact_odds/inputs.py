"""Checks that turn what a caller passed into plain, exact values, or raise `InputError`."""

import difflib
import math
import numbers
import re
from collections.abc import Iterable
from decimal import Decimal
from typing import NoReturn

from exact_odds.errors import InputError
from exact_odds.fraction import Exact
from exact_odds.frozen import FrozenDict, K, V

MAX_DIGITS = 60
"""The most digits in a number given as text or as a `Decimal`, and the largest power of ten in it."""

_DECIMAL = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d{1,4})?")
_RATIO = re.compile(r"([+-]?\d+)\s*/\s*(\d+)")
_LONGEST_SHOWN = 60


def shown(value: object) -> str:
    """A value as a message quotes it: short, and with control characters spelt out."""
    if isinstance(value, numbers.Rational) and not isinstance(value, bool):
        return str(Exact(value.numerator, value.denominator))
    try:
        text = str(value) if isinstance(value, numbers.Number) else repr(value)
    except ValueError:  # it holds an integer too long to print
        text = f"a {type(value).__name__}"
    return text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}..."


def exact_number(value: object, name: str) -> Exact:
    """The number as it was written: `0.1`, `"0.1"` and `"1/10"` all mean one tenth."""
    if type(value) in (int, Exact):
        return Exact(value)
    if isinstance(value, numbers.Rational) and not isinstance(value, bool):
        return Exact(int(value.numerator), int(value.denominator))
    if isinstance(value, (numbers.Real, Decimal)) and not isinstance(value, bool):
        if not (value.is_finite() if isinstance(value, Decimal) else math.isfinite(value)):
            raise InputError(f"{name} must be a finite number, not {value}")
        # str gives the shortest decimal that names the float, at the float's own width.
        return _written_number(str(value), name) if isinstance(value, Decimal) else Exact(Decimal(str(value)))
    if isinstance(value, str):
        return _written_number(value.strip(), name)
    raise InputError(f"{name} must be a number, not {shown(value)}")


def _written_number(text: str, name: str) -> Exact:
    too_long = InputError(f"{name} has more than {MAX_DIGITS} digits: {shown(text)}")
    if ratio := _RATIO.fullmatch(text):
        if max(map(len, ratio.groups())) > MAX_DIGITS:
            raise too_long
        if int(ratio[2]):
            return Exact(int(ratio[1]), int(ratio[2]))
    elif len(text) > 2 * MAX_DIGITS:
        raise too_long
    elif _DECIMAL.fullmatch(text):
        number = Decimal(text)
        if len(number.as_tuple().digits) > MAX_DIGITS or abs(number.adjusted()) > MAX_DIGITS:
            raise too_long
        return Exact(number)
    raise InputError(f"{name} must be a finite number such as 5 or 2.5, not {shown(text)}")


def whole_number(value: object, name: str, low: int, high: int | None = None) -> int:
    """An `int` from `low` to `high`. A whole float such as `1e6`, or a DataFrame's `4.0`, counts as one."""
    if type(value) is int and low <= value and (high is None or value <= high):
        return value
    span = f"of at least {low:,}" if high is None else f"from {low:,} to {high:,}"
    refusal = InputError(f"{name} must be a whole number {span}, not {shown(value)}")
    try:
        number = exact_number(value, name)
    except InputError:
        raise refusal from None
    if number.denominator != 1 or number < low or (high is not None and number > high):
        raise refusal
    return number.numerator


def open_probability(value: object, name: str) -> float:
    """A probability strictly between 0 and 1, such as a confidence."""
    number = exact_number(value, name)
    if not 0 < number < 1 or float(number) in (0, 1):
        raise InputError(f"{name} must lie strictly between 0 and 1 (0.95 means 95%), not {shown(value)}")
    return float(number)


def suggestion(word: object, choices: Iterable[str]) -> str:
    """The sentence that follows a complaint about an unknown word: the nearest choice, and all of them."""
    known = list(choices)
    nearest = difflib.get_close_matches((word if isinstance(word, str) else shown(word))[:100].lower(), known, n=1)
    return f"{f'Did you mean {nearest[0]!r}? ' if nearest else ''}Choose from: {', '.join(known)}."


def one_of(word: object, choices: Iterable[str], what: str) -> str:
    """The word, if it is one of the choices."""
    known = list(choices)
    if isinstance(word, str) and word in known:
        return word
    raise InputError(f"unknown {what} {shown(word)}. {suggestion(word, known)}")


class _UnknownKeyError(InputError, KeyError):
    __str__ = InputError.__str__


class Catalogue(FrozenDict[K, V]):
    """Things by name. An unknown name raises an `InputError`, which is a `KeyError` too, and suggests the nearest."""

    __slots__ = ()

    def __missing__(self, key: object) -> NoReturn:
        raise _UnknownKeyError(f"there is no {shown(key)}. {suggestion(key, map(str, self))}")
