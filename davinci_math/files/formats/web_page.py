"""An HTML page → one sheet, by lxml: its tables, and a row for each line of text around them. Nothing is fetched."""

import re
from itertools import groupby
from typing import Any

from lxml import etree, html

from davinci_math.files.cells import Sheet, Unreadable, trimmed
from davinci_math.files.formats.books import Filler
from davinci_math.files.formats.delimited import divided_line
from davinci_math.files.limits import MAX_LOADED_BYTES, check_limit
from davinci_math.files.vocabulary import Vocabulary, game_in
from exact_odds.errors import InputError

_NO_TEXT = "//head|//script|//style|//template|//del|//s|//strike"
_STRUCK = re.compile(r"(?i)line-through")
_HIDDEN = re.compile(r"(?i)display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)")
_OF_A_TABLE = ("thead", "tbody", "tfoot", "tr", "td", "th")
_LINES = ("p", "div", "br", "li", "tr", "td", "th", "option", "caption", "section", "dt", "button", "summary")
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BREAK, _TABLE = "\ue000", "\ue001"
_NOT_SHOWN = "the page does not show this cell. Delete it, or take its style away."
_MOST_COLUMNS = 1000


def page_sheet(text: str, words: Vocabulary, file: str) -> Sheet:
    """The page as a spreadsheet would paste it, with the tables of its tabs that are not shown."""
    check_limit(len(text), MAX_LOADED_BYTES, "characters in a web page", file)
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, no_network=True)
    page = etree.fromstring(text.encode("utf-8", "replace"), parser)
    if page is None or any(error.level_name == "FATAL" for error in parser.error_log):
        raise InputError(f"{file}: the page is damaged, or nested too deeply. Copy its table into a text file.")
    title = " ".join(page.findtext(".//title", "").split())
    unseen = _remove_unseen(page)
    for element in page.iter("sup", *_LINES, *_HEADINGS):
        # A raised digit points to a footnote: 500 with a raised 1 is not 5001.
        element.text = "*" if element.tag == "sup" else _BREAK + (element.text or "")
        element.tail = _BREAK * (element.tag != "sup") + (element.tail or "")
    sheet, filler = Sheet([]), Filler(file)
    if game_in(title):
        filler.add_row(sheet, [title])
    tables = page.xpath("//table[not(.//table)]")
    bodies: list[Any] = [("".join(table.xpath("caption//text()")), table.xpath(".//tr")) for table in tables]
    for table in tables:
        etree.Element("table").extend(table)  # so the rows keep their groups
        table.clear(keep_tail=True)
        table.text = _TABLE
    for before, (caption, rows) in zip("".join(page.itertext()).split(_TABLE), [*bodies, ("", [])], strict=False):
        for line in _lines(before) + _lines(caption):
            filler.add_row(sheet, divided_line(line, words))
        for _, group in groupby(rows, key=lambda row: row.getparent()):
            _add_rows(sheet, list(group), filler)
        filler.add_row(sheet, [])
    for remark in unseen:
        filler.add_remark(sheet, "Not shown", remark)
    return sheet


def _is_hidden(element: Any) -> bool:
    return element.get("hidden") is not None or bool(_HIDDEN.search(element.get("style", "")))


def _remove_unseen(page: Any) -> list[str]:
    """Remove what is struck out or is no text, and give the text that is hidden. A tab and its tables stay."""
    unseen = []
    for element in page.xpath(_NO_TEXT):
        element.clear(keep_tail=True)
    for element in page.xpath("//*[@hidden or @style]"):
        is_struck, is_part = _STRUCK.search(element.get("style", "")), element.tag in _OF_A_TABLE
        if is_part and (is_struck or _is_hidden(element)):
            for cell in element.iter("td", "th"):
                cell.set("hidden", "")
        elif is_struck:
            element.clear(keep_tail=True)
        elif _is_hidden(element) and not element.xpath("self::table|self::*[@role='tabpanel']|.//table"):
            unseen += _lines("".join(element.itertext()))
            element.clear(keep_tail=True)
    return unseen


def _lines(text: str) -> list[str]:
    return [line for part in text.split(_BREAK) if (line := trimmed(re.sub(r"[ \t\n]+", " ", part)))]


def _add_rows(sheet: Sheet, rows: list[Any], filler: Filler) -> None:
    """A group of rows, such as a table's body. No cell reaches beyond it, and `rowspan="0"` reaches to its end."""
    end = len(sheet.rows) + len(rows)
    for top, row in enumerate(rows, len(sheet.rows)):
        cells: list[str] = []
        for cell in row.xpath("td|th"):
            while (top, len(cells)) in sheet.merged:
                cells.append("")
            height, width = _span(cell, "rowspan") or end, min(_span(cell, "colspan") or 1, _MOST_COLUMNS)
            filler.merge(sheet, range(top, min(top + height, end)), range(len(cells), len(cells) + width))
            text = _cell(cell)
            cells.append(Unreadable(f"not shown: {text}", _NOT_SHOWN) if text and _is_hidden(cell) else text)
        filler.add_row(sheet, cells)


def _span(cell: Any, name: str) -> int:
    found = re.match(r"\s*\+?(\d{1,9})", cell.get(name, ""), re.ASCII)
    return int(found[1]) if found else 1


def _cell(cell: Any) -> str:
    """Digits in two elements, or on two lines, must not run together as one number."""
    text = re.sub(r"(?<=\d)\0+(?=\d)", "?", "\0".join(cell.itertext())).replace("\0", "")
    return re.sub(r"(?<=\d)\n(?=\d)", "; ", "\n".join(_lines(text))).replace("\n", " ")
