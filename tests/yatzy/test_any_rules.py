"""Whatever the rules, the separate paths agree. Advice takes none of the kernel's shortcuts."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import yatzy_math as ym
from tests.yatzy import plain
from yatzy_math.rules import Box

PATTERNS = [
    {"alike": (2,)},
    {"alike": (4,)},
    {"alike": (3, 2), "allow_same_face": True},
    {"run": 4},
    {"dice": (6, 6)},
    {"any_dice": True},
]
POINTS = st.sampled_from(["matched", "all", 0, 1, 25, 1000])


@st.composite
def rule_sets(draw):
    boxes = [Box(f"upper{face}", face=face) for face in draw(st.sets(st.integers(1, 6), max_size=2))]
    patterns = draw(st.lists(st.sampled_from(PATTERNS), max_size=2))
    boxes += [Box(f"lower{at}", points=draw(POINTS), **pattern) for at, pattern in enumerate(patterns)]
    boxes.append(Box("five_of_a_kind", alike=(5,), points=draw(POINTS.filter(bool))))
    joker = draw(st.sampled_from(["none", "free", "forced"]))
    return ym.Rules(
        "drawn",
        tuple(draw(st.permutations(boxes))),
        upper_bonus=draw(st.sampled_from([35, 0, 1000])),
        upper_threshold=draw(st.integers(1, 40)),
        extra_bonus=draw(st.sampled_from([100, 0, 3])),
        joker=joker,
        in_order=joker != "forced" and draw(st.booleans()),
    )


def mean_of_best(advise):
    return sum(ways * advise(dice)[0].value for dice, ways in plain.throws(()).items()) / 6**5


@settings(max_examples=10)
@given(rule_sets(), st.integers(1, 6))
def test_the_paths_agree(rules, face):
    solution, card = ym.solve(rules, cache=False), ym.Card(rules=rules)
    if len(rules.boxes) > 1 and "five_of_a_kind" in card.choices([face] * 5):
        card = card.score("five_of_a_kind", [face] * 5)
    value, law = solution.value(card), solution.distribution(card)
    assert mean_of_best(lambda dice: solution.advise(card, dice)) == pytest.approx(value, rel=1e-13)
    assert float(ym.exact_expected_score(rules, card=card)) == pytest.approx(value, rel=1e-13)
    assert law.mean() == pytest.approx(value, rel=1e-13)
    assert law.to_arrays()[1].sum() == pytest.approx(1, abs=law.error_bound)

    targets, target = ym.solve_targets(rules), law.quantile(0.9)
    best = targets.chance(target, card)
    assert mean_of_best(lambda dice: targets.advise(target, card, dice)) == pytest.approx(best, rel=1e-13)
    assert best >= law.at_least(target) * (1 - 1e-12)
    assert np.all(np.diff(targets.to_frame(card)["chance"]) <= 0)
