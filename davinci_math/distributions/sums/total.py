"""The distribution of a sum of rounds as users get it, with words for whatever makes it approximate."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import Self

import numpy as np

from davinci_math.distributions.approximate import bound_text
from davinci_math.distributions.rounds import AnyRound, CappedRound, Round
from davinci_math.distributions.sums.capped_moments import return_moments
from davinci_math.distributions.sums.capped_win import (
    capped_bonus_win,
    capped_win,
    coarsening_over,
    is_out_of_reach,
)
from davinci_math.distributions.sums.grid import Coarsening, GridChances, GridSpectrum, on_finest_grid
from exact_odds.distribution import Distribution
from exact_odds.errors import warn
from exact_odds.fraction import amount_text
from exact_odds.lazy import cached_property
from exact_odds.progress import task

MAX_PLAYS = 10**7
ORDINARY_ERROR = 1e-6
"""A larger error bound comes with a notice."""

Played = Sequence[tuple[AnyRound, int]]
"""Rounds, capped or not, each with the number of times that it is played."""

_TOLERANCE = 1e-11
_MOST_IGNORED_CUT = 1e-3
_TIE = 1e-14  # so that rounding cannot carry a level that is met exactly past its amount


@dataclass(frozen=True)
class Quantile:
    """The true quantile lies within `drift` of `amount`, at a level within `error` of the one that was asked for.

    `error_bound` bounds the error of the two tails at the amount itself.
    """

    amount: Fraction
    drift: Fraction
    error: float
    error_bound: float
    approximation: str | None


@dataclass(frozen=True, eq=False)
class Total:
    """`start` plus a sum. On a coarsened grid, the true sum lies within `drift` of it, but for a chance of `error`.

    A win too rare for the grid can still carry the mean, so `moments` gives the mean and variance from the rounds.
    """

    found: GridChances | GridSpectrum
    moments: Callable[[], tuple[float, float]]
    label: str
    start: Fraction | int = 0

    @cached_property
    def distribution(self) -> Distribution:
        """The whole distribution."""
        found, bound = self._inverted, self.error
        if found.coarsening:
            bound += min(found.coarsening.moved, _most_within(found, 2 * self.drift))
        return Distribution.from_grid(
            found.chances,
            start=self.start,
            step=found.unit,
            places=found.ticks,
            label=self.label,
            error_bound=min(bound, 1),
            approximation=_approximation(found),
            moments=self.moments,
        )

    @property
    def error(self) -> float:
        """The probability that `distribution` has left out or misplaced, the coarsening aside."""
        return self._inverted.error

    @property
    def drift(self) -> Fraction:
        """How far a coarsened grid may have moved the sum."""
        return self.found.coarsening.drift if self.found.coarsening else Fraction(0)

    def noticed(self) -> Self:
        """The same, after a notice if the distribution is approximate."""
        if self.distribution.approximation:
            warn(f"the distribution of the {self.distribution.label} is approximate. {self.distribution.approximation}")
        return self

    def error_at(self, amount: Fraction) -> float:
        """A bound on the error of the two tails at this amount, often far below the whole distribution's."""
        return _error_at(self._inverted, amount - self.start)

    def quantile(self, level: Fraction) -> Quantile:
        """The least amount at which the cumulative probability reaches the level. It seldom needs all the chances."""
        grid = self.found if isinstance(self.found, GridSpectrum) and self.found.is_sparse else self._inverted
        least = float(level) - _TIE
        amount = grid.amount(bisect_left(range(1, len(grid)), least, key=grid.chance_before))
        return Quantile(self.start + amount, self.drift, grid.error, _error_at(grid, amount), _approximation(grid))

    @property
    def _inverted(self) -> GridChances:
        return self.found.inverted if isinstance(self.found, GridSpectrum) else self.found


def total_win(played: Played, label: str, *, start: Fraction | int = 0) -> Total:
    """The distribution of `start` plus all that the rounds win."""
    with task(f"Finding the distribution of the {label}"):
        return Total(_sum_of(played), partial(_moments_of_sum, tuple(played), start), label, start)


def bonus_total(round_: AnyRound, label: str) -> Total:
    """The distribution of what the free spins add to a round, given that there are some."""
    if isinstance(round_, Round):
        return total_win([(round_.bonus_only(), 1)], label)
    with task(f"Finding the distribution of the {label}"):
        return Total(capped_bonus_win(round_), partial(_moments_of_bonus, round_), label)


def _moments_of_sum(played: Played, start: Fraction | int) -> tuple[float, float]:
    means, variances = np.array([plays * np.array(_moments(round_)) for round_, plays in played]).T
    return float(start + means.sum()), float(variances.sum())


def _moments_of_bonus(capped: CappedRound) -> tuple[float, float]:
    means, variances, chances = np.array([(*_moments(bonus), chance) for bonus, chance in capped.bonuses()]).T
    mean = float(chances @ means)
    return mean, float(chances @ (variances + (means - mean) ** 2))


def _moments(round_: AnyRound) -> tuple[float, float]:
    """The mean and the variance of a round's win, in the table's money."""
    if isinstance(round_, Round):
        return round_.mean() * float(round_.unit), round_.variance() * float(round_.unit) ** 2
    size = _moments(round_.uncapped)[0] or 1.0  # it stands for the bet, as the measure of what error is allowed
    found = return_moments(round_, Fraction(size)).times(size)
    return found.mean, found.variance


def _sum_of(played: Played) -> GridChances | GridSpectrum:
    """The sum. A capped round enters by its own distribution, and brings the error of that with it."""
    mix: list[tuple[Round, int]] = []
    error, coarsenings = 0.0, []
    for round_, plays in played:
        if not isinstance(round_, CappedRound):
            if len(played) == plays == 1 and not round_.has_bonus:
                return GridChances.of_one_spin(round_)
            mix.append((round_, plays))
        elif is_out_of_reach(round_, _TOLERANCE / plays):
            mix.append((round_.uncapped, plays))
            error += 2 * _TOLERANCE
        elif len(played) == plays == 1:
            return capped_win(round_)
        else:
            one = capped_win(round_)
            mix.append((Round.of_one_spin(one.ticks, one.chances, one.unit), plays))
            error += plays * one.error + 2 * _TOLERANCE * bool(one.coarsening)
            coarsenings.append(coarsening_over(round_, plays, _TOLERANCE))
    found = on_finest_grid(mix, _TOLERANCE, most_cut=_MOST_IGNORED_CUT)
    return replace(found, other_error=found.other_error + error, coarsening=_in_turn([*coarsenings, found.coarsening]))


def _in_turn(coarsenings: Sequence[Coarsening | None]) -> Coarsening | None:
    if not (parts := [(part.grain, part.step, part.drift, part.moved) for part in coarsenings if part]):
        return None
    grains, steps, drifts, moved = zip(*parts, strict=True)
    return Coarsening(min(grains), max(steps), sum(drifts, Fraction(0)), sum(moved))


def _error_at(grid: GridChances | GridSpectrum, amount: Fraction) -> float:
    """A coarsened grid can carry a sum across the amount only from within its drift."""
    if not grid.coarsening:
        return grid.error
    points, drift = range(len(grid)), grid.coarsening.drift
    first = bisect_left(points, amount - drift, key=grid.amount)
    near = grid.chance_before(bisect_right(points, amount + drift, key=grid.amount)) - grid.chance_before(first)
    return min(grid.error + min(max(near, 0), grid.coarsening.moved), 1)


def _approximation(found: GridChances | GridSpectrum) -> str | None:
    error, sentences = found.error, []
    if coarsening := found.coarsening:
        grain, step, drift = (
            amount_text(amount, grouped=True) for amount in (coarsening.grain, coarsening.step, coarsening.drift)
        )
        sentences.append(
            f"The grid was coarsened from steps of {grain} to steps of {step}. "
            f"Wins are rounded so that their mean is kept, and amounts may be off by up to {drift}."
        )
    if error > ORDINARY_ERROR:
        sentences.append(
            f"Probabilities may be off by up to {bound_text(error)}, through rounding or rare outcomes left out."
        )
    return " ".join(sentences) or None


def _most_within(found: GridChances, width: Fraction) -> float:
    """The most probability that a range of that width holds."""
    ticks = found.ticks - found.ticks[0]
    ends = np.searchsorted(ticks, ticks + min(math.floor(width / found.unit), int(ticks[-1])), side="right")
    below = np.concatenate([[0], np.cumsum(found.chances)])
    return float((below[ends] - below[:-1]).max())
