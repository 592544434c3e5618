"""Caveman Keno."""

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import islice

from davinci_math.counting.spin_law import Multiplier, checked_multiplier
from davinci_math.games.draw import Draw
from davinci_math.games.field_text import setting
from davinci_math.games.game import KenoGame
from davinci_math.games.rule import parameter
from exact_odds.errors import InputError
from exact_odds.inputs import shown

MAX_EGGS = 10
EGG_MULTIPLIERS = "multipliers for 0, 1, 2... eggs drawn, as in 1,1,4,10"


@dataclass(frozen=True, kw_only=True)
class Caveman(KenoGame):
    """Eggs lie on unpicked numbers, and those that are drawn multiply the pay.

    Args:
        pool: The numbers on the board.
        drawn: The balls drawn.
        egg_multipliers: The multiplier for 0, 1, 2... eggs drawn. There is one egg fewer than entries.

    Example:
        >>> import davinci_math as dv
        >>> round(dv.analyze(dv.PayTable(4, "1,5,55"), game=dv.Caveman()).total_return, 4)
        0.8568
    """

    egg_multipliers: Sequence[Multiplier] = parameter((1, 1, 4, 10), EGG_MULTIPLIERS)

    title = "Caveman Keno"

    def __post_init__(self) -> None:
        super().__post_init__()
        given = self.egg_multipliers
        in_order = isinstance(given, Iterable) and not isinstance(given, (str, bytes, Mapping, Set))
        listed = list(islice(given, MAX_EGGS + 2)) if in_order else []
        if not 2 <= len(listed) <= MAX_EGGS + 1:
            raise InputError(
                f"egg_multipliers lists a multiplier for each number of eggs drawn, from 0 up to at most {MAX_EGGS}, "
                f"as in (1, 1, 4, 10), not {shown(given)}"
            )
        object.__setattr__(self, "egg_multipliers", tuple(checked_multiplier(m, "an egg multiplier") for m in listed))
        self._check_picks(1)

    def judge(self, draw: Draw) -> tuple[Multiplier, int]:
        """The multiplier for the eggs drawn, and no free spins."""
        return self.egg_multipliers[draw.marked[0]], 0

    @property
    def marked_groups(self) -> tuple[int, ...]:
        """The eggs."""
        return (len(self.egg_multipliers) - 1,)

    def _in_words(self) -> str:
        multipliers = ", ".join(f"{setting(times)} with {eggs}" for eggs, times in enumerate(self.egg_multipliers))
        return (
            f"Eggs lie on {self.marked_groups[0]} of the unpicked numbers. The win is the pay for the catches, times "
            f"{multipliers} of them drawn."
        )
