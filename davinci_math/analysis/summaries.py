"""The headline figures of many tables."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from davinci_math.analysis.analysis import analyze
from davinci_math.analysis.records import HEADLINE_FIGURES, figures_of, row_about
from davinci_math.games import DEFAULT_GAME, GameChoice
from davinci_math.pay_table import PayTable
from davinci_math.tickets.played import Played, played_list
from exact_odds.frames import frame
from exact_odds.progress import tracked

if TYPE_CHECKING:
    import pandas as pd


def summary(
    tables: Played | Iterable[Played] | Mapping[Any, Played], *, game: GameChoice = None, fractions: bool = False
) -> pd.DataFrame:
    """The headline figures of many tables, as floats for pandas.

    Args:
        tables: A table or a ticket, several, or a mapping. In `{"A": table}` the key names the table.
        game: The game or its name, as in `analyze`. Without it, each table is played as its own game.
        fractions: Keep the figures that are exact as `Exact`.

    Returns:
        A DataFrame with a row for each table: its description, named as in `PayTable`, and figures as in `Analysis`.

    Example:
        >>> import davinci_math as dv
        >>> frame = dv.summary({"Low": dv.PayTable(4, "1,5,50"), "High": dv.PayTable(4, "1,5,55")})
        >>> frame[["name", "total_return"]].round(4).values.tolist()
        [['Low', 0.919], ['High', 0.9485]]
    """
    analyses = (analyze(table, game=game) for table in tracked(played_list(tables), "Analysing tables"))
    rows = [row_about(a.table, a.game, figures_of(a, HEADLINE_FIGURES)) for a in analyses]
    columns = row_about(PayTable(1, {}), DEFAULT_GAME, dict.fromkeys(HEADLINE_FIGURES))
    return frame(rows, fractions=fractions, columns=list(columns))
