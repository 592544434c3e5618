"""The return as a weighted sum of the pays."""

from davinci_math.analysis.analysis import Analysis, analyze
from davinci_math.games import GameChoice
from davinci_math.games.game import spins_in_play
from davinci_math.pay_table import PayColumn, PayTable
from exact_odds.errors import InputError
from exact_odds.fraction import Exact
from exact_odds.frozen import FrozenDict
from exact_odds.inputs import one_of


def return_weights(
    picks: int | PayTable, *, game: GameChoice = None, column: PayColumn | None = None
) -> FrozenDict[int, Exact]:
    """What each unit of pay adds to the return.

    A table's total return is the sum of weight times pay, plus the `prize_return` of any cash prizes and jackpot.

    Args:
        picks: The numbers picked, at a bet of 1. Or a table, which gives its game, its bet and its paying catches.
        game: The game or its name, as in `analyze`.
        column: `"pays"` or `"bonus_pays"`, for a table with both. Its return is then both sums.

    Returns:
        `{catches: return per unit of pay}`, exactly.

    Example:
        >>> import davinci_math as dv
        >>> dv.return_weights(1, game="spot")
        {0: 0.75, 1: 0.25}
    """
    analysis = summing_analysis(picks, game)
    table = analysis.table
    if column is None and table.bonus_pays is not None:
        raise InputError(
            f"{table.label} has two columns of pays, and its return is a weighted sum over both. "
            'Ask for each, with column="pays" and column="bonus_pays".'
        )
    wanted: PayColumn = "pays" if column is None else column
    one_of(wanted, table.pay_columns, "column of pays")
    uncapped, weights = table.replace(max_win=None, max_round_win=None), dict.fromkeys(range(table.picks + 1), Exact(0))
    for spin, played in zip(spins_in_play(analysis.game, table), (Exact(1), analysis.mean_free_spins), strict=False):
        for catches, multiplier, paid_from, prize in spin.results:
            if table.win_cap and table.win_cap < uncapped.win(catches, multiplier, column=paid_from, prize=prize):
                cap = "max_win" if table.win_cap == table.max_win else "max_round_win"
                raise InputError(
                    f"{table.label}: {cap} cuts some wins, so the return is not a weighted sum of the pays. "
                    f"Leave out {cap}, or use return_formula."
                )
        for catches, so_far in weights.items():
            per_spin = Exact(spin.per_pay[wanted, catches], spin.total * spin.denominator) / table.bet
            weights[catches] = Exact(so_far + played * per_spin)
    return FrozenDict(weights)


def summing_analysis(picks: int | PayTable, game: GameChoice) -> Analysis:
    """Of the given table, or for a number of picks of one that stands for all. Its return must sum over spins."""
    analysis = analyze(picks if isinstance(picks, PayTable) else PayTable(picks, {}), game=game)
    table, played = analysis.table, analysis.game
    if table is not picks and played.sees_pays(table.picks):
        raise InputError(f"in {played.title} the odds depend on which catches pay, so give a PayTable, not the picks")
    if analysis.bonus_probability and table.max_round_win is not None:
        raise InputError(
            f"{table.label}: max_round_win caps a spin together with its free spins, so the return is neither a "
            "weighted sum nor a formula in the pays. Leave out max_round_win, or use analyze."
        )
    return analysis
