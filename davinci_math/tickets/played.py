"""What is played, a pay table or a ticket, and the game in which a ticket is played."""

import copy
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Any

from davinci_math.games import GameChoice, GameSpec, KenoGame, MultiplierKeno, SpotKeno
from davinci_math.games.spec import stated
from davinci_math.games.wheel import wheel_weights
from davinci_math.pay_table import PayTable, checked_table, game_of, table_list
from davinci_math.tickets.ticket import Ticket
from exact_odds.errors import InputError

Played = PayTable | Ticket
"""What can be analysed and simulated. A table stands for one card."""


def tables_of(played: Played) -> Mapping[PayTable, int]:
    """`{table: the cards that it pays}`."""
    return played.tables if isinstance(played, Ticket) else {played: 1}


def with_tables(played: Played, change: Callable[[PayTable], PayTable]) -> Played:
    """A table or a ticket, with each table changed."""
    return played.with_tables(change) if isinstance(played, Ticket) else change(played)


def played_list(given: Played | Iterable[Played] | Mapping[Any, Played]) -> list[Played]:
    """As `table_list`, for tables and tickets."""
    if isinstance(given, Mapping):
        return [_named(played, key) for key, played in given.items()]
    is_many = isinstance(given, Iterable) and not isinstance(given, str | bytes) and getattr(given, "ndim", 1) == 1
    return [checked_played(played) for played in (given if is_many else [given])]  # type: ignore[union-attr]


def checked_played(played: object) -> Played:
    """The argument, if it is a table or a ticket."""
    return played if isinstance(played, Ticket) else checked_table(played)


def ticket_game(ticket: Ticket, game: GameChoice) -> KenoGame:
    """The one game that the ticket's tables and the caller state. If none names it, spot keno with any wheel given."""
    given = stated(game) or GameSpec()
    specs = {table: table.game_spec or GameSpec() for table in ticket.tables}
    fullest = max(specs, key=lambda table: (specs[table].name is not None, len(specs[table].fields)))
    if isinstance(given, GameSpec) and given.name is None and specs[fullest].name is None:
        has_wheel = "wheel" in given.fields or "wheel" in specs[fullest].fields
        given = GameSpec("multiplier" if has_wheel else "spot", given.fields)
    played = game_of(fullest, given)
    if type(played) not in (SpotKeno, MultiplierKeno):
        raise InputError(
            f"{played.title} cannot be played on a ticket: its rule speaks of one card's picks, and has no meaning for "
            'several cards. A ticket is played as spot keno, or with a multiplier wheel (game="multiplier").'
        )
    highest = sum(ticket.groups) or max(max(card.numbers) for card in ticket.cards)
    if highest > played.pool:
        marks = f"the groups hold {highest:,} numbers" if ticket.groups else f"a card has the number {highest:,}"
        raise InputError(f"the ticket does not fit the board: {marks}, and the board has {played.pool:,}")
    for table in ticket.tables:
        game_of(table, played).check_table(table)
    return played


def wheel_of(game: KenoGame) -> dict[Fraction | int, int]:
    """`{multiplier: weight}` in a ticket's game."""
    return wheel_weights(game.wheel) if isinstance(game, MultiplierKeno) else {1: 1}


def _named(played: object, key: object) -> Played:
    if not isinstance(played, Ticket):
        return table_list({key: checked_table(played)})[0]
    named = copy.copy(played)
    vars(named)["name"] = key if isinstance(key, str) else played.name
    return named
