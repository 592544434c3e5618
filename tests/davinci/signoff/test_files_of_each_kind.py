"""Pairs of files that differ in one figure or one line: the true one passes, and the other does not.

Spot keno's figures are plain counts: pick 4 has 336,300, 68,400 and 4,845 of 1,581,580 tickets with 2, 3 and 4 catches.
Paying 1, 5, 72 it returns 64.9439%, with a variance of 16.75.
"""

import io
import json
import warnings

import openpyxl
import pytest

import davinci_math as dv

SPOT = "Game: Spot Keno\nPick 4\nMatch\tPrize\n4\t$72\n3\t$5\n2\t$1\n"
DAVINCI = "Pick 4\nCatch  Pay\n2  1\n3  5\n4  55\nRTP: 94.85%\n"
EIGHT = "Game: Spot Keno\nPick 8\nBet: 2\nJackpot meter: 500,000\nJackpot seed: 100,000\nJackpot contribution: 0.10\n"
EIGHT += "Catch  Pay\n5  15\n6  175\n7  1480\n8  Jackpot\n"


def column(heading):
    return f"Game: Spot Keno\nPick 4\nCatch,Pay,{heading}\n2,1,{{}}\n"


def outcome(source):
    with warnings.catch_warnings(action="ignore", category=dv.OddsWarning):
        return dv.validate(dv.read_pay_tables(io.StringIO(source) if isinstance(source, str) else source)).outcome


@pytest.mark.parametrize(
    ("template", "true", "false"),
    [
        (SPOT + "RTP: {}", "64.94%", "64.95%"),
        (SPOT + "Payback: {}", "65%", "0.6"),
        (SPOT + "House edge: {}", "35.06%", "35.60%"),
        (SPOT + "Hit frequency: {}", "1 in 3.86", "1 in 2.86"),
        (SPOT + "Overall odds: {}", "1:3.86", "1:2.86"),
        (SPOT + "Overall odds: {} to 1", "2.86", "2.68"),
        (SPOT + "Overall odds of winning are 1 in {}.", "3.86", "3.68"),
        (SPOT + "Overall chances of winning a prize: 1 in {}", "3.9", "3.8"),
        (SPOT + "Odds of winning any prize: 1 in {}", "3.86", "3.16"),
        ("OVERALL ODDS FOR 4-SPOT GAME 1:{}\n" + SPOT, "3.86", "3.16"),
        (SPOT + "Standard deviation: {}", "4.09", "4.01"),
        (SPOT + "Volatility index: {}", "6.73", "4.09"),
        (SPOT + "Volatility index (95%): {}", "8.02", "6.73"),
        (SPOT + "Top award odds: 1 in {}", "326", "362"),
        (SPOT + "Top prize: ${}", "72", "75"),
        (column("Combinations") + "3,5,68400\n4,72,4845\nTotal,,409545", "336300", "336030"),
        (column("Probability") + "3,5,0.0432\n4,72,0.0031", "0.2126", "0.2162"),
        (column("Probability (%)") + "3,5,4.32\n4,72,0.31", "21.26", "0.21"),
        (column("Odds (1 in)") + "3,5,23.12\n4,72,326.44", "4.70", "3.70"),
        (column("Return") + "3,5,0.2162\n4,72,0.2206\nTotal,,0.6494", "0.2126", "0.2127"),
        (EIGHT + "RTP: {}", "68.04%", "68.40%"),
        (EIGHT + "RTP: {}", "73.04%", "154.95%"),
        ("Game: Caveman Keno\n" + DAVINCI.replace("94.85", "{}"), "85.68", "94.85"),
        ("Game,Picks,Pays,RTP\nDa Vinci,4,1-5-55,94.85%\nCaveman,4,1-5-55,{}", "85.68%", "94.85%"),
        ('{{"picks": 4, "pays": [1, 5, 55], "rtp": {}}}', "0.9485", "0.95"),
        ('{{"picks": 4, "pays": [1, 5, 55], "rtp": {}}}', "94.85", "95"),
        ('{{"game": "spot", "picks": 4, "pays": [1, 5, 72], "hit_frequency": {}}}', "0.2589", "0.26"),
    ],
)
def test_a_false_figure_fails(template, true, false):
    assert (outcome(template.format(true)), outcome(template.format(false))) == ("Passed", "Failed")


@pytest.mark.parametrize(
    "line",
    [
        "Free spins pay double",
        "All wins are tripled on the last ball",
        "Max multiplier: 2",
        "Prizes over $50 are shared",
        "Retrigger chance: 3.2%",
        "Fee 0.25",
        "With Multiplier",
        "Cashback on losses",
    ],
)
def test_a_line_that_may_change_the_return_needs_review_wherever_it_stands(line):
    rows = DAVINCI.splitlines()
    for place in (0, 1, len(rows) - 1, len(rows)):
        assert outcome("\n".join([*rows[:place], line, *rows[place:]])) == "Needs review"


@pytest.mark.parametrize("title", ["Emerald series, revision B", "Acme Gaming Ltd", "Schedule A", "CONFIDENTIAL"])
def test_a_plain_title_changes_nothing(title):
    assert outcome(f"{title}\n\n{DAVINCI}") == "Passed"


def test_a_rule_that_heads_one_of_two_tables_is_no_name():
    assert outcome(f"Weekdays\n{DAVINCI}\nFree spins pay double\n{DAVINCI}") == "Needs review"


def test_an_unknown_column_or_key_of_numbers_needs_review():
    assert outcome("Picks,Pays,RTP,Boost\n4,1-5-55,94.85%,2") == "Needs review"
    assert outcome(json.dumps({"picks": 4, "pays": [1, 5, 55], "rtp": 0.9485, "boost": 2})) == "Needs review"


@pytest.mark.parametrize(
    ("value", "number_format", "expected"),
    [(0.95, "0%", "Passed"), (0.95, "0.00%", "Failed"), (0.95, "General", "Failed"), (0.9485, "General", "Passed")],
)
def test_a_cell_is_held_to_the_digits_that_it_shows(tmp_path, value, number_format, expected):
    book = openpyxl.Workbook()
    for row in (["Picks", "Pays", "RTP"], [4, "1-5-55", value]):
        book.active.append(row)
    book.active["C2"].number_format = number_format
    book.save(tmp_path / "a.xlsx")
    assert outcome(tmp_path / "a.xlsx") == expected


def test_what_we_write_or_summarise_passes(tmp_path):
    jackpot = dv.Jackpot(catches=[8], meter=100_000)
    tables = [
        dv.PayTable(4, "1,5,55", claimed_return="94.85%"),
        dv.PayTable(4, "2,5,40", game="triple-diamond"),
        dv.PayTable(8, {5: 15, 6: 175, 7: 1480}, bet=2, jackpot=jackpot, game="spot"),
    ]
    for ending in ("csv", "json", "xlsx"):
        dv.write_pay_tables(tables, tmp_path / f"a.{ending}")
        assert outcome(tmp_path / f"a.{ending}") == "Passed"
    assert outcome(dv.summary(tables)) == "Passed"
