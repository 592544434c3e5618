"""An xlsx workbook → tabs, by openpyxl.

openpyxl shows merged and hidden cells only if it loads everything, and either formulas or their saved values. So a
look at the raw XML first says how to load it, and whether that stays within the limits.
"""

import io
import re
import threading
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import repeat
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils import range_boundaries
from openpyxl.utils.escape import unescape

from davinci_math.files.cells import Sheet, trimmed
from davinci_math.files.formats.books import DATE, UNSAVED, Filler, Tab, error_cell, struck_cell
from davinci_math.files.formats.number_formats import number_cell
from davinci_math.files.limits import MAX_LOADED_BYTES, MAX_LOADED_CELLS, check_limit
from exact_odds.progress import task

_FORMULA = re.compile(rb"<(?:\w+:)?f[ >/]")
# Programs that cannot calculate save no value, or a zero and a request to calculate on opening.
_NO_RESULT = {
    (None, "str"): re.compile(rb"(?:</(?:\w+:)?f>|<(?:\w+:)?f\b[^<>]*/>)\s*</(?:\w+:)?c>"),
    (0, "n"): re.compile(rb"""fullCalcOnLoad=["'](?:1|true)"""),
}
_FAR_ROW = re.compile(rb"""row r=["'](\d{7,20})""")
_HIDDEN = re.compile(rb"""hidden=["'](?:1|true)""")
_STRUCK = re.compile(rb"""strike(?: ?/?>| val=["'](?:1|true))""")
_EXPANDED = re.compile(rb"""(?:mergeCell|hyperlink)\s[^<>]*?ref=["']([^"']*)""")
_FILTERS = threading.RLock()
_WHOLE = "in a workbook with merged, hidden or commented cells"


def xlsx_tabs(content: bytes, archive: zipfile.ZipFile, file: str) -> list[Tab]:
    """The worksheets. One that has merged or hidden cells is loaded whole, and so has lower limits."""
    xml = b"".join(archive.read(part) for part in archive.infolist() if not part.filename.startswith("xl/media/"))
    if b"<!DOCTYPE" in xml:
        raise ValueError("no workbook declares entities, which could expand without limit")
    check_limit(max(map(int, _FAR_ROW.findall(xml)), default=0), 2**20, "rows", file)
    has_struck = bool(_STRUCK.search(xml))
    is_whole = has_struck or b"mergeCell " in xml or b"<commentList" in xml or bool(_HIDDEN.search(xml))
    if is_whole:
        check_limit(len(xml), MAX_LOADED_BYTES, f"bytes when unpacked, {_WHOLE}", file)
        ranges = (_rows_and_columns(found.decode()) for found in _EXPANDED.findall(xml))
        check_limit(sum(len(down) * len(across) for down, across in ranges), MAX_LOADED_CELLS, f"cells {_WHOLE}", file)
    with _quietly():
        values = load_workbook(
            io.BytesIO(content), not is_whole, data_only=True, keep_links=False, rich_text=has_struck
        )
        has_formulas = _FORMULA.search(xml)
        formulas = load_workbook(io.BytesIO(content), read_only=True, keep_links=False) if has_formulas else None
    unsaved = [(None, "n"), *(saved for saved, sign in _NO_RESULT.items() if formulas and sign.search(xml))]
    read = partial(_sheet, formulas=formulas, unsaved=unsaved, has_struck=has_struck, filler=Filler(file))
    return [Tab(source.title, source.sheet_state != "visible", partial(read, source)) for source in values.worksheets]


@contextmanager
def _quietly() -> Iterator[None]:
    """openpyxl warns of features that it would not keep on saving. Python's filters are shared, hence the lock."""
    with _FILTERS, warnings.catch_warnings():
        warnings.filterwarnings("ignore", category=UserWarning, module=r"openpyxl\.")
        yield


def _rows_and_columns(cells: str) -> tuple[range, range]:
    left, top, right, bottom = range_boundaries(cells)
    return range((top or 1) - 1, bottom or MAX_LOADED_CELLS), range((left or 1) - 1, right or MAX_LOADED_CELLS)


def _sheet(
    source: Any, formulas: Any, unsaved: list[tuple[int | None, str]], has_struck: bool, filler: Filler
) -> Sheet:
    sheet, is_whole = Sheet([], source.title), not source.parent.read_only
    if is_whole:
        check_limit(source.max_row * source.max_column, MAX_LOADED_CELLS, f"cells {_WHOLE}", filler.file)
    read = _cell_or_struck if has_struck else _cell
    written = _rows(formulas[source.title]) if formulas else repeat(())
    with _quietly(), task(f"Reading {source.title}", source.max_row or 1) as advance:
        for cells, written_cells in zip(_rows(source), written, strict=False):
            row = ["" if cell.value is None else read(cell) for cell in cells]
            for column, (cell, as_written) in enumerate(zip(cells, written_cells, strict=False)):
                if as_written.data_type == "f" and (cell.value, cell.data_type) in unsaved:
                    row[column] = UNSAVED
            filler.add_row(sheet, row)
            advance(1)
    if is_whole:
        for cell in (cell for cells in source.iter_rows() for cell in cells if cell.comment):
            filler.add_remark(sheet, f"Comment on {cell.coordinate}", cell.comment.text)
        for merged in source.merged_cells.ranges:
            filler.merge(sheet, *_rows_and_columns(merged.coord))
        sheet.hidden_rows.update(row - 1 for row, size in source.row_dimensions.items() if size.hidden)
        for size in source.column_dimensions.values():
            sheet.hidden_columns.update(range(size.min - 1, min(size.max, source.max_column)) if size.hidden else ())
    return sheet


def _rows(source: Any) -> Any:
    if source.parent.read_only:
        source.reset_dimensions()  # the size that a file states may be too small
    return source.iter_rows(min_row=1, min_col=1)


def _cell_or_struck(cell: Any) -> str:
    runs = cell.value if isinstance(cell.value, list) else []
    is_struck = any(part.font.strike for part in (cell, *runs) if not isinstance(part, str))
    return struck_cell(_cell(cell)) if is_struck else _cell(cell)


def _cell(cell: Any) -> str:
    if cell.data_type == "n":
        return number_cell(cell.value, cell.number_format)
    if cell.data_type == "e":
        return error_cell(cell.value)
    return DATE if cell.data_type == "d" else trimmed(unescape(str(cell.value)))
