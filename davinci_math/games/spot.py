"""Spot keno."""

from dataclasses import dataclass

from davinci_math.games.draw import Draw
from davinci_math.games.game import KenoGame


@dataclass(frozen=True, kw_only=True)
class SpotKeno(KenoGame):
    """Plain keno: the pay for the catches, and nothing else.

    Args:
        pool: The numbers on the board.
        drawn: The balls drawn.

    Example:
        >>> import davinci_math as dv
        >>> round(dv.analyze(dv.PayTable(4, "1,5,72"), game=dv.SpotKeno(pool=80, drawn=20)).total_return, 4)
        0.6494
    """

    title = "Spot Keno"

    def judge(self, draw: Draw) -> tuple[int, int]:
        """No multiplier, and no free spins."""
        return 1, 0
