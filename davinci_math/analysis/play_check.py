"""Is this machine broken? The chance that fair play pays as much, or as little, as was paid."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from davinci_math.amounts import Amount, amount
from davinci_math.analysis.analysis import Analysis, analyze, tails_of, under_round_cap
from davinci_math.distributions.approximate import Approximate, UpperBound
from davinci_math.distributions.interval import ReturnInterval, central_interval
from davinci_math.distributions.sums import MAX_PLAYS, Tails
from davinci_math.games import GameChoice, KenoGame
from davinci_math.tickets.played import Played, checked_played
from exact_odds.distribution import Distribution
from exact_odds.errors import InputError
from exact_odds.fraction import Exact
from exact_odds.frozen import FrozenDict
from exact_odds.inputs import shown, whole_number
from exact_odds.lazy import cached_property

MAX_MIX = 200
"""The most different tables in one check."""
_LABEL = "amount paid"

Plays = Mapping[Any, int] | Iterable[tuple[Played, int]]


@dataclass(frozen=True)
class PlayCheck:
    """How an amount paid compares with fair play, as `check_play` gives it.

    Attributes:
        paid: The sum of all wins.
        staked: The sum of all bets.
        expected_paid: What fair play pays on average.
        chance_at_least: The chance of paying at least `paid`. It is an `UpperBound` if it is below `error_bound`.
        chance_at_most: The chance of paying at most `paid`, likewise.
        error_bound: How far either chance may be off.
        approximation: None, or what makes the chances approximate.

    Example:
        >>> import davinci_math as dv
        >>> check = dv.check_play({dv.PayTable(1, [3]): 100}, paid=105, game="spot")
        >>> check.observed_return, check.expected_return
        (1.05, 0.75)
    """

    played: tuple[tuple[Analysis[Played], int], ...] = field(repr=False)
    paid: Exact
    staked: Exact
    expected_paid: Exact | Approximate
    chance_at_least: float
    chance_at_most: float
    error_bound: float
    approximation: str | None

    @property
    def plays(self) -> FrozenDict[Played, int]:
        """`{table: rounds}`."""
        return FrozenDict((analysis.table, rounds) for analysis, rounds in self.played)

    @property
    def game(self) -> KenoGame | None:
        """The game played; None if the tables are of several."""
        first, *others = (analysis.game for analysis, _ in self.played)
        return first if all(other == first for other in others) else None

    @property
    def observed_return(self) -> Exact:
        """What was paid, per unit staked."""
        return Exact(self.paid / self.staked)

    @property
    def expected_return(self) -> Exact | Approximate:
        """The return of the mix: exact, if that of each table is."""
        if isinstance(self.expected_paid, Approximate):
            return under_round_cap(self.expected_paid / self.staked, self.expected_paid.error_bound / self.staked)
        return Exact(self.expected_paid / self.staked)

    @property
    def law(self) -> Distribution:
        """The whole distribution of the amount paid."""
        return self._tails.whole().noticed().distribution

    def return_interval(self, *, confidence: float = 0.95) -> ReturnInterval:
        """The central range of the return of all the rounds played.

        Args:
            confidence: The chance that the range holds.

        Returns:
            The quantiles that leave half the rest on each side.

        Example:
            >>> import davinci_math as dv
            >>> check = dv.check_play({dv.PayTable(1, [3]): 100}, paid=105, game="spot")
            >>> check.return_interval()
            ReturnInterval(low=0.51, high=1.02)
        """
        return central_interval(self._tails, confidence)

    def __getstate__(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @cached_property
    def _tails(self) -> Tails:
        return tails_of(self.played, _LABEL)


def check_play(plays: Plays, paid: Amount, *, game: GameChoice = None) -> PlayCheck:
    """The chances that fair play pays at least, and at most, what a machine paid.

    Args:
        plays: `{table or ticket: rounds}`. Pairs serve too, and may repeat a table. A jackpot's meter is held fixed.
        paid: The sum of all wins, in the tables' money.
        game: The game or its name, as in `analyze`.

    Returns:
        Both chances, with the expected amount and their error bound.

    Example:
        >>> import davinci_math as dv
        >>> check = dv.check_play({dv.PayTable(1, [3]): 100}, paid=105, game="spot")
        >>> round(check.chance_at_least, 4)
        0.0164
    """
    mix, money = _checked_mix(plays), amount(paid, "paid")
    analyses = [(analyze(table, game=game), rounds) for table, rounds in mix.items()]
    tails = tails_of(analyses, _LABEL)
    total = tails.up_to(money).noticed()
    error = total.error_at(money)

    def shown_as(chance: float) -> float:
        return chance if chance >= 2 * error else UpperBound(min(chance + error, 1))

    check = PlayCheck(
        played=tuple(analyses),
        paid=money,
        staked=Exact(tails.staked),
        expected_paid=_expected_paid(analyses),
        chance_at_least=shown_as(total.distribution.at_least(money)),
        chance_at_most=shown_as(total.distribution.cdf(money)),
        error_bound=min(2 * error, 1),  # doubled, so that a chance with no true digit is below it
        approximation=total.distribution.approximation,
    )
    vars(check)["_tails"] = tails
    return check


def _expected_paid(analyses: list[tuple[Analysis[Played], int]]) -> Exact | Approximate:
    stakes = [(analysis, analysis.table.bet * rounds) for analysis, rounds in analyses]
    expected = sum(analysis.total_return * staked for analysis, staked in stakes)
    if isinstance(expected, float):
        return under_round_cap(expected, sum(analysis.return_error_bound * staked for analysis, staked in stakes))
    return Exact(expected)


def _checked_mix(plays: Plays) -> FrozenDict[Played, int]:
    try:
        pairs = [(table, rounds) for table, rounds in (plays.items() if hasattr(plays, "items") else plays)]
    except (TypeError, ValueError):
        raise InputError(f"the plays must be {{table: rounds}}, not {shown(plays)}") from None
    mix: Counter[Played] = Counter()
    for table, rounds in pairs:
        mix[checked_played(table)] += whole_number(rounds, f"the plays of {table.label}", 0, MAX_PLAYS)
    mix = +mix
    if not mix:
        raise InputError("the mix holds no plays. Give at least one table with its rounds, as in {table: 40_000}.")
    if mix.total() > MAX_PLAYS:
        raise InputError(f"a check takes at most {MAX_PLAYS:,} rounds in all, not {mix.total():,}")
    if len(mix) > MAX_MIX:
        raise InputError(f"a check takes at most {MAX_MIX} different tables, not {len(mix):,}")
    return FrozenDict(mix)
