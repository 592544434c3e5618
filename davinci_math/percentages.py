"""Returns and their differences as people type and read them."""

from fractions import Fraction
from functools import lru_cache

from davinci_math.pay_table import MAX_AMOUNT, MAX_BARE_CLAIM, amount
from exact_odds.errors import InputError
from exact_odds.fraction import Exact, amount_text
from exact_odds.inputs import shown


def return_value(value: object, name: str) -> Exact:
    """A return per unit bet, from `0.92`, `"92%"` or a fraction."""
    if isinstance(value, str) and value.strip().endswith("%"):
        return Exact(amount(value.strip()[:-1], name) / 100)
    if isinstance(value, Fraction) and 0 <= value <= MAX_BARE_CLAIM:
        return Exact(value)  # another table's exact return has far more digits than an amount may
    number = amount(value, name)
    if number > MAX_BARE_CLAIM:
        raise InputError(f"{name} is per unit bet, as in 0.92. If {shown(value)} is a percentage, write {value}%.")
    return number


def percent(value: Fraction | float, decimals: int = 4) -> str:
    """A return such as `94.8494%`, rounded exactly."""
    return f"{value if isinstance(value, float) else Exact(value):,.{decimals}%}"


def percent_apart(value: Fraction, other: Fraction) -> str:
    """A return with as many decimals as it takes to tell it from another, and at least four."""
    return percent(value, next((n for n in range(4, 41) if percent(value, n) != percent(other, n)), 4))


@lru_cache(maxsize=64)
def given_percent(value: Fraction) -> str:
    """A limit or a target with the digits that it has, such as `92%` or `0.05%`, unless they are too many."""
    if MAX_AMOUNT * 100 % value.denominator:
        return f"about {percent(value, 6)}"
    return f"{amount_text(value * 100)}%"


def points(difference: Fraction | float, *, signed: bool = False) -> str:
    """A difference of returns, such as `0.5866 points`. A small one does not round to nothing."""
    size = 100 * (float(difference) if signed else abs(float(difference)))
    return f"{size:{'+' * signed}{'.1e' if 0 < abs(size) < 1e-4 else ',.4f'}} points"
