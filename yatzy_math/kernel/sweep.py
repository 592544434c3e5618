"""One turn, as one sweep: score each roll, pass down and up the lattice for each reroll, and take the mean.

With k rolls in hand, a roll is worth the better of its best box and its best keep:

    best[k][roll] = max(worth[k][ending] for its endings, mean[k][keep] for its keeps)
    mean[k][keep] = the mean of best[k - 1] over the rolls that the keep can become

Where unused rolls are saved, an ending's worth depends on k, and the rolls are scored again for each k. Elsewhere
best[k - 1] stands in for the boxes, which gives the same maximum.
"""

from collections.abc import Callable
from typing import Any

from exact_odds.compiling import break_if, call, loop, maximum, variable, when
from yatzy_math.kernel.lanes import Cells
from yatzy_math.kernel.scratch import Scratch
from yatzy_math.space.arrays import CELL, Space
from yatzy_math.space.shortcuts import NO_GROUP


def sweep(legal: Any, scratch: Scratch, rerolls: Any, score_again: Callable[[Any], None] | None = None) -> Any:
    """The value of a turn played best, from the worth of each legal ending in `scratch.worth`.

    `score_again(k)` is for saved rolls, and comes when the keeps hold mean[k]. No worth may be negative, and more
    points in a box must never be worth less. In exact cells, the value comes times `faces ** (dice * rolls)`.
    """
    passes, lattice = scratch.passes, scratch.lattice
    score_rolls(legal, scratch)
    for in_hand in loop(1, rerolls + 2):
        call(passes.go_down, lattice)
        break_if(in_hand > rerolls)
        if score_again:
            score_again(in_hand)
        else:  # one pass can do the work of the last two
            with when(in_hand == rerolls):
                call(passes.go_up_to_mean, lattice)
            break_if(in_hand == rerolls)
        call(passes.go_up, lattice)
    return Cells(lattice)[0]


def score_rolls(legal: Any, scratch: Scratch) -> None:
    """Give each roll the worth of its best box, by way of the `shortcuts`."""
    lattice, worth = Cells(scratch.lattice), Cells(scratch.worth)
    _secure(legal, scratch)
    call(scratch.passes.start_rolls, scratch.secured, scratch.lattice)
    for address in scratch.special:
        lattice[address] = 0
    always_secured = Cells(scratch.secured)[0]
    for at in loop(legal.size):
        shortcut = scratch.shortcuts[legal[at]]
        with when(shortcut.first < shortcut.last):
            value = worth[CELL * at]
            with when((shortcut.special > 0) | (value > always_secured).any()):
                for address in scratch.visits[shortcut.first : shortcut.last]:
                    lattice[address] = maximum(lattice[address], value)


def _secure(legal: Any, scratch: Scratch) -> None:
    """Give each group the worth of the best ending that it secures."""
    secured, worth = Cells(scratch.secured), Cells(scratch.worth)
    for group in loop(0, CELL * scratch.groups, CELL):
        secured[group] = 0
    for at in loop(legal.size):
        group = scratch.shortcuts[legal[at]].group
        with when(group != NO_GROUP):
            secured[group] = maximum(secured[group], worth[CELL * at])


def list_legal(space: Space, sheet: Any, legal: Any) -> Any:
    """Write the numbers of the endings that the sheet allows into `legal`, and give that part of it."""
    count = variable(0)
    for number in loop(space.endings.size):
        legal[count] = number
        count += is_legal(space.endings[number], sheet)
    return legal[: count.get()]


def is_legal(ending: Any, sheet: Any) -> Any:
    """Whether the sheet allows the ending."""
    return sheet & ending.tested == ending.wanted


def successor(space: Space, sheet: Any, slot: Any, ending: Any) -> tuple[Any, Any, Any]:
    """The sheet and the slot after an ending, and the points that it gains with both bonuses."""
    upper = sheet & space.upper
    bonus = space.bonus * (ending.rise >= space.missing[upper, slot])
    return sheet | ending.fills, space.next_slot[upper, ending.step, slot], ending.gain + bonus
