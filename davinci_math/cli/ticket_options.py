"""The options that make a ticket of the pay tables."""

import functools
import re
from typing import Any

import click

from davinci_math.cli.game_options import Command
from davinci_math.pay_table import PayTable
from davinci_math.tickets.card_file import read_cards
from davinci_math.tickets.ticket import MAX_GROUPS, Ticket
from exact_odds.errors import InputError
from exact_odds.inputs import shown, whole_number

_OPTIONS = (
    click.option("--ways", metavar="GROUPS", help="Play a way ticket with groups of these sizes: 4,3,2 or 20x4."),
    click.option("--sizes", metavar="LIST", help="With --ways, the sizes played.  [default: all that have a table]"),
    click.option("--cards", metavar="FILE", help="Play these cards on one draw. Each line holds a card's numbers."),
    click.option("--fee", metavar="AMOUNT", help="A further stake for the whole ticket, such as a wheel's price."),
)


def ticket_options(command: Command) -> Command:
    """Add the options of a ticket, below `table_options`. With one of them, the ticket is all that `tables` holds."""

    @functools.wraps(command)
    def with_ticket(
        tables: list[PayTable], ways: str | None, sizes: str | None, cards: str | None, fee: str | None, **options: Any
    ) -> Any:
        if ways is not None and cards is not None:
            raise InputError("give a ticket in one way: --ways or --cards")
        if sizes is not None and ways is None:
            raise InputError("--sizes chooses among the ways of a way ticket, and needs --ways")
        stake = 0 if fee is None else fee
        if ways is not None:
            played = None if sizes is None else _sizes(sizes, "--sizes")
            return command(tables=[Ticket.ways(_sizes(ways, "--ways"), tables, sizes=played, fee=stake)], **options)
        if cards is not None:
            return command(tables=[Ticket(read_cards(cards, tables), fee=stake)], **options)
        if fee is not None:
            raise InputError("--fee needs a ticket: --ways or --cards. For a single card, count the fee in --bet.")
        return command(tables=tables, **options)

    for option in reversed(_OPTIONS):
        option(with_ticket)
    return with_ticket


def _sizes(text: str, flag: str) -> list[int]:
    """A list such as `4,3,2`. Groups may also be written `4-3-2`, and twenty groups of four `20x4`."""
    sizes = []
    for item in re.split(r"\s*[,-]\s*|\s+" if flag == "--ways" else r"\s*,\s*|\s+", text.strip()):
        if not (parts := re.fullmatch(r"(?:(\d{1,9})[xX])?(\d{1,9})", item)):
            raise InputError(f"{flag} takes a list of sizes such as 4,3,2, not {shown(text)}")
        sizes += [int(parts[2])] * whole_number(parts[1] or 1, f"{flag}: the number of groups", 1, MAX_GROUPS)
    return sizes
