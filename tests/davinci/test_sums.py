"""Distributions of sums: the cap, the grid, and the honesty of the error bound."""

import math
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from scipy import stats
from threadpoolctl import threadpool_info, threadpool_limits

import davinci_math as dv
from davinci_math.analysis import round_of
from davinci_math.distributions import barrier, ruin
from davinci_math.distributions.sums import grid, inversion
from davinci_math.distributions.sums.transform import Transform
from tests.davinci import plain
from tests.davinci.listed_game import ListedGame

VIDEOPOKER = dv.SCHEDULES["videopoker"]
SMALL = dv.DaVinci(pool=24, drawn=9, plates=2, extra_balls=1, max_spins=7)
COIN = dv.SpotKeno(pool=2, drawn=1)


def transform_by_recursion(game, table, turn):
    """E[exp(-2 pi i turn * round's win)], by the backward recursion over (spins owed, spins left)."""

    def by_award(free_spin):
        terms = np.zeros(37, dtype=complex)
        for (catches, multiplier, spins), chance in game.spin_law(table, free_spin=free_spin).items():
            terms[spins] += float(chance) * np.exp(-2j * np.pi * turn * float(table.win(catches, multiplier)))
        return terms

    free, values = by_award(True), np.ones(36 * (game.max_spins + 2), dtype=complex)
    for _ in range(game.max_spins):
        values = np.append(1, np.convolve(values, free[::-1], "valid"))
    return by_award(False) @ values[:37]


@pytest.mark.parametrize("game", [dv.DaVinci(), dv.DaVinci(extra_balls=3), dv.DaVinci(max_spins=20)], ids=str)
def test_transforms_at_full_size(game):
    frequencies, size = np.array([0, 1, 40, 900]), 2**15
    transform = Transform(round_of(dv.analyze(VIDEOPOKER[10], game=game)), size)
    true = np.array([transform_by_recursion(game, VIDEOPOKER[10], k / size) for k in frequencies])
    assert np.abs(transform.capped(frequencies) - true).max() < 1e-14
    value, distance = transform.uncapped(frequencies)
    assert np.all(np.abs(value - true) <= distance + 1e-14)
    assert np.abs(value - true).max() > 1e-10


@pytest.mark.parametrize("game", [dv.DaVinci(), dv.DaVinci(extra_balls=3)], ids=str)
def test_the_round_law_has_the_exact_moments(game):
    a = dv.analyze(VIDEOPOKER[6], game=game)
    assert a.round_win.mean() == pytest.approx(float(a.total_return), rel=1e-8)
    assert a.round_win.std() == pytest.approx(a.return_std, rel=1e-7)
    assert a.round_win.sf(0) == pytest.approx(a.hit_frequency, abs=1e-10)


def test_a_pay_on_every_spin_gives_the_law_of_the_bonus_length():
    a = dv.analyze(dv.PayTable(2, [1, 1, 1], max_win=1))
    assert plain.distance(a.bonus_win, dict(a.bonus_length.items())) <= a.bonus_win.error_bound < 1e-9


@pytest.mark.parametrize("plays", [1, 1000, 10**7])
def test_coin_tosses_are_binomial(plays):
    net = dv.analyze(dv.PayTable(1, [2]), game=COIN).net_win(plays)
    values, probabilities = net.to_arrays()
    assert np.abs(probabilities - stats.binom.pmf((values + plays) // 2, plays, 0.5)).sum() <= net.error_bound < 1e-6
    assert probabilities.sum() == pytest.approx(1, abs=net.error_bound)


def test_ten_million_rounds():
    a = dv.analyze(VIDEOPOKER[10])
    net = a.net_win(10**7)
    assert net.mean() == pytest.approx(float(-(10**7) * a.house_edge), rel=1e-7)
    assert net.std() == pytest.approx(a.return_std * math.sqrt(10**7), rel=1e-6)
    assert net.approximation is None
    assert net.cdf(10**9) <= 1


def test_a_mix_of_bets():
    tables = [dv.PayTable(2, [1, 3]), dv.PayTable(3, ["0.25", "1.5"], bet="0.25")]
    first, second = (plain.round_laws(SMALL, table)[0] for table in tables)
    check = dv.check_play([(tables[0], 1), (tables[1], 1), (tables[1], 1)], paid="2.75", game=SMALL)
    assert plain.distance(check.law, plain.add(first, second, second)) <= check.error_bound
    assert (check.staked, check.observed_return) == (1.5, dv.Exact(11, 6))


def test_a_tail_too_small_to_resolve_is_a_bound():
    assert dv.check_play({VIDEOPOKER[2]: 40_000}, paid=41_600).chance_at_least == pytest.approx(1.555e-6, rel=1e-3)
    check = dv.check_play({VIDEOPOKER[2]: 40_000}, paid=60_000)
    assert isinstance(check.chance_at_least, dv.UpperBound)
    assert 0 < check.chance_at_least <= check.error_bound
    assert f"{check.chance_at_least:.2%}" == str(check.chance_at_least) == "< 3e-10"
    assert check.chance_at_most <= 1


def test_a_coarse_grid_says_so_and_its_bounds_hold(monkeypatch):
    table = dv.PayTable(3, ["1.07", "9.31"])
    true = plain.add(*[plain.round_laws(dv.Caveman(), table)[0]] * 12)
    monkeypatch.setattr(grid, "MOST_POINTS", 4000)
    for paid in (5, "10.7", 30):
        with pytest.warns(dv.OddsWarning, match="coarsened from steps of 0.01 to steps of 0.1"):
            check = dv.check_play({table: 12}, paid=paid, game=dv.Caveman())
        exact = sum(p for win, p in true.items() if win >= check.paid)
        assert abs(check.chance_at_least - exact) <= check.error_bound < 0.5
    with pytest.warns(dv.OddsWarning, match="coarsened"):
        assert check.law.mean() == pytest.approx(float(check.expected_paid))
    with pytest.warns(dv.OddsWarning, match="points of return"):
        assert "coarsened" in check.return_interval().approximation


def test_a_rare_jackpot_leaves_tails_and_ranges_fine():
    jackpot = dv.PayTable(10, "1,3,6,33,155,700,20000000")
    large_enough = dv.analyze(jackpot.replace(pays={**jackpot.pays, 10: 5000}))
    assert dv.analyze(jackpot).return_interval(1000) == large_enough.return_interval(1000)
    check = dv.check_play({jackpot: 1000}, paid=1040)
    assert check.chance_at_least == pytest.approx(large_enough.net_win(1000).at_least(40), abs=1e-9)
    assert check.chance_at_most == pytest.approx(large_enough.net_win(1000).cdf(40), abs=1e-9)
    assert check.error_bound < 1e-9


def test_likely_jackpots_without_a_common_divisor_coarsen_only_the_high_end(monkeypatch):
    monkeypatch.setattr(grid, "MOST_POINTS", 10**6)
    a = dv.analyze(dv.PayTable(2, [1, 10**12 + 1, 31415926535897]), game=dv.SpotKeno(pool=400, drawn=2))
    with pytest.warns(dv.OddsWarning, match="low end may be off by up to 0 points"):
        low, high = a.return_interval(10)
    assert (low, high) == (1, pytest.approx(10**11, rel=1e-2))


def test_leaving_out_the_cap_is_counted_in_the_bound(monkeypatch):
    table, game = VIDEOPOKER[4], dv.DaVinci(max_spins=250)
    true = dv.analyze(table, game=game).bonus_win
    monkeypatch.setattr(inversion, "_QUICK_WORK", 0)
    with pytest.warns(dv.OddsWarning, match="rare outcomes left out"):
        quick = dv.analyze(table, game=game).bonus_win
    assert quick.error_bound / 10 < plain.distance(quick, dict(true.items())) <= quick.error_bound


def test_rounding_over_many_rounds_is_counted_in_the_bound():
    a = dv.analyze(dv.PayTable(20, {15: 1, 16: 3000}), game=dv.SpotKeno())
    with pytest.warns(dv.OddsWarning, match="through rounding"):
        net = a.net_win(10**7)
    catches = a.game.catches(20)
    nothing = math.exp(10**7 * math.log1p(-float(catches.pmf(15) + catches.pmf(16))))
    assert abs(net.pmf(-(10**7)) - nothing) <= net.error_bound


def test_enormous_pays_are_coarsened(monkeypatch):
    monkeypatch.setattr(grid, "MOST_POINTS", 10**5)
    a = dv.analyze(dv.PayTable(2, [1, 3**55, 10**29]), game=dv.Cleopatra())
    with pytest.warns(dv.OddsWarning, match="coarsened"):
        assert a.bonus_win.mean() == pytest.approx(float(a.mean_bonus_win))


@pytest.mark.parametrize(
    ("paying", "start", "bet", "rounds"),
    [
        ({0: 0.7, 1: 0.2, 5: 0.09}, 7, 1, 300),
        ({0: 0.5, 2: 0.5}, 1, 1, 1),
        ({0: 0.6, 21: 0.3, 67: 0.09, 900: 0.01}, 333, 20, 200),
        ({0: 0.99, 6433: 0.01}, 64 * 40 + 63, 64, 150),  # at no frequency do the powers die away
        ({3: 0.8, 11: 0.2}, 5, 5, 90),  # every round wins something
        ({10: 0.5, 12: 0.5}, 10, 10, 50),  # and here no less than the bet
        ({0: 1.0}, 7 * 30 + 3, 7, 30),
        ({0: 1.0}, 7 * 31, 7, 30),
    ],
)
def test_both_ways_to_the_risk_of_ruin_agree(paying, start, bet, rounds):
    wins = np.bincount(list(paying), list(paying.values()))
    plainly = barrier.round_by_round(wins, start, bet, rounds)
    assert barrier.by_record_lows(wins, start, bet, rounds) == pytest.approx(plainly, abs=1e-10)


def test_the_limit_on_blas_threads_is_lifted_again():
    def threads():
        return [pool["num_threads"] for pool in threadpool_info()]

    with threadpool_limits(2), ThreadPoolExecutor(4) as pool:
        before = threads()
        list(pool.map(lambda pay: dv.analyze(dv.PayTable(2, [1, pay]), game=SMALL).round_win, range(2, 14)))
        assert threads() == before


def test_ruin_at_the_edges():
    a = dv.analyze(dv.PayTable(1, [2]), game=COIN)
    assert (a.risk_of_ruin("0.99", 1), a.risk_of_ruin(5, 5)) == (1, 0)
    assert a.risk_of_ruin(4, 5) == pytest.approx(1 / 16)
    # By reflection, a fair walk from 300 survives n steps as often as a free one ends within (-300, 300].
    survives = stats.binom.cdf(50_149, 99_998, 0.5) - stats.binom.cdf(49_849, 99_998, 0.5)
    assert a.risk_of_ruin(300, 99_999) == pytest.approx(1 - survives, abs=ruin.RUIN_ERROR)


def test_ruin_with_pays_too_fine_for_the_grid():
    fine = dv.analyze(dv.PayTable(1, ["2.0000001"]), game=COIN)
    assert fine.risk_of_ruin(4, 5) == pytest.approx(1 / 16)


A = dv.analyze(VIDEOPOKER[4])


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: A.net_win(-5), "plays must be a whole number from 1 to 10,000,000, not -5"),
        (lambda: A.net_win(2.5), "not 2.5"),
        (lambda: A.return_interval(10**7 + 1), "plays"),
        (lambda: A.return_interval(10, confidence=95), "strictly between 0 and 1"),
        (lambda: A.return_interval(10, confidence=1 - 1e-13), "thinner tails"),
        (lambda: A.volatility_index(confidence=0), "confidence"),
        (lambda: A.risk_of_ruin(-1, 10), "bankroll must be 0 or more"),
        (lambda: A.risk_of_ruin(10, 10**6), "from 1 to 100,000"),
        (lambda: dv.analyze(dv.PayTable(2, [1.5])).risk_of_ruin(10, 20_000), "at most 10,000 plays"),
        (lambda: A.base_return_table(by="catch"), "Did you mean 'catches'"),
        (lambda: A.base_return_table(by=[10**5000]), "unknown grouping a list"),
        (lambda: dv.summary(np.array(2)), "expected a PayTable"),
        (lambda: dv.check_play({}, paid=1), "no plays"),
        (lambda: dv.check_play({A.table: 0}, paid=1), "no plays"),
        (lambda: dv.check_play({A.table: -1}, paid=1), "plays of pick 4"),
        (lambda: dv.check_play({4: 10}, paid=1), "expected a PayTable"),
        (lambda: dv.check_play(A.table, paid=1), "table: rounds"),
        (lambda: dv.check_play({A.table: 10}, paid=math.nan), "paid must be a finite number"),
        (lambda: dv.check_play([(A.table, 10**7)] * 2, paid=1), "at most 10,000,000 rounds in all"),
    ],
)
def test_bad_questions(ask, message):
    with pytest.raises(dv.InputError, match=message):
        ask()


outcome = st.tuples(st.integers(0, 2), st.integers(0, 3), st.sampled_from([0, 0, 1, 2, 5]), st.integers(1, 4))
spin_laws = st.lists(outcome, min_size=1, max_size=4).map(tuple)


pay_lists = st.lists(st.integers(0, 6), min_size=3, max_size=3)
round_caps = st.none() | st.fractions(Fraction(1, 2), 40, max_denominator=2)


@given(spin_laws, spin_laws, st.integers(1, 12), pay_lists, round_caps)
@example(((1, 1, 1, 1),), ((0, 1, 0, 1), (1, 1, 2, 1)), 12, [0, 1, 2], None)  # a spin breeds one more, on average
@example(((1, 1, 1, 1),), ((1, 1, 1, 1),), 5, [0, 1, 2], None)  # the queue never empties
@example(((2, 1, 1, 1),), ((1, 1, 1, 1),), 5, [0, 1, 2], 2)  # the paid spin always reaches the cap
@example(((0, 1, 1, 1),), ((2, 1, 1, 1),), 5, [0, 1, 2], 2)  # and here a free spin does
@example(((0, 1, 1, 1),), ((2, 1, 1, 1),), 5, [0, 0, 0], 2)  # nothing pays
def test_any_game_at_all(paid, free, spins, pays, cap):
    table = dv.PayTable(2, pays, max_round_win=cap)
    a = dv.analyze(table, game=ListedGame(paid=paid, free=free, max_spins=spins))
    uncapped, bonus_law = plain.round_laws(a.game, table, ListedGame.listed_law)
    round_law = Counter()
    for win, chance in uncapped.items():
        round_law[min(win, cap or win)] += chance
    mean, variance = plain.moments(round_law)
    assert abs(Fraction(a.total_return) - mean) <= a.return_error_bound <= (1e-9 if cap else 0)
    assert a.return_variance == pytest.approx(float(variance), abs=1e-8)
    assert a.hit_frequency == pytest.approx(float(1 - round_law[0]))
    assert a.bonus_win.mean() == pytest.approx(float(a.mean_bonus_win), abs=1e-7)
    assert cap or plain.distance(a.bonus_win, bonus_law) <= a.bonus_win.error_bound < 1e-9
    net = a.net_win(2)
    assert plain.distance(net, plain.add(round_law, round_law, {-2: 1})) <= net.error_bound < 1e-9
    assert a.risk_of_ruin(2, 6) == pytest.approx(plain.ruin(round_law, 1, 2, 6), abs=1e-8)
