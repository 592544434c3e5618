"""The published figures of the other keno games. `dv.published_games()` credits each source."""

import json
from fractions import Fraction
from math import comb

import pytest

import davinci_math as dv
from davinci_math.cli import main
from tests.support import invoke, reference

NAMES = [game["name"] for game in json.loads(invoke(main, "reproduce", "--list", "--format", "json").stdout)["games"]]


@pytest.mark.parametrize("case", reference("keno_published"), ids=lambda case: f"{case['game']}-{case['picks']}")
def test_return(case):
    table = dv.PayTable(case["picks"], case["pays"], bet=case["bet"])
    total = dv.analyze(table, game=getattr(dv, case["game"])(**case["options"])).total_return
    assert f"{total:.12f}" == case["exact_return"]
    assert f"{total:.{len(case['published_return']) - 2}f}" == case["published_return"]


def test_every_published_figure_is_held_and_only_the_known_ones_differ():
    held = {(row.printed, row.status) for name in NAMES[1:] for row in dv.reproduce(name).itertuples()}
    cases = reference("keno_tickets")["cases"]
    equal = {text for case in cases for text in case.get("published", {}).values()}
    equal |= {case["published_return"] for case in reference("keno_published")}
    different = {text for case in cases for text in case.get("published_but_different", {}).values()}
    assert held >= {(text, "equal") for text in equal}
    assert {pair for pair in held if pair[1] != "equal"} == {(text, "source error") for text in different}


def test_a_solid_eight_by_inclusion_and_exclusion():
    """Two or more of the twenty groups of four are full."""
    terms = ((-1) ** k * (k - 1) * comb(20, k) * comb(80 - 4 * k, 20 - 4 * k) for k in range(2, 6))
    assert dv.reproduce("190-way", fractions=True).exact.iloc[-1] == Fraction(comb(80, 20), sum(terms))


def test_the_command_shows_both_figures_the_cause_and_the_source():
    page = " ".join(invoke(main, "reproduce", "190-way", "--tables").stdout.split())
    assert "Any win, one in 1218.2 1219.5 source error" in page
    assert "Rounding it to 0.00082" in page
    assert "gamingtoday.com" in page
    assert "200,000 4.3855e-15" in page


def test_a_changed_rule_fails(monkeypatch):
    monkeypatch.setattr(dv.Ticket, "bet", property(lambda ticket: 6))
    assert "unexplained" in invoke(main, "reproduce", "369-way", status=1).stdout


def test_refusals():
    assert "Did you mean 'super-pays'" in invoke(main, "reproduce", "superpays", status=2).stderr
    assert "apply only to" in invoke(main, "reproduce", "edge", "--picks", 7, status=2).stderr
