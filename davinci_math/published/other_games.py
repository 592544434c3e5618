"""The other keno games whose published figures we hold, each beside the exact figures."""

import json
import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from importlib.resources import files
from typing import Any

from davinci_math.analysis import Analysis, analyze
from davinci_math.games import GAMES, SpotKeno
from davinci_math.jackpot import Jackpot
from davinci_math.pay_table import PayTable
from davinci_math.published.comparison import SOURCE_ERROR, Figure, Mistake
from davinci_math.tickets import Ticket
from davinci_math.tickets.played import Played

MEASURES: dict[str, tuple[str, Callable[[Any], Fraction | float]]] = {
    "return": ("Return", lambda a: a.total_return),
    "edge": ("House edge", lambda a: a.house_edge),
    "deviation": ("Standard deviation", lambda a: a.return_std),
    "bet": ("Ways", lambda a: a.table.bet),
    "hit_one_in": ("Any win, one in", lambda a: 1 / a.round_win.sf(0)),
    "top_one_in": ("Largest win, one in", lambda a: a.largest_win_odds),
    "fixed_return": ("Fixed return", lambda a: a.jackpot.fixed_return),
    "break_even_meter": ("Break-even meter", lambda a: a.jackpot.break_even_meter),
    "long_run_edge": ("Long-run house edge", lambda a: 1 - a.jackpot.long_run_return),
    "mean_jackpot": ("Mean jackpot", lambda a: a.jackpot.mean_meter),
    "cash_return": (
        "Return less 1.18 times spot keno's",
        lambda a: a.total_return - Fraction("1.18") * analyze(a.table, game=SpotKeno()).total_return,
    ),
}
"""Each kind of published figure: its heading, and how it follows from an analysis."""

_MISTAKES: dict[str, tuple[str, Callable[[Any], Fraction | float]]] = {
    "fee": (
        "The published deviation is sqrt(mean squared pay - return^2). That divides by the bet of 1.25 in the second "
        "term only, so it is not the deviation of the win per unit bet.",
        lambda a: math.sqrt(a.round_win.var() + a.round_win.mean() ** 2 - a.total_return**2),
    ),
    "rounded chance": (
        "The chance is 0.00082091, which inclusion-exclusion confirms. Rounding it to 0.00082 before dividing gives "
        "the published odds. The source does not show its calculation, so that cause is our inference.",
        lambda a: 1 / round(a.round_win.sf(0), 5),
    ),
}
"""Each known error of a source: its cause, and the calculation that gives the wrong figure."""


@dataclass(frozen=True)
class Case:
    """One pay table or ticket of a source, and what the source prints of it."""

    label: str
    analysis: Analysis[Played]
    figures: list[Figure]


@cache
def sources() -> dict[str, Any]:
    """The games by name, with their figures as printed. Those are compared with ours, and never stand in for them."""
    games: dict[str, Any] = json.loads(files(__package__).joinpath("other_games.json").read_text(encoding="utf-8"))
    return games


def cases_of(name: str) -> list[Case]:
    """Every case of one game, analysed."""
    return [_case(name, stated) for stated in sources()[name]["cases"]]


def _case(name: str, stated: dict[str, Any]) -> Case:
    tables = [_table(**table) for table in stated["tables"]]
    played = Ticket.ways(stated["groups"], tables) if "groups" in stated else tables[0]
    analysis = analyze(played, game=GAMES[stated["game"]](**stated.get("rules", {})))
    mistakes = {}
    for measure, kind in stated.get("mistakes", {}).items():
        cause, calculation = _MISTAKES[kind]
        mistakes[measure] = Mistake(SOURCE_ERROR, cause, Fraction(calculation(analysis)))
    figures = [
        Figure((name, stated["label"], key), text, MEASURES[key][1](analysis), mistake=mistakes.get(key), rounded=True)
        for key, text in stated["figures"].items()
    ]
    return Case(stated["label"], analysis, figures)


def _table(jackpot: dict[str, Any] | None = None, **arguments: Any) -> PayTable:
    return PayTable(**arguments, jackpot=None if jackpot is None else Jackpot(**jackpot))
