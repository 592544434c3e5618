"""The lattice cut into rows, which is how its passes are compiled.

The faces are split into low and high ones, so that a keep is a pair (low dice, high dice). A *row* holds the keeps with
the same low dice, and lists their high dice in one fixed order, by size. A keep's neighbours are then either in its
own row, or at its own place in the row of a neighbour of its low dice. So all rows of one length share their code.

If all faces are low, each row is one keep. That gives the least code, and half of the faces the fastest.
"""

from functools import cache
from itertools import accumulate

import numpy as np

from yatzy_math.space.lattice import Lattice, lattice_of


class LatticeRows:
    """`low` numbers the rows, and `high` the places in a row. Row `n` begins at the cell `starts[n]`."""

    def __init__(self, lattice: Lattice, low_faces: int) -> None:
        self.lattice = lattice
        self.low, self.high = lattice_of(lattice.dice, low_faces), lattice_of(lattice.dice, lattice.faces - low_faces)
        lengths = [self.rolls(len(low)).stop for low in self.low.keeps]
        self.starts = np.array([0, *accumulate(lengths)])
        # The rows by the sizes of the groups alike among their low dice.
        self.kinds: dict[tuple[int, ...], list[int]] = {}
        for row, low in enumerate(self.low.keeps):
            self.kinds.setdefault(tuple(sorted(map(low.count, set(low)))), []).append(row)
        places = {
            (*low, *(low_faces + face for face in high)): start + place
            for low, start, length in zip(self.low.keeps, self.starts, lengths, strict=False)
            for place, high in enumerate(self.high.keeps[:length])
        }
        self.places = np.array([places[keep] for keep in lattice.keeps])

    def rolls(self, size: int) -> range:
        """The places of the rolls in a row of so many low dice. They are its last."""
        return range(*self.high.first_of_size[self.low.dice - size : self.low.dice - size + 2])


@cache
def rows_of(lattice: Lattice, low_faces: int) -> LatticeRows:
    """The rows of a lattice, remembered."""
    return LatticeRows(lattice, low_faces)
