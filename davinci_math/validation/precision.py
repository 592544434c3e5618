"""Whether a printed number is a true figure, rounded."""

import math
from fractions import Fraction
from functools import lru_cache

Figure = Fraction | float

_FLOAT_ERROR = 1e-11  # of a hit frequency or a variance, which are worked out in floats
_FLOAT_NOISE = 1e-14  # of a spreadsheet's own arithmetic
_FLOAT_DIGITS = range(10**14, 10**18)  # 15 to 18 digits


def error_bound(value: object) -> float:
    """The bound that an approximate figure carries; 0 for any other."""
    return float(getattr(value, "error_bound", 0)) if isinstance(value, float) else 0.0


@lru_cache(maxsize=256)
def half_unit(places: int | None) -> Fraction:
    """How far a figure may lie from a number with so many decimals and still print as it. None is an exact ratio."""
    return Fraction(0) if places is None else Fraction(10) ** -places / 2


def exceeds(figure: Figure, limit: Figure) -> bool:
    """`figure > limit`, exactly. Floats keep the order, so only a near tie needs a return's thousands of digits."""
    rough, rough_limit = float(figure), float(limit)
    return figure > limit if math.isclose(rough, rough_limit, rel_tol=_FLOAT_ERROR) else rough > rough_limit


def rounds_to(true: Figure, printed: Fraction, places: int | None, bound: float = 0) -> bool:
    """Whether the figure rounds to the printed number. A tie may have been rounded either way.

    A fraction is judged exactly. A float may stand for anything within its own `error_bound`, or `bound`.
    """
    half = half_unit(places)
    rough = float(true)
    room, slack = float(half) - abs(rough - float(printed)), _FLOAT_ERROR * abs(rough) if rough < math.inf else 0
    if isinstance(true, float):
        return room + max(bound, error_bound(true), slack) >= 0
    if abs(room) > slack:
        return room > 0
    distance = abs(true.numerator * printed.denominator - printed.numerator * true.denominator)
    if distance * half.denominator <= half.numerator * true.denominator * printed.denominator:
        return True
    return _was_a_float(printed, places) and abs(true - printed) <= _FLOAT_NOISE * abs(printed)


def _was_a_float(printed: Fraction, places: int | None) -> bool:
    """A decimal as long as a float was one, and so was a whole number that a spreadsheet cut to 15 digits."""
    if places is None:
        return False
    if places > 0:
        return 15 <= places <= 18 or int(abs(printed) * 10**places) in _FLOAT_DIGITS
    return abs(printed) >= 10**15 and len(str(int(printed)).rstrip("0")) <= 15
