"""Simulated games. A throw's dice follow from the seed, the game, the turn and the roll, and from nothing before them.

So a game is the same whichever thread plays it, and in whatever order. The generator is SplitMix64, whose n-th number
is a function of n.
"""

from typing import Any

import numpy as np

from exact_odds.compiling import break_if, compiled, endless, loop, variable
from yatzy_math.dice import MAX_ROLLS
from yatzy_math.kernel.best_moves import best_outcome, noted_cells
from yatzy_math.kernel.scratch import Queue
from yatzy_math.kernel.sweep import successor
from yatzy_math.rules.rule_set import MAX_BOXES
from yatzy_math.space.arrays import Integers
from yatzy_math.space.move_table import MoveTable, read_entry, write_entry


@compiled
def throw_dice(
    moves: MoveTable, stream: np.uint64, games: Integers, turn: int, rolls_left: int, keeps: Integers, rolls: Integers
) -> None:
    """Give each game the roll that its keep becomes."""
    for row in loop(games.size):
        rolls[row] = _throw(moves, stream, games[row], turn, rolls_left, keeps[row])


@compiled
def play_queue(queue: Queue, stream: np.uint64, first_game: int, turn: int, totals: Integers, saved: Integers) -> None:
    """Play a turn of each game in the queue, for the mean. It moves on the game's entry, total and saved rolls."""
    space, moves, rerolls = queue.space, queue.moves, queue.desk.scratch.rerolls

    def saved_rolls(row: Any) -> Any:
        return saved[row] if queue.means.saves else 0

    for first, last, _ in noted_cells(queue, saved_rolls):
        for entry in loop(first, last):
            sheet, slot, row = read_entry(queue.entries[entry])
            outcome, in_hand = variable(0), variable(rerolls + saved_rolls(row))  # from the empty keep
            for _ in endless():
                roll = _throw(moves, stream, first_game + row, turn, in_hand, outcome)
                outcome.set(best_outcome(queue, entry, in_hand, roll))
                break_if(outcome >= moves.first_ending)
                in_hand += -1
            after, next_slot, gain = successor(space, sheet, slot, space.endings[outcome - moves.first_ending])
            queue.entries[entry] = write_entry(after, next_slot, row)
            totals[row] += gain
            if queue.means.saves:
                saved[row] = in_hand


def _throw(moves: MoveTable, stream: Any, game: Any, turn: Any, in_hand: Any, keep: Any) -> Any:
    """The roll that a keep becomes. The remainder of 64 bits favours no throw by more than 2e-14 of its chance."""
    beyond = in_hand // MAX_ROLLS << 48  # saved rolls go on where no game's number reaches
    bits = stream + ((game * MAX_BOXES + turn) * MAX_ROLLS + in_hand % MAX_ROLLS + beyond) * 0x9E3779B97F4A7C15
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB
    first, last = moves.throw_spans[keep], moves.throw_spans[keep + 1]
    return moves.throws[first + (bits ^ bits >> 31) % (last - first)]
