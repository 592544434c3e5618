"""`davinci-math risk`."""

from fractions import Fraction
from typing import Any

import click

from davinci_math.amounts import amount
from davinci_math.analysis import Analysis, analyze, tails_of
from davinci_math.analysis.records import jackpot_row, row_about
from davinci_math.cli.figure_text import (
    approximations,
    caption,
    jackpot_lines,
    largest_win_text,
    return_text,
    top_award_text,
)
from davinci_math.cli.game_options import game_options, games_document, games_heading
from davinci_math.cli.table_options import only_table, table_options
from davinci_math.cli.ticket_options import ticket_options
from davinci_math.cli.unwinnable_pays import notice_unwinnable_pays
from davinci_math.distributions.interval import central_interval
from davinci_math.distributions.sums import MAX_PLAYS
from davinci_math.games import GameSpec
from davinci_math.tickets.played import Played
from davinci_math.wording import chance, described, money
from exact_odds.cli.options import confidence_option, examples, format_option, plot_option
from exact_odds.cli.output import Table, emit, facts
from exact_odds.errors import warn
from exact_odds.inputs import open_probability, whole_number
from exact_odds.plots import PlotFile
from exact_odds.progress import tracked


@click.command(
    epilog=examples(
        "davinci-math risk --schedule videopoker --picks 10 --plays 1000",
        "davinci-math risk --picks 4 --pays 1,5,55 --plays 500 --bankroll 100 --plot net.png",
    )
)
@table_options
@ticket_options
@click.option("--plays", default="1000", show_default=True, metavar="N", help="Rounds played.")
@click.option("--bankroll", metavar="AMOUNT", help="Also give the chance that this cannot pay for all those rounds.")
@confidence_option
@plot_option
@game_options
@format_option
def risk(
    tables: list[Played],
    game: GameSpec,
    plays: str,
    bankroll: str | None,
    confidence: str,
    plot: PlotFile | None,
    output_format: str,
) -> None:
    """The true range of the return (RTP) over many rounds, and a player's risk.

    The plot shows the distribution of the net win.
    """
    if plot:
        only_table(tables, "--plot")
    rounds, level = whole_number(plays, "--plays", 1, MAX_PLAYS), open_probability(confidence, "--confidence")
    analyses = [analyze(table, game=game) for table in tables]
    notice_unwinnable_pays(analyses)
    games = [analysis.game for analysis in analyses]
    rows = [_row(analysis, rounds, level, bankroll) for analysis in tracked(analyses, "Assessing the risk")]
    if plot:
        plot.save(analyses[0].net_win(rounds).plot, title=f"{games[0].title}\n{described(tables[0])}")
    page: list[Table | str] = [
        games_heading(games),
        *(_figures(analysis, caption(analysis, games), row) for analysis, row in zip(analyses, rows, strict=True)),
    ]
    emit(output_format, page=page, document={"game": games_document(games), "tables": rows}, rows=rows)


def _row(analysis: Analysis[Played], plays: int, confidence: float, bankroll: str | None) -> dict[str, Any]:
    ruin = None if bankroll is None else analysis.risk_of_ruin(bankroll, plays)
    tails = tails_of([(analysis, plays)], "amount won")
    interval, even = central_interval(tails, confidence), tails.up_to(tails.staked).noticed()
    median = tails.quantile(Fraction(1, 2))
    half_width = analysis.volatility_index(confidence) / plays**0.5
    if median.approximation and not (interval.approximation or even.distribution.approximation):
        warn(f"the median is approximate. {median.approximation}")
    reasons = {
        "The range of the return": interval.approximation,
        "The chance of ending ahead": even.distribution.approximation,
        "The median": median.approximation,
        "The risk of ruin": None if ruin is None else ruin.approximation,
    }
    figures = {
        "plays": plays,
        "confidence": confidence,
        "total_return": analysis.total_return,
        "return_std": analysis.return_std,
        "volatility_index": analysis.volatility_index(),
        "top_award_odds": analysis.top_award_odds,
        "return_low": interval.low,
        "return_high": interval.high,
        "normal_low": analysis.total_return - half_width,
        "normal_high": analysis.total_return + half_width,
        "mean_net_win": -analysis.house_edge * tails.staked,
        "median_net_win": median.amount - tails.staked,
        "chance_ahead": even.distribution.sf(tails.staked),
        "error_bound": even.error_at(tails.staked),
        "approximation": approximations(reasons),
        "bankroll": None if bankroll is None else amount(bankroll, "bankroll"),
        "risk_of_ruin": ruin,
        "risk_of_ruin_error_bound": None if ruin is None else ruin.error_bound,
        "return_error_bound": analysis.return_error_bound,
        "return_end_error": interval.end_error,
        "median_net_win_error": median.drift,
        "rounds_per_top_award": analysis.rounds_per_top_award,
        "largest_win": analysis.largest_win,
        "largest_win_odds": analysis.largest_win_odds,
        **jackpot_row(analysis),
    }
    return row_about(analysis.table, analysis.game, figures)


def _figures(analysis: Analysis[Played], title: str, row: dict[str, Any]) -> Table:
    figures = {
        "Total return": return_text(row["total_return"], ".4%"),
        "Standard deviation": f"{row['return_std']:,.4f} bets a round",
        "Volatility index (90%)": f"{row['volatility_index']:,.4f}",
        **({} if row["pays"] is None else {"Top award": top_award_text(row)}),
        "Largest win": largest_win_text(row),
        **jackpot_lines(analysis),
        f"{100 * row['confidence']:g}% range of the return": f"{row['return_low']:.2%} to {row['return_high']:.2%}",
        "A normal curve would say": f"{row['normal_low']:z.2%} to {row['normal_high']:.2%}",
        "Net win": f"mean {row['mean_net_win']:z,.2f}, median {money(row['median_net_win'])}",
        "Chance of ending ahead": chance(row["chance_ahead"], row["error_bound"]),
    }
    if row["bankroll"] is not None:
        figures[f"Risk of ruin with {money(row['bankroll'])}"] = chance(
            row["risk_of_ruin"], row["risk_of_ruin_error_bound"]
        )
    if row["approximation"]:
        figures["Approximate"] = row["approximation"]
    return facts(f"{title}: {row['plays']:,} round{'s' * (row['plays'] > 1)}", figures)
