"""The queue of free spins. Nothing here depends on the pays, so one queue serves every table of a game."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from davinci_math.counting.bonus_length import length_weights
from exact_odds import cache
from exact_odds.distribution import Distribution
from exact_odds.fraction import Exact, deferred
from exact_odds.lazy import cached_property

Floats = NDArray[np.float64]
Ratio = tuple[int, int]
"""A numerator and a denominator, which no time is spent on reducing."""
_CACHE_KIND = "mean-free-spins-1"


@dataclass(frozen=True)
class Queue:
    """Entry a of `first` and of `more` weighs an award of a spins, by a paid and by a free spin."""

    first: tuple[int, ...]
    more: tuple[int, ...]
    cap: int

    def __reduce__(self) -> tuple[Any, ...]:
        return queue, (self.first, self.more, self.cap)

    @cached_property
    def mean_spins(self) -> Exact:
        """The mean number of free spins played per round."""
        if len(self.more) == 1:
            return Exact(sum(min(spins, self.cap) * w for spins, w in enumerate(self.first)), sum(self.first))
        key = " ".join([*map(hex, self.first), "|", *map(hex, self.more), "|", str(self.cap)])
        if (stored := cache.load(_CACHE_KIND, key)) is not None:
            return Exact(*(int(part, 16) for part in bytes(stored).split()))
        weights = length_weights(self.first, self.more, self.cap)
        mean = Exact(sum(spins * weight for spins, weight in enumerate(weights)), sum(weights))
        cache.store(_CACHE_KIND, key, b"%x %x" % mean.as_integer_ratio())
        return mean

    def over_a_round(self, once: Ratio, each_free_spin: Ratio) -> Exact:
        """once + each_free_spin × `mean_spins`, which by Wald's identity is the mean of a sum over a round."""
        (a, b), (c, d), (top, bottom) = once, each_free_spin, self._short_mean_spins
        nearest = (a * d * bottom + c * b * top) / (b * d * bottom)
        return deferred(lambda: Fraction(a, b) + Fraction(c, d) * self.mean_spins, nearest)

    @cached_property
    def _short_mean_spins(self) -> Ratio:
        """`mean_spins` as a ratio of some 60 digits, which no float can tell from it."""
        top, bottom = self.mean_spins.as_integer_ratio()
        dropped = max(min(top, bottom).bit_length() - 200, 0)
        return top >> dropped, bottom >> dropped

    @cached_property
    def length(self) -> Distribution:
        """The distribution of the free spins played, given a bonus. Without bonuses it is 0."""
        weights = dict(enumerate(length_weights(self.first, self.more, self.cap)))
        if len(self.first) > 1:
            del weights[0]
        return Distribution.from_weights(weights, label="free spins in a bonus")

    @property
    def spins_from(self) -> Floats:
        """Entry k is the mean number played in a bonus that starts with k."""
        return self._spin_means[0]

    @property
    def spins_after(self) -> Floats:
        """Entry a sums, over the free spins that a round plays, the mean number that follow if that spin awards a."""
        return self._spin_means[1]

    @cached_property
    def _spin_means(self) -> tuple[Floats, Floats]:
        more = _chances(self.more)
        to_come = [values.copy() for values in backward(more, self.cap, gain=1, end=0)]
        after = np.zeros(len(more))
        owed = _chances(self.first)[1:]  # owed[i]: the chance of coming to this spin with i + 1 owed
        for left in range(self.cap, 0, -1):
            if not len(owed):
                break
            if len(owed) > left:
                owed = np.append(owed[: left - 1], owed[left - 1 :].sum())  # owing more than are left changes nothing
            after += np.correlate(to_come[left - 1][: len(owed) + len(more) - 1], owed)
            owed = np.convolve(owed, more)[1:]
        return _by_award(to_come[-1], len(self.first)), after


@lru_cache(maxsize=128)
def queue(first: tuple[int, ...], more: tuple[int, ...], cap: int) -> Queue:
    """The one `Queue` with these weights, so that what it has worked out is shared."""
    return Queue(first, more, cap)


def backward(weights: Floats, cap: int, *, gain: float, end: float) -> Iterator[Floats]:
    """V(., left) for left = 0 to `cap`, where, by the spins owed and the spins left before the cap,

    V(owed, left) = gain + sum over a of weights[a] * V(owed - 1 + a, left - 1),   V(0, left) = V(owed, 0) = end.

    Each step overwrites the one before, so copy what must be kept.
    """
    awards = len(weights)
    values = np.full(cap + awards + 1, float(end))
    yield values[: awards + 1]
    for left in range(1, cap + 1):
        body = np.correlate(values[: left + awards - 1], weights)
        values[1 : left + 1] = body + gain if gain else body
        values[left + 1 : left + awards + 1] = values[left]  # owing more than are left changes nothing
        yield values[: left + awards + 1]


def from_start(weights: Floats, cap: int, awards: int, *, gain: float, end: float) -> Floats:
    """V(k, cap) of `backward`, for each first award k below `awards`."""
    return _by_award(deque(backward(weights, cap, gain=gain, end=end), maxlen=1)[0], awards)


def _by_award(values: Floats, awards: int) -> Floats:
    return values[np.minimum(np.arange(awards), len(values) - 1)]


def _chances(weights: Sequence[int]) -> Floats:
    total = sum(weights)
    return np.array([weight / total for weight in weights])
