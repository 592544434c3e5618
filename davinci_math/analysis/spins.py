"""What the spins of a game win by a pay table, exactly, and the round in floats that they make."""

import math
import operator
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, NamedTuple

from davinci_math.counting.queue import Queue, queue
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
    pays: dict[PayColumn, list[int]]  # by catches
    meters: list[int]  # by catches
    per_prize: int  # a prize of one bet

    @classmethod
    def of(cls, table: PayTable, denominator: int) -> "TableTicks":
        """The table in ticks so fine that a multiplier or prize with that denominator leaves them whole."""
        columns, meters = table.pay_columns, table.meters
        amounts = [table.bet, table.max_win or 1, table.max_round_win or 1, *meters.values()]
        amounts += [pay for pays in columns.values() for pay in pays.values()]
        scale = denominator * math.lcm(*[money.denominator for money in amounts])

        def in_ticks(money: Fraction) -> int:
            top, bottom = money.as_integer_ratio()
            return top * scale // bottom

        def by_catch(column: Mapping[int, Exact]) -> list[int]:
            return [in_ticks(column[catches]) if catches in column else 0 for catches in range(table.picks + 1)]

        bet, cap = in_ticks(table.bet), None if table.win_cap is None else in_ticks(table.win_cap)
        return cls(scale, bet, cap, {name: by_catch(pays) for name, pays in columns.items()}, by_catch(meters), bet)


@dataclass(frozen=True, eq=False)
class SpinWins:
    """What one kind of spin wins."""

    table: TableTicks
    law: SpinLaw

    @cached_property
    def ticks(self) -> list[int]:
        """The win of each of the spin's results."""
        _, _, cap, pays, meters, per_prize = self.table
        return [
            int(spin_win(pays[column][catches], multiplier, cap, prize * per_prize + meters[catches]))
            for catches, multiplier, column, prize in self.law.results
        ]

    def mean_return(self) -> Exact:
        """The mean win, per unit bet. Without a cap or cash, it is a short weighted sum of the pays."""
        table, spin = self.table, self.law
        if table.cap is None and not spin.has_prizes and not any(table.meters):
            won = sum([table.pays[column][catches] * weight for (column, catches), weight in spin.per_pay.items()])
            won //= spin.denominator
        else:
            won = sum(map(operator.mul, self.ticks, spin.results.values()))
        return Exact(won, spin.total * table.bet)

    def distribution(self, label: str) -> Distribution:
        """The distribution of the win."""
        wins = [Exact(ticks, self.table.scale) for ticks in self.ticks]
        return tally(zip(wins, self.law.results.values(), strict=True), label)

    @cached_property
    def top_award(self) -> tuple[int, Exact]:
        """The highest pay or meter of the first column, and of the second if this spin uses it; and its chance."""
        pays, meters, results = self.table.pays, self.table.meters, self.law.results
        highest = max(meters + pays["pays"] + (pays["bonus_pays"] if self.law.from_bonus_pays else []))
        caught = [weight for (c, _, column, _), weight in results.items() if pays[column][c] + meters[c] == highest]
        return highest, Exact(sum(caught) if highest else 0, self.law.total)

    @cached_property
    def largest_win(self) -> tuple[Exact, Exact]:
        """The most that the spin can win, and one in how many spins wins it."""
        most = max(self.ticks)
        weights = [weight for ticks, weight in zip(self.ticks, self.law.results.values(), strict=True) if ticks == most]
        return Exact(most, self.table.scale), Exact(self.law.total, sum(weights))

    def rows_by_catches(self) -> list[dict[str, Any]]:
        """The return table, with a row for each number of catches."""
        table, weights, wins = self.table, Counter[int](), Counter[int]()
        for (result, weight), ticks in zip(self.law.results.items(), self.ticks, strict=True):
            weights[result.catches] += weight
            wins[result.catches] += weight * ticks
        rows = []
        for catches, weight in sorted(weights.items()):
            pays = [Exact(column[catches] + table.meters[catches], table.scale) for column in table.pays.values()]
            win, chance = Exact(wins[catches], weight * table.scale), Exact(weight, self.law.total)
            row = {"catches": catches, "pay": pays[0], **return_row(win, chance, Exact(table.bet, table.scale))}
            rows.append(row | {"bonus_pay": pays[1]} if len(pays) > 1 else row)
        return rows


def return_row(win: Any, chance: Any, bet: Exact) -> dict[str, Any]:
    """A row of a return table."""
    return {"win": Exact(win), "probability": chance, "one_in": 1 / chance, "return": win * chance / bet}


@dataclass(frozen=True, eq=False)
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
        return self.paid.law.award_chance

    def hit_frequency(self) -> float:
        """The chance that the round wins anything."""
        return self.uncapped.hit_frequency()

    def return_variance(self) -> float:
        """The variance of the round's return, before any cap on the sum of its spins."""
        return self.uncapped.variance() / self.paid.table.bet**2

    def without_cash(self) -> "RoundSpins":
        """The same spins, which win only their pays."""
        table = self.paid.table._replace(per_prize=0, meters=[0] * len(self.paid.table.meters))
        return replace(self, paid=SpinWins(table, self.paid.law), free=SpinWins(table, self.free.law))

    @cached_property
    def uncapped(self) -> Round:
        """The round in floats. Each spin's win is capped, but not their sum."""
        paid, free = (Spin.of(spin.ticks, spin.law.chances) for spin in (self.paid, self.free))
        return Round(paid, free, self.queue, Fraction(1, self.paid.table.scale))

    @cached_property
    def capped(self) -> CappedRound | None:
        """The round under `max_round_win`, if the table has one and a round may have several spins."""
        cap = self.max_round_win
        return CappedRound(self.uncapped, cap) if cap is not None and self.paid.law.award_chance else None

    @property
    def played(self) -> AnyRound:
        """The round as it is paid."""
        return self.capped or self.uncapped
