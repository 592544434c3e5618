"""A rule stated once: its counted distribution against a ball-by-ball count."""

import copy
import math
import random
from dataclasses import asdict, dataclass, replace
from fractions import Fraction
from functools import cache

import pytest

import davinci_math as dv
from tests.davinci import plain

TABLE = dv.PayTable(4, "1,5,55")
FIELDS = ["catches", "marked", "last_ball_caught", "first_ball_caught", "pays", "wheel", "free_spin"]


def counted(game, table, free_spin):
    law = game.spin_law(table, free_spin=free_spin)
    return {
        (catches, multiplier, spins, column, prize): Fraction(weight, law.total)
        for ((catches, multiplier, column, prize), spins), weight in law.weights.items()
    }


def game_of(judge, **members):
    return type("Own", (dv.KenoGame,), {"judge": lambda self, draw: judge(draw), **members})


def random_case(seed):
    """A game whose methods are random functions of a few fields, which they read only now and then; and a table."""
    rng = random.Random(seed)

    def random_method(answers):
        read, salt = rng.sample(FIELDS, rng.randint(0, 4)), rng.random()

        @cache
        def roll(*seen):
            return random.Random(repr((salt, seen))).randrange(1000)

        def method(self, draw):
            seen = []
            for name in read:
                seen.append(getattr(draw, name))
                if roll(*seen) < 200:
                    break
            return answers[roll(*seen) % len(answers)]

        return method

    groups, picks = tuple(rng.randint(1, 3) for _ in range(rng.randint(0, 2))), rng.randint(1, 4)
    drawn = rng.randint(1, 6)
    pool = max(picks + sum(groups), drawn + 6) + rng.randint(0, 3)
    members = {
        "marked_groups": groups,
        "wheel": {"red": 1, "blue": rng.randint(1, 5), "gold": Fraction(1, 3)},
        "max_spins": 5,
        "prize": random_method([0, 0, 0, 2, Fraction(1, 3)]),
        "judge": random_method([(1, 0), (2, 0), (Fraction(3, 2), 1), (0, 2), (5, 0), (1, 1)]),
    }
    if rng.random() < 0.7:
        members["further_balls"] = random_method([0, 0, 1, 2, 3, 6])
    else:
        members["balls_per_mark"] = rng.randint(0, (pool - drawn) // (sum(groups) or 6))
    pays, bonus_pays = ({c: rng.randint(1, 9) for c in range(picks + 1) if rng.random() < 0.6} for _ in range(2))
    if rng.random() < 0.4:
        members["uses_bonus_pays"] = random_method([False, True])
    elif rng.random() < 0.5:
        bonus_pays = None
    unpaid = [catches for catches in range(picks + 1) if catches not in {**pays, **(bonus_pays or {})}]
    jackpot = dv.Jackpot(unpaid[-1:], meter="12.5") if unpaid and rng.random() < 0.5 else None
    table = dv.PayTable(picks, pays, bonus_pays=bonus_pays, jackpot=jackpot, bet=rng.choice([1, "0.4"]))
    return type("Own", (dv.KenoGame,), members)(pool=pool, drawn=drawn), table


def assert_counted_ball_by_ball(seed):
    game, table = random_case(seed)
    for free_spin in (False, True):
        assert counted(game, table, free_spin) == plain.any_rule(game, table, free_spin)
    for pays in ({c: 1 for c in range(table.picks + 1) if c not in table.pays}, {0: 1}):  # the last from known parts
        other = table.replace(jackpot=None, pays=pays)
        assert counted(game, other, False) == plain.any_rule(game, other, False)
    for column in table.pay_columns:  # the same game must not give another table the first one's law
        other, free_spin = table.replace(jackpot=None, **{column: {table.picks: 1}}), column == "bonus_pays"
        assert counted(game, other, free_spin) == plain.any_rule(game, other, free_spin)


@pytest.mark.parametrize("seed", range(40))
def test_a_random_rule_is_counted_as_ball_by_ball(seed):
    assert_counted_ball_by_ball(seed)


@pytest.mark.slow
def test_many_random_rules():
    for seed in range(40, 400):
        assert_counted_ball_by_ball(seed)


@pytest.mark.parametrize("seed", range(40))
def test_a_random_rule_simulates_within_four_standard_errors(seed):
    game, table = random_case(seed)
    laws = [plain.any_rule(game, table, free_spin) for free_spin in (False, True)]
    in_play = laws if any(spins for _, _, spins, *_ in laws[0]) else laws[:1]
    if table.bonus_pays is not None and not any(column == "bonus_pays" for law in in_play for *_, column, _ in law):
        with pytest.raises(dv.InputError, match="never pays"):
            dv.simulate(table, game=game)
        return
    a, seen = dv.analyze(table, game=game), dv.simulate(table, 100_000, seed=seed, game=game)
    assert abs(seen.total_return - a.total_return) <= 4 * a.return_std / math.sqrt(seen.rounds) + 1e-12


def test_stages_agree_with_the_hitting_time_formula():
    class Staged(dv.DaVinci):
        def further_balls(self, draw):
            return 2 * sum(draw.marked) * draw.free_spin

    assert Staged().spin_law(TABLE, free_spin=True) == dv.DaVinci().spin_law(TABLE, free_spin=True)


def matched(draw):
    match draw:
        case dv.Draw(catches=2):
            return 7, 0
        case dv.Draw(_, _, True, _):
            return 3, 0
    return 1, 0


def guarded(draw):
    try:
        return 1 + draw.first_ball_caught, 0
    except Exception:
        return 1, 0


@pytest.mark.parametrize(
    "judge",
    [
        matched,
        guarded,
        cache(lambda draw: (draw.wheel + draw.first_ball_caught, 0)),
        lambda draw: (2 if draw.last_ball_caught is True else 1, 0),
        lambda draw: (2 if draw == dv.Draw(2, (), True, False, wheel=4) else 1, 0),
        lambda draw: ({dv.Draw(2, (), True, False, wheel=1): 9}.get(draw, 1), 0),
        lambda draw: (1 + asdict(draw)["catches"], 0),
        lambda draw: (1 + replace(draw, catches=0).first_ball_caught, 0),
        lambda draw: (1 + repr(draw).count("True"), 0),
        lambda draw: (1 + copy.copy(draw).pays, 0),
        lambda draw: (1 + getattr(draw, "pays", 5), 0),
        lambda draw: [6 // (draw.wheel or 0), False],
    ],
)
def test_however_a_rule_reads_a_draw(judge):
    game = game_of(judge, wheel={1: 1, 4: 2})(pool=9, drawn=4)
    assert counted(game, TABLE, False) == plain.any_rule(game, TABLE, False)


class Doubled(dv.DaVinci):
    def judge(self, draw):
        multiplier, spins = super().judge(draw)
        return 2 * multiplier, spins


def test_an_override_changes_the_exact_odds():
    assert dv.analyze(TABLE, game=Doubled()).total_return == 2 * dv.analyze(TABLE).total_return
    assert Doubled().multipliers().mean() == 2 * dv.DaVinci().multipliers().mean()
    assert Doubled().catches(4) == dv.DaVinci().catches(4)


@pytest.mark.parametrize(
    ("members", "remedy"),
    [
        ({"outcomes": lambda self, picks, free_spin: []}, "state the rule as judge"),
        ({"awards_need_a_win": True}, "spins if draw.pays else 0"),
        ({"awards_need_a_win": False}, "Delete it"),
    ],
)
def test_a_second_way_to_state_a_game_is_refused_and_never_ignored(members, remedy):
    kind = game_of(lambda draw: (1, 0), **members)
    with pytest.raises(dv.InputError, match=remedy):
        kind()
    with pytest.raises(dv.InputError, match=remedy):
        float(dv.analyze(TABLE, game=object.__new__(kind)).total_return)  # as a pickle makes it


def test_a_field_named_prize_is_no_rule():
    @dataclass(frozen=True, kw_only=True)
    class Boosted(dv.KenoGame):
        prize: int = 3

        def judge(self, draw):
            return self.prize, 0

    assert dv.analyze(dv.PayTable(1, [1]), game=Boosted()).total_return == Fraction(3, 4)


def test_a_figure_that_depends_on_the_table_is_refused_without_one():
    class ByCatches(dv.DaVinci):
        def judge(self, draw):
            return 1 + draw.catches, 0

    with pytest.raises(dv.InputError, match="depends on the table"):
        ByCatches().multipliers()
    assert ByCatches().lit_tiles() == dv.DaVinci().lit_tiles()


def test_a_changed_cleopatra_still_needs_a_win():
    class Generous(dv.Cleopatra):
        def judge(self, draw):
            return 1, 12 * (draw.last_ball_caught and not draw.free_spin)

    with pytest.raises(dv.InputError, match=r"spins if draw\.pays else 0"):
        dv.analyze(TABLE, game=Generous())
    assert dv.analyze(TABLE.replace(pays=[1, 1, 1, 1]), game=Generous()).bonus_probability == Fraction(4, 80)


def test_the_awards_of_da_vinci():
    assert dv.DaVinci().spins_awarded().support() == (0, 36)
    assert [spins for spins, _ in dv.DaVinci(plates=1).spins_awarded().items()] == [0, 4]


def test_which_games_see_the_pays():
    only_when_free = game_of(lambda draw: (2 if draw.free_spin and draw.pays else 1, int(not draw.free_spin)))
    games = [dv.DaVinci(), dv.BullsEye(), dv.Cleopatra(), dv.CavemanPlus(), only_when_free()]
    assert [game.sees_pays(4) for game in games] == [False, False, True, True, True]
    assert dv.CavemanPlus().catches(TABLE).mean() > dv.Cleopatra().catches(4).mean() == 1


def test_a_rule_with_too_many_outcomes_is_refused_before_it_is_asked():
    asked = []
    game = game_of(asked.append, marked_groups=(5,) * 12)()
    with pytest.raises(dv.InputError, match="too many outcomes to count: it tells 2,176,782,336 kinds"):
        game.spin_law(TABLE)
    with (
        pytest.warns(dv.OddsWarning, match="not compared"),
        pytest.raises(dv.InputError, match="too large for the sim"),
    ):
        dv.simulate(TABLE, game=game)
    assert not asked


def test_a_field_that_is_seldom_read_is_found_early():
    asked = []

    def judge(draw):
        asked.append(draw)
        return draw.catches if draw.marked[0] == 9 else 1, 0

    with pytest.raises(dv.InputError, match="too many outcomes"):
        game_of(judge, marked_groups=(9,) * 6)().spin_law(TABLE)
    assert len(asked) < 1000


def test_a_rule_that_keeps_a_draw_is_refused():
    kept = []
    with pytest.raises(dv.InputError, match="a draw that it kept"):
        game_of(lambda draw: (kept.append(draw) or kept[0].catches, 0))().spin_law(TABLE)


def test_a_rule_is_not_blamed_for_pays_that_no_table_has():
    game = game_of(lambda draw: ({2: 1, 3: 2, 4: 3}[draw.catches] if draw.pays else 1, 0))()
    assert game.sees_pays(4)
    assert dv.analyze(TABLE, game=game).largest_win == 3 * 55


def test_a_rule_with_too_many_stages_is_refused():
    members = {"marked_groups": (9, 9, 9), "further_balls": lambda self, draw: 3000 * sum(draw.marked)}
    with pytest.raises(dv.InputError, match="too many stages"):
        game_of(lambda draw: (1, 0), **members)(pool=10**5).spin_law(TABLE)


@pytest.mark.parametrize(
    ("judge", "members", "message"),
    [
        (lambda draw: 2, {}, r"Own.judge, given Draw\(marked=\(\), free_spin=False\): it must give the multiplier and"),
        (lambda draw: (1, 0), {"prize": lambda self, draw: -1}, "the prize must be 0 or more"),
        (lambda draw: (-1, 0), {}, "the multiplier must be 0 or more"),
        (lambda draw: (1, 0.5), {}, "the free spins awarded must be a whole number"),
        (lambda draw: (1 // draw.catches, 0), {}, r"catches=0\): it raised ZeroDivisionError"),
        (lambda draw: (draw.wheel, 0), {}, "the game has no wheel"),
        (lambda draw: (draw.wheel, 0), {"wheel": (1, 2)}, "wheel must give"),
        (lambda draw: (random.random(), 0), {}, "gave two answers"),
        (lambda draw: (1, 0), {"marked_groups": 3}, r"marked_groups must list .* as in \(3,\)"),
        (lambda draw: (1, 0), {"further_balls": lambda self, draw: 61}, "would run out of balls"),
        (lambda draw: (1, 0), {"further_balls": lambda self, draw: None}, "further balls must be a whole number"),
        (lambda draw: (1, not draw.free_spin), {"marked_groups": (31,), "balls_per_mark": 2}, "would run out of balls"),
    ],
)
def test_a_faulty_rule(judge, members, message):
    with pytest.raises(dv.InputError, match=message):
        float(dv.analyze(TABLE, game=game_of(judge, **members)()).total_return)


def test_a_default_that_would_have_no_effect_is_refused():
    class Four(dv.DaVinci):
        plates = 4

    with pytest.raises(dv.InputError, match="Four sets plates = 4, which would have no effect"):
        Four()
