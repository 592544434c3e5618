"""`davinci-math reproduce`."""

from collections import Counter

import click

from davinci_math.cli import article_tables
from davinci_math.cli.game_options import davinci_options, game_document
from davinci_math.games import DaVinci
from davinci_math.published import comparison
from davinci_math.published.comparison import EQUAL, MISCOUNT, NOISE, UNEXPLAINED, Figure
from davinci_math.published.figures import SCHEDULES
from exact_odds.cli.app import fail_check
from exact_odds.cli.options import examples, format_option, fractions_option
from exact_odds.cli.output import Column, Table, emit

_MEANINGS = {
    EQUAL: "to the printed digits",
    NOISE: f"within {comparison.STANDARD_ERRORS} standard errors of {comparison.YARDSTICK_ROUNDS:,} simulated rounds",
    MISCOUNT: "what results if 11 lit tiles count as 4x (not 2x), and 12 as 6x (not 1x)",
    UNEXPLAINED: "none of these",
}
_MOST_UNEXPLAINED_SHOWN = 20
_PICKS = SCHEDULES["videopoker"]


@click.command(
    epilog=examples(
        "davinci-math reproduce",
        "davinci-math reproduce --tables",
        "davinci-math reproduce --picks 7",
        "davinci-math reproduce --format csv > figures.csv",
    )
)
@click.option("--tables", "all_tables", is_flag=True, help="Print every table of the article, beside the exact one.")
@click.option(
    "--picks", type=click.IntRange(min(_PICKS), max(_PICKS)), metavar="N", help="Print this pick's return table only."
)
@davinci_options
@format_option
@fractions_option
def reproduce(all_tables: bool, picks: int | None, game: DaVinci, output_format: str, fractions: bool) -> None:
    """Compare every published Da Vinci Diamonds Keno figure with the exact one.

    Exits with 1 if a difference is unexplained. JSON and CSV hold every figure.
    """
    figures = comparison.compare(game)
    by_path = {figure.path: figure for figure in figures}
    counts = Counter(figure.status for figure in figures)
    page: list[Table | str] = [f"{game}\nPublished figures: Michael Shackleford, Wizard of Odds"]
    if all_tables:
        page += article_tables.board(by_path)
    for shown in [picks] if picks else _PICKS if all_tables else []:
        page += article_tables.return_table(by_path, game, shown)
    if all_tables or not picks:
        page += [article_tables.schedule(by_path, name) for name in SCHEDULES]
    if counts[UNEXPLAINED]:
        page.append(_unexplained([figure for figure in figures if figure.status == UNEXPLAINED]))
    statuses = [{"status": status, "count": counts[status], "meaning": text} for status, text in _MEANINGS.items()]
    columns = [Column("status", "Status"), Column("count", "Figures", "d"), Column("meaning", "Meaning", prose=True)]
    page.append(Table(f"All {len(figures)} published figures", columns, statuses))

    rows = [figure.row() for figure in figures]
    document = {
        "game": game_document(game),
        "passed": not counts[UNEXPLAINED],
        "counts": {status: counts[status] for status in _MEANINGS},
        "figures": rows,
    }
    emit(output_format, page=page, document=document, rows=rows, fractions=fractions)
    if counts[UNEXPLAINED]:
        fail_check()


def _unexplained(figures: list[Figure]) -> Table:
    more = f", the first {_MOST_UNEXPLAINED_SHOWN}" if len(figures) > _MOST_UNEXPLAINED_SHOWN else ""
    named = {figure.row()["figure"]: figure for figure in figures[:_MOST_UNEXPLAINED_SHOWN]}
    return article_tables.compared(f"Unexplained figures{more}", "Figure", named)
