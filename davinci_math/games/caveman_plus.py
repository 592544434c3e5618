"""Caveman Keno Plus."""

from collections.abc import Sequence
from dataclasses import dataclass

from davinci_math.counting.spin_law import Multiplier
from davinci_math.games.caveman import EGG_MULTIPLIERS, Caveman
from davinci_math.games.draw import Draw
from davinci_math.games.rule import parameter


@dataclass(frozen=True, kw_only=True)
class CavemanPlus(Caveman):
    """Caveman Keno in which a paying draw with at least two eggs earns more balls, once.

    Args:
        pool: The numbers on the board.
        drawn: The balls drawn.
        egg_multipliers: The multiplier for 0, 1, 2... eggs drawn.
        extra_balls: The balls earned. They count for picks and eggs.

    Example:
        >>> import davinci_math as dv
        >>> round(dv.analyze(dv.PayTable(4, "1,5,55"), game=dv.CavemanPlus()).total_return, 4)
        0.9805
    """

    egg_multipliers: Sequence[Multiplier] = parameter((1, 1, 4, 8), EGG_MULTIPLIERS)
    extra_balls: int = parameter(3, "balls that a paying draw with two eggs earns")

    title = "Caveman Keno Plus"

    def __post_init__(self) -> None:
        super().__post_init__()
        self._check("extra_balls", 0, self.pool - self.drawn)

    def further_balls(self, draw: Draw) -> int:
        """The extra balls are all that a draw can earn, so those that they bring earn no more."""
        return self.extra_balls if draw.marked[0] >= 2 and draw.pays else 0

    def _in_words(self) -> str:
        return (
            f"{super()._in_words()} If the catches pay and at least two eggs are drawn, the spin first draws "
            f"{self.extra_balls} more. Those balls count for picks and eggs, and earn no more."
        )
