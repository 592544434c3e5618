"""Rows about a table or a ticket, as frames, JSON and CSV hold them."""

from collections.abc import Mapping
from typing import Any

from davinci_math.games import DEFAULT_GAME, GameSpec, KenoGame
from davinci_math.tickets.played import Played, tables_of
from davinci_math.tickets.ticket import Ticket


def table_row(table: Played) -> dict[str, Any]:
    """The columns that start a row about the table. A ticket has no picks or pays of its own."""
    if isinstance(table, Ticket):
        return {"name": table.name or table.label, "picks": None, "pays": None, "bet": table.bet, "max_win": None}
    return {
        "name": table.name,
        "picks": table.picks,
        "pays": table.pay_list,
        "bet": table.bet,
        "max_win": table.max_win,
    }


def row_about(table: Played, game: KenoGame, figures: Mapping[str, Any]) -> dict[str, Any]:
    """Figures with the whole description of the table and its game. The parts that most tables lack stand last.

    `game_played` is always the game's title. `game` and `game_fields` are None where nobody named a game, so that the
    row reads back as the same table.
    """
    tables = list(tables_of(table))
    jackpots = [each.jackpot for each in tables if each.jackpot]
    jackpot = jackpots[0] if len(jackpots) == 1 else None
    is_named = tables[0].game is not None or game is not DEFAULT_GAME
    spec = GameSpec.of(game) if is_named else None
    return {
        **table_row(table),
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
