"""Progress on stderr, for work that turns out to take a while: bars in a terminal, plain lines in a log."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from exact_odds.progress import Advance
from exact_odds.text import printable

QUIET_SECONDS = 0.8
_BAR_SECONDS = 0.1
_LINE_SECONDS = 5.0


@dataclass(eq=False)
class _Task:
    description: str
    total: float | None
    done: float = 0

    def __str__(self) -> str:
        return f"{self.description}: {min(self.done / self.total, 1):.0%}" if self.total else f"{self.description}..."


class ProgressDisplay:
    """Shows the running tasks from a thread of its own, so that a long step never hides them."""

    def __init__(self) -> None:
        self._tasks: list[_Task] = []
        self._lock = threading.Lock()

    @contextmanager
    def watch(self, description: str, total: float | None) -> Iterator[Advance]:
        task = _Task(printable(description), total)

        def advance(done: float) -> None:
            with self._lock:
                task.done += done

        finished = threading.Event()
        painter = None if self._tasks else threading.Thread(target=self._paint, args=(finished,), daemon=True)
        self._tasks.append(task)
        if painter:
            painter.start()
        try:
            yield advance
        finally:
            self._tasks.remove(task)
            finished.set()
            if painter:
                painter.join()

    def _paint(self, finished: threading.Event) -> None:
        if finished.wait(QUIET_SECONDS):
            return
        if sys.stderr.isatty():
            self._paint_bars(finished)
            return
        while not finished.is_set():
            if line := "; ".join(map(str, self._tasks[:])):
                print(line, file=sys.stderr, flush=True)
            finished.wait(_LINE_SECONDS)

    def _paint_bars(self, finished: threading.Event) -> None:
        from rich.console import Console
        from rich.live import Live
        from rich.progress_bar import ProgressBar
        from rich.table import Table
        from rich.text import Text

        start = time.monotonic() - QUIET_SECONDS
        with Live(console=Console(stderr=True), transient=True, auto_refresh=False, redirect_stdout=False) as live:
            while not finished.is_set():
                bars = Table.grid(padding=(0, 1))
                for row, task in enumerate(self._tasks[:]):
                    elapsed = "" if row else f"{time.monotonic() - start:.0f} s"
                    bars.add_row(Text(str(task)), ProgressBar(task.total, task.done, width=24), elapsed)
                live.update(bars, refresh=True)
                finished.wait(_BAR_SECONDS)
