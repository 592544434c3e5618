"""Policies that give each move a probability, and those that draw their moves themselves."""

import itertools
from collections import Counter
from fractions import Fraction
from functools import cache

import numpy as np
import pytest

import yatzy_math as ym
from tests.yatzy import plain_policies
from tests.yatzy.positions import late_card, random_rules, solved
from tests.yatzy.test_policies import assert_follows, best, greedy, rows_of

LATE = late_card("yatzy13", "fives", "chance")


def uniform(positions):
    return positions.legal / positions.legal.sum(axis=1, keepdims=True)


def weights(filled, upper, armed, dice, rolls_left, points):
    """A whole weight for each move, from 0 to 3, that depends on the position. The first legal box has at least 1."""
    legal = [rolls_left > 0] * (2 ** len(dice) - 1) + [False] + [held >= 0 for held in points]
    drawn = [is_legal * ((filled + upper + armed + sum(dice) + move**2) % 4) for move, is_legal in enumerate(legal)]
    drawn[legal.index(True, 2 ** len(dice))] += 1
    return drawn


def weighted(positions):
    table = np.array([weights(*row) for row in rows_of(positions)])
    return table / table.sum(axis=1, keepdims=True)


def plain_scores(rules, first_card):
    """The distribution of the final score under `weights`, by following every move in fractions."""

    def mixed(parts):
        scores = Counter()
        for share, part in parts:
            scores.update({score: share * chance for score, chance in part.items()})
        return scores

    @cache
    def after_keep(pairs, keep, rolls_left):
        if not rules.open_boxes(dict(pairs)):
            return {rules.total(dict(pairs)): 1}
        rolls = rules.throws(keep)
        return mixed((Fraction(n, rolls.total()), after_roll(pairs, dice, rolls_left - 1)) for dice, n in rolls.items())

    @cache
    def after_roll(pairs, dice, rolls_left):
        cards = rules.cards_after(dict(pairs), dice)
        points = [cards[box][box] if box in cards else -1 for box in rules.boxes]
        by_move = weights(*plain_policies.numbers(rules, dict(pairs)), dice, rolls_left, points)

        def after(move):
            if move in cards:
                return after_keep(tuple(sorted(cards[move].items())), (), rules.rolls)
            return after_keep(pairs, move, rolls_left)

        return mixed(
            (Fraction(weight, sum(by_move)), after(plain_policies.move_named(rules, dice, number)))
            for number, weight in enumerate(by_move)
            if weight
        )

    return after_keep(tuple(sorted(first_card.items())), (), rules.rolls)


@pytest.mark.parametrize(
    ("seed", "lattice"), list(enumerate([(1, 6, 3), (2, 3, 2), (3, 3, 2), (2, 2, 4), (3, 2, 1)], 3))
)
def test_probabilities_against_fractions(seed, lattice):
    rules, plain = random_rules(seed, *lattice)
    scores = plain_scores(plain, {})
    mean = sum(score * chance for score, chance in scores.items())
    evaluation = ym.evaluate(weighted, rules)
    assert evaluation.expected_score == pytest.approx(mean, abs=1e-11)
    assert evaluation.loss == pytest.approx(solved(rules).expected_score - mean, abs=1e-11)
    assert_follows(ym.simulate(rules, 2000, seed=1, policy=weighted).scores, scores)


def test_certain_probabilities_are_plain_moves():
    def one_hot(positions):
        return np.where(positions.legal, np.eye(45, dtype=np.float32)[best(positions)], np.nan)

    assert ym.evaluate(one_hot, card=LATE).loss == pytest.approx(0, abs=1e-11)
    games = (ym.simulate(games=300, seed=1, card=LATE, policy=policy).scores for policy in (one_hot, None))
    np.testing.assert_array_equal(*games)


def test_more_games_only_add_to_those_of_a_seed():
    scores = ym.simulate(games=20_000, seed=1, card=LATE, policy=uniform).scores
    np.testing.assert_array_equal(ym.simulate(games=100, seed=1, card=LATE, policy=uniform).scores, scores[:100])


@pytest.mark.parametrize(
    ("policy", "message"),
    [
        (lambda p: np.full((len(p), 45), 1 / 45), "move 31 is illegal .* keeps all dice.*positions.legal"),
        (lambda p: p.legal * 0.5, "add up to 1"),
        (lambda p: uniform(p) * np.nan, "add up to 1"),
        (lambda p: 2 * np.eye(45)[[44] * len(p)] - np.eye(45)[[36] * len(p)], "at least 0"),
        (lambda p: uniform(p)[:, :44], r"probabilities with the shape \(\d+, 45\)"),
    ],
)
def test_what_are_no_probabilities_is_refused(policy, message):
    for run in (ym.evaluate, lambda policy, card: ym.simulate(games=9, policy=policy, card=card)):
        with pytest.raises(ym.InputError, match=message):
            run(policy, card=LATE)


def fickle_policies():
    rng, calls, cards_seen, last_call = np.random.default_rng(1), itertools.count(), set(), {}

    def either(positions, rerolls):
        return np.where(rerolls & (positions.rolls_left > 0), 0, greedy(positions))

    def learning(positions):
        cards_seen.update(positions.filled.tolist())
        return either(positions, len(cards_seen) > 1)

    def remembering(positions):
        """Plans at a turn's first roll, which does not show the plan, what to do at the second."""
        if positions.rolls_left[0] == 2:
            last_call["plan"] = rng.random() < 0.5
        return either(positions, (positions.rolls_left == 2) | last_call["plan"])

    return {
        "at random": lambda p: (rng.random(p.legal.shape) * p.legal).argmax(axis=1),
        "rarely at random": lambda p: either(p, rng.random(len(p)) < 0.001),
        "with one seed in every call": lambda p: either(p, np.random.default_rng(0).random(len(p)) < 0.5),
        "by the call": lambda p: either(p, next(calls) % 2 == 0),
        "in one call of twenty": lambda p: either(p, rng.random() < 0.05),
        "at one roll": lambda p: either(p, (p.dice == [1, 2, 3, 4, 6]).all(axis=1) & (rng.random(len(p)) < 0.1)),
        "by what it has seen": learning,
        "by a plan": remembering,
        "by the row": lambda p: either(p, np.arange(len(p)) % 2 == 0),
        "by the other rows": lambda p: either(p, p.dice.sum(axis=1) < p.dice.sum(axis=1).mean() + 0.5),
        "random probabilities": lambda p: uniform(p) if rng.random() < 0.5 else np.eye(45)[greedy(p)],
    }


@pytest.mark.parametrize("kind", fickle_policies())
def test_no_exact_score_for_moves_that_depend_on_more_than_the_position(kind):
    with pytest.raises(ym.InputError, match=r"two different answers at filled=.*probability"):
        ym.evaluate(fickle_policies()[kind], card=LATE)
    assert ym.simulate(games=5, policy=fickle_policies()[kind], card=LATE).games == 5
