"""Optimal Yatzy: odds, advice, score distributions, play for a target or to win, and the game itself."""

from exact_odds import Distribution, Exact, InputError, OddsWarning, __version__
from yatzy_math.card import Card
from yatzy_math.duel import Duel, solve_duel
from yatzy_math.exact import exact_expected_score
from yatzy_math.move import Move
from yatzy_math.one_turn import turn_odds
from yatzy_math.play.coach import Decision, PlayerReview, Review, review
from yatzy_math.play.game import Game, Turn
from yatzy_math.play.log import read_game, write_game
from yatzy_math.play.players import Player
from yatzy_math.policies import Evaluation, Positions, SimulatedGames, evaluate, simulate
from yatzy_math.position import Position
from yatzy_math.rules import RULES, Rules, load_rules
from yatzy_math.solver import Solution, solve
from yatzy_math.targets import Targets, solve_targets

__all__ = [
    "RULES",
    "Card",
    "Decision",
    "Distribution",
    "Duel",
    "Evaluation",
    "Exact",
    "Game",
    "InputError",
    "Move",
    "OddsWarning",
    "Player",
    "PlayerReview",
    "Position",
    "Positions",
    "Review",
    "Rules",
    "SimulatedGames",
    "Solution",
    "Targets",
    "Turn",
    "__version__",
    "evaluate",
    "exact_expected_score",
    "load_rules",
    "read_game",
    "review",
    "simulate",
    "solve",
    "solve_duel",
    "solve_targets",
    "turn_odds",
    "write_game",
]
