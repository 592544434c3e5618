"""The joint distribution of one spin, which is all that the analysis knows of a game."""

import math
from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from davinci_math.amounts import amount
from exact_odds.fraction import Exact
from exact_odds.frozen import FrozenDict
from exact_odds.lazy import cached_property

MAX_PICKS = 40
MAX_SPINS = 2000
"""The most free spins that a bonus may play, and so that a spin may award."""

Multiplier = int | Fraction
PayColumn = Literal["pays", "bonus_pays"]
Paying = Mapping[PayColumn, frozenset[int]]
"""The catches that pay, in each column of a table."""


class SpinResult(NamedTuple):
    """The part of a spin's outcome that decides its win. The prize is in bets."""

    catches: int
    multiplier: Multiplier
    column: PayColumn
    prize: Multiplier = 0


Weights = Mapping[tuple[SpinResult, int], int]
"""`{(result, free spins awarded): weight}`"""


def checked_multiplier(value: object, name: str) -> Multiplier:
    """An exact multiplier, as an `int` where it is whole."""
    number = amount(value, name)
    return number.numerator if number.denominator == 1 else number


class SpinLaw(FrozenDict[tuple[int, Multiplier, int], Exact]):
    """`{(catches, multiplier, spins awarded): probability}`, with the sums that every pay table shares.

    `weights`, over `total`, also tell the column and the prize.
    """

    weights: Weights
    total: int

    @classmethod
    def from_weights(cls, weights: Weights) -> "SpinLaw":
        """The distribution whose probabilities are in proportion to the weights."""
        common = math.gcd(*weights.values())
        reduced = {outcome: weight // common for outcome, weight in sorted(weights.items()) if weight}
        pooled: Counter[tuple[int, Multiplier, int]] = Counter()
        for (result, spins), weight in reduced.items():
            pooled[result.catches, result.multiplier, spins] += weight
        total = pooled.total()
        spin = cls((outcome, Exact(weight, total)) for outcome, weight in sorted(pooled.items()))
        spin.weights, spin.total = reduced, total
        return spin

    def __reduce__(self) -> tuple[Any, ...]:
        return self.from_weights, (self.weights,)

    @cached_property
    def results(self) -> dict[SpinResult, int]:
        """The weight, over `total`, of each result."""
        weights: Counter[SpinResult] = Counter()
        for (result, _), weight in self.weights.items():
            weights[result] += weight
        return dict(weights)

    @cached_property
    def per_pay(self) -> Counter[tuple[PayColumn, int]]:
        """For each column and catches, the sum of weight × multiplier, over `total` × `denominator`."""
        sums: Counter[tuple[PayColumn, int]] = Counter()
        for result, weight in self.results.items():
            sums[result.column, result.catches] += int(weight * result.multiplier * self.denominator)
        return sums

    @cached_property
    def has_prizes(self) -> bool:
        """Whether the rule ever gives cash."""
        return any(result.prize for result in self.results)

    @cached_property
    def from_bonus_pays(self) -> bool:
        """Whether the pay ever comes from the second column."""
        return any(result.column == "bonus_pays" for result in self.results)

    @cached_property
    def award_weights(self) -> tuple[int, ...]:
        """Entry a is the weight of awarding a spins. In lowest terms, so that spins with the same awards share it."""
        weights = [0] * (max(spins for _, _, spins in self) + 1)
        for (_, spins), weight in self.weights.items():
            weights[spins] += weight
        common = math.gcd(*weights)
        return tuple(weight // common for weight in weights)

    @cached_property
    def award_chance(self) -> Exact:
        """The chance of awarding any free spins."""
        return Exact(sum(self.award_weights[1:]), sum(self.award_weights))

    @cached_property
    def chances(self) -> NDArray[np.float64]:
        """In floats: a row for each of `results`, and a column for each number of spins awarded."""
        row = {result: place for place, result in enumerate(self.results)}
        chances = np.zeros((len(row), len(self.award_weights)))
        for (result, spins), weight in self.weights.items():
            chances[row[result], spins] = weight / self.total
        chances.flags.writeable = False
        return chances

    @cached_property
    def denominator(self) -> int:
        """The common denominator of the multipliers and the prizes."""
        return math.lcm(*(part.denominator for result in self.results for part in (result.multiplier, result.prize)))
