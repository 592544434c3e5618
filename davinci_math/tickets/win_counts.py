"""The distribution of a ticket's win, counted one group of numbers at a time.

A step decides how many numbers of one group are drawn. A state holds all that the groups decided so far mean for the
win, so draws with the same state are counted together. After the last step, the state is the win.

States and counts are lists of small integers, held as the digits of one large integer: adding and shifting those is
far quicker than a loop over the list.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from math import comb
from typing import NamedTuple

from davinci_math.pay_table import MAX_PICKS
from davinci_math.tickets.pairs import Wins, subset_weights
from davinci_math.tickets.ticket import Ticket, unions_of
from exact_odds.errors import InputError
from exact_odds.progress import tracked

MOST_WORK = 40_000_000
"""The longest count, in units of about a tenth of a microsecond."""
_WORK_PER_STATE = 5


class OutOfReachError(InputError):
    """The whole distribution of a ticket's win would take too long to count."""


class _Step(NamedTuple):
    size: int
    advance: Callable[[int, int], int]  # (state, catches in this group) -> state
    work: int  # for one state and one number of catches


def win_weights(ticket: Ticket, wins: Wins, pool: int, drawn: int, *, counts: int = 1) -> dict[int, int]:
    """`{win: weight}`, in proportion to the chances. The limit on the work is shared among so many `counts`.

    How far states merge is not known ahead. So the count stops once the states in hand would take it past the limit.
    """
    start, steps = _way_steps(ticket, wins) if ticket.groups else (0, list(_card_steps(ticket, wins)))
    covered = sum(step.size for step in steps)
    most_caught = min(covered, drawn)
    # Digit c of a state's value counts the sets of c drawn numbers that lead to that state.
    digit = comb(covered, min(most_caught, covered // 2)).bit_length()
    possible = (1 << digit * (most_caught + 1)) - 1
    costs = [counts * (s.size + 1) * (s.work + _WORK_PER_STATE + digit * most_caught // 1000) for s in steps]
    states, work = {start: 1}, 0
    for place, step in enumerate(tracked(steps, "Counting the ticket's wins")):
        if work + len(states) * sum(costs[place:]) > MOST_WORK:
            raise OutOfReachError(_refusal(ticket))
        work += len(states) * costs[place]
        advance, following = step.advance, defaultdict[int, int](int)
        for catches in range(step.size + 1):
            choices, shift = comb(step.size, catches), digit * catches
            for state, sets in states.items():
                if more := (sets * choices << shift) & possible:
                    following[advance(state, catches)] += more
        states = following
    weights = subset_weights(pool, drawn, covered)[: most_caught + 1]
    last_digit = (1 << digit) - 1
    return {
        win: sum(weight * (sets >> digit * caught & last_digit) for caught, weight in enumerate(weights))
        for win, sets in states.items()
    }


def _refusal(ticket: Ticket) -> str:
    cause = "its groups have too many different sizes" if ticket.groups else "too many of its cards are scattered"
    return (
        f"the distribution of the win is out of reach for this ticket ({ticket.label}): {cause}, so their catches "
        "combine in too many ways. Its return and variance are exact all the same, and it can be simulated."
    )


def _way_steps(ticket: Ticket, wins: Wins) -> tuple[int, list[_Step]]:
    """The state is a table: V(s, c) is the win of all the ways that hold s undecided numbers, if c of those are drawn.

    V starts as the pay tables. A way takes or leaves each group, so a group of g numbers with k catches makes it

        V(s, c) + V(s + g, c + k),

    and V(0, 0) ends as the ticket's win. The order of the groups does not matter, so equal groups merge by themselves.
    """
    row = max(map(len, wins))
    digit = sum(max(won) * count for won, count in zip(wins, ticket.tables.values(), strict=True)).bit_length() + 1

    def place(size: int, catches: int) -> int:
        return digit * (size * row + catches)

    def step(group: int, undecided: Sequence[int]) -> _Step:
        # Only c <= s is read again, at sizes s that the undecided groups make. Without the rest, more states merge.
        kept = sum(((1 << place(0, size + 1)) - 1) << place(size, 0) for size in unions_of(undecided) if size < row)
        shifts = [place(group, catches) for catches in range(group + 1)]

        def advance(state: int, catches: int) -> int:
            return (state & kept) + (state >> shifts[catches] & kept)

        return _Step(group, advance, kept.bit_length() // 300)

    groups = sorted(ticket.groups)
    steps = [step(group, groups[count:]) for count, group in enumerate(groups, 1)]
    return sum(win << place(len(won) - 1, catches) for won in wins for catches, win in enumerate(won)), steps


def _card_steps(ticket: Ticket, wins: Wins) -> Iterator[_Step]:
    """The state is the catches of each open card, and above those digits the win of the settled cards.

    A group is the numbers that lie on the same cards. A card is settled at its last group.
    """
    wins_of = dict(zip(ticket.tables, wins, strict=True))
    merged: dict[frozenset[int], tuple[int, ...]] = {}  # a repeated card is one card with the sum of the wins
    for numbers, table in ticket.cards:
        earlier = merged.get(numbers, (0,) * (table.picks + 1))
        merged[numbers] = tuple(one + other for one, other in zip(earlier, wins_of[table], strict=True))
    cards = list(merged.values())
    digit = MAX_PICKS.bit_length()
    top, last_digit = digit * len(cards), (1 << digit) - 1

    def step(size: int, on: Sequence[int], ending: Sequence[int], is_last: bool) -> _Step:
        one_catch = sum(1 << digit * card for card in on)
        settling = [
            (digit * card, [(win << top) - (caught << digit * card) for caught, win in enumerate(cards[card])])
            for card in ending
        ]

        def advance(state: int, catches: int) -> int:
            state += catches * one_catch
            for place, changes in settling:
                state += changes[state >> place & last_digit]
            return state >> top if is_last else state

        return _Step(size, advance, (1 + len(ending)) * (1 + top // 1000))

    groups = _groups_in_order(list(merged))
    last_group = {card: place for place, (_, on) in enumerate(groups) for card in on}
    for place, (size, on) in enumerate(groups):
        yield step(size, on, [card for card in on if last_group[card] == place], place == len(groups) - 1)


def _groups_in_order(cards: Sequence[frozenset[int]]) -> list[tuple[int, tuple[int, ...]]]:
    """Each group's size and cards. Few cards are open at once if the one that is nearest to its end comes next."""
    on_cards = defaultdict(list)
    for card, numbers in enumerate(cards):
        for number in numbers:
            on_cards[number].append(card)
    undecided = {card: set(numbers) for card, numbers in enumerate(cards)}
    groups: Counter[tuple[int, ...]] = Counter()
    while undecided:
        nearest = min(undecided, key=lambda card: (len(undecided[card]) == len(cards[card]), len(undecided[card])))
        for number in sorted(undecided[nearest], key=lambda number: len(on_cards[number])):
            groups[tuple(on_cards[number])] += 1
            for card in on_cards[number]:
                undecided[card].remove(number)
                if not undecided[card]:
                    del undecided[card]
    return [(size, on) for on, size in groups.items()]
