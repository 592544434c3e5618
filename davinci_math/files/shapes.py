"""The shapes that a table has on a sheet. Each is told by its words, and gives a `Header`: what each column holds.

Lists and long tables have a row of headings, or a column of them. A grid has picks one way and catches the other. A
block has its picks above it, and needs no headings. The fifth shape, nested JSON, is in `documents`.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count, takewhile
from typing import NamedTuple

from davinci_math.files.cells import Sheet, column_letters
from davinci_math.files.meaning import Meaning, Vocabulary, catches_in
from davinci_math.files.values.numerals import is_jackpot, is_list, is_nothing, numeral, without_remark
from davinci_math.layout import CAPS, FIGURES, KEYS, PAYS, Column, Position, Role, Statement, Style
from davinci_math.pay_table import MAX_PICKS
from exact_odds.errors import InputError

OTHER_KEY = {Role.PICKS: Role.CATCHES, Role.CATCHES: Role.PICKS}
ODDS = re.compile(r"(?i)(?:odds:? )?(1 ?(?:in|:) ?\d[\d.,]*(?: million)?)(?: odds| chance)?")
_LONGEST_CAPTION = 12


class View(NamedTuple):
    """A sheet as lines of cells: its rows, or its columns if `across`. `is_free` tells what no table has taken yet."""

    sheet: Sheet
    words: Vocabulary
    is_free: Callable[[int, int], bool]
    across: bool = False

    def position(self, line: int, index: int) -> Position:
        return (index, line) if self.across else (line, index)

    def own_text(self, line: int, index: int) -> str:
        """What is written in a cell that is still free."""
        place = self.position(line, index)
        text = self.sheet.at(*place)
        return text if text and self.is_free(*place) else ""

    def text(self, line: int, index: int) -> str:
        """The same, but a merged cell shows its value wherever it reaches."""
        anchor = self.sheet.merged.get(self.position(line, index))
        return self.sheet.at(*anchor) if anchor else self.own_text(line, index)

    def meaning(self, line: int, index: int) -> Meaning:
        return self.words.meaning(self.own_text(line, index))

    def address(self, line: int, index: int) -> str:
        return self.sheet.address(*self.position(line, index))

    def key_word(self, line: int, index: int) -> Role | None:
        """Whether the cell is a word for picks or for catches. `Hits (pick 3)` is, and `Game` above `4-Spot`."""
        role = self.meaning(line, index).role
        if role is Role.GAME and self.meaning(line + 1, index).key is Role.PICKS and self.own_text(line + 1, index + 1):
            return None if self.meaning(line, index + 1).facts else Role.PICKS
        return role if role in KEYS else None

    def holds_pay(self, line: int, index: int) -> bool:
        text = without_remark(self.text(line, index))[0]
        return bool(text) and (self.words.meaning(text).is_value or is_nothing(text) or is_jackpot(text))

    def column(self, role: Role, index: int, heading: str = "") -> Column:
        place = f"row {index + 1}" if self.across else f"column {column_letters(index)}"
        return Column(role, index, "the field" if self.sheet.path else place, heading)


class Heading(NamedTuple):
    """A column, and what its heading states for that column alone: `Pick 4`, `$5 bet`, `High`."""

    column: Column
    cell: str = ""
    facts: tuple[Statement, ...] = ()
    is_known: bool = True

    def stated(self, role: Role) -> str | None:
        return next((fact.text for fact in self.facts if fact.role is role), None)


@dataclass
class Header:
    """The headings of a table, which take up `lines`. The column `key` holds its catches, or else its picks."""

    view: View
    lines: range
    headings: list[Heading]
    key: Column = field(init=False)
    span: range = field(init=False)
    pay_indexes: list[int] = field(init=False)

    def __post_init__(self) -> None:
        self.key = (self.having(Role.CATCHES) or self.having(Role.PICKS))[0]
        self.span = range(self.headings[0].column.line, self.headings[-1].column.line + self.headings[-1].column.width)
        self.pay_indexes = [column.line for column in self.having(*PAYS) or self.having(*FIGURES)]

    def having(self, *roles: Role) -> list[Column]:
        return [heading.column for heading in self.headings if heading.column.role in roles]

    @property
    def states_picks(self) -> bool:
        return bool(self.having(Role.PICKS)) or any(heading.stated(Role.PICKS) for heading in self.headings)


def header_at(view: View, line: int, index: int, *, has_picks: bool) -> Header | None:
    """The header of a table that has this cell in its first line. `has_picks` is whether the caller gave picks."""
    if view.key_word(line, index):
        return _on_its_side(view, line, index) or _headed(view, line, index)
    return _grid_without_corner(view, line, index) or _block(view, line, index, has_picks) or _lists(view, line, index)


def is_key(view: View, line: int, index: int, role: Role) -> bool:
    """Whether the cell gives the picks, or the catches, of a record."""
    text = view.text(line, index) if view.sheet.merged else view.own_text(line, index)
    said = view.words.meaning(text)
    return said.count is not None or said.key is role or (role is Role.CATCHES and bool(catches_in(text, view.words)))


def _headed(view: View, line: int, index: int) -> Header | None:
    """Lists, a long table, a block or a grid, under one or two lines of headings with a word for picks or catches."""
    if view.meaning(line, index + 1).count is not None and not _first_record(view, line + 1, index, 3):
        return None  # a statement, such as `Spots, 4`
    lines = [line]
    if _continues_headings(view, line + 1, index):
        lines.append(line + 1)
    elif _groups_headings(view, line - 1, index):
        lines.insert(0, line - 1)
    corner = view.key_word(lines[-1], index) or view.key_word(line, index)
    texts = _stacked_texts(view, lines, index)
    texts[index] = view.own_text(lines[-1], index) or texts[index]
    return _header(view, range(lines[0], lines[-1] + 1), texts, index, corner)


def _on_its_side(view: View, line: int, index: int) -> Header | None:
    """Lists or a long table whose headings run down: `Hits, 2, 3` above `Pays, 2, 25`."""
    turned = view._replace(across=True)
    role = view.key_word(line, index)
    if not role or not is_key(view, line, index + 1, role):
        return None
    texts, top = {}, line
    while view.meaning(top - 1, index).label and view.own_text(top - 1, index + 2):
        top -= 1
    while (text := view.own_text(top + len(texts), index)) and view.text(top + len(texts), index + 1):
        said = view.words.meaning(text)
        if said.is_value or said.key or (said.label is role and top + len(texts) > line):
            break
        texts[top + len(texts)] = text
    if not any(_heading(turned, index, place, text).column.role in PAYS for place, text in texts.items()):
        return None
    return _header(turned, range(index, index + 1), texts, line, role)


def _grid_without_corner(view: View, line: int, index: int) -> Header | None:
    """A grid whose top line is `Pick 3, Pick 4` or `3, 4`, with no word for what runs down."""
    first, second = view.meaning(line, index), view.meaning(line, index + 1)
    corner = view.meaning(line, index - 1)
    if first.key and first.key is second.key:
        is_grid = not corner.is_value and not corner.key
    elif first.role in PAYS and not view.own_text(line, index - 1):
        is_grid = view.meaning(line + 1, index - 1).key is not None
    else:
        is_grid = first.count is not None and second.count not in (None, first.count)
        is_grid &= not view.sheet.at(*view.position(line, index - 1)) or bool(corner.stated(Role.NAME))
        is_grid &= not view.meaning(line - 1, index - 1).is_value
    if not (is_grid and index and _first_record(view, line + 1, index - 1, 1)):
        return None
    word = view.key_word(line - 1, index) or view.key_word(line - 1, index - 1)
    texts = {index - 1: view.own_text(line, index - 1) if corner.stated(Role.NAME) else ""}
    while text := view.own_text(line, index + len(texts) - 1):
        texts[index + len(texts) - 1] = text
    if first.count is not None and any((view.words.meaning(text).count or 0) > MAX_PICKS for text in texts.values()):
        return None
    return _header(view, range(line - bool(word), line + 1), texts, index - 1, word and OTHER_KEY[word])


def _block(view: View, line: int, index: int, has_picks: bool) -> Header | None:
    """Lines of a catch and its pay, perhaps with odds or a remark. The picks may head the column of catches."""
    said = view.meaning(line, index)
    if said.key is Role.PICKS and view.own_text(line, index + 1) and _first_record(view, line + 1, index, 1):
        header = _header(view, range(line, line + 1), _stacked_texts(view, [line], index), index, Role.CATCHES)
        return header if header and header.having(*PAYS) and not header.having(Role.PICKS) else None
    is_bare = said.key is not Role.CATCHES
    if not is_key(view, line, index, Role.CATCHES) or not view.holds_pay(line, index + 1):
        return None
    if view.own_text(line, index - 1) or (is_bare and not _stands_under_picks(view, line, index, has_picks)):
        return None
    headings = [Heading(view.column(Role.CATCHES, index)), Heading(view.column(Role.PAY, index + 1))]
    if ODDS.fullmatch(third := view.own_text(line, index + 2)):
        headings.append(Heading(view.column(Role.PRIZE_ODDS, index + 2)))
    elif view.words.meaning(third).is_value and view.meaning(line - 1, index + 2).key is not Role.PICKS:
        raise InputError(
            'these rows have several numbers and no headings. Add a line such as "Catch, Pay, Odds" above them.'
        )
    return Header(view, range(line, line), headings)


def _lists(view: View, line: int, index: int) -> Header | None:
    """Lines of `Pick 4` and a pay list."""
    pays = without_remark(view.own_text(line, index + 1))[0]
    is_alone = not view.meaning(line, index + 2).is_value
    if view.meaning(line, index).key is not Role.PICKS or not view.holds_pay(line, index + 1) or not is_alone:
        return None
    if numeral(pays) and not is_list(pays) and view.meaning(line + 1, index).key is not Role.PICKS:
        return None
    return Header(
        view, range(line, line), [Heading(view.column(Role.PICKS, index)), Heading(view.column(Role.PAY, index + 1))]
    )


def _stands_under_picks(view: View, line: int, index: int, has_picks: bool) -> bool:
    """Whether bare numbers stand under their picks. Unknown words between may be headings, as `Tier Prize` is."""
    for above in range(line - 1, max(line - _LONGEST_CAPTION, -1), -1):
        said, value = view.meaning(above, index), view.own_text(above, index + 1)
        if value:
            said = view.words.pair(view.own_text(above, index), value) or view.words.meaning(value)
            if view.own_text(above, index) and not said.facts:
                return False
        if said.stated(Role.PICKS):
            return True
        if not said.is_known or said.is_value or not view.is_free(*view.position(above, index)):
            return has_picks and said.is_plain and above < line - 1 and not view.own_text(line - 1, index)
    return has_picks


def _first_record(view: View, line: int, index: int, within: int) -> int | None:
    """The first of some lines that has a number of picks or catches there. Blank lines do not count."""
    for below in range(line, line + _LONGEST_CAPTION):
        if any(is_key(view, below, index, role) for role in KEYS):
            return below
        within -= bool(view.own_text(below, index))
        if not within or (view.key_word(below, index) and view.own_text(below, index + 1)):
            break
    return None


def _continues_headings(view: View, line: int, index: int) -> bool:
    """Whether a line below the headings is their second line: its corner is blank, or holds only the other key."""
    cells = [view.meaning(line, place) for place in range(index + 1, index + 4) if view.own_text(line, place)]
    if view.own_text(line, index):
        return not cells and view.key_word(line, index) not in (None, view.key_word(line - 1, index))
    above = view.meaning(line - 1, index + 1)
    is_long = above.label in KEYS and any(view.meaning(line - 1, index + step).role in PAYS for step in (-1, 2, 3))
    if not cells or is_long or view.own_text(line, index - 1) or not _first_record(view, line + 1, index, 1):
        return False
    return all(cell.is_known for cell in cells) and (above.label is not None or not cells[0].count)


def _groups_headings(view: View, line: int, index: int) -> bool:
    """Whether a line above the headings groups them, as `Pick 3` and `Pick 4` do above `Pay, Odds, Pay, Odds`."""
    places = range(index + 1, index + 1 + _run_length(view, line + 1, index + 1))
    cells = [view.meaning(line, place) for place in places if view.own_text(line, place)]
    if view.own_text(line, index) or not all(cell.is_known and not cell.is_value for cell in cells):
        return False
    is_repeated = any(view.key_word(line + 1, place) is view.key_word(line + 1, index) for place in places)
    return not is_repeated and (len(cells) > 1 or (len(cells) == 1 and cells[0].label in KEYS | PAYS | {Role.BET}))


def _run_length(view: View, line: int, index: int) -> int:
    end = index
    while view.own_text(line, end):
        end += 1
    return end - index


def _stacked_texts(view: View, lines: list[int], index: int) -> dict[int, str]:
    """Each column's heading, its lines joined. An upper heading reaches right, over those below it that have none."""
    start, texts, upper = index, {}, ""
    while view.own_text(lines[-1], start - 1) and not view.meaning(lines[-1], start - 1).is_value:
        start -= 1
    place, role = start, view.key_word(lines[-1], index) or view.key_word(lines[0], index)
    while True:
        stack = [view.text(line, place) for line in lines]
        if len(stack) == 2:
            upper = "" if place == index + 1 else upper
            upper = stack[0] = stack[0] or (upper if stack[1] else "")
        if place > index and role and any(view.key_word(line, place) is role for line in lines):
            return texts
        if not any(stack) and not _resumes(view, lines[-1], place + 1, texts):
            return texts
        # A column that is merged with its neighbour from top to bottom is no column of its own.
        is_own = any(view.own_text(line, place) for line in (*lines, lines[-1] + 1))
        parts = [part for part in dict.fromkeys(stack) if part and is_own]
        texts[place] = parts[0] if len(parts) == 1 else " ".join(parts)
        place += 1


def _resumes(view: View, line: int, index: int, texts: dict[int, str]) -> bool:
    """Whether the headings go on after a blank column, and no other table or statement begins there."""
    run = [view.meaning(line, place) for place in range(index, index + _run_length(view, line, index))]
    if not run or any(not said.is_known or said.is_value or said.role in KEYS for said in run):
        return False
    if run[0].key:
        return any(view.words.meaning(text).key is run[0].key for text in list(texts.values())[1:])
    return not run[0].facts and view.holds_pay(line + 1, index)


def _header(view: View, lines: range, texts: dict[int, str], key: int, corner: Role | None) -> Header | None:
    """The header of these headings. Bare numbers among them are picks or catches, whichever the column `key` is not."""
    first = _first_record(view, lines.stop, key, 3)
    texts = {place: text for place, text in texts.items() if place <= max(p for p in texts if texts[p] or p == key)}
    numbers = {place: n for place, text in texts.items() if (n := view.words.meaning(text).count) is not None}
    across = {fact.role for place in texts if place != key for fact in view.words.meaning(texts[place]).facts} & KEYS
    down = view.meaning(first, key).key if first is not None else None
    role = down or (OTHER_KEY[next(iter(across))] if len(across) == 1 else None)
    if corner and not (numbers or across):
        role = corner
    elif role is None:
        role = _key_of_a_grid(view, first, key, numbers, corner) if numbers and first is not None else corner
    if role is None:
        return None
    headings = {place: _heading(view, lines[-1], place, text) for place, text in texts.items()}
    for place, number in numbers.items():
        worded = _heading(view, lines[-1], place, f"{OTHER_KEY[role]} {number}")
        headings[place] = worded._replace(column=worded.column._replace(heading=texts[place]))
    corner_facts = tuple(fact for fact in headings[key].facts if fact.role in (Role.PICKS, Role.NAME))
    headings[key] = Heading(view.column(role, key, texts[key]), view.address(lines[-1], key), corner_facts)
    if role is Role.CATCHES and first is not None:
        _find_picks_by_their_cells(view, first, headings)
    if first is not None and min(headings) == 1 and _counts_the_lines(view, first) and not view.own_text(lines[-1], 0):
        headings[0] = Heading(view.column(Role.SKIP, 0))
    ordered = [headings[place] for place in sorted(headings)]
    return Header(view, lines, _settled(view, first, ordered))


def _key_of_a_grid(view: View, first: int, key: int, numbers: dict[int, int], corner: Role | None) -> Role:
    """What runs down a grid of bare numbers. Catches never exceed picks; failing that, the corner says."""
    above = below = 0
    line = first
    while (down := view.meaning(line, key).count) is not None:
        paying = [across for place, across in numbers.items() if _pays_something(view.text(line, place))]
        above, below = above + sum(across > down for across in paying), below + sum(across < down for across in paying)
        line += 1
    if corner and bool(above) == bool(below):
        return corner
    if above == below:
        raise InputError(
            'the picks of this grid could run either across or down. Write "Picks" or "Catches" in its corner.'
        )
    return Role.CATCHES if above > below else Role.PICKS


def _pays_something(text: str) -> bool:
    return is_jackpot(text) or bool(re.search("[1-9]", text))


def _find_picks_by_their_cells(view: View, first: int, headings: dict[int, Heading]) -> None:
    """A column whose cells say `4-Spot` holds the picks, under `Game` or under no heading at all."""
    if any(heading.column.role is Role.PICKS for heading in headings.values()):
        return
    for place in (min(headings) - 1, *headings):
        is_open = place not in headings or headings[place].column.role in (Role.GAME, Role.UNREAD)
        if is_open and view.meaning(first, place).key is Role.PICKS:
            headings[place] = Heading(
                view.column(Role.PICKS, place, headings[place].column.heading if place in headings else "")
            )
            return


def _counts_the_lines(view: View, first: int) -> bool:
    """Whether the first column is the index that pandas writes: 0, 1, 2 and so on, under no heading."""
    texts = takewhile(bool, (view.own_text(line, 0) for line in count(first)))
    return view.own_text(first, 0) == "0" and all(text == str(number) for number, text in enumerate(texts))


def _heading(view: View, line: int, index: int, text: str) -> Heading:
    """What a heading makes of its column. One that only states picks, catches, a bet or a name heads pays."""
    said, cell = view.words.meaning(text), view.address(line, index)
    if said.is_value and (money := numeral(text)) and money.unit:
        said = Meaning(facts=(Statement(Role.BET, text),))
    facts = tuple(
        fact._replace(cell=cell, role=Role.BET if fact.role is Role.PRICE else fact.role) for fact in said.facts
    )
    role = said.role or (Role.PAY if any(fact.role in (*KEYS, Role.BET, Role.NAME) for fact in facts) else None)
    if said.style and not role and not said.facts and said.is_known:
        role = Role.PAY if said.style is not Style.PERCENT else None
    if role is None or not said.is_known or role in (Role.TOTAL, Role.UNIT):
        return Heading(view.column(Role.UNREAD, index, text), cell, is_known=False)
    catches = said.stated(Role.CATCHES)
    column = view.column(role, index, text)._replace(
        catches=int(catches) if catches else None, unit=said.unit, style=said.style
    )
    return Heading(column, cell, tuple(fact for fact in facts if fact.role is not Role.CATCHES))


def _settled(view: View, first: int | None, headings: list[Heading]) -> list[Heading]:
    """The headings, where one's meaning depends on the others."""
    pays = [heading.column for heading in headings if heading.column.role is Role.PAY]
    roles = {heading.column.role for heading in headings}
    by_catch = [column.catches for column in pays if column.catches is not None and "pay" in column.heading.lower()]
    has_claimed = any(re.search("(?i)claim", heading.column.heading) for heading in headings)
    settled = []
    for heading in headings:
        column, words = heading.column, heading.column.heading.lower()
        is_add_on = column in pays and words.startswith("multipl") and not heading.facts and len(pays) > 1
        is_place = column in pays and column.catches in by_catch and (min(by_catch) == 1 or Role.CATCHES in roles)
        if is_add_on or is_place or (column.role is Role.RETURN and has_claimed and "claim" not in words):
            heading = Heading(view.column(Role.UNREAD, column.line, column.heading), heading.cell)
        elif column.role in CAPS and re.fullmatch(r"max(imum)?.?(prize|pay|payout|award)s?", words):
            heading = Heading(column._replace(role=Role.UNREAD), heading.cell)  # it may be the top pay, and no cap
        elif column in pays and Role.CATCHES in roles and len(pays) > 1 and re.fullmatch("pay.?table", words):
            heading = Heading(column._replace(role=Role.NAME), heading.cell)
        settled.append(heading)
    last = settled[-1].column
    if Role.CATCHES not in roles and last.role is Role.PAY and last.catches is None and not view.across:
        settled[-1] = settled[-1]._replace(column=last._replace(width=_width_of_lists(view, first, last.line)))
    return settled


def _width_of_lists(view: View, line: int | None, index: int) -> int:
    """How far pay lists with one pay a cell run on under a last heading."""
    width = 1
    while line is not None and view.own_text(line, index):
        run = _run_length(view, line, index)
        width = max(width, next((n for n in range(1, run) if not view.holds_pay(line, index + n)), run))
        line += 1
    return width
