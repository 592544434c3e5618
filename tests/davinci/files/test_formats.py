"""xls, ods and HTML. LibreOffice saved the books, whose hidden sheets hold a date and an error."""

import io
import re
import struct
from pathlib import Path

import pytest

from davinci_math import InputError, PayTable, read_pay_tables
from tests.davinci.files.helpers import BOTH, CLAIMED, FOUR, THREE, at_bet, named, read_with_notices, without_game
from tests.davinci.files.test_workbooks import rewritten

BOOKS = [Path(__file__).parent / "books" / name for name in ("book.xls", "book.ods")]


@pytest.mark.parametrize("book", BOOKS, ids=["xls", "ods"])
def test_formulas_formats_merged_and_hidden_cells(book):
    tables, notices = read_with_notices(book)
    assert without_game(tables) == named("High", *at_bet(5, *CLAIMED))
    assert [table.claim_text for table in tables] == ["95.59%", "94.85%"]
    assert tables[0].source.pay_cells == {2: "B5", 3: "B6"}
    assert ["skipped, as it is hidden" in notice for notice in notices] == [True, True, True, False]
    assert "hidden, but read like the rest: row 5" in notices[-1]


@pytest.mark.parametrize("book", BOOKS, ids=["xls", "ods"])
@pytest.mark.parametrize(("sheet", "cause"), [("Date", "holds a date"), ("Error", "shows the error #DIV/0!")])
def test_a_date_or_an_error_is_refused(book, sheet, cause):
    with pytest.raises(InputError, match=f"cell B2: the spreadsheet {cause}"):
        read_pay_tables(book, sheet=sheet)


def test_a_formula_without_its_value_is_refused():
    def forget(_, xml):
        return re.sub(r'(table:formula="of:=2[^"]*")[^>]*>.*?</table:table-cell>', r"\1/>", xml)

    saved, unsaved = struct.pack("<d", 10), b"\3\0\0\0\0\0\xff\xff"
    for book in (io.BytesIO(BOOKS[0].read_bytes().replace(saved, unsaved)), rewritten(BOOKS[1], forget)):
        with pytest.raises(InputError, match="B5: a formula with no saved value"):
            read_with_notices(book)


def test_a_run_of_ods_rows_counts_towards_the_limit():
    def repeat(_, xml):
        return xml.replace("<table:table-row ", '<table:table-row table:number-rows-repeated="9999999" ', 1)

    with pytest.raises(InputError, match="5,000,000 cells"):
        read_pay_tables(rewritten(BOOKS[1], repeat))


def page(body):
    return f"<!DOCTYPE html>\n<html><head><title>9</title><script>var pay = 7</script></head><body>{body}</body></html>"


@pytest.mark.parametrize(
    ("body", "tables"),
    [
        (
            "<h2>Pick 3</h2><table><tr><th>Hits<th>Pay<tr><td>2<td>$2<tr><td>3<td><del>20</del> <b>$</b>25</table>",
            [THREE],
        ),
        ("<table><caption>4-Spot</caption><tr><td>4<td>55<tr><td>3<td>5<tr><td>2<td>1</table>", [FOUR]),
        (
            "<table><tr><td><table><tr><th rowspan=2>Hits<th colspan=2>Spots<tr><th>3<th>4<tr><td>2<td>2<td>1"
            "<tr><td>3<td>25<td>5<tr><td>4<td>&nbsp;<td>55</table></table><p>Pays are for a $5 bet.</p>",
            [table.replace(bet=5) for table in BOTH],
        ),
        ("<table><tr><th>Picks<th>Pays<tr><td>3<td>2<br>25</table>", [THREE]),
    ],
)
def test_pages(body, tables):
    assert read_pay_tables(page(body)) == tables


def test_a_raised_digit_is_a_footnote():
    tables, [notice] = read_with_notices(page("<table><tr><th>Picks<th>Hits<th>Pay<tr><td>3<td>3<td>25<sup>1</sup>"))
    assert (tables, "footnote mark in 25*' was not read" in notice) == ([PayTable(3, [25])], True)


@pytest.mark.parametrize("cell", ["#REF!", "=B2*5", "1/5/1955", "1-5-55<a>1</a>"])
def test_what_a_spreadsheet_left_in_a_page_is_refused(cell):
    with pytest.raises(InputError, match="B2"):
        read_pay_tables(page(f"<table><tr><th>Picks<th>Pays<tr><td>4<td>{cell}</table>"))


def test_nothing_that_a_page_refers_to_is_opened(tmp_path):
    (tmp_path / "pay.txt").write_text("55", encoding="utf-8")
    address = (tmp_path / "pay.txt").as_uri()
    table = f'<table><tr><th>Picks<th>Hits<th>Pay<tr><td>4<td>4<td>&pay;<iframe src="{address}"></iframe></table>'
    with pytest.raises(InputError, match="'&pay;' is not an amount"):
        read_pay_tables(f'<!DOCTYPE html [<!ENTITY pay SYSTEM "{address}">]>\n{table}')


@pytest.mark.parametrize(
    "row", ["<tr style='display: none'>", "<tr hidden>", "<tr style='text-decoration:line-through'>"]
)
def test_a_row_that_is_not_shown_is_refused(row):
    for rows in (f"{row}<td>1<td>1<tr><td>2<td>2<tr><td>3<td>25", f"<tr><td>2<td>2<tr><td>3<td>25{row}<td>0<td>1"):
        with pytest.raises(InputError, match="the page does not show this cell"):
            read_pay_tables(page(f"<h2>Pick 3</h2><table><tr><th>Hits<th>Pay{rows}</table>"))


@pytest.mark.parametrize("holder", ["table-cell", "table-row", "table-column"])
def test_an_ods_pay_that_a_named_style_strikes_through_is_refused(holder):
    styles = (
        '<style:style style:name="Old" style:family="table-cell">'
        '<style:text-properties style:text-line-through-style="solid"/></style:style>'
        '<style:style style:name="Gone" style:family="table-cell" style:parent-style-name="Old"/>'
    )

    def tag(name, text="", *, is_struck=False):
        style = "style-name" if name == "table-cell" else "default-cell-style-name"
        mark = f' table:{style}="Gone"' * (is_struck and holder == name)
        return f"<table:{name}{mark}>{text}</table:{name}>"

    def row(first, second, *, is_struck=False):
        plain = f'<table:table-cell table:style-name="Default"><text:p>{first}</text:p></table:table-cell>'
        last = (
            tag("table-cell", f"<text:p>{second}</text:p>", is_struck=True)
            if is_struck
            else plain.replace(first, second)
        )
        return tag("table-row", plain + last, is_struck=is_struck)

    columns = tag("table-column") + tag("table-column", is_struck=True)
    rows = row("Picks", "Pays") + row("3", "2-25", is_struck=True)
    table = f'<table:table table:name="Sheet1">{columns}{rows}</table:table>'

    def change(name, xml):
        if name == "content.xml":
            return re.sub("(?s)<table:table .*</table:table>", table, xml)
        return xml.replace("</office:styles>", f"{styles}</office:styles>")

    with pytest.raises(InputError, match="B2: this is struck through"):
        read_pay_tables(rewritten(BOOKS[1], change))
