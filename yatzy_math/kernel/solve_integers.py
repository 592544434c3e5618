"""The expected points still to come, exactly. A cell is one integer, and nothing is rounded.

With n turns to go, a cell holds `faces ** (dice * rolls * n)` times the mean, since a turn throws at most
`dice * rolls` dice. `unit` is one point on the scale of the next layer.
"""

from typing import Any

from exact_odds.compiling import compiled, loop
from yatzy_math.kernel.lanes import Cells
from yatzy_math.kernel.scratch import Scratch
from yatzy_math.kernel.sweep import Worths, list_legal, successor, sweep
from yatzy_math.space.arrays import CELL, Integers, Space


@compiled
def solve_integers(
    space: Space, sheets: Integers, scratch: Scratch, start: Integers, unit: Any, later: Any, table: Any
) -> None:
    """Fill the cells of these sheets in `table`, from the next layer's in `later`."""

    def worths() -> Worths:
        for number in legal:
            after, next_slot, gain = successor(space, sheet, slot, space.endings[number])
            yield number, Cells(unit)[0] * gain + Cells(later)[CELL * (start[after] + next_slot)]

    for sheet in sheets:
        legal = list_legal(space, sheet, scratch.legal[0])
        for slot in loop(space.slots[sheet & space.upper]):
            Cells(table)[CELL * (start[sheet] + slot)] = sweep(worths(), scratch, scratch.rerolls)
