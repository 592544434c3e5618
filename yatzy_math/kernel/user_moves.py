"""What a user's policy needs around it: the positions that it reaches, their points, and where its moves lead."""

from exact_odds.compiling import compiled, loop, minimum, variable, when, where
from yatzy_math.kernel.best_play import roll_again
from yatzy_math.kernel.lanes import Cells
from yatzy_math.kernel.scratch import Keeps
from yatzy_math.kernel.sweep import is_legal
from yatzy_math.space.arrays import CELL, LANES, Floats, Integers, Space
from yatzy_math.space.move_table import ILLEGAL, MoveTable


@compiled
def list_points(space: Space, moves: MoveTable, sheets: Integers, rolls: Integers, points: Integers) -> None:
    """Give each position the points that each box would hold."""
    for row in loop(rolls.size):
        by_box, sheet = points[row], sheets[row]
        for box in loop(by_box.size):
            by_box[box] = ILLEGAL
        for outcome in moves.of_roll(rolls[row]):
            ending = space.endings[outcome - moves.first_ending]
            by_box[ending.box] += (ending.points - ILLEGAL) * is_legal(ending, sheet)  # at most one of a box is


@compiled
def list_outcomes(
    space: Space,
    moves: MoveTable,
    sheets: Integers,
    rolls: Integers,
    rolls_left: int,
    chosen: Integers,
    outcomes: Integers,
) -> None:
    """Give each position the outcome of its chosen move, which may be any number."""
    first_box = moves.kept.shape[1]
    for row in loop(rolls.size):
        move, roll, found = chosen[row], rolls[row], variable(ILLEGAL)
        with when((move >= 0) & (move < first_box - 1) & (rolls_left > 0)):
            found.set(moves.kept[roll, move])
        with when((move >= first_box) & (move < first_box + moves.boxes)):
            box = move - first_box
            for outcome in moves.outcomes[moves.spans[roll, box] : moves.spans[roll, box + 1]]:
                found.set(where(is_legal(space.endings[outcome - moves.first_ending], sheets[row]), outcome, found))
        outcomes[row] = found


@compiled
def list_all_outcomes(
    space: Space, moves: MoveTable, sheets: Integers, rolls: Integers, rolls_left: int, outcomes: Integers
) -> None:
    """Give each position the outcome of every move."""
    first_box = moves.kept.shape[1]
    for row in loop(rolls.size):
        by_move, roll = outcomes[row], rolls[row]
        for move in loop(by_move.size):
            by_move[move] = ILLEGAL
        with when(rolls_left > 0):
            for move in loop(first_box - 1):
                by_move[move] = moves.kept[roll, move]
        for outcome in moves.of_roll(roll):
            ending = space.endings[outcome - moves.first_ending]
            with when(is_legal(ending, sheets[row])):
                by_move[first_box + ending.box] = outcome


@compiled
def list_rolls(keeps: Keeps, flow: Floats, kept: Floats, owners: Integers, rolls: Integers, chances: Floats) -> int:
    """From the chance of each keep by state, list the rolls that can follow, with their states and chances; count them.

    `flow` is working space, with a cell for each keep and roll. Its lanes are eight states.
    """
    count = variable(0)
    for first in loop(0, kept.shape[0], LANES):
        lanes = minimum(LANES, kept.shape[0] - first)
        for address in loop(0, flow.size, CELL):
            Cells(flow)[address] = 0
        for lane in loop(lanes):
            for keep in loop(keeps.first_roll):
                flow[CELL * keep + lane] = kept[first + lane, keep]
        roll_again(keeps, Cells(flow))
        for lane in loop(lanes):
            for roll in loop(keeps.chances.size):
                chance = flow[CELL * (keeps.first_roll + roll) + lane]
                owners[count], rolls[count], chances[count] = first + lane, roll, chance
                count += chance > 0
    return count  # type: ignore[no-any-return]
