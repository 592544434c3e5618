"""The traps of numba's cache, each in a fresh process, and the thread runner."""

import signal
import threading
import time

import pytest

from exact_odds import InputError
from exact_odds.threads import Workers, thread_count
from tests.support import run_python

KERNEL = """
from exact_odds.compiling import compiled
from .helper import helper

@compiled
def kernel(x):
    return helper(x)
"""
HELPER = """
import numba
from scratch.constants import STEP

@numba.njit
def helper(x):
    return x + STEP
"""
REPORT = "from scratch.kernel import kernel; print(kernel(1), 'stored' if kernel.stats.cache_hits else 'compiled')"


@pytest.fixture
def package(tmp_path):
    folder = tmp_path / "scratch"
    folder.mkdir()
    for name, source in {"__init__": "", "kernel": KERNEL, "helper": HELPER, "constants": "STEP = 1"}.items():
        (folder / f"{name}.py").write_text(source, encoding="utf-8")
    return folder


def call(package, **env):
    return run_python("-B", "-c", REPORT, cwd=package.parent, env={"NUMBA_CACHE_DIR": "", **env}).stdout.strip()


def test_code_is_reused_until_it_is_damaged_or_stale(package):
    assert call(package) == "2 compiled"
    assert call(package) == "2 stored"
    (stored,) = package.glob("__pycache__/*.nbc")
    code = stored.read_bytes()
    for damaged in (code[: len(code) // 2], code[:2000] + bytes([code[2000] ^ 1]) + code[2001:]):
        stored.write_bytes(damaged)
        assert call(package) == "2 compiled"
    (package / "constants.py").write_text("STEP = 7", encoding="utf-8")
    assert call(package) == "8 compiled"
    assert list(package.glob("__pycache__/*")) == [stored]


def test_no_writable_folder(package):
    blocked = package / "__pycache__"
    blocked.write_bytes(b"")  # nothing can be made inside a file, even by an administrator
    assert call(package, **dict.fromkeys(["HOME", "XDG_CACHE_HOME", "LOCALAPPDATA"], str(blocked))) == "2 compiled"


@pytest.mark.parametrize("threads", [1, 3, None])
def test_ranges_come_back_in_order(threads):
    with Workers(threads) as workers:
        assert list(workers.map_ranges(range, 50, size=3)) == [range(at, min(at + 3, 50)) for at in range(0, 50, 3)]
        assert list(workers.map_ranges(range, 0, size=3)) == []


def test_an_error_in_a_thread_reaches_the_caller():
    with pytest.raises(ZeroDivisionError), Workers(2) as workers:
        list(workers.map_ranges(lambda start, stop: 1 / (start - 5), 10, size=1))


def test_ctrl_c_drops_the_remaining_ranges():
    begun, before = [], threading.active_count()

    def work(start, stop):
        begun.append(start)
        if start == 20:
            signal.raise_signal(signal.SIGINT)
        time.sleep(0.001)

    with pytest.raises(KeyboardInterrupt), Workers(2) as workers:
        list(workers.map_ranges(work, 10_000, size=1))
    assert len(begun) < 50
    assert threading.active_count() <= before


@pytest.mark.parametrize("threads", [0, -1, 1.5, "many", True, 10**6])
def test_bad_thread_counts(threads):
    with pytest.raises(InputError, match="threads must be a whole number from 1"):
        thread_count(threads)
