"""The distribution of a discrete random quantity, with the interface of scipy.stats."""

from __future__ import annotations

import math
import numbers
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from exact_odds.errors import InputError
from exact_odds.fraction import Exact, amount_text
from exact_odds.inputs import exact_number, shown
from exact_odds.lazy import cached_property

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

Value = int | Exact
Moments = tuple[float, float] | Callable[[], tuple[float, float]]
"""The mean and the variance, or a function that gives them and can be pickled."""
_FLOAT_SLACK = Fraction(1, 2**50)
_LARGEST_FLOAT_TICK = 2**48  # below this, floats tell ticks apart by far more than the slack
_ROUNDING = 1e-12
_ROWS_SHOWN = 24


@dataclass(frozen=True, eq=False, repr=False)
class Distribution:
    """The distribution of a discrete quantity. Names shared with scipy.stats mean what they mean there.

    Values are always exact. Probabilities are exact fractions where `is_exact`, and otherwise floats. A method given
    an array returns an array of floats.

    Attributes:
        label: What the quantity is.
        error_bound: The probability that may be left out or misplaced. Its allowance for rounding is an estimate.
        approximation: None, or why and by how much the distribution is less accurate than usual.

    Example:
        >>> import davinci_math as dv
        >>> wins = dv.analyze(dv.PayTable(2, [1, 5]), game="spot").round_win
        >>> wins.support(), f"{wins.at_least(1):.2%}"
        ((0, 5), '43.99%')
    """

    _ticks: NDArray[Any]  # ascending integers; a value is a tick times the unit
    _unit: Fraction
    _weights: NDArray[Any]  # integers over the total, or float probabilities
    _total: int = 1
    label: str = field(default="value", kw_only=True)
    error_bound: float = field(default=0.0, kw_only=True)
    approximation: str | None = field(default=None, kw_only=True)
    _moments: Moments | None = field(default=None, kw_only=True)

    def __post_init__(self) -> None:
        self._ticks.flags.writeable = self._weights.flags.writeable = False

    @classmethod
    def from_weights(cls, weights: Mapping[Any, int] | Mapping[Any, Fraction], *, label: str = "value") -> Distribution:
        """The exact distribution in which each value's probability is its share of the weights.

        Args:
            weights: `{value: weight}`.
            label: What the quantity is.

        Returns:
            The distribution.

        Example:
            >>> import davinci_math as dv
            >>> dv.Distribution.from_weights({0: 3, 1: 1}).mean()
            0.25
        """
        exact = {exact_number(value, label): exact_number(weight, "a weight") for value, weight in weights.items()}
        if not any(exact.values()) or min(exact.values()) < 0:
            raise InputError("weights must not be negative, and one must be above 0")
        values = sorted(value for value, weight in exact.items() if weight)
        unit = Fraction(1, math.lcm(*(value.denominator for value in values)))
        ticks = np.array([int(value / unit) for value in values], dtype=object)
        scale = math.lcm(*(weight.denominator for weight in exact.values()))
        counts = [int(exact[value] * scale) for value in values]
        return cls(ticks, unit, np.array(counts, dtype=object), sum(counts), label=label)

    @classmethod
    def from_grid(
        cls,
        probabilities: ArrayLike,
        *,
        start: Fraction | int = 0,
        step: Fraction | int = 1,
        places: ArrayLike | None = None,
        label: str = "value",
        error_bound: float = 0.0,
        approximation: str | None = None,
        moments: Moments | None = None,
    ) -> Distribution:
        """The distribution in floats that gives `probabilities[i]` to the value `start + i * step`.

        Args:
            probabilities: One for each point of the grid.
            start: The first value.
            step: The distance between values.
            places: For a grid with gaps, rising integers that stand for i.
            label: What the quantity is.
            error_bound: The probability that may be left out or misplaced.
            approximation: A sentence that says why.
            moments: The true mean and variance, or a function that gives them, where rare values are left out.

        Returns:
            The distribution.

        Example:
            >>> import davinci_math as dv
            >>> dv.Distribution.from_grid([0.75, 0.25], step=4).mean()
            1.0
        """
        grid = np.asarray(probabilities, dtype=np.float64)
        held = grid > 0
        if grid.ndim != 1 or not held.any() or step <= 0:
            raise InputError("a grid needs a list of probabilities with one above 0, and a step above 0")
        steps = np.flatnonzero(held) if places is None else _checked_places(places, len(grid))[held]
        unit = Fraction(1, math.lcm(Fraction(start).denominator, Fraction(step).denominator))
        first, stride = int(start / unit), int(step / unit)
        fits = abs(first) + stride * (abs(int(steps[0])) + abs(int(steps[-1])) + 1) < 2**62
        ticks = steps.astype(np.int64 if fits else object, copy=False)
        ticks *= stride
        ticks += first
        bound = float(error_bound)
        return cls(
            ticks, unit, grid[held], label=label, error_bound=bound, approximation=approximation, _moments=moments
        )

    @property
    def is_exact(self) -> bool:
        """Whether the probabilities are exact fractions."""
        return bool(self._weights.dtype == object)

    def pmf(self, x: Any) -> Any:
        """The chance of a value.

        Args:
            x: A value, or an array of them.

        Returns:
            P(X = x).

        Example:
            >>> import davinci_math as dv
            >>> dv.Distribution.from_weights({0: 6, 1: 3, 10: 1}).pmf(1)
            0.3
        """
        return self._at(x, self._padded, lambda below, up_to: (below + 1) * (up_to > below))

    def cdf(self, x: Any) -> Any:
        """The chance of at most a value.

        Args:
            x: A value, or an array of them.

        Returns:
            P(X <= x).

        Example:
            >>> import davinci_math as dv
            >>> dv.Distribution.from_weights({0: 6, 1: 3, 10: 1}).cdf(1)
            0.9
        """
        return self._at(x, self._below, lambda below, up_to: up_to)

    def sf(self, x: Any) -> Any:
        """The chance of more than a value, summed from the top so that a small tail keeps its digits.

        Args:
            x: A value, or an array of them.

        Returns:
            P(X > x).

        Example:
            >>> import davinci_math as dv
            >>> dv.Distribution.from_weights({0: 6, 1: 3, 10: 1}).sf(1)
            0.1
        """
        return self._at(x, self._from, lambda below, up_to: up_to)

    def at_least(self, x: Any) -> Any:
        """The chance of at least a value.

        Args:
            x: A value, or an array of them.

        Returns:
            P(X >= x).

        Example:
            >>> import davinci_math as dv
            >>> dv.Distribution.from_weights({0: 6, 1: 3, 10: 1}).at_least(1)
            0.4
        """
        return self._at(x, self._from, lambda below, up_to: below)

    def mean(self) -> Any:
        """The expected value. It counts values that are too rare to be held.

        Example:
            >>> import davinci_math as dv
            >>> dv.Distribution.from_weights({0: 6, 1: 3, 10: 1}).mean()
            1.3
        """
        if self.is_exact:
            return Exact((self._ticks * self._weights).sum(), self._total) * self._unit
        return self._float_moments[0]

    def var(self) -> Any:
        """The variance.

        Example:
            >>> import davinci_math as dv
            >>> dv.Distribution.from_weights({0: 6, 1: 3, 10: 1}).var()
            8.61
        """
        if self.is_exact:
            return Exact((self._ticks**2 * self._weights).sum(), self._total) * self._unit**2 - self.mean() ** 2
        return self._float_moments[1]

    def std(self) -> float:
        """The standard deviation, as a float.

        Example:
            >>> import davinci_math as dv
            >>> dv.Distribution.from_weights({0: 6, 1: 3, 10: 1}).std()
            2.934...
        """
        return math.sqrt(self.var())

    def median(self) -> Any:
        """`quantile(0.5)`.

        Example:
            >>> import davinci_math as dv
            >>> dv.Distribution.from_weights({0: 6, 1: 3, 10: 1}).median()
            0
        """
        return self.quantile(0.5)

    def mode(self) -> Value:
        """The likeliest value; the smallest one, if several tie.

        Example:
            >>> import davinci_math as dv
            >>> dv.Distribution.from_weights({0: 6, 1: 3, 10: 1}).mode()
            0
        """
        return self._value(int(np.argmax(self._weights)))

    def quantile(self, q: Any) -> Any:
        """The inverse of `cdf`.

        Args:
            q: A probability, or an array of them.

        Returns:
            The smallest value x with `cdf(x) >= q`.

        Example:
            >>> import davinci_math as dv
            >>> dv.Distribution.from_weights({0: 6, 1: 3, 10: 1}).quantile(0.9)
            1
        """
        if np.ndim(q):
            return self._quantiles(np.asarray(q))
        level = exact_number(q, "q")
        if not 0 <= level <= 1:
            raise InputError(f"q must lie from 0 to 1, not {shown(q)}")
        last = len(self._ticks) - 1
        weight = math.ceil(level * self._total) if self.is_exact else float(level)
        index = last if level == 1 else bisect_left(self._below, weight, 1) - 1
        return self._value(min(index, last))

    def ppf(self, q: Any) -> Any:
        """`quantile`, by its name in scipy.stats.

        Args:
            q: A probability, or an array of them.

        Returns:
            The smallest value x with `cdf(x) >= q`.

        Example:
            >>> import davinci_math as dv
            >>> dv.Distribution.from_weights({0: 6, 1: 3, 10: 1}).ppf(0.95)
            10
        """
        return self.quantile(q)

    def support(self) -> tuple[Value, Value]:
        """The lowest and the highest value held.

        Example:
            >>> import davinci_math as dv
            >>> dv.Distribution.from_weights({0: 6, 1: 3, 10: 1}).support()
            (0, 10)
        """
        return self._value(0), self._value(-1)

    def items(self) -> list[tuple[Value, Any]]:
        """The (value, probability) pairs, by rising value. Values of probability 0 are left out.

        Example:
            >>> import davinci_math as dv
            >>> dv.Distribution.from_weights({0: 6, 1: 3, 10: 1}).items()
            [(0, 0.6), (1, 0.3), (10, 0.1)]
        """
        return [(self._value(i), self._probability(weight)) for i, weight in enumerate(self._weights.tolist())]

    def to_arrays(self) -> tuple[NDArray[Any], NDArray[np.float64]]:
        """The values (integers if all are whole, otherwise floats) and their probabilities as floats.

        Example:
            >>> import davinci_math as dv
            >>> dv.Distribution.from_weights({0: 6, 1: 3, 10: 1}).to_arrays()
            (array([ 0,  1, 10]), array([0.6, 0.3, 0.1]))
        """
        whole = self._unit == 1 and max(abs(self._ticks[0]), abs(self._ticks[-1])) < 2**62
        values = self._ticks.astype(np.int64) if whole else self._ticks.astype(np.float64) / self._unit.denominator
        return values, (self._weights / self._total).astype(np.float64)

    def sample(self, size: int | tuple[int, ...] | None = None, *, rng: Any = None) -> Any:
        """Random values.

        Args:
            size: How many, or the shape of an array. None gives one value.
            rng: A seed, or a numpy `Generator`.

        Returns:
            The values.

        Example:
            >>> import davinci_math as dv
            >>> dv.Distribution.from_weights({0: 6, 1: 3, 10: 1}).sample(100, rng=1).shape
            (100,)
        """
        values, probabilities = self.to_arrays()
        try:
            return np.random.default_rng(rng).choice(values, size, p=probabilities / probabilities.sum())
        except (TypeError, ValueError) as error:
            raise InputError(f"cannot sample with size={shown(size)} and rng={shown(rng)}: {error}") from None

    def rvs(self, size: int | tuple[int, ...] | None = None, random_state: Any = None) -> Any:
        """`sample`, by its name in scipy.stats.

        Args:
            size: How many, or the shape of an array. None gives one value.
            random_state: A seed, or a numpy `Generator` or `RandomState`.

        Returns:
            The values.

        Example:
            >>> import davinci_math as dv
            >>> dv.Distribution.from_weights({0: 6, 1: 3, 10: 1}).rvs(size=100, random_state=1).shape
            (100,)
        """
        return self.sample(size, rng=random_state)

    def to_frame(self, *, fractions: bool = False) -> pd.DataFrame:
        """The distribution for pandas.

        Args:
            fractions: Keep exact values as `Exact`, and not as floats.

        Returns:
            A DataFrame of `value` and `probability`.

        Example:
            >>> import davinci_math as dv
            >>> dv.Distribution.from_weights({0: 6, 1: 3, 10: 1}).to_frame().shape
            (3, 2)
        """
        import pandas as pd

        if fractions:
            return pd.DataFrame(self.items(), columns=["value", "probability"])
        return pd.DataFrame(dict(zip(["value", "probability"], self.to_arrays(), strict=True)))

    def to_scipy(self) -> Any:
        """The same distribution as a `scipy.stats.rv_discrete`.

        Example:
            >>> import davinci_math as dv
            >>> dv.Distribution.from_weights({0: 6, 1: 3, 10: 1}).to_scipy().name
            'value'
        """
        from scipy.stats import rv_discrete

        values, probabilities = self.to_arrays()
        copy = rv_discrete(name=self.label, values=(values, probabilities / probabilities.sum()))
        vars(copy)["_stats"] = self._scipy_stats
        return copy

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw the distribution on axes that suit it: logarithmic ones for a heavy tail.

        Args:
            ax: matplotlib axes. Without them a new figure is made.

        Returns:
            The axes.

        Example:
            >>> import davinci_math as dv
            >>> dv.Distribution.from_weights({0: 6, 1: 3, 10: 1}).plot().get_xlabel()
            'Value'
        """
        from exact_odds.plots import draw_distribution

        return draw_distribution(*self.to_arrays(), self.label, ax)

    def __len__(self) -> int:
        return len(self._ticks)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Distribution):
            return NotImplemented
        if not _are_same_ratios(self._ticks, self._unit.denominator, other._ticks, other._unit.denominator):
            return False
        if self.is_exact == other.is_exact:
            return _are_same_ratios(self._weights, self._total, other._weights, other._total)
        pairs = zip(map(self._probability, self._weights), map(other._probability, other._weights), strict=True)
        return all(own == others for own, others in pairs)

    def __hash__(self) -> int:
        return hash((len(self), self.support()))

    def __repr__(self) -> str:
        low, high = map(amount_text, self.support())
        accuracy = "exact" if self.is_exact else f"error bound {self.error_bound:.1e}"
        note = f". {self.approximation}" if self.approximation else ""
        return (
            f"<Distribution of {self.label}: {len(self):,} values from {low} to {high}, "
            f"mean {float(self.mean()):.6g}, std {self.std():.6g}, {accuracy}{note}>"
        )

    def _repr_html_(self) -> str:
        import html

        table = self.to_frame().rename(columns={"value": self.label})
        rows = table.to_html(index=False, max_rows=_ROWS_SHOWN, float_format="{:.10g}".format)
        return f"{rows}<p>{html.escape(repr(self)[1:-1])}</p>"

    def _scipy_stats(self, *_: object, **__: object) -> tuple[float, float, None, None]:
        """scipy's hook for a known mean and variance. It would sum only the values that are held."""
        return *self._float_moments, None, None

    @cached_property
    def _float_moments(self) -> tuple[float, float]:
        """A value too rare to be held can still carry the mean, so stated moments come first."""
        if self._moments is not None:
            mean, variance = self._moments() if callable(self._moments) else self._moments
        else:
            values, probabilities = self.to_arrays()
            mean = (values * probabilities).sum()
            variance = ((values - mean) ** 2 * probabilities).sum()
        return float(mean), float(variance)

    @cached_property
    def _padded(self) -> NDArray[Any]:
        """Entry i is the weight of the i-th value, counted from 1. Entry 0 is 0."""
        return np.insert(self._weights, 0, 0)

    @cached_property
    def _below(self) -> NDArray[Any]:
        """Entry i is the weight of the first i values."""
        return self._running_sum(self._weights)

    @cached_property
    def _from(self) -> NDArray[Any]:
        """Entry i is the weight of all but the first i values."""
        return self._running_sum(self._weights[::-1])[::-1]

    def _running_sum(self, weights: NDArray[Any]) -> NDArray[Any]:
        sums = np.insert(np.cumsum(weights), 0, 0)
        if not self.is_exact and 0 < 1 - sums[-1] <= self.error_bound + _ROUNDING:
            sums[-1] = 1  # a certain event has chance 1, whatever rounding has lost
        return sums

    def _probability(self, weight: Any) -> Exact | float:
        # Rounding may carry a sum of floats past 1.
        return Exact(weight, self._total) if self.is_exact else min(float(weight), 1.0)

    def _value(self, index: int) -> Value:
        tick = int(self._ticks[index])
        value = tick if self._unit == 1 else Exact(tick * self._unit)
        return value.numerator if value.denominator == 1 else value

    def _at(self, x: Any, weights: NDArray[Any], entry: Callable[[Any, Any], Any]) -> Any:
        """The probability at the `entry` of the weights, which follows from how many values lie below x and up to x."""
        if not np.ndim(x):
            return self._probability(weights[entry(*self._counts(x))])
        entries = entry(*self._counts_of_array(np.asarray(x)))
        chances = weights[entries] / self._total if entries.size < len(weights) else (weights / self._total)[entries]
        return np.asarray(np.minimum(chances.astype(np.float64), 1))

    def _counts(self, x: Any) -> tuple[int, int]:
        """How many values lie below x, and how many lie up to x."""
        is_float = isinstance(x, numbers.Real) and not isinstance(x, numbers.Rational)
        if is_float and math.isinf(x):
            return (len(self), len(self)) if x > 0 else (0, 0)
        tick = exact_number(x, self.label) / self._unit
        if is_float and abs(tick - round(tick)) <= abs(tick) * _FLOAT_SLACK:
            tick = Fraction(round(tick))  # 0.1 + 0.2 and 1 / 3 mean the values that they round from
        return bisect_left(self._ticks, math.ceil(tick), key=int), bisect_right(self._ticks, math.floor(tick), key=int)

    def _counts_of_array(self, xs: NDArray[Any]) -> NDArray[np.int64]:
        """`_counts` of each entry: in floats, wherever their rounding cannot change the answer."""
        counts, is_done = np.zeros((2, *xs.shape), dtype=np.int64), np.zeros(xs.shape, dtype=bool)
        if (floats := _as_written(xs)) is not None and self._unit.denominator < _LARGEST_FLOAT_TICK:
            with np.errstate(all="ignore"):
                ticks = floats * self._unit.denominator
                nearest, slack = np.rint(ticks), np.abs(ticks) * float(_FLOAT_SLACK)
                distance = np.abs(ticks - nearest)
            is_on, is_off = distance <= 0.7 * slack, distance > 1.3 * slack
            is_done = (is_on | is_off) & (np.abs(ticks) < _LARGEST_FLOAT_TICK)
            counts[0] = np.searchsorted(self._float_ticks, np.where(is_on, nearest, ticks))
            counts[1] = counts[0] + (is_on & (self._float_ticks.take(counts[0], mode="clip") == nearest))
        if not is_done.all():
            counts[:, ~is_done] = np.transpose([self._counts(x) for x in xs[~is_done]])
        return counts

    @cached_property
    def _float_ticks(self) -> NDArray[np.float64]:
        return np.asarray(np.clip(self._ticks, -_LARGEST_FLOAT_TICK, _LARGEST_FLOAT_TICK), dtype=np.float64)

    def _quantiles(self, qs: NDArray[Any]) -> NDArray[np.float64]:
        levels = _as_written(qs)
        if self.is_exact or levels is None or not ((levels >= 0) & (levels <= 1)).all():
            return np.array([float(self.quantile(q)) for q in qs.flat]).reshape(qs.shape)
        indices = np.where(levels == 1, len(self), np.searchsorted(self._below[1:], levels))
        return np.asarray(self.to_arrays()[0].take(indices, mode="clip"), dtype=np.float64)


def tally(pairs: Iterable[tuple[Any, Fraction | int]], label: str) -> Distribution:
    """The exact distribution of values with their weights. Those of a value that is named twice add up."""
    weights: Counter[Any] = Counter()
    for value, weight in pairs:
        weights[value] += weight  # type: ignore[assignment]
    return Distribution.from_weights(weights, label=label)


def _as_written(array: NDArray[Any]) -> NDArray[np.float64] | None:
    """The float64 nearest to each number as it is written, or None if the array does not hold plain numbers."""
    if array.dtype.kind in "iu" or array.dtype == np.float64:
        return array.astype(np.float64, copy=False)
    return array.astype(str).astype(np.float64) if array.dtype in (np.float16, np.float32) else None


def _are_same_ratios(first: NDArray[Any], first_over: int, second: NDArray[Any], second_over: int) -> bool:
    if first_over == second_over or len(first) != len(second):
        return np.array_equal(first, second)
    return np.array_equal(first.astype(object) * second_over, second.astype(object) * first_over)


def _checked_places(places: ArrayLike, count: int) -> NDArray[Any]:
    steps = np.asarray(places)
    are_whole = steps.dtype.kind in "iu" or all(type(place) is int for place in steps.flat)
    if steps.shape != (count,) or not are_whole or not (steps[1:] > steps[:-1]).all():
        raise InputError(f"the places of a grid must be {count:,} rising integers, one for each probability")
    return steps
