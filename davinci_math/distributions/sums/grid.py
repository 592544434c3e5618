"""The distribution of a sum of rounds on the finest grid that is affordable."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from davinci_math.counting.queue import Floats
from davinci_math.distributions.rounds import Round, common_grain
from davinci_math.distributions.sums.bounds import Mix, rounding_drift
from davinci_math.distributions.sums.inversion import ESTIMATED_ROUNDING, Spectrum, fast_size, spectrum_of
from davinci_math.distributions.sums.packing import Packing, round_step
from exact_odds.lazy import cached_property

MOST_POINTS = 2**23
# A bonus makes each frequency dear. The true grid is worth a longer wait than one that is coarse anyway.
_MOST_COARSE_FREQUENCIES = 2**20
_POINTS_PER_FREQUENCY = 20


@dataclass(frozen=True)
class Coarsening:
    """Wins were rounded from steps of `grain` to `step`. With chance `moved` that changes the sum, by up to `drift`.

    `rounded` is the part of the rounds that was rounded.
    """

    grain: Fraction
    step: Fraction
    drift: Fraction
    moved: float
    rounded: Mix = ()


@dataclass(frozen=True, eq=False)
class GridChances:
    """The sum is `ticks[i]` times the `unit` with the chance `chances[i]`. `error` is left out or misplaced."""

    ticks: NDArray[Any]
    unit: Fraction
    chances: Floats
    error: float
    coarsening: Coarsening | None = None

    @classmethod
    def of_one_spin(cls, round_: Round) -> "GridChances":
        """The round on the event that it has no free spins. It needs no transform, so no win is too rare for it."""
        ticks, places = np.unique(round_.paid.ticks, return_inverse=True)
        chances = np.bincount(places, round_.paid.chances[:, 0]).astype(np.float64)
        return cls(ticks[chances > 0], round_.unit, chances[chances > 0], ESTIMATED_ROUNDING)

    def __len__(self) -> int:
        return len(self.ticks)

    def amount(self, point: int) -> Fraction:
        """The sum at a point."""
        return int(self.ticks[point]) * self.unit

    def chance_before(self, point: int) -> float:
        """The chance of all the points before this one."""
        return float(self._before[point])

    @cached_property
    def _before(self) -> Floats:
        return np.concatenate([[0], np.cumsum(self.chances)]).astype(np.float64)


@dataclass(frozen=True, eq=False)
class GridSpectrum:
    """The sum before its transform is inverted. It answers as a `GridChances` does, a point at a time.

    Many rounds leave few frequencies on a long grid, so a quantile costs far less than all the probabilities.
    """

    packing: Packing
    spectrum: Spectrum
    unit: Fraction
    other_error: float
    coarsening: Coarsening | None

    def __len__(self) -> int:
        return self.packing.points

    def amount(self, point: int) -> Fraction:
        """The sum at a point."""
        return int(self.packing.ticks_at(np.array([point]))[0]) * self.unit

    def chance_before(self, point: int) -> float:
        """The chance of all the points before this one."""
        return self.spectrum.chance_of_run(self.packing.low, point)

    @property
    def error(self) -> float:
        """The error of `chance_before`."""
        return self.spectrum.error + self.other_error

    @property
    def is_sparse(self) -> bool:
        """Whether a few searches with `chance_before` are quicker than inverting."""
        return _POINTS_PER_FREQUENCY * len(self.spectrum.frequencies) < len(self)

    @cached_property
    def inverted(self) -> GridChances:
        """All the probabilities."""
        chances, error = self.spectrum.probabilities(self.packing.low, self.packing.low + len(self) - 1)
        held = np.flatnonzero(chances)
        ticks = self.packing.ticks_at(held)
        return GridChances(ticks, self.unit, chances[held], error + self.other_error, self.coarsening)


def in_one_unit(mix: Mix) -> Mix:
    """The same rounds, counted in the largest unit that they share."""
    grain = common_grain(round_.grain for round_, _ in mix) or Fraction(1)
    return [(round_.in_steps(grain), plays) for round_, plays in mix]


def on_finest_grid(mix: Mix, tolerance: float, *, most_cut: float = 0.0) -> GridSpectrum:
    """All that the rounds win. Each shortcut may misplace `tolerance`; see `spectrum_of` for `most_cut`."""
    mix, step = in_one_unit(mix), 1
    while True:
        packing = Packing.of(mix, step, tolerance)
        most = math.inf if step == 1 else _MOST_COARSE_FREQUENCIES
        if packing.points <= MOST_POINTS:
            size = fast_size(packing.points)
            if spectrum := spectrum_of(packing.packed(), size, tolerance, most_frequencies=most, most_cut=most_cut):
                break
        step = round_step(step * max(Fraction(packing.points, MOST_POINTS), Fraction(2)))
    # What lies outside the windows is missing there, and has wrapped round into them.
    error = 4 * tolerance * (1 + (len(packing.counts) > 1))
    grain, coarsening = mix[0][0].unit, None
    if step > 1:
        steps, moved = rounding_drift(packing.unrounded(), step * grain, 100 * tolerance)
        coarsening = Coarsening(grain, step * grain, math.ceil(steps) * step * grain, moved, packing.unrounded())
        error += 100 * tolerance
    return GridSpectrum(packing, spectrum, grain, error, coarsening)
