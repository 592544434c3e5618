"""Rule files: the built-in sets, and house rules in the same TOML format."""

import os
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import fields
from functools import cache
from importlib import resources
from typing import Any

from exact_odds.errors import InputError
from exact_odds.files import decode_text, read_bytes
from exact_odds.inputs import Catalogue, one_of, shown, suggestion
from yatzy_math.rules.box import PATTERNS, Box, DicePattern
from yatzy_math.rules.places import errors_at
from yatzy_math.rules.rule_set import Rules

RulesLike = Rules | str | os.PathLike[str]

VERSION = 1
MAX_FILE_BYTES = 100_000
DEFAULT_RULES = "yatzy13"

_BUILT_IN = (
    DEFAULT_RULES,
    "scandinavian",
    "yahtzee",
    "yahtzee-free-joker",
    "yahtzee-no-joker",
    "yacht",
    "maxi",
    "maxi-saved",
)
_SETTINGS = (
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
_KEYS = ("version", "name", "description", "extends", *_SETTINGS, "remove", "boxes")
_BOX_KEYS = tuple(field.name for field in fields(Box) if field.name != "name")
_PATTERN_KEYS = tuple(field.name for field in fields(DicePattern) if field.name != "any_of")


def load_rules(rules: RulesLike) -> Rules:
    """The rule set that a built-in name or the path of a TOML file stands for. A `Rules` stands for itself."""
    if isinstance(rules, Rules):
        return rules
    if isinstance(rules, str):
        if as_listed(rules) in RULES:
            return RULES[as_listed(rules)]
        if not (rules.lower().endswith(".toml") or os.path.dirname(rules) or os.path.exists(rules)):
            raise InputError(f"{unknown_rules(rules)} Or give the path of a .toml file.")
    elif not isinstance(rules, os.PathLike):
        raise InputError(f"rules must be a rule set, its name or the path of a TOML file, not {shown(rules)}")
    return _read_file(os.fspath(rules))


def as_listed(name: object) -> str:
    """`Yahtzee Free Joker` is listed as `yahtzee-free-joker`."""
    return "-".join(str(name).lower().replace("_", " ").split())


def unknown_rules(name: str) -> str:
    """The complaint about a name that no built-in set has."""
    return f"unknown rule set {shown(name)}. {suggestion(name, _BUILT_IN)}"


def _read_file(path: str) -> Rules:
    text = decode_text(read_bytes(path, limit=MAX_FILE_BYTES), path)
    text = text.replace("\N{NO-BREAK SPACE}", " ")  # as in rules copied from a web page
    with errors_at(path):
        rules = _parse(text, os.path.basename(path), source=os.path.abspath(path))
        if rules.name in RULES and rules != RULES[rules.name]:
            raise InputError(f"the name {rules.name} belongs to a built-in set with other rules. Choose another.")
    return rules


@cache
def _built_in(name: str) -> Rules:
    return _parse((resources.files(__package__) / f"{name}.toml").read_text(encoding="utf-8"), name, source=None)


def _parse(text: str, name: str, *, source: str | None) -> Rules:
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"not valid TOML: {error}") from None
    return rules_from_keys(document, name, source=source)


def rules_from_keys(document: Mapping[str, Any], name: str, *, source: str | None) -> Rules:
    """The rules that the keys of a rule file state. `name` serves if they give none."""
    _check_version(document.get("version"))
    _check_keys(document, _KEYS)
    base = None
    if "extends" in document:
        base = _built_in(one_of(as_listed(document["extends"]), _BUILT_IN, "built-in rule set to extend"))
    settings = {key: getattr(base, key) for key in _SETTINGS} if base else {}
    settings |= {key: document[key] for key in (*_SETTINGS, "description") if key in document}
    boxes = _without(base.by_name if base else {}, document.get("remove", []))
    for box, keys in _table("boxes", document.get("boxes", {})).items():
        if box in _KEYS and not isinstance(keys, dict):
            raise InputError(_misplaced(box))
        with errors_at(f"box {shown(box)}"):
            boxes[box] = _box(box, _table("it", keys), boxes)
    return Rules(document.get("name", name), tuple(boxes.values()), source=source, **settings)


def _check_version(version: object) -> None:
    if version is None:
        raise InputError(f"the format's version is missing. Begin the file with: version = {VERSION}")
    if type(version) is not int:
        raise InputError(f"version must be a whole number without quotes, as in version = {VERSION}")
    if version != VERSION:
        raise InputError(f"this release reads version {VERSION} of the format, not {shown(version)}")


def _check_keys(table: Mapping[str, Any], known: Iterable[str]) -> None:
    for key in table:
        if key not in known and key in _KEYS:
            raise InputError(_misplaced(key))
        one_of(key, known, "key")


def _misplaced(key: str) -> str:
    return f"{key} does not belong among the boxes. Move it above the first [boxes] heading."


def _table(what: str, value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InputError(f"{what} must be a table, as in [boxes.full_house] with points = 25, not {shown(value)}")
    return value


def _without(boxes: Mapping[str, Box], names: object) -> dict[str, Box]:
    if not isinstance(names, list):
        raise InputError(f'remove must be a list of boxes, as in ["chance"], not {shown(names)}')
    if names and not boxes:
        raise InputError("remove needs extends, to say which card the boxes are removed from")
    removed = [one_of(name, boxes, "box to remove") for name in names]
    return {name: box for name, box in boxes.items() if name not in removed}


def _box(name: str, keys: dict[str, Any], boxes: Mapping[str, Box]) -> Box:
    """A new box, or a change to one of the boxes. A new pattern replaces the old one, and other keys carry over."""
    keys = _arguments(keys, _BOX_KEYS)
    if isinstance(listed := keys.get("any_of"), tuple) and all(isinstance(pattern, dict) for pattern in listed):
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


def _arguments(keys: dict[str, Any], known: Iterable[str]) -> dict[str, Any]:
    _check_keys(keys, known)
    return {key: tuple(value) if isinstance(value, list) else value for key, value in keys.items()}


RULES: Mapping[str, Rules] = Catalogue({name: _built_in(name) for name in _BUILT_IN})
