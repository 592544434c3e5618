"""`read_pay_tables`: the stages of reading, in their order."""

import io
import re
import zipfile
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import IO, TYPE_CHECKING, Any, TypeAlias

from davinci_math.amounts import Amount, amount
from davinci_math.files.cells import Sheet, cell_range
from davinci_math.files.documents import Document
from davinci_math.files.formats.books import Tab, choose_sheets, refusing_damage
from davinci_math.files.formats.data_frame import frame_sheet
from davinci_math.files.formats.delimited import text_sheet
from davinci_math.files.formats.json_text import json_tree, looks_like_json
from davinci_math.files.intake import Input, take_in
from davinci_math.files.layouts import Layouts
from davinci_math.files.limits import MAX_UNPACKED_BYTES, check_limit
from davinci_math.files.log import Log
from davinci_math.files.tables import FLAGS, make_tables
from davinci_math.files.vocabulary import Vocabulary
from davinci_math.layout import Position
from davinci_math.pay_table import MAX_PICKS, PayTable
from exact_odds.errors import InputError
from exact_odds.files import PathLike
from exact_odds.inputs import shown, whole_number

if TYPE_CHECKING:
    import pandas as pd

Readable: TypeAlias = "PathLike | IO[Any] | pd.DataFrame"

_PAGE = re.compile(r"(?is)\s*<[!?a-z].*<(?:t[dh]|li)\b")


def read_pay_tables(
    source: Readable,
    *,
    sheet: str | int | None = None,
    bet: Amount | None = None,
    decimal: str | None = None,
    headings: Mapping[str, str] | None = None,
    picks: int | None = None,
    cells: str | None = None,
    meter: Amount | None = None,
    seed: Amount | None = None,
    contribution: Amount | None = None,
) -> list[PayTable]:
    """The pay tables in a CSV, TSV, text, Markdown, HTML, JSON, xlsx, xls or ods file, or in a DataFrame.

    A file is read by its words. What could mean two things is refused, in one `InputError` that lists every fault.
    What was not understood is in each table's `source.unread`, and gives an `OddsWarning` if it may matter.

    Args:
        source: A path, an open file, a DataFrame, or text of several lines.
        sheet: The one sheet to read, by its name or its place from 0. By default, all visible sheets.
        bet: The bet of the tables that state none.
        decimal: The decimal mark, "." or ",".
        headings: Roles for the file's own words, as in `{"Quote": "pay", "Rang": "skip"}`.
        picks: The picks, if the file states none. Otherwise it chooses among the tables.
        cells: The only range to read, as in "B3:K14".
        meter: What a `Jackpot` or `Progressive` cell pays today, if the file does not say.
        seed: What that meter starts from after a win.
        contribution: What each bet adds to that meter.

    Returns:
        The tables, in the file's order.

    Example:
        >>> import davinci_math as dv
        >>> dv.read_pay_tables("Game: Caveman Keno\\nPick 4\\nCatch,Pay\\n2,1\\n3,5\\n4,55")
        [PayTable(4, {2: 1, 3: 5, 4: 55}, game='caveman')]
    """
    amounts = {"bet": bet, "meter": meter, "seed": seed, "contribution": contribution}
    tables = read_all_tables(source, amounts, sheet=sheet, decimal=decimal, headings=headings, picks=picks, cells=cells)
    offered = sorted({table.picks for table in tables})
    if picks is not None and int(picks) not in offered:
        raise InputError(f"there is no table for pick {picks}, only for {', '.join(map(str, offered))}")
    return [table for table in tables if picks is None or table.picks == int(picks)]


def read_all_tables(
    source: Readable,
    amounts: Mapping[str, Amount | None],
    *,
    sheet: str | int | None,
    decimal: str | None,
    headings: Mapping[str, str] | None,
    picks: int | None,
    cells: str | None,
    warns: bool = True,
) -> list[PayTable]:
    """As `read_pay_tables`, but `picks` chooses nothing. `amounts` are the bet and the jackpot's, by their options."""
    if not isinstance(decimal, str | None) or decimal not in (None, ".", ","):
        raise InputError(f'decimal= (--decimal) must be "." or ",", not {shown(decimal)}')
    given: dict[str, Fraction] = {
        option: amount(value, f"{option}= ({FLAGS[option]})", positive=option == "bet")
        for option, value in amounts.items()
        if value is not None
    }
    picks = None if picks is None else whole_number(picks, "picks= (--picks)", 1, MAX_PICKS)
    words, window, taken = Vocabulary(headings), None if cells is None else cell_range(cells), take_in(source)
    layouts = Layouts(words, Log(taken.name), has_picks=picks is not None)
    _find_layouts(taken, sheet, window, layouts)
    return make_tables(layouts, given, picks, decimal, taken.sha256, warns=warns)


def _find_layouts(
    taken: Input, sheet: str | int | None, window: tuple[Position, Position] | None, layouts: Layouts
) -> None:
    """The content decides the format, not the name."""
    log, notes = layouts.log, list[Sheet]()
    if (tabs := _tabs(taken.content, log.file)) is not None:
        sheets, notes = choose_sheets(tabs, sheet, log)
    elif sheet is not None:
        raise InputError(f"{log.file}: only a workbook has sheets. Leave out sheet= (--sheet).")
    elif taken.frame is not None:
        sheets = [frame_sheet(taken.frame, layouts.words, log)]
    elif looks_like_json(text := taken.text()):
        if window:
            raise InputError(f"{log.file}: JSON has no cells. Leave out cells= (--cells).")
        sheets = []
        Document(json_tree(text, log.file), layouts)
    elif _PAGE.match(text):
        from davinci_math.files.formats.web_page import page_sheet

        sheets = [page_sheet(taken.text(is_html=True), layouts.words, log.file)]
    else:
        sheets = [text_sheet(text, layouts.words, log)]
    for each in sheets:
        layouts.add_sheet(_within(each, window, layouts) if window else each)
    for each in notes:
        layouts.add_notes(each)


def _within(sheet: Sheet, window: tuple[Position, Position], layouts: Layouts) -> Sheet:
    """The sheet with only the cells in a range. What the others state is listed as unread."""
    (top, left), (bottom, right) = window
    inside = [
        [""] * left + row[left : right + 1] if line >= top else [] for line, row in enumerate(sheet.rows[: bottom + 1])
    ]
    outside = [
        row[:left] + [""] * (right + 1 - left) + row[right + 1 :] if top <= line <= bottom and len(row) > left else row
        for line, row in enumerate(sheet.rows)
    ]
    layouts.add_left_out(replace(sheet, rows=outside))
    return replace(sheet, rows=inside)


def _tabs(content: bytes, file: str) -> list[Tab] | None:
    """The sheets, if this is a workbook. Each library is imported only when it is needed."""
    with refusing_damage(file):
        if content.startswith(b"\xd0\xcf\x11\xe0"):
            from davinci_math.files.formats.xls import xls_tabs

            return xls_tabs(content, file)
        if not content.startswith((b"PK\3\4", b"PK\5\6")):
            return None
        archive = zipfile.ZipFile(io.BytesIO(content))
        check_limit(sum(part.file_size for part in archive.infolist()), MAX_UNPACKED_BYTES, "bytes when unpacked", file)
        if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in archive.infolist()):
            raise ValueError("other kinds of compression can unpack without limit")
        if "content.xml" in archive.namelist():
            from davinci_math.files.formats.ods import ods_tabs

            return ods_tabs(content, archive, file)
        if any(re.search(r"workbook\d*\.xml$", name) for name in archive.namelist()):
            from davinci_math.files.formats.xlsx import xlsx_tabs

            return xlsx_tabs(content, archive, file)
    raise InputError(f"{file}: a zip file, but not a workbook. Save it as .xlsx or .csv.")
