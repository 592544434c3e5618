"""How long work reports its progress. The library stays silent unless a command is watching."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
Advance = Callable[[float], None]
Watcher = Callable[[str, float | None], AbstractContextManager[Advance]]

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


def task(description: str, total: float | None = None) -> AbstractContextManager[Advance]:
    """`with task("Solving", 100) as advance:`, then `advance(done)` from any thread. No total means unknown."""
    watcher = _watcher.get()
    return watcher(description, total) if watcher else nullcontext(lambda done: None)


def tracked(items: Sequence[T], description: str) -> Iterator[T]:
    """The items, as a task that advances by one after each."""
    with task(description, len(items)) as advance:
        for item in items:
            yield item
            advance(1)


@contextmanager
def watched_by(watcher: Watcher) -> Iterator[None]:
    """Hand every task that starts inside to the watcher."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)
