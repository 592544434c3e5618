"""Every figure that a file claims beside the total return."""

import random
from dataclasses import replace
from fractions import Fraction
from math import comb
from typing import get_args

import pytest

import davinci_math as dv
from davinci_math.source import ClaimKind
from tests.davinci.signoff.samples import VIDEOPOKER, claim, claiming, codes, stating

SPOT = dv.SpotKeno()
TEN = claiming(VIDEOPOKER[10])
FOUR = claiming(dv.PayTable(4, "1,5,72"), SPOT)


def catching(catches, picks):
    return Fraction(comb(20, catches) * comb(60, picks - catches), comb(80, picks))


def checked(table, *claims, **options):
    return dv.validate(stating(table, *claims), **options).results[0].other_claims


def outcomes(table, *claims, **options):
    return [each.outcome for each in checked(table, *claims, **options)]


def prize_odds(*texts, heading="Odds"):
    return [claim("prize_odds", text, 4 - row, heading=heading) for row, text in enumerate(texts)]


RIGHT = [
    ("base_return", "48.54%", ""),
    ("base_return", "48.54", ""),
    ("bonus_return", "0.4652", ""),
    ("house_edge", "4.94%", ""),
    ("hit_frequency", "21.99%", "per round"),
    ("hit_frequency", "21.20%", "per paid spin"),
    ("hit_frequency", "4.548", "per round"),
    ("overall_odds", "1 in 4.548", "per round"),
    ("overall_odds", "1:4.717", "per paid spin"),
    ("overall_odds", "3.548 to 1", "per round"),
    ("deviation", "15.73", ""),
    ("volatility_index", "25.9", "at 90% confidence"),
    ("volatility_index", "30.8", "at 95% confidence"),
    ("top_award_odds", "1 in 8,911,711", "per paid spin"),
    ("top_award", "2000", ""),
    ("largest_win", "12000", ""),
]


@pytest.mark.parametrize(("kind", "text", "meaning"), RIGHT)
def test_a_right_figure_passes_and_its_meaning_is_named(kind, text, meaning):
    result = dv.validate(stating(TEN, claim(kind, text)))
    total, figure = result.results[0].claims
    assert (total.kind, total.outcome, total.true_text) == ("total_return", "matches", "95.0610%")
    assert (figure.kind, figure.claimed, figure.outcome, figure.meaning) == (kind, text, "matches", meaning)
    assert (result.passed_strictly, result.findings) == (True, ())


@pytest.mark.parametrize(("kind", "text"), [row[:2] for row in RIGHT])
@pytest.mark.parametrize("units", [-2, 2])
def test_two_units_off_in_the_last_digit_is_an_error(kind, text, units):
    right = claim(kind, text)
    wrong = replace(right, value=right.value + Fraction(units, 10**right.places))
    assert codes(stating(TEN, wrong)) == ["claim-wrong"]


@pytest.mark.parametrize(
    ("kind", "text", "true"),
    [
        ("hit_frequency", "45.00%", "21.99% per round, or 21.20% per paid spin."),
        ("hit_frequency", "45.00", "21.99% per round, or 21.20% per paid spin."),
        ("top_award_odds", "1 in 891171", "1 in 8,911,711 per paid spin, or "),
        ("house_edge", "0", "4.939%."),
        ("house_edge", "95.06%", "4.939%."),
        ("base_return", "48.60%", "48.54%. Correct the claim, or the table. If the claim comes from a simulation"),
        ("variance", "15.73", "247."),
        ("overall_odds", "1 in 4.54", "1 in 4.548 per round, or 1 in 4.717 per paid spin. It may have been cut"),
    ],
)
def test_a_wrong_figure_is_an_error_that_gives_the_true_one(kind, text, true):
    result = dv.validate(stating(TEN, claim(kind, text, cell="D2")))
    (finding,) = result.findings
    assert (result.passed, finding.code, finding.place) == (False, "claim-wrong", "a.csv, cell D2")
    assert true in finding.message
    assert "Claims: 1 matching, 1 wrong." in result.verdict


@pytest.mark.parametrize(
    ("kind", "text", "is_number", "outcome"),
    [
        ("house_edge", "4.9", False, "matches"),
        ("house_edge", "4.9", True, "wrong"),
        ("house_edge", "5%", False, "matches"),
        ("base_return", "0.49", False, "matches"),
        ("base_return", "0.5", False, "wrong"),
        ("base_return", "0.49", True, "wrong"),
        ("base_return", "0.4854", True, "matches"),
        ("hit_frequency", "0.2", False, "wrong"),
        ("hit_frequency", "22.01%", False, "wrong"),
        ("hit_frequency", "11/50", False, "wrong"),
        ("deviation", "16", False, "matches"),
        ("deviation", "16", True, "wrong"),
        ("overall_odds", "1 in 3.548", False, "wrong"),
        ("overall_odds", "1:3.548", False, "wrong"),
        ("overall_odds", "3.548", False, "wrong"),
        ("overall_odds", "4.548 to 1", False, "not checked"),
        ("top_award_odds", "8911711", True, "matches"),
        ("top_award_odds", "1 in 8,900,000", False, "not checked"),
        ("top_award_odds", "1 in 8,800,000", False, "wrong"),
        ("top_award_odds", "1 in 9,000,000", False, "wrong"),
    ],
)
def test_figures_that_are_coarse_or_nearly_right(kind, text, is_number, outcome):
    result = dv.validate(stating(TEN, claim(kind, text, is_number=is_number)))
    assert result.results[0].claims[1].outcome == outcome
    assert result.outcome == {"matches": "Passed", "not checked": "Needs review", "wrong": "Failed"}[outcome]


def test_the_tolerance_serves_returns_and_no_other_figure():
    claims = claim("base_return", "48.60%"), claim("house_edge", "5.05"), claim("hit_frequency", "22.01%")
    assert outcomes(TEN, *claims, limits=dv.Limits(claim_tolerance="0.1%")) == ["close", "wrong", "wrong"]


def test_a_volatility_index_is_held_to_the_confidence_that_it_states():
    def at(level, text):
        return outcomes(TEN, claim("volatility_index", text, confidence=dv.Exact(level)))[0]

    assert [at("0.9", "25.9"), at("0.9", "30.8"), at("0.95", "30.8"), at("0.95", "25.9")] == ["matches", "wrong"] * 2
    assert at("0.9", f"{1.65 * dv.analyze(TEN).return_std:.3f}") == "matches"


def test_combinations_count_tickets_or_draws_but_not_both():
    def of(*counts, total=None):
        claims = [claim("combinations", str(count), 4 - row) for row, count in enumerate(counts)]
        return outcomes(FOUR, *claims, *([claim("combinations", str(total))] if total else []), game=SPOT)

    draws = [comb(4, catches) * comb(76, 20 - catches) for catches in (4, 3, 2)]
    as_excel_prints = [int(dv.Exact(f"{count:.14e}")) for count in draws]
    assert of(4845, 68400, 336300, total=1581580) == of(*draws, total=comb(80, 20)) == ["matches"] * 4
    assert of(*as_excel_prints) == ["matches"] * 3
    assert of(4845, 68400, draws[2]) == of(4845, 68400, 336000) == ["matches", "matches", "wrong"]
    assert of(*draws[:2], draws[2] + 1) == ["matches", "matches", "wrong"]
    assert of(total=1581581) == ["wrong"]


def test_an_award_is_held_to_the_cent_and_a_plain_zero_to_nothing():
    table = dv.PayTable(4, "1,5,72.4")
    awards = [claim(kind, text) for kind in ("top_award", "largest_win") for text in ("72.4", "72")]
    assert outcomes(table, *awards, game=SPOT) == ["matches", "wrong"] * 2
    zeros = claim("bonus_return", "0"), claim("top_award_odds", "0"), claim("prize_odds", "0", 4)
    assert outcomes(table, *zeros, game=SPOT) == ["matches", "wrong", "wrong"]


def test_a_prizes_figure_without_its_catches_needs_review():
    assert codes(stating(FOUR, claim("prize_return", "0")), game=SPOT) == ["figure-not-checked"]


def test_short_odds_have_no_rounded_zeros():
    assert outcomes(dv.PayTable(1, [3]), claim("overall_odds", "1 in 4"), game=SPOT) == ["matches"]
    assert outcomes(FOUR, claim("top_award_odds", "1 in 330"), game=SPOT) == ["wrong"]


def test_millions_keep_their_precision():
    millions = [replace(claim("top_award_odds", f"1 in {odds}"), places=-5) for odds in (8_900_000, 9_000_000)]
    assert outcomes(TEN, *millions) == ["matches", "wrong"]


def test_a_column_of_odds_has_one_meaning():
    def of(*texts):
        return outcomes(FOUR, *prize_odds(*texts, heading="Chance"), game=SPOT)

    assert of("326.44", "23.12", "4.70") == ["matches"] * 3
    assert of("0.31", "4.32", "21.26") == of("0.0031", "0.0432", "0.2126") == ["matches"] * 3
    assert outcomes(FOUR, *prize_odds("0.31", "4.32", "21.26"), game=SPOT) == ["wrong"] * 3
    assert of("326.44", "23.12", "3.70") == of("1:326.44", "1:23.12", "1:3.70") == ["matches", "matches", "wrong"]
    assert of("0.0031", "4.32", "21.26") == ["wrong", "matches", "matches"]


def test_two_columns_have_a_meaning_each():
    odds, chances = prize_odds("326.44", "23.12"), prize_odds("0.0031", "0.0432", "0.2126", "0.4327", heading="Chance")
    assert outcomes(FOUR, *odds, *chances, game=SPOT) == ["matches"] * 6


def test_each_of_two_claims_of_one_kind_is_checked():
    claims = [claim("hit_frequency", text) for text in ("21.99%", "21.20%", "23.00%")]
    assert outcomes(TEN, *claims) == ["matches", "matches", "wrong"]


def test_the_odds_that_the_massachusetts_lottery_prints():
    """Its 12-spot game, as reprinted at tranexnacon1981.netlify.app/keno-m."""
    rows = {
        12: (1_000_000, "478,261,833.14"),
        11: (25_000, "5,978,272.91"),
        10: (2500, "184,230.29"),
        9: (1000, "10,482.07"),
        8: (150, "980.78"),
        7: (25, "142.30"),
        6: (5, "31.05"),
        0: (4, "43.05"),
    }
    table = dv.PayTable(12, {catches: pay for catches, (pay, _) in rows.items()})
    claims = [claim("prize_odds", f"1:{odds}", catches) for catches, (_, odds) in rows.items()]
    assert outcomes(table, *claims, claim("overall_odds", "1:15.73"), game=SPOT) == ["matches"] * 9


@pytest.mark.parametrize("seed", range(8))
def test_figures_counted_plainly_match_and_their_neighbours_do_not(seed):
    rng = random.Random(seed)
    picks, bet = rng.randint(3, 12), rng.choice([1, 2, 5])
    pays = {catches: rng.randint(1, 500) for catches in rng.sample(range(picks + 1), 3)}
    chances = {catches: catching(catches, picks) for catches in pays}
    mean = sum(chances[c] * pays[c] for c in pays)
    variance = sum(chances[c] * pays[c] ** 2 for c in pays) - mean**2
    some = rng.choice(list(pays))
    figures = [
        ("base_return", mean / bet, None),
        ("hit_frequency", sum(chances.values()), None),
        ("overall_odds", 1 / sum(chances.values()), None),
        ("variance", variance / bet**2, None),
        ("deviation", Fraction(float(variance) ** 0.5) / bet, None),
        ("top_award_odds", 1 / chances[max(pays, key=pays.get)], None),
        ("prize_odds", chances[some], some),
        ("prize_return", chances[some] * pays[some] / bet, some),
    ]
    table = dv.PayTable(picks, pays, bet=bet)
    for off, outcome in ((1, "matches"), (Fraction(1001, 1000), "wrong")):
        texts = [format(dv.Exact(f"{dv.Exact(value * off):.6e}"), ".30f").rstrip("0") for _, value, _ in figures]
        claims = [claim(kind, text, catches) for (kind, _, catches), text in zip(figures, texts, strict=True)]
        assert outcomes(table, *claims, game=SPOT) == [outcome] * len(figures)


def test_the_digits_of_a_float_are_allowed_their_noise_and_longer_figures_are_not():
    true = dv.Exact(1 / catching(4, 4))
    texts = [repr(float(true) * (1 + 1e-15)), repr(float(true) * (1 + 1e-12)), f"{true:.25f}", f"{true:.20f}00000"]
    claims = [claim("top_award_odds", text) for text in texts]
    assert outcomes(FOUR, *claims, game=SPOT) == ["matches", "wrong", "matches", "wrong"]


def test_the_return_of_a_prize_may_count_its_free_spins():
    weights = dv.return_weights(10)
    parts = [claim("prize_return", f"{weights[c] * TEN.pays[c]:.4%}", c) for c in (5, 8)]
    assert {(each.outcome, each.meaning) for each in checked(TEN, *parts)} == {("matches", "per round")}


def test_the_odds_that_the_virginia_lottery_prints_for_its_top_prize():
    """Three stars multiply the win. The pays are made up, and do not enter these odds."""
    table, stars = dv.PayTable(10, "1,2,6,30,200,1000,2500"), dv.Caveman(egg_multipliers=(1, 1, 3, 10))
    (odds,) = checked(table, claim("top_award_odds", "1 in 4,065,225,582"), game=stars)
    assert (odds.outcome, odds.meaning) == ("matches", "for the largest win")


def test_odds_of_a_second_column():
    table, game = dv.PayTable(4, "1,5,72", bonus_pays="5,12,25,300", bet=2), dv.BullsEye()
    first, second = (f"{float(1 / (share * catching(3, 4))):.2f}" for share in (Fraction(17, 20), Fraction(3, 20)))
    assert outcomes(table, claim("prize_odds", first, 3), claim("prize_odds", second, 3), game=game) == ["matches"] * 2
    headed = [claim("prize_odds", text, 3, column="bonus_pays") for text in (second, first)]
    assert outcomes(table, *headed, game=game) == ["matches", "wrong"]


def test_claims_stay_with_a_table_that_is_changed_after_reading():
    read = stating(TEN, claim("deviation", "15.73"), claim("prize_odds", "1 in 8,911,711", 10))
    assert codes(read) == []
    assert "claim-wrong" in codes(read.replace(max_win=2000))
    fewer = dv.validate(read.replace(picks=4, pays="1,5,55")).results[0].other_claims[1]
    assert (fewer.outcome, fewer.true_text) == ("wrong", "never")


def test_no_claim_is_checked_on_a_table_that_the_game_cannot_play():
    result = dv.validate(stating(FOUR.replace(bonus_pays="1,2"), claim("hit_frequency", "25.89%")), game=SPOT)
    assert [finding.code for finding in result.findings] == ["table-unplayable"]
    assert list(result.to_frame(by="claim").outcome) == ["not checked"] * 2
    assert "Not checked: 1 table that cannot be played" in result.verdict


def test_right_figures_do_not_stand_in_for_a_missing_return():
    result = dv.validate(stating(VIDEOPOKER[10], claim("hit_frequency", "21.99%")))
    assert result.verdict.endswith("Not checked: the return of 1 table, as none is claimed.")
    assert not result.passed_strictly


@pytest.mark.parametrize("kind", get_args(ClaimKind))
def test_no_kind_of_claim_that_a_file_can_hold_passes_unseen(kind):
    table = stating(TEN, claim(kind, "7777", 5 if kind.startswith("prize") else None))
    assert list(dv.validate(table).to_frame(by="claim").outcome) == ["matches", "wrong"]
