"""A text or CSV file with a card a line."""

import csv
import re
from collections.abc import Sequence

from davinci_math.pay_table import PayTable
from davinci_math.tickets.ticket import Card, checked_numbers, table_for
from exact_odds.errors import InputError
from exact_odds.files import PathLike, decode_text, read_bytes
from exact_odds.inputs import shown

_MOST_BYTES = 10**6
_LONGEST_LINE = 10_000
_NUMBER_HEADING = re.compile(r"(n|num|number|pick|spot|ball)s?[ _]?\d*", re.IGNORECASE)
_LABEL_HEADING = re.compile(r"(card|ticket|name|id|note|comment|remark)s?|", re.IGNORECASE)
_CARD_NAME = re.compile(r"^([^\W\d][^:,]*:|\d+: |card ?#?\w+(?=,))", re.IGNORECASE)
_SPACED_HEADER = re.compile(r" *(card|ticket|id|no\.?) +(number|pick|spot|ball)s?\s*$", re.IGNORECASE)
_COMMENT = re.compile(r"(^|\s)#(\s.*|$)")  # but not a spreadsheet's #REF!


def read_cards(path: PathLike, tables: Sequence[PayTable]) -> list[Card]:
    """The file's cards, each with the table for its size.

    A card may follow a name, as in `Card 1: 4 8 15`. Empty lines, `# comments` and lines of words are passed over. A
    header row tells which columns hold names or notes.
    """
    cards: list[Card] = []
    labels: list[int] = []
    for count, whole in enumerate(decode_text(read_bytes(path, limit=_MOST_BYTES), str(path)).split("\n"), 1):
        place, line = f"{path}, line {count}", _COMMENT.sub("", whole)
        if len(line) > _LONGEST_LINE:
            raise InputError(f"{place} is too long for one card. Write a card a line, as in 4 8 15 16.")
        if _SPACED_HEADER.match(line):
            raise InputError(
                f"{place}: under {shown(line)}, does a line start with the card's own number? If so, put a colon after "
                'that number and delete this line. If this is a title, start it with "# ".'
            )
        separator = next((mark for mark in "\t;" if mark in line), ",")
        cells = [cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))]
        is_words = not re.search(r"[\d#]", line)
        if any(map(_NUMBER_HEADING.fullmatch, cells)) or (is_words and not cards and sum(map(bool, cells)) > 1):
            labels = _label_columns(cells, place)
        elif not is_words:
            text = ",".join(cell for column, cell in enumerate(cells) if column not in labels)
            cards.append(_card(_CARD_NAME.sub("", text), tables, place))
    if not cards:
        raise InputError(f"{path} holds no card. Write a card a line, as in 4 8 15 16.")
    return cards


def _label_columns(header: Sequence[str], place: str) -> list[int]:
    """The columns that hold no numbers of the board. One that is unknown may hold a bet, and so is refused."""
    others = [column for column, cell in enumerate(header) if not _NUMBER_HEADING.fullmatch(cell)]
    if unknown := [header[column] for column in others if not _LABEL_HEADING.fullmatch(header[column])]:
        raise InputError(
            f"{place}: what does the column {shown(unknown[0])} hold? Head the columns Card, Number 1, Number 2 and "
            'so on, or Notes. If the line is a title, start it with "# ".'
        )
    # Empty headings after the numbers' own belong to it, as under a merged cell.
    return [column for column in others if header[column] or column == 0]


def _card(text: str, tables: Sequence[PayTable], place: str) -> Card:
    words = re.findall(r"[^\s,;]+", text)
    if len(words) == 1 and words[0].count("-") > 1:  # 4-8-15 is a list, but 4-8 may be a range
        words = words[0].split("-")
    if wrong := [word for word in words if not re.fullmatch(r"\d+(\.0)?", word)]:
        raise InputError(
            f"{place}: {shown(wrong[0])} is not a number of the board. Write each number out, as in 4 8 15 16. "
            'Put a colon after the name of a card, and "# " before a remark.'
        )
    numbers = checked_numbers(words, place)
    try:
        return Card(numbers, table_for(len(numbers), tables))
    except InputError as error:
        raise InputError(f"{place} has {len(numbers)} numbers, and {error}") from None
