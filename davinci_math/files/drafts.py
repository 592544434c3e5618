"""A pay table whose cells have been found, but not yet read as amounts."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from davinci_math.files.log import Log
from davinci_math.files.numerals import Style, numeral
from exact_odds.inputs import shown


class Entry(NamedTuple):
    """A cell and where it stands: `D7`, or a path in JSON."""

    cell: str
    address: str

    def in_unit(self, unit: str | None) -> "Entry":
        """The entry with the unit that its heading names, if it is a bare number."""
        found = numeral(self.cell) if unit else None
        if found is None or found.unit or found.style or found.has_footnote:
            return self
        return Entry(type(self.cell)(f"{self.cell} {unit}"), self.address)


@dataclass(slots=True)
class Draft:
    """One table's cells. Its pays are `pays`, by catch, or the pay list in `listed`. `log` names its sheet.

    `style` and `unit` are what headings or notes say of pays that are bare numbers.
    """

    log: Log
    picks: int | None = None
    cells: str = ""
    pays: dict[int, Entry] = field(default_factory=dict)
    listed: Entry | None = None
    bet: Entry | None = None
    max_win: Entry | None = None
    claim: Entry | None = None
    name: str | None = None
    style: Style | None = None
    unit: str | None = None

    def add_pay(self, catches: int, entry: Entry) -> None:
        """Give a catch its pay. A second, different pay is a fault."""
        first = self.pays.setdefault(catches, entry)
        if first is entry:
            return
        both = _both(first.address, entry.address)
        if first.cell == entry.cell:
            self.log.notice(entry.address, f"{both} both give the pay for {catches} catches. It was counted once.")
        else:
            self.log.fault(
                entry.address,
                f"{both} give two pays for {catches} catches, {shown(first.cell)} and {shown(entry.cell)}. "
                "Correct one, or give each table a name of its own.",
            )

    def state(self, what: str, entry: Entry) -> None:
        """Set `bet`, `max_win` or `claim`. A second, different value is a fault."""
        first: Entry | None = getattr(self, what)
        if first is None:
            setattr(self, what, entry)
        elif first.cell != entry.cell:
            self.log.fault(
                entry.address,
                f"{_both(first.address, entry.address)} give one table two values for its {what.replace('_', ' ')}, "
                f"{shown(first.cell)} and {shown(entry.cell)}. Keep one.",
            )


def _both(first: str, second: str) -> str:
    one, other = (re.fullmatch(r"([A-Z]+)(\d+)", place) for place in (first, second))
    if one and other and one[1] == other[1]:
        return f"rows {one[2]} and {other[2]}"
    return f"{first} and {second}"
