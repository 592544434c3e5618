"""Words for figures that several commands print."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from davinci_math.analysis import Analysis
from davinci_math.distributions.approximate import Approximate, bound_text
from davinci_math.tickets.played import Played, tables_of
from davinci_math.wording import described, money, one_in
from exact_odds.cli.output import Column, Table
from exact_odds.fraction import Exact


def decimals(figure: Fraction | float, places: int) -> str:
    """A figure to so many decimals. One that would so read as 0, and is not, gets an exponent."""
    figure = figure if isinstance(figure, float) else Exact(figure)
    return f"{figure:.2e}" if 0 < abs(figure) * 10**places <= 0.5 else f"{figure:.{places}f}"


def percentage(figure: Fraction | float, places: int = 4) -> str:
    """A chance or a share in percent, which reads as 0 only if it is."""
    return f"{decimals(100 * figure, places)}%"


def caption(analysis: Analysis[Played], games: Sequence[object]) -> str:
    """The table or ticket in one line, with its game if the page has several."""
    is_one_game = all(game == analysis.game for game in games)
    return described(analysis.table) if is_one_game else f"{described(analysis.table)}, in {analysis.game}"


def return_text(figure: Fraction | float, spec: str) -> str:
    """A return in that format, with its error if a cap on the round keeps it from being exact."""
    if isinstance(figure, Approximate):
        return f"{figure:{spec}} (within {bound_text(100 * figure.error_bound)} points)"
    return format(figure, spec)


def top_award_text(row: Mapping[str, Any]) -> str:
    """How often the highest pay is caught: in paid spins, and in rounds if free spins make a difference."""
    paid, whole = row["top_award_odds"], row["rounds_per_top_award"]
    if paid == whole:
        return one_in(paid)
    in_paid_spins, in_rounds = (
        f"{one_in(odds)}{' in' if odds == math.inf else ''} {unit}"
        for odds, unit in ((paid, "paid spins"), (whole, "rounds"))
    )
    which = "with free spins" if row["bonus_pays"] is None else "the highest pay of both columns"
    return f"{in_paid_spins}; {which}, {in_rounds}"


def largest_win_text(row: Mapping[str, Any]) -> str:
    """The most that a paid spin or a ticket wins, and how often."""
    return f"{money(row['largest_win'])}, {one_in(row['largest_win_odds'])}"


def jackpot_lines(analysis: Analysis[Played]) -> dict[str, str]:
    """The figures of a jackpot, by heading. Empty without one."""
    if (jackpot := analysis.jackpot) is None:
        return {}
    lines = {"Jackpot": one_in(jackpot.odds)}
    if sum(count for table, count in tables_of(analysis.table).items() if table.jackpot) > 1:
        lines["Jackpot"] += ", if each card that catches it wins the whole meter"
    lines["Fixed return"] = f"{return_text(jackpot.fixed_return, '.6%')} without the jackpot"
    if (meter := jackpot.break_even_meter) == math.inf:
        lines["Break-even meter"] = "none: no meter brings the return to 100%"
    elif meter is not None:
        lines["Break-even meter"] = f"{meter:,.2f}" if meter > 0 else "any: the fixed return is 100% or more"
    if jackpot.seed_return is not None:
        lines["Return at the seed"] = return_text(jackpot.seed_return, ".6%")
    if jackpot.long_run_return is not None:
        lines["Long-run return"] = f"{jackpot.long_run_return:.6%}"
    if jackpot.mean_meter is not None:
        lines["Mean jackpot"] = f"{jackpot.mean_meter:,.2f}"
    return lines


def return_table(title: str, rows: Sequence[Mapping[str, Any]], *, fractions: bool) -> Table:
    """A return table, by win or by catches."""
    if "catches" in rows[0]:
        pays = [Column("pay", "Pay", money), Column("bonus_pay", "Bonus pay", money)][: 1 + ("bonus_pay" in rows[0])]
        first = [Column("catches", "Catches", "d"), *pays, Column("win", "Mean win", ",.4f")]
    else:
        first = [Column("win", "Win", money)]
    figures = [
        Column("probability", "Probability", Exact.as_ratio if fractions else _probability),
        Column("one_in", "One in", ",.2f"),
        Column("return", "Return", Exact.as_ratio if fractions else lambda share: decimals(share, 8)),
    ]
    return Table(title, first + figures, rows)


def _probability(value: Exact) -> str:
    return f"{value:.10f}" if value >= 1e-7 else f"{value:.4e}"


def approximations(reasons: Mapping[str, str | None]) -> str | None:
    """`{figure: why it is approximate}` as one text, or None if no figure is."""
    return " ".join(f"{figure}: {reason}" for figure, reason in reasons.items() if reason) or None
