"""Where a table's headings stand, and what each says: one line of them, two lines, or a column."""

from typing import NamedTuple

from davinci_math.files.cells import Sheet
from davinci_math.files.phrases import Meaning
from davinci_math.files.values.numerals import numeral
from davinci_math.files.vocabulary import Vocabulary
from davinci_math.layout import KEYS, PAYS, Position, Role
from davinci_math.pay_table import MAX_PICKS

OTHER_KEY = {Role.PICKS: Role.CATCHES, Role.CATCHES: Role.PICKS}
LONGEST_CAPTION = 12
"""The lines that may stand between a heading and its first row."""


class View(NamedTuple):
    """A sheet as lines of cells: its rows, or its columns if `across`. `free` has the cells that no table has taken."""

    sheet: Sheet
    free: Sheet
    words: Vocabulary
    across: bool = False

    def position(self, line: int, index: int) -> Position:
        return (index, line) if self.across else (line, index)

    def address(self, line: int, index: int) -> str:
        return self.sheet.address(*self.position(line, index))

    def text(self, line: int, index: int) -> str:
        return self.free.at(index, line) if self.across else self.free.at(line, index)

    def shown(self, line: int, index: int) -> str:
        """The text, where a merged cell shows its value wherever it reaches."""
        anchor = self.sheet.merged and self.sheet.merged.get(self.position(line, index))
        return self.sheet.at(*anchor) if anchor else self.text(line, index)

    def meaning(self, line: int, index: int) -> Meaning:
        return self.words.meaning(self.text(line, index))

    def run(self, line: int, index: int) -> range:
        """The filled cells from here up to the next blank."""
        end = index
        while self.text(line, end):
            end += 1
        return range(index, end)

    def key_word(self, line: int, index: int) -> Role | None:
        """Whether the cell is a word for picks or for catches."""
        role = self.meaning(line, index).role
        return role if role in KEYS else None

    def is_key(self, line: int, index: int, role: Role) -> bool:
        """Whether the cell gives the picks, or the catches, of a record."""
        return bool(self.words.counts(self.shown(line, index), role))

    def holds_pay(self, line: int, index: int) -> bool:
        return self.words.is_pay(self.shown(line, index))

    def first_record(self, line: int, index: int, within: int = 1) -> int | None:
        """The first line with picks or catches in that column, among the next `within` filled ones."""
        for below in range(line, line + LONGEST_CAPTION):
            if any(self.is_key(below, index, role) for role in KEYS):
                return below
            within -= bool(self.text(below, index))
            if not within or (self.key_word(below, index) and self.text(below, index + 1)):
                break
        return None


class Headings(NamedTuple):
    """The `texts` over a table's columns. The column `key` has its picks or its catches, as `corner` may say."""

    view: View
    lines: range
    texts: dict[int, str]
    key: int
    corner: Role | None


def headings_at(view: View, line: int, index: int) -> Headings | None:
    """The headings that this cell is one of."""
    if role := view.key_word(line, index):
        return _down_the_side(view, line, index, role) or _along_the_top(view, line, index, role)
    said = view.meaning(line, index)
    if (said.key is Role.PICKS or said.label is Role.GAME) and view.first_record(line + 1, index):
        # `Pick 4` heads its catches, and `Game` heads cells such as `4-Spot`.
        role = Role.CATCHES if said.key else Role.PICKS
        is_over_picks = view.meaning(line + 1, index).key is Role.PICKS
        others = [view.meaning(line, place) for place in view.run(line, index + 1)]
        if others and is_over_picks == (role is Role.PICKS) and not others[0].key and not _has_key_word(others):
            return Headings(view, range(line, line + 1), _texts(view, [line], index, role), index, role)
    return _without_corner(view, line, index)


def _has_key_word(cells: list[Meaning]) -> bool:
    return any(said.role in KEYS for said in cells)


def _along_the_top(view: View, line: int, index: int, role: Role) -> Headings | None:
    if view.meaning(line, index + 1).number is not None and not view.first_record(line + 1, index, 3):
        return None  # a statement, such as `Spots, 4`
    lines = [line]
    if _is_lower_line(view, line + 1, index):
        lines.append(line + 1)
    elif _is_upper_line(view, line - 1, index):
        lines.insert(0, line - 1)
    role = view.key_word(lines[-1], index) or role
    texts = _texts(view, lines, index, role)
    texts[index] = view.text(lines[-1], index) or texts[index]
    return Headings(view, range(lines[0], lines[-1] + 1), texts, index, role)


def _down_the_side(view: View, line: int, index: int, role: Role) -> Headings | None:
    """A table on its side: `Hits, 2, 3` above `Pays, 2, 25`."""
    if not view.is_key(line, index + 1, role):
        return None
    top = line
    while view.meaning(top - 1, index).label and view.text(top - 1, index + 2):
        top -= 1
    texts = {}
    for row in range(top, line + LONGEST_CAPTION):
        said = view.meaning(row, index)
        is_another_table = row > line and said.label is role
        if not (view.text(row, index) and view.shown(row, index + 1)) or said.is_value or said.key or is_another_table:
            break
        texts[row] = view.text(row, index)
    if not any(view.words.meaning(text).heads in PAYS for text in texts.values()):
        return None
    return Headings(view._replace(across=True), range(index, index + 1), texts, line, role)


def _without_corner(view: View, line: int, index: int) -> Headings | None:
    """The top of a grid, `Pick 3, Pick 4` or `3, 4`, with no word for what runs down."""
    corner, first, second = (view.meaning(line, index + step) for step in (-1, 0, 1))
    if not index or corner.is_value or corner.key or not view.first_record(line + 1, index - 1):
        return None
    texts = {place: view.text(line, place) for place in view.run(line, index)}
    if first.number is not None:
        counts = [view.words.meaning(text).number or 0 for text in texts.values()]
        is_free = corner.stated(Role.NAME) or not view.sheet.at(line, index - 1)
        is_top = is_free and not view.words.meaning(view.sheet.at(line - 1, index - 1)).is_value
        is_grid = is_top and second.number not in (None, first.number) and max(counts) <= MAX_PICKS
    elif first.key:
        is_grid = first.key is second.key
    else:
        is_over_keys = not view.text(line, index - 1) and view.meaning(line + 1, index - 1).key is not None
        is_money = bool((amount := numeral(texts[index])) and amount.unit)
        is_grid = is_over_keys and (first.heads in PAYS or is_money) and view.holds_pay(line + 1, index)
    if not is_grid:
        return None
    texts[index - 1] = view.text(line, index - 1) if corner.stated(Role.NAME) else ""
    axis = view.key_word(line - 1, index) or view.key_word(line - 1, index - 1)
    return Headings(view, range(line - bool(axis), line + 1), texts, index - 1, axis and OTHER_KEY[axis])


def _is_lower_line(view: View, line: int, index: int) -> bool:
    """Whether a line below the headings is their second: its corner is blank, or it has only the other key's word."""
    cells = [view.meaning(line, place) for place in range(index + 1, index + 4) if view.text(line, place)]
    if view.text(line, index):
        return not cells and view.key_word(line, index) not in (None, view.key_word(line - 1, index))
    if not cells or view.text(line, index - 1) or not view.first_record(line + 1, index):
        return False
    if cells[0].number is not None:  # numbers are headings only under their word, and not in a long table
        is_long = any(view.meaning(line - 1, index + step).role in PAYS for step in (-1, 2, 3))
        return view.meaning(line - 1, index + 1).label in KEYS and not is_long
    if any(said.is_value for said in cells):  # amounts are bets only under a heading that spans them
        amounts = [numeral(view.text(line, index + step)) for step in (1, 2)]
        return all(amount and amount.unit for amount in amounts) and not view.text(line - 1, index + 2)
    return all(said.is_known for said in cells)


def _is_upper_line(view: View, line: int, index: int) -> bool:
    """Whether a line above the headings groups them, as `Pick 3` and `Pick 4` do above `Pay, Odds, Pay, Odds`."""
    places = view.run(line + 1, index + 1)
    cells = [view.meaning(line, place) for place in places if view.text(line, place)]
    if view.text(line, index) or not cells or not all(said.is_known and not said.is_value for said in cells):
        return False
    has_neighbour = any(view.key_word(line + 1, place) is view.key_word(line + 1, index) for place in places)
    return not has_neighbour and (len(cells) > 1 or cells[0].label in KEYS | PAYS | {Role.BET})


def _texts(view: View, lines: list[int], key: int, role: Role) -> dict[int, str]:
    """Each column's heading, its lines joined. They end at a blank, or at the key word of a table beside this one."""
    place = key
    while view.text(lines[-1], place - 1) and not view.meaning(lines[-1], place - 1).is_value:
        if view.key_word(lines[-1], place - 1) is role:
            break
        place -= 1
    texts, upper = {}, ""
    while place <= key or not any(view.key_word(line, place) is role for line in lines):
        stack = [view.shown(line, place) for line in lines]
        if not any(stack) and not _resumes(view, lines[-1], place + 1):
            break
        if len(stack) == 2:  # an upper heading reaches right, over those below it that have none
            upper = stack[0] = stack[0] or (upper if stack[1] and place != key + 1 else "")
        is_covered = not any(view.text(line, place) for line in (*lines, lines[-1] + 1))
        parts = [part for part in dict.fromkeys(stack) if part and not is_covered]
        if parts or place == key:
            texts[place] = parts[0] if len(parts) == 1 else " ".join(parts)
        place += 1
    return texts


def _resumes(view: View, line: int, index: int) -> bool:
    """Whether the headings go on after a blank column, and no other table or statement begins there."""
    run = [view.meaning(line, place) for place in view.run(line, index)]
    if not run or _has_key_word(run) or any(not said.is_known or said.is_value for said in run):
        return False
    if run[0].key:
        return view.meaning(line, index - 2).key is run[0].key
    return not run[0].facts and view.holds_pay(line + 1, index)
