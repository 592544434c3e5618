"""What the rest of a game brings when playing for the mean: the distribution of its points, and figures for each box.

    chance[state][points] = sum over the endings of their chance * chance[next state][points - gain]

Each state has a row in `table`, made from the rows of the next layer in `later`.
"""

from typing import Any

from exact_odds.compiling import call, compiled, loop, minimum, when
from yatzy_math.kernel.best_play import follow_best_play, note_values
from yatzy_math.kernel.lanes import Cells
from yatzy_math.kernel.scratch import Desk
from yatzy_math.kernel.solve_means import mean_worths
from yatzy_math.kernel.sweep import list_legal, successor
from yatzy_math.space.arrays import (
    BONUS_CHANCE,
    BOX_FIGURES,
    CELL,
    EXTRA_CHANCE,
    EXTRA_MEAN,
    LANES,
    Floats,
    Integers,
    MeanTable,
    RowPlaces,
    Space,
)


@compiled
def solve_distributions(
    space: Space,
    sheets: Integers,
    desk: Desk,
    means: MeanTable,
    by_box: bool,
    rows: RowPlaces,
    later: Floats,
    table: Floats,
) -> None:
    """A row is the distribution of the points to come or, with `by_box`, the figures that `arrays` lists."""
    scratch = desk.scratch
    for sheet in sheets:
        legal = list_legal(space, sheet, scratch.legal[0])
        slots, width = space.slots[sheet & space.upper], rows.width[sheet]
        for first in loop(0, slots, LANES):
            for number, worth in mean_worths(space, sheet, first, legal, means, 0):
                Cells(desk.worth)[CELL * number] = worth
            note_values(legal, desk, scratch.rerolls)
            call(scratch.passes.go_down, scratch.lattice)
            lanes = minimum(LANES, slots - first)
            for lane in loop(lanes):
                means.values[means.row(sheet, 0) + first + lane] = scratch.lattice[lane]
            follow_best_play(space, legal, desk)
            for lane in loop(lanes):
                row = table[rows.row(sheet, first + lane) :]
                for place in loop(0, width, LANES):
                    Cells(row)[place] = 0
                for at in loop(legal.size):
                    chance, ending = desk.chances[CELL * at + lane], space.endings[legal[at]]
                    with when(chance > 0):
                        after, next_slot, gain = successor(space, sheet, first + lane, ending)
                        source, shift = later[rows.row(after, next_slot) :], 0 if by_box else gain
                        # Rows end in a spare cell of zeros for the last one to run into.
                        for place in loop(0, minimum(rows.width[after], width - shift) - LANES, LANES):
                            Cells(row, shift)[place] += Cells(source)[place] * chance
                        if by_box:
                            _add_figures(row, source, ending, gain, chance)


def _add_figures(row: Any, source: Any, ending: Any, gain: Any, chance: Any) -> None:
    """Add what this turn's ending means for its box and for the bonuses."""
    row[BOX_FIGURES + 2 * ending.box] += chance * ending.points
    row[BOX_FIGURES + 2 * ending.box + 1] += chance * (ending.points == 0)
    row[BONUS_CHANCE] += chance * (gain > ending.gain)
    with when(ending.gain > ending.points):
        row[EXTRA_MEAN] += chance * (ending.gain - ending.points)
        row[EXTRA_CHANCE] += chance * (1 - source[EXTRA_CHANCE])
