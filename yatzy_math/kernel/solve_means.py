"""The expected points still to come. The lanes of a cell are eight states that follow each other in the table.

    mean[state, saved rolls] = sweep(gain + mean[next state, rolls left in hand])

How many rolls a turn began with does not matter to a roll with k in hand. So one sweep serves every number of saved
rolls: the empty keep holds each one's mean on the way.

A sheet's last slots share their cell with the first of the next sheet, so that no lane is idle. The sweep then gets the
endings of both sheets, each worth nothing in the lanes of the other.
"""

from typing import Any

from exact_odds.compiling import break_if, compiled, endless, loop, minimum, variable, when, where
from yatzy_math.kernel.lanes import Cells, in_lanes
from yatzy_math.kernel.scratch import Scratch
from yatzy_math.kernel.sweep import list_legal, score_rolls, sweep
from yatzy_math.space.arrays import CELL, LANES, Integers, MeanTable, Space


@compiled
def solve_means(space: Space, sheets: Integers, scratch: Scratch, means: MeanTable, most_saved: int) -> None:
    """Solve sheets that follow each other in a layer, for up to so many saved rolls."""
    pieces, lane, listed = (variable(0) for _ in range(3))  # what the next cell has so far
    for at in loop(sheets.size):
        sheet, slot, legal = sheets[at], variable(0), scratch.legal
        slots, count = space.slots[sheet & space.upper], list_legal(space, sheet, legal[listed:]).size
        for _ in endless():
            first, lanes = listed.get(), minimum(LANES - lane, slots - slot)
            scratch.pieces[pieces].set(sheet=sheet, slot=slot, lane=lane, lanes=lanes, first=first, last=first + count)
            pieces += 1
            slot += lanes
            lane += lanes
            listed += count
            with when((lane == LANES) | (at + 1 == sheets.size)):
                _solve_cell(space, scratch.pieces[:pieces], legal[:listed], lane, scratch, means, most_saved)
                for counter in (pieces, lane, listed):
                    counter.set(0)
            break_if(slot == slots)
            for place in loop(count * (first > 0)):  # the sheet's next cell begins with its endings
                legal[place] = legal[first + place]


def _solve_cell(
    space: Space, pieces: Any, legal: Any, lanes: Any, scratch: Scratch, means: MeanTable, most_saved: Any
) -> None:
    def gather_all(in_hand: Any) -> None:
        for piece in pieces:
            worth = scratch.worth[CELL * piece.first :]
            gather(space, piece.sheet, piece.slot, legal[piece.first : piece.last], means, in_hand, worth)
            with when(piece.lanes < LANES):
                _move_lanes(scratch.worth, piece)

    def keep_mean(saved: Any) -> None:
        place = means.row(pieces[0].sheet, saved) + pieces[0].slot
        for lane in loop(lanes):  # and no others: the next states may be another thread's
            means.values[place + lane] = scratch.lattice[lane]

    def score_again(in_hand: Any) -> None:
        with when(in_hand > scratch.rerolls):
            keep_mean(in_hand - scratch.rerolls - 1)
        gather_all(in_hand)
        score_rolls(legal, scratch)

    gather_all(0)
    sweep(legal, scratch, scratch.rerolls + most_saved, score_again if means.saves else None)
    keep_mean(most_saved)


def gather(space: Space, sheet: Any, first: Any, legal: Any, means: MeanTable, in_hand: Any, worth: Any) -> None:
    """The worth of each legal ending in the eight slots from `first`. Lanes past the last slot hold no meaning."""
    upper, later = sheet & space.upper, Cells(means.values)
    missing = Cells(space.missing[upper])[first]
    fills, row, same_slots = variable(0), variable(0), variable(missing)
    for at in loop(legal.size):
        ending = space.endings[legal[at]]
        with when(ending.fills != fills):  # the endings of a box follow each other, and lead to one sheet
            fills.set(ending.fills)
            row.set(means.row(sheet | fills, in_hand))
            with when(fills & space.upper == 0):  # a lower box leaves the slots as they are
                same_slots.set(later[row + first])
            later.prefetch(row + first + 3 * LANES)  # the next sheets mostly lead to the next rows
        with when(fills & space.upper != 0):
            next_slots, values = space.next_slot[upper, ending.step][first:], means.values[row:]
            bonus = where(ending.rise >= missing, space.bonus, 0.0)
            same_slots.set(bonus + in_lanes([values[next_slots[lane]] for lane in range(LANES)]))
        Cells(worth)[CELL * at] = ending.gain + same_slots


def _move_lanes(worth: Any, piece: Any) -> None:
    """Move the first lanes of a piece's endings to the piece's own, and clear all others."""
    numbers, lane = in_lanes(list(range(LANES))), piece.lane
    is_own = (numbers >= lane) & (numbers < lane + piece.lanes)
    for at in loop(piece.last - 1, piece.first - 1, -1):
        Cells(worth)[CELL * at] = where(is_own, Cells(worth)[CELL * at - lane], 0)
