"""One suite over the built-in sets, some house rules and random lattices: each fast path against the plain solver."""

import pickle
import random
import tempfile
from collections import Counter
from dataclasses import dataclass, replace
from functools import cache
from math import comb
from pathlib import Path

import numpy as np
import pytest

import yatzy_math as ym
from exact_odds.lazy import cached_property
from tests.yatzy import plain
from tests.yatzy.plain import PLAIN_RULES, PlainRules, PlainSolver
from tests.yatzy.positions import house_rules, late_card, play, random_positions, random_rules, throw
from yatzy_math.kernel import scratch


@dataclass
class Case:
    """A rule set in both forms, and a card late enough for the plain solver, with the bonus still at stake."""

    source: str | ym.Rules
    plain: PlainRules
    card: dict

    @cached_property
    def rules(self):
        if isinstance(self.source, ym.Rules):
            return self.source
        with tempfile.TemporaryDirectory() as folder:
            return house_rules(Path(folder), self.source)

    @cached_property
    def solution(self):
        return ym.solve(self.rules)

    @cached_property
    def for_the_mean(self):
        return PlainSolver(self.plain)

    @cached_property
    def law(self):
        return self.for_the_mean.law(self.card)


def built_in(name, *open_boxes, **points):
    return Case(ym.RULES[name], PLAIN_RULES[name], late_card(name, *open_boxes, **points))


def on_a_lattice(seed, dice, faces, rolls, boxes):
    return Case(*random_rules(seed, dice, faces, rolls, boxes), {})


def random_lattices(count, seed):
    """Seeds, lattices and numbers of boxes. A large lattice gets few boxes, for the sake of the plain solver."""
    rng = random.Random(seed)
    while count:
        dice, faces, rolls = rng.randint(1, 6), rng.randint(2, 8), rng.randint(1, 6)
        if (size := comb(dice + faces, dice) * rolls) < 1000:
            count -= 1
            yield rng.randrange(10**6), dice, faces, rolls, 4 if size < 100 else 3 if size < 400 else 2


CASES = {
    "yatzy13": built_in("yatzy13", "fours", "full_house", ones=2),
    "scandinavian": built_in("scandinavian", "twos", "two_pairs", fives=20, ones=1),
    "yahtzee": built_in("yahtzee", "threes", "large_straight", five_of_a_kind=50),
    "yahtzee-free-joker": built_in("yahtzee-free-joker", "sixes", "full_house", five_of_a_kind=0),
    "yahtzee-no-joker": built_in("yahtzee-no-joker", "ones", "sixes"),
    "yacht": built_in("yacht", "fives", "small_straight", twos=8),
    "maxi": Case(ym.RULES["maxi"], PLAIN_RULES["maxi"], late_card("maxi", "sixes", "two_pairs")),
    "three boxes, forced joker": Case(
        """upper_bonus = 20
        upper_threshold = 6
        extra_bonus = 30
        joker = "forced"
        [boxes]
        twos = { face = 2 }
        large_straight = { run = 5, points = 40 }
        five_of_a_kind = { alike = [5], points = 50 }""",
        PLAIN_RULES["yahtzee"].only("twos", "large_straight", "five_of_a_kind", bonus=20, threshold=6, extra=30),
        {},
    ),
    "in order, upper box last": Case(
        """upper_bonus = 9
        upper_threshold = 2
        extra_bonus = 7
        joker = "free"
        in_order = true
        [boxes]
        five_of_a_kind = { alike = [5], points = 50 }
        full_house = { alike = [3, 2], points = 25 }
        ones = { face = 1 }""",
        PlainRules(
            {box: plain.YAHTZEE[box] for box in ("five_of_a_kind", "full_house", "ones")}, 9, 2, 7, "free", True
        ),
        {},
    ),
    "ties that change the distribution": Case(
        'boxes.four_faces = { alike = [1, 1, 1, 1], points = "all" }',
        PlainRules({"four_faces": lambda dice: sum(dice) * (len(set(dice)) >= 4)}),
        {},
    ),
    "no upper boxes": Case(
        """[boxes]
        run = { run = 3, points = "matched" }
        snake_eyes = { dice = [1, 1], points = "all" }""",
        PlainRules(
            {
                "run": lambda dice: max((3 * f for f in range(2, 6) if {f - 1, f, f + 1} <= set(dice)), default=0),
                "snake_eyes": lambda dice: sum(dice) * (dice.count(1) >= 2),
            }
        ),
        {},
    ),
}
SLOW_CASES = {"maxi", "yacht", "yahtzee-no-joker", "no upper boxes"}
EXTREME_LATTICES = [(1, 1, 2, 1, 3), (2, 1, 8, 6, 4), (3, 6, 2, 6, 3), (4, 2, 8, 1, 4)]
QUICK_LATTICES = [*EXTREME_LATTICES, *random_lattices(3, seed=1)]
SLOW_LATTICES = [(5, 6, 8, 2, 2), *random_lattices(14, seed=2)]
ALL_CASES = [
    *(pytest.param(case, id=name, marks=[pytest.mark.slow] * (name in SLOW_CASES)) for name, case in CASES.items()),
    *(
        pytest.param(on_a_lattice(*lattice), id="{1}d{2}x{3}-{0}".format(*lattice), marks=marks)
        for lattices, marks in ((QUICK_LATTICES, ()), (SLOW_LATTICES, pytest.mark.slow))
        for lattice in lattices
    ),
]


@pytest.fixture(params=ALL_CASES)
def case(request):
    return request.param


def assert_same_moves(advise, solver, case):
    """The same moves with the same values, ranked by value, then by the mean, then in the order that settles ties."""
    rng, rules, card = random.Random(5), case.rules, case.card
    all_alike = [(face,) * rules.dice for face in range(1, rules.faces + 1)]
    for dice in {*(throw(rng, (), rules) for _ in range(8)), *all_alike}:
        for rolls_left in range(rules.rolls):
            expected, means = (player.turn(card).moves(dice, rolls_left) for player in (solver, case.for_the_mean))
            moves = advise(card, dice, rolls_left=rolls_left)
            ranked = sorted(expected, key=lambda move: (-expected[move], -means[move]))
            assert [move.box or move.keep for move in moves] == ranked
            for move in moves:
                value = expected[move.box or move.keep]
                assert move.value == pytest.approx(float(value), rel=1e-13, abs=0)
                assert move.loss == pytest.approx(float(max(expected.values()) - value), abs=1e-11)
                assert (move.keep is None) != (move.box is None)


def test_boxes_score_as_written(case):
    assert case.rules.boxes == tuple(case.plain.boxes)
    for box, score in case.plain.boxes.items():
        assert [case.rules.score(box, dice) for dice in case.plain.all_rolls] == list(map(score, case.plain.all_rolls))


def test_cards_follow_the_rules(case):
    for card, dice, _ in random_positions(case.rules, 300, seed=2):
        expected = case.plain.cards_after(dict(card), dice)
        assert card.choices(dice) == {box: after[box] for box, after in expected.items()}
        assert {box: dict(card.score(box, dice)) for box in expected} == expected
        assert card.total == case.plain.total(card)
        assert ym.Card(dict(card), rules=case.rules) == card


def test_value_and_exact_value(case):
    expected = case.for_the_mean.value(case.card)
    assert case.solution.value(case.card) == pytest.approx(float(expected), rel=1e-14)
    assert ym.exact_expected_score(case.rules, card=case.card) == expected


def test_advice(case):
    assert_same_moves(case.solution.advise, case.for_the_mean, case)


def test_a_forced_joker_cannot_escape_to_a_zero():
    """22222 must waste `chance`, though a 0 in `ones` would be better."""
    card = late_card("yahtzee", "ones", "chance", sixes=0, five_of_a_kind=0)
    assert ym.exact_expected_score("yahtzee", card=card) == PlainSolver(PLAIN_RULES["yahtzee"]).value(card)


def test_value_is_the_mean_of_the_best_advice(case):
    throws = case.plain.throws(())
    for card, _, _ in random_positions(case.rules, 4, seed=3):
        total = sum(ways * case.solution.advise(card, dice)[0].value for dice, ways in throws.items())
        assert case.solution.value(card) == pytest.approx(total / throws.total(), rel=1e-13)


def test_distribution(case):
    law = case.solution.distribution(case.card)
    assert dict(law.items()) == pytest.approx({total: float(p) for total, p in case.law.items()}, rel=1e-12, abs=0)
    assert sum(abs(p - case.law[total]) for total, p in law.items()) <= law.error_bound


def test_box_statistics(case):
    means, zeros = Counter(), Counter()
    for finished, chance in case.for_the_mean.final_cards(case.card).items():
        card = {"extra_bonus": 0, **dict(finished)}
        card["upper_bonus"] = case.plain.total(card) - sum(card.values())
        for box, points in card.items():
            means[box] += float(chance * points)
            zeros[box] += float(chance * (points == 0))
    frame = case.solution.box_statistics(case.card)
    assert frame["mean"].to_dict() == pytest.approx({box: means[box] for box in frame.index}, abs=1e-11)
    assert frame["chance_of_zero"].to_dict() == pytest.approx({box: zeros[box] for box in frame.index}, abs=1e-12)
    assert frame["mean"].sum() == pytest.approx(case.solution.value(case.card))


def test_target(case):
    target = round(case.solution.value(case.card)) + 12
    solver = PlainSolver(case.plain, lambda total: int(total >= target))
    for targets in (ym.solve_targets(case.rules, card=case.card, up_to=up_to) for up_to in (None, target)):
        assert targets.chance(target) == pytest.approx(float(solver.value(case.card)), rel=1e-13, abs=0)
    assert_same_moves(lambda *position, **left: targets.advise(target, *position, **left), solver, case)


@pytest.mark.parametrize("name", ["yahtzee", "in order, upper box last", "ties that change the distribution"])
def test_playing_to_win(name):
    assert_best_chance_to_win(CASES[name])


@pytest.mark.slow
def test_playing_to_win_by_any_rules(case):
    assert_best_chance_to_win(case)


def assert_best_chance_to_win(case):
    @cache
    def beats_both(total):
        return sum(chance for score, chance in case.law.items() if score < total) ** 2

    def advise(*position, **left):
        return case.solution.advise_to_win(*position, **left, opponents=[case.card, case.card])

    assert_same_moves(advise, PlainSolver(case.plain, beats_both), case)
    expected = float(sum(chance * beats_both(total) for total, chance in case.law.items()))
    assert case.solution.win_chances([case.card] * 3) == pytest.approx([expected] * 3, rel=1e-12)


def test_the_parts_agree_in_the_middle_of_a_game(case):
    """Too long for the plain solver. Summing best chances over all targets bounds the mean from above."""
    card = next(card for card, _, _ in random_positions(case.rules, 20, seed=4) if len(card.open_boxes) <= 6)
    value, law = case.solution.value(card), case.solution.distribution(card)
    assert law.mean() == pytest.approx(value, rel=1e-13)
    assert float(ym.exact_expected_score(case.rules, card=card)) == pytest.approx(value, rel=1e-14)
    best = ym.solve_targets(case.rules, card=card).to_frame()
    assert np.all(best["chance"] >= law.at_least(best["target"]) * (1 - 1e-12))
    assert np.all(np.diff(best["chance"]) <= 0)
    assert best["chance"][0] == 1
    assert best["target"].iloc[-1] >= law.support()[1]


def test_a_finished_opponent_is_a_target(case):
    rng = random.Random(6)
    card = next(card for card, _, _ in random_positions(case.rules, 20, seed=4) if len(card.open_boxes) <= 5)
    opponent = card
    while not opponent.finished:
        dice = throw(rng, (case.rules.faces,) * (case.rules.dice // 2), case.rules)
        opponent = opponent.score(case.solution.advise(opponent, dice, rolls_left=0)[0].box, dice)
    dice = throw(rng, (), case.rules)
    to_win = case.solution.advise_to_win(card, dice, opponents=[opponent])
    assert to_win == ym.solve_targets(case.rules, card=card).advise(opponent.total + 1, card, dice)


def test_everything_pickles(case):
    targets = ym.solve_targets(case.rules, card=case.card)
    card, dice = ym.Card(case.card, rules=case.rules), throw(random.Random(8), (), case.rules)
    moves = case.solution.advise(card, dice)
    assert pickle.loads(pickle.dumps((case.rules, card, moves))) == (case.rules, card, moves)
    assert pickle.loads(pickle.dumps(ym.solve(case.rules))).advise(card, dice) == moves
    assert pickle.loads(pickle.dumps(targets)).to_frame().equals(targets.to_frame())
    assert replace(case.rules, description="the same") == case.rules


@pytest.mark.slow
@pytest.mark.parametrize("lattice", [(11, 1, 2, 2), (12, 2, 3, 1), (13, 3, 7, 4), (14, 6, 8, 3)], ids=str)
def test_long_rows_agree_with_short_ones(lattice, monkeypatch):
    rules, _ = random_rules(*lattice, boxes=4)
    exact = ym.exact_expected_score(rules)
    monkeypatch.setattr(scratch, "LONG_CARD", 1)
    assert ym.solve(rules, cache=False).expected_score == pytest.approx(float(exact), rel=1e-14)


@pytest.mark.slow
@pytest.mark.parametrize("case", [pytest.param(case, id=name) for name, case in CASES.items() if name != "maxi"])
def test_a_whole_game(case):
    law = case.solution.distribution()
    assert law.mean() == pytest.approx(case.solution.expected_score, rel=1e-13)
    assert float(ym.exact_expected_score(case.rules)) == pytest.approx(case.solution.expected_score, rel=1e-14)
    rng = random.Random(7)
    totals = np.array([play(ym.Card(rules=case.rules), case.solution.advise, rng) for _ in range(1500)])
    assert abs(totals.mean() - law.mean()) < 4 * law.std() / len(totals) ** 0.5
    # The Dvoretzky-Kiefer-Wolfowitz bound, at one in ten thousand.
    assert max(abs((totals <= score).mean() - law.cdf(score)) for score in totals) < 2.23 / len(totals) ** 0.5
