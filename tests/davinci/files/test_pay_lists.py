"""The forms of pay list that files need: spaced commas, and a file's own decimal mark."""

from fractions import Fraction

import pytest

from davinci_math import InputError, PayTable, read_pay_tables
from davinci_math.pay_list import parse_pay_list
from tests.davinci.files.helpers import read_with_notices


@pytest.mark.parametrize("pays", [[5, 2, 100], [Fraction(1, 3), 5], [0.5, 27.5, 1000]])
def test_a_tables_own_pay_list_reads_back(pays):
    assert PayTable(4, PayTable(4, pays).pay_list) == PayTable(4, pays)


@pytest.mark.parametrize("text", ["215,1,500", "60, 215, 1,500", "150, 1, 000", "150 1 000", "17-1.000"])
def test_a_thousands_mark_is_never_taken_for_a_separator(text):
    with pytest.raises(InputError, match=r"one pay or two|does 1.000 mean 1000"):
        parse_pay_list(text)


def test_a_known_decimal_point_settles_a_list():
    assert parse_pay_list("17-1.000", decimal=".") == [17, 1]


@pytest.mark.parametrize("pays", ["1 500 EUR", "$1,500", "1\xa0500", "1,500.00", "$1,$1,500", "1 EUR 1 500 EUR"])
def test_one_amount_with_a_thousands_mark_is_not_taken_for_two_pays(pays):
    with pytest.raises(InputError, match=r"cell B2 .*is 1.500 one pay or two\? Write 1500"):
        read_pay_tables(f"picks;pays\n3;{pays}")


@pytest.mark.parametrize(("written", "pay"), [("12,50 €", "12.5"), ("1.500,50 EUR", "1500.5")])
def test_a_price_with_a_decimal_comma_is_not_taken_for_two_pays(written, pay):
    with pytest.raises(InputError, match=r"one pay or two.*--decimal"):
        read_pay_tables(f"picks;pays\n2;{written}")
    assert read_pay_tables(f"picks;pays\n2;{written}", decimal=",") == [PayTable(2, [pay])]


@pytest.mark.parametrize(
    ("heading", "listed", "pays", "notice"),
    [
        ("pays", "$1,$500", [1, 500], ""),
        ("pays", "0-$5-$1,500", [5, 1500], ""),
        ("pays", "1-1 500 USD", [1, 1500], ""),
        ("pays", "5 for 1; 10 for 1", [10, 20], ""),
        ("pays", "5-10 for 1", [10, 20], ""),
        ("pays", "5 for 1; 1000", [10, 1000], ""),
        ("pays", "5 to 1; 10 to 1", [12, 22], None),
        ("pays", "5x; 10x*", [10, 20], "was not read"),
        ("pays (cents)", "50c; 100", ["0.5", 1], ""),
        ("pays ($000)", "5; 10k", [5000, 10000], None),
    ],
)
def test_a_pay_in_a_list_counts_as_it_would_in_a_cell(heading, listed, pays, notice):
    tables, notices = read_with_notices(f"picks\tbet\t{heading}\n3\t$2\t{listed}")
    assert tables == [PayTable(3, pays, bet=2)]
    assert [notice in given for given in notices] == [True] * bool(notice)


def test_two_currencies_in_a_list_are_refused():
    with pytest.raises(InputError, match="different units"):
        read_pay_tables("picks,pays\n3,$5;€10")


@pytest.mark.parametrize(
    ("short", "long", "pays"), [("2,25 €", "1,5,55 €", [2, 25]), ("2 250 credits", "1 5 55 credits", [2, 250])]
)
def test_a_longer_list_shows_the_separator_of_a_short_one(short, long, pays):
    assert read_pay_tables(f"picks;pays\n3;{short}\n4;{long}") == [PayTable(3, pays), PayTable(4, [1, 5, 55])]
