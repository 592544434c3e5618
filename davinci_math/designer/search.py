"""Designing one table, or a family of its versions."""

from collections.abc import Iterable, Sequence

from davinci_math.amounts import Amount
from davinci_math.designer.constraints import Constraints, FixedPays, StdRange, constraints_for
from davinci_math.designer.failure import shortfalls
from davinci_math.designer.family import best_family
from davinci_math.designer.ranking import Ranking
from davinci_math.designer.remedies import advice_text, remedies
from davinci_math.designer.round_cap import finder_for
from davinci_math.games import GameChoice
from davinci_math.pay_table import PayTable
from davinci_math.wording import given_percent, percent
from exact_odds.errors import InputError, warn
from exact_odds.inputs import whole_number
from exact_odds.progress import task

MAX_COUNT = 100


def design(
    table: PayTable,
    *,
    target_return: Amount,
    tolerance: Amount = 0.0005,
    fixed: FixedPays | None = None,
    step: Amount = 1,
    game: GameChoice = None,
    count: int = 5,
    digits: int | None = None,
    min_pay: Amount | None = None,
    return_std: StdRange | None = None,
    fixed_bonus: FixedPays | None = None,
) -> list[PayTable]:
    """Move a pay table to a target return to player (RTP), keeping its shape.

    The return comes as near to the target as the step allows, and the pays change as little as they then can. The same
    catches pay, a lower pay stays lower, and equal pays stay equal. The bet, the caps and any jackpot stay as they are.

    Args:
        table: The table to start from.
        target_return: The `total_return` to reach, as in `0.92` or `"92%"`. A jackpot counts at its meter.
        tolerance: The furthest that a return may be from the target.
        fixed: `{catches: pay}` for pays that are given, whatever the step and digits.
        step: Pays are multiples of this, in the table's money.
        game: The game, as for `analyze`. It becomes the new tables' own.
        count: The most tables to give, up to 100.
        digits: The most significant digits in a pay: 2 allows 1500, but not 155.
        min_pay: The least pay.
        return_std: `(lowest, highest)` for the standard deviation of a round's return. Either may be None.
        fixed_bonus: As `fixed`, for `bonus_pays`.

    Returns:
        The tables, the best first. If `table` claims a return, each claims its own.

    Raises:
        InputError: If nothing fits. It gives the nearest returns, and what to loosen.

    Example:
        >>> import davinci_math as dv
        >>> best = dv.design(dv.PayTable(6, "1,5,55,355"), target_return="92%", game="caveman")[0]
        >>> best.pay_list, f"{dv.analyze(best).total_return:.2%}"
        ('1, 6, 102, 389', '92.00%')
    """
    (wanted,) = constraints_for(
        table, [target_return], tolerance, step, game, fixed, fixed_bonus, digits, min_pay, return_std
    )
    tables = _found([wanted], best_tables([wanted], count))
    return tables if table.claimed_return is None else [with_true_claim(wanted, new) for new in tables]


def design_family(
    table: PayTable,
    *,
    target_returns: Iterable[Amount],
    tolerance: Amount = 0.0005,
    fixed: FixedPays | None = None,
    step: Amount = 1,
    game: GameChoice = None,
    digits: int | None = None,
    min_pay: Amount | None = None,
    return_std: StdRange | None = None,
    fixed_bonus: FixedPays | None = None,
) -> list[PayTable]:
    """Make a version of a pay table for each target, such that a higher return never pays less for any catch.

    Args:
        table: The table to start from.
        target_returns: Up to 20 returns to player (RTP), as in `[0.88, 0.90, 0.92]`.
        tolerance, fixed, step, game, digits, min_pay, return_std, fixed_bonus: As for `design`, for every version.

    Returns:
        The versions, in the order of the targets. Each claims its true return and has its target in its name, so that
        the family can be written to one file and validated.

    Raises:
        InputError: If there is no such family. It says what to loosen.

    Example:
        >>> import davinci_math as dv
        >>> table = dv.PayTable(6, "1,5,55,355", name="Gold", game="caveman")
        >>> [version.name for version in dv.design_family(table, target_returns=["88%", "92%"])]
        ['Gold 88%', 'Gold 92%']
    """
    versions = constraints_for(
        table, target_returns, tolerance, step, game, fixed, fixed_bonus, digits, min_pay, return_std
    )
    tables = _found(versions, best_tables(versions, 1))
    return [as_a_version(wanted, new) for wanted, new in zip(versions, tables, strict=True)]


def best_tables(versions: Sequence[Constraints], count: object) -> Ranking:
    """The best tables for one target, or the family for several, with a notice if there may be better ones."""
    count, label = whole_number(count, "count", 1, MAX_COUNT), versions[0].table.label
    if len(versions) > 1 and count > 1:
        raise InputError("a family has one design for each target. Leave out the count, or give only one target.")
    with task(f"Searching for {label}"):
        ranking = best_family(versions) if len(versions) > 1 else finder_for(versions[0]).ranking(count)
    if ranking.tables and ranking.gave_up:
        warn(f"{label}: the search stopped early. Its tables fit, but better ones may exist.")
    return ranking


def with_true_claim(wanted: Constraints, table: PayTable) -> PayTable:
    """The table, claiming its return to four decimals of a percent. A meter does not last, so a seed stands for it."""
    analysis = wanted.analysis(table)
    at_the_seed = analysis.jackpot and analysis.jackpot.seed_return
    return table.replace(claimed_return=percent(at_the_seed or analysis.total_return).replace(",", ""))


def as_a_version(wanted: Constraints, table: PayTable) -> PayTable:
    """The table with its true claim, and a name that tells it from the family's other versions."""
    return with_true_claim(wanted, table).replace(name=f"{table.name or 'Version'} {given_percent(wanted.target)}")


def _found(versions: Sequence[Constraints], ranking: Ranking) -> list[PayTable]:
    if not ranking.tables:
        reasons = [shortfall.message for shortfall in shortfalls(versions, ranking)]
        raise InputError(" ".join([*reasons, advice_text(remedies([versions]))]))
    return ranking.tables
