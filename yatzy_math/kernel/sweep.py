"""One turn, as one sweep: score each roll, pass down and up the lattice for each reroll, and take the mean.

With k rolls in hand, a roll is worth the better of its best box and its best keep:

    best[k][roll] = max(worth[k][ending] for its endings, mean[k][keep] for its keeps)
    mean[k][keep] = the mean of best[k - 1] over the rolls that the keep can become

Where unused rolls are saved, an ending's worth depends on k, and the rolls are scored again for each k. Elsewhere
best[k - 1] stands in for the boxes, which gives the same maximum.
"""

from collections.abc import Callable, Iterator
from typing import Any

from exact_odds.compiling import break_if, call, loop, maximum, variable, when
from yatzy_math.kernel.lanes import Cells
from yatzy_math.kernel.scratch import Scratch
from yatzy_math.space.arrays import CELL, LANES, Space
from yatzy_math.space.shortcuts import NO_GROUP

Worths = Iterator[tuple[Any, Any]]
"""A compiled loop over the legal endings, which gives the number and the worth of each."""


def sweep(worths: Worths, scratch: Scratch, rerolls: Any, score_again: Callable[[Any], None] | None = None) -> Any:
    """The value of a turn played best.

    `score_again(k)` is for saved rolls, and comes when the keeps hold mean[k]. No worth may be negative, and more
    points in a box must never be worth less. In exact cells, the value comes times `faces ** (dice * rolls)`.
    """
    passes, lattice = scratch.passes, scratch.lattice
    score_rolls(worths, scratch)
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


def score_rolls(worths: Worths, scratch: Scratch) -> None:
    """Give each roll the worth of its best box: first what its groups secure, then its visits (see `shortcuts`)."""
    lattice, secured, offered = Cells(scratch.lattice), Cells(scratch.secured), Cells(scratch.offered)
    shortcuts, visitors = scratch.shortcuts, variable(0)
    for group in loop(shortcuts.blank.size):
        secured[CELL * group] = shortcuts.blank[group]
    for number, worth in worths:
        shortcut = shortcuts.by_ending[number]
        with when(shortcut.group != NO_GROUP):
            secured[shortcut.group] = maximum(secured[shortcut.group], worth)
        with when(shortcut.first < shortcut.last):
            scratch.visitors[visitors], offered[CELL * visitors] = number, worth
            visitors += (shortcut.barred > 0) | (worth > secured[0]).any()  # all other rolls have that much anyway
    call(scratch.passes.start_rolls, scratch.secured, scratch.lattice)
    for address in scratch.barred:
        lattice[address] = 0
    for at in loop(visitors):
        shortcut, worth = shortcuts.by_ending[scratch.visitors[at]], offered[CELL * at]
        for address in shortcuts.visits[shortcut.first : shortcut.last]:
            lattice[address] = maximum(lattice[address], worth)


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
    bonus = space.bonus * (ending.rise >= space.missing[upper, LANES + slot])
    return sheet | ending.fills, space.next_slot[upper, ending.step, LANES + slot], ending.gain + bonus
