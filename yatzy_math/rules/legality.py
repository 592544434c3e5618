"""Whether a card can occur: whether some rolls, scored in some order, lead to it."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache

from exact_odds.errors import InputError
from exact_odds.frozen import FrozenDict
from exact_odds.inputs import shown
from yatzy_math.dice import NUMBER_WORDS
from yatzy_math.rules import EXTRA_BONUS, SAVED_ROLLS, Rules
from yatzy_math.rules.rule_set import all_alike_box, most_saved_rolls
from yatzy_math.rules.ways_to_score import Option, options


def check_card(rules: Rules, filled: FrozenDict[str, int], extra_bonus: int) -> None:
    """Refuse a card that no game leads to, and say why."""
    by_points = _options_by_points(rules)
    for box, points in filled.items():
        if points not in by_points[box]:
            raise InputError(
                f"{box} cannot hold {shown(points)} in {rules.name}. It can hold {spans(sorted(by_points[box]))}."
            )
    check_in_order(rules, filled)
    if extra_bonus and not rules.extra_bonus:
        raise InputError(f"{rules.name} has no extra bonus, so {EXTRA_BONUS} cannot be {shown(extra_bonus)}")
    if extra_bonus and not filled.get(all_alike_box(rules)):
        raise InputError(f"{EXTRA_BONUS} can only be earned when {all_alike_box(rules)} holds points")
    if rules.rewards_five_alike:
        _check_all_alike(rules, filled, extra_bonus)


def possible_points(rules: Rules, box: str) -> list[int]:
    """All that the box can hold, rising."""
    return sorted(_options_by_points(rules)[box])


def check_in_order(rules: Rules, filled: Mapping[str, int]) -> None:
    """Refuse a skipped box, if the card is filled from the top."""
    if rules.in_order and (skipped := [box for box in rules.boxes[: len(filled)] if box not in filled]):
        raise InputError(f"{rules.name} fills the boxes in order, but {skipped[0]} is open above a filled box")


def check_saved_rolls(rules: Rules, turns: int, saved_rolls: int) -> None:
    """Refuse more saved rolls than so many turns can leave unused."""
    if saved_rolls and not rules.save_rolls:
        raise InputError(f"{rules.name} does not save rolls, so {SAVED_ROLLS} cannot be {shown(saved_rolls)}")
    if saved_rolls > (most := most_saved_rolls(rules, turns)):
        raise InputError(
            f"{SAVED_ROLLS} cannot be {shown(saved_rolls)}: a turn saves at most {rules.rolls - 1}, "
            f"so with {turns} of the boxes filled it is at most {most}"
        )


def _check_all_alike(rules: Rules, filled: FrozenDict[str, int], extra_bonus: int) -> None:
    counts = _repeat_counts(rules, filled)
    if not counts:
        raise InputError(f"no order of play gives this card in {rules.name}: it needs a joker where none is allowed")
    each = rules.extra_bonus if filled.get(all_alike_box(rules)) else 0
    possible = sorted({each * count for count in counts})
    if extra_bonus not in possible:
        raise InputError(
            f"{EXTRA_BONUS} cannot be {shown(extra_bonus)} on this card: each {each} takes {NUMBER_WORDS[rules.dice]} "
            f"alike, scored in a box after {all_alike_box(rules)}. With these boxes it can be {spans(possible)}."
        )


@lru_cache(maxsize=1024)
def _repeat_counts(rules: Rules, filled: FrozenDict[str, int]) -> list[int]:
    """How often dice all alike can have been scored after their own box, over all orders that fill these boxes.

    The search visits every subset of the boxes at once. A family of subsets is an integer with a bit for each subset,
    so `&` applies a condition to all of them, and a shift adds a box to all of them.
    """
    bit = {box: 1 << at for at, box in enumerate(filled)}
    holding = _subsets_holding(bit)
    steps: dict[tuple[str, bool], int] = defaultdict(int)  # the subsets from which a box can get its points
    for box, points in filled.items():
        for option in _options_by_points(rules)[box][points]:
            if option.filled <= filled.keys():
                legal = -1
                for other in option.filled:
                    legal &= holding[other]
                for other in option.open & filled.keys():
                    legal &= ~holding[other]
                steps[box, option.repeat] |= legal

    reached = {0: 1}  # by number of repeats; at first, the empty subset alone
    for _ in filled:
        after: dict[int, int] = defaultdict(int)
        for count, subsets in reached.items():
            for (box, repeat), legal in steps.items():
                if before := subsets & legal:
                    after[count + repeat] |= before << bit[box]
        reached = after
    return list(reached)


def _subsets_holding(bit: Mapping[str, int]) -> dict[str, int]:
    """For each box, the family of the subsets that hold it. Each further box doubles the subsets."""
    holding: dict[str, int] = {}
    for box, subsets in bit.items():
        holding = {other: family | family << subsets for other, family in holding.items()}
        holding[box] = ((1 << subsets) - 1) << subsets
    return holding


@lru_cache(maxsize=32)
def _options_by_points(rules: Rules) -> dict[str, dict[int, list[Option]]]:
    table: dict[str, dict[int, list[Option]]] = {box: {} for box in rules.boxes}
    for option in options(rules):
        table[option.box].setdefault(option.points, []).append(option)
    return table


def spans(numbers: list[int]) -> str:
    """Rising numbers in words, as in `0 or 5 to 30`."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    *others, last = [part for run in runs for part in (map(str, run) if len(run) < 3 else [f"{run[0]} to {run[-1]}"])]
    return f"{', '.join(others)} or {last}" if others else f"only {last}"
