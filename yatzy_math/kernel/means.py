"""The expected points still to come. The lanes of a cell are eight slots of one sheet.

The recurrence is

    mean[state] = sweep(gain + mean[next state])
"""

from typing import Any

import numpy as np

from yatzy_math.kernel.cells import add, constant, load, pick, split, store, times
from yatzy_math.kernel.sweep import THROWS, inlined, kernel, list_legal, sweep
from yatzy_math.layout import CELL, LANES, Board, Floats, Integers, Scratch


@inlined
def gather(board: Board, sheet: int, first: int, legal: Any, start: Integers, means: Floats, worth: Floats) -> None:
    """The worth of each legal ending in the eight slots from `first`. Lanes past the last slot hold no meaning."""
    upper = np.uintp(sheet & board.upper)
    missing, bonus = load(board.missing[upper], first), constant(worth, board.bonus)
    for at in range(len(legal)):
        ending = board.endings[legal[at]]
        row = start[np.uintp(sheet | ending.fills)]
        if ending.fills & board.upper:
            earned, _ = split(bonus, constant(worth, ending.rise), missing)
            later = add(earned, pick(means, row, board.next_slot[upper, ending.step, first:]))
        else:  # a lower box leaves the slots as they are
            later = load(means, row + first)
        store(worth, CELL * at, add(constant(worth, ending.gain), later))


@inlined
def keep_means(board: Board, sheet: int, first: int, cell: Any, start: Integers, means: Floats, spare: Floats) -> None:
    """Store the lanes that are slots of this sheet, and no others: the next row may be another thread's."""
    store(spare, 0, times(cell, 1 / THROWS))
    for lane in range(min(LANES, board.slots[sheet & board.upper] - first)):
        means[start[sheet] + first + lane] = spare[lane]


@kernel
def solve_means(board: Board, sheets: Integers, scratch: Scratch, start: Integers, means: Floats) -> None:
    for sheet in sheets:
        legal = scratch.legal[: list_legal(board, sheet, scratch.legal)]
        for first in range(0, board.slots[sheet & board.upper], LANES):
            gather(board, sheet, first, legal, start, means, scratch.worth)
            cell = sweep(board, legal, scratch.worth, scratch.lattice)
            keep_means(board, sheet, first, cell, start, means, scratch.worth)
