"""Keeps numpy's matrix products on the calling thread.

We make thousands of small products. BLAS would share each among threads, and on a busy machine each then waits for a
free core, so that a distribution takes ten times as long.
"""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

from threadpoolctl import ThreadpoolController

_controller = cache(ThreadpoolController)
_in_force = threading.Lock()


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """Limit BLAS to one thread for a while. The limit is the whole process's, so only one caller sets and lifts it."""
    with ExitStack() as stack:
        if _in_force.acquire(blocking=False):
            stack.callback(_in_force.release)
            stack.enter_context(_controller().limit(limits=1, user_api="blas"))
        yield
