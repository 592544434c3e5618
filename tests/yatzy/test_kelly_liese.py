"""Why Kelly and Liese's expected score of Yahtzee differs from ours. tests/reference/yatzy_more.json has the source."""

from functools import cache

import numpy as np
import pytest

from tests.support import reference
from tests.yatzy import plain
from tests.yatzy.positions import solved

BOXES = list(plain.YAHTZEE)
ROLLS = list(plain.throws(()))
JOKER_POINTS = {"full_house": 25, "small_straight": 30, "large_straight": 40}


def whole_game(own_box_first):
    """A plain solver of the free joker, with a column for each upper subtotal.

    With `own_box_first`, five alike that earn the extra 100 must go in their own upper box while that is open.
    """
    keeps = sorted({keep for roll in ROLLS for keep in plain.keeps(roll)})
    chances = np.array([[ways[roll] / ways.total() for roll in ROLLS] for ways in map(plain.throws, keeps)])
    within = np.array([np.resize([keeps.index(keep) for keep in plain.keeps(roll)], 31) for roll in ROLLS])
    points = {box: np.array([plain.YAHTZEE[box](roll) for roll in ROLLS]) for box in BOXES}
    own_boxes = {ROLLS.index((face,) * 5): box for box, face in plain.UPPER.items() if box in BOXES}
    subtotals = np.arange(64)

    @cache
    def to_come(open_boxes, holds_50):
        if not open_boxes:
            return 35.0 * (subtotals == 63)
        scored = np.zeros((len(ROLLS), 64))
        for box in open_boxes:
            gains, later = points[box][:, None], to_come(open_boxes - {box}, holds_50)
            if box in plain.UPPER:
                later = later[np.minimum(subtotals + gains, 63)]
            elif box == "five_of_a_kind":
                later = np.where(gains > 0, to_come(open_boxes - {box}, True), later)
            worth = gains + later
            for roll, own_box in own_boxes.items() if "five_of_a_kind" not in open_boxes else ():
                worth[roll] += 100 * holds_50
                if own_box not in open_boxes:
                    worth[roll] += JOKER_POINTS.get(box, 0)
                elif own_box_first and holds_50 and box != own_box:
                    worth[roll] = 0
            scored = np.maximum(scored, worth)
        best = scored
        for _ in range(2):
            best = np.maximum(scored, (chances @ best)[within].max(axis=1))
        return chances[keeps.index(())] @ best

    return to_come(frozenset(BOXES), False)[0]


@pytest.mark.slow
def test_one_more_rule_gives_all_ten_decimals():
    published, _note = reference("yatzy_more")["yahtzee-free-joker"].values()
    assert whole_game(own_box_first=False) == pytest.approx(solved("yahtzee-free-joker").expected_score, abs=1e-11)
    assert whole_game(own_box_first=True) == pytest.approx(published, abs=0.5e-10)
