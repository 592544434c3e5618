"""The distribution of what one round or many rounds win, by Fourier inversion on a grid, with a bound on its error."""

from davinci_math.distributions.sums.tails import Tails
from davinci_math.distributions.sums.total import MAX_PLAYS, Total, bonus_total, total_win

__all__ = ["MAX_PLAYS", "Tails", "Total", "bonus_total", "total_win"]
