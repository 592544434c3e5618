"""`davinci-math reproduce`."""

from collections import Counter
from typing import Any

import click

from davinci_math.cli import article_tables
from davinci_math.cli.figure_text import return_table
from davinci_math.cli.game_options import davinci_options, game_document, games_document, games_heading
from davinci_math.games import DEFAULT_GAME, DaVinci
from davinci_math.published import SCHEDULES, davinci_article, other_games
from davinci_math.published.catalogue import ARTICLE, checked_name, credited_row, listing
from davinci_math.published.comparison import EQUAL, MISCOUNT, NOISE, SOURCE_ERROR, STANDARD_ERRORS, UNEXPLAINED, Figure
from davinci_math.tickets.played import tables_of
from davinci_math.wording import described
from exact_odds.cli.app import fail_check
from exact_odds.cli.options import examples, format_option, fractions_option
from exact_odds.cli.output import Column, Table, emit
from exact_odds.errors import InputError

_MEANINGS = {
    EQUAL: "to the printed digits",
    NOISE: f"within {STANDARD_ERRORS} standard errors of {davinci_article.YARDSTICK_ROUNDS:,} simulated rounds",
    MISCOUNT: davinci_article.MISCOUNTED,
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
        "davinci-math reproduce --list",
        "davinci-math reproduce super-pays",
    )
)
@click.argument("name", default=ARTICLE, metavar="[NAME]")
@click.option("--list", "list_games", is_flag=True, help="List the published games, with the NAME of each.")
@click.option("--tables", "all_tables", is_flag=True, help="Also print every return table.")
@click.option(
    "--picks", type=click.IntRange(min(_PICKS), max(_PICKS)), metavar="N", help="Print this pick's return table only."
)
@davinci_options
@format_option
@fractions_option
def reproduce(name: str, list_games: bool, all_tables: bool, picks: int | None, game: DaVinci, **output: Any) -> None:
    """Compare every published figure of a game with the exact one.

    The game is Da Vinci Diamonds Keno, unless NAME is another from --list. Exits with 1 if a difference is unexplained.
    JSON and CSV hold every figure.
    """
    if list_games:
        games = list(listing().values())
        columns = [Column("name", "Name"), Column("title", "Game"), Column("source", "Source")]
        emit(page=[Table("Published games", columns, games)], document={"games": games}, rows=games, **output)
        return
    if checked_name(name.lower()) == ARTICLE:
        figures = davinci_article.compare(game)
        page, rows = _article_page(figures, game, all_tables, picks), [figure.row() for figure in figures]
        document = {"game": game_document(game), **_outcome(figures, list(_MEANINGS))}
        rows_for_csv = [row | {"game_played": game.title} for row in rows]
    elif picks or game != DEFAULT_GAME:
        raise InputError(f"--picks and the rule's options apply only to {DaVinci.title}, not to {name}")
    else:
        cases, about = other_games.cases_of(name.lower()), listing()[name.lower()]
        figures = [figure for case in cases for figure in case.figures]
        page = _other_page(about, cases, all_tables, output["fractions"])
        rows = [credited_row(figure) for figure in figures]
        played = games_document(case.analysis.game for case in cases)
        document = {**about, "game": played, **_outcome(figures, [EQUAL, SOURCE_ERROR, UNEXPLAINED])}
        rows_for_csv = [row | {"game_played": cases[0].analysis.game.title} for row in rows]
    emit(page=page, document=document | {"figures": rows}, rows=rows_for_csv, **output)
    if not document["passed"]:
        fail_check()


def _outcome(figures: list[Figure], statuses: list[str]) -> dict[str, Any]:
    counts = Counter(figure.status for figure in figures)
    return {"passed": not counts[UNEXPLAINED], "counts": {status: counts[status] for status in statuses}}


def _other_page(
    about: dict[str, str], cases: list[other_games.Case], all_tables: bool, fractions: bool
) -> list[Table | str]:
    played, note = games_heading(case.analysis.game for case in cases), other_games.sources()[about["name"]].get("note")
    page: list[Table | str] = [f"{about['title']}\nPublished figures: {about['source']}\nPlayed as {played}"]
    page += [note] if note else []
    for case in cases:
        analysis = case.analysis
        lines = dict.fromkeys(map(described, [analysis.table, *tables_of(analysis.table)]))
        named = {other_games.MEASURES[str(figure.path[-1])][0]: figure for figure in case.figures}
        page.append(article_tables.compared("\n".join([f"Case: {case.label}", *lines]), "Figure", named))
        if all_tables:
            page.append(return_table("The paid spin", analysis.base_return_rows(), fractions=fractions))
    causes = dict.fromkeys(figure.cause for case in cases for figure in case.figures if figure.cause)
    return page + [f"Source error: {cause}" for cause in causes]


def _article_page(figures: list[Figure], game: DaVinci, all_tables: bool, picks: int | None) -> list[Table | str]:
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
    return [*page, Table(f"All {len(figures)} published figures", columns, statuses)]


def _unexplained(figures: list[Figure]) -> Table:
    more = f", the first {_MOST_UNEXPLAINED_SHOWN}" if len(figures) > _MOST_UNEXPLAINED_SHOWN else ""
    named = {figure.row()["figure"]: figure for figure in figures[:_MOST_UNEXPLAINED_SHOWN]}
    return article_tables.compared(f"Unexplained figures{more}", "Figure", named)
