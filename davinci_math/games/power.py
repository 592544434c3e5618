"""Power Keno."""

from dataclasses import dataclass

from davinci_math.counting.spin_law import Multiplier, checked_multiplier
from davinci_math.games.draw import Draw
from davinci_math.games.field_text import setting
from davinci_math.games.game import KenoGame
from davinci_math.games.rule import parameter


@dataclass(frozen=True, kw_only=True)
class PowerKeno(KenoGame):
    """If the last ball is a catch, the pay is multiplied. A game that looks at the first ball has the same odds.

    Args:
        pool: The numbers on the board.
        drawn: The balls drawn.
        multiplier: What that catch multiplies the pay by.

    Example:
        >>> import davinci_math as dv
        >>> round(dv.analyze(dv.PayTable(1, [3]), game=dv.PowerKeno()).total_return, 4)
        0.8625
    """

    multiplier: Multiplier = parameter(4, "if the last ball is a catch")  # noqa: RUF009

    title = "Power Keno"

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "multiplier", checked_multiplier(self.multiplier, "multiplier"))

    def judge(self, draw: Draw) -> tuple[Multiplier, int]:
        """The multiplier if the last ball is a catch, and no free spins."""
        return self.multiplier if draw.last_ball_caught else 1, 0

    def _in_words(self) -> str:
        return f"The win is the pay for the catches, times {setting(self.multiplier)} if the last ball is a catch."
