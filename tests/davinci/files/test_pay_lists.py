"""The forms of pay list that files need: spaced commas, and a file's own decimal mark."""

from fractions import Fraction

import pytest

from davinci_math import InputError, PayTable
from davinci_math.pay_list import parse_pay_list


@pytest.mark.parametrize("pays", [[5, 2, 100], [Fraction(1, 3), 5], [0.5, 27.5, 1000]])
def test_a_tables_own_pay_list_reads_back(pays):
    assert PayTable(4, PayTable(4, pays).pay_list) == PayTable(4, pays)


@pytest.mark.parametrize("text", ["215,1,500", "60, 215, 1,500", "150, 1, 000", "150 1 000", "17-1.000"])
def test_a_thousands_mark_is_never_taken_for_a_separator(text):
    with pytest.raises(InputError, match=r"one pay or two|does 1.000 mean 1000"):
        parse_pay_list(text)


def test_a_known_decimal_point_settles_a_list():
    assert parse_pay_list("17-1.000", decimal=".") == [17, 1]
