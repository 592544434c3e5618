"""How a sweep gives each roll the worth of its best box, without trying every box on every roll.

More points in a box are never worth less. So an ending may be offered to any roll that scores at least as much in its
box. A *group* is all rolls with so many dice of one face, or with one total of pips. If each of them scores that much,
the group secures the ending: two fours secure 8 as a pair, 22 pips secure 22 as chance, and no dice at all secure a
zero. A roll starts from the best that its groups secure, and an ending visits only those of its rolls that its group
leaves out. A roll that a forced joker may bar from a box is in no group.
"""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from yatzy_math.space.arrays import CELL
from yatzy_math.space.lattice import Lattice
from yatzy_math.space.turn_endings import Endings

SHORTCUT = np.dtype([("group", np.uint32), ("first", np.uint32), ("last", np.uint32), ("barred", np.uint32)])
"""For an ending: its group's address or `NO_GROUP`, the span of the rolls that it visits, and if they may be barred."""
NO_GROUP = 1


def group_number(lattice: Lattice, face: int, count: int) -> int:
    """The number of the group of so many dice of a face. The empty groups of all faces are number 0."""
    return count and (face - 1) * lattice.dice + count


def pips_group(lattice: Lattice, pips: int) -> int:
    """The number of the group of the rolls with this total. These follow the groups of the faces."""
    return lattice.faces * lattice.dice + pips


@lru_cache(maxsize=64)
def shortcuts_of(endings: Endings) -> tuple[NDArray[Any], NDArray[np.intp]]:
    """A `SHORTCUT` for each ending, and the numbers in the lattice of the rolls that they visit."""
    table, numbers, holds = endings.table, endings.rolls.astype(np.intp) // CELL, _holds(endings.lattice).copy()
    holds[:, endings.barred] = False
    own_rolls = [numbers[first:last] for first, last in table[["first", "last"]].tolist()]
    least = np.full((len(endings.rules.boxes), holds.shape[1]), np.inf)  # that each roll scores in each box
    for box, points, rolls in zip(table["box"], table["points"], own_rolls, strict=True):
        least[box, rolls] = np.minimum(least[box, rolls], points)

    shortcuts = np.zeros(len(table), SHORTCUT)
    for at, (box, gain, rolls) in enumerate(zip(table["box"], table["gain"], own_rolls, strict=True)):
        falls_short = least[box] < gain
        falls_short[rolls] = False
        spared = holds[:, rolls].sum(axis=1) * ~(holds & falls_short).any(axis=1)
        shortcuts[at] = NO_GROUP, 0, 0, rolls[0] in endings.barred
        if spared[group := spared.argmax()]:
            shortcuts["group"][at], own_rolls[at] = CELL * group, rolls[~holds[group, rolls]]
    counts = np.array([len(rolls) for rolls in own_rolls], np.intp)
    shortcuts["first"], shortcuts["last"] = counts.cumsum() - counts, counts.cumsum()
    return shortcuts, np.concatenate([numbers[:0], *own_rolls])


@lru_cache(maxsize=8)
def _holds(lattice: Lattice) -> NDArray[np.bool_]:
    """By [group, keep], whether the keep holds the group."""
    holds = np.zeros((1 + pips_group(lattice, lattice.faces * lattice.dice), len(lattice.keeps)), bool)
    holds[0] = True
    holds[[pips_group(lattice, sum(roll)) for roll in lattice.rolls], range(lattice.first_roll, holds.shape[1])] = True
    for face in range(1, lattice.faces + 1):
        counts = np.array([keep.count(face) for keep in lattice.keeps])
        for count in range(1, lattice.dice + 1):
            holds[group_number(lattice, face, count)] = counts >= count
    return holds
