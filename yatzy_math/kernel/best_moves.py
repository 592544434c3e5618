"""The moves of many positions, when playing for the mean. The lanes of a cell are any eight slots of one sheet.

The rows wait in a sorted queue (see `space.move_table`), so all that are in the same state share one lane of one sweep.
"""

import math
from collections.abc import Callable, Iterator
from typing import Any

from exact_odds.compiling import break_if, compiled, endless, loop, maximum, variable, when
from yatzy_math.kernel.best_play import note_values, noted_worths
from yatzy_math.kernel.lanes import Cells
from yatzy_math.kernel.scratch import Desk
from yatzy_math.kernel.sweep import list_legal, score_rolls, successor
from yatzy_math.space.arrays import CELL, LANES, Floats, Integers, MeanTable, Space
from yatzy_math.space.move_table import MoveTable, read_entry


def noted_cells(
    space: Space, queue: Any, desk: Desk, means: MeanTable, saved_rolls: Callable[[Any], Any] = lambda row: 0
) -> Iterator[tuple[Any, Any, Any]]:
    """Loop over the queue, by as many entries as fit a cell. Give each its lane, and note the values of the outcomes.

    It yields the first entry, the end of the entries, and the legal endings.
    """
    scratch, first = desk.scratch, variable(0)
    for _ in endless():
        break_if(first == queue.size)
        sheet, last, lanes, most_saved = read_entry(queue[first])[0], variable(first), variable(0), variable(0)
        for entry in loop(first, queue.size):
            its_sheet, slot, row = read_entry(queue[entry])
            is_new = (entry == first) | (slot != desk.slots[maximum(lanes - 1, 0)])
            break_if((its_sheet != sheet) | (lanes + is_new > LANES))
            lanes += is_new
            desk.slots[lanes - 1], desk.lanes[entry] = slot, lanes - 1
            most_saved.set(maximum(most_saved, saved_rolls(row)))
            last += 1
        legal = list_legal(space, sheet, scratch.legal[0])
        _note_states(space, sheet, desk.slots[:lanes], legal, desk, means, scratch.rerolls + most_saved)
        yield first.get(), last.get(), legal
        first.set(last)


def _note_states(space: Space, sheet: Any, slots: Any, legal: Any, desk: Desk, means: MeanTable, rerolls: Any) -> None:
    def gather(in_hand: Any) -> None:
        for number in legal:
            Cells(desk.worth)[CELL * number] = 0
            for lane in loop(slots.size):
                after, next_slot, gain = successor(space, sheet, slots[lane], space.endings[number])
                desk.worth[CELL * number + lane] = gain + means.values[means.row(after, in_hand) + next_slot]

    def score_again(in_hand: Any) -> None:
        if means.saves:
            gather(in_hand)
            score_rolls(noted_worths(legal, desk), desk.scratch)
        note_endings(space, legal, desk, in_hand)

    gather(0)
    note_endings(space, legal, desk, 0)
    note_values(legal, desk, rerolls, score_again)


def note_endings(space: Space, legal: Any, desk: Desk, in_hand: Any) -> None:
    """Put each ending's worth in the notes, after the keeps and the rolls. An ending that is not legal gets NaN."""
    noted = Cells(desk.notes[in_hand], CELL * desk.scratch.places.size)
    for number in loop(space.endings.size):
        noted[CELL * number] = math.nan
    for number, worth in noted_worths(legal, desk):
        noted[CELL * number] = worth


def best_outcome(moves: MoveTable, desk: Desk, in_hand: Any, roll: Any, lane: Any) -> Any:
    """The outcome of the roll's first move that ties with its best. With no roll in hand, that is one of its boxes."""
    noted, outcome = desk.notes[in_hand][lane:], variable(0)
    bar = noted[CELL * (desk.keeps.first_roll + roll)]
    for candidate in moves.outcomes[moves.spans[roll, 0] : moves.spans[roll, moves.boxes + (in_hand > 0)]]:
        outcome.set(candidate)
        break_if(noted[CELL * candidate] >= bar)
    return outcome.get()


@compiled
def list_move_values(
    space: Space,
    moves: MoveTable,
    queue: Integers,
    desk: Desk,
    means: MeanTable,
    dice: Integers,
    rolls_left: Integers,
    values: Floats,
) -> None:
    """Give each row in the queue its row of `values` by move."""
    first_box = desk.kept.size
    for row, roll, lane in _noted_rows(space, queue, desk, means, dice):
        by_move, noted = values[row], desk.notes[rolls_left[row]][lane:]
        for move in loop(by_move.size):
            by_move[move] = math.nan
        for move in loop((first_box - 1) * (rolls_left[row] > 0)):
            by_move[move] = noted[CELL * desk.kept[move]]
        for outcome in moves.outcomes[moves.spans[roll, 0] : moves.spans[roll, moves.boxes]]:
            value = noted[CELL * outcome]
            with when(value >= 0):  # and so not NaN
                by_move[first_box + space.endings[outcome - moves.first_ending].box] = value


@compiled
def list_best_moves(
    space: Space,
    moves: MoveTable,
    queue: Integers,
    desk: Desk,
    means: MeanTable,
    dice: Integers,
    rolls_left: Integers,
    best: Integers,
) -> None:
    """Give each row in the queue its `best` move."""
    for row, roll, lane in _noted_rows(space, queue, desk, means, dice):
        outcome = best_outcome(moves, desk, rolls_left[row], roll, lane)
        with when(outcome >= moves.first_ending):
            best[row] = desk.kept.size + space.endings[outcome - moves.first_ending].box
        with when(outcome < moves.first_ending):
            for move in loop(desk.kept.size):
                best[row] = move
                break_if(desk.kept[move] == outcome)


def _noted_rows(space: Space, queue: Any, desk: Desk, means: MeanTable, dice: Any) -> Iterator[tuple[Any, Any, Any]]:
    """Loop over the queue's rows, with the roll and the lane of each. `desk.kept` has each subset of its dice."""
    kept = desk.kept
    for first, last, _ in noted_cells(space, queue, desk, means):
        for entry in loop(first, last):
            row = read_entry(queue[entry])[2]
            for column in loop(dice.shape[1]):
                face = dice[row, column] - 1
                for subset in loop(1 << column):
                    kept[(1 << column) + subset] = desk.keeps.more[kept[subset], face] // CELL
            yield row, kept[kept.size - 1] - desk.keeps.first_roll, desk.lanes[entry]
