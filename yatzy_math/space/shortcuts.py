"""How a sweep gives each roll the worth of its best box, without trying every box on every roll.

More points in a box are never worth less. So an ending may be offered to any roll that scores at least as much in its
box. A *group* is all rolls with so many dice of one face, or with one total of pips. If each of them scores that much,
the group secures the ending: two fours secure 8 as a pair, 22 pips secure 22 as chance, and no dice at all secure a
zero. A roll starts from the best that its groups secure, and an ending visits only those of its rolls that its group
leaves out. Special rolls, which may be barred from a box, take no shortcut.
"""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from yatzy_math.space.arrays import CELL
from yatzy_math.space.lattice import Lattice
from yatzy_math.space.turn_endings import Endings

SHORTCUT = np.dtype([("group", np.uint32), ("first", np.uint32), ("last", np.uint32), ("special", np.uint32)])
"""For an ending: the address of its group, 0 for no dice or `NO_GROUP`; and the span of the rolls that it visits."""
NO_GROUP = 1


def group_number(lattice: Lattice, face: int, count: int) -> int:
    """The number of the group of so many dice of a face. The empty groups of all faces are number 0."""
    return count and (face - 1) * lattice.dice + count


def pips_group(lattice: Lattice, pips: int) -> int:
    """The number of the group of the rolls with this total. These follow the groups of the faces."""
    return lattice.faces * lattice.dice + pips


@lru_cache(maxsize=64)
def shortcuts_of(endings: Endings, lattice: Lattice) -> tuple[NDArray[Any], NDArray[np.intp]]:
    """A `SHORTCUT` for each ending, and the numbers in the lattice of the rolls that they visit."""
    table, numbers = endings.table, endings.rolls.astype(np.intp) // CELL
    holds, own_rolls = _holds(lattice), [numbers[ending["first"] : ending["last"]] for ending in table]
    ordinary = np.flatnonzero(table["special"] == 0)
    # The fewest points that a roll with each group scores in each box.
    least = np.full((len(endings.rules.boxes), len(holds)), np.inf)
    for at in ordinary:
        box, held = table["box"][at], holds[:, own_rolls[at]].any(axis=1)
        least[box, held] = np.minimum(least[box, held], table["points"][at])

    shortcuts = np.zeros(len(table), SHORTCUT)
    shortcuts["group"], shortcuts["special"] = NO_GROUP, table["special"]
    for at in ordinary:
        spared = holds[:, own_rolls[at]].sum(axis=1) * (least[table["box"][at]] >= table["points"][at])
        if spared[group := spared.argmax()]:
            shortcuts["group"][at], own_rolls[at] = CELL * group, own_rolls[at][~holds[group, own_rolls[at]]]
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
