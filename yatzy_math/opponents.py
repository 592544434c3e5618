"""Other players as people give them: a card, a position or, for one who has finished, just the total."""

import numbers
import re
from collections.abc import Iterable

import numpy as np

from exact_odds.errors import InputError
from exact_odds.inputs import shown, whole_number
from yatzy_math.card import Card
from yatzy_math.position import CardOrPosition, asked_card
from yatzy_math.rules import Rules
from yatzy_math.rules.places import errors_at

Opponent = Card | int
OpponentLike = CardOrPosition | int

_HIGHEST_TOTAL = 1_000_000
_NUMBER = re.compile(r"\s*[-+]?[\d.]+\s*")


def read_opponent(opponent: OpponentLike, rules: Rules) -> Opponent:
    """The card, or the final total that a number or a text such as `"250"` stands for."""
    if isinstance(opponent, (numbers.Number, int)) or (isinstance(opponent, str) and _NUMBER.fullmatch(opponent)):
        return whole_number(opponent, "a final total", 0, _HIGHEST_TOTAL)
    return asked_card(opponent, rules)


def read_opponents(opponents: Iterable[OpponentLike], rules: Rules, what: str = "opponent") -> list[Opponent]:
    """One or more players. A message names each as `what`, with a number."""
    if not np.iterable(opponents) or isinstance(opponents, str) or hasattr(opponents, "items"):
        raise InputError(f"give a list with a card or a total for each {what}, as in [{{}}], not {shown(opponents)}")
    checked = []
    for number, opponent in enumerate(opponents, 1):
        with errors_at(f"{what} {number}"):
            checked.append(read_opponent(opponent, rules))
    if not checked:
        raise InputError(f"give at least one {what}'s card; {{}} is an empty card")
    return checked


def total_of(player: Opponent) -> int:
    """The player's score so far."""
    return player.total if isinstance(player, Card) else player
