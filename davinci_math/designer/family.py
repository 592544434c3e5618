"""Versions of one game in which a higher return never pays less.

One version is designed alone. The others follow outwards from it, each as the best table that keeps the order with its
neighbour.

If that meets a dead end from every version, all families are searched. Where a version pays more for a catch than the
next higher one does, take a level between the two pays. Either that version and all lower ones stay on or below it, or
it and all higher ones lie above it. Both cases are designed in turn, the least changed first.
"""

from collections.abc import Sequence

import numpy as np

from davinci_math.counting.queue import Floats
from davinci_math.designer.branching import Levels
from davinci_math.designer.choices import holds
from davinci_math.designer.constraints import Constraints
from davinci_math.designer.ranking import Ranking, TableFinder
from davinci_math.designer.round_cap import finder_for

BOXES_TO_FIND, _BOXES_FOR_ADVICE = 1_500_000, 100_000
"""After so many boxes without a family, the search gives up."""


def best_family(versions: Sequence[Constraints], *, any_will_do: bool = False) -> Ranking:
    """A table for each version, in their order, or none. The versions differ only in their targets."""
    rising = sorted(versions, key=lambda wanted: wanted.target)
    finders = [finder_for(wanted, any_will_do=any_will_do) for wanted in rising]
    old_return = float(rising[0].return_of(rising[0].table))
    starts = np.argsort([abs(float(wanted.target) - old_return) for wanted in rising]).tolist()
    tries = (_outwards(finders, start) for start in starts)
    family = next(filter(None, tries), None) or _by_cases(finders, _BOXES_FOR_ADVICE if any_will_do else BOXES_TO_FIND)
    if family is None:
        gave_up = not all(finder.effort.was_enough for finder in finders)
        return Ranking([], gave_up, not (gave_up or any(finder.is_estimate for finder in finders)))
    return Ranking([finders[place].table(family[place]) for place in map(rising.index, versions)], False, False)


def _outwards(finders: list[TableFinder], start: int) -> list[Levels] | None:
    """The levels of each version, the lowest return first. None at a dead end."""
    family: dict[int, Levels] = {}
    for version in [*range(start, len(finders)), *reversed(range(start))]:
        if not (found := _nearest_between(finders[version], family.get(version - 1), family.get(version + 1))):
            return None
        (family[version],) = found
    return [family[version] for version in range(len(finders))]


def _nearest_between(finder: TableFinder, lower: Levels | None, higher: Levels | None) -> list[Levels]:
    first, last = finder.choices.whole
    return finder.best(1, np.array([lower or first, higher or last]), finder.near_enough)


def _by_cases(finders: list[TableFinder], most_boxes: int) -> list[Levels] | None:
    """A case holds a least change, a box for each version, and the tables of the case that it came from."""
    choices = finders[0].choices
    cases: list[tuple[float, Floats, list[Levels]]] = [(0, np.stack([choices.whole] * len(finders)), [])]
    while cases and sum(finder.effort.spent for finder in finders) < most_boxes:
        cases.sort(key=lambda case: -case[0])
        (_, boxes, before), family = cases.pop(), []
        for version, (finder, box) in enumerate(zip(finders, boxes, strict=True)):
            is_kept = before and holds(box, before[version])
            family += [before[version]] if is_kept else finder.best(1, box, float(finder.wanted.tolerance))
        if len(family) < len(finders):
            continue
        falls = -np.diff(choices.allowed.steps(family), axis=0) * choices.cost
        if not (falls > 0).any():
            padded = [None, *family, None]
            for version, finder in enumerate(finders):
                (padded[version + 1],) = _nearest_between(finder, padded[version], padded[version + 2])
            return [levels for levels in padded if levels is not None]
        version, pay = map(int, np.unravel_index(falls.argmax(), falls.shape))
        between, below, above = (family[version][pay] + family[version + 1][pay]) // 2, boxes.copy(), boxes.copy()
        below[: version + 1, 1, pay] = np.minimum(below[: version + 1, 1, pay], between)
        above[version:, 0, pay] = np.maximum(above[version:, 0, pay], between + 1)
        change = float(choices.change(choices.allowed.steps(family)).sum())
        cases += [(change, below, family), (change, above, family)]
    finders[0].effort.was_enough &= not cases
    return None
