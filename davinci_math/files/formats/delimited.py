"""Text → cells: CSV with any usual separator, Markdown, or words and numbers set apart by spaces."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice, pairwise

from davinci_math.files.cells import Sheet, trimmed
from davinci_math.files.formats.spaced import spaced_cells, spaced_sheet
from davinci_math.files.limits import MAX_CELL_LENGTH, MAX_CELLS, check_limit
from davinci_math.files.log import Log
from davinci_math.files.vocabulary import Vocabulary
from davinci_math.layout import KEYS
from exact_odds.errors import InputError

_SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*$', re.IGNORECASE | re.MULTILINE)
_BOX_LINES = {**dict.fromkeys(range(0x2500, 0x2580), "-"), **dict.fromkeys(map(ord, "│┃║"), "|")}
_EMPHASIS = re.compile(r"(\*\*|__|`)(.+?)\1|^[*_]([^*_]+)[*_]$")
_LINE_MARK = re.compile(
    r"^ {0,3}(?:#{1,6}(?! (?i:of|matched|correct|caught|picked|played)\b)|[*•>]|[-–·](?= (?:\d+:? )?[^\W\d]| \d+[:/])) "
)
# An export writes ="1-5-55" to keep a spreadsheet from making a date of it.
_TEXT_FORMULA = re.compile(r"""(?<![^,;\t\n])(")?="(?(1)")(\d[-\d.,/ ]*)"(?(1)"")(?![^,;\t\n])""")
_ESCAPED = re.compile(r"\\([$*])")
_RULE = re.compile(r"\s*(?:```|~~~)|(?=.*(?:--|==|:-|-:|-\|-))[-=+|: \t]+$")
_HAS_SEPARATOR = re.compile(r"""\d"?[,;]|[,;]"?\d|\S\t+\S""")
_ESCAPED_BAR = "\ue000"
_SAMPLE_LINES = 200
_SAMPLE_WIDTH = 500


def text_sheet(text: str, words: Vocabulary, log: Log) -> Sheet:
    """The cells of a text. Its rows are numbered as a spreadsheet would number them."""
    if declared := _DECLARED.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = _likeliest_separator(text, words)
    gaps = sum(1 for _ in re.finditer(" +", text)) if separator == " " else text.count(separator)
    check_limit(text.count("\n") + gaps, MAX_CELLS, "cells", log.file)
    log.assume(f"Cells are separated by {_SEPARATORS.get(separator, repr(separator))}.")
    try:
        sheet = _split(text, separator, words)
    except csv.Error as error:
        raise InputError(f"{log.file}: {error}. Is a closing quotation mark missing?") from None
    check_limit(sum(map(len, sheet.rows)), MAX_CELLS, "cells", log.file)
    longest = max((len(cell) for row in sheet.rows for cell in row), default=0)
    check_limit(longest, MAX_CELL_LENGTH, "characters in a cell", log.file)
    if separator in " \t":
        _restore_corners(sheet, words)
    return sheet


def _split(text: str, separator: str, words: Vocabulary) -> Sheet:
    if separator not in " |":
        rows = list(_records(text, separator))
        return Sheet(_with_lines_divided(rows, words) if separator == "\t" else rows, separator=separator)
    lines = [_unmarked(line) for line in text.translate(_BOX_LINES).split("\n")]
    if separator == " ":
        return spaced_sheet(lines, words)
    return Sheet(_with_lines_divided(list(_barred_rows(lines)), words), separator="|")


def _with_lines_divided(rows: list[list[str]], words: Vocabulary) -> list[list[str]]:
    return [divided_line(row[0], words) if len(row) == 1 else row for row in rows]


def divided_line(line: str, words: Vocabulary) -> list[str]:
    """The cells of a line of text that stands among tables, such as `• Match 3: $5`."""
    return list(spaced_cells(_unmarked(line), words).values())


def _restore_corners(sheet: Sheet, words: Vocabulary) -> None:
    """A line of only picks, above longer rows, has lost the blank cell in its corner."""
    for line, (cells, below) in enumerate(pairwise(sheet.rows)):
        if 1 < len(cells) == len(below) - 1 and all(below) and words.meaning(below[0]).number is not None:
            are_headed = words.meaning(sheet.at(line - 1, 1)).label in KEYS and len(sheet.rows[line - 1]) == 2
            if all(said.key or (are_headed and said.number) for said in map(words.meaning, cells)):
                cells.insert(0, "")


def _records(text: str, separator: str) -> Iterator[list[str]]:
    if separator == '"':
        raise csv.Error("a quotation mark cannot separate cells")
    text = _TEXT_FORMULA.sub(r'"\2"', text) if '="' in text else text
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    row_of_numbers = re.compile(rf"\d{re.escape(separator)}+[^\w\n]?(?!\d{{3}}\b)\d")
    line = 0
    for record in reader:
        # An open quotation mark would swallow the rows below it in silence.
        if reader.line_num > line + 1 and any(row_of_numbers.search(cell.partition("\n")[2]) for cell in record):
            raise csv.Error(f"the cell in quotation marks on line {line + 1} runs over rows of numbers")
        line = reader.line_num
        yield [trimmed(cell) if not cell.isascii() else cell.strip() for cell in record]


def _unmarked(line: str) -> str:
    """The line without Markdown's marks. A drawn rule or a fence becomes blank."""
    if len(line) > MAX_CELL_LENGTH:
        return line
    return "" if _RULE.match(line) else _LINE_MARK.sub(lambda found: " " * len(found[0]), _unstressed(line))


def _unstressed(text: str) -> str:
    return _ESCAPED.sub(r"\1", _EMPHASIS.sub(lambda found: found[2] or found[3], text))


def _barred_rows(lines: list[str]) -> Iterator[list[str]]:
    """A bar that opens a line is a border. But if other lines have as many bars without one, it ends a blank cell."""
    barred = [line.strip() for line in lines if "|" in line]
    has_borders = len({line.count("|") for line in barred}) > 1 or all(line.startswith("|") for line in barred)
    for line in map(str.strip, lines):
        inside = line[1:].removesuffix("|") if has_borders and line.startswith("|") else line
        inside = inside.replace("<br>", " ").replace("&nbsp;", " ").replace("\\|", _ESCAPED_BAR)
        cells = next(csv.reader([inside], delimiter="|", skipinitialspace=True))
        yield [_unstressed(trimmed(cell.replace(_ESCAPED_BAR, "|"))) for cell in cells]


def _likeliest_separator(text: str, words: Vocabulary) -> str:
    """The separator that parts a header in the first lines, and the most rows. The earlier wins a tie."""
    filled = (line.rstrip("\n")[:_SAMPLE_WIDTH] for line in io.StringIO(text) if line.strip(",;\t \n"))
    lines = [line.translate(_BOX_LINES) for line in islice(filled, _SAMPLE_LINES)]
    marks = [mark for mark in _SEPARATORS if any(mark in line for line in lines)] or [" "]
    evidence = {marks[0]: (False, 0.0)}
    for mark in marks if len(marks) > 1 else ():
        if mark != " " or max(evidence.values()) < (True, len(lines) / 2):  # spaces are slow to try
            evidence[mark] = _evidence(lines, mark, words)
    return max(evidence, key=evidence.__getitem__)


def _evidence(lines: list[str], separator: str, words: Vocabulary) -> tuple[bool, float]:
    has_header, rows = False, 0
    for line in (line for line in lines if separator in line):
        texts = [cell for row in _split(line, separator, words).rows for cell in row if cell]
        cells = list(map(words.meaning, texts))
        if len(cells) > 1 and (separator in " |" or len(next(_records(line, separator))) > 1):
            is_header = any(said.label in KEYS for said in cells) and sum(said.is_known for said in cells) > 1
            has_header |= is_header and not (separator == " " and _HAS_SEPARATOR.search(line))
            rows += bool(cells[0].number is not None or cells[0].key) and any(map(words.is_pay, texts[1:]))
    # Spaces divide almost anything, so they must do clearly better than a real separator.
    return has_header, rows / 2 if separator == " " and any("\t" in line or "|" in line for line in lines) else rows
