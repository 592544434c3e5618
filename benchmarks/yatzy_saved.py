"""Saved rolls, as multiples of the same game's solve without them. The whole of maxi-saved takes minutes."""

import yatzy_math as ym
from benchmarks.measure import best_time, in_fresh_process, report

SETUP = "import yatzy_math as ym"


def scandinavian():
    rules = ym.RULES["scandinavian"]
    plain, saved = (
        best_time(lambda each=each: ym.solve(each, cache=False).expected_score, repeat=3)
        for each in (rules, rules.replace(save_rolls=True))
    )
    report("Solve of scandinavian with saved rolls", f"{saved:.2f} s: {saved / plain:.0f} plain solves", "25")


def late_cards():
    """The upper boxes are left open, which gives the most states, and every roll that could be saved is."""
    rules = ym.RULES["maxi-saved"]
    for turns in (6, 10):
        card = {box: rules.score(box, "123456") for box in rules.boxes[turns:]}
        card["saved_rolls"] = 2 * len(card)
        cost = in_fresh_process(f"ym.solve('maxi-saved', cache=False).advise({card}, '133566')", setup=SETUP)
        report(f"First advice in maxi-saved, {turns} turns left", cost, "a few seconds")


def maxi():
    plain, saved = (
        in_fresh_process(f"ym.solve({name!r}, cache=False).expected_score", setup=SETUP)
        for name in ("maxi", "maxi-saved")
    )
    report("Solve of maxi-saved", f"{saved}: {saved.seconds / plain.seconds:.0f} solves of maxi", "40, under 6 GB")


def run():
    scandinavian()
    late_cards()
    maxi()
