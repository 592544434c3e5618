"""The risk of ruin: the chance of being unable to pay for one of a number of rounds."""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np

from davinci_math.distributions.approximate import Approximate, bound_text
from davinci_math.distributions.barrier import chance_of_falling
from davinci_math.distributions.rounds import AnyRound, CappedRound, Round, common_grain
from davinci_math.distributions.sums.capped_win import capped_win
from davinci_math.distributions.sums.grid import GridChances
from exact_odds.errors import InputError, warn
from exact_odds.fraction import amount_text

MAX_RUIN_PLAYS = 100_000
MAX_UNEVEN_PLAYS = 10_000
"""The limit where some win is not a whole number of bets."""
RUIN_ERROR = 1e-7
"""The risk is within this of the truth, unless a notice says otherwise."""

_MOST_STATES = 2**20
_MOST_COARSE_STATES = 2**18


def ruin_chance(round_: AnyRound, bet: Fraction, bankroll: Fraction, plays: int) -> Approximate:
    """The chance that the balance is below the bet before one of `plays` rounds."""
    if bankroll < bet or bankroll >= plays * bet:
        return Approximate(float(bankroll < bet))
    # A win that pays for all the rounds is as good as any larger one, and keeps the grid small.
    enough = round_.cut_at(plays * bet)
    needed = int(bet / common_grain([enough.grain, bet]))
    if needed > 1 and plays > MAX_UNEVEN_PLAYS:
        raise InputError(
            f"the risk of ruin takes at most {MAX_UNEVEN_PLAYS:,} plays where a win is not a whole number of bets, "
            f"not {plays:,}"
        )
    steps = needed if needed * plays <= _MOST_STATES else _coarse_steps(plays)
    step, start = bet / steps, int(bankroll * steps / bet)
    if steps == needed:
        risk, bound, reason = (
            *_risk_on_grid(enough, step, start, steps, plays),
            "The distribution of a round is approximate.",
        )
    else:
        # Wins that are all rounded down can only raise the risk, and rounded up only lower it. The mean win says where
        # between the two the truth is likely to lie.
        down, up = (_rounded(enough, step, rounding) for rounding in (_floor, _ceiling))
        (most, above), (least, below) = (_risk_on_grid(round_, step, start, steps, plays) for round_ in (down, up))
        low_mean, mean, high_mean = map(_mean_win, (down, enough, up))
        risk = most + (least - most) * ((mean - low_mean) / (high_mean - low_mean) if high_mean > low_mean else 0.5)
        bound = max(most + above - risk, risk - least + below)
        reason = f"The grid was coarsened from steps of {amount_text(bet / needed)} to {steps:,} steps a bet."
    risk = min(max(risk, 0.0), 1.0)
    if bound <= RUIN_ERROR:
        return Approximate(risk, RUIN_ERROR)
    approximation = f"{reason} The risk may be off by up to {bound_text(min(bound, 1))}."
    warn(f"the risk of ruin is approximate. {approximation}")
    return Approximate(risk, min(bound, 1), approximation)


def _risk_on_grid(round_: AnyRound, step: Fraction, start: int, bet: int, plays: int) -> tuple[float, float]:
    """The risk and its error, where all wins are whole steps."""
    wins = _win_up_to(round_, plays * bet * step)
    places = np.rint(wins.ticks.astype(np.float64) * float(wins.unit / step))
    chances, drift = (
        wins.chances,
        math.ceil(wins.coarsening.drift / step) if wins.coarsening else 0,
    )
    risks = []
    for shift in {-drift, drift}:  # one, unless a round itself needed a coarser grid
        kept = places + shift < bet * plays
        grid = np.bincount(np.maximum(places[kept] + shift, 0).astype(np.int64), chances[kept], 1).astype(np.float64)
        risks.append(chance_of_falling(grid, start, bet, plays - 1))
    return (max(risks) + min(risks)) / 2, (max(risks) - min(risks)) / 2 + plays * wins.error + RUIN_ERROR / 4


def _win_up_to(round_: AnyRound, ceiling: Fraction) -> GridChances:
    """The distribution of a round's win, as far as the ceiling. Every round played multiplies its error."""
    if isinstance(round_, CappedRound):
        return capped_win(round_)
    if round_.has_bonus:
        return capped_win(CappedRound(round_, ceiling))
    return GridChances.of_one_spin(round_)


def _coarse_steps(plays: int) -> int:
    """The steps in a bet where the true grid is too fine. Wins in round cents, or fives of them, stay on the grid."""
    return _MOST_COARSE_STATES // plays // 100 * 100 or 20


def _rounded(round_: AnyRound, step: Fraction, rounding: Callable[[Any, Fraction], Any]) -> AnyRound:
    if isinstance(round_, Round):
        return round_.each_win(lambda ticks: rounding(ticks, step / round_.unit), step)
    uncapped = round_.uncapped.each_win(lambda ticks: rounding(ticks, step / round_.uncapped.unit), step)
    cap = rounding(round_.cap, step) * step
    return CappedRound(uncapped, cap) if cap else uncapped.cut_at(cap)


def _floor(amounts: Any, step: Fraction) -> Any:
    return amounts // step


def _ceiling(amounts: Any, step: Fraction) -> Any:
    return -(-amounts // step)


def _mean_win(round_: AnyRound) -> float:
    uncapped = round_.uncapped if isinstance(round_, CappedRound) else round_
    return uncapped.mean() * float(uncapped.unit)
