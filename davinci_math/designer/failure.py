"""What to say of constraints that nothing meets: what was asked, and the returns that come nearest."""

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from davinci_math.designer.constraints import Constraints
from davinci_math.designer.ranking import Ranking
from davinci_math.designer.round_cap import finder_for
from davinci_math.pay_table import PayTable
from davinci_math.wording import given_percent, money, percent_apart
from exact_odds.fraction import Exact

_FARTHEST = 10**6  # times the target


class Shortfall(NamedTuple):
    """A failure in words, with the nearest returns below and above the target where they are known."""

    wanted: Constraints
    message: str
    below: Exact | float | None = None
    above: Exact | float | None = None


def shortfalls(versions: Sequence[Constraints], ranking: Ranking) -> list[Shortfall]:
    """Why a table, or a family of its versions, could not be designed."""
    if len(versions) == 1:
        return [_shortfall(versions[0], ranking)]
    alone = [(wanted, finder_for(wanted, any_will_do=True).ranking(1)) for wanted in versions]
    if failed := [_shortfall(wanted, own) for wanted, own in alone if not own.tables]:
        return failed
    wanted = versions[0]
    verdict = "there is no family" if ranking.proven else "the search found no family"
    message = (
        f"{wanted.table.label}: each return can be had {terms_text(wanted)}, but {verdict} in which a higher return "
        "never pays less for a catch."
    )
    return [Shortfall(wanted, message)]


def std_range_text(return_std: tuple[float, float]) -> str:
    """As in `10 to 12`, `at most 12` or `at least 10`."""
    low, high = return_std
    if high == math.inf:
        return f"at least {low:.12g}"
    return f"{low:.12g} to {high:.12g}" if low else f"at most {high:.12g}"


def _shortfall(wanted: Constraints, ranking: Ranking) -> Shortfall:
    goal = f"{given_percent(wanted.target)} (within {given_percent(wanted.tolerance)}) {terms_text(wanted)}"
    if ranking.proven:
        text = f"{wanted.table.label} cannot return {goal}."
    else:
        verdict = "gave up before it found a" if ranking.gave_up else "found no"
        text = f"{wanted.table.label}: the search {verdict} table that returns {goal}."
    unlimited = replace(wanted, return_std=None)
    if wanted.return_std is not None and (tables := finder_for(unlimited).ranking(1).tables):
        std = wanted.analysis(tables[0]).return_std
        return Shortfall(wanted, f"{text} The best table at that return has a return_std of {std:.4g}.")
    below, above = (_nearest(unlimited, side) for side in (-1, 1))
    listed = [
        f"{percent_apart(Fraction(wanted.return_of(table)), wanted.target)} (paying {_paying(table)})"
        for table in (below, above)
        if table
    ]
    if listed:
        nearest = "The nearest" if ranking.proven else "Of those found, the nearest"
        text += f" {nearest} {'returns are' if len(listed) > 1 else 'return is'} {' and '.join(listed)}."
    else:
        text += " What is fixed or limited leaves no room for pays in the table's order."
    return Shortfall(wanted, text, *(None if table is None else wanted.return_of(table) for table in (below, above)))


def terms_text(wanted: Constraints) -> str:
    """What is asked for beside the return."""
    terms = [
        "in whole pays" if wanted.step == 1 else f"in steps of {money(wanted.step)}",
        wanted.digits and f"with {wanted.digits} significant digit{'s' * (wanted.digits > 1)}",
        wanted.target + wanted.tolerance > wanted.max_return and "not above 100%",
        wanted.min_pay and f"paying at least {money(wanted.min_pay)}",
        wanted.return_std and f"with a standard deviation of {std_range_text(wanted.return_std)}",
    ]
    return ", ".join(str(term) for term in terms if term)


def _paying(table: PayTable) -> str:
    return table.pay_list + ("" if table.bonus_pays is None else f", and as bonus pays {table.bonus_pay_list}")


def _nearest(wanted: Constraints, side: int) -> PayTable | None:
    """The table whose return is nearest to the target on that side."""
    anywhere = replace(wanted, tolerance=Exact(wanted.target * (_FARTHEST if side > 0 else 1)), max_return=math.inf)
    return next(iter(finder_for(anywhere, side=side).ranking(1).tables), None)
