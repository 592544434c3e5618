"""Naming the slip behind a failed claim, and measuring how often the name is right."""

import random
from collections import Counter

import pytest

import davinci_math as dv
from tests.davinci.signoff.samples import GAMES, SLIPS, VIDEOPOKER, claiming, codes, real_tables, revised, total


def claim_finding(table, game=None):
    findings = dv.validate(table, game=game).findings
    return next((finding for finding in findings if finding.code in ("claim-wrong", "claim-close")), None)


def judged(cases):
    """Count what is said of (typed, meant, game), where the typed table bears a claim."""
    counts = Counter()
    for game in {game for _, _, game in cases}:
        meant_of = {id(typed): meant for typed, meant, its_game in cases if its_game == game}
        for finding in dv.validate([typed for typed, _, its in cases if its == game], game=game).findings:
            if finding.code in ("claim-wrong", "claim-close"):
                meant, named = meant_of[id(finding.table)], finding.correction
                if named is None:
                    counts["hinted" if "by chance" in finding.message else "silent"] += 1
                else:
                    counts[
                        "right" if meant and (named.picks, named.pays) == (meant.picks, meant.pays) else "wrong"
                    ] += 1
    return {key: counts[key] / counts.total() for key in ("right", "wrong", "hinted", "silent")} | {"n": counts.total()}


def seeded_slips(decimals, repeats, kinds=SLIPS):
    rng = random.Random(decimals)
    cases = []
    for meant, game in real_tables() * repeats:
        for kind in kinds:
            typed = SLIPS[kind](meant, rng)
            if typed != meant:
                cases.append((claiming(typed, game, decimals=decimals, of=meant), meant, game))
    return judged(cases)


def seeded_others(decimals, repeats):
    """Claims that fail for no single slip: left over from another version of the table, or simply off."""
    rng = random.Random(decimals)
    cases = []
    for table, game in real_tables() * repeats:
        off = abs(total(table, game) + rng.choice([-1, 1]) * 10 ** rng.uniform(-3.3, -1.2))
        cases.append((table.replace(claimed_return=f"{off:.{decimals}%}"), None, game))
        cases.append((claiming(revised(table, rng), game, decimals=decimals, of=table), None, game))
    return judged(cases)


@pytest.mark.parametrize(("decimals", "least_right"), [(0, 0.7), (2, 0.9), (4, 0.97)])
def test_seeded_slips_are_named_rightly(decimals, least_right):
    rates = seeded_slips(decimals, 2)
    assert rates["right"] >= least_right
    assert rates["wrong"] <= 0.01


@pytest.mark.parametrize("decimals", [0, 2, 4])
def test_coincidences_are_seldom_named(decimals):
    assert seeded_others(decimals, 6)["wrong"] <= 0.02


@pytest.mark.parametrize("kind", ["pay misplaced", "column shifted", "heading wrong"])
def test_a_misplaced_pay_or_a_wrong_heading_is_noticed_without_a_claim(kind):
    rng = random.Random(1)
    typed = [(SLIPS[kind](table, rng).replace(claimed_return=None), game) for table, game in real_tables() * 3]
    assert [table for table, game in typed if not codes(table, game=game)] == []


@pytest.mark.slow
def test_rates_in_full():
    """Prints, with -s, the figures that docs/validation.md gives."""
    for decimals in (0, 1, 2, 4):
        slips, others = seeded_slips(decimals, 10), seeded_others(decimals, 30)
        print(decimals, *({key: round(rate, 4) for key, rate in rates.items()} for rates in (slips, others)))
        assert slips["wrong"] <= 0.005
        assert others["wrong"] <= 0.015


@pytest.mark.parametrize(
    ("picks", "pays", "words"),
    [
        (10, "1,3,6,33,155,7000,2000", "7000 typed for 700 as the pay for 9 catches (a zero added)"),
        (10, "1-3-6-33-155-700-200", "200 typed for 2000 as the pay for 10 catches (a zero dropped)"),
        (10, "1,3,6,33,515,700,2000", "515 typed for 155 as the pay for 8 catches (two digits swapped)"),
        (10, "1,3,6,33,1555,700,2000", "(a digit doubled)"),
        (10, "1,3,6,33,700,155,2000", "the pays for 8 and 9 catches, 700 and 155, have changed places"),
        (10, {3: 1, 5: 3, 6: 6, 7: 33, 8: 155, 9: 700, 10: 2000}, "under 3 catches and belongs under 4"),
        (10, "1,3,6,33,155,700,2000,0", "the whole column is shifted"),
        (9, "1,3,6,33,155,700,2000", "the heading says pick 9, but the pays are those of pick 10"),
        (11, VIDEOPOKER[10].pays, "the heading says pick 11, but the pays are those of pick 10"),
    ],
)
def test_each_kind_of_slip_is_spelt_out(picks, pays, words):
    pays = pays.replace(",", "-") if isinstance(pays, str) else pays
    finding = claim_finding(dv.PayTable(picks, pays, claimed_return="95.06%"))
    assert words in finding.message
    assert finding.correction == VIDEOPOKER[10].replace(claimed_return="95.06%")


def test_a_slip_in_the_claim_itself():
    finding = claim_finding(VIDEOPOKER[4].replace(claimed_return="49.8494%"))
    assert "the claim itself, 49.8494% typed for 94.8494% (two digits swapped)" in finding.message


def test_a_slip_is_found_under_a_simulated_claim():
    finding = claim_finding(dv.PayTable(10, "1-3-6-27-138-7000-2000", claimed_return="0.905683"))
    assert "7000 typed for 700" in finding.message
    assert "close to the claim" in finding.message


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.title)
@pytest.mark.parametrize("options", [{}, {"bet": "0.25"}, {"max_win": 600}])
def test_slips_in_every_game_with_bets_and_caps(game, options):
    meant = claiming(dv.PayTable(7, "0.5-2.5-12-135-500", **options), game, decimals=4)
    for pays in (
        "0.5-2.5-12-153-500",
        "0.5-25-12-135-500",
        "0.5-2.5-12-135-5000",
        {2: 0.5, 4: 2.5, 5: 12, 6: 135, 7: 500},
    ):
        assert claim_finding(meant.replace(pays=pays), game).correction == meant


def test_the_slip_names_its_cell():
    source = dv.Source(file="a.xlsx", sheet="High", cells="B2:B9", pay_cells={4: "B8"}, claim_cell="B9")
    finding = claim_finding(dv.PayTable(4, "1,5,550", claimed_return="94.85%", source=source))
    assert finding.place == 'a.xlsx, sheet "High", cell B9'
    assert "550 typed for 55 as the pay for 4 catches in cell B8" in finding.message
