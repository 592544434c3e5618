"""Saved rolls in a game, its log and its review, and the refusal of all that is not built for them."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import yatzy_math as ym
from tests.support import invoke
from tests.yatzy.games import STORED, play_at_random, read, written
from yatzy_math.cli import main
from yatzy_math.space import memory

FILE = STORED / "saved_rolls_v1.toml"
RULES = ym.load_rules(FILE)
ONE_DIE = ym.load_rules(
    {"version": 1, "dice": 1, "faces": 2, "rolls": 2, "save_rolls": True}
    | {"boxes": {box: {"any_dice": True, "points": "all"} for box in ("first", "second")}}
)


def test_a_turn_may_spend_what_earlier_ones_saved():
    game = ym.Game(2, rules="maxi-saved").roll("123456").score("full_straight")
    assert (game.cards[0].saved_rolls, game.rolls_left) == (2, 3)
    game = game.roll("112233").keep().roll("445566").score("three_pairs")
    assert (game.cards[1].saved_rolls, game.rolls_left) == (1, 5)
    for _ in range(4):
        game = game.roll("111234").keep("111")
    game = game.roll("111111")
    with pytest.raises(ym.InputError, match="no roll left, and none saved"):
        game.keep("11")
    assert game.score("ones").cards[0].saved_rolls == 0


def test_a_review_that_can_be_followed_on_paper():
    """With n rolls, the last turn is worth 2 - 2**-n. So a first 1 is worth 2.875, or 3.25 if it is rolled again."""
    review = ym.review(ym.Game(rules=ONE_DIE).roll("1").score("first").roll("1").keep().roll("1").keep().roll("2"))
    assert review.players[0].expected_score == pytest.approx((3.875 + 3.25) / 2)
    graded = [(each.rolls_left, each.move.value, each.loss) for each in review.decisions]
    assert graded == [(1, 2.875, 0.375), (2, 2.75, 0), (1, 2.5, 0)]
    assert review.players[0].result == 3


@pytest.mark.parametrize("rules", [RULES, RULES.replace(rolls=3), "maxi-saved"], ids=["file", "spelt out", "built in"])
def test_a_log_reads_back_equal(rules):
    for seed in range(5):
        game = play_at_random(ym.Game(2, rules=rules), seed, steps=15 + 60 * seed)
        assert read(written(game)) == game


def test_the_longest_turn_fits_a_log():
    game = ym.Game(["N" * 40], rules=ym.RULES["maxi-saved"].replace(rolls=6))
    for box in game.rules.boxes[:-1]:
        game = game.roll("111112").score(box)
    while game.rolls_left > 1:
        game = game.roll("111112").keep("11111")
    assert len(game.turns[-1].rolls) == 19 * 5 + 5
    assert read(written(game)) == game


def test_the_stored_log_and_rule_file(tmp_path):
    review = ym.review(STORED / "game_v1_saved_rolls.txt")
    assert [decision.rolls_left for decision in review.decisions] == [1, 2, 1, 2, 1, 0]
    assert review.game.cards[0].total == 9 + 8 + 10 + 20
    shutil.copy(STORED / "game_v1_saved_rolls.txt", tmp_path)
    (tmp_path / FILE.name).write_text(FILE.read_text(encoding="utf-8").replace("save_rolls = true", ""), "utf-8")
    with pytest.raises(ym.InputError, match="checksum differs"):
        ym.read_game(tmp_path / "game_v1_saved_rolls.txt")


def test_a_log_must_have_every_roll():
    with pytest.raises(ym.InputError, match=r"line 1: .*every roll of a turn must be known"):
        read("? | 234 chance", rules=RULES)


def test_a_game_is_played_resumed_and_reviewed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    seats = "--players", "North", "--computer", "--seed", 1
    invoke(main, "play", *seats, "--rules", FILE, "--log", "game.txt", input="chance\n")
    page = invoke(main, "play", "--resume", "game.txt", input="hint\nhint win\nkeep none\nfours\n3k\n").stdout
    assert "Saved rolls: 1." in page
    assert "Roll 2 of 3" in page
    assert "not built for saved rolls" in page
    review = json.loads(invoke(main, "review", "game.txt", "--format", "json").stdout)
    north, computer = review["players"]
    assert (review["finished"], north["card"]["saved_rolls"], computer["mistakes"]) == (True, 2, 0)


def test_a_policy_sees_its_saved_rolls():
    def hoarder(positions):
        """Scores its first roll. In the last turn it rolls for a 2, and has three rolls for that."""
        rolls_on = (positions.filled > 0) & (positions.rolls_left > 0) & (positions.dice[:, 0] == 1)
        return np.where(rolls_on, 0, 2 + positions.points.argmax(axis=1))

    games = ym.simulate(ONE_DIE, 20_000, seed=1, policy=hoarder)
    assert games.mean == pytest.approx(1.5 + 1.875, abs=4 * games.standard_error)


def test_advice_says_what_the_rolls_left_count():
    page = invoke(main, "advise", "--rules", FILE, "--open", "chance", "--saved-rolls", 2, "--dice", "114").stdout
    assert "3 rolls left, saved ones included" in page


def test_a_computer_without_room_is_refused_before_anyone_moves(monkeypatch):
    monkeypatch.setattr(memory, "free_memory", lambda: 10**9)
    result = invoke(main, "play", "--rules", "maxi-saved", "--computer", "--no-log", input="chance\n", status=2)
    assert "would need" in result.stderr
    assert "Roll 1" not in result.stdout


@pytest.mark.parametrize(
    "ask",
    [
        lambda solution: solution.distribution(),
        lambda solution: solution.box_statistics(),
        lambda solution: solution.win_chances([{}, 300]),
        lambda solution: solution.advise_to_win({}, "123456", opponents=[300]),
        lambda solution: solution.values(0, 0),
        lambda solution: solution.move_values(0, 0, [1] * 6, 2),
        lambda solution: solution.best_moves(0, 0, [1] * 6, 2),
        lambda solution: solution.to_frame(),
        lambda solution: ym.exact_expected_score(solution.rules),
        lambda solution: ym.solve_targets(card=ym.Card(rules=solution.rules)),
        lambda solution: ym.solve_duel(ym.Card(rules=solution.rules), 300),
        lambda solution: ym.evaluate(print, solution.rules),
    ],
)
def test_what_is_not_built_is_refused(ask):
    with pytest.raises(ym.InputError, match="not built for saved rolls"):
        ask(ym.solve("maxi-saved"))


@pytest.mark.parametrize(
    "command",
    ["solve --boxes", "solve --fractions", "distribution", "target 300", "target 300 --dice 123456", "play --to-win",
     "advise --dice 123456 --opponent 300", "advise --dice 123456 --opponent 300 --perfect"],
)  # fmt: skip
def test_commands_that_are_not_built_are_refused(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "not built for saved rolls" in invoke(main, *command.split(), "--rules", "maxi-saved", status=2).stderr
    assert not list(Path().iterdir())
