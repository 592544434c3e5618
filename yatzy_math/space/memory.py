"""Room for the tables of a solve, and the refusal beforehand of one that would not fit."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from exact_odds.errors import InputError
from yatzy_math.card import Card
from yatzy_math.dice import ways_to_hold
from yatzy_math.rules.box import points_by_roll
from yatzy_math.space.arrays import aligned_zeros

_TOO_SMALL_TO_ASK = 10_000_000
_HEADROOM = 200_000_000  # for the compiler and the threads


def require_memory(lengths: Sequence[int], what: str, *, keep_all: bool = False, remedy: Callable[[], str]) -> None:
    """Refuse tables that do not fit. The remedy is worked out only then."""
    if not fits_in_memory(lengths, keep_all=keep_all):
        needed, free = _size(_bytes(lengths, keep_all) + _HEADROOM), _size(free_memory())
        raise InputError(f"{what} would need {needed} of memory, but {free} is free. {remedy()}")


def later_card(card: Card, lengths_from: Callable[[Card], Sequence[int]], *, keep_all: bool = False) -> str:
    """The remedy of a later card: how many boxes must be filled for its tables to fit."""
    later = next((later for later in later_cards(card) if fits_in_memory(lengths_from(later), keep_all=keep_all)), card)
    filled = f"{len(later.filled)} of the {len(card.rules.boxes)} boxes filled"
    return f"A card with {filled} would fit (card= in Python, --card in a command)."


def later_cards(card: Card) -> Iterator[Card]:
    """The card after each further turn. The cheapest lower boxes are filled first, which leaves the most to solve."""
    rules = card.rules
    roll = ways_to_hold(rules.dice, rules.faces)[-1]
    most = {box.name: max(points_by_roll(box, rules.dice, rules.faces).values()) for box in rules.scoring}
    while not card.finished:
        card = card.score(min(card.choices(roll), key=lambda box: (box in rules.upper_boxes, most[box])), roll)
        yield card


def fits_in_memory(lengths: Sequence[int], *, keep_all: bool) -> bool:
    """Whether tables of these many 8-byte numbers fit, of which two at a time are held unless `keep_all`."""
    needed = _bytes(lengths, keep_all)
    return needed < _TOO_SMALL_TO_ASK or needed + _HEADROOM <= free_memory()


def layer_starts(lengths: Sequence[int], kept: int) -> tuple[list[int], int]:
    """Where each layer's table begins in one block, and the block's length.

    The first `kept` layers have room of their own, and the others take turns at the two ends of the rest. Only
    neighbours are then apart, which is all that backward induction needs. Reusing memory is also much faster than
    asking the system for more.
    """
    *starts, first = accumulate(lengths[:kept], initial=0)
    end = first + max(map(sum, pairwise([*lengths[kept:], 0])), default=0)
    return starts + [end - length if turn % 2 else first for turn, length in enumerate(lengths[kept:])], end


def layer_tables(lengths: Sequence[int], *, keep_all: bool = False, dtype: Any = np.float64) -> list[NDArray[Any]]:
    """A table for each layer. Unless `keep_all`, only two neighbours are apart."""
    starts, end = layer_starts(lengths, len(lengths) * keep_all)
    block = aligned_zeros(end, dtype)
    return [block[start : start + length] for start, length in zip(starts, lengths, strict=True)]


def _bytes(lengths: Sequence[int], keep_all: bool) -> int:
    return 8 * layer_starts(lengths, len(lengths) * keep_all)[1]


def free_memory() -> int:
    """The bytes that this process may still take: the least that the system and any limit allow."""
    import psutil

    free = [psutil.virtual_memory().available, *_containers()]
    if hasattr(psutil, "RLIMIT_AS"):
        process = psutil.Process()
        if (limit := process.rlimit(psutil.RLIMIT_AS)[0]) != psutil.RLIM_INFINITY:
            free.append(limit - process.memory_info().vms - _HEADROOM)  # LLVM takes more addresses than memory
    return int(min(free))


def _containers() -> Iterator[int]:
    """What the limit of a Linux container leaves, which psutil does not see. Cached files there give way."""
    for limit, used in ("memory.max", "anon"), ("memory/memory.limit_in_bytes", "total_rss"):
        with suppress(OSError, ValueError, KeyError):  # no such limit
            path = Path("/sys/fs/cgroup", limit)
            figures = dict(map(str.split, path.with_name("memory.stat").read_text("ascii").splitlines()))
            yield int(path.read_bytes()) - int(figures[used])


def _size(size: int) -> str:
    return f"{size / 1e9:,.1f} GB" if size >= 1e9 else f"{max(size, 0) / 1e6:.0f} MB"
