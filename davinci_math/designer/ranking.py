"""The tables that meet the constraints, best first. The search proposes them in floats, and the analysis decides.

The nearer return is better. Once returns are near enough, the smaller change is.
"""

import math
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from davinci_math.counting.queue import Floats
from davinci_math.designer.branching import Effort, Levels, candidates
from davinci_math.designer.choices import Choices
from davinci_math.designer.constraints import Constraints
from davinci_math.designer.moments import moments_of, within
from davinci_math.designer.round_cap import Estimate, Sieve
from davinci_math.pay_table import PayTable

BOXES_PER_TABLE = 200_000
"""The search gives up when it has found nothing new in so many boxes, which take some seconds."""
_BOXES_PER_CHECK = 50
# Returns this near to a target of 92% print as 92.0000% and as 92.00%.
_FINEST, _COARSEST = 5e-7, 5e-5
_SPARE_TABLES = 8


class Ranking(NamedTuple):
    """Tables may have been missed if the search `gave_up`, or if it followed an estimate and so is not `proven`."""

    tables: list[PayTable]
    gave_up: bool
    proven: bool


def effort_for_a_table(*, any_will_do: bool) -> Effort:
    """Advice tries many constraints, and only needs to know that some table fits, so it spends less on each."""
    return Effort(BOXES_PER_TABLE // 8 if any_will_do else BOXES_PER_TABLE, any_will_do)


def any_table(wanted: Constraints) -> Ranking:
    """A table that meets the constraints, or none."""
    return TableFinder(wanted).least_changed(1, float(wanted.tolerance), any_will_do=True)


class TableFinder:
    """Finds the tables that meet some constraints. If it follows an `estimate`, it may miss some."""

    def __init__(self, wanted: Constraints) -> None:
        self.wanted, self.choices, self._moments = wanted, Choices(wanted), moments_of(wanted)
        self._under_cap = None
        if not wanted.sums_over_spins:
            self._under_cap = Sieve.if_few(wanted, self.choices) or Estimate(wanted, self.choices)
        self.estimate = self._under_cap if isinstance(self._under_cap, Estimate) else None

    @property
    def near_enough(self) -> float:
        """Half of the least that the return moves when one pay rises to its next allowed amount, within limits.

        So near, no such move comes nearer. Only large changes that happen to cancel could.
        """
        allowed, return_ = self.choices.allowed, self._moments[0]
        old = np.maximum(allowed.at_most(self.choices.old), 0)
        moves = return_.at(allowed.steps(old + np.eye(len(old)))) - return_.at(allowed.steps(old))
        half = moves[moves > 0].min(initial=math.inf) / 2 if self.wanted.sums_over_spins else math.inf
        return float(min(max(half, _FINEST), _COARSEST, self.wanted.tolerance))

    def best(self, count: int) -> Ranking:
        """Up to `count` tables, the best first.

        If too few are near enough, bisection finds a distance that holds enough tables, and few enough to list all.
        """
        near = near_enough = self.near_enough
        ranking = self.least_changed(count, near)
        found, far = dict.fromkeys(ranking.tables), float(self.wanted.tolerance)
        distance, gave_up = far, ranking.gave_up
        while len(ranking.tables) < count and far - near > 1e-9:
            wider = self.least_changed(count + _SPARE_TABLES, distance)
            found, gave_up = found | dict.fromkeys(wider.tables), gave_up or wider.gave_up
            if len(wider.tables) < count:
                near, ranking = distance, wider
            elif len(wider.tables) < count + _SPARE_TABLES:
                ranking = wider
            else:
                far = sorted(map(self.wanted.distance, found))[count - 1]
            distance = math.sqrt(near * far)
        tables = sorted(found, key=lambda new: (max(self.wanted.distance(new), near_enough), self.wanted.change(new)))
        return Ranking(tables[:count], gave_up, ranking.proven and not gave_up)

    def least_changed(self, count: int, distance: float, *, any_will_do: bool = False) -> Ranking:
        """Up to `count` tables whose return is within that distance of the target, by rising change."""
        effort, tables = effort_for_a_table(any_will_do=any_will_do), []
        for levels in islice(self.fitting(self.choices.whole, distance, effort), count):
            tables.append(self.table(levels))
            effort.left = BOXES_PER_TABLE if effort.was_enough else 0
        return Ranking(tables, not effort.was_enough, effort.was_enough and not self.estimate)

    def table(self, levels: Levels) -> PayTable:
        return self.wanted.table_of(self.choices.allowed.steps(np.array(levels)))

    def fitting(self, box: Floats, distance: float, effort: Effort) -> Iterator[Levels]:
        """The levels of the tables in the box that meet the constraints and are that near, the least changed first."""
        if self._under_cap:
            proposed = self._under_cap(box, distance, effort)
        else:
            proposed = candidates(self.choices, within(self._moments, self.wanted, distance), box, effort)
        tried = set()
        for levels in proposed:
            if levels not in tried and self.wanted.is_met_by(self.table(levels), distance):
                yield levels
            elif effort.left <= 0:
                effort.was_enough = False
                return
            tried.add(levels)
            effort.left -= _BOXES_PER_CHECK
