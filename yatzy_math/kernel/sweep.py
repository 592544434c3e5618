"""One turn, as one sweep over the lattice of keeps.

With `best[roll]` the value of a roll and no further roll left, one more roll gives

    total[keep] = sum over the six faces of total[keep + face]          going down, from total[roll] = best[roll]
    best[keep]  = max(weight[size] * total[keep], best[keep - die]...)  going up

`total` adds 6**(5 - size) equally likely throws, so `weight` puts keeps of all sizes on one scale: 6**(size - 5) for
floats, which gives the mean, and 6**size for integers, which gives 6**5 times the mean. A roll's own `total` stands for
keeping all five dice. Both passes work in place, in 462 cells that stay in the processor's first cache.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np

from exact_odds.compiling import compiled
from yatzy_math import lattice as keeps
from yatzy_math.kernel.cells import add, constant, larger, load, store, times
from yatzy_math.lattice import DICE, FIRST_ROLL
from yatzy_math.layout import CELL, Board

F = TypeVar("F", bound=Callable[..., Any])

# The kernels allocate nothing, so they go without reference counts, over which threads would contend.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: F) -> F:
    """Compile a function that Python calls."""
    return cast(F, compiled(function, **_OPTIONS))


def inlined(function: F) -> F:
    """Compile a function into its callers."""
    return cast(F, numba.njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function))


KEEPS = len(keeps.KEEPS)
MORE = (CELL * keeps.ONE_DIE_MORE).astype(np.uint16)
FEWER = (CELL * keeps.ONE_DIE_FEWER).astype(np.uint16)
WAYS = keeps.WAYS.astype(np.uint8)
# The keeps of a size with f different faces are numbered from GROUPS[size, f - 1] up to GROUPS[size, f].
_SHAPES = [(len(keep), len(set(keep))) for keep in keeps.KEEPS]
GROUPS = np.array(
    [[sum(shape <= (size, faces) for shape in _SHAPES) for faces in range(DICE + 1)] for size in range(DICE + 1)],
    np.uint16,
)


@inlined
def list_legal(board: Board, sheet: int, legal: Any) -> int:
    """Write the numbers of the endings that the sheet allows into `legal`, and count them."""
    count = 0
    for number in range(len(board.endings)):
        legal[count] = number
        count += sheet & board.endings[number].tested == board.endings[number].wanted
    return count


@inlined
def successor(board: Board, sheet: int, slot: int, ending: Any) -> tuple[int, int, int]:
    """The sheet and the slot after an ending, and the points that it gains with both bonuses."""
    missing = board.missing[np.uintp(sheet & board.upper), np.uintp(slot)]
    left = max(missing - ending.rise, 0)
    after = sheet | ending.fills
    bonus = board.bonus * ((missing > 0) & (left == 0))
    return after, board.slot_of[np.uintp(after & board.upper), np.uintp(left)], ending.gain + bonus


@inlined
def score_rolls(board: Board, legal: Any, worth: Any, lattice: Any) -> None:
    """Give each roll the worth of its best box. `worth` has a cell for each legal ending.

    Points in a box are never worse than a zero in it. So a roll may start from the best box to zero, whether or not it
    could zero that box, and need only visit the boxes in which it scores. A forced joker is the exception.
    """
    nothing = fallback = constant(lattice, 0)
    for at in range(len(legal)):
        if board.endings[legal[at]].fallback:
            fallback = larger(fallback, load(worth, CELL * at))
    for roll in range(FIRST_ROLL, KEEPS):
        store(lattice, CELL * roll, fallback)
    for address in board.special:
        store(lattice, address, nothing)
    for at in range(len(legal)):
        ending = board.endings[legal[at]]
        if not ending.fallback:
            value = load(worth, CELL * at)
            for entry in range(ending.first, ending.last):
                address = board.rolls[entry]
                store(lattice, address, larger(value, load(lattice, address)))


@inlined
def go_down(lattice: Any) -> None:
    """Give each keep the total of the six keeps with one die more."""
    for step in range(FIRST_ROLL):
        keep = np.uintp(FIRST_ROLL - 1 - step)
        low = add(add(load(lattice, MORE[keep, 0]), load(lattice, MORE[keep, 1])), load(lattice, MORE[keep, 2]))
        high = add(add(load(lattice, MORE[keep, 3]), load(lattice, MORE[keep, 4])), load(lattice, MORE[keep, 5]))
        store(lattice, CELL * np.intp(keep), add(low, high))


@inlined
def _climb(lattice: Any, weights: Any, size: int, faces: int) -> None:
    weight = weights[size]
    for keep in range(GROUPS[size, faces - 1], GROUPS[size, faces]):
        best = times(load(lattice, CELL * keep), weight)
        for die in range(faces):
            best = larger(best, load(lattice, FEWER[np.uintp(keep), die]))
        store(lattice, CELL * keep, best)


@inlined
def go_up(lattice: Any, weights: Any) -> None:
    """Give each keep, and so each roll, the value of the best keep within it."""
    store(lattice, 0, times(load(lattice, 0), weights[0]))
    for size in range(1, DICE + 1):
        # A constant number of faces lets the compiler unroll the innermost loop.
        _climb(lattice, weights, size, 1)
        _climb(lattice, weights, size, 2)
        _climb(lattice, weights, size, 3)
        _climb(lattice, weights, size, 4)
        _climb(lattice, weights, size, 5)


@inlined
def first_roll(lattice: Any, weights: Any) -> Any:
    """The value before the first roll. It takes two running sums, so that no addition waits for the last."""
    even = odd = constant(lattice, 0)
    for roll in range(0, KEEPS - FIRST_ROLL, 2):
        even = add(even, times(load(lattice, CELL * (FIRST_ROLL + roll)), WAYS[roll]))
        odd = add(odd, times(load(lattice, CELL * (FIRST_ROLL + roll + 1)), WAYS[roll + 1]))
    return times(add(even, odd), weights[0])


@inlined
def sweep(board: Board, legal: Any, worth: Any, lattice: Any, weights: Any) -> Any:
    """The value of a turn played best, from the worth of each of its legal endings."""
    score_rolls(board, legal, worth, lattice)
    for _ in range(2):
        go_down(lattice)
        go_up(lattice, weights)
    return first_roll(lattice, weights)
