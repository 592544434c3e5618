"""`davinci-math simulate`."""

import math
from typing import Any

import click

from davinci_math import simulation
from davinci_math.analysis import Analysis, analyze
from davinci_math.analysis.analysis import rounds_text
from davinci_math.analysis.records import figures_of, jackpot_row, row_about
from davinci_math.cli.figure_text import caption, jackpot_lines, largest_win_text, percentage
from davinci_math.cli.game_options import game_options, games_document, games_heading
from davinci_math.cli.table_options import table_options
from davinci_math.cli.ticket_options import ticket_options
from davinci_math.cli.unwinnable_pays import notice_unwinnable_pays
from davinci_math.distributions.approximate import bound_text
from davinci_math.games import GameSpec
from davinci_math.tickets.played import Played
from exact_odds.cli.options import examples, format_option, threads_option
from exact_odds.cli.output import Column, Table, emit, facts
from exact_odds.inputs import whole_number

_FIGURES = {
    "base_return": ("Base return", ".4%"),
    "bonus_return": ("Bonus return", ".4%"),
    "total_return": ("Total return", ".4%"),
    "return_std": ("Standard deviation", ",.4f"),
    "hit_frequency": ("Hit frequency", ".4%"),
    "bonus_probability": ("Bonus probability", ".4%"),
    "mean_free_spins": ("Free spins a round", ".6f"),
}


@click.command(
    epilog=examples(
        "davinci-math simulate --picks 4 --pays 1,5,55 --rounds 1e7 --seed 1",
        "davinci-math simulate --game cleopatra --picks 8 --pays 3,10,56,180,1000",
    )
)
@table_options
@ticket_options
@click.option("--rounds", default="1e7", show_default=True, metavar="N", help="Rounds to play of each table.")
@click.option("--seed", type=int, help="Gives the same result for any number of threads.  [default: a fresh one]")
@threads_option
@game_options
@format_option
def simulate(
    tables: list[Played], game: GameSpec, rounds: str, seed: int | None, threads: int | None, output_format: str
) -> None:
    """Play ball by ball, and set the result beside the exact figures.

    A return more than four standard errors from the exact one comes with a notice.
    """
    count = whole_number(rounds, "--rounds", 1, simulation.MAX_ROUNDS)
    analyses = [analyze(table, game=game) for table in tables]
    notice_unwinnable_pays(analyses)
    games = [analysis.game for analysis in analyses]
    rows = [_row(analysis, count, seed, threads) for analysis in analyses]
    page: list[Table | str] = [games_heading(games)]
    for analysis, row in zip(analyses, rows, strict=True):
        page += _page(caption(analysis, games), row)
        if row["largest_win"] is not None:
            page.append(facts("", {"Largest win of a paid spin": largest_win_text(row), **jackpot_lines(analysis)}))
    emit(output_format, page=page, document={"game": games_document(games), "tables": rows}, rows=rows)


def _row(exact: Analysis[Played], rounds: int, seed: int | None, threads: int | None) -> dict[str, Any]:
    seen = simulation.simulate(exact.table, rounds, seed=seed, game=exact.game, threads=threads)
    exact_error = exact.return_std / math.sqrt(rounds)
    figures = {
        "rounds": rounds,
        "seed": seen.seed,
        **{name: getattr(seen, name) for name in _FIGURES},
        "standard_error": seen.standard_error,
        **{f"exact_{name}": figure for name, figure in figures_of(exact, _FIGURES).items()},
        "exact_standard_error": exact_error,
        "standard_errors_off": (seen.total_return - exact.total_return) / exact_error if exact_error else 0.0,
        "return_error_bound": exact.return_error_bound,
        **figures_of(exact, ["largest_win", "largest_win_odds"]),
        **jackpot_row(exact),
    }
    return row_about(exact.table, exact.game, figures)


def _page(title: str, row: dict[str, Any]) -> list[Table | str]:
    figures = _FIGURES | {"standard_error": ("Standard error of the return", ".4%")}
    lines = [
        {"figure": heading, "seen": _text(row[name], style), "exact": _text(row[f"exact_{name}"], style)}
        for name, (heading, style) in figures.items()
    ]
    bound, off = row["return_error_bound"], row["standard_errors_off"]
    counted = "Computed" if bound else "Exact"
    columns = [Column("figure", "Figure"), Column("seen", "Simulated", ""), Column("exact", counted, "")]
    verdict = f"The simulated return is {off:+z.2f} standard errors from the {counted.lower()} one."
    if bound:
        verdict += f" Under the round's cap that is no exact fraction, but is right to within {bound_text(bound)}."
    gap, limit = abs(off) * row["exact_standard_error"], simulation.STANDARD_ERRORS
    if abs(off) > limit and gap <= limit * row["standard_error"]:
        verdict += " A few large wins explain that: by the sample's own standard error it is close. Play more rounds."
    return [Table(f"{title}: {rounds_text(row['rounds'])}, seed {row['seed']}", columns, lines), verdict]


def _text(figure: Any, style: str) -> str:
    if figure is None:
        return "out of reach"
    if figure == math.inf:
        return "unknown"  # one round shows no spread
    return percentage(figure) if style.endswith("%") else format(figure, style)
