"""Designing under a cap on the round, where only a slow analysis knows a table's return.

The plain search serves, and each analysis corrects its floats. That may miss a table, which matters where there are
few. There each one is analysed, or ruled out by bounds.

Rounds without a bonus return what the spin's cap leaves. Let B be the return of the other rounds, and U what B would be
without the round's cap. Neither B nor U - B falls as a win rises, and B is concave and 0 at no wins. So from one table
to another, B rises by no more than U does from the wins that rise, and by no larger a factor than the win that rises
most. It falls likewise.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from davinci_math.counting.queue import Floats
from davinci_math.designer.branching import Levels
from davinci_math.designer.constraints import Constraints
from davinci_math.designer.moments import Moment, Wins, moments_of, true_moments
from davinci_math.designer.ranking import COARSEST, TableFinder, reach_of

_LARGEST_BOX, _FEW_TABLES = 300_000, 1000
_BOXES_PER_ANALYSIS = 1500
_ERROR = 2e-9  # more than that of any analysis
_NEIGHBOUR = 0.05  # of a pay


def finder_for(wanted: Constraints, **options: Any) -> TableFinder:
    """The finder that these constraints need."""
    return (TableFinder if wanted.sums_over_spins else _CappedFinder)(wanted, **options)


class _CappedFinder(TableFinder):
    def __init__(self, wanted: Constraints, **options: Any) -> None:
        super().__init__(wanted, **options)
        self._analysed: list[tuple[Floats, float]] = []  # steps, and their true return
        old = np.maximum(np.rint(self.choices.old), 1)
        for steps in [old, *(old + np.diag(np.ceil(_NEIGHBOUR * old)))]:  # these give the slope of each pay
            self._learn(steps, since=old)

    def best(self, count: int, box: Floats, near_enough: float) -> list[Levels]:
        super().best(count, box, near_enough)
        if reach_of(self._known(box), count) > near_enough:
            self._sift(count, box, near_enough)
        return self._in_rank(self._known(box), near_enough)[:count]

    def _half_step(self) -> float:
        return COARSEST

    def _check(self, levels: Levels) -> bool:
        super()._check(levels)
        self._learn(self.choices.allowed.steps(levels), since=self._analysed[-1][0])
        return False

    def _learn(self, steps: Floats, *, since: Floats) -> None:
        figures = true_moments(self.wanted, steps)
        self._moments = [old.corrected(since, steps, true) for old, true in zip(self._moments, figures, strict=True)]
        self._analysed.append((steps, figures[0]))
        self.effort.spent += _BOXES_PER_ANALYSIS

    def _sift(self, count: int, box: Floats, near_enough: float) -> None:
        """Analyse each table that bounds cannot keep from the first ranks, unless there are too many."""
        window = self._return_within(reach_of(self._known(box), count))
        possible, analysed = self._possible(box, window), self._analysed
        if possible is None:
            self.is_estimate = True
            return
        least, most = np.zeros(len(possible)), np.full(len(possible), np.inf)
        while True:
            lower, upper = _bounds(window.wins, self.choices.allowed.steps(possible), analysed)
            least, most = np.maximum(least, lower), np.minimum(most, upper)
            is_open = (least <= window.high) & (most >= window.low)
            possible, least, most = possible[is_open], least[is_open], most[is_open]
            if len(possible) > _FEW_TABLES:
                self.is_estimate = True
                return
            misses = zip(possible.tolist(), np.maximum(least - self._target, self._target - most), strict=True)
            hopes = {tuple(levels): miss for levels, miss in misses if tuple(levels) not in self._checked}
            first = [own for own in self._in_rank(hopes | self._known(box), near_enough)[:count] if own in hopes]
            if not first:
                return
            self._check(first[0])
            analysed = self._analysed[-1:]

    def _possible(self, box: Floats, window: Moment) -> Floats | None:
        """The tables that return and vary enough uncapped, and not too much in the paid spin. None if too many."""
        wins, levels = window.wins, np.empty((0, box.shape[1]))
        paid = replace(window, constant=0, linear=wins.paid_chance, low=-1)
        for first, last in self.choices.tightened(box[None], paid):
            if (last - first + 1).prod() > _LARGEST_BOX:
                return None
            levels = first + np.argwhere(np.ones((last - first + 1).astype(int)))
        levels = levels[(self.choices.lifted(levels) == levels).all(axis=1)]
        steps = self.choices.allowed.steps(levels)
        fits = (paid.at(steps) <= window.high) & (wins.at(steps) @ wins.times >= window.low)
        for spread in moments_of(self.wanted)[1:]:
            fits &= spread.at(steps) >= spread.low
            fits &= wins.at(steps) ** 2 @ wins.paid_chance - window.high**2 <= spread.high
        return np.asarray(levels[fits])


def _bounds(wins: Wins, steps: Floats, analysed: list[tuple[Floats, float]]) -> tuple[Floats, Floats]:
    """The least and the most that each table can return, given the true returns of others."""
    own, in_bonus = wins.at(steps), wins.times - wins.alone_chance
    plain, least, most = own @ wins.alone_chance, own @ wins.paid_chance, own @ wins.times
    for other, true_return in analysed:
        known = wins.at(other)
        bonus = true_return - known @ wins.alone_chance
        factors = np.divide(own, known, out=np.ones(own.shape), where=known > 0)
        rises, falls = np.maximum(own - known, 0) @ in_bonus, np.maximum(known - own, 0) @ in_bonus
        most = np.minimum(most, plain + np.minimum(bonus + rises, bonus * factors.max(axis=1, initial=1)))
        least = np.maximum(least, plain + np.maximum(bonus - falls, bonus * factors.min(axis=1, initial=1)))
    return least - _ERROR, most + _ERROR
