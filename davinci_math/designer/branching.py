"""The tables whose moments lie in their ranges, least changed first, by branch and bound in floats.

Boxes of tables wait under a lower bound on their change. The lowest are cut up, many at a time, and the table nearest
to each bound's solution is tried. A table that fits is next in rank once no waiting box could hold a better one.
"""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from davinci_math.counting.queue import Floats
from davinci_math.designer.choices import Boxes, Choices
from davinci_math.designer.moments import Moment
from davinci_math.designer.relaxation import Relaxed, relaxed

Levels = tuple[float, ...]

TIE = 1e-12
"""Changes that differ by no more are equal."""
_FEWEST_CUT, _MOST_CUT = 24, 1024
_HORIZON = 1.02  # times the change of the best table in hand
_LONG_SEARCH = 5000  # boxes
_NEGLIGIBLE = 1e-3  # of a table's change: a long search no longer tries to save so little


@dataclass
class Effort:
    """The boxes that a search may bound for each table. A count, unlike a time, is the same on any machine."""

    most: int
    any_will_do: bool = False
    spent: int = 0
    was_enough: bool = True


def candidates(choices: Choices, moments: Sequence[Moment], box: Floats, effort: Effort) -> Iterator[Levels]:
    """The levels of each table in the box that fits. When the effort is spent, those found by then follow."""
    found: list[tuple[float, Levels]] = []
    seen: set[Levels] = set()
    bounds, waiting, cuts = np.empty(0), np.empty((0, *box.shape)), np.empty((0, 3))
    new, bounded, limit = box[None], 0, effort.spent + effort.most
    while True:
        bounded += len(new)
        share = 0 if effort.any_will_do else 1 - _NEGLIGIBLE * (bounded > _LONG_SEARCH)
        effort.spent += max(len(new), 4 * _FEWEST_CUT)
        if len(new := choices.tightened(new, moments[0])):
            solved = relaxed(choices, moments, new, _HORIZON * found[0][0] + _NEGLIGIBLE if found else np.inf)
            heights = np.clip(choices.allowed.height(solved.steps), new[:, 0], new[:, 1])
            for change, levels in _fitting(choices, moments, np.rint(heights)):
                if levels not in seen:
                    seen.add(levels)
                    heapq.heappush(found, (change, levels))
            if (is_open := np.isfinite(solved.bound) & (new[:, 0] < new[:, 1]).any(axis=1)).any():
                bounds, waiting = np.append(bounds, solved.bound[is_open]), np.concatenate([waiting, new[is_open]])
                cuts = np.concatenate([cuts, _where_to_cut(choices, new, solved, heights)[is_open]])
        lowest = bounds.min(initial=np.inf)
        while found and (share * found[0][0] - TIE <= lowest or effort.spent >= limit):
            change, levels = heapq.heappop(found)
            effort.was_enough &= bool(share * change - TIE <= lowest)
            yield levels
            limit = effort.spent + effort.most if effort.spent < limit else 0
        if not len(bounds) or effort.spent >= limit:
            effort.was_enough &= not len(bounds)
            return
        chosen = _next_boxes(bounds, waiting, share * found[0][0] - TIE if found else np.inf)
        new = _cut_up(waiting[chosen], cuts[chosen])
        bounds, waiting, cuts = bounds[~chosen], waiting[~chosen], cuts[~chosen]


def _fitting(choices: Choices, moments: Sequence[Moment], levels: Floats) -> Iterator[tuple[float, Levels]]:
    steps, fits = choices.allowed.steps(levels), (choices.lifted(levels) == levels).all(axis=1)
    for moment in moments:
        figure = moment.at(steps)
        fits &= (moment.low <= figure) & (figure <= moment.high)
    return zip(choices.change(steps[fits]).tolist(), map(tuple, levels[fits].tolist()), strict=True)


def _next_boxes(bounds: Floats, boxes: Boxes, to_beat: float) -> NDArray[np.bool_]:
    """Those with the lowest bounds; and while no table is in hand the smallest too, which soon end in one or none."""
    count = min(max(len(bounds) // 8, _FEWEST_CUT), _MOST_CUT, len(bounds))
    chosen = np.zeros(len(bounds), dtype=bool)
    chosen[np.argpartition(bounds, count - 1)[:count]] = True
    if to_beat == np.inf:
        sizes = (boxes[:, 1] - boxes[:, 0] + 1).prod(axis=1)
        chosen[np.argpartition(sizes, count // 2)[: count // 2]] = True
    return chosen & (bounds < to_beat)


def _where_to_cut(choices: Choices, boxes: Boxes, solved: Relaxed, heights: Floats) -> Floats:
    """For each box a pay, a level and a reach. The pay is that by which the bound's solution is furthest from a table.

    It may lie between two levels, be out of order, or have been given too helpful a slope.
    """
    widths = boxes[:, 1] - boxes[:, 0]
    off_level = np.abs(solved.steps - choices.allowed.steps(np.rint(heights))) * choices.cost
    disorder = np.maximum(choices.lifted(heights) - heights, heights - choices.lowered(heights))
    out_of_order = (choices.allowed.steps(heights + disorder) - choices.allowed.steps(heights)) * choices.cost
    faults = np.stack([off_level, out_of_order, solved.slack])
    reaches = np.stack([np.ones(widths.shape), disorder // 2, widths // 8])
    rows, pay = np.arange(len(boxes)), np.where(widths > 0, faults.max(axis=0), -1).argmax(axis=1)
    reach = reaches[faults[:, rows, pay].argmax(axis=0), rows, pay]
    return np.stack([pay, np.floor(heights[rows, pay]), np.maximum(reach, 1)], axis=1)


def _cut_up(boxes: Boxes, cuts: Floats) -> Boxes:
    """Each box in up to four: its pay is cut above the level, and a reach lower and higher."""
    rows, pay, level, reach = np.arange(len(boxes)), cuts[:, 0].astype(int), cuts[:, 1], cuts[:, 2]
    below, last = boxes[rows, 0, pay] - 1, boxes[rows, 1, pay]
    edges = np.clip([below, level - reach, level, level + reach, last], below, last)
    parts = np.stack([boxes] * 4)
    parts[:, rows, 0, pay], parts[:, rows, 1, pay] = edges[:-1] + 1, edges[1:]
    return np.asarray(parts[edges[:-1] < edges[1:]])
