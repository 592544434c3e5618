"""One pass over a sheet, which finds each header and takes the lines that belong to it."""

import re
from dataclasses import dataclass, field, replace

from davinci_math.files.cells import Sheet, Unreadable
from davinci_math.files.headings import LONGEST_CAPTION, View
from davinci_math.files.known_words import CATCHES
from davinci_math.files.log import Log, heading_option
from davinci_math.files.phrases import stated
from davinci_math.files.shapes import Header, header_at
from davinci_math.files.vocabulary import Vocabulary
from davinci_math.layout import FIGURES, OF_A_PRIZE, TERMS, Role
from davinci_math.pay_table import MAX_PICKS
from exact_odds.errors import InputError
from exact_odds.inputs import shown

_WORDED_ROW = re.compile(rf"(?:{CATCHES} )?(\d\d?)[/:,]? ?(?<=\D)")
_OF_A_TABLE = (TERMS | FIGURES) - OF_A_PRIZE


@dataclass(eq=False)
class Section:
    """The `records` under one header. `labelled` lines, such as `RTP`, map to the place of their label."""

    header: Header
    lines: range
    records: list[int] = field(default_factory=list)
    labelled: dict[int, int] = field(default_factory=dict)

    @property
    def rows(self) -> range:
        return self.header.span if self.header.view.across else self.lines

    @property
    def columns(self) -> range:
        return self.lines if self.header.view.across else self.header.span


def find_sections(sheet: Sheet, words: Vocabulary, log: Log, *, has_picks: bool) -> tuple[list[Section], Sheet]:
    """The sections in reading order, and the sheet without them."""
    view = View(sheet, replace(sheet, rows=[list(row) for row in sheet.rows]), words)
    sections: list[Section] = []
    last: dict[int, Section] = {}
    for row, cells in enumerate(view.free.rows):
        for column in range(len(cells)) if any(cells) else ():
            try:
                section = view.text(row, column) and _section_at(view, row, column, last.get(column), log, has_picks)
            except InputError as error:
                log.fault(sheet.address(row, column), str(error))
                return sections, view.free
            if section:
                _take(section)
                sections += [section] if section.records else []
                last |= {} if section.header.view.across else dict.fromkeys(section.columns, section)
    return sections, view.free


def _section_at(view: View, row: int, column: int, above: Section | None, log: Log, has_picks: bool) -> Section | None:
    if above and _goes_on(above, row):
        return _read_lines(above.header, row, row, log)
    header = header_at(view, row, column, has_picks=has_picks)
    if not header or not header.values:
        return None
    section = _read_lines(header, header.lines.start, header.lines.stop, log)
    below = header.lines.stop
    has_caption_below = any(header.view.meaning(below, index).facts for index in header.span)
    return section if section.records or (has_caption_below and _is_record(header, below + 1)) else None


def _goes_on(above: Section, line: int) -> bool:
    """Whether a record takes up the header above it again, after captions and statements."""
    header, words = above.header, above.header.view.words
    if not header.lines or not _is_record(header, line) or not _has_pay(header, line):
        return False
    between = range(above.lines.stop, line)
    if len(between) > LONGEST_CAPTION:
        return False
    texts = [[header.view.text(row, index) for index in _filled(header, row)] for row in between]
    said = [words.pair(*cells[:2]) if len(cells) > 1 else words.meaning(cells[0]) for cells in texts if cells]
    if header.has_picks and any(each and each.key for each in said):
        return False
    return all(each and (each.is_known or [] not in texts) for each in said)


def _read_lines(header: Header, first: int, start: int, log: Log) -> Section:
    """The records and labelled lines from `start` on. Between records, any line with a pay is one, sound or not."""
    view, section = header.view, Section(header, range(0))
    end = max(map(len, view.sheet.rows[header.span.start : header.span.stop])) if view.across else len(view.sheet.rows)
    doubtful: list[int] = []
    is_apart = False
    for line in range(start, end):
        if view.sheet.separator in (" ", "\t", "|") and not view.across:
            _restore_blanks(header, line, log)
        is_total = header.key.role is Role.CATCHES and view.text(line, header.span.start).lower() == "total"
        if _is_record(header, line) and not is_total and (not is_apart or _has_pay(header, line)):
            section.records += [*doubtful, line]
            doubtful, is_apart = [], False
        elif not (filled := _filled(header, line)):
            is_apart = True
        elif _is_labelled(header, line, filled, is_apart):
            section.labelled[line] = filled[0]
        elif _is_record(header, line) or _is_spoilt(header, line, is_apart):
            doubtful.append(line)
        elif is_apart or not _refuses_worded_pay(section, line, log):
            break
        if is_apart and view.across:
            break
    section.records += [line for line in doubtful if _may_be_the_last(section, line)]
    if first < start and (filled := _filled(header, first - 1)) and _is_labelled(header, first - 1, filled, False):
        first -= 1
        section.labelled[first] = filled[0]
    if first == start and section.records:
        _refuses_worded_pay(section, first - 1, log)
        section.records[:0] = [first - 1] if _is_spoilt(header, first - 1, False) else []
    section.lines = range(first, max([start - 1, *section.records[-1:], *section.labelled]) + 1)
    return section


def _may_be_the_last(section: Section, line: int) -> bool:
    """Whether a line with amounts, right below the records, may be one more. Rising catches show their own end."""
    view, key = section.header.view, section.header.key
    amounts = [view.shown(line, index) for index in section.header.values if view.holds_pay(line, index)]
    is_near = section.records and line <= section.records[-1] + 1
    if not is_near or not amounts or any(re.search(r"%|\d ?(in |:)", amount) for amount in amounts):
        return False
    ends = section.records[:2] + section.records[-2:]
    catches = [view.words.counts(view.shown(record, key.line), key.role) for record in ends]
    are_falling = catches[1] <= catches[0] and catches[-1] > (0,)
    text = view.text(line, key.line)
    return key.role is Role.PICKS or are_falling or text[:1].isdigit() or isinstance(text, Unreadable)


def _refuses_worded_pay(section: Section, line: int, log: Log) -> bool:
    """Whether a line of words beside the rows is one of them, as `0 Free ticket` is. That is a fault."""
    view, key = section.header.view, section.header.key
    text = view.text(line, key.line)
    found = _WORDED_ROW.match(text.lower())
    said = view.meaning(line, key.line)
    is_statement = said.facts and not said.stated(Role.CATCHES)
    if not found or key.role is Role.PICKS or is_statement or view.words.is_skipped(text):
        return False
    listed = [
        count for record in section.records for count in view.words.counts(view.shown(record, key.line), key.role)
    ]
    if int(found[1]) in listed or int(found[1]) > max(listed, default=MAX_PICKS) + 1:
        return False
    cause = f"{shown(text)} may be a row whose pay is no amount. Write what that is worth, or 0"
    log.fault(view.address(line, key.line), f"{cause}. If it is no row, give {heading_option(text, 'skip')}")
    return True


def _take(section: Section) -> None:
    header, view = section.header, section.header.view
    for line in (*header.lines, *section.records, *section.labelled):
        if view.across:
            for cells in view.free.rows[header.span.start : header.span.stop]:
                cells[line : line + 1] = [""] * (line < len(cells))
        else:
            cells, span = view.free.rows[line], slice(header.span.start, header.span.stop)
            cells[span] = [""] * len(cells[span])


def _filled(header: Header, line: int) -> list[int]:
    return [index for index in header.span if header.view.text(line, index)]


def _has_pay(header: Header, line: int) -> bool:
    return any(header.view.holds_pay(line, index) for index in header.values)


def _is_record(header: Header, line: int) -> bool:
    """Whether the line has its catches, or its picks. In a long table, picks alone open a table."""
    view, key = header.view, header.key
    if text := view.shown(line, key.line):
        if key.role is Role.PICKS and not text.isdecimal() and view.words.meaning(text).key:
            return _has_pay(header, line)  # a lone `Pick 4` is a caption
        return bool(view.words.counts(text, key.role))
    return any(view.is_key(line, column.line, Role.PICKS) for column in header.having(Role.PICKS))


def _is_spoilt(header: Header, line: int, is_apart: bool) -> bool:
    """Whether the line has a pay but no picks or catches. After a gap, it may as well be the top of the next grid."""
    view = header.view
    label, value = (view.text(line, index) for index in [*_filled(header, line), -1, -1][:2])
    if not _has_pay(header, line) or view.words.pair(label, value) or view.words.meaning(label).key:
        return False
    key = view.meaning(line, header.key.line)
    return not is_apart or (header.key.role is Role.PICKS and not key.is_known)


def _is_labelled(header: Header, line: int, filled: list[int], is_apart: bool) -> bool:
    """Whether the line is a total, or gives several columns of pays a value each."""
    said, values = header.view.meaning(line, filled[0]), filled[1:]
    if said.label is Role.TOTAL:
        return line >= header.lines.stop
    if is_apart and header.view.key_word(line + 1, header.key.line):
        return False  # it stands over the next table
    is_label = said.role in _OF_A_TABLE | {Role.SKIP, Role.PRIZE_ODDS} and filled[0] not in header.values
    is_by_column = header.key.role is Role.CATCHES and len(header.values) > 1
    return is_label and is_by_column and bool(values) and (len(values) > 1 or values[0] > header.values[0])


def _restore_blanks(header: Header, line: int, log: Log) -> None:
    """In text that has lost its blank cells, a short row must fill exactly the cells that it can have."""
    view, width = header.view, header.span.stop
    cells = view.free.rows[line]
    if not 1 < len(cells) < width or not all(cells) or header.span.start:
        return
    counts = view.words.counts(cells[0], Role.CATCHES) or view.words.counts(cells[0], Role.PICKS)
    if view.words.meaning(cells[0]).label is Role.TOTAL:
        places = [0, *(column.line for column in header.having(*OF_A_PRIZE, Role.RETURN))]
    elif counts:
        is_of_a_pay = header.key.role is Role.CATCHES
        places = [
            column.line
            for column, _, facts in header.heads
            if not (is_of_a_pay and column.role in _OF_A_TABLE | {Role.PICKS})
            and (column.catches or 0) <= counts[0] <= int(stated(facts, Role.PICKS) or counts[0])
        ]
    else:
        return
    if len(places) == len(cells) and not header.having(Role.UNREAD, Role.SKIP):
        view.sheet.rows[line] = [dict(zip(places, cells, strict=True)).get(index, "") for index in range(width)]
        cells[:] = view.sheet.rows[line]
    elif counts and line in view.sheet.unaligned and header.heads[-1].column.width == 1:
        needed = max(header.values + [column.line for column in header.having(*FIGURES)])
        if len(cells) <= needed:
            cause = "this row has fewer numbers than there are columns, and nothing shows which are blank"
            log.fault(view.address(line, 0), f"{cause}. Write 0 in those.")
