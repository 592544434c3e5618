"""Backward induction: run a kernel over the layers of states, from the last turn to the first, on several threads."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from exact_odds.progress import task
from exact_odds.threads import Workers
from yatzy_math.kernel.scratch import new_scratch
from yatzy_math.space.arrays import Integers
from yatzy_math.space.states import States

SolveLayer = Callable[..., None]

# A thread visits this many keeps at a time: enough to be worth handing over, few enough for a prompt Ctrl-C.
_FEWEST_KEEPS, _MOST_KEEPS = 300_000, 50_000_000


@contextmanager
def layer_solver(
    states: States,
    kernel: Callable[..., None],
    what: str,
    *,
    sweeps: Callable[[Integers], Integers],
    threads: int | None,
    workspace: Callable[[States], object] = new_scratch,
) -> Iterator[SolveLayer]:
    """Give a function `solve(layer, *arguments)` that calls `kernel(space, sheets, workspace, *arguments)` on a layer.

    `sweeps` says roughly how many float sweeps each of some sheets costs. Each call has a `workspace` of its own.
    """
    costs = [
        len(states.lattice.keeps) * (states.rules.rolls + states.most_saved(layer)) * float(sweeps(sheets).sum())
        for layer, sheets in enumerate(states.layers[:-1])
    ]
    with Workers(threads) as workers, task(f"Solving {what}", sum(costs)) as advance:

        def solve(layer: int, *arguments: object) -> None:
            sheets = states.layers[layer]
            cost = max(costs[layer], 1) / len(sheets)

            def work(first: int, last: int) -> int:
                kernel(states.space, sheets[first:last], workspace(states), *arguments)
                return last - first

            share = min(max(costs[layer] / (4 * workers.count), _FEWEST_KEEPS), _MOST_KEEPS)
            for done in workers.map_ranges(work, len(sheets), size=int(share / cost) + 1):
                advance(done * cost)

        yield solve
