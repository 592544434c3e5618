"""The table of expected points still to come, solved or read from the cache."""

from collections.abc import Set
from functools import partial
from itertools import accumulate
from math import comb

import numpy as np

from exact_odds import cache as disk
from exact_odds.version import __version__
from yatzy_math.card import Card
from yatzy_math.kernel.scratch import new_scratch
from yatzy_math.kernel.solve_means import solve_means
from yatzy_math.rules import Rules
from yatzy_math.rules.rule_set import rules_key
from yatzy_math.solving.backward import layer_solver
from yatzy_math.space.arrays import LANES, Floats, Integers, MeanTable
from yatzy_math.space.memory import fits_in_memory, later_card, layer_starts, require_memory
from yatzy_math.space.states import States

_FORMAT = "yatzy-means-4"
_PART = 2**17  # floats in an entry of the cache, so that one question reads little of a large table
_QUICK = 2**25  # sheets times keeps that are solved in about a second
_KEPT = 2**25  # floats that are kept of a table with saved rolls
_EARLY = 3  # filled boxes, after which a card's own table costs at most a sixteenth of the whole
_LATE_TABLES = 8


class MeanTables:
    """The means of a rule set. A quick game is solved at once, and a long one only as far as questions need it."""

    def __init__(self, rules: Rules, *, threads: int | None, cache: bool) -> None:
        self._empty, self._threads, self._cache = Card(rules=rules), threads, cache
        self._whole: Means | None = None
        self._late: list[Means] = []
        if _is_quick(self._empty):
            self.whole()

    @property
    def has_whole(self) -> bool:
        """Whether the whole game is solved, here or in the cache."""
        return self._whole is not None or (self._cache and disk.load(_FORMAT, _key(self._empty, 0)) is not None)

    def whole(self) -> "Means":
        """The means of the whole game."""
        if self._whole is None:
            self._whole = Means(States(self._empty), threads=self._threads, cache=self._cache)
            self._late = []
        return self._whole

    def after(self, card: Card) -> "Means":
        """Means that hold the card and its turn; without saved rolls, the rest of its game too.

        Whichever table that is, its values are the same.
        """
        for means in self._late:
            if means.holds_turn(card):
                return means
        if (not card.filled or self.has_whole or self._is_worth_storing(card)) and self.whole().holds_turn(card):
            return self.whole()
        means = Means(States(card), threads=self._threads, cache=False)
        self._late = [means, *self._late[: _LATE_TABLES - 1]]
        return means

    def to_the_end(self, card: Card) -> "Means":
        """Means that hold the card and all that can follow it, even with saved rolls."""
        if card.rules.save_rolls and _kept_layers(States(self._empty)) <= len(card.rules.boxes):
            return Means(States(card), threads=self._threads, cache=False, keep_all=True)
        return self.after(card)

    def _is_worth_storing(self, card: Card) -> bool:
        """Whether an early card had better wait once for the whole game, than each time for its own part."""
        is_early = len(card.filled) <= _EARLY and not _is_quick(card)
        return self._cache and is_early and fits_in_memory([_room(States(self._empty))], keep_all=True)


class Means:
    """The expected points still to come under the best play, by state and number of saved rolls.

    Saved rolls can make the table too large to keep. Unless `keep_all`, only its first layers are then left after the
    solve, and a later card solves its own, far smaller table.
    """

    def __init__(self, states: States, *, threads: int | None, cache: bool, keep_all: bool = False) -> None:
        self.states, self._threads, self._cache, self._keep_all = states, threads, cache, keep_all
        self._kept = _kept_layers(states, keep_all)
        length = sum(_lengths(states)[: self._kept]) + 2 * LANES
        self._require_memory(length)
        self._table = mean_table(states, self._kept, length)
        self._unread = frozenset(range(-(-length // _PART)))
        self._read(self._unread if _is_quick(states.root) else {0})

    @property
    def table(self) -> MeanTable:
        """The whole table."""
        self._read(self._unread)
        return self._table

    def holds_turn(self, card: Card) -> bool:
        """Whether the card's state is here, and every state that its turn can lead to."""
        states, layer = self.states, self.states.layer_of(card)
        is_kept = min(layer + 1, len(states.layers) - 1) < self._kept
        return is_kept and states.leads_to(card) and card.saved_rolls <= states.most_saved(layer)

    def at(self, sheets: Integers | int, slots: Integers | int, saved: Integers | int = 0) -> Floats:
        """The means of these states. The `saved` rolls count only where the rules save any."""
        places = self._table.row(sheets, saved) + slots
        if self._unread:
            self._read(set(np.flatnonzero(np.bincount(np.ravel(places) // _PART)).tolist()))
        return np.asarray(self._table.values[places])

    def _read(self, parts: Set[int]) -> None:
        """Fill these parts of the table from the cache. If one of them is not there, solve all."""
        for part in sorted(self._unread & parts):
            stored = disk.load(_FORMAT, _key(self.states.root, part)) if self._cache else None
            if stored is None or stored.nbytes != self._part(part).nbytes:
                self._solve()
                return
            self._part(part)[:] = np.frombuffer(stored, "<f8")
            self._unread -= {part}

    def _part(self, part: int) -> Floats:
        return self._table.values[part * _PART : (part + 1) * _PART]

    def _solve(self) -> None:
        states, table, name = self.states, self._table, self.states.rules.name
        if self._kept < len(states.layers):
            self._require_memory(_room(states))
            table = mean_table(states, self._kept)
        scratch = partial(new_scratch, for_mean=True)
        with layer_solver(
            states, solve_means, name, sweeps=states.cell_counts, threads=self._threads, workspace=scratch
        ) as solve:
            for layer in reversed(range(len(states.layers) - 1)):
                solve(layer, table, states.most_saved(layer))
        if table is not self._table:
            self._table.values[:] = table.values[: len(self._table.values)]
        self._unread = frozenset()
        if self._cache:
            for part in reversed(range(-(-len(self._table.values) // _PART))):  # the first vouches for the others
                disk.store(_FORMAT, _key(states.root, part), self._part(part).astype("<f8", copy=False).data)

    def _require_memory(self, length: int) -> None:
        def remedy() -> str:
            return later_card(self.states.root, lambda card: [_room(States(card), self._keep_all)])

        name = self.states.rules.name
        require_memory([length], f"keeping all turns of {name}" if self._keep_all else f"solving {name}", remedy=remedy)


def mean_table(states: States, kept: int | None = None, length: int | None = None) -> MeanTable:
    """A table of zeros, in which the first `kept` layers, or all, have room of their own."""
    (start, _), sizes = states.rows(1)
    layer_size = np.zeros(len(start) if states.rules.save_rolls else 0, np.int64)
    firsts, end = layer_starts(_lengths(states), kept or len(sizes))
    for sheets, first, size in zip(states.layers, firsts, sizes, strict=True):
        start[sheets] += LANES + first
        if states.rules.save_rolls:
            layer_size[sheets] = size
    return MeanTable(states.rules.save_rolls, start, layer_size, np.zeros(length or end + 2 * LANES))


def _lengths(states: States) -> list[int]:
    """The floats in each layer."""
    return [size * (states.most_saved(layer) + 1) for layer, size in enumerate(states.layer_sizes)]


def _kept_layers(states: States, keep_all: bool = False) -> int:
    if keep_all or not states.rules.save_rolls:
        return len(states.layers)
    return sum(length <= _KEPT for length in accumulate(_lengths(states)))


def _room(states: States, keep_all: bool = False) -> int:
    """The floats that a solve needs. If it drops layers, those that it keeps are copied out at the end."""
    lengths, kept = _lengths(states), _kept_layers(states, keep_all)
    return layer_starts(lengths, kept)[1] + sum(lengths[:kept]) * (kept < len(lengths))


def _key(root: Card, part: int) -> str:
    """Another release may number the states differently."""
    return f"{__version__} {rules_key(root.rules)} after {dict(root)}, part {part}"


def _is_quick(card: Card) -> bool:
    rules, turns = card.rules, len(card.open_boxes)
    longer = 1 + turns * rules.save_rolls  # roughly what saved rolls multiply the work by
    return rules.in_order or longer * comb(rules.dice + rules.faces, rules.dice) << turns <= _QUICK
