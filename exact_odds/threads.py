"""Run a function that releases the GIL over index ranges, on several threads.

The threads end with the call, so a process can be forked safely afterwards.
"""

import os
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from types import TracebackType
from typing import Self, TypeVar

from exact_odds.inputs import whole_number

MAX_THREADS = 1024

T = TypeVar("T")


def thread_count(threads: int | None) -> int:
    """Check a `threads=` option. None means one thread for each core that this process may use."""
    if threads is not None:
        return whole_number(threads, "threads", low=1, high=MAX_THREADS)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Workers:
    """Threads that last as long as a `with` block.

    Leaving the block, by Ctrl-C or an error too, drops the ranges not yet begun and waits for those that are running.
    So keep a range's work to a fraction of a second.
    """

    def __init__(self, threads: int | None) -> None:
        self.count = thread_count(threads)
        self._pool = ThreadPoolExecutor(self.count)

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        self._pool.shutdown(cancel_futures=True)

    def map_ranges(self, work: Callable[[int, int], T], total: int, *, size: int) -> Iterator[T]:
        """Yield `work(start, stop)` for the ranges of `size` indices that cover `range(total)`, in order.

        The ranges do not depend on the number of threads. Only a few wait at a time, so memory does not grow with
        `total`.
        """
        waiting: deque[Future[T]] = deque()
        for start in range(0, total, size):
            waiting.append(self._pool.submit(work, start, min(start + size, total)))
            if len(waiting) > 4 * self.count:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
