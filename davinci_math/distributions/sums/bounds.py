"""Chernoff bounds on a sum of rounds: P(S >= x) <= E[exp(t S)] * exp(-t x), for every t > 0."""

import math
from bisect import bisect_left
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache

import numpy as np

from davinci_math.counting.queue import Floats
from davinci_math.distributions.rounds import Round, Spin

Mix = Sequence[tuple[Round, int]]
"""Rounds, each with the number of times that it is played."""

_MARGIN = 1e-6


def window(mix: Mix, tail: float) -> tuple[int, int]:
    """The lowest and highest tick, such that the sum falls beyond each with chance `tail` at most."""
    low = sum(plays * int(round_.paid.ticks.min()) for round_, plays in mix)
    high = sum(plays * round_.most_ticks for round_, plays in mix)
    if low == high:
        return low, high
    spread = max(math.sqrt(sum(plays * round_.variance() for round_, plays in mix)), 1.0)
    largest = max(max(spin.wins.max() for round_, _ in mix for spin in round_.spins), 1.0)
    longest = max(
        round_.has_bonus * round_.queue.cap * round_.free.weighted(round_.free.wins).sum() for round_, _ in mix
    )

    def rising(spin: Spin, t: float) -> Floats:
        return np.exp(t * spin.wins)

    # Any t gives a true bound. These span the best ones for a normal sum and for one led by its largest wins.
    rates = _steps(0.5 / max(spread, largest + longest), min(32 / spread, 100 / largest))
    above = _least_bound(mix, rising, rates, tail, least=math.prod(round_.mass**plays for round_, plays in mix))
    if above < high:
        high = max(math.ceil(above), low)
    if sum(plays for _, plays in mix) > 1:
        # No win is negative, so this side has no pole, and a few rates come within 2% of the best.
        below = -_least_bound(mix, lambda spin, t: rising(spin, -t), np.geomspace(4, 32, 7) / spread, tail)
        if below > low:
            low = math.floor(below)
    return low, high


def rounding_drift(mix: Mix, step: Fraction, tail: float) -> tuple[float, float]:
    """What rounding each win to the step at random does to the sum.

    Returns the steps by which the sum moves at most, but for a chance of `tail`, and the chance that it moves at all.
    One rounding of variance v has E[exp(t * error)] <= exp(v * (e^t - 1 - t)) for either sign (Bennett).
    """
    variances = {}
    for round_, _ in mix:
        for spin in round_.spins:
            shares = spin.between_steps(step / round_.unit)[1]
            variances[spin] = shares * (1 - shares)
    most_spins = sum(plays * (1 + round_.has_bonus * round_.queue.cap) for round_, plays in mix)
    drift = _least_bound(
        mix, lambda spin, t: np.exp(variances[spin] * (math.expm1(t) - t)), _steps(most_spins**-0.5, 8), tail / 2
    )
    unmoved = math.prod(
        round_.mean_product(lambda spin: 1.0 * (variances[spin] == 0)) ** plays for round_, plays in mix
    )
    return min(drift, most_spins), max(math.prod(round_.mass**plays for round_, plays in mix) - unmoved, 0)


def _steps(low: float, high: float) -> Floats:
    return np.geomspace(min(low, high), max(low, high), min(2 + round(5 * abs(math.log2(high / low))), 64))


def _least_bound(
    mix: Mix, factors: Callable[[Spin, float], Floats], rates: Floats, tail: float, *, least: float = 0.0
) -> float:
    """The least x over the rates t for which the bound from M = E[product of factors] is `tail`.

    Where no factor is below 1, pass M at t = 0 as `least`. The bound is then the sharper (M - least) / (exp(t x) - 1).
    """

    @cache
    def bound(place: int) -> float:
        t = float(rates[place])
        means = [(round_.mean_product(lambda spin: factors(spin, t)), plays) for round_, plays in mix]
        if not all(1e-290 < mean < math.inf for mean, _ in means):
            return math.inf
        log_mean = sum(plays * math.log(mean) for mean, plays in means)
        # Rounding blurs the difference, so a margin is left on it.
        share = max(1 - least * math.exp(-max(log_mean, -700)), 0) + _MARGIN
        return float(np.logaddexp(log_mean + math.log(share / tail), 0) if least else log_mean - math.log(tail)) / t

    with np.errstate(over="ignore", invalid="ignore"):
        # The bound falls and then rises, so bisection finds its least value.
        return bound(bisect_left(range(len(rates) - 1), True, key=lambda place: bound(place) <= bound(place + 1)))
