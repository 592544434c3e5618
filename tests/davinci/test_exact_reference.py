"""The figures of an independent exact program, in tests/reference/davinci_exact.json."""

from fractions import Fraction

import pytest

import davinci_math as dv
from tests.support import reference

EXACT = reference("davinci_exact")
GAME = dv.DaVinci()
VIDEOPOKER = dv.SCHEDULES["videopoker"]


def rounds_to(value, printed):
    return format(value, f".{len(printed.partition('.')[2])}f") == printed


def test_multipliers():
    assert {str(m): f"{p:.12f}" for m, p in GAME.multipliers().items()} == EXACT["multiplier"]
    assert rounds_to(GAME.multipliers().mean(), EXACT["mean_multiplier"])


def test_the_bonus():
    awarded = GAME.spins_awarded()
    assert awarded.sf(0) == dv.analyze(VIDEOPOKER[5]).bonus_probability == Fraction(EXACT["bonus_probability"])
    assert rounds_to(awarded.mean() / awarded.sf(0), EXACT["mean_initial_spins"])
    assert rounds_to(GAME.spins_awarded(free_spin=True).sf(0), EXACT["retrigger_probability"])
    assert rounds_to(GAME.bonus_length().mean(), EXACT["mean_spins_per_bonus"])
    assert GAME.bonus_length().support() == (4, 600)


@pytest.mark.parametrize("picks", range(2, 11))
@pytest.mark.parametrize("schedule", EXACT["schedules"])
def test_schedules(schedule, picks):
    expected, a = EXACT["schedules"][schedule][str(picks)], dv.analyze(dv.SCHEDULES[schedule][picks])
    for name in ("base_return", "bonus_return", "total_return", "hit_frequency"):
        assert rounds_to(getattr(a, name), expected[name]), name
    assert rounds_to(a.return_std, expected["std"])
    assert (a.bonus_win.median(), a.bonus_win.mode()) == (expected["bonus_median"], expected["bonus_mode"])
    assert a.bonus_win.mean() == pytest.approx(float(a.mean_bonus_win), rel=1e-8)
    assert a.bonus_win.error_bound < 1e-9


@pytest.mark.parametrize("case", EXACT["other_rules"], ids=lambda case: str(case["rules"]))
def test_other_rules(case):
    a = dv.analyze(dv.PayTable(case["picks"], case["pays"]), game=dv.DaVinci(**case["rules"]))
    assert rounds_to(a.total_return, case["total_return"])
    assert rounds_to(a.return_std, case["std"])


@pytest.mark.parametrize("case", EXACT["videopoker_play"], ids=lambda case: str(case["plays"]))
def test_play_checks(case):
    check = dv.check_play({VIDEOPOKER[int(picks)]: n for picks, n in case["plays"].items()}, paid=case["paid"])
    assert check.chance_at_least == pytest.approx(case["chance_at_least"], abs=5e-5)
    assert check.return_interval() == pytest.approx(case["return_interval_95"], abs=5.01e-4)
    assert check.error_bound < 1e-8


@pytest.mark.parametrize("case", EXACT["videopoker_ruin"], ids=lambda case: str(case["picks"]))
def test_ruin(case):
    risk = dv.analyze(VIDEOPOKER[case["picks"]]).risk_of_ruin(bankroll=case["bankroll"], plays=case["plays"])
    assert risk == pytest.approx(case["risk"], abs=5e-8)
