"""Every command, over ordinary ranges of its options. Chances of 0 and 1 are among the results."""

import csv
import io
import json
import random
import sys

import pytest

import yatzy_math as ym
from tests.support import ROOT, invoke
from tests.yatzy.games import play_at_random
from tests.yatzy.positions import throw
from yatzy_math.card import is_armed
from yatzy_math.cli import main
from yatzy_math.dice import dice_text

HOUSE_RULES = [
    "dice = 1\nfaces = 2\nrolls = 1\nboxes.nothing = { any_dice = true, points = 0 }",
    "dice = 2\nrolls = 2\nin_order = true\nboxes.sure = { any_dice = true, points = 7 }\nboxes.ones.face = 1",
    "dice = 3\nsave_rolls = true\nboxes.pair = { alike = [2], points = 9 }\nboxes.ones.face = 1\nboxes.twos.face = 2",
]
CHANCES = {"chance", "chance_for_the_mean", "chance_of_zero", "win_chance", "probability", "at_least", "share"}


def late_game(rng, rules):
    """A game with up to two turns left, or none."""
    game, turns_left = ym.Game(rules=rules), rng.choice([0, 1, 1, 2])
    while len(game.card.open_boxes) > turns_left:
        game = play_at_random(game, rng.random(), steps=1)
    return game


def card_text(card):
    return ",".join(f"{box}={points}" for box, points in card.items()) or "{}"


def card_options(rng, card):
    if rng.random() < 0.5:
        return ["--card", card_text(card)]
    figures = "--upper", card.upper_subtotal, "--total", card.total, "--saved-rolls", card.saved_rolls
    return ["--open", ",".join(card.open_boxes), *figures, "--armed" if is_armed(card) else "--not-armed"]


def commands(rng, rules, folder):
    """Command lines that all have an answer."""
    game, rival = late_game(rng, rules), late_game(rng, rules).card
    card, policy = card_options(rng, game.card), ROOT / "examples" / "strategy.py"

    def maybe(*options):
        return options * rng.randint(0, 1)

    def score():
        return rng.choice([0, 1, game.card.total, game.card.total + rng.randint(1, 40), 5000])

    def plot():
        return ("--plot", folder / "plot.svg", "--overwrite") * (rng.random() < 0.1)

    in_hand = rng.randrange(rules.rolls + game.card.saved_rolls)
    roll = "--dice", dice_text(throw(rng, (), rules)), *maybe("--rolls-left", in_hand)
    opponent = "--opponent", rng.choice([score(), card_text(rival)])
    games = "--games", rng.choice([1, 2, 30]), "--seed", rng.randrange(3), *maybe("--threads", rng.randint(1, 3))
    dice = rng.choice([(), roll, ("--rolls-left", in_hand + 1)])
    yield "odds", *maybe(rng.choice(rules.boxes)), *dice, *maybe("--fractions")
    yield "solve", *card, *maybe("--no-cache")
    yield "simulate", *card, *games, *maybe("--policy", policy), *plot()
    if not game.finished:
        yield "advise", *card, *roll
    if not rules.save_rolls:
        targets = rng.choice([(), (score(), score()), ("--up-to", score()), (score(), "--distribution")])
        yield "solve", *card, *maybe("--boxes"), *maybe("--fractions")
        yield "simulate", *card, *games, "--policy", policy, "--evaluate"
        yield "distribution", *card, *maybe(*opponent), *maybe(*opponent), *plot()
        yield "target", *card, *targets, *plot()
        if not game.finished:
            yield "advise", *card, *roll, *opponent, *maybe("--perfect")
            yield "target", score(), *card, *roll
    ym.write_game(play_at_random(game, rng.random(), rng.randrange(3)), folder / "game.txt", overwrite=True)
    yield "review", folder / "game.txt", *rng.choice([(), ("--mistakes",), ("--summary",)])


def chances_in(document):
    if isinstance(document, dict):
        yield from (ym.Exact(value) for key, value in document.items() if key in CHANCES)
        document = [value for key, value in document.items() if key not in ("card", "opponents", "box_means")]
    if isinstance(document, list):
        for part in document:
            yield from chances_in(part)


@pytest.mark.parametrize("rounds", [2, pytest.param(60, marks=pytest.mark.slow)])
def test_every_command_answers(rounds, tmp_path, monkeypatch):
    monkeypatch.setattr("sys.path", sys.path.copy())
    rng, chances, names = random.Random(1), set(), ["yatzy13", "yahtzee"]
    for number, text in enumerate(HOUSE_RULES):
        names.append(tmp_path / f"{number}.toml")
        names[-1].write_text(f"version = 1\n{text}", encoding="utf-8")
    for name in names * rounds:
        for command in commands(rng, ym.load_rules(name), tmp_path):
            output_format = rng.choice(["table", "json", "json", "csv"])
            output = invoke(main, *command, "--rules", name, "--format", output_format).stdout
            assert not {"nan", "inf", "None"} & set(output.replace(",", " ").split()), command
            if output_format == "json":
                chances.update(chances_in(json.loads(output)))
            elif output_format == "csv":
                assert len({len(row) for row in csv.reader(io.StringIO(output))}) == 1, command
        seats = "--players", rng.choice([0, 1]), "--computer", rng.choice([1, 2]), "--seed", rng.randrange(9)
        to_win = ["--to-win"] * (name not in ym.RULES and not ym.load_rules(name).save_rolls and rng.randint(0, 1))
        invoke(main, "play", *seats, *to_win, "--rules", name, "--no-log", input="hint\ncard\nroll\nhint\nones\n")
    assert (min(chances), max(chances)) == (0, 1)
