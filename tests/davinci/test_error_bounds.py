"""Round caps, jackpots and pays in cents: the reference figures, and every error bound against a plain recursion."""

import math
import pickle
import random
import warnings
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest

import davinci_math as dv
from davinci_math.distributions import barrier, ruin
from davinci_math.distributions.sums import capped_moments, grid, packing
from davinci_math.distributions.sums.capped_win import capped_win
from tests.davinci import plain
from tests.davinci.listed_game import ListedGame
from tests.support import reference

REFERENCE = reference("keno_rules")
CAPPED = dv.PayTable(10, "1,3,6,33,155,400,500", max_round_win=500)
SMALL = dv.DaVinci(pool=24, drawn=9, plates=2, extra_balls=1, max_spins=5)


def test_the_reference_round_cap():
    expected = REFERENCE["davinci, pick 10 paying 1, 3, 6, 33, 155, 400, 500, a round capped at 500"]
    a = dv.analyze(CAPPED)
    assert a.total_return == pytest.approx(expected["total_return"], abs=1e-11)
    assert a.return_std == pytest.approx(expected["return_std"], abs=1e-10)
    assert a.round_cap_chance == pytest.approx(expected["chance_of_the_cap"], abs=1e-11)
    assert 0 < a.total_return.error_bound == a.house_edge.error_bound == a.return_error_bound <= 1e-9
    assert a.base_return == dv.analyze(CAPPED.replace(max_round_win=None, max_win=500)).base_return
    assert "within" in repr(a)
    assert "within" in repr(pickle.loads(pickle.dumps(a.total_return)))


def test_without_free_spins_a_round_cap_is_exact():
    a = dv.analyze(dv.PayTable(2, [1, 5], max_round_win=12), game=dv.PowerKeno())
    assert a.total_return == dv.analyze(dv.PayTable(2, [1, 5], max_win=12), game=dv.PowerKeno()).total_return
    assert (isinstance(a.total_return, dv.Exact), a.return_error_bound, a.round_win.is_exact) == (True, 0, True)
    assert a.round_cap_chance == Fraction(19, 316) * Fraction(2, 20)


def test_rounds_per_top_award():
    (expected,) = REFERENCE["davinci, pick 10"].values()
    assert dv.analyze(CAPPED).rounds_per_top_award == pytest.approx(expected, rel=1e-14)
    spot = dv.analyze(CAPPED, game=dv.SpotKeno())
    assert spot.rounds_per_top_award == spot.top_award_odds
    assert dv.analyze(dv.PayTable(3, {})).rounds_per_top_award == math.inf
    a = dv.analyze(dv.PayTable(4, "1,5,55", bonus_pays="2,10,100"))
    assert 1 / a.rounds_per_top_award == a.mean_free_spins * a.game.catches(4, free_spin=True).pmf(4)


def random_analysis(rng, *, capped):
    """Whole pays, pays in cents or finer, and perhaps a rare jackpot. The cap is near a likely win, or anywhere."""
    fineness, jackpot = rng.choice([1, 1, 100, 10**4]), rng.choice([50, 10**4, 5 * 10**6])
    pays = [Fraction(rng.randint(0, most * fineness), fineness) for most in (rng.randint(0, 1), 3, 20)] + [jackpot]

    def spin_law():
        rows = [
            (rng.randint(0, 2), rng.choice([1, 1, 2]), rng.choice([0, 0, 1, 3]), rng.randint(1, 9)) for _ in range(3)
        ]
        rows += [(0, 1, 0, rng.randint(0, 20)), (1, 1, rng.choice([1, 2, 9]), 1)]
        return (*((*row[:3], row[3] * jackpot) for row in rows), (3, rng.randint(1, 3), rng.randint(0, 2), 10))

    cap = rng.choice([0, 0, 1, 2]) * jackpot + rng.choice([0, pays[2], Fraction(rng.randint(1, 9000), 100), 10**5])
    table = dv.PayTable(3, pays, bet=rng.choice([1, 2]), max_round_win=(cap or 7) if capped else None)
    return dv.analyze(table, game=ListedGame(paid=spin_law(), free=spin_law(), max_spins=rng.randint(1, 6)))


def spin_rows(a, free_spin):
    """Each (win, spins awarded, chance), before any cap."""
    law = Counter()
    for (catches, multiplier, spins), chance in a.game.spin_law(a.table, free_spin=free_spin).items():
        law[Fraction(a.table.pays.get(catches, 0) * multiplier), spins] += float(chance)
    return [(win, spins, chance) for (win, spins), chance in law.items()]


def plain_laws(a):
    """The laws of the round's win and of what a bonus adds, by following every round spin by spin."""
    cap = a.table.max_round_win or math.inf
    paid, free = (spin_rows(a, free_spin) for free_spin in (False, True))
    whole, added = Counter(), Counter()
    for first, awarded, share in paid:
        states = {(Fraction(min(first, cap)), awarded): share}
        for left in reversed(range(a.game.max_spins)):
            following = Counter()
            for (won, owed), chance in states.items():
                for win, spins, step in free if owed else [(0, 1, 1)]:
                    following[min(won + win, cap), min(owed - 1 + spins, left)] += chance * step
            states = following
        for (won, _), chance in states.items():
            whole[won] += chance
            added[won - min(first, cap)] += chance * (awarded > 0) / float(a.bonus_probability)
    return whole, added


def check_law(found, true):
    """The bound holds for the probabilities or, on a coarsened grid, for the tails."""
    if "coarsened" in (found.approximation or ""):
        values = sorted(true)
        distance = np.abs(found.cdf(values) - np.cumsum([true[value] for value in values])).max()
    else:
        distance = plain.distance(found, true)
        assert found.error_bound < 1e-8
    assert distance <= found.error_bound + 1e-14


def check_table(a):
    whole, added = plain_laws(a)
    mean, variance = plain.moments({float(win / a.table.bet): chance for win, chance in whole.items()})
    assert abs(a.total_return - mean) <= a.return_error_bound + 1e-14 * mean
    assert a.return_variance == pytest.approx(
        variance, rel=1e-8, abs=a._capped.square_error + 1e-9 if a._capped else 1e-9
    )
    check_law(a.round_win, whole)
    check_law(a.bonus_win, added)
    cap_chance = a.round_cap_chance
    assert abs(cap_chance - whole.get(a.table.max_round_win, 0)) <= getattr(cap_chance, "error_bound", 0) + 1e-14
    if len(whole) < 150:
        twice = plain.add(whole, whole)
        check_law(a.net_win(2), {win - 2 * a.table.bet: chance for win, chance in twice.items()})
        paid = max(twice, key=lambda win: twice[win] * win)
        check = dv.check_play({a.table: 2}, paid=paid, game=a.game)
        assert abs(check.chance_at_least - sum(p for win, p in twice.items() if win >= paid)) <= check.error_bound
        risk = a.risk_of_ruin("2.5", 4)
        assert abs(risk - plain.ruin(whole, a.table.bet, "2.5", 4)) <= risk.error_bound


@pytest.fixture
def short_grids(monkeypatch):
    """Grids so short that small tables take every path: packed, coarsened, and both."""
    monkeypatch.setattr(packing, "_FEW_POINTS", 50)
    monkeypatch.setattr(capped_moments, "_QUICK_POINTS", 300)
    monkeypatch.setattr(ruin, "_MOST_STATES", 1000)
    monkeypatch.setattr(ruin, "_MOST_COARSE_STATES", 400)
    for module in (grid, capped_moments):
        monkeypatch.setattr(module, "MOST_POINTS", 20_000)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", dv.OddsWarning)
        yield


@pytest.mark.usefixtures("short_grids")
@pytest.mark.parametrize("seed", [*range(12), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(12, 60))])
def test_every_bound_holds_for_a_random_table(seed):
    check_table(random_analysis(random.Random(seed), capped=seed % 4))


@pytest.mark.parametrize(
    ("pays", "cap"),
    [
        ("1.07 9.31", "20.005"),
        ("1 5000000", 5_000_000),
        ("1 5000000", 10_000_003),
        ("1.07 250000", 500_000),
        ("1 9", "0.5"),
        ("1 9", "36.5"),  # less than one unit above the highest win of a spin
        ("1 9", 10**25),
    ],
)
def test_a_capped_return_is_within_a_billionth(pays, cap):
    a = dv.analyze(dv.PayTable(2, pays, bet=10**3 if "000" in pays else 1, max_round_win=cap), game=SMALL)
    true = math.fsum(win * chance for win, chance in plain_laws(a)[0].items()) / a.table.bet
    assert abs(a.total_return - true) <= a.total_return.error_bound <= 1e-9


@pytest.mark.slow
@pytest.mark.parametrize("game", [dv.DaVinci(), dv.DaVinci(extra_balls=3)], ids=str)
def test_a_round_cap_that_only_the_longest_bonuses_reach(game):
    """Here the cap on the win and the cap on the free spins meet."""
    a, cap = dv.analyze(dv.PayTable(1, [2], max_round_win=450), game=game), 225
    paid, free = (spin_rows(a, free_spin) for free_spin in (False, True))
    # below[owed, room]: the mean of what is still won, in twos, with that much room under the cap.
    below, rooms = np.zeros((640, cap + 1)), np.arange(cap + 1)

    def mean_won(law, later):
        by_win, at_once = Counter(), 0
        for win, spins, chance in law:
            by_win[int(win) // 2] += chance * later(spins)
            at_once += chance * np.minimum(int(win) // 2, rooms)
        return at_once + sum(after[..., np.maximum(rooms - win, 0)] for win, after in by_win.items())

    for left in range(1, 601):
        below[1 : left + 1] = mean_won(free, lambda spins, left=left: below[spins : spins + left])
        below[left + 1 :] = below[left]
    assert abs(2 * mean_won(paid, below.__getitem__)[cap] - a.total_return) <= a.return_error_bound <= 1e-9


def test_a_coarse_grid_counts_the_wins_that_it_carries_across_the_cap(monkeypatch):
    monkeypatch.setattr(capped_moments, "MOST_POINTS", 200)
    a = dv.analyze(dv.PayTable(2, ["1.07", "9.31"], max_round_win="10.4"), game=SMALL)
    true = math.fsum(win * chance for win, chance in plain_laws(a)[0].items())
    with pytest.warns(dv.OddsWarning, match="known only to within"):
        assert 1e-6 < abs(a.total_return - true) <= a.return_error_bound


def test_the_frequencies_that_only_the_variance_needs_are_kept():
    a = random_analysis(random.Random(1), capped=True)
    variance = plain.moments({float(win / a.table.bet): chance for win, chance in plain_laws(a)[0].items()})[1]
    assert a.return_variance == pytest.approx(variance, rel=1e-9)


def test_a_return_that_cannot_be_had_within_a_billionth_says_so():
    a = dv.analyze(dv.PayTable(2, [1, 10**12], max_round_win=10**12), game=SMALL)
    with pytest.warns(dv.OddsWarning, match="known only to within"):
        assert a.total_return.error_bound > 1e-9


def test_a_capped_floor_check_says_that_its_mean_is_not_exact():
    check = dv.check_play({CAPPED: 1000, dv.SCHEDULES["videopoker"][2]: 10}, paid=900)
    assert check.expected_paid == pytest.approx(check.law.mean(), abs=1e-5)
    assert 0 < check.expected_return.error_bound < 1e-9


@pytest.mark.parametrize("plays", [30, 100_000])
def test_many_capped_rounds_on_a_coarse_grid_stay_within_their_drift(plays, monkeypatch):
    table = dv.PayTable(2, ["1.07", "9.31"], max_round_win=30)
    true = dv.analyze(table, game=SMALL).return_interval(plays)
    monkeypatch.setattr(grid, "MOST_POINTS", 2000)
    a = dv.analyze(table, game=SMALL)
    assert capped_win(a._spins.capped).coarsening
    monkeypatch.undo()
    with pytest.warns(dv.OddsWarning, match="coarsened"):
        coarse = a.return_interval(plays)
    assert true.end_error == 0 < abs(coarse.high - true.high) <= coarse.end_error < true.high - true.low


def test_a_jackpot_leaves_the_law_of_a_round_fine():
    a, without = (dv.analyze(dv.PayTable(10, [1, 3, 6, 33, 155, 700, top])) for top in (5_000_000, 3000))
    for law, twin in ((a.round_win, without.round_win), (a.bonus_win, without.bonus_win)):
        assert (law.approximation, law.error_bound < 1e-9) == (None, True)
        assert law.cdf(np.arange(3000)) == pytest.approx(twin.cdf(np.arange(3000)), abs=1e-9)
    assert a.round_win.pmf(0) == pytest.approx(1 - a.hit_frequency, abs=1e-10)
    assert a.round_win.mean() == pytest.approx(float(a.total_return), rel=1e-4)


def test_the_risk_of_ruin_with_pays_in_cents():
    a = dv.analyze(dv.PayTable(6, "1 3.68 7 16.4 1000"), game=dv.SpotKeno(pool=40, drawn=10))
    risk = a.risk_of_ruin(100, 10_000)
    assert (risk, risk.approximation, risk.error_bound) == (pytest.approx(0.6502667, abs=1e-7), None, 1e-7)


@pytest.mark.parametrize(("bet", "start", "plays"), [(2, 2, 50), (3, 40, 97), (7, 100, 98), (20, 450, 400)])
def test_record_lows_agree_with_single_rounds(bet, start, plays):
    rng = np.random.default_rng(plays)
    wins = np.zeros(bet * plays)
    wins[0], wins[rng.integers(1, 4 * bet, 5)], wins[rng.integers(bet * plays)] = 4, rng.random(5), 0.01
    wins /= wins.sum() + 0.001
    balance, ruined = np.eye(1, start + 1, start)[0], 0
    for _ in range(plays - 1):
        balance = sum(np.pad(balance[bet:], (win, len(wins) - win)) * wins[win] for win in np.flatnonzero(wins))
        ruined, balance = ruined + balance[:bet].sum(), balance[: bet * plays]
    assert 1e-4 < ruined < 0.999
    assert barrier.by_record_lows(wins, start, bet, plays - 1) == pytest.approx(ruined, abs=1e-10)


def test_a_coarsened_risk_of_ruin_states_its_error(monkeypatch):
    a = dv.analyze(dv.PayTable(2, ["1.003", "9.007"]), game=dv.SpotKeno())
    true = a.risk_of_ruin(10, 60)
    monkeypatch.setattr(ruin, "_MOST_STATES", 10_000)
    monkeypatch.setattr(ruin, "_MOST_COARSE_STATES", 1000)
    with pytest.warns(dv.OddsWarning, match="to 20 steps a bet. The risk may be off by up to"):
        coarse = a.risk_of_ruin(10, 60)
    assert true.approximation is None
    assert 1e-7 < abs(coarse - true) <= coarse.error_bound < 0.1
