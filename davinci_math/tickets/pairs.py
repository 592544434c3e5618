"""The mean square of a ticket's win, which needs only pairs of cards.

With W the sum of the cards' wins, E[W^2] is the sum of E[win of one card * win of another] over all ordered pairs, a
card with itself included. Each term depends only on the two tables and on how many numbers the cards share.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import product
from math import comb, perm

import numpy as np

from davinci_math.pay_table import MAX_PICKS
from davinci_math.tickets.ticket import Ticket

Wins = Sequence[Sequence[int]]
"""`wins[t][c]` is what a card of the ticket's table number t wins with c catches, in whole ticks."""
Pairs = Mapping[tuple[int, int, int], int]
"""`{(number of one table, number of another, numbers shared): ordered pairs of cards}`"""


def pairs_of(ticket: Ticket) -> Pairs:
    """How many pairs of each kind the ticket has."""
    return _pairs_of_ways(ticket) if ticket.groups else _pairs_of_cards(ticket)


def mean_square(pairs: Pairs, wins: Wins, pool: int, drawn: int) -> Fraction:
    """E[W^2], in ticks squared."""
    return sum(
        (
            count * (1 if one == other else 2) * _mean_product(wins[one], wins[other], shared, pool, drawn)
            for (one, other, shared), count in pairs.items()
            if one <= other
        ),
        Fraction(0),
    )


def subset_weights(pool: int, drawn: int, covered: int) -> list[int]:
    """Entry c, over `perm(pool, covered)`, is the chance that of `covered` numbers just c given ones are drawn."""
    return [perm(drawn, caught) * perm(pool - drawn, covered - caught) for caught in range(covered + 1)]


def _mean_product(first: Sequence[int], second: Sequence[int], shared: int, pool: int, drawn: int) -> Fraction:
    """E[first win * second win], summed over the catches among the shared numbers and among each card's own."""
    covered = len(first) + len(second) - 2 - shared
    weights = subset_weights(pool, drawn, covered)

    def paying(wins: Sequence[int], both: int) -> list[tuple[int, int]]:
        own = len(wins) - 1 - shared
        return [(k, comb(own, k) * wins[both + k]) for k in range(own + 1) if wins[both + k]]

    total = 0
    for both in range(shared + 1):
        terms = product(paying(first, both), paying(second, both))
        total += comb(shared, both) * sum(one * other * weights[both + i + j] for (i, one), (j, other) in terms)
    return Fraction(total, perm(pool, covered))


def _pairs_of_ways(ticket: Ticket) -> Pairs:
    """Each group lies in neither way of a pair, in the first, in the second, or in both."""
    table_of = {table.picks: number for number, table in enumerate(ticket.tables)}
    largest, by_sizes = max(table_of), Counter({(0, 0, 0): 1})
    for group in ticket.groups:
        for (first, second, shared), count in list(by_sizes.items()):
            for in_first, in_second in ((group, 0), (0, group), (group, group)):
                if first + in_first <= largest and second + in_second <= largest:
                    by_sizes[first + in_first, second + in_second, shared + min(in_first, in_second)] += count
    return {
        (table_of[first], table_of[second], shared): count
        for (first, second, shared), count in by_sizes.items()
        if first in table_of and second in table_of
    }


def _pairs_of_cards(ticket: Ticket) -> Pairs:
    number_of = {table: number for number, table in enumerate(ticket.tables)}
    tables = np.array([number_of[card.table] for card in ticket.cards])
    on_cards: dict[int, list[int]] = {}
    for place, card in enumerate(ticket.cards):
        for number in card.numbers:
            on_cards.setdefault(number, []).append(place)
    holders = {number: np.array(places) for number, places in on_cards.items()}
    pairs: Counter[tuple[int, int, int]] = Counter()
    for card in ticket.cards:
        shared = np.bincount(np.concatenate([holders[number] for number in card.numbers]), minlength=len(tables))
        counts, own = np.bincount(tables * (MAX_PICKS + 1) + shared), number_of[card.table]
        for kind in np.flatnonzero(counts).tolist():
            pairs[own, *divmod(kind, MAX_PICKS + 1)] += int(counts[kind])
    return pairs
