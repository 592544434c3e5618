"""A ticket: which numbers are played, and by which pay tables."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from davinci_math.amounts import Amount, amount
from davinci_math.pay_table import MAX_PICKS, PayTable, checked_table, table_list
from exact_odds.errors import InputError
from exact_odds.fraction import Exact, amount_text
from exact_odds.frozen import FrozenDict
from exact_odds.html_table import html_table
from exact_odds.inputs import shown, whole_number

MAX_CARDS = 5000
MAX_GROUPS = 100

Tables = PayTable | Iterable[PayTable] | Mapping[Any, PayTable]


class Card(NamedTuple):
    """Some numbers of the board, and the table that pays for their catches."""

    numbers: frozenset[int]
    table: PayTable


@dataclass(frozen=True, init=False, repr=False)
class Ticket:
    """Several cards played on one draw. Each card stakes its table's bet, and their wins add up.

    A table's `max_win` caps each card's own win, and each card that catches a jackpot wins the whole meter.

    Args:
        cards: Pairs of a card's numbers, counted from 1, and its pay table. Cards may overlap or repeat.
        fee: A further stake for the whole ticket, such as the price of a multiplier wheel.
        name: A name for messages and outputs.

    Attributes:
        cards: The cards. A way ticket lists none, since it may have billions of ways.
        groups: The sizes of a way ticket's groups; empty for a ticket of cards.
        tables: `{table: the number of cards or ways that it pays}`.

    Example:
        >>> import davinci_math as dv
        >>> pick4 = dv.PayTable(4, "2,5,91")
        >>> ticket = dv.Ticket([({1, 2, 3, 4}, pick4), ({3, 4, 5, 6}, pick4)])
        >>> f"{dv.analyze(ticket).hit_frequency:.2%} of draws win, for a bet of {ticket.bet}"
        '38.77% of draws win, for a bet of 2'
    """

    cards: tuple[Card, ...]
    groups: tuple[int, ...]
    tables: FrozenDict[PayTable, int]
    fee: Exact
    name: str | None

    max_round_win: ClassVar[None] = None
    """Unlike a table, a ticket has no cap on its whole win."""

    def __init__(
        self, cards: Iterable[tuple[Iterable[int], PayTable]], *, fee: Amount = 0, name: str | None = None
    ) -> None:
        listed = _listed(cards, "the cards", "[({1, 2, 3, 4}, table), ...]", MAX_CARDS)
        checked = tuple(_card(pair, f"card {place}") for place, pair in enumerate(listed, 1))
        self._fill(checked, (), Counter(card.table for card in checked), fee, name)

    @classmethod
    def ways(
        cls,
        groups: Iterable[int],
        tables: Tables,
        *,
        sizes: Iterable[int] | None = None,
        fee: Amount = 0,
        name: str | None = None,
    ) -> "Ticket":
        """A way ticket. Every union of whole groups whose size has a table is a card, or way.

        Args:
            groups: How many numbers each group holds. Groups do not overlap, and a group of 1 is a king.
            tables: The pay tables, or a schedule. A table whose size no union has is left out.
            sizes: The sizes to play, if not all that have a table.
            fee: A further stake for the whole ticket.
            name: A name for messages and outputs.

        Returns:
            The ticket.

        Example:
            >>> import davinci_math as dv
            >>> dv.Ticket.ways([3, 3, 3], [dv.PayTable(3, "2,46"), dv.PayTable(6, "3,4,68,1500")])
            <Ticket: groups 3-3-3, 3 ways of 3, 3 ways of 6, bet 6>
        """
        listed = _listed(groups, "the groups", "[4, 3, 2]", MAX_GROUPS)
        checked = [whole_number(size, "the size of a group", 1, MAX_PICKS) for size in listed]
        unions, offered = unions_of(checked), table_list(tables)
        if sizes is None:
            played = {table.picks for table in offered if unions[table.picks]}
        else:
            played = {whole_number(size, "a size", 1, MAX_PICKS) for size in _listed(sizes, "sizes", "[3, 6]", 100)}
        if not played or not all(unions[size] for size in played):
            missing = [str(size) for size in sorted(played or {t.picks for t in offered}) if not unions[size]]
            raise InputError(
                f"the groups {_groups_text(checked)} make no way of {' or '.join(missing) or 'a size with a table'}. "
                f"Their ways have the sizes {', '.join(map(str, sorted(unions)[1:]))}."
            )
        ticket = object.__new__(cls)
        counts = {table_for(size, offered): unions[size] for size in sorted(played)}
        ticket._fill((), tuple(sorted(checked, reverse=True)), counts, fee, name)
        return ticket

    @property
    def bet(self) -> Exact:
        """What one play costs: the bets of all cards, and the fee."""
        return Exact(self.fee + sum(table.bet * count for table, count in self.tables.items()))

    @property
    def label(self) -> str:
        """How messages and outputs name the ticket, as in `groups 3-3-3, 3 ways of 3, 1 way of 9, bet 4`."""
        unit, by_size = "way" if self.groups else "card", Counter[int]()
        for table, count in self.tables.items():
            by_size[table.picks] += count
        parts = [self.name] if self.name else []
        parts += [f"groups {_groups_text(self.groups)}"] if self.groups else []
        parts += [f"{count:,} {unit}{'' if count == 1 else 's'} of {size}" for size, count in sorted(by_size.items())]
        fee = f" with a fee of {amount_text(self.fee)}" if self.fee else ""
        return f"{', '.join(parts)}, bet {amount_text(self.bet, grouped=True)}{fee}"

    def with_tables(self, change: Callable[[PayTable], PayTable]) -> "Ticket":
        """The same cards or ways, paid by other tables.

        Args:
            change: Gives the new table for each old one. It must keep the picks.

        Returns:
            The new ticket.

        Example:
            >>> import davinci_math as dv
            >>> ticket = dv.Ticket.ways([2, 2, 2], dv.PayTable(4, "2,5,91"))
            >>> ticket.with_tables(lambda table: table.replace(bet="1.25")).bet
            3.75
        """
        changed = {table: checked_table(change(table)) for table in self.tables}
        if any(new.picks != old.picks for old, new in changed.items()):
            raise InputError("a card's new table must be for as many picks as its old one")
        if self.groups:
            return Ticket.ways(self.groups, changed.values(), fee=self.fee, name=self.name)
        return Ticket([(numbers, changed[table]) for numbers, table in self.cards], fee=self.fee, name=self.name)

    def __repr__(self) -> str:
        return f"<Ticket: {self.label}>"

    def _repr_html_(self) -> str:
        played = [(numbers_text(numbers), table) for numbers, table in self.cards]
        played = played or [(f"{count:,}", table) for table, count in self.tables.items()]
        rows = [[first, table.picks, amount_text(table.bet), table.pay_list] for first, table in played]
        return html_table(f"Ticket: {self.label}", ["Ways" if self.groups else "Numbers", "Picks", "Bet", "Pays"], rows)

    def _fill(
        self, cards: tuple[Card, ...], groups: tuple[int, ...], tables: Mapping[PayTable, int], fee: Amount, name: Any
    ) -> None:
        if not isinstance(name, str | None):
            raise InputError(f"name must be text, not {shown(name)}")
        for table in tables:
            if table.max_round_win is not None or (table.source and table.source.unclear_cap):
                raise InputError(
                    f"{table.source or table.label}: a cap on a round or a game may mean each card or the whole "
                    "ticket. A ticket takes only a cap on each card: give it as max_win, or --max-win."
                )
        vars(self).update(cards=cards, groups=groups, tables=FrozenDict(tables), fee=amount(fee, "fee"), name=name)


def numbers_text(numbers: Iterable[int]) -> str:
    """A card's numbers, as a line of a card file."""
    return " ".join(map(str, sorted(numbers)))


def table_for(size: int, tables: Iterable[PayTable]) -> PayTable:
    """The one table that pays a way or card of that size."""
    found = list(dict.fromkeys(table for table in tables if table.picks == size))
    if not found:
        raise InputError(f"there is no pay table for pick {size}")
    if len(found) > 1:
        raise InputError(
            f"a ticket needs one pay table for pick {size}, not {len(found):,}: "
            f"{'; '.join(table.label for table in found[:10])}. Keep one (in a command, with --name or --sheet)."
        )
    return found[0]


def checked_numbers(numbers: Iterable[Any], place: str) -> frozenset[int]:
    """The numbers of a card, each given once."""
    listed = _listed(numbers, f"{place}: the numbers", "{1, 2, 3, 4}", MAX_PICKS)
    marked = Counter(whole_number(number, f"{place}: a number", 1) for number in listed)
    if twice := [number for number, times in marked.items() if times > 1]:
        raise InputError(f"{place}: the number {twice[0]} is marked twice")
    return frozenset(marked)


def _card(pair: Any, place: str) -> Card:
    try:
        numbers, table = pair
    except (TypeError, ValueError):
        raise InputError(f"{place} must be a pair such as ({{1, 2, 3, 4}}, table), not {shown(pair)}") from None
    card = Card(checked_numbers(numbers, place), checked_table(table))
    if len(card.numbers) != table.picks:
        raise InputError(f"{place} has {len(card.numbers)} numbers, but its table is for pick {table.picks}")
    return card


def _listed(items: Any, name: str, example: str, most: int) -> list[Any]:
    if isinstance(items, str | bytes | Mapping) or not isinstance(items, Iterable):
        raise InputError(f"{name} must be a list such as {example}, not {shown(items)}")
    listed = [item for _, item in zip(range(most + 1), items, strict=False)]
    if not 1 <= len(listed) <= most:
        raise InputError(f"{name} must be from 1 to {most:,} in number, not {'more' if listed else 'none'}")
    return listed


def unions_of(groups: Iterable[int]) -> Counter[int]:
    """`{size: the number of unions of groups that have it}`. A union takes or leaves each group."""
    unions = Counter({0: 1})
    for group in groups:
        unions += Counter({size + group: count for size, count in unions.items()})
    return unions


def _groups_text(groups: Iterable[int]) -> str:
    """Sizes as keno writers give them: `4-3-2`, with a long run as `20x4`."""
    runs = Counter(groups).items()
    return "-".join(f"{times}x{size}" if times > 4 else "-".join([str(size)] * times) for size, times in runs)
