"""The names of the built-in sets, and of boxes as people type them."""

import re

from exact_odds.errors import InputError

BUILT_IN = (
    "yatzy13",
    "scandinavian",
    "yahtzee",
    "yahtzee-free-joker",
    "yahtzee-no-joker",
    "yacht",
    "maxi",
    "maxi-saved",
)

_ALIASES = {
    "ones": "aces, 1s",
    "twos": "deuces, 2s",
    "threes": "3s",
    "fours": "4s",
    "fives": "5s",
    "sixes": "6s",
    "sevens": "7s",
    "eights": "8s",
    "one_pair": "pair, 1 pair",
    "two_pairs": "two pair, 2 pair, 2 pairs",
    "three_pairs": "three pair, 3 pair, 3 pairs",
    "three_of_a_kind": "3 of a kind, 3 kind, three kind, 3k, 3oak",
    "four_of_a_kind": "4 of a kind, 4 kind, four kind, 4k, 4oak",
    "full_house": "house, fh",
    "small_straight": "sm straight, s straight, low straight, little straight, small, ss",
    "large_straight": "lg straight, l straight, high straight, big straight, large, ls",
    "five_of_a_kind": "5 of a kind, 5 kind, five kind, 5k, 5oak",
    "six_of_a_kind": "6 of a kind, 6 kind, six kind, 6k, 6oak, maxi yatzy",
    "two_triples": "2 triples, villa, castle",
    "chance": "choice",
    "extra_bonus": "yahtzee bonus",
}

ALL_ALIKE_WORDS = ("yatzy", "yahtzee", "yacht")
"""Each names the box for dice that are all alike, however many those are."""


def check_own_name(name: object) -> None:
    """Refuse a built-in set's name for other rules, whose results would pass for that set's."""
    if name in BUILT_IN:
        raise InputError(f"the name {name} belongs to a built-in set with other rules. Choose another.")


def squeezed(name: str) -> str:
    """The name without case, spaces or punctuation: `Full House` and `full-house` both give `fullhouse`."""
    return re.sub(r"[\s_.'’\-–]", "", name.casefold())


USUAL_NAME = {squeezed(alias): name for name, aliases in _ALIASES.items() for alias in [name, *aliases.split(",")]}
