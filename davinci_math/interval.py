"""The range in which the return of many rounds falls."""

from fractions import Fraction
from typing import Any, NamedTuple

from exact_odds.distribution import Distribution
from exact_odds.errors import InputError


class _Ends(NamedTuple):
    low: float
    high: float


class ReturnInterval(_Ends):
    """`(low, high)`: the return falls below `low`, and above `high`, each with a chance of at most half the rest.

    `error_bound` and `approximation` are those of the law that it was read from.
    """

    error_bound: float
    approximation: str | None

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError("a ReturnInterval cannot be changed")

    def __repr__(self) -> str:
        note = f", approximation={self.approximation!r}" if self.approximation else ""
        return f"ReturnInterval(low={self.low!r}, high={self.high!r}{note})"


def central_interval(paid: Distribution, staked: Fraction, confidence: float, error: float) -> ReturnInterval:
    """The interval of a law of the amount paid, whose tails are known to within `error`."""
    tail = (1 - Fraction(str(confidence))) / 2
    if tail < 10 * error:
        raise InputError(
            f"a confidence of {confidence} asks for thinner tails than this law's accuracy of {error:.0e} "
            "can give. Choose a lower one."
        )
    interval = ReturnInterval(float(paid.quantile(tail) / staked), float(paid.quantile(1 - tail) / staked))
    vars(interval).update(error_bound=paid.error_bound, approximation=paid.approximation)
    return interval
