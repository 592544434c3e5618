"""Run `all` kernels, or the `means`, with each array touching an unreadable page, so that a step outside it crashes."""

import ctypes
import mmap
import sys

import numpy as np

import yatzy_math as ym
from tests.yatzy.positions import random_rules

KERNELS = {
    "solve_means",
    "solve_integers",
    "solve_distributions",
    "solve_goals",
    "follow_goal",
    "add_shares",
    "list_move_values",
    "list_best_moves",
    "play_queue",
    "throw_dice",
    "list_points",
    "list_outcomes",
    "list_all_outcomes",
    "list_rolls",
}
LATTICES = [(1, 2, 1), (3, 8, 2), (6, 3, 4), (6, 8, 2)]
LEFT_OUT = ["ones", "twos", "threes", "small_straight", "large_straight"]  # which leaves a card with long rows
PAGE = mmap.PAGESIZE
mprotect = ctypes.CDLL(None).mprotect
called = set()


def fenced(value, copies, at_start):
    if isinstance(value, tuple):
        parts = [fenced(part, copies, at_start) for part in value]
        return value._make(parts) if hasattr(value, "_make") else tuple(parts)
    if not isinstance(value, np.ndarray) or not value.size:
        return value
    end = (value.nbytes // PAGE + 2) * PAGE
    block = np.frombuffer(mmap.mmap(-1, end + PAGE), np.uint8)
    for page in (0, end):
        assert mprotect(ctypes.c_void_p(block.ctypes.data + page), ctypes.c_size_t(PAGE), 0) == 0
    copy = block[PAGE if at_start else end - value.nbytes :][: value.nbytes].view(value.dtype).reshape(value.shape)
    copy[...] = value
    copy.flags.writeable = value.flags.writeable
    copies.append((value, copy))
    return copy


def fence(module, name):
    kernel = getattr(module, name)

    def on_copies(*arguments):
        called.add(name)
        copies = []
        kernel(*fenced(arguments, [], at_start=True))
        result = kernel(*fenced(arguments, copies, at_start=False))
        changed = [(array, copy) for array, copy in copies if array.tobytes() != copy.tobytes()]
        for array, copy in changed:
            array[...] = copy
        return result

    setattr(module, name, on_copies)


def figures(rules):
    """Something from every kernel. One thread, since each call copies whole tables."""

    def roll_then_score(positions):
        return np.where(positions.rolls_left, 0, 2**rules.dice + positions.points.argmax(axis=1))

    def at_random(positions):
        return positions.legal / positions.legal.sum(axis=1, keepdims=True)

    solution = ym.solve(rules, cache=False, threads=1)
    roll = [rules.faces] * rules.dice
    return [
        mean(rules),
        ym.exact_expected_score(rules, threads=1),
        solution.distribution().std(),
        solution.box_statistics()["mean"].sum(),
        ym.solve_targets(rules, threads=1).distribution(round(solution.expected_score)).mean(),
        ym.solve_duel({}, 5, rules=rules, threads=1).chance,
        np.nansum(solution.move_values(0, 0, roll, rules.rolls - 1)),
        solution.best_moves(0, 0, roll, rules.rolls - 1),
        ym.simulate(rules, games=9, seed=1, threads=1).scores.sum(),
        ym.simulate(rules.replace(save_rolls=True), games=9, seed=1, threads=1).scores.sum(),
        ym.simulate(rules, games=9, seed=1, policy=roll_then_score, threads=1).scores.sum(),
        ym.simulate(rules.replace(save_rolls=True), games=9, seed=1, policy=at_random, threads=1).scores.sum(),
        ym.evaluate(roll_then_score, rules, threads=1).expected_score,
    ]


def mean(rules):
    return [ym.solve(each, cache=False, threads=1).expected_score for each in (rules, rules.replace(save_rolls=True))]


if __name__ == "__main__":
    solved, kernels = (figures, KERNELS) if sys.argv[1] == "all" else (mean, {"solve_means"})
    short = [random_rules(seed, *lattice)[0] for seed in range(3) for lattice in LATTICES]
    expected = [mean(ym.RULES["yahtzee"].replace(remove=LEFT_OUT)), *map(solved, short)]
    for module in [module for name, module in sys.modules.items() if name.startswith("yatzy_math.")]:
        for name in kernels & vars(module).keys():
            fence(module, name)
    assert [mean(ym.RULES["yahtzee"].replace(remove=LEFT_OUT)), *map(solved, short)] == expected
    assert called == kernels
    print("within bounds")
