"""The expected score as an exact fraction."""

import sys

import numpy as np

from exact_odds.fraction import Exact
from yatzy_math.backward import layer_solver
from yatzy_math.card import Card, CardLike
from yatzy_math.dice import ROLLS_PER_TURN
from yatzy_math.lattice import DICE
from yatzy_math.layout import WORDS
from yatzy_math.memory import require_memory
from yatzy_math.rules import DEFAULT_RULES, RulesLike
from yatzy_math.states import States

_THROWS = 6 ** (DICE * ROLLS_PER_TURN)
_COST = 20  # of an exact sweep, in float sweeps


def exact_expected_score(
    rules: RulesLike = DEFAULT_RULES, *, card: CardLike = None, threads: int | None = None
) -> Exact:
    """The highest expected final score, from the start or from a card. Every choice is made by comparing integers."""
    from yatzy_math.kernel.integers import solve_integers

    states = States(Card(card, rules=rules))
    rows, lengths = states.rows(1)
    what = f"the exact expected score of {states.rules.name}"
    require_memory([WORDS * length for length in lengths], what)
    later, scale = np.zeros(WORDS * lengths[-1], np.uint64), 1
    with layer_solver(
        states,
        solve_integers,
        what,
        sweeps=lambda sheets: _COST * states.slot_counts(sheets),
        threads=threads,
        exact=True,
    ) as solve:
        for layer in reversed(range(len(lengths) - 1)):
            table = np.zeros(WORDS * lengths[layer], np.uint64)
            solve(layer, rows.start, np.frombuffer(scale.to_bytes(8 * WORDS, sys.byteorder), np.uint64), later, table)
            later, scale = table, scale * _THROWS
    return Exact(states.root.total * scale + int.from_bytes(later.tobytes(), sys.byteorder), scale)
