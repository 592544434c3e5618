"""The passes over the lattice of keeps. With `best[roll]` the value of each roll, one more roll gives

    mean[keep] = mean over the faces of mean[keep + face]         going down, from mean[roll] = best[roll]
    best[keep] = max(mean[keep], best[keep - die], ...)           going up

Both work in place. Exact cells are never divided: going down they add up the throws of the other dice, and going up a
keep of j dice is multiplied by `faces ** j`, which puts all keeps on one scale.

The passes go row by row (see `space.lattice_rows`). Within a row, the neighbours of a keep are still in registers,
which halves the loads. Rows of one kind share a loop, which keeps the code in the processor's cache of instructions.
Each pass is compiled once for a lattice, and all kernels call it.
"""

from collections.abc import Callable, Iterator
from functools import cache, reduce
from itertools import accumulate, groupby
from math import comb
from operator import add
from typing import Any, NamedTuple

import numpy as np

from exact_odds.compiling import Array, compiler_lock, maximum, routine, table, variable
from yatzy_math.dice import Dice
from yatzy_math.kernel.lanes import Cells
from yatzy_math.space.arrays import CELL
from yatzy_math.space.lattice import orders
from yatzy_math.space.lattice_rows import LatticeRows
from yatzy_math.space.shortcuts import alike_group, face_group, pips_group


class Passes(NamedTuple):
    """The addresses of the compiled passes."""

    start_rolls: int
    go_down: int
    go_up: int
    go_up_to_mean: int


def passes_of(rows: LatticeRows, cell: np.dtype[Any]) -> Passes:
    """The passes for arrays of this type."""
    with compiler_lock:  # threads that start together would each compile their own
        return _compile(rows, cell)


@cache
def _compile(rows: LatticeRows, cell: np.dtype[Any]) -> Passes:
    def compile_pass(function: Callable[..., None], arrays: int) -> int:
        return routine(lambda *pointers: function(rows, *(Array(pointer, cell) for pointer in pointers)), arrays)

    return Passes(
        compile_pass(_start_rolls, 2), *(compile_pass(each, 1) for each in (_go_down, _go_up, _go_up_to_mean))
    )


def _start_rolls(rows: LatticeRows, secured: Array, lattice: Array) -> None:
    """Give each roll the best that its groups secure, as `shortcuts` has it. More dice secure what fewer do."""
    low, high, groups, all_dice = rows.low, rows.high, Cells(secured), rows.lattice
    for face in range(1, all_dice.faces + 1):
        best = groups[0]
        for count in range(1, low.dice + 1):
            address = CELL * face_group(all_dice, face, count)
            groups[address] = best = maximum(best, groups[address])
    by_alike = list(accumulate((groups[CELL * alike_group(all_dice, n + 1)] for n in range(low.dice)), maximum))

    def addresses(dice: Dice, faces_below: int) -> list[int]:
        return [CELL * face_group(all_dice, faces_below + face, dice.count(face)) for face in set(dice)]

    def best_of(addresses: list[Any]) -> list[Any]:
        return [maximum(*(groups[address] for address in addresses))] if addresses else []

    for counts, kind in rows.kinds.items():
        by_high = {place: best_of(addresses(high.keeps[place], low.faces)) for place in rows.rolls(sum(counts))}
        lines = [
            [CELL * rows.starts[row], CELL * pips_group(all_dice, sum(dice)), *addresses(dice, 0)]
            for row in kind
            for dice in [low.keeps[row]]
        ]
        for start, low_pips, *own in _each(lines if by_high else []):
            row, by_pips, by_low = Cells(lattice, start), cache(Cells(secured, low_pips).__getitem__), best_of(own)
            for place, best in by_high.items():
                dice = high.keeps[place]
                pips, alike = sum(dice) + low.faces * len(dice), max([*counts, *map(dice.count, dice)])
                row[CELL * place] = maximum(by_pips(CELL * pips) + by_alike[alike - 1], *by_low, *best)


def _go_down(rows: LatticeRows, lattice: Array) -> None:
    """Give each keep the mean of the keeps with one die more."""
    low, high = rows.low, rows.high
    for size, of_size in groupby(reversed(range(low.first_roll)), lambda row: len(low.keeps[row])):
        for starts in _each([CELL * rows.starts[[row, *low.one_die_more[row]]] for row in of_size]):
            row, *above = (Cells(lattice, start) for start in starts)
            means = {place: row[CELL * place] for place in rows.rolls(size)}
            for place in reversed(range(rows.rolls(size).start)):
                outside = [other[CELL * place] for other in above]
                total = reduce(add, outside + [means[more] for more in high.one_die_more[place]])
                row[CELL * place] = means[place] = total if row.exact else total * (1 / rows.lattice.faces)


def _go_up(rows: LatticeRows, lattice: Array) -> None:
    """Give each keep, and so each roll, the value of the best keep within it."""
    for row, place, _, best in _up_to_the_rolls(rows, lattice):
        row[CELL * place] = best


def _go_up_to_mean(rows: LatticeRows, lattice: Array) -> None:
    """Go up without storing a roll. The empty keep gets their mean over all first throws, as if by going down."""
    cells = Cells(lattice)
    totals = {ways: variable(cells.of(0)) for ways in sorted(set(rows.lattice.ways.tolist()))}
    for _, _, ways, best in _up_to_the_rolls(rows, lattice):
        totals[ways] += best
    total = reduce(add, [total * ways for ways, total in totals.items()])
    cells[0] = total if cells.exact else total / rows.lattice.throws


def _up_to_the_rolls(rows: LatticeRows, lattice: Array) -> Iterator[tuple[Cells, int, int, Any]]:
    """Go up, storing the keeps. Yield each roll's row and place, the ways to throw it, and its value."""
    low, high = rows.low, rows.high
    for counts, kind in rows.kinds.items():
        size, faces, low_orders = sum(counts), len(counts), orders(low.keeps[kind[0]])
        for starts in _each([CELL * rows.starts[[row, *low.one_die_fewer[row, :faces]]] for row in kind]):
            row, *below = (Cells(lattice, start) for start in starts)
            best: list[Any] = []
            for place, dice in enumerate(high.keeps[: rows.rolls(size).stop]):
                mean = row[CELL * place] * rows.lattice.faces ** (size + len(dice)) if row.exact else row[CELL * place]
                inside = [best[fewer] for fewer in high.one_die_fewer[place, : len(set(dice))]]
                best.append(maximum(mean, *(other[CELL * place] for other in below), *inside))
                if place in rows.rolls(size):
                    yield row, place, comb(low.dice, size) * low_orders * orders(dice), best[place]
                else:
                    row[CELL * place] = best[place]


def _each(lines: list[Any]) -> Iterator[list[Any]]:
    """A compiled loop over lines of numbers."""
    for line in table(lines) if lines else ():
        yield [line[at] for at in range(len(lines[0]))]
