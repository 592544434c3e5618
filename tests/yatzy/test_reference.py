"""The figures of tests/reference/yatzy.json and yatzy_more.json, which credit their sources, and the positions."""

from fractions import Fraction

import pytest

import yatzy_math as ym
from tests.support import reference
from tests.yatzy.positions import FIVE_DICE, house_rules, solved
from yatzy_math.targets import best_chances

FIGURES, MORE = reference("yatzy"), reference("yatzy_more")
YATZY13 = FIGURES["yatzy13 (one program)"]
FREE_JOKER = FIGURES["yahtzee-free-joker"]
HOUSE_RULES = {
    "yatzy13, five alike count as a full house": 'extends = "yatzy13"\nboxes.full_house.allow_same_face = true',
    "yahtzee-no-joker, with the extra 100s": 'extends = "yahtzee-no-joker"\nextra_bonus = 100',
    "yahtzee-no-joker, no upper bonus": 'extends = "yahtzee-no-joker"\nupper_bonus = 0',
    "scandinavian, boxes filled from the top in order": 'extends = "scandinavian"\nin_order = true',
}


def to_its_digits(figure):
    return pytest.approx(float(figure), abs=0.5001 * 10 ** -len(str(figure).partition(".")[2]) + 1e-12)


@pytest.mark.parametrize("rules", FIVE_DICE)
def test_expected_score(rules):
    figures = FIGURES["expected_score"][rules]
    assert solved(rules).expected_score == to_its_digits(figures["computed"])
    assert solved(rules).expected_score == to_its_digits(figures.get("published", figures["computed"]))


@pytest.mark.parametrize(("name", "figure"), FIGURES["house_rules (one program each)"].items())
def test_house_rules(name, figure, tmp_path):
    assert ym.solve(house_rules(tmp_path, HOUSE_RULES[name])).expected_score == to_its_digits(figure)


@pytest.mark.parametrize("case", FIGURES["scores_that_other_programs_got_wrong"])
def test_scores_that_other_programs_got_wrong(case):
    assert ym.RULES[case["rules"]].score(case["box"], case["dice"]) == case["points"]


@pytest.mark.parametrize("position", reference("yatzy_positions"))
def test_position(position):
    solution = solved(position["rules"])
    assert solution.value(position["card"]) == to_its_digits(position["value"])
    moves = solution.advise(position["card"], position["dice"], rolls_left=position["rolls_left"])
    values = {str(move).removesuffix("none"): move.value for move in moves}
    assert len(values) == position["legal_moves"]
    assert [move.value for move in moves[:3]] == pytest.approx(list(position["best"].values()), abs=1e-9)
    assert {name: values[name] for name in position["best"]} == pytest.approx(position["best"], abs=1e-9)


@pytest.mark.parametrize("case", MORE["maxi_cards"], ids=lambda case: f"{case['value']:.0f}")
def test_maxi_cards(case):
    solution, card, value = ym.solve("maxi", cache=False), case["card"], pytest.approx(case["value"], rel=1e-14)
    assert solution.value(card) == value
    assert solution.distribution(card).mean() == value
    assert float(ym.exact_expected_score("maxi", card=card)) == value


@pytest.mark.slow
def test_maxi():
    solution = solved("maxi")
    assert solution.expected_score == to_its_digits(MORE["maxi"]["expected_score"])
    for case in MORE["maxi_cards"]:
        assert ym.solve("maxi").value(case["card"]) == ym.solve("maxi", cache=False).value(case["card"])


@pytest.mark.parametrize("case", MORE["short_card_scores"], ids=lambda case: f"{case['dice']}d{case['faces']}")
def test_short_cards_of_other_lattices(case, tmp_path):
    settings = "".join(f"{key} = {case[key]}\n" for key in ("dice", "faces", "rolls", "upper_threshold"))
    boxes = f"""upper_bonus = 10
        [boxes]
        ones = {{ face = 1 }}
        fours = {{ face = 4 }}
        one_pair = {{ alike = [2], points = "matched" }}
        all_alike = {{ alike = [{case["dice"]}], points = 40 }}
        chance = {{ any_dice = true, points = "all" }}"""
    rules, score = house_rules(tmp_path, settings + boxes), pytest.approx(case["expected_score"], rel=1e-14)
    assert ym.solve(rules).expected_score == score
    assert float(ym.exact_expected_score(rules)) == score


@pytest.mark.slow
def test_exact_expected_score():
    assert ym.exact_expected_score("yatzy13") == Fraction(YATZY13["exact_expected_score"])


def test_distribution_of_yatzy13():
    law = solved("yatzy13").distribution()
    assert law.std() == to_its_digits(YATZY13["std"])
    assert (law.median(), law.mode(), law.support()[1]) == tuple(map(YATZY13.get, ["median", "mode", "highest_score"]))
    for target, chance in YATZY13["chance_of_at_least_playing_for_the_mean"].items():
        assert law.at_least(int(target)) == to_its_digits(chance)


def test_two_players():
    first, second = solved("yatzy13").win_chances([{}, {}])
    assert first == second == to_its_digits(YATZY13["two_players_for_the_mean"]["win"])
    assert 1 - first - second == to_its_digits(YATZY13["two_players_for_the_mean"]["tie"])


@pytest.mark.slow
def test_distribution_of_yahtzee():
    law = solved("yahtzee-free-joker").distribution()
    assert law.std() == pytest.approx(FREE_JOKER["std"], abs=0.002)
    assert law.median() == FREE_JOKER["median"]


def test_box_means_of_yahtzee():
    means = solved("yahtzee-free-joker").box_statistics()["mean"]
    assert means.to_dict() == pytest.approx(FREE_JOKER["box_means"], abs=0.005)
    assert list(means.index) == list(FREE_JOKER["box_means"])


@pytest.mark.slow
def test_one_target_of_yatzy13():
    (chance,) = best_chances(ym.Card(), [300], threads=None)
    assert chance == to_its_digits(YATZY13["best_chance_of_at_least"]["300"])


@pytest.mark.slow
@pytest.mark.parametrize(("rules", "figures"), [("yatzy13", YATZY13), ("yahtzee-free-joker", FREE_JOKER)])
def test_targets(rules, figures):
    targets = ym.solve_targets(rules, up_to=300)
    for target, chance in figures["best_chance_of_at_least"].items():
        assert targets.chance(int(target)) == to_its_digits(chance)
    law = solved(rules).distribution()
    assert all(targets.chance(target) >= law.at_least(target) - 1e-13 for target in range(301))
