"""Optimal Yatzy: expected scores, advice, the law of the score, and play for a target or to win."""

from exact_odds import Distribution, Exact, InputError, OddsWarning, __version__
from yatzy_math.advice import Move
from yatzy_math.card import Card
from yatzy_math.exact import exact_expected_score
from yatzy_math.rules import RULES, Rules, load_rules
from yatzy_math.solver import Solution, solve
from yatzy_math.targets import Targets, solve_targets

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
    "Targets",
    "__version__",
    "exact_expected_score",
    "load_rules",
    "solve",
    "solve_targets",
]
