"""Loops and conditions that are decided when the code runs. Python goes through each body once, to list it."""

import operator
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from exact_odds.compiling.listing import listing, write
from exact_odds.compiling.operands import variable


@contextmanager
def when(condition: Any) -> Iterator[None]:
    """`with when(condition):` stands for `if condition:`."""
    body, end = listing().new_name(), listing().new_name()
    write(f"br i1 {condition.name}, label %{body}, label %{end}\n{body}:")
    yield
    write(f"br label %{end}\n{end}:")


def endless() -> Iterator[None]:
    """`for _ in endless():` stands for `while True:`."""
    body, end = listing().new_name(), listing().new_name()
    write(f"br label %{body}\n{body}:")
    listing().loop_ends.append(end)
    yield
    write(f"br label %{body}\n{listing().loop_ends.pop()}:")


def break_if(condition: Any) -> None:
    """Leave the innermost `loop` or `endless` if the condition holds."""
    rest = listing().new_name()
    write(f"br i1 {condition.name}, label %{listing().loop_ends[-1]}, label %{rest}\n{rest}:")


def loop(first: Any, last: Any = None, step: Any = 1) -> Iterator[Any]:
    """`for number in loop(...):` stands for `for number in range(...):`. Only a Python integer may step down."""
    number, end = map(variable, (0, first) if last is None else (first, last))
    goes_on = operator.gt if isinstance(step, int) and step < 0 else operator.lt
    with when(goes_on(number, end)):
        for _ in endless():
            yield number.get()
            number += step
            break_if(~goes_on(number, end))
