"""What the text around the tables says: `Pick 4`, `Bet | 5`, `Schedule: High`, `Pays are multiples of the bet`."""

import re
from dataclasses import dataclass, field

from davinci_math.files.cells import Unreadable
from davinci_math.files.drafts import Entry
from davinci_math.files.labels import FACTS, IGNORED, SCALES, Label, Role, label, speaks_of_pays
from davinci_math.files.layout.board import Board
from davinci_math.files.numerals import Style, holds_number, is_nothing
from exact_odds.inputs import shown

_VALUE_REACH = 4
_LONGEST_TITLE = 60
_MOST_OTHER_WORDS = 5
_NOT_PAYS = re.compile(r"prob\w*|odds|chances?|contrib\w*|comb\w+|freq\w*|ways|weights?|returns?|rtp|payback|ev")


@dataclass(slots=True, eq=False)
class Caption:
    """A cell outside the tables, or a word and the value beside it.

    `facts` holds a bet, a limit, a claim or a name. `title` is its text if that could name a table.
    """

    row: int
    column: int
    entry: Entry
    said: Label
    picks: int | None = None
    facts: dict[Role, Entry] = field(default_factory=dict)
    style: Style | None = None
    unit: str | None = None
    title: str | None = None

    @property
    def heads_statistics(self) -> bool:
        """Whether what follows holds probabilities, odds or returns rather than pays."""
        said = self.said
        is_about = said.role is Role.STATISTIC or (said.role is Role.CLAIM and not said.others)
        is_heading = not self.facts and len(said.words) <= 6 and not self.entry.cell.endswith(".")
        is_plain = not speaks_of_pays(said) or bool(
            re.search(r"prob|contrib", " ".join(said.words)) and "and" not in said.words
        )
        return is_about and is_heading and is_plain and any(map(_NOT_PAYS.fullmatch, said.words))


def read_captions(board: Board) -> list[Caption]:
    """The captions on what remains of the board, from the top. Their cells are taken off."""
    captions = []
    for row, cells in enumerate(board.rows):
        for column in board.filled(row) if any(cells) else []:
            cell = cells[column]
            if cell and not holds_number(cell) and not isinstance(cell, Unreadable):
                caption = _paired(board, row, column) or text_caption(board.entry(row, column), row, column)
                captions.append(caption)
                if caption.picks is not None or caption.facts:
                    board.take(row, column, column + 1)
    return captions


def text_caption(entry: Entry, row: int = -1, column: int = 0) -> Caption:
    """What one text says."""
    said = label(entry.cell)
    caption = Caption(row, column, entry, said, style=said.style)
    if said.role in (None, Role.PAY) and (speaks_of_pays(said) or said.unit in SCALES):
        caption.unit = said.unit
    caption.facts = {role: Entry(value, entry.address) for role, value in said.facts}
    key, colon, value = entry.cell.partition(":")
    if colon and value.strip() and _introduces_a_name(label(key)):
        caption.facts[Role.NAME] = Entry(value.strip(), entry.address)
    is_sentence = entry.cell.endswith((".", "!")) or len(entry.cell) > _LONGEST_TITLE or entry.cell.startswith("*")
    is_remark = bool(colon) and label(key).exact_role in IGNORED
    if said.catches is None and len(said.others) <= _MOST_OTHER_WORDS and not is_remark:
        caption.picks = None if is_sentence and said.others else said.picks
    if not is_sentence and not is_remark and not said.style and said.could_name:
        caption.title = _own_words(entry.cell, said) if said.is_numbered else str(entry.cell).removesuffix(":")
    return caption


def _introduces_a_name(said: Label) -> bool:
    is_name = said.exact_role is Role.NAME or "".join(said.words) == "paytable"
    return is_name and not said.could_name and not {"game", "title"} & set(said.words)


def _own_words(text: str, said: Label) -> str:
    """`High` of `High (bet 5)`."""
    parts = [part.strip() for part in re.split(r"[()\[\],;|:]| [-–—] ", text)]
    whole = [part for part in parts if part and not label(part).is_numbered]
    return ", ".join(whole) or " ".join(word for word in re.findall(r"\w+", text) if word.lower() in said.others)


def _paired(board: Board, row: int, column: int) -> Caption | None:
    """A word such as `Bet` with its one value, beside it or below it."""
    entry = board.entry(row, column)
    said = label(entry.cell)
    role = Role.NAME if _introduces_a_name(said) else said.exact_role
    if role is None and said.role in IGNORED and len(said.words) < 4:
        role = said.role
    if role not in (*FACTS, *IGNORED, Role.NAME, Role.PICKS) or (role is Role.NAME and not _introduces_a_name(said)):
        return None
    beside = board.filled(row, column + 1, column + 1 + _VALUE_REACH)
    is_beside = bool(beside) and (role is Role.NAME or not label(board.cell(row, beside[0])).exact_role)
    if not is_beside and label(board.cell(row + 1, column - 1)).exact_role in FACTS:
        return None
    place = (row, beside[0]) if is_beside else (row + 1, column)
    value = Entry(board.cell(*place), board.address(*place))
    following = board.cell(row, place[1] + 1) if is_beside else board.cell(row + 2, column)
    is_number = label(value.cell).is_number or isinstance(value.cell, Unreadable)
    fits = is_number or (is_beside and role in (Role.NAME, *IGNORED))
    if not fits and is_beside and role in FACTS and not is_nothing(value.cell) and not label(value.cell).is_numbered:
        board.log.notice(
            value.address, f"skipped {shown(value.cell)} beside {shown(entry.cell)}: it is not one number."
        )
    if not fits or label(following).is_number or (role is Role.PICKS and label(value.cell).count is None):
        return None
    board.take(place[0], place[1], place[1] + 1)
    caption = Caption(row, column, entry, Label())
    if role is Role.PICKS:
        caption.picks = label(value.cell).count
    elif role is not None and role not in IGNORED:
        caption.facts[role] = value.in_unit(said.unit)
    return caption
