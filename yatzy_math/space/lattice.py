"""The lattice of keeps: the ways to hold any number of the dice, of which the last are the rolls.

Five dice of six faces have 462 keeps with 252 rolls, and six dice have 924 with 462.
"""

from functools import cache
from itertools import accumulate, combinations
from math import factorial, prod

import numpy as np

from yatzy_math.dice import Dice, ways_to_hold


class Lattice:
    """The keeps, numbered by size and, within a size, by their number of different faces.

    A keep has a neighbour with one die more for each face, and one with a die fewer for each of its different faces.
    """

    def __init__(self, dice: int, faces: int) -> None:
        self.dice, self.faces = dice, faces
        by_size = [ways_to_hold(size, faces) for size in range(dice + 1)]
        self.keeps = tuple(keep for keeps in by_size for keep in keeps)
        self.index = {keep: index for index, keep in enumerate(self.keeps)}
        # Keeps of a size are numbered from first_of_size[size] up to first_of_size[size + 1].
        self.first_of_size = (0, *accumulate(map(len, by_size)))
        self.first_roll, self.rolls = self.first_of_size[dice], by_size[dice]
        # How many of the ordered throws show each roll.
        self.throws: int = faces**dice
        self.ways = np.array([orders(roll) for roll in self.rolls])
        self.one_die_more = np.array([self._one_die_more(keep) for keep in self.keeps[: self.first_roll]])
        self.one_die_fewer = np.array([self._one_die_fewer(keep) for keep in self.keeps])

    def _one_die_more(self, keep: Dice) -> list[int]:
        return [self.index[tuple(sorted((*keep, face)))] for face in range(1, self.faces + 1)]

    def _one_die_fewer(self, keep: Dice) -> list[int]:
        """The smaller neighbours, filled up to one for each die with the empty keep, which every keep holds."""
        smaller = [self.index[keep[:at] + keep[at + 1 :]] for at in sorted({keep.index(face) for face in keep})]
        return smaller + [0] * (self.dice - len(smaller))


@cache
def lattice_of(dice: int, faces: int) -> Lattice:
    """The one lattice of these dice."""
    return Lattice(dice, faces)


def tie_order(keep: Dice) -> tuple[int, Dice]:
    """Of keeps that tie, the larger comes first, and then the one with the lower dice."""
    return -len(keep), keep


@cache
def keeps_of(roll: Dice) -> tuple[Dice, ...]:
    """Every keep that leaves some of these dice to roll, in the order that settles ties."""
    return tuple(sorted({keep for size in range(len(roll)) for keep in combinations(roll, size)}, key=tie_order))


def orders(dice: Dice) -> int:
    """In how many orders these dice can be thrown."""
    return factorial(len(dice)) // prod(factorial(dice.count(face)) for face in set(dice))
