"""Asking a user's policy for its moves, and refusing those that the rules forbid."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from exact_odds.errors import InputError
from exact_odds.inputs import shown
from exact_odds.lazy import cached_property
from yatzy_math.dice import dice_text
from yatzy_math.kernel.user_moves import list_all_outcomes, list_outcomes, list_points
from yatzy_math.position import knows_upper
from yatzy_math.rules import Rules
from yatzy_math.solving.position_arrays import boxes_in, number_array
from yatzy_math.space.arrays import Floats, Integers, Space
from yatzy_math.space.move_table import ILLEGAL, MoveTable, move_table
from yatzy_math.space.states import States

ROUNDING = 1e-5
"""How far a policy's probabilities may be off, as those of a network in single precision are."""


@dataclass(frozen=True, eq=False, repr=False)
class Positions:
    """What a policy is asked about, with a row for each position.

    A policy answers with a move for each row, or with a row of probabilities that has a column for each move. A move
    below `2**rules.dice` keeps the die in column `i` if its bit `i` is set, and must leave one to roll. The move
    `2**rules.dice + i` scores box `i`.

    Attributes:
        rules: The rule set.
        filled: Bit `i` is set if `rules.boxes[i]` is filled.
        upper: The upper subtotal, which may be above the threshold.
        armed: Whether dice that are all alike now earn the extra bonus.
        dice: A column for each die, sorted.
        rolls_left: The rolls in hand, saved ones included. It is the same in all rows of one call.

    Example:
        >>> import yatzy_math as ym
        >>> def at_random(positions):
        ...     return positions.legal / positions.legal.sum(axis=1, keepdims=True)
        >>> round(ym.evaluate(at_random, card=ym.Position(open=["chance"], upper=63, total=200)).expected_score, 2)
        217.5
    """

    rules: Rules
    filled: Integers
    upper: Integers
    armed: NDArray[np.bool_]
    dice: Integers
    rolls_left: Integers
    _points_from: tuple[Space, MoveTable, Integers, Integers]

    @cached_property
    def points(self) -> Integers:
        """By position and box, the points that the box would hold, or -1 if the dice may not go there."""
        points = np.empty((len(self), len(self.rules.boxes)), np.int64)
        list_points(*self._points_from, points)
        return points

    @cached_property
    def legal(self) -> NDArray[np.bool_]:
        """By position and move, whether the move is allowed."""
        first_box = 2**self.rules.dice
        legal = np.zeros((len(self), first_box + len(self.rules.boxes)), bool)
        legal[:, : first_box - 1] = self.rolls_left[:, None] > 0
        legal[:, first_box:] = self.points != ILLEGAL
        return legal

    def __len__(self) -> int:
        return len(self._points_from[-1])

    def __repr__(self) -> str:
        return f"<{len(self):,} Positions of {self.rules.name}>"


Policy = Callable[[Positions], ArrayLike]


class Question(NamedTuple):
    """Positions in the solver's numbers."""

    sheets: Integers
    upper: Integers
    rolls: Integers
    rolls_left: int

    def part(self, rows: Any) -> "Question":
        return Question(self.sheets[rows], self.upper[rows], self.rolls[rows], self.rolls_left)


class Answer(NamedTuple):
    """By position, the outcomes (see `space.move_table`) that the policy may choose, and the chance of each.

    A policy that names one move has one column. An illegal move has the outcome 0, with no chance.
    """

    outcomes: Integers
    chances: Floats

    def part(self, rows: Integers) -> "Answer":
        return Answer(self.outcomes.take(rows, axis=0), self.chances.take(rows, axis=0))


class PolicyPlayer:
    """Stands between a policy and the states. The policy gets arrays of its own, and so can disturb nothing."""

    def __init__(self, policy: Policy, states: States) -> None:
        if not callable(policy):
            raise InputError(f"a policy is a function from positions to their moves, not {shown(policy)}")
        if not knows_upper(states.root):
            raise InputError(
                "a policy sees the upper subtotal. Give it as in Position(..., upper=N), or with --upper N."
            )
        self.states, self.moves, self._policy = states, move_table(states.endings), policy
        self._filled = states.endings.filled(np.arange(states.layers[-1].max() + 1))
        self._dice = np.array(states.lattice.rolls, np.int64)

    def ask(self, question: Question) -> Answer:
        """The policy's answer, checked."""
        rules, count = self.states.rules, len(question.rolls)
        moves = 2**rules.dice + len(rules.boxes)
        answer = self._policy(self._positions(question))
        given = number_array(answer, "a policy's answer")
        if given.shape == (count, moves):
            return self._probabilities(question, given)
        if answer is None or given.shape != (count,) or given.dtype == bool:
            what = f"an array of {given.dtype} with the shape {given.shape}" if given.ndim else shown(answer)
            raise InputError(
                f"the policy must return a move number for each of {count:,} positions, "
                f"or probabilities with the shape {(count, moves)}, not {what}"
            )
        return self._moves(question, given)

    def place(self, question: Question, row: int) -> str:
        """One position, as a message names it."""
        at = self._positions(question.part([row]))
        return (
            f"filled={at.filled[0]}, upper={at.upper[0]}, armed={at.armed[0]}, dice={dice_text(at.dice[0])}, "
            f"rolls_left={at.rolls_left[0]}"
        )

    def _moves(self, question: Question, given: NDArray[Any]) -> Answer:
        chosen = given
        if given.dtype.kind == "f":
            chosen = np.where((given == np.floor(given)) & (np.abs(given) < 2**15), given, ILLEGAL)
        sheets, _, rolls, rolls_left = question
        outcomes = np.empty_like(rolls)
        list_outcomes(self.states.space, self.moves, sheets, rolls, rolls_left, chosen.astype(np.int64), outcomes)
        if outcomes.min() == ILLEGAL:
            row = int(outcomes.argmin())
            raise self._illegal(question, row, given[row].item())
        return Answer(outcomes[:, None], np.ones((len(outcomes), 1)))

    def _probabilities(self, question: Question, given: NDArray[Any]) -> Answer:
        """An illegal move has 0 or, as in `move_values`, NaN."""
        sheets, _, rolls, rolls_left = question
        outcomes = np.empty(given.shape, np.int64)
        list_all_outcomes(self.states.space, self.moves, sheets, rolls, rolls_left, outcomes)
        illegal = outcomes == ILLEGAL
        if (misplaced := illegal & (given > 0)).any():
            row, move = np.argwhere(misplaced)[0].tolist()
            remedy = f" It has the probability {given[row, move]:.3g}; positions.legal marks the moves that may."
            raise self._illegal(question, row, move, remedy)
        if np.isnan(given.min()):
            given = np.where(illegal & np.isnan(given), 0, given)
        sums = np.einsum("ij->i", given, dtype=float)
        if not (np.abs(sums - 1).max() <= ROUNDING and given.min() >= 0):
            row = int(np.argmin((np.abs(sums - 1) <= ROUNDING) & (given >= 0).all(axis=1)))
            raise InputError(
                f"the policy's probabilities must be at least 0 and add up to 1. At {self.place(question, row)}, "
                f"the least is {given[row].min():.6g} and their sum is {sums[row]:.6g}."
            )
        first = 0 if rolls_left else 2**self.states.rules.dice  # with no roll left, only the boxes count
        return Answer(np.maximum(outcomes, 0, out=outcomes)[:, first:], given[:, first:] / sums[:, None])

    def _positions(self, question: Question) -> Positions:
        sheets, upper, rolls, rolls_left = question
        return Positions(
            rules=self.states.rules,
            filled=self._filled.take(sheets),
            upper=upper.copy(),
            armed=sheets & self.states.endings.armed > 0,
            dice=self._dice.take(rolls, axis=0),
            rolls_left=np.full(len(rolls), rolls_left, np.int64),
            _points_from=(self.states.space, self.moves, sheets, rolls),
        )

    def _illegal(self, question: Question, row: int, move: float, remedy: str = "") -> InputError:
        position, rules = self._positions(question.part([row])), self.states.rules
        first_box = 2**rules.dice
        if move not in range(first_box + len(rules.boxes)):
            cause = f"moves are whole numbers from 0 to {first_box + len(rules.boxes) - 1}"
        elif move < first_box:
            cause = "it keeps all dice" if question.rolls_left else "it keeps dice, but no roll is left"
        elif (box := rules.boxes[int(move) - first_box]) in boxes_in(rules, int(position.filled[0])):
            cause = f"{box} is already filled"
        else:
            rule = "the boxes are filled in order" if rules.in_order else "the joker is forced"
            cause = f"the dice cannot go in {box}, since {rule}"
        allowed = [f"{at} ({box})" for at, box in enumerate(rules.boxes, first_box) if position.legal[0, at]]
        return InputError(
            f"the policy's move {move} is illegal at {self.place(question, row)}: {cause}.{remedy} "
            f"The moves that score there are {', '.join(allowed)}."
        )
