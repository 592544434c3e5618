"""Figures that are known only to within a bound, or only from above."""

import math
from typing import Any, Self


class Approximate(float):
    """A float that lies within `error_bound` of the true figure. Arithmetic on it gives plain floats.

    Attributes:
        error_bound: The most that the figure is off by.
        approximation: A sentence that says why, or None where the figure is as accurate as its kind always is.

    Example:
        >>> import davinci_math as dv
        >>> risk = dv.analyze(dv.PayTable(1, [3]), game="spot").risk_of_ruin(bankroll=1, plays=2)
        >>> round(risk, 4), risk.error_bound
        (0.75, 1e-07)
    """

    error_bound: float
    approximation: str | None

    def __new__(cls, value: float, error_bound: float = 0.0, approximation: str | None = None) -> Self:
        figure = super().__new__(cls, value)
        vars(figure).update(error_bound=float(error_bound), approximation=approximation)
        return figure

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError("an Approximate cannot be changed")

    def __repr__(self) -> str:
        return f"{self} (within {bound_text(self.error_bound)})" if self.approximation else str(self)

    def __str__(self) -> str:
        return repr(float(self))


class UpperBound(float):
    """A chance too small to resolve. The true one is at most this, and it prints as `< 2e-10` in any format.

    Example:
        >>> import davinci_math as dv
        >>> dv.check_play({dv.PayTable(1, [3]): 1000}, paid=3000, game="spot").chance_at_least
        < ...e-11
    """

    __slots__ = ()

    def __repr__(self) -> str:
        return f"< {bound_text(self)}"

    def __format__(self, spec: str) -> str:
        return repr(self)


def bound_text(bound: float) -> str:
    """A bound with one digit, as in `2e-10`. It is rounded up, so that it stays true."""
    if not bound:
        return "0"
    unit = 10.0 ** math.floor(math.log10(bound))
    return f"{math.ceil(bound / unit) * unit:.1g}"
