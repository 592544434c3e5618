"""What `write_pay_tables` writes reads back equal, and never costs the user a file."""

import csv
import io
import json
import os
import sys
from fractions import Fraction

import openpyxl
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from davinci_math import Caveman, Exact, InputError, Jackpot, MultiplierKeno, PayTable
from davinci_math.files import read_pay_tables, write_pay_tables
from davinci_math.games import GameSpec
from tests.support import ROOT, run_python

ENDINGS = ["csv", "tsv", "json", "xlsx"]
AWKWARD_NAMES = [
    *[
        "=1+1",
        "+A",
        "-",
        "@x",
        "'=x",
        "'",
        '"',
        '"a"',
        '"\\n"',
        " a ",
        " ",
        "a\nb",
        "a\r\n1,2,3",
        "a\tb",
        "\0",
        "\ud800",
    ],
    *[
        "007",
        "1.500",
        "1,5",
        "4",
        "1e5",
        "TRUE",
        "n/a",
        "nan",
        "null",
        "#N/A",
        "2024-01-05",
        "_x0041_",
        "_x005F_x0041_",
    ],
    *["Caveman Keno", "Jackpot"],
    *[
        "Picks",
        "Catch 4",
        "Pick 4",
        "Bet",
        "Bet 5",
        "Total",
        "RTP",
        "Name",
        "sep=;",
        "a;b;c;d;e",
        "|a|b|",
        "{",
        "# x",
    ],
    *["Première", "１２", "高", "\ufeffa", "\u202eabc", "\uffff", "Probabilities", "```", "tables"],
]
GAMES = [
    None,
    None,
    "spot",
    Caveman(pool=70, egg_multipliers=(1, 1, 3, "7.5")),
    MultiplierKeno(wheel={1: 3, 2: "1/3"}),
    GameSpec(None, {"pool": 40, "drawn": 10}),
    GameSpec("Lucky Star (own rule)", {"free_spins": 5, "motto": "a; b, c"}),
]
amounts = st.one_of(
    st.integers(1, 10_000),
    st.integers(1, 10**30),
    st.builds(Fraction, st.integers(1, 10**7), st.sampled_from([2, 3, 7, 8, 100, 1000, 10**4, 2**99, 10**30])),
)
claims = st.one_of(
    st.none(),
    st.builds("{:.{}f}%".format, st.floats(0, 2000), st.integers(0, 20)),
    st.builds("{:.{}f}".format, st.floats(0, 10), st.integers(0, 30)),
    st.fractions(0, 10, max_denominator=1000),
)


@st.composite
def pay_tables(draw):
    picks = draw(st.integers(1, 40))
    jackpots = st.builds(Jackpot, st.just([picks]), amounts, seed=st.none() | amounts, contribution=st.none() | amounts)
    jackpot = draw(st.none() | jackpots)
    column = st.dictionaries(st.integers(0, picks - bool(jackpot)), amounts, max_size=6)
    return PayTable(
        picks,
        draw(column),
        jackpot=jackpot,
        bonus_pays=draw(st.none() | column),
        max_round_win=draw(st.none() | amounts),
        bet=draw(st.just(1) | amounts),
        max_win=draw(st.none() | amounts),
        claimed_return=draw(claims),
        game=draw(st.sampled_from(GAMES)),
        name=draw(st.none() | st.sampled_from(AWKWARD_NAMES) | st.text(max_size=12)),
    )


@pytest.mark.parametrize("ending", ENDINGS)
@given(tables=st.lists(pay_tables(), min_size=1, max_size=5), repeats=st.integers(1, 2))
@example(tables=[PayTable(4, "1,5,55", name=name) for name in AWKWARD_NAMES], repeats=1)
@settings(max_examples=12)
@example(tables=[PayTable(1, [3], claimed_return=Exact(100, 3)), PayTable(1, [3], name="<r>a</r>")], repeats=1)
@example(tables=[PayTable(3, {})], repeats=2)
@example(tables=[PayTable(1, ["1.125"], bet="2.125", max_win="7.375", claimed_return="94.850%")], repeats=1)
def test_round_trip(tmp_path_factory, ending, tables, repeats):
    path = tmp_path_factory.getbasetemp() / f"round_trip.{ending}"
    write_pay_tables(tables * repeats, path, overwrite=True)
    back = read_pay_tables(path)
    assert back == tables * repeats
    assert [table.claim_places for table in back] == [table.claim_places for table in tables * repeats]


@pytest.mark.parametrize("ending", ["csv", "tsv"])
def test_no_name_upsets_the_choice_of_separator(tmp_path, ending):
    for name in AWKWARD_NAMES:
        write_pay_tables(PayTable(1, [3], name=name), tmp_path / f"one.{ending}", overwrite=True)
        assert read_pay_tables(tmp_path / f"one.{ending}") == [PayTable(1, [3], name=name)]


STORED = [
    PayTable(4, "1,5,55", name="High", claimed_return="94.85%"),
    PayTable(10, "1,3,6,33,155,700,2000", name="High", claimed_return="0.950610"),
    PayTable(8, {0: 5, 4: 10, 8: 25000}, bet=5, max_win=20000, name="=Première"),
    PayTable(2, ["1/3", "1.125"], bet="0.25", name=" two\nlines"),
    PayTable(3, {}),
    PayTable(3, {}),
]


@pytest.mark.parametrize("ending", ENDINGS)
def test_files_of_version_1_keep_opening(ending):
    tables = read_pay_tables(ROOT / "tests" / "stored" / f"pay_tables_v1.{ending}")
    assert tables == STORED
    assert [table.claim_text for table in tables[:2]] == ["94.85%", "95.0610%"]


@pytest.mark.parametrize("ending", ENDINGS)
def test_files_with_bonus_pays_and_a_round_cap_keep_opening(ending):
    assert read_pay_tables(ROOT / "tests" / "stored" / f"pay_tables_v2.{ending}") == [
        PayTable(4, "1,5,55", bonus_pays="2,10,100", name="High", claimed_return="111.47%"),
        PayTable(10, "1,3,6,33,155,400,500", max_round_win=500),
        PayTable(2, ["1.125", 9], bet="0.25", bonus_pays={}, max_win=8, max_round_win="12.5"),
        PayTable(3, "2,25"),
    ]


WITH_GAMES = [
    PayTable(4, "1,5,55", game=Caveman(pool=70), name="High"),
    PayTable(8, {5: 15, 6: 175}, bet=2, game="spot", jackpot=Jackpot([8], 100_000, seed=50_000, contribution="0.1")),
    PayTable(3, "3,47", game=GameSpec(None, {"pool": 40, "drawn": 10})),
    PayTable(3, "2,25"),
]


@pytest.mark.parametrize("ending", ENDINGS)
def test_files_with_games_and_jackpots_keep_opening(ending):
    assert read_pay_tables(ROOT / "tests" / "stored" / f"pay_tables_v3.{ending}") == WITH_GAMES


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_cap_whose_meaning_is_open_stays_open(tmp_path, ending):
    write_pay_tables(read_pay_tables("Max win per game: 50\nPicks,Pays\n4,1-5-55"), tmp_path / f"pays.{ending}")
    [table] = read_pay_tables(tmp_path / f"pays.{ending}")
    assert (table.max_win, bool(table.source.unclear_cap)) == (50, True)


@pytest.mark.parametrize("ending", ["csv", "tsv", "json"])
def test_plain_tables_are_written_as_in_version_1_without_its_padding(tmp_path, ending):
    write_pay_tables(STORED, tmp_path / f"pays.{ending}")
    stored = (ROOT / "tests" / "stored" / f"pay_tables_v1.{ending}").read_bytes()
    assert (tmp_path / f"pays.{ending}").read_bytes() == stored.replace(b"1.1250", b"1.125")


@pytest.mark.skipif(sys.platform == "win32", reason="it sets a limit that only Unix has")
def test_a_workbook_that_does_not_fit_leaves_nothing(tmp_path):
    program = f"""
import resource, davinci_math as dv
resource.setrlimit(resource.RLIMIT_FSIZE, (1024, 1024))
try:
    dv.write_pay_tables([dv.PayTable(4, "1,5,55")] * 99, {str(tmp_path / "pays.xlsx")!r})
except dv.InputError as error:
    print(error)
"""
    result = run_python("-B", "-c", program)
    assert ("cannot be written: file too large" in result.stdout, result.stderr) == (True, "")
    assert not list(tmp_path.iterdir())


def test_a_workbook_holds_numbers_and_no_formulas(tmp_path):
    write_pay_tables(STORED, tmp_path / "pays.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "pays.xlsx").active
    assert [cell.value for cell in sheet[2]][:10] == ["High", 4, 1, None, 0.9485, None, None, 1, 5, 55]
    assert (sheet["E2"].number_format, sheet["E3"].number_format) == ("0.00%", "0.0000%")
    assert {cell.data_type for row in sheet.iter_rows() for cell in row} == {"s", "n"}
    assert sheet.freeze_panes == "C2"


def test_csv_guards_formulas_and_json_has_a_version(tmp_path):
    write_pay_tables(STORED, tmp_path / "pays.csv")
    write_pay_tables(STORED, tmp_path / "pays.JSON")
    rows = list(csv.reader(io.StringIO((tmp_path / "pays.csv").read_text(encoding="utf-8-sig"))))
    assert rows[3][0] == "'=Première"
    assert len({len(row) for row in rows}) == 1
    document = json.loads((tmp_path / "pays.JSON").read_text(encoding="utf-8"))
    assert (document["format"], document["version"]) == ("davinci-math pay tables", 1)
    assert [PayTable(**record) for record in document["tables"]] == STORED


def test_a_later_version_is_refused():
    with pytest.raises(InputError, match="only versions 1 to 3"):
        read_pay_tables('{"format": "davinci-math pay tables", "version": 4,\n"tables": [{"picks": 1, "pays": [3]}]}')


def test_a_file_is_replaced_only_when_asked(tmp_path):
    path = tmp_path / "pays.csv"
    write_pay_tables(STORED, path)
    with pytest.raises(InputError, match=r"exists already.*overwrite=True"):
        write_pay_tables(STORED[0], path)
    assert read_pay_tables(path) == STORED
    write_pay_tables(STORED[0], path, overwrite=True)
    assert read_pay_tables(path) == STORED[:1]


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def fail(*_):
        raise OSError(28, "No space left on device")

    (tmp_path / "pays.csv").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(InputError, match="no space left"):
        write_pay_tables(STORED, tmp_path / "pays.csv", overwrite=True)
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("pays.csv", b"old")]


@pytest.mark.parametrize(
    ("tables", "name", "cause"),
    [
        (STORED, "pays.xls", "must end in"),
        ([], "pays.csv", "no pay tables"),
        (["1,5,55"], "pays.csv", "expected a PayTable"),
        (STORED, "missing/pays.csv", "folder does not exist"),
        (PayTable(1, [3], claimed_return=Exact(1, 3**99)), "pays.json", "too many digits.*Round it"),
        (PayTable(1, [3], name="x" * 40_000), "pays.xlsx", "characters in a name"),
    ],
)
def test_bad_arguments(tmp_path, tables, name, cause):
    with pytest.raises(InputError, match=cause):
        write_pay_tables(tables, tmp_path / name)
    assert not list(tmp_path.iterdir())
