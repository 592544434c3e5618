"""`Position`, which must answer as every card that it describes does; and cards that keep their own rules."""

import json
import pickle
from collections import defaultdict

import numpy as np
import pytest

import yatzy_math as ym
from tests.support import invoke, reference
from tests.yatzy.positions import late_card, random_positions, random_rules, solved
from yatzy_math.card import is_armed
from yatzy_math.cli import main


def position_of(card, **changes):
    figures = {"upper": card.upper_subtotal, "total": card.total, "armed": is_armed(card)}
    return ym.Position(card.open_boxes, **figures | changes)


def greedy(positions):
    return 2**positions.rules.dice + positions.points.argmax(axis=1)


@pytest.mark.parametrize("case", reference("yatzy_turns")["yatzy13_positions"])
def test_reference_positions(case):
    solution, stated = solved("yatzy13"), {"open": case["open"], "upper": case["upper"]}
    assert solution.to_come(ym.Position(**stated)) == pytest.approx(case["to_come"], abs=1e-10)
    assert solution.value(ym.Position(**stated, total=100)) == pytest.approx(100 + case["to_come"], abs=1e-10)


@pytest.mark.parametrize("rules", ["yahtzee", *(random_rules(seed, 3, 4, 2, boxes=5)[0] for seed in range(8))], ids=str)
def test_values_and_advice_are_those_of_the_card(rules):
    solution = solved(rules)
    for card, dice, rolls_left in random_positions(rules, 60, seed=1):
        moves = solution.advise(card, dice, rolls_left=rolls_left)
        assert solution.value(position_of(card)) == solution.value(card)
        assert solution.advise(position_of(card), dice, rolls_left=rolls_left) == moves
        to_come = solution.advise(position_of(card, total=None), dice, rolls_left=rolls_left)
        assert [str(move) for move in to_come] == [str(move) for move in moves]
        assert to_come[0].value == pytest.approx(moves[0].value - card.total, abs=1e-10)


@pytest.mark.parametrize("seed", range(12))
def test_a_figure_that_is_left_out_is_asked_for_or_changes_nothing(seed):
    rules, _ = random_rules(seed, 2, 3, 2, boxes=4)
    solution, by_position = solved(rules), defaultdict(set)
    for card, _, _ in random_positions(rules, 200, seed):
        for left_out in ({"upper": None}, {"armed": None}, {"upper": None, "armed": None}):
            by_position[position_of(card, total=None, **left_out)].add(solution.to_come(card))
    for position, values in by_position.items():
        try:
            assert values == {solution.to_come(position)}
        except ym.InputError as error:
            if "upper" not in str(error):
                assert rules.extra_bonus
                assert "all_alike" not in position.open
            else:
                assert rules.upper_bonus
                assert set() < set(position.open) & set(rules.upper_boxes) < set(rules.upper_boxes)


CARD = ym.Card(
    late_card("yahtzee", "sixes", "large_straight", five_of_a_kind=50, chance=30, extra_bonus=100), rules="yahtzee"
)
LATER = CARD.score("sixes", "66666")


def test_every_other_question_is_answered_as_for_the_card():
    solution, position = solved("yahtzee"), position_of(CARD)
    assert list(solution.distribution(position).items()) == list(solution.distribution(CARD).items())
    assert solution.distribution(position_of(CARD, total=300)).mean() == pytest.approx(300 + solution.to_come(CARD))
    assert solution.win_chances([position, 290]) == solution.win_chances([CARD, 290])
    to_win = solution.advise_to_win(CARD, "23466", opponents=[CARD])
    assert solution.advise_to_win(position, "23466", opponents=[position]) == to_win
    assert ym.exact_expected_score("yahtzee", card=position) == ym.exact_expected_score(card=CARD)
    known = ["sixes", "large_straight", "upper_bonus"]
    assert solution.box_statistics(position).equals(solution.box_statistics(CARD).loc[known])
    graded, expected = ym.evaluate(greedy, "yahtzee", card=position), ym.evaluate(greedy, card=CARD)
    assert (graded.card, graded.expected_score) == (position, pytest.approx(expected.expected_score))
    assert graded.box_means == {box: expected.box_means[box] for box in known}
    for policy in (None, greedy):
        games = (ym.simulate("yahtzee", 200, seed=1, card=card, policy=policy) for card in (position, CARD))
        np.testing.assert_array_equal(*(each.scores for each in games))


@pytest.mark.parametrize("root", [CARD, position_of(CARD)], ids=["from a card", "from a position"])
def test_cards_and_positions_follow_each_other(root):
    targets, expected = ym.solve_targets("yahtzee", card=root), ym.solve_targets(card=CARD)
    duel, expected_duel = ym.solve_duel(root, root, rules="yahtzee"), ym.solve_duel(CARD, CARD)
    assert (duel.card, duel.chance) == (root, expected_duel.chance)
    for card in (CARD, LATER):
        target = card.total + 40
        for stated in (card, position_of(card)):
            assert targets.chance(target, stated) == expected.chance(target, card)
            assert targets.advise(target, stated, "23466") == expected.advise(target, card, "23466")
            assert targets.distribution(target, stated).mean() == expected.distribution(target, card).mean()
            assert duel.advise(root, stated, "23466") == expected_duel.advise(CARD, card, "23466")
    for stranger in (position_of(LATER, total=CARD.total - 1), ym.Position(["chance"], total=200, armed=True)):
        with pytest.raises(ym.InputError, match="cannot follow"):
            targets.chance(300, stranger)


@pytest.mark.parametrize(
    ("rules", "stated", "message"),
    [
        ("yatzy13", {"open": ["chance"]}, "depends on the score so far.*--total"),
        ("yatzy13", {"open": ["sixes"], "total": 99}, "depends on the points in the upper boxes.*--upper"),
        ("yahtzee", {"open": ["chance"], "total": 99}, "whether five_of_a_kind holds points.*--not-armed"),
        ("maxi-saved", {"open": ["chance"], "total": 99}, "depends on the saved rolls"),
        ("yatzy13", {"open": ["sixes"], "upper": 76}, "upper cannot be 76.* 0 to 75"),
        ("yatzy13", {"open": ["1s", "2s", "3s", "4s", "5s"], "upper": 7}, "0, 6, 12, 18, 24 or 30"),
        ("yatzy13", {"open": ["chance"], "upper": 63, "total": 97}, "at least 98 and at most 285"),
        ("yatzy13", {"open": ["chance"], "upper": 63, "total": 286}, "at least 98 and at most 285"),
        ("yatzy13", {"open": ["chance", "Choice"]}, "chance twice"),
        ("yatzy13", {"open": ["chanse"]}, "Did you mean 'chance'"),
        ("yatzy13", {"open": {"ones": 3}}, "must list the open boxes"),
        ("yatzy13", {"open": ["chance"], "armed": True}, "has no extra bonus"),
        ("yahtzee", {"open": ["yahtzee"], "armed": True}, "five_of_a_kind is open"),
        ("yatzy13", {"open": ["chance"], "saved_rolls": 1}, "does not save rolls"),
        ("yatzy13", {"open": ["chance"], "total": -1}, "total must be a whole number"),
        (ym.RULES["yatzy13"].replace(in_order=True), {"open": ["ones"], "upper": 0}, "in order"),
    ],
)
def test_what_is_missing_or_impossible_is_named(rules, stated, message):
    with pytest.raises(ym.InputError, match=message):
        solved(rules).value(ym.Position(**stated))


def test_what_does_not_matter_need_not_be_said():
    solution = solved("yatzy13")
    assert solution.value(ym.Position(solution.rules.boxes)) == solution.expected_score
    assert solution.value(ym.Position("chance", total=190)) == pytest.approx(190 + 70 / 3)
    assert solution.value(ym.Position([], total=190)) == 190
    assert ym.solve("maxi-saved").value(ym.Position([], total=400)) == 400
    for total in (20, 1575):  # less than a Yahtzee, and the most that thirteen of them bring
        assert solved("yahtzee").win_chances([ym.Position([], total=total), 19]) == [1, 0]
    assert solved("yahtzee").box_statistics(ym.Position([])).empty
    position = ym.Position("6s; Chance", upper=48)
    assert pickle.loads(pickle.dumps(position)) == position == ym.Position(["6s", "Chance"], upper=48.0)
    with pytest.raises(ym.InputError, match="a card maps boxes to points"):
        ym.Card(position)


def test_the_commands():
    def answer(*arguments):
        stated = "--rules", "yahtzee", "--open", "6s,large straight", "--upper", 45, "--armed"
        return json.loads(invoke(main, *arguments, *stated, "--format", "json").stdout)

    solution, total = solved("yahtzee"), ("--total", CARD.total)
    assert answer("solve") == {
        "rules": "yahtzee",
        "card": None,
        "total": None,
        "position": {"open": ["sixes", "large_straight"], "upper": 45, "armed": True, "saved_rolls": None},
        "expected_score": None,
        "to_come": solution.to_come(CARD),
    }
    assert answer("solve", *total)["expected_score"] == solution.value(CARD)
    assert answer("advise", "--dice", "23466", *total)["moves"][0]["value"] == solution.advise(CARD, "23466")[0].value
    assert answer("target", 300, *total)["targets"][0]["chance"] == ym.solve_targets(card=CARD).chance(300)
    you, finished = answer("distribution", *total, "--opponent", 290)["players"]
    assert you["win_chance"] == pytest.approx(solution.distribution(CARD).at_least(291))
    assert (finished["card"], finished["total"]) == (None, 290)
    assert finished["win_chance"] == pytest.approx(solution.distribution(CARD).cdf(289))


def test_advice_shows_the_extra_bonus():
    (best,) = solved("yahtzee").advise(CARD, "66666", rolls_left=0)
    assert (best.box, best.points, best.extra_bonus) == ("sixes", 30, 100)
    page = invoke(main, "advise", "--rules", "yahtzee", "--open", "chance", "--armed", "--dice", "44444").stdout
    assert "Points to come" in page
    assert "chance 20+100 120.0000" in " ".join(page.split())


def test_a_card_keeps_its_own_rules():
    """Under yatzy13, whose boxes are the same, each figure would be lower."""
    card = ym.Card(late_card("yahtzee-no-joker", "small_straight", large_straight=40), rules="yahtzee-no-joker")
    chance = ym.turn_odds(rules=card.rules, fractions=True).loc["small_straight", "chance"]
    assert ym.Card(card).rules == card.rules
    assert ym.exact_expected_score(card=card) == card.total + 30 * chance
    assert ym.solve_targets(card=card).chance(card.total + 30) == pytest.approx(chance)
    assert ym.simulate(games=5000, seed=1, card=card).mean == pytest.approx(card.total + 30 * chance, abs=1)
    assert ym.evaluate(greedy, card=card).expected_score == pytest.approx(card.total + 30 * 1200 / 6**5)
    same_play = card.rules.replace(name="ours")
    assert ym.exact_expected_score(same_play, card=card) == card.total + 30 * chance
    for ask in (
        lambda: ym.exact_expected_score("yatzy13", card=card),
        lambda: ym.solve_targets("yatzy13", card=card),
        lambda: ym.simulate("yatzy13", card=card),
        lambda: ym.evaluate(greedy, "yatzy13", card=card),
        lambda: ym.solve_duel(card, ym.Card(dict(card))),
        lambda: solved("yatzy13").advise(card, "12345"),
        lambda: solved("yatzy13").win_chances([{}, card]),
        lambda: solved("yatzy13").value(card),
        lambda: solved("yatzy13").to_come(card),
        lambda: solved("yatzy13").distribution(card),
        lambda: solved("yatzy13").box_statistics(card),
        lambda: solved("yatzy13").advise_to_win(dict(card), "12345", opponents=[card]),
        lambda: ym.solve_targets(card=dict(card)).chance(200, card),
        lambda: ym.solve_duel(dict(card), 200).advise(card, 200, "12345"),
        lambda: ym.review(ym.Game(rules=card.rules), rules="yatzy13"),
        lambda: ym.Card(card, rules="yatzy13"),
    ):
        with pytest.raises(ym.InputError, match="other rules"):
            ask()
    with pytest.raises(ym.InputError, match="the rules: unknown key 'ones'"):
        ym.exact_expected_score(card)


def test_cards_and_moves_show_as_tables():
    rules = ym.RULES["yahtzee"].replace(name="<b>ours</b>")
    page = ym.Card(CARD, rules=rules)._repr_html_()
    assert "&lt;b&gt;ours" in page
    assert f"<td>Total</td><td>{CARD.total}</td>" in page
    moves = solved("yahtzee").advise(CARD, "66666")
    assert "<td>sixes</td><td>30+100</td>" in moves._repr_html_()
    assert moves[:2]._repr_html_().count("<tr>") == 3
