"""What a progressive jackpot is worth.

Let p be the mean number of jackpots that a round wins. The return at a meter M is the fixed return + M × p / bet.
"""

import math
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from davinci_math.analysis.spins import RoundSpins
from davinci_math.distributions.approximate import Approximate
from davinci_math.games import KenoGame
from davinci_math.jackpot import Jackpot
from davinci_math.pay_table import PayTable
from davinci_math.tickets.played import Played, tables_of, with_tables
from exact_odds.fraction import Exact


@dataclass(frozen=True)
class JackpotFigures:
    """The figures of a table's jackpot, as `Analysis.jackpot` gives them. `total_return` is at today's meter.

    On a ticket they are those of the whole ticket. If its tables have several jackpots, `odds` counts them all, and
    `break_even_meter` and `mean_meter` are None.

    Attributes:
        odds: The rounds for each jackpot won, free spins included.
        fixed_return: The return with the meter at 0.
        break_even_meter: The meter at which the return is 100%. It is below 0 if the fixed return is above that, and
            infinite if no meter gets there. None under a cap on a round with free spins.
        seed_return: The return with the meter at its seed. None without a seed.
        mean_meter: What the jackpot pays on average: the seed, and the contributions since the last win.
        long_run_return: The return over many jackpots. It and `mean_meter` need the seed and the contribution, and
            are None under a cap, which a meter that grows will pass.

    Example:
        >>> import davinci_math as dv
        >>> jackpot = dv.Jackpot(catches=[8], meter=100_000, seed=100_000, contribution="0.10")
        >>> table = dv.PayTable(8, {5: 15, 6: 175, 7: 1480}, bet=2, jackpot=jackpot, game="spot")
        >>> f"{dv.analyze(table).jackpot.long_run_return:.2%}"
        '73.04%'
    """

    odds: Exact | float
    fixed_return: Exact | Approximate
    break_even_meter: Exact | float | None
    seed_return: Exact | Approximate | None
    mean_meter: Exact | None
    long_run_return: Exact | None


def jackpot_figures(played: Played, game: KenoGame, return_of: Callable[[Played], Any]) -> JackpotFigures | None:
    """The figures that follow from the returns at a meter of 0 and at the seed. None without a jackpot."""
    jackpots = [(table, table.jackpot, count) for table, count in tables_of(played).items() if table.jackpot]
    if not jackpots:
        return None

    def return_at(meter: Callable[[Jackpot], Any]) -> Any:
        def changed(table: PayTable) -> PayTable:
            return table.replace(jackpot=table.jackpot and replace(table.jackpot, meter=meter(table.jackpot)))

        return return_of(with_tables(played, changed))

    fixed, has_seeds = return_at(lambda jackpot: 0), all(jackpot.seed is not None for _, jackpot, _ in jackpots)
    per_round, break_even, long_run_wins = Fraction(0), None, []
    for table, jackpot, count in jackpots:
        by_prize = _jackpots_by_prize(table, game, count)
        won = sum(by_prize.values(), Fraction(0))
        per_round += won
        if len(jackpots) == 1 and isinstance(fixed, Exact):
            break_even = _meter_that_adds((1 - fixed) * played.bet, by_prize, table.win_cap)
        if won and table.win_cap is None and jackpot.seed is not None and jackpot.contribution is not None:
            long_run_wins.append(jackpot.seed * won + count * jackpot.contribution)
    has_long_run = len(long_run_wins) == len(jackpots)
    return JackpotFigures(
        odds=Exact(1 / per_round) if per_round else math.inf,
        fixed_return=fixed,
        break_even_meter=break_even,
        seed_return=return_at(lambda jackpot: jackpot.seed) if has_seeds else None,
        mean_meter=Exact(long_run_wins[0] / per_round) if has_long_run and len(jackpots) == 1 else None,
        long_run_return=Exact(fixed + sum(long_run_wins) / played.bet) if has_long_run else None,
    )


def _jackpots_by_prize(table: PayTable, game: KenoGame, cards: int) -> dict[Fraction, Fraction]:
    """The mean number of jackpots that so many cards win in a round, by the cash prize that is won beside them."""
    spins, by_prize = RoundSpins.of(table, game), defaultdict[Fraction, Fraction](Fraction)
    for spin, played in ((spins.paid.outcomes, 1), (spins.free.outcomes, spins.queue.mean_spins)):
        for result, weight in spin.results.items():
            if result.catches in table.meters and played:
                by_prize[result.prize * table.bet] += played * Fraction(cards * weight, spin.total)
    return by_prize


def _meter_that_adds(needed: Fraction, by_prize: dict[Fraction, Fraction], cap: Fraction | None) -> Exact | float:
    """The meter that adds so much to a round's mean win. It stops adding when it and its prize reach the cap."""
    meter, growing = Fraction(0), sum(by_prize.values(), Fraction(0))
    for prize in sorted(by_prize, reverse=True):
        room = None if cap is None else max(cap - prize, Fraction(0)) - meter
        if room is None or needed <= room * growing:
            return Exact(meter + needed / growing)
        meter, needed, growing = meter + room, needed - room * growing, growing - by_prize[prize]
    return math.inf
