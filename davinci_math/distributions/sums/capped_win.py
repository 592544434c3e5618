"""The distribution of one round whose win is capped. With it, such rounds are summed as if they had no free spins."""

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

import numpy as np

from davinci_math.distributions.rounds import CappedRound, common_grain
from davinci_math.distributions.sums.bounds import rounding_drift, window
from davinci_math.distributions.sums.grid import Coarsening, GridChances, on_finest_grid
from davinci_math.distributions.sums.inversion import ESTIMATED_ROUNDING

_TOLERANCE = 1e-16  # ten million rounds multiply it


def is_out_of_reach(capped: CappedRound, chance: float) -> bool:
    """Whether the round reaches its cap with at most that chance."""
    round_ = capped.uncapped
    return round_.largest_win < capped.cap and window([(round_, 1)], chance)[1] * round_.unit < capped.cap


@lru_cache(maxsize=4)
def capped_win(capped: CappedRound) -> GridChances:
    """What the round pays, in three parts. Every figure about sums starts from it, so the last few are kept.

    A spin that reaches the cap alone settles the round, and a round without a bonus is one spin. Only the rest needs a
    grid, which so stays short.
    """
    round_, cap = capped.uncapped, capped.cap
    lesser = round_.below(cap)
    reaching = round_.each_win(lambda ticks: (ticks >= math.ceil(cap / round_.unit)).astype(int).astype(object))
    settled = GridChances(np.array([1]), cap, reaching.chances_of_reaching(1)[1:], ESTIMATED_ROUNDING)
    bonus = on_finest_grid([(lesser.with_a_bonus(), 1)], _TOLERANCE).inverted
    return _together([settled, GridChances.of_one_spin(lesser), bonus], cap)


def capped_bonus_win(capped: CappedRound) -> GridChances:
    """What a bonus adds to the round, given a bonus. The paid spin's win uses up a part of the cap."""
    parts = []
    for bonus, chance in capped.bonuses():
        found = capped_win(bonus) if isinstance(bonus, CappedRound) else GridChances.of_one_spin(bonus)
        parts.append(replace(found, chances=chance * found.chances, error=chance * found.error))
    return _together(parts, capped.cap)


def coarsening_over(capped: CappedRound, plays: int, tail: float) -> Coarsening | None:
    """What a coarse grid in `capped_win` does to the sum of so many rounds, but for a chance of twice the `tail`.

    The roundings keep the mean, and mostly cancel. That fails only in the rounds that come near the cap, each by at
    most one round's drift. Bernstein's inequality bounds their number.
    """
    one = capped_win(capped)
    if (each := one.coarsening) is None:
        return None
    near = one.chances[one.ticks >= math.floor((capped.cap - each.drift) / one.unit)].sum() + one.error
    near_rounds = plays * near + math.sqrt(-2 * plays * near * math.log(tail)) - math.log(tail)
    steps, _ = rounding_drift([(round_.or_nothing(), plays) for round_, _ in each.rounded], each.step, tail)
    drift = min(plays * each.drift, math.ceil(steps) * each.step + math.ceil(near_rounds) * each.drift)
    return Coarsening(each.grain, each.step, drift, min(plays * each.moved, 1))


def _together(parts: Sequence[GridChances], cap: Fraction) -> GridChances:
    """The distribution, up to the cap, that is made of these parts on events that exclude each other."""
    unit = common_grain([cap, *(part.unit for part in parts)])
    kind = np.int64 if cap / unit < 2**62 else object
    pieces = []
    for part in parts:
        enough = math.ceil(cap / part.unit)
        below = np.where(part.ticks < enough, part.ticks, 0).astype(kind) * int(min(part.unit, cap) / unit)
        pieces.append(np.where(part.ticks < enough, below, np.array(int(cap / unit), dtype=kind)))
    ticks, places = np.unique(np.concatenate(pieces), return_inverse=True)
    chances = np.bincount(places, np.concatenate([part.chances for part in parts])).astype(np.float64)
    coarse = [part.coarsening for part in parts if part.coarsening]
    coarsening = max(coarse, key=lambda found: found.drift, default=None)
    if coarsening:
        coarsening = replace(coarsening, moved=min(sum(found.moved for found in coarse), 1))
    return GridChances(ticks[chances > 0], unit, chances[chances > 0], sum(part.error for part in parts), coarsening)
