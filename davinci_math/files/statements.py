"""The text outside a sheet's tables: what each line states, and for which tables it holds.

A block runs from its picks to its last row, and what is stated in it holds for it alone. A statement above a block
holds up to the next of its kind, and a footnote for the whole sheet.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from davinci_math.files.cells import Sheet
from davinci_math.files.known_words import BET, PAY
from davinci_math.files.log import Log
from davinci_math.files.phrases import Meaning, is_plain, normal, stated
from davinci_math.files.sections import Section
from davinci_math.files.vocabulary import Vocabulary
from davinci_math.layout import CAPS, FIGURES, KEYS, OF_A_PRIZE, Role, Statement, Style
from davinci_math.source import Quote
from exact_odds.inputs import shown

PARTS = OF_A_PRIZE | {Role.BONUS_PAY}
"""What a caption may say that the numbers below it are, if they are not the pays."""
_CAPTIONS = frozenset([Role.PICKS, Role.NAME, Role.GAME])
_HARMLESS = frozenset([None, Role.PAY, *KEYS, Role.SKIP, Role.UNREAD, Role.TOTAL])
_DATE = re.compile(r"a date|20\d\d-\d\d-\d\d|\d\d?[./]\d\d?[./]20[12]\d")
_ADD_ON = re.compile(rf"(?!.*(?:{PAY}|{BET})).*multiplier")


@dataclass(eq=False)
class Line:
    """A cell outside the tables, a label with its value, or a run of cells that were not understood.

    It stands between the sections `above` and `below`. It `leads` the one below if a caption has come before it.
    """

    quote: Quote
    said: Meaning
    facts: list[Statement]
    row: int = 0
    column: int = 0
    above: Section | None = None
    below: Section | None = None
    leads: bool = False
    is_in_block: bool = False


@dataclass
class Context:
    """What the text around a section gives it. `title` is the nearest plain line above it."""

    statements: list[Statement] = field(default_factory=list)
    part: Role | None = None
    title: Quote | None = None


def noted_line(quote: Quote, said: Meaning, log: Log, *, may_be_title: bool) -> Line:
    """The line with what it states. It goes into the log's notes, as a title, as unread or as not yet used."""
    facts, is_of_pays = list(said.facts), said.role in (None, Role.PAY)
    if _DATE.fullmatch(quote.text):
        said = Meaning(Role.SKIP)
    elif said.is_value or said.stated(Role.CATCHES) or (said.role and said.stated(Role.PRICE)):  # a stray pay
        facts, said = [], Meaning(is_known=False, is_plain=False)
    elif said.role and said.stated(Role.NAME):  # `Proposed pays` heads a column, but here it is only a title
        facts = [fact for fact in facts if fact.role is not Role.NAME]
        said = said._replace(is_known=False, is_plain=is_of_pays)
    elif said.role in PARTS and not said.style:
        facts.append(Statement(Role(said.role), ""))
    elif (
        said.role not in _HARMLESS or said.style is Style.PERCENT or (said.style and _ADD_ON.match(normal(quote.text)))
    ):
        said = Meaning(is_known=False, is_plain=is_plain(normal(quote.text)))  # a label without its value
    elif said.is_known and is_of_pays:
        facts += [Statement(Role.UNIT, said.unit)] if said.unit else []
        facts += [Statement(Role.STYLE, said.style.value)] if said.style else []
    if not (said.is_known or said.is_plain):  # the rest may undo it, as in `For a $5 bet, multiply by 5`
        facts = [fact for fact in facts if fact.role not in (Role.BET, Role.PRICE)]
    if normal(quote.text).startswith("contribution"):  # as a column, it is each prize's share of the return
        facts = [fact._replace(role=Role.JACKPOT_CONTRIBUTION) if fact.text else fact for fact in facts]
    notes = log.notes
    notes.unused |= {(quote.cell, fact.role): quote for fact in facts if fact.role not in (Role.PICKS, Role.NAME)}
    if not said.is_known and not (said.is_plain and (may_be_title or facts)):
        notes.unread.append(quote)
    elif not (said.is_known and facts):
        notes.titles.append(quote)
    return Line(quote, said, [fact._replace(cell=quote.cell, sheet=log.sheet) for fact in facts])


def loose_lines(free: Sheet, first_table: int, words: Vocabulary, log: Log) -> Iterator[Line]:
    """The lines that no section has taken, in reading order. Those above the row `first_table` may be titles."""
    for row, cells in enumerate(free.rows):
        columns = [column for column, cell in enumerate(cells) if cell] if any(cells) else []
        while columns:
            size, said, quote = _first_line(free, row, columns, words)
            if words.is_skipped(cells[columns[0]]):
                log.notes.skipped.append(quote)
            else:
                line = noted_line(quote, said, log, may_be_title=row < first_table)
                line.row, line.column = row, columns[0]
                yield line
            columns = columns[size:]


def _first_line(free: Sheet, row: int, columns: list[int], words: Vocabulary) -> tuple[int, Meaning, Quote]:
    """How many of these cells make the first line, and what it says."""
    label, value, following = (free.at(row, column) for column in [*columns, -1, -1][:3])
    size = next((size for size, column in enumerate(columns) if column > columns[0] + size), len(columns))
    said, is_value = words.meaning(label), words.meaning(value).is_value
    is_one_of_several = is_value and words.meaning(following).is_value and columns[2] <= columns[1] + 2
    if value and (size > 1 or is_value) and not is_one_of_several and (pair := words.pair(label, value)):
        return 2, pair, Quote(free.address(row, columns[1]), f"{label.rstrip(': ')}: {value}")
    if size == 1 or (said.is_plain and said.facts and not is_value):
        return 1, said, Quote(free.address(row, columns[0]), str(label))
    # Among cells that were not understood, nothing is a statement.
    texts = [free.at(row, column) for column in columns[:size]]
    run = list(map(words.meaning, texts))
    is_plain = all(each.is_plain and not (each.is_value or each.facts) and each.role in _HARMLESS for each in run)
    cells = free.span((row, columns[0]), (row, columns[size - 1]))
    return size, Meaning(is_known=False, is_plain=is_plain), Quote(cells, " | ".join(texts))


def contexts_of(sections: list[Section], lines: list[Line], log: Log) -> dict[Section, Context]:
    """What the lines give each section. A term whose reach is in doubt is a fault, and such a claim stays unused."""
    contexts = {section: Context() for section in sections}
    leading = _place(sections, lines)
    _give_captions(contexts, leading, log)
    by_kind: dict[tuple[Role, str], list[tuple[Line, Statement]]] = defaultdict(list)
    for line in lines:
        if line.below and line.said.is_plain and not line.said.is_known and not stated(line.facts, Role.PICKS):
            contexts[line.below].title = line.quote
        for fact in (fact for fact in line.facts if fact.text):
            by_kind[fact.role, fact.heading.lower() * (fact.role is Role.GAME_FIELD)].append((line, fact))
    for (role, _), kind in by_kind.items():
        if role is Role.PICKS:
            log.notes.unread += [line.quote for line, _ in kind if not line.leads]
        elif role in FIGURES:
            _give_claims(contexts, kind)
        else:
            _give_terms(contexts, kind, leading, log)
    return contexts


def _place(sections: list[Section], lines: list[Line]) -> dict[Section, list[Line]]:
    """Find each line's neighbours in its own columns, and give the lines that lead each section."""
    lanes: dict[int, list[Section]] = defaultdict(list)
    leading: dict[Section, list[Line]] = defaultdict(list)
    for section in sections:
        for column in section.columns:
            lanes[column].append(section)
    for line in lines:
        is_caption = any(fact.role in _CAPTIONS or not fact.text for fact in line.facts)
        for lane in (lanes.get(line.column, sections), sections):
            place = bisect_left(lane, line.row + 1, key=lambda section: section.rows.stop)
            line.above, line.below = lane[place - 1] if place else None, lane[place] if place < len(lane) else None
            if line.below or not is_caption:
                break
        if line.below and (is_caption or not line.above or leading[line.below]):
            line.leads = True
            leading[line.below].append(line)
    return leading


def _give_captions(contexts: dict[Section, Context], leading: dict[Section, list[Line]], log: Log) -> None:
    """The picks and the part. Of several captions, the nearest that is understood counts."""
    for section, context in contexts.items():
        lines = leading[section]
        context.part = part_in(lines, log)
        if captions := [line for line in lines if stated(line.facts, Role.PICKS)]:
            nearest = max(captions, key=lambda line: (line.said.is_known, line.row))
            beside = [line for line in captions if line.row == nearest.row and line.column in section.columns]
            if len({stated(line.facts, Role.PICKS) for line in beside}) > 1:
                log.fault(nearest.quote.cell, "two numbers of picks stand over one table. Give each its own headings.")
            context.statements += [fact for fact in nearest.facts if fact.role is Role.PICKS]
            for line in lines[lines.index(nearest) :]:
                line.is_in_block = True


def part_in(lines: list[Line], log: Log) -> Role | None:
    """What the last caption such as `Probabilities` says that a table's numbers are."""
    parts = [fact for line in lines for fact in line.facts if not fact.text]
    for fact in parts[-1:]:
        log.use(fact)
    return parts[-1].role if parts else None


def _owner(line: Line, kind: list[tuple[Line, Statement]]) -> Section | None:
    """The section that a line goes with. Between two, the file's habit says which, or else the one that it touches."""
    if line.leads or not (line.above and line.below):
        return line.below if line.leads else line.above
    first, last = kind[0][0], kind[-1][0]
    if first.leads != (last.below is None):
        return line.below if first.leads else line.above
    touched = [section for section in (line.above, line.below) if _touches(line, section)]
    return touched[0] if len(touched) == 1 else None


def _touches(line: Line, section: Section) -> bool:
    """Whether no blank row parts them."""
    between = range(section.rows.stop, line.row) or range(line.row, section.rows.start)
    sheet, columns = section.header.view.sheet, (*section.columns, line.column)
    return all(any(sheet.at(row, column) for column in columns) for row in between[:100])


def _give_claims(contexts: dict[Section, Context], kind: list[tuple[Line, Statement]]) -> None:
    """A claim is of one section. Outside a block, that must be plain: each has one, or it stands right below."""
    for line, fact in kind:
        owner = _owner(line, kind)
        owners = [owner] if owner else []
        if fact.picks and not line.is_in_block:  # `Overall odds for the 4-spot game`
            neighbours = [section for section in (owner, line.above, line.below) if section]
            owners = [each for each in neighbours if stated(contexts[each].statements, Role.PICKS) == str(fact.picks)]
            owners = owners[:1] or list(contexts)
        elif not (line.is_in_block or len(kind) >= len(contexts)):
            owners = [section for section in owners if section is line.above and _touches(line, section)]
        for section in owners:
            contexts[section].statements.append(fact)


def _give_terms(
    contexts: dict[Section, Context], kind: list[tuple[Line, Statement]], leading: dict[Section, list[Line]], log: Log
) -> None:
    """A term above a block holds up to the next of its kind. One that stands under a name ends with that name."""
    role = kind[0][1].role
    own: dict[Section, list[Statement]] = defaultdict(list)
    onward: dict[Section, list[tuple[Line, Statement]]] = defaultdict(list)
    footnotes = []
    are_of_blocks = any(line.below and (line.is_in_block or not line.leads) for line, _ in kind)
    are_of_blocks |= len({line.above for line, _ in kind if line.below is None}) > 1
    for line, fact in kind:
        owner = _owner(line, kind)
        if role in _CAPTIONS and not fact.heading and not _is_caption(line, kind):
            log.notes.unread.append(line.quote)
        elif owner and owner is line.below and (not line.is_in_block or role is Role.NAME):
            onward[owner].append((line, fact))
        elif line.below is None and not are_of_blocks and _is_footnote(line, role):
            footnotes.append(fact._replace(is_default=True))
        elif owner and (line.below or len(kind) > 1 or len(contexts) == 1):
            own[owner].append(fact)
        else:
            cause = f"{shown(line.quote.text)} may hold for the table above it, or for others too"
            log.fault(line.quote.cell, f"{cause}. Put it above the first table, or below the picks of each.")
    carried: list[Statement] = []
    is_under_a_name = is_named = False
    for section, context in contexts.items():
        names = [line.row for line in leading[section] if stated(line.facts, Role.NAME)]
        is_named |= bool(names)
        if new := onward[section][-1:] if role is Role.NAME else onward[section]:
            carried = [fact._replace(is_default=True) for _, fact in new]
            is_under_a_name = is_named and all(row <= new[0][0].row for row in names)
        elif names and is_under_a_name:
            carried = []
        context.statements += own[section] or [*carried, *footnotes]


def _is_caption(line: Line, kind: list[tuple[Line, Statement]]) -> bool:
    """Whether a word such as `High` stands alone above a table, and not beside its rows or over one column."""
    if not (line.leads and line.below and line.row < line.below.rows.start):
        return False
    place = bisect_left(kind, line.row, key=lambda entry: entry[0].row)
    return sum(other.row == line.row and other.below is line.below for other, _ in kind[place : place + 100]) == 1


def _is_footnote(line: Line, role: Role) -> bool:
    """Whether a line below the last table is of the sheet. A bet or a cap that touches that table may be its own."""
    may_be_its_own = role in CAPS | {Role.BET} and line.above and _touches(line, line.above)
    return not may_be_its_own or "all" in line.quote.text.lower().split()
