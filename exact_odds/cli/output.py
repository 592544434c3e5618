"""What a command prints on stdout: tables for people, or JSON or CSV for programs."""

import csv
import io
import json
import os
import re
import shutil
import sys
import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from exact_odds.cli.streams import write
from exact_odds.fraction import Exact
from exact_odds.json_values import json_value
from exact_odds.text import csv_text, printable

__all__ = ["Column", "Row", "Table", "emit", "facts", "print_page", "write"]

Row = Mapping[str, Any]
_UNLIMITED_WIDTH = 100_000
_NARROWEST_PROSE = 30


@dataclass(frozen=True)
class Column:
    """One column for people: the key in each row, its heading, and a format spec or function for its values.

    A column without a style holds text and is aligned left. Only a `prose` column may wrap: a number is never cut.
    """

    key: str
    heading: str
    style: str | Callable[[Any], str] | None = None
    prose: bool = False

    def text(self, row: Row) -> str:
        value = row.get(self.key)
        if value is None:
            return ""
        if isinstance(value, Fraction):
            value = Exact(value)  # a plain Fraction takes no format spec before Python 3.12
        return printable(self.style(value) if callable(self.style) else format(value, self.style or ""))


@dataclass(frozen=True)
class Table:
    """Rows for people. Columns whose headings are all empty print without a header."""

    title: str
    columns: Sequence[Column]
    rows: Sequence[Row]


def facts(title: str, pairs: Mapping[str, str]) -> Table:
    """A table of named figures, one a line."""
    rows = [{"name": name, "value": value} for name, value in pairs.items()]
    return Table(title, [Column("name", ""), Column("value", "", prose=True)], rows)


def emit(
    output_format: str, *, page: Sequence[Table | str], document: Any, rows: Sequence[Row], fractions: bool = False
) -> None:
    """Print a result: the `page` of tables and paragraphs, the `document` as JSON, or the `rows` as CSV.

    A fraction is written as a float, or as its whole ratio in a string with `fractions`.
    """
    if output_format == "json":
        write(_json(document, fractions), for_programs=True)
    elif output_format == "csv":
        write(_csv(rows, fractions), for_programs=True)
    else:
        print_page(page)


def print_page(page: Sequence[Table | str]) -> None:
    """Print tables and paragraphs, with a blank line between them."""
    width = shutil.get_terminal_size((120, 24)).columns
    parts = [_table_text(part, width) if isinstance(part, Table) else _paragraph(part, width) for part in page]
    write("\n\n".join(parts) + "\n")


def _paragraph(text: str, width: int) -> str:
    return "\n".join(
        textwrap.fill(printable(line), width, break_long_words=False, break_on_hyphens=False)
        for line in text.split("\n")
    )


def _table_text(table: Table, width: int) -> str:
    from rich import box
    from rich.cells import cell_len
    from rich.console import Console
    from rich.table import Table as RichTable
    from rich.text import Text

    cells = [[column.text(row) for column in table.columns] for row in table.rows]
    headings = [printable(column.heading) for column in table.columns]
    widths = [max(map(cell_len, texts)) for texts in zip(headings, *cells, strict=True)]
    fixed = sum(3 + (0 if column.prose else w) for column, w in zip(table.columns, widths, strict=True))
    room = max((width - fixed) // max(sum(column.prose for column in table.columns), 1), _NARROWEST_PROSE)

    # Dashes and spaces show on every console.
    ruled = box.Box("    \n    \n -  \n    \n    \n    \n    \n    \n", ascii=True)
    grid = RichTable(box=ruled, show_header=any(headings), show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for column, heading in zip(table.columns, headings, strict=True):
        grid.add_column(
            Text(heading),
            justify="left" if column.style is None else "right",
            max_width=room if column.prose else None,
            overflow="fold",
        )
    for texts in cells:
        grid.add_row(*map(Text, texts))
    # rich would keep bold type under NO_COLOR.
    colors: Any = None if os.environ.get("NO_COLOR") else "auto"
    text = io.StringIO()
    console = Console(
        file=text, width=_UNLIMITED_WIDTH, color_system=colors, force_terminal=sys.stdout.isatty() or None
    )
    if table.title:
        console.print(Text(_paragraph(table.title, width), style="bold"))
    console.print(grid)
    return "\n".join(line.rstrip() for line in text.getvalue().rstrip().split("\n"))


def _json(document: Any, fractions: bool) -> str:
    """JSON in which letters stand as they are, and whatever could steer a terminal is escaped."""
    text = json.dumps(json_value(document, fractions=fractions), indent=2, allow_nan=False, ensure_ascii=False)
    return re.sub(r"[^\n -~]", lambda found: _escaped(found[0]), text) + "\n"


def _escaped(letter: str) -> str:
    return letter if letter.isprintable() else json.dumps(letter)[1:-1]


def _csv(rows: Sequence[Row], fractions: bool) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, list({key: None for row in rows for key in row}), lineterminator="\n")
    writer.writeheader()
    for row in rows:
        writer.writerow(
            {
                key: printable(csv_text(value)) if isinstance(value, str) else json_value(value, fractions=fractions)
                for key, value in row.items()
            }
        )
    return text.getvalue()
