"""The chance of each way to end a turn, when playing for the mean.

The sweep runs as usual, but notes its values on the way. Then probability flows forward through the lattice: each
roll hands its chance to its first move that ties with the best, and each keep spreads its chance over the next roll.
"""

from collections.abc import Callable
from typing import Any

from exact_odds.compiling import call, loop, variable, when, where
from yatzy_math.kernel.lanes import Cells
from yatzy_math.kernel.scratch import Desk, Keeps
from yatzy_math.kernel.sweep import Worths, score_rolls
from yatzy_math.space.arrays import CELL, TIE, Space


def noted_worths(legal: Any, desk: Desk) -> Worths:
    """The worths that `desk.worth` holds."""
    return ((number, Cells(desk.worth)[CELL * number]) for number in legal)


def note_values(legal: Any, desk: Desk, rerolls: Any, on_keeps: Callable[[Any], None] = lambda k: None) -> None:
    """The passes of `sweep`, which fill `desk.notes[rolls in hand]` with a cell for each keep and each roll.

    A keep gets its value, or 0 with no roll in hand. A roll gets the least value that ties with its best move.
    """
    scratch, first_roll = desk.scratch, desk.keeps.first_roll
    lattice, places = Cells(scratch.lattice), scratch.places
    score_rolls(noted_worths(legal, desk), scratch)
    for in_hand in loop(rerolls + 1):
        noted = Cells(desk.notes[in_hand])
        with when(in_hand > 0):
            call(scratch.passes.go_down, scratch.lattice)
            for keep in loop(first_roll):
                noted[CELL * keep] = lattice[places[keep]]
            on_keeps(in_hand)
            call(scratch.passes.go_up, scratch.lattice)
        for roll in loop(first_roll, places.size):
            noted[CELL * roll] = lattice[places[roll]] - TIE


def follow_best_play(space: Space, legal: Any, desk: Desk) -> None:
    """After `note_values`, put each legal ending's chance in `desk.chances`."""
    keeps, scratch = desk.keeps, desk.scratch
    flow, chances, worth = Cells(scratch.lattice), Cells(desk.chances), Cells(desk.worth)
    for roll in loop(keeps.chances.size):
        flow[CELL * (keeps.first_roll + roll)] = keeps.chances[roll]
    for at in loop(legal.size):
        chances[CELL * at] = 0
    for in_hand in loop(scratch.rerolls, -1, -1):
        noted = Cells(desk.notes[in_hand])
        for at in loop(legal.size):
            ending = space.endings[legal[at]]
            chances[CELL * at] += _take(flow, noted, worth[CELL * legal[at]], space.rolls[ending.first : ending.last])
        with when(in_hand > 0):
            for rank in loop(keeps.first_roll):
                keep, holders = keeps.preferred[rank], keeps.holders[keeps.spans[rank] : keeps.spans[rank + 1]]
                flow[keep] = _take(flow, noted, noted[keep], holders)
            roll_again(keeps, flow)


def roll_again(keeps: Keeps, flow: Cells) -> None:
    """Spread each keep's chance over the rolls that can follow, one die at a time."""
    of_a_face = 1.0 / keeps.more.shape[1]
    for keep in loop(keeps.first_roll):
        share = flow[CELL * keep] * of_a_face
        with when((share > 0).any()):
            for address in keeps.more[keep]:
                flow[address] += share


def _take(flow: Cells, noted: Cells, value: Any, rolls: Any) -> Any:
    """Take their chance from those of the rolls for which a move of this value ties with the best."""
    taken = variable(flow.of(0))
    # Keeping no dice is open to every roll, so a move that is clearly worse than that is never made.
    with when((value + 2 * TIE > noted[0]).any()):
        for address in rolls:
            chance = flow[address]
            chosen = where(value >= noted[address], chance, 0)
            flow[address] = chance - chosen
            taken += chosen
    return taken
