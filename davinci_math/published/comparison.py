"""One published figure beside the exact one, with the reason for any difference."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from exact_odds.fraction import Exact

EQUAL = "equal"
NOISE = "simulation noise"
MISCOUNT = "multiplier miscount"
SOURCE_ERROR = "source error"
UNEXPLAINED = "unexplained"
STATUSES = (EQUAL, NOISE, MISCOUNT, SOURCE_ERROR, UNEXPLAINED)

STANDARD_ERRORS = 4


class Mistake(NamedTuple):
    """An error that a source is thought to have made. It explains a figure only if its `value` is what was printed."""

    status: str
    cause: str
    value: Fraction


@dataclass(frozen=True)
class Figure:
    """One published figure, at `path` in its source's data.

    `standard_error` is given only for figures that behave like a simulation. A printed whole number is taken as exact,
    unless it is `rounded`.
    """

    path: tuple[str | int, ...]
    printed: str
    exact: Fraction | float
    standard_error: float | None = None
    mistake: Mistake | None = None
    rounded: bool = False

    @property
    def status(self) -> str:
        excess = self._excess(self.exact)
        if excess <= 0:
            return EQUAL
        if self.mistake is not None and self._excess(self.mistake.value) <= 0:
            return self.mistake.status
        if self.standard_error and excess <= STANDARD_ERRORS * self.standard_error:
            return NOISE
        return UNEXPLAINED

    @property
    def cause(self) -> str | None:
        """The source's error, if one explains the figure."""
        return self.mistake.cause if self.mistake and self.status == self.mistake.status else None

    @property
    def decimals(self) -> int:
        return len(self.printed.partition(".")[2])

    @property
    def standard_errors(self) -> float | None:
        """How far off the figure is, beyond its rounding."""
        return max(float(self._excess(self.exact)), 0) / self.standard_error if self.standard_error else None

    def row(self) -> dict[str, Any]:
        return {
            "figure": "/".join(map(str, self.path)),
            "published": Exact(self.printed),
            "exact": self.exact if isinstance(self.exact, float) else Exact(self.exact),
            "status": self.status,
            "printed": self.printed,
            "difference": Exact(self.printed) - self.exact,
            "standard_errors": self.standard_errors,
        }

    def _excess(self, value: Fraction | float) -> Fraction:
        """The distance from the printed figure, less half a printed unit."""
        slack = Fraction(1, 2 * 10**self.decimals) if self.decimals or self.rounded else 0
        return abs(Fraction(self.printed) - Fraction(value)) - slack
