"""What the spins of a game win by a pay table, exactly, and the round in floats that they make."""

import math
import operator
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, NamedTuple

from davinci_math.counting.queue import Queue, Ratio, queue
from davinci_math.counting.spin_law import SpinLaw
from davinci_math.distributions.rounds import AnyRound, CappedRound, Round, Spin
from davinci_math.games import KenoGame
from davinci_math.games.game import spin_cap
from davinci_math.pay_table import PayColumn, PayTable, spin_win
from exact_odds.distribution import Distribution, tally
from exact_odds.fraction import Exact
from exact_odds.lazy import cached_property


class TableTicks(NamedTuple):
    """A pay table in integers, which are far quicker than fractions: `scale` ticks make one of its money."""

    scale: int
    bet: int
    cap: int | None
    pays: dict[tuple[PayColumn, int], int]  # by column and catches
    meters: dict[int, int]  # by catches
    per_prize: int  # a prize of one bet
    columns: Collection[PayColumn]

    @classmethod
    def of(cls, table: PayTable, denominator: int) -> "TableTicks":
        """The table in ticks so fine that a multiplier or prize with that denominator leaves them whole."""
        columns, cap, meters = table.pay_columns, table.win_cap, table.meters
        ratios = [((column, c), *pay.as_integer_ratio()) for column in columns for c, pay in columns[column].items()]
        top, bottom = table.bet.as_integer_ratio()
        rarer = [money.denominator for money in (cap, *meters.values()) if money is not None]
        scale = denominator * math.lcm(bottom, *rarer, *map(operator.itemgetter(2), ratios))
        bet, pays = top * scale // bottom, {place: top * scale // bottom for place, top, bottom in ratios}
        jackpots = {catches: int(meter * scale) for catches, meter in meters.items()}
        return cls(scale, bet, None if cap is None else int(cap * scale), pays, jackpots, bet, columns)


@dataclass(eq=False)
class SpinWins:
    """What one kind of spin wins."""

    table: TableTicks
    outcomes: SpinLaw

    @cached_property
    def ticks(self) -> list[int]:
        """The win of each of the spin's results."""
        _, _, cap, pays, meters, per_prize, _ = self.table
        if self._is_linear and self.outcomes.denominator == 1:
            return [pays.get((column, c), 0) * times.numerator for c, times, column, _ in self.outcomes.results]
        return [
            int(spin_win(pays.get((column, c), 0), multiplier, cap, prize * per_prize + meters.get(c, 0)))
            for c, multiplier, column, prize in self.outcomes.results
        ]

    def mean_return(self) -> Ratio:
        """The mean win, per unit bet."""
        table, spin = self.table, self.outcomes
        if self._is_linear:
            weights = map(spin.per_pay.__getitem__, table.pays)
            won = sum(map(operator.mul, table.pays.values(), weights)) // spin.denominator
        else:
            won = sum(map(operator.mul, self.ticks, spin.results.values()))
        return won, spin.total * table.bet

    def distribution(self, label: str) -> Distribution:
        """The distribution of the win."""
        wins = [Exact(ticks, self.table.scale) for ticks in self.ticks]
        return tally(zip(wins, self.outcomes.results.values(), strict=True), label)

    @cached_property
    def top_award(self) -> tuple[int, Ratio]:
        """The highest pay or meter of the first column, and of the second if this spin uses it; and its chance."""
        awards, spin = self._awards(), self.outcomes
        usable = [award for (column, _), award in awards.items() if column == "pays" or spin.from_bonus_pays]
        highest = max(usable, default=0)
        caught = [weight for (c, _, column, _), weight in spin.results.items() if awards.get((column, c)) == highest]
        return highest, (sum(caught) if highest else 0, spin.total)

    @cached_property
    def largest_win(self) -> tuple[Exact, Exact]:
        """The most that the spin can win, and one in how many spins wins it."""
        most = max(self.ticks)
        weights = [
            weight for ticks, weight in zip(self.ticks, self.outcomes.results.values(), strict=True) if ticks == most
        ]
        return Exact(most, self.table.scale), Exact(self.outcomes.total, sum(weights))

    def rows_by_catches(self) -> list[dict[str, Any]]:
        """The return table, with a row for each number of catches."""
        table, weights, wins = self.table, Counter[int](), Counter[int]()
        for (result, weight), ticks in zip(self.outcomes.results.items(), self.ticks, strict=True):
            weights[result.catches] += weight
            wins[result.catches] += weight * ticks
        awards, bet, rows = self._awards(), Exact(table.bet, table.scale), []
        for catches, weight in sorted(weights.items()):
            pay, *second = [Exact(awards.get((column, catches), 0), table.scale) for column in table.columns]
            win, chance = Exact(wins[catches], weight * table.scale), Exact(weight, self.outcomes.total)
            row = {"catches": catches, "pay": pay, **return_row(win, chance, bet)}
            rows.append(row | {"bonus_pay": second[0]} if second else row)
        return rows

    @property
    def _is_linear(self) -> bool:
        """Without a cap or cash, a win is just its pay times its multiplier."""
        return self.table.cap is None and not self.table.meters and not self.outcomes.has_prizes

    def _awards(self) -> dict[tuple[PayColumn, int], int]:
        """The pays, with the meter in their place where the jackpot is won."""
        table = self.table
        return table.pays | {(column, c): meter for column in table.columns for c, meter in table.meters.items()}


def return_row(win: Any, chance: Any, bet: Exact) -> dict[str, Any]:
    """A row of a return table."""
    return {"win": Exact(win), "probability": chance, "one_in": 1 / chance, "return": win * chance / bet}


@dataclass(eq=False)
class RoundSpins:
    """The paid spin, a free spin, and their queue. In a game without free spins, `free` is the paid spin."""

    paid: SpinWins
    free: SpinWins
    queue: Queue
    max_round_win: Exact | None

    @classmethod
    def of(cls, table: PayTable, game: KenoGame) -> "RoundSpins":
        """The spins of a table in a game."""
        paid = game.spin_law(table)
        free = game.spin_law(table, free_spin=True) if paid.award_chance else paid
        ticks = TableTicks.of(table, math.lcm(paid.denominator, free.denominator))
        first, more = paid.award_weights, free.award_weights
        spins = queue(first, more, spin_cap(game, len(first) - 1, retriggers=len(more) > 1))
        return cls(SpinWins(ticks, paid), SpinWins(ticks, free), spins, table.max_round_win)

    @property
    def award_chance(self) -> Exact:
        """The chance that the paid spin awards free spins."""
        return self.paid.outcomes.award_chance

    def hit_frequency(self) -> float:
        """The chance that the round wins anything."""
        return self.uncapped.hit_frequency()

    def return_variance(self) -> float:
        """The variance of the round's return, before any cap on the sum of its spins."""
        return self.uncapped.variance() / self.paid.table.bet**2

    def without_cash(self) -> "RoundSpins":
        """The same spins, which win only their pays."""
        table = self.paid.table._replace(per_prize=0, meters={})
        return replace(self, paid=SpinWins(table, self.paid.outcomes), free=SpinWins(table, self.free.outcomes))

    @cached_property
    def uncapped(self) -> Round:
        """The round in floats. Each spin's win is capped, but not their sum."""
        paid, free = (Spin.of(spin.ticks, spin.outcomes.chances) for spin in (self.paid, self.free))
        return Round(paid, free, self.queue, Fraction(1, self.paid.table.scale))

    @cached_property
    def capped(self) -> CappedRound | None:
        """The round under `max_round_win`, if the table has one and a round may have several spins."""
        cap = self.max_round_win
        return CappedRound(self.uncapped, cap) if cap is not None and self.paid.outcomes.award_chance else None

    @property
    def played(self) -> AnyRound:
        """The round as it is paid."""
        return self.capped or self.uncapped
