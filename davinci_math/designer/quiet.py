"""Keeping HiGHS off standard output. Some releases print debugging lines from C, whatever their options say."""

import contextlib
import ctypes
import os
import re
import sys
import tempfile
import threading
from collections.abc import Iterator

_STDOUT = 1
_SOLVER_LINE = re.compile(rb"Highs\w*::.*\n")
_redirecting = threading.Lock()

if hasattr(os, "register_at_fork"):
    # A child forked in the middle would inherit a held lock and a diverted stream.
    os.register_at_fork(
        before=_redirecting.acquire, after_in_parent=_redirecting.release, after_in_child=_redirecting.release
    )


@contextlib.contextmanager
def solver_silenced() -> Iterator[None]:
    """Hold back what is written to standard output, and afterwards pass on all but the solver's lines."""
    with _redirecting, contextlib.ExitStack() as stack:
        try:
            real = stack.enter_context(open(os.dup(_STDOUT), "wb"))
            held = stack.enter_context(tempfile.TemporaryFile())
        except OSError:  # no standard output, or nowhere to hold it
            held = None
        if held is None:
            yield
            return
        os.dup2(held.fileno(), _STDOUT)
        try:
            yield
        finally:
            _flush_c_streams()
            os.dup2(real.fileno(), _STDOUT)
            held.seek(0)
            real.write(_SOLVER_LINE.sub(b"", held.read()))


def _flush_c_streams() -> None:
    with contextlib.suppress(OSError, AttributeError):
        ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None).fflush(None)
