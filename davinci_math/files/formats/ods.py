"""An OpenDocument spreadsheet → tabs, by odfdo."""

import io
import re
import zipfile
from collections.abc import Iterator
from functools import partial
from typing import Any

from odfdo import Document

from davinci_math.files.cells import Sheet, trimmed
from davinci_math.files.formats.books import DATE, UNSAVED, Filler, Tab, error_cell, struck_cell
from davinci_math.files.formats.number_formats import shown_number_cell
from davinci_math.files.limits import MAX_LOADED_BYTES, MAX_NESTING, check_limit


def ods_tabs(content: bytes, archive: zipfile.ZipFile, file: str) -> list[Tab]:
    """The sheets."""
    size = sum(part.file_size for part in archive.infolist() if part.filename.endswith(".xml"))
    check_limit(size, MAX_LOADED_BYTES, "bytes when unpacked, in an ods workbook", file)
    if any(b"<!ENTITY" in archive.read(name) for name in archive.namelist()):
        raise ValueError("no workbook declares entities, which could expand without limit")
    document, filler = Document(io.BytesIO(content)), Filler(file)
    struck = _struck_styles(document)
    return [
        Tab(str(table.name), not document.get_table_displayed(table), partial(_sheet, table, struck, filler))
        for table in document.body.tables
    ]


def _struck_styles(document: Any) -> set[str]:
    """The styles that strike text through, themselves or by a style that they come from."""
    lines, parents = {}, {}
    for style in (
        style for part in (document.styles, document.content) for style in part.get_elements("//style:style")
    ):
        name = style.get_attribute("style:name")
        lines[name], parents[name] = (
            style.xpath("*/@style:text-line-through-style"),
            style.get_attribute("style:parent-style-name"),
        )
    struck = set()
    for name in lines:
        nearest = name
        for _ in range(MAX_NESTING):
            nearest = nearest if lines.get(nearest) else parents.get(nearest)
        if lines.get(nearest, ["none"]) not in (["none"], []):
            struck.add(name)
    return struck


def _is_struck(cell: Any, row: Any, columns: list[tuple[int, int, Any]], place: int, struck: set[str]) -> bool:
    """A cell without a style has its row's, or else its column's."""
    defaults = [row, *(column for left, right, column in columns if left <= place < right)]
    styles = [
        cell.get_attribute("table:style-name"),
        *(each.get_attribute("table:default-cell-style-name") for each in defaults),
    ]
    return bool(
        struck & {next(filter(None, styles), None), *cell.xpath("text:p/descendant-or-self::*/@text:style-name")}
    )


def _sheet(table: Any, struck: set[str], filler: Filler) -> Sheet:
    sheet, merges = Sheet([], table.name), []
    columns = list(_runs(table, "descendant::table:table-column"))
    for top, bottom, row in _runs(table, "descendant::table:table-row"):
        cells: list[str] = []
        for left, right, cell in _runs(row, "table:table-cell|table:covered-table-cell"):
            if text := _cell(cell):
                filler.count(right - len(cells))
                cells += [""] * (left - len(cells))
                cells += [
                    struck_cell(text) if struck and _is_struck(cell, row, columns, place, struck) else text
                    for place in range(left, right)
                ]
                down, across = (cell.get_attribute(f"table:number-{what}-spanned") for what in ("rows", "columns"))
                merges.append((range(top, top + int(down or 1)), range(left, left + int(across or 1))))
        if cells:
            filler.add_row(sheet, [], top - len(sheet.rows))
            filler.add_row(sheet, cells, bottom - top)
            sheet.hidden_rows.update(range(top, bottom) if row.get_attribute("table:visibility") else ())
    for merge in merges:
        filler.merge(sheet, *merge)
    for note in table.get_elements("descendant::office:annotation"):
        filler.add_remark(sheet, "Comment", " ".join(line.inner_text for line in note.get_elements("text:p")))
    width = max(map(len, sheet.rows), default=0)
    for left, right, column in columns:
        sheet.hidden_columns.update(range(left, min(right, width)) if column.get_attribute("table:visibility") else ())
    return sheet


def _runs(parent: Any, path: str) -> Iterator[tuple[int, int, Any]]:
    """Where each row, cell or column starts and stops. A run of equal ones is stored once, with a count."""
    start = 0
    for element in parent.get_elements(path):
        yield start, (start := start + (element.repeated or 1)), element


def _cell(cell: Any) -> str:
    kind, paragraphs = cell.get_attribute("office:value-type"), cell.get_elements("text:p")
    text = trimmed(" ".join(paragraph.inner_text.strip("\n") for paragraph in paragraphs))
    if cell.get_attribute("table:formula") and not paragraphs:
        return UNSAVED
    if re.fullmatch(r"#[A-Z/0]+[!?]?|Err:\d+", text) and cell.get_attribute("table:formula"):
        return error_cell(text)
    if kind in ("float", "percentage", "currency"):
        return shown_number_cell(float(cell.get_attribute("office:value")), text, is_percent=kind == "percentage")
    return DATE if kind in ("date", "time") else text
