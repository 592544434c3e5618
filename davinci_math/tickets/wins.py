"""What a ticket wins in a game: its mean, its variance and its whole distribution."""

import math
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

from davinci_math.games import KenoGame
from davinci_math.tickets.pairs import Wins, mean_square, pairs_of, subset_weights
from davinci_math.tickets.played import wheel_of
from davinci_math.tickets.ticket import Ticket
from davinci_math.tickets.win_counts import OutOfReachError, win_weights
from exact_odds.lazy import cached_property


@dataclass(frozen=True, eq=False)
class TicketWins:
    """The wheel turns once for all cards, so each figure is a mixture over its stops."""

    ticket: Ticket
    game: KenoGame

    @cached_property
    def mean(self) -> Fraction:
        """The mean win. The means of the cards add up, however the cards overlap."""
        pool, drawn, mean = self.game.pool, self.game.drawn, Fraction(0)
        for wins, units in self._stops.items():
            mean_unit = sum(unit * chance for unit, chance in units.items())
            for won, (table, count) in zip(wins, self.ticket.tables.items(), strict=True):
                weights = subset_weights(pool, drawn, table.picks)
                total = sum(math.comb(table.picks, c) * weights[c] * win for c, win in enumerate(won))
                mean += mean_unit * count * Fraction(total, math.perm(pool, table.picks))
        return mean

    @cached_property
    def variance(self) -> Fraction:
        """The variance of the win."""
        pairs, square = pairs_of(self.ticket), Fraction(0)
        for wins, units in self._stops.items():
            mean_squared_unit = sum(unit**2 * chance for unit, chance in units.items())
            square += mean_squared_unit * mean_square(pairs, wins, self.game.pool, self.game.drawn)
        return square - self.mean**2

    @cached_property
    def scale(self) -> int:
        """So many ticks make one of the tables' money, and every win is a whole number of ticks."""
        return math.lcm(*(unit.denominator for units in self._stops.values() for unit in units))

    @property
    def weights(self) -> dict[int, int]:
        """`{win in ticks: weight}`, by rising win. Raises `OutOfReachError` if they are too many to count."""
        if isinstance(self._counted, str):
            raise OutOfReachError(self._counted)
        return self._counted

    @cached_property
    def _counted(self) -> dict[int, int] | str:
        """The weights, or why they are out of reach. Either is found once."""
        weights: Counter[int] = Counter()
        turns = sum(wheel_of(self.game).values())
        for wins, units in self._stops.items():
            try:
                counted = win_weights(self.ticket, wins, self.game.pool, self.game.drawn, counts=len(self._stops))
            except OutOfReachError as refusal:
                return str(refusal)
            for unit, chance in units.items():
                ticks, times = int(unit * self.scale), int(chance * turns)
                for win, weight in counted.items():
                    weights[win * ticks] += weight * times
        return dict(sorted((+weights).items()))

    @cached_property
    def _stops(self) -> dict[Wins, dict[Fraction, Fraction]]:
        """`{the cards' wins, in lowest terms: {their unit: its chance}}`.

        Without a cap or a jackpot, a multiplier changes only the unit. All stops then share one count.
        """
        stops: dict[Wins, dict[Fraction, Fraction]] = {}
        wheel = wheel_of(self.game)
        for multiplier, weight in wheel.items():
            money = [[table.win(c, multiplier) for c in range(table.picks + 1)] for table in self.ticket.tables]
            tops, bottoms = zip(*(win.as_integer_ratio() for won in money for win in won), strict=True)
            unit = Fraction(math.gcd(*tops) or 1, math.lcm(*bottoms))
            units = stops.setdefault(tuple(tuple(int(win / unit) for win in won) for won in money), {})
            units[unit] = units.get(unit, 0) + Fraction(weight, sum(wheel.values()))
        return stops
