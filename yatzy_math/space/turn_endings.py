"""The rules' options as arrays, with sets of boxes as bits."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

import numpy as np

from yatzy_math.card import Card, is_armed
from yatzy_math.dice import Dice
from yatzy_math.rules import Rules
from yatzy_math.rules.rule_set import all_alike_box
from yatzy_math.rules.ways_to_score import Option, options, special_rolls
from yatzy_math.space.arrays import CELL, ENDING, Integers
from yatzy_math.space.lattice import lattice_of


class Endings:
    """Every way to end a turn, once the `root_boxes` are filled.

    A *sheet* has a bit for each of the other boxes, set if it is filled, with the upper boxes lowest. Its top bit,
    `armed`, says that dice all alike now earn the extra bonus; rules without that bonus have no such bit.
    """

    def __init__(self, rules: Rules, root_boxes: frozenset[str]) -> None:
        self.rules, self.root_boxes, self.all_alike = rules, root_boxes, all_alike_box(rules)
        boxes = sorted((box for box in rules.scoring if box.name not in root_boxes), key=lambda box: not box.is_upper)
        self.bit = {box.name: 1 << at for at, box in enumerate(boxes)}
        self.armed = 1 << len(boxes) if rules.extra_bonus else 0
        self.upper_faces = [box.face for box in boxes if box.face]
        self.upper = (1 << len(self.upper_faces)) - 1
        # What a turn can do to the upper boxes: the bit that it sets, and the points that it adds.
        self.steps = [
            (0, 0),
            *((1 << at, face * count) for at, face in enumerate(self.upper_faces) for count in range(rules.dice + 1)),
        ]

        self.lattice = lattice_of(rules.dice, rules.faces)
        records, all_rolls = [], list[Dice]()
        for option, rolls in options(rules).items():
            for record in self._records(option):
                records.append((*record, len(all_rolls), len(all_rolls) + len(rolls)))
                all_rolls += rolls
        self.table = np.array(records, ENDING)
        self.rolls = np.array([CELL * self.lattice.index[roll] for roll in all_rolls], np.uint16)
        # Any other roll may go in every box that is next or open.
        self.barred = [self.lattice.index[roll] for roll in special_rolls(rules) if rules.joker == "forced"]

    def _records(self, option: Option) -> Iterator[tuple[int, ...]]:
        """The fields from `box` to `wanted`. An option that may earn the extra bonus is two endings."""
        if option.open & (option.filled | self.root_boxes):
            return
        box, points = option.box, option.points
        wanted, forbidden = self._bits(option.filled), self._bits(option.open)
        rise = points if box in self.rules.upper_boxes else 0
        step = self.steps.index((self.bit[box] & self.upper, rise))
        fills = self.bit[box] | (self.armed if box == self.all_alike and points else 0)
        place, tested = self.rules.boxes.index(box), wanted | forbidden | (self.armed if option.repeat else 0)
        yield place, points, points, rise, step, fills, tested, wanted
        if option.repeat and self.armed:
            yield place, points, points + self.rules.extra_bonus, rise, step, fills, tested, wanted | self.armed

    def _bits(self, boxes: Iterable[str]) -> int:
        return sum(self.bit.get(box, 0) for box in boxes)

    def sheet(self, card: Card) -> int:
        """The sheet of a card."""
        return self._bits(card.filled) | (self.armed if is_armed(card) else 0)

    def sheets(self, filled: Integers, armed: Any) -> Integers:
        """The sheets of positions, in which bit `i` of `filled` stands for `rules.boxes[i]`."""
        sheets = np.where(armed, self.armed, np.zeros_like(filled))
        for box, bit in self.bit.items():
            sheets |= (filled >> self.rules.boxes.index(box) & 1) * bit
        return sheets

    def filled(self, sheets: Integers) -> Integers:
        """The boxes that are filled on these sheets, with bit `i` for `rules.boxes[i]`."""
        filled = np.zeros_like(sheets)
        for place, box in enumerate(self.rules.boxes):
            filled |= 1 << place if box in self.root_boxes else (sheets & self.bit[box] > 0) << place
        return filled


@lru_cache(maxsize=64)
def endings_of(rules: Rules, root_boxes: frozenset[str]) -> Endings:
    """The endings, remembered."""
    return Endings(rules, root_boxes)
