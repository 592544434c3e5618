"""The values and the best moves of arrays of positions, and the whole table of means as columns."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from exact_odds.threads import Workers
from yatzy_math.kernel.best_moves import list_best_moves, list_move_values
from yatzy_math.kernel.scratch import new_queue
from yatzy_math.solving.means import Means, MeanTables
from yatzy_math.solving.position_arrays import NOWHERE, PositionRows, state_places
from yatzy_math.space.arrays import Floats, Integers
from yatzy_math.space.memory import require_memory
from yatzy_math.space.move_table import queue_of

# A thread takes this many entries at a time: enough to be worth handing over, few enough for a prompt Ctrl-C.
_ENTRIES = 2**14


def state_values(rows: PositionRows, tables: MeanTables) -> Floats:
    """The expected points still to come, before each row's next turn."""
    means, sheets, slots = rows.locate(tables)
    return means.at(sheets, slots).reshape(rows.shape)


def move_values(rows: PositionRows, tables: MeanTables, threads: int | None) -> Floats:
    """The expected points still to come after each move of each row."""
    count, moves = len(rows.columns["filled"]), 2**rows.rules.dice + len(rows.rules.boxes)
    require_memory([count * moves], f"the moves of {count:,} positions", remedy=lambda: "Ask for fewer at a time.")
    values = np.empty((count, moves))
    _answer(rows, tables, threads, list_move_values, values)
    return values.reshape(*rows.shape, moves)


def best_moves(rows: PositionRows, tables: MeanTables, threads: int | None) -> Integers:
    """Each row's first move that ties with its best."""
    best = np.empty(len(rows.columns["filled"]), np.int64)
    _answer(rows, tables, threads, list_best_moves, best)
    return best.reshape(rows.shape)


def _answer(
    rows: PositionRows, tables: MeanTables, threads: int | None, kernel: Callable[..., None], answers: NDArray[Any]
) -> None:
    rules, columns = rows.rules, rows.columns
    rows.refuse(columns["filled"] == 2 ** len(rules.boxes) - 1, lambda _: "all boxes are filled, so there is no move")
    means, sheets, slots = rows.locate(tables)
    with Workers(threads) as workers:
        serve_queue(means, queue_of(sheets, slots), kernel, workers, columns["dice"], columns["rolls_left"], answers)


def serve_queue(means: Means, queue: Integers, kernel: Callable[..., None], workers: Workers, *arguments: Any) -> None:
    """Call `kernel(part, *arguments)` on the parts of a queue."""
    states, table = means.states, means.table
    size = _ENTRIES // (1 + states.most_saved(len(states.layers)) // 4)

    def work(first: int, last: int) -> None:
        kernel(new_queue(states, table, queue[first:last]), *arguments)

    if len(queue) <= size:
        work(0, len(queue))
    else:
        list(workers.map_ranges(work, len(queue), size=size))


def state_columns(means: Means) -> dict[str, NDArray[Any]]:
    """Every state, by rising `filled`, `armed` and `upper`. The threshold stands for all subtotals that reach it."""
    states, endings = means.states, means.states.endings
    sheets = np.concatenate(states.layers)
    filled, armed = endings.filled(sheets), sheets & endings.armed > 0
    order = np.lexsort((armed, filled))
    slots = state_places(states).slots[:, : states.rules.upper_threshold + 1]
    occurs, uppers = slots != NOWHERE, sheets[order] & endings.upper
    count = int(occurs.sum(axis=1)[uppers].sum())
    require_memory(
        [7 * count],  # the columns, and what they are made from
        f"the {count:,} states of {states.rules.name}",
        remedy=lambda: "`values` gives any part of them.",
    )
    rows, upper = np.nonzero(occurs[uppers])
    upper, slots, rows = upper.copy(), slots[uppers[rows], upper], order[rows]
    return {"filled": filled[rows], "upper": upper, "armed": armed[rows], "value": means.at(sheets[rows], slots)}
