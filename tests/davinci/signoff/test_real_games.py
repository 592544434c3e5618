"""Validating what real games have: caps, a second column, and tickets that pay at both ends."""

import random
from fractions import Fraction
from typing import get_args

import pytest

import davinci_math as dv
from davinci_math.source import ClaimKind
from tests.davinci.signoff.samples import VIDEOPOKER, claim, claiming, codes, stating, total
from tests.support import reference

SPOT, BULLS_EYE = dv.SpotKeno(), dv.BullsEye()
RULES = reference("keno_rules")
CAPPED = dv.PayTable(10, "1,3,6,33,155,400,500", max_round_win=500)
TWO_COLUMNS = dv.PayTable(4, "1,5,72", bonus_pays="5,12,25,300", bet=2)
RICH_BONUS = dv.PayTable(4, "1,3,40", bonus_pays="1,6,75")
BOTH_ENDS = [
    dv.PayTable(row["picks"], {int(c): pay for c, pay in row["pays"].items()}, bet=row["bet"])
    for row in RULES["published"]
    if row["picks"] > 20
]


def too_rare(table, max_odds, game=None):
    return "top-award-too-rare" in codes(table, game=game, limits=dv.Limits(max_odds=max_odds))


def assert_top_award_odds(table, odds, game=None):
    assert not too_rare(table, float(odds) * 1.000001, game)
    assert too_rare(table, float(odds) * 0.999999, game)


def test_max_odds_judges_the_win_that_the_cap_leaves():
    catches = SPOT.catches(6)
    table = dv.PayTable(6, "1,7,50,1600")
    assert_top_award_odds(table.replace(max_win=51), 1 / catches.pmf(6), SPOT)
    assert_top_award_odds(table.replace(max_win=50), 1 / catches.at_least(5), SPOT)
    assert_top_award_odds(table.replace(max_round_win=7), 1 / catches.at_least(4), SPOT)
    # Five catches reach 200 too, if the last ball is one of them: 5 times in 20.
    assert_top_award_odds(table.replace(max_win=200), 1 / (catches.pmf(6) + catches.pmf(5) / 4), dv.PowerKeno())


def test_max_odds_under_a_round_cap_counts_every_round_that_reaches_it():
    (figures,) = (row for name, row in RULES.items() if "capped" in name)
    odds = 1 / figures["chance_of_the_cap"]
    assert (too_rare(CAPPED, odds + 0.01), too_rare(CAPPED, odds - 0.01)) == (False, True)


def test_max_odds_passes_over_a_pay_that_cannot_be_won():
    game = dv.SpotKeno(pool=10, drawn=2)
    assert_top_award_odds(dv.PayTable(3, "1,2,9"), 1 / game.catches(3).pmf(2), game)


def test_max_odds_counts_no_spin_whose_win_is_multiplied_by_nothing():
    wheel = dv.MultiplierKeno(wheel={0: 3, 2: 1})
    assert_top_award_odds(dv.PayTable(4, "1,5,72"), 4 / SPOT.catches(4).pmf(4), wheel)


def test_max_odds_sees_the_second_column():
    assert_top_award_odds(TWO_COLUMNS, 5 / SPOT.catches(4).pmf(4), BULLS_EYE)
    in_free_spins = dv.analyze(RICH_BONUS).mean_free_spins * dv.DaVinci().catches(4, free_spin=True).pmf(4)
    assert_top_award_odds(RICH_BONUS, 1 / in_free_spins)


def test_a_verdict_on_a_capped_round_says_that_it_is_not_exact():
    result = dv.validate(CAPPED.replace(claimed_return="88.812530%"))
    assert (result.passed_strictly, result.exact) == (True, False)
    assert "1 return is not exact, but right to within" in result.verdict
    assert 0 < result.to_frame().return_error_bound[0] <= 1e-9
    assert dv.validate(CAPPED, game=SPOT).exact


def test_claims_and_limits_allow_for_the_bound_and_no_more():
    table = VIDEOPOKER[2].replace(max_round_win=20)
    true = total(table)
    near, far = (Fraction(true) + Fraction(times * true.error_bound) for times in (0.9, 3))
    assert codes(table.replace(claimed_return=f"{dv.Exact(near):.20f}")) == []
    assert codes(table.replace(claimed_return=f"{dv.Exact(far):.20f}")) == ["claim-wrong"]
    for limit, verdicts in ((near, ["figure-not-checked"] * 2), (far, ["return-too-low"])):
        limit = f"{dv.Exact(limit):.20f}"
        assert codes(table, limits=dv.Limits(min_return=limit, max_return=limit)) == verdicts


def test_figures_under_a_round_cap():
    said = {
        ("house_edge", "11.18746962%"): "matches",
        ("deviation", "9.46810469"): "matches",
        ("variance", f"{dv.analyze(CAPPED.replace(max_round_win=None)).return_variance:.2f}"): "wrong",
        ("prize_return", "25.0%", 5): "not checked",
    }
    (result,) = dv.validate(stating(CAPPED, *(claim(*each) for each in said))).results
    assert [each.outcome for each in result.claims] == list(said.values())
    rows = dv.analyze(CAPPED).base_return_rows(by="catches")
    column = [claim("prize_return", f"{row['return']:.3%}", row["catches"]) for row in rows[4:6]]
    assert codes(stating(CAPPED, *column, claim("prize_return", "25.0%", 6))) == ["claim-wrong"]


@pytest.mark.parametrize(
    ("table", "words"),
    [
        (CAPPED.replace(claimed_return="92.50%"), "without the win cap"),
        (CAPPED.replace(claimed_return="90.58%"), "with the cap on each spin and not on the round"),
        (claiming(RICH_BONUS, of=RICH_BONUS.replace(bonus_pays=None)), "without the bonus pays"),
    ],
)
def test_a_claim_that_misses_a_cap_or_a_column_is_recognised(table, words):
    assert words in dv.validate(table).findings[0].message


@pytest.mark.parametrize(
    ("meant", "game", "typed"),
    [
        (TWO_COLUMNS, BULLS_EYE, {"bonus_pays": "5,21,25,300"}),
        (TWO_COLUMNS, BULLS_EYE, {"pays": "1,5,720"}),
        (TWO_COLUMNS, BULLS_EYE, {"bonus_pays": "5-25-12-300"}),
        (RICH_BONUS, None, {"bonus_pays": "1,6,750"}),
        (RICH_BONUS, None, {"picks": 5, "pays": "1,3,40", "bonus_pays": "1,6,75"}),
        pytest.param(VIDEOPOKER[4].replace(max_round_win=100), None, {"pays": "1,50,55"}, marks=pytest.mark.slow),
        (BOTH_ENDS[1], SPOT, {"pays": BOTH_ENDS[1].pays | {2: 2000}}),
    ],
)
def test_typos_are_named(meant, game, typed):
    meant = claiming(meant, game, decimals=4)
    assert dv.validate(meant.replace(**typed), game=game).findings[0].correction == meant


@pytest.mark.parametrize(
    ("table", "game", "expected"),
    [
        (TWO_COLUMNS, BULLS_EYE, []),
        (RICH_BONUS, None, []),
        (TWO_COLUMNS.replace(bonus_pays="5-12-25-1500", bet=10), BULLS_EYE, ["pay-stands-out"]),
        (TWO_COLUMNS, SPOT, ["table-unplayable"]),
        (TWO_COLUMNS.replace(bonus_pays=None), BULLS_EYE, ["table-unplayable"]),
        (TWO_COLUMNS.replace(bonus_pays="5-25-12-300"), BULLS_EYE, ["pay-stands-out"]),
        (TWO_COLUMNS.replace(bonus_pays="5-12-0-300"), BULLS_EYE, ["pay-stands-out"]),
        (TWO_COLUMNS.replace(bonus_pays="1,5,12,25,300"), BULLS_EYE, ["table-unplayable"]),
        (TWO_COLUMNS.replace(max_round_win=299), BULLS_EYE, ["pay-stands-out"]),
        (dv.PayTable(4, {}, bonus_pays="2,10,100"), None, []),
    ],
)
def test_both_columns_are_checked(table, game, expected):
    assert codes(table, game=game) == expected


@pytest.mark.parametrize("table", BOTH_ENDS, ids=["top or bottom", "edge"])
def test_a_ticket_that_pays_at_both_ends_gets_no_warning_unless_it_has_a_typo(table):
    assert codes(table, game=SPOT) == []
    pays = dict(table.pays)
    for commoner, rarer in ((3, 2), (15, 16)):
        assert "pay-stands-out" in codes(
            table.replace(pays=pays | {commoner: pays[rarer], rarer: pays[commoner]}), game=SPOT
        )
        assert "pay-stands-out" in codes(table.replace(pays=pays | {commoner: 0}), game=SPOT)
    assert "pay-stands-out" in codes(table.replace(pays=pays | {20: 0}), game=SPOT)


def test_a_twenty_spot_ticket_may_repeat_its_pays():
    high = [1, 2, 5, 10, 40, 200, 1000, 5000, 10_000, 25_000, 50_000, 100_000, 100_000, 100_000]
    assert codes(dv.PayTable(20, [100, 2, 1, 1, 0, 0, 0, *high]), game=SPOT) == []


@pytest.mark.parametrize(
    ("new", "kinds"),
    [
        ({"bonus_pays": "1,6,70"}, ["bonus_pay"]),
        ({"bonus_pays": None}, ["bonus_pays"]),
        ({"bonus_pays": {}}, ["bonus_pay"] * 3),
        ({"max_round_win": 200}, ["max_round_win"]),
        ({"bet": 2, "pays": "2,6,80", "bonus_pays": "2,12,150"}, ["bet"]),
        pytest.param({"max_round_win": 200, "pays": "1,3,41"}, ["max_round_win", "pay"], marks=pytest.mark.slow),
    ],
)
def test_a_changed_column_or_round_cap_is_a_change(new, kinds):
    new = RICH_BONUS.replace(**new)
    for after, before in ((new, RICH_BONUS), (RICH_BONUS, new)):
        result = dv.validate(after, against=before)
        assert [change.kind for change in result.changes] == kinds
        assert not result.passed_strictly
        assert sum(change.effect for change in result.changes) == pytest.approx(total(after) - total(before), abs=1e-14)
    with pytest.raises(dv.InputError, match="twice"):
        dv.validate(new, against=[RICH_BONUS, new.replace(bet=1)])


def test_an_approved_table_that_the_game_cannot_play_is_a_change_without_an_effect():
    (change,) = dv.validate(TWO_COLUMNS, game=BULLS_EYE, against=TWO_COLUMNS.replace(bonus_pays=None)).changes
    assert (change.kind, change.effect) == ("bonus_pays", None)


@pytest.mark.parametrize("game", [BULLS_EYE, dv.CavemanPlus(), dv.TripleDiamond(), dv.Cleopatra()], ids=repr)
def test_any_table_of_any_game_gets_a_verdict_with_every_kind_of_claim(game):
    rng = random.Random(1)
    kinds = [kind for kind in get_args(ClaimKind) if not kind.startswith("prize")]

    def pays():
        return {catches: rng.choice([1, 2, "0.5", 30]) for catches in rng.sample(range(4), rng.randint(0, 4))}

    def table():
        caps = {cap: rng.choice([None, None, 1, 20]) for cap in ("max_win", "max_round_win")}
        return dv.PayTable(3, pays(), bonus_pays=rng.choice([None, pays()]), claimed_return="77.77%", **caps)

    for _ in range(12):
        texts = rng.choices(["0", "1", "77.77%", "1 in 777.7", "1 in 0", "777.7 to 1", "7/777"], k=len(kinds) + 2)
        claims = [*map(claim, kinds, texts), claim("prize_odds", texts[-2], 3), claim("prize_return", texts[-1], 7)]
        result = dv.validate(stating(table(), *claims), game=game, limits=dv.Limits(max_odds=10), against=table())
        assert (result.passed, len(result.rows(by="claim"))) == (False, len(claims) + 1)
