"""The amounts that a free pay may take."""

import math
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from davinci_math.counting.queue import Floats

MAX_STEPS = 10**9
"""The most steps in a pay: beyond it the search's floats no longer tell neighbours apart."""
_ROUNDING = 1e-5  # of a level, in floats of up to MAX_STEPS


def is_round(pay: Fraction, digits: int) -> bool:
    """Whether the pay has at most so many significant digits."""
    return pay % Fraction(10) ** (_decade(pay) + 1 - digits) == 0


def _decade(amount: Fraction) -> int:
    """The power of ten of the first digit."""
    power = len(str(amount.numerator)) - len(str(amount.denominator))
    return power - (amount < Fraction(10) ** power)


class AllowedPays:
    """The multiples of `step` with at most `digits` significant digits, as levels numbered from 0.

    Amounts are counted in steps. Within a power of ten the levels are evenly spaced, so a few corners describe all.
    """

    def __init__(self, step: Fraction, digits: int | None) -> None:
        runs = [range(1, MAX_STEPS + 1)] if digits is None else _round_runs(step, digits)
        corners: dict[int, int] = {}
        self.size = 0
        for run in filter(None, runs):
            corners |= {self.size: run[0], self.size + len(run) - 1: run[-1]}
            self.size += len(run)
        self._levels, self._steps = np.array(list(corners.items()) or [(0, 1)], dtype=np.float64).T.copy()

    def steps(self, levels: ArrayLike) -> Floats:
        """The amounts on these levels."""
        return np.asarray(np.interp(np.asarray(levels), self._levels, self._steps)).round()

    def height(self, steps: Floats) -> Floats:
        """Where amounts lie, in levels and fractions of one. Others lie just beyond the first or the last."""
        return np.asarray(np.interp(steps, self._steps, self._levels, left=-0.5, right=self.size - 0.5))

    def at_most(self, steps: Floats) -> Floats:
        """The highest levels that do not pass these amounts."""
        return np.floor(self.height(steps + _ROUNDING))

    def at_least(self, steps: Floats) -> Floats:
        """The lowest levels that reach these amounts."""
        return np.ceil(self.height(steps - _ROUNDING))


def _round_runs(step: Fraction, digits: int) -> list[range]:
    """The levels of each power of ten, in steps."""
    runs = []
    for power in range(_decade(step), _decade(step * MAX_STEPS) + 1):
        start, last_digit = Fraction(10) ** power, Fraction(10) ** (power + 1 - digits)
        spacing = (last_digit / step).numerator
        end = min(math.ceil(10 * start / step), MAX_STEPS + 1)
        runs.append(range(math.ceil(start / step / spacing) * spacing, end, spacing))
    return runs
