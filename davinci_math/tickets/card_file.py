"""A text or CSV file with a card a line."""

import re
from collections.abc import Sequence

from davinci_math.pay_table import PayTable
from davinci_math.tickets.ticket import Card, checked_numbers, table_for
from exact_odds.errors import InputError
from exact_odds.files import PathLike, decode_text, read_bytes
from exact_odds.inputs import shown

_MOST_BYTES = 10**6
_NAME_HEADING = re.compile(r"(card|ticket|name|id)?", re.IGNORECASE)
_NUMBER_HEADING = re.compile(r"(n|no|num|number|pick|spot|ball)s?[ _]?\d*|", re.IGNORECASE)
_CARD_NAME = re.compile(r"^([^\W\d][^:,;]*:|card ?\w+ *(?=[,;\t]))", re.IGNORECASE)


def read_cards(path: PathLike, tables: Sequence[PayTable]) -> list[Card]:
    """The file's cards, each with the table for its size.

    A card may follow a name, as in `Card 1: 4 8 15`. Empty lines, `#` comments and lines of words are passed over. A
    header row tells whether the first column holds names.
    """
    cards: list[Card] = []
    has_names = False
    for count, whole in enumerate(decode_text(read_bytes(path, limit=_MOST_BYTES), str(path)).split("\n"), 1):
        place, line = f"{path}, line {count}", whole.partition("#")[0].replace('"', "").strip(" ")
        cells = [cell.strip() for cell in re.split(r"[,;\t]", line)]
        if not any(cells):
            continue
        if _is_header(cells):
            has_names = bool(_NAME_HEADING.fullmatch(cells[0]))
        elif re.search(r"\d", line):
            text = " ".join(cells[1:]) if has_names else _CARD_NAME.sub("", line)
            cards.append(_card(text, tables, place))
        elif sum(map(bool, cells)) > 1 and not cards:
            raise InputError(
                f"{place}: the columns {shown(line)} may hold more than a card's numbers. Head them Card, Number 1, "
                "Number 2 and so on, or start the line with # if it is a title."
            )
    if not cards:
        raise InputError(f"{path} holds no card. Write a card a line, as in 4 8 15 16.")
    return cards


def _is_header(cells: Sequence[str]) -> bool:
    numbers = cells[1:] if _NAME_HEADING.fullmatch(cells[0]) else cells
    return any(numbers) and all(_NUMBER_HEADING.fullmatch(cell) for cell in numbers)


def _card(text: str, tables: Sequence[PayTable], place: str) -> Card:
    words = re.findall(r"[^\s,;]+", text)
    if len(words) == 1 and words[0].count("-") > 1:  # 4-8-15 is a list, but 4-8 may be a range
        words = words[0].split("-")
    if wrong := [word for word in words if not re.fullmatch(r"\d+(\.0)?", word)]:
        raise InputError(
            f"{place}: {shown(wrong[0])} is not a number of the board. Write each number out, as in 4 8 15 16. "
            "Put a colon after a card's name, and # before a remark."
        )
    numbers = checked_numbers(words, place)
    try:
        return Card(numbers, table_for(len(numbers), tables))
    except InputError as error:
        raise InputError(f"{place} has {len(numbers)} numbers, and {error}") from None
