"""A sheet → its layouts: one for each column of pays in a section, with the statements that hold for it."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from davinci_math.files.cells import Sheet
from davinci_math.files.log import Log
from davinci_math.files.loose_text import PARTS, Context, Line, Reach, line_of, loose_lines
from davinci_math.files.meaning import Vocabulary, is_plain, normal
from davinci_math.files.sections import Scan, Section, option_for
from davinci_math.files.shapes import Heading
from davinci_math.files.values.numerals import is_nothing
from davinci_math.layout import FIGURES, KEYS, OF_A_PRIZE, PAYS, Column, Layout, Role, Statement
from davinci_math.source import Quote
from exact_odds.inputs import shown

_OUR_HEADINGS = ["name picks bet max win claimed return catch 0", "name picks pays bet max win"]
_FILLING = frozenset([Role.PICKS, Role.NAME, Role.BET, Role.GAME])
_IDENTITY = (Role.PICKS, Role.NAME, Role.BET)
_TOTALS = {Role.PRIZE_ODDS: Role.OVERALL_ODDS, Role.PRIZE_RETURN: Role.RETURN}
_DEFAULT_SHEET = re.compile(
    r"(?:sheet|tabelle|feuil|hoja|blad|foglio|table|data|pays?|payouts?|prizes?)? ?\d*|pay ?tables?"
)


@dataclass
class Text:
    """What stands on a sheet beside its tables. `statements` has the text of each, in case no table uses it."""

    titles: list[Quote] = field(default_factory=list)
    unread: list[Quote] = field(default_factory=list)
    skipped: list[Quote] = field(default_factory=list)
    statements: dict[str, Quote] = field(default_factory=dict)

    def add(self, line: Line, *, may_be_title: bool) -> None:
        if any(fact.role not in (Role.PICKS, Role.NAME) for fact in line.facts):
            self.statements[line.quote.cell] = line.quote
        if line.is_skipped:
            self.skipped.append(line.quote)
        elif not line.is_understood and not (line.said.is_plain and (may_be_title or line.facts)):
            self.unread.append(line.quote)
        elif not (line.facts and line.is_understood):
            self.titles.append(line.quote)


class Found(NamedTuple):
    """A layout on its sheet. Tables without a name take the `title` above them if they need it, or else `name`."""

    sheet: Sheet
    layout: Layout
    text: Text
    title: Quote | None = None
    name: str | None = None
    is_ours: bool = False
    has_strays: bool = False
    owner: str = ""


@dataclass
class Reading:
    """The layouts of a file. `notes` is the text of sheets without tables, and `hints` say why none was found."""

    words: Vocabulary
    log: Log
    has_picks: bool
    found: list[Found] = field(default_factory=list)
    notes: Text = field(default_factory=Text)
    defaults: list[Statement] = field(default_factory=list)
    hints: list[str] = field(default_factory=list)

    def add_sheet(self, sheet: Sheet, *, text: Text | None = None, only_notes: bool = False) -> list[Found]:
        """Find the sheet's layouts. On a sheet without any, statements serve the tables that make none."""
        log = Log(self.log.file) if only_notes else self.log.on(sheet)
        scan = Scan(sheet, self.words, log, has_picks=self.has_picks)
        lines, text = loose_lines(scan), text or Text()
        self.hints += scan.hints
        if not scan.sections and not sheet.path:
            for line in lines:
                self.add_note(line, sheet.name)
        if only_notes or not scan.sections:
            return []
        reach = Reach(scan.sections, lines, scan, log)
        first = min(section.rows.start for section in scan.sections)
        for line in lines:
            text.add(line, may_be_title=line.row < first)
            if line.below and not line.said.is_known and line.said.is_plain and not line.facts:
                reach.contexts[line.below].title = line.quote
        text.unread += [line.quote for line in reach.unplaced]
        name, tab = self._tab(sheet, text)
        found = []
        for section, context in reach.contexts.items():
            stated = {said.role for said in context.statements}
            context.statements += [
                said._replace(is_default=True) for said in tab.facts if said.role not in stated | FIGURES
            ]
            context.part = context.part or (tab.said.role if tab.said.role in PARTS else None)
            is_ours, has_strays = _is_ours(section), section.has_strays or context.has_strays
            for layout in _layouts(section, context, text, log):
                found.append(Found(sheet, layout, text, context.title, name, is_ours, has_strays))
            _report_hidden(section, log)
        self.found += found
        return found

    def add_left_out(self, sheet: Sheet) -> None:
        """Cells outside the range to read. What they state, other than picks and names, is unread."""
        scan = Scan(sheet, self.words, Log(self.log.file), has_picks=False)
        for line in loose_lines(scan):
            cells = [line.said] if line.facts else map(self.words.meaning, line.quote.text.split(" | "))
            if any(not said.is_plain or {fact.role for fact in said.facts} - {*KEYS, Role.NAME} for said in cells):
                self.notes.unread.append(Quote(f"{sheet.name}!" * bool(sheet.name) + line.quote.cell, line.quote.text))

    def add_note(self, line: Line, sheet: str | None) -> None:
        cell = f"{sheet}!{line.quote.cell}" if sheet else line.quote.cell
        line.quote = Quote(cell, line.quote.text)
        self.notes.add(line, may_be_title=True)
        self.defaults += [
            fact._replace(cell=cell, is_default=True)
            for fact in line.facts
            if fact.role not in FIGURES | {Role.PICKS, Role.NAME} or fact.picks
        ]

    def _tab(self, sheet: Sheet, text: Text) -> tuple[str | None, Line]:
        """The name that a sheet gives its tables, and what else its own name states."""
        title = sheet.name or ""
        tab = line_of(0, 0, Quote("the sheet's name", title), self.words.meaning(title))
        if _DEFAULT_SHEET.fullmatch(normal(title)):
            return None, line_of(0, 0, tab.quote, self.words.meaning(""))
        if tab.facts or not tab.said.is_plain:
            text.add(tab, may_be_title=True)
        is_name = not tab.facts and tab.said.role not in PARTS
        return tab.said.stated(Role.NAME) or (title if is_name or not tab.said.is_known else None), tab


def _is_ours(section: Section) -> bool:
    """Whether we wrote the table, as a file or as a `summary`. Then a blank is blank, and a point marks decimals."""
    headings = " ".join(normal(heading.column.heading) for heading in section.header.headings[:6])
    return headings.startswith(tuple(_OUR_HEADINGS)) and section.header.view.sheet.separator != ";"


def _layouts(section: Section, context: Context, text: Text, log: Log) -> Iterator[Layout]:
    header, view = section.header, section.header.view
    groups = _groups(section, log)
    others = [heading for heading in header.headings if not any(heading in group for group in groups)]
    repeats = Counter(heading.column.heading for heading in others if not heading.facts)
    fills = not (_is_ours(section) or view.sheet.path)
    are_several = len({group[0].stated(Role.PICKS) for group in groups}) > 1
    text.skipped += [
        Quote(each.cell, each.column.heading) for each in others if view.words.is_skipped(each.column.heading)
    ]
    for number, group in enumerate(groups):
        facts = {fact[:2]: fact for heading in group for fact in heading.facts}
        seen: Counter[str] = Counter()
        columns = [_in_part(heading.column, context.part, view.words) for heading in group]
        for heading in others:
            seen[words := heading.column.heading] += 1
            if heading.column is header.key:
                facts |= {fact[:2]: fact for fact in heading.facts}
            elif any(fact[:2] not in facts for fact in heading.facts if fact.role in _IDENTITY) or (
                words and repeats[words] == len(groups) and seen[words] != number + 1
            ):
                continue
            else:
                facts |= {fact[:2]: fact for fact in heading.facts}
            if not fills and normal(words) == "game played":
                continue  # in a `summary`, it follows from the column `game`
            columns.append(heading.column._replace(fills=fills and heading.column.role in _FILLING))
        if len(group) > 1 and any(column.role is Role.BONUS_PAY for column in columns):
            facts = {key: fact for key, fact in facts.items() if normal(fact.text) != "base"}
        columns.sort(key=lambda column: column.line)
        shared = [said for said in context.statements if not (are_several and said.role in FIGURES and not said.picks)]
        statements = (*facts.values(), *_labelled(section, group, columns, text), *shared)
        corners = (
            view.position(section.records[0], columns[0].line),
            view.position(section.records[-1], columns[-1].line),
        )
        yield Layout(view.sheet.span(*corners), tuple(section.records), tuple(columns), statements, view.across)
    if not view.across:
        _refuse_long_rows(section, log)


def _groups(section: Section, log: Log) -> list[list[Heading]]:
    """The columns of pays, by the table that they are of. A second column of pays joins its first."""
    groups: list[list[Heading]] = []
    pays = [heading for heading in section.header.headings if heading.column.role in PAYS]
    for heading in sorted(pays, key=lambda each: each.column.role is Role.BONUS_PAY):
        column = heading.column
        alike = [group for group in groups if _identity(group[0]) == _identity(heading)]
        if column.role is Role.BONUS_PAY and not alike and len(groups) == 1 and not heading.facts:
            alike = groups
        same = [
            [other for other in group if (other.column.role, other.column.catches) == (column.role, column.catches)]
            for group in alike
        ]
        if [] in same:
            alike[same.index([])].append(heading)
            continue
        if same and normal(first := same[0][0].column.heading) != normal(column.heading):
            options = " or ".join(option_for(words, "skip") for words in (first, column.heading))
            log.fault(heading.cell, f"both {shown(first)} and {shown(column.heading)} head pays. Give {options}.")
        groups.append([heading])
    figures = [heading for heading in section.header.headings if heading.column.role in FIGURES]
    by_picks = {heading.stated(Role.PICKS): None for heading in figures}
    return groups or [[heading for heading in figures if heading.stated(Role.PICKS) == picks] for picks in by_picks]


def _identity(heading: Heading) -> list[str]:
    return [normal(heading.stated(role) or "") for role in _IDENTITY]


def _in_part(column: Column, part: Role | None, words: Vocabulary) -> Column:
    """Under `Probabilities`, numbers that no word calls pays are those; under `Bonus pays`, all are."""
    is_said = words.meaning(column.heading).role is Role.PAY or not column.heading
    if column.role is Role.PAY and part and (part is Role.BONUS_PAY or not is_said):
        return column._replace(role=part)
    return column


def _labelled(section: Section, group: list[Heading], columns: list[Column], text: Text) -> Iterator[Statement]:
    """What the lines such as `RTP` and `Total` give this table. Any other cell of theirs is left unused, so unread."""
    view = section.header.view
    for line, first in section.labelled:
        label, said = (
            view.sheet.at(*view.position(line, first)),
            view.words.meaning(view.sheet.at(*view.position(line, first))),
        )
        for column in columns:
            value, cell = view.sheet.at(*view.position(line, column.line)), view.address(line, column.line)
            if column.line <= first or is_nothing(value) or said.role is Role.SKIP:
                continue
            text.statements[cell] = Quote(cell, f"{label}: {value}")
            if said.role is not Role.TOTAL and column.line == group[0].column.line and said.role:
                yield Statement(said.role, value, cell, said.unit, said.style, heading=label)
                yield from (fact._replace(cell=cell) for fact in said.facts)
            elif said.role is not Role.TOTAL and column.role is said.role is Role.RETURN:
                yield Statement(Role.RETURN, value, cell, heading=label)
            elif (
                said.role is Role.TOTAL
                and column.role in {*OF_A_PRIZE, Role.RETURN}
                and section.header.key.role is Role.CATCHES
            ):
                yield Statement(_TOTALS.get(column.role, column.role), value, cell, None, column.style, heading="Total")


def _refuse_long_rows(section: Section, log: Log) -> None:
    """Where commas or spaces part the cells, a number beyond the last heading may be the end of one that was split."""
    view, edge = section.header.view, section.header.span.stop
    if view.sheet.separator in (",", " "):
        for line in section.records:
            if view.meaning(line, edge).is_value and view.sheet.at(line, edge - 1):
                cause = "this row has more cells than there are headings. Was a number or a pay list split at a comma"
                log.fault(view.address(line, edge), f"{cause} or a space? Put it in quotes, or head its column.")


def _report_hidden(section: Section, log: Log) -> None:
    sheet = section.header.view.sheet
    hidden = [f"row {row + 1}" for row in sorted(sheet.hidden_rows) if row in section.rows and any(sheet.rows[row])]
    hidden += [
        f"column {sheet.address(0, column)[:-1]}"
        for column in sorted(sheet.hidden_columns)
        if column in section.columns
    ]
    if hidden:
        log.notice("", f"hidden, but read like the rest: {', '.join(hidden[:20])}.")


def is_harmless(quote: Quote) -> bool:
    """Whether unread text is so plain that reading the file need not warn of it."""
    return is_plain(normal(quote.text[:1000])) and not re.search(r"(?:^|\| )\W?\d", quote.text)
