"""The transform of a round whose bonus plays at most L free spins. p and g are as in `transform`.

A bonus either ends after n <= L spins, with the transform f(n), or is cut. Letting the ended bonuses spin on, with
G = sum of g[a], counts the others as what is left of G^L:

    round = p[0] + P(1) G^L + sum over n of f(n) (1 - G^(L - n)),   where P(s) = sum over k > 0 of p[k] s^k.

A spin changes the number owed by u(s) = sum of g[a] s^(a - 1). By the hitting-time theorem f(n) is the constant term of
P(s) d(s) u(s)^(n - 1), with d(s) = -s u'(s). So the sum over n is two geometric series in u, and its constant term is
their mean over points on a circle.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from davinci_math.counting.queue import Floats
from davinci_math.distributions.rounds import Round

Complexes = NDArray[np.complex128]

_ALIASING = 1e-22
_RADII = np.exp(-np.append(0, np.geomspace(1e-4, 30, 200)))
_WIDENINGS = np.geomspace(1e-4, 4, 60)
_VALUES_AT_ONCE = 8192


@dataclass(frozen=True, eq=False)
class SpinCap:
    """The points of the circle: a row of s^k for each first award, and of s^(a - 1) for each award of a free spin."""

    cap: int
    starts: Complexes
    steps: Complexes
    falls: Floats  # 1 - a, for each row of `steps`

    @classmethod
    def of(cls, round_: Round) -> "SpinCap":
        """The circle for a round. An award of more than L plays as an award of L + 1."""
        cap = round_.queue.cap
        first, more = (np.minimum(spin.awards, cap + 1) for spin in round_.spins)
        radius, points = _circle(more, round_.free.chances.sum(axis=0)[round_.free.awards], cap, int(first.max()))

        def powers(exponents: NDArray[np.int64]) -> Complexes:
            turns = np.outer(exponents, np.arange(points)) % points
            return np.asarray(radius ** exponents[:, None] * np.exp(turns * (2j * np.pi / points)))

        return cls(cap, powers(first[1:]), powers(more - 1), 1.0 - more)

    @property
    def cost(self) -> float:
        """Roughly the multiplications for one frequency."""
        return float(self.steps.shape[1] * (6 * self.cap.bit_length() + len(self.steps)))

    def transform(self, first: Complexes, more: Complexes) -> Complexes:
        """The round's transform, from p and g."""
        at_once = max(_VALUES_AT_ONCE // self.steps.shape[1], 1)
        blocks = (slice(start, start + at_once) for start in range(0, first.shape[1], at_once))
        ended = np.concatenate([self._ended(first[1:, block].T, more[:, block].T) for block in blocks])
        return np.asarray(first[0] + first[1:].sum(axis=0) * more.sum(axis=0) ** self.cap + ended)

    def _ended(self, first: Complexes, more: Complexes) -> Complexes:
        """The sum over n. The series are built by doubling, since their closed forms cancel where u is near 1 or G."""
        u, whole = more @ self.steps, more.sum(axis=1, keepdims=True)
        # With m terms: power = u^m, whole_power = G^m, and the sums over n < m of u^n and of u^n G^(m - 1 - n).
        power, whole_power, plain, spun_on = u.copy(), whole, np.ones_like(u), np.ones_like(u)
        for bit in f"{self.cap:b}"[1:]:
            plain *= 1 + power
            spun_on *= whole_power + power
            power *= power
            whole_power = whole_power**2
            if bit == "1":
                plain += power
                spun_on *= whole
                spun_on += power
                power *= u
                whole_power = whole_power * whole
        terms = (first @ self.starts) * (more * self.falls @ self.steps) * (plain - spun_on)
        return np.asarray(terms.mean(axis=1))


def _circle(awards: NDArray[np.int64], chances: Floats, cap: int, first_award: int) -> tuple[float, int]:
    """A radius at which |u| <= 1, so that nothing large cancels, and enough points.

    The mean over M points also picks up the terms of s^M, s^2M, ... No power is below -L. On a circle that is e^w times
    wider, the series is at most 2 L |P| |d| max(1, |u|)^L, and by Cauchy's estimate those terms are e^(-w M) of that.
    """

    def step(radii: Floats) -> Floats:
        return np.asarray(radii[:, None] ** (awards - 1) @ chances)

    radius = float(_RADII[np.argmin(step(_RADII))])
    with np.errstate(all="ignore"):
        wider = radius * np.exp(_WIDENINGS)
        growth = (cap + 1) * np.log(np.maximum(step(wider), 1)) + first_award * np.log(np.maximum(wider, 1))
        needed = np.fmin.reduce((growth + math.log(4 * cap * (cap + 1) / _ALIASING)) / _WIDENINGS)
    return radius, max(cap + 1, math.ceil(needed))
