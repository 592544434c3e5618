"""The moves of many positions, when playing for the mean. The lanes of a cell are any eight slots of one sheet.

The rows wait in a sorted queue (see `space.move_table`), so all that are in the same state share one lane of one sweep.
"""

import math
from collections.abc import Callable, Iterator
from typing import Any

from exact_odds.compiling import break_if, compiled, endless, loop, maximum, variable, when
from yatzy_math.kernel.best_play import note_values, noted_worths
from yatzy_math.kernel.lanes import Cells
from yatzy_math.kernel.scratch import Desk, Queue
from yatzy_math.kernel.sweep import list_legal, score_rolls, successor
from yatzy_math.space.arrays import CELL, LANES, Floats, Integers
from yatzy_math.space.move_table import read_entry


def noted_cells(queue: Queue, saved_rolls: Callable[[Any], Any] = lambda row: 0) -> Iterator[tuple[Any, Any, Any]]:
    """Loop over the queue, by as many entries as fit a cell. Give each its lane, and note the values of the outcomes.

    It yields the first entry, the end of the entries, and the legal endings.
    """
    entries, scratch, first = queue.entries, queue.desk.scratch, variable(0)
    for _ in endless():
        break_if(first == entries.size)
        sheet, last, lanes, most_saved = read_entry(entries[first])[0], variable(first), variable(0), variable(0)
        for entry in loop(first, entries.size):
            its_sheet, slot, row = read_entry(entries[entry])
            is_new = (entry == first) | (slot != queue.slots[maximum(lanes - 1, 0)])
            break_if((its_sheet != sheet) | (lanes + is_new > LANES))
            lanes += is_new
            queue.slots[lanes - 1], queue.lanes[entry] = slot, lanes - 1
            most_saved.set(maximum(most_saved, saved_rolls(row)))
            last += 1
        legal = list_legal(queue.space, sheet, scratch.legal[0])
        _note_states(queue, sheet, lanes, legal, scratch.rerolls + most_saved)
        yield first.get(), last.get(), legal
        first.set(last)


def _note_states(queue: Queue, sheet: Any, lanes: Any, legal: Any, rerolls: Any) -> None:
    space, desk, means = queue.space, queue.desk, queue.means

    def gather(in_hand: Any) -> None:
        for number in legal:
            Cells(desk.worth)[CELL * number] = 0
            for lane in loop(lanes):
                after, next_slot, gain = successor(space, sheet, queue.slots[lane], space.endings[number])
                desk.worth[CELL * number + lane] = gain + means.values[means.row(after, in_hand) + next_slot]

    def score_again(in_hand: Any) -> None:
        if means.saves:
            gather(in_hand)
            score_rolls(noted_worths(legal, desk), desk.scratch)
        note_endings(legal, desk, in_hand)

    gather(0)
    note_endings(legal, desk, 0)
    note_values(legal, desk, rerolls, score_again)


def note_endings(legal: Any, desk: Desk, in_hand: Any) -> None:
    """Put each ending's worth in the notes, after the keeps and the rolls. An ending that is not legal gets NaN."""
    noted = Cells(desk.notes[in_hand], CELL * desk.scratch.places.size)
    for address in loop(0, desk.worth.size, CELL):
        noted[address] = math.nan
    for number, worth in noted_worths(legal, desk):
        noted[CELL * number] = worth


def best_outcome(queue: Queue, entry: Any, in_hand: Any, roll: Any) -> Any:
    """The outcome of the roll's first move that ties with its best."""
    noted, outcome = queue.desk.notes[in_hand][queue.lanes[entry] :], variable(0)
    bar = noted[CELL * (queue.desk.keeps.first_roll + roll)]
    for candidate in queue.moves.of_roll(roll, with_keeps=in_hand > 0):
        outcome.set(candidate)
        break_if(noted[CELL * candidate] >= bar)
    return outcome.get()


@compiled
def list_move_values(queue: Queue, dice: Integers, rolls_left: Integers, values: Floats) -> None:
    """Give each row in the queue its row of `values` by move."""
    for entry, row, roll in _noted_rows(queue, dice):
        by_move, noted = values[row], queue.desk.notes[rolls_left[row]][queue.lanes[entry] :]
        for move in loop(by_move.size):
            by_move[move] = math.nan
        for move in loop((queue.kept.size - 1) * (rolls_left[row] > 0)):
            by_move[move] = noted[CELL * queue.kept[move]]
        for outcome in queue.moves.of_roll(roll):
            with when(noted[CELL * outcome] >= 0):  # and so not NaN
                by_move[_scoring_move(queue, outcome)] = noted[CELL * outcome]


@compiled
def list_best_moves(queue: Queue, dice: Integers, rolls_left: Integers, best: Integers) -> None:
    """Give each row in the queue its `best` move."""
    for entry, row, roll in _noted_rows(queue, dice):
        outcome = best_outcome(queue, entry, rolls_left[row], roll)
        with when(outcome >= queue.moves.first_ending):
            best[row] = _scoring_move(queue, outcome)
        for move in loop(queue.kept.size * (outcome < queue.moves.first_ending)):
            best[row] = move
            break_if(queue.kept[move] == outcome)


def _scoring_move(queue: Queue, outcome: Any) -> Any:
    return queue.kept.size + queue.space.endings[outcome - queue.moves.first_ending].box


def _noted_rows(queue: Queue, dice: Any) -> Iterator[tuple[Any, Any, Any]]:
    """Loop over the entries, with the row and the roll of each. `queue.kept` has each subset of its dice."""
    kept, keeps = queue.kept, queue.desk.keeps
    for first, last, _ in noted_cells(queue):
        for entry in loop(first, last):
            row = read_entry(queue.entries[entry])[2]
            for column in loop(dice.shape[1]):
                face = dice[row, column] - 1
                for subset in loop(1 << column):
                    kept[(1 << column) + subset] = keeps.more[kept[subset], face] // CELL
            yield entry, row, kept[kept.size - 1] - keeps.first_roll
