"""What a rule sees of a spin."""

from dataclasses import KW_ONLY, dataclass
from typing import Any


@dataclass(frozen=True)
class Draw:
    """The balls of one spin, so far.

    Args:
        catches: The picks drawn.
        marked: The balls drawn from each of the game's `marked_groups`.
        last_ball_caught: Whether the latest ball is a catch.
        free_spin: Whether the spin is free.
        first_ball_caught: Whether the first ball is a catch.
        pays: Whether the table pays for these catches. A jackpot counts as a pay.
        wheel: The value at which the game's `wheel` stopped for this spin.

    Example:
        >>> import davinci_math as dv
        >>> dv.DaVinci().judge(dv.Draw(catches=6, marked=(3, 4, 0), last_ball_caught=False, free_spin=False))
        (2, 7)
    """

    catches: int
    marked: tuple[int, ...]
    last_ball_caught: bool
    free_spin: bool
    _: KW_ONLY
    first_ball_caught: bool = False
    pays: bool = True
    wheel: Any = None
