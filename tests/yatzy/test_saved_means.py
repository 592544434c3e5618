"""The solve with saved rolls, against reference values, a plain solver and simulated games."""

import json
import random
import sys
from functools import cache

import pytest

import yatzy_math as ym
from tests.support import ROOT, run_python
from tests.yatzy.plain import keeps
from tests.yatzy.positions import random_rules
from yatzy_math.solving import means
from yatzy_math.space import memory

REFERENCE = json.loads((ROOT / "tests" / "reference" / "yatzy_turns.json").read_text(encoding="utf-8"))


class PlainSaver:
    """The rules as they are told: every card, every roll and every keep, with nothing shared between turns."""

    def __init__(self, rules):
        self.rules = rules
        self.value, self.moves, self.keep_value = cache(self.value), cache(self.moves), cache(self.keep_value)

    def value(self, card, saved):
        if not self.rules.open_boxes(dict(card)):
            return self.rules.total(dict(card))
        return self.keep_value(card, (), saved + self.rules.rolls)

    def moves(self, card, dice, in_hand):
        after = self.rules.cards_after(dict(card), dice)
        boxes = {box: self.value(frozenset(after[box].items()), in_hand) for box in after}
        return boxes | {keep: self.keep_value(card, keep, in_hand) for keep in keeps(dice) if in_hand}

    def keep_value(self, card, keep, in_hand):
        rolls = self.rules.throws(keep)
        total = sum(ways * max(self.moves(card, dice, in_hand - 1).values()) for dice, ways in rolls.items())
        return total / rolls.total()


def short_card(dice=5, faces=6, rolls=3, upper_threshold=11):
    boxes = {
        "ones": {"face": 1},
        "fours": {"face": 4},
        "one_pair": {"alike": [2], "points": "matched"},
        "all_alike": {"alike": [dice], "points": 40},
        "chance": {"any_dice": True, "points": "all"},
    }
    settings = {"dice": dice, "faces": faces, "rolls": rolls, "upper_threshold": upper_threshold, "upper_bonus": 10}
    return ym.load_rules({"version": 1, "save_rolls": True, "boxes": boxes, **settings})


@pytest.mark.parametrize("case", REFERENCE["short_card_with_saved_rolls"], ids=lambda case: f"{case['dice']} dice")
def test_reference_short_cards(case):
    rules = short_card(*(case[key] for key in ("dice", "faces", "rolls", "upper_threshold")))
    assert ym.solve(rules).expected_score == pytest.approx(case["expected_score"], rel=1e-13)


@pytest.mark.parametrize("case", REFERENCE["maxi_saved_cards"], ids=lambda case: f"{case['value']:.0f}")
def test_reference_maxi_cards(case):
    assert ym.solve("maxi-saved").value(case["card"]) == pytest.approx(case["value"], rel=1e-13)


@pytest.mark.parametrize(
    ("seed", "lattice"), list(enumerate([(1, 6, 3), (2, 3, 2), (2, 8, 1), (2, 2, 6), (3, 3, 3)] * 2))
)
def test_every_move_of_a_game_against_the_plain_solver(seed, lattice):
    rules, plain_rules = random_rules(seed, *lattice, boxes=3)
    rules, plain, rng = rules.replace(save_rolls=True), PlainSaver(plain_rules), random.Random(seed)
    solution, card = ym.solve(rules), ym.Card(rules=rules)
    while not card.finished:
        points = frozenset(item for item in card.items() if item[0] != "saved_rolls")
        assert solution.value(card) == pytest.approx(plain.value(points, card.saved_rolls), rel=1e-13)
        dice = tuple(sorted(rng.choices(range(1, rules.faces + 1), k=rules.dice)))
        for in_hand in range(card.saved_rolls + rules.rolls):
            moves = {move.box or move.keep: move.value for move in solution.advise(card, dice, rolls_left=in_hand)}
            assert moves == pytest.approx(plain.moves(points, dice, in_hand), rel=1e-13)
        card = card.score(rng.choice(list(card.choices(dice))), dice, rolls_left=rng.randint(in_hand // 2, in_hand))


@pytest.mark.parametrize("card", [{}, {"ones": 2, "chance": 9, "one_pair": 0, "saved_rolls": 6}], ids=["empty", "late"])
def test_simulated_games_have_the_solved_mean(card):
    rules = short_card()
    games = ym.simulate(rules, 200_000, seed=1, card=card)
    assert games.mean == pytest.approx(ym.solve(rules).value(card), abs=4 * games.standard_error)
    assert ym.simulate(rules, 999, seed=1, card=card, threads=3).scores.tolist() == games.scores[:999].tolist()


def test_a_table_that_keeps_only_its_first_turns_gives_the_same_bits(monkeypatch, tmp_path):
    rules, rng = short_card(), random.Random(1)
    cards = [ym.Card(rules=rules)]
    for box in rules.boxes:
        cards.append(cards[-1].score(box, rng.choices(range(1, 7), k=5), rolls_left=cards[-1].saved_rolls + 1))
    cards.append(ym.Card({**cards[3], "saved_rolls": 6}, rules=rules))  # more than its own table was solved for

    def answers():
        solution = ym.solve(rules)
        advice = [solution.advise(card, "14466") for card in cards if not card.finished]
        return list(map(solution.value, cards)), advice, ym.simulate(rules, 50, seed=1).scores.tolist()

    expected = answers()
    monkeypatch.setenv("EXACT_ODDS_CACHE", str(tmp_path))
    monkeypatch.setattr(means, "_KEPT", 100)
    assert answers() == expected
    assert 0 < sum(file.stat().st_size for file in tmp_path.iterdir()) < 1000
    assert answers() == expected  # now from the cache


def test_what_cannot_fit_is_refused_before_the_work(monkeypatch):
    monkeypatch.setattr(memory, "free_memory", lambda: 10**9)
    monkeypatch.setattr(means, "layer_solver", None)
    with pytest.raises(ym.InputError, match=r"solving maxi-saved would need 2\.\d GB.* boxes filled would fit"):
        ym.solve("maxi-saved").value()
    with pytest.raises(ym.InputError, match=r"all turns of maxi-saved would need 5\.\d GB.* boxes filled would fit"):
        ym.simulate("maxi-saved", 10)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on addresses")
def test_a_limit_on_the_process_counts():
    limit = "resource.setrlimit(resource.RLIMIT_AS, [psutil.Process().memory_info().vms + 24 * 10**8] * 2)"
    program = f"import psutil, resource, yatzy_math as ym; {limit}; ym.solve('maxi-saved', cache=False).value()"
    assert "solving maxi-saved would need" in run_python("-c", program, status=1).stderr


@pytest.mark.slow
def test_whole_games_of_scandinavian_with_saved_rolls():
    rules = ym.RULES["scandinavian"].replace(save_rolls=True)
    games = ym.simulate(rules, 10**6, seed=1)
    assert games.mean == pytest.approx(ym.solve(rules).expected_score, abs=4 * games.standard_error)
