"""`solve`, `advise`, `distribution`, `target` and `simulate`."""

import csv
import io
import json
import runpy
import shlex
import sys
from collections import Counter

import pytest

import yatzy_math as ym
from tests.support import invoke
from tests.yatzy.positions import house_rules, late_card, solved
from yatzy_math.cli import main
from yatzy_math.cli.showing import chance_text

CARD = late_card("yatzy13", "fives", "full_house", "chance")
TEXT = ",".join(f"{box}={points}" for box, points in CARD.items())
HEAD = ["rules", "card", "total"]
MOVE_KEYS = ["move", "keep", "box", "points", "value", "loss", "extra_bonus"]


def document(*arguments):
    return json.loads(invoke(main, *arguments, "--card", TEXT, "--format", "json").stdout)


def rows(*arguments):
    return list(csv.DictReader(io.StringIO(invoke(main, *arguments, "--card", TEXT, "--format", "csv").stdout)))


def as_json(moves):
    return [[str(m), None if m.keep is None else list(m.keep), m.box, m.points, m.value, m.loss, 0] for m in moves]


def moves_in(answer):
    assert all(list(move) == MOVE_KEYS for move in answer["moves"])
    return [list(move.values()) for move in answer["moves"]]


def test_solve():
    value = solved("yatzy13").value(CARD)
    assert document("solve") == {
        "rules": "yatzy13",
        "card": CARD,
        "total": ym.Card(CARD).total,
        "expected_score": value,
    }
    assert rows("solve", "--no-cache") == [{"rules": "yatzy13", "expected_score": str(value)}]
    assert document("solve", "--fractions")["expected_score"] == ym.exact_expected_score(card=CARD).as_ratio()
    statistics = solved("yatzy13").box_statistics(CARD).reset_index()
    assert document("solve", "--boxes")["boxes"] == statistics.to_dict("records")


def test_advise():
    answer = document("advise", "--dice", "5 5 1 2 2", "--rolls-left", 1)
    assert list(answer) == [*HEAD, "dice", "rolls_left", "goal", "moves"]
    assert (answer["dice"], answer["rolls_left"], answer["goal"]) == ([1, 2, 2, 5, 5], 1, "mean")
    assert moves_in(answer) == as_json(solved("yatzy13").advise(CARD, "12255", rolls_left=1))
    assert list(rows("advise", "--dice", "12255")[0]) == ["rules", *MOVE_KEYS]


def test_advise_to_win():
    answer = document("advise", "--dice", "12255", "--opponent", TEXT, "--opponent", f"{TEXT},chance=30")
    assert list(answer) == [*HEAD, "dice", "rolls_left", "goal", "opponents", "moves"]
    assert answer["opponents"] == [CARD, CARD | {"chance": 30}]
    assert moves_in(answer) == as_json(solved("yatzy13").advise_to_win(CARD, "12255", opponents=answer["opponents"]))


def test_distribution():
    final, answer = solved("yatzy13").distribution(CARD), document("distribution", "--opponent", TEXT)
    figures = ["mean", "std", "median", "mode", "lowest", "highest", "error_bound"]
    assert list(answer) == [*HEAD, *figures, "players", "scores"]
    assert answer["scores"] == [{"score": x, "probability": p, "at_least": final.at_least(x)} for x, p in final.items()]
    assert [player["win_chance"] for player in answer["players"]] == solved("yatzy13").win_chances([CARD, CARD])
    assert list(answer["players"][0]) == ["player", "card", "total", "expected_score", "win_chance"]
    assert len(rows("distribution")) == len(final)


def test_target():
    targets, final = ym.solve_targets(card=CARD), solved("yatzy13").distribution(CARD)

    def expected(scores):
        return [{"target": x, "chance": targets.chance(x), "chance_for_the_mean": final.at_least(x)} for x in scores]

    assert list(document("target")) == [*HEAD, "targets"]
    assert document("target")["targets"] == expected(range(targets.up_to + 1))
    assert document("target", "--up-to", 120)["targets"] == expected(range(121))
    assert document("target", 140, 100, 999)["targets"] == expected([140, 100, 999])
    for target in (0, 140, 999):
        answer = document("target", target, "--dice", "12255")
        assert (answer["goal"], answer["target"]) == ("target", target)
        assert moves_in(answer) == as_json(targets.advise(target, CARD, "12255"))


def test_the_distribution_of_a_target():
    final, usual = ym.solve_targets(card=CARD).distribution(140), solved("yatzy13").distribution(CARD)
    answer = document("target", 140, "--distribution")
    assert answer["scores"] == [{"score": x, "probability": p, "at_least": final.at_least(x)} for x, p in final.items()]
    for ending, each in (("", final), ("_for_the_mean", usual)):
        figures = [answer[f"{key}{ending}"] for key in ("chance", "mean", "std", "median")]
        assert figures == [each.at_least(140), each.mean(), each.std(), each.median()]
    assert answer["cost"] == usual.mean() - final.mean() > 0
    assert list(rows("target", 140, "--distribution")[0]) == ["rules", "score", "probability", "at_least"]


def test_simulate():
    seen, answer = ym.simulate(games=500, seed=7, card=CARD), document("simulate", "--games", "5e2", "--seed", 7)
    assert {row["score"]: row["games"] for row in answer["scores"]} == Counter(seen.scores.tolist())
    assert [answer[key] for key in ("games", "seed", "policy", "mean", "std")] == [500, 7, None, seen.mean, seen.std]
    assert answer["standard_errors_off"] == (seen.mean - solved("yatzy13").value(CARD)) / seen.standard_error
    assert list(rows("simulate", "--games", 5)[0]) == ["rules", "seed", "score", "games", "share"]
    assert document("simulate", "--games", 1)["standard_errors_off"] is None


def test_simulate_a_policy(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.path", sys.path.copy())
    path = tmp_path / "greedy.py"
    path.write_text("def policy(positions):\n    print('thinking')\n    return 32 + positions.points.argmax(axis=1)\n")
    policy, arguments = runpy.run_path(path)["policy"], ("simulate", "--games", 500, "--seed", 7, "--policy", path)
    answer, exact = document(*arguments, "--evaluate"), ym.evaluate(policy, card=CARD)
    assert answer["mean"] == ym.simulate(games=500, seed=7, policy=policy, card=CARD).mean
    assert (answer["expected_score"], answer["loss"]) == (exact.expected_score, exact.loss)
    assert answer["box_means"] == exact.box_means
    assert "expected_score" not in document(*arguments)
    assert "Loss against the best play" in invoke(main, *arguments, "--card", TEXT, "--evaluate").stdout


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("strategy = 1", "has no function policy"),
        ("\ndef policy(", "line 2"),
        ("policy = len", "a move number"),
        ("def policy(positions):\n    return positions.die", "policy.py, line 2: AttributeError"),
    ],
)
def test_a_file_that_is_no_policy(text, message, tmp_path, monkeypatch):
    monkeypatch.setattr("sys.path", sys.path.copy())
    (tmp_path / "policy.py").write_text(text)
    assert message in invoke(main, "simulate", "--policy", tmp_path / "policy.py", status=2).stderr


@pytest.mark.parametrize(
    "command",
    [["distribution"], ["target"], ["target", 140], ["target", 140, "--distribution"], ["simulate", "--games", 50]],
)
@pytest.mark.parametrize("card", [TEXT, f"{TEXT},fives=5,full_house=0,chance=9"], ids=["late", "finished"])
def test_tables_and_plots(command, card, tmp_path):
    assert invoke(main, *command, "--card", card, "--plot", tmp_path / "plot.svg").stdout.startswith("yatzy13, ")
    assert "<svg" in (tmp_path / "plot.svg").read_text(encoding="utf-8")


def test_a_name_from_a_file_stays_text(tmp_path):
    house_rules(tmp_path, 'name = "=[b]\\u001b[2J"\nboxes.ones.face = 1')
    arguments = "solve", "--rules", tmp_path / "house.toml"
    assert invoke(main, *arguments).stdout.startswith("=[b]\\x1b[2J, from an empty card")
    assert "\n'=[b]\\x1b[2J," in invoke(main, *arguments, "--format", "csv").stdout


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("advise --dice 123456", "five dice"),
        ("advise --dice 12347", "not 7"),
        ("advise --dice 12345 --card fours=7", "fours cannot hold 7"),
        ("advise --dice 12345 --card ones=1 --card ones=2", "ones twice"),
        (f"advise --dice 12345 --card {TEXT},fives=5,full_house=0,chance=9", "the card is finished"),
        ("advise --dice 12345 --opponent chanse=9", "opponent 1: unknown box 'chanse'. Did you mean 'chance'"),
        ("solve --rules yatzee", "Did you mean 'yahtzee'"),
        ("solve --threads 0", "threads must be"),
        ("distribution --plot scores.gif", ".png"),
        ("target 200 250 --dice 12345", "exactly one target"),
        ("target 200 --up-to 300", "not both"),
        ("target 200 --rolls-left 1", "needs --dice"),
        ("target --distribution", "exactly one target"),
        ("target 200 --distribution --dice 12345", "no --dice"),
        ("simulate --games 0", "--games must be a whole number"),
        ("simulate --seed -1", "seed must be"),
        ("simulate --evaluate", "needs --policy"),
        ("simulate --policy missing.py", "no file 'missing.py'"),
    ],
)
def test_bad_input(command, message):
    result = invoke(main, *shlex.split(command), status=2)
    assert message in result.stderr
    assert result.stdout == ""


@pytest.mark.parametrize("command", ["solve", "advise", "distribution", "target", "simulate"])
def test_help_has_examples(command):
    assert f"  yatzy-math {command}" in invoke(main, command, "--help").stdout


def test_no_chance_is_rounded_to_impossible_or_certain():
    chances = [0, 3e-14, 0.25, 1 - 1e-9, 1]
    assert list(map(chance_text, chances)) == ["0.0000%", "3.00e-14", "25.0000%", ">99.9999%", "100.0000%"]


@pytest.mark.parametrize("command", ["distribution", "target", "simulate"])
def test_a_plot_replaces_a_file_only_when_told_and_a_protected_one_never(command, tmp_path):
    path = tmp_path / "plot.svg"
    path.write_text("mine", encoding="utf-8")
    arguments = command, "--open", "chance", "--total", 200, "--plot", path, *["--games", 9] * (command == "simulate")
    assert "--overwrite" in invoke(main, *arguments, status=2).stderr
    path.chmod(0o444)
    assert "write-protected" in invoke(main, *arguments, "--overwrite", status=2).stderr
    assert path.read_text(encoding="utf-8") == "mine"
    path.chmod(0o644)
    invoke(main, *arguments, "--overwrite")
    assert "<svg" in path.read_text(encoding="utf-8")
