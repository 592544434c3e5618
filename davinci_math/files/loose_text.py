"""The text outside the tables of a sheet: what each line states, and for which tables it holds.

A block runs from its picks to its last row. What is stated inside it holds for it alone. Any other statement holds for
the tables below it, up to the next of its kind; a footnote holds for the whole sheet.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass, field

from davinci_math.files.cells import Unreadable
from davinci_math.files.log import Log
from davinci_math.files.meaning import Meaning
from davinci_math.files.sections import Scan, Section, option_for
from davinci_math.layout import CAPS, FIGURES, KEYS, OF_A_PRIZE, Role, Statement, Style
from davinci_math.source import Quote
from exact_odds.inputs import shown

PARTS = frozenset([Role.BONUS_PAY, Role.PRIZE_ODDS, Role.PRIZE_RETURN, Role.COMBINATIONS])
"""What a caption may say that the numbers below it are, if they are not the pays."""
_CAPTIONS = frozenset([Role.PICKS, Role.NAME, Role.GAME])
_OF_THE_ODDS = frozenset([Role.GAME, Role.POOL, Role.DRAWN])


@dataclass(eq=False)
class Line:
    """A cell outside the tables, or a label with its value, or a run of cells that were not understood."""

    row: int
    column: int
    quote: Quote
    said: Meaning
    facts: list[Statement] = field(default_factory=list)
    is_skipped: bool = False
    above: Section | None = None
    below: Section | None = None
    leads: bool = False
    is_in_block: bool = False

    @property
    def is_caption(self) -> bool:
        return self.said.role in PARTS or any(fact.role in _CAPTIONS for fact in self.facts)

    @property
    def is_understood(self) -> bool:
        return self.said.is_known and not self.said.is_value


@dataclass
class Context:
    """What the text around a section gives it. `title` is the nearest plain line above it."""

    statements: list[Statement] = field(default_factory=list)
    part: Role | None = None
    title: Quote | None = None
    has_strays: bool = False


def line_of(row: int, column: int, quote: Quote, said: Meaning) -> Line:
    """A line, with what it states. How the pays are counted is a statement too."""
    facts = [fact._replace(cell=quote.cell) for fact in said.facts]
    if said.role and said.stated(Role.NAME):  # `Proposed pays` heads a column, but is only a title here
        facts = [fact for fact in facts if fact.role is not Role.NAME]
        said = said._replace(facts=tuple(facts), is_known=False, is_plain=said.role is Role.PAY)
    if said.is_known and said.role in (None, Role.PAY):
        if said.style and said.style is not Style.PERCENT and not re.fullmatch(r"(?i)\W*multipliers?\W*", quote.text):
            facts.append(Statement(Role.STYLE, said.style.value, quote.cell))
        elif said.style:
            said = said._replace(is_known=False, is_plain=False)
        if said.unit:
            facts.append(Statement(Role.UNIT, said.unit, quote.cell))
    elif said.is_known and not facts and said.role not in (*PARTS, *KEYS, Role.SKIP, Role.UNREAD, Role.TOTAL):
        said = said._replace(is_known=False, is_plain=said.role not in CAPS | {Role.BET, Role.JACKPOT_METER})
    if any(fact.role is Role.CATCHES for fact in facts) or (said.role and said.stated(Role.PRICE)):
        facts, said = [], Meaning(is_known=False, is_plain=False)
    return Line(row, column, quote, said, facts)


def loose_lines(scan: Scan) -> list[Line]:
    """The lines that no section has taken, in reading order."""
    return [line for row in range(len(scan.view.sheet.rows)) for line in _lines_in(scan, row)]


def _lines_in(scan: Scan, row: int) -> list[Line]:
    sheet, words = scan.view.sheet, scan.view.words
    columns, lines = scan.free_cells(row), []
    while columns:
        column, text = columns[0], sheet.at(row, columns[0])
        said, value = words.meaning(text), sheet.at(row, columns[1]) if len(columns) > 1 else ""
        is_near = bool(value) and (columns[1] == column + 1 or words.meaning(value).is_value)
        if is_near and (pair := words.pair(text, value)):
            quote = Quote(sheet.address(row, columns[1]), f"{text.rstrip(': ')}: {value}")
            lines.append(line_of(row, column, quote, pair))
            size = 2
        else:
            # Among cells that were not understood, nothing is a statement.
            size = next((n for n in range(1, len(columns)) if columns[n] > column + n), len(columns))
            run = [words.meaning(sheet.at(row, place)) for place in columns[:size]]
            if size > 1 and said.is_known and said.facts and not run[1].is_value:
                size = 1
            elif size > 1 or said.is_value:
                is_plain = all(
                    cell._replace(role=None, is_known=True) == Meaning() and cell.role in (None, Role.PAY, *KEYS)
                    for cell in run
                )
                said = Meaning(is_known=False, is_plain=is_plain)
            texts = [sheet.at(row, place) for place in columns[:size]]
            is_remark = isinstance(text, Unreadable) and size == 1
            quote = Quote(sheet.span((row, column), (row, columns[size - 1])), ("" if is_remark else " | ").join(texts))
            lines.append(line_of(row, column, quote, Meaning(Role.SKIP) if words.is_skipped(text) else said))
        lines[-1].is_skipped = words.is_skipped(text)
        columns = columns[size:]
    return lines


class Reach:
    """Gives each section its `Context`. A line that is in doubt is a fault, or stays among the `unplaced`."""

    def __init__(self, sections: list[Section], lines: list[Line], scan: Scan, log: Log) -> None:
        self.contexts = {section: Context() for section in sections}
        self.unplaced: list[Line] = []
        self._sections, self._scan, self._log = sections, scan, log
        self._leading: dict[Section, list[Line]] = defaultdict(list)
        self._bottom = max(section.rows.stop for section in sections)
        self._place(lines)
        self._give_captions()
        by_role: dict[tuple[Role, str], list[tuple[Line, Statement]]] = defaultdict(list)
        for line in lines:
            for fact in line.facts:
                if fact.role is not Role.PICKS:
                    by_role[fact.role, fact.heading.lower() * (fact.role is Role.GAME_FIELD)].append((line, fact))
                elif not line.is_in_block:
                    self.unplaced.append(line)
        for (role, _), stated in by_role.items():
            (self._give_claims if role in FIGURES else self._give_terms)(stated)

    def _place(self, lines: list[Line]) -> None:
        """Find each line's neighbours in its own columns. From a caption on, lines lead the section below."""
        lanes: dict[int, list[Section]] = defaultdict(list)
        for section in self._sections:
            for column in section.columns:
                lanes[column].append(section)
        for line in lines:
            lane = lanes.get(line.column, self._sections)
            place = bisect_left(lane, line.row + 1, key=lambda section: section.rows.stop)
            line.above, line.below = lane[place - 1] if place else None, lane[place] if place < len(lane) else None
            if line.below is None and line.is_caption:
                line.below = next((section for section in self._sections if section.rows.start > line.row), None)
            if line.below and (line.is_caption or not line.above or self._leading[line.below]):
                line.leads = True
                self._leading[line.below].append(line)

    def _give_captions(self) -> None:
        """The picks, the part and the title. Picks hold on below, or to the right, past lines that are understood."""
        before = None
        for section, context in self.contexts.items():
            lines = self._leading[section]
            captions = [line for line in lines if line.said.stated(Role.PICKS) and line.facts]
            if captions:
                nearest = max(captions, key=lambda line: (line.said.is_known, line.row))
                context.statements += [fact for fact in nearest.facts if fact.role is Role.PICKS]
                if any(
                    line.row == nearest.row
                    and line.facts[0][:2] != nearest.facts[0][:2]
                    and line.column in section.columns
                    for line in captions
                ):
                    self._log.fault(
                        nearest.quote.cell, "two numbers of picks stand over one table. Give each its own headings."
                    )
                context.has_strays = len({line.said.stated(Role.PICKS) for line in captions}) > 1
                for line in lines[lines.index(nearest) :]:
                    line.is_in_block = line is nearest or line not in captions
                for line in captions:
                    line.is_in_block |= line.said.stated(Role.PICKS) == nearest.said.stated(Role.PICKS)
            elif before and not section.header.states_picks and self._only_statements(before, section):
                context.statements += [said for said in self.contexts[before].statements if said.role is Role.PICKS]
            context.part = next((line.said.role for line in lines if line.said.role in PARTS), None)
            before = section

    def _only_statements(self, before: Section, section: Section) -> bool:
        rows = range(before.rows.stop, section.rows.start)
        lines = [line for row in rows for line in _lines_in(self._scan, row)]
        return (not rows and section.rows.start < before.rows.stop) or (
            all(line.is_understood and not any(fact.picks for fact in line.facts) for line in lines)
            and any(line.facts or line.said.role in PARTS for line in lines)
        )

    def _give_claims(self, stated: list[tuple[Line, Statement]]) -> None:
        """A claim is of one block: the one that it stands in or under, unless the file puts its claims above."""
        are_above = self._are_above(stated)
        for line, fact in stated:
            if fact.picks is not None and not line.is_in_block:
                owners = self._of_picks(line, fact.picks)
            elif line.is_in_block or (line.below and (line.leads or are_above)):
                is_sure = line.is_in_block or len(stated) >= len(self._sections)
                owners = [line.below] if line.below and is_sure else []
            else:
                is_sure = len(stated) >= len(self._sections) or not self._touches_only_the_next(line)
                owners = [line.above] if line.above and is_sure else []
            if fact.role in OF_A_PRIZE and fact.role is not Role.COMBINATIONS:
                fact = fact._replace(role=Role.OVERALL_ODDS if fact.role is Role.PRIZE_ODDS else Role.UNREAD)
            self._give(line, fact, owners if fact.role is not Role.UNREAD else [])

    def _of_picks(self, line: Line, picks: int) -> list[Section]:
        """For `Overall odds for the 4-spot game`: the block of those picks beside it, or else any."""
        neighbours = [section for section in (line.above, line.below) if section]
        for section in neighbours:
            if any(said[:2] == (Role.PICKS, str(picks)) for said in self.contexts[section].statements):
                return [section]
        return self._sections

    def _give_terms(self, stated: list[tuple[Line, Statement]]) -> None:
        role, are_above = stated[0][1].role, self._are_above(stated)
        is_strict = role is Role.BET or role in CAPS
        leading: dict[Section, list[tuple[Line, Statement]]] = defaultdict(list)
        are_footnotes = len({fact.text for _, fact in stated}) == 1 and not any(line.leads for line, _ in stated)
        for line, fact in stated:
            is_last = line.row >= self._bottom or (line.below is None and len(stated) == 1)
            is_apart = not line.above or self._is_apart(line.above.rows.stop, line.row, line.column)
            if role is Role.NAME and not fact.heading and self._is_no_caption(line):
                self.unplaced.append(line)
            elif line.below and (line.leads or are_above or self._touches_only_the_next(line)):
                leading[line.below].append((line, fact))
            elif role in _CAPTIONS and not line.said.is_known:
                self.unplaced.append(line)
            elif (
                are_footnotes and is_last and (is_apart or not is_strict or re.search(r"(?i)\ball\b", line.quote.text))
            ):
                self._give(line, fact._replace(is_default=True), self._sections)
            elif line.above and self._ends_its_block(line, len(stated), is_apart):
                self._give(line, fact, [line.above])
            else:
                self._refuse(line, "may hold for the table above it, or for others too")
        self._carry(role, leading)

    def _is_no_caption(self, line: Line) -> bool:
        """Whether a word such as `High` stands beside or below a table, or over one with another."""
        if line.below is None or line.row >= line.below.rows.start:
            return True
        return any(
            other is not line and other.row == line.row and other.said.stated(Role.NAME)
            for other in self._leading[line.below]
        )

    def _ends_its_block(self, line: Line, count: int, is_apart: bool) -> bool:
        is_clear = not is_apart and line.below and self._is_apart(line.row, line.below.rows.start, line.column)
        return count >= len(self._sections) or bool(is_clear)

    def _carry(self, role: Role, leading: dict[Section, list[tuple[Line, Statement]]]) -> None:
        """Each statement holds up to the next. One under a name ends with that name."""
        carried: list[tuple[Line, Statement]] = []
        last: Line | None = None
        is_of_a_name = is_named = False
        for section, context in self.contexts.items():
            names = [line for line in self._leading[section] if line.said.stated(Role.NAME)]
            is_named |= bool(names)
            if outside := [
                (line, fact) for line, fact in leading[section] if not line.is_in_block or role is Role.NAME
            ]:
                carried = outside[-1:] if role is Role.NAME else outside
                is_of_a_name = is_named and role is not Role.NAME and all(n.row <= outside[0][0].row for n in names)
            elif names and is_of_a_name:
                carried = []
            own = [(line, fact) for line, fact in leading[section] if line.is_in_block and role is not Role.NAME]
            for line, fact in own or carried:
                self._give(line, fact._replace(is_default=not own), [section])
                last = line
            if last and not any(said.role is role for said in context.statements):
                self._lapse(role, last, section)

    def _lapse(self, role: Role, line: Line, section: Section) -> None:
        """A table lacks what one above it states."""
        if role in _OF_THE_ODDS or (role is not Role.BET and role not in CAPS and not line.is_in_block):
            self._refuse(line, "holds for some tables, and nothing is stated for those below")
        elif role is Role.BET and not line.is_in_block:
            place = section.header.view.address(section.records[0], section.header.key.line)
            self.contexts[section].statements.append(Statement(role, "", place, is_default=True))

    def _are_above(self, stated: list[tuple[Line, Statement]]) -> bool:
        """Whether the file puts this kind of statement above its tables."""
        return stated[0][0].leads and not stated[0][0].above and stated[-1][0].below is not None

    def _is_apart(self, start: int, stop: int, column: int) -> bool:
        sheet = self._scan.view.sheet
        return any(not any(sheet.rows[row][column : column + 2]) for row in range(start, stop))

    def _touches_only_the_next(self, line: Line) -> bool:
        if not (line.above and line.below):
            return False
        following = min([line.below.rows.start, *(each.row for each in self._leading[line.below])])
        is_apart = self._is_apart(line.above.rows.stop, line.row, line.column)
        return is_apart and not self._is_apart(line.row, following, line.column)

    def _give(self, line: Line, fact: Statement, sections: list[Section]) -> None:
        for section in sections:
            self.contexts[section].statements.append(fact)
        if not sections:
            self.unplaced.append(line)

    def _refuse(self, line: Line, doubt: str) -> None:
        self._log.fault(
            line.quote.cell,
            f"{shown(line.quote.text)} {doubt}. State it above the first table, or under the picks of each. "
            f"To leave it out, give {option_for(line.quote.text.partition(':')[0], 'skip')}.",
        )
