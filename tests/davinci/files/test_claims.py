"""What a file says besides its pays: claims, caps, titles and unread text; and what the user may settle."""

import json
import pickle
from fractions import Fraction

import pytest
from openpyxl.comments import Comment

from davinci_math import InputError, PayTable, read_pay_tables
from davinci_math.source import Quote
from tests.davinci.files.helpers import BOTH, FOUR, THREE, at_bet, read_with_notices, text, workbook

BLOCK = "Pick 3 / Hits,Pay / 2,2 / 3,25"


def claims(source):
    [table] = read_pay_tables(source)
    assert not table.source.unread
    return [(claim.kind, claim.value, claim.places, claim.form, claim.catches) for claim in table.source.claims]


@pytest.mark.parametrize(
    ("word", "written", "kind", "value", "places", "form"),
    [
        ("Base game return", "48.54%", "base_return", "0.4854", 4, "percent"),
        ("Bonus RTP", "0.465", "bonus_return", "0.465", 3, "bare"),
        ("House edge", "4.9 %", "house_edge", "0.049", 3, "percent"),
        ("Hit frequency", "1 in 4.55", "hit_frequency", "4.55", 2, "1 in"),
        ("Std. dev.", "15.70", "deviation", "15.7", 2, "bare"),
        ("Variance", "247", "variance", "247", 0, "bare"),
        ("Overall odds", "2.86 to 1", "overall_odds", "2.86", 2, "to 1"),
        ("Overall odds", "2.86:1", "overall_odds", "2.86", 2, "to 1"),
        ("Overall odds of winning", "1-in-3.86", "overall_odds", "3.86", 2, "1 in"),
        ("Top award odds", "1:8,911,711", "top_award_odds", "8911711", 0, "1 in"),
        ("Jackpot odds", "1 in 8.9 million", "top_award_odds", "8900000", -5, "1 in"),
        ("Volatility index", "12.6", "volatility_index", "12.6", 1, "bare"),
        ("Top prize", "$25", "top_award", "25", 0, "bare"),
    ],
)
def test_a_figure_is_read_wherever_it_stands(word, written, kind, value, places, form):
    block = BLOCK.replace(",", "\t")
    files = [
        text(f"Picks\tPays\t{word} / 3\t2-25\t{written}"),
        text(f"{block} / {word}\t{written}"),
        text(f"{block} / {word}: {written}"),
        json.dumps({"picks": 3, "pays": [2, 25], word: written}) + "\n",
    ]
    for file in files:
        assert claims(file) == [(kind, Fraction(value), places, form, None)], file


def test_figures_of_each_prize():
    assert claims(text("Pick 3 / Hits,Pay,Odds (1 in),Return / 2,2,7.2,27.75% / 3,25,72,0.347")) == [
        ("prize_odds", Fraction("7.2"), 1, "1 in", 2),
        ("prize_odds", 72, 0, "1 in", 3),
        ("prize_return", Fraction("0.2775"), 4, "percent", 2),
        ("prize_return", Fraction("0.347"), 3, "bare", 3),
    ]


def test_a_figure_counts_as_its_cell_shows_it():
    rows = [["Picks", "Pays", "Hit rate", "Edge (%)"], [3, "2-25", (0.152634, "0.0%"), (4.4088, "0.00")]]
    assert claims(workbook(rows)) == [
        ("hit_frequency", Fraction("0.153"), 3, "percent", None),
        ("house_edge", Fraction("0.0441"), 4, "percent", None),
    ]


@pytest.mark.parametrize(
    ("line", "caps"),
    [
        ("Max win per round: 500", {"max_round_win": 500}),
        ("Max win per round,500", {"max_round_win": 500}),
        ("Maximum win $500 per round", {"max_round_win": 500}),
        ("Max win: 500 (per round)", {"max_round_win": 500}),
        ("Max win per spin: 20; round cap: 500", {"max_win": 20, "max_round_win": 500}),
        ("Max win per game: 500", {"max_win": 500}),
    ],
)
def test_caps(line, caps):
    for lines in (f"{line} / {BLOCK}", f"{BLOCK} / {line}"):
        [table] = read_pay_tables(text(lines))
        assert (table, table.source.unread) == (THREE.replace(**caps), ())
        assert bool(table.source.unclear_cap) == ("game" in line)


@pytest.mark.parametrize("line", ["Max win per day: 500", "Max win per bonus,500", "Wins above 500 are capped"])
def test_a_cap_that_is_not_understood_never_vanishes(line):
    [table], [notice] = read_with_notices(text(f"{line} / {BLOCK}"))
    assert table == THREE
    assert "500" in notice
    assert "500" in table.source.unread[0].text


@pytest.mark.parametrize(
    "lines",
    [
        "Pick 3 / Hits,Pay,Bonus pay / 2,2,4 / 3,25,50",
        "Picks,Free spin pays,Base pays / 3,4-50,2-25",
        "Picks,Match,Prize,Bulls-Eye prize / 3,2,2,4 / ,3,25,50",
        '{"picks": 3, "pays": [2, 25], "bonusPays": "4-50"}',
    ],
)
def test_a_second_column_of_pays(lines):
    assert read_pay_tables(text(lines)) == [THREE.replace(bonus_pays=[4, 50])]


def test_text_is_listed_with_the_tables_that_it_concerns():
    lines = (
        f"Acme Keno / {BLOCK} / Pick 4 / Lucky spot / Hits,Pay,Notes / 4,55,New / 3,5 / 2,1 /  / Subject to approval"
    )
    three, four = (table.source for table in read_pay_tables(text(lines)))
    assert three.titles == four.titles == (Quote("A1", "Acme Keno"),)
    assert three.unread == (Quote("A7", "Lucky spot"), Quote("A13", "Subject to approval"))
    assert four.unread == (Quote("C9", "Notes: New"), *three.unread)


def test_a_rule_is_no_title_wherever_it_stands():
    for source in (
        text(f"Free spins pay double / {BLOCK}"),
        workbook({"Notes": [["Free spins pay double"]], "Sheet1": [["Picks", "Pays"], [3, "2-25"]]}),
        json.dumps({"rules": "Free spins pay double", "3": [2, 25]}) + "\n",
    ):
        [table], [notice] = read_with_notices(source)
        assert "pay double" in notice
        assert "pay double" in table.source.unread[0].text


def test_the_layout_in_words():
    layout = read_pay_tables(text(f"Bet: $2 / {BLOCK}"))[0].source.layout
    assert str(layout) == (
        "Each row of A4:B5 is a pay. Column A ('Hits') holds the catches. Column B ('Pay') holds the pays. "
        "Picks: '3', from A2. Bet: '$2', from A1."
    )
    assert pickle.loads(pickle.dumps(layout)) == layout


def test_headings_in_any_language_and_over_known_words():
    chinese = text("选号,中奖个数,奖金 / 3,2,2 / 3,3,25")
    assert read_pay_tables(chinese, headings={"选号": "picks", "中奖个数": "catches", "奖金": "pay"}) == [THREE]
    swapped = text("Pick 3 / Hits,Pay,Odds / 2,9,2 / 3,9,25")
    assert read_pay_tables(swapped, headings={"odds": "pay", "PAY": "skip"}) == [THREE]


def test_half_of_the_advice_does_not_make_pays_of_odds():
    lines = text("Pick 2 / Aantal,Kans,Prijs / 2,16.63,11")
    with pytest.raises(InputError, match="not known: 'Kans', 'Prijs'"):
        read_pay_tables(lines, headings={"Aantal": "catches"})
    [table], [notice] = read_with_notices(lines, headings={"Aantal": "catches", "Prijs": "pay"})
    assert (table, "'Kans: 16.63' was not read" in notice) == (PayTable(2, [11]), True)


def test_picks_serve_only_a_file_that_states_none():
    for lines in ("Hits,Pay / 2,2 / 3,25", "2,2 / 3,25", '{"pays": [2, 25]}', '{"2": 2, "3": 25}'):
        assert read_pay_tables(text(lines), picks=3) == [THREE]
    assert read_pay_tables(text("Picks,Pays / 3,2-25 / 4,1-5-55"), picks=4) == [FOUR]
    with pytest.raises(InputError, match="no table for pick 5, only for 3"):
        read_pay_tables(text(BLOCK), picks=5)
    with pytest.raises(InputError, match=r"(?s)nothing says how many.*'Pcik 4'"):
        read_pay_tables(text(f"{BLOCK} / Pcik 4 / Hits,Pay / 3,5 / 4,55"), picks=3)


def test_cells_leave_out_the_rest_but_not_in_silence():
    lines = text(",Bet: 5 / 8,Hits,3,4,9 / 9,2,10,5,9 / ,3,125,25 / ,4,,275 / ,5,1,1")
    assert read_pay_tables(lines, cells="b1:$D$5") == at_bet(5, *BOTH)
    tables, [notice] = read_with_notices(lines, cells="B2:D5")
    assert (tables[0].bet, tables[0].source.unread) == (1, (Quote("B1", "Bet: 5"),))
    assert "'Bet: 5' was not read" in notice


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"headings": {"Quote": "prize"}}, "role of the heading 'Quote'.*pay"),
        ({"headings": {" ": "pay"}}, "no word"),
        ({"headings": ["Quote"]}, "must give words their roles"),
        ({"cells": "B3"}, "--cells.* B3:K14"),
        ({"picks": 0}, "--picks"),
    ],
)
def test_bad_options(options, cause):
    with pytest.raises(InputError, match=cause):
        read_pay_tables(text(BLOCK), **options)


@pytest.mark.parametrize("heading", ["$2 Prize", "Prize (2 EUR)", "Gain pour 2 €"])
def test_money_in_a_heading_of_pays_is_the_bet(heading):
    assert read_pay_tables(text(f"Pick 3 / Hits;{heading} / 2;4 / 3;50")) == at_bet(2, THREE)


@pytest.mark.parametrize("heading", ["Net win", "Prize in hundreds", "Win (x10)", "Prize up to $500"])
def test_other_words_make_another_heading(heading):
    with pytest.raises(InputError, match="the file gives no pays"):
        read_pay_tables(text(f"Pick 3 / Hits;{heading} / 2;2 / 3;25"))


@pytest.mark.parametrize("line", ["Stake returned with every win", "Note: last ball quadruples"])
def test_what_may_change_the_game_is_no_title(line):
    assert read_with_notices(text(f"{line} / {BLOCK}"))[0][0].source.unread == (Quote("A1", line),)


def test_a_multiplier_beside_the_pays_is_no_table():
    for lines in ("Picks,Pays,Multiplier / 3,2-25,2", '{"multiplier": 2, "pays": {"3": [2, 25]}}'):
        [table], _ = read_with_notices(text(lines))
        assert (table, table.source.unread[0].text.lower()) == (THREE, "multiplier: 2")


def test_a_comment_on_a_cell_is_listed():
    def comment(book):
        book.active["B2"].comment = Comment("Wins are capped at 20", "")

    [table], [notice] = read_with_notices(workbook([["Picks", "Pays"], [3, "2-25"]], comment))
    assert (table, "Comment on B2: Wins are capped" in notice) == (THREE, True)
    assert table.source.unread[0].text == "Comment on B2: Wins are capped at 20"
