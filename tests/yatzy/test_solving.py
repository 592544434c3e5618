"""Solving under the conditions of real machines: threads, forks, caches, other processors, little memory, Ctrl-C."""

import multiprocessing
import os
import re
import signal
import textwrap
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

import yatzy_math as ym
from exact_odds.compiling import machine_code
from exact_odds.progress import watched_by
from tests.support import run_python
from tests.yatzy.positions import house_rules, late_card, solved
from yatzy_math.solving import means
from yatzy_math.solving.means import Means
from yatzy_math.space import memory

MIDGAME = {"ones": 2, "twos": 6, "fours": 12, "full_house": 25, "small_straight": 0, "chance": 21}


def fresh_score(threads=None):
    return ym.solve("yacht", threads=threads, cache=False).expected_score


@pytest.fixture
def cache_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("EXACT_ODDS_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def solves(monkeypatch):
    """A list that gains the root card of each solve that does not come from the cache."""
    calls, solve = [], Means._solve
    monkeypatch.setattr(Means, "_solve", lambda table: calls.append(dict(table.states.root)) or solve(table))
    return calls


def test_any_threads_give_the_same_bits():
    def results(threads):
        solution = ym.solve("yacht", threads=threads, cache=False)
        targets = ym.solve_targets("yacht", card=MIDGAME, threads=threads)
        exact = ym.exact_expected_score("yacht", card=MIDGAME, threads=threads)
        return solution.expected_score, solution.distribution(MIDGAME), targets.chance(200), exact

    with ThreadPoolExecutor(4) as pool:
        first, *others = pool.map(results, [1, 2, 3, 7])
    assert others == [first] * 3


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_after_a_fork():
    expected = fresh_score()
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(fresh_score, [2, 2]).get(timeout=120) == [expected] * 2


@pytest.mark.skipif(os.name != "posix", reason="needs mprotect")
@pytest.mark.parametrize("kernels", ["means", pytest.param("all", marks=pytest.mark.slow)])
def test_kernels_stay_within_their_arrays(kernels):
    assert "within bounds" in run_python("-m", "tests.yatzy.fenced", kernels).stdout


def test_the_cache_is_used_unless_declined(cache_folder, solves):
    expected = fresh_score()
    assert not cache_folder.exists()
    assert [ym.solve("yacht").expected_score, ym.solve("yacht").expected_score] == [expected] * 2
    assert len(solves) == 2
    fresh_score()
    assert len(solves) == 3


def test_the_cache_tells_rules_apart_by_content(cache_folder, tmp_path):
    def score(bonus):
        return ym.solve(house_rules(tmp_path, f'extends = "yacht"\nupper_bonus = {bonus}')).expected_score

    assert score(35) < score(36)


@pytest.mark.parametrize("change", ["dice = 4", "faces = 7", "rolls = 4"])
def test_the_cache_tells_lattices_apart(change, cache_folder, tmp_path):
    def score(line):
        return ym.solve(house_rules(tmp_path, f"{line}\nboxes.pair = {{ alike = [2], points = 10 }}")).expected_score

    assert score("") != score(change)


def test_a_late_maxi_card_does_not_wait_for_the_whole_game(cache_folder, solves):
    solution, card = ym.solve("maxi"), ym.Card(late_card("maxi", "ones", "tower", "chance"), rules="maxi")
    assert "maxi" in repr(solution)
    best = solution.advise(card, "225555", rolls_left=0)[0]
    assert (best.box, best.value) == ("tower", solution.value(card.score("tower", "225555")))
    assert solves == [dict(card)]
    assert not cache_folder.exists()


def test_a_long_game_is_stored_in_parts_and_read_as_needed(cache_folder, solves, monkeypatch):
    late, early = late_card("yacht", "ones", "chance"), {"ones": 3}
    expected = {name: solved("yacht").value(card) for name, card in (("late", late), ("early", early))}
    monkeypatch.setattr(means, "_QUICK", 462 * 2**8)
    monkeypatch.setattr(means, "_PART", 5000)
    monkeypatch.setenv("EXACT_ODDS_CACHE", str(cache_folder / "parts"))
    solves.clear()
    assert ym.solve("yacht", cache=False).value(early) == expected["early"]
    solution = ym.solve("yacht")
    assert {"late": solution.value(late), "early": solution.value(early)} == expected
    assert solves == [early, late, {}]

    read, load = [], means.disk.load
    monkeypatch.setattr(means.disk, "load", lambda kind, key: read.append(key) or load(kind, key))
    assert ym.solve("yacht").value(late) == expected["late"]
    assert len(set(read)) == 2 < len(list((cache_folder / "parts").iterdir()))
    assert len(solves) == 3
    means.disk._path(means._FORMAT, read[-1]).unlink()
    assert ym.solve("yacht").value(late) == expected["late"]
    assert len(solves) == 4


@pytest.mark.parametrize("damage", [lambda old: b"", lambda old: old[:-8], lambda old: old[:99] + b"\xff" + old[100:]])
def test_a_damaged_cache_is_mended(damage, cache_folder, solves):
    expected = ym.solve("yacht").expected_score
    (entry,) = cache_folder.iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert [ym.solve("yacht").expected_score, ym.solve("yacht").expected_score] == [expected] * 2
    assert len(solves) == 2


@pytest.mark.parametrize("writer", ["another release", "other rules"])
def test_a_foreign_cache_is_not_believed(writer, cache_folder, monkeypatch, solves):
    expected = ym.solve("yacht").expected_score
    (entry,) = cache_folder.iterdir()
    entry.unlink()
    with monkeypatch.context() as patch:
        if writer == "another release":
            patch.setattr(means, "__version__", "0.1")
        ym.solve(ym.RULES["yacht"].replace(upper_bonus=35 if writer == "another release" else 36))
    next(cache_folder.iterdir()).rename(entry)
    assert ym.solve("yacht").expected_score == expected
    assert len(solves) == 3


def test_a_home_that_cannot_be_written(tmp_path):
    home = tmp_path / "home"
    home.write_bytes(b"")  # nothing can be made inside a file, even by an administrator
    env = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "LOCALAPPDATA"], str(home)) | {"EXACT_ODDS_CACHE": ""}
    result = run_python("-m", "yatzy_math", "solve", "--rules", "yacht", env=env)
    assert f"{solved('yacht').expected_score:.10f}" in result.stdout


def test_warm_advice_loads_no_heavy_library():
    ym.solve()
    result = run_python("-X", "importtime", "-m", "yatzy_math", "advise", "--dice", "13356")
    assert "keep 33" in result.stdout
    assert not re.search(r"\| +(llvmlite|pandas|scipy|sympy|matplotlib)$", result.stderr, re.MULTILINE)
    assert re.search(r"\| +numpy$", result.stderr, re.MULTILINE)


FIGURES = """[
    ym.solve("yacht", cache=False).expected_score,
    ym.solve().distribution(card).items(),
    ym.solve_targets(card=card).chance(200),
    ym.exact_expected_score(card=card).as_ratio(),
    ym.simulate(games=99, seed=1, card=card).scores.tolist(),
]"""


@pytest.mark.parametrize("processor", ["generic", pytest.param("haswell", marks=pytest.mark.slow)])
def test_another_processor_gives_the_same_bits(processor):
    if processor == "haswell" and "+avx2" not in machine_code.processor()[1]:
        pytest.skip("needs AVX2")
    card = late_card("yatzy13", "fours", "sixes", "full_house", "chance")
    other = f"from exact_odds.compiling import machine_code; machine_code.processor = lambda: ({processor!r}, '')"
    program = f"{other}; import yatzy_math as ym; card = {card}; print({FIGURES})"
    assert run_python("-c", program).stdout.strip() == str(eval(FIGURES))


@pytest.mark.slow
def test_every_kernel_compiles_for_arm_and_calls_no_library():
    program = """
        import re
        from llvmlite import binding
        import davinci_math as dv, yatzy_math as ym
        from exact_odds.compiling import machine_code
        from tests.yatzy.fenced import LEFT_OUT, figures

        listings, compile_here = [], machine_code._compile
        machine_code._compile = lambda text: listings.append(text) or compile_here(text)
        figures(ym.RULES["yahtzee"].replace(remove=LEFT_OUT)), dv.simulate(dv.PayTable(4, [1, 5, 55]), 9)
        binding.initialize_all_targets(), binding.initialize_all_asmprinters()
        arm = binding.Target.from_triple("aarch64-unknown-linux-gnu").create_target_machine(jit=True)
        code = "".join(arm.emit_assembly(binding.parse_assembly(text)) for text in listings)
        print(len(listings) > 20, "fmaxnm" in code, re.findall(r"\\bbl\\s+(\\w+)", code))
    """
    assert run_python("-c", textwrap.dedent(program)).stdout == "True True []\n"


LONG_SOLVES = {
    "mean": lambda: ym.solve("scandinavian", cache=False),
    "distribution": lambda: solved("yatzy13").distribution({"ones": 1}),
    "exact": lambda: ym.exact_expected_score("scandinavian"),
    "targets": lambda: ym.solve_targets("yatzy13", up_to=150),
}


@pytest.mark.parametrize("work", LONG_SOLVES.values(), ids=LONG_SOLVES)
def test_ctrl_c_stops_a_solve(work):
    solved("yatzy13")
    shares, before = [], threading.active_count()

    @contextmanager
    def watcher(description, total):
        yield lambda done: (shares.append(done / total), signal.raise_signal(signal.SIGINT))

    with pytest.raises(KeyboardInterrupt), watched_by(watcher):
        work()
    assert 0 < sum(shares) < 0.1
    assert threading.active_count() <= before


def test_progress_adds_up():
    shares = []

    @contextmanager
    def watcher(description, total):
        yield lambda done: shares.append(done / total)

    with watched_by(watcher):
        ym.solve_targets(card=MIDGAME)
    assert len(shares) > 7
    assert sum(shares) == pytest.approx(1)


def test_too_little_memory_is_refused_with_an_option_that_fits(monkeypatch):
    monkeypatch.setattr(memory, "free_memory", lambda: 235_000_000)
    with pytest.raises(ym.InputError, match=r"would need \d+ MB of memory, but 235 MB is free\. up_to=\d+") as refusal:
        ym.solve_targets("yacht")
    up_to = int(re.search(r"up_to=(\d+)", str(refusal.value))[1])
    assert 0.99 < ym.solve_targets("yacht", up_to=up_to).chance(up_to) <= 1

    solution, finished = solved("yahtzee"), late_card("yahtzee", five_of_a_kind=50)
    for work, remedy in [
        (lambda: solution.distribution({"twos": 2}), "card="),
        (lambda: ym.exact_expected_score("maxi"), "card="),
        (lambda: solution.advise_to_win({}, "12345", opponents=[finished]), "Play for the mean"),
    ]:
        with pytest.raises(ym.InputError, match=f"would need.*{remedy}"):
            work()


def test_too_little_memory_for_the_means_names_a_card_that_fits(monkeypatch, cache_folder):
    monkeypatch.setattr(memory, "free_memory", lambda: 150_000_000)
    with pytest.raises(ym.InputError, match=r"maxi would need \d+ MB.* A card with 5 of the 20 boxes filled would fit"):
        ym.solve("maxi").value()
    assert ym.solve("maxi").value(late_card("maxi", "chance")) > 0


def test_free_memory_is_known():
    assert 10**7 < memory.free_memory() < 10**15
