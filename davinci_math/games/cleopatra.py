"""Cleopatra Keno."""

from dataclasses import dataclass

from davinci_math.counting.spin_law import MAX_SPINS, Multiplier, checked_multiplier
from davinci_math.games.draw import Draw
from davinci_math.games.field_text import setting
from davinci_math.games.game import KenoGame, Table, spins_in_play
from davinci_math.games.rule import parameter
from exact_odds.errors import InputError


@dataclass(frozen=True, kw_only=True)
class Cleopatra(KenoGame):
    """A paying spin whose last ball is a catch awards free spins. Their pays are multiplied, and they award none.

    Args:
        pool: The numbers on the board.
        drawn: The balls drawn.
        free_spins: The free spins awarded.
        multiplier: What multiplies the pay in a free spin.

    Example:
        >>> import davinci_math as dv
        >>> round(dv.analyze(dv.PayTable(1, [3]), game=dv.Cleopatra()).total_return, 4)
        0.975
    """

    free_spins: int = parameter(12, "free spins in a bonus")
    multiplier: Multiplier = parameter(2, "in free spins")  # noqa: RUF009

    title = "Cleopatra Keno"

    def __post_init__(self) -> None:
        super().__post_init__()
        self._check("free_spins", 0, MAX_SPINS)
        object.__setattr__(self, "multiplier", checked_multiplier(self.multiplier, "multiplier"))

    def judge(self, draw: Draw) -> tuple[Multiplier, int]:
        """A catch on the last ball of a paid spin awards the free spins, and only those are multiplied."""
        if draw.free_spin:
            return self.multiplier, 0
        return 1, self.free_spins if draw.last_ball_caught and draw.pays else 0

    def check_table(self, table: Table) -> None:
        """Also refuse a changed rule that awards free spins without a win: it would not be Cleopatra's."""
        super().check_table(table)
        if type(self).judge is Cleopatra.judge:
            return
        awarding = [result for spin in spins_in_play(self, table) for result, spins in spin.weights if spins]
        if any(result.catches not in table.paying_catches[result.column] for result in awarding):
            raise InputError(
                f"{self.title} awards free spins on a draw that pays nothing, which Cleopatra never does. Let judge "
                "give `spins if draw.pays else 0`. If such awards are meant, subclass KenoGame instead."
            )

    def _in_words(self) -> str:
        return (
            "The win is the pay for the catches. A paid spin whose catches pay, and whose last ball is a catch, awards "
            f"free spins: {self.free_spins:,}. Their wins are multiplied by {setting(self.multiplier)}, and they award "
            "no more."
        )
