"""The XML of one worksheet, and of the strings that a workbook's sheets share."""

import re
from functools import lru_cache

from davinci_math.files.cells import Position, Sheet, Unreadable, trimmed
from davinci_math.files.formats.number_formats import DATE, NumberFormat
from davinci_math.files.limits import MAX_CELL_LENGTH, MAX_CELLS, MAX_NESTING, check_limit

_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_LAST_COLUMN = 16_384
_NO_VALUE = "a formula with no saved value. Open the workbook in a spreadsheet and save it, or type the number."


@lru_cache(maxsize=256)
def local_name(tag: str) -> str:
    """A tag without its namespace prefix."""
    return tag.rpartition(":")[2]


class Handler:
    """Receives the events of one XML part, and gathers the text of its `t` and `v` elements."""

    def __init__(self, file: str) -> None:
        self.file = file
        self.depth = 0
        self._parts: list[str] = []
        self._is_listening = False
        self._is_phonetic = False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.descend()
        tag = local_name(tag)
        self._is_phonetic |= tag == "rPh"
        self._is_listening = tag in ("t", "v") and not self._is_phonetic

    def end(self, tag: str) -> None:
        self.depth -= 1
        self._is_listening = False

    def text(self, text: str) -> None:
        if self._is_listening:
            self._parts.append(text)

    def descend(self) -> None:
        self.depth += 1
        check_limit(self.depth, MAX_NESTING, "levels of nesting", self.file)

    def gathered(self) -> str:
        """The text since the last call."""
        text = "".join(self._parts)
        self._parts.clear()
        self._is_phonetic = False
        if len(text) > MAX_CELL_LENGTH:
            check_limit(len(text), MAX_CELL_LENGTH, "characters in a cell", self.file)
        return text


class SharedStrings(Handler):
    """The texts that cells refer to by number."""

    def __init__(self, file: str) -> None:
        super().__init__(file)
        self.texts: list[str] = []

    def end(self, tag: str) -> None:
        super().end(tag)
        if local_name(tag) == "si":
            self.texts.append(_unescaped(self.gathered()))
            check_limit(len(self.texts), MAX_CELLS, "cells", self.file)


class Worksheet(Handler):
    """The cells of a sheet. `cells` counts them, blanks before them included, on from the workbook's other sheets."""

    def __init__(self, file: str, texts: list[str], formats: list[NumberFormat], uncalculated: bool, cells: int):
        super().__init__(file)
        self.cells = cells
        self._texts, self._formats, self._is_uncalculated = texts, formats, uncalculated
        self._sheet = Sheet([])
        self._merges: list[str] = []
        self._numbers: dict[tuple[str, str], str] = {}
        self._attributes: dict[str, str] = {}
        self._row = self._column = -1
        self._is_formula = False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        # Nearly every element is one of these two, and neither holds the other's like.
        if tag == "v":
            self.depth += 1
            self._is_listening = True
        elif tag == "c":
            self.depth += 1
            self._attributes = attributes
        else:
            super().start(tag, attributes)
            self._start_other(local_name(tag), attributes)
        if self.depth > MAX_NESTING:
            self.descend()

    def _start_other(self, tag: str, attributes: dict[str, str]) -> None:
        is_hidden = attributes.get("hidden") in ("1", "true")
        if tag == "row":
            self._row, self._column = int(attributes.get("r", self._row + 2)) - 1, -1
            if is_hidden:
                self._sheet.hidden_rows.add(self._row)
        elif tag == "c":
            self._attributes = attributes
        elif tag == "f":
            self._is_formula = True
        elif tag == "mergeCell":
            self._merges.append(attributes["ref"])
        elif tag == "col" and is_hidden:
            columns = range(max(int(attributes["min"]) - 1, 0), min(int(attributes["max"]), _LAST_COLUMN))
            self._count(len(columns) // 100)
            self._sheet.hidden_columns.update(columns)

    def end(self, tag: str) -> None:
        self.depth -= 1
        self._is_listening = False
        if tag == "c" or tag.endswith(":c"):
            reference = self._attributes.get("r")
            self._column = _column(reference.rstrip("0123456789")) if reference else self._column + 1
            if (self._parts or self._is_formula) and (cell := self._cell(self.gathered())):
                self._put(cell)
            self._is_formula = False

    def _cell(self, value: str) -> str:
        kind = self._attributes.get("t", "n")
        # Programs that cannot calculate save no value, or a zero and a request to calculate on opening.
        if self._is_formula and ((not value and kind != "str") or (value == "0" and self._is_uncalculated)):
            return Unreadable("a formula", _NO_VALUE)
        if kind == "n":
            key = value, self._attributes.get("s", "0")
            if key not in self._numbers:
                style = int(key[1])
                self._numbers[key] = (self._formats[style] if style < len(self._formats) else NumberFormat()).cell(
                    value
                )
            return self._numbers[key]
        if kind == "s":
            return self._texts[int(value)]
        if kind == "e":
            return Unreadable(value, f"the spreadsheet shows the error {value[:20]}. Correct its formula.")
        if kind == "b":
            return "TRUE" if value == "1" else "FALSE"
        return Unreadable("a date", DATE) if kind == "d" else _unescaped(value)

    def _put(self, cell: str) -> None:
        rows = self._sheet.rows
        if self._row >= len(rows):
            self._count(self._row + 1 - len(rows))
            rows.extend([] for _ in range(self._row + 1 - len(rows)))
        row = rows[self._row]
        missing = self._column - len(row)
        if self._row < 0 or (missing < 0 and row[self._column]):
            raise ValueError("a cell has no row, or is given twice")
        if missing < 0:
            row[self._column] = cell
        else:
            self._count(missing + 1)
            row += [""] * missing
            row.append(cell)

    def _count(self, cells: int) -> None:
        self.cells += cells
        if self.cells > MAX_CELLS:
            check_limit(self.cells, MAX_CELLS, "cells", self.file)

    def finish(self, name: str) -> Sheet:
        """The sheet, once all its XML has been seen."""
        sheet = self._sheet
        sheet.name = name
        width = max(map(len, sheet.rows), default=0)
        for merge in self._merges:
            (top, left), (bottom, right) = _position(merge.partition(":")[0]), _position(merge.rpartition(":")[2])
            rows, columns = range(top, min(bottom + 1, len(sheet.rows))), range(left, min(right + 1, width))
            self._count(len(rows) * max(len(columns), 1))
            for covered in [(row, column) for row in rows for column in columns][1:]:
                sheet.merged[covered] = top, left
                # A covered cell can keep a value that nobody sees.
                if covered[1] < len(sheet.rows[covered[0]]):
                    sheet.rows[covered[0]][covered[1]] = ""
        return sheet


def _unescaped(text: str) -> str:
    return trimmed(_ESCAPE.sub(lambda found: chr(int(found[1], 16)), text))


@lru_cache(maxsize=_LAST_COLUMN)
def _column(letters: str) -> int:
    if not re.fullmatch("[A-Z]{1,3}", letters):
        raise ValueError("not a column")
    return sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters))) - 1


def _position(reference: str) -> Position:
    letters = reference.rstrip("0123456789")
    return max(int(reference[len(letters) :]) - 1, 0), _column(letters)
