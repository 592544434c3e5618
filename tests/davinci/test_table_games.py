"""A table is played as its own game, and as no other."""

import json
import pickle
from fractions import Fraction

import pytest

import davinci_math as dv
from davinci_math.games import GAMES, GameSpec
from examples.lucky_star import LuckyStar

PLAIN = dv.PayTable(4, "1,5,55")
ON_ANOTHER_BOARD = dv.PayTable(1, [4], game=GameSpec(None, {"pool": 36, "drawn": 8}))
TASKS = {
    "analyze": lambda table, game: dv.analyze(table, game=game).total_return,
    "summary": lambda table, game: dv.summary([table], game=game).total_return[0],
    "simulate": lambda table, game: dv.simulate(table, 1000, seed=1, game=game).total_return,
    "check_play": lambda table, game: dv.check_play({table: 10}, paid=5, game=game).expected_paid,
    "weights": lambda table, game: dv.return_weights(table, game=game),
    "formula": lambda table, game: dv.return_formula(table, game=game),
}


@pytest.mark.parametrize("task", TASKS.values(), ids=TASKS)
def test_every_task_plays_the_tables_game_and_refuses_another(task):
    table = PLAIN.replace(game=dv.Caveman(pool=70))
    assert task(table, None) == task(table, "Caveman Keno") == task(PLAIN, dv.Caveman(pool=70)) != task(PLAIN, None)
    for other in ("spot", "caveman-plus", dv.Caveman(), GameSpec(None, {"pool": 80}), GameSpec(None, {"tiles": 4})):
        with pytest.raises(dv.InputError, match="contradicts"):
            task(table, other)
    assert task(table.replace(game=None), "spot") == task(PLAIN, dv.SpotKeno())


def test_a_board_without_a_game_waits_for_one():
    with pytest.raises(dv.InputError, match=r"pool=36.*--game spot"):
        dv.analyze(ON_ANOTHER_BOARD)
    for game in ("spot", dv.SpotKeno(pool=36, drawn=8)):
        assert dv.analyze(ON_ANOTHER_BOARD, game=game).total_return == Fraction(4 * 8, 36)
    with pytest.raises(dv.InputError, match="contradicts"):
        dv.analyze(ON_ANOTHER_BOARD, game=dv.SpotKeno())
    assert dv.analyze(PLAIN.replace(game=GameSpec(None, {"pool": 80, "drawn": 20}))).game == dv.DaVinci()


def test_the_caller_fills_in_what_the_table_leaves_open():
    table = PLAIN.replace(game=GameSpec("power", {"multiplier": "5/2"})).replace(name="A")
    for game in (GameSpec(None, {"pool": 70}), dv.PowerKeno(pool=70, multiplier=2.5)):
        assert dv.analyze(table, game=game).game == dv.PowerKeno(pool=70, multiplier=2.5)
    assert table.game == pickle.loads(pickle.dumps(table)).game == dv.PowerKeno(multiplier=2.5)


@pytest.mark.parametrize("kind", GAMES.values())
def test_a_game_survives_being_written_as_text(kind):
    assert PLAIN.replace(game=GameSpec.of(kind(pool=70))).game == kind(pool=70)


def test_a_users_game_never_passes_for_one_of_ours():
    class Caveman(dv.SpotKeno):
        pass

    for own in (Caveman(), LuckyStar(free_spins=2)):
        recorded = PLAIN.replace(game=GameSpec.of(own))
        assert dv.analyze(recorded, game=own).game is own
        for other in (None, "caveman", LuckyStar()):
            with pytest.raises(dv.InputError, match="own rule"):
                dv.analyze(recorded, game=other)


def test_a_summary_keeps_names_and_games():
    frame = dv.summary({"A": PLAIN.replace(game="spot"), "B": PLAIN})
    assert frame[["name", "game_played"]].values.tolist() == [["A", "Spot Keno"], ["B", "Da Vinci Diamonds Keno"]]


def test_an_analysis_goes_through_json():
    record = json.loads(json.dumps(dv.analyze(dv.PayTable(1, {}, game="spot")).to_dict(), allow_nan=False))
    assert (record["total_return"], record["top_award_odds"], record["game"]) == (0, None, "spot")


def test_a_notebook_shows_a_name_as_text():
    table = PLAIN.replace(name="<script>&")
    for page in (table._repr_html_(), dv.analyze(table)._repr_html_()):
        assert "&lt;script&gt;&amp;" in page
        assert "<script>" not in page
