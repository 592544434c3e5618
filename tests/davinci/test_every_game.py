"""One conformance suite, over every game and over one that an analyst added."""

import json
import math
import pickle
from collections import Counter
from dataclasses import FrozenInstanceError, replace
from fractions import Fraction
from functools import cache

import pytest
import sympy

import davinci_math as dv
from davinci_math.cli import main
from davinci_math.games import GAMES
from examples.lucky_star import LuckyStar
from tests.davinci import plain
from tests.support import ROOT, invoke

KINDS = {**GAMES, f"{ROOT / 'examples' / 'lucky_star.py'}:LuckyStar": LuckyStar}
SMALL_RULES = {
    dv.DaVinci: {"pool": 24, "drawn": 9, "plates": 2, "extra_balls": 1, "max_spins": 7},
    dv.Caveman: {"egg_multipliers": (0, 1.5, 4)},
    dv.PowerKeno: {"multiplier": "2.5"},
    dv.Cleopatra: {"free_spins": 4},
    dv.CavemanPlus: {"extra_balls": 2},
    dv.MultiplierKeno: {"wheel": {0: 1, "1.5": "0.25", 3: 2, 7: 0}},
    dv.TripleDiamond: {"chance": "1/7", "cash": "0.5", "free_spins": 2},
    LuckyStar: {"free_spins": 2, "max_spins": 6},
}
TABLE = dv.PayTable(4, "1,5,55")
TABLES = [
    dv.PayTable(3, {0: 1, 2: 2, 3: 7}),
    dv.PayTable(2, ["0.5", 3], bet="1.5", max_win=5),
    dv.PayTable(3, {1: 1}, bet="0.5", max_win=7, jackpot=dv.Jackpot([0], meter="6.75")),
]


@pytest.fixture(params=KINDS.values(), ids=lambda kind: kind.__name__)
def game(request):
    return request.param()


def fitted(table, game):
    """The table, with a second column if the game needs one."""
    return table.replace(bonus_pays=[2, 12]) if isinstance(game, dv.BullsEye) else table


@cache
def small_case(kind, table):
    game = kind(**{"pool": 12, "drawn": 5} | SMALL_RULES.get(kind, {}))
    table = fitted(table, game)
    if table.max_win == 5 and dv.analyze(table, game=game).bonus_probability:
        table = table.replace(bonus_pays={0: 1, 2: "3.5"})
    return dv.analyze(table, game=game), *plain.round_laws(game, table)


@pytest.fixture(params=TABLES, ids=["zero-catch pay", "bet, cap and second column", "jackpot"])
def small(request, game):
    """An analysis on a small board, with the plain laws of its round and of its bonus."""
    return small_case(type(game), request.param)


def test_returns_and_spread(small):
    a, round_law, bonus_law = small
    mean, variance = plain.moments(round_law)
    assert a.total_return == mean / a.table.bet == a.base_return + a.bonus_return == 1 - a.house_edge
    assert a.mean_bonus_win == plain.moments(bonus_law)[0]
    assert a.return_variance == pytest.approx(float(variance / a.table.bet**2), rel=1e-12)
    assert a.hit_frequency == pytest.approx(float(1 - round_law.get(0, 0)), rel=1e-12)
    assert a.free_spin_win.mean() * a.bonus_length.mean() == a.mean_bonus_win
    assert a.bonus_length.mean() * a.bonus_probability == a.mean_free_spins


def test_a_round_cap(small):
    a, round_law, _ = small
    capped, table = Counter(), a.table.replace(max_round_win="8.5")
    for win, chance in round_law.items():
        capped[min(win, table.max_round_win)] += chance
    a = dv.analyze(table, game=a.game)
    assert abs(a.total_return - plain.moments(capped)[0] / table.bet) <= a.return_error_bound
    assert_simulation_agrees(a, 200_000)


def test_laws(small):
    a, round_law, bonus_law = small
    assert plain.distance(a.round_win, round_law) <= a.round_win.error_bound < 1e-9
    assert plain.distance(a.bonus_win, bonus_law) <= a.bonus_win.error_bound < 1e-9
    net = a.net_win(3)
    assert plain.distance(net, plain.add(round_law, round_law, round_law, {-3 * a.table.bet: 1})) <= net.error_bound


def test_risk(small):
    a, round_law, _ = small
    assert a.risk_of_ruin("3.2", 9) == pytest.approx(plain.ruin(round_law, a.table.bet, "3.2", 9), abs=1e-8)
    two = plain.add(round_law, round_law)
    check = dv.check_play({a.table: 2}, paid=4, game=a.game)
    assert check.chance_at_least == pytest.approx(sum(p for win, p in two.items() if win >= 4), abs=1e-9)
    assert check.chance_at_most == pytest.approx(sum(p for win, p in two.items() if win <= 4), abs=1e-9)
    low, high = (Fraction(end * 2 * a.table.bet).limit_denominator(100) for end in a.return_interval(2, confidence=0.6))
    assert sum(p for w, p in two.items() if w < low) < 0.2 <= sum(p for w, p in two.items() if w <= low)
    assert sum(p for w, p in two.items() if w > high) <= 0.2 < sum(p for w, p in two.items() if w >= high)


@pytest.mark.parametrize("by", ["win", "catches"])
def test_return_tables_add_up(small, by):
    a = small[0]
    rows = a.base_return_table(by=by, fractions=True)
    assert sum(rows.probability) == 1
    assert sum(rows["return"]) == a.base_return == a.base_win.mean() / a.table.bet
    assert all(rows.one_in * rows.probability == 1)
    assert a.base_return_table(by=by)["return"].dtype == float


def test_formula(small):
    a = small[0]
    pays = {
        f"{column[:-1]}_{catches}": sympy.Rational(str(pays.get(catches, 0)))
        for column, pays in a.table.pay_columns.items()
        for catches in range(a.table.picks + 1)
    }
    assert dv.return_formula(a.table, game=a.game).subs(pays) == sympy.Rational(a.total_return.as_ratio())


def test_weights(game):
    table = fitted(TABLE.replace(bet=5), game)
    weights = {column: dv.return_weights(table, game=game, column=column) for column in table.pay_columns}
    total = sum(weights[column][c] * pay for column, pays in table.pay_columns.items() for c, pay in pays.items())
    a = dv.analyze(table, game=game)
    assert total + a.prize_return == a.total_return


def assert_simulation_agrees(a, rounds):
    seen = dv.simulate(a.table, rounds, seed=1, game=a.game)
    assert abs(seen.total_return - a.total_return) < 4 * seen.standard_error
    assert seen.return_std == pytest.approx(a.return_std, rel=0.1)
    for name in ("hit_frequency", "bonus_probability"):
        chance = float(getattr(a, name))
        assert abs(getattr(seen, name) - chance) <= 4 * math.sqrt(chance * (1 - chance) / rounds)


def test_simulation(game):
    assert_simulation_agrees(dv.analyze(fitted(TABLE, game), game=game), 3_000_000)


def test_simulation_on_a_small_board(small):
    assert_simulation_agrees(small[0], 1_000_000)


@pytest.mark.slow
def test_long_simulation(game):
    assert_simulation_agrees(dv.analyze(fitted(dv.SCHEDULES["videopoker"][7], game), game=game), 5 * 10**8)


def test_results_are_immutable_and_pickle(game):
    table = fitted(TABLE, game)
    a, law = dv.analyze(table, game=game), game.spin_law(table)
    check, interval = dv.check_play({table: 10}, paid=10**6, game=game), a.return_interval(10)
    for value in (game, a, check, interval, a.base_win, law, dv.simulate(table, 10, seed=1, game=game)):
        assert pickle.loads(pickle.dumps(value)) == value
    assert pickle.loads(pickle.dumps(law)).results == law.results
    assert hash(game) == hash(type(game)())
    assert pickle.loads(pickle.dumps(interval)).error_bound == interval.error_bound
    assert replace(game, pool=70) != game
    with pytest.raises(FrozenInstanceError):
        game.pool = 70


@pytest.mark.parametrize("name", KINDS, ids=lambda name: name.rpartition(":")[2])
@pytest.mark.parametrize(
    ("command", "key"),
    [
        (["analyze"], "total_return"),
        (["risk", "--plays", 10, "--bankroll", 3], "total_return"),
        (["simulate", "--rounds", 100, "--seed", 1], "exact_total_return"),
        (["check-play", "--plays", 10, "--paid", 9], "expected_return"),
    ],
    ids=["analyze", "risk", "simulate", "check-play"],
)
def test_commands(name, command, key):
    arguments = [*command, "--game", name, "--pool", 70, "--picks", 4, "--pays", "1,5,55"]
    game = KINDS[name](pool=70)
    table = fitted(TABLE, game)
    if table.bonus_pays:
        arguments += ["--bonus-pays", table.bonus_pay_list]
    assert invoke(main, *arguments).stdout.startswith(f"{game.title} (pool 70, drawn 20")
    document = json.loads(invoke(main, *arguments, "--format", "json").stdout)
    assert (document | document["tables"][0])[key] == float(dv.analyze(table, game=game).total_return)
