"""Any way to play, as a function of arrays of positions: its simulated games, and its exact expected score."""

from yatzy_math.policies.asking import Positions
from yatzy_math.policies.evaluation import Evaluation, evaluate
from yatzy_math.policies.simulation import SimulatedGames, simulate

__all__ = ["Evaluation", "Positions", "SimulatedGames", "evaluate", "simulate"]
