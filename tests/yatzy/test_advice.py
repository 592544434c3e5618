"""Advice, targets and chances to win at their edges."""

import random
from collections import Counter

import numpy as np
import pytest
from scipy.stats import binomtest, chisquare

import yatzy_math as ym
from tests.yatzy import plain
from tests.yatzy.positions import house_rules, late_card, play, solved

FINISHED = late_card("yatzy13")
LAST_TURN = late_card("yatzy13", "chance")


def test_an_earned_bonus_counts_once():
    earned = late_card("yatzy13", "ones", sixes=30, chance=20)
    lost = late_card("yatzy13", "ones", sixes=0, chance=20)
    assert solved("yatzy13").value(earned) - solved("yatzy13").value(lost) == pytest.approx(30 + 35)


def test_a_finished_card():
    solution, total = solved("yatzy13"), ym.Card(FINISHED).total
    assert solution.value(FINISHED) == ym.exact_expected_score(card=FINISHED) == total
    assert solution.distribution(FINISHED).items() == [(total, 1)]
    assert solution.box_statistics(FINISHED)["mean"].sum() == total
    assert solution.win_chances([FINISHED, FINISHED]) == [0, 0]
    assert solution.win_chances([FINISHED | {"ones": 4}, FINISHED]) == [1, 0]
    targets = ym.solve_targets(card=FINISHED)
    assert [targets.chance(total), targets.chance(total + 1)] == [1, 0]
    for advise in (solution.advise, lambda *position: targets.advise(200, *position)):
        with pytest.raises(ym.InputError, match="the card is finished"):
            advise(FINISHED, "12345")


def test_ties_go_to_boxes_in_card_order_and_then_to_larger_keeps(tmp_path):
    rules = house_rules(
        tmp_path, "boxes.b = { any_dice = true, points = 1 }\nboxes.a = { any_dice = true, points = 1 }"
    )
    moves = ym.solve(rules).advise({}, "11112")
    keeps = ["1111", "1112", "111", "112", "11", "12", "1", "2", "none"]
    assert list(map(str, moves)) == ["b", "a", *(f"keep {keep}" for keep in keeps)]
    assert {move.loss for move in moves} == {0}


def test_the_distribution_fills_tied_boxes_in_card_order(tmp_path):
    box = '{ alike = [3], points = "all" }'
    frame = ym.solve(house_rules(tmp_path, f"boxes.b = {box}\nboxes.a = {box}\nboxes.c.face = 1")).box_statistics()
    score = plain.YAHTZEE["three_of_a_kind"]
    finals = plain.PlainSolver(plain.PlainRules({"b": score, "a": score, "c": lambda dice: dice.count(1)})).final_cards(
        {}
    )
    means = {box: float(sum(chance * dict(card)[box] for card, chance in finals.items())) for box in "bac"}
    assert means["a"] != pytest.approx(means["b"])
    assert frame["mean"].to_dict() == pytest.approx(means, rel=1e-12)


def test_a_tiny_chance_does_not_tie_with_none():
    card = {"three_of_a_kind": 18, "four_of_a_kind": 24, "full_house": 25, "small_straight": 30, "large_straight": 40}
    targets = ym.solve_targets(card=card)
    best, *others = targets.advise(357, card, "12346", rolls_left=1)
    assert 0 < best.value < 1e-11
    assert best.keep is not None
    assert all(move.value == 0 and move.loss == best.value for move in others if move.box)


@pytest.mark.parametrize("total", [0, 1000], ids=["safe", "lost"])
def test_a_decided_game_is_played_for_the_mean(total):
    card, solution = late_card("yatzy13", "sixes", "large_straight", "chance"), solved("yatzy13")
    for_the_mean = list(map(str, solution.advise(card, "12456")))
    for moves in (
        ym.solve_targets(card=card).advise(total, card, "12456"),
        solution.advise_to_win(card, "12456", opponents=[total]),
        ym.solve_duel(card, total).advise(card, total, "12456"),
    ):
        assert list(map(str, moves)) == for_the_mean
        assert {move.loss for move in moves} == {0}


def test_of_the_moves_that_are_safe_the_highest_mean_is_first():
    card = late_card("yatzy13", "ones", "chance")
    moves = ym.solve_targets(card=card).advise(ym.Card(card).total + 11, card, "12666")
    safe = [str(move) for move in moves if move.loss == 0]
    assert 1 < len(safe) < len(moves)
    assert safe == [str(move) for move in solved("yatzy13").advise(card, "12666") if str(move) in safe]


def test_a_finished_opponent_may_be_a_total():
    rival, solution = ym.Card(FINISHED | {"chance": 22}), solved("yatzy13")
    moves = solution.advise_to_win(LAST_TURN, "12345", opponents=[rival])
    assert 0 < moves[0].value < 1
    for total in (rival.total, str(rival.total), np.int64(rival.total)):
        assert solution.advise_to_win(LAST_TURN, "12345", opponents=[total]) == moves


def test_certain_and_impossible_targets():
    targets, total = ym.solve_targets(card=LAST_TURN), ym.Card(LAST_TURN).total
    assert [targets.chance(target) for target in (0, total, total + 5, total + 31, 10**30)] == [1, 1, 1, 0, 0]
    assert targets.chance(total + 30) == pytest.approx((1 - (5 / 6) ** 3) ** 5)
    assert targets.up_to == total + 30


def test_targets_serve_every_later_card():
    start = late_card("yatzy13", "twos", "fives", "full_house", "chance")
    targets, later = ym.solve_targets(card=start, up_to=140), start | {"fives": 20, "chance": 9}
    assert targets.to_frame(later).equals(ym.solve_targets(card=later, up_to=140).to_frame())
    with pytest.raises(ym.InputError, match="141 is above up_to=140"):
        targets.chance(141)
    with pytest.raises(ym.InputError, match="cannot follow"):
        targets.chance(100, {})


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda s: s.advise({}, "12345", rolls_left=3), "rolls left must be a whole number from 0 to 2"),
        (lambda s: s.advise_to_win({}, "12345", opponents=[]), "at least one opponent"),
        (lambda s: s.advise_to_win({}, "12345", opponents={}), "give a list"),
        (lambda s: s.advise_to_win({}, "12345", opponents=[{}, {"fours": 7}]), "opponent 2: fours cannot hold 7"),
        (lambda s: s.win_chances(None), "give a list"),
        (lambda s: ym.solve(threads=0), "threads"),
        (lambda s: ym.solve_targets(up_to=-1), "up_to must be"),
        (lambda s: ym.solve_targets(card=LAST_TURN).chance(2.5), "the target must be a whole number"),
    ],
)
def test_bad_questions(call, message):
    with pytest.raises(ym.InputError, match=message):
        call(solved("yatzy13"))


def test_a_remembered_contest_is_not_mistaken_for_another():
    solution = solved("yatzy13")
    opponents = [[FINISHED], [FINISHED | {"chance": 25}], [FINISHED]]
    first, harder, again = (solution.advise_to_win(LAST_TURN, "12345", opponents=cards)[0].value for cards in opponents)
    assert first == again > harder


def test_seeded_games_agree_with_the_distribution():
    solution, rng = solved("yahtzee"), random.Random(1)
    card = ym.Card(late_card("yahtzee", "fours", "full_house", "chance", five_of_a_kind=50), rules="yahtzee")
    final, games = solution.distribution(card), 800
    edges = sorted({final.quantile(tenth / 10) for tenth in range(1, 11)})
    totals = [play(card, solution.advise, rng) for _ in range(games)]
    counts = Counter(min(edge for edge in edges if edge >= total) for total in totals)
    expected = [games * (final.cdf(high) - final.cdf(low)) for low, high in zip([0, *edges], edges, strict=False)]
    assert chisquare([counts[edge] for edge in edges], expected).pvalue > 0.001


def test_seeded_games_for_a_target_agree_with_its_chance():
    card, rng = ym.Card(late_card("yatzy13", "sixes", "four_of_a_kind", "large_straight")), random.Random(2)
    targets, target = ym.solve_targets(card=card), card.total + 60

    def advise(*position, rolls_left):
        return targets.advise(target, *position, rolls_left=rolls_left)

    hits = sum(play(card, advise, rng) >= target for _ in range(600))
    assert binomtest(hits, 600, targets.chance(target)).pvalue > 0.001


def test_targets_refuse_a_card_whose_extra_bonus_came_before_their_root():
    root = late_card("yahtzee", "five_of_a_kind", "chance")
    root = {**root, "sixes": 30}
    root.pop("extra_bonus", None)
    card = {**root, "five_of_a_kind": 50, "extra_bonus": 100}
    assert ym.solve_targets("yahtzee", card=card).chance(2000) == 0
    with pytest.raises(ym.InputError, match="more extra bonus than the turns since"):
        ym.solve_targets("yahtzee", card=root).chance(2000, card)
