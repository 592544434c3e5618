"""A table takes its game, its board and its jackpot from its file."""

import pytest

import davinci_math as dv
from davinci_math import InputError, Jackpot, PayTable, read_pay_tables
from davinci_math.cli import main
from tests.davinci.files.helpers import FOUR, PICK_3, PICK_4, THREE, read_with_notices, text, workbook
from tests.davinci.files.test_published_kinds import LOTTERY_PAGE
from tests.support import invoke

ROWS = [["Picks", "Pays"], [4, "1-5-55"]]
PROGRESSIVE = "Pick 4 / Match Prize / 4 Progressive / 3 $5"


@pytest.mark.parametrize(
    ("source", "game"),
    [
        (text(f"Game: Caveman Keno / {PICK_4}"), dv.Caveman()),
        (text(f"Game,caveman / {PICK_4}"), dv.Caveman()),
        (text(f"Spot Keno - no bonus / {PICK_4}"), dv.SpotKeno()),
        (text(f"Acme Cleopatra Keno, revision B / {PICK_4}"), dv.Cleopatra()),
        (text(f"{PICK_4} /  / Game: Power Keno"), dv.PowerKeno()),
        (text(f"Game: spot / 8 balls drawn from 36 / {PICK_4}"), dv.SpotKeno(pool=36, drawn=8)),
        (text(f"Caveman Keno / Pool;70 / Egg multipliers;1,1,3,6 / {PICK_4.replace(',', ';')}"), None),
        ('{"game": "spot", "picks": 4, "pays": [1, 5, 55]}\n', dv.SpotKeno()),
        ('{"game": {"name": "spot", "pool": 40, "drawn": 10}, "4": [1, 5, 55]}\n', dv.SpotKeno(pool=40, drawn=10)),
        ("<title>Caveman Keno</title>\n<table><tr><td>Picks<td>Pays<tr><td>4<td>1-5-55</table>", dv.Caveman()),
    ],
)
def test_a_files_game_reaches_its_table(source, game):
    [table] = read_pay_tables(source)
    assert table.replace(game=None) == FOUR
    assert table.game == (game or dv.Caveman(pool=70, egg_multipliers=(1, 1, 3, 6)))


def test_several_games_in_one_file():
    games = [dv.Caveman(), dv.SpotKeno()]
    for source in (
        text("Game,Picks,Pays / Caveman,4,1-5-55 / Spot,4,1-5-55"),
        text(f"Caveman Keno / {PICK_4} /  / Spot Keno / {PICK_4}"),
        '{"Caveman Keno": {"4": [1, 5, 55]}, "Spot Keno": {"4": [1, 5, 55]}}\n',
        workbook({"Caveman": ROWS, "Spot Keno": ROWS}),
    ):
        assert [table.game for table in read_pay_tables(source)] == games


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (f"Game: caveman / Game: spot / {PICK_4}", "two values for its game"),
        (f"10 balls drawn from 40 / Pool: 80 / {PICK_4}", "two values for its pool"),
        (f"Pick 3 / Game: caveman / Hits,Pay / 3,25 /  / {PICK_4}", "states no game, though another has 'caveman'"),
        (f"Pick 3 / Bet: 5 / Hits,Pay / 3,125 /  / {PICK_4}", r"states no bet, though another has '5'.*--bet 1"),
        (f"High / Bet 5 / {PICK_3} /  / Low / {PICK_3}", "Low .pick 3. states no bet"),
        (f"{PICK_3} /  / {PICK_4} / Max win: 50", "may hold for the table above it, or for others too"),
        (PROGRESSIVE, "no meter is stated.*--meter"),
    ],
)
def test_what_is_in_doubt_is_refused(lines, cause):
    with pytest.raises(InputError, match=cause):
        read_pay_tables(text(lines))


@pytest.mark.parametrize("line", ["10 balls drawn from 40", "Game: Lucky Dragon Keno"])
def test_a_board_or_a_game_that_is_not_ours_is_not_played_until_a_game_is_named(line):
    [table] = read_pay_tables(text(f"{line} / {PICK_4}"))
    with pytest.raises(InputError, match="game"):
        dv.analyze(table)


def test_a_game_that_is_only_mentioned_is_unread():
    [table], [warning] = read_with_notices(text(f"Unlike Caveman Keno / {PICK_3}"))
    assert (table, "Unlike" in warning) == (THREE, True)


def test_a_jackpot_has_its_meter_from_a_statement_or_an_option():
    expected = [PayTable(4, {3: 5}, jackpot=Jackpot([4], 2500, seed=1000, contribution="0.02"))]
    stated = "Current jackpot: $2,500 / Seed: $1,000 / Contribution: 2%"
    assert read_pay_tables(text(f"{stated} / {PROGRESSIVE}")) == expected
    options = {"meter": 2500, "seed": 1000, "contribution": "0.02"}
    for lines in (PROGRESSIVE, "Picks,Pays / 4,5-Jackpot", '{"4": {"3": 5, "4": "JACKPOT"}}'):
        assert read_pay_tables(text(lines), **options) == expected
    with pytest.raises(InputError, match=r"states a meter of 2500, but meter= \(--meter\) gives 9"):
        read_pay_tables(text(f"{stated} / {PROGRESSIVE}"), meter=9)
    with pytest.raises(InputError, match="serves nothing"):
        read_pay_tables(text(PICK_4), meter=9)


def test_a_summary_keeps_games_and_jackpots():
    tables = [
        FOUR.replace(game=dv.Caveman(pool=70)),
        THREE,
        PayTable(4, {3: 5}, game="spot", jackpot=Jackpot([4], 250, seed=100, contribution="0.02")),
    ]
    assert [table.replace(claimed_return=None) for table in read_pay_tables(dv.summary(tables))] == tables


def test_a_lottery_page_with_a_multiplier_add_on_is_validated(tmp_path):
    (page := tmp_path / "page.txt").write_text(LOTTERY_PAGE, encoding="utf-8")
    options = ["--game", "multiplier", "--wheel", "1:20,2:20,3:5,5:4,10:1", "--add-on-price", "1"]
    review = invoke(main, "validate", page, *options, status=1)
    assert ("Needs review" in review.stdout, review.stderr) == (True, "")
    assert invoke(main, "validate", page, *options, "--accept", "text-unread").stdout.startswith("Passed")
    # The wheel's mean is 2.1, and the plain pick 4 returns (72 × 4845 + 5 × 68400 + 336300) / 1581580.
    rtp = (72 * 4845 + 5 * 68400 + 336300) / 1581580 * 2.1 / 2
    assert f"{rtp:.4%}" in invoke(main, "analyze", page, *options).stdout
