"""The distribution of the final score, when playing for a goal."""

from collections.abc import Iterator

import numpy as np

from exact_odds.distribution import Distribution
from exact_odds.progress import task
from exact_odds.threads import Workers
from yatzy_math.card import Card
from yatzy_math.kernel.follow_goal import add_shares, follow_goal
from yatzy_math.kernel.scratch import new_desk, new_queue
from yatzy_math.solving.goals import Chances
from yatzy_math.space.arrays import LANES, Floats, Integers, RowPlaces, aligned_zeros, whole_cells
from yatzy_math.space.memory import later_card, require_memory
from yatzy_math.space.move_table import write_entry
from yatzy_math.space.states import States

_CELLS = 1024  # that a thread takes at a time


def goal_distribution(chances: Chances, card: Card, what: str, *, shift: int, threads: int | None) -> Distribution:
    """The distribution from a card on, if every move is the first of `chances.advise` with this `shift`.

    `chances` holds all its layers. A state's row here has the probability of each gain since the card.
    """
    states, (sheet, slot) = chances.states, chances.states.locate(card)
    rows, lengths = _plan(states)
    layers = range(states.layer_of(card), len(lengths) - 1)
    require_memory(
        lengths[layers.start :], what, remedy=lambda: later_card(states.root, lambda later: _plan(States(later))[1])
    )
    reached = aligned_zeros(lengths[layers.start])
    reached[rows.row(sheet, slot)] = 1
    with Workers(threads) as workers, task(f"Solving {what}", sum(lengths[layer] for layer in layers)) as advance:
        for layer in layers:
            later = aligned_zeros(lengths[layer + 1])
            for places, shares, done in _shares(chances, layer, card.total + shift, rows, reached, workers):
                add_shares(later, places, shares)
                advance(done * lengths[layer])
            reached = later

    gained = np.zeros(rows.width.max())
    for sheet in states.layers[-1]:  # a finished card has one slot
        gained[: rows.width[sheet]] += reached[rows.start[sheet] :][: rows.width[sheet]]
    error_bound = _roundings_per_turn(states) * 2.0**-53 * len(layers)
    return Distribution.from_grid(gained, start=card.total, label="final score", error_bound=error_bound)


def _plan(states: States) -> tuple[RowPlaces, list[int]]:
    return states.rows(whole_cells(states.most_so_far + 1) + LANES)


def _shares(
    chances: Chances, layer: int, first_total: int, rows: RowPlaces, reached: Floats, workers: Workers
) -> Iterator[tuple[Integers, Floats, float]]:
    """What a layer adds to the next, in parts that do not depend on the threads, and each part's share of the work."""
    states, means = chances.states, chances.means.table
    queue = _cells_reached(states.layers[layer], rows, reached)
    goal = chances.windows.lowest, chances.windows.rows, chances.tables[layer + 1]

    def work(first: int, last: int) -> tuple[Integers, Floats, float]:
        for_mean, for_goal = new_queue(states, means, queue[first:last]), new_desk(states)
        flow = aligned_zeros(for_goal.notes.shape[1])
        places = np.empty((last - first) * len(states.space.endings), np.int64)
        shares = np.empty(LANES * len(places))
        count = follow_goal(for_mean, for_goal, flow, goal, first_total, rows, reached, places, shares)
        return places[:count], shares, (last - first) / len(queue)

    return workers.map_ranges(work, len(queue), size=_CELLS)


def _cells_reached(sheets: Integers, rows: RowPlaces, reached: Floats) -> Integers:
    """The queue of the cells that hold some probability."""
    places = LANES * np.flatnonzero(reached.reshape(-1, LANES).any(axis=1))
    owners = sheets[np.searchsorted(rows.start[sheets], places, side="right") - 1]
    slots, gained = np.divmod(places - rows.start[owners], rows.width[owners])
    return np.asarray(write_entry(owners, slots, gained // LANES))


def _roundings_per_turn(states: States) -> int:
    """A bound on how often a turn rounds a term: in the lattice at each roll, and in the sum of the shares."""
    shares = int(states.space.slots.max()) * len(states.space.endings)
    return 3 * states.rules.rolls * len(states.lattice.keeps) + shares
