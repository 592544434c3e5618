"""The multiplier wheel, an add-on of lotteries."""

from collections.abc import Mapping
from dataclasses import dataclass

from davinci_math.counting.spin_law import Multiplier, checked_multiplier
from davinci_math.games.draw import Draw
from davinci_math.games.field_text import setting
from davinci_math.games.game import KenoGame
from davinci_math.games.rule import parameter
from davinci_math.games.wheel import wheel_weights
from exact_odds.errors import InputError
from exact_odds.frozen import FrozenDict

_USUAL_WHEEL: Mapping[Multiplier, Multiplier] = FrozenDict({1: 32, 2: 27, 3: 5, 4: 10, 5: 5, 10: 1})


@dataclass(frozen=True, kw_only=True)
class MultiplierKeno(KenoGame):
    """A wheel, independent of the balls, multiplies the pay. The add-on's price is part of the table's `bet`.

    Args:
        pool: The numbers on the board.
        drawn: The balls drawn.
        wheel: `{multiplier: weight}`.

    Example:
        >>> import davinci_math as dv
        >>> round(dv.analyze(dv.PayTable(1, [2], bet=2), game=dv.MultiplierKeno(wheel={1: 1, 5: 1})).total_return, 4)
        0.75
    """

    wheel: Mapping[Multiplier, Multiplier] = parameter(_USUAL_WHEEL, "each multiplier:weight, as in 1:32,2:27,3:5")

    title = "Multiplier Keno"

    def __post_init__(self) -> None:
        super().__post_init__()
        wheel_weights(self.wheel)
        wheel = {
            checked_multiplier(multiplier, "a multiplier on the wheel"): checked_multiplier(weight, "a weight")
            for multiplier, weight in self.wheel.items()
        }
        if len(wheel) < len(self.wheel):
            raise InputError("the wheel names a multiplier twice. Give it once, with the sum of its weights.")
        object.__setattr__(self, "wheel", FrozenDict(sorted(wheel.items())))

    def judge(self, draw: Draw) -> tuple[Multiplier, int]:
        """The wheel's multiplier, and no free spins."""
        return draw.wheel, 0

    def _in_words(self) -> str:
        weights = wheel_weights(self.wheel)
        chances = ", ".join(f"{setting(multiplier)}x in {weight:,}" for multiplier, weight in weights.items())
        return (
            "The win is the pay for the catches, times the multiplier of a wheel that is independent of the balls. "
            f"Of {sum(weights.values()):,} equal cases, it shows {chances}. The add-on's price is part of the bet."
        )
