"""Tables with a progressive jackpot.

The $2 8-spot is Michael Shackleford's example: a house edge of 31.96233% at the seed, and of 26.96% in the long run.
"""

from dataclasses import replace

import pytest

import davinci_math as dv
from tests.davinci.signoff.samples import claim, codes, stating, total

JACKPOT = dv.Jackpot(catches=[8], meter=500_000, seed=100_000, contribution="0.10")
EIGHT = dv.PayTable(8, {5: 15, 6: 175, 7: 1480}, bet=2, jackpot=JACKPOT, game="spot")
NO_SEED = EIGHT.replace(jackpot=dv.Jackpot(catches=[8], meter=100_000))


@pytest.mark.parametrize(
    ("table", "claimed", "which"),
    [(EIGHT, "68.04%", "seed"), (EIGHT, "73.04%", "long run"), (NO_SEED, "68.04%", "meter")],
)
def test_the_verdict_says_which_return_is_claimed(table, claimed, which):
    result = dv.validate(table.replace(claimed_return=claimed))
    assert result.passed
    assert which in result.verdict
    assert which in result.results[0].claims[0].meaning


def test_todays_meter_is_no_claim_where_the_seed_is_known():
    (finding,) = dv.validate(EIGHT.replace(claimed_return=f"{total(EIGHT):.2%}")).findings
    assert finding.code == "claim-wrong"
    assert all(words in finding.message for words in ("68.0377%", "73.0377%", "today's meter"))


def test_limits_hold_from_the_seed_to_the_long_run():
    def under(table, **limits):
        return codes(table, limits=dv.Limits(**limits))

    assert total(EIGHT) > 1
    assert under(EIGHT, min_return="68%", max_return="74%", max_odds=230_115) == []
    assert under(EIGHT, min_return="69%", max_return="73%") == ["return-too-high", "return-too-low"]
    assert under(EIGHT, max_odds=230_114) == ["top-award-too-rare"]
    assert under(EIGHT.replace(max_win=10**6), max_return="70%") == ["figure-not-checked"]
    assert [under(NO_SEED, min_return=low) for low in ("46%", "60%", "69%")] == [
        [],
        ["figure-not-checked"],
        ["return-too-low"],
    ]


def test_other_figures_count_the_jackpot():
    claims = [
        claim("house_edge", "0.3196233"),
        claim("house_edge", "0.2696"),
        claim("overall_odds", f"1 in {30513197 / 635715:.4f}"),
        claim("top_award_odds", "1 in 230,115"),
        claim("top_award", "100000"),
        claim("prize_return", f"{100_000 * 51 / 11735845 / 2:.4%}", 8),
        claim("variance", f"{10214330604475811046 / 931055191160809:.2f}"),
    ]
    assert {each.outcome for each in dv.validate(stating(EIGHT, *claims)).results[0].claims} == {"matches"}


@pytest.mark.parametrize("claimed", ["68.0377%", "73.0377%"])
@pytest.mark.parametrize(
    "typed", [{"pays": {5: 15, 6: 157, 7: 1480}}, {"jackpot": replace(JACKPOT, seed=10_000)}], ids=["pay", "seed"]
)
def test_typos_are_found(claimed, typed):
    meant = EIGHT.replace(claimed_return=claimed)
    assert dv.validate(meant.replace(**typed)).findings[0].correction == meant


def test_a_jackpot_has_its_place_among_the_pays():
    assert codes(EIGHT.replace(pays={5: 15, 6: 175})) == ["pay-stands-out"]
    assert codes(NO_SEED.replace(jackpot=dv.Jackpot(catches=[8], meter=1000))) == ["pay-stands-out"]
    small = dv.PayTable(3, {1: 1, 2: 5}, jackpot=dv.Jackpot(catches=[3], meter=50), game=dv.SpotKeno(pool=10, drawn=2))
    assert codes(small) == ["table-unplayable"]


def test_a_changed_jackpot_is_a_change():
    fixed = EIGHT.replace(jackpot=None, pays=EIGHT.pays | {8: 50_000})
    for old, new in ((fixed, EIGHT), (EIGHT, fixed), (NO_SEED, EIGHT)):
        changes = dv.validate(new, against=old).changes
        assert changes[0].kind == "jackpot"
        assert sum(change.effect for change in changes) == total(new) - total(old)
