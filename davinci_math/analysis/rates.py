"""Returns in floats, for searches that try many tables. What they find is then decided exactly."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from davinci_math.analysis.weights import return_weights, win_weights
from davinci_math.games import KenoGame
from davinci_math.pay_table import PayColumn, PayTable, spin_win
from exact_odds.fraction import Exact


@dataclass(frozen=True)
class Rate:
    """What one number of catches adds to the mean win of a round.

    Each of `weights` is a multiplier, the cash beside it (prize and meter), and how often a round has that spin.
    """

    weights: tuple[tuple[float, float, float], ...]
    per_pay: float
    cash: float
    largest_multiplier: float
    largest_cash: float

    @classmethod
    def of(cls, weights: list[tuple[float, float, float]]) -> "Rate":
        """The rate with these weights."""
        return cls(
            tuple(weights),
            per_pay=sum(multiplier * weight for multiplier, _, weight in weights),
            cash=sum(cash * weight for _, cash, weight in weights),
            largest_multiplier=max((multiplier for multiplier, _, _ in weights), default=0),
            largest_cash=max((cash for _, cash, _ in weights), default=0),
        )

    def mean_win(self, pay: float, cap: float) -> float:
        """The part of a round's mean win that these catches make with this pay. It never falls as the pay rises."""
        if pay * self.largest_multiplier + self.largest_cash <= cap:
            return pay * self.per_pay + self.cash
        return math.fsum(weight * spin_win(pay, times, cap, cash) for times, cash, weight in self.weights)


@dataclass(frozen=True)
class Rates:
    """The rates of one game, each worked out once.

    They sum over spins. Where `max_round_win` caps a spin together with its free spins, they only bound the return
    from above.
    """

    game: KenoGame
    _known: dict[object, dict[PayColumn, list[Rate]]] = field(default_factory=dict)
    _sees_pays: dict[int, bool] = field(default_factory=dict)
    _exact: dict[int, Mapping[int, Exact]] = field(default_factory=dict)

    def by_column(
        self, table: PayTable, paying: Mapping[PayColumn, Iterable[int]] | None = None
    ) -> dict[PayColumn, list[Rate]]:
        """The rate of each number of catches in each column, for the table's picks, bet and jackpot.

        A round's mean win is the sum over all catches, since those without a pay can win cash. `paying` stands in for
        the table's own paying catches, which matter only in a game such as Cleopatra.
        """
        if table.picks not in self._sees_pays:
            self._sees_pays[table.picks] = self.game.sees_pays(table.picks)
        sees_pays, meters = self._sees_pays[table.picks], table.meters
        columns = table.pay_columns if paying is None else paying
        matters = {column: frozenset(catches if sees_pays else ()) for column, catches in columns.items()}
        key = (table.picks, table.bet, table.jackpot, *matters.items())
        if key not in self._known:
            pays = {column: dict.fromkeys(catches.union(meters), 1) for column, catches in matters.items()}
            weights: dict[tuple[PayColumn, int], list[tuple[float, float, float]]] = {}
            for result, weight in win_weights(PayTable(table.picks, {}).replace(**pays), self.game).items():
                cash = result.prize * table.bet + meters.get(result.catches, 0)
                term = float(result.multiplier), float(cash), float(weight)
                weights.setdefault((result.column, result.catches), []).append(term)
            self._known[key] = {
                column: [Rate.of(weights.get((column, catches), [])) for catches in range(table.picks + 1)]
                for column in matters
            }
        return self._known[key]

    def exact_weights(self, table: PayTable) -> Mapping[int, Exact] | None:
        """`return_weights` at a bet of 1, if a change of the table's `pays` moves its return by their weighted sum."""
        if table.win_cap is not None or table.bonus_pays is not None or self.game.sees_pays(table.picks):
            return None
        if table.picks not in self._exact:
            self._exact[table.picks] = return_weights(table.picks, game=self.game)
        return self._exact[table.picks]


def float_cap(table: PayTable) -> float:
    """The most that one spin of the table can win; infinite without a cap."""
    return float("inf" if table.win_cap is None else table.win_cap)
