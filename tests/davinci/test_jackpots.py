"""Progressive jackpots, held to their definitions. The published cases are with the tickets."""

import math
from dataclasses import replace
from fractions import Fraction

import pytest

import davinci_math as dv
from tests.davinci import plain

SMALL = {"pool": 12, "drawn": 5}
GAMES = [
    dv.SpotKeno(**SMALL),
    dv.Cleopatra(**SMALL, free_spins=2),
    dv.TripleDiamond(**SMALL, chance="1/4", cash=1, free_spins=1),
    dv.DaVinci(pool=24, drawn=9, plates=2, extra_balls=1, max_spins=4),
]
TABLE = dv.PayTable(3, {2: 1}, bet=2, jackpot=dv.Jackpot(catches=[3], meter=9, seed=5, contribution="0.1"))


def at_meter(table, meter):
    return table.replace(jackpot=replace(table.jackpot, meter=meter))


def plain_return(table, game):
    return plain.moments(plain.round_laws(game, table)[0])[0] / table.bet


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.title)
def test_the_figures_follow_their_definitions(game):
    a = dv.analyze(TABLE, game=game)
    fixed, slope = plain_return(at_meter(TABLE, 0), game), plain_return(at_meter(TABLE, 1), game)
    slope -= fixed
    assert (a.total_return, a.jackpot.fixed_return) == (fixed + 9 * slope, fixed)
    assert (a.jackpot.odds, a.jackpot.break_even_meter) == (1 / (2 * slope), (1 - fixed) / slope)
    assert a.jackpot.seed_return == fixed + 5 * slope
    assert a.jackpot.long_run_return == fixed + 5 * slope + Fraction(1, 20) == fixed + a.jackpot.mean_meter * slope


def test_a_cap_cuts_the_jackpot_with_its_prize():
    game = GAMES[2]
    free_meter = dv.analyze(TABLE, game=game).jackpot.break_even_meter
    capped = TABLE.replace(max_win=math.ceil(free_meter) + 1)
    figures = dv.analyze(capped, game=game).jackpot
    assert figures.break_even_meter > free_meter
    assert plain_return(at_meter(capped, figures.break_even_meter), game) == 1
    assert figures.long_run_return is None
    assert dv.analyze(TABLE.replace(max_win=3), game=game).jackpot.break_even_meter == math.inf
    assert dv.analyze(TABLE.replace(max_round_win=20), game=game).jackpot.break_even_meter is None


def test_no_multiplier_touches_the_meter():
    a = dv.analyze(TABLE, game=dv.PowerKeno(**SMALL))
    assert (a.largest_win, a.largest_win_odds, a.top_award_odds) == (9, 22, 22)  # C(12, 3) / C(5, 3)
    assert a.prize_return == Fraction(9, 22 * 2)


def test_a_jackpot_that_cannot_be_won():
    figures = dv.analyze(TABLE, game=dv.SpotKeno(pool=12, drawn=2)).jackpot
    assert (figures.odds, figures.break_even_meter, figures.long_run_return) == (math.inf, math.inf, None)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: TABLE.replace(pays="1,5"), "win the jackpot, and have a pay too"),
        (lambda: TABLE.replace(picks=2), "cannot catch 3"),
        (lambda: TABLE.replace(jackpot=1000), "jackpot must be such as"),
        (lambda: dv.Jackpot(catches=[], meter=1), "must be a list"),
        (lambda: dv.Jackpot(catches=[3], meter=-1), "meter must be 0 or more"),
    ],
)
def test_bad_jackpots(make, message):
    with pytest.raises(dv.InputError, match=message):
        make()
