"""The law of one spin, against plain counting and against icepool."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations

import icepool
import numpy as np
import pytest

import davinci_math as dv
from tests.davinci import plain


@pytest.mark.parametrize("free_spin", [False, True])
@pytest.mark.parametrize(
    ("game", "picks"),
    [
        (dv.DaVinci(), 10),
        (dv.DaVinci(pool=45, drawn=9, plates=2, extra_balls=3), 5),
        (dv.DaVinci(plates=2, tiles=5), 2),
        (dv.DaVinci(pool=20, drawn=5, tiles=2), 3),
    ],
    ids=str,
)
def test_ball_by_ball(game, picks, free_spin):
    assert game.spin_law(dv.PayTable(picks, [1]), free_spin=free_spin) == plain.ball_by_ball(game, picks, free_spin)


@pytest.mark.parametrize(
    ("game", "free_spin"),
    [
        (dv.DaVinci(pool=13, drawn=8, plates=2, extra_balls=0), False),
        (dv.DaVinci(pool=9, drawn=4, plates=1, extra_balls=1), True),
        (dv.DaVinci(pool=10, drawn=2, plates=1, extra_balls=2), True),
    ],
    ids=str,
)
def test_every_draw_on_a_tiny_board(game, free_spin):
    assert game.spin_law(dv.PayTable(3, [1]), free_spin=free_spin) == plain.every_draw(game, 3, free_spin)


@pytest.mark.parametrize(
    ("game", "outcome"),
    [
        (dv.SpotKeno(pool=8, drawn=4), lambda catches, eggs, last: (catches, 1, 0)),
        (dv.Caveman(pool=8, drawn=4), lambda catches, eggs, last: (catches, [1, 1, 4, 10][eggs], 0)),
        (dv.PowerKeno(pool=8, drawn=4), lambda catches, eggs, last: (catches, 4 if last else 1, 0)),
        (dv.Cleopatra(pool=8, drawn=4), lambda catches, eggs, last: (catches, 1, 12 if last and catches > 1 else 0)),
    ],
    ids=["spot", "caveman", "power", "cleopatra"],
)
def test_every_order_of_balls_in_the_other_games(game, outcome):
    draws = list(permutations(range(8), 4))
    seen = Counter(outcome(sum(b < 3 for b in draw), sum(b > 4 for b in draw), draw[-1] < 3) for draw in draws)
    assert game.spin_law(dv.PayTable(3, [2, 25])) == {key: Fraction(n, len(draws)) for key, n in seen.items()}


def test_every_order_of_balls_in_caveman_plus():
    def outcome(order):
        def seen(balls):
            return sum(ball < 3 for ball in order[:balls]), sum(ball > 4 for ball in order[:balls])

        catches, eggs = seen(4)
        if catches >= 2 and eggs >= 2:
            catches, eggs = seen(6)
        return catches, [1, 1, 4, 8][eggs], 0

    seen = Counter(map(outcome, permutations(range(8), 6)))
    law = dv.CavemanPlus(pool=8, drawn=4, extra_balls=2).spin_law(dv.PayTable(3, [2, 25]))
    assert law == {key: Fraction(n, seen.total()) for key, n in seen.items()}


def test_every_special_ball_in_bulls_eye():
    table = dv.PayTable(3, [2, 25], bonus_pays=[3, 7, 90])
    wins = Counter(
        (table.bonus_pays if special < 3 else table.pays).get(sum(ball < 3 for ball in draw), 0)
        for draw in combinations(range(9), 4)
        for special in draw
    )
    law = dv.analyze(table, game=dv.BullsEye(pool=9, drawn=4)).base_win
    assert dict(law.items()) == {win: Fraction(n, wins.total()) for win, n in wins.items()}


def icepool_base_return(table):
    def win(catches, *lit):
        return int(table.pays.get(catches, 0)) * (2 * lit.count(3) or 1)

    deck = icepool.Deck({0: table.picks, 1: 4, 2: 4, 3: 4, 4: 68 - table.picks})
    return deck.deal(20).expand().map(lambda hand: win(*map(hand.count, range(4))), star=False).mean()


@pytest.mark.parametrize("picks", [2, 7, 10])
def test_base_return_equals_icepool(picks):
    table = dv.SCHEDULES["videopoker"][picks]
    assert dv.analyze(table).base_return == icepool_base_return(table)


@pytest.mark.parametrize("free_spin", [False, True])
def test_the_five_laws_are_margins_of_the_spin_law(free_spin):
    game = dv.DaVinci()
    law = plain.ball_by_ball(game, 2, free_spin)
    margins = (game.catches(2, free_spin=free_spin), game.multipliers(free_spin=free_spin))
    for place, margin in enumerate([*margins, game.spins_awarded(free_spin=free_spin)]):
        assert all(p == sum(q for key, q in law.items() if key[place] == value) for value, p in margin.items())
    assert game.full_plates(free_spin=free_spin).sf(0) == game.spins_awarded(free_spin=free_spin).sf(0)
    assert game.lit_tiles(free_spin=free_spin).pmf(12) == game.spins_awarded(free_spin=free_spin).pmf(36)


def test_a_large_pool_stays_exact():
    a = dv.analyze(dv.PayTable(1, [1]), game=dv.SpotKeno(pool=1030, drawn=515))
    assert a.total_return == a.game.catches(1).pmf(1) == Fraction(1, 2)
    assert dv.analyze(dv.PayTable(1, [1]), game=dv.PowerKeno(pool=10**5, drawn=50_000)).total_return == Fraction(
        50_003, 10**5
    )


def test_numpy_parameters_become_plain():
    game = dv.DaVinci(pool=np.int64(80), max_spins=np.float64(600))
    assert game == dv.DaVinci()
    assert {type(value) for value in game.parameters.values()} == {int}


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: dv.SpotKeno(pool=10, drawn=11), "cannot draw 11 balls from a pool of 10"),
        (lambda: dv.SpotKeno(pool=10**9), "pool must be a whole number from 1 to 100,000"),
        (lambda: dv.DaVinci(pool=43), "run out of balls"),
        (lambda: dv.DaVinci(plates=7), "plates must be a whole number from 0 to 6"),
        (lambda: dv.DaVinci(max_spins=10**6), "max_spins must be a whole number from 1 to 2,000"),
        (lambda: dv.DaVinci(drawn=20.5), "drawn must be a whole number"),
        (lambda: dv.DaVinci(extra_balls=True), "extra_balls"),
        (lambda: dv.Caveman(egg_multipliers=(1,)), "egg_multipliers"),
        (lambda: dv.Caveman(egg_multipliers="1141"), "egg_multipliers"),
        (lambda: dv.Caveman(egg_multipliers=(1, -1)), "egg multiplier must be 0 or more"),
        (lambda: dv.PowerKeno(multiplier=float("nan")), "finite"),
        (lambda: dv.DaVinci(tiles=0), "tiles must be a whole number from 1 to 12"),
        (lambda: dv.DaVinci(plates=6, tiles=6), "run out of balls"),
        (lambda: dv.CavemanPlus(extra_balls=61), "extra_balls must be a whole number from 0 to 60"),
        (lambda: dv.CavemanPlus().catches(4), "needs a PayTable"),
        (lambda: dv.MultiplierKeno(wheel=[1, 2]), "wheel must give"),
        (lambda: dv.MultiplierKeno(wheel={}), "wheel must give"),
        (lambda: dv.MultiplierKeno(wheel={2: 0}), "a weight above 0"),
        (lambda: dv.MultiplierKeno(wheel={2: -1}), "weight for 2 must be 0 or more"),
        (lambda: dv.MultiplierKeno(wheel={"x": 1}), "a multiplier on the wheel"),
        (lambda: dv.MultiplierKeno(wheel={2: 1, "2": 1}), "names a multiplier twice"),
        (lambda: dv.KenoGame(), "has no rule"),
        (lambda: dv.Cleopatra(free_spins=-1), "free_spins"),
        (lambda: dv.DaVinci(pool=20, drawn=2, extra_balls=1).catches(9), "no room for 9 picks"),
        (lambda: list(dv.joint_law(5, 2, [3, 3])), "all groups"),
        (lambda: dv.DaVinci().catches(0), "picks"),
        (lambda: dv.analyze(dv.PayTable(2, [1]), game="spott"), "Did you mean 'spot'"),
        (lambda: dv.analyze(dv.PayTable(2, [1]), game=dv.SpotKeno), "game must be a game"),
        (lambda: dv.analyze([1, 5]), "expected a PayTable"),
    ],
)
def test_bad_rules(make, message):
    with pytest.raises(dv.InputError, match=message):
        make()


def test_free_spins_that_award_more_need_a_limit():
    class Endless(dv.KenoGame):
        def judge(self, draw):
            return 1, 1

    with pytest.raises(dv.InputError, match="needs a field max_spins"):
        float(dv.analyze(dv.PayTable(2, [1]), game=Endless()).total_return)
