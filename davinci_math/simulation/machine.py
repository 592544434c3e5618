"""A game and a pay table as arrays, for the compiled player."""

import math
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from davinci_math.counting.endings import Fall, TooManyOutcomesError
from davinci_math.games import KenoGame
from davinci_math.games.game import spin_cap
from davinci_math.games.questions import Answer, FaultyRuleError, Questioner
from davinci_math.pay_table import PayTable
from exact_odds.errors import InputError
from exact_odds.progress import tracked

_MOST_PLACES = 3 * 10**7

Reply = tuple[int, Answer] | FaultyRuleError
"""The further balls that a draw has earned, and what it wins if it ends there."""


@dataclass(frozen=True)
class Machine:
    """Each ball carries a code: 0 if it is plain, 1 if it is picked, and more if it is marked.

    The codes are the place values of a mixed-radix number, so their sum over a spin tells how many balls of each kind
    were drawn. To that sum come the `steps` for a free spin, for each stop of the wheel, and for a catch on the first
    and on the last ball. `further`, `outcomes` and `awards` look the total up. An outcome indexes `wins`. The wheel
    stops at the number of entries of `wheel` that 64 random bits reach.

    The tables hold draws that cannot happen too. If the rule fails on a draw, its outcome is a key of `faults`.
    """

    balls: NDArray[np.uint32]
    steps: NDArray[np.uint64]
    wheel: NDArray[np.uint64]
    further: NDArray[np.uint32]
    outcomes: NDArray[np.uint32]
    awards: NDArray[np.uint32]
    wins: list[Fraction]
    faults: dict[int, FaultyRuleError]
    cap: int

    @classmethod
    def of(cls, table: PayTable, game: KenoGame) -> "Machine":
        """Ask the game's rule about every draw."""
        sizes = (table.picks, *game.marked_groups)
        codes = [math.prod(size + 1 for size in sizes[:place]) for place in range(len(sizes))]
        balls = np.repeat([*codes, 0], [*sizes, game.pool - sum(sizes)]).astype(np.uint32)

        answers: dict[Reply, int] = {}
        questioners = [Questioner(game, free, table.picks, table.paying_catches) for free in (False, True)]
        try:
            asked = [_ask_all(questioner, answers) for questioner in questioners]
            shape = (2, *np.broadcast_shapes(*(numbers.shape for numbers in asked), (table.picks + 1,)))
            if math.prod(shape) > _MOST_PLACES:
                raise TooManyOutcomesError(
                    f"it has {math.prod(shape):,} kinds of draw, and the most is {_MOST_PLACES:,}"
                )
        except TooManyOutcomesError as error:
            raise InputError(f"the rule of {game.title} is too large for the simulator: {error}") from None
        numbers = np.stack([np.broadcast_to(numbers, shape[1:]) for numbers in asked])
        by_answer, wins, faults = _outcomes(table, list(answers))
        further, outcomes, awards = (entries[numbers, np.arange(table.picks + 1)] for entries in by_answer)

        steps = [math.prod(shape[axis + 1 :]) if shape[axis] > 1 else 0 for axis in range(4)]
        weights = max((questioner.wheel for questioner in questioners), key=len).values()
        wheel = [(reached << 64) // sum(weights) for reached in accumulate(weights)][:-1]
        cap = spin_cap(game, int(awards[0].max()), retriggers=bool(awards[0].any() and awards[1].any()))
        tables = (further.ravel(), outcomes.ravel(), awards.ravel())
        return cls(balls, np.array(steps, np.uint64), np.array(wheel, np.uint64), *tables, wins, faults, cap)

    def check_played(self, counts: NDArray[np.int64]) -> None:
        """Raise the rule's fault, if a draw on which it fails came up. `counts` is by [free spin, outcome]."""
        for outcome in np.flatnonzero(counts.any(axis=0)).tolist():
            if outcome in self.faults:
                raise self.faults[outcome]


def _ask_all(questioner: Questioner, answers: dict[Reply, int]) -> NDArray[np.uint32]:
    """The number of each draw's answer, by [wheel, first ball, last ball, marked groups from the last, catches].

    An axis that the rule does not read has one entry.
    """

    def answer(wheel: Any, first: bool, last: bool, *hits: int) -> int:
        given: Reply
        try:
            fall = Fall(hits[::-1], first, last)
            given = questioner.further_balls(fall, wheel), questioner.answer(fall, wheel)
        except FaultyRuleError as fault:
            given = FaultyRuleError(str(fault))  # without its traceback, which is large
        return answers.setdefault(given, len(answers))

    def ask() -> NDArray[np.uint32]:
        ends = [(False, True)[: 1 + (f"{end}_ball_caught" in questioner.varied)] for end in ("first", "last")]
        axes: list[Any] = [questioner.wheel, *ends, *(range(size + 1) for size in reversed(questioner.groups))]
        numbers = [answer(*draw) for draw in tracked(list(product(*axes)), "Setting up the game")]
        return np.array(numbers, dtype=np.uint32).reshape([len(axis) for axis in axes])

    return questioner.settle(ask)


def _outcomes(
    table: PayTable, answers: list[Reply]
) -> tuple[NDArray[np.uint32], list[Fraction], dict[int, FaultyRuleError]]:
    """The further balls, the outcome and the award, by [answer, catches]; the outcomes' wins; and the faulty ones."""
    outcomes: dict[Fraction | FaultyRuleError, int] = {}
    by_catch: dict[object, list[int]] = {}
    entries = np.zeros((3, len(answers), table.picks + 1), dtype=np.uint32)
    for number, answer in enumerate(answers):
        if isinstance(answer, FaultyRuleError):
            entries[1, number] = outcomes.setdefault(answer, len(outcomes))
            continue
        further, (multiplier, spins, column, cash) = answer
        if (multiplier, column, cash) not in by_catch:
            wins = (table.win(catches, multiplier, column=column, prize=cash) for catches in range(table.picks + 1))
            by_catch[multiplier, column, cash] = [outcomes.setdefault(win, len(outcomes)) for win in wins]
        entries[0, number], entries[1, number], entries[2, number] = further, by_catch[multiplier, column, cash], spins
    faults = {number: outcome for outcome, number in outcomes.items() if isinstance(outcome, FaultyRuleError)}
    return entries, [outcome if isinstance(outcome, Fraction) else Fraction(0) for outcome in outcomes], faults
