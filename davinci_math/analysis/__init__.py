"""What follows from a game and a pay table: its figures, weights and formula, and the check of real play."""

from davinci_math.analysis.analysis import Analysis, analyze, round_of, tails_of

__all__ = ["Analysis", "analyze", "round_of", "tails_of"]
