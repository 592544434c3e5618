"""Published pays draw no warning, and mistyped ones do."""

import json
from pathlib import Path

import pytest

import davinci_math as dv
from davinci_math.games import GAMES
from tests.davinci.signoff.samples import VIDEOPOKER, claim, claiming, codes, published, stating, total
from tests.support import reference

SPOT = dv.SpotKeno()

SCHEDULES = json.loads((Path(__file__).parent / "published_schedules.json").read_text(encoding="utf-8"))


def tables_of(schedule):
    return [dv.PayTable(int(picks), pays, bet=schedule["bet"]) for picks, pays in schedule["pays"].items()]


def game_of(schedule):
    return getattr(dv, schedule["game"])(**schedule["options"])


def every_published_schedule():
    yield from ((tables_of(schedule), game_of(schedule)) for schedule in SCHEDULES)
    yield from ((list(schedule.values()), dv.DaVinci()) for schedule in dv.SCHEDULES.values())
    yield from (([table.replace(claimed_return=None)], game) for table, game in published())
    for row in reference("keno_rules")["published"]:
        yield [dv.PayTable(row["picks"], row["pays"], bet=row["bet"])], GAMES[row["game"]](**row["options"])


def test_no_published_pay_draws_a_warning():
    assert [code for tables, game in every_published_schedule() for code in codes(tables, game=game)] == []


def test_most_tenfold_pays_are_noticed_without_a_claim():
    tried, noticed = 0, 0
    for tables, game in every_published_schedule():
        typed = [t.replace(pays=t.pays | {catches: 10 * pay}) for t in tables for catches, pay in t.pays.items()]
        results = dv.validate(typed, game=game).results
        tried += len(typed)
        noticed += sum(result.status != "ok" for result in results)
    assert noticed > 0.8 * tried


@pytest.mark.parametrize(
    ("table", "game", "expected"),
    [
        (dv.PayTable(4, "2,2,60"), SPOT, []),
        (dv.PayTable(4, "3,2,30"), SPOT, ["pay-stands-out"]),
        (dv.PayTable(4, {1: 1, 3: 5, 4: 55}), SPOT, ["pay-stands-out"]),
        (dv.PayTable(4, {2: 2, 3: 9}), SPOT, ["pay-stands-out"]),
        (dv.PayTable(10, {0: 5, 5: 2, 6: 20, 7: 80, 8: 500, 9: 4000, 10: 20000}), SPOT, []),
        (dv.PayTable(10, {1: 1, 5: 2, 6: 20, 7: 80, 8: 500, 9: 4000, 10: 20000}), SPOT, ["pay-stands-out"]),
        (dv.PayTable(10, {0: 15}), SPOT, []),
        (dv.PayTable(4, {}), SPOT, ["table-unplayable"]),
        (dv.PayTable(4, "1,5,72", bet=5), SPOT, ["pay-stands-out"]),
        (dv.PayTable(1, [2.5]), None, []),
        (VIDEOPOKER[8].replace(max_win=999), None, ["pay-stands-out"]),
        (claiming(dv.PayTable(4, "1,5,72", max_win=60), SPOT), SPOT, []),
        (dv.PayTable(3, "1,2,9"), dv.SpotKeno(pool=10, drawn=2), ["table-unplayable"]),
        (dv.PayTable(11, [1]), dv.SpotKeno(pool=10, drawn=2), ["table-unplayable"]),
    ],
)
def test_shapes_and_games(table, game, expected):
    assert codes(table, game=game) == expected


def test_9000_for_900_is_questioned_unless_a_claim_settles_it():
    meant, typed = (dv.PayTable(9, [1, 6, 52, 420, 850, top]) for top in (900, 9000))
    assert 0.005 < total(typed, SPOT) - total(meant, SPOT) < 0.006
    assert codes(meant, game=SPOT) == []
    assert "Is 900 meant?" in dv.validate(typed, game=SPOT).findings[0].message
    assert codes(claiming(typed, SPOT, of=meant), game=SPOT) == ["claim-wrong", "pay-stands-out"]
    assert codes(claiming(typed, SPOT), game=SPOT) == []
    coarse = claiming(typed.replace(bet=2), SPOT, decimals=0)
    assert coarse.claim_text == claiming(meant.replace(bet=2), SPOT, decimals=0).claim_text
    assert codes(coarse, game=SPOT) == ["pay-stands-out"]


@pytest.mark.parametrize("schedule", [each for each in SCHEDULES if "returns" in each], ids=lambda each: each["name"])
def test_the_published_returns_match(schedule):
    tables = [table.replace(claimed_return=schedule["returns"][str(table.picks)]) for table in tables_of(schedule)]
    assert set(dv.validate(tables, game=game_of(schedule)).to_frame(by="claim").outcome) == {"matches"}


@pytest.mark.parametrize(
    "schedule", [each for each in SCHEDULES if "deviations" in each], ids=lambda each: each["name"]
)
def test_a_published_deviation_that_mixes_its_units_is_caught(schedule):
    """Each is the root of the mean square win in coins, less the square of the return per 1.25 coins."""
    spot = dv.SpotKeno()
    for table in tables_of(schedule):
        analysis, printed = dv.analyze(table, game=spot), schedule["deviations"][str(table.picks)]
        win = analysis.base_win
        assert f"{float(win.var() + win.mean() ** 2 - analysis.total_return**2) ** 0.5:.2f}" == printed
        assert codes(stating(table, claim("deviation", printed)), game=spot) == ["claim-wrong"]
