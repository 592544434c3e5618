"""The compiled loop that plays rounds. Importing this module loads numba."""

from typing import Any

import numba
import numpy as np

from exact_odds.compiling import compiled

U = np.uint64
_jit: Any = numba.njit(inline="always")


@_jit  # type: ignore[untyped-decorator]
def _next(state: Any) -> Any:
    """One step of SFC64, the generator of `numpy.random.SFC64`: 64 random bits, and the next state."""
    a, b, c, counter = state
    bits = a + b + counter
    return bits, (b ^ (b >> U(11)), c + (c << U(3)), ((c << U(24)) | (c >> U(40))) + bits, counter + U(1))


@_jit  # type: ignore[untyped-decorator]
def _below(bound: Any, state: Any) -> Any:
    """A number below `bound`, each equally likely: Lemire's multiply-and-shift, with its rare rejection."""
    while True:
        bits, state = _next(state)
        scaled = (bits >> U(32)) * bound
        rest = scaled & U(0xFFFFFFFF)
        if rest >= bound or rest >= U(1 << 32) % bound:
            return scaled >> U(32), state


@_jit  # type: ignore[untyped-decorator]
def _draw(balls: Any, drawn: Any, balls_per_mark: Any, state: Any) -> Any:
    """Draw one spin by a partial shuffle. Gives the sum of the codes, and whether the last ball was a catch."""
    pool, taken, owed, codes, ball = U(len(balls)), U(0), U(drawn), U(0), U(0)
    while taken < owed:
        offset, state = _below(pool - taken, state)
        ball = U(balls[taken + offset])
        balls[taken + offset] = balls[taken]
        balls[taken] = ball
        codes += ball
        taken += U(1)
        owed += U(balls_per_mark) * U(ball > U(1))
    return codes, U(ball == U(1)), state


@compiled(error_model="numpy")  # type: ignore[untyped-decorator]
def play(
    rounds: int,
    seed: Any,
    balls: Any,
    drawn: int,
    balls_per_mark: int,
    cap: int,
    prizes: Any,
    awards: Any,
    returns: Any,
    counts: Any,
) -> tuple[float, int, int]:
    """Play rounds, adding each spin to `counts[free spin, prize]`.

    Gives the sum of the squared returns of the rounds, the rounds that won, and those that had a bonus.
    """
    state = (seed[0], seed[1], seed[2], seed[3])
    squares, hits, bonuses = 0.0, 0, 0
    for _ in range(rounds):
        codes, last_caught, state = _draw(balls, drawn, 0, state)
        prize, owed = prizes[0, last_caught, codes], np.int64(awards[0, last_caught, codes])
        counts[0, prize] += 1
        won, played = returns[prize], 0
        bonuses += int(owed > 0)
        while played < owed and played < cap:
            codes, last_caught, state = _draw(balls, drawn, balls_per_mark, state)
            prize = prizes[1, last_caught, codes]
            counts[1, prize] += 1
            won += returns[prize]
            owed += awards[1, last_caught, codes]
            played += 1
        squares += won * won
        hits += won > 0
    return squares, hits, bonuses
