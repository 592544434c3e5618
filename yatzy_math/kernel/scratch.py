"""One thread's working space, with the lattice in the form that the kernels read."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from yatzy_math.kernel.passes import Passes, passes_of
from yatzy_math.space.arrays import CELL, LANES, Floats, Integers, MeanTable, Space, aligned_zeros
from yatzy_math.space.lattice import Lattice, keeps_of, tie_order
from yatzy_math.space.lattice_rows import rows_of
from yatzy_math.space.move_table import MoveTable, move_table
from yatzy_math.space.shortcuts import Shortcuts, pips_group, shortcuts_of
from yatzy_math.space.states import States

Addresses = NDArray[np.uint16]

LONG_CARD = 8
"""A card of so many boxes repays the compilation of long rows, which are faster."""

SOURCE = np.dtype([(field, np.int64) for field in ("shifted", "zeros", "ones")])
"""For a goal: where the row after an ending is read, and that row's first and last cell."""


class Scratch(NamedTuple):
    """What a thread sweeps with. Its cells are floats, or integers for the exact sweep."""

    passes: Passes
    rerolls: int  # in a turn that begins with no saved roll
    places: Addresses  # [keep]: where the passes have its cell
    shortcuts: Shortcuts  # with the places of the rolls that they visit
    barred: Addresses  # the places of the rolls that may be barred from a box
    secured: NDArray[Any]  # a cell for each group
    lattice: NDArray[Any]  # a cell for each keep
    visitors: NDArray[np.uint16]  # the endings that have rolls to visit,
    offered: NDArray[Any]  # and a cell for the worth of each
    legal: NDArray[np.uint16]  # for each sheet of a cell, the numbers of its legal endings,
    counts: Integers  # and how many they are
    sources: NDArray[Any]  # of SOURCE, for each legal ending


def new_scratch(states: States, exact: np.dtype[Any] | None = None, *, for_mean: bool = False) -> Scratch:
    """Working space for the turns of these states, in floats or in exact cells of the given type."""
    rules, lattice, endings = states.rules, states.lattice, len(states.space.endings)
    size, kind = (LANES, np.dtype(np.float64)) if exact is None else (1, exact)
    rows = rows_of(lattice, rules.faces // 2 if exact is None and len(rules.boxes) >= LONG_CARD else rules.faces)
    places, shortcuts = _addresses(rows.places), shortcuts_of(states.endings, for_mean)
    secured = aligned_zeros(size * len(shortcuts.blank), kind)
    if for_mean:  # no ending changes the groups of pips, so they are filled once
        secured[:] = shortcuts.blank.repeat(LANES)
        shortcuts = shortcuts._replace(blank=shortcuts.blank[: pips_group(lattice, 1)])
    elif exact is not None:
        shortcuts = shortcuts._replace(blank=shortcuts.blank.astype(int))
    return Scratch(
        passes=passes_of(rows, kind),
        rerolls=rules.rolls - 1,
        places=places,
        shortcuts=shortcuts._replace(visits=places[shortcuts.visits]),
        barred=places[states.endings.barred],
        secured=secured,
        lattice=aligned_zeros(size * len(places), kind),
        visitors=np.zeros(LANES * endings, np.uint16),
        offered=aligned_zeros(size * LANES * endings, kind),
        legal=np.zeros((LANES, endings), np.uint16),
        counts=np.zeros(LANES, np.int64),
        sources=np.zeros(endings, SOURCE),
    )


class Keeps(NamedTuple):
    """A lattice for the kernels that follow the play. They have a keep's cell at `CELL` times its number."""

    first_roll: int
    more: Addresses  # [keep, face]
    chances: Floats  # [roll]: of a first throw
    preferred: Addresses  # the keeps in the order that settles ties
    spans: NDArray[np.uint32]  # the rolls that hold `preferred[rank]` are `holders[spans[rank] : spans[rank + 1]]`
    holders: Addresses


@cache
def keep_arrays(lattice: Lattice) -> Keeps:
    """The `Keeps` of a lattice, remembered."""
    holders = {keep: list[int]() for keep in sorted(lattice.keeps[: lattice.first_roll], key=tie_order)}
    for roll in lattice.rolls:
        for keep in keeps_of(roll):
            holders[keep].append(lattice.index[roll])
    return Keeps(
        first_roll=lattice.first_roll,
        more=_addresses(lattice.one_die_more),
        chances=lattice.ways / lattice.throws,
        preferred=_addresses([lattice.index[keep] for keep in holders]),
        spans=np.cumsum([0, *map(len, holders.values())]).astype(np.uint32),
        holders=_addresses(np.concatenate(list(holders.values()))),
    )


class Desk(NamedTuple):
    """What a thread follows the play with. It notes the value of each outcome (see `space.move_table`)."""

    scratch: Scratch
    keeps: Keeps
    notes: Floats  # [rolls in hand]: a cell for each outcome
    worth: Floats  # a cell for each ending
    chances: Floats  # a cell for each legal ending


def new_desk(states: States) -> Desk:
    """Working space for following the play."""
    endings, levels = len(states.space.endings), states.most_saved(len(states.layers) - 2) + states.rules.rolls
    notes = aligned_zeros(levels * LANES * (len(states.lattice.keeps) + endings)).reshape(levels, -1)
    worth, chances = aligned_zeros(LANES * endings), aligned_zeros(LANES * endings)
    return Desk(new_scratch(states), keep_arrays(states.lattice), notes, worth, chances)


class Queue(NamedTuple):
    """Sorted `entries` that wait for their moves (see `space.move_table`), with all that deciding them takes."""

    entries: Integers
    space: Space
    moves: MoveTable
    means: MeanTable
    desk: Desk
    slots: Integers  # [lane]
    lanes: Integers  # [entry]: the lane of its state
    kept: Integers  # [a bit for each die]: the keep, for the dice at hand


def new_queue(states: States, means: MeanTable, entries: Integers) -> Queue:
    """One thread's part of a queue."""
    slots, lanes, kept = (np.zeros(size, np.int64) for size in (LANES, len(entries), 2**states.rules.dice))
    return Queue(entries, states.space, move_table(states.endings), means, new_desk(states), slots, lanes, kept)


def _addresses(keeps: Any) -> Addresses:
    return np.asarray(CELL * np.asarray(keeps), np.uint16)
