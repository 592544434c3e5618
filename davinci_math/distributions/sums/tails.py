"""Tails and quantiles of a sum, kept fine where a rare jackpot would force a coarse grid on the whole distribution.

No win is negative. So cutting every spin's win down to a ceiling changes no chance of a sum below that ceiling.
"""

import math
from dataclasses import dataclass, field
from fractions import Fraction

from davinci_math.distributions.rounds import Round, common_grain
from davinci_math.distributions.sums.total import Played, Quantile, Total, total_win

_ORDINARY_WIN = 2**15  # in grains. Up to this, one whole distribution answers every question more cheaply.
_CEILINGS = (2, 32)  # in stakes: where a quantile is looked for, before the whole distribution is


@dataclass(frozen=True, eq=False)
class Tails:
    """What some rounds win in all, for `staked`. The methods give no notice; `Total.noticed` does."""

    mix: Played
    staked: Fraction
    label: str
    _found: dict[Fraction | None, Total] = field(default_factory=dict)

    def whole(self) -> Total:
        """The whole distribution."""
        return self._cut_at(None)

    def up_to(self, amount: Fraction) -> Total:
        """A distribution that is the sum's own up to that amount, and has the true chance of exceeding it."""
        return self._cut_at(self._ceiling(amount))

    def quantile(self, level: Fraction) -> Quantile:
        """The quantile, from the lowest ceiling that lies above it."""
        for stakes in _CEILINGS:
            ceiling = self._ceiling(stakes * self.staked)
            if ceiling is not None and self._chance_of_no_spin_at(ceiling) >= level:
                found = self._cut_at(ceiling).quantile(level)
                if found.amount + found.drift < ceiling:
                    return found
        return self.whole().quantile(level)

    def _chance_of_no_spin_at(self, ceiling: Fraction) -> float:
        """The sum stays below the ceiling with at most this chance."""
        rounds = ((round_ if isinstance(round_, Round) else round_.uncapped, plays) for round_, plays in self.mix)
        return math.prod(round_.below(ceiling).mass ** plays for round_, plays in rounds)

    def _ceiling(self, amount: Fraction) -> Fraction | None:
        """A ceiling well above the amount, or None if cutting there gains nothing."""
        largest = max(round_.largest_win for round_, _ in self.mix)
        ceiling = max(2 * amount, self.staked)
        is_ordinary = largest <= _ORDINARY_WIN * common_grain(round_.grain for round_, _ in self.mix)
        return None if is_ordinary or largest <= ceiling else ceiling

    def _cut_at(self, ceiling: Fraction | None) -> Total:
        if ceiling not in self._found:
            mix = [(round_ if ceiling is None else round_.cut_at(ceiling), plays) for round_, plays in self.mix]
            self._found[ceiling] = total_win(mix, self.label)
        return self._found[ceiling]
