"""Cells: the values that a sweep adds and compares, each a single LLVM value.

In an array of float64, a cell is a vector of eight *lanes*, which are eight separate problems. In an array of uint64,
a cell is one unsigned integer of 768 bits. The same source therefore compiles to the float sweep and to the exact one.
LLVM splits a cell into whatever registers the processor has. No operation is fused or reordered, so every processor
gives the same bits.

A cell's address counts eighths of a cell: cell `n` is at `n * CELL`. For lanes that is the index of the first float,
so a load may start at any float.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

from yatzy_math.layout import CELL, LANES, WORDS


class Cell(types.Type):  # type: ignore[misc]
    """The numba type of a cell."""

    def __init__(self, whole: bool) -> None:
        self.whole = whole
        super().__init__(name="WholeCell" if whole else "LanesCell")

    @property
    def llvm(self) -> Any:
        return ir.IntType(64 * WORDS) if self.whole else ir.VectorType(ir.DoubleType(), LANES)


@register_model(Cell)
class _CellModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, cell: Cell) -> None:
        super().__init__(manager, cell, cell.llvm)


def _operation(typing: Callable[..., Any]) -> Callable[..., Any]:
    """Numba's `intrinsic`. The function maps argument types to a signature and the code to emit for it."""
    operation: Callable[..., Any] = intrinsic(typing)
    return operation


def _cell_of(array: Any) -> Cell:
    return Cell(whole=array.dtype == types.uint64)


def _pointer(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """Where the cell lies that the first two arguments, an array and an address, name."""
    array, cell = signature.args[0], _cell_of(signature.args[0])
    data = context.make_array(array)(context, builder, arguments[0]).data
    address = context.cast(builder, arguments[1], signature.args[1], types.intp)
    cell_bytes = 8 * (WORDS if cell.whole else LANES)
    offset = builder.mul(address, address.type(cell_bytes // CELL))
    start = builder.bitcast(data, cgutils.voidptr_t)
    return builder.bitcast(builder.gep(start, [offset]), cell.llvm.as_pointer())


def _spread(context: Any, builder: Any, number: Any, number_type: Any, cell: Cell) -> Any:
    """A number as a cell: the same in every lane, or widened to 768 bits."""
    if cell.whole:
        return builder.zext(context.cast(builder, number, number_type, types.uint64), cell.llvm)
    number = context.cast(builder, number, number_type, types.float64)
    first_lane = builder.insert_element(cell.llvm(ir.Undefined), number, ir.IntType(32)(0))
    return builder.shuffle_vector(first_lane, first_lane, ir.VectorType(ir.IntType(32), LANES)(None))


@_operation
def load(_: Any, array: Any, address: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_pointer(context, builder, signature, arguments), align=8)

    return _cell_of(array)(array, address), emit


@_operation
def store(_: Any, array: Any, address: Any, cell: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.store(arguments[2], _pointer(context, builder, signature, arguments), align=8)
        return context.get_dummy_value()

    return types.void(array, address, cell), emit


@_operation
def constant(_: Any, array: Any, number: Any) -> Any:
    """The number, as a cell of the kind that the array holds."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return _spread(context, builder, arguments[1], number, signature.return_type)

    return _cell_of(array)(array, number), emit


@_operation
def add(_: Any, left: Any, right: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.add(*arguments) if left.whole else builder.fadd(*arguments)

    return left(left, right), emit


@_operation
def times(_: Any, cell: Any, number: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        factor = _spread(context, builder, arguments[1], number, cell)
        return builder.mul(arguments[0], factor) if cell.whole else builder.fmul(arguments[0], factor)

    return cell(cell, number), emit


@_operation
def larger(_: Any, left: Any, right: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        compare = builder.icmp_unsigned if left.whole else builder.fcmp_ordered
        return builder.select(compare(">", *arguments), *arguments)

    return left(left, right), emit


@_operation
def split(_: Any, lanes: Any, value: Any, bar: Any) -> Any:
    """The lanes in which the value reaches the bar, and the other lanes, each with zeros for the rest."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        whole, nothing = arguments[0], lanes.llvm(None)
        reached = builder.fcmp_ordered(">=", arguments[1], arguments[2])
        parts = builder.select(reached, whole, nothing), builder.select(reached, nothing, whole)
        return context.make_tuple(builder, signature.return_type, parts)

    return types.UniTuple(lanes, 2)(lanes, value, bar), emit
