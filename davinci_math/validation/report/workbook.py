"""The report as a workbook."""

import io
from collections.abc import Iterable

from davinci_math.validation.findings import Finding
from davinci_math.validation.report.audit import Calculation
from davinci_math.validation.report.content import Content
from davinci_math.validation.report.section import Section
from davinci_math.validation.report.sheet import BookWriter, SheetWriter
from exact_odds.progress import tracked

_SECTION_WIDTHS = (30, 28, 13, 13, 11, 11, 11, 11, 11)
_ROWS_ON_A_PAGE = 85
_HOW_TO_AUDIT = (
    "Change a yellow cell, and this sheet follows; the other sheets stay as validated. A grey cell is a constant that "
    "no formula can give. If your change breaks one, all that rests on it says that it no longer holds. "
    "Only the first page is set to print."
)


def render(content: Content) -> bytes:
    """Page one, the basis, a sheet for each audited table and one for the rest, the audit sheets, and the signature."""
    written = io.BytesIO()
    titles = {s.number: f"{s.number} Pick {s.result.table.picks}" for s in content.sections if s.calculation}
    with BookWriter(written, content.footer, titles) as book:
        book.set_properties({"title": "PAR sheet", "author": "exact-odds"})
        _page_one(book, content)
        _basis(book, content)
        others = SheetWriter(book, "Other tables", _SECTION_WIDTHS) if len(titles) < len(content.sections) else None
        for section in tracked(content.sections, "Writing the workbook"):
            if section.calculation:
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
    if further := content.further_findings:
        sheet.line(f"Further findings follow the pay tables: {len(further):,}.")
    sheet.row += 1
    sheet.line("Pays and return to player (RTP)", size=16, bold=True)
    for pays in pay_grids:
        sheet.grid(pays)
    if further:
        sheet.row += 1
        sheet.line("Further findings", size=16, bold=True)
        _finding_lines(sheet, further)


def _finding_lines(sheet: SheetWriter, findings: Iterable[Finding]) -> None:
    for finding in findings:
        sheet.line(finding.heading, tone=finding.status)
        sheet.line(finding.message)


def _basis(book: BookWriter, content: Content) -> None:
    sheet = SheetWriter(book, "Basis", (24, 42, 19, 18, 18, 12, 8))
    sheet.line("Claims and basis", size=16, bold=True)
    for part in (content.changes, content.claims, *content.basis):
        if part.rows:
            sheet.grid(part)
    sheet.line(content.abridged)


def _section(sheet: SheetWriter, section: Section) -> None:
    sheet.line(section.title, size=16, bold=True)
    sheet.line(section.provenance)
    _finding_lines(sheet, section.findings)
    for part in filter(None, [section.by_catches, section.figures, section.ranges, section.by_win]):
        sheet.grid(part)
    sheet.row += 2


def _audit(book: BookWriter, section: Section, calculation: Calculation) -> None:
    """Paper shows no formula, so only the grids that fit on the first page are printed."""
    columns = max(len(part.rows[0]) for part in calculation.grids)
    sheet = SheetWriter(book, f"{section.number} Audit", [38, *[18] * (columns - 1)])
    sheet.line(f"{section.title}: the calculation", size=16, bold=True)
    sheet.line(f"{section.game}. {_HOW_TO_AUDIT}")
    for part in calculation.grids:
        sheet.grid(part)
        if sheet.row <= _ROWS_ON_A_PAGE:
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
