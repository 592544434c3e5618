"""`turn_odds` and `yatzy-math odds`."""

import json
import random
from fractions import Fraction
from functools import cache

import pytest

import yatzy_math as ym
from tests.support import invoke, reference, run_python
from tests.yatzy.plain import PLAIN_RULES, keeps
from tests.yatzy.positions import random_rules, throw
from yatzy_math.cli import main

TURNS = reference("yatzy_turns")


def plain_odds(plain, box):
    """The chance of a keep with so many rolls left, by the definition."""

    @cache
    def of_roll(dice, rolls_left):
        if plain.boxes[box](dice) > 0:
            return Fraction(1)
        return max(of_keep(keep, rolls_left) for keep in keeps(dice)) if rolls_left else Fraction(0)

    @cache
    def of_keep(keep, rolls_left):
        rolls = plain.throws(keep)
        return sum(ways * of_roll(dice, rolls_left - 1) for dice, ways in rolls.items()) / rolls.total()

    return of_roll, of_keep


def test_reference_chances():
    expected = TURNS["yatzy13_chance_in_one_turn"]
    assert ym.turn_odds()["chance"][list(expected)].to_dict() == pytest.approx(expected, abs=1e-14)
    for case in TURNS["yatzy13_chance_from_dice"]:
        odds = ym.turn_odds(case["dice"], rolls_left=case["rolls_left"])
        assert odds.loc[case["box"], "chance"] == pytest.approx(case["chance"], abs=1e-14)


@pytest.mark.parametrize(
    ("rules", "plain"),
    [
        (ym.RULES["yahtzee"], PLAIN_RULES["yahtzee"].only("twos", "small_straight", "full_house")),
        *(random_rules(seed, *lattice, boxes=5) for seed, lattice in enumerate([(1, 6, 1), (3, 8, 2), (4, 3, 6)])),
    ],
)
def test_chances_and_keeps_against_the_definition(rules, plain):
    rng = random.Random(1)
    asked = [(throw(rng, (), rules), rolls_left) for rolls_left in range(rules.rolls) for _ in range(3)]
    frames = [ym.turn_odds(dice, rolls_left=rolls_left, rules=rules, fractions=True) for dice, rolls_left in asked]
    from_the_start = ym.turn_odds(rules=rules, fractions=True)
    for box in plain.boxes:
        of_roll, of_keep = plain_odds(plain, box)
        assert tuple(from_the_start.loc[box]) == (of_keep((), rules.rolls), None)
        for (dice, rolls_left), frame in zip(asked, frames, strict=True):
            chance, keep = frame.loc[box]
            assert chance == of_roll(dice, rolls_left)
            if not rolls_left:
                assert keep is None
            elif chance == 1 and plain.boxes[box](dice):
                assert keep == dice
            elif chance:
                assert keep == max(keeps(dice), key=lambda keep: of_keep(keep, rolls_left))


def test_saved_rolls_and_single_throws():
    assert ym.turn_odds(rolls_left=1, fractions=True).loc["five_of_a_kind", "chance"] == Fraction(1, 6**4)
    odds = ym.turn_odds("166666", rolls_left=9, rules="maxi-saved", fractions=True)
    assert odds.loc["six_of_a_kind", "chance"] == 1 - Fraction(5, 6) ** 9


@pytest.mark.parametrize(
    "arguments", [{"dice": "1234"}, {"dice": "12345", "rolls_left": 3}, {"rolls_left": 0}, {"fractions": "no"}]
)
def test_bad_input(arguments):
    with pytest.raises(ym.InputError):
        ym.turn_odds(**arguments)


def test_the_command():
    arguments = "odds", "Large Straight", "chance", "--dice", "23446", "--rolls-left", 1, "--fractions"
    assert json.loads(invoke(main, *arguments, "--format", "json").stdout) == {
        "rules": "yatzy13",
        "dice": [2, 3, 4, 4, 6],
        "rolls_left": 1,
        "boxes": [
            {"box": "large_straight", "chance": "1/6", "keep": [2, 3, 4, 6]},
            {"box": "chance", "chance": ym.Exact(1).as_ratio(), "keep": [2, 3, 4, 4, 6]},
        ],
    }
    assert "large_straight 16.6667% 1/6 2346" in " ".join(invoke(main, *arguments).stdout.split())
    assert "yatzy13,large_straight,1/6,2346" in invoke(main, *arguments, "--format", "csv").stdout


def test_nothing_is_compiled():
    script = "import sys, yatzy_math as ym; ym.turn_odds(); print('llvmlite' in sys.modules)"
    assert run_python("-c", script).stdout.strip() == "False"
