"""Pay tables and pay lists."""

import io
import math
import pickle
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import davinci_math as dv
from davinci_math import PayTable


@pytest.mark.parametrize(
    "pays",
    [
        *["1,5,55", "1، 5، 55", "1-5-55", "1 – 5 – 55", "1/5/55", " 1  5\t55 ", "1;5;55", "[1, 5, 55]", "0,0,1,5,55"],
        [1, 5, 55],
        ("1", 5.0, Decimal(55)),
        {"4": 55, 2: 1, np.int8(3): 5, 0: 0},
        np.array([1, 5, 55], dtype=np.uint8),
        pd.Series([1, 5, 55]),
        pd.Series([55, 5, 1], index=pd.Index([4, 3, 2], name="catches")),
        pd.read_csv(io.StringIO("Number of Hits,pay\n4,55\n2,1\n3,5"), index_col=0)["pay"],
    ],
    ids=repr,
)
def test_ways_to_give_pays(pays):
    assert list(PayTable(4, pays).pays.items()) == [(2, 1), (3, 5), (4, 55)]


@pytest.mark.parametrize(
    ("text", "pays"),
    [("2-215-1,500", [2, 215, 1500]), ("1,5,355", [1, 5, 355]), ("1,100,500", [1, 100, 500]), ("5,0,100", [5, 0, 100])],
)
def test_lists_with_three_digit_items(text, pays):
    assert PayTable(6, text) == PayTable(6, pays)


@pytest.mark.parametrize(
    "index",
    [pd.Index([1, 2, 3], name="id"), pd.Index([0, 1, 2], name="row"), [2, 3, 4], [11, 12, 13], ["low", "mid", "high"]],
    ids=repr,
)
def test_any_other_index_is_refused_with_both_remedies(index):
    with pytest.raises(dv.InputError, match=r"pays\.to_dict\(\).*pays\.tolist\(\)"):
        PayTable(4, pd.Series([1, 5, 55], index=index))


def test_amounts_are_exact():
    table = PayTable(3, [0.1, "0.2", np.float32(0.3)], bet="1/3")
    assert list(table.pays.values()) == [Fraction(1, 10), Fraction(2, 10), Fraction(3, 10)]
    assert table.bet == Fraction(1, 3)


def test_values_from_a_data_frame():
    row = pd.DataFrame({"picks": [2], "low": [1], "high": [2**62]}).iloc[0]
    table = PayTable(row.picks, [row.low, row.high])
    assert dv.analyze(table).total_return == dv.analyze(PayTable(2, [1, 2**62])).total_return > 2**58
    assert type(table.picks) is int


@pytest.mark.parametrize(
    ("claim", "text"),
    [
        ("94.90%", "94.90%"),
        ("0.94900", "94.900%"),
        (0.949, "94.90%"),
        (Fraction(949, 1000), "94.90%"),
        ("94.9 %", "94.9%"),
    ],
)
def test_a_claim_keeps_its_precision(claim, text):
    table = PayTable(2, [1], claimed_return=claim)
    assert (table.claimed_return, table.claim_text) == (Fraction(949, 1000), text)
    assert table.replace(bet=2).claim_text == text
    assert table.replace(claimed_return=0.95).claim_text == "95.00%"
    assert table.replace(claimed_return="0.9").claim_text == "90%"


@pytest.mark.parametrize("pays", [["1/3"], ["1/3", "2.5"], {0: 2, 4: 1500}, {}], ids=str)
def test_a_pay_list_reads_back(pays):
    assert PayTable(4, PayTable(4, pays).pay_list) == PayTable(4, pays)


def test_an_absurd_claim_survives_a_copy():
    assert PayTable(2, [1], claimed_return="9485%").replace(bet=2).claim_text == "9485%"


def test_a_claim_may_be_another_tables_exact_return():
    total = dv.analyze(PayTable(4, "1,5,55")).total_return
    table = PayTable(4, "1,5,55", claimed_return=total)
    assert table.replace(name="A").claimed_return == total
    assert "0.948493692484..." in repr(table)
    assert dv.validate(table).passed
    assert not dv.validate(table.replace(pays="1,5,56")).passed


def test_a_win_comes_from_its_column_and_obeys_both_caps():
    table = PayTable(4, "1,5,55", bonus_pays="2,10,100", max_win=150, max_round_win=120)
    assert [table.win(4), table.win(4, 2), table.win(4, 3), table.win(1)] == [55, 110, 120, 0]
    assert table.replace(max_round_win=200).win(4, 3) == 150
    assert table.win(3, column="bonus_pays") == 10
    assert table.win("4", 1) == table.win(4.0, "1") == table.win(np.int8(4), 1.0) == 55
    assert table.win(3, 0.1) == Fraction(1, 2)


def test_catches_that_the_picks_cannot_reach_win_nothing():
    assert [PayTable(4, "1,5,55").win(catches) for catches in range(-1, 8)] == [0, 0, 0, 1, 5, 55, 0, 0, 0]


@pytest.mark.parametrize("arguments", [("four",), (3.5,), (None,), (4, -1), (4, "x")], ids=str)
def test_no_win_is_made_up(arguments):
    with pytest.raises(dv.InputError, match=r"catches|multiplier"):
        PayTable(4, "1,5,55").win(*arguments)


def test_equality_ignores_the_source():
    table = PayTable(4, "1,5,55", name="A")
    read = table.replace(source=dv.Source(file="pays.xlsx", sheet="High", cells="B2:B6"))
    assert read == table != table.replace(name="B")
    assert len({read, table}) == 1
    assert str(pickle.loads(pickle.dumps(read)).source) == 'pays.xlsx, sheet "High", cells B2:B6'
    with pytest.raises(TypeError):
        table.pays[4] = 60


amounts = st.fractions(min_value=0, max_value=10**6, max_denominator=1000)


@given(st.dictionaries(st.integers(0, 6), amounts), amounts.filter(bool), st.text(max_size=5))
def test_repr_makes_the_table_again(pays, bet, name):
    table = PayTable(6, pays, bet=bet, max_win=bet * 7, name=name, claimed_return="94.50%")
    richer = table.replace(bonus_pays=pays, max_round_win=bet * 9)
    assert eval(repr(table)) == table != richer == eval(repr(richer))


@given(st.text("0123456789,.-/ e", max_size=14))
def test_any_list_is_read_or_refused(text):
    try:
        table = PayTable(8, text)
    except dv.InputError:
        return
    assert all(pay > 0 for pay in table.pays.values())


@pytest.mark.parametrize(
    ("picks", "pays", "options", "message"),
    [
        (2, "1,2,3,4", {}, "too many pays: pick 2 has at most 3"),
        (4, {5: 1}, {}, "pick 4 cannot catch 5"),
        (4, {"4": 1, 4: 2}, {}, "two pays"),
        (4, [1, -5], {}, "pay for 4 of 4 catches must be 0 or more"),
        (4, "1,-5,55", {}, "must be 0 or more"),
        (4, "-1-5-55", {}, "must be 0 or more"),
        (4, [math.nan], {}, "finite"),
        (4, [math.inf], {}, "finite"),
        (4, "1,nan", {}, "finite"),
        (4, [True], {}, "must be a number"),
        (4, [1e300], {}, "at most 1e"),
        (4, ["1e9999"], {}, "digits"),
        (4, "", {}, "empty"),
        (4, "1,,5", {}, "item 2"),
        (4, 55, {}, "pays must be a list"),
        (4, {1, 5}, {}, "pays must be a list"),
        (4, [1], {"bonus_pays": {5: 1}}, "bonus_pays: pick 4 cannot catch 5"),
        (4, [1], {"max_round_win": 0}, "max_round_win must be above 0"),
        (41, [1], {}, "picks must be a whole number from 1 to 40"),
        (8, "2,7,53,150,1,000", {}, "is 1,000 one pay or two"),
        (8, "2 7 53 150 1 000", {}, "one pay or two"),
        (9, "2,4,15,60,215,1,500", {}, "is 1,500 one pay or two"),
        (9, "2, 4, 15, 60, 215, 1, 500", {}, "is 1,500 one pay or two"),
        (9, "2-4-215-1.500", {}, "does 1.500 mean 1500"),
        (4, "0,5-2,5", {}, "mixes commas"),
        (4, [1], {"bet": 0}, "bet must be above 0"),
        (4, [1], {"max_win": -1}, "max_win must be above 0"),
        (4, [1], {"claimed_return": 94.85}, "write 94.85%"),
        (4, [1], {"name": 7}, "name must be text"),
        (0, [1], {}, "picks must be a whole number from 1 to 40"),
        (4.5, [1], {}, "picks"),
    ],
)
def test_bad_tables(picks, pays, options, message):
    with pytest.raises(dv.InputError, match=message):
        PayTable(picks, pays, **options)
