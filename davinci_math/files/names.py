"""Table names in cells. A name that a cell would change, as by trimming it, is written as a JSON string."""

import contextlib
import json
from functools import lru_cache

from davinci_math.files.cells import trimmed
from davinci_math.files.numerals import plain
from exact_odds.text import csv_text, from_csv_text


def name_cell(name: str) -> str:
    """The cell for a name, which no spreadsheet runs as a formula and `cell_name` reads back exactly."""
    return json.dumps(name) if _needs_quotes(name) else csv_text(name)


def cell_name(cell: str) -> str:
    """The name that a cell holds."""
    if cell.startswith('"'):
        with contextlib.suppress(ValueError):
            name: str = json.loads(cell)
            if _needs_quotes(name):
                return name
    return from_csv_text(str(cell))


@lru_cache(maxsize=1 << 10)
def folded(name: str) -> str:
    """`High` and `HIGH.` on the rows of one table are one name."""
    return plain(name).removesuffix(".")


def _needs_quotes(name: str) -> bool:
    return name != trimmed(name) or not name.isprintable() or name.startswith('"')
