"""The tables that meet the constraints, best first. The search proposes them in floats, and the analysis decides.

The nearer return is better. Once returns are near enough, the smaller change is.
"""

import math
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from davinci_math.counting.queue import Floats
from davinci_math.designer.branching import Effort, Levels, candidates
from davinci_math.designer.choices import Choices, holds
from davinci_math.designer.constraints import Constraints
from davinci_math.designer.moments import Moment, moments_of
from davinci_math.pay_table import PayTable

BOXES_PER_TABLE = 200_000
"""The search gives up when it has found nothing new in so many boxes, which take some seconds."""
FINEST, COARSEST = 5e-7, 5e-5
"""The limits of what is near enough. Returns this near to 92% print as 92.0000% and as 92.00%."""
_SAME_RETURN = 1e-9
_SPARE_TABLES, _MOST_SEARCHES = 8, 30

Distances = dict[Levels, float]
"""Some tables, each with the distance of its return from the target."""


class Ranking(NamedTuple):
    """Tables may have been missed if the search `gave_up`, or if it followed an estimate and so is not `proven`."""

    tables: list[PayTable]
    gave_up: bool
    proven: bool


class TableFinder:
    """Finds the tables that meet some constraints: on one `side` of the target, if that is -1 or 1.

    Advice tries many constraints and only asks whether some table fits, so `any_will_do` spends less on each.
    """

    is_estimate = False

    def __init__(self, wanted: Constraints, *, any_will_do: bool = False, side: int = 0) -> None:
        self.wanted, self.choices, self._moments = wanted, Choices(wanted), moments_of(wanted)
        self.effort = Effort(BOXES_PER_TABLE // 8 if any_will_do else BOXES_PER_TABLE, any_will_do)
        self._target, self._tolerance, self._side = float(wanted.target), float(wanted.tolerance), side
        near_enough = _SAME_RETURN if side else self._half_step()
        self.near_enough = self._tolerance if any_will_do else min(near_enough, self._tolerance)
        self._checked: Distances = {}  # infinite for a table that does not fit

    def ranking(self, count: int) -> Ranking:
        """Up to `count` tables, the best first."""
        tables = list(map(self.table, self.best(count, self.choices.whole, self.near_enough)))
        return Ranking(tables, not self.effort.was_enough, self.effort.was_enough and not self.is_estimate)

    def table(self, levels: Levels) -> PayTable:
        return self.wanted.table_of(self.choices.allowed.steps(levels))

    def best(self, count: int, box: Floats, near_enough: float) -> list[Levels]:
        """The levels of up to `count` tables in the box. The search is repeated while analyses surprise it."""
        for _ in range(_MOST_SEARCHES):
            new = [levels for levels in self._proposed(count, box, near_enough) if levels not in self._checked]
            surprises = [levels for levels in new if not self._check(levels)]
            if not surprises or reach_of(self._known(box), count) <= near_enough:
                break
        else:
            self.effort.was_enough &= bool(self._known(box))
        return self._in_rank(self._known(box), near_enough)[:count]

    def _half_step(self) -> float:
        """Half of the least that the return moves when one pay rises to its next allowed amount, within limits.

        So near, no such move comes nearer. Only large changes that happen to cancel could.
        """
        allowed, return_ = self.choices.allowed, self._moments[0]
        old = np.maximum(allowed.at_most(self.choices.old), 0)
        moves = return_.at(allowed.steps(old + np.eye(len(old)))) - return_.at(allowed.steps(old))
        return float(np.clip(moves[moves > 0].min(initial=math.inf) / 2, FINEST, COARSEST))

    def _proposed(self, count: int, box: Floats, near_enough: float) -> list[Levels]:
        """The best by the floats. If too few are near enough, bisection finds a distance within which all are known."""
        found = self._known(box) | self._least_changed(count, box, near_enough)
        near, far = near_enough, min(reach_of(found, count), self._tolerance)
        distance = far
        while far - near > _SAME_RETURN:
            listed = self._least_changed(count + _SPARE_TABLES, box, distance)
            found, is_crowded = found | listed, len(listed) == count + _SPARE_TABLES
            near, far = near if is_crowded else distance, min(reach_of(found, count), far)
            distance = math.sqrt(near * far) if is_crowded else far - _SAME_RETURN / 2
        if near < far:  # many tables may have that very return
            found |= self._least_changed(count, box, far)
        return self._in_rank(found, near_enough)[:count]

    def _least_changed(self, count: int, box: Floats, distance: float) -> Distances:
        """Up to `count` tables within that distance."""
        return_, steps = self._return_within(distance), self.choices.allowed.steps
        found = candidates(self.choices, [return_, *self._moments[1:]], box, self.effort)
        listed = islice((levels for levels in found if self._checked.get(levels, 0) <= distance + _SAME_RETURN), count)
        return {own: self._checked.get(own, abs(float(return_.at(steps(own))) - self._target)) for own in listed}

    def _return_within(self, distance: float) -> Moment:
        reach = min(distance, self._tolerance) + 1e-12 * self._target
        low, high = self._target - reach * (self._side < 1), self._target + reach * (self._side > -1)
        return replace(self._moments[0], low=low, high=min(high, self.wanted.max_return + 1e-12))

    def _check(self, levels: Levels) -> bool:
        """Analyse a table. Whether it is what the floats promised."""
        table = self.table(levels)
        miss = float(self.wanted.return_of(table)) - self._target
        fits = self._side * miss >= 0 and self.wanted.is_met_by(table)
        self._checked[levels] = min(abs(miss), self._tolerance) if fits else math.inf
        return fits

    def _known(self, box: Floats) -> Distances:
        return {levels: far for levels, far in self._checked.items() if far < math.inf and holds(box, levels)}

    def _in_rank(self, tables: Distances, near_enough: float) -> list[Levels]:
        """Distances are rounded, so that floats do not break a tie."""
        steps = self.choices.allowed.steps(list(tables)).reshape(len(tables), len(self.choices.old))
        changes = dict(zip(tables, self.choices.change(steps).tolist(), strict=True))
        return sorted(tables, key=lambda levels: (round(max(tables[levels], near_enough), 12), changes[levels]))


def reach_of(tables: Distances, count: int) -> float:
    """The distance within which there are so many of the tables."""
    return sorted(tables.values())[count - 1] if len(tables) >= count else math.inf
