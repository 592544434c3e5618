"""Designing under a cap on the round, where only a slow analysis knows a table's return.

The plain search serves, and each analysis corrects its floats. That may miss a table, which matters where there are
few. There each one is analysed, or ruled out by bounds.

Rounds without a bonus return what the spin's cap leaves. Let B be the return of the other rounds, and U what B would be
without the round's cap. Neither B nor U - B falls as a win rises, and B is concave and 0 at no wins. So from one table
to another, B rises by no more than U does from the wins that rise, and by no larger a factor than the win that rises
most. It falls likewise.
"""

from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np

from davinci_math.counting.queue import Floats
from davinci_math.designer.branching import Levels, candidates
from davinci_math.designer.constraints import Constraints
from davinci_math.designer.moments import Wins, true_moments
from davinci_math.designer.ranking import COARSEST, TableFinder, reach_of

_FEW_TABLES = 1000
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
        """Analyse what might rank first, of the tables that return enough uncapped and not too much in a paid spin."""
        window = self._return_within(reach_of(self._known(box), count))
        paid = replace(window, constant=0, linear=window.wins.paid_chance, low=-1)
        uncapped = replace(window, constant=0, linear=window.wins.times, high=np.inf)
        possible = list(islice(candidates(self.choices, [paid, uncapped], box, self.effort), _FEW_TABLES + 1))
        self.is_estimate |= len(possible) > _FEW_TABLES
        while 0 < len(possible) <= _FEW_TABLES:
            least, most = _bounds(window.wins, self.choices.allowed.steps(possible), self._analysed)
            misses = np.maximum(least - self._target, self._target - most)
            rows = np.flatnonzero((least <= window.high) & (most >= window.low))
            hopes = {possible[row]: misses[row] for row in rows if possible[row] not in self._checked}
            first = [own for own in self._in_rank(hopes | self._known(box), near_enough)[:count] if own in hopes]
            if not first:
                return
            self._check(first[0])
            possible = list(hopes)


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
