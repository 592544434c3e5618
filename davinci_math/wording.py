"""How figures read, in the terminal and in reports."""

from fractions import Fraction
from functools import lru_cache

from davinci_math.amounts import MAX_AMOUNT
from davinci_math.distributions.approximate import UpperBound
from davinci_math.pay_table import PayTable
from davinci_math.tickets.ticket import Ticket
from exact_odds.fraction import Exact, amount_text


def money(amount: Fraction | int) -> str:
    """An exact amount, with thousands marks."""
    return amount_text(amount, grouped=True)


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


def one_in(odds: Fraction | float) -> str:
    """Odds such as `1 in 8,911,711` or `1 in 16.63`."""
    return "never" if odds == float("inf") else f"1 in {odds:,.{0 if odds >= 1000 else 2}f}"


def chance(probability: float, error: float) -> str:
    """A chance that is known to within `error`, without a digit that the error could change much."""
    if not error and probability in (0, 1):
        return f"{probability:.0%}"
    if isinstance(probability, UpperBound):
        return repr(probability)
    if probability < error:
        return repr(UpperBound(probability + error))
    if probability >= 0.01:
        return f"{probability:.2%}" if probability < 0.9999 else "> 99.99%"
    digits = 2 if probability > 1000 * error else 1 if probability > 100 * error else 0
    rounded = float(f"{1 / probability:.{digits}e}")
    return f"{probability:.{digits}e} (1 in {rounded:,.0f})"


def described(table: PayTable | Ticket) -> str:
    """The table or ticket in one line, as in `Pick 4, paying 1, 5, 55`."""
    if isinstance(table, Ticket):
        return f"Ticket: {table.label}"
    label = table.label if table.name else table.label.capitalize()
    bonus = "" if table.bonus_pays is None else f" (bonus pays {table.bonus_pay_list})"
    caps = {"spin": table.max_win, "round": table.max_round_win}
    limits = "".join(f", at most {money(cap)} a {unit}" for unit, cap in caps.items() if cap is not None)
    jackpot = "".join(f", a jackpot of {money(meter)} for {catches} catches" for catches, meter in table.meters.items())
    return f"{label}, paying {table.pay_list}{bonus}{jackpot}{limits}"
