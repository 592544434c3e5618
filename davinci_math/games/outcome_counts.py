"""The exact count of what a rule says, over every way in which the balls can fall."""

import contextlib
import math
import random
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import cycle, islice
from typing import Any, Generic, TypeVar

from davinci_math.counting.endings import (
    Ending,
    Fall,
    TooManyOutcomesError,
    by_hitting_time,
    catch_weights,
    stage_by_stage,
)
from davinci_math.counting.spin_law import Paying, SpinLaw, SpinResult
from davinci_math.games.questions import Answer, FaultyRuleError, Questioner, described
from davinci_math.games.rule import Rule, overrides
from exact_odds.inputs import whole_number
from exact_odds.progress import task

MAX_ADDITIONS = 4 * 10**8
"""The most work in counting further balls stage by stage."""
_ASKED_AGAIN = 32
_SCOUTED_SHARE = 100

T = TypeVar("T")
Question = Callable[[Fall, Any], T]
"""Something to know of a finished draw, from how its balls fell and where its wheel stopped."""


@dataclass(frozen=True)
class Counts(Generic[T]):
    """The weight of each (answer, catches, unmarked balls drawn), and the fields of a draw that the rule read.

    If the rule never read the catches, they are all 0 here, and the counts serve any number of picks.
    """

    weights: Counter[tuple[T, int, int]]
    unmarked: int
    read: frozenset[str]

    def with_catches(self, picks: int) -> Counter[tuple[T, int]]:
        """The weight of each (answer, catches)."""
        joint: Counter[tuple[T, int]] = Counter()
        shares: dict[int, list[int]] = {}
        for (answer, catches, balls), weight in self.weights.items():
            if "catches" in self.read:
                joint[answer, catches] += weight
                continue
            if balls not in shares:
                shares[balls] = catch_weights(self.unmarked, balls, picks)
            for caught, share in enumerate(shares[balls]):
                joint[answer, caught] += weight * share
        return +joint


class SpinCounts:
    """One rule's counts, each made once. Tables share them as far as the rule cannot tell the tables apart."""

    def __init__(self, rule: Rule) -> None:
        self._rule = rule
        self._counts: dict[object, Counts[Answer]] = {}
        self._distributions: dict[object, SpinLaw] = {}
        self._parts: dict[object, SpinLaw] = {}

    def counts(self, free_spin: bool, picks: int, paying: Paying) -> Counts[Answer]:
        """The rule's answers, counted."""
        any_table = (free_spin, len(paying))
        any_pays = (*any_table, picks)
        this_table = (*any_pays, *paying.values())
        for key in (any_table, any_pays, this_table):
            if key in self._counts:
                return self._counts[key]
        questioner = Questioner(self._rule, free_spin, picks, paying)
        counts = count(questioner, questioner.answer)
        key = this_table if "pays" in counts.read else any_pays if "catches" in counts.read else any_table
        return self._counts.setdefault(key, counts)

    def distribution(self, free_spin: bool, picks: int, paying: Paying) -> SpinLaw:
        """The joint distribution of a spin's result and its award."""
        any_pays = (free_spin, len(paying), picks)
        this_table = (*any_pays, *paying.values())
        if spin := self._distributions.get(any_pays) or self._distributions.get(this_table):
            return spin
        # Unless the pays decide further balls, the outcomes with c catches depend only on whether c pays.
        parts = [(*any_pays, c, *(c in column for column in paying.values())) for c in range(picks + 1)]
        if all(part in self._parts for part in parts):
            return self._distributions.setdefault(this_table, _joined([self._parts[part] for part in parts]))
        counts = self.counts(free_spin, picks, paying)
        spin = SpinLaw.from_weights(
            {
                (SpinResult(catches, answer.multiplier, answer.column, answer.prize), answer.spins): weight
                for (answer, catches), weight in counts.with_catches(picks).items()
            }
        )
        if "pays" in counts.read and not overrides(type(self._rule), "further_balls"):
            self._parts |= dict.fromkeys(parts, spin)
        return self._distributions.setdefault(this_table if "pays" in counts.read else any_pays, spin)


def _joined(spins: list[SpinLaw]) -> SpinLaw:
    """The distribution that has its outcomes with c catches from `spins[c]`."""
    total = math.lcm(*(spin.total for spin in spins))
    return SpinLaw.from_weights(
        {
            outcome: weight * total // spin.total
            for catches, spin in enumerate(spins)
            for outcome, weight in spin.weights.items()
            if outcome[0].catches == catches
        }
    )


def count(questioner: Questioner, question: Question[T]) -> Counts[T]:
    """Put a question to every draw with which a spin can end."""
    rule = questioner.rule

    def count_once() -> Counts[T]:
        _scout(questioner, question)
        weights: Counter[tuple[T, int, int]] = Counter()
        answers: dict[tuple[Fall, Any], T] = {}
        for wheel, share in questioner.wheel.items():
            for fall, balls, weight in _endings(questioner, wheel):
                if (fall, wheel) not in answers:
                    answers[fall, wheel] = question(fall, wheel)
                catches, *marked = fall.hits
                weights[answers[fall, wheel], catches, balls - sum(marked)] += weight * share
        _check_steady(questioner, question, answers)
        return Counts(weights, rule.pool - sum(rule.marked_groups), frozenset(questioner.varied))

    try:
        with task("Counting the rule's outcomes"):
            return questioner.settle(count_once)
    except TooManyOutcomesError as error:
        raise TooManyOutcomesError(
            f"the rule of {rule.title} has too many outcomes to count: {error}. Use fewer or smaller marked groups."
        ) from None


def _scout(questioner: Questioner, question: Question[object]) -> None:
    """Try a sprinkling of draws, so that a field which the rule seldom reads is found before a long count."""
    if tries := questioner.kinds_of_draw // _SCOUTED_SHARE:
        choose, groups, stops = random.Random(0).choice, questioner.groups, list(questioner.wheel)
        for _ in range(tries):
            hits = tuple(choose(range(size + 1)) for size in groups)
            fall, wheel = Fall(hits, choose((False, True)), choose((False, True))), choose(stops)
            with contextlib.suppress(FaultyRuleError):  # the draw may be one that cannot happen
                questioner.further_balls(fall, wheel)
                question(fall, wheel)


def _endings(questioner: Questioner, wheel: Any) -> Iterator[Ending]:
    rule, groups = questioner.rule, questioner.groups
    first, last = "first_ball_caught" in questioner.varied, "last_ball_caught" in questioner.varied
    if not (first or last or overrides(type(rule), "further_balls")):
        questioner.further_balls(Fall((0, *groups[1:])), wheel)  # refuses a spin that could run out of balls
        balls_per_mark = whole_number(rule.balls_per_mark, "balls_per_mark", 0) if questioner.free_spin else 0
        return by_hitting_time(rule.pool, rule.drawn, groups, balls_per_mark)
    return stage_by_stage(
        rule.pool,
        rule.drawn,
        groups,
        lambda fall: questioner.further_balls(fall, wheel),
        tell_first=first,
        tell_last=last,
        most_additions=MAX_ADDITIONS // len(questioner.wheel),
    )


def _check_steady(questioner: Questioner, question: Question[T], answers: dict[tuple[Fall, Any], T]) -> None:
    """Ask about some draws again. A rule that throws its own dice, or remembers, would be counted by one whim."""
    spread = list(answers.items())[:: len(answers) // _ASKED_AGAIN + 1]
    for (fall, wheel), answer in islice(cycle(spread), _ASKED_AGAIN):
        if question(fall, wheel) != answer:
            draw = described(questioner.draw(fall, wheel))
            raise FaultyRuleError(
                f"the rule of {questioner.rule.title} gave two answers for {draw}. It must depend on the draw alone: "
                "for more chance, give the game a wheel."
            )
