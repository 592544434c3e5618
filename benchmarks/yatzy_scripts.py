"""Yatzy for scripts: arrays of positions and simulated games beside yatzy-solver, a policy, and play for a target."""

import numpy as np
import yatzy_solver

import yatzy_math as ym
from benchmarks.measure import best_time, duration, in_fresh_process, report

POSITIONS, GAMES, PEER_GAMES = 200_000, 10**6, 20_000

# Keep the most common face, the higher of two, and then take the most points.
POLICY = """
import numpy as np
import yatzy_math as ym

def policy(positions):
    if positions.rolls_left[0] == 0:
        return 32 + positions.points.argmax(axis=1)
    dice = positions.dice.T
    face = (8 * sum(dice == die for die in dice) + dice).max(axis=0) % 8
    keep = sum((die == face) << column for column, die in enumerate(dice))
    return np.where(keep < 31, keep, 32 + positions.points.argmax(axis=1))

late = {box: 0 for box in ym.RULES["yatzy13"].boxes[:-1]}
ym.evaluate(policy, card=late), ym.simulate(games=1, policy=policy), ym.solve_targets(card=late).distribution(20)
"""


def positions(solution, peer):
    """States drawn evenly from all, so that hardly any two share a sweep."""
    rng, states = np.random.default_rng(1), solution.to_frame()
    states = states[states.filled < states.filled.max()].sample(POSITIONS, random_state=rng)
    filled, upper, armed = states.filled.to_numpy("u4"), states.upper.to_numpy("u2"), states.armed.to_numpy()
    dice = np.sort(rng.integers(1, 7, (POSITIONS, 5), "u1"))
    rolls_left = rng.integers(0, 3, POSITIONS, "u1")
    their_order = [solution.rules.boxes.index(solution.rules.box_name(box)) for box in peer.variant.categories]
    their_filled = sum((filled >> place & 1) << at for at, place in enumerate(their_order))
    results = {}
    ours = best_time(lambda: results.update(ours=solution.move_values(filled, upper, dice, rolls_left)), repeat=3)
    theirs = best_time(
        lambda: results.update(theirs=peer.option_values_batch(their_filled, upper, armed, dice, rolls_left)[1]),
        repeat=2,
    )
    np.testing.assert_allclose(np.nanmax(results["ours"], axis=1), np.nanmax(results["theirs"], axis=1), atol=1e-9)
    result = f"{duration(ours)}; yatzy-solver {duration(theirs)}: {theirs / ours:.1f} times"
    report(f"All moves of {POSITIONS:,} random positions, scandinavian", result, "3 times")


def games(peer):
    setup = "import yatzy_math as ym; ym.simulate('scandinavian', 1)"
    ours = in_fresh_process(f"ym.simulate('scandinavian', {GAMES}, seed=1)", setup=setup)
    theirs = best_time(lambda: peer.simulate(PEER_GAMES, seed=1), repeat=1) * GAMES / PEER_GAMES
    result = (
        f"{ours}; yatzy-solver {duration(theirs)}, at its rate for {PEER_GAMES:,}: {theirs / ours.seconds:.0f} times"
    )
    report("A million games of the best play, scandinavian", result, "30 times, under 1 GB")


def run():
    peer = yatzy_solver.Solver.build(yatzy_solver.Variant("yatzy-scandinavian"))
    positions(ym.solve("scandinavian"), peer)
    games(peer)
    cost = in_fresh_process("ym.evaluate(policy)", setup=POLICY)
    report("evaluate of a simple numpy policy, yatzy13", cost, "under a minute and 2 GB")
    report("A million games of that policy", in_fresh_process("ym.simulate(seed=1, policy=policy)", setup=POLICY))
    cost = in_fresh_process("targets.distribution(250)", setup=f"{POLICY}targets = ym.solve_targets(up_to=250)")
    report("Distribution when playing for 250, yatzy13, once solved", cost)
