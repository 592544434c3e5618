"""What a progressive jackpot is worth.

Let p be the mean number of jackpots that a round wins. The return at a meter M is the fixed return + M × p / bet.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from davinci_math.analysis.spins import RoundSpins
from davinci_math.distributions.approximate import Approximate
from davinci_math.jackpot import Jackpot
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


def jackpot_figures(
    cards: Sequence[tuple[Jackpot, RoundSpins, int]],
    bet: Exact,
    fixed_return: Exact | Approximate,
    seed_return: Exact | Approximate | None,
) -> JackpotFigures:
    """The figures that follow from the returns at a meter of 0 and at the seed.

    `cards` has each table's jackpot and spins, and the number of cards that play for it.
    """
    per_round = Fraction(0)
    break_even = None
    long_run_wins = []
    for jackpot, spins, count in cards:
        cap = spins.paid.table.win_cap
        by_prize = {prize: count * won for prize, won in _jackpots_by_prize(jackpot, spins).items()}
        won = sum(by_prize.values(), Fraction(0))
        per_round += won
        if len(cards) == 1 and isinstance(fixed_return, Exact):
            break_even = _meter_that_adds((1 - fixed_return) * bet, by_prize, cap)
        if won and cap is None and jackpot.seed is not None and jackpot.contribution is not None:
            long_run_wins.append(jackpot.seed * won + count * jackpot.contribution)
    mean_meter = long_run = None
    if len(long_run_wins) == len(cards):
        mean_meter = Exact(long_run_wins[0] / per_round) if len(cards) == 1 else None
        long_run = Exact(fixed_return + sum(long_run_wins) / bet)
    odds = Exact(1 / per_round) if per_round else math.inf
    return JackpotFigures(odds, fixed_return, break_even, seed_return, mean_meter, long_run)


def _jackpots_by_prize(jackpot: Jackpot, spins: RoundSpins) -> dict[Fraction, Fraction]:
    """The mean number of jackpots in a round, by the cash prize that is won beside them."""
    by_prize: dict[Fraction, Fraction] = Counter()  # type: ignore[assignment]
    for spin, played in ((spins.paid, 1), (spins.free, spins.queue.mean_spins)):
        for result, weight in spin.law.results.items():
            if result.catches in jackpot.catches and played:
                by_prize[result.prize * spin.table.bet] += played * Fraction(weight, spin.law.total)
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
