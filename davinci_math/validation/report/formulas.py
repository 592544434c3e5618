"""Spreadsheet formulas that know their value, so that one expression gives a workbook both and a page the value.

Only functions that Excel and LibreOffice share are here, and no text of a user's can get into a formula.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import reduce

Number = int | float | Fraction
STALE = "no longer holds"
_SUM, _PRODUCT, _ATOM = range(3)


class Formula:
    """An expression and its value. `parts` are its text, with cells where their addresses will stand.

    `alarms` are cells that count edits. The value rests on a constant that holds only while they are 0.
    """

    def __init__(
        self, value: float, parts: Sequence[str | SheetCell], binding: int = _ATOM, alarms: Iterable[SheetCell] = ()
    ) -> None:
        self.value, self.parts, self.binding, self.alarms = value, parts, binding, tuple(dict.fromkeys(alarms))

    def text(self, addresses: Mapping[SheetCell, str]) -> str:
        """The formula as it is typed, once each cell has its place."""
        return "=" + "".join(part if isinstance(part, str) else addresses[part] for part in self.parts)

    def __add__(self, other: Operand) -> Formula:
        return _joined(self, "+", other, operator.add, _SUM)

    def __sub__(self, other: Operand) -> Formula:
        return _joined(self, "-", other, operator.sub, _SUM)

    def __mul__(self, other: Operand) -> Formula:
        return _joined(self, "*", other, operator.mul, _PRODUCT)

    def __truediv__(self, other: Operand) -> Formula:
        return _joined(self, "/", other, operator.truediv, _PRODUCT)


Operand = Formula | Number


class SheetCell(Formula):
    """A cell that holds a formula or a plain number. In another formula it stands as its address.

    It shows `STALE` once its own `alarm` is raised, or that of any cell which it is worked out from.
    """

    def __init__(self, content: Operand, alarm: SheetCell | None = None) -> None:
        inner = number(content)
        super().__init__(inner.value, [self], alarms=[*inner.alarms, *filter(None, [alarm])])
        self.formula = content if isinstance(content, Formula) else None
        if self.alarms:
            self.formula = if_positive(reduce(operator.add, self.alarms), Formula(math.nan, [f'"{STALE}"']), inner)


Run = Sequence[SheetCell]
"""Cells that follow each other down one column."""


def number(operand: Operand) -> Formula:
    """A number as it stands in a formula."""
    if isinstance(operand, Formula):
        return operand
    value = operand if isinstance(operand, int) else float(operand)
    return Formula(value, [repr(value).upper().removesuffix(".0")])


def combin(count: int, chosen: int) -> Formula:
    """The ways to choose so many of `count` things. Where there are none, COMBIN would give an error and not 0."""
    if not 0 <= chosen <= count:
        return number(0)
    return Formula(math.comb(count, chosen), [f"COMBIN({count},{chosen})"])


def least(*operands: Formula) -> Formula:
    """The smallest of the operands."""
    if len(operands) == 1:
        return operands[0]
    return _call("MIN", min(operand.value for operand in operands), *operands)


def if_positive(operand: Formula, then: Operand, otherwise: Operand = 0) -> Formula:
    """`then` where the operand is above 0."""
    yes, no = number(then), number(otherwise)
    condition = Formula(operand.value > 0, [*operand.parts, ">0"], alarms=operand.alarms)
    return _call("IF", (yes if condition.value else no).value, condition, yes, no)


def total(run: Run) -> Formula:
    """The sum of the cells."""
    return _call("SUM", sum(cell.value for cell in run), _span(run)) if run else number(0)


def total_where(keys: Run, key: Number, run: Run) -> Formula:
    """The sum of the cells that stand beside that key."""
    wanted = number(key)
    value = sum(cell.value for beside, cell in zip(keys, run, strict=True) if beside.value == wanted.value)
    return _call("SUMIF", value, _span(keys), wanted, _span(run))


def dot(first: Run, second: Run) -> Formula:
    """The sum of the products of two runs, cell by cell."""
    value = sum(left.value * right.value for left, right in zip(first, second, strict=True))
    return _call("SUMPRODUCT", value, _span(first), _span(second))


def edits(run: Run, original: Run, *, of_sign: bool = False) -> Formula:
    """How many cells of a run have been changed from their originals; or only changed to or from 0."""
    now, before = (["(", *_span(cells).parts, ">0)"] if of_sign else _span(cells).parts for cells in (run, original))
    return Formula(0, ["SUMPRODUCT(1*(", *now, "<>", *before, "))"])


def _span(run: Run) -> Formula:
    return Formula(math.nan, [run[0], ":", run[-1]], alarms=(alarm for cell in run for alarm in cell.alarms))


def _call(name: str, value: float, *arguments: Formula) -> Formula:
    parts = [part for argument in arguments for part in (",", *argument.parts)]
    return Formula(value, [f"{name}(", *parts[1:], ")"], alarms=(a for each in arguments for a in each.alarms))


def _joined(left: Formula, sign: str, other: Operand, operation: Callable[..., float], binding: int) -> Formula:
    right = number(other)
    before = left.parts if left.binding >= binding else ["(", *left.parts, ")"]
    after = right.parts if right.binding > binding else ["(", *right.parts, ")"]
    return Formula(operation(left.value, right.value), [*before, sign, *after], binding, left.alarms + right.alarms)
