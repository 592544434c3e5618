"""Putting draws to a rule, and checking its answers. Both the exact count and the simulator ask through here.

Most rules read few of a draw's fields, and draws that differ only in the others need be asked about only once. So the
draws first differ only in their marked numbers. If the rule reads another field, the work starts again with that too.
"""

import math
from collections.abc import Callable
from dataclasses import astuple, fields
from typing import Any, NamedTuple, TypeVar

import numpy as np

from davinci_math.counting.endings import Fall, TooManyOutcomesError
from davinci_math.counting.spin_law import MAX_SPINS, Multiplier, PayColumn, Paying, checked_multiplier
from davinci_math.games.draw import Draw
from davinci_math.games.rule import Rule, overrides
from davinci_math.games.wheel import wheel_weights
from exact_odds.errors import InputError
from exact_odds.inputs import shown, whole_number

MAX_DRAWS = 10**6
"""The most draws that a rule may tell apart."""

T = TypeVar("T")
_FIELDS = tuple(field.name for field in fields(Draw))
_ABOUT_THE_PICKS = {"first_ball_caught", "last_ball_caught", "pays"}


class FaultyRuleError(InputError):
    """A rule that fails, gives what no rule may give, or contradicts itself."""


class _StartAgainError(Exception):
    """The rule has read a field in which the draws did not yet differ."""


class Answer(NamedTuple):
    """All that a rule says of a finished draw."""

    multiplier: Multiplier
    spins: int
    column: PayColumn
    prize: Multiplier


class Questioner:
    """Asks a rule about its paid spins, or its free spins, for a table of these picks and paying catches."""

    def __init__(self, rule: Rule, free_spin: bool, picks: int, paying: Paying) -> None:
        self.rule, self.free_spin = rule, free_spin
        self.varied = {"marked", "free_spin"}
        """The fields in which the draws differ. The rule has read no other."""
        self.wheel: dict[Any, int] = {None: 1}
        self._picks, self._paying = picks, paying
        self._has_prize = overrides(type(rule), "prize")
        self._read: set[str] = set()
        self._watched = _watched_draw(self._read)
        self._checked: dict[object, tuple[Multiplier, int]] = {}

    @property
    def groups(self) -> tuple[int, ...]:
        """The sizes of the groups that the rule tells apart: the picks (0 until it reads them), then those marked."""
        return self._picks if "catches" in self.varied else 0, *self.rule.marked_groups

    @property
    def kinds_of_draw(self) -> int:
        """How many draws the rule is known to tell apart."""
        ends = len(self.varied & {"first_ball_caught", "last_ball_caught"})
        return math.prod(size + 1 for size in self.groups) * len(self.wheel) * (1 << ends)

    def settle(self, work: Callable[[], T]) -> T:
        """The result of some work, from its first run in which the rule reads only fields that are varied."""
        while True:
            if (draws := self.kinds_of_draw) > MAX_DRAWS:
                raise TooManyOutcomesError(f"it tells {draws:,} kinds of draw apart, and the most is {MAX_DRAWS:,}")
            try:
                return work()
            except _StartAgainError:
                self._vary_what_was_read()

    def draw(self, fall: Fall, wheel: Any) -> Draw:
        """The draw as the rule sees it."""
        column = self._column(fall, wheel) if "pays" in self.varied else "pays"
        return self._in_column(fall, wheel, column)

    def answer(self, fall: Fall, wheel: Any) -> Answer:
        """What a finished draw wins."""
        column = self._column(fall, wheel)
        draw = self._in_column(fall, wheel, column)
        multiplier, spins = self._ask("judge", draw, self._multiplier_and_spins)
        return Answer(multiplier, spins, column, self._ask("prize", draw, _cash) if self._has_prize else 0)

    def further_balls(self, fall: Fall, wheel: Any) -> int:
        """All the balls beyond `drawn` that a draw has earned."""
        return self._ask("further_balls", self.draw(fall, wheel), self._balls)

    def _column(self, fall: Fall, wheel: Any) -> PayColumn:
        if "bonus_pays" not in self._paying:
            return "pays"
        is_bonus = self._ask("uses_bonus_pays", self._in_column(fall, wheel, "pays"), _yes_or_no)
        return "bonus_pays" if is_bonus else "pays"

    def _in_column(self, fall: Fall, wheel: Any, column: PayColumn) -> Draw:
        draw = object.__new__(self._watched)
        known, varied = vars(draw), self.varied
        known["marked"], known["free_spin"] = fall.hits[1:], self.free_spin
        if "wheel" in varied:
            known["wheel"] = wheel
        if "catches" in varied:
            known["catches"] = fall.hits[0]
        if "first_ball_caught" in varied:
            known["first_ball_caught"] = fall.first_caught
        if "last_ball_caught" in varied:
            known["last_ball_caught"] = fall.last_caught
        if "pays" in varied:
            known["pays"] = fall.hits[0] in self._paying[column]
        return draw

    def _vary_what_was_read(self) -> None:
        if self._read <= self.varied:
            raise FaultyRuleError(f"the rule of {self.rule.title} reads a draw that it kept from an earlier call")
        if "wheel" in self._read:
            if not hasattr(self.rule, "wheel"):
                raise FaultyRuleError(f"the rule of {self.rule.title} reads draw.wheel, but the game has no wheel")
            self.wheel = wheel_weights(self.rule.wheel)
        self.varied |= self._read
        self._read.clear()
        if self.varied & _ABOUT_THE_PICKS:
            self.varied.add("catches")

    def _ask(self, method: str, draw: Draw, check: Callable[[Any], T]) -> T:
        try:
            return check(getattr(self.rule, method)(draw))
        except Exception as error:
            cause = str(error) if isinstance(error, InputError) else f"it raised {type(error).__name__}: {error}"
            raise FaultyRuleError(f"{type(self.rule).__name__}.{method}, given {described(draw)}: {cause}") from error
        finally:
            if self._read:  # neither an answer nor a failure counts if it rests on a stand-in
                raise _StartAgainError

    def _multiplier_and_spins(self, answer: Any) -> tuple[Multiplier, int]:
        if not isinstance(answer, tuple | list) or len(answer) != 2:
            raise InputError(
                f"it must give the multiplier and the free spins awarded, as in (2, 0), not {shown(answer)}"
            )
        if (pair := tuple(answer)) not in self._checked:
            multiplier, spins = map(_number, pair)
            self._checked[pair] = (
                checked_multiplier(multiplier, "the multiplier"),
                whole_number(spins, "the free spins awarded", 0, MAX_SPINS),
            )
        return self._checked[pair]

    def _balls(self, answer: Any) -> int:
        balls, left = whole_number(_number(answer), "the further balls", 0), self.rule.pool - self.rule.drawn
        if balls > left:
            raise InputError(f"the spin would run out of balls: it earns {balls:,} more, and {left:,} are left")
        return balls


class _StandIn:
    """A field that a draw lacks. Reading it gives a stand-in, and is noted."""

    def __init__(self, name: str, read: set[str]) -> None:
        self._name, self._read = name, read

    def __get__(self, draw: object, kind: type) -> int:
        self._read.add(self._name)
        return 0


def _watched_draw(read: set[str]) -> type[Draw]:
    """A kind of `Draw` that may lack fields, and adds the name of any such field that is read to the set."""

    def equals(draw: Draw, other: object) -> bool:
        return isinstance(other, Draw) and astuple(draw) == astuple(other)

    stand_ins = {name: _StandIn(name, read) for name in _FIELDS}
    return type("Draw", (Draw,), {**stand_ins, "__eq__": equals, "__hash__": Draw.__hash__})


def described(draw: Draw) -> str:
    """A draw with the fields that it has."""
    return f"Draw({', '.join(f'{name}={value!r}' for name, value in vars(draw).items())})"


def _number(answer: Any) -> Any:
    """A rule may count in truth values, as in `draw.pays and 3`."""
    return int(answer) if isinstance(answer, bool | np.bool_) else answer


def _cash(answer: Any) -> Multiplier:
    return checked_multiplier(_number(answer), "the prize")


def _yes_or_no(answer: Any) -> bool:
    if answer not in (True, False):
        raise InputError(f"it must give True or False, not {shown(answer)}")
    return bool(answer)
