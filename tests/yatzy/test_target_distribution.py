"""The law of the score when playing for a target."""

import pytest

import yatzy_math as ym
from tests.yatzy import plain_policies
from tests.yatzy.plain import PLAIN_RULES
from tests.yatzy.positions import house_rules, late_card, solved
from tests.yatzy.short_games import each_short_game

CARD = late_card("yahtzee", "twos", "sixes", "full_house", "five_of_a_kind", "chance")


def assert_equal(law, exact):
    assert dict(law.items()) == pytest.approx(
        {score: float(chance) for score, chance in exact.items()}, rel=1e-11, abs=0
    )
    assert sum(abs(law.pmf(score) - chance) for score, chance in exact.items()) <= law.error_bound


@each_short_game
def test_against_fractions(rules, plain, card):
    targets, usual = ym.solve_targets(rules, card=card), solved(rules).distribution(card)
    for target in {usual.quantile(0.8)} if rules.dice * rules.faces > 20 else map(usual.quantile, (0.3, 0.8, 1)):
        exact = plain_policies.law(plain, card, plain_policies.for_target(plain, target))
        assert_equal(targets.distribution(target), exact)


@pytest.mark.slow
def test_it_follows_the_advice_from_a_later_card():
    targets = ym.solve_targets("yahtzee", card=CARD)
    later = CARD | {"five_of_a_kind": 50, "twos": 10, "chance": 25, "extra_bonus": 100}

    def advised(card, dice, rolls_left):
        move = targets.advise(330, card, dice, rolls_left=rolls_left)[0]
        return move.box or move.keep

    assert_equal(targets.distribution(330, later), plain_policies.law(PLAIN_RULES["yahtzee"], later, advised))


@pytest.mark.parametrize("card", [CARD, CARD | {"twos": 8, "five_of_a_kind": 50}, late_card("yahtzee") | CARD])
def test_the_target_is_reached_with_its_best_chance_and_at_a_cost(card):
    targets, usual = ym.solve_targets("yahtzee", card=CARD), solved("yahtzee").distribution(card)
    for target in (150, 230, targets.up_to):
        law = targets.distribution(target, card)
        assert law.at_least(target) == pytest.approx(targets.chance(target, card), rel=1e-9, abs=0)
        assert law.mean() <= usual.mean() + 1e-10


def test_a_tiny_chance_does_not_tie_with_none(tmp_path):
    rules = house_rules(tmp_path, 'extends = "yatzy13"\nrolls = 2')
    targets = ym.solve_targets(rules, card=late_card(rules, *rules.upper_boxes))
    chance = targets.chance(targets.up_to)
    assert 0 < chance < 1e-12
    assert targets.distribution(targets.up_to).pmf(targets.up_to) == pytest.approx(chance, rel=1e-9, abs=0)


@pytest.mark.parametrize("target", [0, 5000])
def test_a_decided_target_is_played_for_the_mean(target):
    law = ym.solve_targets("yahtzee", card=CARD, up_to=100).distribution(target)
    assert dict(law.items()) == pytest.approx(dict(solved("yahtzee").distribution(CARD).items()), rel=1e-11, abs=0)


def test_the_threads_do_not_matter():
    single, several = (ym.solve_targets("yahtzee", card=CARD, threads=count).distribution(200) for count in (1, 3))
    assert single == several


def test_a_target_that_was_not_solved():
    with pytest.raises(ym.InputError, match="above up_to=150"):
        ym.solve_targets("yahtzee", card=CARD, up_to=150).distribution(200)
