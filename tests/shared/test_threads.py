"""The thread runner."""

import signal
import threading
import time

import pytest

from exact_odds import InputError
from exact_odds.threads import Workers, thread_count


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
