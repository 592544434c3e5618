"""The published games that we hold, and their figures beside ours."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from davinci_math.games import DaVinci
from davinci_math.published import davinci_article, other_games
from davinci_math.published.comparison import Figure
from exact_odds.errors import InputError
from exact_odds.frames import frame
from exact_odds.inputs import one_of

if TYPE_CHECKING:
    import pandas as pd

ARTICLE = "davinci"


def published_games() -> pd.DataFrame:
    """The games that `reproduce` can compare.

    Returns:
        A DataFrame with a row for each game: its `name`, `title` and `source`.

    Example:
        >>> import davinci_math as dv
        >>> dv.published_games().set_index("name").loc["369-way", "title"]
        '369 Way Keno'
    """
    return frame(list(listing().values()), fractions=False)


def reproduce(name: str = ARTICLE, *, game: DaVinci | None = None, fractions: bool = False) -> pd.DataFrame:
    """Every published figure of one game, beside the exact one.

    Args:
        name: A name from `published_games()`. The default is Da Vinci Diamonds Keno.
        game: Other rule parameters for Da Vinci Diamonds Keno, to see which figures they change.
        fractions: Whether exact figures stay fractions, instead of becoming floats.

    Returns:
        A DataFrame with a row for each `figure`: `published`, `exact`, `status`, the figure as `printed`, and its
        `difference` from ours, also in `standard_errors`. The status is `equal` (to the printed digits),
        `simulation noise`, `multiplier miscount`, `source error` or `unexplained`. The other games add the `cause` of
        a source's error, and the `source`.

    Example:
        >>> import davinci_math as dv
        >>> dv.reproduce("369-way")[["published", "exact", "status"]]
           published     exact status
        0   0.847322  0.847322  equal
    """
    if checked_name(name) == ARTICLE:
        return frame([figure.row() for figure in davinci_article.compare(game)], fractions=fractions)
    if game is not None:
        raise InputError(f"{name} is reproduced by its published rules. Leave out game=.")
    figures = [figure for case in other_games.cases_of(name) for figure in case.figures]
    return frame([credited_row(figure) for figure in figures], fractions=fractions)


def listing() -> dict[str, dict[str, str]]:
    """The `name`, `title` and `source` of each game, by name."""
    games = {ARTICLE: {"title": DaVinci.title, "source": davinci_article.SOURCE}} | other_games.sources()
    return {name: {"name": name, "title": game["title"], "source": game["source"]} for name, game in games.items()}


def checked_name(name: object) -> str:
    """The name, if it is a published game's."""
    return one_of(name, listing(), "published game")


def credited_row(figure: Figure) -> dict[str, Any]:
    """The row of a figure of one of the other games."""
    return figure.row() | {"cause": figure.cause, "source": listing()[str(figure.path[0])]["source"]}
