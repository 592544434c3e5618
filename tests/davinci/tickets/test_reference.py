"""Tickets, progressives and cash prizes against an independent program. The cases name their sources."""

import math
from fractions import Fraction

import pytest

import davinci_math as dv
from tests.support import reference

CASES = reference("keno_tickets")["cases"]


def analysis_of(kind, given):
    board = {"pool": given["pool"], "drawn": given["drawn"]}
    game = dv.MultiplierKeno(wheel=given["wheel"], **board) if "wheel" in given else dv.SpotKeno(**board)
    if kind in ("way", "cards"):
        tables = {int(picks): dv.PayTable(picks, pays) for picks, pays in given["pays"].items()}
        if kind == "way":
            return dv.analyze(dv.Ticket.ways(given["groups"], tables), game=game)
        cards = [(numbers, tables[len(numbers)]) for numbers in given["cards"]]
        return dv.analyze(dv.Ticket(cards, fee=given.get("fee", 0)), game=game)
    jackpot = None
    if kind == "progressive":
        jackpot = dv.Jackpot(given["jackpot"], **{k: given[k] for k in ("meter", "seed", "contribution") if k in given})
    elif kind == "prize":
        rules = {name: given[name] for name in ("chance", "cash", "multiplier")}
        game = dv.TripleDiamond(free_spins=given["free_games"], **rules, **board)
    elif "marked" in given:
        multipliers = [given["multipliers"].get(str(stars), 1) for stars in range(given["marked"] + 1)]
        game = dv.Caveman(egg_multipliers=multipliers, **board)
    return dv.analyze(dv.PayTable(given["picks"], given["pays"], bet=given["bet"], jackpot=jackpot), game=game)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case):
    a, kind = analysis_of(case["kind"], case["inputs"]), case["kind"]
    exact = {key: Fraction(value) for key, value in case["exact"].items() if key != "ways"}
    assert (a.table.bet, a.total_return) == (exact["bet"], exact["return"])
    if kind in ("way", "cards"):
        assert (a.return_variance, a.hit_frequency) == (exact["variance"], exact["hit_frequency"])
    else:
        assert math.isclose(a.return_variance, exact["variance"], rel_tol=1e-12)
        assert math.isclose(a.hit_frequency, exact["hit_frequency"], rel_tol=1e-12)
    if kind == "prize":
        assert dv.analyze(a.table, game="spot").total_return == exact["base_return"]
        return
    assert (a.largest_win, 1 / a.largest_win_odds) == (exact["top_win"], exact["top_chance"])
    assert len(a.round_win) == exact["distinct_wins"]
    if "law" in case:
        assert dict(a.round_win.items()) == {Fraction(win): Fraction(chance) for win, chance in case["law"].items()}
    if kind == "way":
        assert {str(table.picks): count for table, count in a.table.tables.items()} == case["exact"]["ways"]
    if kind == "progressive":
        jackpot = a.jackpot
        assert (jackpot.fixed_return, 1 / jackpot.odds) == (exact["fixed_return"], exact["jackpot_chance"])
        assert jackpot.break_even_meter == exact["break_even_meter"]
        assert jackpot.long_run_return == exact.get("long_run_return")
        assert jackpot.mean_meter == exact.get("mean_jackpot")
