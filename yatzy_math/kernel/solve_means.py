"""The expected points still to come. The lanes of a cell are eight states that follow each other in the table.

    mean[state, saved rolls] = sweep(gain + mean[next state, rolls left in hand])

How many rolls a turn began with does not matter to a roll with k in hand. So one sweep serves every number of saved
rolls: the empty keep holds each one's mean on the way.

A cell may hold the slots of several sheets, so that no lane is idle. The sweep then gets the endings of them all, each
worth minus infinity in the lanes of the others.
"""

import math
from typing import Any

from exact_odds.compiling import break_if, compiled, loop, minimum, variable, when, where
from yatzy_math.kernel.lanes import Cells, in_lanes
from yatzy_math.kernel.scratch import Scratch
from yatzy_math.kernel.sweep import Worths, list_legal, score_rolls, sweep
from yatzy_math.space.arrays import LANES, Integers, MeanTable, Space


@compiled
def solve_means(space: Space, sheets: Integers, scratch: Scratch, means: MeanTable, most_saved: int) -> None:
    """Solve sheets that follow each other in a layer, for up to so many saved rolls."""
    space = space._replace(endings=scratch.shortcuts.endings)
    first, last = variable(0), variable(0)  # the cell holds states of `sheets[first:last]`

    def end_of(at: Any) -> Any:
        return means.start[sheets[at]] + space.slots[sheets[at] & space.upper]

    def worths(in_hand: Any) -> Worths:
        for at in loop(first, last):
            legal, slot = scratch.legal[at % LANES][: scratch.counts[at % LANES]], place - means.start[sheets[at]]
            places = in_lanes(list(range(LANES))) + place
            is_own = (places >= means.start[sheets[at]]) & (places < end_of(at))
            for number, worth in mean_worths(space, sheets[at], slot, legal, means, in_hand):
                yield number, where(is_own, worth, -math.inf)

    def keep_mean(saved: Any) -> None:
        row = means.values[means.row(sheets[0], saved) + place - start :]
        for lane in loop(minimum(LANES, end - place)):  # and no others: the next states may be another thread's
            row[lane] = scratch.lattice[lane]

    def score_again(in_hand: Any) -> None:
        with when(in_hand > scratch.rerolls):
            keep_mean(in_hand - scratch.rerolls - 1)
        score_rolls(worths(in_hand), scratch)

    start, end = means.start[sheets[0]], end_of(sheets.size - 1)
    for place in loop(start, end, LANES):
        for at in loop(last, sheets.size):
            break_if(means.start[sheets[at]] >= place + LANES)
            scratch.counts[at % LANES] = list_legal(space, sheets[at], scratch.legal[at % LANES]).size
            last += 1
        sweep(worths(0), scratch, scratch.rerolls + most_saved, score_again if means.saves else None)
        keep_mean(most_saved)
        first.set(last - (end_of(last - 1) > place + LANES))


def mean_worths(space: Space, sheet: Any, first: Any, legal: Any, means: MeanTable, in_hand: Any) -> Worths:
    """Each ending's worth in the eight slots from `first`. Lanes below 0 or past the last slot hold no meaning."""
    upper, later = sheet & space.upper, Cells(means.values)
    missing = Cells(space.missing[upper])[LANES + first]
    fills, row, to_come = variable(0), variable(0), variable(missing)
    for number in legal:
        ending = space.endings[number]
        with when(ending.fills != fills):  # the endings of a box follow each other, and lead to one sheet
            fills.set(ending.fills)
            row.set(means.row(sheet | fills, in_hand))
            with when(fills & space.upper == 0):  # a lower box leaves the slots as they are
                to_come.set(later[row + first])
            later.prefetch(row + first + 3 * LANES)  # the next sheets mostly lead to the next rows
        with when(fills & space.upper != 0):
            next_slots, values = space.next_slot[upper, ending.step][LANES + first :], means.values[row:]
            bonus = where(ending.rise >= missing, space.bonus, 0.0)
            to_come.set(bonus + in_lanes([values[next_slots[lane]] for lane in range(LANES)]))
        yield number, ending.gain + to_come
