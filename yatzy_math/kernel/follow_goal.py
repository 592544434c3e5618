"""Where play for a goal leads. Probability flows forward, and the lanes of a cell are eight totals of one state.

    reached[next state][total + gain] = sum over the states and endings of reached[state][total] * chance of the ending

Of the moves whose chance of the goal ties with the best, a roll takes the first whose mean ties with the best of them.
"""

from typing import Any

from exact_odds.compiling import break_if, compiled, loop, maximum, minimum, variable, when, where
from yatzy_math.kernel.best_moves import note_endings, noted_cells
from yatzy_math.kernel.best_play import follow_best_play, note_values, roll_again
from yatzy_math.kernel.lanes import Cells
from yatzy_math.kernel.scratch import Desk, Queue
from yatzy_math.kernel.sweep import successor
from yatzy_math.space.arrays import CELL, LANES, TIE, Floats, Integers, RowPlaces, Space
from yatzy_math.space.move_table import MoveTable, read_entry

# Chances tie by a relative margin. On this scale, which changes none of their digits, the notes' absolute one vanishes.
_CERTAIN = 2.0**960


@compiled
def follow_goal(
    queue: Queue,
    for_goal: Desk,
    flow: Floats,
    goal: tuple[Integers, RowPlaces, Floats],
    first_total: int,
    rows: RowPlaces,
    reached: Floats,
    places: Integers,
    shares: Floats,
) -> int:
    """List what the queue's cells of `reached` add to the next layer, as `places` and cells of `shares`; count those.

    An entry's row is the number of its cell within its state. `goal` has the next layer's chances, as `solve_goals`
    takes them: `lowest`, `rows` and `later`.
    """
    space, moves, for_mean = queue.space, queue.moves, queue.desk
    count, rerolls = variable(0), for_goal.scratch.rerolls
    for first, last, legal in noted_cells(queue):
        follow_best_play(space, legal, for_mean)
        for entry in loop(first, last):
            sheet, slot, cell = read_entry(queue.entries[entry])
            gained, lane = LANES * cell, queue.lanes[entry]
            arriving = Cells(reached)[rows.row(sheet, slot) + gained]
            undecided = _gather_chances(space, sheet, slot, first_total + gained, legal, goal, for_goal.worth)
            with when(undecided):
                note_values(legal, for_goal, rerolls)
                for in_hand in loop(rerolls + 1):
                    note_endings(legal, for_goal, in_hand)
                _follow(moves, for_goal, for_mean, lane, arriving, flow)
            for at in loop(legal.size):
                by_goal = Cells(flow)[CELL * (moves.first_ending + legal[at])]
                share = where(undecided, by_goal, arriving * for_mean.chances[CELL * at + lane])
                with when((share > 0).any()):
                    after, next_slot, gain = successor(space, sheet, slot, space.endings[legal[at]])
                    places[count] = rows.row(after, next_slot) + gained + gain
                    Cells(shares)[CELL * count] = share
                    count += 1
    return count  # type: ignore[no-any-return]


@compiled
def add_shares(reached: Floats, places: Integers, shares: Floats) -> None:
    """Add each cell of `shares` at its place. Rows end in a spare cell for the last one to run into."""
    for at in loop(places.size):
        Cells(reached)[places[at]] += Cells(shares)[CELL * at]


def _gather_chances(space: Space, sheet: Any, slot: Any, total: Any, legal: Any, goal: Any, worth: Floats) -> Any:
    """The chance after each legal ending, for eight totals. Says whether any is neither lost nor safe."""
    lowest, rows, later = goal
    can_win, can_lose = variable(False), variable(False)
    for number in legal:
        after, next_slot, gain = successor(space, sheet, slot, space.endings[number])
        place = minimum(maximum(LANES + total + gain - lowest[after], 0), rows.width[after] - LANES)
        chance = Cells(later)[rows.row(after, next_slot) + place]
        can_win.set(can_win | (chance > 0).any())
        can_lose.set(can_lose | (chance < 1).any())
        Cells(worth)[CELL * number] = chance * _CERTAIN
    return can_win & can_lose


def _follow(moves: MoveTable, for_goal: Desk, for_mean: Desk, lane: Any, arriving: Any, by_outcome: Floats) -> None:
    """Play a turn by the notes, from a cell of probability. `by_outcome` ends with what comes to each ending."""
    keeps, flow = for_goal.keeps, Cells(by_outcome)
    for address in loop(0, by_outcome.size, CELL):
        flow[address] = 0
    flow[0] = arriving
    for in_hand in loop(for_goal.scratch.rerolls, -1, -1):
        roll_again(keeps, flow)
        for keep in loop(keeps.first_roll):
            flow[CELL * keep] = 0
        chances, means = Cells(for_goal.notes[in_hand]), for_mean.notes[in_hand][lane:]
        for roll in loop(keeps.chances.size):
            address = CELL * (keeps.first_roll + roll)
            with when((flow[address] > 0).any()):
                _hand_over(flow, address, moves.of_roll(roll, with_keeps=in_hand > 0), chances, means)


def _hand_over(flow: Cells, roll: Any, outcomes: Any, chances: Cells, means: Any) -> None:
    """Move the probability at a roll's address to the outcome that each lane chooses."""
    rest, chance_bar, best_mean = variable(flow[roll]), chances[roll] * (1 - TIE), variable(flow.of(0))
    for outcome in outcomes:
        best_mean.set(maximum(best_mean, where(chances[CELL * outcome] >= chance_bar, means[CELL * outcome], 0)))
    mean_bar = best_mean - TIE
    for outcome in outcomes:
        ties = (chances[CELL * outcome] >= chance_bar) & (means[CELL * outcome] >= mean_bar)
        with when(ties.any()):
            flow[CELL * outcome] += where(ties, rest, 0)
            rest.set(where(ties, 0, rest))
            break_if(~(rest > 0).any())
    flow[roll] = 0
