"""A keno game: a rule, with its name and the distributions that follow from it."""

import inspect
from collections.abc import Callable
from dataclasses import MISSING, dataclass, fields
from typing import Any, ClassVar, NamedTuple, Protocol

from davinci_math.counting.spin_law import MAX_PICKS, MAX_SPINS, Paying, SpinLaw
from davinci_math.games.field_text import setting
from davinci_math.games.origin import GameOrigin, origin_of
from davinci_math.games.outcome_counts import SpinCounts, count
from davinci_math.games.questions import FaultyRuleError, Questioner
from davinci_math.games.rule import Rule, overrides
from exact_odds.distribution import Distribution, tally
from exact_odds.errors import InputError
from exact_odds.inputs import shown, whole_number
from exact_odds.lazy import cached_property

MAX_POOL = 100_000

_NO_LONGER_READ = {
    "outcomes": "Delete it, and state the rule as judge(self, draw), which gives the multiplier and the free spins.",
    "awards_need_a_win": "Delete it. To award only on a paying draw, let judge give `spins if draw.pays else 0`.",
}


class Table(Protocol):
    """What a game sees of a `PayTable`: which catches pay, and never how much."""

    @property
    def picks(self) -> int: ...
    @property
    def paying_catches(self) -> Paying: ...
    @property
    def label(self) -> str: ...


@dataclass(frozen=True, kw_only=True)
class KenoGame(Rule):
    """The base of every game. A game is a frozen dataclass with a method `judge`.

    Its exact odds are counted from that, and the simulator plays it. It may also have `prize`, `marked_groups`,
    `further_balls`, `uses_bonus_pays`, and a `wheel` of `{value: weight}`. One whose free spins can award more needs a
    field `max_spins`: the most that a bonus plays.

    Args:
        pool: The numbers on the board.
        drawn: The balls drawn.

    Example:
        >>> import davinci_math as dv
        >>> class FirstBall(dv.KenoGame):
        ...     def judge(self, draw):
        ...         return (3 if draw.first_ball_caught else 1), 0
        >>> dv.analyze(dv.PayTable(1, [3]), game=FirstBall()).total_return
        0.825
    """

    usual_picks: ClassVar[range] = range(1, MAX_PICKS + 1)
    """The picks that the real game offers. Others are analysed all the same."""
    _origin: ClassVar[GameOrigin | None] = None
    _docstring: ClassVar[str | None] = None

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if cls.__module__.startswith(f"{__package__}."):
            return
        cls._origin = origin_of(cls)
        if "_docstring" not in vars(cls):  # dataclass makes a missing one up, and with slots makes the class again
            cls._docstring = cls.__doc__
        titled = next(kind for kind in cls.__mro__ if "title" in vars(kind))
        if titled is not cls and issubclass(titled, KenoGame) and isinstance(vars(titled)["title"], str):
            cls.title = cls.__name__  # type: ignore[assignment, method-assign]  # another rule is another game

    def __post_init__(self) -> None:
        self._check("pool", 1, MAX_POOL)
        self._check("drawn", 1, MAX_POOL)
        if self.drawn > self.pool:
            raise InputError(f"cannot draw {self.drawn:,} balls from a pool of {self.pool:,}")
        self._check_rule()
        for declared in fields(self):
            written = getattr(type(self), declared.name, declared.default)
            if declared.default is not MISSING and not hasattr(written, "__get__") and written != declared.default:
                raise InputError(
                    f"{type(self).__name__} sets {declared.name} = {shown(written)}, which would have no effect. "
                    "Annotate it with a type, and put @dataclass(frozen=True, kw_only=True) on the class."
                )

    # What follows from the rule

    def spin_law(self, table: Table, *, free_spin: bool = False) -> SpinLaw:
        """The joint distribution of one spin.

        Args:
            table: A pay table. Only its picks matter, and in some games which catches pay.
            free_spin: Whether the spin is free.

        Returns:
            `{(catches, multiplier, free spins awarded): probability}`.

        Example:
            >>> import davinci_math as dv
            >>> dv.PowerKeno().spin_law(dv.PayTable(1, [3]))
            {(0, 1, 0): 0.75, (1, 1, 0): 0.2375, (1, 4, 0): 0.0125}
        """
        if not hasattr(table, "paying_catches"):
            raise InputError(f'expected a PayTable, such as PayTable(4, "1,5,55"), not {shown(table)}')
        self._check_picks(table.picks)
        return self._counts.distribution(bool(free_spin), table.picks, table.paying_catches)

    def catches(self, picks: int | Table, *, free_spin: bool = False) -> Distribution:
        """The distribution of the number of picks caught.

        Args:
            picks: The numbers picked, or a pay table. Give a table where a win earns further balls.
            free_spin: Whether the spin is free.

        Returns:
            The exact distribution.

        Example:
            >>> import davinci_math as dv
            >>> dv.SpotKeno().catches(4).pmf(4).as_ratio()
            '969/316316'
        """
        if hasattr(picks, "paying_catches"):
            spin = self.spin_law(picks, free_spin=free_spin)  # type: ignore[arg-type]
            return tally(((catches, chance) for (catches, _, _), chance in spin.items()), "catches")
        self._check_picks(picks := whole_number(picks, "picks", 1, MAX_PICKS))
        counts = count(Questioner(self, bool(free_spin), picks, _all_paying(picks)), lambda fall, wheel: None)
        if "pays" in counts.read:
            raise InputError(f"in {self.title} this depends on which catches pay, so it needs a PayTable")
        return tally(((catches, weight) for (_, catches), weight in counts.with_catches(picks).items()), "catches")

    def sees_pays(self, picks: int) -> bool:
        """Whether the odds of a spin depend on which catches pay. They never depend on how much.

        Args:
            picks: The numbers picked.

        Returns:
            True if the rule reads `draw.pays`.

        Example:
            >>> import davinci_math as dv
            >>> dv.Cleopatra().sees_pays(4), dv.DaVinci().sees_pays(4)
            (True, False)
        """
        self._check_picks(picks)
        paying = _all_paying(picks, two_columns=overrides(type(self), "uses_bonus_pays"))
        try:
            if "pays" in self._counts.counts(False, picks, paying).read:
                return True
            has_bonus = self._counts.distribution(False, picks, paying).award_chance > 0
            return has_bonus and "pays" in self._counts.counts(True, picks, paying).read
        except FaultyRuleError:  # perhaps only because these are not its pays; a real table will show any real fault
            return True

    def check_table(self, table: Table) -> None:
        """Refuse a table that has too many picks, lacks a column that the game pays, or has one that it never pays.

        Args:
            table: The pay table.

        Example:
            >>> import davinci_math as dv
            >>> dv.SpotKeno(pool=5, drawn=2).check_table(dv.PayTable(6, [100]))
            Traceback (most recent call last):
            exact_odds.errors.InputError: a pool of 5 has no room for 6 picks
        """
        self._check_picks(table.picks)
        if "bonus_pays" not in table.paying_catches:
            if overrides(type(self), "uses_bonus_pays"):
                raise InputError(
                    f"{self.title} pays from a second column, and {table.label} has none. Give the table bonus_pays."
                )
        elif not any(spin.from_bonus_pays for spin in spins_in_play(self, table)):
            raise InputError(
                f"{table.label} has bonus_pays, which {self.title} never pays. Leave them out, or choose a game "
                "with free spins or with a second column, such as Bulls-Eye."
            )

    # How it is named

    @property
    def origin(self) -> GameOrigin | None:
        """The class, file and SHA-256 of a user's game; None for a game of this library."""
        return self._origin

    @property
    def rules(self) -> str:
        """The rules in words. For a user's game they are its docstring."""
        return naming_of(self).rules

    @property
    def parameters(self) -> dict[str, Any]:
        """The game's fields, by name."""
        return {declared.name: getattr(self, declared.name) for declared in fields(self)}

    def __str__(self) -> str:
        settings, _, origin = naming_of(self)
        named = f"{self.title} ({', '.join(f'{name} {text}' for name, text in settings.items())})"
        return named if origin is None else f"{named}\nA user's game: {origin}"

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("_counts", "_marked_numbers")}

    def _settings(self) -> dict[str, str]:
        return {name.replace("_", " "): setting(value) for name, value in self.parameters.items()}

    def _in_words(self) -> str:
        return "The win is the pay for the number of picks caught."

    @cached_property
    def _counts(self) -> SpinCounts:
        self._check_rule()  # a game that comes out of a pickle has not been checked
        return SpinCounts(self)

    @cached_property
    def _marked_numbers(self) -> int:
        groups = self.marked_groups
        if not isinstance(groups, tuple | list) or not all(isinstance(size, int) and size >= 0 for size in groups):
            raise InputError(f"marked_groups must list the size of each group, as in (3,), not {shown(groups)}")
        return sum(groups)

    def _of_marked(self, figure: Callable[[tuple[int, ...]], int], free_spin: bool, label: str) -> Distribution:
        """The distribution of a figure that follows from the marked numbers drawn."""
        counts = count(Questioner(self, bool(free_spin), 1, _all_paying(1)), lambda fall, _: figure(fall.hits[1:]))
        self._need_no_table(counts.read)
        return tally(((answer, weight) for (answer, _, _), weight in counts.weights.items()), label)

    def _spin_of_any_table(self, free_spin: bool) -> SpinLaw:
        """A spin of pick 1, if its multipliers and awards are those of every table."""
        self._need_no_table(self._counts.counts(bool(free_spin), 1, _all_paying(1)).read)
        return self._counts.distribution(bool(free_spin), 1, _all_paying(1))

    def _need_no_table(self, read: frozenset[str]) -> None:
        if "catches" in read:
            raise InputError(f"in {self.title} this depends on the table. Use spin_law(table), or analyze.")

    def _check_rule(self) -> None:
        for name, remedy in _NO_LONGER_READ.items():
            if hasattr(self, name):
                raise InputError(f"{type(self).__name__} states {name}, which is no part of a rule. {remedy}")
        if not overrides(type(self), "judge"):
            raise InputError(f"{type(self).__name__} has no rule. Give it a method judge(self, draw).")

    def _check_picks(self, picks: int) -> None:
        if picks + (marked := self._marked_numbers) > self.pool:
            beside = f" beside the game's {marked} marked numbers" if marked else ""
            raise InputError(f"a pool of {self.pool:,} has no room for {picks} picks{beside}")

    def _check(self, name: str, low: int, high: int) -> None:
        """Replace a field by the plain `int` that it is, or refuse it."""
        object.__setattr__(self, name, whole_number(getattr(self, name), name, low, high))


def spins_in_play(game: KenoGame, table: Table) -> list[SpinLaw]:
    """The paid spin, and the free spin if one can be awarded."""
    paid = game.spin_law(table)
    return [paid, game.spin_law(table, free_spin=True)] if paid.award_chance else [paid]


def spin_cap(game: KenoGame, largest_award: int, retriggers: bool) -> int:
    """The most free spins that a bonus plays."""
    if (cap := getattr(game, "max_spins", None)) is not None:
        return whole_number(cap, "max_spins", 1, MAX_SPINS)
    if retriggers:
        raise InputError(f"the free spins of {game.title} can award more, so the game needs a field max_spins")
    return max(largest_award, 1)


class Naming(NamedTuple):
    """How outputs name a game: its fields as text, its rules in words, and where a user's game came from."""

    settings: dict[str, str]
    rules: str
    origin: GameOrigin | None


def naming_of(game: KenoGame) -> Naming:
    """Outputs ask here and not the game, since a user's class may have a field `rules` or `origin` of its own."""
    if game._origin is None:
        rules = f"{game.drawn:,} of {game.pool:,} numbers are drawn. {game._in_words()}"
    else:
        rules = inspect.cleandoc(game._docstring or f"{type(game).__name__} has no docstring. Its rules are its code.")
    return Naming(game._settings(), rules, game._origin)


def _all_paying(picks: int, *, two_columns: bool = False) -> Paying:
    """A stand-in for any table. What a rule does without reading `draw.pays` it does for them all."""
    catches = frozenset(range(picks + 1))
    return {"pays": catches, "bonus_pays": catches} if two_columns else {"pays": catches}
