"""Reviews, from Python and from the command."""

import csv
import io
import json
import pickle
import sys

import pytest

import yatzy_math as ym
from tests.support import invoke
from tests.yatzy.games import EXAMPLE, SHORT_CARD, STORED, play_at_random, play_by_advice, read, written
from tests.yatzy.positions import FIVE_DICE, solved
from yatzy_math.cli import main

COLUMNS = "player turn dice rolls_left move points value best_move best_value loss luck roll".split()  # noqa: SIM905
PLAYER_KEYS = ["player", "finished", "total", "result", "expected_score", "luck", "skill", "decisions", "mistakes"]


@pytest.fixture
def chance_alone(tmp_path):
    """With only chance to fill, a die is worth 3.5 with one roll to come, 4.25 with two and 14/3 with three."""
    path = tmp_path / "chance.toml"
    path.write_text('version = 1\nboxes.chance = { any_dice = true, points = "all" }', encoding="utf-8")
    return path


def test_a_game_that_can_be_followed_on_paper(chance_alone):
    review = ym.review(io.StringIO("12456 keep 46 | 13466 keep 1 | 12223 chance"), rules=chance_alone)
    frame = review.to_frame()
    assert list(frame.columns) == COLUMNS
    assert frame.move.tolist() == ["keep 46", "keep 1", "chance"]
    assert frame.best_move.tolist() == ["keep 56", "keep 466", "chance"]
    assert frame.best_value.tolist() == pytest.approx([11 + 3 * 4.25, 16 + 2 * 3.5, 10])
    assert frame.value.tolist() == pytest.approx([10 + 3 * 4.25, 1 + 4 * 3.5, 10])
    assert frame.loss.tolist() == pytest.approx([1, 8, 0])
    assert frame.luck.tolist() == pytest.approx([23.75 - 70 / 3, 0.25, -5])
    (player,) = review.players
    assert (player.result, player.decisions, player.mistakes) == (10, 3, 2)
    assert (player.expected_score, player.skill, player.luck) == pytest.approx((70 / 3, -9, 19 - 70 / 3))


def test_keeping_all_five_costs_a_roll(chance_alone):
    wasted, _ = ym.review(io.StringIO("11666 keep all | 11666 keep 666"), rules=chance_alone).decisions
    assert (str(wasted.move), wasted.loss) == ("keep 11666", pytest.approx(2 * (4.25 - 3.5)))
    (stand,) = ym.review(io.StringIO("11666 keep all | 11666 chance"), rules=chance_alone).decisions
    assert (str(stand.move), stand.loss) == ("chance", pytest.approx(2 * (4.25 - 1)))


@pytest.mark.parametrize(
    ("text", "result", "luck"),
    [("seed: 1", 70 / 3, 0), ("12456", 23.75, 23.75 - 70 / 3), ("12456 keep 46", 22.75, 23.75 - 70 / 3)],
)
def test_an_unfinished_result_is_the_score_to_expect(chance_alone, text, result, luck):
    review = ym.review(io.StringIO(text), rules=chance_alone)
    (player,) = review.players
    assert (player.finished, player.total) == (False, 0)
    assert (player.result, player.luck) == pytest.approx((result, luck))
    assert list(review.to_frame().columns) == COLUMNS


@pytest.mark.parametrize("rules", [*FIVE_DICE, SHORT_CARD], ids=[*FIVE_DICE, "short"])
def test_the_result_is_the_expected_score_with_luck_and_skill(rules):
    solution = ym.solve(rules)
    for seed, steps in enumerate([10_000, 10_000, 17, 30, 41]):
        game = play_at_random(ym.Game(2, rules=rules), seed, steps)
        game = game.score(next(iter(game.choices))) if game.dice else game
        review = ym.review(game)
        for seat, (player, card) in enumerate(zip(review.players, game.cards, strict=True)):
            own = [decision for decision in review.decisions if decision.player == player.player]
            assert player.luck == pytest.approx(sum(decision.luck for decision in own), abs=1e-9)
            assert player.skill == pytest.approx(-sum(decision.loss for decision in own), abs=1e-9)
            assert player.result == pytest.approx(solution.expected_score + player.luck + player.skill, abs=1e-12)
            if seat != game.seat or game.rolls_left == 3 or game.finished:
                assert player.result == pytest.approx(solution.value(card), abs=1e-9)


@pytest.mark.parametrize("rules", FIVE_DICE)
def test_games_played_by_the_advice_lose_nothing(rules):
    review = ym.review(play_by_advice(ym.Game(3, rules=rules, seed=1), ym.solve(rules)))
    assert {decision.loss for decision in review.decisions} == {0}
    assert [(player.skill, player.mistakes) for player in review.players] == [(0, 0)] * 3
    assert [player.result for player in review.players] == [card.total for card in review.game.cards]


def test_a_move_that_ties_with_the_best_loses_nothing():
    rules = ym.RULES["yatzy13"]
    turns = [f"11234 {box}" for box in rules.boxes if box != "small_straight"]
    last = ym.review(
        read("\n".join(["rules: yatzy13", *turns, "66666 keep none | 66666 keep none | 66666 small_straight"]))
    )
    assert [decision.loss for decision in last.decisions[-3:]] == [0, 0, 0]
    turns = [f"11234 {box}" for box in rules.boxes if box != "five_of_a_kind"]
    tied = ym.review(read("\n".join(["rules: yatzy13", *turns, "11226 keep 22"]))).decisions[-1]
    assert (str(tied.move), str(tied.best_move), tied.loss) == ("keep 22", "keep 11", 0)


def test_a_review_pickles_and_sums_up():
    review = ym.review(EXAMPLE)
    assert pickle.loads(pickle.dumps(review)) == review
    assert list(review.summary().columns) == PLAYER_KEYS
    assert review.summary().total.tolist() == [228]
    with pytest.raises(ym.InputError, match="other rules"):
        ym.review(review.game, rules="yacht")


def test_json():
    document = json.loads(invoke(main, "review", STORED / "game_v1.txt", "--format", "json").stdout)
    assert list(document) == ["rules", "finished", "winners", "players", "decisions"]
    assert document["winners"] == ["Computer 1", "Computer 2"]
    assert list(document["players"][0]) == [*PLAYER_KEYS, "card"]
    assert document["players"][0]["card"]["chance"] == 22
    assert list(document["decisions"][0]) == COLUMNS
    assert document["decisions"][0]["dice"] == [1, 1, 3, 5, 6]
    assert [row["loss"] for row in document["decisions"]] == ym.review(STORED / "game_v1.txt").to_frame().loss.tolist()


def test_csv_from_standard_input():
    def rows(text, *options):
        output = invoke(
            main, "review", "-", "--rules", "yatzy13", "--format", "csv", *options, input=text.encode("utf-16")
        ).stdout
        return list(csv.reader(io.StringIO(output)))

    header, row = rows("=A1: 66666 sixes")
    assert (header, row[:7]) == (["rules", *COLUMNS], ["yatzy13", "'=A1", "1", "66666", "2", "sixes", "30"])
    assert rows("66666 yatzy", "--mistakes") == [header]
    assert rows("66666 yatzy", "--summary")[0] == ["rules", *PLAYER_KEYS]


def test_the_table():
    lines = [" ".join(line.split()) for line in invoke(main, "review", EXAMPLE, "--mistakes").stdout.splitlines()]
    assert lines[5] == "1 3 11255 -4.02 chance ones 8.90"
    assert "Player 1 228 228.00 211.53 +35.47 -19.01 7 of 36" in lines
    assert "A tie: Computer 1 and Computer 2" in invoke(main, "review", STORED / "game_v1.txt").stdout
    assert "not finished" in invoke(main, "review", STORED / "game_v1_typed.txt").stdout


def test_an_impossible_turn_is_bad_input():
    result = invoke(main, "review", "-", "--rules", "yacht", input="11234 ones\n11234 ones", status=2)
    assert (result.stdout, "line 2" in result.stderr) == ("", True)


def test_a_terminal_too_narrow_for_the_table(monkeypatch, capsys):
    monkeypatch.setenv("COLUMNS", "36")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    main(["review", str(EXAMPLE), "--mistakes"], standalone_mode=False)
    output = capsys.readouterr().out
    assert max(map(len, output.splitlines())) <= 36
    assert "move chance, best move ones, loss 8.90" in " ".join(output.split())


@pytest.mark.parametrize("mark", ["? |", "?", "? | ? |", "????? ->", "...", "… |", "N: ? |", "3. ??"])
def test_after_unknown_rolls_only_the_box_is_graded(mark):
    game = read(f"rules: yatzy13\n{mark} 22256 chance")
    (decision,) = ym.review(game).decisions
    solution = solved("yatzy13")
    loss = solution.value({"twos": 6}) - solution.value({"chance": 17})
    assert (decision.rolls_left, decision.best_move.box, decision.loss) == (0, "twos", pytest.approx(loss))
    assert decision.luck == pytest.approx(solution.value({"twos": 6}) - solution.expected_score)
    assert "? | 22256 chance" in written(game)
    assert read(written(game)) == game


@pytest.mark.parametrize(
    "turn", ["? | 22256 keep 222 | 22226 twos", "12346 keep 2 | ? | 22256 twos", "? | twos", "? | 22256 | 22256 twos"]
)
def test_unknown_rolls_stand_before_the_last_roll_alone(turn):
    with pytest.raises(ym.InputError, match="line 2"):
        read(f"rules: yatzy13\n{turn}")


def test_a_log_of_single_rolls_is_told_of_the_mark():
    assert "begin it with a ? mark" in invoke(main, "review", "-", input="rules: yatzy13\n22256 twos").stdout
    assert "only the box is graded" in invoke(main, "review", "-", input="rules: yatzy13\n? 22256 twos").stdout
