"""A `Fraction` that stays usable when it has thousands of digits."""

import decimal
import math
import numbers
import re
import sys
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Self

from exact_odds.number_format import in_decimals, parse_spec

_SHORT = 10**15
_SHOWN_DIGITS = 12
_FLOAT_DIGITS = 15


def _plain(number: object) -> object:
    """Python's own number for a numpy scalar, whose fixed width would overflow inside `Fraction`."""
    if number is None or isinstance(number, (int, float, Exact, Fraction)):
        return number
    if isinstance(number, numbers.Integral):
        return int(number)
    if isinstance(number, numbers.Real) and not isinstance(number, numbers.Rational):
        return float(number)
    return number


def _closed(name: str) -> Callable[..., Any]:
    """`Fraction`'s operator of that name, taking numpy scalars and giving `Exact` for `Fraction`."""
    inherited = getattr(Fraction, name)

    def operator(self: Fraction, *others: object) -> Any:
        result = inherited(self, *map(_plain, others))
        return Exact(result) if type(result) is Fraction else result

    operator.__name__ = name
    return operator


class Exact(Fraction):
    """An exact rational number that prints readably.

    It prints in decimals, with `...` where they are cut short. Format specs such as `:.4%` round correctly at any
    precision, and `as_ratio()` gives the fraction. Arithmetic gives `Exact` again.

    Args:
        numerator: A number, or text such as `"3/8"` or `"0.375"`.
        denominator: What to divide it by.

    Example:
        >>> import davinci_math as dv
        >>> dv.Exact(3, 8), dv.Exact(316316, 969), f"{dv.Exact(2, 3):.2%}"
        (0.375, 326.435500515..., '66.67%')
    """

    __slots__ = ()

    def __new__(cls, numerator: Any = 0, denominator: Any = None) -> Self:
        if type(numerator) is cls and denominator is None:
            return numerator
        if type(numerator) in (int, Fraction) and (denominator is None or type(denominator) is int):  # the commonest
            return Fraction.__new__(cls, numerator, denominator)
        if isinstance(numerator, str) and denominator is None and re.fullmatch(r"-?\d+/\d+", numerator):
            # Decimal reads what `as_ratio` writes; int() stops at 4,300 digits.
            numerator, denominator = (int(Decimal(part)) for part in numerator.split("/"))
        return super().__new__(cls, _plain(numerator), _plain(denominator))  # type: ignore[call-overload,no-any-return]

    def as_ratio(self) -> str:
        """The fraction in full, however long.

        Returns:
            `numerator/denominator`, which `Exact` reads back. A whole number stands alone.

        Example:
            >>> import davinci_math as dv
            >>> dv.Exact("0.375").as_ratio()
            '3/8'
        """
        if self.denominator == 1:
            return str(Decimal(self.numerator))
        return f"{Decimal(self.numerator)}/{Decimal(self.denominator)}"

    def __str__(self) -> str:
        """All the decimals if they are few, and otherwise the first digits with a mark."""
        is_short = self.denominator <= _SHORT and abs(self.numerator) <= _SHORT**2
        if is_short and (places := decimal_places(self)) is not None:
            return format(self, f".{places}f")
        first = self._first_digits()
        digits, e, exponent = format(first, "f" if -7 < first.adjusted() < _SHOWN_DIGITS - 1 else "e").partition("e")
        return f"{digits}...{e}{exponent}"

    __repr__ = __str__

    def __format__(self, spec: str) -> str:
        parts = parse_spec(spec)
        if parts.style and parts.style in "eEfFgG%":
            return in_decimals(self, parts)
        if not parts.style and not parts.precision:
            whole, point, rest = str(abs(self)).partition(".")
            return parts.padded(self.numerator < 0, whole, point + rest)
        # What is left is no spec of a Fraction, but one of an integer (`d`) or of a float (`.5`, `n`).
        if parts.style == "d" and self.denominator == 1:
            return format(self.numerator, spec)
        fits_float = abs(self.numerator.bit_length() - self.denominator.bit_length()) < -sys.float_info.min_exp
        if not parts.style and (int(parts.precision) >= _FLOAT_DIGITS or not fits_float):
            return in_decimals(self, parts._replace(style="g"))
        return format(float(self), spec)

    def _first_digits(self) -> Decimal:
        context = decimal.Context(_SHOWN_DIGITS, decimal.ROUND_DOWN, Emin=decimal.MIN_EMIN, Emax=decimal.MAX_EMAX)
        # Converting thousands of digits is slow, so divide in integers first.
        magnitude = math.floor((self.numerator.bit_length() - self.denominator.bit_length()) * math.log10(2))
        places = _SHOWN_DIGITS + 2 - magnitude
        kept = abs(self.numerator) * 10 ** max(places, 0) // (self.denominator * 10 ** max(-places, 0))
        return Decimal(-kept if self.numerator < 0 else kept).scaleb(-places, context)

    def __divmod__(self, other: Any) -> Any:
        return self // other, self % other

    def __rdivmod__(self, other: Any) -> Any:
        return other // self, other % self

    def __rpow__(self, base: Any) -> Any:
        # Fraction makes the base a Fraction and tries again, which would lead back here.
        power = _plain(base) ** Fraction(self)  # type: ignore[operator]
        return Exact(power) if type(power) is Fraction else power

    def __reduce__(self) -> tuple[Any, ...]:
        return Exact, (self.numerator, self.denominator)

    if not TYPE_CHECKING:
        __add__, __radd__, __sub__, __rsub__ = map(_closed, ["__add__", "__radd__", "__sub__", "__rsub__"])
        __mul__, __rmul__, __pow__ = map(_closed, ["__mul__", "__rmul__", "__pow__"])
        __truediv__, __rtruediv__ = map(_closed, ["__truediv__", "__rtruediv__"])
        __floordiv__, __rfloordiv__ = map(_closed, ["__floordiv__", "__rfloordiv__"])
        __mod__, __rmod__, __round__ = map(_closed, ["__mod__", "__rmod__", "__round__"])
        __neg__, __pos__, __abs__ = map(_closed, ["__neg__", "__pos__", "__abs__"])
        __eq__, __lt__, __le__, __gt__, __ge__ = map(_closed, ["__eq__", "__lt__", "__le__", "__gt__", "__ge__"])
        __hash__ = Fraction.__hash__


class _Deferred(Exact):
    """An `Exact` that knows its float at once, and finds its numerator and denominator when they are first needed."""

    __slots__ = ("_fraction", "_nearest")
    _fraction: Callable[[], Fraction]
    _nearest: float

    def __getattr__(self, name: str) -> int:
        if name not in ("_numerator", "_denominator"):
            raise AttributeError(f"'Exact' object has no attribute {name!r}")
        self._numerator, self._denominator = self._fraction().as_integer_ratio()
        return int(getattr(self, name))

    def __float__(self) -> float:
        return self._nearest

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: Any) -> Self:
        return self


def deferred(fraction: Callable[[], Fraction], nearest: float) -> Exact:
    """A fraction that is slow to reduce, with the float nearest to it. Most callers want only the float."""
    number = object.__new__(_Deferred)
    number._fraction, number._nearest = fraction, nearest
    return number


def decimal_places(number: Fraction) -> int | None:
    """How many decimals write the number exactly, or None if they never end."""
    rest = number.denominator
    twos = (rest & -rest).bit_length() - 1
    rest, fives = rest >> twos, 0
    while rest % 5 == 0:
        rest, fives = rest // 5, fives + 1
    return max(twos, fives) if rest == 1 else None


def amount_text(amount: Fraction | int, *, grouped: bool = False) -> str:
    """An amount of money, exactly: `2.5`, `1500` (`1,500` if grouped), or `1/3` where decimals never end."""
    if amount.denominator == 1 and abs(amount.numerator) < _SHORT:
        return format(amount.numerator, "," if grouped else "")
    exact = Exact(amount)
    places = decimal_places(exact)
    return exact.as_ratio() if places is None else format(exact, f"{',' if grouped else ''}.{places}f")
