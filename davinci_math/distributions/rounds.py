"""A round in floats: the chances of win and award for its paid and free spins, and what follows without a grid."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from davinci_math.counting.queue import Floats, Queue, from_start, queue
from davinci_math.distributions.blas import one_blas_thread
from exact_odds.lazy import cached_property

Ticks = NDArray[Any]
"""Python's own integers, in an array of objects, so that no win is too large."""


@dataclass(frozen=True, eq=False)
class Spin:
    """`chances[i, a]` is the chance of winning `ticks[i]` and awarding a free spins.

    The chances may add up to less than 1. All that follows from them then holds on the event that they cover.
    """

    ticks: Ticks
    chances: Floats

    @classmethod
    def of(cls, ticks: ArrayLike, chances: Floats) -> "Spin":
        """The spin with these wins, which may be any sequence of integers."""
        return cls(np.array(ticks, dtype=object), chances)

    @cached_property
    def wins(self) -> Floats:
        """The ticks as floats."""
        return self.ticks.astype(np.float64)

    @cached_property
    def awards(self) -> list[int]:
        """0, and the other numbers of free spins that can be awarded."""
        return [0, *(np.flatnonzero(self.chances[:, 1:].any(axis=0)) + 1).tolist()]

    def between_steps(self, ticks_per_step: Fraction) -> tuple[Ticks, Floats]:
        """For each win, the whole steps in it, and the share of a step that is left."""
        scaled, step = self.ticks * ticks_per_step.denominator, ticks_per_step.numerator
        return scaled // step, (scaled % step / step).astype(np.float64)

    def rounded(self, ticks_per_step: Fraction) -> "Spin":
        """The spin in steps. A win between two steps goes to either at random, so that its mean stays."""
        if ticks_per_step == 1:
            return self
        lower, share = self.between_steps(ticks_per_step)
        parts = [(1 - share)[:, None] * self.chances, (share[:, None] * self.chances)[share > 0]]
        return Spin(np.concatenate([lower, lower[share > 0] + 1]), np.concatenate(parts))

    def only(self, rows: NDArray[np.bool_]) -> "Spin":
        """The spin on the event that its win is one of these."""
        return Spin(np.where(rows, self.ticks, 0), self.chances * rows[:, None])

    def weighted(self, factors: Floats) -> Floats:
        """Entry a is the mean of the win's factor, on the event that a spins are awarded."""
        return np.asarray(factors @ self.chances)


@dataclass(frozen=True, eq=False)
class Round:
    """One paid spin with all its free spins. Wins are counted in ticks, each worth `unit` of the table's money."""

    paid: Spin
    free: Spin
    queue: Queue
    unit: Fraction

    @classmethod
    def of_one_spin(cls, ticks: ArrayLike, chances: Floats, unit: Fraction) -> "Round":
        """A round without free spins, whose win has that distribution."""
        spin = Spin.of(ticks, chances[:, None])
        return cls(spin, spin, queue((1,), (1,), 1), unit)

    @property
    def has_bonus(self) -> bool:
        """Whether the paid spin can award free spins."""
        return len(self.queue.first) > 1

    @property
    def spins(self) -> tuple[Spin, ...]:
        """The kinds of spin that can be played."""
        return (self.paid, self.free) if self.has_bonus else (self.paid,)

    @cached_property
    def grain(self) -> Fraction:
        """The largest amount of which every win is a multiple; 0 if nothing is ever won."""
        return self.unit * math.gcd(*(math.gcd(*spin.ticks) for spin in self.spins))

    @cached_property
    def mass(self) -> float:
        """The chance of the event that the round's chances cover."""
        if self.has_bonus and self.free.chances.sum() < 1 - 1e-15:
            return min(self.mean_product(lambda spin: np.ones(len(spin.ticks))), 1.0)
        return min(float(self.paid.chances.sum()), 1.0)

    @cached_property
    def largest_win(self) -> Fraction:
        """The most that one spin wins."""
        return self.unit * max(int(spin.ticks.max()) for spin in self.spins)

    @cached_property
    def most_ticks(self) -> int:
        """No round wins more than this."""
        return int(self.paid.ticks.max() + self.has_bonus * self.queue.cap * self.free.ticks.max())

    def each_spin(self, change: Callable[[Spin], Spin], unit: Fraction | None = None) -> "Round":
        """The round with both kinds of spin changed, and perhaps counted in another unit."""
        paid = change(self.paid)
        return Round(paid, change(self.free) if self.has_bonus else paid, self.queue, unit or self.unit)

    def each_win(self, change: Callable[[Ticks], Ticks], unit: Fraction | None = None) -> "Round":
        """The round with the ticks of every spin changed."""
        return self.each_spin(lambda spin: Spin(change(spin.ticks), spin.chances), unit)

    def in_steps(self, step: Fraction) -> "Round":
        """The round with ticks of `step`: the same round if the step divides the grain."""
        return self if step == self.unit else self.each_spin(lambda spin: spin.rounded(step / self.unit), step)

    def cut_at(self, ceiling: Fraction) -> "Round":
        """The round with each spin's win cut down to the first multiple of the grain that reaches the ceiling."""
        grain = self.grain or self.unit
        most = int(math.ceil(ceiling / grain) * grain / self.unit)
        return self.each_win(lambda ticks: np.where(ticks < most, ticks, np.array(most, dtype=object)))

    def below(self, ceiling: Fraction) -> "Round":
        """The round on the event that each of its spins wins less than the ceiling."""
        return self.each_spin(lambda spin: spin.only(spin.ticks < math.ceil(ceiling / self.unit)))

    def with_a_bonus(self) -> "Round":
        """The round on the event that its paid spin awards free spins."""
        awarding = np.arange(self.paid.chances.shape[1]) > 0
        return replace(self, paid=Spin(self.paid.ticks, self.paid.chances * awarding))

    def or_nothing(self) -> "Round":
        """The round that wins nothing outside the event that its chances cover."""
        nothing = np.eye(1, self.paid.chances.shape[1]) * (1 - self.mass)
        return replace(self, paid=Spin.of([*self.paid.ticks, 0], np.vstack([self.paid.chances, nothing])))

    def bonus_only(self) -> "Round":
        """The free spins alone, given that there are some. Without free spins it wins 0."""
        awards = self.with_a_bonus().paid.chances.sum(axis=0) if self.has_bonus else np.ones(1)
        # A queue only compares its weights, so the numerators over one power of two serve.
        exact = [Fraction(chance) for chance in awards]
        first = tuple(int(chance / common_grain(exact)) for chance in exact)
        given = queue(first, self.queue.more, self.queue.cap) if self.has_bonus else self.queue
        return replace(self, paid=Spin.of([0], awards[None] / awards.sum()), queue=given)

    @property
    def mean_free_spins(self) -> float:
        """The mean number of free spins played."""
        return float(self.paid.chances.sum(axis=0) @ self.queue.spins_from)

    def cut_chance(self) -> float:
        """The chance that spins are still owed at the cap: what one more spin of room adds to the mean played."""
        first, more = self.paid.chances.sum(axis=0), self.free.chances.sum(axis=0)
        longer, played = (from_start(more, self.queue.cap + room, len(first), gain=1, end=0) for room in (1, 0))
        return float(first @ (longer - played + 1e-13 * played))  # with an allowance for rounding

    def mean(self) -> float:
        """The mean of the round's win, in ticks (Wald's identity)."""
        paid, free = (float(spin.weighted(spin.wins).sum()) for spin in (self.paid, self.free))
        return paid + self.mean_free_spins * free

    def variance(self) -> float:
        """The variance of the round's win, in ticks squared.

        Whether a free spin is played depends only on earlier spins, so a win meets later ones only through its award:

            E[bonus^2] = mean spins * E[win^2] + 2 * E[win] * sum over a of E[win; award a] * spins_after[a].
        """
        paid, free, spins = self.paid, self.free, self.queue
        centred = paid.wins - paid.weighted(paid.wins).sum()
        variance = paid.weighted(centred**2).sum()
        if self.has_bonus:
            by_award = free.weighted(free.wins)
            mean_win, mean_spins = by_award.sum(), self.mean_free_spins
            square = mean_spins * free.weighted(free.wins**2).sum() + 2 * mean_win * (by_award @ spins.spins_after)
            covariance = mean_win * (paid.weighted(centred) @ spins.spins_from)
            variance += square - (mean_win * mean_spins) ** 2 + 2 * covariance
        return max(float(variance), 0.0)

    def mean_of_pairs(self) -> float:
        """The mean of the sum, over all pairs of the round's spins, of the product of their wins."""
        paid, free = (spin.weighted(spin.wins) for spin in (self.paid, self.free))
        return float(free.sum() * (paid @ self.queue.spins_from + free @ self.queue.spins_after))

    def hit_frequency(self) -> float:
        """The chance that any spin of the round wins."""
        paid, free = self.paid, self.free
        hit = paid.chances[paid.wins > 0].sum()
        if self.has_bonus:
            free_hit, free_misses = free.chances[free.wins > 0].sum(), free.chances[free.wins == 0].sum(axis=0)
            misses = paid.chances[paid.wins == 0].sum(axis=0)
            hit += misses @ _bonus_hits(free_hit, tuple(free_misses.tolist()), self.queue.cap, len(misses))
        return min(float(hit), 1.0)

    @one_blas_thread()
    def chances_of_reaching(self, most: int) -> Floats:
        """Entry k is the chance that the round wins at least k ticks, up to a small `most`.

        It is the recursion of `queue.backward`, with a column for each k. Nothing is subtracted, so a rare event keeps
        all its digits.
        """

        def one_spin(spin: Spin) -> Callable[[Floats], Floats]:
            """From the chances after each award to those before the spin."""
            ticks = np.minimum(spin.wins, most).astype(np.int64)
            wins = np.unique(ticks)
            chances = (wins[:, None] == ticks) @ spin.chances[:, spin.awards]
            still_needed = np.maximum(np.arange(most + 1) - wins[:, None], 0)

            def before(after: Floats) -> Floats:
                by_win = (chances @ after.reshape(len(after), -1)).reshape(len(wins), -1, most + 1)
                return np.asarray(sum(part[:, needed] for part, needed in zip(by_win, still_needed, strict=True)))

            return before

        ended = 1.0 * (np.arange(most + 1) == 0)[None]
        by_owed, free_spin, awards = ended, one_spin(self.free), np.array(self.free.awards)[:, None]
        for left in range(1, self.has_bonus * self.queue.cap + 1):
            by_owed = np.concatenate([ended, free_spin(by_owed.take(awards + np.arange(left), axis=0, mode="clip"))])
        return np.asarray(one_spin(self.paid)(by_owed.take(self.paid.awards, axis=0, mode="clip"))[0])

    def mean_product(self, factors: Callable[[Spin], Floats]) -> float:
        """The mean of the product, over the round's spins, of a factor for each spin's win."""
        first = self.paid.weighted(factors(self.paid))
        if not self.has_bonus:
            return float(first[0])
        more = self.free.weighted(factors(self.free))
        return float(first @ from_start(more, self.queue.cap, len(first), gain=0, end=1))


@dataclass(frozen=True, eq=False)
class CappedRound:
    """A round with free spins that pays what `uncapped` wins, up to `cap` of the table's money."""

    uncapped: Round
    cap: Fraction

    @property
    def grain(self) -> Fraction:
        """The largest amount of which every win is a multiple."""
        return common_grain([self.uncapped.grain, self.cap])

    @property
    def largest_win(self) -> Fraction:
        """The most that one spin wins."""
        return min(self.uncapped.largest_win, self.cap)

    def cut_at(self, ceiling: Fraction) -> "AnyRound":
        """A round with the same distribution below the ceiling. A cap above that plays no part there."""
        return self.uncapped.cut_at(ceiling) if ceiling <= self.cap else self

    def bonuses(self) -> list[tuple["AnyRound", float]]:
        """The free spins alone, under each cap that a paid spin's win leaves them, with its chance given a bonus."""
        round_, parts = self.uncapped, list[tuple[AnyRound, float]]()
        awarding = round_.with_a_bonus().paid
        for tick in sorted(set(awarding.ticks[awarding.chances.any(axis=1)])):
            paid, room = awarding.only(awarding.ticks == tick), self.cap - tick * round_.unit
            bonus = replace(round_, paid=paid).bonus_only()
            part = CappedRound(bonus, room) if room > 0 else Round.of_one_spin([0], np.ones(1), self.cap)
            parts.append((part, float(paid.chances.sum() / awarding.chances.sum())))
        return parts


AnyRound = Round | CappedRound


def common_grain(amounts: Iterable[Fraction]) -> Fraction:
    """The greatest common divisor of some fractions."""
    numerators, denominators = zip(*(amount.as_integer_ratio() for amount in amounts), strict=True)
    return Fraction(math.gcd(*numerators), math.lcm(*denominators))


@lru_cache(maxsize=1024)
def _bonus_hits(hit: float, misses: tuple[float, ...], cap: int, awards: int) -> Floats:
    """The chance of a win in a bonus, by its first award. Tables with the same paying catches share it."""
    return from_start(np.array(misses), cap, awards, gain=hit, end=0)
