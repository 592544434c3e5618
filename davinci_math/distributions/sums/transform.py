"""The Fourier transform of the win of a round with free spins, at chosen frequencies of a grid.

Let g[a] be the transform of a free spin's win on the event that it awards a spins, and p[k] the same for a paid spin.
Without the cap on free spins, one of them with all its descendants has the transform H = sum of g[a] H^a, and a round
has sum of p[k] H^k. The transform with the cap, in `spin_cap`, is far slower. It serves only the frequencies at which
the bound from `uncapped` says that the cap matters.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from davinci_math.counting.queue import Floats
from davinci_math.distributions.rounds import Round
from davinci_math.distributions.sums.spin_cap import Complexes, SpinCap
from exact_odds.lazy import cached_property

Frequencies = NDArray[np.int64]

BLOCK = 2048
"""So many frequencies at a time keep the work inside the processor's cache."""

_MOST_STEPS = 100
_SETTLED = 1e-15
_FINE_BITS = 11
_NO_EFFECT = 1e-26
_CHERNOFF_BASES = np.array([1, 1.005, 1.01, 1.02, 1.04, 1.08, 1.16, 1.3, 1.6, 2.5])


@dataclass(frozen=True, eq=False)
class Transform:
    """A round's transform on a grid of `size` ticks. Rows of p and g stand for the spins' `awards`."""

    round_: Round
    size: int

    def uncapped(self, frequencies: Frequencies) -> tuple[Complexes, Floats]:
        """The transform without the cap, and at each of the rising frequencies a bound on what the cap changes."""
        paid, free = self.round_.spins
        first, more = self._by_award(frequencies)
        if free.awards == [0]:
            played = np.minimum(paid.awards, self.round_.queue.cap).tolist()
            return _polynomial(first, played, more[0]), np.zeros(len(frequencies))
        family, settled = self._fixed_point(more)
        return _polynomial(first, paid.awards, family), np.where(settled, 2 * self._cut_bound(first, more), np.inf)

    def capped(self, frequencies: Frequencies) -> Complexes:
        """The true transform."""
        return self.spin_cap.transform(*self._by_award(frequencies))

    @cached_property
    def spin_cap(self) -> SpinCap:
        """What applies the cap on free spins."""
        return SpinCap.of(self.round_)

    def _by_award(self, frequencies: Frequencies) -> tuple[Complexes, Complexes]:
        """p and g."""
        if len(frequencies) == BLOCK == frequencies[-1] - frequencies[0] + 1:
            # Neighbouring frequencies are the first block, turned by one phase for each win.
            by_win = self._first_block * self._waves(frequencies[:1])
        else:
            by_win = self._waves(frequencies)
        both = (self._by_win[1] @ by_win.view(np.float64)).view(np.complex128)
        return both[: len(self.round_.paid.awards)], both[len(self.round_.paid.awards) :]

    @cached_property
    def _by_win(self) -> tuple[NDArray[np.int64], Floats]:
        """The distinct wins on the grid, and their chances: a row for each award of a paid, then of a free spin."""
        spins = self.round_.spins
        places = [(spin.ticks % self.size).astype(np.int64) for spin in spins]
        wins = np.unique(np.concatenate(places))
        rows = [
            np.bincount(np.searchsorted(wins, place), spin.chances[:, award], len(wins))
            for spin, place in zip(spins, places, strict=True)
            for award in spin.awards
        ]
        return wins, np.array(rows)

    @cached_property
    def _first_block(self) -> Complexes:
        return self._waves(np.arange(BLOCK))

    def _waves(self, frequencies: Frequencies) -> Complexes:
        return waves(self._by_win[0], frequencies, self.size)

    @cached_property
    def _award_chances(self) -> tuple[Floats, Floats]:
        """p and g at frequency 0. No other frequency has a larger modulus."""
        paid, free = (spin.chances.sum(axis=0)[spin.awards] for spin in self.round_.spins)
        return paid, free

    def _fixed_point(self, more: Complexes) -> tuple[Complexes, NDArray[np.bool_]]:
        """H by the secant method, and where it was found. The unit disc holds no other root, by Rouché's theorem.

        After steps of c and d the error is about c * d * g'' / (2 (1 - g')), so no further step has to confirm it.
        `run` stands for 1 / (1 - g').
        """
        awards = self.round_.free.awards
        curvature = sum(a * (a - 1) * chance for a, chance in zip(awards, self._award_chances[1], strict=True)) / 2
        step = excess = _polynomial(more, awards, more[0]) - more[0]
        family = more[0] + step
        moving, guess, rows = np.arange(len(family)), family, more
        with np.errstate(all="ignore"):
            for _ in range(_MOST_STEPS):
                following = _polynomial(rows, awards, guess) - guess
                run = step / (excess - following)
                run[excess == following] = 1
                last, step, excess = step, run * following, following
                guess = guess + step
                going = ~(np.abs(last * following) * np.maximum(np.abs(run), 1) ** 2 * curvature <= _SETTLED)
                if 2 * np.count_nonzero(going) < len(going):
                    family[moving] = guess
                    moving, guess, step, excess = (values[going] for values in (moving, guess, step, excess))
                    rows = rows[:, going]
                if not len(moving):
                    break
            settled = np.abs(family) <= 1 + 1e-10
        settled[moving] = False
        return np.where(settled, family, 0), settled

    def _cut_bound(self, first: Complexes, more: Complexes) -> Floats:
        """A bound on the part from bonuses that still owe a spin at the cap: E[s^(owed - 1)], for any s >= 1."""
        bound = np.full(more.shape[1], _NO_EFFECT)
        near = np.flatnonzero(np.abs(more[0]) > self._harmless_idle)
        if len(near):
            with np.errstate(all="ignore"):
                start, step = self._bases[0] @ np.abs(first[1:, near]), self._bases[1] @ np.abs(more[:, near])
                bound[near] = np.fmin.reduce(start * step**self.round_.queue.cap)
        return bound

    @cached_property
    def _bases(self) -> tuple[Floats, Floats]:
        """s^(award - 1), with a row for each s: for a paid spin that awards something, and for a free spin."""
        paid, free = (np.array(spin.awards) - 1 for spin in self.round_.spins)
        with np.errstate(over="ignore"):
            return _CHERNOFF_BASES[:, None] ** paid[1:], _CHERNOFF_BASES[:, None] ** free

    @cached_property
    def _harmless_idle(self) -> float:
        """Where |g[0]| is at most this, the bound is below `_NO_EFFECT`, whatever p and the rest of g are."""
        paid, free = self._award_chances
        with np.errstate(all="ignore"):
            step = (_NO_EFFECT / (self._bases[0] @ paid[1:])) ** (1 / self.round_.queue.cap)
            return float(np.fmax.reduce(_CHERNOFF_BASES * (step - self._bases[1][:, 1:] @ free[1:])))


def waves(wins: NDArray[np.int64], frequencies: Frequencies, size: int) -> Complexes:
    """exp(-2 pi i win frequency / size), with a row for each win."""
    turns = np.outer(wins, frequencies) % size  # in integers, so that the phase is exact however large the win is
    coarse, fine = _roots_of_unity(size)
    return np.asarray(coarse[turns >> _FINE_BITS] * fine[turns & (1 << _FINE_BITS) - 1])


@lru_cache(maxsize=2)
def _roots_of_unity(size: int) -> tuple[Complexes, Complexes]:
    """exp(-2 pi i k / size) as the product of two small tables, for the high and the low bits of k."""
    coarse, fine = np.arange(0, size, 1 << _FINE_BITS), np.arange(1 << _FINE_BITS)
    return np.exp(coarse * (-2j * np.pi / size)), np.exp(fine * (-2j * np.pi / size))


def _polynomial(coefficients: Complexes, exponents: list[int], x: Complexes) -> Complexes:
    """The sum of each row times its power of x, by Horner's rule. The exponents rise from 0."""
    powers = {1: x}
    value: Complexes = coefficients[-1].copy()
    for row in range(len(exponents) - 2, -1, -1):
        if gap := exponents[row + 1] - exponents[row]:
            value *= _power(powers, gap)
        value += coefficients[row]
    return value


def _power(known: dict[int, Complexes], exponent: int) -> Complexes:
    """A power as the product of two lower ones, which join those known."""
    if exponent not in known:
        known[exponent] = _power(known, exponent // 2) * _power(known, exponent - exponent // 2)
    return known[exponent]
