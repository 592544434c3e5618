"""`davinci-math check-play`."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

import click

from davinci_math.amounts import amount
from davinci_math.analysis import play_check
from davinci_math.analysis.play_check import PlayCheck
from davinci_math.analysis.records import figures_of, jackpot_row, row_about
from davinci_math.cli.figure_text import approximations, caption, jackpot_lines, largest_win_text, return_text
from davinci_math.cli.game_options import game_options, games_document, games_heading
from davinci_math.cli.table_options import only_table, scaled_to_bet, table_options
from davinci_math.cli.ticket_options import ticket_options
from davinci_math.cli.unwinnable_pays import notice_unwinnable_pays
from davinci_math.distributions.approximate import Approximate, UpperBound, bound_text
from davinci_math.distributions.sums import MAX_PLAYS
from davinci_math.games import GameSpec
from davinci_math.pay_table import PayTable
from davinci_math.published import SCHEDULES
from davinci_math.tickets.played import Played
from davinci_math.wording import chance, money
from exact_odds.cli.app import fail_check
from exact_odds.cli.options import confidence_option, examples, format_option, plot_option
from exact_odds.cli.output import Column, Table, emit, facts
from exact_odds.errors import InputError
from exact_odds.inputs import open_probability, shown, whole_number
from exact_odds.plots import PlotFile

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_PLAYS = re.compile(r"(?:(?P<name>.+):)?(?P<picks>\d{1,3})(?:@(?P<bet>[^=]+))?=(?P<rounds>[^=]+)")


@click.command(
    "check-play",
    epilog=examples(
        "davinci-math check-play --picks 4 --pays 1,5,55 --plays 40000 --paid 41600",
        "davinci-math check-play --schedule videopoker --plays 2=20000 --plays 10@5=4000 --paid 41600",
        "davinci-math check-play tables.xlsx --plays High:10=40000 --paid 41600 --alpha 0.001",
    ),
)
@table_options
@ticket_options
@click.option(
    "--plays",
    multiple=True,
    required=True,
    metavar="[[NAME:]PICKS[@BET]=]N",
    help="Rounds played. Where there are several tables, repeat it for each one played.",
)
@click.option("--paid", required=True, metavar="AMOUNT", help="All that the machine paid for those rounds.")
@click.option("--alpha", metavar="P", help="Exit with 1 if either chance is below this.")
@confidence_option
@plot_option
@game_options
@format_option
def check_play(
    tables: list[Played],
    game: GameSpec,
    plays: tuple[str, ...],
    paid: str,
    alpha: str | None,
    confidence: str,
    plot: PlotFile | None,
    output_format: str,
) -> None:
    """Is this machine broken? The chance that fair play pays as much, or as little, as it did."""
    level = open_probability(confidence, "--confidence")
    least = None if alpha is None else open_probability(alpha, "--alpha")
    check = play_check.check_play([_played(text, tables) for text in plays], paid, game=game)
    notice_unwinnable_pays(analysis for analysis, _ in check.played)
    games = [analysis.game for analysis, _ in check.played]
    row = _row(check, level, least) | {"game_played": ", ".join(dict.fromkeys(played.title for played in games))}
    if plot:
        plot.save(lambda ax: _draw(check, ax), title=f"{row['game_played']}: fair play of {row['plays']:,} rounds")
    mix, lines = [], []
    jackpots: list[Table] = []
    for analysis, rounds in check.played:
        figures = {"plays": rounds} | figures_of(analysis, ["largest_win", "largest_win_odds"]) | jackpot_row(analysis)
        mix.append(row_about(analysis.table, analysis.game, figures))
        lines.append({"table": caption(analysis, games), "plays": rounds, "most": largest_win_text(figures)})
        if analysis.jackpot:
            jackpots.append(facts(f"{analysis.table.label}: the meter is held fixed", jackpot_lines(analysis)))
    columns = [Column("plays", "Rounds", ","), Column("table", "Table", prose=True), Column("most", "Largest win")]
    page: list[Table | str] = [
        games_heading(games),
        Table("", columns, lines),
        *jackpots,
        _figures(row),
        _verdict(check, row),
    ]
    emit(output_format, page=page, document={"game": games_document(games), "tables": mix} | row, rows=[row])
    if row["passed"] is False:
        fail_check()


def _played(text: str, offered: list[Played]) -> tuple[Played, int]:
    """The table and the rounds that one `--plays` names."""
    if "=" not in text:
        rounds = whole_number(text, "--plays", 0, MAX_PLAYS)
        return only_table(offered, f"--plays {rounds}, which is not PICKS={rounds},"), rounds
    if not (tables := [table for table in offered if isinstance(table, PayTable)]):
        raise InputError(f"--plays {text}: for a ticket, give just the rounds played, as in --plays 4000")
    if not (parts := _PLAYS.fullmatch(text.strip())):
        raise InputError(f"--plays {shown(text)}: write the picks and the rounds, as in 10=40000 or High:10@5=40000")
    found = [table for table in tables if table.picks == int(parts["picks"]) and parts["name"] in (None, table.name)]
    if parts["bet"]:
        # A published schedule pays in multiples of the bet. A file's table holds only at the bet that it states.
        found = [scaled_to_bet(table, parts["bet"]) if _is_published(table) else table for table in found]
        found = [table for table in found if table.bet == amount(parts["bet"], "the bet in --plays")]
    if len(found) != 1:
        labels = "; ".join(table.label for table in (found or tables)[:20])
        raise InputError(f"--plays {text} must name one table, but fits {len(found)}. The tables are: {labels}")
    return found[0], whole_number(parts["rounds"], f"the rounds in --plays {text}", 0, MAX_PLAYS)


def _is_published(table: PayTable) -> bool:
    return table.source is None and table.name in SCHEDULES and table.bet == 1


def _row(check: PlayCheck, confidence: float, alpha: float | None) -> dict[str, Any]:
    interval = check.return_interval(confidence=confidence)
    rarer = min(check.chance_at_least, check.chance_at_most)
    if alpha is not None and abs(rarer - alpha) < check.error_bound:
        raise InputError(f"--alpha {alpha:g} is within the error bound ({check.error_bound:.0e}) of the chance itself")
    reasons = {"The chances": check.approximation, "The range of the return": interval.approximation}
    expected = check.expected_return
    names = ("staked", "paid", "expected_paid", "observed_return", "expected_return")
    return {
        "plays": sum(check.plays.values()),
        **{name: getattr(check, name) for name in names},
        "chance_at_least": check.chance_at_least,
        "chance_at_least_is_bound": isinstance(check.chance_at_least, UpperBound),
        "chance_at_most": check.chance_at_most,
        "chance_at_most_is_bound": isinstance(check.chance_at_most, UpperBound),
        "error_bound": check.error_bound,
        "approximation": approximations(reasons),
        "confidence": confidence,
        "return_low": interval.low,
        "return_high": interval.high,
        "passed": None if alpha is None else rarer >= alpha,
        "return_error_bound": expected.error_bound if isinstance(expected, Approximate) else 0.0,
        "return_end_error": interval.end_error,
    }


def _figures(row: dict[str, Any]) -> Table:
    figures = {
        "Staked": money(row["staked"]),
        "Paid": f"{money(row['paid'])}, a return of {row['observed_return']:.2%}",
        "Expected": f"{row['expected_paid']:,.2f}, a return of {return_text(row['expected_return'], '.2%')}",
        f"{100 * row['confidence']:g}% range of the return": f"{row['return_low']:.2%} to {row['return_high']:.2%}",
        "Chance of paying at least this": chance(row["chance_at_least"], row["error_bound"]),
        "Chance of paying at most this": chance(row["chance_at_most"], row["error_bound"]),
        "Error bound of those chances": bound_text(row["error_bound"]),
    }
    if row["approximation"]:
        figures["Approximate"] = row["approximation"]
    return facts("", figures)


def _verdict(check: PlayCheck, row: dict[str, Any]) -> str:
    if row["passed"] is not None:
        return "Passed: neither chance is below --alpha." if row["passed"] else "FAILED: a chance is below --alpha."
    if row["return_low"] <= float(check.observed_return) <= row["return_high"]:
        return "The return is inside that range: this is no sign of a fault."
    return (
        f"The return is outside that range, as it is for up to {100 * (1 - row['confidence']):g}% of sound machines. "
        "Weigh the smaller chance against the number of machines that you check."
    )


def _draw(check: PlayCheck, ax: Axes) -> None:
    check.law.plot(ax)
    ax.axvline(float(check.paid), color="tab:red", label=f"Paid: {money(check.paid)}")
    ax.autoscale(axis="x")
    ax.legend(loc="center right")
