"""Text whose cells are set apart by spaces, as it comes from a PDF, a terminal or an e-mail.

Two spaces always part cells. One does so only in a row of numbers and known words, where each cell is the longest run
of words that is one value or one label. Only their meaning tells `Pick 3 Pick 4` from `Hits 3 4`.
"""

import re
from bisect import bisect_right
from itertools import pairwise

from davinci_math.files.cells import Sheet
from davinci_math.files.known_words import FILLERS, OUT_OF
from davinci_math.files.phrases import Meaning, normal
from davinci_math.files.values.numerals import is_jackpot, numeral, without_remark
from davinci_math.files.vocabulary import Vocabulary
from davinci_math.layout import KEYS, PAYS, Role

Line = dict[int, str]
"""A line's cells, by the place where each begins."""

_OTHER_SPACE = re.compile(r"(?!(?<=\d)[\u00a0\u202f]\d{3})\s")
_LEADER = re.compile(r"\.{4,}|(?:\. ){3,}|_{4,}| (?:\.{3}|…) ")
# What leads from a catch to its pay, as in `Match 3: win $5` and `3 hits = 5`.
_LINK = re.compile(
    r"(?i)(?: ?[:=→]| [-–—]| ?[-=]>|,?(?: and| to)? (?=(?:wins?|pays?) )) ?(?:(?:wins?|pays?|prize):? )?"
)
# `1 in 7`, `3 of 4`, a remark in brackets and a list such as `1, 5, 55` each count as one word.
_WORD = re.compile(r"(?i)(?:1 (?:in|:) |\d+ (?:of|out of|/) )?(?:[^ ]|(?<=\d[,;،]) (?=\W?\d))+(?: \([^()]*\))?")
_LIST = re.compile(r"[^\s\d]*\d\S*(?: [-–/] [^\s\d]*\d\S*)+|(?:[\d.,]+ [$€£¥](?: ?[-–/;] ?(?=\d)|$)){2,}")
_EDGE_WORDS = frozenset(FILLERS.split())
_LONGEST_PHRASE = 4
_LONGEST_LINE = 2000


def spaced_sheet(texts: list[str], words: Vocabulary) -> Sheet:
    """The cells of the lines: in the columns that their positions show, or else one after the other."""
    sheet = Sheet([], separator=" ")
    for lines in _paragraphs([spaced_cells(text, words) for text in texts], words):
        widest = max(map(len, lines))
        rows = [line for line in lines if len(line) > 1 and not _is_statement(line, widest, words)]
        starts = _column_starts(rows, words)
        for line in lines:
            # `Bet  5` keeps its two cells together, while `RTP  95%` claims for the column that it stands in.
            stays = _is_statement(line, widest, words) and words.meaning(line[min(line)]).role is not Role.RETURN
            row = _placed(line, starts) if starts and not stays else None
            if row is None:
                sheet.unaligned.add(len(sheet.rows))
            sheet.rows.append(row or list(line.values()))
    return sheet


def _is_statement(line: Line, widest: int, words: Vocabulary) -> bool:
    return len(line) == 2 < widest and words.meaning(line[min(line)]).role not in (None, *KEYS)


def _paragraphs(lines: list[Line], words: Vocabulary) -> list[list[Line]]:
    """The lines, divided before each header. Rows are aligned with their own header, or not at all."""
    paragraphs: list[list[Line]] = [[]]
    has_rows = False
    for line in lines:
        if len(line) > 1:
            cells = [words.meaning(cell) for cell in line.values()]
            is_header = any(said.label in KEYS for said in cells) or all(said.key for said in cells)
            if is_header and has_rows:
                paragraphs.append([])
            has_rows = not is_header
        paragraphs[-1].append(line)
    return paragraphs


def _column_starts(rows: list[Line], words: Vocabulary) -> list[int]:
    """Where each column begins, if the rows were padded into columns."""
    spans = [[(start, start + len(cell)) for start, cell in row.items()] for row in rows]
    if len(rows) < 2 or not any(start - end > 1 for row in spans for (_, end), (start, _) in pairwise(row)):
        return []
    starts, reach = [], 0
    for start, end in sorted(span for row in spans for span in row):
        if start >= reach:
            starts.append(start)
        reach = max(reach, end)
    placed = [cells for row in rows if (cells := _placed(row, starts))]
    # Some row must reach every column, but for the corner above the keys. Otherwise the columns are an accident.
    is_tight = any(all(cells[1 + (words.meaning(cells[0]).label in KEYS) :]) for cells in placed)
    return starts if is_tight and len(placed) == len(rows) else []


def _placed(line: Line, starts: list[int]) -> list[str] | None:
    """The cells in their columns, or None if two fall into one."""
    cells = {max(bisect_right(starts, start) - 1, 0): cell for start, cell in line.items()}
    return [cells.get(column, "") for column in range(len(starts))] if len(cells) == len(line) else None


def spaced_cells(text: str, words: Vocabulary) -> Line:
    """The cells of one line. A sentence stays whole."""
    if len(text) > _LONGEST_LINE:
        return {0: text.strip()}
    text = _LEADER.sub(lambda found: " " * len(found[0]), _OTHER_SPACE.sub(" ", text.expandtabs()))
    parts = re.findall(r"[^ ]+(?: [^ ]+)*", re.sub(r"(?<= )(?:=|→|->|=>)(?=  )|(?<=  )(?:=|→|->|=>)(?= )", " ", text))
    line, end = {}, 0
    for cell in (cell for part in parts for cell in _divided(part, words, is_alone=len(parts) == 1)):
        start = text.index(cell, end)
        line[start], end = cell, start + len(cell)
    return line


def _divided(text: str, words: Vocabulary, *, is_alone: bool) -> list[str]:
    """The cells of words that stand a single space apart. `is_alone` is whether they are the whole line."""
    for link in _LINK.finditer(text):
        if _is_linked(text[: link.start()], link[0], text[link.end() :], words):
            return [text[: link.start()], text[link.end() :]]
    said = words.meaning(text)
    if _is_one_cell(text, said) or (not is_alone and _LIST.fullmatch(text)):
        return [text]
    cells = min((_joined(_WORD.findall(text), words, number_first) for number_first in (True, False)), key=len)
    meanings = [words.meaning(cell) for cell in cells]
    roles, unknown = {each.role for each in meanings}, [cell for cell in cells if not _is_known(cell, words)]
    if not unknown:
        is_row = len(cells) > 2 or meanings[0].is_value or roles & KEYS or any(each.key for each in meanings)
        is_title = meanings[0].stated(Role.NAME) and any(each.role for each in meanings[1:2])
        is_heading = said.is_known and said.role not in KEYS and not is_alone and not re.search(r"\d \d", text)
        return cells if is_row and not (is_title or is_heading) else [text]
    # One unknown phrase may be a heading among others, or a name or a note at the end of a row.
    pays = sum(map(words.is_pay, cells))
    is_header = roles & KEYS and roles & PAYS and not pays
    is_record = pays > 1 and unknown[0] in (cells[0], cells[-1]) and len(unknown[0].split()) < _LONGEST_PHRASE
    return cells if is_alone and len(unknown) == 1 and (is_header or is_record) else [text]


def _is_linked(key: str, link: str, pay: str, words: Vocabulary) -> bool:
    """Whether a link such as `:` leads from catches to their pay, or from picks to their list."""
    if words.meaning(key).key is Role.PICKS:
        return words.is_pay(pay) and not re.fullmatch(r"\D[\d.]+", pay)  # `Pick 4 - $1` gives the bet
    amount = numeral(without_remark(pay)[0])
    is_no_list = amount and (amount.unit or amount.style)
    is_clear = words.meaning(key).key or (link != ":" and (is_no_list or link.strip() not in "-–—"))  # `1:7`, `2 - 25`
    return bool(is_clear and words.counts(key, Role.CATCHES) and words.is_pay(pay))


def _is_one_cell(text: str, said: Meaning) -> bool:
    """Whether the text is a heading or a statement. `Match 4 $5` and `4 $5` are understood, but are rows."""
    if said.key and said.role is None:
        return len(said.facts) == 1 or bool(OUT_OF.fullmatch(normal(text))) or said.key is Role.PICKS
    is_row = said.is_value or said.stated(Role.CATCHES) or (said.role in KEYS and said.facts)
    return said.is_known and not is_row and not (text[0].isdigit() and said.stated(Role.BET))


def _is_known(cell: str, words: Vocabulary) -> bool:
    said = words.meaning(cell)
    return words.is_pay(cell) or (said.is_known and bool(said.role or said.facts))


def _joined(parts: list[str], words: Vocabulary, number_first: bool) -> list[str]:
    """The words joined into cells: as in `2 Spot 3 Spot` if `number_first`, or else as in `Pick 2 Pick 3`."""
    cells: list[str] = []
    while parts:
        sizes = range(min(len(parts), _LONGEST_PHRASE), 1, -1)
        size = next((size for size in sizes if _is_phrase(parts[:size], parts[size:], words, number_first)), 1)
        cell, parts = " ".join(parts[:size]), parts[size:]
        if cells and not _is_known(cells[-1], words) and not _is_known(cell, words):
            cell = f"{cells.pop()} {cell}"
        cells.append(cell)
    return [cell.removesuffix(":") for cell in cells]


def _is_phrase(parts: list[str], following: list[str], words: Vocabulary, number_first: bool) -> bool:
    """Whether the words are one value, one heading, or one label with one number."""
    text = " ".join(parts)
    said, numbers = words.meaning(text), [any(map(str.isdigit, part)) for part in parts]
    is_ragged = any(part.lower() in _EDGE_WORDS or part in "-–—/|" for part in (parts[0], parts[-1]))
    if not said.is_known or is_ragged or sum(numbers) > 1 or len(set(parts)) < len(parts):
        return False
    if said.is_value or not any(numbers):
        return (
            not is_jackpot(parts[-1])
            if said.is_value
            else (said.role is not None and _is_one_heading(said, parts, words))
        )
    if len(said.facts) != 1 or said.facts[0].role not in (*KEYS, Role.BET) or said.role is not None:
        return said.key is Role.CATCHES and len(said.facts) == 2 and said.role is None
    return numbers[0] == number_first and not _opens_a_series([parts[-1], *following], said)


def _is_one_heading(said: Meaning, parts: list[str], words: Vocabulary) -> bool:
    """`High` and `Pay` may be one heading or two, so a name joins nothing. Among headings, `Prize Odds` is two."""
    for cut in range(1, len(parts)):
        first, second = (words.meaning(" ".join(side)).role for side in (parts[:cut], parts[cut:]))
        if (first, second) == (Role.PAY, Role.PRIZE_ODDS):
            return False
    return not said.facts and not (words.meaning(parts[0]).label is Role.GAME and said.role is not Role.GAME)


def _opens_a_series(parts: list[str], said: Meaning) -> bool:
    """`Catch 2 3 4` and `Bet 1 5` are a label and its numbers; `Catch 2 55` is a label and a pay."""
    if said.stated(Role.BET):
        return len(parts) > 1 and all(re.fullmatch(r"\W?[\d.,]+", part) for part in parts[:2])
    numbers = [int(part) for part in parts[:3] if part.isdecimal() and len(part) < 3]
    return [after - before for before, after in pairwise(numbers)] in ([1, 1], [-1, -1])
