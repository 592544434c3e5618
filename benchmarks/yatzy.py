"""Yatzy: first and later solves beside yatzy-solver, Maxi, advice, and the long solves."""

import statistics
import tempfile

import yatzy_math as ym
from benchmarks.measure import Cost, best_time, command_time, duration, in_fresh_process, report

PEER_VARIANTS = {"scandinavian": "yatzy-scandinavian", "yahtzee-free-joker": "american"}
LATE = {"ones": 2, "twos": 6, "threes": 9, "fives": 15, "three_of_a_kind": 12, "four_of_a_kind": 0, "full_house": 25}
LATE |= {"small_straight": 0, "large_straight": 40, "chance": 21}

# Compiles on other rules than those measured, so that no table of theirs is ready.
WARM = """
import yatzy_math as ym
late = {box: 0 for box in ym.RULES["yacht"].boxes[:-1]}
ym.solve("yacht", cache=False).distribution(late), ym.solve_targets("yacht", card=late)
ym.exact_expected_score("yacht", card=late)
"""


def median(costs):
    return Cost(statistics.median(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))


def warm(work, *, setup="", repeat):
    """The cost of the first call in a new process that has compiled its code."""
    return median([in_fresh_process(work, setup=WARM + setup) for _ in range(repeat)])


def first_answer(work):
    """The cost in a new process with an empty cache, imports and compiling included."""
    with tempfile.TemporaryDirectory() as folder:
        return in_fresh_process(f"import yatzy_math as ym; {work}", env={"EXACT_ODDS_CACHE": folder})


def against_the_peer():
    for rules, variant in PEER_VARIANTS.items():
        peer = in_fresh_process(f"import yatzy_solver as ys; ys.Solver.build(ys.Variant({variant!r}))")
        for name, ours, bar in [
            ("First", median([first_answer(f"ym.solve({rules!r})") for _ in range(3)]), "5 times"),
            ("Warm", warm(f"ym.solve({rules!r}, cache=False)", repeat=5), "30 times, under 400 MB"),
        ]:
            report(
                f"{name} solve of {rules}", f"{ours}; yatzy-solver {peer}: {peer.seconds / ours.seconds:.0f} times", bar
            )


def first_answers():
    for name, work in [
        ("score distribution", "ym.solve().distribution()"),
        ("simulate, of 1,000 games", "ym.simulate(games=1000)"),
        ("late Maxi card", "ym.solve('maxi').value(dict.fromkeys(ym.RULES['maxi'].boxes[:-2], 0))"),
    ]:
        report(f"First {name}", first_answer(work), "a few seconds")


def maxi():
    """The solve is also stored, for the advice after it."""
    five_dice = warm("ym.solve('scandinavian', cache=False)", repeat=3)
    cost = in_fresh_process("ym.solve('maxi').expected_score", setup="import yatzy_math as ym")
    report("Solve of maxi", f"{cost}: {cost.seconds / five_dice.seconds:.0f} solves of scandinavian", "100, under 1 GB")
    advise = ["-m", "yatzy_math", "advise", "--rules", "maxi", "--dice", "133566", "--card", "ones=3,chance=22"]
    report("yatzy-math advise on Maxi, warm cache, with start-up", duration(command_time(*advise)), "under 1 s")


def advice():
    solution = ym.solve()
    card = {"ones": 3, "chance": 22}
    report("advise on a solved game", duration(best_time(lambda: solution.advise(card, "13356"), number=200)), "1 ms")
    seconds = command_time("-m", "yatzy_math", "advise", "--dice", "13356")
    report("yatzy-math advise, warm cache, with start-up", duration(seconds), "under 1 s")
    cost = warm(f"solution.advise_to_win({LATE}, '13356', opponents=[{LATE}])", setup="solution = ym.solve()", repeat=3)
    report("advise_to_win with three turns left", duration(cost.seconds), "at once")


def long_solves():
    solve = warm("ym.solve('yatzy13', cache=False)", repeat=5)
    report("Warm solve of yatzy13", solve)
    for name, work, repeat, bar in [
        ("Score distribution", "solution.distribution()", 3, "25"),
        ("All targets", "ym.solve_targets()", 1, "200, under 2 GB"),
        ("Exact fraction", "ym.exact_expected_score()", 1, "400, under 2 GB"),
        ("advise_to_win at the first move", "solution.advise_to_win({}, '13356', opponents=[{}])", 1, ""),
    ]:
        cost = warm(work, setup="solution = ym.solve()", repeat=repeat)
        report(f"{name}, yatzy13", f"{cost}: {cost.seconds / solve.seconds:.0f} warm solves", bar)


def run():
    against_the_peer()
    first_answers()
    maxi()
    advice()
    long_solves()
