"""Spot keno."""

from collections.abc import Iterator
from dataclasses import dataclass

from davinci_math.games.game import Draw, KenoGame
from davinci_math.hypergeometric import joint_law
from davinci_math.spin_law import Weighted


@dataclass(frozen=True, kw_only=True)
class SpotKeno(KenoGame):
    """The pay for the catches, and nothing else."""

    title = "Spot Keno"

    def outcomes(self, picks: int, free_spin: bool) -> Iterator[Weighted]:
        for (catches,), chance in joint_law(self.pool, self.drawn, [picks]):
            yield (catches, 1, 0), chance

    def judge(self, draw: Draw) -> tuple[int, int]:
        return 1, 0
