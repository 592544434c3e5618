"""The range in which the return of many rounds falls."""

from fractions import Fraction
from typing import Any, NamedTuple

from davinci_math.distributions.sums import Tails
from exact_odds.errors import InputError, warn
from exact_odds.inputs import open_probability


class _Ends(NamedTuple):
    low: float
    high: float


class ReturnInterval(_Ends):
    """`(low, high)`: the return falls below `low`, and above `high`, each with a chance of at most half the rest.

    Attributes:
        error_bound: The most that those chances are off by.
        end_error: The most that an end is off by: 0 unless the grid was coarsened.
        approximation: None, or a sentence that says what is off and by how much.

    Example:
        >>> import davinci_math as dv
        >>> low, high = dv.analyze(dv.PayTable(1, [3]), game="spot").return_interval(100)
        >>> low, high
        (0.51, 1.02)
    """

    error_bound: float
    approximation: str | None
    end_error: float

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError("a ReturnInterval cannot be changed")

    def __repr__(self) -> str:
        note = f", approximation={self.approximation!r}" if self.approximation else ""
        return f"ReturnInterval(low={self.low!r}, high={self.high!r}{note})"


def central_interval(tails: Tails, confidence: object, *, notice: bool = True) -> ReturnInterval:
    """The interval of what some rounds win, per unit staked, with a `notice` if it is approximate."""
    tail = half_the_rest(confidence)
    low, high = tails.quantile(tail), tails.quantile(1 - tail)
    if tail < 10 * (error := max(low.error, high.error)):
        raise InputError(
            f"a confidence of {confidence} asks for thinner tails than this distribution's accuracy of {error:.0e} "
            "can give. Choose a lower one."
        )
    approximation = high.approximation or low.approximation
    if low.drift or high.drift:
        low_off, high_off = (f"{float(100 * end.drift / tails.staked):,.3g}" for end in (low, high))
        approximation = (
            f"The grid was coarsened. The low end may be off by up to {low_off} points of return, "
            f"and the high end by up to {high_off}."
        )
    if approximation and notice:
        warn(f"the range of the return is approximate. {approximation}")
    bound, end_error = max(low.error_bound, high.error_bound), max(low.drift, high.drift) / tails.staked
    return interval_of(low.amount / tails.staked, high.amount / tails.staked, bound, approximation, end_error)


def half_the_rest(confidence: object) -> Fraction:
    """The chance that an interval of that confidence leaves on each side."""
    return (1 - Fraction(str(open_probability(confidence, "confidence")))) / 2


def interval_of(
    low: Fraction,
    high: Fraction,
    error_bound: float = 0.0,
    approximation: str | None = None,
    end_error: Fraction | int = 0,
) -> ReturnInterval:
    """The interval between two returns."""
    interval = ReturnInterval(float(low), float(high))
    vars(interval).update(error_bound=error_bound, approximation=approximation, end_error=float(end_error))
    return interval
