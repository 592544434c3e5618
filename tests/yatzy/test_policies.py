"""`evaluate` and `simulate`."""

import pickle
import signal
import threading
from collections import Counter
from contextlib import contextmanager

import numpy as np
import pytest
from scipy.stats import chisquare

import yatzy_math as ym
from exact_odds.progress import watched_by
from tests.yatzy import plain_policies
from tests.yatzy.plain import PlainSolver
from tests.yatzy.positions import house_rules, late_card, solved
from tests.yatzy.short_games import each_short_game, late_maxi

LATE = late_card("yatzy13", "fives", "full_house", "chance")
FINISHED = late_card("yatzy13")


def rows_of(positions):
    names = "filled", "upper", "armed", "dice", "rolls_left", "points"
    return zip(*(getattr(positions, name).tolist() for name in names), strict=True)


def whimsical(positions):
    return [plain_policies.whim(*row) for row in rows_of(positions)]


def greedy(positions):
    return 2**positions.rules.dice + positions.points.argmax(axis=1)


def best(positions):
    arrays = positions.filled, positions.upper, positions.dice, positions.rolls_left, positions.armed
    return solved(positions.rules).best_moves(*arrays)


def assert_follows(scores, final):
    """A chi-square test, with the rare scores in one class."""
    seen = Counter(scores.tolist())
    assert seen.keys() <= final.keys()
    common = [score for score, chance in final.items() if chance * len(scores) > 10][1:]
    observed, expected = [seen[score] for score in common], [float(final[score]) * len(scores) for score in common]
    if common:
        assert chisquare(*([*counts, len(scores) - sum(counts)] for counts in (observed, expected))).pvalue > 1e-4


@each_short_game
def test_any_policy_against_fractions(rules, plain, card):
    asked, reached = [], set()

    def policy(positions):
        asked.extend(map(repr, rows_of(positions)))
        return whimsical(positions)

    def choose(filled, upper, armed, dice, rolls_left, points):
        reached.add(repr((filled, upper, armed, list(dice), rolls_left, points)))
        return plain_policies.whim(filled, upper, armed, dice, rolls_left, points)

    means, final = Counter(), Counter()
    for pairs, chance in plain_policies.final_cards(plain, card, plain_policies.by_numbers(plain, choose)).items():
        total = plain.total(dict(pairs))
        final[total] += chance
        for box, points in (*pairs, ("upper_bonus", total - sum(dict(pairs).values()))):
            means[box] += chance * points
    evaluation = ym.evaluate(policy, rules, card=card)
    assert set(asked) == reached
    assert evaluation.expected_score == pytest.approx(means.total(), abs=1e-11)
    assert evaluation.loss == pytest.approx(PlainSolver(plain).value(card) - means.total(), abs=1e-11)
    assert evaluation.box_means == pytest.approx({box: means[box] for box in evaluation.box_means}, abs=1e-11)
    assert_follows(ym.simulate(rules, 2000, seed=1, policy=whimsical, card=card).scores, final)


@each_short_game
def test_the_best_play(rules, plain, card):
    solution = solved(rules)
    evaluation = ym.evaluate(best, rules, card=card)
    assert evaluation.expected_score == pytest.approx(solution.value(card), abs=1e-11)
    assert dict(evaluation.box_means) == pytest.approx(solution.box_statistics(card)["mean"].to_dict(), abs=1e-11)
    assert 0 <= evaluation.loss < 1e-11
    scores = ym.simulate(rules, 50_000, seed=2, card=card).scores
    assert_follows(scores, dict(solution.distribution(card).items()))
    np.testing.assert_array_equal(ym.simulate(rules, 500, seed=2, policy=best, card=card).scores, scores[:500])


@pytest.mark.slow
def test_whole_games_of_the_best_play():
    assert ym.evaluate(best, "yacht").expected_score == pytest.approx(solved("yacht").expected_score, abs=1e-10)
    for rules, card in (("yahtzee", {}), ("maxi", late_maxi(*ym.RULES["maxi"].boxes[5:13]))):
        final = solved(rules).distribution(card)
        assert_follows(ym.simulate(rules, 300_000, seed=3, card=card).scores, dict(final.items()))


def test_a_seed_gives_the_same_games_whatever_the_threads_and_the_blocks(monkeypatch):
    scores = ym.simulate(games=40_000, seed=4, card=LATE, threads=1).scores
    np.testing.assert_array_equal(ym.simulate(games=40_000, seed=4, card=LATE, threads=3).scores, scores)
    np.testing.assert_array_equal(ym.simulate(games=20_000, seed=4, card=LATE, policy=best).scores, scores[:20_000])
    monkeypatch.setattr("yatzy_math.policies.simulation._BEST_PLAY_GAMES", 300)
    np.testing.assert_array_equal(ym.simulate(games=1000, seed=4, card=LATE).scores, scores[:1000])
    other = ym.simulate(games=40_000, seed=5, card=LATE).scores
    assert abs(np.corrcoef(scores, other)[0, 1]) < 0.02
    assert abs(np.corrcoef(scores[1:], scores[:-1])[0, 1]) < 0.02


def test_what_a_simulation_reports():
    seen = ym.simulate("yatzy13", 400, card=LATE)
    again = pickle.loads(pickle.dumps(ym.simulate("yatzy13", 4e2, card=LATE, seed=seen.seed)))
    np.testing.assert_array_equal(again.scores, seen.scores)
    assert seen.seed != ym.simulate(games=1, card=LATE).seed
    assert (seen.games, seen.card, seen.scores.flags.writeable) == (400, ym.Card(LATE), False)
    assert seen.mean == pytest.approx(seen.distribution().mean())
    assert seen.standard_error == pytest.approx(seen.distribution().std() / 399**0.5)
    assert ym.simulate(games=1, card=LATE).standard_error == np.inf


def test_a_finished_card():
    total = ym.Card(FINISHED).total
    assert ym.evaluate(greedy, card=FINISHED).expected_score == total
    for policy in (None, greedy):
        assert ym.simulate(games=2, card=FINISHED, policy=policy).scores.tolist() == [total, total]


@pytest.fixture(params=["evaluate", "simulate"])
def run(request):
    def run(policy, rules="yatzy13", card=LATE):
        if request.param == "evaluate":
            return ym.evaluate(policy, rules, card=card).expected_score
        return ym.simulate(rules, 20_000, seed=6, policy=policy, card=card).mean

    return run


def test_a_policy_gets_bounded_arrays_of_its_own_in_the_calling_thread(run):
    def spoiler(positions):
        assert threading.current_thread() is threading.main_thread()
        assert 0 < len(positions) <= 2**14
        for name in ("filled", "upper", "armed", "dice", "rolls_left"):
            getattr(positions, name)[:] = 99
        return greedy(positions).astype(float)

    card = late_card("yatzy13", *ym.RULES["yatzy13"].boxes[:6])
    assert run(spoiler, card=card) == run(greedy, card=card)


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        (31, "rolls_left=2: it keeps all dice"),
        (0, "rolls_left=0: it keeps dice, but no roll is left"),
        (32, r"ones is already filled. The moves that score there are 36 \(fives\), 40 \(full_house\), 44 \(chance\)"),
        *((move, "whole numbers from 0 to 44") for move in (-1, 45, 36.5, np.nan, np.inf, 2**32 + 36)),
    ],
)
def test_an_illegal_move_is_refused_with_its_position(run, move, cause):
    def policy(positions):
        keeps = np.where(positions.rolls_left, 0, greedy(positions))
        return np.where((positions.dice == [1, 2, 2, 5, 6]).all(axis=1), move, keeps)

    with pytest.raises(ym.InputError, match=f"move {move} .* filled=3823, upper=48, armed=False, dice=12256.*{cause}"):
        run(policy)


def test_an_open_box_that_the_rules_bar(run, tmp_path):
    def chance_first(positions):
        return np.where(positions.filled >> 12, greedy(positions), 44)

    with pytest.raises(ym.InputError, match=r"dice=22222.*cannot go in chance, since the joker is forced"):
        run(chance_first, "yahtzee", late_card("yahtzee", "twos", "chance"))
    with pytest.raises(ym.InputError, match="filled in order"):
        run(chance_first, house_rules(tmp_path, 'extends = "yatzy13"\nin_order = true'), {})


@pytest.mark.parametrize(
    "policy",
    [lambda _: None, lambda _: 44, lambda _: "chance", lambda p: p.points, lambda p: p.armed, lambda p: [44], "greedy"],
)
def test_an_answer_that_is_not_moves(run, policy):
    with pytest.raises(ym.InputError, match="policy"):
        run(policy)


@pytest.mark.parametrize("options", [{"games": 0}, {"games": 2.5}, {"seed": -1}, {"threads": 0}, {"card": "ones=7"}])
def test_bad_options(options):
    with pytest.raises(ym.InputError, match=r"must be|cannot hold"):
        ym.simulate(**options)


def test_what_cannot_fit_is_refused(monkeypatch):
    monkeypatch.setattr("yatzy_math.space.memory.free_memory", lambda: 250_000_000)
    with pytest.raises(ym.InputError, match="the scores of 100,000,000 games would need"):
        ym.simulate(games=1e8)
    with pytest.raises(ym.InputError, match=r"evaluating a policy in maxi would need .* boxes filled would fit"):
        ym.evaluate(greedy, "maxi")


@pytest.mark.parametrize(
    "work",
    [
        lambda: ym.simulate(games=30_000, card=LATE),
        lambda: ym.simulate(games=30_000, card=LATE, policy=greedy),
        lambda: ym.evaluate(greedy, card=LATE),
    ],
)
def test_progress_and_ctrl_c(work):
    solved("yatzy13")
    shares = []

    @contextmanager
    def watcher(description, total):
        yield lambda done: shares.append(done / total)

    @contextmanager
    def impatient(description, total):
        yield lambda done: signal.raise_signal(signal.SIGINT)

    with watched_by(watcher):
        work()
    assert len(shares) >= 3
    assert sum(shares) == pytest.approx(1)
    threads = threading.active_count()
    with watched_by(impatient), pytest.raises(KeyboardInterrupt):
        work()
    assert threading.active_count() <= threads
