"""Triple Diamond Keno."""

from dataclasses import dataclass
from fractions import Fraction

from davinci_math.counting.spin_law import MAX_SPINS, Multiplier, checked_multiplier
from davinci_math.games.draw import Draw
from davinci_math.games.field_text import setting
from davinci_math.games.game import KenoGame
from davinci_math.games.rule import parameter
from exact_odds.errors import InputError


@dataclass(frozen=True, kw_only=True)
class TripleDiamond(KenoGame):
    """Independently of the balls, a paid spin may win cash and free spins. A free spin may win the cash, multiplied.

    Args:
        pool: The numbers on the board.
        drawn: The balls drawn.
        chance: The chance that a spin wins the cash.
        cash: The cash, in bets.
        free_spins: The free spins that a paid spin wins with it.
        multiplier: What multiplies the pay and the cash in a free spin.

    Example:
        >>> import davinci_math as dv
        >>> dv.analyze(dv.PayTable(1, [3]), game=dv.TripleDiamond()).total_return
        0.9558
    """

    chance: Multiplier = parameter(Fraction(1, 50), "the chance of the cash, as in 1/50")  # noqa: RUF009
    cash: Multiplier = parameter(3, "the cash prize, in bets")  # noqa: RUF009
    free_spins: int = parameter(3, "free spins in a bonus")
    multiplier: Multiplier = parameter(3, "in free spins")  # noqa: RUF009

    title = "Triple Diamond Keno"

    def __post_init__(self) -> None:
        super().__post_init__()
        self._check("free_spins", 0, MAX_SPINS)
        for name in ("chance", "cash", "multiplier"):
            object.__setattr__(self, name, checked_multiplier(getattr(self, name), name))
        if self.chance > 1:
            raise InputError(f"chance must be at most 1, as in 1/50, not {setting(self.chance)}")

    @property
    def wheel(self) -> dict[bool, Multiplier]:
        """Whether the spin wins the cash."""
        return {True: self.chance, False: 1 - self.chance}

    def judge(self, draw: Draw) -> tuple[Multiplier, int]:
        """Only a paid spin awards free spins, and only those are multiplied."""
        if draw.free_spin:
            return self.multiplier, 0
        return 1, self.free_spins if draw.wheel else 0

    def prize(self, draw: Draw) -> Multiplier:
        """The cash, which a free spin multiplies."""
        if not draw.wheel:
            return 0
        return self.cash * self.multiplier if draw.free_spin else self.cash

    def _in_words(self) -> str:
        return (
            f"The win is the pay for the catches. With a chance of {setting(self.chance)}, independent of the balls, "
            f"a spin also wins {setting(self.cash)} bets in cash, and a paid spin free spins: {self.free_spins:,}. "
            f"Their pays and their cash are multiplied by {setting(self.multiplier)}, and they award no more."
        )
