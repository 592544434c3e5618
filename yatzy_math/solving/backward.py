"""Backward induction: run a kernel over the layers of states, from the last turn to the first, on several threads."""

import math
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from exact_odds.progress import task
from exact_odds.threads import Workers
from yatzy_math.kernel.scratch import new_scratch
from yatzy_math.space.arrays import Integers
from yatzy_math.space.states import States

SolveLayer = Callable[..., None]

# A thread visits this many keeps at a time: enough to be worth handing over, few enough for a prompt Ctrl-C.
_FEWEST_KEEPS, _MOST_KEEPS = 100_000, 15_000_000


@contextmanager
def layer_solver(
    states: States,
    kernel: Callable[..., None],
    what: str,
    *,
    sweeps: Callable[[Integers], Any],
    threads: int | None,
    workspace: Callable[[States], object] = new_scratch,
) -> Iterator[SolveLayer]:
    """Give a function `solve(layer, *arguments)` that calls `kernel(space, sheets, workspace, *arguments)` on a layer.

    `sweeps` says roughly how many float sweeps each of some sheets costs. Each thread has a `workspace` of its own.
    """
    costs = [
        len(states.lattice.keeps) * (states.rules.rolls + states.most_saved(layer)) * sweeps(sheets).cumsum()
        for layer, sheets in enumerate(states.layers[:-1])
    ]
    own = threading.local()
    with Workers(threads) as workers, task(f"Solving {what}", float(sum(cost[-1] for cost in costs))) as advance:

        def solve(layer: int, *arguments: object) -> None:
            sheets, cost = states.layers[layer], float(costs[layer][-1])
            # The parts cost about the same, and each thread gets equally many.
            parts = min(workers.count * math.ceil(cost / _MOST_KEEPS / workers.count), int(cost / _FEWEST_KEEPS)) or 1
            cuts = sorted({0, *costs[layer].searchsorted(np.arange(1, parts) * cost / parts).tolist(), len(sheets)})

            def work(first: int, last: int) -> None:
                if not hasattr(own, "scratch"):
                    own.scratch = workspace(states)
                kernel(states.space, sheets[cuts[first] : cuts[last]], own.scratch, *arguments)

            for _ in workers.map_ranges(work, len(cuts) - 1, size=1):
                advance(cost / (len(cuts) - 1))

        yield solve
