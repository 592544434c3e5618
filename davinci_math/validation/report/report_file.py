"""Writing a report. The libraries for its formats load only here."""

from __future__ import annotations

import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from davinci_math.validation.report.content import content_of
from exact_odds.errors import InputError, warn
from exact_odds.files import PathLike, check_output, write_output
from exact_odds.inputs import open_probability, shown, whole_number

if TYPE_CHECKING:
    from davinci_math.validation.outcome import Validation

DETAILED_TABLES = 40
CONFIDENCE = 0.90
_ENDINGS = (".html", ".htm", ".xlsx")


def write_report(
    self: Validation,
    path: PathLike,
    *,
    overwrite: bool = False,
    title: str | None = None,
    manufacturer: str | None = None,
    pay_table_id: str | None = None,
    pay_table_version: str | None = None,
    date: datetime.date | str | None = None,
    confidence: float = CONFIDENCE,
    detail: int | None = DETAILED_TABLES,
) -> None:
    """Write the PAR sheet, whole or not at all. An entry of the title block that is not given stays blank.

    Args:
        path: A name that ends in .html for a page, or in .xlsx for a workbook.
        overwrite: Whether a file that exists may be replaced.
        title: The name under which the game is sold. The game that was played is named beside it.
        manufacturer: Who makes the game.
        pay_table_id: The identifier of the pay tables.
        pay_table_version: Their version.
        date: The date of the report.
        confidence: The level of every volatility index and every range of the return to player (RTP).
        detail: How many tables get ranges of the RTP, those with errors and warnings first. None means all.

    Example:
        >>> import davinci_math as dv
        >>> v = dv.validate(dv.PayTable(1, [3], game="spot", claimed_return="75%"))
        >>> v.write_report("par.html", manufacturer="Acme", pay_table_id="KN-75", overwrite=True)
    """
    check_report_path(path, overwrite=overwrite)
    entries = {
        "Title": title,
        "Manufacturer": manufacturer,
        "Pay-table ID": pay_table_id,
        "Version": pay_table_version,
        "Date": date,
    }
    content = content_of(
        self,
        {name: _entry(name, value) for name, value in entries.items()},
        open_probability(confidence, "confidence"),
        len(self.results) if detail is None else whole_number(detail, "detail", 0),
    )
    if Path(path).suffix.lower() == ".xlsx":
        from davinci_math.validation.report.workbook import render
    else:
        from davinci_math.validation.report.page import render
    write_output(path, render(content), overwrite=overwrite)
    if content.abridged:
        warn(content.abridged)


def check_report_path(path: PathLike, *, overwrite: bool) -> None:
    """Refuse a path that no report may be written to."""
    check_output(path, overwrite=overwrite)
    if Path(path).suffix.lower() not in _ENDINGS:
        raise InputError(f"{path}: the name must end in one of {', '.join(_ENDINGS)}")


def _entry(name: str, value: object) -> str:
    """A float is refused, since version 1.10 would print as 1.1."""
    if not isinstance(value, str | int | datetime.date | None):
        raise InputError(f"the report's {name.lower()} must be text, not {shown(value)}")
    return "" if value is None else str(value)
