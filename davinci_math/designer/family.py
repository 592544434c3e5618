"""Versions of one game in which a higher return never pays less: near their targets, with little change in all.

Each version is first designed alone. Where one pays more for a catch than the next higher one does, take a level
between the two pays. Either that version and all lower ones stay on or below it, or it and all higher ones lie above
it. Both cases are designed in turn, the least changed first. So the first family without a fault is the best. In case
that takes too long, faulty ones are also repaired now and then.
"""

import heapq
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count

import numpy as np

from davinci_math.counting.queue import Floats
from davinci_math.designer.branching import TIE, Effort, Levels
from davinci_math.designer.choices import Boxes, Choices, holds
from davinci_math.designer.constraints import Constraints
from davinci_math.designer.ranking import Ranking, TableFinder, effort_for_a_table

BOXES_TO_IMPROVE, BOXES_TO_FIND = 50_000, 1_500_000
"""After so many boxes the search takes the best family in hand, and after so many without one it gives up."""
BOXES_TO_TRY = 100_000
"""It gives up sooner where a wider distance or other advice remains to be tried."""
_TURNS_PER_REPAIR = 8
_GUESSES = 16

_Way = Callable[[Floats, float, Effort], Iterator[Levels]]


@dataclass(order=True)
class _Versions:
    """The best `levels` of each version within its box, whether or not they make a family."""

    change: float
    boxes: Boxes = field(compare=False)
    levels: Floats = field(compare=False)


def best_family(versions: Sequence[Constraints], *, any_will_do: bool = False) -> Ranking:
    """A table for each version, in their order, or none. The versions differ only in their targets."""
    finders = [TableFinder(wanted) for wanted in sorted(versions, key=lambda wanted: wanted.target)]
    tolerance = float(versions[0].tolerance)
    widest = [tolerance] * len(finders)
    for distances in [widest] if any_will_do else _widening(finders):
        boxes = BOXES_TO_FIND if distances == widest and not any_will_do else BOXES_TO_TRY
        best, gave_up = _family_within(finders, distances, Effort(boxes, any_will_do))
        if best is not None:
            tables = {f.wanted.target: f.table(tuple(levels)) for f, levels in zip(finders, best.levels, strict=True)}
            return Ranking([tables[wanted.target] for wanted in versions], gave_up=False, proven=False)
    return Ranking([], gave_up, not (gave_up or any(finder.estimate for finder in finders)))


def _widening(finders: list[TableFinder]) -> Iterator[list[float]]:
    """How far each version may be from its target: near enough, then twice as far, or as far as it must be alone."""
    tolerance, shared = float(finders[0].wanted.tolerance), finders[0].near_enough
    if shared < tolerance:
        yield [shared] * len(finders)
        alone = [finder.wanted.distance(table) for finder in finders for table in finder.best(1).tables]
        while len(alone) == len(finders) and (shared := max(2 * shared, min(alone))) < tolerance:
            yield [max(shared, own) for own in alone]
    yield [tolerance] * len(finders)


def _family_within(finders: list[TableFinder], distances: list[float], effort: Effort) -> tuple[_Versions | None, bool]:
    """The least changed family, and whether the search gave up.

    Where analyses are slow, it pays to design whole families by the estimate, and to analyse only those.
    """
    pairs = list(zip(finders, distances, strict=True))
    ways = [(finder.estimate.guesses if finder.estimate else finder.fitting, distance) for finder, distance in pairs]
    for _ in range(_GUESSES if effort.left == BOXES_TO_FIND else _GUESSES // 4):
        search = _FamilySearch(finders[0].choices, ways, effort)
        if (guess := search.best()) is None:
            return None, search.gave_up
        guessed = zip(pairs, map(tuple, guess.levels), strict=True)
        verdicts = [finder.estimate.fits(levels, far) for (finder, far), levels in guessed if finder.estimate]
        if all(verdicts):
            return guess, False
    return None, True


class _FamilySearch:
    """`ways` has a pair for each version, lowest return first: what ranks its tables in a box, and their distance."""

    def __init__(self, choices: Choices, ways: Sequence[tuple[_Way, float]], effort: Effort) -> None:
        self._choices, self._ways, self._effort = choices, ways, effort
        self.gave_up = False
        self._spent = 0
        self._solved: list[list[tuple[Floats, Floats | None]]] = [[] for _ in ways]

    def best(self) -> _Versions | None:
        waiting = list(self._designed([np.stack([self._choices.whole] * len(self._ways))]))
        best: _Versions | None = None
        for turn in count():
            if not (waiting and self._is_worth_trying(waiting[0], best)):
                break
            versions = heapq.heappop(waiting)
            if (np.diff(versions.levels, axis=0) >= 0).all():
                return versions
            if turn % _TURNS_PER_REPAIR == 0:
                kept = (len(self._ways) // 2 + turn // _TURNS_PER_REPAIR) % len(self._ways)
                best = min(filter(None, [best, self._repaired(versions, kept)]), default=None)
            for case in self._designed(self._cases(versions)):
                heapq.heappush(waiting, case)
        self.gave_up |= bool(waiting)
        return best

    def _repaired(self, versions: _Versions, kept: int) -> _Versions | None:
        """A family made quickly: one version is kept, and the others are designed again, outwards from it."""
        boxes, levels = versions.boxes.copy(), versions.levels.copy()
        for version in [*range(kept + 1, len(levels)), *reversed(range(kept))]:
            if version > kept:
                boxes[version, 0] = np.maximum(boxes[version, 0], levels[version - 1])
            else:
                boxes[version, 1] = np.minimum(boxes[version, 1], levels[version + 1])
            if (found := self._best_within(version, boxes[version])) is None:
                return None
            levels[version] = found
        return self._versions(boxes, levels)

    def _versions(self, boxes: Boxes, levels: Floats) -> _Versions:
        return _Versions(float(self._choices.change(self._choices.allowed.steps(levels)).sum()), boxes, levels)

    def _is_worth_trying(self, versions: _Versions, best: _Versions | None) -> bool:
        if best is None:
            return self._spent < self._effort.left
        return not self._effort.any_will_do and self._spent < BOXES_TO_IMPROVE and versions.change < best.change - TIE

    def _cases(self, versions: _Versions) -> list[Boxes]:
        """The two ways out of the largest fault."""
        falls = -np.diff(self._choices.allowed.steps(versions.levels), axis=0) * self._choices.cost
        version, pay = np.unravel_index(falls.argmax(), falls.shape)
        between = versions.levels[version : version + 2, pay].sum() // 2
        below, above = versions.boxes.copy(), versions.boxes.copy()
        below[: version + 1, 1, pay] = np.minimum(below[: version + 1, 1, pay], between)
        above[version:, 0, pay] = np.maximum(above[version:, 0, pay], between + 1)
        return [below, above]

    def _designed(self, cases: list[Boxes]) -> Iterator[_Versions]:
        for boxes in cases:
            versions = []
            for version, box in enumerate(boxes):
                if (levels := self._best_within(version, box)) is None:
                    break
                versions.append(levels)
            else:
                yield self._versions(boxes, np.array(versions))

    def _best_within(self, version: int, box: Floats) -> Floats | None:
        """The version's best levels in the box. The best of a larger box will do, if they lie in this one."""
        self._spent += 10
        for larger, levels in self._solved[version]:
            if holds(larger, box) and (levels is None or holds(box, levels)):
                return levels
        effort = effort_for_a_table(any_will_do=self._effort.any_will_do)
        self._spent += effort.left
        way, distance = self._ways[version]
        best = next(way(box, distance, effort), None)
        self._spent -= effort.left
        self.gave_up |= not effort.was_enough
        self._solved[version].append((box, None if best is None else np.array(best)))
        return self._solved[version][-1][1]
