"""Quantiles that are read from a sum's transform, beside those of the binomial and of the whole distribution."""

import tracemalloc

import numpy as np
import pytest
from scipy.stats import binom

import davinci_math as dv
from davinci_math.distributions.sums import inversion
from davinci_math.distributions.sums.inversion import Spectrum


@pytest.mark.parametrize("size", [45, 64])
def test_a_run_of_probabilities_is_summed_without_inverting(size):
    chances = np.random.default_rng(1).dirichlet(np.ones(size))
    values = np.fft.rfft(chances)
    spectrum = Spectrum(size, np.arange(len(values)), values, np.zeros(1), np.zeros(1), 0)
    for low in (0, 7, 10**30):
        sums = [spectrum.chance_of_run(low, length) for length in range(size + 1)]
        assert sums == pytest.approx([0, *np.cumsum(np.roll(chances, -(low % size)))], abs=1e-14)


@pytest.mark.parametrize("plays", [10**3, 10**5, 10**7])
def test_a_single_prize_gives_binomial_quantiles(plays):
    interval = dv.analyze(dv.PayTable(1, [3]), game=dv.SpotKeno()).return_interval(plays, confidence=0.9)
    assert interval == pytest.approx(3 * binom.ppf([0.05, 0.95], plays, 1 / 4) / plays, rel=1e-15)


def test_a_jackpots_range_is_that_of_the_whole_distribution_by_fft(monkeypatch):
    analysis = dv.analyze(dv.PayTable(4, "1,5,1000000"), game=dv.Cleopatra())
    interval = analysis.return_interval(3000)
    monkeypatch.setattr(inversion, "_FEW_WINS", 0)
    net = analysis.net_win(3000)
    assert interval == pytest.approx([float(1 + net.quantile(level) / 3000) for level in (0.025, 0.975)], rel=1e-15)


def test_an_enormous_pay_needs_no_long_grid_in_memory():
    analysis = dv.analyze(dv.PayTable(4, [1, 5, 10**30]), game=dv.SpotKeno())
    tracemalloc.start()
    try:
        interval = analysis.return_interval(10**5)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert interval == pytest.approx(binom.ppf([0.025, 0.975], 10**5, 969 / 316316) * 1e25)
    assert peak < 30e6
