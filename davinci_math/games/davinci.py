"""Da Vinci Diamonds Keno."""

from dataclasses import dataclass

from davinci_math.counting.queue import queue
from davinci_math.counting.spin_law import MAX_SPINS, Multiplier
from davinci_math.games.draw import Draw
from davinci_math.games.game import KenoGame
from davinci_math.games.rule import overrides, parameter
from exact_odds.distribution import Distribution, tally
from exact_odds.errors import InputError

MAX_POOL = 1000
MAX_PLATES = 6
MAX_TILES = 12
MAX_EXTRA_BALLS = 20


@dataclass(frozen=True, kw_only=True)
class DaVinci(KenoGame):
    """Da Vinci Diamonds Keno: plates of tiles lie on unpicked numbers, and give multipliers and free spins.

    Args:
        pool: The numbers on the board.
        drawn: The balls drawn.
        plates: The plates on the board.
        tiles: The tiles on a plate.
        extra_balls: The balls that each lit tile draws in a free spin.
        max_spins: The most free spins that a bonus plays.

    Example:
        >>> import davinci_math as dv
        >>> round(dv.analyze(dv.PayTable(4, "1,5,55"), game=dv.DaVinci()).total_return, 4)
        0.9485
    """

    plates: int = parameter(3, "plates on the board")
    tiles: int = parameter(4, "tiles on a plate")
    extra_balls: int = parameter(2, "balls that a lit tile draws in a free spin")
    max_spins: int = parameter(600, "the most free spins in a bonus")

    title = "Da Vinci Diamonds Keno"
    usual_picks = range(2, 11)

    def __post_init__(self) -> None:
        self._check("pool", 1, MAX_POOL)
        super().__post_init__()
        self._check("plates", 0, MAX_PLATES)
        self._check("tiles", 1, MAX_TILES)
        self._check("extra_balls", 0, MAX_EXTRA_BALLS)
        self._check("max_spins", 1, MAX_SPINS)
        self._check_picks(1)
        all_tiles = self.plates * self.tiles
        most = self.drawn + self.balls_per_mark * all_tiles
        if most > self.pool and not overrides(type(self), "further_balls"):
            raise InputError(
                f"a free spin could run out of balls: {self.drawn} drawn and {self.balls_per_mark} more for each of "
                f"{all_tiles} tiles make {most}, but the pool holds {self.pool}"
            )

    def judge(self, draw: Draw) -> tuple[Multiplier, int]:
        """Each plate with all tiles but one lit is worth 2x; these add up, and replace the usual 1x.

        The free spins awarded are the lit tiles on all plates, times the full plates.
        """
        lit = draw.marked
        return 2 * lit.count(self.tiles - 1) or 1, sum(lit) * lit.count(self.tiles)

    @property
    def marked_groups(self) -> tuple[int, ...]:
        """The tiles of each plate."""
        return (self.tiles,) * self.plates

    @property
    def balls_per_mark(self) -> int:
        """The balls that a lit tile draws in a free spin."""
        return self.extra_balls

    def lit_tiles(self, *, free_spin: bool = False) -> Distribution:
        """The lit tiles on all plates.

        Args:
            free_spin: Whether the spin is free.

        Returns:
            The exact distribution.

        Example:
            >>> import davinci_math as dv
            >>> dv.DaVinci().lit_tiles().mean()
            3
        """
        return self._of_marked(sum, free_spin, "lit tiles")

    def full_plates(self, *, free_spin: bool = False) -> Distribution:
        """The number of full plates.

        Args:
            free_spin: Whether the spin is free.

        Returns:
            The exact distribution.

        Example:
            >>> import davinci_math as dv
            >>> round(dv.DaVinci().full_plates().at_least(1), 5)
            0.00918
        """
        return self._of_marked(lambda lit: lit.count(self.tiles), free_spin, "full plates")

    def multipliers(self, *, free_spin: bool = False) -> Distribution:
        """The multiplier of a spin.

        Args:
            free_spin: Whether the spin is free.

        Returns:
            The exact distribution.

        Example:
            >>> import davinci_math as dv
            >>> dv.DaVinci().multipliers().support()
            (1, 6)
        """
        spin = self._spin_of_any_table(free_spin)
        return tally(((multiplier, chance) for (_, multiplier, _), chance in spin.items()), "multiplier")

    def spins_awarded(self, *, free_spin: bool = False) -> Distribution:
        """The free spins that one spin awards, 0 included.

        Args:
            free_spin: Whether the spin is free.

        Returns:
            The exact distribution.

        Example:
            >>> import davinci_math as dv
            >>> dv.DaVinci().spins_awarded().support()
            (0, 36)
        """
        return tally(enumerate(self._award_weights(bool(free_spin))), "free spins awarded")

    def bonus_length(self) -> Distribution:
        """The free spins played, given a bonus.

        Returns:
            The exact distribution.

        Example:
            >>> import davinci_math as dv
            >>> dv.DaVinci(max_spins=50).bonus_length().support()
            (4, 50)
        """
        return queue(self._award_weights(False), self._award_weights(True), self.max_spins).length

    def _settings(self) -> dict[str, str]:
        """The real game's four tiles go without saying."""
        return {name: text for name, text in super()._settings().items() if (name, text) != ("tiles", "4")}

    def _award_weights(self, free_spin: bool) -> tuple[int, ...]:
        return self._spin_of_any_table(free_spin).award_weights

    def _in_words(self) -> str:
        return (
            f"Plates lie on unpicked numbers: {self.plates}, of {self.tiles} tiles each. A drawn tile is lit. The win "
            f"is the pay for the catches, times 2 for one plate with exactly {self.tiles - 1} lit, 4 for two, and so "
            "on. A spin awards as many free spins as the lit tiles of all plates times the full plates. In a free spin "
            f"each lit tile draws {self.extra_balls} more, and the spin is scored when no ball is owed. Free spins can "
            f"award more, but a bonus plays at most {self.max_spins:,}."
        )
