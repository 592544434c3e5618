"""The keys of a rule file, which `load_rules` and `Rules.replace` both take: their names, and the boxes they state."""

from collections.abc import Iterable, Mapping
from dataclasses import fields
from typing import Any

import numpy as np

from exact_odds.errors import InputError
from exact_odds.inputs import one_of, shown, suggestion
from yatzy_math.rules.box import PATTERNS, Box, DicePattern
from yatzy_math.rules.places import errors_at

SETTINGS = (
    "dice",
    "faces",
    "rolls",
    "upper_bonus",
    "upper_threshold",
    "extra_bonus",
    "joker",
    "in_order",
    "save_rolls",
)
CHANGEABLE = ("name", "description", *SETTINGS, "remove", "boxes")
KEYS = ("version", "extends", *CHANGEABLE)

_BOX_KEYS = tuple(field.name for field in fields(Box) if field.name != "name")
_PATTERN_KEYS = tuple(field.name for field in fields(DicePattern) if field.name != "any_of")


def stated_settings(keys: Mapping[str, Any]) -> dict[str, Any]:
    """The arguments of `Rules` that stand among the keys as they are."""
    return {key: _plain(keys[key]) for key in ("description", *SETTINGS) if key in keys}


def stated_boxes(keys: Mapping[str, Any], base: Mapping[str, Box]) -> tuple[Box, ...]:
    """The boxes of `base`, after the keys `remove` and `boxes` have had their say."""
    boxes = _without(base, _plain(keys.get("remove", ())))
    for box, box_keys in _table("boxes", keys.get("boxes", {})).items():
        if box in KEYS and not isinstance(box_keys, Mapping):
            raise InputError(f"{box} does not belong among the boxes. Move it above the first [boxes] heading.")
        with errors_at(f"box {shown(box)}"):
            boxes[box] = _box(box, _table("it", box_keys), boxes)
    return tuple(boxes.values())


def _plain(value: object) -> object:
    """A list as a tuple, and numpy's numbers as Python's."""
    if isinstance(value, (np.generic, np.ndarray)):
        value = value.tolist()
    if isinstance(value, (list, tuple, range)):
        return tuple(item.item() if isinstance(item, np.generic) else item for item in value)
    return value


def _table(what: str, value: object) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        raise InputError(f"{what} must be a table, as in [boxes.full_house] with points = 25, not {shown(value)}")
    return value


def _without(boxes: Mapping[str, Box], names: object) -> dict[str, Box]:
    if not isinstance(names, tuple):
        raise InputError(f'remove must be a list of boxes, as in ["chance"], not {shown(names)}')
    if names and not boxes:
        raise InputError("remove needs extends, to say which card the boxes are removed from")
    removed = [one_of(name, boxes, "box to remove") for name in names]
    return {name: box for name, box in boxes.items() if name not in removed}


def _box(name: str, stated: Mapping[str, Any], boxes: Mapping[str, Box]) -> Box:
    """A new box, or a change to one of the boxes. A new pattern replaces the old one, and other keys carry over."""
    keys = _arguments(stated, _BOX_KEYS)
    if isinstance(listed := keys.get("any_of"), tuple) and all(isinstance(pattern, Mapping) for pattern in listed):
        with errors_at("any_of"):
            keys["any_of"] = tuple(DicePattern(**_arguments(pattern, _PATTERN_KEYS)) for pattern in listed)
    has_pattern = not keys.keys().isdisjoint(PATTERNS)
    if name in boxes:
        kept = () if "face" in keys else ("points", "plus") if has_pattern else _BOX_KEYS
        keys = {key: getattr(boxes[name], key) for key in kept} | keys
    elif not has_pattern:
        hint = f" To change a box, use its name. {suggestion(name, boxes)}" if boxes else ""
        raise InputError(f"a new box needs one of {', '.join(PATTERNS)}.{hint}")
    elif "points" not in keys and "face" not in keys:
        raise InputError('points is missing. Give a number, "matched" or "all".')
    return Box(name, **keys)


def _arguments(stated: Mapping[str, Any], known: Iterable[str]) -> dict[str, Any]:
    keys = {key: _plain(value) for key, value in stated.items()}
    for key, value in keys.items():
        if key == "faces" and isinstance(value, tuple):
            raise InputError(
                "a box has no key faces. For a roll that shows all of these faces, write dice = [1, 3, 5]. "
                "For an upper box, write one face, as in face = 3."
            )
        if key not in known:
            misplaced = " Is it for the whole game? Move it above the boxes." * (key in KEYS)
            raise InputError(f"unknown key {shown(key)}. {suggestion(key, known)}{misplaced}")
    return keys
