"""What a validation has to say. Findings that call for the same action share a code."""

from dataclasses import dataclass, replace

from davinci_math.pay_table import PayColumn, PayTable
from exact_odds.frozen import FrozenDict

CODES = FrozenDict(
    {
        "claim-wrong": "error",
        "claim-missing": "error",
        "table-unplayable": "error",
        "return-too-high": "error",
        "return-too-low": "error",
        "top-award-too-rare": "error",
        "text-unread": "warning",
        "figure-not-checked": "warning",
        "pay-stands-out": "warning",
        "table-changed": "warning",
        "claim-not-checked": "note",
        "claim-close": "note",
        "title": "note",
        "cells-skipped": "note",
        "remark": "note",
    }
)
"""The level of each code. An error is something false, and a warning a question that a person must answer."""
_HOW_TO_ACCEPT = {
    "text-unread": " If it changes nothing, say so with --accept text-unread.",
    "figure-not-checked": " If that will do, say so with --accept figure-not-checked.",
    "pay-stands-out": " If all is as meant, say so with --accept pay-stands-out.",
    "table-changed": " If that is intended, say so with --accept table-changed.",
}
LISTED_ELSEWHERE = frozenset({"claim-not-checked"})
"""The notes that only repeat what a list of the tables shows."""
STATUSES = ("error", "warning", "accepted", "note")


@dataclass(frozen=True, kw_only=True)
class Finding:
    """One thing that a validation found.

    Attributes:
        table: The table that it is about. Of a text that concerns many tables, the first.
        code: Its kind, such as `claim-wrong`.
        level: `error`, `warning` or `note`.
        place: The file, sheet and cell, or the table's label if it came from no file.
        message: What the file says, what is true, and what to do.
        correction: The table with its typo mended, if just one typo would make a wrong return true.
        accepted: Whether it is a warning that the caller has answered, with `accept=`.

    Example:
        >>> import davinci_math as dv
        >>> finding = dv.validate(dv.PayTable(4, "1,5,45", claimed_return="94.85%")).findings[0]
        >>> finding.level, finding.code, finding.correction.pay_list
        ('error', 'claim-wrong', '1, 5, 55')
    """

    table: PayTable
    code: str
    level: str
    place: str
    message: str
    correction: PayTable | None = None
    accepted: bool = False

    @property
    def status(self) -> str:
        """The level, or `accepted` for a warning that has been answered."""
        return "accepted" if self.accepted else self.level

    @property
    def about_the_file(self) -> bool:
        """Whether it is about a text of the file, which may concern many tables."""
        return self.code in ("text-unread", "title", "cells-skipped")

    @property
    def about(self) -> str:
        """What it is about: the table, and its place in the file."""
        return (
            self.place if self.about_the_file or self.place == self.table.label else f"{self.table.label}: {self.place}"
        )

    @property
    def heading(self) -> str:
        """The status, the code, and what it is about."""
        return f"{self.status.capitalize()} [{self.code}] {self.about}"

    def __str__(self) -> str:
        return f"{self.heading}: {self.message}"


def found(
    table: PayTable, code: str, message: str, *, cell: str | None = None, correction: PayTable | None = None
) -> Finding:
    """A finding about one cell of the table, or about all of it. A warning ends by saying how to answer it."""
    place = table.source.place(cell) if table.source else table.label
    message += _HOW_TO_ACCEPT.get(code, "")
    return Finding(table=table, code=code, level=CODES[code], place=place, message=message, correction=correction)


def as_accepted(warning: Finding) -> Finding:
    """The warning, once it has been answered."""
    return replace(warning, accepted=True, message=warning.message.removesuffix(_HOW_TO_ACCEPT[warning.code]))


def pay_cell(table: PayTable, catches: int, column: PayColumn = "pays") -> str | None:
    """The cell that a pay was read from."""
    cells = table.source and (table.source.pay_cells if column == "pays" else table.source.bonus_pay_cells)
    return cells.get(catches) if cells else None


def pay_noun(column: PayColumn) -> str:
    """What a pay of that column is called."""
    return "pay" if column == "pays" else "bonus pay"


def claim_cell(table: PayTable) -> str | None:
    """The cell that the claimed return was read from."""
    return table.source.claim_cell if table.source else None


def catch_count(catches: int) -> str:
    """`1 catch` or `4 catches`."""
    return "1 catch" if catches == 1 else f"{catches} catches"


def counted(count: int, noun: str) -> str:
    """`1 table` or `2,000 tables`."""
    return f"{count:,} {noun}{'s' * (count != 1)}"
