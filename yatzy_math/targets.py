"""Playing for a target: the best chance of each final score, and the moves that give it."""

from __future__ import annotations

from bisect import bisect_left
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from exact_odds.distribution import Distribution
from exact_odds.errors import InputError
from exact_odds.inputs import whole_number
from exact_odds.threads import thread_count
from yatzy_math.card import Card
from yatzy_math.dice import DiceLike
from yatzy_math.move import Moment, Move
from yatzy_math.position import CardOrPosition, asked_card, continuing
from yatzy_math.rules import Rules, RulesLike
from yatzy_math.rules.rule_set import refuse_saved_rolls
from yatzy_math.solving.goal_distribution import goal_distribution
from yatzy_math.solving.goals import Chances, Goal, can_follow
from yatzy_math.space.arrays import Floats
from yatzy_math.space.memory import fits_in_memory, later_card, require_memory
from yatzy_math.space.states import States

if TYPE_CHECKING:
    import pandas as pd

# Totals are counted from the target. Every target is then the same goal, and one table serves them all.
_REACH_ZERO = Goal(0, np.zeros(0))


def solve_targets(
    rules: RulesLike | None = None, *, up_to: int | None = None, card: CardOrPosition = None, threads: int | None = None
) -> Targets:
    """Solve for the best chance of every final score.

    Args:
        rules: The rule set. By default, that of a `Card` that is given, or else `yatzy13`.
        up_to: The highest target to solve. By default, the highest possible score.
        card: Solve only the games that continue from this card or `Position`, which takes far less time and memory.
        threads: By default, one for each core.

    Returns:
        A `Targets`, which answers questions about any target.

    Example:
        >>> import yatzy_math as ym
        >>> position = ym.Position(open=["five_of_a_kind", "chance"], total=190)
        >>> round(ym.solve_targets("yatzy13", card=position).chance(240), 4)
        0.0899
    """
    states = States(target_card(card, rules))
    last = targets_up_to(states.root, up_to)[-1]
    thread_count(threads)
    return Targets(states.rules, last, _solve(states, 0, last, threads, keep_all=True), threads)


def target_card(card: CardOrPosition, rules: RulesLike | None) -> Card:
    """The card from which to play for a target."""
    card = asked_card(card, rules)
    refuse_saved_rolls(card.rules, "playing for a target")
    return card


def targets_up_to(card: Card, up_to: int | None) -> range:
    """The scores from 0 to `up_to`, or to the highest that the card can still reach if that is lower."""
    highest = States(card).highest_score
    return range((highest if up_to is None else min(whole_number(up_to, "up_to", 0), highest)) + 1)


def best_chances(card: Card, targets: list[int], threads: int | None) -> Floats:
    """The best chance of each target from one card. Unlike `solve_targets`, it holds only two layers at a time."""
    states = States(card)
    targets = [_capped(target, states) for target in targets]
    return _solve(states, min(targets), max(targets), threads, keep_all=False).at(card, card.total - np.array(targets))


def advise_for_target(target: int, moment: Moment, threads: int | None) -> list[Move]:
    """The moves of one moment, solving no more than that takes."""
    states = States(moment.card)
    target = _capped(target, states)
    return _solve(states, target, target, threads, keep_all=False).advise(moment, shift=-target)


def distribution_for_target(card: Card, target: int, threads: int | None) -> Distribution:
    """The distribution of the score when playing for one target, solving no more than that takes."""
    states = States(card)
    target = _capped(target, states)
    return _distribution(_solve(states, target, target, threads, keep_all=True), card, target, threads)


@dataclass(frozen=True, eq=False, repr=False)
class Targets:
    """The best play for each target. `solve_targets` makes one.

    A `card` is the one that was solved from, by default, or any card or `Position` that can follow it.

    Attributes:
        rules: The rule set that was solved.
        up_to: The highest target that was solved.

    Example:
        >>> import yatzy_math as ym
        >>> position = ym.Position(open=["five_of_a_kind", "chance"], total=190)
        >>> ym.solve_targets(card=position)
        <Targets of yatzy13 up to 270>
    """

    rules: Rules
    up_to: int
    _chances: Chances
    _threads: int | None = None

    def chance(self, target: int, card: CardOrPosition = None) -> float:
        """Give the best chance to reach a target, before the card's next turn.

        Args:
            target: The final score to reach or pass.
            card: A card, or a `Position` with its total.

        Returns:
            The chance, from 0 to 1.

        Example:
            >>> import yatzy_math as ym
            >>> position = ym.Position(open=["five_of_a_kind", "chance"], total=190)
            >>> round(ym.solve_targets(card=position).chance(240, ym.Position(open=["five_of_a_kind"], total=210)), 3)
            0.046
        """
        card = self._card(card)
        return float(self._chances.at(card, np.array([card.total - self._target(target)]))[0])

    def advise(self, target: int, card: CardOrPosition, dice: DiceLike, *, rolls_left: int | None = None) -> list[Move]:
        """Rank every legal move by the chance to reach a target.

        Moves of equal chance, as when the target is safe or lost, are ranked by the mean.

        Args:
            target: The final score to reach or pass.
            card: A card, or a `Position` with its total.
            dice: The dice on the table.
            rolls_left: 0 after a turn's last roll. By default, the dice are its first.

        Returns:
            The moves, best first. A move's `value` is its chance.

        Example:
            >>> import yatzy_math as ym
            >>> position = ym.Position(open=["five_of_a_kind", "chance"], total=190)
            >>> print(ym.solve_targets(card=position).advise(240, position, "33456")[0])
            keep 33
        """
        return self._chances.advise(Moment.of(self._card(card), dice, rolls_left), shift=-self._target(target))

    def distribution(self, target: int, card: CardOrPosition = None) -> Distribution:
        """Give the distribution of the final score, if every move is the first that `advise` gives for a target.

        Args:
            target: The final score to reach or pass.
            card: A card, or a `Position` with its total.

        Returns:
            A `Distribution`. What its mean lacks of `Solution.value` is the cost of playing for the target.

        Example:
            >>> import yatzy_math as ym
            >>> position = ym.Position(open=["five_of_a_kind", "chance"], total=190)
            >>> round(ym.solve_targets(card=position).distribution(240).at_least(240), 4)
            0.0899
        """
        return _distribution(self._chances, self._card(card), self._target(target), self._threads)

    def to_frame(self, card: CardOrPosition = None) -> pd.DataFrame:
        """List the best chance of each target.

        Args:
            card: A card, or a `Position` with its total.

        Returns:
            A DataFrame of each `target` from 0 to `up_to`, with its `chance`.

        Example:
            >>> import yatzy_math as ym
            >>> position = ym.Position(open=["five_of_a_kind", "chance"], total=190)
            >>> ym.solve_targets(card=position).to_frame().shape
            (271, 2)
        """
        import pandas as pd

        card, targets = self._card(card), np.arange(self.up_to + 1)
        return pd.DataFrame({"target": targets, "chance": self._chances.at(card, card.total - targets)})

    def _target(self, target: int) -> int:
        states = self._chances.states
        capped = _capped(target, states)
        if self.up_to < capped <= states.highest_score:
            raise InputError(f"the target {capped} is above up_to={self.up_to}. Solve again with a higher up_to.")
        return capped

    def _card(self, points: CardOrPosition) -> Card:
        states = self._chances.states
        root = states.root
        asked = root if points is None else asked_card(points, self.rules)
        card = continuing(root, asked)
        if card is None or not (states.leads_to(card) and root.extra_bonus <= card.extra_bonus):
            raise InputError(f"these targets were solved from {root!r}, which {asked!r} cannot follow")
        if not can_follow(states, card):
            raise InputError(f"{card!r} has more extra bonus than the turns since {root!r} can earn")
        return card

    def __repr__(self) -> str:
        return f"<Targets of {self.rules.name} up to {self.up_to}>"


def _capped(target: int, states: States) -> int:
    """The target, or the first of the scores that are all out of reach."""
    return min(whole_number(target, "the target", 0), states.highest_score + 1)


def _distribution(chances: Chances, card: Card, target: int, threads: int | None) -> Distribution:
    what = f"the distribution when playing for {target} in {card.rules.name}"
    return goal_distribution(chances, card, what, shift=-target, threads=threads)


def _solve(states: States, first: int, last: int, threads: int | None, *, keep_all: bool) -> Chances:
    def plan(states: States, up_to: int) -> Chances:
        return Chances(states, _REACH_ZERO, range(states.root.total - up_to, states.root.total - first + 1))

    def is_too_large(up_to: int) -> bool:
        return not fits_in_memory(plan(states, up_to).lengths, keep_all=keep_all)

    def remedy() -> str:
        # Suggest a little less than fits now, since free memory varies.
        fitting = (first + bisect_left(range(first, last), True, key=is_too_large)) * 9 // 10
        card = later_card(states.root, lambda card: plan(States(card), last).lengths, keep_all=keep_all)
        if fitting > max(first, states.root.total):
            return f"up_to={fitting} (--up-to {fitting} in a command) would fit. {card}"
        return card

    chances, what = plan(states, last), f"the targets up to {last} in {states.rules.name}"
    require_memory(chances.lengths, what, keep_all=keep_all, remedy=remedy)
    chances.solve(what, threads=threads, keep_all=keep_all)
    return chances
