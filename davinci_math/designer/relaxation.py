"""A lower bound on the change of any table in a box that fits, for many boxes at once.

Start from the box's least changed table. From there each pay can make four moves: down or up, to the next level and
then to the box's end. Allow any share of a move, ignore the order of the pays, and give each move its most helpful
slope. Meeting one limit is then a knapsack with divisible goods: take the moves that gain most per change.
A table that meets two limits meets any weighted sum of them, so each weight gives a bound. Bisection finds the best.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from davinci_math.counting.queue import Floats
from davinci_math.designer.choices import Boxes, Choices
from davinci_math.designer.moments import Moment

_DIRECTIONS = np.array([-1.0, -1.0, 1.0, 1.0])[:, None]
_BISECTIONS = 12


class Relaxed(NamedTuple):
    """For each box: the `bound`, infinite if nothing fits, and the `steps` of the pays that attain it.

    `slack` is the change, for each pay, that the bound may have overlooked by taking the most helpful slope.
    """

    bound: Floats
    steps: Floats
    slack: Floats


class _Demand(NamedTuple):
    """One limit: the shares of the moves, times their `gains`, must add up to the `need`."""

    gains: Floats
    need: Floats

    def shortfall(self, shares: Floats) -> Floats:
        return np.asarray(self.need - (self.gains * shares).sum(axis=1))

    def mixed(self, other: "_Demand", weight: Floats, other_weight: Floats) -> "_Demand":
        gains = weight[:, None] * self.gains + other_weight[:, None] * other.gains
        return _Demand(gains, weight * self.need + other_weight * other.need)


def relaxed(choices: Choices, moments: Sequence[Moment], boxes: Boxes, horizon: float = np.inf) -> Relaxed:
    """The bounds of the boxes. Only tables that change less than the `horizon` are looked at, which tightens them."""
    allowed, first, last = choices.allowed, boxes[:, 0], boxes[:, 1]
    nearest = np.clip(np.rint(allowed.height(choices.old)), first, last)
    distance = np.abs(allowed.steps(nearest) - choices.old)
    reach = distance + (horizon - distance @ choices.cost)[:, None] / choices.cost
    first = np.clip(allowed.at_least(choices.old - reach), first, nearest)
    last = np.clip(allowed.at_most(choices.old + reach), nearest, last)
    stops = allowed.steps(
        np.stack([first, np.maximum(nearest - 1, first), nearest, np.minimum(nearest + 1, last), last], 1)
    )
    low, start, high = stops[:, 0], stops[:, 2], stops[:, 4]
    moves = np.diff(stops, axis=1) * _DIRECTIONS
    costs = np.diff(np.abs(stops - choices.old) * choices.cost, axis=1) * _DIRECTIONS
    costs = np.maximum(costs, 0).reshape(len(boxes), -1)

    limits, slack = [], np.zeros(moves.shape)
    for moment in moments:
        (least_down, most_down), (least_up, most_up) = (moment.slopes(start, end, low, high) for end in (low, high))
        least, most = np.empty(moves.shape), np.empty(moves.shape)
        for slopes, down, up in ((least, most_down, least_up), (most, least_down, most_up)):
            slopes[:, :2], slopes[:, 2:] = down[..., None, :], up[..., None, :]
        slack = np.maximum(slack, np.abs(most - least) / (np.abs(most) + np.abs(least) + 1e-300))
        figure = moment.at(start)
        rise = _Demand((most * moves).reshape(costs.shape), moment.low - figure)
        fall = _Demand((-least * moves).reshape(costs.shape), np.maximum(figure - moment.high, -1e300))
        limits.append((rise, fall))

    bound, shares = _cheapest(costs, _most_missed(*limits[0], np.zeros(costs.shape)))
    if len(limits) > 1:
        bound, shares = _cheapest_for_both(costs, limits[0], _most_missed(*limits[1], shares), bound, shares)
    moved = shares.reshape(moves.shape) * moves
    bound = choices.change(start) + np.minimum(bound, np.maximum(horizon - choices.change(start), 0))
    return Relaxed(bound, start + moved.sum(axis=1), (slack * np.abs(moved)).sum(axis=1) * choices.cost)


def _most_missed(rise: _Demand, fall: _Demand, shares: Floats) -> _Demand:
    """Of the two ends of a range, the one that these shares miss by more."""
    too_low = rise.shortfall(shares) > fall.shortfall(shares)
    return _Demand(np.where(too_low[:, None], rise.gains, fall.gains), np.where(too_low, rise.need, fall.need))


def _cheapest(costs: Floats, demand: _Demand) -> tuple[Floats, Floats]:
    """The least change that meets the demand, and the share of each move in it."""
    gains, need = np.maximum(demand.gains, 1e-200), demand.need[:, None]
    order = (np.arange(len(costs))[:, None], np.argsort(costs / gains, axis=1))
    ordered = gains[order]
    before = np.zeros(costs.shape)
    np.cumsum(ordered[:, :-1], axis=1, out=before[:, 1:])
    shares = np.empty(costs.shape)
    shares[order] = np.minimum(np.maximum(need - before, 0), ordered) / ordered
    return np.where(gains.sum(axis=1) < demand.need, np.inf, (costs * shares).sum(axis=1)), shares


def _cheapest_for_both(
    costs: Floats, returns: tuple[_Demand, _Demand], spread: _Demand, bound: Floats, shares: Floats
) -> tuple[Floats, Floats]:
    """Raise the `bound` of the return alone, whose `shares` may miss the limit on the variance."""
    spread_bound, spread_shares = _cheapest(costs, spread)
    return_ = _most_missed(*returns, spread_shares)
    bound = np.maximum(bound, spread_bound)
    scales = [((np.abs(demand.gains) / (costs + 1e-3)).sum(axis=1) + 1e-100) for demand in (return_, spread)]
    weight, for_return, for_spread = np.full(len(costs), 0.5), shares, spread_shares
    for halvings in range(2, 2 + _BISECTIONS):
        mixed_bound, mixed = _cheapest(costs, return_.mixed(spread, (1 - weight) / scales[0], weight / scales[1]))
        bound, is_missed = np.maximum(bound, mixed_bound), spread.shortfall(mixed) > 0
        for_return = np.where(is_missed[:, None], mixed, for_return)
        for_spread = np.where(is_missed[:, None], for_spread, mixed)
        weight += np.where(is_missed, 1, -1) / 2**halvings
    # The best shares lie between the last that missed the variance's limit and the last that met it.
    missed, spare = np.maximum(spread.shortfall(for_return), 0), np.maximum(-spread.shortfall(for_spread), 0)
    between = for_return + (missed / (missed + spare + 1e-300))[:, None] * (for_spread - for_return)
    return bound, np.where((spread.shortfall(shares) > 0)[:, None], between, shares)
