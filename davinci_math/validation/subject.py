"""A table under validation, with the figures that the checks share."""

from dataclasses import dataclass
from fractions import Fraction

from davinci_math.analysis import Analysis
from davinci_math.analysis.rates import Rate, Rates, float_cap
from davinci_math.games import KenoGame
from davinci_math.pay_table import PayColumn, PayTable
from davinci_math.validation.precision import Figure, rounds_to
from exact_odds.lazy import cached_property

AT_THE_SEED, IN_THE_LONG_RUN, AT_THE_METER = "at the jackpot's seed", "in the long run", "at the jackpot's meter"


@dataclass(frozen=True, eq=False)
class Subject:
    """Floats search and describe. Whatever can fail a table is decided on `analysis`: exactly, or within its bound."""

    table: PayTable
    analysis: Analysis
    rates: Rates

    @property
    def game(self) -> KenoGame:
        return self.analysis.game

    @cached_property
    def returns(self) -> dict[str, Figure]:
        """The returns that a claim may mean, by their names. Only a jackpot makes more than one."""
        jackpot, figures = self.table.jackpot, self.analysis.jackpot
        if jackpot is None or figures is None:
            return {"": self.analysis.total_return}
        if jackpot.seed is None:
            return {AT_THE_METER: self.analysis.total_return}
        returns = {AT_THE_SEED: figures.seed_return, IN_THE_LONG_RUN: figures.long_run_return}
        return {name: value for name, value in returns.items() if value is not None}

    @cached_property
    def matching_return(self) -> str | None:
        """The name of the return that rounds to the claim, if one does."""
        return next((name for name, value in self.returns.items() if self.rounds_to_claim(value)), None)

    @cached_property
    def columns(self) -> dict[PayColumn, dict[int, float]]:
        """The pays, in floats."""
        return {
            column: {catches: pay.numerator / pay.denominator for catches, pay in pays.items()}
            for column, pays in self.table.pay_columns.items()
        }

    @cached_property
    def by_catch(self) -> dict[PayColumn, list[Rate]]:
        return self.rates.by_column(self.table)

    @cached_property
    def sums_over_spins(self) -> bool:
        """Whether each pay makes a part of the return by itself. It does not where a cap joins a round's spins."""
        return self.table.max_round_win is None or not self.analysis.bonus_probability

    def rounds_to_claim(self, value: Figure) -> bool:
        """Whether the value prints as the claimed return. No claim is coarser than a whole percent."""
        claim, places = self.table.claimed_return, self.table.claim_places
        return claim is not None and rounds_to(value, claim, None if places is None else max(places, 2))

    def gain(self, column: PayColumn, catches: int, pay: float) -> float:
        """What the return would gain, were one pay another; at most that, unless the return `sums_over_spins`."""
        rate, (cap, bet) = self.by_catch[column][catches], self._cap_and_bet
        return (rate.mean_win(pay, cap) - rate.mean_win(self.columns[column][catches], cap)) / bet

    def with_table(self, table: PayTable) -> "Subject":
        """Another table in the same game."""
        self.game.check_table(table)
        return Subject(table, Analysis(table, self.game), self.rates)

    @cached_property
    def _cap_and_bet(self) -> tuple[float, float]:
        return float_cap(self.table), float(self.table.bet)


def terms(table: PayTable) -> tuple[object, ...]:
    """All that decides what a table pays, beside its game, pick and bet."""
    return table.pays, table.bonus_pays, table.max_win, table.max_round_win, table.jackpot


def with_pay(table: PayTable, column: PayColumn, catches: int, pay: Fraction | str) -> PayTable:
    """The table with one pay changed."""
    return table.replace(**{column: {**table.pay_columns[column], catches: pay}})
