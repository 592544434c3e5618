"""Returns and their differences as people type and read them."""

from fractions import Fraction
from functools import lru_cache

from davinci_math.pay_table import MAX_BARE_CLAIM, amount
from exact_odds.errors import InputError
from exact_odds.fraction import Exact, amount_text
from exact_odds.inputs import shown


def return_value(value: object, name: str) -> Exact:
    """A return per unit bet, from `0.92` or `"92%"`."""
    if isinstance(value, str) and value.strip().endswith("%"):
        return Exact(amount(value.strip()[:-1], name) / 100)
    number = amount(value, name)
    if number > MAX_BARE_CLAIM:
        raise InputError(f"{name} is per unit bet, as in 0.92. If {shown(value)} is a percentage, write {value}%.")
    return number


def percent(value: Fraction | float, decimals: int = 4) -> str:
    """A return such as `94.8494%`, rounded exactly."""
    return f"{value if isinstance(value, float) else Exact(value):,.{decimals}%}"


@lru_cache(maxsize=64)
def given_percent(value: Fraction) -> str:
    """A limit or a target with the digits that it has, such as `92%` or `0.05%`."""
    return f"{amount_text(value * 100)}%"


def points(difference: Fraction | float, *, signed: bool = False) -> str:
    """A difference of returns, such as `0.5866 points`. A small one does not round to nothing."""
    size = 100 * (float(difference) if signed else abs(float(difference)))
    return f"{size:{'+' * signed}{'.1e' if 0 < abs(size) < 1e-4 else ',.4f'}} points"
