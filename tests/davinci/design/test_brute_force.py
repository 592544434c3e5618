"""The designer on small cases, against a list of every table."""

import random
import re
from fractions import Fraction
from itertools import pairwise, product

import numpy as np
import pytest

import davinci_math as dv
from davinci_math.designer.allowed_pays import AllowedPays, is_round
from davinci_math.designer.choices import Choices
from davinci_math.designer.constraints import constraints_for
from davinci_math.designer.moments import moments_of, true_moments
from davinci_math.designer.relaxation import relaxed
from davinci_math.designer.round_cap import _bounds
from tests.davinci.design.plain import change, every_table, near_enough, never_pays_less, significant_digits
from tests.davinci.signoff.samples import GAMES, VIDEOPOKER


def small_case(seed):
    """A table of two or three free pays in any order, and the options that say which pays are allowed."""
    rng = random.Random(seed)
    picks, game = rng.choice([2, 3, 3, 4]), [*GAMES, dv.TripleDiamond()][seed % 6]
    paying = [picks - 1, picks] if picks < 4 else [rng.choice([0, 2]), 3, 4]
    amounts = [rng.randint(1, 3), rng.randint(4, 12), rng.randint(13, 40)]
    if picks < 4 and rng.random() < 0.3:
        paying, amounts = [0, 1, picks], [rng.choice([2, 3]), rng.choice([1, 2]), rng.choice([2, 7])]
    bet = rng.choice([1, 1, Fraction(1, 2), 2])
    table = dv.PayTable(picks, dict(zip(paying, amounts, strict=False)), bet=bet, max_win=rng.choice([None, 25, 45]))
    table = table.replace(game=game)
    allowed = {
        "game": game,
        "step": bet * rng.choice([1, Fraction(1, 2)]) / (2 if 1 in paying else 1),
        "fixed": {4: rng.choice([Fraction(61, 2), 20])} if picks == 4 else {},
        "digits": rng.choice([None, 1, 2]),
        "min_pay": rng.choice([None, None, bet * Fraction(3, 4)]),
    }
    if len(paying) == 2 and isinstance(game, dv.Cleopatra | dv.DaVinci) and rng.random() < 0.5:
        table, allowed["digits"] = table.replace(bonus_pays={picks: rng.randint(3, 20)}), 1
    elif picks == 4 and rng.random() < 0.5:
        pays = {catches: pay for catches, pay in table.pays.items() if catches < 4}
        table, allowed["fixed"] = table.replace(pays=pays, jackpot=dv.Jackpot([4], rng.choice([14, 30]))), {}
    return rng, table, allowed


def fitting(analyses, target, tolerance, return_std):
    """Each table that fits, with its distance from the target."""
    low, high = return_std or (0, 1e9)
    near = (
        analysis for analysis in analyses if target - tolerance <= analysis.total_return <= min(target + tolerance, 1)
    )
    return {a.table: round(float(abs(a.total_return - target)), 11) for a in near if low <= a.return_std <= high}


def some_std_range(rng, analyses):
    if not analyses or rng.random() < 0.5:
        return None
    middle = rng.choice(analyses).return_std
    return middle * 0.85, middle * 1.15


def case_with_a_capped_round(seed):
    rng = random.Random(seed)
    table = dv.PayTable(3, [rng.randint(1, 3), rng.randint(8, 30)], max_round_win=rng.choice([15, 30, 60]))
    game = dv.Cleopatra(free_spins=rng.choice([3, 12]))
    return rng, table.replace(game=game), {"game": game, "step": 1, "fixed": {}, "digits": rng.choice([1, 2])}


def case_with_trade_offs(seed):
    """Three coarse pays, so that versions designed alone seldom make a family."""
    rng = random.Random(seed)
    table = dv.PayTable(4, [rng.randint(1, 2), rng.randint(4, 9), rng.randint(31, 99)], game="spot")
    return rng, table, {"game": dv.SpotKeno(), "step": 1, "fixed": {}, "digits": 1}


def check_ranking(seed, case=small_case):
    rng, table, allowed = case(seed)
    target, tolerance = Fraction(rng.randint(60, 99), 100), Fraction(rng.choice([1, 8, 25]), 1000)
    analyses = every_table(table, target + tolerance, **allowed)
    options = allowed | {"target_return": target, "tolerance": tolerance, "return_std": some_std_range(rng, analyses)}
    if tables := fitting(analyses, target, tolerance, options["return_std"]):
        found = dv.design(table, count=6, **options)
        enough = near_enough(table, tolerance, **allowed)
        ranks = {new: (max(distance, enough), change(table, new)) for new, distance in tables.items()}
        assert [ranks[new] for new in found] == sorted(ranks.values())[:6]
        assert len(set(found)) == len(found)
        return
    with pytest.raises(dv.InputError) as refusal:
        dv.design(table, **options)
    check_refusal(str(refusal.value), table, options, [analysis.total_return for analysis in analyses])


def check_refusal(message, table, options, returns):
    target = options["target_return"]
    if "has a return_std of" not in message:
        if below := [total for total in returns if total < target]:
            assert f"{max(below):.4%}" in message
        if above := [total for total in returns if total > target]:
            named = [Fraction(text) / 100 for text in re.findall(r"([\d.]+)% \(paying", message)]
            assert target < named[-1] <= min(above) + Fraction(1, 10**6)
    advice = {
        "step": r"A step of ([\d.]+) works",
        "digits": r"(?:works to|or) raise digits to (\d+)[,.]",
        "tolerance": r"widen the tolerance to ([\d.]+%)",
    }
    for option, words in advice.items():
        if named := re.search(words, message):
            assert dv.design(table, count=1, **options | {option: named[1]})


def has_a_family(versions):
    reached = versions[0]
    for version in versions[1:]:
        reached = [new for new in version if any(never_pays_less(lower, new) for lower in reached)]
    return bool(reached)


def outwards(versions, first):
    """From each version's `{table: rank}`, the best beside its inner neighbour. None at a dead end or a tie."""
    chosen = {}
    for version in [*range(first, len(versions)), *reversed(range(first))]:
        ranks = {
            new: rank
            for new, rank in versions[version].items()
            if all(
                never_pays_less(*(new, other) if version < place else (other, new)) for place, other in chosen.items()
            )
        }
        best = [new for new in ranks if ranks[new] == min(ranks.values())]
        if len(best) != 1:
            return None
        chosen[version] = best[0]
    return [chosen[version] for version in sorted(chosen)]


def check_family(seed, case=small_case):
    rng, table, allowed = case(seed)
    lowest, tolerance = rng.randint(60, 90), Fraction(rng.choice([8, 15, 25]), 1000)
    targets = [Fraction(lowest + gap, 100) for gap in (0, rng.randint(2, 4), rng.randint(5, 9))]
    analyses = every_table(table, targets[-1] + tolerance, **allowed)
    options = allowed | {"tolerance": tolerance, "return_std": some_std_range(rng, analyses)}
    versions = [fitting(analyses, target, tolerance, options["return_std"]) for target in targets]
    if not has_a_family(versions):
        with pytest.raises(dv.InputError, match="there is no family" if all(versions) else "cannot return"):
            dv.design_family(table, target_returns=targets, **options)
        return
    high, low, middle = dv.design_family(table, target_returns=[targets[2], *targets[:2]], **options)
    family = [new.replace(name=None, claimed_return=None) for new in (low, middle, high)]
    assert all(never_pays_less(*pair) for pair in pairwise(family))
    assert all(new in version for new, version in zip(family, versions, strict=True))
    enough, old = near_enough(table, tolerance, **allowed), dv.analyze(table).total_return
    ranks = [{new: (max(far, enough), change(table, new)) for new, far in version.items()} for version in versions]
    assert outwards(ranks, min(range(3), key=lambda version: abs(targets[version] - old))) in (None, family)


@pytest.mark.parametrize("seed", range(20))
def test_ranking_equals_brute_force(seed):
    check_ranking(seed)


@pytest.mark.parametrize("seed", range(100, 106))
def test_family_equals_brute_force(seed):
    check_family(seed)


@pytest.mark.parametrize("seed", range(12))
def test_a_family_of_trade_offs_equals_brute_force(seed):
    check_family(seed, case_with_trade_offs)


@pytest.mark.parametrize("seed", [1, 2, 4, 24])
def test_a_capped_round_equals_brute_force(seed):
    check_ranking(seed, case_with_a_capped_round)


@pytest.mark.slow
def test_brute_force_at_length():
    for seed in range(200, 280):
        check_ranking(seed)
        check_family(seed + 1000)
        check_family(seed, case_with_trade_offs)
    for seed in range(5, 20):
        check_ranking(seed, case_with_a_capped_round)
        check_family(seed, case_with_a_capped_round)


@pytest.mark.parametrize("step", ["1", "0.25", "0.01", "3", "1/3", "70"])
@pytest.mark.parametrize("digits", [1, 2, 3])
def test_the_allowed_pays_are_the_round_multiples_of_the_step(step, digits):
    step = Fraction(step)
    expected = [steps for steps in range(1, 1500) if significant_digits(steps * step) <= digits]
    assert [steps for steps in range(1, 1500) if is_round(steps * step, digits)] == expected
    allowed = AllowedPays(step, digits)
    assert allowed.steps(np.arange(allowed.at_most(np.array(1499)) + 1)).tolist() == expected


def wanted_with_std(table, game, return_std):
    return constraints_for(table, [0.9], game=game, tolerance=0.01, step=1, digits=2, return_std=return_std)[0]


@pytest.mark.parametrize("game", [*GAMES, dv.TripleDiamond()], ids=lambda game: game.title)
@pytest.mark.parametrize(
    "options", [{}, {"max_win": 900, "bet": 2, "jackpot": dv.Jackpot([0], 7)}], ids=["plain", "capped"]
)
def test_the_searchs_moments_are_those_of_the_analysis(game, options):
    wanted, steps = wanted_with_std(VIDEOPOKER[8].replace(**options), game, (1, 2)), np.array([1.0, 9, 40, 300, 800])
    assert [moment.at(steps) for moment in moments_of(wanted)] == pytest.approx(true_moments(wanted, steps), rel=1e-11)


@pytest.mark.parametrize("max_win", [None, 700])
@pytest.mark.parametrize("return_std", [(5, 9), (13, 14)])
@pytest.mark.parametrize("horizon", [np.inf, 1])
def test_no_table_in_a_box_is_below_its_bound(max_win, return_std, horizon):
    wanted = wanted_with_std(VIDEOPOKER[6].replace(max_win=max_win), GAMES[0], return_std)
    choices, moments, rng = Choices(wanted), moments_of(wanted), np.random.default_rng(1)
    first = rng.integers([0, 0, 10, 90], [2, 6, 70, 170], (40, 4))
    boxes = np.stack([first, first + rng.integers(0, [2, 5, 20, 30], (40, 4))], axis=1)
    checked = 0
    for box, bound in zip(boxes, relaxed(choices, moments, boxes.astype(float), horizon).bound, strict=True):
        steps = choices.allowed.steps(np.array(list(product(*map(range, box[0], box[1] + 1)))))
        fits = np.all([(m.low <= m.at(steps)) & (m.at(steps) <= m.high) for m in moments], axis=0)
        assert bound <= choices.change(steps[fits]).min(initial=np.inf) + 1e-12
        checked += fits.any()
    assert checked


def test_every_true_return_under_a_round_cap_lies_within_its_bounds():
    wanted = wanted_with_std(dv.PayTable(3, [2, 9], max_round_win=20), dv.Cleopatra(free_spins=3), None)
    steps = np.array(list(product([1.0, 2, 5], [6, 9, 14, 20])))
    returns = np.array([true_moments(wanted, own)[0] for own in steps])
    least, most = _bounds(moments_of(wanted)[0].wins, steps, list(zip(steps, returns, strict=True))[::5])
    assert ((least <= returns) & (returns <= most)).all()
    assert (most - least).max() < 0.1
