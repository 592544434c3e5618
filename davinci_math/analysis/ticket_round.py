"""What a ticket wins. It answers what `RoundSpins` and its `SpinWins` answer for a pay table."""

import math
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from typing import NoReturn

import numpy as np

from davinci_math.analysis.spins import RoundSpins
from davinci_math.counting.queue import Ratio, queue
from davinci_math.distributions.rounds import Round, common_grain
from davinci_math.games import KenoGame
from davinci_math.tickets.pairs import Wins, mean_square, pairs_of
from davinci_math.tickets.played import wheel_of
from davinci_math.tickets.ticket import Ticket
from davinci_math.tickets.win_counts import OutOfReachError, win_weights
from exact_odds.distribution import Distribution
from exact_odds.errors import InputError
from exact_odds.fraction import Exact
from exact_odds.lazy import cached_property


@dataclass(frozen=True, eq=False)
class TicketRound:
    """The round is one draw, and so is its own paid spin. A wheel turns once for all cards."""

    ticket: Ticket
    game: KenoGame

    award_chance = Exact(0)
    capped = None
    queue = queue((1,), (1,), 1)

    @property
    def paid(self) -> "TicketRound":
        return self

    free = paid

    def mean_return(self) -> Ratio:
        """The means of the cards add up, however the cards overlap."""
        won = Fraction(0)
        for table, count in self.ticket.tables.items():
            won += count * table.bet * Fraction(*RoundSpins.of(table, self.game).paid.mean_return())
        return (won / self.ticket.bet).as_integer_ratio()

    def return_variance(self) -> Exact:
        pairs, square = pairs_of(self.ticket), Fraction(0)
        for wins, units in self._stops.items():
            squared_units = sum(unit**2 * weight for unit, weight in units.items())
            square += squared_units * mean_square(pairs, wins, self.game.pool, self.game.drawn)
        square /= sum(wheel_of(self.game).values())
        return Exact(square / self.ticket.bet**2 - Fraction(*self.mean_return()) ** 2)

    def hit_frequency(self) -> Exact:
        return Exact(self._total - self._weights.get(0, 0), self._total)

    @property
    def top_award(self) -> tuple[int, Ratio]:
        most = max(self._weights)
        return most, (self._weights[most] if most else 0, self._total)

    @property
    def largest_win(self) -> tuple[Exact, Exact]:
        most = max(self._weights)
        return Exact(most * self._tick), Exact(self._total, self._weights[most])

    def distribution(self, label: str) -> Distribution:
        top, bottom = self._tick.as_integer_ratio()
        weights = {Exact(ticks * top, bottom): weight for ticks, weight in self._weights.items()}
        return Distribution.from_weights(weights, label=label)

    def rows_by_catches(self) -> NoReturn:
        raise InputError(
            "each card of a ticket has its own catches. Group by win, or ask for each card's share of the return: "
            "share_table(), or --by share."
        )

    def without_cash(self) -> "TicketRound":
        return TicketRound(self.ticket.with_tables(lambda table: table.replace(jackpot=None)), self.game)

    @cached_property
    def played(self) -> Round:
        chances = np.array([weight / self._total for weight in self._weights.values()])
        return Round.of_one_spin(list(self._weights), chances, self._tick)

    @property
    def uncapped(self) -> Round:
        return self.played

    @cached_property
    def _stops(self) -> dict[Wins, Counter[Fraction]]:
        """`{the cards' wins, in lowest terms: {their unit: its weight on the wheel}}`.

        Without a cap or a jackpot, a multiplier changes only the unit. All stops then share one count.
        """
        stops: dict[Wins, Counter[Fraction]] = {}
        for multiplier, weight in wheel_of(self.game).items():
            money = [[table.win(c, multiplier) for c in range(table.picks + 1)] for table in self.ticket.tables]
            unit = common_grain(win for won in money for win in won) or Fraction(1)
            stops.setdefault(tuple(tuple(int(win / unit) for win in won) for won in money), Counter())[unit] += weight
        return stops

    @cached_property
    def _tick(self) -> Fraction:
        return Fraction(1, math.lcm(*(unit.denominator for units in self._stops.values() for unit in units)))

    @cached_property
    def _counted(self) -> dict[int, int] | str:
        """`{win in ticks: weight}`, or why that is out of reach. Either is found once."""
        weights: Counter[int] = Counter()
        for wins, units in self._stops.items():
            try:
                counted = win_weights(self.ticket, wins, self.game.pool, self.game.drawn, counts=len(self._stops))
            except OutOfReachError as refusal:
                return str(refusal)
            for unit, on_the_wheel in units.items():
                ticks = int(unit / self._tick)
                weights.update({win * ticks: weight * on_the_wheel for win, weight in counted.items()})
        return dict(sorted((+weights).items()))

    @property
    def _weights(self) -> dict[int, int]:
        if isinstance(self._counted, str):
            raise OutOfReachError(self._counted)
        return self._counted

    @cached_property
    def _total(self) -> int:
        return sum(self._weights.values())
