"""What reading a file has to tell: its faults, and what it says besides its tables."""

import re
import shlex
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from davinci_math.files.cells import Sheet
from davinci_math.layout import Role, Statement
from davinci_math.source import Quote, Source
from exact_odds.errors import InputError
from exact_odds.inputs import shown
from exact_odds.text import printable

T = TypeVar("T")

_MOST_SHOWN = 100
_MOST_FAULTS = 1000


@dataclass
class Notes:
    """A sheet's text beside its tables. A statement is `unused` until it takes effect, and unread if it never does."""

    titles: list[Quote] = field(default_factory=list)
    unread: list[Quote] = field(default_factory=list)
    skipped: list[Quote] = field(default_factory=list)
    unused: dict[tuple[str, Role], Quote] = field(default_factory=dict)


@dataclass
class Log:
    """`faults` refuse the file, all at once, and `notices` become warnings. Each is a dict used as an ordered set."""

    file: str
    sheet: str | None = None
    is_text: bool = False
    faults: dict[str, None] = field(default_factory=dict)
    notices: dict[str, None] = field(default_factory=dict)
    assumptions: dict[str, None] = field(default_factory=dict)
    by_sheet: dict[str | None, Notes] = field(default_factory=lambda: defaultdict(Notes))

    def on(self, sheet: Sheet) -> "Log":
        """The same log, with places on that sheet."""
        return replace(self, sheet=sheet.name, is_text=sheet.separator is not None)

    @property
    def notes(self) -> Notes:
        return self.by_sheet[self.sheet]

    def use(self, said: Statement) -> None:
        self.by_sheet[said.sheet].unused.pop((said.cell, said.role), None)

    def fault(self, cells: str, message: str) -> None:
        self.faults[self.placed(cells, message)] = None
        if len(self.faults) >= _MOST_FAULTS:
            self.refuse_if_faulty()

    def attempt(self, cells: str, read: Callable[..., T], *arguments: Any) -> T | None:
        """What `read` gives; or None, if it finds a fault in those cells."""
        try:
            return read(*arguments)
        except InputError as error:
            self.fault(cells, str(error))
            return None

    def notice(self, cells: str, message: str) -> None:
        if len(self.notices) >= _MOST_SHOWN:
            cells, message = "", f"there are more notices than these {_MOST_SHOWN}."
        self.notices[self.placed(cells, message)] = None

    def assume(self, sentence: str) -> None:
        self.assumptions[sentence] = None

    def refuse_if_faulty(self) -> None:
        """Raise one `InputError` that lists the faults. Where a role is lacking, it quotes what may have it."""
        if not self.faults:
            return
        lines = list(self.faults)[:_MOST_SHOWN]
        if len(lines) > 1:
            count = f"{'at least ' if len(self.faults) >= _MOST_FAULTS else ''}{len(self.faults):,} faults"
            cut = f"; the first {_MOST_SHOWN}" if len(self.faults) > _MOST_SHOWN else ""
            lines.insert(0, printable(f"{self.file} has {count}{cut}:"))
        if any("WORD=" in line and "not known" not in line for line in lines):
            texts = [quote for notes in self.by_sheet.values() for quote in (*notes.unread, *notes.titles)]
            lines += [f"Not understood, in {printable(quote.cell)}: {shown(quote.text)}" for quote in texts[:5]]
            lines += list(self.notices)[:5]
        raise InputError("\n  ".join(lines))

    def placed(self, cells: str, message: str) -> str:
        """The message behind its place. An editor shows no column letters, so a cell of a text has its row too."""
        place = Source(file=self.file, sheet=self.sheet).place(cells)
        row = re.fullmatch(r"[A-Z]+(\d+)", cells) if self.is_text else None
        return printable(f"{place}{f' (row {row[1]})' if row else ''}: {message}")


def heading_option(word: str, role: str) -> str:
    """The flag that gives a word its role, ready to paste into a shell."""
    return f"--heading {shlex.quote(f'{word}={role}')}"
