"""The best chance of a goal that depends on the final total. The lanes of a cell are eight totals of one state.

    chance[state][total] = sweep(chance[next state][total + gain])

A state's row is a cell of zeros, a window of totals from `lowest[sheet]`, and a cell of ones. Below the window the goal
is lost and above it the goal is safe, so a load that falls outside is moved to the nearer end.
"""

from exact_odds.compiling import compiled, loop, maximum, minimum
from yatzy_math.kernel.lanes import Cells
from yatzy_math.kernel.scratch import Scratch
from yatzy_math.kernel.sweep import Worths, list_legal, successor, sweep
from yatzy_math.space.arrays import LANES, Floats, Integers, RowPlaces, Space


@compiled
def solve_goals(
    space: Space, sheets: Integers, scratch: Scratch, lowest: Integers, rows: RowPlaces, later: Floats, table: Floats
) -> None:
    """Fill the rows of these sheets in `table`, from the next layer's in `later`. Both have a line for each goal."""

    def worths() -> Worths:
        for at in loop(legal.size):
            source = scratch.sources[at]
            yield legal[at], Cells(later[goal])[minimum(maximum(source.shifted + place, source.zeros), source.ones)]

    for sheet in sheets:
        legal, end = list_legal(space, sheet, scratch.legal[0]), rows.width[sheet] - LANES
        for slot in loop(space.slots[sheet & space.upper]):
            for at in loop(legal.size):
                after, next_slot, gain = successor(space, sheet, slot, space.endings[legal[at]])
                zeros = rows.row(after, next_slot)
                shifted, ones = zeros + lowest[sheet] + gain - lowest[after], zeros + rows.width[after] - LANES
                scratch.sources[at].set(shifted=shifted, zeros=zeros, ones=ones)
            for goal in loop(table.shape[0]):
                row = Cells(table[goal], rows.row(sheet, slot))
                for place in loop(LANES, end, LANES):
                    row[place] = sweep(worths(), scratch, scratch.rerolls)
                row[0], row[end] = 0, 1
