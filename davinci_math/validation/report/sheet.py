"""Writing grids down a worksheet: figures stay numbers, and text stays text."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.utility import xl_rowcol_to_cell

from davinci_math.validation.report import grids
from davinci_math.validation.report.formulas import STALE, SheetCell
from davinci_math.validation.report.grids import Grid, Styled
from exact_odds.text import FORMULA_STARTS, printable

_FILLS = {"error": "#FCEBEB", "warning": "#FFF3D9", "ok": "#E6F4EA", "note": "#E9EEF5", "accepted": "#E9EEF5"}
_FILLS |= {"heading": "#DDE5F0", "input": "#FFFBD6", "constant": "#ECECEC"}
_AN_AMOUNT = {"validate": "decimal", "criteria": ">=", "value": 0, "error_message": "Type a number, 0 or more."}
_LONGEST_TEXT = 32_000
_LINE_HEIGHT, _TALLEST_ROW = 15, 400


class BookWriter(Workbook):  # type: ignore[misc]
    """A workbook that is built in memory, and shares the formats of its cells. `links` gives each table's sheet."""

    def __init__(self, target: Any, footer: str, links: Mapping[int, str]) -> None:
        super().__init__(target, {"in_memory": True})
        # In a footer & starts a code, and XlsxWriter takes even an escaped one before G for a picture.
        self.footer, self.links = footer.replace("&", "+"), links
        self._shared: dict[object, Any] = {}

    def look(self, *, fill: str | None = None, right: bool = False, ruled: bool = False, **options: Any) -> Any:
        """A cell's format. `options` are XlsxWriter's own."""
        key = (fill, right, ruled, *options.items())
        if key not in self._shared:
            usual = {"align": "right" if right else "left", "valign": "top", "indent": 1}
            rule = {"bottom": 1, "bottom_color": "#D9DEE5"} if ruled else {}
            self._shared[key] = self.add_format(usual | rule | ({"bg_color": _FILLS[fill]} if fill else {}) | options)
        return self._shared[key]


class SheetWriter:
    """A worksheet that is written from the top down. Rows count from 0."""

    def __init__(self, book: BookWriter, title: str, widths: Sequence[int]) -> None:
        self.cells: Any = book.add_worksheet(title)
        self.row, self.book, self.widths = 0, book, widths
        self._placed: dict[SheetCell, tuple[int, int, Any]] = {}
        for column, width in enumerate(widths):
            self.cells.set_column(column, column, width)
        self.cells.hide_gridlines(2)
        self.cells.fit_to_pages(1, 0)
        self.cells.set_margins(left=0.5, right=0.5, top=0.6)
        self.cells.set_footer(f"&L&9 {book.footer}&R&9 &A, page &P of &N", {"scale_with_doc": False})

    def line(self, text: str, *, size: int = 11, bold: bool = False, tone: str | None = None) -> None:
        """A paragraph across all columns."""
        lines = self._text(0, printable(text), {"font_size": size, "bold": bold, "fill": tone}, to_the_edge=True)
        self._next_row(lines * size / 11)

    def grid(self, grid: Grid) -> None:
        """A titled grid after a blank row."""
        self.row += 1
        self.line(grid.title, size=12, bold=True)
        self.rows(grid)
        if grid.remark:
            self.line(grid.remark)

    def rows(self, grid: Grid) -> None:
        """A grid's headings and rows. Prose at the end of a row runs on to the last column."""
        if grid.headings:
            looks = [{"bold": True, "fill": "heading", "right": cell.style.kind == "number"} for cell in grid.rows[0]]
            self._next_row(max(map(self._text, range(len(looks)), grid.headings, looks)))
        for row in grid.rows:
            bold = row[0].value == grid.strong
            self._next_row(max(self._cell(column, cell, bold, cell is row[-1]) for column, cell in enumerate(row)))

    def write_formulas(self) -> None:
        """Write the formulas of all the grids, with their values, now that every cell has its place."""
        addresses = {cell: xl_rowcol_to_cell(row, column) for cell, (row, column, _) in self._placed.items()}
        for cell, (row, column, look) in self._placed.items():
            if cell.formula:
                self.cells.write_formula(row, column, cell.formula.text(addresses), look, float(cell.value))
        alarm = self.book.add_format({"font_color": "#A01818", "bg_color": _FILLS["error"]})
        stale = {"type": "cell", "criteria": "==", "value": f'"{STALE}"', "format": alarm}
        self.cells.conditional_format(0, 0, self.row, len(self.widths) - 1, stale)

    def name(self, name: str, *ends: SheetCell) -> None:
        """Give a cell, or the range between two, a name of this sheet's own."""
        span = ":".join(xl_rowcol_to_cell(*self._placed[cell][:2], row_abs=True, col_abs=True) for cell in ends)
        self.book.define_name(f"'{self.cells.name}'!{name}", f"='{self.cells.name}'!{span}")

    def _cell(self, column: int, cell: Styled, bold: bool, is_last: bool) -> int:
        """Write a cell, and give the lines that it needs. A long number shrinks, or it would show as ####."""
        style, row = cell.style, self.row
        options: dict[str, Any] = {"right": style.kind in ("number", "level"), "ruled": True, "bold": bold}
        if style.number_format and cell.value is not None and math.isfinite(number := float(cell.value)):
            shown = grids.COUNT if style is grids.MONEY and number.is_integer() else style
            look = self.book.look(**options, fill=style.role, num_format=shown.number_format, shrink=True)
            self.cells.write_number(row, column, number, look)
            if cell.source:
                self._placed[cell.source] = row, column, look
            if style.role == "input":
                self.cells.data_validation(row, column, row, column, _AN_AMOUNT)
            return 1
        if cell.link and cell.link in self.book.links:
            self.cells.write_url(row, column, f"internal:'{self.book.links[cell.link]}'!A1")
        options["fill"] = cell.value if style is grids.LEVEL else None
        return self._text(column, cell.text, options, to_the_edge=is_last and style.kind == "prose")

    def _text(self, column: int, text: str, options: dict[str, Any], *, to_the_edge: bool = False) -> int:
        """Write text, and give the lines that it needs."""
        text, last = text[:_LONGEST_TEXT], len(self.widths) - 1 if to_the_edge else column
        look = self.book.look(**options, text_wrap=True, quote_prefix=text.startswith(FORMULA_STARTS))
        if last > column:
            self.cells.merge_range(self.row, column, self.row, last, "", look)
        if text:
            # XlsxWriter takes a string in <r> tags for its own XML.
            self.cells.write_string(self.row, column, f"{text} " if text.endswith("</r>") else text, look)
        else:
            self.cells.write_blank(self.row, column, None, look)
        width = sum(self.widths[column : last + 1]) * 11 / options.get("font_size", 11)
        return max(math.ceil(len(text) / (width - 2)), 1)

    def _next_row(self, lines: float) -> None:
        if lines > 1:
            self.cells.set_row(self.row, min(_LINE_HEIGHT * lines + 2, _TALLEST_ROW))
        self.row += 1
