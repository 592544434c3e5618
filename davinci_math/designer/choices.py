"""The tables that a design may choose from: a level of `AllowedPays` for each group of free pays, in the old order."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from davinci_math.counting.queue import Floats
from davinci_math.designer.allowed_pays import AllowedPays
from davinci_math.designer.constraints import Constraints
from davinci_math.designer.moments import Moment
from davinci_math.designer.shape import compared_pairs

Boxes = NDArray[np.float64]
"""`boxes[b, 0]` and `boxes[b, 1]` hold the first and the last level that each free pay may take in box b."""


class Choices:
    """`old` is each free pay in steps, `cost` the change that one step makes, and `whole` the box of all choices."""

    def __init__(self, wanted: Constraints) -> None:
        self.allowed = AllowedPays(wanted.step, wanted.digits)
        self.old = np.array([float(wanted.old[group[0]] / wanted.step) for group in wanted.free])
        self.cost = np.array([len(group) for group in wanted.free]) / self.old
        number = {place: index for index, group in enumerate(wanted.free) for place in group}
        least = [math.ceil((wanted.min_pay or 0) / wanted.step)] * len(wanted.free)
        most = [wanted.most_for(group[0]) // wanted.step for group in wanted.free]
        order = set()
        for lesser, greater in compared_pairs(wanted.old):
            if lesser in number and greater in number:
                order.add((number[lesser], number[greater]))
            elif lesser in number:
                most[number[lesser]] = min(most[number[lesser]], math.ceil(wanted.settled[greater] / wanted.step) - 1)
            elif greater in number:
                least[number[greater]] = max(least[number[greater]], wanted.settled[lesser] // wanted.step + 1)
        self.whole = np.array(
            [self.allowed.at_least(np.array(least, float)), self.allowed.at_most(np.array(most, float))]
        )
        self._apart = _levels_apart(order, len(wanted.free))

    def change(self, steps: Floats) -> Floats:
        """The change of each table's free pays."""
        return np.asarray(np.abs(steps - self.old) @ self.cost)

    def lifted(self, levels: Floats) -> Floats:
        """The lowest levels, no lower than these, that are in order."""
        return np.asarray((levels[:, :, None] + self._apart).max(axis=1, initial=-np.inf))

    def lowered(self, levels: Floats) -> Floats:
        """The highest levels, no higher than these, that are in order."""
        return np.asarray((levels[:, None, :] - self._apart).min(axis=2, initial=np.inf))

    def tightened(self, boxes: Boxes, return_: Moment) -> Boxes:
        """The boxes without the levels that plainly break the order or miss the return, and without empty boxes."""
        allowed, first, last = self.allowed, boxes[:, 0], boxes[:, 1]
        for _ in range(2):
            first, last = self.lifted(first), self.lowered(last)
            low, high = allowed.steps(first), allowed.steps(last)
            # How far one pay can rise while all others are at their lowest, and fall while they are at their highest.
            room_up, room_down = return_.high - return_.at(low), return_.at(high) * (1 + 1e-14) - return_.low
            up, down = (np.maximum(return_.slopes(*way, low, high)[0], 1e-100) for way in ((low, high), (high, low)))
            last = np.minimum(last, allowed.at_most(low + room_up[:, None] / up))
            first = np.maximum(first, allowed.at_least(high - room_down[:, None] / down))
        first, last = self.lifted(first), self.lowered(last)
        return np.stack([first, last], axis=1)[(first <= last).all(axis=1)]


def holds(box: Floats, levels: ArrayLike) -> bool:
    """Whether a table, or another box, lies in the box."""
    return bool((box[0] <= np.asarray(levels)).all() and (np.asarray(levels) <= box[1]).all())


def _levels_apart(order: set[tuple[int, int]], count: int) -> Floats:
    """Entry [i, j] is the fewest levels by which pay j lies above pay i: the longest chain of lesser and greater."""
    apart = np.full((count, count), -np.inf)
    for lesser, greater in order:
        apart[lesser, greater] = 1
    np.fill_diagonal(apart, 0)
    for between in range(count):
        apart = np.maximum(apart, apart[:, between, None] + apart[between])
    return apart
