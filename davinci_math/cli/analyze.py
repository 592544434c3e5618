"""`davinci-math analyze`."""

import math
from typing import Any

import click

from davinci_math.analysis import Analysis
from davinci_math.analysis import analyze as analysis_of
from davinci_math.analysis.records import detail_of, share_rows, whole_row
from davinci_math.cli.figure_text import (
    caption,
    jackpot_lines,
    largest_win_text,
    percentage,
    return_table,
    return_text,
    top_award_text,
)
from davinci_math.cli.game_options import game_options, games_document, games_heading
from davinci_math.cli.table_options import only_table, table_options
from davinci_math.cli.ticket_options import ticket_options
from davinci_math.cli.unwinnable_pays import notice_unwinnable_pays
from davinci_math.distributions.approximate import Approximate, bound_text
from davinci_math.games import GameSpec
from davinci_math.tickets.played import Played
from davinci_math.wording import chance, described, money, one_in
from exact_odds.cli.options import examples, format_option, fractions_option, plot_option
from exact_odds.cli.output import Column, Table, emit, facts
from exact_odds.distribution import Distribution
from exact_odds.errors import InputError, warn
from exact_odds.fraction import Exact
from exact_odds.plots import PlotFile
from exact_odds.progress import tracked

_DISTRIBUTIONS = {"base": "base_win", "bonus": "bonus_win", "round": "round_win", "length": "bonus_length"}
_RETURNS = {"base_return": "Base return", "bonus_return": "Bonus return", "total_return": "Total return"}
_GAME = {"game_played": "Game", "game_fields": "Fields"}
_QUANTILES = (0.5, 0.9, 0.99, 0.999, 0.9999)


@click.command(
    epilog=examples(
        "davinci-math analyze --picks 4 --pays 1,5,55",
        "davinci-math analyze --schedule videopoker --format csv",
        "davinci-math analyze --schedule videopoker --picks 10 --law bonus --plot bonus.png",
        "davinci-math analyze --game caveman --picks 6 --pays 2,5,46,750 --by catches",
        "davinci-math analyze tables.xlsx",
        "davinci-math analyze examples/spot_keno.csv --ways 4,3,2 --sizes 5,6,7",
        "davinci-math analyze --game spot --picks 6 --pays 1,2,70,jackpot --meter 2500",
    )
)
@table_options
@ticket_options
@click.option(
    "--by",
    type=click.Choice(["win", "catches", "share"]),
    help="Give each return table, grouped by win or by catches; or the share of each card or size of way.",
)
@click.option(
    "--law",
    type=click.Choice(list(_DISTRIBUTIONS)),
    help="Give the distribution of the paid spin's, the bonus's or the round's win, or of the bonus length. "
    "--plot draws this one, or else the round's.",
)
@plot_option
@game_options
@format_option
@fractions_option
def analyze(
    tables: list[Played],
    game: GameSpec,
    by: str | None,
    law: str | None,
    plot: PlotFile | None,
    output_format: str,
    fractions: bool,
) -> None:
    """The exact return (RTP), volatility and return table of pay tables, or of a ticket.

    A table with a cap on the round, in a game with free spins, has its return to within a stated bound.
    CSV holds a row for each table; with --by, those rows; with --law, that distribution.
    """
    if law or plot:
        only_table(tables, "--law" if law else "--plot")
    analyses = [analysis_of(table, game=game) for table in tables]
    notice_unwinnable_pays(analyses)
    games = [analysis.game for analysis in analyses]
    rows = [whole_row(analysis) for analysis in tracked(analyses, "Analysing tables")]
    entries = [dict(row) for row in rows]
    page: list[Table | str] = [games_heading(games)]
    page += _summary(rows) if len(tables) > 1 else [_figures(analyses[0], rows[0])]
    if by or len(tables) == 1:
        for analysis, entry in zip(analyses, entries, strict=True):
            entry |= _detail(analysis, by, needed=bool(law or plot))
            if "shares" in entry:
                page.append(_shares(entry["shares"], fractions))
            if entry["return_table"] and by != "share":
                which = caption(analysis, games) if len(tables) > 1 else analysis.table.label
                page.append(return_table(f"The paid spin of {which}", entry["return_table"], fractions=fractions))
    if by:
        rows = [
            {key: entry[key] for key in ("name", "picks", "bet")} | row | {"game_played": entry["game_played"]}
            for entry in entries
            for row in entry["shares" if by == "share" else "return_table"]
        ]
    if law or plot:
        distribution = getattr(analyses[0], _DISTRIBUTIONS[law or "round"])
        if law:
            entries[0]["law"] = _distribution_document(distribution, with_values=output_format != "table")
            rows = [value | {"game_played": games[0].title} for value in entries[0]["law"]["values"]]
            page.append(_distribution_figures(distribution))
        if plot:
            plot.save(distribution.plot, title=f"{games[0].title}\n{described(tables[0])}")
    if fractions and output_format == "table":
        page += [
            f"{analysis.table.label}, {heading.lower()}: {_in_full(getattr(analysis, key))}"
            for analysis in analyses
            for key, heading in _RETURNS.items()
        ]
    document = {"game": games_document(games), "tables": entries}
    emit(output_format, page=page, document=document, rows=rows, fractions=fractions)


def _detail(analysis: Analysis[Played], by: str | None, *, needed: bool) -> dict[str, Any]:
    """A distribution that is out of reach is refused if it was asked for. Otherwise a notice gives the reason."""
    try:
        _ = analysis.largest_win
    except InputError as reason:
        if needed or by in ("win", "catches"):
            raise
        warn(str(reason))
    detail = detail_of(analysis, "catches" if by == "catches" else "win")
    return detail | {"shares": share_rows(analysis)} if by == "share" else detail


def _in_full(figure: Exact | Approximate) -> str:
    return f"{figure}. {figure.approximation}" if isinstance(figure, Approximate) else figure.as_ratio()


def _summary(rows: list[dict[str, Any]]) -> list[Table | str]:
    columns = [
        Column("name", "Name"),
        *(Column(key, heading) for key, heading in _GAME.items() if len({row[key] for row in rows}) > 1),
        Column("picks", "Picks", "d"),
        Column("bet", "Bet", money),
        Column("pays", "Pays"),
        Column("bonus_pays", "Bonus pays"),
        Column("jackpot_meter", "Jackpot", money),
        Column("max_win", "Max win", money),
        Column("max_round_win", "Max round win", money),
        *(Column(key, heading.split()[0], ".4%") for key, heading in _RETURNS.items()),
        Column("hit_frequency", "Hits", lambda hits: percentage(hits, 2)),
        Column("return_std", "Std", ",.3f"),
        Column("jackpot_break_even_meter", "Break-even", ",.2f"),
    ]
    table = Table("Returns", [column for column in columns if any(row[column.key] is not None for row in rows)], rows)
    if not (error := max(row["return_error_bound"] for row in rows)):
        return [table]
    return [table, f"Under a max round win, the bonus and total returns are within {bound_text(100 * error)} points."]


def _figures(analysis: Analysis[Played], row: dict[str, Any]) -> Table:
    figures = {heading: return_text(row[key], ".6%") for key, heading in _RETURNS.items()}
    figures["House edge"] = return_text(analysis.house_edge, ".6%")
    if row["prize_return"]:
        figures["Cash return"] = f"{return_text(row['prize_return'], '.6%')} from prizes and any jackpot"
    is_counted = row["hit_frequency"] is not None
    figures["Hit frequency"] = percentage(row["hit_frequency"]) if is_counted else "out of reach"
    figures["Standard deviation"] = f"{analysis.return_std:,.4f} bets a round"
    if row["pays"] is not None:
        figures["Top award"] = top_award_text(row)
    figures["Largest win"] = largest_win_text(row) if is_counted else "out of reach"
    figures |= jackpot_lines(analysis)
    if analysis.table.max_round_win is not None:
        figures["Round at its cap"] = _cap_chance(analysis.round_cap_chance)
    if row["bonus_pays"] is not None and not analysis.bonus_probability:
        figures["Bonus return"] += " (no free spins; the base return holds the bonus pays)"
    if analysis.bonus_probability:
        figures["Largest win"] += " paid spins, without their free spins"
        figures["Bonus"] = f"{one_in(1 / analysis.bonus_probability)} rounds"
        spins = analysis.mean_free_spins / analysis.bonus_probability
        figures["Mean bonus"] = f"{spins:,.4f} free spins, winning {analysis.mean_bonus_win:,.4f}"
    return facts(described(analysis.table), figures)


def _cap_chance(at_cap: Exact | Approximate) -> str:
    if isinstance(at_cap, Approximate):
        return chance(at_cap, at_cap.error_bound)
    return one_in(1 / at_cap if at_cap else math.inf)


def _shares(rows: list[dict[str, Any]], fractions: bool) -> Table:
    columns = [
        Column("numbers", "Card") if rows[0]["numbers"] else Column("count", "Ways", ","),
        Column("picks", "Picks", "d"),
        Column("bet", "Bet", money),
        Column("pays", "Pays"),
        Column("own_return", "Own return", _in_full if fractions else percentage),
        Column("share", "Share", _in_full if fractions else percentage),
    ]
    return Table("Shares of the return", columns, rows)


def _distribution_document(distribution: Distribution, *, with_values: bool) -> dict[str, Any]:
    return {
        "of": distribution.label,
        "mean": distribution.mean(),
        "std": distribution.std(),
        "median": distribution.median(),
        "mode": distribution.mode(),
        "error_bound": distribution.error_bound,
        "approximation": distribution.approximation,
        "values": [{"value": value, "probability": p} for value, p in distribution.items()] if with_values else [],
    }


def _distribution_figures(distribution: Distribution) -> Table:
    figures = {
        "Mean": f"{distribution.mean():,.4f}",
        "Standard deviation": f"{distribution.std():,.4f}",
        "Mode": money(distribution.mode()),
    }
    figures |= {f"{100 * level:g}% at most": money(distribution.quantile(level)) for level in _QUANTILES}
    figures["Error bound"] = "none: exact" if distribution.is_exact else bound_text(distribution.error_bound)
    if distribution.approximation:
        figures["Approximate"] = distribution.approximation
    return facts(f"The {distribution.label}", figures)
