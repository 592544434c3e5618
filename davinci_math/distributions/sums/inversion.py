"""From the transforms of the rounds to the probabilities of their sum.

By Parseval's identity and the Cauchy-Schwarz inequality, errors e[k] at the frequencies change the probabilities by at
most sqrt(sum of |e[k]|^2) in all. Every shortcut here enters the error bound that way.
"""

import math
import sys
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from davinci_math.counting.queue import Floats
from davinci_math.distributions.blas import one_blas_thread
from davinci_math.distributions.rounds import Round
from davinci_math.distributions.sums.bounds import Mix
from davinci_math.distributions.sums.spin_cap import Complexes
from davinci_math.distributions.sums.transform import BLOCK, Frequencies, Transform, waves
from exact_odds.progress import tracked

ESTIMATED_ROUNDING = 4 * sys.float_info.epsilon
"""What rounding is taken to cost, for each spin played and each pass of an FFT.

This is an ESTIMATE, which the tests hold against exact distributions. Every other part of an error bound is proved.
"""

_NEGLIGIBLE = 1e-19
_QUICK_WORK = 2e9
_MOST_WORK = 2e10
_CAPPED_BLOCK = 256
_SCRATCH_BYTES = 2**24
_FEW_WINS = 64
_WAVES_AT_ONCE = 2**14


@dataclass(frozen=True, eq=False)
class Spectrum:
    """The transform of a sum, at the frequencies of a grid where it is not negligible.

    At each, `cap_effect` bounds what the cap on free spins would still change, and `rounding` estimates the rest of the
    error. Where the cap is left out altogether, `ignored_cut` is the chance that it cuts a bonus.
    """

    size: int
    frequencies: Frequencies
    values: Complexes
    cap_effect: Floats
    rounding: Floats
    ignored_cut: float

    def raw_probabilities(self, low: int) -> Floats:
        """The chances of the ticks from `low` on, modulo the size. Rounding leaves some a little below 0."""
        spectrum = self.values
        if len(spectrum) <= self.size // 2:
            spectrum = np.zeros(self.size // 2 + 1, dtype=np.complex128)
            spectrum[self.frequencies] = self.values
        chances = np.fft.irfft(spectrum, self.size)
        return np.roll(chances, -(low % self.size)) if low else chances

    def probabilities(self, low: int, high: int) -> tuple[Floats, float]:
        """The chances of the ticks from `low` to `high`, and their error."""
        chances = self.raw_probabilities(low)
        # Negative entries show how large the noise is. What is no larger is noise too, often at an impossible win.
        usual_noise = ESTIMATED_ROUNDING * math.sqrt(_squares(chances) / self.size)
        noise = chances <= max(-2 * chances.min(), usual_noise)
        noise[high - low + 1 :] = True
        removed = float(np.abs(chances[noise]).sum())
        chances[noise] = 0
        return chances[: high - low + 1], self.error + removed

    @property
    def error(self) -> float:
        """The error of the `raw_probabilities`, and so of any sum of them."""
        return _in_all(self.cap_effect) + _in_all(self.rounding) + 2 * self.ignored_cut

    def chance_of_run(self, low: int, length: int) -> float:
        """The sum of the first `length` of the `raw_probabilities`, without finding them.

        Each frequency k adds a geometric series: sin(pi k length / size) / sin(pi k / size), turned to its middle.
        """
        k, size = self.frequencies, self.size

        def angle(ticks: int) -> Floats:
            return np.asarray(k * (ticks % (2 * size)) % (2 * size) * (np.pi / size))  # reduced in integers first

        series = np.divide(np.sin(angle(length)), np.sin(angle(1)), out=np.full(len(k), float(length)), where=k > 0)
        with_negative = 2 - (2 * k % size == 0)
        return float(
            np.sum(with_negative * series * (self.values * np.exp(1j * angle(2 * low + length - 1))).real) / size
        )

    def error_of_mean(self, weights: Floats) -> float:
        """The error in the mean of a function of the ticks that has these `frequency_weights`."""
        return float(weights[self.frequencies] @ (self.cap_effect + self.rounding + 2 * self.ignored_cut))


def frequency_weights(function: Floats, size: int) -> Floats:
    """How much an error of 1 at each frequency can change the mean of a function of the ticks."""
    return np.asarray(2 / size * np.abs(np.fft.rfft(function, size)))


@one_blas_thread()
def spectrum_of(
    mix: Mix, size: int, tolerance: float | Floats, *, most_frequencies: float = math.inf, most_cut: float = 0.0
) -> Spectrum | None:
    """The sum's transform on a grid of `size` ticks, or None if that is too much work.

    The cap on free spins is applied at each frequency that it changes by more than `tolerance`. Where that is slow, and
    a bonus is cut with a chance below `most_cut`, it is left out.
    """
    frequencies, plain = _without_bonuses(mix, size)
    transforms = [(Transform(round_, size), plays) for round_, plays in mix if round_.has_bonus]
    if transforms and len(frequencies) > most_frequencies:
        return None
    values, cap_effect = _uncapped(transforms, frequencies)

    affected, ignored_cut = np.flatnonzero(cap_effect > tolerance), 0.0
    work = len(affected) and len(affected) * sum(transform.spin_cap.cost for transform, _ in transforms)
    cut = sum(plays * transform.round_.cut_chance() for transform, plays in transforms) if work > _QUICK_WORK else 1
    if cut < most_cut and np.isfinite(cap_effect).all():
        ignored_cut, cap_effect[:] = cut, 0
    elif work > _MOST_WORK:
        return None
    else:
        for block in tracked(_blocks(len(affected), _CAPPED_BLOCK), "Applying the cap on free spins"):
            capped = (transform.capped(frequencies[affected[block]]) ** plays for transform, plays in transforms)
            values[affected[block]] = math.prod(capped)
        cap_effect[affected] = 0

    values *= plain
    mass = math.prod(min(float(round_.paid.chances.sum()), 1.0) for round_, _ in mix)
    spins = sum(plays * (2 + round_.mean_free_spins / (mass or 1)) for round_, plays in mix)
    rounding = np.abs(values)
    rounding += 1e-3 * mass
    rounding *= ESTIMATED_ROUNDING * (spins + math.log2(size))
    return Spectrum(size, frequencies, values, cap_effect, rounding, ignored_cut)


def fast_size(least: int) -> int:
    """A length of at least `least` at which the FFT is quick. Importing scipy for it would take 0.2 s."""
    return min(odd << (math.ceil(least / odd) - 1).bit_length() for odd in (1, 3, 5, 9, 15, 25, 27, 45, 75))


def _without_bonuses(mix: Mix, size: int) -> tuple[Frequencies, Complexes]:
    """The frequencies that matter, and there the transform of the rounds that have no free spins.

    A bonus adds at most its probability to the modulus of a round's transform, so the paid spin bounds that.
    """
    # One round with a bonus rules out no frequency.
    parts = [_plain_part(round_, plays, size) for round_, plays in mix if plays > 1 or not round_.has_bonus]
    if not parts:
        return np.arange(size // 2 + 1), np.ones(1, dtype=np.complex128)
    frequencies, values, modulus = parts[0]
    for others, their_values, their_modulus in parts[1:]:
        frequencies, here, there = np.intersect1d(frequencies, others, assume_unique=True, return_indices=True)
        values, modulus = values[here] * their_values[there], modulus[here] * their_modulus[there]
    kept = modulus > _NEGLIGIBLE
    return frequencies[kept], values[kept]


def _plain_part(round_: Round, plays: int, size: int) -> tuple[Frequencies, Complexes, Floats]:
    """For so many plays of one round: the frequencies that matter, its factor there, and a bound on its modulus."""
    bonus, found, values = round_.paid.chances[:, 1:].sum(), [], []
    for start, block in _plain_transform(round_, size):
        kept = np.flatnonzero(np.abs(block) > _NEGLIGIBLE ** (1 / plays) - bonus)
        found.append(start + kept)
        values.append(block[kept])
    plain = np.concatenate(values)
    factor = np.ones_like(plain) if round_.has_bonus else plain**plays
    return np.concatenate(found), factor, np.minimum(np.abs(plain) + bonus, 1) ** plays


def _plain_transform(round_: Round, size: int) -> Iterator[tuple[int, Complexes]]:
    """The transform on the event that the paid spin awards nothing, in blocks, each with its first frequency.

    With few wins, their waves are summed a block at a time. That takes less time than an FFT, and next to no memory.
    """
    places, which = np.unique((round_.paid.ticks % size).astype(np.int64), return_inverse=True)
    chances, count = np.bincount(which, round_.paid.chances[:, 0]), size // 2 + 1
    if len(places) > _FEW_WINS or count < _WAVES_AT_ONCE:
        yield 0, np.fft.rfft(np.bincount(places, chances, size))
        return
    first_block = waves(places, np.arange(BLOCK // 8), size)
    for start in range(0, count, _WAVES_AT_ONCE):
        turned = chances * waves(places, np.arange(start, start + _WAVES_AT_ONCE, BLOCK // 8), size).T
        yield start, (turned @ first_block).ravel()[: count - start]


def _uncapped(transforms: list[tuple[Transform, int]], frequencies: Frequencies) -> tuple[Complexes, Floats]:
    """The transform of the rounds with free spins but no cap on them, and a bound on what the cap changes."""
    # Until it has freed an array this large, glibc hands each block's scratch back to the system, and the page faults
    # double the time.
    np.empty(_SCRATCH_BYTES, dtype=np.uint8)
    values, effect = np.ones(len(frequencies), dtype=np.complex128), np.zeros(len(frequencies))
    for block in tracked(_blocks(len(frequencies), BLOCK) if transforms else [], "Transforming the rounds"):
        modulus = np.ones(1)
        for transform, plays in transforms:
            value, distance = transform.uncapped(frequencies[block])
            values[block] *= value**plays
            # Factors that differ by d, and are at most r, give n-th powers that differ by at most n d r^(n - 1).
            largest = np.clip(np.abs(value) + distance, _NEGLIGIBLE, 1)
            modulus = modulus * largest**plays
            effect[block] += plays * distance / largest
        effect[block] *= np.maximum(modulus, _NEGLIGIBLE**2)
    return values, effect


def _in_all(errors: Floats) -> float:
    return math.sqrt(2 * _squares(errors))  # each frequency stands for its negative too


def _squares(values: Floats) -> float:
    return float(np.einsum("i,i", values, values))


def _blocks(count: int, length: int) -> list[slice]:
    return [slice(start, start + length) for start in range(0, count, length)]
