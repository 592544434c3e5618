"""Duels: level endings of more and more turns, as multiples of a solve of yatzy13, and a refusal."""

import yatzy_math as ym
from benchmarks.measure import best_time, command_time, duration, in_fresh_process, report

MIXED = ["sixes", "large_straight", "fours", "five_of_a_kind", "twos", "chance", "full_house"]
UPPER = ["sixes", "fives", "fours", "threes", "twos"]  # the hardest boxes, since each subtotal is a state

# Compiles the code for the rules' dice.
WARM = """
import contextlib
import yatzy_math as ym
ym.solve_duel({last}, {last}, rules={rules!r})
"""


def level_card(rules, open_boxes):
    """A card that is on course for the upper bonus."""
    rules = ym.RULES[rules]
    alike = round(rules.upper_threshold / 21)
    points = {box.name: alike * box.face if box.is_upper else 0 for box in rules.scoring} | {"chance": 22}
    return {box: points[box] for box in rules.boxes if box not in open_boxes}


def fresh(work, rules):
    return in_fresh_process(work, setup=WARM.format(last=level_card(rules, ["chance"]), rules=rules))


def run():
    solve = best_time(lambda: ym.solve("yatzy13", cache=False))
    for rules, boxes, kind, bar in [
        ("yatzy13", MIXED[:3], "mixed", "under 1 s"),
        ("yatzy13", UPPER[:3], "upper", "under 1 s"),
        ("yatzy13", MIXED[:5], "mixed", "about 30 s"),
        ("yatzy13", UPPER, "upper", "about 30 s"),
        ("yahtzee", MIXED[:5], "mixed", "about 30 s"),
        ("maxi", UPPER, "upper", "about 30 s"),
        ("yatzy13", MIXED, "mixed", ""),
    ]:
        card = level_card(rules, boxes)
        cost = fresh(f"ym.solve_duel({card}, {card}, rules={rules!r})", rules)
        ratio = f"{cost.seconds / solve:,.1f} solves of yatzy13"
        report(f"Duel of {rules}, {len(boxes)} {kind} boxes each", f"{cost}: {ratio}", bar)
    for rules in ("yatzy13", "maxi"):
        work = f"with contextlib.suppress(ym.InputError): ym.solve_duel({{}}, {{}}, rules={rules!r})"
        report(f"Refusal of a whole duel of {rules}", fresh(work, rules), "at once")
    card = ",".join(f"{box}={points}" for box, points in level_card("yatzy13", MIXED[:3]).items())
    command = ["advise", "--dice", "13356", "--card", card, "--opponent", card, "--perfect"]
    report(
        "yatzy-math advise --perfect, 3 turns each, with start-up", duration(command_time("-m", "yatzy_math", *command))
    )
