"""The simulator's own promises. That it agrees with the exact figures is in test_every_game.py."""

import math
import signal
import subprocess
import sys

import numpy as np
import pytest

import davinci_math as dv
from davinci_math.simulation import player
from davinci_math.simulation.runner import play_rounds
from exact_odds.compiling import compiled, loop

TABLE = dv.SCHEDULES["videopoker"][6]


def test_a_seed_gives_one_result_for_any_threads():
    results = {dv.simulate(TABLE, 1_500_001, seed=7, threads=threads) for threads in (1, 2, 5)}
    assert len(results) == 1
    assert dv.simulate(TABLE, 1_500_001, seed=8).total_return != results.pop().total_return


def test_a_drawn_seed_is_kept():
    first = dv.simulate(TABLE, 10_000)
    assert dv.simulate(TABLE, 10_000, seed=first.seed) == first


def test_the_generator_is_numpys():
    @compiled
    def fill(seed, numbers):
        random = player._Generator(seed)
        for at in loop(numbers.size):
            numbers[at] = random.bits()

    generator, numbers = np.random.SFC64(3), np.zeros(5, np.uint64)
    fill(generator.state["state"]["state"], numbers)
    assert numbers.tolist() == generator.random_raw(5).tolist()


def test_it_reads_no_probability():
    class Uncountable(dv.DaVinci):
        def spin_law(self, table, *, free_spin=False):
            raise AssertionError

    played, usual = (play_rounds(TABLE, game, 999, seed=1, threads=1) for game in (Uncountable(), dv.DaVinci()))
    assert played.total_return == usual.total_return


def test_the_standard_error_counts_wins_that_have_not_come_up():
    table, rounds = dv.PayTable(10, [2, 15, 40, 450, 4250, 1_000_000]), 100_000
    chances = {pay: math.comb(20, c) * math.comb(60, 10 - c) / math.comb(80, 10) for c, pay in table.pays.items()}
    mean, square = (sum(pay**power * chance for pay, chance in chances.items()) for power in (1, 2))
    seen = dv.simulate(table, rounds, seed=1, game="spot")
    assert seen.standard_error == pytest.approx(math.sqrt((square - mean**2) / rounds))
    assert seen.standard_error > 10 * seen.return_std / math.sqrt(rounds)


class Misstated(dv.SpotKeno):
    """Counted as Power Keno, and played as spot keno."""

    def spin_law(self, table, *, free_spin=False):
        return dv.PowerKeno().spin_law(table)


def test_a_return_far_from_the_exact_one_gets_a_notice():
    with pytest.warns(dv.OddsWarning, match=r"pick 6 in Misstated simulates at .* standard errors from its exact"):
        dv.simulate(TABLE, 100_000, seed=1, game=Misstated())


def test_a_lucky_jackpot_gets_none():
    table, game = dv.PayTable(3, [1000]), dv.SpotKeno()
    runs = [dv.simulate(table, 2, seed=seed, game=game) for seed in range(100)]
    a = dv.analyze(table, game=game)
    assert max(run.total_return for run in runs) > a.total_return + 4 * a.return_std / math.sqrt(2)


def test_a_round_is_capped_as_a_whole():
    every_ball = dv.DaVinci(drawn=80, extra_balls=0, max_spins=41)
    seen = play_rounds(TABLE.replace(bet=2, max_round_win=1000), every_ball, 3, seed=1, threads=1)
    assert (seen.base_return, seen.bonus_return, seen.total_return, seen.return_std) == (177.5, 322.5, 500, 0)


def test_a_rule_may_fail_on_draws_that_cannot_happen():
    class Narrow(dv.KenoGame):
        def judge(self, draw):
            return (1, 2, 3)[draw.catches], 0

    table, game = dv.PayTable(4, {2: 1}), Narrow(pool=8, drawn=2)
    assert dv.simulate(table, 10**5, seed=1, game=game).total_return == pytest.approx(3 * 6 / 28, rel=0.03)
    with pytest.raises(dv.InputError, match=r"Narrow.judge, given Draw\(.*catches=3.*IndexError"):
        play_rounds(table, Narrow(pool=8, drawn=3), 1000, 1, 1)


def test_the_cap_is_played_to_the_spin():
    every_ball = dv.DaVinci(drawn=80, extra_balls=0, max_spins=41)
    seen = dv.simulate(TABLE, 3, game=every_ball)
    assert (seen.mean_free_spins, seen.total_return, seen.standard_error) == (41, 42 * 355, 0)
    assert dv.simulate(TABLE, 1).standard_error == math.inf


@pytest.mark.parametrize("options", [{"rounds": 0}, {"rounds": 1.5}, {"rounds": 10**14}, {"seed": -1}, {"threads": 0}])
def test_bad_options(options):
    with pytest.raises(dv.InputError, match=next(iter(options))):
        dv.simulate(TABLE, **options)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_it_shows_progress_and_stops_on_ctrl_c():
    command = [sys.executable, "-m", "davinci_math", "simulate", "--picks", "2", "--pays", "1,5", "--rounds", "1e12"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert any(line.startswith("Simulating") for line in process.stderr)
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 130
            assert "Traceback" not in process.stderr.read()
        finally:
            process.kill()
