"""Counting draws without replacement, in integers."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import comb, perm, prod

from exact_odds.fraction import Exact
from exact_odds.inputs import whole_number


def subset_chance(pool: int, drawn: int, marked: int, hit: int) -> Fraction:
    """The chance that, of `marked` numbers, `hit` given ones are drawn and the others are not.

    Place the marked numbers one by one: `hit` of them among the drawn balls and the rest among the undrawn. Counted
    this way, the integers stay short however large the pool is.
    """
    return Fraction(perm(drawn, hit) * perm(pool - drawn, marked - hit), perm(pool, marked))


def joint_law(pool: int, drawn: int, groups: Sequence[int]) -> Iterator[tuple[tuple[int, ...], Exact]]:
    """The joint distribution of the balls that fall in each of some disjoint groups of numbers.

    Args:
        pool: The numbers on the board.
        drawn: The balls drawn.
        groups: The size of each group. `[4, 3]` is the picks of pick 4 and the eggs of Caveman Keno.

    Returns:
        Pairs of (the balls in each group) and its exact chance, leaving out what cannot happen.

    Example:
        >>> import davinci_math as dv
        >>> dict(dv.joint_law(80, 20, [4, 3]))[4, 3].as_ratio()
        '51/2089945'
    """
    pool = whole_number(pool, "pool", 1)
    drawn, groups = whole_number(drawn, "drawn", 0, pool), [whole_number(size, "a group", 0, pool) for size in groups]
    whole_number(sum(groups), "the numbers in all groups", 0, pool)
    for hits in product(*(range(size + 1) for size in groups)):
        if chance := subset_chance(pool, drawn, sum(groups), sum(hits)):
            yield hits, Exact(prod(map(comb, groups, hits)) * chance)
