"""The designer on real tables, and what it says when nothing fits."""

import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

import pytest

import davinci_math as dv
from davinci_math.designer import ranking
from davinci_math.designer.constraints import constraints_for
from tests.davinci.design.plain import all_pays, change, keeps_order, never_pays_less, significant_digits
from tests.davinci.signoff.samples import GAMES, VIDEOPOKER, total


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.title)
@pytest.mark.parametrize("options", [{}, {"max_win": 2500}, {"bet": "1.25"}], ids=["plain", "capped", "bet"])
def test_full_size_designs_keep_every_promise(game, options):
    old = VIDEOPOKER[10].replace(claimed_return="95.06%", name="A", **options)
    found = dv.design(old, target_return=0.92, fixed={10: 2000}, step=0.5, game=game, count=2)
    assert len(set(found)) == 2
    for new in found:
        assert abs(total(new, game) - Fraction("0.92")) <= Fraction("0.00005")
        assert (new.name, new.bet, new.max_win, list(new.pays), new.pays[10]) == (
            "A",
            old.bet,
            old.max_win,
            list(old.pays),
            2000,
        )
        assert all(less < more and 2 * less % 1 == 0 for less, more in pairwise(new.pays.values()))
        assert new.game == game
        assert dv.validate(new, strict=True)


def test_a_table_that_fits_comes_first():
    assert dv.design(VIDEOPOKER[4], target_return="94.85%")[0] == VIDEOPOKER[4]
    assert dv.design(VIDEOPOKER[4], target_return="94.85%", fixed=VIDEOPOKER[4].pays) == [VIDEOPOKER[4]]


def test_the_window_is_exact():
    table, spot = dv.PayTable(1, [2]), dv.SpotKeno()
    assert dv.design(table, target_return=0.75, tolerance=0, game=spot) == [dv.PayTable(1, [3], game=spot)]
    assert dv.design(table, target_return=0.76, tolerance=0.01, game=spot) == [dv.PayTable(1, [3], game=spot)]
    with pytest.raises(dv.InputError, match=r"75\.0000%"):
        dv.design(table, target_return=0.76, tolerance="0.00999999999999999999", game=spot)


@pytest.mark.parametrize(("picks", "nearest"), [(2, "85.3209% .* and 94.0882%"), (3, "91.9148% .* and 92.4801%")])
def test_picks_2_and_3_cannot_return_92_percent_in_whole_pays(picks, nearest):
    with pytest.raises(dv.InputError, match=nearest) as refusal:
        dv.design(VIDEOPOKER[picks], target_return=0.92)
    assert dv.design(VIDEOPOKER[picks], target_return=0.92, step=re.search(r"step of (\S+)", str(refusal.value))[1])


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"target_return": 92}, "write 92%"),
        ({"target_return": float("inf")}, "finite"),
        ({"tolerance": -0.1}, "tolerance"),
        ({"tolerance": 1}, "smaller than the target"),
        ({"step": 0}, "step must be above 0"),
        ({"step": 1e-12}, "too fine"),
        ({"count": 0}, "count"),
        ({"fixed": [55]}, "fixed must be"),
        ({"fixed": {1: 1}}, "has no pay for 1"),
        ({"fixed": {4: 0}}, "above 0"),
        ({"fixed": {3: 9, 4: 8}}, "must rise"),
        ({"fixed": {4: 5000}}, "nearest return is .* No finer step"),
        ({"fixed": {2: 1, 3: 5, 4: 55}}, r"nearest return is 94\.8494%"),
        ({"fixed": {2: 1, 4: 2}}, "no room"),
        ({"fixed": {2: 1, 3: 5}, "tolerance": 0}, "widen the tolerance"),
        ({"digits": 0}, "digits must be a whole number"),
        ({"digits": 1.5}, "digits must be a whole number"),
        ({"min_pay": -1}, "min_pay must be 0 or more"),
        ({"min_pay": 2, "fixed": {2: 1}}, "below min_pay"),
        ({"return_std": 10}, r"\(lowest, highest\)"),
        ({"return_std": "12"}, r"\(lowest, highest\)"),
        ({"return_std": (12, 10)}, "must be below its highest"),
        ({"return_std": (float("nan"), 10)}, "finite"),
        ({"fixed_bonus": {4: 50}}, "has no bonus_pays"),
    ],
)
def test_bad_options(options, words):
    with pytest.raises(dv.InputError, match=words):
        dv.design(VIDEOPOKER[4], **{"target_return": 0.92} | options)


def test_a_search_that_gives_up_does_not_claim_that_nothing_fits(monkeypatch):
    monkeypatch.setattr(ranking, "BOXES_PER_TABLE", 0)
    with pytest.raises(dv.InputError, match="gave up"):
        dv.design(VIDEOPOKER[4], target_return=0.92)


def test_a_search_that_stops_early_says_so(monkeypatch):
    monkeypatch.setattr(ranking, "BOXES_PER_TABLE", 900)
    with pytest.warns(dv.OddsWarning, match="stopped early"):
        (new,) = dv.design(VIDEOPOKER[10], target_return=0.92, step=0.01, return_std=(10, 12), count=1)
    check_promises(VIDEOPOKER[10], new, 0.92, digits=9, min_pay=0)


def test_the_final_check_refuses_what_breaks_any_wish():
    options = {"tolerance": 0.5, "step": 1, "fixed": {2: 2}, "fixed_bonus": None, "game": dv.SpotKeno()}
    (wanted,) = constraints_for(
        dv.PayTable(4, {0: 1, 2: 2, 3: 5, 4: 50}), [1.5], digits=2, min_pay=2, return_std=(0, 9), **options
    )
    good = {0: 2, 2: 2, 3: 5, 4: 50}
    assert wanted.is_met_by(dv.PayTable(4, good))
    for fault in ({0: 1, 3: 9}, {2: 3}, {3: "5.5"}, {4: 101}, {3: 2}, {4: 200}, {0: 9}):
        assert not wanted.is_met_by(dv.PayTable(4, good | fault))


def test_designs_from_threads(capfd):
    def best(picks):
        return dv.design(VIDEOPOKER[picks], target_return=0.92, count=1)

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(best, range(5, 11))) == list(map(best, range(5, 11)))
    assert capfd.readouterr().out == ""


def test_an_exact_return_serves_as_a_target_and_as_a_limit():
    exact = dv.analyze(VIDEOPOKER[4]).total_return
    best = dv.design(dv.PayTable(4, "1,5,54"), target_return=exact, tolerance=0, count=1)[0]
    assert best.pays == VIDEOPOKER[4].pays
    assert dv.validate(best, limits=dv.Limits(min_return=exact, max_return=exact)).passed
    error = dv.validate(best, limits=dv.Limits(max_return=exact - Fraction(1, 10**9000))).findings[0]
    assert error.message.startswith("The return is 94.8494%, above the limit of about 94.849369%.")


def test_the_nearest_returns_lie_on_both_sides_of_a_target_that_is_barely_missed():
    table = dv.PayTable(3, {2: "1.5"}, bet="0.25", max_win=6)
    with pytest.raises(dv.InputError, match=r"are 39\.0282% \(paying 0\.5, 0\) and 78\.05633% \(paying 1, 0\)"):
        dv.design(table, target_return="78.0563%", tolerance=0, step="0.5")


@pytest.mark.parametrize("miss", [Fraction(2, 10**power) for power in range(7, 12)])
def test_a_table_just_outside_the_tolerance_hides_none_within(miss):
    game, tolerance = dv.Caveman(egg_multipliers=(0, 1, "1.5", 10)), Fraction(2, 100)
    table = dv.PayTable(2, {2: "7.5"}, max_win="12.5")
    target = dv.analyze(table.replace(pays={2: 5}), game=game).total_return - tolerance - miss
    found = dv.design(table, target_return=target, tolerance=tolerance, game=game)
    assert [new.pays for new in found] == [{2: 4}]


def test_a_huge_number_of_catches_cannot_be_fixed():
    with pytest.raises(dv.InputError, match="cannot be fixed"):
        dv.design(VIDEOPOKER[4], target_return=0.92, fixed={10**5000: 55})


def check_promises(old, new, target, game=None, *, digits=2, min_pay=1, tolerance=Fraction("0.0005")):
    analysis = dv.analyze(new, game=game)
    assert abs(Fraction(analysis.total_return) - Fraction(str(target))) + analysis.return_error_bound <= tolerance
    assert all_pays(new).keys() == all_pays(old).keys()
    assert keeps_order(all_pays(old), all_pays(new))
    assert all(significant_digits(pay) <= digits and pay >= min_pay for pay in all_pays(new).values())
    assert (new.bet, new.max_win, new.max_round_win) == (old.bet, old.max_win, old.max_round_win)


@dataclass(frozen=True, kw_only=True)
class Comet(dv.KenoGame):
    marked_groups = (3,)

    def judge(self, draw):
        return (1, 1, 3, 9)[draw.marked[0]], 0


# Top/Bottom and Edge are from Wizard of Odds.
ENDS = [12500, 5000, 492, 122, 28, 11, 3, 2]
TOP_BOTTOM = dv.PayTable(40, dict(enumerate([*ENDS, 0, 0, 0, 0, 1, *ENDS[::-1]])))
EDGE_PAYS = [2000, 200, 20, 10, 5, 1, 0, 0, 0, 1, 5, 10, 25, 100, 800, 7500, 25000, 50000, 65000, 100000]
EDGE = dv.PayTable(32, dict(enumerate(EDGE_PAYS, 1)), bet=5)


@pytest.mark.parametrize(
    ("old", "game"),
    [
        (TOP_BOTTOM, dv.SpotKeno()),
        (EDGE, dv.SpotKeno()),
        (dv.PayTable(7, "1,3,10,110,1000"), dv.CavemanPlus()),
        (dv.PayTable(6, "1,6,50,1500", bet=2), dv.MultiplierKeno()),
        (dv.PayTable(4, "1,5,72", bonus_pays="5,12,25,300", bet=2), dv.BullsEye()),
        (VIDEOPOKER[8].replace(bonus_pays="3,10,53,200,1000"), dv.DaVinci()),
        (dv.PayTable(8, "2,7,53,500,500"), Comet()),
    ],
    ids=["top/bottom", "edge", "caveman plus", "wheel", "bulls-eye", "bonus pays", "own rule"],
)
def test_round_designs_keep_the_shape_in_every_kind_of_game(old, game):
    for new in dv.design(old, target_return=0.9, digits=2, min_pay=1, game=game, count=2):
        check_promises(old, new, 0.9, game)


def test_pays_whose_chances_span_many_powers_of_ten_meet_a_narrow_tolerance():
    narrow = Fraction(1, 10**9)
    (new,) = dv.design(EDGE, target_return=0.6, tolerance=narrow, game=dv.SpotKeno(), count=1)
    check_promises(EDGE, new, 0.6, dv.SpotKeno(), digits=9, tolerance=narrow)


def test_fixing_a_pay_fixes_its_equals():
    (new,) = dv.design(TOP_BOTTOM, target_return=0.92, fixed={20: 15000, 19: 4000, 1: 4500}, game=GAMES[1], count=1)
    assert [new.pays[catches] for catches in (0, 1, 19, 20)] == [15000, 4500, 4000, 15000]


def test_fixed_pays_may_be_equal_and_need_not_be_round():
    (new,) = dv.design(VIDEOPOKER[10], target_return=0.92, digits=2, fixed={9: 1234, 10: 1234}, count=1)
    assert [pay for pay in new.pays.values() if significant_digits(pay) > 2] == [1234, 1234]


def test_a_pay_between_two_equal_fixed_pays_equals_them():
    (new,) = dv.design(VIDEOPOKER[10], target_return=0.92, fixed={8: 250, 10: 250}, count=1)
    assert [new.pays[catches] for catches in (8, 9, 10)] == [250] * 3


def test_bonus_pays_move_unless_they_are_fixed():
    old = VIDEOPOKER[6].replace(bonus_pays="2,10,100,500")
    assert dv.design(old, target_return=1.1, fixed=old.pays, count=1)[0].bonus_pays != old.bonus_pays
    assert dv.design(old, target_return=1.1, fixed_bonus=old.bonus_pays, count=1)[0].bonus_pays == old.bonus_pays


@pytest.mark.parametrize("return_std", [(10, 12), (None, 8), (20, None), ("20", float("inf"))])
def test_the_standard_deviation_lies_in_its_range(return_std):
    low, high = float(return_std[0] or 0), return_std[1] or 1e9
    for new in dv.design(VIDEOPOKER[10], target_return=0.92, digits=2, return_std=return_std, count=2):
        check_promises(VIDEOPOKER[10], new, 0.92)
        assert low <= dv.analyze(new).return_std <= high


def test_a_family_never_pays_less_where_separate_designs_do():
    old, targets = VIDEOPOKER[10].replace(name="Gold"), [0.88, 0.9, 0.92, 0.94]
    separate = [dv.design(old, target_return=target, digits=2, count=1)[0] for target in targets]
    assert not all(never_pays_less(*pair) for pair in pairwise(separate))
    family = dv.design_family(old, target_returns=iter(targets), digits=2)
    assert all(never_pays_less(*pair) for pair in pairwise(family))
    assert [new.name for new in family] == ["Gold 88%", "Gold 90%", "Gold 92%", "Gold 94%"]
    assert [result.claim for result in dv.validate(family).results] == ["matches"] * 4
    for new, target in zip(family, targets, strict=True):
        check_promises(old, new, target)


def test_a_family_in_a_range_of_volatility():
    low, high = dv.design_family(VIDEOPOKER[10], target_returns=[0.88, 0.94], digits=2, return_std=(10, 12))
    assert never_pays_less(low, high)
    for new, target in ((low, 0.88), (high, 0.94)):
        check_promises(VIDEOPOKER[10], new, target)
        assert 10 <= dv.analyze(new).return_std <= 12


@pytest.mark.parametrize(
    ("targets", "words"), [(0.9, "must list"), ("0.9", "must list"), ([], "must list"), ([0.9, "90%"], "given twice")]
)
def test_bad_targets_for_a_family(targets, words):
    with pytest.raises(dv.InputError, match=words):
        dv.design_family(VIDEOPOKER[6], target_returns=targets)


@pytest.mark.parametrize(
    ("old", "options", "words", "cure"),
    [
        (VIDEOPOKER[4], {"digits": 1}, "raise digits to 2", {"digits": 2}),
        (VIDEOPOKER[4], {"min_pay": 5}, "lower min_pay to 1", {"min_pay": 1}),
        (
            VIDEOPOKER[5],
            {"return_std": (1, 2)},
            r"return_std of [\d.]+\. .*widen return_std to 1 to 10",
            {"return_std": (1, 10)},
        ),
        (VIDEOPOKER[5], {"fixed": {3: 2, 5: 5000}}, "free the fixed pay for 5 catches", {"fixed": {3: 2}}),
        (VIDEOPOKER[2], {"digits": 1}, "take a step of [\\d.]+ and raise digits to 2", {"digits": 2, "step": 0.1}),
    ],
)
def test_the_constraint_to_loosen_is_named(old, options, words, cure):
    with pytest.raises(dv.InputError, match=words):
        dv.design(old, target_return=0.92, **options)
    assert dv.design(old, target_return=0.92, count=1, **options | cure)


def test_a_cap_that_keeps_the_return_down_is_named():
    with pytest.raises(dv.InputError, match=r"nearest return is .* lift the table's max_win"):
        dv.design(dv.PayTable(5, "1,2,3", max_win=5), target_return=0.92, game=dv.SpotKeno())


def test_an_error_bound_counts_against_the_tolerance():
    old, game = dv.PayTable(3, "2,20", max_round_win=30, game="cleopatra"), dv.Cleopatra()
    analysis = dv.analyze(old, game=game)
    options = {"target_return": Fraction(analysis.total_return), "fixed": old.pays, "game": game}
    assert dv.design(old, tolerance=Fraction(2 * analysis.return_error_bound), **options) == [old]
    wanted = constraints_for(old, [options.pop("target_return")], tolerance=0, step=1, **options)[0]
    assert not wanted.is_met_by(old)


def test_a_capped_round_with_many_tables_to_choose_from():
    old, game = dv.PayTable(8, "3,10,56,180,400", max_round_win=400), dv.Cleopatra()
    (new,) = dv.design(old, target_return=0.9, digits=3, return_std=(5, 7), game=game, count=1)
    check_promises(old, new, 0.9, game, digits=3)
    assert 5 <= dv.analyze(new, game=game).return_std <= 7
    assert total(new.replace(max_round_win=None, max_win=400), game) > 0.9001


@pytest.mark.parametrize("picks", [2, 4, 7, 10])
@pytest.mark.parametrize("step", [Fraction(1, 100), Fraction(1, 4)])
def test_no_step_of_one_pay_comes_nearer(picks, step):
    def miss(table):
        return abs(total(table) - Fraction("0.92"))

    (new,) = dv.design(VIDEOPOKER[picks], target_return=0.92, tolerance=0.01, step=step, count=1)
    moved = [new.replace(pays={**new.pays, c: pay + way}) for c, pay in new.pays.items() for way in (step, -step)]
    assert miss(new) <= max(min(map(miss, moved)), 5e-7)


def test_advice_names_only_steps_in_whole_cents():
    """Pick 1 returns a quarter of its pay, so 92.125% needs a pay of 3.685."""
    with pytest.raises(dv.InputError, match="No finer step in whole cents"):
        dv.design(dv.PayTable(1, [3], game="spot"), target_return="92.125%")
    assert dv.design(dv.PayTable(1, [3], game="spot"), target_return="92.125%", step="0.005")


def test_a_design_is_played_as_its_tables_game_and_passes_it_on():
    own, free = VIDEOPOKER[8].replace(game=dv.Cleopatra(free_spins=6)), VIDEOPOKER[8]
    (new,) = dv.design(own, target_return=0.88, count=1)
    assert dv.design(free, target_return=0.88, count=1, game=own.game) == [new]
    assert (new.game, round(total(new), 4)) == (own.game, Fraction("0.88"))
    assert dv.design(free, target_return=0.88, count=1)[0].game is None
    with pytest.raises(dv.InputError, match="contradicts"):
        dv.design(own, target_return=0.88, game="spot")


@pytest.mark.parametrize("game", ["spot", "triple-diamond", "davinci"])
def test_a_jackpot_stays_and_counts_at_its_meter(game):
    jackpot = dv.Jackpot([6], 900, seed=500, contribution="0.02")
    old = dv.PayTable(6, {3: 1, 4: 5, 5: 70}, jackpot=jackpot, game=game)
    family = dv.design_family(old, target_returns=[0.85, 0.9], step="0.05")
    assert [float(total(new)) for new in family] == pytest.approx([0.85, 0.9], abs=2e-4)
    assert all(new.jackpot == jackpot for new in family)
    assert dv.validate(family, strict=True)


def test_no_pay_passes_the_cap_or_the_jackpots_seed():
    (capped,) = dv.design(VIDEOPOKER[8].replace(max_win=800), target_return=0.9, count=1)
    assert max(capped.pays.values()) <= 800
    old = dv.PayTable(6, {3: 1, 4: 5, 5: 70}, jackpot=dv.Jackpot([6], 900, seed=75), game="spot")
    assert dv.design(old, target_return=0.9, step="0.05", fixed={3: 1})[0].pays[5] <= 75


def test_of_many_tables_with_the_nearest_return_the_least_changed_is_first():
    """The returns of Bulls-Eye pick 2 lie on a coarse lattice, so many tables share the one that is nearest to 92%."""
    old = dv.PayTable(2, [1, 4], bonus_pays=[3, 12], bet=2, game="bulls-eye")
    found = dv.design(old, target_return=0.92, tolerance=0.02, count=3)
    assert len({total(new) for new in found}) == 1
    assert [change(old, new) for new in found] == sorted(change(old, new) for new in found)
    assert dv.design(old, target_return=total(found[0]), tolerance=0, count=1) == found[:1]


@pytest.mark.parametrize("picks", [3, 4, 6, 8, 10])
def test_a_fair_game_is_approached_from_below_and_so_passes(picks):
    found = dv.design(VIDEOPOKER[picks], target_return="100%", step="0.05")
    assert all(Fraction("0.9995") <= total(new) <= 1 for new in found)
    assert dv.validate(found)
