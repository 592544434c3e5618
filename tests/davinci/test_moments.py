"""A distribution in floats has the true mean and variance, however rare the wins that carry them."""

import math
import pickle
from fractions import Fraction

import pytest

import davinci_math as dv
from davinci_math.distributions.sums import grid

ALL_20 = Fraction(1, math.comb(80, 20))
SPOT = dv.analyze(dv.PayTable(20, {20: 10**20}), game="spot")


def moments(distribution):
    return distribution.mean(), distribution.var()


@pytest.mark.parametrize("plays", [1, 2, 10**6])
def test_a_win_too_rare_for_the_grid(plays):
    mean, variance = plays * (10**20 * ALL_20 - 1), plays * 10**40 * ALL_20 * (1 - ALL_20)
    net = pickle.loads(pickle.dumps(SPOT.net_win(plays)))
    assert moments(net) == pytest.approx((mean, variance), rel=1e-12)
    assert net.std() == pytest.approx(math.sqrt(variance))
    assert moments(net.to_scipy()) == pytest.approx((mean, variance), rel=1e-12)


def test_one_spin_keeps_every_win():
    net = SPOT.net_win(1)
    assert net.support() == (-1, 10**20 - 1)
    assert net.sf(0) == pytest.approx(ALL_20, rel=1e-12, abs=0)


def test_a_check_of_a_mix():
    check = dv.check_play({SPOT.table: 5, dv.PayTable(1, [3]): 8}, paid=6, game="spot")
    assert moments(check.law) == pytest.approx((5 * 10**20 * ALL_20 + 6, 5 * 10**40 * ALL_20), rel=1e-12)


@pytest.mark.parametrize("cap", [None, 10**19, 15 * 10**19, 5 * 10**20, 10**25])
def test_free_spins_under_any_cap(cap):
    """Triple Diamond without cash: one round in 50 has three free spins. Two wins in a round are too rare to count."""
    game = dv.TripleDiamond(cash=0)
    a = dv.analyze(dv.PayTable(20, {20: 10**20}, max_round_win=cap), game=game)
    paid, free = (min(win, cap or win) for win in (10**20, 3 * 10**20))
    bonus = [3 * ALL_20 * free**power for power in (1, 2)]
    mean, square = (ALL_20 * paid**power + bonus[power - 1] / 50 for power in (1, 2))
    assert moments(a.bonus_win) == pytest.approx(bonus, rel=1e-8)
    assert moments(a.round_win) == pytest.approx((mean, square), rel=1e-8)
    assert moments(a.net_win(100)) == pytest.approx((100 * (mean - 1), 100 * square), rel=1e-8)


def test_a_coarse_grid_adds_no_variance(monkeypatch):
    monkeypatch.setattr(grid, "MOST_POINTS", 200)
    with pytest.warns(dv.OddsWarning, match="coarsened"):
        net = dv.analyze(dv.PayTable(2, ["1.07", "9.31"]), game="spot").net_win(50)
    one, both = Fraction(2 * 20 * 60, 80 * 79), Fraction(20 * 19, 80 * 79)
    mean, square = (one * Fraction("1.07") ** power + both * Fraction("9.31") ** power for power in (1, 2))
    assert moments(net) == pytest.approx((50 * (mean - 1), 50 * (square - mean**2)), rel=1e-12)
