"""Dice as people give them."""

import numbers
import re
from collections.abc import Iterable, Mapping, Set
from functools import cache
from itertools import combinations_with_replacement
from typing import Protocol

from exact_odds.errors import InputError
from exact_odds.inputs import shown, whole_number

MAX_DICE, MAX_FACES, MAX_ROLLS = 6, 8, 6

Dice = tuple[int, ...]
DiceLike = str | int | Iterable[int]

NUMBER_WORDS = ("no", "one", "two", "three", "four", "five", "six")

# A dash separates two dice, as in 1-2-3 or 1 - 2 - 3. Before a single die it is a minus sign.
_SEPARATOR = re.compile(r"(?<=\d)(?:-|\s-\s)(?=\d)|[\s,;]")


class DiceRules(Protocol):
    """The part of a rule set that says what is rolled, and how often in a turn."""

    @property
    def dice(self) -> int: ...
    @property
    def faces(self) -> int: ...
    @property
    def rolls(self) -> int: ...


@cache
def ways_to_hold(count: int, faces: int) -> tuple[Dice, ...]:
    """All that so many dice can show, sorted. Those with fewer different faces come first."""
    return tuple(sorted(combinations_with_replacement(range(1, faces + 1), count), key=lambda dice: len(set(dice))))


def parse_dice(dice: DiceLike, rules: DiceRules) -> Dice:
    """A whole roll, sorted, from `"22333"`, `"2 2 3 3 3"`, `"2,2,3,3,3"` or a sequence."""
    faces = parse_faces(dice, rules)
    if len(faces) != rules.dice:
        raise InputError(f"a roll has {dice_in_words(rules.dice)}, but {shown(dice)} has {len(faces)}")
    return faces


def parse_faces(dice: DiceLike, rules: DiceRules) -> Dice:
    """Any number of dice, sorted. An empty text or sequence is no dice."""
    faces: Iterable[object]
    if isinstance(dice, (str, numbers.Integral)):
        digits = _SEPARATOR.sub("", (dice if isinstance(dice, str) else shown(dice)).strip().strip("[]()"))
        if not re.fullmatch(r"\d*", digits):
            raise InputError(f"{shown(dice)} are not dice. {how_to_write_dice(rules)}")
        faces = map(int, digits)
    elif isinstance(dice, Iterable) and not isinstance(dice, (bytes, Mapping, Set)):
        faces = dice if getattr(dice, "shape", None) != () else [dice]
    else:
        raise InputError(f"dice must be text such as '{_example(rules)}' or a sequence of faces, not {shown(dice)}")
    return tuple(sorted(whole_number(face, "a die's face", 1, rules.faces) for face in faces))


def parse_rolls_left(rolls_left: object, rules: DiceRules, saved_rolls: int = 0) -> int:
    """The rolls in hand, saved ones included: 0 after a turn's last roll. None stands for its first."""
    most = rules.rolls - 1 + saved_rolls
    if rolls_left is None:
        return most
    return whole_number(rolls_left, "the number of rolls left", 0, most)


def dice_text(dice: Iterable[int]) -> str:
    """The faces side by side, as in `13356`."""
    return "".join(map(str, dice))


def dice_in_words(count: int) -> str:
    """`five dice`, or `one die`."""
    return f"{NUMBER_WORDS[count]} {'die' if count == 1 else 'dice'}"


def how_to_write_dice(rules: DiceRules) -> str:
    """The remedy for text that is not dice."""
    return f"Write faces from 1 to {rules.faces}, as in {_example(rules)}."


def _example(rules: DiceRules) -> str:
    return dice_text(min(face, rules.faces) for face in (1, 3, 3, 5, 6, 6)[: rules.dice])
