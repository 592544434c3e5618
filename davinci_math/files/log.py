"""What reading a file has to tell: faults, notices and assumptions."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NoReturn

from davinci_math.files.cells import Sheet
from davinci_math.source import Quote, Source
from exact_odds.errors import InputError
from exact_odds.inputs import shown
from exact_odds.text import printable

_MOST_SHOWN = 100
_MOST_FAULTS = 1000
_MOST_WARNINGS = 10
_REMEDY = "If it changes the bet or the pays, write them out, or give its role with headings= (--heading WORD=ROLE)."


@dataclass
class Log:
    """Faults refuse the file, all at once. Notices and `warnings` of unread text become warnings.

    Each is a dict used as an ordered set. `on(sheet)` gives a log that shares them and names that sheet.
    """

    file: str
    sheet: str | None = None
    is_text: bool = False
    faults: dict[str, None] = field(default_factory=dict)
    notices: dict[str, None] = field(default_factory=dict)
    assumptions: dict[str, None] = field(default_factory=dict)
    warnings: dict[str, None] = field(default_factory=dict)

    def on(self, sheet: Sheet) -> "Log":
        is_text = sheet.separator is not None
        return Log(self.file, sheet.name, is_text, self.faults, self.notices, self.assumptions, self.warnings)

    def fault(self, cells: str, message: str) -> None:
        self.faults[self.placed(cells, message)] = None
        if len(self.faults) >= _MOST_FAULTS:
            self.refuse_if_faulty()

    def notice(self, cells: str, message: str) -> None:
        if len(self.notices) < _MOST_SHOWN:
            self.notices[self.placed(cells, message)] = None
        else:
            self.notices[printable(f"{self.file}: there are more notices than these {_MOST_SHOWN}.")] = None

    def unread(self, quotes: Iterable[Quote]) -> None:
        """Warn of text that was not read, and may matter."""
        for quote in quotes:
            if len(self.warnings) >= _MOST_WARNINGS:
                self.warnings[printable(f"{self.file}: more was not read. `validate` lists it all.")] = None
                return
            self.warnings[self.placed(quote.cell, f"{shown(str(quote.text))} was not read. {_REMEDY}")] = None

    def assume(self, sentence: str) -> None:
        if sentence not in self.assumptions and len(self.assumptions) < _MOST_SHOWN:
            self.assumptions[printable(sentence)] = None

    def refuse_if_faulty(self, unread: Sequence[Quote] = ()) -> None:
        """Raise one `InputError` that lists the faults, if there are any."""
        faults = list(self.faults)
        if len(faults) > 1:
            count = f"{'at least ' if len(faults) >= _MOST_FAULTS else ''}{len(faults):,} faults"
            cut = f"; the first {_MOST_SHOWN}" if len(faults) > _MOST_SHOWN else ""
            faults = [printable(f"{self.file} has {count}{cut}:"), *faults[:_MOST_SHOWN]]
        if faults:
            self.refuse("\n  ".join(faults), unread)

    def refuse(self, message: str, unread: Sequence[Quote]) -> NoReturn:
        """Raise the message. Words that were not understood may be the very ones that need a role."""
        lines = [f"Not understood, in {quote.cell}: {shown(str(quote.text))}" for quote in unread]
        is_about_words = "are picked" in message or "no pay table" in message or "understood" in message
        raise InputError("\n  ".join([message, *(lines + list(self.notices)[:5] if is_about_words else [])]))

    def placed(self, cells: str, message: str) -> str:
        """The message behind its place in the file."""
        place = Source(file=self.file, sheet=self.sheet).place(cells)
        # An editor shows no column letters.
        row = re.fullmatch(r"[A-Z]+(\d+)", cells) if self.is_text else None
        return printable(f"{place}{f' (row {row[1]})' if row else ''}: {message}")
