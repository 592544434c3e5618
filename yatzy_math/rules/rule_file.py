"""Rule files: the built-in sets, and house rules in the same TOML format."""

import os
import re
import tomllib
from collections.abc import Mapping
from functools import cache
from importlib import resources
from typing import Any

from exact_odds.errors import InputError
from exact_odds.files import decode_text, read_bytes
from exact_odds.inputs import Catalogue, one_of, shown, suggestion
from yatzy_math.rules.aliases import BUILT_IN, check_own_name
from yatzy_math.rules.file_keys import KEYS, SETTINGS, stated_boxes, stated_settings
from yatzy_math.rules.places import errors_at
from yatzy_math.rules.rule_set import Rules

RulesLike = Rules | str | os.PathLike[str] | Mapping[str, Any]

VERSION = 1
MAX_FILE_BYTES = 100_000
DEFAULT_RULES = "yatzy13"
UNNAMED = "house rules"

# The TOML parser takes memory by the square of a dotted key's length. No key of ours has more than three parts.
_LONG_DOTTED_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){30}""")
_TWO_YATZYS = (
    "two built-in sets go by the name Yatzy. Choose scandinavian for the Nordic game: 15 boxes, with one pair and two "
    "pairs, straights of 15 and 20, and a bonus of 50. Choose yatzy13 for 13 boxes, without the pairs, with a full "
    "house of 25, straights of 30 and 40, and a bonus of 35."
)


def load_rules(rules: RulesLike) -> Rules:
    """Read a rule set. Every `rules` argument of the package takes the same forms.

    Args:
        rules: A built-in name, the path of a TOML rule file, a mapping with the keys of such a file, or a `Rules`.

    Returns:
        The `Rules`.

    Example:
        >>> import yatzy_math as ym
        >>> ym.load_rules("scandinavian")
        <Rules scandinavian: 15 boxes>
        >>> ym.load_rules({"version": 1, "extends": "yacht", "upper_bonus": 0})
        <Rules house rules: 12 boxes>
    """
    if isinstance(rules, Rules):
        return rules
    if isinstance(rules, Mapping):
        with errors_at("the rules"):
            return _users_rules(rules, UNNAMED, source=None)
    if isinstance(rules, str):
        if as_listed(rules) in RULES:
            return RULES[as_listed(rules)]
        if not (rules.lower().endswith(".toml") or os.path.dirname(rules) or os.path.isfile(rules)):
            raise InputError(f"{unknown_rules(rules)} Or give the path of a .toml file.")
    elif not isinstance(rules, os.PathLike):
        raise InputError(f"rules must be a rule set, its name, a TOML file's path or a mapping, not {shown(rules)}")
    return _read_file(os.fspath(rules))


def as_listed(name: object) -> str:
    """`Yahtzee Free Joker` is listed as `yahtzee-free-joker`."""
    return "-".join(str(name).lower().replace("_", " ").split())


def unknown_rules(name: str) -> str:
    """The complaint about a name that no built-in set has."""
    if as_listed(name) == "yatzy":
        return _TWO_YATZYS
    return f"unknown rule set {shown(name)}. {suggestion(name, BUILT_IN)}"


def _read_file(path: str) -> Rules:
    text = decode_text(read_bytes(path, limit=MAX_FILE_BYTES), path)
    text = text.replace("\N{NO-BREAK SPACE}", " ")  # as in rules copied from a web page
    if long_key := _LONG_DOTTED_KEY.search(text):
        with errors_at(path, text.count("\n", 0, long_key.start()) + 1):
            raise InputError("a dotted key has too many parts. The most is three, as in boxes.full_house.points.")
    with errors_at(path):
        try:
            keys = tomllib.loads(text)
        except (ValueError, RecursionError) as error:
            raise InputError(f"not valid TOML: {error}") from None
        return _users_rules(keys, os.path.basename(path), source=os.path.abspath(path))


def _users_rules(keys: Mapping[str, Any], name: str, *, source: str | None) -> Rules:
    rules = rules_from_keys(keys, name, source=source)
    if rules != RULES.get(rules.name):
        check_own_name(rules.name)
    return rules


@cache
def _built_in(name: str) -> Rules:
    text = (resources.files(__package__) / f"{name}.toml").read_text(encoding="utf-8")
    return rules_from_keys(tomllib.loads(text), name, source=None)


def rules_from_keys(keys: Mapping[str, Any], name: str, *, source: str | None) -> Rules:
    """The rules that the keys of a rule file state. `name` serves if they give none."""
    _check_version(keys.get("version", VERSION))  # first, since another version may have other keys
    for key in keys:
        one_of(key, KEYS, "key")
    if "version" not in keys:
        raise InputError(f"the format's version is missing. Begin the rules with: version = {VERSION}")
    base = _extended(keys["extends"]) if "extends" in keys else None
    settings = {key: getattr(base, key) for key in SETTINGS} if base else {}
    boxes = stated_boxes(keys, base.by_name if base else {})
    return Rules(keys.get("name", name), boxes, source=source, **settings | stated_settings(keys))


def _extended(name: object) -> Rules:
    if not isinstance(name, str):
        raise InputError('extends must be the name of a built-in rule set, as in extends = "yahtzee"')
    if as_listed(name) not in BUILT_IN:
        raise InputError(f"extends: {unknown_rules(name)}")
    return _built_in(as_listed(name))


def _check_version(version: object) -> None:
    if type(version) is not int:
        raise InputError(f"version must be a whole number without quotes, as in version = {VERSION}")
    if version != VERSION:
        raise InputError(f"this release reads version {VERSION} of the format, not {shown(version)}")


RULES: Mapping[str, Rules] = Catalogue({name: _built_in(name) for name in BUILT_IN})
"""The built-in rule sets, by name."""
