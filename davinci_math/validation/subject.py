"""A table under validation, with the figures that the checks share."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction

from davinci_math.analysis import Analysis
from davinci_math.counting.spin_law import SpinLaw
from davinci_math.games import DEFAULT_GAME, KenoGame
from davinci_math.pay_table import PayColumn, PayTable
from davinci_math.validation.precision import Figure, rounds_to
from exact_odds.lazy import cached_property

AT_THE_SEED, IN_THE_LONG_RUN, AT_THE_METER = "at the jackpot's seed", "in the long run", "at the jackpot's meter"


@dataclass(frozen=True, eq=False)
class Subject:
    """A table that its game can play."""

    table: PayTable
    analysis: Analysis

    @property
    def game(self) -> KenoGame:
        return self.analysis.game

    @cached_property
    def returns(self) -> dict[str, Figure]:
        """The returns that a claim may mean, by their names. Only a jackpot makes more than one."""
        if (jackpot := self.table.jackpot) is None or (figures := self.analysis.jackpot) is None:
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
    def spins(self) -> list[tuple[SpinLaw, float]]:
        """The paid spin and any free spin, each with how many a round plays on average."""
        spins = [(self.game.spin_law(self.table), 1.0)]
        if self.analysis.bonus_probability:
            spins.append((self.game.spin_law(self.table, free_spin=True), float(self.analysis.mean_free_spins)))
        return spins

    @property
    def is_default_game(self) -> bool:
        """Whether the table is played as Da Vinci without saying so itself."""
        return self.table.game is None and self.game == DEFAULT_GAME

    @property
    def sums_over_spins(self) -> bool:
        """Whether each pay makes a part of the return by itself. It does not where a cap joins a round's spins."""
        return self.table.max_round_win is None or not self.analysis.bonus_probability

    def rounds_to_claim(self, value: Figure) -> bool:
        """Whether the value prints as the claimed return."""
        claim = self.table.claimed_return
        return claim is not None and rounds_to(value, claim, self.table.claim_places)

    def weight(self, column: PayColumn, catches: int) -> float:
        """What one more unit of a pay adds to the return. Under a cap it adds at most that."""
        means = (
            count * (spin.per_pay[column, catches] / (spin.total * spin.denominator)) for spin, count in self.spins
        )
        return sum(means) / float(self.table.bet)

    def with_table(self, table: PayTable) -> "Subject":
        """Another table in the same game."""
        self.game.check_table(table)
        return Subject(table, Analysis(table, self.game))


def returns_by_catches(analysis: Analysis, *, free_spin: bool, column: PayColumn | None = None) -> dict[int, Fraction]:
    """What each number of catches adds to the return of one spin: from one column of pays, or from either."""
    table, spin = analysis.table, analysis.game.spin_law(analysis.table, free_spin=free_spin)
    returns: dict[int, Fraction] = defaultdict(Fraction)
    for result, weight in spin.results.items():
        win = table.win(result.catches, result.multiplier, column=result.column, prize=result.prize)
        if win and column in (None, result.column):
            returns[result.catches] += win * weight / (spin.total * table.bet)
    return returns


def terms(table: PayTable) -> tuple[object, ...]:
    """All that decides what a table pays, beside its game, pick and bet."""
    return table.pays, table.bonus_pays, table.max_win, table.max_round_win, table.jackpot


def with_pay(table: PayTable, column: PayColumn, catches: int, pay: Fraction | str) -> PayTable:
    """The table with one pay changed."""
    return table.replace(**{column: {**table.pay_columns[column], catches: pay}})
