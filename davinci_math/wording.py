"""How figures read, in the terminal and in reports."""

from fractions import Fraction

from davinci_math.pay_table import PayTable
from davinci_math.upper_bound import UpperBound
from exact_odds.fraction import amount_text


def money(amount: Fraction | int) -> str:
    """An exact amount, with thousands marks."""
    return amount_text(amount, grouped=True)


def one_in(odds: Fraction | float) -> str:
    """Odds such as `1 in 8,911,711` or `1 in 16.63`."""
    return "never" if odds == float("inf") else f"1 in {odds:,.{0 if odds >= 1000 else 2}f}"


def chance(probability: float, error: float) -> str:
    """A chance that is known to within `error`, without a digit that the error could change much."""
    if isinstance(probability, UpperBound):
        return repr(probability)
    if probability < error:
        return repr(UpperBound(probability + error))
    if probability >= 0.01:
        return f"{probability:.2%}" if probability < 0.9999 else "> 99.99%"
    digits = 2 if probability > 1000 * error else 1 if probability > 100 * error else 0
    rounded = float(f"{1 / probability:.{digits}e}")
    return f"{probability:.{digits}e} (1 in {rounded:,.0f})"


def described(table: PayTable) -> str:
    """The table in one line, as in `Pick 4, paying 1, 5, 55`."""
    cap = "" if table.max_win is None else f", at most {money(table.max_win)} a spin"
    label = table.label if table.name else table.label.capitalize()
    return f"{label}, paying {table.pay_list}{cap}"
