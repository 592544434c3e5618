"""Proposing tables under a cap on the round, where only a slow analysis knows a table's true return.

Where there are few tables, each analysis rules out many others, and none that fits is lost. Where there are many, the
plain search runs on moments that each analysis corrects.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from davinci_math.counting.queue import Floats
from davinci_math.designer.branching import Effort, Levels, candidates
from davinci_math.designer.choices import Choices, holds
from davinci_math.designer.constraints import Constraints
from davinci_math.designer.moments import Moment, moments_of, true_moments, within
from davinci_math.pay_table import PayTable

_LARGEST_BOX, _FEW_TABLES = 100_000, 1000
_BOXES_PER_ANALYSIS = 1500
_ERROR = 2e-9  # more than that of any analysis
_NEIGHBOUR = 0.05  # of a pay
_FIRST_ERROR = 0.2  # of what the cap takes from a moment


class Sieve:
    """A list of all tables, with a least and a most for each one's return, which every analysis narrows.

    Rounds without a bonus return what the spin's cap leaves. Let B be the return of the other rounds, and U what B
    would be without the round's cap. Neither B nor U - B falls as a win rises, and B is concave and 0 at no wins. So
    from one table to another, B rises by no more than U does from the wins that rise, and by no larger a factor than
    the win that rises most. It falls likewise.
    """

    def __init__(self, wanted: Constraints, choices: Choices, return_: Moment, levels: Floats) -> None:
        self._wanted, self._return = wanted, return_
        self._levels = levels[np.argsort(choices.change(choices.allowed.steps(levels)), kind="stable")]
        self._steps = choices.allowed.steps(self._levels)
        self._wins = return_.wins.at(self._steps)
        self._least, self._most = self._wins @ return_.wins.paid_chance, self._wins @ return_.wins.times
        self._is_analysed = np.zeros(len(levels), dtype=bool)

    @classmethod
    def if_few(cls, wanted: Constraints, choices: Choices) -> "Sieve | None":
        """The sieve, unless too many tables might fit: those that return enough uncapped, and not too much in base."""
        return_ = moments_of(wanted)[0]
        paid = replace(return_, linear=return_.wins.paid_chance, low=-1.0)
        levels = np.empty((0, len(choices.old)))
        for first, last in choices.tightened(choices.whole[None], paid):
            if (last - first + 1).prod() > _LARGEST_BOX:
                return None
            levels = first + np.argwhere(np.ones((last - first + 1).astype(int)))
        steps, is_in_order = choices.allowed.steps(levels), (choices.lifted(levels) == levels).all(axis=1)
        levels = levels[is_in_order & (paid.at(steps) <= return_.high) & (return_.at(steps) >= return_.low)]
        return cls(wanted, choices, return_, levels) if len(levels) <= _FEW_TABLES else None

    def __call__(self, box: Floats, distance: float, effort: Effort) -> Iterator[Levels]:
        for row in np.flatnonzero(((box[0] <= self._levels) & (self._levels <= box[1])).all(axis=1)).tolist():
            if self._might_fit(row, distance) and not self._is_analysed[row]:
                self._narrow_from(row)
            if self._might_fit(row, distance):
                yield tuple(self._levels[row].tolist())

    def _might_fit(self, row: int, distance: float) -> bool:
        target = float(self._wanted.target)
        return bool(max(self._least[row] - target, target - self._most[row]) <= distance + _ERROR)

    def _narrow_from(self, row: int) -> None:
        wins, known = self._return.wins, self._wins[row]
        plain, in_bonus = self._wins @ wins.alone_chance, wins.times - wins.alone_chance
        bonus = true_moments(self._wanted, self._steps[row])[0] - plain[row]
        factors = np.divide(self._wins, known, out=np.ones(self._wins.shape), where=known > 0)
        rises, falls = np.maximum(self._wins - known, 0) @ in_bonus, np.maximum(known - self._wins, 0) @ in_bonus
        self._most = np.minimum(self._most, plain + np.minimum(bonus + rises, bonus * factors.max(axis=1, initial=1)))
        self._least = np.maximum(self._least, plain + np.maximum(bonus - falls, bonus * factors.min(axis=1, initial=1)))
        self._is_analysed[row] = True


class Estimate:
    """The plain search, with moments that have the true figures of the table that was analysed last."""

    def __init__(self, wanted: Constraints, choices: Choices) -> None:
        self._wanted, self._choices, self._moments = wanted, choices, moments_of(wanted)
        self._analysed: dict[Levels, PayTable] = {}
        old = np.maximum(np.rint(choices.old), 1)
        for steps in [old, *(old + np.diag(np.ceil(_NEIGHBOUR * old)))]:  # these give the slope of each pay
            self._latest = old
            self._learn_from(steps)
        self._errors = _FIRST_ERROR * np.abs(
            true_moments(wanted, old) - [plain.at(old) for plain in moments_of(wanted)]
        )

    def __call__(self, box: Floats, distance: float, effort: Effort) -> Iterator[Levels]:
        given: set[Levels] = set()
        while effort.left > 0:
            # The best guess comes first. Only then are tables tried that the latest error could have hidden.
            guesses = (levels for margin in (0, 2) for levels in self.guesses(box, distance, effort, margin))
            if (guess := next((levels for levels in guesses if levels not in given), None)) is None:
                return
            effort.left -= _BOXES_PER_ANALYSIS * (guess not in self._analysed)
            if self.fits(guess, distance):
                given.add(guess)
                yield guess
        effort.was_enough = False

    def guesses(self, box: Floats, distance: float, effort: Effort, margin: float = 0) -> Iterator[Levels]:
        """The tables known to fit, and then those that fit by the estimate, give or take so many times its error."""
        known = [levels for levels in self._analysed if holds(box, levels) and self.fits(levels, distance)]
        yield from sorted(known, key=lambda levels: self._wanted.change(self._analysed[levels]))
        moments = [moment.widened(margin * error) for moment, error in zip(self._moments, self._errors, strict=True)]
        found = candidates(self._choices, within(moments, self._wanted, distance), box, effort)
        yield from (levels for levels in found if levels not in self._analysed)

    def fits(self, levels: Levels, distance: float) -> bool:
        """Whether a table truly fits. Either way, the next guesses near it are better."""
        if levels not in self._analysed:
            steps = self._choices.allowed.steps(np.array(levels))
            self._analysed[levels] = self._wanted.table_of(steps)
            self._learn_from(steps)
        return self._wanted.is_met_by(self._analysed[levels], distance)

    def _learn_from(self, steps: Floats) -> None:
        pairs = list(zip(self._moments, true_moments(self._wanted, steps), strict=True))
        self._errors = np.array([abs(true - moment.at(steps)) for moment, true in pairs])
        self._moments = [moment.corrected(self._latest, steps, true) for moment, true in pairs]
        self._latest = steps
