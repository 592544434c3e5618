"""What a report says about one table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from davinci_math.analysis import Analysis, analyze
from davinci_math.analysis.rates import Rates, float_cap
from davinci_math.validation.report import grids
from davinci_math.validation.report.audit import Working, working_of
from davinci_math.validation.report.grids import Grid, Look, figures, grid
from davinci_math.validation.result import TableResult
from exact_odds.errors import InputError

PLAYS = (10**3, 10**4, 10**5, 10**6, 10**7)


class Share(NamedTuple):
    """What one number of catches adds to the return, in paid and in free spins."""

    catches: int
    base: float
    bonus: float


class Interval(NamedTuple):
    plays: int
    low: float
    high: float


@dataclass(frozen=True)
class Detail:
    """What only some tables of a long report get: the figures that are slow to find, and those for charts."""

    ranges: Grid
    by_win: Grid
    shares: Sequence[Share]
    intervals: Sequence[Interval]


@dataclass(frozen=True)
class TablePart:
    """One table's part. It has only `figures` if the game cannot hold the table."""

    number: int
    result: TableResult
    figures: Grid
    analysis: Analysis | None = None
    by_catches: Grid | None = None
    detail: Detail | None = None
    working: Working | None = None

    @property
    def title(self) -> str:
        label = self.result.table.label
        return label if self.result.table.name else label.capitalize()

    @property
    def provenance(self) -> list[str]:
        """Where the table stands in its file, and the layout by which it was read."""
        source = self.result.table.source
        if source is None:
            return []
        return [source.place(), *([f"Layout: {source.layout}"] if source.layout else [])]


def section_of(number: int, result: TableResult, rates: Rates, *, detailed: bool, worked: bool) -> TablePart:
    """The figures of a table."""
    if result.total_return is None:
        return TablePart(number, result, _figures(result, None))
    analysis = analyze(result.table, game=rates.game)
    rows = analysis.base_return_rows(by="catches")
    shares = _shares(analysis, rates, {row["catches"]: float(row["return"]) for row in rows})
    detail = _detail(analysis, shares) if detailed else None
    working = working_of(analysis) if worked else None
    by_catches = _by_catches(analysis, {row["catches"]: row for row in rows}, shares)
    return TablePart(number, result, _figures(result, analysis), analysis, by_catches, detail, working)


def _shares(analysis: Analysis, rates: Rates, base: Mapping[int, float]) -> list[Share]:
    """Free spins may draw more balls, and so reach catches that a paid spin cannot."""
    table, shares = analysis.table, []
    by_column = rates.by_column(table)
    for catches in range(table.picks + 1):
        mean_win = sum(
            by_column[column][catches].mean_win(float(pays.get(catches, 0)), float_cap(table))
            for column, pays in table.pay_columns.items()
        )
        paid = base.get(catches, 0.0)
        free = max(mean_win / float(table.bet) - paid, 0.0) if analysis.bonus_probability else 0.0
        if catches in base or free:
            shares.append(Share(catches, paid, free))
    return shares


def _by_catches(analysis: Analysis, paid: Mapping[int, Mapping[str, Any]], shares: Sequence[Share]) -> Grid:
    table, rows = analysis.table, []
    for catches, base, bonus in shares:
        row = paid.get(catches, {"probability": 0, "win": 0})
        free = bonus if analysis.bonus_probability else None
        bonus_pay = None if table.bonus_pays is None else table.bonus_pays.get(catches, 0)
        rows.append((catches, table.pays.get(catches, 0), row["probability"], base, free, row["win"], bonus_pay))
    styles = {"Catches": grids.COUNT, "Pay": grids.MONEY, "Probability": grids.CHANCE, "Paid spin": grids.RETURN}
    styles |= {"Free spins": grids.RETURN, "Mean win": grids.FIGURE, "Bonus pay": grids.MONEY}
    remark = "A paid spin returns probability × mean win / bet. The mean win includes multipliers and caps."
    if analysis.return_error_bound:
        remark += " The free spins' part is before the round cap."
    return grid("Return by catches", styles, rows, remark)


def _detail(analysis: Analysis, shares: list[Share]) -> Detail:
    intervals, remark = _intervals(analysis)
    styles = {"Rounds": grids.COUNT, "From": grids.ROUGH_RETURN, "To": grids.ROUGH_RETURN}
    paying = [share for share in shares if any(share.catches in pays for pays in analysis.table.pay_columns.values())]
    return Detail(grid("95% range of the return", styles, intervals, remark), _by_win(analysis), paying, intervals)


def _figures(result: TableResult, analysis: Analysis | None) -> Grid:
    table = result.table
    named: list[tuple[str, Any, Look]] = [
        ("Pays", table.pay_list, grids.PROSE),
        ("Bonus pays", None if table.bonus_pays is None else table.bonus_pay_list, grids.PROSE),
        ("Bet", table.bet, grids.MONEY),
        ("Win cap per spin", table.max_win, grids.MONEY),
        ("Win cap per round", table.max_round_win, grids.MONEY),
        ("Claimed return", f"{table.claim_text or 'none'} ({result.claim})", grids.PROSE),
    ]
    if analysis is not None:
        bonus = analysis.bonus_probability
        named += [
            ("Total return", result.total_return, grids.FINE_RETURN),
            ("Base return", analysis.base_return, grids.FINE_RETURN),
            ("Bonus return", analysis.bonus_return, grids.FINE_RETURN),
            ("House edge", analysis.house_edge, grids.FINE_RETURN),
            ("Hit frequency", analysis.hit_frequency, grids.RETURN),
            ("Standard deviation", analysis.return_std, grids.FIGURE),
            ("Volatility index (90%)", analysis.volatility_index(), grids.FIGURE),
            ("Top award odds", analysis.top_award_odds, grids.ODDS),
            ("The same, with free spins", analysis.rounds_per_top_award if bonus else None, grids.ODDS),
            ("Bonus odds", 1 / bonus if bonus else None, grids.ODDS),
            ("Mean bonus win", analysis.mean_bonus_win if bonus else None, grids.FIGURE),
        ]
    return figures("Figures", named, getattr(result.total_return, "approximation", None) or "")


def _by_win(analysis: Analysis) -> Grid:
    styles = {"Win": grids.MONEY, "Probability": grids.CHANCE, "Odds": grids.ODDS, "Return": grids.RETURN}
    return grid(
        "Return table of the paid spin, by win", styles, [list(r.values()) for r in analysis.base_return_rows()]
    )


def _intervals(analysis: Analysis) -> tuple[list[Interval], str]:
    """The intervals that can be had, and a remark on those that are approximate or missing."""
    intervals, remarks = [], []
    for plays in PLAYS:
        try:
            interval = analysis.return_interval(plays)
        except InputError as error:
            remarks.append(f"{plays:,} rounds: not available, as {error}")
            continue
        intervals.append(Interval(plays, *interval))
        if interval.approximation:
            remarks.append(f"{plays:,} rounds: {interval.approximation}")
    return intervals, " ".join(remarks)
