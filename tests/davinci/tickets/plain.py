"""A ticket's distribution by listing every draw."""

from collections import Counter
from fractions import Fraction
from itertools import accumulate, combinations
from math import comb


def ways_of(groups, tables):
    """Every way of a way ticket, as a card."""
    numbers = [set(range(end - size + 1, end + 1)) for size, end in zip(groups, accumulate(groups), strict=True)]
    unions = [set().union(*some) for count in range(1, len(groups) + 1) for some in combinations(numbers, count)]
    return [(union, table) for union in unions for table in tables if table.picks == len(union)]


def card_win(table, catches, multiplier):
    win = table.pays.get(catches, 0) * multiplier
    if table.jackpot and catches in table.jackpot.catches:
        win += table.jackpot.meter
    return min(win, table.max_win or win)


def distribution(cards, pool, drawn, wheel):
    """`{win: chance}`."""
    wins, total = Counter(), comb(pool, drawn) * sum(wheel.values())
    draws = combinations(range(1, pool + 1), drawn)
    for catches, times in Counter(tuple(len(card.intersection(balls)) for card, _ in cards) for balls in draws).items():
        for multiplier, weight in wheel.items():
            win = sum(card_win(table, caught, multiplier) for (_, table), caught in zip(cards, catches, strict=True))
            wins[win] += Fraction(times * weight, total)
    return dict(wins)
