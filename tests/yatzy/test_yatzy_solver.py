"""Every move's value in sampled positions, against yatzy-solver (github.com/precisit/yatzy-solver, MIT)."""

import pytest
import yatzy_solver

import yatzy_math as ym
from tests.support import reference
from tests.yatzy.positions import house_rules, random_positions

VARIANTS = {variant: f'extends = "{name}"' for name, variant in reference("yatzy")["yatzy_solver_variants"].items()} | {
    "american+no-joker": 'extends = "yahtzee"\njoker = "none"',
    "yatzy-scandinavian+fh5+tp4": """extends = "scandinavian"
        boxes.full_house.allow_same_face = true
        boxes.two_pairs.allow_same_face = true""",
}


def their_values(peer, card, dice, rolls_left):
    theirs = {box: box for box in card.rules.boxes} | {
        "five_of_a_kind": next(
            name for name in peer.variant.categories if name in ("yatzy", "five_of_a_kind", "yahtzee")
        )
    }
    filled = ",".join(name for name in peer.variant.categories if name in map(theirs.get, card.filled)) or "-"
    situation = f"dice {' '.join(map(str, dice))} | rolls {rolls_left} | upper {min(card.upper_subtotal, 63)}"
    situation += f" | filled {filled}"
    if card.rules.extra_bonus and "five_of_a_kind" in card:
        situation += f" | five_of_a_kind {card['five_of_a_kind']}"
    ours = {f"score {name}": box for box, name in theirs.items()}
    return {
        ours.get(action) or tuple(int(word) for word in action.split() if word.isdigit()): card.total + value
        for action, value in peer.option_values(situation)
    }


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS)
def test_sampled_positions(variant, tmp_path):
    solution = ym.solve(house_rules(tmp_path, VARIANTS[variant]))
    peer = yatzy_solver.Solver.build(yatzy_solver.Variant(variant))
    for card, dice, rolls_left in random_positions(solution.rules, 1500, seed=1):
        ours = {move.box or move.keep: move.value for move in solution.advise(card, dice, rolls_left=rolls_left)}
        assert ours == pytest.approx(their_values(peer, card, dice, rolls_left), abs=1e-9), (card, dice)
