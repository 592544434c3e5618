"""The games played ball by ball, as a check on the exact figures. Only `cross_check` reads a probability."""

from davinci_math.simulation.cross_check import MAX_ROUNDS, STANDARD_ERRORS, simulate
from davinci_math.simulation.runner import Simulation

__all__ = ["MAX_ROUNDS", "STANDARD_ERRORS", "Simulation", "simulate"]
