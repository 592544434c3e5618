"""Where the points of a grid lie. A jackpot leaves long gaps between the likely sums, and the grid skips them.

Write each win as so many jackpots and a rest. If the rests add up to one of `stride` steps, then a sum in which a
jackpot is worth just `stride` steps still tells the number of jackpots and the rest apart. That gives the mixture over
that number, on a short grid.
"""

import math
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from davinci_math.distributions.sums.bounds import Mix, window

_FEW_POINTS = 2**17  # so few are quicker to invert than to pack
_WIDEST_GAPS = 16


@dataclass(frozen=True, eq=False)
class Packing:
    """A grid for a mix whose rounds share a unit. `jackpot` and `step` are in ticks of that unit.

    The number of jackpots lies in `counts`, and the sum of the rests, in steps, in `rests`. With no gaps to skip,
    `jackpot` is larger than any win.
    """

    mix: Mix
    jackpot: int
    step: int
    counts: range
    rests: tuple[int, int]

    @classmethod
    def of(cls, mix: Mix, step: int, tail: float, *, may_overlap: bool = False) -> "Packing":
        """The shortest grid with that step, which leaves out `tail` at each end of the counts and of the rests.

        Its amounts rise from point to point, unless the rests `may_overlap` the next jackpot.
        """
        plain = cls.plain(mix, step, tail)
        if plain.points <= _FEW_POINTS:
            return plain
        jackpot = _likely_jackpot(mix)
        if not may_overlap and any(2 * rest.largest_win > jackpot * rest.unit for rest, _ in _rests(mix, jackpot)):
            return plain
        packed = cls._with_jackpot(mix, jackpot, step, tail)
        is_apart = may_overlap or packed.stride * step <= packed.jackpot
        return packed if is_apart and packed.points < plain.points else plain

    @classmethod
    def plain(cls, mix: Mix, step: int, tail: float) -> "Packing":
        """The grid without gaps."""
        return cls._with_jackpot(mix, 1 + max(int(round_.largest_win / round_.unit) for round_, _ in mix), step, tail)

    @classmethod
    def _with_jackpot(cls, mix: Mix, jackpot: int, step: int, tail: float) -> "Packing":
        low, high = window([(round_.each_win(lambda ticks: ticks // jackpot), plays) for round_, plays in mix], tail)
        rests = [(rest.in_steps(step * rest.unit), plays) for rest, plays in _rests(mix, jackpot)]
        return cls(mix, jackpot, step, range(low, high + 1), window(rests, tail))

    @property
    def stride(self) -> int:
        """The points for each number of jackpots."""
        return self.rests[1] - self.rests[0] + 1

    @property
    def points(self) -> int:
        """The length of the grid."""
        return (self.counts.stop - self.counts.start) * self.stride

    @property
    def low(self) -> int:
        """What the `packed` mix wins at the first point."""
        return self.counts.start * self.stride + self.rests[0]

    def unrounded(self) -> Mix:
        """The part of the mix that a coarse step rounds."""
        return _rests(self.mix, self.jackpot)

    def packed(self) -> Mix:
        """The mix in steps, with each jackpot worth `stride` of them."""
        saved = self.jackpot - self.stride * self.step
        mix = [
            (round_.each_win(lambda ticks: ticks - ticks // self.jackpot * saved), plays) for round_, plays in self.mix
        ]
        return [(round_.in_steps(self.step * round_.unit), plays) for round_, plays in mix]

    def ticks_at(self, points: NDArray[np.int64]) -> NDArray[Any]:
        """The sum at some points of the grid."""
        fits = self.counts.stop * self.jackpot + (self.rests[1] + 1) * self.step < 2**62
        ticks = points.astype(np.int64 if fits else object, copy=False)
        if len(self.counts) > 1 or self.step > 1:
            ticks = ticks // self.stride * self.jackpot + ticks % self.stride * self.step
        first = self.counts.start * self.jackpot + self.rests[0] * self.step
        return ticks + first if first else ticks


def round_step(least: Fraction) -> int:
    """The first of 1, 2, 5, 10, 20, 50, ... that is at least that large."""
    power = int(10 ** (len(str(math.ceil(least))) - 1))
    return next(digit * power for digit in (1, 2, 5, 10) if digit * power >= least)


def _rests(mix: Mix, jackpot: int) -> Mix:
    return [(round_.each_win(lambda ticks: ticks % jackpot), plays) for round_, plays in mix]


def _likely_jackpot(mix: Mix) -> int:
    """The amount that best splits the wins. It is a win that follows a wide gap, or a common divisor of such wins."""
    ticks = np.concatenate([[0], *(spin.ticks for round_, _ in mix for spin in round_.spins)])
    wins, first = np.unique(ticks.astype(np.float64), return_index=True)
    gaps = np.sort(np.argsort(np.diff(wins))[-_WIDEST_GAPS:])[::-1]
    after_gaps = list(ticks[first[gaps + 1]])
    sample = [*after_gaps, *ticks[first[gaps]], ticks[first[-1]]]

    def points(jackpot: int) -> int:
        return int((max(tick % jackpot for tick in sample) + 1) * (max(sample) // jackpot + 1))

    return int(min([*after_gaps, *accumulate(after_gaps, math.gcd)], key=points))
