"""How a sweep gives each roll the worth of its best box, without trying every box on every roll.

More points in a box are never worth less. So an ending may be offered to any roll that scores at least as much in its
box. A *group* is all rolls with so many dice of one face, or with one total of pips. If each of them scores that much,
the group secures the ending: two fours secure 8 as a pair, 22 pips secure 22 as chance, and no dice at all secure a
zero. An ending then visits only those of its rolls that its group leaves out. A roll starts from

    max(secured[its dice of each face], secured[its pips] + secured[the most that it has alike])

The last term is 0, except for the mean. There a point is worth 1 whatever follows, so `secured[pips]` is just the pips,
and one ending serves a whole box that pays the pips for so many alike: it offers the points to come after that box.
"""

from functools import lru_cache
from itertools import compress, product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from yatzy_math.space.arrays import CELL
from yatzy_math.space.lattice import Lattice
from yatzy_math.space.turn_endings import Endings

SHORTCUT = np.dtype([("group", np.uint32), ("first", np.uint32), ("last", np.uint32), ("barred", np.uint32)])
"""For an ending: its group's address or `NO_GROUP`, the span of its visits, and whether their rolls may be barred."""
NO_GROUP = 1


class Shortcuts(NamedTuple):
    """The endings that a sweep needs, and how they reach their rolls."""

    endings: NDArray[Any]  # of ENDING
    by_ending: NDArray[Any]  # of SHORTCUT
    visits: NDArray[Any]  # rolls, by their numbers in the lattice
    blank: NDArray[Any]  # [group]: what it holds before any ending


def face_group(lattice: Lattice, face: int, count: int) -> int:
    """The number of the group of so many dice of a face. Group 0 has no dice."""
    return (face - 1) * lattice.dice + count


def alike_group(lattice: Lattice, count: int) -> int:
    """The number of the group of so many dice of any face."""
    return lattice.faces * lattice.dice + count


def pips_group(lattice: Lattice, pips: Any) -> Any:
    """The number of the group of the rolls with this total."""
    return (lattice.faces + 1) * lattice.dice + pips


@lru_cache(maxsize=64)
def shortcuts_of(endings: Endings, for_mean: bool) -> Shortcuts:
    """The shortcuts, remembered. A roll that a forced joker may bar from a box takes none."""
    lattice, table, holds = endings.lattice, endings.table, _holds(endings.lattice)
    holds[:, endings.barred] = False
    visits = [endings.rolls[first:last] // CELL for first, last in table[["first", "last"]].tolist()]
    least = np.full((len(endings.rules.boxes), len(lattice.keeps)), np.inf)  # that each roll scores in each box
    for box, points, own in zip(table["box"], table["points"], visits, strict=True):
        least[box, own] = np.minimum(least[box, own], points)

    shortcuts, usable = np.zeros(len(table), SHORTCUT), holds.copy()
    usable[alike_group(lattice, 1) : None if for_mean else pips_group(lattice, 1)] = False
    for at, (box, gain, own) in enumerate(zip(table["box"], table["gain"], visits, strict=True)):
        falls_short = least[box] < gain
        falls_short[own] = False
        spared = usable[:, own].sum(axis=1) * ~(usable & falls_short).any(axis=1)
        shortcuts[at] = NO_GROUP, 0, 0, own[0] in endings.barred
        if spared[group := spared.argmax()]:
            shortcuts["group"][at], visits[at] = CELL * group, own[~holds[group, own]]
    lengths = np.array([len(own) for own in visits], int)
    shortcuts["first"], shortcuts["last"] = lengths.cumsum() - lengths, lengths.cumsum()
    found = Shortcuts(table, shortcuts, np.concatenate([np.zeros(0, int), *visits]), np.zeros(len(holds)))
    return _without_repeats(_by_pips(found, lattice, holds, least)) if for_mean else found


def _by_pips(found: Shortcuts, lattice: Lattice, holds: NDArray[Any], least: NDArray[Any]) -> Shortcuts:
    """Leave one ending for all the points of a box that pays the pips for so many alike."""
    table, shortcuts, needed = found.endings.copy(), found.by_ending.copy(), np.ones(len(found.endings), bool)
    pips = np.array([sum(keep) for keep in lattice.keeps])
    plain = (table["gain"] == table["points"]) & (table["points"] > 0) & (shortcuts["barred"] == 0)
    for box, count in product(range(len(least)), range(1, lattice.dice)):
        if (least[box] == pips * holds[alike_group(lattice, count)])[holds[0]].all():
            first, *others = np.flatnonzero(plain & (table["box"] == box))
            table["gain"][first], needed[others] = 0, False
            shortcuts[first] = CELL * alike_group(lattice, count), 0, 0, 0
    blank = [0] * alike_group(lattice, 1) + [-np.inf] * lattice.dice + [*range(1, pips.max() + 1)]
    return Shortcuts(table[needed], shortcuts[needed], found.visits, np.array(blank))


def _without_repeats(found: Shortcuts) -> Shortcuts:
    """Drop a joker's ending that visits no roll, if one that only needs its box open makes the same offer."""
    table, shortcuts = found.endings, found.by_ending
    offers = list(zip(table[["box", "points", "gain"]].tolist(), shortcuts["group"].tolist(), strict=True))
    is_sure = table["tested"] == table["fills"]
    sure = set(compress(offers, is_sure))
    needed = is_sure | (shortcuts["first"] < shortcuts["last"]) | np.array([each not in sure for each in offers], bool)
    return found._replace(endings=table[needed], by_ending=shortcuts[needed])


def _holds(lattice: Lattice) -> NDArray[np.bool_]:
    """By [group, keep], whether the keep is a roll of the group."""
    holds = np.zeros((1 + pips_group(lattice, lattice.faces * lattice.dice), len(lattice.keeps)), bool)
    for number, roll in enumerate(lattice.rolls, lattice.first_roll):
        holds[0, number] = holds[pips_group(lattice, sum(roll)), number] = True
        for at, face in enumerate(roll):
            count = roll[: at + 1].count(face)
            holds[face_group(lattice, face, count), number] = holds[alike_group(lattice, count), number] = True
    return holds
