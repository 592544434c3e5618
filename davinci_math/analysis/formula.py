"""The return as a sympy formula in the pays."""

from fractions import Fraction
from typing import Any

from davinci_math.analysis.weights import summing_analysis
from davinci_math.games import GameChoice
from davinci_math.pay_table import PayTable

_LONGEST_RATIONAL_BITS = 400


def return_formula(picks: int | PayTable, *, game: GameChoice = None) -> Any:
    """The exact total return as a formula in the pays.

    The mean number of free spins per round has thousands of digits, so it stands as the constant `mean_free_spins`.
    `float` and `evalf` give its value.

    Args:
        picks: The numbers picked, at a bet of 1. Or a table, which gives its game, bet, win cap, paying catches and
            jackpot.
        game: The game or its name, as in `analyze`.

    Returns:
        A sympy expression in `pay_0`, `pay_1`, ..., and any `bonus_pay_0`, `bonus_pay_1`, ... A jackpot's meter
        stands in it as a number.

    Example:
        >>> import davinci_math as dv
        >>> dv.return_formula(1, game="spot")
        3*pay_0/4 + pay_1/4
    """
    import sympy

    from davinci_math.analysis.named_number import NamedNumber

    analysis = summing_analysis(picks, game)
    table = analysis.table

    def rational(number: Fraction | int) -> Any:
        return sympy.Rational(number.numerator, number.denominator)

    def spin_return(free_spin: bool) -> Any:
        spin, terms = analysis.game.spin_law(table, free_spin=free_spin), []
        for (catches, multiplier, column, prize), weight in spin.results.items():
            win = rational(multiplier) * sympy.Symbol(f"{column.removesuffix('s')}_{catches}")
            win += rational(prize * table.bet + table.meters.get(catches, 0))
            capped = win if table.win_cap is None else sympy.Min(win, rational(table.win_cap))
            terms.append(rational(Fraction(weight, spin.total) / table.bet) * capped)
        return sympy.Add(*terms)

    spins = analysis.mean_free_spins
    if not spins:
        return spin_return(False)
    is_long = spins.denominator.bit_length() > _LONGEST_RATIONAL_BITS
    mean_free_spins = NamedNumber("mean_free_spins", spins) if is_long else rational(spins)
    return spin_return(False) + mean_free_spins * spin_return(True)
