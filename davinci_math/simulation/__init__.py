"""A second witness: the games played ball by ball. Nothing here computes a probability."""

from davinci_math.simulation.runner import MAX_ROUNDS, Simulation, simulate

__all__ = ["MAX_ROUNDS", "Simulation", "simulate"]
