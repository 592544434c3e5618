"""The chance that a balance falls below the bet within some rounds. All amounts are whole steps.

`wins[i]` is the chance that a round wins i steps. The rest of the chance belongs to wins that make ruin impossible.

A balance falls by a series of record lows, each at most one bet below the last. Let h_d(q) be E[q^rounds] on the event
that the next record lies d steps lower. Spitzer's identity gives it from players who play on regardless:

    1 - sum over d of h_d(q) w^d = exp(-sum over d of a_d(q) w^d),
    a_d(q) = sum over n of q^n / n * P(n rounds lose d).

The left side ends at d = bet, so only losses of up to one bet are needed. Chaining the records gives E[q^T] for the
round T of ruin, and one inverse FFT over q gives the distribution of T.
"""

from typing import Any

import numpy as np
from numpy.polynomial.chebyshev import chebpts1, chebvander
from numpy.typing import NDArray

from davinci_math.counting.queue import Floats
from davinci_math.distributions.blas import one_blas_thread
from davinci_math.distributions.sums.inversion import fast_size
from davinci_math.distributions.sums.spin_cap import Complexes
from exact_odds.progress import tracked

_TASK = "Finding the risk of ruin"
_NEGLIGIBLE = 1e-15
# Both transforms are damped, so that what wraps round the FFT's grid comes back multiplied by these.
_WRAPPED_WINS, _WRAPPED_ROUNDS = 1e-12, 1e-11
_NODES = 16  # they interpolate a wave that turns by two radians to within a rounding error
_ROUNDS_AT_ONCE, _FREQUENCIES_AT_ONCE, _VALUES_AT_ONCE = 64, 512, 2**15


def chance_of_falling(wins: Floats, start: int, bet: int, rounds: int) -> float:
    """The chance that a balance of `start` is below the bet after any of so many rounds."""
    return (round_by_round if rounds < bet else by_record_lows)(wins, start, bet, rounds)


def round_by_round(wins: Floats, start: int, bet: int, rounds: int) -> float:
    """The plain way, which suits few rounds: carry forward the distribution of the balances that can still fall."""
    risk, balance = 0.0, np.eye(1, start + 1, start)[0]
    size, spectrum = 0, np.zeros(0, dtype=np.complex128)
    for left in tracked(range(rounds, 0, -1), _TASK):
        unsafe = left * bet
        if not 2 * unsafe <= size <= 3 * unsafe:
            size = fast_size(2 * unsafe)
            spectrum = np.fft.rfft(wins[:unsafe], size)
        balance = np.fft.irfft(np.fft.rfft(balance[bet:], size) * spectrum, size)[:unsafe]
        risk += balance[:bet].sum()
    return float(risk)


@one_blas_thread()
def by_record_lows(wins: Floats, start: int, bet: int, rounds: int) -> float:
    """The way of Spitzer's identity, which suits many rounds."""
    losses, done = np.zeros((rounds + 1, bet)), 0
    for last in tracked([rounds >> halvings for halvings in reversed(range(rounds.bit_length()))], _TASK):
        losses[done + 1 : last + 1] = _small_losses(wins, bet, done + 1, last)
        done = last
    size, played = fast_size(4 * rounds), np.arange(rounds + 1)
    damping = _WRAPPED_ROUNDS ** (played / size)
    a = np.fft.rfft(losses * (damping / np.maximum(played, 1))[:, None], size, axis=0)
    blocks = np.array_split(a, min(a.size // _VALUES_AT_ONCE + 1, len(a)))
    time_of_ruin = np.fft.irfft(np.concatenate([_chained(block, start) for block in blocks]), size)
    return float((time_of_ruin[: rounds + 1] / damping).sum())


def _small_losses(wins: Floats, bet: int, first: int, last: int) -> Floats:
    """Entry [n - first, d - 1] is the chance that n rounds lose d steps in all, for each d up to the bet.

    It is one Fourier coefficient of the n-th power of a round's transform. At most frequencies that power is nothing.
    A narrow band of the others adds a smooth function of d times its middle wave, so a few values of d serve for all.
    """
    size, wins, losses = fast_size(7 * last * bet // 2), wins[: last * bet], np.arange(1, bet + 1)
    damping, turn = _WRAPPED_WINS ** (1 / size), -2j * np.pi / size
    net_wins = np.arange(len(wins)) - bet
    transform = np.fft.rfft(np.bincount(net_wins % size, wins * damping**net_wins, size))
    alive = np.flatnonzero(np.abs(transform) > _NEGLIGIBLE ** (1 / first))
    nodes, interpolation = _nodes_among(losses)
    chances = np.zeros((last + 1 - first, bet))
    for band in np.split(alive, np.flatnonzero(np.diff(alive // (2 * last))) + 1) if len(alive) else []:
        middle, at_nodes = (band[0] + band[-1]) / 2, np.zeros((len(chances), len(nodes)), dtype=np.complex128)
        for frequencies in np.array_split(band, len(band) // _FREQUENCIES_AT_ONCE + 1):
            counted = np.where(2 * frequencies % size == 0, 1, 2)  # a frequency stands for its negative too
            waves: Any = counted[:, None] / size * np.exp(np.outer(frequencies - middle, nodes) * turn)
            at_nodes += _sums_of_powers(transform[frequencies], waves, first, last)
        chances += (at_nodes @ (interpolation * np.exp(middle * losses * turn))).real
    return np.asarray(chances * damping**losses)


def _nodes_among(points: NDArray[np.int64]) -> tuple[Floats, Floats]:
    """Chebyshev nodes, and the matrix that interpolates from them to the points. Few points are their own nodes."""
    if len(points) <= _NODES:
        return points.astype(np.float64), np.eye(len(points))
    nodes, middle, half = chebpts1(_NODES), points.mean(), np.ptp(points) / 2
    at_nodes, at_points = (chebvander(x, _NODES - 1).T for x in (nodes, (points - middle) / half))
    return middle + half * nodes, np.asarray(np.linalg.solve(at_nodes, at_points), dtype=np.float64)


def _sums_of_powers(factors: Complexes, weights: Complexes, first: int, last: int) -> Complexes:
    """Row n - first is `factors**n @ weights`."""
    leap = min(_ROUNDS_AT_ONCE, last + 1 - first)
    powers = np.cumprod(np.broadcast_to(factors, (leap, len(factors))), axis=0)
    rows, weights = [], weights * factors[:, None] ** (first - 1)
    for _ in range(first, last + 1, leap):
        rows.append(powers @ weights)
        weights *= powers[-1, :, None]
    return np.concatenate(rows)[: last + 1 - first]


def _chained(a: Complexes, start: int) -> Complexes:
    """E[q^T] from a balance of `start`, for each row a_d(q).

    `ruined[:, i]` is the part that ends at the balance bet - 1 - i. A balance of x + y first falls as one of x does,
    with y added. So convolving `ruined` with itself doubles the start, once what lands at or above the bet falls on.
    """
    bet, size = a.shape[1], fast_size(2 * a.shape[1])
    next_record = np.fft.fft(np.eye(1, bet + 1) - _exp_of_series(-a), size)
    any_record = np.fft.fft(_exp_of_series(a)[:, :bet], size)
    doublings = (start // bet).bit_length()
    ruined = np.eye(1, bet, bet - 1 - (start >> doublings), dtype=np.complex128).repeat(len(a), axis=0)
    for bit in reversed(range(doublings)):
        doubled = np.fft.ifft(np.fft.fft(ruined, size) ** 2)
        # Entry i is at the balance 2 bet - 1 - i.
        landed = np.roll(doubled, 1 - (start >> bit & 1), axis=1)[:, : 2 * bet]
        records = np.fft.ifft(np.fft.fft(landed[:, :bet], size) * any_record)[:, :bet]
        ruined = landed[:, bet:] + np.fft.ifft(np.fft.fft(records, size) * next_record)[:, bet : 2 * bet]
    return np.asarray(ruined.sum(axis=1))


def _exp_of_series(a: Complexes) -> Complexes:
    """For each row, the terms of exp(a[0] w + a[1] w^2 + ...), as far as `a` goes. They follow from e' = a' e."""
    slopes = a * np.arange(1, a.shape[1] + 1)
    terms = np.ones((len(a), a.shape[1] + 1), dtype=np.complex128)
    for power in range(1, a.shape[1] + 1):
        terms[:, power] = np.einsum("qd,qd->q", slopes[:, :power], terms[:, power - 1 :: -1]) / power
    return terms
