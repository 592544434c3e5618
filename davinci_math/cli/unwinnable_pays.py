"""A notice for pays that no spin can win, from the commands that do not validate their tables."""

from collections.abc import Iterable

from davinci_math.analysis import Analysis
from davinci_math.games.game import spins_in_play
from davinci_math.tickets.played import Played, tables_of
from exact_odds.errors import warn


def notice_unwinnable_pays(analyses: Iterable[Analysis[Played]]) -> None:
    """Tell of pays for more catches than a spin can have.

    A card with more picks than balls is printed only as far as its balls. Typed so, every pay lands too high.
    """
    for table, game in [(table, analysis.game) for analysis in analyses for table in tables_of(analysis.table)]:
        highest = max((catches for pays in table.pay_columns.values() for catches in pays), default=0)
        if highest <= game.drawn:
            continue
        most = max(catches for spin in spins_in_play(game, table) for catches, _, _ in spin)
        if highest > most:
            warn(
                f"{table.label} pays for {highest} catches, but no spin catches more than {most}. A pay list ends at "
                f"all picks caught: if yours ends at {most} catches, add a 0 for each catch up to {table.picks}."
            )
