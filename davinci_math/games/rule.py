"""A game's rule: from what was drawn, to what is won. It computes no probability."""

from dataclasses import dataclass, field
from typing import TypeVar

from davinci_math.counting.spin_law import Multiplier
from davinci_math.games.draw import Draw

T = TypeVar("T")


def parameter(default: T, meaning: str) -> T:
    """A field of a game, with the words that `--help` shows beside its flag."""
    return field(default=default, metadata={"help": meaning})


@dataclass(frozen=True, kw_only=True)
class Rule:
    """A spin wins pay × multiplier + prize, and may award free spins."""

    pool: int = parameter(80, "numbers on the board")
    drawn: int = parameter(20, "balls drawn")

    def judge(self, draw: Draw) -> tuple[Multiplier, int]:
        """What a spin has earned, once all its balls are out. Every game states this.

        Args:
            draw: The finished draw.

        Returns:
            The multiplier of the pay, and the free spins awarded.

        Example:
            >>> import davinci_math as dv
            >>> dv.PowerKeno().judge(dv.Draw(2, (), last_ball_caught=True, free_spin=False))
            (4, 0)
        """
        raise NotImplementedError

    def prize(self, draw: Draw) -> Multiplier:
        """The cash that a spin wins beside its pay, even where the catches pay nothing.

        Args:
            draw: The finished draw.

        Returns:
            The cash, in bets. The multiplier does not touch it.

        Example:
            >>> import davinci_math as dv
            >>> dv.TripleDiamond().prize(dv.Draw(0, (), False, free_spin=False, wheel=True))
            3
        """
        return 0

    def further_balls(self, draw: Draw) -> int:
        """The balls that a draw has earned beyond `drawn`. It is asked whenever those earned so far are out.

        Args:
            draw: The draw so far.

        Returns:
            All the balls earned, those already drawn included.

        Example:
            >>> import davinci_math as dv
            >>> dv.DaVinci().further_balls(dv.Draw(5, (1, 3, 1), False, free_spin=True))
            10
        """
        return self.balls_per_mark * sum(draw.marked) if draw.free_spin else 0

    def uses_bonus_pays(self, draw: Draw) -> bool:
        """Whether the pay comes from the table's `bonus_pays`. A game that overrides this needs a table with them.

        Args:
            draw: The finished draw. Here `draw.pays` speaks of the first column, and elsewhere of the one chosen.

        Returns:
            By default, whether the spin is free.

        Example:
            >>> import davinci_math as dv
            >>> dv.BullsEye().uses_bonus_pays(dv.Draw(2, (), False, False, first_ball_caught=True))
            True
        """
        return draw.free_spin

    @property
    def marked_groups(self) -> tuple[int, ...]:
        """The sizes of the groups of unpicked numbers that matter, such as plates or eggs."""
        return ()

    @property
    def balls_per_mark(self) -> int:
        """The further balls that each marked number draws in a free spin. Such balls are the quickest to count."""
        return 0

    @property
    def title(self) -> str:
        """The game's name for people. A user's class that states none goes by its own name."""
        return type(self).__name__


def overrides(kind: type[Rule], method: str) -> bool:
    """Whether a game has its own method of that name. A field of that name is no method."""
    own = getattr(kind, method)
    return callable(own) and own is not getattr(Rule, method)
