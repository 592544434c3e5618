"""A made-up keno game, to show how one is added."""

from dataclasses import dataclass

import davinci_math as dv


@dataclass(frozen=True, kw_only=True)
class LuckyStar(dv.KenoGame):
    """Three stars lie on unpicked numbers. Two drawn double the win; all three award free spins, which pay triple."""

    free_spins: int = 5
    max_spins: int = 50

    title = "Lucky Star Keno"
    marked_groups = (3,)

    def outcomes(self, picks, free_spin):
        for (catches, stars), chance in dv.joint_law(self.pool, self.drawn, [picks, 3]):
            yield (catches, *self.prize(stars, free_spin)), chance

    def judge(self, draw):
        return self.prize(draw.marked[0], draw.free_spin)

    def prize(self, stars, free_spin):
        """The multiplier, and the free spins awarded."""
        return (2 if stars == 2 else 1) * (3 if free_spin else 1), self.free_spins if stars == 3 else 0
