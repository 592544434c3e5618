"""One pass over a sheet, which finds each header and the rows that belong to it."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from davinci_math.files.cells import Sheet
from davinci_math.files.log import Log
from davinci_math.files.meaning import Vocabulary, normal
from davinci_math.files.shapes import Header, View, header_at, is_key
from davinci_math.layout import FIGURES, KEYS, OF_A_PRIZE, PAYS, TERMS, Role
from exact_odds.errors import InputError
from exact_odds.inputs import shown


@dataclass(eq=False)
class Section:
    """Lines of records under one header. `labelled` lines, such as `RTP` or `Total`, give each column a value.

    `has_strays` tells of lines among them that hold a number under the pays, but are no records.
    """

    header: Header
    first: int
    records: list[int] = field(default_factory=list)
    labelled: list[tuple[int, int]] = field(default_factory=list)
    keys: set[tuple[str, ...]] = field(default_factory=set)
    has_strays: bool = False

    @property
    def lines(self) -> range:
        return range(
            self.first, max([self.header.lines.stop - 1, *self.records[-1:], *(line for line, _ in self.labelled)]) + 1
        )

    @property
    def rows(self) -> range:
        return self.header.span if self.header.view.across else self.lines

    @property
    def columns(self) -> range:
        return self.lines if self.header.view.across else self.header.span


class Scan:
    """The `sections` of a sheet, in reading order. `hints` say why what looked like a table is none."""

    def __init__(self, sheet: Sheet, words: Vocabulary, log: Log, *, has_picks: bool) -> None:
        self.sections: list[Section] = []
        self.hints: list[str] = []
        self._taken: dict[int, list[range]] = defaultdict(list)
        self._open: dict[int, Section] = {}
        self.view, self._log, self._has_picks = View(sheet, words, self.is_free), log, has_picks
        for row in range(len(sheet.rows)):
            for column in self.free_cells(row):
                if self.is_free(row, column):
                    self._look_at(row, column)

    def is_free(self, row: int, column: int) -> bool:
        return row not in self._taken or not any(column in span for span in self._taken[row])

    def free_cells(self, row: int) -> list[int]:
        """The columns of the row's filled cells that no section has taken."""
        cells, taken = self.view.sheet.rows[row], self._taken.get(row)
        if taken and taken[0].start == 0 and len(cells) <= taken[0].stop:
            return []
        return [column for column, cell in enumerate(cells) if cell and self.is_free(row, column)]

    def _look_at(self, row: int, column: int) -> None:
        before = self._open.get(column)
        try:
            header = header_at(self.view, row, column, has_picks=self._has_picks)
        except InputError as error:
            if not (before and self._goes_on(before, row)):
                self._log.fault(self.view.address(row, column), str(error))
                self._take(self.view, row, range(column, len(self.view.sheet.rows[row])))
                return
            header = None
        if before and not (header and header.lines) and self._goes_on(before, row):
            self._add(Section(before.header, row), row)
        elif header and header.pay_indexes:
            self._add(Section(header, header.lines.start), header.lines.stop)
        if not header or not header.having(*PAYS):
            self._hint(row, column)

    def _goes_on(self, before: Section, line: int) -> bool:
        """Whether a record takes up the header above it again, after a line or two of text."""
        header = before.header
        if not _is_record(header, line) or not any(header.view.holds_pay(line, place) for place in header.pay_indexes):
            return False
        between = self._lines_between(before, line)
        is_known = all(len(cells) < 2 or self.view.words.pair(*cells[:2]) for cells in between)
        texts = [self.view.words.meaning(cells[0]) for cells in between if len(cells) == 1]
        is_apart = [] in between and not all(text.is_known for text in texts)
        is_block = header.states_picks and any(text.key is Role.PICKS for text in texts)
        if is_known and not is_apart and not is_block:
            return True
        self._open = {column: section for column, section in self._open.items() if section is not before}
        return False

    def _lines_between(self, before: Section, line: int) -> list[list[str]]:
        span, view = before.header.span, self.view
        return [
            [text for index in span if (text := view.own_text(between, index))]
            for between in range(before.lines.stop, line)
        ]

    def _add(self, section: Section, start: int) -> None:
        header = section.header
        _read_lines(section, start, self._log)
        if not section.records and _has_caption_below(header):
            for line in header.lines:
                self._take(header.view, line, header.span)
            self._open |= dict.fromkeys(header.span, section)
            return
        if not section.records:
            self.hints.append(self._log.placed(header.headings[0].cell, _NO_ROWS))
            return
        if header.lines and _is_labelled(header, header.lines.start - 1) and start == header.lines.stop:
            section.first -= 1
            section.labelled.append((section.first, _first_filled(header, section.first)))
        for line in (*range(section.first, start), *section.records, *(line for line, _ in section.labelled)):
            self._take(header.view, line, header.span)
        before = self._open.get(header.key.line)
        if before and before.records and self._is_the_rest_of(before, section):
            before.records += section.records
            before.labelled += section.labelled
            before.keys |= section.keys
            before.has_strays = section.has_strays
            return
        self.sections.append(section)
        if not header.view.across:
            self._open |= dict.fromkeys(header.span, section)

    def _is_the_rest_of(self, before: Section, section: Section) -> bool:
        """Whether the same table goes on, as after a page break: nothing is stated between, and no record repeats."""
        columns = [[heading.column for heading in each.header.headings] for each in (before, section)]
        if columns[0] != columns[1] or before.keys & section.keys or section.header.view.across:
            return False
        for cells in filter(None, self._lines_between(before, section.first)):
            said = self.view.words.meaning(cells[0])
            if len(cells) > 1 or said.facts or said.role not in (None, Role.SKIP):
                return False
            if not said.is_known and not before.header.states_picks:
                return False
        return True

    def _take(self, view: View, line: int, span: range) -> None:
        if view.across:
            for row in span:
                self._taken[row].append(range(line, line + 1))
        else:
            self._taken[line].append(span)

    def _hint(self, row: int, column: int) -> None:
        """Remember a line of words above numbers, in case no table is found."""
        view, text = self.view, self.view.sheet.at(row, column)
        if text.isalpha() and len(glued := normal(text).split()) > 1 and len(self.hints) < 3:
            roles = {view.words.meaning(word).role for word in glued}
            if roles & KEYS and roles & PAYS:
                self.hints.append(self._log.placed(view.address(row, column), _GLUED))
        if len(self.hints) > 2 or view.sheet.at(row, column - 1) or not view.sheet.at(row, column + 1):
            return
        texts = [text for text in view.sheet.rows[row][column:] if text]
        below = [view.sheet.at(line, column + step) for line in (row + 1, row + 2) for step in (0, 1)]
        if not any(view.words.meaning(text).is_value for text in texts) and any(map(_has_digit, below)):
            self.hints.append(self._log.placed(view.address(row, column), _lacking(texts, view.words)))


_GLUED = "the columns have run together, with nothing between the cells. Paste the table with tabs or spaces."
_NO_ROWS = "these headings have no rows below them. Each row of the table needs a line of its own."


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _lacking(texts: list[str], words: Vocabulary) -> str:
    """What a line of headings lacks, and the option that supplies it."""
    roles = {words.meaning(text).role for text in texts}
    unknown = [text for text in texts if not words.meaning(text).is_known]
    if roles & PAYS and Role.PRIZE_ODDS in roles and not roles & KEYS and not unknown:
        return "no column gives the catches. This is a return table: its wins include multipliers, and are not pays."
    lacking = [] if roles & KEYS else [("catches", "nothing says which catch wins each prize")]
    lacking += [] if roles & PAYS else [("pay", "the file gives no pays")]
    cause = "; and ".join(f"no heading is a word for {role}, so {result}" for role, result in lacking)
    if not unknown or not lacking:
        return f"{cause or 'no row below these headings starts with a number of picks or catches'}."
    stems = dict.fromkeys(re.sub(r" ?\(.*\)$", "", text) or text for text in unknown)
    options = " or ".join(option_for(word, lacking[-1][0]) for word in list(stems)[:3])
    return (
        f"{cause}. These words are not known: {', '.join(map(shown, unknown[:8]))}. If one of them does mean "
        f"{' or '.join(role for role, _ in lacking)}, give its role with headings= (--heading WORD=ROLE): {options}."
    )


def option_for(text: str, role: str) -> str:
    """The flag that gives a heading its role, ready to paste into a shell."""
    return "--heading '{}={}'".format(str(text).replace("'", "'\\''"), role)


def _read_lines(section: Section, start: int, log: Log) -> None:
    """Add the records and the labelled lines from here on.

    A line that is neither is pending. If records follow, it is one too, and `extract` will say what is wrong with it.
    """
    header, view = section.header, section.header.view
    pending: list[int] = []
    is_apart = False
    keyed = [column.line for column in header.having(*KEYS, Role.NAME, Role.BET, Role.GAME)]
    end = max(map(len, view.sheet.rows[header.span.start : header.span.stop])) if view.across else len(view.sheet.rows)
    for line in range(start, end):
        if _first_filled(header, line) < 0:
            if view.across:
                break
            is_apart = True
            continue
        if not view.across:
            _restore_blanks(header, line, log)
        has_pay = any(view.holds_pay(line, place) for place in header.pay_indexes)
        if _is_record(header, line) and (has_pay or not (is_apart or _is_caption(header, line))):
            section.records += [*pending, line]
            section.keys.add(tuple(view.text(line, place) for place in keyed))
            pending, is_apart = [], False
        elif _is_labelled(header, line) and not (is_apart and _heads_the_next(header, line)):
            section.labelled.append((line, _first_filled(header, line)))
        elif (_is_record(header, line) and not _is_caption(header, line) and len(pending) < len(header.span)) or (
            has_pay and not is_apart and not _is_statement(header, line)
        ):
            pending.append(line)
        else:
            break
    section.records += [line for line in pending if view.own_text(line, header.key.line)[:1].isdigit() and not is_apart]
    section.has_strays = bool(pending)


def _first_filled(header: Header, line: int) -> int:
    return next((index for index in header.span if header.view.own_text(line, index)), -1)


def _is_record(header: Header, line: int) -> bool:
    """Whether the line has its catches, or its picks. In a long table, picks alone open a table."""
    if is_key(header.view, line, header.key.line, header.key.role):
        return True
    picks = header.having(Role.PICKS)
    is_blank = not header.view.own_text(line, header.key.line)
    return bool(picks) and is_blank and is_key(header.view, line, picks[0].line, Role.PICKS)


def _heads_the_next(header: Header, line: int) -> bool:
    is_total = header.view.meaning(line, _first_filled(header, line)).role is Role.TOTAL
    return not is_total and bool(header.view.key_word(line + 1, header.key.line))


def _has_caption_below(header: Header) -> bool:
    """Whether a line such as `Pick 3` or `High` stands between the headings and their first record."""
    line = header.lines.stop
    return bool(header.view.meaning(line, _first_filled(header, line)).facts) and _is_record(header, line + 1)


def _is_caption(header: Header, line: int) -> bool:
    """Whether the line only says `Pick 4`, where no long table needs that."""
    said = header.view.meaning(line, header.key.line)
    return said.key is Role.PICKS and len(header.pay_indexes) == 1


def _is_statement(header: Header, line: int) -> bool:
    texts = [text for index in header.span if (text := header.view.own_text(line, index))]
    return len(texts) > 1 and bool(header.view.words.pair(*texts[:2]) or header.view.words.meaning(texts[0]).key)


def _is_labelled(header: Header, line: int) -> bool:
    """Whether the line is a total, or gives several columns of pays a value each."""
    first = _first_filled(header, line)
    said = header.view.meaning(line, first)
    if first < 0 or first in header.pay_indexes or not said.is_known or (said.facts and said.role is None):
        return False
    filled = [index for index in header.span if index > first and header.view.own_text(line, index)]
    if said.role is Role.TOTAL:
        return line >= header.lines.stop
    if said.role not in (TERMS | FIGURES | {Role.SKIP}) - OF_A_PRIZE or header.key.role is Role.PICKS:
        return False
    return len(header.pay_indexes) > 1 and bool(filled) and (len(filled) > 1 or filled[0] > header.pay_indexes[0])


def _restore_blanks(header: Header, line: int, log: Log) -> None:
    """In text that has lost its blank cells, a short row must fill exactly the cells that it can have."""
    sheet = header.view.sheet
    cells, width = sheet.rows[line], header.span.stop
    is_unaligned = line in sheet.unaligned
    if len(cells) >= width or not (is_unaligned or sheet.separator in ("\t", "|")) or header.span.start:
        return
    said = header.view.words.meaning(cells[0])
    count = said.count if said.count is not None else int(said.stated(Role.CATCHES) or 0) if said.key else None
    if count is None or len(cells) < 2 or not all(cells):
        return
    places = []
    for heading in header.headings:
        picks, role = heading.stated(Role.PICKS), heading.column.role
        is_of_the_table = header.key.role is Role.CATCHES and role in (TERMS | FIGURES | {Role.PICKS}) - OF_A_PRIZE
        if not is_of_the_table and (picks is None or int(picks) >= count) and (heading.column.catches or 0) <= count:
            places.append(heading.column.line)
    if len(places) == len(cells) and not header.having(Role.UNREAD, Role.SKIP):
        sheet.rows[line] = [dict(zip(places, cells, strict=True)).get(index, "") for index in range(width)]
    elif (
        is_unaligned
        and header.headings[-1].column.width == 1
        and len(cells) <= max(header.pay_indexes + [column.line for column in header.having(*FIGURES)])
    ):
        log.fault(
            sheet.address(line, 0),
            "this row has fewer numbers than there are columns, and nothing shows which are blank. Write 0 in those.",
        )
