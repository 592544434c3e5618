"""What a design must achieve, and the test of a candidate against the true analysis."""

import math
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

from davinci_math.amounts import Amount, amount, return_value
from davinci_math.analysis import Analysis, analyze
from davinci_math.designer.allowed_pays import MAX_STEPS, is_round
from davinci_math.designer.shape import PayPlace, compared_pairs, equal_groups, pays_by_place, with_equals
from davinci_math.games import GameChoice, KenoGame
from davinci_math.games.spec import stated
from davinci_math.pay_table import PayColumn, PayTable, checked_table
from davinci_math.wording import given_percent, money
from exact_odds.errors import InputError
from exact_odds.fraction import Exact
from exact_odds.inputs import shown, whole_number
from exact_odds.lazy import cached_property

MAX_SIGNIFICANT_DIGITS, MAX_VERSIONS = 30, 20
StdRange = tuple[Amount | None, Amount | None]
FixedPays = Mapping[Any, Amount]


@dataclass(frozen=True)
class Constraints:
    """A table shaped like `table` whose return lies within `tolerance` of `target`. `design` explains the rest."""

    table: PayTable
    game: KenoGame
    target: Exact
    tolerance: Exact
    fixed: Mapping[PayPlace, Exact]
    step: Exact
    digits: int | None
    min_pay: Exact | None
    return_std: tuple[float, float] | None
    max_return: float = math.inf
    """100%, unless the target is higher: validation fails a table that returns more."""
    analyses: dict[PayTable, Analysis] = field(default_factory=dict, compare=False, repr=False)

    @cached_property
    def old(self) -> dict[PayPlace, Exact]:
        """The pays that the design starts from."""
        return pays_by_place(self.table)

    @cached_property
    def settled(self) -> dict[PayPlace, Exact]:
        """The fixed pays, and those that stay equal to them."""
        return with_equals(self.old, self.fixed)

    @cached_property
    def free(self) -> list[list[PayPlace]]:
        """The pays that may change, in groups that stay equal."""
        return [group for group in equal_groups(self.old) if group[0] not in self.settled]

    @property
    def is_countable(self) -> bool:
        return all(self.old[group[0]] <= MAX_STEPS * self.step for group in self.free)

    @property
    def sums_over_spins(self) -> bool:
        """Whether each spin adds its own win to the return. A cap on a round with free spins spoils that."""
        return self.table.max_round_win is None or not self.analysis(self.table).bonus_probability

    def most_for(self, place: PayPlace) -> Exact:
        """The most that a free pay may be: no more than the win cap, nor than a jackpot that it did not exceed."""
        limits = [MAX_STEPS * self.step, self.table.win_cap]
        if jackpot := self.table.jackpot:
            limits += [top for top in (jackpot.meter, jackpot.seed) if top and top >= self.old[place]]
        return Exact(min(filter(None, limits)))

    def table_of(self, steps: Iterable[float]) -> PayTable:
        """The table whose groups of free pays are so many steps. The old claim no longer describes it."""
        pays = dict(self.settled)
        for group, count in zip(self.free, steps, strict=True):
            pays |= dict.fromkeys(group, Exact(int(count) * self.step))
        columns = {
            column: {catches: pays[column, catches] for catches in old}
            for column, old in self.table.pay_columns.items()
        }
        return self.table.replace(**columns, claimed_return=None)

    def analysis(self, table: PayTable) -> Analysis:
        """The table's analysis, kept so that no figure is worked out twice, for these constraints or looser ones."""
        if table not in self.analyses:
            self.analyses[table] = analyze(table, game=self.game)
        return self.analyses[table]

    def return_of(self, table: PayTable) -> Exact | float:
        return self.analysis(table).total_return

    def is_met_by(self, table: PayTable) -> bool:
        """Whether the table is all that was asked for. This owes nothing to the search's floats."""
        pays = pays_by_place(table)
        return self._allows(pays) and self._keeps_shape(pays) and self._has_the_figures(table)

    def change(self, table: PayTable) -> Exact:
        """The sum, over the pays, of |new pay - old pay| / old pay."""
        return Exact(sum(abs(pay - self.old[place]) / self.old[place] for place, pay in pays_by_place(table).items()))

    def _allows(self, pays: Mapping[PayPlace, Exact]) -> bool:
        return all(
            pay == self.settled[place]
            if place in self.settled
            else pay % self.step == 0
            and (self.min_pay or 0) <= pay <= self.most_for(place)
            and (self.digits is None or is_round(pay, self.digits))
            for place, pay in pays.items()
        )

    def _keeps_shape(self, pays: Mapping[PayPlace, Exact]) -> bool:
        return all(
            pays[lesser] < pays[greater] if self.old[lesser] < self.old[greater] else pays[lesser] == pays[greater]
            for lesser, greater in compared_pairs(self.old)
            if not {lesser, greater} <= self.settled.keys()
        )

    def _has_the_figures(self, table: PayTable) -> bool:
        analysis = self.analysis(table)
        total, error = analysis.total_return, Fraction(analysis.return_error_bound)
        room = self.tolerance - error
        if not self.target - room <= total <= self.target + room or total > self.max_return - error:
            return False
        return self.return_std is None or self.return_std[0] <= analysis.return_std <= self.return_std[1]


def constraints_for(
    table: PayTable,
    targets: Iterable[Amount],
    tolerance: Amount,
    step: Amount,
    game: GameChoice = None,
    fixed: FixedPays | None = None,
    fixed_bonus: FixedPays | None = None,
    digits: int | None = None,
    min_pay: Amount | None = None,
    return_std: StdRange | None = None,
) -> list[Constraints]:
    """The constraints for each target, from a caller's arguments. A game that anyone named becomes the table's own."""
    played = analyze(checked_table(table), game=game).game
    if not pays_by_place(table):
        raise InputError(f"{table.label} has no pays, and a design keeps the paying catches. Give it some.")
    returns, within = _targets(targets), return_value(tolerance, "tolerance")
    if within >= min(returns):
        raise InputError(
            f"the tolerance ({given_percent(within)}) must be smaller than the target ({given_percent(min(returns))})"
        )
    floor = None if min_pay is None else amount(min_pay, "min_pay")
    wanted = Constraints(
        table=table.replace(game=(table.game or stated(game)) and played, source=None),
        game=played,
        target=returns[0],
        tolerance=within,
        fixed=_fixed_pays(table, "pays", fixed, floor) | _fixed_pays(table, "bonus_pays", fixed_bonus, floor),
        step=amount(step, "step", positive=True),
        digits=None if digits is None else whole_number(digits, "digits", 1, MAX_SIGNIFICANT_DIGITS),
        min_pay=floor,
        return_std=None if return_std is None else _std_range(return_std),
    )
    if not wanted.is_countable:
        raise InputError(
            f"{table.label}: a step of {money(wanted.step)} is too fine, as a pay may span at most {MAX_STEPS:,} "
            "steps. Choose a larger step, or fix the largest pays."
        )
    return [replace(wanted, target=target, max_return=1 if target <= 1 else math.inf) for target in returns]


def _listed(given: object) -> list[Any]:
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping | Set) else []


def _targets(given: object) -> list[Exact]:
    if not 1 <= len(listed := _listed(given)) <= MAX_VERSIONS:
        raise InputError(f"target_returns must list 1 to {MAX_VERSIONS} returns, as in [0.88, 0.9], not {shown(given)}")
    targets = [return_value(target, "target_return") for target in listed]
    if twice := [target for target in targets if targets.count(target) > 1]:
        raise InputError(f"the target {given_percent(twice[0])} is given twice. Each version needs its own.")
    return targets


def _fixed_pays(
    table: PayTable, column: PayColumn, fixed: FixedPays | None, floor: Exact | None
) -> dict[PayPlace, Exact]:
    option, noun = ("fixed", "pay") if column == "pays" else ("fixed_bonus", "bonus pay")
    if not isinstance(fixed, Mapping | None):
        raise InputError(f"{option} must be {{catches: pay}}, as in {{10: 2000}}, not {shown(fixed)}")
    if fixed and column not in table.pay_columns:
        raise InputError(f"{table.label} has no {column}, so none can be fixed")
    old, pays = {place: pay for place, pay in pays_by_place(table).items() if place[0] == column}, {}
    for key, given in (fixed or {}).items():
        catches = whole_number(key, f"a number of catches in {option}", 0)
        if (column, catches) not in old:
            raise InputError(
                f"{table.label} has no {noun} for {shown(catches)} catches, so it cannot be fixed. "
                f"A design keeps the paying catches: {', '.join(map(str, table.pay_columns[column]))}."
            )
        pay = pays[column, catches] = amount(given, f"the fixed {noun} for {catches} catches", positive=True)
        if floor is not None and pay < floor:
            raise InputError(
                f"{table.label}: the fixed {noun} of {money(pay)} for {catches} catches is below "
                f"min_pay, which is {money(floor)}"
            )
    for lesser, greater in compared_pairs(old):
        rose = lesser[1] < greater[1] and old[lesser] < old[greater]
        if rose and {lesser, greater} <= pays.keys() and pays[lesser] > pays[greater]:
            raise InputError(
                f"{table.label}: the fixed {noun}s must rise with the catches as the table's do, or be equal, but they "
                f"are {money(pays[lesser])} for {lesser[1]} and {money(pays[greater])} for {greater[1]}"
            )
    return pays


def _std_range(given: object) -> tuple[float, float]:
    if len(ends := _listed(given)) != 2:
        raise InputError(f"return_std must be (lowest, highest), as in (10, 12) or (None, 12), not {shown(given)}")
    low = 0.0 if ends[0] is None else float(amount(ends[0], "the lowest return_std"))
    high = math.inf if ends[1] in (None, math.inf) else float(amount(ends[1], "the highest return_std"))
    if low >= high:
        raise InputError(f"return_std is a range, so its lowest ({low:g}) must be below its highest ({high:g})")
    return low, high
