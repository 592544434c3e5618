"""The arrays through which the rules reach the compiled sweeps."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from exact_odds.compiling import often_passed

LANES = 8
"""Floats in a cell."""
CELL = 8
"""The step between the addresses of two cells."""
_CACHE_LINE = 64

TIE = 1e-11
"""Moves within this of the best are tied."""

# A row of figures by box begins with three for the bonuses. Then each box has its mean and its chance of 0.
BONUS_CHANCE, EXTRA_CHANCE, EXTRA_MEAN, BOX_FIGURES = range(4)

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

ENDING = np.dtype(
    [
        ("box", np.int32),  # its place on the card
        ("points", np.int32),  # written in the box
        ("gain", np.int32),  # the points and any extra bonus
        ("rise", np.int32),  # of the upper subtotal
        ("step", np.uint32),  # its place in Endings.steps
        ("fills", np.int32),  # the bits that it sets
        ("tested", np.int32),  # it is legal if the tested bits are ...
        ("wanted", np.int32),  # ... exactly these
        ("first", np.uint32),  # its rolls are Space.rolls[first:last]
        ("last", np.uint32),
    ]
)
"""One way to end a turn."""


@often_passed
class Space(NamedTuple):
    """A rule set, and the states that play can reach. A state is a *sheet* and a *slot*: see `States`."""

    endings: NDArray[Any]  # of ENDING, in card order
    rolls: NDArray[np.uint16]  # lattice addresses
    upper: int  # the bits of the upper boxes, which are the lowest
    bonus: int
    slots: Integers  # [upper bits]: how many slots there are
    missing: Floats  # [upper bits, LANES + slot]: points short of the bonus; infinite once it is earned or lost
    next_slot: NDArray[np.uint8]  # [upper bits, step, LANES + slot]. Both have a cell to spare at each end of a row


class RowPlaces(NamedTuple):
    """Where the states lie in the table of their layer: a slot's row begins at `start + slot * width`, by sheet."""

    start: Integers
    width: Integers

    def row(self, sheet: Any, slot: Any) -> Any:
        """Where the row of a state begins."""
        return self.start[sheet] + slot * self.width[sheet]


class MeanTable(NamedTuple):
    """The expected points still to come. A layer has all its states for 0 saved rolls, then for 1, and so on."""

    saves: bool
    start: Integers  # [sheet]
    layer_size: Integers  # [sheet]: the states in its layer, where the rules save rolls
    values: Floats  # with a cell to spare at each end

    def row(self, sheet: Any, saved: Any) -> Any:
        """Where the slots of a sheet begin, with so many saved rolls."""
        return self.start[sheet] + saved * self.layer_size[sheet] if self.saves else self.start[sheet]


def whole_cells(floats: Any) -> Any:
    """A number of floats, or an array of such numbers, rounded up to fill its last cell."""
    return -(-floats // LANES) * LANES


def exact_cell(words: int) -> np.dtype[Any]:
    """The type of an unsigned integer of so many 64-bit words."""
    return np.dtype([("words", np.uint64, (words,))])


def aligned_zeros(length: int, dtype: Any = np.float64) -> NDArray[Any]:
    """Zeros that begin on a cache line, so that no cell of floats straddles two."""
    size = length * np.dtype(dtype).itemsize
    block = np.zeros(size + _CACHE_LINE, np.uint8)
    skip = -block.ctypes.data % _CACHE_LINE
    return np.asarray(block[skip : skip + size].view(dtype))
