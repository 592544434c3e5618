"""The report as a workbook."""

import io
from collections.abc import Iterable

from davinci_math.validation.findings import Finding
from davinci_math.validation.report import grids
from davinci_math.validation.report.audit import Calculation
from davinci_math.validation.report.content import Content, subject_of
from davinci_math.validation.report.grids import Grid, Styled, grid
from davinci_math.validation.report.section import Section
from davinci_math.validation.report.sheet import BookWriter, SheetWriter
from exact_odds.progress import tracked

_COLOURS = ("#2F5D94", "#E09A3E")
_SECTION_WIDTHS = (30, 28, 19, 19, 13, 13, 12, 12, 12)
_ROWS_OF_A_CHART = 10
_ROWS_ON_A_PAGE = 80
_HOW_TO_AUDIT = (
    "Change a yellow cell, and this sheet follows; the other sheets stay as validated. A grey cell is a constant that "
    "no formula can give. If your change breaks one, all that rests on it says that it no longer holds. "
    "Only the first page is set to print."
)


def render(content: Content) -> bytes:
    """Page one, the lists, the basis, a sheet for each detailed table, the audit sheets, and the signature."""
    written = io.BytesIO()
    titles = {s.number: f"{s.number} Pick {s.result.table.picks}" for s in content.sections if s.ranges}
    with BookWriter(written, content.footer, titles) as book:
        book.set_properties({"title": "PAR sheet", "author": "exact-odds"})
        _page_one(book, content)
        lists = {"Findings": _findings(content), "Changes": content.changes, "Claims": content.claims}
        for title, listed in (lists | {"Tables": _tables(content)}).items():
            _list(book, title, listed)
        _basis(book, content)
        others = SheetWriter(book, "Other tables", _SECTION_WIDTHS) if len(titles) < len(content.sections) else None
        for section in tracked(content.sections, "Writing the workbook"):
            if section.number in titles:
                sheet = SheetWriter(book, titles[section.number], _SECTION_WIDTHS)
                sheet.cells.fit_to_pages(1, 1)
                _section(sheet, section)
            elif others:
                _section(others, section)
        for section in tracked(content.sections, "Writing the audit sheets"):
            if section.calculation:
                _audit(book, section, section.calculation)
        _signature(book, content)
    return written.getvalue()


def _page_one(book: BookWriter, content: Content) -> None:
    validation, pay_grids = content.validation, content.pay_grids
    sheet = SheetWriter(book, "Verdict", (22, *[12] * max(7, *(len(pays.headings) - 1 for pays in pay_grids))))
    sheet.line("PAR sheet", size=20, bold=True)
    sheet.rows(content.title_block)
    sheet.row += 1
    sheet.line(validation.outcome, size=20, bold=True, tone=content.tone)
    sheet.line(validation.summary, tone=content.tone)
    _finding_lines(sheet, content.first_findings)
    if further := len(content.findings) - len(content.first_findings):
        sheet.line(f"Further findings are on the next sheet: {further:,}.")
    sheet.row += 1
    sheet.line("Pays and return to player (RTP)", size=16, bold=True)
    for pays in pay_grids:
        sheet.grid(pays)


def _finding_lines(sheet: SheetWriter, findings: Iterable[Finding]) -> None:
    for finding in findings:
        sheet.line(f"{finding.status.capitalize()} [{finding.code}] {subject_of(finding)}", tone=finding.status)
        sheet.line(finding.message)


def _findings(content: Content) -> Grid:
    styles = {"Level": grids.LEVEL, "Table": grids.WORD, "Code": grids.WORD, "Place": grids.PROSE}
    rows = [
        (f.status, None if f.about_the_file else content.named(f.table), f.code, f.place, f.message)
        for f in content.findings
    ]
    return grid("Findings", styles | {"Message": grids.PROSE}, rows)


def _tables(content: Content) -> Grid:
    styles = {"Table": grids.WORD, "Game": grids.WORD, "Status": grids.LEVEL, "RTP": grids.RETURN}
    styles |= {"Hit frequency": grids.RETURN, "Standard deviation": grids.FIGURE, "Top award odds": grids.ODDS}
    rows = []
    for section in content.sections:
        game, a = section.result.game, section.result.analysis
        odds = [a.total_return, a.hit_frequency, a.return_std, a.top_award_odds] if a else [None] * 4
        rows.append((Styled(section.name, grids.WORD, section.number), game and game.title, section.status, *odds))
    return grid("Tables", styles, rows)


def _list(book: BookWriter, title: str, listed: Grid) -> None:
    """A sheet that holds one grid, to be sorted and filtered."""
    if listed.rows:
        columns = zip(listed.headings, zip(*listed.rows, strict=True), strict=True)
        widths = [
            min(max(len(heading) + 2, *(len(cell.text) for cell in cells)) + 4, 70 if heading == "Message" else 35)
            for heading, cells in columns
        ]
        sheet = SheetWriter(book, title, widths)
        sheet.rows(listed)
        sheet.cells.set_landscape()
        sheet.cells.freeze_panes(1, 0)
        sheet.cells.repeat_rows(0)
        sheet.cells.autofilter(0, 0, len(listed.rows), len(listed.headings) - 1)


def _basis(book: BookWriter, content: Content) -> None:
    sheet = SheetWriter(book, "Basis", (22, 100))
    sheet.line("Basis", size=16, bold=True)
    for part in content.basis:
        sheet.grid(part)
    sheet.line(content.abridged)


def _section(sheet: SheetWriter, section: Section) -> None:
    """The charts stand beside the figures."""
    sheet.line(section.title, size=16, bold=True)
    sheet.line(section.provenance)
    _finding_lines(sheet, section.findings)
    top = sheet.grid(section.figures)
    if section.ranges:
        sheet.row = max(sheet.row, top + 2 * _ROWS_OF_A_CHART)
    for part in filter(None, [section.by_catches, section.ranges, section.by_win]):
        first = sheet.grid(part)
        if part.chart:
            _chart(sheet, part, part.chart, first, top)
            top += _ROWS_OF_A_CHART
    sheet.row += 2


def _chart(sheet: SheetWriter, part: Grid, shown: grids.Chart, first: int, top: int) -> None:
    """Chart a grid against its first column. `first` is the row of its headings, and `top` that of the chart."""
    chart = sheet.book.add_chart(
        {"type": "column", "subtype": "stacked"} if shown.kind == "parts" else {"type": "line"}
    )
    name, last = sheet.cells.name, first + shown.rows
    for column, colour in zip(part.charted(), _COLOURS, strict=False):
        series = {"categories": [name, first + 1, 0, last, 0], "values": [name, first + 1, column, last, column]}
        chart.add_series(series | {"name": [name, first, column], "fill": {"color": colour}, "line": {"color": colour}})
    chart.set_title({"name": part.title, "name_font": {"size": 11}})
    chart.set_y_axis({"num_format": "0%"})
    chart.set_size({"width": 600, "height": 20 * _ROWS_OF_A_CHART - 4})
    sheet.cells.insert_chart(top, 2, chart, {"x_offset": 30})


def _audit(book: BookWriter, section: Section, calculation: Calculation) -> None:
    """Paper shows no formula, so only the grids that fit on the first page are printed."""
    columns = max(len(part.rows[0]) for part in calculation.grids)
    sheet = SheetWriter(book, f"{section.number} Audit", [38, *[18] * (columns - 1)])
    sheet.line(f"{section.title}: the calculation", size=16, bold=True)
    sheet.line(f"{section.game}. {_HOW_TO_AUDIT}")
    for place, part in enumerate(calculation.grids):
        sheet.grid(part)
        if sheet.row <= _ROWS_ON_A_PAGE or place < calculation.main_grids:
            sheet.cells.print_area(0, 0, sheet.row - 1, columns - 1)
    sheet.cells.fit_to_pages(1, 1)
    sheet.write_formulas()
    sheet.name("pays", calculation.pays[0], calculation.pays[-1])
    sheet.name("total_return", calculation.total_return)


def _signature(book: BookWriter, content: Content) -> None:
    sheet, block = SheetWriter(book, "Sign-off", (22, 80)), content.signature
    sheet.line(block.title, size=16, bold=True)
    sheet.rows(block)
    for row in range(2, sheet.row):
        sheet.cells.set_row(row, 36)
