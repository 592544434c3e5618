"""Paths, open files, pasted text and DataFrames; the options; and what a table remembers of its place."""

import io
import pickle
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import davinci_math as dv
from davinci_math import InputError, PayTable
from davinci_math.files import read_pay_tables
from tests.davinci.files.helpers import FOUR, THREE, at_bet, named, without_game
from tests.davinci.files.test_samples import READABLE, SAMPLES, expected_tables
from tests.support import run_python

BOTH = [THREE, FOUR]
LISTS = "picks,pays\n3,2-25\n4,1-5-55\n"
LONG = pd.DataFrame({"picks": [3, 3, 4, 4, 4], "catches": [2, 3, 2, 3, 4], "pay": [2, 25, 1, 5, 55]})


@pytest.mark.parametrize("name", READABLE)
def test_open_files(name):
    with open(SAMPLES / name, "rb") as file:
        tables = read_pay_tables(file)
        assert not file.closed
    assert without_game(tables) == expected_tables(name)
    assert tables[0].source.file == str(SAMPLES / name)


def test_a_workbook_opened_as_text_is_refused_with_the_remedy():
    with (
        open(SAMPLES / "workbook.xlsx", encoding="utf-8") as file,
        pytest.raises(InputError, match='Open it with "rb"'),
    ):
        read_pay_tables(file)


def test_a_workbook_through_standard_input():
    program = "import sys, davinci_math.files as f; t = f.read_pay_tables(sys.stdin.buffer); print(len(t), t[0].source)"
    with open(SAMPLES / "workbook.xlsx", "rb") as file:
        assert run_python("-c", program, stdin=file).stdout.strip() == '18 standard input, sheet "High", cells C6:C16'


def test_importing_is_light():
    program = "import sys, davinci_math.files; print({'pandas', 'openpyxl', 'scipy'} & set(sys.modules))"
    assert run_python("-c", program).stdout.strip() == "set()"


def test_a_text_file_is_read_from_where_it_stands_and_in_its_own_encoding(tmp_path):
    (tmp_path / "pays.csv").write_bytes("picks,pays,name\n3,2-25,Высокий\n".encode("cp1251"))
    with open(tmp_path / "pays.csv", encoding="cp1251") as file:
        assert read_pay_tables(file) == named("Высокий", THREE)
    (tmp_path / "pays.csv").write_bytes(b"Bet,5\n" + LISTS.encode())
    with open(tmp_path / "pays.csv", encoding="utf-8") as file:
        file.readline()
        assert read_pay_tables(file) == BOTH


def test_pasted_text():
    assert read_pay_tables(LISTS) == read_pay_tables(io.StringIO(LISTS)) == BOTH
    assert read_pay_tables("\n    Picks Pays\n    3 2-25\n    4 1-5-55\n    ") == BOTH


@pytest.mark.parametrize(
    "frame",
    [
        LONG,
        LONG.astype("float32"),
        LONG.astype("Int64").iloc[[0, 2, 1, 3, 4]],
        LONG.astype(str),
        LONG.set_index("picks"),
        LONG.set_index(["picks", "catches"]),
        LONG.pivot(index="catches", columns="picks", values="pay"),
        LONG.pivot(index="picks", columns="catches", values="pay"),
        LONG.pivot(index="catches", columns="picks"),
        LONG.pivot(index="catches", columns="picks", values="pay").reset_index(),
        LONG.pivot(index="picks", columns="catches", values="pay").rename_axis(index=None, columns=None),
        pd.DataFrame({3: {2: 2, 3: 25}, 4: {2: 1, 3: 5, 4: 55}}),
        pd.DataFrame({"Pick 3": [0, 0, 2, 25, None], "Pick 4": [0, 0, 1, 5, 55]}),
        pd.DataFrame({"pays": ["2,25", "1,5,55"]}, index=pd.Index([3, 4], name="picks")),
        pd.DataFrame({"picks": [3, 4], "pays": [[2, 25], np.array([1.0, 5, 55])], "bet": [None, np.nan]}),
        pd.DataFrame({"picks": [3, 4], "pays": [{2: Decimal(2), 3: Fraction(25)}, dict(FOUR.pays)]}),
        pd.read_csv(io.StringIO(",3,4\n2,2,1\n3,25,5\n4,,55")),
        pd.read_csv(io.StringIO("Keno,,\nHits,3,4\n2,2,1\n3,25,5\n4,,55")),
        pd.read_csv(io.StringIO(LISTS), header=None),
    ],
)
def test_frames(frame):
    assert read_pay_tables(frame) == BOTH


def test_a_frames_floats_mean_their_decimals():
    frame = pd.DataFrame({"picks": [1, 2], "pays": [0.1 + 0.2, 1.125], "bet": np.array([0.1, 1], "float32")})
    assert read_pay_tables(frame) == [PayTable(1, ["0.3"], bet="0.1"), PayTable(2, ["1.125"])]


@pytest.mark.parametrize("fractions", [False, True])
def test_a_summary_reads_back(fractions):
    tables = [*named("High", *BOTH), PayTable(3, [5, 2, 100], bet=2, max_win=150), PayTable(2, ["1/3", "1.125"])]
    frame = dv.summary(tables, fractions=fractions)
    back = read_pay_tables(frame)
    assert [table.replace(claimed_return=None) for table in back] == tables
    assert [float(table.claimed_return) for table in back] == pytest.approx(list(map(float, frame["total_return"])))


def test_a_summary_of_single_pays_reads_back():
    tables = [PayTable(1, [3]), PayTable(1, ["3.5"]), PayTable(2, [15])]
    assert [table.pays for table in read_pay_tables(dv.summary(tables))] == [table.pays for table in tables]


def test_bet_serves_where_the_file_states_none():
    assert read_pay_tables(LISTS, bet="0.5") == [table.replace(bet="0.5") for table in BOTH]
    assert read_pay_tables(SAMPLES / "blocks.md", bet=5) == at_bet(5, *expected_tables("blocks.md"))
    assert read_pay_tables(SAMPLES / "grid_european.csv", bet=0.5)[0].bet == 0.5
    with pytest.raises(InputError, match=r"cell B2 .*bet of 0.5, but bet= \(--bet\) gives 2"):
        read_pay_tables(SAMPLES / "grid_european.csv", bet=2)


@pytest.mark.parametrize(
    ("separator", "pays", "decimal", "meant"),
    [
        (";", ["17", "1,500"], None, [17, 1500]),
        (";", ["1,5", "1,500"], None, ["1.5", "1.5"]),
        (";", ["1,5", "1.500"], None, ["1.5", 1500]),
        (";", ["1.5", "1.500"], None, ["1.5", "1.5"]),
        (";", ["1.000", "1.000.000"], None, [1000, 10**6]),
        (";", ["0.125", "1.500"], None, ["0.125", "1.5"]),
        (";", ["17", "1.500"], ",", [17, 1500]),
        (";", ["17", "1.500"], ".", [17, "1.5"]),
        (";", ["17", "1,500"], ",", [17, "1.5"]),
        (",", ["17.5", "1.500"], None, ["17.5", "1.5"]),
        ("\t", ["1'000.50", "1\u202f000\u202f000"], None, ["1000.5", 10**6]),
        ("\t", ["₹1,00,000", "Rs. 2e5"], None, [10**5, 2 * 10**5]),
        ("\t", ["٢٥", "５５"], None, [25, 55]),
        ("\t", ["$ -", "US$ 5.00"], None, [0, 5]),
    ],
)
def test_decimal_marks(separator, pays, decimal, meant):
    rows = [["picks", "catches", "pay"], ["5", "4", pays[0]], ["5", "5", pays[1]]]
    assert read_pay_tables("\n".join(map(separator.join, rows)), decimal=decimal) == [PayTable(5, meant)]


def test_other_numbers_settle_the_mark():
    assert read_pay_tables("Pick 5\nHits;Pay;Odds\n5;1.000;1.550,6") == [PayTable(5, [1000])]
    assert read_pay_tables("picks;pays;rtp\n5;17-1.000;95,05%")[0].pays == {4: 17, 5: 1000}
    assert read_pay_tables('{"5":\n{"5": 1.500}}') == [PayTable(5, ["1.5"])]
    with pytest.raises(InputError, match="cannot be read with a decimal comma"):
        read_pay_tables("picks;catches;pay\n5;5;2.5", decimal=",")


@pytest.mark.parametrize(
    ("written", "text"),
    [("94.90%", "94.90%"), ("0.949000", "94.9000%"), ("95", "95%"), ("94,850 %", "94.850%"), ("0.9", "90%")],
)
def test_a_claim_keeps_its_precision(written, text):
    assert read_pay_tables(f"picks;pays;RTP\n3;2-25;{written}")[0].claim_text == text


def test_source_tells_the_place_and_what_was_assumed():
    source = read_pay_tables(SAMPLES / "grid_european.csv")[0].source
    assert (source.sheet, source.cells, source.claim_cell) == (None, "B5:B15", "B16")
    assert source.pay_cells == {2: "B7", 3: "B8", 4: "B9"}
    assert source.notices == ()
    assert "Cells are separated by semicolons." in source.assumptions
    assert pickle.loads(pickle.dumps(source)) == source
    assert read_pay_tables(SAMPLES / "nested.json")[2].source.pay_cells[2] == '$.high["2"][2]'
    assert read_pay_tables("Pick 3\nHits,2,3\nPays,2,25")[0].source.pay_cells == {2: "B3", 3: "C3"}


def test_all_faults_are_reported_at_once():
    with pytest.raises(InputError) as refusal:
        read_pay_tables("picks;catches;pay\n4;5;55\n4;x;1\n5;5;Jackpot\n6;6;1.000\n7;7;5\n7;7;\x1b[2J")
    lines = str(refusal.value).split("\n")
    assert lines[0] == "pasted text has 5 faults:"
    assert sorted(line.split()[3] for line in lines[1:]) == ["B3", "C2", "C4", "C5", "C7"]
    assert "\x1b" not in str(refusal.value)


@pytest.mark.parametrize(
    ("source", "options", "cause"),
    [
        (None, {}, "come from a path"),
        (b"picks,pays", {}, "come from a path"),
        ("missing.csv", {}, "missing.csv: cannot be read"),
        (SAMPLES, {}, "cannot be read"),
        (LISTS, {"decimal": ";"}, "--decimal"),
        (LISTS, {"bet": 0}, "--bet.* above 0"),
        (LISTS, {"sheet": "High"}, "only a workbook has sheets.*--sheet"),
        (pd.DataFrame(), {}, "no pay table"),
        (io.BytesIO(b"\xd0\xcf\x11\xe0"), {}, "damaged, or has a password"),
        (io.BytesIO(b"%PDF-1.7"), {}, "PDF"),
        (io.BytesIO(bytes(range(256))), {}, "not text"),
    ],
)
def test_bad_arguments(source, options, cause):
    with pytest.raises(InputError, match=cause):
        read_pay_tables(source, **options)
