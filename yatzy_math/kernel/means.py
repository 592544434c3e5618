"""The expected points still to come. The lanes of a cell are eight slots of one sheet.

mean[state] = sweep(gain + mean[next state])
"""

from typing import Any

import numpy as np

from yatzy_math.kernel.cells import add, constant, load, store
from yatzy_math.kernel.sweep import inlined, kernel, list_legal, successor, sweep
from yatzy_math.layout import CELL, LANES, Board, Floats, Integers, Scratch


@inlined
def gather(board: Board, sheet: int, first: int, legal: Any, start: Integers, means: Floats, worth: Floats) -> None:
    """The worth of each legal ending in the eight slots from `first`. Lanes past the last slot hold no meaning."""
    last = board.slots[sheet & board.upper] - 1
    for at in range(len(legal)):
        ending = board.endings[legal[at]]
        row = start[sheet | ending.fills]
        if ending.fills & board.upper:
            for lane in range(LANES):
                _, slot, gain = successor(board, sheet, min(first + lane, last), ending)
                worth[np.uintp(CELL * at + lane)] = gain + means[np.uintp(row + slot)]
        else:  # a lower box leaves the slots as they are
            store(worth, CELL * at, add(constant(worth, ending.gain), load(means, row + first)))


@inlined
def keep_means(board: Board, sheet: int, first: int, cell: Any, start: Integers, means: Floats, spare: Floats) -> None:
    """Store the lanes that are slots of this sheet, and no others: the next row may be another thread's."""
    store(spare, 0, cell)
    for lane in range(min(LANES, board.slots[sheet & board.upper] - first)):
        means[start[sheet] + first + lane] = spare[lane]


@kernel
def solve_means(board: Board, sheets: Integers, scratch: Scratch, start: Integers, means: Floats) -> None:
    for sheet in sheets:
        legal = scratch.legal[: list_legal(board, sheet, scratch.legal)]
        for first in range(0, board.slots[sheet & board.upper], LANES):
            gather(board, sheet, first, legal, start, means, scratch.worth)
            cell = sweep(board, legal, scratch.worth, scratch.lattice, scratch.weights)
            keep_means(board, sheet, first, cell, start, means, scratch.worth)
