"""The mean and the variance of a round whose win is capped, with far more digits than its distribution has.

Write the uncapped win as K jackpots of J and a rest S (see `packing`). A spin that reaches the cap C alone counts as
enough jackpots to reach it. Then

    min(J K + S, C) = min(J K, C) + what the rest adds.

The first term is large and rare, and a recursion gives its mean to full relative precision. The second is at most S.
Its mean is a weighted sum over the frequencies of a short grid, in which only the lowest weigh much.
"""

import math
import operator
from dataclasses import astuple, dataclass, replace
from fractions import Fraction

import numpy as np

from davinci_math.counting.queue import Floats
from davinci_math.distributions.rounds import CappedRound, Round
from davinci_math.distributions.sums.bounds import rounding_drift
from davinci_math.distributions.sums.capped_win import is_out_of_reach
from davinci_math.distributions.sums.grid import MOST_POINTS, in_one_unit
from davinci_math.distributions.sums.inversion import ESTIMATED_ROUNDING, fast_size, frequency_weights, spectrum_of
from davinci_math.distributions.sums.packing import Packing, round_step
from exact_odds.progress import task

RETURN_ERROR = 1e-9
"""A capped return is within this of the truth, unless a notice says otherwise."""
VARIANCE_ERROR = 1e-7
"""The same for its variance, as a share of it."""

_QUICK_POINTS = 2**18
_MOST_LEVELS = 400
_SLOPE = 16  # the part of the grid, as one in so many, over which a function returns to 0


@dataclass(frozen=True)
class Moments:
    """The mean win, within `error`, and the mean of its square, within `square_error`."""

    mean: float = 0.0
    square: float = 0.0
    error: float = 0.0
    square_error: float = 0.0

    @property
    def variance(self) -> float:
        """The variance of the win."""
        return max(self.square - self.mean**2, 0.0)

    @property
    def has_close_variance(self) -> bool:
        """Whether the variance is within `VARIANCE_ERROR` of itself, or of a variance of 1 if it is smaller."""
        return self.square_error <= VARIANCE_ERROR * max(self.variance, 1)

    def plus(self, other: "Moments") -> "Moments":
        """Two parts together."""
        return Moments(*map(operator.add, astuple(self), astuple(other)))

    def times(self, unit: float) -> "Moments":
        """The moments of the win times the unit."""
        return Moments(self.mean * unit, self.square * unit**2, self.error * unit, self.square_error * unit**2)


def return_moments(capped: CappedRound, bet: Fraction) -> Moments:
    """The moments of what the round pays, per unit bet."""
    ((round_, _),) = in_one_unit([(capped.uncapped, 1)])
    cap, allowed = capped.cap / round_.unit, RETURN_ERROR * float(bet / round_.unit)
    tail = min(allowed / 200 / max(round_.most_ticks, 1), 1e-12)
    found = _with_each_spin_capped(round_, cap)
    if is_out_of_reach(capped, tail):
        found = replace(found, error=tail * round_.most_ticks, square_error=0.0)
    elif found.error > allowed / 100:
        with task("Applying the cap on the round's win"):
            found = min(_closest(round_, cap, allowed), found, key=lambda moments: moments.error)
    rounding = ESTIMATED_ROUNDING * (2 + round_.queue.cap) * found.mean
    return found.plus(Moments(error=rounding)).times(float(round_.unit / bet))


def _with_each_spin_capped(round_: Round, cap: Fraction) -> Moments:
    """The moments if only single spins were capped. They serve for a cap so high that an FFT's noise drowns it.

    Capping their sum takes off no more than the sum over all pairs of spins of win × win / cap (Bonferroni).
    """
    each = round_.each_win(lambda ticks: np.minimum(ticks, np.array(cap, dtype=object)))
    mean, excess = each.mean(), each.mean_of_pairs() / float(cap)
    return Moments(mean, each.variance() + mean**2, excess, excess * float(each.most_ticks + cap))


def _closest(round_: Round, cap: Fraction, allowed: float) -> Moments:
    """The moments in ticks, from a quick grid if that is accurate enough, and else from the finest one."""
    lesser, tail = round_.below(cap * round_.unit), min(allowed / 200 / float(cap), 1e-12)

    def with_step(step: int) -> Packing:
        packing = Packing.of([(lesser, 1)], step, tail, may_overlap=True)
        return packing if _levels(packing, cap) <= _MOST_LEVELS else Packing.plain([(lesser, 1)], step, tail)

    def within(points: int, packing: Packing) -> Moments:
        """The moments from the finest affordable grid of at most so many points."""
        while packing.points > points or not (rest := _of_the_rest(packing, cap, tail, allowed)):
            packing = with_step(round_step(packing.step * max(Fraction(packing.points, points), Fraction(2))))
        return _less_rounding(rest.plus(_of_the_jackpots(round_, packing, cap, tail)), packing, cap)

    finest = with_step(1)
    if finest.points > 4 * _QUICK_POINTS:
        # Rounding to a coarse step keeps the mean, except where the win is near the cap. For a high cap that is rare.
        quick = within(_QUICK_POINTS, finest)
        if quick.error <= allowed / 2 and quick.square_error <= VARIANCE_ERROR * quick.variance:
            return quick
    return within(2 * MOST_POINTS, finest)


def _levels(packing: Packing, cap: Fraction) -> int:
    """So many jackpots count as reaching the cap: they do, or they are too rare to matter."""
    return min(math.ceil(cap / packing.jackpot), packing.counts.stop)


def _of_the_jackpots(round_: Round, packing: Packing, cap: Fraction, tail: float) -> Moments:
    """The moments of min(J K, C)."""
    levels = _levels(packing, cap)
    counted = round_.each_win(lambda ticks: np.where(ticks < math.ceil(cap), ticks // packing.jackpot, levels))
    reaching = counted.chances_of_reaching(levels)[1:]
    wins = np.append(np.arange(levels) * float(packing.jackpot), float(cap))
    return Moments(float(reaching @ np.diff(wins)), float(reaching @ np.diff(wins**2)), tail * cap, tail * cap**2)


def _of_the_rest(packing: Packing, cap: Fraction, tail: float, allowed: float) -> Moments | None:
    """What the rest adds to the moments, or None if this grid is too much work."""
    lesser, levels = packing.mix[0][0], _levels(packing, cap)
    rooms = np.array([float(cap - count * packing.jackpot) for count in range(levels)] + [0.0])

    def added(counts: Floats, rests: Floats) -> tuple[Floats, Floats]:
        """To the win, and to its square."""
        win = np.minimum(rests, rooms[np.minimum(counts, levels).astype(np.int64)])
        return win, win * (win + 2 * float(packing.jackpot) * counts)

    ticks, no_bonus = lesser.paid.ticks, lesser.paid.chances[:, 0]
    win, square = added((ticks // packing.jackpot).astype(np.float64), (ticks % packing.jackpot).astype(np.float64))
    one_spin = Moments(float(no_bonus @ win), float(no_bonus @ square))

    # A function that returns to 0 without a jump gives the high frequencies almost no weight.
    (low, high), slope = packing.rests, packing.stride // _SLOPE + 1
    packing = replace(packing, mix=[(lesser.with_a_bonus(), 1)], rests=(low, high + slope))
    counts = np.arange(packing.counts.start, max(levels, packing.counts.start + 1), dtype=np.float64)[:, None]
    steps = np.arange(low, high + slope + 1, dtype=np.float64)
    rests, fading = steps * float(packing.step), np.minimum((high + slope - steps) / slope, 1)
    win, square = ((part * fading).ravel() for part in added(counts, rests))
    size = fast_size(packing.points)
    win_weights, square_weights = frequency_weights(win, size), frequency_weights(square, size)
    weights = win_weights + square_weights / float(cap)
    with np.errstate(divide="ignore"):
        tolerance = allowed / 20 / np.minimum(weights.sum(), weights * len(weights))
    if (spectrum := spectrum_of(packing.packed(), size, tolerance)) is None:
        return None
    chances = spectrum.raw_probabilities(packing.low)[: len(win)]
    outside = 4 * tail * float(cap)
    errors = spectrum.error_of_mean(win_weights) + outside, spectrum.error_of_mean(square_weights) + outside * cap
    bonus = Moments(float(chances @ win), float(chances @ square), *errors)
    if packing.step == 1:
        return one_spin.plus(bonus)

    # Rounding changes the mean only where it carries the win across the cap, and then by no more than it moved the win.
    rare = min(allowed / 100 / (packing.step * (lesser.queue.cap + 1)), 1e-12)
    drift = packing.step * rounding_drift(packing.unrounded(), packing.step * lesser.unit, rare)[0]
    near = np.maximum(2 * drift - np.abs(rests - rooms[counts.astype(np.int64)]), 0).ravel()
    crossing = abs(float(chances @ near)) + spectrum.error_of_mean(frequency_weights(near, size))
    error = crossing + 8 * tail * drift + rare * packing.step * (lesser.queue.cap + 1)
    return one_spin.plus(bonus).plus(Moments(error=error, square_error=2 * error * (float(cap) + drift)))


def _less_rounding(found: Moments, packing: Packing, cap: Fraction) -> Moments:
    """The moments without the variance that rounding to the step has added.

    It has added none in a round that reaches the cap, whose chance is at most square / C^2 (Markov).
    """
    ((rests, _),), step = packing.unrounded(), packing.step
    added = rests.with_a_bonus().each_win(lambda ticks: ticks % step * (step - ticks % step)).mean()
    in_capped_rounds = min(added, found.square / float(cap) ** 2 * (rests.queue.cap + 1) * step**2 / 4)
    return found.plus(Moments(square=-added, square_error=in_capped_rounds))
