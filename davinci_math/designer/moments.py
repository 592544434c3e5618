"""The return and its variance as functions of the free pays, in floats and for many tables at once.

Let `win` hold the win, per unit bet, of each result that a spin can have. Whether a free spin is played depends only on
earlier spins, so a win meets later ones only through the spins that follow it (as in `Round.variance`):

    E[return]   = times . win                                                  times: how often a round has the result
    E[return^2] = times . win^2 + 2 (free_chance . win) (followed_by . win)    followed_by: times the spins that follow

Both are exact, unless a cap on the round cuts a sum of several wins. `Moment.corrected` then mends them locally.
"""

from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np

from davinci_math.analysis import round_of
from davinci_math.counting.queue import Floats
from davinci_math.designer.constraints import Constraints
from davinci_math.pay_table import SpinResult


class Wins:
    """The results that win something, and how their wins follow from the steps in each group of free pays.

    `paid_chance` is a result's chance in the paid spin, and `alone_chance` that of having it with no free spins.
    """

    def __init__(self, wanted: Constraints) -> None:
        table, bet = wanted.table, wanted.table.bet
        weights = _result_weights(wanted)
        columns = np.array(list(weights.values())).reshape(-1, 5).T
        self.times, self.free_chance, self.followed_by, self.paid_chance, self.alone_chance = columns
        places = [(result.column, result.catches) for result in weights]
        multipliers = np.array([float(result.multiplier / bet) for result in weights])
        belongs = [[place in group for place in places] for group in wanted.free]
        self.belongs = np.array(belongs, dtype=np.float64).reshape(len(wanted.free), len(places))
        self._per_step = multipliers * float(wanted.step)
        cash = [float(result.prize + table.meters.get(result.catches, 0) / bet) for result in weights]
        self._settled = multipliers * [float(wanted.settled.get(place, 0)) for place in places] + cash
        self._cap = np.inf if table.win_cap is None else float(table.win_cap / bet)

    def at(self, steps: Floats) -> Floats:
        """The win of each result."""
        return np.asarray(np.minimum(steps @ self.belongs * self._per_step + self._settled, self._cap))

    def slopes(self, start: Floats, end: Floats) -> tuple[Floats, Floats]:
        """The least and the most that each win changes per step, on average, from `start` to anywhere up to `end`."""
        if self._cap == np.inf:
            return self._per_step, self._per_step
        wins, way = self.at(start), (end - start) @ self.belongs
        first = self._per_step * (wins < self._cap)
        whole = np.divide(self.at(end) - wins, way, out=first.copy(), where=way != 0)
        return np.minimum(first, whole), np.maximum(first, whole)


def _result_weights(wanted: Constraints) -> dict[SpinResult, Floats]:
    """For each result that wins something: `times`, `free_chance`, `followed_by`, `paid_chance` and `alone_chance`."""
    table, game = wanted.table, wanted.game
    round_ = round_of(wanted.analysis(table))
    weights: dict[SpinResult, Floats] = defaultdict(lambda: np.zeros(5))
    paid = game.spin_law(table)
    following = paid.chances @ round_.queue.spins_from
    for result, by_award, spins in zip(paid.results, paid.chances, following, strict=True):
        weights[result] += (by_award.sum(), 0, spins, by_award.sum(), by_award[0])
    if round_.has_bonus:
        free, played = game.spin_law(table, free_spin=True), following.sum()
        following = free.chances @ round_.queue.spins_after
        for result, chance, spins in zip(free.results, free.chances.sum(axis=1), following, strict=True):
            weights[result] += (played * chance, chance, spins, 0, 0)
    paying = table.paying_catches
    return {result: weights[result] for result in weights if result.prize or result.catches in paying[result.column]}


@dataclass(frozen=True, eq=False)
class Moment:
    """A figure that must lie from `low` to `high`: `constant + linear . win`, plus E[return^2] if it `has_square`."""

    wins: Wins
    constant: float
    linear: Floats
    has_square: bool
    low: float
    high: float

    def at(self, steps: Floats) -> Floats:
        """The figure of each table."""
        wins, win = self.wins, self.wins.at(steps)
        figure = self.constant + win @ self.linear
        if self.has_square:
            figure = figure + win**2 @ wins.times + 2 * (win @ wins.free_chance) * (win @ wins.followed_by)
        return np.asarray(figure)

    def slopes(self, start: Floats, end: Floats, first: Floats, last: Floats) -> tuple[Floats, Floats]:
        """The least and the most that the figure changes per step of each pay, on its way from `start` towards `end`.

        The other pays may move anywhere from `first` to `last` meanwhile. The bounds hold because a product changes
        by each factor's change times the mean of the other's two values, and no win falls as a pay rises.
        """
        wins = self.wins
        flattest, steepest = wins.slopes(start, end)
        least = most = self.linear
        if self.has_square:
            begun, ended = wins.at(start), wins.at(end)
            least = least + wins.times * (begun + np.minimum(begun, ended)) + self._crossed(begun + wins.at(first))
            most = most + wins.times * (begun + np.maximum(begun, ended)) + self._crossed(begun + wins.at(last))
        least, most = np.minimum(least * flattest, least * steepest), np.maximum(most * flattest, most * steepest)
        return least @ wins.belongs.T, most @ wins.belongs.T

    def corrected(self, before: Floats, steps: Floats, true: float) -> "Moment":
        """The moment with the `true` figure at `steps`, and slopes that keep its figure at `before` (Broyden)."""
        wins = self.wins
        moved = ((wins.at(steps) - wins.at(before)) * wins.times) @ wins.belongs.T  # the return of each group of pays
        shares = (true - self.at(steps)) * moved / (moved @ moved + 1e-12)
        linear = self.linear + shares @ wins.belongs * wins.times
        moment = replace(self, linear=linear if self.has_square else np.maximum(linear, self.linear / 4))
        return replace(moment, constant=moment.constant + float(true - moment.at(steps)))

    def _crossed(self, win: Floats) -> Floats:
        free_chance, followed_by = self.wins.free_chance, self.wins.followed_by
        return np.asarray(free_chance * (win @ followed_by)[..., None] + followed_by * (win @ free_chance)[..., None])


def moments_of(wanted: Constraints) -> list[Moment]:
    """The return, and if it is limited the variance, each with the range in which no table that fits is lost.

    For the variance stands E[return^2] - 2 target E[return] + target^2, which is larger by (E[return] - target)^2.
    """
    wins, target, tolerance = Wins(wanted), float(wanted.target), float(wanted.tolerance)
    moments = [Moment(wins, 0, wins.times, False, target - tolerance, target + tolerance)]
    if wanted.return_std is not None:
        low, high = (std**2 for std in wanted.return_std)
        room = (low * (1 - 1e-11) - 1e-11, high * (1 + 1e-11) + 1e-11 + tolerance**2)
        moments.append(Moment(wins, target**2, -2 * target * wins.times, True, *room))
    return moments


def true_moments(wanted: Constraints, steps: Floats) -> Floats:
    """What `moments_of` stands for, from the analysis of the table with these steps."""
    analysis = wanted.analysis(wanted.table_of(steps))
    total = float(analysis.total_return)
    if wanted.return_std is None:
        return np.array([total])
    return np.array([total, analysis.return_variance + (total - float(wanted.target)) ** 2])
