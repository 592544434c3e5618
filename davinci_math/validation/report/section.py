"""What a report says about one table."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from davinci_math.analysis import Analysis
from davinci_math.analysis.analysis import tails_of
from davinci_math.distributions.interval import central_interval
from davinci_math.pay_table import PayTable
from davinci_math.validation.findings import LISTED_ELSEWHERE, Finding
from davinci_math.validation.report import grids
from davinci_math.validation.report.audit import Calculation, calculation_of
from davinci_math.validation.report.basis import game_name
from davinci_math.validation.report.grids import Chart, Grid, Look, Styled, figures, grid
from davinci_math.validation.result import TableResult
from davinci_math.validation.subject import returns_by_catches
from davinci_math.wording import given_percent, points
from exact_odds.errors import InputError

PLAYS = (10**3, 10**4, 10**5, 10**6, 10**7)
NO_GAME = "Game not settled"
AT_THE_METER = "A jackpot counts at its meter, unless a line says otherwise."

_USUAL_POOL = 100  # the draws from a larger one are too many to print
_SHOWN_ERROR = 5e-5  # half the last digit of a range
_Line = tuple[str, Any, Look]


@dataclass(frozen=True)
class Section:
    """One table's part. It has only `figures` if it cannot be played. `ranges` and `by_win` are its detail."""

    number: int
    result: TableResult
    figures: Grid
    by_catches: Grid | None = None
    ranges: Grid | None = None
    by_win: Grid | None = None
    calculation: Calculation | None = None

    @property
    def name(self) -> str:
        table = self.result.table
        return table.label if table.name else table.label.capitalize()

    @property
    def title(self) -> str:
        return f"Table {self.number}. {self.name}"

    @property
    def game(self) -> str:
        return game_name(self.result.game) if self.result.game else NO_GAME

    @property
    def status(self) -> str:
        """`error`, `warning`, `accepted` or `ok`."""
        is_accepted = self.result.status == "ok" and any(finding.accepted for finding in self.result.findings)
        return "accepted" if is_accepted else self.result.status

    @property
    def findings(self) -> list[Finding]:
        """Those that are about this table alone."""
        return [each for each in self.result.findings if not each.about_the_file and each.code not in LISTED_ELSEWHERE]

    @property
    def provenance(self) -> str:
        """The game, where the table stands in its file, and the layout by which it was read."""
        source = self.result.table.source
        place = f" From {source.place()}. {source.layout or ''}" if source else ""
        return f"{self.game}.{place}".strip()


def section_of(number: int, result: TableResult, confidence: float, *, detailed: bool, audited: bool) -> Section:
    """The figures of a table."""
    analysis, stated = result.analysis, _stated(result)
    if analysis is None:
        return Section(number, result, figures("Figures", [("Pays", result.table.pay_list, grids.PRINTED), *stated]))
    remark = getattr(analysis.total_return, "approximation", None) or ""
    remark = f"{remark} {AT_THE_METER}".strip() if result.table.jackpot else remark
    named = figures("Figures", [*stated, *_returns(analysis), *_risk(analysis, confidence)], remark, strong="RTP")
    calculation = calculation_of(analysis) if audited else None
    section = Section(number, result, named, _by_catches(analysis, charted=detailed), calculation=calculation)
    return replace(section, ranges=_ranges(analysis, confidence), by_win=_by_win(analysis)) if detailed else section


def pay_of(table: PayTable, catches: int, column: str) -> Fraction | Styled | None:
    """What a pay table prints for so many catches in a column; None for a blank."""
    pays = getattr(table, column)
    if pays is not None and table.jackpot and catches in table.jackpot.catches:
        return Styled("Jackpot", grids.PRINTED)
    return pays.get(catches) if pays else None


def level_text(confidence: float) -> str:
    """A confidence as in `90%`."""
    return given_percent(Fraction(str(confidence)))


def _stated(result: TableResult) -> list[_Line]:
    table, jackpot = result.table, result.table.jackpot
    return [
        ("Bet", table.bet, grids.MONEY),
        ("Win cap per spin", table.max_win, grids.MONEY),
        ("Win cap per round", table.max_round_win, grids.MONEY),
        ("Jackpot meter", jackpot and jackpot.meter, grids.MONEY),
        ("Jackpot seed", jackpot and jackpot.seed, grids.MONEY),
        ("Contribution of a bet", jackpot and jackpot.contribution, grids.MONEY),
        ("Claimed RTP", f"{table.claim_text} ({result.claim})" if table.claim_text else "none", grids.PRINTED),
        ("The claim is taken as", (table.claim_text and result.claims[0].meaning) or None, grids.PRINTED),
    ]


def _returns(analysis: Analysis) -> list[_Line]:
    has_bonus = bool(analysis.bonus_probability)
    lines: list[_Line] = [
        ("RTP", analysis.total_return, grids.FINE_RETURN),
        ("From paid spins", analysis.base_return if has_bonus else None, grids.FINE_RETURN),
        ("From free spins", analysis.bonus_return if has_bonus else None, grids.FINE_RETURN),
        ("Prizes and jackpot, of the RTP", analysis.prize_return or None, grids.FINE_RETURN),
        ("House edge", analysis.house_edge, grids.FINE_RETURN),
    ]
    if jackpot := analysis.jackpot:
        meter = jackpot.break_even_meter
        lines += [
            ("RTP without the jackpot", jackpot.fixed_return, grids.FINE_RETURN),
            ("RTP at the seed", jackpot.seed_return, grids.FINE_RETURN),
            ("Long-run RTP", jackpot.long_run_return, grids.FINE_RETURN),
            ("Break-even meter", Styled("none", grids.PRINTED) if meter == math.inf else meter, grids.ROUGH_MONEY),
            ("Jackpot odds, per round", jackpot.odds, grids.ODDS),
        ]
    return lines


def _risk(analysis: Analysis, confidence: float) -> list[_Line]:
    bonus = analysis.bonus_probability
    return [
        ("Hit frequency", analysis.hit_frequency, grids.RETURN),
        ("Standard deviation", analysis.return_std, grids.FIGURE),
        (
            f"Volatility index ({level_text(confidence)})",
            analysis.volatility_index(confidence=confidence),
            grids.FIGURE,
        ),
        ("Top award odds", analysis.top_award_odds, grids.ODDS),
        ("The same, with free spins", analysis.rounds_per_top_award if bonus else None, grids.ODDS),
        ("Largest win of a paid spin", analysis.largest_win, grids.MONEY),
        ("Largest win odds", analysis.largest_win_odds, grids.ODDS),
        ("Bonus odds", 1 / bonus if bonus else None, grids.ODDS),
        ("Mean bonus win", analysis.mean_bonus_win if bonus else None, grids.FIGURE),
    ]


def _by_catches(analysis: Analysis, *, charted: bool) -> Grid:
    """Free spins may draw more balls, and so reach catches that a paid spin cannot."""
    table, has_bonus = analysis.table, bool(analysis.bonus_probability)
    paid, free = {row["catches"]: row for row in analysis.base_return_rows(by="catches")}, _free_returns(analysis)
    out_of, remark = _combinations(analysis, [row["probability"] for row in paid.values()])
    is_plain = all(row["win"] == row["pay"] for row in paid.values())
    rows: list[Sequence[Any]] = []
    for catches in sorted(paid.keys() | free.keys()):
        row = paid.get(catches, {"probability": 0, "one_in": math.inf, "win": 0, "return": 0})
        pays = [pay_of(table, catches, "pays") or 0, pay_of(table, catches, "bonus_pays")]
        odds = [_count(row["probability"] * out_of), row["probability"], row["one_in"]]
        wins = [None if is_plain else row["win"], row["return"], free.get(catches, 0) if has_bonus else None]
        rows.append((catches, *odds, *pays, *wins))
    chart = Chart("parts", ["RTP", "RTP, paid spins", "RTP, free spins"], len(rows)) if charted else None
    if analysis.return_error_bound:
        cut = min(analysis.bonus_return - sum(free.values()), 0)
        rows.append((Styled("Round cap", grids.PRINTED), *[None] * 7, cut))
    totals = [analysis.base_return, analysis.bonus_return if has_bonus else None]
    rows.append((grids.TOTAL, _count(out_of), 1, None, None, None, None, *totals))
    styles = {"Catches": grids.COUNT, "Combinations": grids.COUNT, "Probability": grids.CHANCE, "1 in": grids.ONE_IN}
    styles |= {"Pay": grids.MONEY, "Bonus pay": grids.MONEY, "Mean win": grids.FIGURE}
    styles |= {"RTP, paid spins" if has_bonus else "RTP": grids.RETURN, "RTP, free spins": grids.RETURN}
    remark += "" if is_plain else " The mean win includes multipliers, prizes and caps."
    return grid("RTP by catches", styles, rows, remark, chart)


def _free_returns(analysis: Analysis) -> dict[int, float]:
    """What the free spins return with each number of catches, before any cap on the round."""
    spins = float(analysis.mean_free_spins)
    returns = returns_by_catches(analysis, free_spin=True) if spins else {}
    return {catches: spins * float(part) for catches, part in returns.items()}


def _by_win(analysis: Analysis) -> Grid | None:
    """The paid spin's return table; None if every win is just a pay."""
    table, found = analysis.table, analysis.base_return_rows()
    if all(row["win"] == row["pay"] for row in analysis.base_return_rows(by="catches")) and not table.bonus_pays:
        return None
    out_of, remark = _combinations(analysis, [row["probability"] for row in found])
    rows = [(row["win"], _count(row["probability"] * out_of), row["probability"], row["return"]) for row in found]
    styles = {"Win": grids.MONEY, "Combinations": grids.COUNT, "Probability": grids.CHANCE, "RTP": grids.RETURN}
    return grid("Wins of a paid spin", styles, [*rows, (grids.TOTAL, _count(out_of), 1, analysis.base_return)], remark)


def _combinations(analysis: Analysis, chances: Sequence[Fraction]) -> tuple[int, str]:
    """A number of cases of which each chance is a whole number, and a sentence that names it.

    It counts the ways to pick if that will do, or else the draws, or else parts of the ways to pick.
    """
    game, picks = analysis.game, analysis.table.picks
    least = math.lcm(*(chance.denominator for chance in chances))
    for chosen in [picks, game.drawn] if game.pool <= _USUAL_POOL else [picks]:
        if (cases := math.comb(game.pool, chosen)) % least == 0:
            return cases, f"Combinations are the probability × C({game.pool}, {chosen})."
    ways = math.comb(game.pool, picks)
    parts = _count(math.lcm(ways, least) // ways)
    return ways * parts.value, f"Combinations are the probability × C({game.pool}, {picks}) × {parts.text}."


def _count(count: Fraction | int) -> Styled:
    return Styled(int(count), grids.COUNT if count < 10**15 else grids.LONG_COUNT)


def _ranges(analysis: Analysis, confidence: float) -> Grid:
    """The ranges that can be had, and a remark on those that are approximate or missing."""
    rows, remarks = [], []
    for plays in PLAYS:
        try:
            interval = central_interval(tails_of([(analysis, plays)], "win of many rounds"), confidence, notice=False)
        except InputError as error:
            remarks.append(f"{plays:,} rounds: not available, as {error}")
            continue
        rows.append((plays, *interval))
        if interval.end_error >= _SHOWN_ERROR:
            remarks.append(f"{plays:,} rounds: each end may be off by up to {points(interval.end_error)}.")
        elif interval.approximation and not interval.end_error:
            remarks.append(f"{plays:,} rounds: {interval.approximation}")
    styles = {"Rounds": grids.COUNT, "From": grids.ROUGH_RETURN, "To": grids.ROUGH_RETURN}
    chart = Chart("range", ["From", "To"], len(rows), float(analysis.total_return)) if rows else None
    return grid(f"Range of the RTP ({level_text(confidence)})", styles, rows, " ".join(remarks), chart)
