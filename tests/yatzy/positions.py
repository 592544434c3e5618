"""Rule sets and cards that several test files use."""

import random
from functools import cache

import yatzy_math as ym

PAR = {"ones": "11123", "twos": "22213", "threes": "33312", "fours": "44412", "fives": "55512", "sixes": "66612"}


@cache
def solved(rules):
    return ym.solve(rules)


def house_rules(folder, text, name="house.toml"):
    path = folder / name
    path.write_text(f"version = 1\n{text}", encoding="utf-8")
    return ym.load_rules(path)


def late_card(rules, *open_boxes, **points):
    """A card with only these boxes open. The upper boxes hold three dice each, and the others what 12346 scores."""
    rules = ym.load_rules(rules)
    card = {box: rules.score(box, PAR.get(box, "12346")) for box in rules.boxes if box not in open_boxes}
    return card | points


def throw(rng, keep=()):
    return tuple(sorted([*keep, *rng.choices(range(1, 7), k=5 - len(keep))]))


def random_positions(rules, count, seed):
    """Cards, dice and rolls left from games of random moves, with dice loaded toward five alike."""
    rng, card = random.Random(seed), ym.Card(rules=rules)
    for _ in range(count):
        dice = (rng.randint(1, 6),) * 5 if rng.random() < 0.35 else throw(rng)
        yield card, dice, rng.randint(0, 2)
        choices = card.choices(dice)
        card = card.score(rng.choice([max(choices, key=choices.get), *choices][: rng.choice([1, 99])]), dice)
        if card.finished:
            card = ym.Card(rules=rules)


def play(card, advise, rng):
    """The final total of a game in which every move is the first that `advise` gives."""
    while not card.finished:
        keep = ()
        for rolls_left in (2, 1, 0):
            dice = throw(rng, keep)
            move = advise(card, dice, rolls_left=rolls_left)[0]
            if move.box:
                card = card.score(move.box, dice)
                break
            keep = move.keep
    return card.total
