"""A sheet → its layouts: one for each column of pays in a section, with the statements that hold for it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from davinci_math.files.cells import Sheet
from davinci_math.files.known_words import MAY_BE_THE_BET
from davinci_math.files.log import Log, heading_option
from davinci_math.files.phrases import normal, stated
from davinci_math.files.sections import Section, find_sections
from davinci_math.files.shapes import Head
from davinci_math.files.statements import Context, Line, contexts_of, loose_lines, noted_line, part_in
from davinci_math.files.values.numerals import is_nothing
from davinci_math.files.vocabulary import Vocabulary
from davinci_math.layout import FIGURES, KEYS, OF_A_PRIZE, PAYS, Column, Layout, Role, Statement
from davinci_math.source import Quote
from exact_odds.inputs import shown

ONLY_BONUS_PAYS = 'these are bonus pays. Put them beside the pays of their table, in a column "Bonus pays".'
_OUR_HEADINGS = ("name picks bet max win claimed return catch 0", "name picks pays bet max win")
_FILLING = frozenset([Role.PICKS, Role.NAME, Role.BET, Role.GAME])
_IDENTITY = (Role.PICKS, Role.NAME, Role.BET)
_TOTALS = {Role.PRIZE_ODDS: Role.OVERALL_ODDS, Role.PRIZE_RETURN: Role.RETURN}
_PLAIN_TAB = re.compile(
    r"(sheet|tabelle|feuil|hoja|blad|foglio|table|data|pays?|payouts?|prizes?) ?\d*|1?\d?|pay ?tables?"
)


class Found(NamedTuple):
    """A layout on its sheet. Tables without a name take the `title` above them if they need it, or else `name`.

    If we wrote it, a blank is blank, and a point marks decimals.
    """

    sheet: Sheet
    layout: Layout
    log: Log
    title: Quote | None = None
    name: str | None = None
    is_ours: bool = False


@dataclass
class Layouts:
    """The layouts of a file. `defaults` are what its sheets without tables state, and `rest` are those sheets.

    `unclear_bets` are lines that speak of a bet, and were not understood.
    """

    words: Vocabulary
    log: Log
    has_picks: bool
    found: list[Found] = field(default_factory=list)
    defaults: list[Statement] = field(default_factory=list)
    rest: list[Sheet] = field(default_factory=list)
    unclear_bets: list[tuple[Log, Quote]] = field(default_factory=list)

    def add_sheet(self, sheet: Sheet, outer: Sequence[Statement] = (), title: Quote | None = None) -> None:
        """Find the sheet's layouts. In JSON, the objects around it state `outer`, and may have a title."""
        log = self.log.on(sheet)
        name, tab = self._tab(sheet, log)
        outer = [*outer, *(fact for fact in tab.facts if fact.text and fact.role not in FIGURES)]
        has_picks = self.has_picks or bool(stated(outer, Role.PICKS))
        sections, free = find_sections(sheet, self.words, log, has_picks=has_picks)
        if not sections:
            self.rest.append(sheet)
            return self._add_defaults(free, log)
        lines = list(loose_lines(free, min(section.rows.start for section in sections), self.words, log))
        for section, context in contexts_of(sections, lines, log).items():
            own = {said.role for said in context.statements}
            context.statements += [said._replace(is_default=True) for said in outer if said.role not in own]
            if _is_other_part(section, context.part or part_in([tab], log), self.words, log):
                continue
            is_ours = _is_ours(section)
            for layout in _layouts(section, context, log, fills=not (is_ours or sheet.path)):
                self.found.append(Found(sheet, layout, log, context.title or title, name, is_ours))
            _check_edges(section, log)
        unknown = [line.quote for line in lines if not line.said.is_known]
        self.unclear_bets += [(log, quote) for quote in unknown if MAY_BE_THE_BET.search(normal(quote.text[:1000]))]
        return None

    def add_notes(self, sheet: Sheet) -> None:
        """A sheet that was not chosen. If it has no tables, what it states counts all the same."""
        if not find_sections(sheet, self.words, Log(self.log.file), has_picks=self.has_picks)[0]:
            self._add_defaults(sheet, self.log.on(sheet))

    def add_left_out(self, sheet: Sheet) -> None:
        """The cells outside the range to read. What they state, other than picks and names, is unread."""
        unheard = Log(self.log.file)
        for line in loose_lines(find_sections(sheet, self.words, unheard, has_picks=False)[1], 0, self.words, unheard):
            cells = [line.said] if line.facts else map(self.words.meaning, line.quote.text.split(" | "))
            if any(not said.is_plain or {fact.role for fact in said.facts} - {*KEYS, Role.NAME} for said in cells):
                self.log.on(sheet).notes.unread.append(line.quote)

    def _add_defaults(self, sheet: Sheet, log: Log) -> None:
        facts = [
            fact for line in loose_lines(sheet, len(sheet.rows), self.words, log) for fact in line.facts if fact.text
        ]
        serving = [fact for fact in facts if fact.picks or fact.role not in FIGURES | {Role.PICKS, Role.NAME}]
        self.defaults += [] if sheet.path else [fact._replace(is_default=True) for fact in serving]

    def _tab(self, sheet: Sheet, log: Log) -> tuple[str | None, Line]:
        """The name that a sheet gives its tables, and what else its own name states."""
        title = "" if _PLAIN_TAB.fullmatch(normal(sheet.name or "")) else str(sheet.name)
        said, quote = self.words.meaning(title), Quote("the sheet's name", title)
        is_telling = said.facts or said.role or said.unit or not said.is_plain
        tab = noted_line(quote, said, log, may_be_title=True) if is_telling else Line(quote, said, [])
        is_name = not said.is_known or not tab.facts
        return title if title and is_name else None, tab


def _is_ours(section: Section) -> bool:
    """Whether we wrote the table, as a file or as a `summary`, and no spreadsheet has put its own marks in it."""
    header = section.header
    if len(header.heads) < 6 or header.view.sheet.separator == ";":
        return False
    return " ".join(normal(head.column.heading) for head in header.heads[:6]).startswith(_OUR_HEADINGS)


def _layouts(section: Section, context: Context, log: Log, *, fills: bool) -> Iterator[Layout]:
    header, view = section.header, section.header.view
    groups = _groups(header.heads, log)
    grouped = {head.column.line for group in groups for head in group}
    others = [head for head in header.heads if head.column.line not in grouped]
    log.notes.skipped += [
        Quote(cell, str(each.heading)) for each, cell, _ in others if view.words.is_skipped(each.heading)
    ]
    if not fills:  # in a `summary`, the game played follows from the column `game`
        others = [head for head in others if normal(head.column.heading) != "game played"]
    are_several = len({stated(group[0].facts, Role.PICKS) for group in groups}) > 1
    shared = [said for said in context.statements if said.picks or not (are_several and said.role in FIGURES)]
    for number, group in enumerate(groups):
        heads = [*group, *_companions(group, others, number, len(groups))]
        facts = {fact[:2]: fact for head in heads for fact in head.facts}
        if any(head.column.role is Role.BONUS_PAY for head in group):  # beside those, `Base` is no name
            facts = {key: fact for key, fact in facts.items() if fact.text.lower() != "base"}
        columns = [head.column._replace(fills=fills and head.column.role in _FILLING) for head in heads]
        columns.sort(key=lambda column: column.line)
        statements = (*facts.values(), *_labelled(section, group[0].column, columns, log), *shared)
        first, last = view.position(section.records[0], columns[0].line), (section.records[-1], columns[-1].line)
        cells = view.sheet.span(first, view.position(*last))
        yield Layout(cells, tuple(section.records), tuple(columns), statements, view.across)


def _groups(heads: list[Head], log: Log) -> list[list[Head]]:
    """The columns of pays, by the table that they are of."""
    pays = [head for role in (Role.PAY, Role.BONUS_PAY) for head in heads if head.column.role is role]
    groups: dict[object, list[Head]] = defaultdict(list)
    seen: dict[object, list[Column]] = defaultdict(list)
    for head in pays:
        column, identity = head.column, _identity(head)
        if column.role is Role.BONUS_PAY and len(groups) == 1 and not head.facts:
            identity = _identity(pays[0])
        rivals = seen[identity, column.role, column.catches]  # each such column is of a further table
        if rivals and normal(first := rivals[0].heading) != normal(column.heading):
            options = " or ".join(heading_option(words, "skip") for words in (first, column.heading))
            log.fault(head.cell, f"both {shown(first)} and {shown(column.heading)} head pays. Give {options}")
        groups[identity, len(rivals)].append(head)
        rivals.append(column)
    return list(groups.values())


def _identity(head: Head) -> tuple[str, ...]:
    return tuple((stated(head.facts, role) or "").lower() for role in _IDENTITY)


def _companions(group: list[Head], others: list[Head], number: int, groups: int) -> Iterator[Head]:
    """The other columns of a table: not those that state another's picks, and of `Odds, Odds` only its own."""
    own = {fact[:2] for head in group for fact in head.facts}
    repeats, seen = Counter(head.column.heading for head in others), Counter[str]()
    for head in others:
        seen[words := head.column.heading] += 1
        is_of_another = any(fact.role in _IDENTITY and fact[:2] not in own for fact in head.facts)
        is_its_turn = repeats[words] != groups or seen[words] == number + 1
        if head.column.role in KEYS or (is_its_turn and not is_of_another):
            yield head


def _is_other_part(section: Section, part: Role | None, words: Vocabulary, log: Log) -> bool:
    """Whether a caption such as `Probabilities` or `Bonus pays` says that the section's numbers are not the pays."""
    header, top, bottom = section.header, section.rows[0], section.rows[-1]
    cells = header.view.sheet.span((top, section.columns[0]), (bottom, section.columns[-1]))
    if part is Role.BONUS_PAY and not header.having(part):
        log.fault(cells, ONLY_BONUS_PAYS)
        return True
    if part is None or any(words.meaning(column.heading).role in PAYS for column in header.having(*PAYS)):
        return False
    log.notes.unread.append(Quote(cells, f"a table of the {part.words}"))
    return True


def _labelled(section: Section, pays: Column, columns: list[Column], log: Log) -> Iterator[Statement]:
    """What lines such as `RTP` and `Total` give this table. Any other cell of theirs stays unused."""
    view = section.header.view
    for line, first in section.labelled.items():
        label = view.sheet.at(*view.position(line, first))
        said = view.words.meaning(label)
        for column in columns:
            value, cell = view.sheet.at(*view.position(line, column.line)), view.address(line, column.line)
            if column.line <= first or is_nothing(value) or said.role in (None, Role.SKIP):
                continue
            fact = Statement(said.role or Role.UNREAD, value, cell, said.unit, said.style, heading=label)
            if said.role is Role.TOTAL:
                is_read = column.role in OF_A_PRIZE | {Role.RETURN} and section.header.key.role is Role.CATCHES
                fact = fact._replace(role=_TOTALS.get(column.role, column.role), style=column.style, heading="Total")
            else:
                is_read = column.line == pays.line or column.role is said.role
            log.notes.unused[cell, fact.role] = Quote(cell, f"{label}: {value}")
            if is_read:
                yield from (each._replace(cell=cell, sheet=log.sheet) for each in (fact, *said.facts))


def _check_edges(section: Section, log: Log) -> None:
    """Tell of hidden lines. Refuse a number past the last heading, where commas or spaces may have split one."""
    view, edge = section.header.view, section.header.span.stop
    sheet = view.sheet
    hidden = [f"row {row + 1}" for row in section.rows if row in sheet.hidden_rows and any(sheet.rows[row])]
    hidden += [f"column {sheet.address(0, each)[:-1]}" for each in section.columns if each in sheet.hidden_columns]
    if hidden:
        log.notice("", f"hidden, but read like the rest: {', '.join(hidden[:20])}.")
    for line in section.records if sheet.separator in (",", " ") and not view.across else ():
        if len(sheet.rows[line]) > edge and view.meaning(line, edge).is_value and sheet.at(line, edge - 1):
            cause = "this row has more cells than there are headings. Was a number or a pay list split at a comma"
            log.fault(view.address(line, edge), f"{cause} or a space? Put it in quotes, or head its column.")
