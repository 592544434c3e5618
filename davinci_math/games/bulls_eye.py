"""Bulls-Eye, an add-on of lotteries."""

from dataclasses import dataclass

from davinci_math.games.draw import Draw
from davinci_math.games.game import KenoGame


@dataclass(frozen=True, kw_only=True)
class BullsEye(KenoGame):
    """One drawn ball is special. If it is a catch, the pay comes from the table's `bonus_pays` instead.

    The add-on's price is part of the table's `bet`.

    Args:
        pool: The numbers on the board.
        drawn: The balls drawn.

    Example:
        >>> import davinci_math as dv
        >>> table = dv.PayTable(4, "1,5,72", bet=2, bonus_pays="5,12,25,300")
        >>> round(dv.analyze(table, game=dv.BullsEye()).total_return, 4)
        0.6305
    """

    title = "Bulls-Eye Keno"

    def judge(self, draw: Draw) -> tuple[int, int]:
        """No multiplier, and no free spins."""
        return 1, 0

    def uses_bonus_pays(self, draw: Draw) -> bool:
        """Each drawn ball is as likely to be the special one, so the first may stand for it."""
        return draw.first_ball_caught

    def _in_words(self) -> str:
        return (
            "One of them, chosen at random, is the Bulls-Eye. If it is a catch, the win is the bonus pay for the "
            "number of picks caught; otherwise it is the ordinary pay. The add-on's price is part of the bet."
        )
