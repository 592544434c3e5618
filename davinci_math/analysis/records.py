"""A table or a ticket with its figures, as frames, JSON, CSV and notebooks show it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields, replace
from typing import TYPE_CHECKING, Any

from davinci_math.analysis.progressive import JackpotFigures
from davinci_math.distributions.approximate import Approximate
from davinci_math.games import DEFAULT_GAME, GameSpec, KenoGame
from davinci_math.tickets.played import Played, tables_of
from davinci_math.tickets.ticket import Ticket, numbers_text
from davinci_math.tickets.win_counts import OutOfReachError
from davinci_math.wording import described, money, one_in
from exact_odds.fraction import Exact
from exact_odds.html_table import html_table

if TYPE_CHECKING:
    from davinci_math.analysis.analysis import Analysis

HEADLINE_FIGURES = (
    "base_return",
    "bonus_return",
    "total_return",
    "house_edge",
    "bonus_probability",
    "mean_bonus_win",
    "hit_frequency",
    "return_variance",
    "return_std",
    "top_award_odds",
    "rounds_per_top_award",
    "return_error_bound",
    "largest_win",
    "largest_win_odds",
)


def row_about(table: Played, game: KenoGame, figures: Mapping[str, Any]) -> dict[str, Any]:
    """Figures with the whole description of the table and its game. The parts that most tables lack stand last.

    `game_played` is always the game's title. `game` and `game_fields` are None where nobody named a game, so that the
    row reads back as the same table. A ticket has no picks or pays of its own.
    """
    tables = list(table.tables) if isinstance(table, Ticket) else [table]
    jackpots = [each.jackpot for each in tables if each.jackpot]
    jackpot = jackpots[0] if len(jackpots) == 1 else None
    is_named = tables[0].game is not None or game is not DEFAULT_GAME
    spec = GameSpec.of(game) if is_named else None
    return {
        "name": table.name or (table.label if isinstance(table, Ticket) else None),
        "picks": None if isinstance(table, Ticket) else table.picks,
        "pays": None if isinstance(table, Ticket) else table.pay_list,
        "bet": table.bet,
        "max_win": None if isinstance(table, Ticket) else table.max_win,
        **figures,
        "bonus_pays": tables[0].bonus_pay_list,
        "max_round_win": table.max_round_win,
        "jackpot_catches": jackpot and ", ".join(map(str, jackpot.catches)),
        "jackpot_meter": jackpot and jackpot.meter,
        "jackpot_seed": jackpot and jackpot.seed,
        "jackpot_contribution": jackpot and jackpot.contribution,
        "game_played": game.title,
        "game": spec and spec.name,
        "game_fields": spec and spec.fields_text,
    }


def figures_of(analysis: Analysis[Played], names: Iterable[str]) -> dict[str, Any]:
    """Figures by name. One that is out of reach is None."""
    return {name: _within_reach(getattr, analysis, name) for name in names}


def whole_row(analysis: Analysis[Played]) -> dict[str, Any]:
    """The table and all its single figures, as exact as they are."""
    at_cap = analysis.round_cap_chance
    figures = figures_of(analysis, (*HEADLINE_FIGURES, "prize_return", "round_cap_chance"))
    figures["round_cap_chance_error_bound"] = at_cap.error_bound if isinstance(at_cap, Approximate) else 0.0
    return row_about(analysis.table, analysis.game, figures | jackpot_row(analysis))


def jackpot_row(analysis: Analysis[Played]) -> dict[str, Any]:
    """The jackpot's figures as columns, which are None without one."""
    jackpot = analysis.jackpot
    return {f"jackpot_{field.name}": jackpot and getattr(jackpot, field.name) for field in fields(JackpotFigures)}


def detail_of(analysis: Analysis[Played], by: str = "win") -> dict[str, Any]:
    """The `return_table`, None if it is out of reach, and a ticket's `fee` and `shares`."""
    detail = {"return_table": _within_reach(analysis.base_return_rows, by=by)}
    if isinstance(analysis.table, Ticket):
        detail |= {"fee": analysis.table.fee, "shares": share_rows(analysis)}
    return detail


def share_rows(analysis: Analysis[Played]) -> list[dict[str, Any]]:
    """`Analysis.share_table` as exact records."""
    played, tables = analysis.table, tables_of(analysis.table)
    returns = {table: replace(analysis, table=table).total_return for table in tables}
    bet, cards = played.bet, played.cards if isinstance(played, Ticket) else ()
    parts: list[Any] = [(numbers_text(numbers), table, 1) for numbers, table in cards]
    return [
        {"numbers": numbers, "picks": table.picks, "count": count, "bet": table.bet, "pays": table.pay_list}
        | {"own_return": returns[table], "share": returns[table] * Exact(count * table.bet / bet)}
        for numbers, table, count in parts or [(None, table, count) for table, count in tables.items()]
    ]


def html_of(analysis: Analysis[Played]) -> str:
    """The main figures as a small table."""
    a, is_counted = analysis, _within_reach(getattr, analysis, "hit_frequency") is not None
    even = a.jackpot and a.jackpot.break_even_meter
    figures = {
        "Return (RTP)": f"{a.total_return:.4%}",
        "From free spins": a.bonus_probability and f"{a.bonus_return:.4%}",
        "Hit frequency": is_counted and f"{100 * a.hit_frequency:.4g}%",
        "Standard deviation": f"{a.return_std:,.4f}",
        "Top award": not isinstance(a.table, Ticket) and one_in(a.top_award_odds),
        "Largest win": is_counted and f"{money(a.largest_win)}, {one_in(a.largest_win_odds)}",
        "Break-even meter": isinstance(even, Exact) and even > 0 and f"{even:,.2f}",
    }
    return html_table(f"{described(a.table)}\n{a.game}", (), [pair for pair in figures.items() if pair[1]])


def _within_reach(find: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
    try:
        return find(*arguments, **options)
    except OutOfReachError:
        return None
