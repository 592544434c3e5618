"""Stand-ins for numbers, and their arithmetic.

An integer has 64 bits and wraps around. It is signed in a comparison, and unsigned for `//`, `%` and `>>`. A wider
integer is always unsigned. Floats are never fused or reordered, so every processor gives the same bits. A vector holds
several *lanes*, and a single number beside it stands for the same in each.
"""

import struct
from collections.abc import Callable
from functools import reduce
from typing import Any, NamedTuple, NoReturn

from exact_odds.compiling.listing import intrinsic, listing, result_of, write


class Kind(NamedTuple):
    """The type of a number, or of a vector of numbers."""

    is_float: bool
    bits: int
    lanes: int = 1

    def __str__(self) -> str:
        number = "double" if self.is_float else f"i{self.bits}"
        return number if self.lanes == 1 else f"<{self.lanes} x {number}>"


TRUTH, INTEGER, FLOAT = Kind(False, 1), Kind(False, 64), Kind(True, 64)


def _operator(on_integers: str, on_floats: str = "") -> tuple[Callable[[Any, Any], Any], Callable[[Any, Any], Any]]:
    """An operator's method, and the method for when the operand stands on its right."""

    def apply(left: Any, right: Any) -> "Operand":
        kind = _common_kind(left, right, *([] if on_integers else [1.0]))
        instruction = on_floats if kind.is_float else on_integers
        return Operand(kind, result_of(f"{instruction} {kind} {name_as(kind, left)}, {name_as(kind, right)}"))

    return apply, lambda right, left: apply(left, right)


def _comparison(test: str) -> Callable[[Any, Any], Any]:
    def apply(left: Any, right: Any) -> "Operand":
        kind = _common_kind(left, right)
        sign = "" if test in ("eq", "ne") else "s" if kind.bits == INTEGER.bits else "u"
        instruction = f"fcmp o{test}" if kind.is_float else f"icmp {sign}{test}"
        name = result_of(f"{instruction} {kind} {name_as(kind, left)}, {name_as(kind, right)}")
        return Operand(TRUTH._replace(lanes=kind.lanes), name)

    return apply


class Operand:
    """A number that is known only when the code runs."""

    def __init__(self, kind: Kind, name: str) -> None:
        self.kind, self._name = kind, name

    @property
    def name(self) -> str:
        return self._name

    __add__, __radd__ = _operator("add", "fadd")
    __sub__, __rsub__ = _operator("sub", "fsub")
    __mul__, __rmul__ = _operator("mul", "fmul")
    __truediv__, __rtruediv__ = _operator("", "fdiv")
    __floordiv__, __rfloordiv__ = _operator("udiv")
    __mod__, __rmod__ = _operator("urem")
    __and__, __rand__ = _operator("and")
    __or__, __ror__ = _operator("or")
    __xor__, __rxor__ = _operator("xor")
    __lshift__, __rlshift__ = _operator("shl")
    __rshift__, __rrshift__ = _operator("lshr")
    __eq__, __ne__ = _comparison("eq"), _comparison("ne")
    __lt__, __le__, __gt__, __ge__ = _comparison("lt"), _comparison("le"), _comparison("gt"), _comparison("ge")

    def __invert__(self) -> Any:
        return self ^ (True if self.kind.bits == 1 else -1)

    def any(self) -> Any:
        """Whether a truth holds in any lane."""
        bits = Kind(False, self.kind.lanes)
        return Operand(bits, result_of(f"bitcast {self.kind} {self.name} to {bits}")) != 0

    def __bool__(self) -> NoReturn:
        raise TypeError("this number is not known while compiling: use `when`, `where` or `break_if`")


class Variable(Operand):
    """A number that `set` and `+=` change, for all later instructions and all later rounds of a loop."""

    def __init__(self, first: Any) -> None:
        super().__init__(_kind_of(first), f"%{listing().new_name()}")
        listing().variables.append(f"{self._name} = alloca {self.kind}")
        self.set(first)

    @property
    def name(self) -> str:
        return result_of(f"load {self.kind}, ptr {self._name}")

    def get(self) -> Any:
        """The present value, which later changes leave alone."""
        return Operand(self.kind, self.name)

    def set(self, number: Any) -> None:
        write(f"store {self.kind} {name_as(self.kind, number)}, ptr {self._name}")

    def __iadd__(self, number: Any) -> "Variable":
        self.set(self + number)
        return self


variable: Callable[[Any], Any] = Variable


def where(condition: Any, chosen: Any, otherwise: Any) -> Any:
    """One of two numbers, lane by lane."""
    kind = _common_kind(chosen, otherwise, condition)
    choices = f"{kind} {name_as(kind, chosen)}, {kind} {name_as(kind, otherwise)}"
    return Operand(kind, result_of(f"select {condition.kind} {condition.name}, {choices}"))


def minimum(left: Any, right: Any) -> Any:
    """The smaller number, lane by lane."""
    return where(left < right, left, right)


def maximum(*numbers: Any) -> Any:
    """The largest number, lane by lane. None may be NaN."""
    return reduce(_larger, numbers)


def _larger(left: Any, right: Any) -> Any:
    kind = _common_kind(left, right)
    if not kind.is_float or kind.lanes == 1:
        return where(left > right, left, right)
    # On vectors, a comparison and a choice would turn into masked stores, which are slow.
    arguments = ((str(kind), name_as(kind, number)) for number in (left, right))
    return Operand(kind, result_of(f"call nnan nsz {intrinsic(str(kind), f'maxnum.v{kind.lanes}f64', *arguments)}"))


def name_as(kind: Kind, number: Any) -> str:
    """The name of an operand or a Python number, converted to a kind that can hold it."""
    if not isinstance(number, Operand):
        literal = f"0x{struct.pack('>d', number).hex()}" if kind.is_float else str(number.__index__())
        return literal if kind.lanes == 1 else f"splat ({kind._replace(lanes=1)} {literal})"
    name, own = number.name, number.kind
    if own[:2] != kind[:2]:
        widen = "zext" if not kind.is_float else "uitofp" if own.bits == 1 else "sitofp"
        name = result_of(f"{widen} {own} {name} to {kind._replace(lanes=own.lanes)}")
    if own.lanes != kind.lanes:
        name = result_of(f"insertelement {kind} poison, {kind._replace(lanes=1)} {name}, i32 0")
        name = result_of(f"shufflevector {kind} {name}, {kind} poison, <{kind.lanes} x i32> zeroinitializer")
    return name


def _kind_of(number: Any) -> Kind:
    if isinstance(number, Operand):
        return number.kind
    return TRUTH if isinstance(number, bool) else FLOAT if isinstance(number, float) else INTEGER


def _common_kind(*numbers: Any) -> Kind:
    return Kind(*map(max, *map(_kind_of, numbers)))
