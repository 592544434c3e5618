"""Versions of one game in which a higher return never pays less.

One version is designed alone. The others follow outwards from it, each as the best table that keeps the order with its
neighbour.

If that meets a dead end from every version, all families are searched. Where a version pays more for a catch than the
next higher one does, take a level between the two pays. Either that version and all lower ones stay on or below it, or
it and all higher ones lie above it. Both cases are designed in turn, the least changed first.
"""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count

import numpy as np

from davinci_math.counting.queue import Floats
from davinci_math.designer.choices import Boxes, holds
from davinci_math.designer.constraints import Constraints
from davinci_math.designer.ranking import Ranking, TableFinder
from davinci_math.designer.round_cap import finder_for

BOXES_TO_FIND, _BOXES_FOR_ADVICE = 1_500_000, 100_000
"""After so many boxes without a family, the search gives up."""
_CASES_PER_TRY = 8


@dataclass(order=True)
class _Case:
    """The least changed `levels` of each version within its box, whether or not they make a family."""

    change: float
    boxes: Boxes = field(compare=False)
    levels: Floats = field(compare=False)


def best_family(versions: Sequence[Constraints], *, any_will_do: bool = False) -> Ranking:
    """A table for each version, in their order, or none. The versions differ only in their targets."""
    rising = sorted(versions, key=lambda wanted: wanted.target)
    search = _FamilySearch([finder_for(wanted, any_will_do=any_will_do) for wanted in rising])
    levels = search.family(_BOXES_FOR_ADVICE if any_will_do else BOXES_TO_FIND)
    if levels is None:
        gave_up = not all(finder.effort.was_enough for finder in search.finders)
        return Ranking([], gave_up, not (gave_up or any(finder.is_estimate for finder in search.finders)))
    tables = [finder.table(tuple(own)) for finder, own in zip(search.finders, levels, strict=True)]
    return Ranking([tables[rising.index(wanted)] for wanted in versions], gave_up=False, proven=False)


class _FamilySearch:
    """`finders` has one for each version, the lowest return first."""

    def __init__(self, finders: list[TableFinder]) -> None:
        self.finders, self._choices = finders, finders[0].choices
        self._whole = np.stack([self._choices.whole] * len(finders))
        self._solved: list[list[tuple[Floats, Floats | None]]] = [[] for _ in finders]

    def family(self, most_boxes: int) -> Floats | None:
        """The levels of each version. The first try starts from the version that is nearest to the old table."""
        wanted = self.finders[0].wanted
        misses = [abs(float(wanted.return_of(wanted.table)) - float(finder.wanted.target)) for finder in self.finders]
        for first in np.argsort(misses).tolist():
            if (levels := self._outwards(first, self._whole, nearest=True)) is not None:
                return levels
        if (levels := self._by_cases(most_boxes)) is not None:
            for version, finder in enumerate(self.finders):  # each comes as near as it can between its neighbours
                between = np.concatenate([self._whole[0, :1], levels, self._whole[0, 1:]])[[version, version + 2]]
                (levels[version],) = finder.best(1, between, finder.near_enough)
        return levels

    def _outwards(self, first: int, boxes: Boxes, *, nearest: bool) -> Floats | None:
        boxes, levels = boxes.copy(), np.zeros(boxes[:, 0].shape)
        for version in [*range(first, len(boxes)), *reversed(range(first))]:
            if (found := self._best(version, boxes[version], nearest=nearest)) is None:
                return None
            levels[version] = found
            boxes[version + 1 :, 0] = np.maximum(boxes[version + 1 :, 0], found)
            boxes[:version, 1] = np.minimum(boxes[:version, 1], found)
        return levels

    def _by_cases(self, most_boxes: int) -> Floats | None:
        waiting, tries = list(self._designed([self._whole])), count()
        while waiting and sum(finder.effort.spent for finder in self.finders) < most_boxes:
            case, (lap, turn) = heapq.heappop(waiting), divmod(next(tries), _CASES_PER_TRY)
            if (np.diff(case.levels, axis=0) >= 0).all():
                return case.levels
            if not turn and (levels := self._outwards(lap % len(case.boxes), case.boxes, nearest=False)) is not None:
                return levels
            for part in self._designed(self._ways_out(case)):
                heapq.heappush(waiting, part)
        self.finders[0].effort.was_enough &= not waiting
        return None

    def _ways_out(self, case: _Case) -> list[Boxes]:
        """The two ways out of the largest fall from one version to the next."""
        falls = -np.diff(self._choices.allowed.steps(case.levels), axis=0) * self._choices.cost
        version, pay = np.unravel_index(falls.argmax(), falls.shape)
        between = case.levels[version : version + 2, pay].sum() // 2
        below, above = case.boxes.copy(), case.boxes.copy()
        below[: version + 1, 1, pay] = np.minimum(below[: version + 1, 1, pay], between)
        above[version:, 0, pay] = np.maximum(above[version:, 0, pay], between + 1)
        return [below, above]

    def _designed(self, cases: list[Boxes]) -> Iterator[_Case]:
        for boxes in cases:
            found = [self._best(version, box, nearest=False) for version, box in enumerate(boxes)]
            if all(own is not None for own in found):
                levels = np.array(found)
                yield _Case(float(self._choices.change(self._choices.allowed.steps(levels)).sum()), boxes, levels)

    def _best(self, version: int, box: Floats, *, nearest: bool) -> Floats | None:
        """The version's nearest levels in the box, or its least changed, for which those of a larger box may serve."""
        finder = self.finders[version]
        finder.effort.spent += 10
        for larger, levels in self._solved[version]:
            if holds(larger, box) and (levels is None or (holds(box, levels) and not nearest)):
                return levels
        found = finder.best(1, box, finder.near_enough if nearest else float(finder.wanted.tolerance))
        levels = np.array(found[0]) if found else None
        if not (nearest and found):
            self._solved[version].append((box.copy(), levels))
        return levels
