"""Cells: the values that a sweep adds and compares.

In an array of float64, a cell is a vector of eight *lanes*, which are eight separate problems. In an array of
`exact_cell`, it is one wide unsigned integer. The same source therefore compiles to the float sweep and the exact one.
LLVM splits a cell into whatever registers the processor has.

A cell's address counts eighths of a cell: cell `n` is at `n * CELL`. For lanes that is the index of the first float,
so a cell may start at any float.
"""

from typing import Any

from exact_odds.compiling.listing import intrinsic, result_of, write
from exact_odds.compiling.operands import FLOAT, Kind, Operand, name_as
from exact_odds.compiling.pointers import moved
from yatzy_math.space.arrays import CELL, LANES

_LANES = FLOAT._replace(lanes=LANES)


class Cells:
    """An array, read and written by the addresses of its cells."""

    def __init__(self, array: Any, first: Any = None) -> None:
        self.exact = bool(array.dtype.fields)
        self._kind = Kind(False, 8 * array.dtype.itemsize) if self.exact else _LANES
        self._step = self._kind.bits * self._kind.lanes // 8 // CELL
        self._pointer = array.pointer if first is None else moved(array.pointer, first, self._step)

    def __getitem__(self, address: Any) -> Any:
        return Operand(self._kind, result_of(f"load {self._kind}, ptr {self._at(address)}, align 8"))

    def __setitem__(self, address: Any, cell: Any) -> None:
        write(f"store {self._kind} {name_as(self._kind, cell)}, ptr {self._at(address)}, align 8")

    def of(self, number: Any) -> Any:
        """A number as a cell of this kind."""
        return Operand(self._kind, name_as(self._kind, number))

    def prefetch(self, address: Any) -> None:
        """Ask for a cell to be brought near, without waiting for it. The address may lie outside the array."""
        for_reading, second_level, as_data = ("i32", "0"), ("i32", "2"), ("i32", "1")
        arguments = ("ptr", self._at(address)), for_reading, second_level, as_data
        write(f"call {intrinsic('void', 'prefetch.p0', *arguments)}")

    def _at(self, address: Any) -> str:
        return moved(self._pointer, address, self._step)


def in_lanes(numbers: list[Any]) -> Any:
    """The cell that holds these eight floats."""
    name = "poison"
    for lane, number in enumerate(numbers):
        name = result_of(f"insertelement {_LANES} {name}, {FLOAT} {name_as(FLOAT, number)}, i32 {lane}")
    return Operand(_LANES, name)
