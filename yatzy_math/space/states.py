"""The states between turns that can still occur after a card, and their places in a table."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from exact_odds.lazy import cached_property
from yatzy_math.card import Card
from yatzy_math.space.arrays import CELL, LANES, Floats, Integers, RowPlaces, Space
from yatzy_math.space.slots import slot_tables, upper_sums
from yatzy_math.space.turn_endings import endings_of


class Successors(NamedTuple):
    """The endings that a card allows: the state that each leads to, and the total after it."""

    sheets: Integers
    slots: Integers
    totals: Integers
    # A pair for each roll and each of its legal boxes: which roll, and which of the endings above.
    rolls: Integers
    endings: Integers


class States:
    """All that the rest of a game depends on is its *sheet* (see `Endings`) and its *slot* (see `slots`).

    `layers[n]` holds the sheets that are `n` turns after the `root` card.
    """

    def __init__(self, root: Card) -> None:
        self.root, self.rules = root, root.rules
        self.endings = endings = endings_of(root.rules, frozenset(root.filled))
        self.lattice, self.root_sheet = endings.lattice, endings.sheet(root)
        self._slot_of, slots = slot_tables(endings, self._missing(root))
        self.space = Space(endings.table, endings.rolls, endings.upper, root.rules.upper_bonus, *slots)
        self._all_sheets = np.arange((1 << len(endings.bit)) + endings.armed)
        self.layers = self._layers()

    def locate(self, card: Card) -> tuple[int, int]:
        """The sheet and the slot of a card that can follow the root."""
        sheet = self.endings.sheet(card)
        return sheet, int(self._slot_of[sheet & self.space.upper, self._missing(card)])

    def slots_of(self, sheets: Integers, subtotals: Integers) -> Integers:
        """The slots of upper subtotals that these sheets `can_hold`."""
        missing = np.maximum(self.rules.upper_threshold - subtotals, 0) * bool(self.rules.upper_bonus)
        return np.asarray(self._slot_of[sheets & self.space.upper, missing], np.int64)

    def can_hold(self, sheets: Integers, subtotals: Integers) -> NDArray[np.bool_]:
        """Whether each sheet's upper boxes can add up to its subtotal. The threshold also stands for any higher one."""
        sums, root = upper_sums(self.endings), self.root.upper_subtotal
        uppers, made = sheets & self.space.upper, subtotals - root
        exactly = (made >= 0) & (made < sums.shape[1]) & sums[uppers, np.clip(made, 0, sums.shape[1] - 1)]
        reaches = np.asarray(sums[:, max(self.rules.upper_threshold - root, 0) :].any(axis=1))
        return np.asarray(exactly | (subtotals == self.rules.upper_threshold) & reaches[uppers])

    def leads_to(self, card: Card) -> bool:
        """Whether the card has all that the root has."""
        return self.root.filled.items() <= card.filled.items()

    def layer_of(self, card: Card) -> int:
        return len(card.filled) - len(self.root.filled)

    def most_saved(self, layer: int) -> int:
        """The most rolls that can be saved before a layer's turn."""
        return self.root.saved_rolls + layer * (self.rules.rolls - 1) if self.rules.save_rolls else 0

    def successors(self, card: Card) -> Successors:
        """Where this turn can lead."""
        space, (sheet, slot) = self.space, self.locate(card)
        legal = space.endings[sheet & space.endings["tested"] == space.endings["wanted"]]
        sheets = sheet | legal["fills"].astype(np.int64)
        slots = space.next_slot[sheet & space.upper, legal["step"], LANES + slot].astype(np.int64)
        earns_bonus = legal["rise"] >= space.missing[sheet & space.upper, LANES + slot]
        totals = card.total + legal["gain"] + space.bonus * earns_bonus
        counts = (legal["last"] - legal["first"]).astype(np.int64)
        endings = np.repeat(np.arange(len(legal)), counts)
        entries = np.arange(len(endings)) + (legal["last"] - counts.cumsum())[endings]
        rolls = (space.rolls[entries] // CELL - self.lattice.first_roll).astype(np.int64)
        return Successors(sheets, slots, totals, rolls, endings)

    def rows(self, width: Integers | int) -> tuple[RowPlaces, list[int]]:
        """Rows of this width, which may differ by sheet, and the length of each layer's table."""
        rows = RowPlaces(np.zeros_like(self._all_sheets), np.zeros_like(self._all_sheets) + width)
        lengths = []
        for sheets in self.layers:
            sizes = self.slot_counts(sheets) * rows.width[sheets]
            ends = sizes.cumsum()
            rows.start[sheets] = ends - sizes
            lengths.append(int(ends[-1]))
        return rows, lengths

    @cached_property
    def layer_sizes(self) -> list[int]:
        """The number of states in each layer."""
        return [int(self.slot_counts(sheets).sum()) for sheets in self.layers]

    def slot_counts(self, sheets: Integers) -> Integers:
        return self.space.slots.take(sheets & self.space.upper)

    def cell_counts(self, sheets: Integers) -> Floats:
        """How many cells each sheet takes, with a slot in each lane."""
        return self.slot_counts(sheets) / LANES

    @cached_property
    def most_to_come(self) -> Integers:
        """By sheet, a bound on the points that the rest of the game can bring."""
        sheets, extra = self._all_sheets, self.rules.extra_bonus
        open_boxes = {box: sheets & bit == 0 for box, bit in self.endings.bit.items()}
        turns, can_arm = sum(open_boxes.values()), open_boxes.get(self.endings.all_alike, False)
        repeats = np.where(sheets & self.endings.armed, turns, (turns - 1) * can_arm)
        bonus = self.space.bonus * (self.space.missing.min(axis=1)[sheets & self.space.upper] < np.inf)
        return np.asarray(self._best_points(~sheets) + bonus + extra * repeats)

    @property
    def highest_score(self) -> int:
        """A bound on the final score. From an empty card of a built-in set, it can be reached."""
        return self.root.total + int(self.most_to_come[self.root_sheet])

    @cached_property
    def most_so_far(self) -> Integers:
        """By sheet, a bound on the points gained since the root."""
        sheets = self._all_sheets
        repeats = sum(sheets & bit > 0 for box, bit in self.endings.bit.items() if box != self.endings.all_alike)
        missing = self._missing(self.root) or np.inf
        bonus = self.space.bonus * (self._best_points(sheets & self.space.upper) >= missing)
        extra = self.rules.extra_bonus * repeats * (sheets & self.endings.armed > 0)
        return np.asarray(self._best_points(sheets) + bonus + extra)

    def _best_points(self, sheets: Integers) -> Integers:
        """The most that the boxes whose bits are set can hold together."""
        table, total = self.space.endings, np.zeros_like(sheets)
        for box, bit in self.endings.bit.items():
            total += int(table["points"][table["box"] == self.rules.boxes.index(box)].max()) * (sheets & bit > 0)
        return total

    def _missing(self, card: Card) -> int:
        return max(self.rules.upper_threshold - card.upper_subtotal, 0) if self.rules.upper_bonus else 0

    def _layers(self) -> list[Integers]:
        bit, armed = self.endings.bit, self.endings.armed
        turns = np.zeros(1, np.uint8)
        for _ in bit:
            turns = np.concatenate([turns, turns + 1])
        sheets = self._all_sheets
        if armed and self.endings.all_alike in bit:
            sheets = sheets[(sheets & armed == 0) | (sheets & bit[self.endings.all_alike] > 0)]
        elif armed:
            sheets = sheets[sheets & armed == self.root_sheet]
        if self.rules.in_order:
            sheets = sheets[np.isin(sheets & ~armed, np.cumsum([0, *(bit[box] for box in self.root.open_boxes)]))]
        played = turns[sheets & ~armed]
        return np.split(sheets[np.argsort(played, kind="stable")], np.bincount(played).cumsum()[:-1])
