"""Optimal Yatzy: expected scores, advice, the law of the score, and play for a target or to win."""

from exact_odds import Distribution, Exact, InputError, OddsWarning, __version__
from yatzy_math.advice import Move
from yatzy_math.card import Card
from yatzy_math.rules import RULES, Rules, load_rules
from yatzy_math.solver import Solution, solve

__all__ = [
    "RULES",
    "Card",
    "Distribution",
    "Exact",
    "InputError",
    "Move",
    "OddsWarning",
    "Rules",
    "Solution",
    "__version__",
    "load_rules",
    "solve",
]
