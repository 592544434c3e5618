"""The shapes of a table on a sheet: grid, long, lists and block. Each gives a `Header`: what every column holds.

The fifth shape, nested JSON, is in `documents`.
"""

import re
from itertools import count, takewhile
from typing import NamedTuple

from davinci_math.files.cells import column_letters
from davinci_math.files.headings import LONGEST_CAPTION, OTHER_KEY, Headings, View, headings_at
from davinci_math.files.log import heading_option
from davinci_math.files.phrases import stated
from davinci_math.files.values.numerals import ODDS, is_jackpot, is_list, numeral
from davinci_math.layout import KEYS, PAYS, Column, Role, Statement
from exact_odds.errors import InputError
from exact_odds.inputs import shown


class Head(NamedTuple):
    """A column, and what its heading states for that column alone: `Pick 4`, `$5 bet`, `High`."""

    column: Column
    cell: str = ""
    facts: tuple[Statement, ...] = ()


class Header:
    """A table's columns, whose headings take up `lines`.

    `key` holds its catches, or else its picks. `values` are where its pays stand.
    """

    def __init__(self, view: View, lines: range, heads: dict[int, Head]) -> None:
        self.view, self.lines, self.heads = view, lines, [heads[place] for place in sorted(heads)]
        self.key = (self.having(Role.CATCHES) or self.having(Role.PICKS))[0]
        self.values = [column.line for column in self.having(*PAYS)]
        self.span = range(min(heads), max(heads) + self.heads[-1].column.width)
        self.has_picks = any(head.column.role is Role.PICKS or stated(head.facts, Role.PICKS) for head in self.heads)

    def having(self, *roles: Role) -> list[Column]:
        return [head.column for head in self.heads if head.column.role in roles]


def header_at(view: View, line: int, index: int, *, has_picks: bool) -> Header | None:
    """The header of a table that has this cell in its first line. `has_picks` is whether they are known already."""
    headings = headings_at(view, line, index)
    if headings is None:
        return _block(view, line, index, has_picks) or _bare_lists(view, line, index)
    view = headings.view
    heads = {place: _head(headings, place, text) for place, text in headings.texts.items()}
    first = view.first_record(headings.lines.stop, headings.key, 3)
    if first is None:
        return None
    if min(heads) == 1 and not view.text(headings.lines[-1], 0) and _is_row_index(view, first):
        heads[0] = Head(_column(view, Role.SKIP, 0))
    shaped = _grid(headings, heads, first) or _long(headings, heads, first) or _lists(headings, heads, first)
    return Header(view, headings.lines, _without_lookalikes(_with_names(view, shaped, first)))


def _grid(headings: Headings, heads: dict[int, Head], first: int) -> dict[int, Head] | None:
    """Picks run one way, and catches the other."""
    view, key = headings.view, headings.key
    across = {place: view.words.meaning(text) for place, text in headings.texts.items() if place != key}
    numbers = {place: said.number for place, said in across.items() if said.number is not None}
    worded = {fact.role for said in across.values() for fact in said.facts} & KEYS
    if not (numbers or worded):
        return None
    down = view.meaning(first, key).key or (OTHER_KEY[worded.pop()] if len(worded) == 1 else None)
    down = down or _runs_down(headings, numbers, first)
    for place, number in numbers.items():
        head = _head(headings, place, f"{OTHER_KEY[down]} {number}")
        heads[place] = head._replace(column=head.column._replace(heading=headings.texts[place]))
    _refuse_unclear_catch(view, heads, key, first)
    return _keyed(heads, key, down)


def _long(headings: Headings, heads: dict[int, Head], first: int) -> dict[int, Head] | None:
    """A row a pay. Without a column of picks, this is a block under headings."""
    view, key = headings.view, headings.key
    says_catches = view.meaning(first, key).key is Role.CATCHES
    heads = _keyed(heads, key, Role.CATCHES if says_catches else headings.corner or Role.UNREAD)
    roles = {head.column.role for head in heads.values()}
    if Role.CATCHES not in roles:
        return None
    for place in () if Role.PICKS in roles else range(max(min(heads) - 1, 0), max(heads) + 1):
        column = heads[place].column if place in heads else _column(view, Role.UNREAD, place)
        if column.role in (Role.GAME, Role.UNREAD) and view.meaning(first, place).key is Role.PICKS:
            return heads | {place: Head(column._replace(role=Role.PICKS))}  # its cells say it: `4-Spot`
    return heads


def _lists(headings: Headings, heads: dict[int, Head], first: int) -> dict[int, Head]:
    """A row a table. Under the last heading, a pay list may run on with one pay a cell."""
    view, last = headings.view, heads[max(heads)].column
    heads = _keyed(heads, headings.key, Role.PICKS)
    if last.role is not Role.PAY or view.across:
        return heads
    width, top = 1, headings.lines[-1]
    for line in takewhile(lambda line: view.text(line, headings.key), count(first)):
        while not view.text(top, last.line + width) and view.holds_pay(line, last.line + width):
            width += 1
    return heads | {last.line: heads[last.line]._replace(column=last._replace(width=width))}


def _block(view: View, line: int, index: int, has_picks: bool) -> Header | None:
    """Lines of a catch and its pay, perhaps with its odds, under no headings."""
    if not view.is_key(line, index, Role.CATCHES) or not view.holds_pay(line, index + 1) or view.text(line, index - 1):
        return None
    if not view.meaning(line, index).key and not _stands_under_picks(view, line, index, has_picks):
        return None
    roles = [Role.CATCHES, Role.PAY]
    if ODDS.fullmatch(view.text(line, index + 2)):
        roles.append(Role.PRIZE_ODDS)
    elif view.holds_pay(line, index + 2) and view.meaning(line - 1, index + 2).key is not Role.PICKS:
        raise InputError('these rows have several numbers and no headings. Add a line such as "Catch, Pay, Odds".')
    return _unheaded(view, line, index, roles)


def _bare_lists(view: View, line: int, index: int) -> Header | None:
    """Lines of `Pick 4` and a pay list, under no headings."""
    if view.meaning(line, index).key is not Role.PICKS or view.meaning(line, index + 2).is_value:
        return None
    has_more = view.holds_pay(line, index + 1) and view.meaning(line + 1, index).key is Role.PICKS
    is_listed = is_list(view.text(line, index + 1))
    return _unheaded(view, line, index, [Role.PICKS, Role.PAY]) if is_listed or has_more else None


def _unheaded(view: View, line: int, index: int, roles: list[Role]) -> Header:
    heads = {place: Head(_column(view, role, place)) for place, role in enumerate(roles, index)}
    return Header(view, range(line, line), heads)


def _stands_under_picks(view: View, line: int, index: int, has_picks: bool) -> bool:
    """Whether only statements stand between bare numbers and their picks. Other words may be unknown headings."""
    for above in range(line - 1, max(line - LONGEST_CAPTION, -1), -1):
        label, value = view.sheet.at(above, index), view.sheet.at(above, index + 1)
        said = view.words.pair(label, value) if label and value else view.words.meaning(label or value)
        if said and said.stated(Role.PICKS):
            return True
        if not said or not said.is_known or said.is_value:
            return has_picks and above < line - 1 and not value
    return has_picks


def _runs_down(headings: Headings, numbers: dict[int, int], first: int) -> Role:
    """What runs down a grid of bare numbers. Catches never exceed picks; failing that, the corner says."""
    view, above, below = headings.view, 0, 0
    for line in count(first):
        if (down := view.meaning(line, headings.key).number) is None:
            break
        for place, across in numbers.items():
            if is_jackpot(text := view.shown(line, place)) or re.search("[1-9]", text):
                above, below = above + (across > down), below + (across < down)
    if headings.corner and bool(above) == bool(below):
        return headings.corner
    if above == below:
        raise InputError('the picks could run either across or down. Write "Picks" or "Catches" in the corner.')
    return Role.CATCHES if above > below else Role.PICKS


def _refuse_unclear_catch(view: View, heads: dict[int, Head], key: int, first: int) -> None:
    """Beside the columns of catches, one that has none may be that of the catch which is missing."""
    catches = {head.column.catches for head in heads.values()}
    for place, (column, _, _) in heads.items():
        beside = [heads[other].column.catches for other in (place - 1, place + 1) if other in heads]
        is_unknown = column.role is Role.UNREAD and not view.words.meaning(column.heading).role
        is_pays = column.role is Role.PAY and column.catches is None and view.text(first, place)
        if place != key and (is_unknown or is_pays) and any(number and number - 1 not in catches for number in beside):
            option = heading_option(column.heading, "skip")
            raise InputError(f"is {shown(column.heading)} a number of catches? If not, give {option}")


def _is_row_index(view: View, first: int) -> bool:
    """Whether the first column only numbers the rows, from 0 or 1, as an export does."""
    texts = list(takewhile(bool, (view.text(line, 0) for line in count(first))))
    return bool(texts) and texts in ([str(start + row) for row in range(len(texts))] for start in (0, 1))


def _column(view: View, role: Role, index: int, heading: str = "") -> Column:
    place = f"row {index + 1}" if view.across else f"column {column_letters(index)}"
    return Column(role, index, "the field" if view.sheet.path else place, heading)


def _head(headings: Headings, index: int, text: str) -> Head:
    view = headings.view
    said, cell = view.words.meaning(text), view.address(headings.lines[-1], index)
    if said.is_value and (money := numeral(text)) and money.unit:
        said = view.words.meaning(f"bet {text}")
    if said.heads is Role.UNREAD:
        return Head(_column(view, Role.UNREAD, index, text), cell)
    catches = said.stated(Role.CATCHES)
    column = _column(view, said.heads, index, text)
    column = column._replace(catches=int(catches) if catches else None, unit=said.unit, style=said.style)
    facts = [fact._replace(role=Role.BET) if fact.role is Role.PRICE else fact for fact in said.facts]
    return Head(column, cell, tuple(fact._replace(cell=cell) for fact in facts if fact.role is not Role.CATCHES))


def _keyed(heads: dict[int, Head], key: int, role: Role) -> dict[int, Head]:
    return heads | {key: heads[key]._replace(column=heads[key].column._replace(role=role))}


def _with_names(view: View, heads: dict[int, Head], first: int) -> dict[int, Head]:
    """Cells such as `High` name their tables, under `Volatility` or under no heading."""
    for place in range(max(min(heads) - 1, 0), max(heads) + 1):
        heading = heads[place].column.heading if place in heads else ""
        if heading.lower() in ("", "volatility") and view.meaning(first, place).stated(Role.NAME):
            return heads | {place: Head(_column(view, Role.NAME, place, heading))}
    return heads


def _without_lookalikes(heads: dict[int, Head]) -> dict[int, Head]:
    """The columns, where a word means something else beside its neighbours."""
    columns = [head.column for head in heads.values()]
    pays = [column for column in columns if column.role is Role.PAY]
    numbered = [column for column in pays if re.fullmatch(r"(?i)(pay|prize|win)\w*?[ _]?\d+", column.heading)]
    has_catches = any(column.role is Role.CATCHES for column in columns)
    if numbered and (has_catches or numbered[0].catches == 1):
        raise InputError(
            f"the number in {shown(numbered[0].heading)} may be a catch, a rank or a schedule. "
            'Head the column "Catch 1" or "Schedule 1".'
        )
    has_claimed = any("claim" in column.heading.lower() for column in columns)
    for place, (column, cell, facts) in heads.items():
        words, is_one_of_several = column.heading.lower(), column in pays and len(pays) > 1 and not facts
        if is_one_of_several and has_catches and re.fullmatch("pay.?table", words):
            heads[place] = Head(column._replace(role=Role.NAME), cell)
        elif (
            (is_one_of_several and words.startswith("multipl"))  # an add-on
            or (column.role is Role.RETURN and has_claimed and "claim" not in words)
            or re.fullmatch(r"max(imum)?.?(prize|pay|payout|award)s?", words)  # the top pay, or a cap
        ):
            heads[place] = Head(column._replace(role=Role.UNREAD), cell)
    return heads
