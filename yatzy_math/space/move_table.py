"""Every move of every roll, as arrays for the kernels that decide positions.

A move leads to an *outcome*: a keep, by its number in the lattice, or an ending, numbered on from the lattice's end.
"""

from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from exact_odds.compiling import often_passed
from yatzy_math.space.arrays import CELL, Integers
from yatzy_math.space.lattice import Lattice, keeps_of, lattice_of
from yatzy_math.space.turn_endings import Endings

ILLEGAL = -1
"""Stands for the outcome, or the points, of a move that is not allowed."""


@often_passed
class MoveTable(NamedTuple):
    """The moves by roll. Rolls are numbered as in `Lattice.rolls`."""

    first_ending: int
    boxes: int
    outcomes: NDArray[np.uint16]  # each roll's endings, legal or not, and then its keeps: the order that settles ties
    spans: NDArray[np.uint32]  # [roll]: where in `outcomes` each box begins, where the keeps begin, and where they end
    kept: NDArray[np.uint16]  # [roll, a bit for each of its sorted dice]: the keep
    throws: NDArray[np.uint16]  # for each keep, the roll that each of the equally likely throws makes of it
    throw_spans: NDArray[np.uint32]  # [keep]: where in `throws` it begins

    def of_roll(self, roll: Any, *, with_keeps: Any = False) -> Any:
        """The outcomes of a roll's endings, legal or not, and perhaps of its keeps."""
        return self.outcomes[self.spans[roll, 0] : self.spans[roll, self.boxes + with_keeps]]


@lru_cache(maxsize=16)
def move_table(endings: Endings) -> MoveTable:
    """The moves that end a turn in these endings."""
    lattice, boxes = lattice_of(endings.rules.dice, endings.rules.faces), len(endings.rules.boxes)
    groups = [[*([] for _ in range(boxes)), [lattice.index[keep] for keep in keeps_of(roll)]] for roll in lattice.rolls]
    for outcome, (box, first, last) in enumerate(endings.table[["box", "first", "last"]].tolist(), len(lattice.keeps)):
        for address in endings.rolls[first:last].tolist():
            groups[address // CELL - lattice.first_roll][box].append(outcome)
    starts = np.cumsum([0, *(len(group) for of_roll in groups for group in of_roll)]).astype(np.uint32)
    spans = starts[(boxes + 1) * np.arange(len(groups))[:, None] + np.arange(boxes + 2)]
    outcomes = np.array([outcome for of_roll in groups for group in of_roll for outcome in group], np.uint16)
    return MoveTable(len(lattice.keeps), boxes, outcomes, spans, _kept(lattice), *_throws(lattice))


def write_entry(sheet: Any, slot: Any, row: Any) -> Any:
    """An entry of a *queue*: a state, and the row that asks about it. Sorting brings equal states together."""
    return sheet << 40 | slot << 32 | row


def read_entry(entry: Any) -> tuple[Any, Any, Any]:
    """The sheet, the slot and the row in an entry of a queue."""
    return entry >> 40, entry >> 32 & 0xFF, entry & 0xFFFFFFFF


def queue_of(sheets: Integers, slots: Integers) -> Integers:
    """The sorted queue of the rows that are in these states."""
    return np.sort(write_entry(sheets, slots, np.arange(len(sheets))))


@cache
def _kept(lattice: Lattice) -> NDArray[np.uint16]:
    kept = np.zeros((len(lattice.rolls), 1), np.int64)
    for faces in np.array(lattice.rolls).T:
        kept = np.hstack([kept, lattice.one_die_more[kept, faces[:, None] - 1]])
    return kept.astype(np.uint16)


@cache
def _throws(lattice: Lattice) -> tuple[NDArray[np.uint16], NDArray[np.uint32]]:
    throws = []
    for number, keep in enumerate(lattice.keeps[: lattice.first_roll]):
        held = np.array([number])
        for _ in range(lattice.dice - len(keep)):
            held = lattice.one_die_more[held].ravel()
        throws.append(held - lattice.first_roll)
    return np.concatenate(throws).astype(np.uint16), np.cumsum([0, *map(len, throws)]).astype(np.uint32)
