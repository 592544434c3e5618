"""What the spins of a game win by a pay table, exactly, and the round in floats that they make."""

import math
import operator
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import compress
from typing import Any

from davinci_math.counting.queue import Queue, queue
from davinci_math.counting.spin_law import SpinLaw
from davinci_math.distributions.rounds import AnyRound, CappedRound, Round, Spin
from davinci_math.games import KenoGame
from davinci_math.games.game import spin_cap
from davinci_math.pay_table import PayColumn, PayTable, spin_win
from exact_odds.distribution import Distribution, tally
from exact_odds.fraction import Exact
from exact_odds.lazy import cached_property


@dataclass(frozen=True, eq=False)
class SpinWins:
    """One kind of spin. Wins are counted in integers: `scale` ticks make one of the table's money."""

    table: PayTable
    law: SpinLaw
    scale: int
    with_cash: bool = True
    """Whether prizes and the jackpot count."""

    @cached_property
    def ticks(self) -> list[int]:
        """The win of each of the spin's results. Integers are far quicker than fractions."""
        table = self.table
        cap = None if table.win_cap is None else self._in_ticks(table.win_cap)
        pays = {column: self._by_catch(pays) for column, pays in table.pay_columns.items()}
        bet = self._in_ticks(table.bet) if self.with_cash else 0
        meters = self._by_catch(table.meters if self.with_cash else {})
        return [
            int(spin_win(pays[column][catches], multiplier, cap, prize * bet + meters[catches]))
            for catches, multiplier, column, prize in self.law.results
        ]

    def mean_return(self) -> Exact:
        """The mean win, per unit bet. Without a cap or cash, it is a short weighted sum of the pays."""
        table, spin = self.table, self.law
        if table.win_cap is None and table.jackpot is None and not spin.has_prizes:
            won = 0
            for column, pays in table.pay_columns.items():
                for catches, pay in pays.items():
                    won += self._in_ticks(pay) * spin.per_pay[column, catches]
            won //= spin.denominator
        else:
            won = sum(map(operator.mul, self.ticks, spin.results.values()))
        return Exact(won, spin.total * self._in_ticks(table.bet))

    def distribution(self, label: str) -> Distribution:
        """The distribution of the win."""
        return tally(zip(self._wins(), self.law.results.values(), strict=True), label)

    @cached_property
    def highest_pay(self) -> Fraction:
        """The highest pay or meter in the first column, and in the second if this spin uses it. 0 if nothing pays."""
        columns = [pays for column, pays in self._awards.items() if column == "pays" or self.law.from_bonus_pays]
        return max((pay for pays in columns for pay in pays.values()), default=Exact(0))

    def chance_of_pay(self, pay: Fraction) -> Exact:
        """The chance of catches that have this pay or meter, before any multiplier or cap."""
        ratio, columns = pay.as_integer_ratio(), self._awards.items()
        places = {(column, c) for column, pays in columns for c, own in pays.items() if own.as_integer_ratio() == ratio}
        return self._chance([(result.column, result.catches) in places for result in self.law.results])

    def largest_win(self) -> tuple[Exact, Exact]:
        """The most that the spin can win, and the chance of that."""
        most = max(self.ticks)
        return Exact(most, self.scale), self._chance([ticks == most for ticks in self.ticks])

    def rows(self, *, by_win: bool) -> list[dict[str, Any]]:
        """The return table: a row for each win, or for each number of catches."""
        chances: Counter[Any] = Counter()
        wins: Counter[Any] = Counter()
        for (result, weight), win in zip(self.law.results.items(), self._wins(), strict=True):
            chances[win if by_win else result.catches] += Exact(weight, self.law.total)  # type: ignore[assignment]
            wins[win if by_win else result.catches] += Exact(weight, self.law.total) * win  # type: ignore[assignment]
        table, rows = self.table, []
        for key, chance in sorted(chances.items()):
            row = {} if by_win else {"catches": key, "pay": self._awards["pays"].get(key, Exact(0))}
            row |= {"win": wins[key] / chance, "probability": chance, "one_in": 1 / chance}
            row["return"] = wins[key] / table.bet
            if not by_win and table.bonus_pays is not None:
                row["bonus_pay"] = self._awards["bonus_pays"].get(key, Exact(0))
            rows.append(row)
        return rows

    @property
    def _awards(self) -> dict[PayColumn, dict[int, Exact]]:
        return {column: pays | self.table.meters for column, pays in self.table.pay_columns.items()}

    def _chance(self, chosen: list[bool]) -> Exact:
        return Exact(sum(compress(self.law.results.values(), chosen)), self.law.total)

    def _in_ticks(self, money: Fraction) -> int:
        top, bottom = money.as_integer_ratio()
        return top * self.scale // bottom

    def _by_catch(self, amounts: Mapping[int, Exact]) -> list[int]:
        ticks = [0] * (self.table.picks + 1)
        for catches, money in amounts.items():
            ticks[catches] = self._in_ticks(money)
        return ticks

    def _wins(self) -> list[Exact]:
        return [Exact(ticks, self.scale) for ticks in self.ticks]


@dataclass(frozen=True, eq=False)
class RoundSpins:
    """The paid spin, a free spin, and their queue. In a game without free spins, `free` is the paid spin."""

    paid: SpinWins
    free: SpinWins
    queue: Queue

    @classmethod
    def of(cls, table: PayTable, game: KenoGame) -> "RoundSpins":
        """The spins of a table in a game."""
        paid = game.spin_law(table)
        free = game.spin_law(table, free_spin=True) if paid.award_chance else paid
        scale = _common_denominator(table) * math.lcm(paid.denominator, free.denominator)
        first, more = paid.award_weights, free.award_weights
        spins = queue(first, more, spin_cap(game, len(first) - 1, retriggers=len(more) > 1))
        return cls(SpinWins(table, paid, scale), SpinWins(table, free, scale), spins)

    @property
    def award_chance(self) -> Exact:
        """The chance that the paid spin awards free spins."""
        return self.paid.law.award_chance

    def hit_frequency(self) -> float:
        """The chance that the round wins anything."""
        return self.uncapped.hit_frequency()

    def return_variance(self) -> float:
        """The variance of the round's return, before any cap on the sum of its spins."""
        return self.uncapped.variance() * float(self.uncapped.unit / self.paid.table.bet) ** 2

    def without_cash(self) -> "RoundSpins":
        """The same spins, which win only their pays."""
        return RoundSpins(replace(self.paid, with_cash=False), replace(self.free, with_cash=False), self.queue)

    @cached_property
    def uncapped(self) -> Round:
        """The round in floats. Each spin's win is capped, but not their sum."""
        paid, free = (Spin.of(spin.ticks, spin.law.chances) for spin in (self.paid, self.free))
        return Round(paid, free, self.queue, Fraction(1, self.paid.scale))

    @cached_property
    def capped(self) -> CappedRound | None:
        """The round under `max_round_win`, if the table has one and a round may have several spins."""
        cap = self.paid.table.max_round_win
        return CappedRound(self.uncapped, cap) if cap is not None and self.paid.law.award_chance else None

    @property
    def played(self) -> AnyRound:
        """The round as it is paid."""
        return self.capped or self.uncapped


def _common_denominator(table: PayTable) -> int:
    """A denominator for all the table's amounts."""
    amounts = [table.bet, table.max_win or 1, table.max_round_win or 1, *table.meters.values()]
    amounts += [pay for pays in table.pay_columns.values() for pay in pays.values()]
    return math.lcm(*[money.denominator for money in amounts])
