"""What each column holds, from the headings stacked above it."""

from dataclasses import dataclass, field

from davinci_math.files.drafts import Entry
from davinci_math.files.labels import IGNORED, KEYS, Label, Role, label
from davinci_math.files.layout.board import Board
from davinci_math.files.layout.headers import Header
from davinci_math.files.numerals import Style, numeral

_AXES = (Role.PICKS, Role.CATCHES, Role.BET, Role.DENOMINATION)
_PLAIN_ROLES = (*KEYS, Role.NAME, Role.BET)


@dataclass(slots=True)
class Column:
    """A column's meaning. A column of pays may fix their picks, catches or bet; `number` is one of those, unsaid.

    `said` is the label of its own words, and `banner` any unknown words above those.
    """

    index: int
    heading: Entry
    role: Role | None = None
    said: Label = field(default_factory=Label)
    picks: int | None = None
    catches: int | None = None
    number: Entry | None = None
    facts: dict[Role, Entry] = field(default_factory=dict)
    style: Style | None = None
    unit: str | None = None
    banner: str | None = None
    name: str | None = None

    @property
    def is_numbered(self) -> bool:
        return self.picks is not None or self.catches is not None or self.number is not None or Role.BET in self.facts


def read_columns(board: Board, header: Header) -> list[Column]:
    """The columns under a header. One without a heading is left out, unless it holds the keys."""
    stacks = _stacks(board, header)
    axes = {
        label(entry.cell).exact_role
        for index, stack in stacks.items()
        if index != header.key and any(label(entry.cell).is_number for entry in stack)
        for entry in stack
    } | {label(board.cell(row, header.key)).exact_role for row in header.rows if _labels_its_row(board, header, row)}
    axis = next((role for role in reversed(_AXES) if role in axes), None)
    return [
        _key_column(board, header, stack) if index == header.key else _column(index, stack, axis)
        for index, stack in stacks.items()
    ]


def _labels_its_row(board: Board, header: Header, row: int) -> bool:
    """Whether the row's key cell says what the numbers beside it are, rather than what stands below it."""
    said = label(board.cell(row, header.key))
    has_numbers = label(board.cell(row, header.key + 1)).is_number
    return has_numbers and (row != header.anchor or said.exact_role is Role.BET)


def _stacks(board: Board, header: Header) -> dict[int, list[Entry]]:
    """Each column's headings, from the top. A heading reaches over the blanks to its right, as a merged cell does."""
    stacks: dict[int, list[Entry]] = {}
    reaching: dict[int, Entry] = {}
    for index in range(header.left, header.right):
        own = {row: board.entry(row, index) for row in header.rows if board.cell(row, index)}
        if index == header.key or not own:
            reaching = {}
            if index == header.key:
                stacks[index] = [entry for row, entry in own.items() if not _labels_its_row(board, header, row)]
            continue
        reaching = {row: entry for row, entry in reaching.items() if row < min(own)} | own
        stacks[index] = [reaching[row] for row in sorted(reaching) if row <= max(own)]
        del reaching[max(own)]
    return stacks


def _key_column(board: Board, header: Header, stack: list[Entry]) -> Column:
    roles = [role for entry in stack if (role := label(entry.cell).exact_role) in KEYS]
    # "Spots" over "matched" are catches.
    role = Role.CATCHES if Role.CATCHES in roles else roles[0] if roles else Role.AXES
    return Column(header.key, board.entry(header.anchor, header.key), role)


def _column(index: int, stack: list[Entry], axis: Role | None) -> Column:
    column = Column(index, stack[-1])
    words = []
    for entry in stack:
        said = label(entry.cell)
        if said.is_number:
            _place_number(column, entry, axis)
            continue
        column.picks = said.picks if said.picks is not None else column.picks
        column.catches = said.catches if said.catches is not None else column.catches
        column.facts |= {role: Entry(value, entry.address) for role, value in said.facts}
        column.style, column.unit = said.style or column.style, said.unit or column.unit
        words.append(entry.cell)
    column.said = _wording(words)
    column.style = column.style or column.said.heading_style
    column.banner = next(
        (cell for cell in words[: len(stack) - 1] if not label(cell).is_numbered and label(cell).could_name), None
    )
    column.role = _role(column, any(label(entry.cell).is_number for entry in stack))
    if column.role is Role.PAY and _is_numbered_pay(column.said):
        column.number = Entry(column.said.others[0], column.heading.address)
    return column


def _is_numbered_pay(said: Label) -> bool:
    """`pay_4` is the pay for four."""
    return len(said.words) == 2 and said.words[1:] == said.others and said.others[0].isdecimal()


def _place_number(column: Column, entry: Entry, axis: Role | None) -> None:
    found, count = numeral(entry.cell), label(entry.cell).count
    if axis is Role.DENOMINATION:
        column.name = str(entry.cell)
    elif axis is Role.BET or (found and found.unit):
        column.facts[Role.BET] = entry
    elif axis is Role.PICKS and count is not None:
        column.picks = count
    elif axis is Role.CATCHES and count is not None:
        column.catches = count
    else:
        column.number = entry


def _wording(words: list[str]) -> Label:
    """The label of headings that stand one above the other: of all together, or else of the lowest that has a role."""
    known = [cell for cell in words if not label(cell).is_numbered]
    own = label(words[-1]) if words else Label()
    joined = label(" ".join(cell for cell in known if cell is words[-1] or not label(cell).others))
    if own.exact_role in _PLAIN_ROLES and joined.exact_role not in (*IGNORED, Role.CATCHES):
        return own
    if len(known) > 1 and joined.role and not own.is_numbered:
        return joined
    return next(
        (label(cell) for cell in reversed(words) if label(cell).role and (cell is words[-1] or not label(cell).others)),
        own,
    )


def _role(column: Column, has_number: bool) -> Role | None:
    said = column.said
    if has_number and said.exact_role in _AXES:
        return Role.PAY
    if column.is_numbered or has_number:
        if said.role is Role.CLAIM:
            return Role.STATISTIC
        return said.role if said.role in IGNORED or said.exact_role is Role.MAX_WIN else Role.PAY
    if said.role in (Role.NAME, Role.MAX_WIN) and label(column.heading.cell).could_name:
        return None
    return None if said.role is Role.TOTAL else said.role
