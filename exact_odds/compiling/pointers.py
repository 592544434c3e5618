"""Stand-ins for numpy arrays. No index is checked, and none counts from the end."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from exact_odds.compiling.branches import loop
from exact_odds.compiling.listing import listing, result_of, write
from exact_odds.compiling.operands import INTEGER, Kind, Operand, name_as


class Array:
    """Items of a `dtype` from a `pointer` on, which is the name of an address.

    It takes indices and slices, and `for` loops over its first axis. An integer of any size is read as 64 bits, and the
    fields of a record are attributes.
    """

    def __init__(self, pointer: str, dtype: np.dtype[Any], shape: Sequence[Any] = (None,)) -> None:
        self.pointer, self.dtype, self.shape = pointer, dtype, tuple(shape)

    @property
    def size(self) -> Any:
        return math.prod(self.shape)

    def __iter__(self) -> Iterator[Any]:
        return (self[index] for index in loop(self.shape[0]))

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            first, last = 0 if index.start is None else index.start, self.shape[0] if index.stop is None else index.stop
            return Array(self.address(first), self.dtype, (last - first, *self.shape[1:]))
        if inner := self.shape[len(index) if isinstance(index, tuple) else 1 :]:
            return Array(self.address(index), self.dtype, inner)
        return _item(self.address(index), self.dtype)

    def __setitem__(self, index: Any, number: Any) -> None:
        kind = _kind_in_memory(self.dtype)
        name = name_as(kind._replace(bits=INTEGER.bits), number)
        if kind.bits < INTEGER.bits:
            name = result_of(f"trunc {INTEGER} {name} to {kind}")
        write(f"store {kind} {name}, ptr {self.address(index)}")

    def address(self, index: Any) -> str:
        """The pointer to an item, or to the first item of a row."""
        place, *others = index if isinstance(index, tuple) else (index,)
        for axis, length in enumerate(self.shape[1:]):
            place = place * length + (others[axis] if axis < len(others) else 0)
        return moved(self.pointer, place, self.dtype.itemsize)


def table(lines: Any) -> Any:
    """An array of small integers that is part of the code."""
    numbers, name = np.asarray(lines, np.int32), f"@{listing().new_name()}"
    listed = ", ".join(f"i32 {number}" for number in numbers.ravel().tolist())
    listing().declarations[f"{name} = private constant [{numbers.size} x i32] [{listed}]"] = None
    return Array(name, numbers.dtype, numbers.shape)


def moved(pointer: str, steps: Any, size: int) -> str:
    """The pointer that lies so many steps of `size` bytes further."""
    return result_of(f"getelementptr [{size} x i8], ptr {pointer}, {INTEGER} {name_as(INTEGER, steps)}")


class _Record:
    def __init__(self, pointer: str, fields: Any) -> None:
        self._pointer, self._fields = pointer, fields

    def __getattr__(self, name: str) -> Any:
        dtype, offset = self._fields[name]
        return _item(moved(self._pointer, offset, 1), dtype)

    def set(self, **numbers: Any) -> None:
        for name, number in numbers.items():
            dtype, offset = self._fields[name]
            Array(moved(self._pointer, offset, 1), dtype)[0] = number


def _item(pointer: str, dtype: np.dtype[Any]) -> Any:
    if dtype.fields:
        return _Record(pointer, dtype.fields)
    kind = _kind_in_memory(dtype)
    name = result_of(f"load {kind}, ptr {pointer}")
    if kind.bits < INTEGER.bits:
        name = result_of(f"{'sext' if dtype.kind == 'i' else 'zext'} {kind} {name} to {INTEGER}")
    return Operand(kind._replace(bits=INTEGER.bits), name)


def _kind_in_memory(dtype: np.dtype[Any]) -> Kind:
    if dtype.kind not in "biu" and dtype != np.float64:
        raise TypeError(f"compiled code reads integers and float64, not {dtype}")
    return Kind(dtype.kind == "f", 8 * dtype.itemsize)
