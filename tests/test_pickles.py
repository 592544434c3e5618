"""What users pickled with version 1.1 loads whole, and equals the same thing made today."""

import pickle
from contextlib import chdir

import pytest

import davinci_math as dv
import yatzy_math as ym
from tests.pickled import CARD, SAMPLES, TABLE
from tests.support import ROOT

STORED = ROOT / "tests" / "stored" / "pickles_1.1"


def stored(name):
    return pickle.loads((STORED / f"{name}.pickle").read_bytes())


def fresh(name):
    with chdir(ROOT):
        return SAMPLES[name]()


@pytest.mark.parametrize("name", SAMPLES)
def test_a_stored_object_equals_a_fresh_one(name):
    old, new = stored(name), fresh(name)
    assert (old, repr(old), str(old)) == (new, repr(new), str(new))
    assert pickle.loads(pickle.dumps(old)) == new


def test_stored_tables_and_games_are_still_analysed():
    table = stored("tables")[0]
    for old, new in zip(stored("games")[:-1], fresh("games"), strict=False):
        assert dv.analyze(table, game=old).total_return == dv.analyze(TABLE, game=new).total_return
    assert stored("exact_numbers")[1] == dv.analyze(table).total_return
    assert table.replace(bet=1) == TABLE.replace(bet=1)


def test_stored_tables_keep_what_their_files_said():
    files = stored("tables_from_files")
    assert files["vendor.xlsx"][0].source.file == "examples/vendor.xlsx"
    assert dv.validate(files["right_figures.csv"]).passed
    assert dv.validate(files["right_odds.txt"], game=dv.SpotKeno()).passed
    assert not dv.validate(files["unread_rule.txt"]).passed


def test_stored_cards_rules_and_games_play_on():
    assert stored("game_in_mid_turn").roll() == fresh("game_in_mid_turn").roll()
    solution = ym.solve(stored("rules")[0])
    assert solution.advise(stored("cards")[0], "13356", rolls_left=2) == solution.advise(CARD, "13356", rolls_left=2)
