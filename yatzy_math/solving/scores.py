"""What playing for the mean leads to: the distribution of the score, each box's figures, and the chances to win."""

from collections.abc import Callable, Sequence

import numpy as np

from exact_odds.distribution import Distribution
from yatzy_math.card import Card
from yatzy_math.kernel.scratch import new_desk
from yatzy_math.kernel.solve_distributions import solve_distributions
from yatzy_math.rules import EXTRA_BONUS, UPPER_BONUS
from yatzy_math.solving.backward import layer_solver
from yatzy_math.solving.means import mean_table
from yatzy_math.space.arrays import (
    BONUS_CHANCE,
    BOX_FIGURES,
    EXTRA_CHANCE,
    EXTRA_MEAN,
    LANES,
    Floats,
    Integers,
    RowPlaces,
    whole_cells,
)
from yatzy_math.space.memory import later_card, layer_tables, require_memory
from yatzy_math.space.states import States

_COST = 10  # of following the policy in a cell, in sweeps


def score_distribution(card: Card, threads: int | None) -> Distribution:
    """The distribution of the final score."""
    states = States(card)
    chances = _first_row(
        states, lambda states: states.most_to_come + 1, "the distribution of the score", threads, by_box=False
    )
    error_bound = _roundings_per_turn(states) * 2.0**-53 * len(card.open_boxes)
    return Distribution.from_grid(chances, start=card.total, label="final score", error_bound=error_bound)


def box_figures(card: Card, threads: int | None) -> dict[str, tuple[float, float]]:
    """For each box and each bonus of the rules, its mean at the end of the game and its chance to hold 0."""
    rules = card.rules
    row = _first_row(
        States(card), lambda _: BOX_FIGURES + 2 * len(rules.boxes), "the boxes' figures", threads, by_box=True
    )
    figures = dict(zip(rules.boxes, zip(row[BOX_FIGURES::2], row[BOX_FIGURES + 1 :: 2], strict=False), strict=False))
    figures |= {box: (points, points == 0) for box, points in card.filled.items()}
    if rules.upper_bonus:
        earned = 1 if card.upper_bonus else row[BONUS_CHANCE]
        figures[UPPER_BONUS] = rules.upper_bonus * earned, 1 - earned
    if rules.extra_bonus:
        figures[EXTRA_BONUS] = card.extra_bonus + row[EXTRA_MEAN], 0 if card.extra_bonus else 1 - row[EXTRA_CHANCE]
    return {name: (float(mean), float(np.clip(zero, 0, 1))) for name, (mean, zero) in figures.items()}


def chance_to_beat(scores: Sequence[Distribution], totals: Integers) -> Floats:
    """For each total, the chance that independent scores of these distributions all fall below it."""
    chance = np.ones(len(totals))
    for score in scores:
        points, probabilities = score.to_arrays()
        below = np.concatenate([[0], probabilities.cumsum()])
        chance *= below[np.searchsorted(points, totals)] / below[-1]
    return chance


def chances_to_win(scores: Sequence[Distribution]) -> list[float]:
    """Each score's chance to be higher than all the others."""
    chances = []
    for player, score in enumerate(scores):
        points, probabilities = score.to_arrays()
        beats = chance_to_beat([*scores[:player], *scores[player + 1 :]], points)
        chances.append(float((probabilities * beats).sum() / probabilities.sum()))
    return chances


def _roundings_per_turn(states: States) -> int:
    """How often a turn can round any one term. Nothing is left out or subtracted, so that is all its error.

    For each roll, a term is in a sum over the rolls and is spread die by die. Then it is in a sum over the endings.
    """
    rules = states.rules
    return rules.rolls * (len(states.lattice.rolls) + rules.dice * (rules.faces + 2) + 2) + len(states.space.endings)


def _first_row(
    states: States, width: Callable[[States], Integers | int], what: str, threads: int | None, *, by_box: bool
) -> Floats:
    """The root's row. Only two layers of rows are held at a time."""

    def plan(states: States) -> tuple[RowPlaces, list[int]]:
        return states.rows(whole_cells(width(states)) + LANES)

    rows, lengths = plan(states)
    what = f"{what} in {states.rules.name}"
    require_memory(lengths, what, remedy=lambda: later_card(states.root, lambda card: plan(States(card))[1]))
    tables = layer_tables(lengths)
    if not by_box:
        tables[-1][rows.start[states.layers[-1]]] = 1  # a finished card has 0 points to come
    means = mean_table(states)

    def sweeps(sheets: Integers) -> Floats:
        return _COST * states.cell_counts(sheets)

    with layer_solver(states, solve_distributions, what, sweeps=sweeps, threads=threads, workspace=new_desk) as solve:
        for layer in reversed(range(len(tables) - 1)):
            solve(layer, means, by_box, rows, tables[layer + 1], tables[layer])
    return tables[0]
