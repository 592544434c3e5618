"""Comparing with approved tables."""

import pytest

import davinci_math as dv
from tests.davinci.signoff.samples import GAMES, VIDEOPOKER, codes, total


def kinds(tables, approved):
    return [(change.table.label, change.kind) for change in dv.validate(tables, against=approved).changes]


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.title)
@pytest.mark.parametrize("cap", [700, None])
def test_effects_add_up_exactly(game, cap):
    old = dv.PayTable(6, "1,5,55,355", max_win=1000)
    new = dv.PayTable(6, {2: "0.5", 4: 10, 5: 120, 6: 710}, bet=2, max_win=cap)
    changes = dv.validate(new, game=game, against=old).changes
    assert [(change.kind, change.catches) for change in changes] == [
        ("bet", None),
        ("max_win", None),
        *(("pay", catches) for catches in (2, 3, 5)),
    ]
    assert sum(change.effect for change in changes) == total(new, game) - total(old, game)


def test_an_effect_is_the_weight_times_the_change():
    changes = dv.validate(dv.SCHEDULES["resorts-world"], against=VIDEOPOKER).changes
    assert len(changes) == 14
    for change in changes:
        assert change.effect == dv.return_weights(change.table.picks)[change.catches] * (change.new - change.old)


def test_equal_tables_have_no_changes():
    assert codes([table.replace(name="New") for table in VIDEOPOKER.values()], against=VIDEOPOKER) == []


def test_tables_added_and_removed():
    assert kinds([VIDEOPOKER[4], VIDEOPOKER[5]], [VIDEOPOKER[5], VIDEOPOKER[6]]) == [
        ("pick 4", "added"),
        ("pick 6", "removed"),
    ]


def test_tables_pair_by_name_and_bet():
    high, low = VIDEOPOKER[4].replace(name="High"), dv.PayTable(4, "1,5,47", name="Low")
    double = dv.PayTable(4, "2,10,110", bet=2, name="High")
    assert kinds([low, high], [high, low]) == []
    assert kinds([low, high], [high]) == [("Low, pick 4", "added")]
    assert kinds([low, high], [VIDEOPOKER[4]]) == [("Low, pick 4", "pay")]
    assert kinds([high, double], [high]) == [("High, pick 4, bet 2", "added")]
    assert [(change.kind, change.effect) for change in dv.validate(double, against=high).changes] == [("bet", 0)]


def test_approved_tables_that_contradict_each_other_are_refused():
    with pytest.raises(dv.InputError, match="hold pick 4 twice"):
        dv.validate(VIDEOPOKER[4], against=[VIDEOPOKER[4], dv.PayTable(4, "1,5,47")])


def test_another_game_is_a_change():
    old, new = VIDEOPOKER[4].replace(game="caveman"), VIDEOPOKER[4].replace(game=dv.Caveman(pool=81))
    (change,) = dv.validate(new, against=old).changes
    assert (change.kind, change.effect) == ("game", total(new) - total(old))
    assert kinds(old, VIDEOPOKER[4]) == kinds([old, new], [new, old]) == []
    assert [change.kind for change in dv.validate(VIDEOPOKER[4], game="spot", against=old).changes] == ["game"]
