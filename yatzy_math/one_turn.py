"""One turn's odds: the chance to make each box, when the turn is played for that box alone.

    chance(roll, 0 left) = 1 if the roll scores in the box, else 0
    chance(roll, n left) = the most, over its keeps, of the mean of chance(next roll, n - 1 left)

Keeping all dice is among the keeps. Chances are counted in whole throws, so they are exact and need no compiler.
"""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from exact_odds.fraction import Exact
from exact_odds.inputs import whole_number
from yatzy_math.dice import Dice, DiceLike, parse_dice, parse_rolls_left
from yatzy_math.rules import DEFAULT_RULES, Rules, RulesLike, load_rules
from yatzy_math.rules.box import check_switch
from yatzy_math.rules.rule_set import most_saved_rolls
from yatzy_math.space.lattice import keeps_of, lattice_of

if TYPE_CHECKING:
    import pandas as pd


class BoxOdds(NamedTuple):
    """The best chance that a box scores, and the dice to keep for it."""

    chance: Exact
    keep: Dice | None


def turn_odds(
    dice: DiceLike | None = None,
    *,
    rolls_left: int | None = None,
    rules: RulesLike = DEFAULT_RULES,
    fractions: bool = False,
) -> pd.DataFrame:
    """Give the chance to make each box in this turn, and the dice to keep for it.

    A box is made if it scores more than 0, jokers aside. Each box is played for alone. To choose among the boxes, use
    `Solution.advise`.

    Args:
        dice: The dice on the table. Without them, all dice are still to be rolled.
        rolls_left: The rolls in hand, saved ones included. By default, all that a turn has left after its first roll
            or, without dice, before it.
        rules: The rule set, as `load_rules` takes it.
        fractions: Give each chance as an `Exact` fraction, not as a float.

    Returns:
        A DataFrame by box, with its `chance` and its `keep`. The keep is all the dice if they score already, and None
        if there are no dice or no rolls left.

    Example:
        >>> import yatzy_math as ym
        >>> odds = ym.turn_odds("12456", rolls_left=2, fractions=True).loc["small_straight"]
        >>> odds["chance"].as_ratio(), odds["keep"]
        ('11/36', (1, 2, 4, 5))
    """
    import pandas as pd

    rules = load_rules(rules)
    check_switch("fractions", fractions)
    odds = odds_by_box(rules, *read_turn(rules, dice, rolls_left))
    frame = pd.DataFrame(list(odds.values()), pd.Index(list(odds), name="box"), dtype=object)
    return frame if fractions else frame.astype({"chance": float})


def read_turn(rules: Rules, dice: DiceLike | None, rolls_left: int | None) -> tuple[Dice | None, int]:
    """The roll, if there is one, and the rolls in hand."""
    saved = most_saved_rolls(rules, len(rules.boxes) - 1)
    if dice is not None:
        in_hand = rules.rolls - 1 if rolls_left is None else parse_rolls_left(rolls_left, rules, saved)
        return parse_dice(dice, rules), in_hand
    if rolls_left is None:
        return None, rules.rolls
    return None, whole_number(rolls_left, "without dice, the number of rolls left", 1, rules.rolls + saved)


def odds_by_box(rules: Rules, roll: Dice | None, rolls_left: int) -> dict[str, BoxOdds]:
    """Each box's odds. Of equal keeps, that of all dice comes first, and then the order that settles ties."""
    lattice = lattice_of(rules.dice, rules.faces)
    keeps: list[Dice] = [()] if roll is None else [roll, *keeps_of(roll)] if rolls_left else [roll]
    throws = _making_throws(rules, rolls_left)[[lattice.index[keep] for keep in keeps]]
    has_choice = roll is not None and rolls_left > 0
    return {
        box: BoxOdds(Exact(max(by_keep), lattice.throws**rolls_left), keeps[by_keep.argmax()] if has_choice else None)
        for box, by_keep in zip(rules.boxes, throws.T, strict=True)
    }


def _making_throws(rules: Rules, rolls_left: int) -> NDArray[Any]:
    """By keep and box, the chance to make the box with so many rolls, times `lattice.throws ** rolls_left`."""
    lattice = lattice_of(rules.dice, rules.faces)
    sizes = [slice(*bounds) for bounds in pairwise(lattice.first_of_size)]
    throws = np.zeros((len(lattice.keeps), len(rules.boxes)), object)  # Python's integers, which do not overflow
    throws[lattice.first_roll :] = [[int(box.score(roll) > 0) for box in rules.scoring] for roll in lattice.rolls]
    for _ in range(rolls_left):
        for keeps in sizes[1:]:  # each roll takes its best keep
            throws[keeps] = np.maximum(throws[keeps], throws[lattice.one_die_fewer[keeps]].max(axis=1))
        throws *= lattice.throws
        for keeps in reversed(sizes[:-1]):  # each keep takes the mean over one more die
            throws[keeps] = throws[lattice.one_die_more[keeps]].sum(axis=1) // rules.faces
    return throws
