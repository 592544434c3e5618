"""`yatzy-math play`, driven through standard input."""

import builtins
import shlex
import shutil
import signal
from pathlib import Path

import pytest

import yatzy_math as ym
from tests.support import invoke, run_python
from tests.yatzy.games import SHORT_CARD, STORED
from tests.yatzy.positions import FIVE_DICE
from yatzy_math.cli import main, play_dialogue

LOG = "yatzy-game.txt"


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def play(*arguments, moves=(), status=0):
    return invoke(main, "play", *arguments, input="".join(f"{move}\n" for move in moves), status=status)


def turns(path=LOG):
    return Path(path).read_text(encoding="utf-8").splitlines()[1:]


@pytest.mark.parametrize("rules", FIVE_DICE)
def test_a_whole_game_against_the_computer(rules):
    # A box that a forced joker forbids is asked for again, so the boxes are offered twice.
    output = play(
        "--rules", rules, "--player", "North", "--computer", "--seed", 3, moves=ym.RULES[rules].boxes * 2
    ).stdout
    review = ym.review(LOG)
    assert review.game.finished
    assert review.players[1].mistakes == 0
    assert f"Computer wins with {review.players[1].total} points." in output
    assert f"yatzy-math review {LOG}" in output


def test_locking_and_releasing():
    moves = ["1 3 3 5 6", "lock 33", "lock 6", "release 6", "roll", "245", "release 3", "lock 2 4 5", "roll", "6", "ls"]
    output = play("--typed-dice", moves=moves).stdout
    assert turns() == ["13356 keep 33 | 23345 keep 2345 | 23456 large_straight"]
    assert "Roll 1 of 3:  [3] [3] [6] 1 5" in output
    assert "Roll 2 of 3:  [3] [3] 2 4 5" in output
    assert "scores 40 in large_straight" in output


def test_each_open_box_shows_its_points_and_no_hint_unless_asked():
    output = " ".join(play("--typed-dice", moves=["11234", "ones", "22333"]).stdout.split("turn 2")[1].split())
    assert all(text in output for text in ("twos 4", "threes 9", "full_house 25", "chance 13", "sixes 0"))
    assert "ones" not in output
    assert "Expected" not in output
    assert "keep 444" in play("--seed", 7, moves=["hint"]).stdout


def test_a_forced_joker_is_shown_and_enforced():
    output = play("--typed-dice", "--rules", "yahtzee", moves=["66666", "yahtzee", "66666", "chance", "sixes"]).stdout
    assert "- is not allowed now: a forced joker" in output
    assert "Try again: 66666 cannot go in chance" in output
    assert "scores 30 in sixes and the extra bonus of 100, for a total of 180" in output


@pytest.mark.parametrize(
    "mistake",
    ["chanse", "keep", "keep 66", "keep 7", "keep all", "keep x", "33", "roll 33", "reroll 2", "reroll", "lock 2",
     "lock", "release 3", "pass", "ones", "undo", "hint win", "hint x", "score", "\x1b[A", "é" * 5000],
)  # fmt: skip
def test_a_mistyped_move_asks_again(mistake):
    Path(LOG).write_text("rules: yatzy13\nseed: 1\n11234 ones\n13356\n", encoding="utf-8")
    output = play("--resume", LOG, moves=[mistake, "", "# a comment", "Threes"]).stdout
    assert (output.count("Try again"), "\x1b" in output) == (1, False)
    assert ym.read_game(LOG).cards[0] == {"ones": 2, "threes": 6}


def test_there_is_no_fourth_roll():
    output = play("--seed", 1, moves=["roll", "roll", "roll", "keep none", "lock all"]).stdout
    assert (output.count("Try again"), len(ym.read_game(LOG).turns[0].rolls)) == (3, 3)


def test_typed_dice_are_checked_and_can_be_taken_back():
    moves = ["1335", "chance", "13355", "undo", "13356", "keep 3", "undo", "keep 33", "12456", "33345", "threes"]
    assert play("--typed-dice", moves=moves).stdout.count("Try again") == 3
    assert turns() == ["13356 keep 33 | 33345 threes"]


def test_with_typed_dice_a_box_can_be_taken_back():
    moves = ["33345", "fours", "undo", "threes", "66666", "undo", "23456"]
    output = play("--typed-dice", "--player", "North", "--computer", moves=moves).stdout
    assert "Taken back: 4 in fours for North." in output
    assert "Taken back: 50 in five_of_a_kind for Computer." in output
    assert turns()[1:] == ["North: 33345 threes", "Computer: 23456 large_straight"]


def test_the_last_box_of_a_game_can_be_taken_back():
    moves = [step for box in ym.load_rules(SHORT_CARD).boxes for step in ("11234", box)]
    play("--typed-dice", "--rules", SHORT_CARD, moves=[*moves, "udno", "undo", "undo", "11235", moves[-1], ""])
    game = ym.read_game(LOG)
    assert (game.finished, game.turns[-1].rolls) == (True, ((1, 1, 2, 3, 5),))


def test_with_a_seed_a_box_stays():
    assert "nothing to undo" in play("--seed", 1, moves=["chance", "undo"]).stdout


@pytest.mark.parametrize("hint", ["hint", "hint win"])
def test_ctrl_c_during_a_hint_cancels_only_the_hint(monkeypatch, hint):
    def interrupted(*arguments):
        signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(play_dialogue, "moves_to_win", interrupted)
    monkeypatch.setattr(play_dialogue, "moves_for_the_mean", interrupted)
    assert "The hint is cancelled" in play("--players", 2, moves=[hint, "chance"]).stdout
    assert "chance" in ym.read_game(LOG).cards[0]


@pytest.mark.parametrize(("players", "opponent"), [(2, "a perfect opponent"), (3, "opponents who play for the mean")])
def test_a_hint_to_win_says_what_it_assumes(players, opponent):
    assert f"Against {opponent}" in play("--rules", SHORT_CARD, "--players", players, moves=["hint win"]).stdout


def test_six_dice_at_a_real_table():
    output = play("--rules", "maxi", "--typed-dice", moves=["13356", "133566", "keep 3366", "55", "three pairs"]).stdout
    assert "a roll has six dice" in output
    assert turns() == ["133566 keep 3366 | 335566 three_pairs"]


def test_dice_rolled_for_a_player_cannot_be_taken_back():
    assert "nothing to undo" in play("--typed-dice", moves=["11111", "keep none", "roll", "undo"]).stdout
    assert len(ym.read_game(LOG).turns[0].rolls) == 2


def test_the_computer_at_a_real_table():
    play("--typed-dice", "--computer", moves=["11234", "ones", "66661", "6"])
    assert turns()[-1] == "Computer: 16666 keep 6666 | 66666 five_of_a_kind"


def test_a_game_is_the_same_however_often_it_is_resumed():
    options = ["--rules", SHORT_CARD, "--players", "North,South", "--to-win", "--seed", 4]
    moves = [move for box in ym.load_rules(SHORT_CARD).boxes for move in ("keep none", box, "roll", "keep none", box)]
    play(*options, "--log", "whole.txt", moves=moves)
    play(*options, "--log", "parts.txt")
    for move in moves:
        play("--resume", "parts.txt", moves=[move, "quit", "chance"])
    assert ym.read_game("whole.txt").finished
    assert Path("parts.txt").read_bytes() == Path("whole.txt").read_bytes()


def test_ctrl_c_loses_nothing(monkeypatch):
    answers = iter(["chance", "keep none"])

    def answer(prompt):
        for line in answers:
            return line
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(builtins, "input", answer)
        output = play("--log", "my game.txt", status=130).stdout
    seen = [line for line in output.splitlines() if line.startswith("Roll")][-1]
    command = shlex.split(output.splitlines()[-1])
    assert command == ["yatzy-math", "play", "--resume", "my game.txt"]
    assert seen.startswith("Roll 2")
    assert seen in play(*command[2:]).stdout


def test_dice_are_saved_before_they_are_shown(monkeypatch):
    play("--seed", 1)
    before = Path(LOG).read_bytes()

    def disk_full(*arguments):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", disk_full)
        result = play("--resume", LOG, moves=["roll"], status=2)
    assert "Roll 2" not in result.stdout
    assert "no space left" in result.stderr
    assert f"--resume {LOG}" in result.stderr
    assert {path.name: path.read_bytes() for path in Path().iterdir()} == {LOG: before}


def test_no_file_is_overwritten():
    Path(LOG).write_text("mine", encoding="utf-8")
    assert "yatzy-game-2.txt" in play().stdout
    assert "yatzy-game-3.txt" in play().stdout
    assert "exists already" in play("--log", LOG, status=2).stderr
    assert "line 1" in play("--resume", LOG, status=2).stderr
    assert Path(LOG).read_text(encoding="utf-8") == "mine"


def test_house_rules_resume_from_another_folder(monkeypatch):
    shutil.copy(SHORT_CARD, "house.toml")
    Path("logs").mkdir()
    play("--rules", "house.toml", "--log", "logs/game.txt", "--seed", 1, moves=["chance"])
    monkeypatch.chdir("logs")
    play("--resume", "game.txt", moves=["sixes"])
    assert list(ym.read_game("game.txt").card) == ["sixes", "chance"]


def test_a_finished_game_shows_its_tie_and_is_left_alone():
    shutil.copy(STORED / "game_v1.txt", LOG)
    assert "A tie: Computer 1 and Computer 2 share the highest total, 298." in play("--resume", LOG).stdout
    assert Path(LOG).read_bytes() == (STORED / "game_v1.txt").read_bytes()


@pytest.mark.parametrize(
    "arguments",
    ["--seed -1", "--seed 1 --typed-dice", "--players 0", "--players 21", "--players N,n",
     "--computer 0 --to-win", "--log a --no-log", "--log no/folder.txt", "--log .", "--log ''", "--rules yatzee",
     "--resume none.txt", "--resume .", "--resume none.txt --seed 1", "--threads 0", "--players Computer --computer"],
)  # fmt: skip
def test_bad_options_leave_no_file(arguments):
    assert "Error" in play(*shlex.split(arguments), status=2).stderr
    assert list(Path().iterdir()) == []


def test_no_log():
    assert "was not saved" in play("--no-log", moves=["chance"]).stdout
    assert list(Path().iterdir()) == []


def test_a_narrow_console_without_unicode():
    arguments = ["-m", "yatzy_math", "play", "--players", "北,South,East,West", "--seed", 1]
    result = run_python(*arguments, env={"PYTHONIOENCODING": "ascii", "COLUMNS": "36"}, input="é\nhelp\ncard\nchance\n")
    assert max(map(len, result.stdout.splitlines()[:-1])) <= 36 + len(r"\u5317")
    assert ym.read_game(LOG).turns[0].player == "北"
    assert "chance" in ym.read_game(LOG).cards[0]


def test_boxes_in_order_and_a_box_named_like_a_command():
    box = '{ any_dice = true, points = "all" }'
    Path("house.toml").write_text(f"version = 1\nin_order = true\n[boxes]\nroll = {box}\nlast = {box}", "utf-8")
    output = play(
        "--rules", "house.toml", "--typed-dice", moves=["11234", "last", "score roll", "66666", "last"]
    ).stdout
    assert "Try again: 11234 cannot go in last: the boxes are filled in order" in output
    assert ym.review(LOG).players[0].result == 41


def test_a_log_replaces_a_file_only_when_told_and_a_protected_one_never():
    path = Path("mine.txt")
    path.write_text("rules: yacht\n", encoding="utf-8")
    assert "--overwrite" in play("--log", path, status=2).stderr
    path.chmod(0o444)
    for arguments in (["--log", path, "--overwrite"], ["--resume", path]):
        assert "write-protected" in play(*arguments, status=2).stderr
    with pytest.raises(ym.InputError, match="write-protected"):
        ym.write_game(ym.Game(), path, overwrite=True)
    assert path.read_text(encoding="utf-8") == "rules: yacht\n"
    path.chmod(0o644)
    play("--log", path, "--overwrite", "--seed", 5)
    assert ym.read_game(path).seed == 5
