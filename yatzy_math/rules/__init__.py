"""The rules, as data. They know no algorithm."""

from yatzy_math.rules.box import Box, DicePattern
from yatzy_math.rules.rule_file import DEFAULT_RULES, RULES, RulesLike, load_rules
from yatzy_math.rules.rule_set import EXTRA_BONUS, SAVED_ROLLS, UPPER_BONUS, Rules

__all__ = [
    "DEFAULT_RULES",
    "EXTRA_BONUS",
    "RULES",
    "SAVED_ROLLS",
    "UPPER_BONUS",
    "Box",
    "DicePattern",
    "Rules",
    "RulesLike",
    "load_rules",
]
