"""Each sample gives the tables in samples/expected.json, or is refused for the reason stated there."""

import hashlib
import json
from pathlib import Path

import pytest

from davinci_math import InputError, PayTable
from davinci_math.files import read_pay_tables
from tests.davinci.files.helpers import without_game

SAMPLES = Path(__file__).parent / "samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
READABLE = [name for name, result in EXPECTED.items() if isinstance(result, list)]
REFUSALS = {
    "refuse_grouped_list.csv": r"B2 \(row 2\).* is 1,000 one pay or two",
    "refuse_unclear_dot.csv": r"C3 \(row 3\).*'1.000'.*decimal=.*--decimal",
    "refuse_impossible_catch.csv": r"C4 \(row 4\): pick 4 cannot catch 5",
    "refuse_conflict.csv": "rows 3 and 4 give two pays",
    "refuse_jackpot.csv": r"C3 \(row 3\): 'Jackpot' is not an amount",
    "refuse_return_table.csv": "a return table: its wins include multipliers",
    "refuse_date.xlsx": "cell B2: .*date",
    "refuse_formula.xlsx": "cell C3: a formula with no saved value",
}


def expected_tables(name):
    return [PayTable(**record) for record in EXPECTED[name]]


@pytest.mark.parametrize("name", READABLE)
def test_sample_gives_its_tables(name):
    tables = read_pay_tables(SAMPLES / name)
    assert without_game(tables) == expected_tables(name)
    assert [table.claim_places for table in tables] == [table.claim_places for table in expected_tables(name)]
    assert {table.source.sha256 for table in tables} == {hashlib.sha256((SAMPLES / name).read_bytes()).hexdigest()}
    assert all(set(table.pays) <= set(table.source.pay_cells) for table in tables)


@pytest.mark.parametrize("name", ["blocks_by_bet.tsv", "lists_pasted_from_a_page.txt"])
def test_sample_whose_tabs_became_spaces(name):
    assert read_pay_tables((SAMPLES / name).read_text(encoding="utf-8").replace("\t", " ")) == expected_tables(name)


@pytest.mark.parametrize("name", sorted(set(EXPECTED) - set(READABLE)))
def test_sample_is_refused(name):
    with pytest.raises(InputError, match=REFUSALS[name]):
        read_pay_tables(SAMPLES / name)
