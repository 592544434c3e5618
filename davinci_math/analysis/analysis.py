"""The odds of a pay table or a ticket in a game: returns, distributions of wins, and risk."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, fields
from fractions import Fraction
from functools import lru_cache
from statistics import NormalDist
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from davinci_math.amounts import Amount, amount
from davinci_math.analysis.progressive import JackpotFigures, jackpot_figures
from davinci_math.analysis.records import detail_of, html_of, share_rows, whole_row
from davinci_math.analysis.spins import RoundSpins, return_row
from davinci_math.analysis.ticket_round import TicketRound
from davinci_math.counting.queue import Queue, Ratio
from davinci_math.distributions.approximate import Approximate, bound_text
from davinci_math.distributions.interval import ReturnInterval, central_interval, half_the_rest, interval_of
from davinci_math.distributions.rounds import Round
from davinci_math.distributions.ruin import MAX_RUIN_PLAYS, ruin_chance
from davinci_math.distributions.sums import MAX_PLAYS, Tails, bonus_total, total_win
from davinci_math.distributions.sums.capped_moments import RETURN_ERROR, Moments, return_moments
from davinci_math.games import GameChoice, KenoGame
from davinci_math.pay_table import PayTable, game_of
from davinci_math.tickets.played import Played, ticket_game
from davinci_math.tickets.ticket import Ticket
from exact_odds.distribution import Distribution
from exact_odds.errors import InputError, warn
from exact_odds.fraction import Exact, amount_text
from exact_odds.frames import frame
from exact_odds.inputs import one_of, open_probability, whole_number
from exact_odds.json_values import json_value
from exact_odds.lazy import cached_property

if TYPE_CHECKING:
    import pandas as pd
    import typing_extensions

    P = typing_extensions.TypeVar("P", bound=Played, covariant=True, default=PayTable)
else:
    P = TypeVar("P")  # it takes a default only from Python 3.13
T = TypeVar("T", bound=Played)


def analyze(table: T, *, game: GameChoice = None) -> Analysis[T]:
    """The exact odds of a pay table or a ticket: its return to player (RTP), hit frequency, volatility and risk.

    Args:
        table: The pay table, or a `Ticket`.
        game: A game, or a name such as `"caveman"`. It fills in what the table leaves open, and is refused if it
            contradicts the table's own game. If neither names one, the game is Da Vinci Diamonds Keno, or for a ticket
            spot keno.

    Returns:
        An `Analysis`, which computes each figure when it is first asked for.

    Example:
        >>> import davinci_math as dv
        >>> dv.analyze(dv.PayTable(4, "1,5,55")).total_return
        0.948493692484...
        >>> f"{dv.analyze(dv.PayTable(4, '1,5,72'), game='spot').total_return:.2%}"
        '64.94%'
    """
    if isinstance(table, Ticket):
        return Analysis(table, ticket_game(table, game))
    played = game_of(table, game)
    played.check_table(table)
    if table.source and table.source.unclear_cap:
        _check_the_cap_means_one_thing(Analysis(table, played))
    return Analysis(table, played)


@dataclass(frozen=True, repr=False)
class Analysis(Generic[P]):
    """The odds of a pay table or a ticket, as `analyze` gives them. Each figure is computed when first asked for.

    What is named `win` or `bankroll` is in the table's own money; what is named `return` is per unit bet.

    With `max_round_win` and free spins, what depends on the sum of the spins cannot be exact. It is an `Approximate`.
    If a ticket's whole distribution is out of reach, what needs more than its return and variance raises `InputError`.

    Attributes:
        table: The pay table or the ticket.
        game: The game played.

    Example:
        >>> import davinci_math as dv
        >>> a = dv.analyze(dv.PayTable(4, "1,5,72"), game="spot")
        >>> f"{a.total_return:.2%}, {a.hit_frequency:.2%} hits, at most {a.largest_win}"
        '64.94%, 25.89% hits, at most 72'
    """

    table: P
    game: KenoGame

    @cached_property
    def base_return(self) -> Exact:
        """The return of the paid spin."""
        return Exact(*self._spins.paid.mean_return())

    @cached_property
    def bonus_return(self) -> Exact | Any:
        """What the free spins add to the return: that of one, times the mean number played (Wald's identity).

        Under `max_round_win` they add only what the paid spin leaves room for.
        """
        return self._with_the_bonus((0, 1), (1, 1))

    @cached_property
    def total_return(self) -> Exact | Any:
        """The return of a whole round."""
        return self._with_the_bonus(self._spins.paid.mean_return(), (1, 1))

    @property
    def house_edge(self) -> Exact | Any:
        """What the house keeps of each unit bet."""
        won, staked = self._spins.paid.mean_return()
        return self._with_the_bonus((staked - won, staked), (-1, 1))

    @property
    def return_error_bound(self) -> float:
        """How far `bonus_return`, `total_return` and `house_edge` may be off: 0 where they are exact."""
        return self._capped.error if self._capped else 0.0

    @property
    def bonus_probability(self) -> Exact:
        """The chance that a paid spin awards free spins."""
        return self._spins.award_chance

    @property
    def mean_free_spins(self) -> Exact:
        """The mean number of free spins played per round, rounds without a bonus included."""
        return self._spins.queue.mean_spins

    @property
    def mean_bonus_win(self) -> Exact | Any:
        """The mean win of a bonus; 0 in a game without one."""
        bet, chance = self.table.bet, self.bonus_probability or 1
        return self._with_the_bonus((0, 1), (bet.numerator * chance.denominator, bet.denominator * chance.numerator))

    @cached_property
    def hit_frequency(self) -> float | Any:
        """The chance that a round wins anything: a float, or for a ticket an `Exact`."""
        return self._spins.hit_frequency()

    @cached_property
    def return_variance(self) -> float | Any:
        """The variance of one round's return: a float, or for a ticket an `Exact`."""
        if self._capped:
            if not self._capped.has_close_variance:
                self._notice("the variance", self._capped.square_error)
            return self._capped.variance
        return self._spins.return_variance()

    @property
    def return_std(self) -> float:
        """The standard deviation of one round's return."""
        return math.sqrt(self.return_variance)

    @cached_property
    def top_award_odds(self) -> Exact | float:
        """One in this many paid spins catches the highest pay; infinite if none does. A ticket's is its largest win."""
        return _one_in(*self._spins.paid.top_award[1])

    @cached_property
    def rounds_per_top_award(self) -> Exact | float:
        """The rounds for each spin, paid or free, that catches the highest pay of either; infinite if none does."""
        (paid_pay, paid), (free_pay, free) = self._spins.paid.top_award, self._spins.free.top_award
        paid, free = paid if paid_pay >= free_pay else (0, 1), free if free_pay >= paid_pay else (0, 1)
        return _rounds_for_each(paid, free, self._spins.queue)

    @property
    def largest_win(self) -> Exact:
        """The most that a paid spin or a ticket can win, with its multiplier, prize and jackpot."""
        return self._spins.paid.largest_win[0]

    @property
    def largest_win_odds(self) -> Exact:
        """One in this many paid spins wins `largest_win`."""
        return self._spins.paid.largest_win[1]

    @cached_property
    def prize_return(self) -> Exact | Any:
        """The part of `total_return` that cash prizes and the jackpot add to the pays."""
        spins = self._spins.without_cash()
        if not (self._capped and spins.capped):
            paid = self.base_return - Fraction(*spins.paid.mean_return())
            free = Fraction(*self._spins.free.mean_return()) - Fraction(*spins.free.mean_return())
            return Exact(paid + free * self.mean_free_spins)
        pays_alone = return_moments(spins.capped, self.table.bet)
        return under_round_cap(max(self.total_return - pays_alone.mean, 0), self._capped.error + pays_alone.error)

    @cached_property
    def jackpot(self) -> JackpotFigures | None:
        """The fixed return, break-even meter and long-run return of the jackpot. None without one."""
        return jackpot_figures(self.table, self.game, lambda played: Analysis(played, self.game).total_return)

    @cached_property
    def round_cap_chance(self) -> Exact | Approximate:
        """The chance that a round wins all of `max_round_win`; 0 without one."""
        if (cap := self.table.max_round_win) is None:
            return Exact(0)
        if not self._spins.capped:
            return Exact(self.base_win.pmf(cap))
        total = total_win([(self._spins.capped, 1)], "win of a round")
        return Approximate(total.distribution.pmf(cap), total.error_at(cap), total.distribution.approximation)

    @cached_property
    def base_win(self) -> Distribution:
        """The exact distribution of the paid spin's win."""
        return self._spins.paid.distribution("win of a paid spin")

    @cached_property
    def free_spin_win(self) -> Distribution:
        """The exact distribution of one free spin's own win."""
        return self._spins.free.distribution("win of a free spin")

    @cached_property
    def bonus_win(self) -> Distribution:
        """The distribution of what a bonus adds to the round's win, given a bonus; 0 in a game without one."""
        return bonus_total(self._spins.played, "win of a bonus").noticed().distribution

    @cached_property
    def round_win(self) -> Distribution:
        """The distribution of all that a round wins."""
        if not self.bonus_probability:
            return self._spins.paid.distribution("win of a round")
        return total_win([(self._spins.played, 1)], "win of a round").noticed().distribution

    @property
    def bonus_length(self) -> Distribution:
        """The exact distribution of the free spins played, given a bonus; 0 in a game without one."""
        return self._spins.queue.length

    def base_return_table(self, *, by: str = "win", fractions: bool = False) -> pd.DataFrame:
        """The paid spin's return table.

        Args:
            by: `"win"` for a row for each win, or `"catches"` for a row for each number of catches.
            fractions: Keep exact figures as `Exact`.

        Returns:
            The columns `win`, `probability`, `one_in` and `return`. By catches there are also `catches`, `pay` and any
            `bonus_pay`, and `win` is the mean win, multipliers included.

        Example:
            >>> import davinci_math as dv
            >>> a = dv.analyze(dv.PayTable(1, [3]), game="spot")
            >>> a.base_return_table()
               win  probability    one_in  return
            0  0.0         0.75  1.333333    0.00
            1  3.0         0.25  4.000000    0.75
        """
        return frame(self.base_return_rows(by=by), fractions=fractions)

    def base_return_rows(self, *, by: str = "win") -> list[dict[str, Any]]:
        """`base_return_table` as exact records, without pandas.

        Args:
            by: `"win"` for a row for each win, or `"catches"` for a row for each number of catches.

        Returns:
            A dict for each row.

        Example:
            >>> import davinci_math as dv
            >>> a = dv.analyze(dv.PayTable(1, [3]), game="spot")
            >>> a.base_return_rows()[-1]
            {'win': 3, 'probability': 0.25, 'one_in': 4, 'return': 0.75}
        """
        if one_of(by, ["win", "catches"], "grouping") == "catches":
            return self._spins.paid.rows_by_catches()
        bet = self.table.bet
        return [return_row(win, chance, bet) for win, chance in self.base_win.items()]

    def share_table(self, *, fractions: bool = False) -> pd.DataFrame:
        """What each card of a ticket, or each size of way, adds to the return.

        Args:
            fractions: Keep exact figures as `Exact`.

        Returns:
            A row for each card or size: a card's `numbers`, its `picks`, the `count` of such ways, the `bet`, `pays`
            and `own_return` of one, and their `share`. The shares add up to `total_return`.

        Example:
            >>> import davinci_math as dv
            >>> ticket = dv.Ticket.ways([1, 1], [dv.PayTable(1, [3]), dv.PayTable(2, [12])])
            >>> dv.analyze(ticket).share_table()[["picks", "count", "share"]].round(4).values.tolist()
            [[1.0, 2.0, 0.5], [2.0, 1.0, 0.2405]]
        """
        return frame(share_rows(self), fractions=fractions)

    def volatility_index(self, confidence: float = 0.90) -> float:
        """The volatility index of a PAR sheet.

        Args:
            confidence: The share of a normal curve that it spans.

        Returns:
            The two-sided normal z for that confidence, times `return_std`.

        Example:
            >>> import davinci_math as dv
            >>> a = dv.analyze(dv.PayTable(1, [3]), game="spot")
            >>> round(a.volatility_index() / a.return_std, 3)
            1.645
        """
        return -NormalDist().inv_cdf((1 - open_probability(confidence, "confidence")) / 2) * self.return_std

    def return_interval(self, plays: int, *, confidence: float = 0.95) -> ReturnInterval:
        """The central range of the return over many rounds, from its true distribution and not a normal curve.

        Args:
            plays: The rounds played, up to 10 million.
            confidence: The chance that the range holds.

        Returns:
            The quantiles that leave half the rest on each side.

        Example:
            >>> import davinci_math as dv
            >>> a = dv.analyze(dv.PayTable(1, [3]), game="spot")
            >>> a.return_interval(100)
            ReturnInterval(low=0.51, high=1.02)
        """
        plays, tail = whole_number(plays, "plays", 1, MAX_PLAYS), half_the_rest(confidence)
        if plays == 1 and not self.bonus_probability:
            low, high = (self.round_win.quantile(level) / self.table.bet for level in (tail, 1 - tail))
            return interval_of(low, high)
        return central_interval(tails_of([(self, plays)], f"win of {rounds_text(plays)}"), confidence)

    def net_win(self, plays: int) -> Distribution:
        """What a player wins or loses in all.

        Args:
            plays: The rounds played, up to 10 million.

        Returns:
            The distribution of the wins minus the stakes.

        Example:
            >>> import davinci_math as dv
            >>> a = dv.analyze(dv.PayTable(1, [3]), game="spot")
            >>> round(a.net_win(2).pmf(-2), 4)
            0.5625
        """
        plays = whole_number(plays, "plays", 1, MAX_PLAYS)
        label, staked = f"net win of {rounds_text(plays)}", plays * self.table.bet
        return total_win([(self._spins.played, plays)], label, start=-staked).noticed().distribution

    def risk_of_ruin(self, bankroll: Amount, plays: int) -> Approximate:
        """The chance of being unable to pay for one of so many rounds.

        Args:
            bankroll: The money at the start.
            plays: The rounds to play.

        Returns:
            The chance, within 1e-7 or else with a notice.

        Example:
            >>> import davinci_math as dv
            >>> a = dv.analyze(dv.PayTable(1, [3]), game="spot")
            >>> round(a.risk_of_ruin(bankroll=1, plays=2), 4)
            0.75
        """
        plays = whole_number(plays, "plays for the risk of ruin", 1, MAX_RUIN_PLAYS)
        return ruin_chance(self._spins.played, self.table.bet, amount(bankroll, "bankroll"), plays)

    def to_dict(self, *, fractions: bool = False) -> dict[str, Any]:
        """The table, its game and its figures, with the JSON keys of `davinci-math analyze`.

        Args:
            fractions: Give exact figures as `"numerator/denominator"`, and not as floats.

        Returns:
            A dict that `json.dumps` takes. A figure that is infinite, or out of reach for a ticket, is None.

        Example:
            >>> import davinci_math as dv
            >>> dv.analyze(dv.PayTable(1, [3]), game="spot").to_dict()["total_return"]
            0.75
        """
        return dict(json_value(whole_row(self) | detail_of(self), fractions=fractions))

    def _repr_html_(self) -> str:
        return html_of(self)

    def __repr__(self) -> str:
        within = f" (within {bound_text(self.return_error_bound)})" if self._capped else ""
        return f"<Analysis of {self.table!r} in {self.game.title}: total return {self.total_return:.6%}{within}>"

    def __getstate__(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @cached_property
    def _spins(self) -> RoundSpins | TicketRound:
        if isinstance(self.table, Ticket):
            return TicketRound(self.table, self.game)
        return RoundSpins.of(self.table, self.game)

    @cached_property
    def _capped(self) -> Moments | None:
        """The moments of the return, where the round's cap keeps them from being exact."""
        if not self._spins.capped:
            return None
        moments = return_moments(self._spins.capped, self.table.bet)
        if moments.error > RETURN_ERROR:
            self._notice("the return", moments.error)
        return moments

    def _notice(self, figure: str, error: float) -> None:
        warn(
            f"{self.table.label}: under max_round_win {figure} is known only to within {bound_text(error)}, "
            "since the pays are very fine or very large."
        )

    def _with_the_bonus(self, start: Ratio, times: Ratio) -> Exact | Approximate:
        """start + times × what the free spins add to the return."""
        spins = self._spins
        if self.table.max_round_win is not None and self._capped:
            factor, bonus = times[0] / times[1], max(self._capped.mean - self.base_return, 0.0)
            return under_round_cap(start[0] / start[1] + factor * bonus, self._capped.error * abs(factor))
        won, staked = spins.free.mean_return()
        return spins.queue.over_a_round(start, (times[0] * won, times[1] * staked))


def _check_the_cap_means_one_thing(on_each_spin: Analysis) -> None:
    """A cap "per game" was read as one on each spin. Refuse it if one on the round gives another return."""
    table, source = on_each_spin.table, on_each_spin.table.source
    if not (source and source.unclear_cap and table.max_win and on_each_spin.bonus_probability):
        return
    on_the_round = Analysis(table.replace(max_round_win=table.win_cap), on_each_spin.game)
    if on_each_spin.total_return - on_the_round.total_return > RETURN_ERROR + on_the_round.return_error_bound:
        cap = amount_text(table.max_win)
        raise InputError(
            f'{source.place(source.unclear_cap.cell)}: "{source.unclear_cap.text}" may cap each spin, for a return of '
            f"{on_each_spin.total_return:.4%}, or a round with its free spins, for {on_the_round.total_return:.4%}. "
            f"Say which: --max-win {cap} or --max-round-win {cap}. In Python, give either to table.replace()."
        )


def under_round_cap(figure: Fraction | float, error_bound: float) -> Approximate:
    """A figure that is not exact because the round is capped."""
    approximation = f"With a cap on the round this is no exact fraction. It is within {bound_text(error_bound)}."
    return Approximate(float(figure), error_bound, approximation)


def round_of(analysis: Analysis[Played]) -> Round:
    """The round in floats behind an analysis, before any cap on the sum of its spins."""
    return analysis._spins.uncapped


def tails_of(played: Sequence[tuple[Analysis[Played], int]], label: str) -> Tails:
    """What so many rounds of each table win in all."""
    staked = sum((analysis.table.bet * plays for analysis, plays in played), Fraction(0))
    return Tails([(analysis._spins.played, plays) for analysis, plays in played], staked, label)


@lru_cache(maxsize=256)
def _rounds_for_each(paid: Ratio, free: Ratio, spins: Queue) -> Exact | float:
    """The rounds for each spin with an event of these chances. The fraction is long, and many tables share it."""
    return _one_in(*spins.over_a_round(paid, free).as_integer_ratio())


def _one_in(cases: int, total: int) -> Exact | float:
    return Exact(total, cases) if cases else math.inf


def rounds_text(plays: int) -> str:
    """As in `1 round` or `1,000 rounds`."""
    return "1 round" if plays == 1 else f"{plays:,} rounds"
