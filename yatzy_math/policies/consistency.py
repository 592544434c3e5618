"""Refusing a policy whose answer depends on more than the position, by asking it again."""

import numpy as np

from exact_odds.errors import InputError
from yatzy_math.policies.asking import ROUNDING, Answer, PolicyPlayer, Question
from yatzy_math.space.arrays import Floats

_RARE = 1e-5  # of the positions that a game reaches with less than this chance, only a sample is asked about again
_SAMPLE = 37  # one in so many
_LATE_CALLS, _LATE_ROWS = 100, 64  # for each roll of a turn


class ConsistencyCheck:
    """Asks a policy, and then asks again in two ways.

    At once, in another order and among other rows: that finds dice thrown for a row, and a look at the other rows.
    At the end, in many small calls: that finds a coin tossed for a whole call, a memory of earlier calls, and learning.
    """

    def __init__(self, player: PolicyPlayer) -> None:
        self.player, self._rng = player, np.random.default_rng(0)
        self._for_the_end: list[tuple[Question, Answer]] = []

    def ask(self, question: Question, chances: Floats) -> Answer:
        """The policy's answer about positions that a game reaches with these chances."""
        answer, rng = self.player.ask(question), self._rng
        asked = chances >= _RARE
        asked[::_SAMPLE] = True
        rows = rng.permutation(np.flatnonzero(asked))
        cut = len(rows) // 3 if 2 * len(rows) > len(chances) else 0  # each call must lack many of the first one's rows
        for part in filter(len, np.split(rows, [cut])):
            self._compare(question.part(part), answer.part(part))
        for _ in range(rng.poisson(_LATE_CALLS * chances.sum() / len(self.player.states.root.open_boxes))):
            rows = rng.choice(len(chances), _LATE_ROWS, p=chances / chances.sum())
            self._for_the_end.append((question.part(rows), answer.part(rows)))
        return answer

    def finish(self) -> None:
        """Ask about positions from all over the game, in no order."""
        for at in self._rng.permutation(len(self._for_the_end)):
            self._compare(*self._for_the_end[at])

    def _compare(self, question: Question, first: Answer) -> None:
        again, same = self.player.ask(question), np.zeros(1, bool)
        if again.outcomes.shape == first.outcomes.shape:
            same = (again.outcomes == first.outcomes) & (np.abs(again.chances - first.chances) <= ROUNDING)
        if not same.all():
            raise InputError(
                f"the policy gave two different answers at {self.player.place(question, np.nonzero(~same)[0][0])}. "
                "An exact score needs moves that depend on the position alone. For a policy that draws its moves at "
                "random, return each move's probability, or use simulate."
            )
