"""How a log names its rules: a built-in set by name, and house rules by their file and a checksum.

Rules that no file holds, such as those changed in Python, are spelt out: the keys of a rule file, as a line of JSON.
"""

import hashlib
import json
import os
import re
from dataclasses import fields
from itertools import combinations_with_replacement
from pathlib import Path
from typing import Any

from exact_odds.errors import InputError
from exact_odds.inputs import shown
from exact_odds.text import printable
from yatzy_math.rules import RULES, DicePattern, Rules, load_rules
from yatzy_math.rules.rule_file import UNNAMED, VERSION, as_listed, rules_from_keys, unknown_rules

_GIVE_RULES = "with --rules (rules= in Python)"
_UNSTATED_LATTICE = [5, 6, 3]  # the dice, faces and rolls that a checksum leaves out, as stored logs expect


def rules_checksum(rules: Rules) -> str:
    """A digest of how the rules score. Stored logs depend on it, so it reads nothing of how rules are written down."""
    faces = range(1, rules.faces + 1)
    rolls, jokers = list(combinations_with_replacement(faces, rules.dice)), [(face,) * rules.dice for face in faces]
    boxes = [
        [box.name, box.face, [box.score(roll) for roll in rolls], [box.joker_score(roll) for roll in jokers]]
        for box in rules.scoring
    ]
    settings = [rules.upper_bonus, rules.upper_threshold, rules.extra_bonus, rules.joker, rules.in_order]
    if (lattice := [rules.dice, rules.faces, rules.rolls]) != _UNSTATED_LATTICE:
        settings.append(lattice)
    if rules.save_rolls:
        settings.append("save_rolls")
    return hashlib.sha256(json.dumps([boxes, settings]).encode("ascii")).hexdigest()[:16]


def rule_settings(rules: Rules, folder: Path | None) -> dict[str, str]:
    """The settings that lead back to the rules, from a log in that folder or in an unknown one."""
    if RULES.get(rules.name) == rules:
        return {"rules": rules.name}
    if rules.source is None or not _file_holds(rules.source, rules):
        return {"rules": _spelt_out(rules)}
    name = printable(_path_from(folder, rules.source))
    if "#" in name or name != name.strip(" \"'"):
        name = f"'{name}'" if '"' in name else f'"{name}"'
    return {"rules": name, "checksum": rules_checksum(rules)}


def linked_rules(name: str | None, checksum: str | None, folder: Path | None, given: Rules | None) -> Rules:
    """The rules of a log. Those `given` serve where it names none or their file is gone, and must not contradict it."""
    if given and checksum:
        if rules_checksum(given) != checksum:
            raise InputError(f"the game was not played under {given.name} as it is now: the log's checksum differs")
        return given
    rules = given if name is None else _named(name, folder, given)
    if rules is None:
        raise InputError(
            "the log does not say which rules were played, and they score differently. Begin it with a line such as "
            f"'rules: yahtzee', or name them {_GIVE_RULES}. Choose from: {', '.join(RULES)}, or a .toml file."
        )
    if given:
        check_same_rules(rules, given)
    if checksum and rules_checksum(rules) != checksum:
        raise InputError(
            f"the rules in {rules.source or rules.name} have changed since this game was played: the log's checksum "
            f"differs. Restore them, or give a copy of the old rules {_GIVE_RULES}."
        )
    return rules


def check_same_rules(played: Rules, given: Rules) -> None:
    if given is not played and rules_checksum(given) != rules_checksum(played):
        raise InputError(f"the game's rules are {played.name}, but other rules were given: {given.name}")


def _file_holds(path: str, rules: Rules) -> bool:
    try:
        return os.path.isfile(path) and load_rules(Path(path)) == rules
    except InputError:
        return False


def _spelt_out(rules: Rules) -> str:
    settings = _keys(rules, "scoring", "description", "source")
    boxes = {box.name: _keys(box, "name") | ({} if box.is_upper else {"points": box.points}) for box in rules.scoring}
    text = json.dumps({"version": VERSION, **settings, "boxes": boxes}, default=_keys)
    return text.replace("#", "\\u0023")  # which would begin a comment


def _keys(part: Rules | DicePattern, *left_out: str) -> dict[str, Any]:
    """The fields that differ from their defaults."""
    defaults = {field.name: field.default for field in fields(part) if field.name not in left_out}
    return {key: getattr(part, key) for key, default in defaults.items() if getattr(part, key) != default}


def _read_spelt_out(text: str) -> Rules:
    try:
        keys = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"the rules are spelt out, but not in valid JSON: {error}") from None
    return rules_from_keys(keys, UNNAMED, source=None)


def _named(name: str, folder: Path | None, given: Rules | None) -> Rules:
    if re.match(r'\{\s*"', name):
        return _read_spelt_out(name)
    if (built_in := as_listed(name)) in RULES:
        return RULES[built_in]
    path = os.path.join(folder or "", os.path.expanduser(name) if name.startswith("~/") else name)
    if os.path.isfile(path):
        return load_rules(Path(path))
    is_path = name.lower().endswith(".toml") or bool(os.path.dirname(name))
    if given and (is_path or name == given.name):
        return given
    if is_path:
        raise InputError(f"the rule file {path} is missing. Put it back, or say where it is now {_GIVE_RULES}.")
    raise InputError(f"{unknown_rules(name)} If {shown(name)} are house rules, give their file {_GIVE_RULES}.")


def _path_from(folder: Path | None, source: str) -> str:
    path = os.path.realpath(source)
    try:
        path = path if folder is None else os.path.relpath(path, folder)
    except ValueError:  # on Windows, no relative path leads to another drive
        return Path(path).as_posix()
    return Path(path).as_posix() if path.lower().endswith(".toml") or os.path.dirname(path) else f"./{path}"
