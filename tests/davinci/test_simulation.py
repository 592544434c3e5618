"""The simulator's own promises. That it agrees with the exact figures is in test_every_game.py."""

import math
import signal
import subprocess
import sys
from dataclasses import dataclass

import numpy as np
import pytest

import davinci_math as dv
from davinci_math.simulation import player

TABLE = dv.SCHEDULES["videopoker"][6]


def test_a_seed_gives_one_result_for_any_threads():
    results = {dv.simulate(TABLE, 1_500_001, seed=7, threads=threads) for threads in (1, 2, 5)}
    assert len(results) == 1
    assert dv.simulate(TABLE, 1_500_001, seed=8).total_return != results.pop().total_return


def test_a_drawn_seed_is_kept():
    first = dv.simulate(TABLE, 10_000)
    assert dv.simulate(TABLE, 10_000, seed=first.seed) == first


def test_the_generator_is_numpys():
    generator = np.random.SFC64(3)
    state = tuple(generator.state["state"]["state"])
    for expected in generator.random_raw(5):
        bits, state = player._next(tuple(map(np.uint64, state)))
        assert bits == expected


def test_it_reads_no_probability():
    @dataclass(frozen=True, kw_only=True)
    class Lawless(dv.DaVinci):
        def outcomes(self, picks, free_spin):
            raise AssertionError

    assert dv.simulate(TABLE, 999, seed=1, game=Lawless()).total_return == dv.simulate(TABLE, 999, seed=1).total_return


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
