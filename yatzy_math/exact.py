"""The expected score as an exact fraction."""

import sys
from functools import partial

import numpy as np

from exact_odds.fraction import Exact
from yatzy_math.card import Card
from yatzy_math.kernel.scratch import new_scratch
from yatzy_math.kernel.solve_integers import solve_integers
from yatzy_math.position import CardOrPosition, asked_card
from yatzy_math.rules import Rules, RulesLike
from yatzy_math.rules.box import points_by_roll
from yatzy_math.rules.rule_set import refuse_saved_rolls
from yatzy_math.solving.backward import layer_solver
from yatzy_math.space.arrays import Integers, exact_cell
from yatzy_math.space.memory import later_card, layer_tables, require_memory
from yatzy_math.space.states import States

_COST = 20  # of an exact sweep, in float sweeps
_FEWEST_WORDS = 9  # each width is compiled apart, so all short cards share that of the default rules


def exact_expected_score(
    rules: RulesLike | None = None, *, card: CardOrPosition = None, threads: int | None = None
) -> Exact:
    """Give the highest expected final score as an exact fraction. Every choice is made by comparing integers.

    Args:
        rules: The rule set. By default, that of a `Card` that is given, or else `yatzy13`.
        card: A card, or a `Position` with its total. By default, the game starts from an empty card.
        threads: By default, one for each core.

    Returns:
        An `Exact`.

    Example:
        >>> import yatzy_math as ym
        >>> ym.exact_expected_score(card=ym.Position(open=["chance"], total=190)).as_ratio()
        '640/3'
    """
    card = asked_card(card, rules)
    return Exact(card.total + exact_to_come(card, threads))


def exact_to_come(card: Card, threads: int | None) -> Exact:
    """The highest expected points still to come."""
    refuse_saved_rolls(card.rules, "the expected score as a fraction")
    states = States(card)
    rules, words = states.rules, words_in_a_cell(states.rules)
    cell, what = exact_cell(words), f"the exact expected score of {rules.name}"

    def lengths_from(card: Card) -> list[int]:
        return [words * length for length in States(card).rows(1)[1]]

    lengths = lengths_from(states.root)
    require_memory(lengths, what, remedy=lambda: later_card(states.root, lengths_from))
    tables = [table.view(cell) for table in layer_tables(lengths, dtype=np.uint64)]
    start, scale = states.rows(1)[0].start, 1

    def sweeps(sheets: Integers) -> Integers:
        return _COST * states.slot_counts(sheets)

    scratch = partial(new_scratch, exact=cell)
    with layer_solver(states, solve_integers, what, sweeps=sweeps, threads=threads, workspace=scratch) as solve:
        for layer in reversed(range(len(tables) - 1)):
            unit = np.frombuffer(scale.to_bytes(cell.itemsize, sys.byteorder), cell)
            solve(layer, start, unit, tables[layer + 1], tables[layer])
            scale *= _throws_in_a_turn(rules)
    return Exact(int.from_bytes(tables[0].tobytes(), sys.byteorder), scale)


def words_in_a_cell(rules: Rules) -> int:
    """The 64-bit words that hold any score times the throws of a whole game."""
    joker = (rules.faces,) * rules.dice
    highest = rules.upper_bonus + sum(
        max(box.joker_score(joker), *points_by_roll(box, rules.dice, rules.faces).values()) + rules.extra_bonus
        for box in rules.scoring
    )
    largest: int = max(highest, 1) * _throws_in_a_turn(rules) ** len(rules.boxes)
    return max(-(-largest.bit_length() // 64), _FEWEST_WORDS)


def _throws_in_a_turn(rules: Rules) -> int:
    return int(rules.faces ** (rules.dice * rules.rolls))
