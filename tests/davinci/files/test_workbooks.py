"""What only a workbook has: sheets, number formats, formulas, merged and hidden cells."""

import datetime
import io
import re
import zipfile

import pytest

from davinci_math import InputError, PayTable
from davinci_math.files import read_pay_tables
from tests.davinci.files.helpers import FOUR, LOW_THREE, THREE, at_bet, named, read_with_notices, without_game, workbook
from tests.davinci.files.test_samples import SAMPLES, expected_tables

LISTS = [["Picks", "Pays"], [3, "2-25"]]
BLOCK = [["Hits", "Pay"], [2, 2], [3, 25]]


def rewritten(file, change):
    """The workbook with `change(name, xml)` applied to each of its parts."""
    copy = io.BytesIO()
    with zipfile.ZipFile(file) as old, zipfile.ZipFile(copy, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(name, old.read(name).decode("latin-1")).encode("latin-1", "replace"))
    copy.seek(0)
    return copy


def test_choosing_a_sheet():
    low = expected_tables("workbook.xlsx")[9:]
    for sheet in ("Low", " low", 2):
        assert without_game(read_pay_tables(SAMPLES / "workbook.xlsx", sheet=sheet)) == low
    with pytest.raises(InputError, match=r"no sheet 'Lo'.*sheet= \(--sheet\).*'Notes', 'High', 'Low'"):
        read_pay_tables(SAMPLES / "workbook.xlsx", sheet="Lo")
    with pytest.raises(InputError, match="no pay table"):
        read_pay_tables(SAMPLES / "workbook.xlsx", sheet="Notes")


def test_a_sheets_name_gives_a_name_the_picks_or_the_bet():
    sheets = {"Pick 3": BLOCK, "High": LISTS, "Pay tables": LISTS, "Low (bet 5)": [LISTS[0], [3, "10-110"]]}
    assert read_pay_tables(workbook(sheets)) == [
        THREE,
        *named("High", THREE),
        THREE,
        *named("Low", *at_bet(5, LOW_THREE)),
    ]


def test_a_sheet_of_notes_gives_the_bet():
    sheets = {"Notes": [["All pays are for a $5 bet."]], "Sheet2": LISTS}
    assert read_pay_tables(workbook(sheets)) == read_pay_tables(workbook(sheets), sheet=1) == [THREE.replace(bet=5)]


def test_a_sheet_of_probabilities_is_unread():
    grid = [["Hits", "Pick 3", "Pick 4"], [2, 0.14, 0.21], [3, 0.01, 0.04]]
    [table], [notice] = read_with_notices(workbook({"Sheet1": LISTS, "Probabilities": grid}))
    assert (table, "a table of the odds of each prize" in notice) == (THREE, True)


def test_a_format_with_conditions_gives_each_value_its_own_unit():
    code = '[>=1000]#,##0"×";[<2]0"×";0"×"'
    rows = [["Bet", 5], ["Pick 3"], ["Hits", "Pay"], [2, (1, code)], [3, (2500, code)]]
    assert read_pay_tables(workbook(rows)) == [PayTable(3, [5, 12500], bet=5)]
    with pytest.raises(InputError, match="'25 pts' is not an amount"):
        read_pay_tables(workbook({"Pick 3": [*BLOCK[:2], [3, (25, '[<10]0;0" pts"')]]}))


def test_hidden_sheets_are_skipped_and_hidden_rows_read_with_a_notice():
    def hide(book):
        book["Old"].sheet_state = "hidden"
        book["Pick 3"].row_dimensions[2].hidden = True

    sheets = {"Pick 3": BLOCK, "Old": LISTS}
    tables, notices = read_with_notices(workbook(sheets, hide))
    assert tables == [THREE]
    assert re.search(r"\"Old\": skipped, as it is hidden.*--sheet.*\n.*hidden, but read.*row 2", "\n".join(notices))
    assert read_pay_tables(workbook(sheets, hide), sheet="Old") == named("Old", THREE)


def test_merged_cells():
    def merge(book):
        for cells in ("A2:A3", "B2:B3", "C1:D1", "C2:D2", "C3:D3"):
            book.active.merge_cells(cells)

    rows = [["Name", "Bet", "Picks", None, "Pays"], ["High", 5, 3, None, "10-125"], [None, None, 4, None, "5-25-275"]]
    assert read_pay_tables(workbook(rows, merge)) == named("High", *at_bet(5, THREE, FOUR))
    shared = workbook([["Pick 3"], ["Hits", "Pay"], [2, 9], [3]], lambda book: book.active.merge_cells("B3:B4"))
    assert read_pay_tables(shared) == [PayTable(3, [9, 9])]


@pytest.mark.parametrize(
    ("value", "code", "text"),
    [
        (0.949, "0.00%", "94.90%"),
        (0.948512, "0.0%", "94.9%"),
        (0.94845, "0.00%", "94.85%"),
        (0.95, "0%", "95%"),
        (0.949, "0.000000", "94.9000%"),
        (94.9, '0.00"%"', "94.90%"),
        (94.9, "0.000", "94.900%"),
        (0.9485, "General", "94.85%"),
        (0.9485, "0", "94.85%"),
        (0.949, "[Green]0.000%;[Red]-0%", "94.900%"),
    ],
)
def test_a_claim_has_the_precision_of_its_format(value, code, text):
    assert read_pay_tables(workbook([[*LISTS[0], "RTP"], [*LISTS[1], (value, code)]]))[0].claim_text == text


def test_formats_that_add_words():
    rows = [["Bet", (5, "[$€-407] #,##0.00")], ["Hits", (3, '"Pick "0')], [2, (2, '0"×"')], [3, (25, "0\\x")]]
    assert read_pay_tables(workbook(rows)) == at_bet(5, THREE)


def test_a_pay_is_its_stored_value_without_binary_noise():
    rows = [["Picks", "Catches", "Pay"], [2, 1, 0.1 + 0.2], [2, 2, (1.125, "0")]]
    assert read_pay_tables(workbook(rows)) == [PayTable(2, ["0.3", "1.125"])]


def test_a_workbook_saved_by_libreoffice():
    """It has formulas with their values, merged headings, and a hidden sheet."""
    tables, notices = read_with_notices(SAMPLES / "saved_by_libreoffice.xlsx")
    claimed = [THREE.replace(claimed_return="95.59%"), FOUR.replace(claimed_return="94.85%")]
    assert without_game(tables) == named("High", *at_bet(5, *claimed))
    assert len(notices) == 1


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        (datetime.date(2024, 2, 25), "B2: the spreadsheet holds a date"),
        ((45000, "d-mmm"), "B2: the spreadsheet holds a date"),
        ("#REF!", "shows the error #REF!"),
        (True, "B2"),
        ((2125, "#,##0"), "a list such as 2,125"),
    ],
)
def test_cells_that_a_spreadsheet_has_changed(cell, cause):
    with pytest.raises(InputError, match=cause):
        read_pay_tables(workbook([LISTS[0], [3, cell]]))


def test_the_zero_of_a_formula_that_was_never_calculated_is_refused():
    file = workbook({"Pick 3": [*BLOCK[:2], [3, "=B2*12.5"]]})
    with pytest.raises(InputError, match="B3: a formula with no saved value"):
        read_pay_tables(rewritten(file, lambda _, xml: re.sub(r"</f><v\s*(/>|></v>)", "</f><v>0</v>", xml)))


def test_xml_with_prefixes_and_without_references():
    def reword(name, xml):
        if "worksheets/" not in name:
            return xml
        return re.sub(r"<(/?)(?=\w)", r"<\1x:", re.sub(r' r="\w+"', "", xml)).replace("xmlns=", "xmlns:x=")

    assert read_pay_tables(rewritten(workbook(LISTS), reword)) == [THREE]


def test_only_hidden_rows_and_columns_that_hold_something_are_reported():
    def hide(book):
        for row in (3, 9):
            book.active.row_dimensions[row].hidden = True
        for column in "BC":
            book.active.column_dimensions[column].hidden = True

    tables, [notice] = read_with_notices(workbook([*LISTS, [], ["Rev 3", None, None, "Page 1"]], hide))
    assert tables == [THREE]
    assert notice.endswith("read like the rest: column B.")
