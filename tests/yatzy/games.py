"""Games for the tests of play, logs and reviews."""

import io
import random

import yatzy_math as ym
from tests.support import ROOT

STORED = ROOT / "tests" / "stored"
EXAMPLE = ROOT / "examples" / "game.txt"
SHORT_CARD = STORED / "game_v1_house.toml"


def read(text, **options):
    return ym.read_game(io.StringIO(text), **options)


def written(game):
    file = io.StringIO()
    ym.write_game(game, file)
    return file.getvalue()


def play_at_random(game, seed, steps=10_000):
    """Take legal steps at random. Five alike come often, for the sake of the jokers."""
    rng = random.Random(seed)
    for _ in range(steps):
        if game.finished:
            break
        if game.dice is None:
            faces = [game.kept[0] if game.kept else rng.randint(1, 6)] if rng.random() < 0.3 else range(1, 7)
            game = game.roll(rng.choices(faces, k=5 - len(game.kept)))
        elif game.rolls_left and rng.random() < 0.6:
            game = game.keep(rng.sample(game.dice, rng.randint(0, 5)))
        else:
            game = game.score(rng.choice(list(game.choices)))
    return game


def play_by_advice(game, solution):
    while not game.finished:
        game = game.roll()
        game = game.play(solution.advise(game.card, game.dice, rolls_left=game.rolls_left)[0])
    return game
