"""An xlsx workbook → sheets of cells.

The XML is read directly, in one streaming pass. openpyxl shows either formulas or their saved values, and shows merged
and hidden cells only after it has loaded everything, beyond the reach of any limit.
"""

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple
from xml.parsers import expat

from davinci_math.files.cells import Sheet
from davinci_math.files.formats.number_formats import BUILT_IN, NumberFormat, number_format
from davinci_math.files.formats.worksheet import Handler, SharedStrings, Worksheet, local_name
from davinci_math.files.limits import MAX_CELLS, MAX_SHEETS, MAX_UNPACKED_BYTES, check_limit
from exact_odds.errors import InputError
from exact_odds.progress import task

_CHUNK = 1 << 18
_DAMAGE = (zipfile.BadZipFile, zlib.error, expat.ExpatError, EOFError, OSError, ValueError, LookupError, RuntimeError)


class Tab(NamedTuple):
    """A sheet that has not been read yet."""

    name: str
    part: str
    is_hidden: bool
    size: int


class _Elements(Handler):
    """Collects each element's parent, name and attributes."""

    def __init__(self, file: str) -> None:
        super().__init__(file)
        self.found: list[tuple[str, str, dict[str, str]]] = []
        self._open = [""]

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.descend()
        self.found.append((self._open[-1], local_name(tag), {local_name(k): v for k, v in attributes.items()}))
        self._open.append(local_name(tag))
        check_limit(len(self.found), MAX_CELLS // 10, "styles and names", self.file)

    def end(self, tag: str) -> None:
        self.depth -= 1
        self._open.pop()

    def named(self, name: str, parent: str | None = None) -> list[dict[str, str]]:
        return [attributes for above, tag, attributes in self.found if tag == name and parent in (None, above)]


class Workbook:
    """An open workbook: its `tabs`, each of which `sheet` reads."""

    def __init__(self, content: bytes, file: str) -> None:
        self._file = file
        self._cells = 0
        with self._refusing_damage():
            self._archive = zipfile.ZipFile(io.BytesIO(content))
            sizes = {part.filename: part.file_size for part in self._archive.infolist()}
            check_limit(sum(sizes.values()), MAX_UNPACKED_BYTES, "bytes when unpacked", file)
            main = self._main_part(sizes)
            book, links = self._elements(main), self._links(main)
            by_kind = dict(links.values())
            self.tabs = [
                Tab(sheet["name"], part, sheet.get("state", "visible") != "visible", sizes[part])
                for sheet in book.named("sheet")
                for kind, part in [links[sheet["id"]]]
                if kind == "worksheet"
            ]
            check_limit(len(self.tabs), MAX_SHEETS, "sheets", file)
            check_limit(sum(tab.size for tab in self.tabs), MAX_UNPACKED_BYTES, "bytes when unpacked", file)
            self._is_uncalculated = any(one.get("fullCalcOnLoad") in ("1", "true") for one in book.named("calcPr"))
            self._formats = self._number_formats(by_kind["styles"]) if "styles" in by_kind else []
            self._strings = SharedStrings(file)
            if by_kind.get("sharedStrings") in sizes:
                self._parse(by_kind["sharedStrings"], self._strings)

    def sheet(self, tab: Tab) -> Sheet:
        """The cells of one sheet."""
        reader = Worksheet(self._file, self._strings.texts, self._formats, self._is_uncalculated, self._cells)
        with self._refusing_damage(), task(f"Reading {tab.name}", tab.size) as advance:
            self._parse(tab.part, reader, advance)
            sheet = reader.finish(tab.name)
        self._cells = reader.cells
        return sheet

    def _main_part(self, parts: dict[str, int]) -> str:
        main = dict(self._links("").values()).get("officeDocument", "") if "_rels/.rels" in parts else ""
        if not re.search(r"workbook\d*\.xml$", main):
            raise InputError(f"{self._file}: a zip file, but not an xlsx workbook. Save it as .xlsx or .csv.")
        return main

    def _links(self, part: str) -> dict[str, tuple[str, str]]:
        """The kind and the path of each part that this one refers to."""
        folder, name = posixpath.split(part)
        links = self._elements(posixpath.join(folder, "_rels", f"{name}.rels")).named("Relationship")
        return {
            link["Id"]: (
                posixpath.basename(link["Type"]),
                posixpath.normpath(posixpath.join(folder, link["Target"])).lstrip("/"),
            )
            for link in links
        }

    def _number_formats(self, part: str) -> list[NumberFormat]:
        styles = self._elements(part)
        codes = BUILT_IN | {int(one["numFmtId"]): one["formatCode"] for one in styles.named("numFmt", "numFmts")}
        formats = {number: number_format(code) for number, code in codes.items()}
        return [formats.get(int(one.get("numFmtId", 0)), NumberFormat()) for one in styles.named("xf", "cellXfs")]

    def _elements(self, part: str) -> _Elements:
        elements = _Elements(self._file)
        self._parse(part, elements)
        return elements

    def _parse(self, part: str, handler: Handler, advance: Callable[[float], None] = lambda done: None) -> None:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = handler.start, handler.end
        parser.CharacterDataHandler = handler.text
        parser.StartDoctypeDeclHandler = _refuse_doctype
        if self._archive.getinfo(part).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("an unusual compression")
        with self._archive.open(part) as stream:
            while chunk := stream.read(_CHUNK):
                parser.Parse(chunk)
                advance(len(chunk))
        parser.Parse(b"", True)

    @contextmanager
    def _refusing_damage(self) -> Iterator[None]:
        try:
            yield
        except InputError:
            raise
        except _DAMAGE:
            raise InputError(f"{self._file}: the workbook is damaged. Open it and save it again as .xlsx.") from None


def _refuse_doctype(*_: object) -> None:
    raise ValueError("no workbook declares entities, which could expand without limit")
