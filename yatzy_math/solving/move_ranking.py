"""The moves of one turn, valued and ranked. This is the sweep once more, in numpy, so that advice needs no compiler."""

from collections.abc import Callable, Iterable
from itertools import chain, pairwise

import numpy as np

from yatzy_math.card import extra_bonus_for
from yatzy_math.move import Moment, Move, Moves
from yatzy_math.space.arrays import TIE, Floats
from yatzy_math.space.lattice import Lattice, keeps_of
from yatzy_math.space.states import States, Successors

WorthOf = Callable[[Successors], Floats]
WorthWithSaved = Callable[[Successors, int], Floats]


def rank_moves(states: States, moment: Moment, mean_of: WorthWithSaved) -> Moves:
    """Every legal move, best first, from the expected score after each way to end the turn with so many rolls saved."""
    means = _values(states, moment, mean_of)
    return _moves(moment, means, _ties(range(len(means)), means, lambda _: TIE))


def rank_by_chance(states: States, moment: Moment, chance_of: WorthOf, mean_of: WorthOf, *, error: float = 0) -> Moves:
    """Every legal move, by its chance and, where chances tie as in a game that is decided, by its mean.

    The margin of a tie is relative, so 1e-15 does not tie with no chance, unless the chances have an absolute `error`.
    """
    # Rounding may carry a mean of ones past 1.
    chances = [min(chance, 1.0) for chance in _values(states, moment, lambda after, _: chance_of(after))]
    means = _values(states, moment, lambda after, _: mean_of(after))
    ties = _ties(range(len(chances)), chances, lambda chance: TIE * chance + error)
    return _moves(moment, chances, [list(chain(*_ties(tie, means, lambda _: TIE))) for tie in ties])


def _moves(moment: Moment, values: list[float], ties: list[list[int]]) -> Moves:
    """The moves at these places of `_values`. Those of the first tie lose nothing."""
    boxes, keeps = list(moment.card.choices(moment.roll).items()), keeps_of(moment.roll)
    best, extra_bonus = max(values), extra_bonus_for(moment.card, moment.roll)
    moves = Moves()
    for tie in ties:
        for at in tie:
            loss = 0.0 if tie is ties[0] else best - values[at]
            if at < len(boxes):
                moves.append(Move(None, *boxes[at], values[at], loss, extra_bonus))
            else:
                moves.append(Move(keeps[at - len(boxes)], None, None, values[at], loss))
    return moves


def _values(states: States, moment: Moment, worth_of: WorthWithSaved) -> list[float]:
    """The value of each legal box and then of each keep, in the order that settles ties."""
    lattice, successors = states.lattice, states.successors(moment.card)
    saved_counts = range(moment.rolls_left + 1) if states.rules.save_rolls else [0] * (moment.rolls_left + 1)
    by_saved = {saved: worth_of(successors, saved) for saved in set(saved_counts)}
    *worth_later, worth_now = (by_saved[saved] for saved in saved_counts)
    at_hand = successors.endings[successors.rolls == lattice.index[moment.roll] - lattice.first_roll]
    values: list[float] = worth_now[at_hand].tolist()
    if moment.rolls_left:
        keep_values = _keep_values(lattice, successors, worth_later)
        values += keep_values[[lattice.index[keep] for keep in keeps_of(moment.roll)]].tolist()
    return values


def _keep_values(lattice: Lattice, successors: Successors, worth_by_rolls_left: list[Floats]) -> Floats:
    """The value of each keep. A roll is worth the better of its best box, and its best keep with a roll fewer."""
    values, sizes = np.zeros(len(lattice.keeps)), [slice(*bounds) for bounds in pairwise(lattice.first_of_size)]
    for rolls_left, worth in enumerate(worth_by_rolls_left):
        values[lattice.first_roll :] = 0
        np.maximum.at(values, lattice.first_roll + successors.rolls, worth[successors.endings])
        for keeps in sizes[1:] if rolls_left else ():
            values[keeps] = np.maximum(values[keeps], values[lattice.one_die_fewer[keeps]].max(axis=1))
        for keeps in reversed(sizes[:-1]):
            values[keeps] = values[lattice.one_die_more[keeps]].sum(axis=1) / lattice.faces
    return values


def _ties(places: Iterable[int], values: list[float], margin: Callable[[float], float]) -> list[list[int]]:
    """The places, best value first, in groups that lie within the margin of their best. Each group is in order."""
    groups: list[list[int]] = []
    bar = np.inf
    for at in sorted(places, key=lambda at: -values[at]):
        if values[at] < bar:
            bar = values[at] - margin(values[at])
            groups.append([])
        groups[-1].append(at)
    return [sorted(group) for group in groups]
