"""Compiled functions against the same computation in Python."""

import operator
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from typing import NamedTuple

import numpy as np
import pytest

from exact_odds.compiling import (
    break_if,
    compiled,
    endless,
    loop,
    maximum,
    minimum,
    often_passed,
    table,
    variable,
    when,
    where,
)

COMPARISONS = [operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge]
ARITHMETIC = [operator.add, operator.sub, operator.mul, *COMPARISONS]
UNSIGNED = [
    operator.floordiv,
    operator.mod,
    operator.and_,
    operator.or_,
    operator.xor,
    operator.lshift,
    operator.rshift,
]


@pytest.mark.parametrize(
    ("operators", "numbers"),
    [(ARITHMETIC, [-7, 0, 3, 2**30]), (UNSIGNED, [1, 6, 41]), ([*ARITHMETIC, operator.truediv], [-0.1, 3, 2.5])],
)
def test_operators_mean_what_they_mean_in_python(operators, numbers):
    def results(left, right):
        return [apply(*pair) for apply in operators for pair in ((left, right), (left, 5), (numbers[-1], right))]

    @compiled
    def fill(left, right, filled):
        for at, result in enumerate(results(left, right)):
            filled[at] = result

    for left, right in product(numbers, repeat=2):
        filled = np.zeros(3 * len(operators), np.array(numbers).dtype)
        fill(left, right, filled)
        assert filled.tolist() == results(left, right)


@pytest.mark.parametrize("step", [1, 3, -1, -2])
def test_a_loop_is_a_range(step):
    @compiled
    def list_range(first, last, listed):
        count = variable(0)
        for number in loop(first, last, step):
            listed[count] = number
            count += 1
        return count

    listed = np.zeros(20, np.int8)
    for first, last in product([-4, 0, 5], repeat=2):
        assert listed[: list_range(first, last, listed)].tolist() == list(range(first, last, step))


def test_conditions_and_breaks():
    @compiled
    def collatz_peak(start):
        number, peak = variable(start), variable(start)
        for _ in endless():
            break_if(number == 1)
            number.set(where(number % 2 == 0, number // 2, 3 * number + 1))
            with when(number > peak):
                peak.set(number)
        return minimum(maximum(peak, 2), 9000)

    assert [collatz_peak(start) for start in (1, 3, 7, 27)] == [2, 16, 52, 9000]


def test_arrays_records_and_tuples():
    class Parts(NamedTuple):
        grid: np.ndarray
        records: np.ndarray
        double: bool

    @compiled
    def total(parts):
        result = variable(table([[1, 2], [3, 4]])[1, 0])
        for number in parts.grid[1, 2][1:]:
            result += number
        for record in parts.records:
            record.set(wide=record.small * (2 if parts.double else 1))
        return result

    records = np.array([(-3, 0), (100, 0)], [("small", np.int8), ("wide", np.float64)])
    for dtype, double in product([np.uint8, np.int16, np.int64], [False, True]):
        grid = np.arange(200, 224, dtype=dtype).reshape(2, 3, 4)
        assert total(Parts(grid, records, double)) == 3 + 221 + 222 + 223
        assert records["wide"].tolist() == ([-6, 200] if double else [-3, 100])


def test_a_tuple_that_is_often_passed_is_never_taken_for_another():
    @often_passed
    class Box(NamedTuple):
        numbers: np.ndarray

    first = compiled(lambda box: box.numbers[0])
    boxes = [Box(np.array([number])) for number in range(3)]
    assert [first(boxes[at]) for at in (0, 0, 1, 2, 2, 0)] == [0, 0, 1, 2, 2, 0]
    boxes[0].numbers[0] = 9
    assert first(boxes[0]) == 9


def test_what_would_be_misread_is_refused():
    with pytest.raises(TypeError, match="not known while compiling"):
        compiled(lambda number: 1 if number > 0 else 0)(1)
    with pytest.raises(TypeError, match="contiguous"):
        compiled(lambda numbers: numbers[1])(np.arange(6)[::2])
    with pytest.raises(TypeError, match="not float32"):
        compiled(lambda numbers: numbers[1] > 0)(np.zeros(2, np.float32))


def test_threads_compile_side_by_side():
    functions = [compiled(lambda number, factor=factor: number * factor) for factor in range(4)] * 4
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda function: function(7), functions)) == [0, 7, 14, 21] * 4
