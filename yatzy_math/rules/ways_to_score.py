"""Every way to end a turn, with the condition on which it is legal. Cards and solvers both read the rules here."""

from collections import defaultdict
from collections.abc import Iterator, Set
from functools import lru_cache
from typing import NamedTuple

from yatzy_math.dice import Dice
from yatzy_math.rules.box import Box, points_by_roll
from yatzy_math.rules.rule_set import Rules, all_alike_box


class Option(NamedTuple):
    """Writing `points` in a `box`, which is legal while the `filled` boxes are filled and the `open` ones are open.

    `repeat` marks dice all alike, scored after their own box, which earn the extra bonus if that box holds points.
    """

    box: str
    points: int
    filled: frozenset[str]
    open: frozenset[str]
    repeat: bool = False

    def is_legal(self, filled: Set[str]) -> bool:
        return self.filled <= filled and self.open.isdisjoint(filled)


def special_rolls(rules: Rules) -> list[Dice]:
    """The rolls whose options depend on more than which box is open."""
    return [(face,) * rules.dice for face in range(1, rules.faces + 1)] if rules.rewards_five_alike else []


@lru_cache(maxsize=32)
def options(rules: Rules) -> dict[Option, list[Dice]]:
    """All options in card order, each with the rolls that have it."""
    table: dict[Option, list[Dice]] = defaultdict(list)
    special = special_rolls(rules)
    for at, box in enumerate(rules.scoring):
        ordinary = Option(box.name, 0, frozenset(rules.boxes[:at] if rules.in_order else ()), frozenset([box.name]))
        rolls_by_points = defaultdict(list)
        for roll, points in points_by_roll(box, rules.dice, rules.faces).items():
            if roll not in special:
                rolls_by_points[points].append(roll)
        for points, rolls in sorted(rolls_by_points.items()):
            table[ordinary._replace(points=points)] = rolls
        for roll in special:
            for option in _all_alike_options(rules, box, roll, ordinary._replace(points=box.score(roll))):
                table[option].append(roll)
    return dict(table)


@lru_cache(maxsize=32)
def options_by_roll(rules: Rules) -> dict[Dice, list[Option]]:
    """Each roll's options, in card order."""
    table = defaultdict(list)
    for option, rolls in options(rules).items():
        for roll in rolls:
            table[roll].append(option)
    return dict(table)


def _all_alike_options(rules: Rules, box: Box, roll: Dice, ordinary: Option) -> Iterator[Option]:
    """Dice that are all alike score as any roll does while their box is open. After that, the joker rule decides."""
    face, all_alike = roll[0], all_alike_box(rules)
    yield ordinary._replace(open=ordinary.open | {all_alike})
    if box.name == all_alike:
        return
    repeat = ordinary._replace(filled=ordinary.filled | {all_alike}, repeat=True)
    own_box = {other.name for other in rules.scoring if other.face == face}
    joker = repeat._replace(points=box.joker_score(roll), filled=repeat.filled | own_box)
    if rules.joker == "forced" and box.face != face:
        lower_boxes = set(rules.boxes) - set(rules.upper_boxes)
        yield joker._replace(filled=joker.filled | lower_boxes) if box.is_upper else joker
    elif rules.joker == "free" and joker.points != repeat.points:
        yield joker
        if own_box:
            yield repeat._replace(open=repeat.open | own_box)
    else:
        yield repeat
