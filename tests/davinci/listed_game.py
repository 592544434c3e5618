"""A game for tests whose spins are simply listed."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

import davinci_math as dv
from davinci_math.counting.spin_law import SpinLaw, SpinResult


@dataclass(frozen=True, kw_only=True)
class ListedGame(dv.KenoGame):
    """A game with any distributions at all: each is a tuple of (catches, multiplier, spins, weight)."""

    paid: tuple
    free: tuple
    max_spins: int

    def judge(self, draw):
        raise AssertionError("its spins are listed")

    def spin_law(self, table, *, free_spin=False):
        weights = Counter()
        for catches, multiplier, spins, weight in self.free if free_spin else self.paid:
            weights[SpinResult(catches, multiplier, "pays"), spins] += weight
        return SpinLaw.from_weights(weights)

    def listed_law(self, table, free_spin):
        """The distribution in the form that `plain.round_laws` takes."""
        listed, chances = self.free if free_spin else self.paid, Counter()
        for *outcome, weight in listed:
            chances[*outcome, "pays", 0] += Fraction(weight, sum(row[3] for row in listed))
        return chances
