"""Slots: all that the rest of a game needs to know of the upper subtotal.

A slot is a number of points still missing for the upper bonus, rounded up to a sum that the open upper boxes can make:
with only sixes open, being 1 short is the same as being 6 short. A bonus counts as points in the turn that earns it, so
one slot, of 0 missing, serves both for a bonus that is earned and for one that is lost.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from yatzy_math.rules.rule_set import highest_subtotal
from yatzy_math.space.arrays import LANES, Floats, Integers
from yatzy_math.space.turn_endings import Endings

Bytes = NDArray[np.uint8]


@lru_cache(maxsize=64)
def slot_tables(endings: Endings, root_missing: int) -> tuple[Bytes, tuple[Integers, Floats, Bytes]]:
    """The slots that can follow the root: by [upper bits, points missing], and as the last fields of `Space`."""
    can_make = upper_sums(endings)
    uppers, points = np.arange(len(can_make)), np.arange(can_make.shape[1])
    out_of_reach = len(points)
    can_still_make = np.where(can_make[::-1], points, out_of_reach)  # the open boxes are the other bits
    rounded = np.minimum.accumulate(can_still_make[:, ::-1], axis=1)[:, ::-1] % out_of_reach

    upper, made = np.nonzero(can_make)
    occurs = np.zeros_like(can_make)
    occurs[upper, rounded[upper, np.maximum(root_missing - made, 0)]] = True
    numbers = np.maximum(occurs.cumsum(axis=1) - 1, 0).astype(np.uint8)
    slot_of, counts = np.take_along_axis(numbers, rounded, axis=1), occurs.sum(axis=1)

    missing = np.zeros((len(uppers), counts.max() + 2 * LANES), np.int64)
    upper, short = np.nonzero(occurs)
    missing[upper, LANES + numbers[upper, short]] = short
    bits, rises = np.array(endings.steps).T
    next_slot = slot_of.take(
        (uppers[:, None] | bits)[..., None] * len(points) + (missing[:, None] - rises[:, None]).clip(0)
    )
    return slot_of, (counts, np.where(missing > 0, missing, np.inf), next_slot)


def upper_sums(endings: Endings) -> NDArray[np.bool_]:
    """For each subset of the upper boxes that are open at the root, as bits, which sums they can hold."""
    counts = range(endings.rules.dice + 1)
    can_make = np.zeros((1, highest_subtotal(endings.rules) + 1), bool)
    can_make[0, 0] = True
    for face in endings.upper_faces:
        with_face = np.any([np.roll(can_make, face * count, axis=1) for count in counts], axis=0)
        can_make = np.concatenate([can_make, with_face])
    return can_make
