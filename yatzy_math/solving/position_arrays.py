"""Positions as scripts state them, in arrays: checked row by row, and placed in a table of means."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from exact_odds.errors import InputError
from exact_odds.inputs import shown
from yatzy_math.card import Card
from yatzy_math.dice import dice_in_words, ways_to_hold
from yatzy_math.rules import Rules
from yatzy_math.rules.rule_set import all_alike_box, highest_subtotal, refuse_saved_rolls
from yatzy_math.solving.means import Means, MeanTables
from yatzy_math.space.arrays import Integers
from yatzy_math.space.states import States

NOWHERE = -1


class PositionRows:
    """The arguments of one question, broadcast to one `shape` and flattened. Each number is within its range."""

    def __init__(self, rules: Rules, **arguments: ArrayLike) -> None:
        refuse_saved_rolls(rules, "asking about arrays of positions")
        self.rules = rules
        arrays = {name: number_array(given, name) for name, given in arguments.items()}
        if "dice" in arrays and arrays["dice"].shape[-1:] != (rules.dice,):
            given = arrays["dice"].shape
            raise InputError(f"dice needs a column for each of {dice_in_words(rules.dice)}, but its shape is {given}")
        shapes = {name: array.shape[:-1] if name == "dice" else array.shape for name, array in arrays.items()}
        try:
            self.shape = np.broadcast_shapes(*shapes.values())
        except ValueError:
            listed = ", ".join(f"{name} {array.shape}" for name, array in arrays.items())
            raise InputError(f"the arrays must have a row for each position, but their shapes are {listed}") from None
        self.columns = {name: self._column(name, array) for name, array in arrays.items()}

    def _column(self, name: str, array: NDArray[Any]) -> Integers:
        rules = self.rules
        low, high = {
            "filled": (0, 2 ** len(rules.boxes) - 1),
            "upper": (0, max(highest_subtotal(rules), rules.upper_threshold)),
            "armed": (0, 1),
            "dice": (1, rules.faces),
            "rolls_left": (0, rules.rolls - 1),
        }[name]
        if array.dtype == bool and name != "armed":
            raise InputError(f"{name} must hold whole numbers, not True and False")
        width = (rules.dice,) if name == "dice" else ()
        column = np.broadcast_to(array, self.shape + width).reshape(-1, *width)
        fits = (column >= low) & (column <= high)
        if column.dtype.kind == "f":
            fits &= column == np.floor(column)
        span = "True or False" if name == "armed" else f"whole numbers from {low} to {high}"
        self.refuse(~fits, lambda row: f"{name} must hold {span}, not {column[row].tolist()}")
        return column.astype(np.int64, order="C")

    def refuse(self, bad: NDArray[np.bool_], cause: Callable[[int], str]) -> None:
        """Raise `InputError` for the first row that has a fault, if any has."""
        if bad.any():
            row = int(np.nonzero(bad)[0][0])
            index = ", ".join(map(str, np.unravel_index(row, self.shape)))
            raise InputError(f"row {index}: {cause(row)}" if index else cause(row))

    def locate(self, tables: MeanTables) -> tuple[Means, Integers, Integers]:
        """Means that hold all the rows, and each row's sheet and slot there. A state that cannot occur is refused."""
        rules, (filled, upper, armed) = self.rules, (self.columns[name] for name in ("filled", "upper", "armed"))
        if rules.extra_bonus:
            box = all_alike_box(rules)
            is_open = filled >> rules.boxes.index(box) & 1 == 0
            self.refuse((armed > 0) & is_open, lambda _: f"armed needs points in {box}, but that box is open")
        else:
            self.refuse(armed > 0, lambda _: f"armed must be False, since {rules.name} has no extra bonus")
        if rules.in_order:
            self.refuse(
                filled & (filled + 1) > 0, lambda row: f"filled={filled[row]} skips a box, but they go in order"
            )

        means = tables.whole() if tables.has_whole else tables.after(self._common_card())
        places = state_places(means.states)
        sheets = places.sheets[filled] | armed * means.states.endings.armed
        slots = places.slots[sheets & means.states.space.upper, upper]

        def no_such_sum(row: int) -> str:
            boxes = [box for box in boxes_in(rules, int(filled[row])) if box in rules.upper_boxes]
            return f"the filled upper boxes ({', '.join(boxes) or 'none'}) cannot add up to upper={upper[row]}"

        self.refuse(slots == NOWHERE, no_such_sum)
        return means, sheets, slots

    def _common_card(self) -> Card:
        """A card that all rows can follow, so that late positions of a long game solve only what comes after it."""
        rules, card = self.rules, Card(rules=self.rules)
        roll = ways_to_hold(rules.dice, rules.faces)[-1]
        for box in boxes_in(rules, int(np.bitwise_and.reduce(self.columns["filled"]))):
            bears_on_a_bonus = box in rules.upper_boxes or (rules.extra_bonus and box == all_alike_box(rules))
            if not bears_on_a_bonus:
                card = card.score(box, roll)
        return card


class StatePlaces(NamedTuple):
    """From a position's numbers to its state."""

    sheets: Integers  # [filled], without the bit for `armed`
    slots: Integers  # [upper bits, subtotal], or NOWHERE


@lru_cache(maxsize=8)
def state_places(states: States) -> StatePlaces:
    """The places of these states, remembered."""
    rules = states.rules
    sheets = states.endings.sheets(np.arange(2 ** len(rules.boxes)), False)
    uppers, subtotals = np.indices((states.space.upper + 1, max(highest_subtotal(rules), rules.upper_threshold) + 1))
    slots = np.where(states.can_hold(uppers, subtotals), states.slots_of(uppers, subtotals), NOWHERE)
    return StatePlaces(sheets, slots)


def boxes_in(rules: Rules, bits: int) -> list[str]:
    """The boxes whose bits are set."""
    return [box for place, box in enumerate(rules.boxes) if bits >> place & 1]


def number_array(given: object, name: str) -> NDArray[Any]:
    """An array of integers, floats or booleans. What is missing or masked in it becomes NaN."""
    try:
        array = np.ma.filled(given.astype(float), np.nan) if isinstance(given, np.ma.MaskedArray) else np.asarray(given)
        if array.dtype == object:
            array = array.astype(float)
    except (TypeError, ValueError, OverflowError):
        array = None
    if array is None or array.dtype.kind not in "biuf":
        raise InputError(f"{name} must be a number or an array of numbers, not {shown(given)}")
    return array
