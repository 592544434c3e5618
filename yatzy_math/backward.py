"""Backward induction: run a kernel over the layers of states, from the last turn to the first, on several threads."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np

from exact_odds.progress import task
from exact_odds.threads import Workers
from yatzy_math.lattice import DICE, KEEPS
from yatzy_math.layout import LANES, WORDS, Board, Integers, Scratch, aligned_zeros
from yatzy_math.states import States

SolveLayer = Callable[..., None]

# A thread takes this many float sweeps at a time: enough to be worth handing over, few enough for a prompt Ctrl-C.
_FEWEST_SWEEPS, _MOST_SWEEPS = 200, 40_000


@contextmanager
def layer_solver(
    states: States,
    kernel: Callable[..., None],
    description: str,
    *,
    sweeps: Callable[[Integers], Integers],
    threads: int | None,
    exact: bool = False,
) -> Iterator[SolveLayer]:
    """Give a function `solve(layer, *arguments)` that calls `kernel(board, sheets, scratch, *arguments)` on a layer.

    `sweeps` says roughly how many float sweeps each of some sheets costs.
    """
    costs = [float(sweeps(sheets).sum()) for sheets in states.layers[:-1]]
    with Workers(threads) as workers, task(description, sum(costs)) as advance:

        def solve(layer: int, *arguments: object) -> None:
            sheets = states.layers[layer]
            cost = max(costs[layer], 1) / len(sheets)

            def work(first: int, last: int) -> int:
                kernel(states.board, sheets[first:last], _scratch(states.board, exact), *arguments)
                return last - first

            share = min(max(costs[layer] / (4 * workers.count), _FEWEST_SWEEPS), _MOST_SWEEPS)
            work(0, 0)  # any compiling happens here, where Ctrl-C reaches it
            for done in workers.map_ranges(work, len(sheets), size=int(share / cost) + 1):
                advance(done * cost)

        yield solve


def _scratch(board: Board, exact: bool) -> Scratch:
    size = WORDS if exact else LANES
    cells = aligned_zeros(size * (len(KEEPS) + len(board.endings)), np.uint64 if exact else np.float64)
    legal = np.empty(len(board.endings), np.uint16)
    return Scratch(cells[: size * len(KEEPS)], cells[size * len(KEEPS) :], legal, _POWERS if exact else _CHANCES)


_POWERS = np.array([6**size for size in range(DICE + 1)], np.uint16)
_CHANCES = _POWERS / 6**DICE
