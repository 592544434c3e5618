"""Ctrl-C in code that cannot pass an exception on."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

_RETRY_SECONDS = 0.05


class _CtrlC(KeyboardInterrupt):
    """If `KeyboardInterrupt` itself passes through an `exec`, as in any import of a dataclass, Python takes it for
    unhandled, and later ends the process by the signal and not with its status."""


@contextmanager
def _on_ctrl_c(action: Callable[[], object]) -> Iterator[None]:
    """Inside the block, Ctrl-C calls the action, unless this process ignores it or this thread never hears of it."""
    before = signal.getsignal(signal.SIGINT)
    if not callable(before) or threading.current_thread() is not threading.main_thread():
        yield
        return
    signal.signal(signal.SIGINT, lambda number, frame: action())
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


@contextmanager
def ctrl_c_always_raised() -> Iterator[None]:
    """For a command: Ctrl-C arrives as a `KeyboardInterrupt`, even from code that drops it or raises another error."""
    pressed, other_hook = threading.Event(), sys.unraisablehook

    def interrupt() -> None:
        pressed.set()
        raise _CtrlC

    def raise_again(dropped: Any) -> None:  # Python drops whatever a finalizer or a callback from C raises
        if isinstance(dropped.exc_value, KeyboardInterrupt):
            threading.Timer(_RETRY_SECONDS, signal.raise_signal, [signal.SIGINT]).start()
        else:
            other_hook(dropped)

    sys.unraisablehook = raise_again
    try:
        with _on_ctrl_c(interrupt):
            yield
    except (ImportError, RuntimeError, SystemError) as error:  # what an interrupted import turns it into
        if pressed.is_set() and type(error).__module__ == "builtins":
            raise _CtrlC from error
        raise
    finally:
        sys.unraisablehook = other_hook
