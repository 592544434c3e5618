"""How a table's cells are read: plain data, which can be shown in words."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from exact_odds.inputs import shown

Position = tuple[int, int]
"""Row and column, from 0."""


class Role(StrEnum):
    """What a cell holds. `SKIP` is known to be harmless, while `UNREAD` is listed with its text."""

    PICKS = "picks"
    CATCHES = "catches"
    PAY = "pay"
    BONUS_PAY = "bonus_pay"
    NAME = "name"
    BET = "bet"
    MAX_WIN = "max_win"
    MAX_ROUND_WIN = "max_round_win"
    MAX_GAME_WIN = "max_game_win"
    GAME = "game"
    GAME_FIELDS = "game_fields"
    GAME_FIELD = "game_field"
    POOL = "pool"
    DRAWN = "drawn"
    JACKPOT_CATCHES = "jackpot_catches"
    JACKPOT_METER = "jackpot_meter"
    JACKPOT_SEED = "jackpot_seed"
    JACKPOT_CONTRIBUTION = "jackpot_contribution"
    UNIT = "unit"
    STYLE = "style"
    DENOMINATION = "denomination"
    PRICE = "price"
    CONFIDENCE = "confidence"
    RETURN = "return"
    BASE_RETURN = "base_return"
    BONUS_RETURN = "bonus_return"
    HOUSE_EDGE = "house_edge"
    HIT_FREQUENCY = "hit_frequency"
    DEVIATION = "deviation"
    VARIANCE = "variance"
    VOLATILITY_INDEX = "volatility_index"
    OVERALL_ODDS = "overall_odds"
    TOP_AWARD = "top_award"
    TOP_AWARD_ODDS = "top_award_odds"
    ROUNDS_PER_TOP_AWARD = "rounds_per_top_award"
    LARGEST_WIN = "largest_win"
    LARGEST_WIN_ODDS = "largest_win_odds"
    BONUS_PROBABILITY = "bonus_probability"
    MEAN_BONUS_WIN = "mean_bonus_win"
    PRIZE_ODDS = "prize_odds"
    PRIZE_RETURN = "prize_return"
    COMBINATIONS = "combinations"
    TOTAL = "total"
    SKIP = "skip"
    UNREAD = "unread"

    __hash__ = str.__hash__  # Enum's own is slow, and each cell is looked up by its role

    @property
    def words(self) -> str:
        """The role as a sentence names it."""
        return _WORDS.get(self, self.replace("_", " "))


_WORDS = {
    Role.PAY: "pays",
    Role.BONUS_PAY: "bonus pays",
    Role.MAX_ROUND_WIN: "max win per round",
    Role.MAX_GAME_WIN: "max win per game",
    Role.RETURN: "claimed return",
    Role.PRIZE_ODDS: "odds of each prize",
    Role.PRIZE_RETURN: "return of each prize",
    Role.DRAWN: "balls drawn",
    Role.UNIT: "unit of the pays",
    Role.STYLE: "meaning of the pays",
}
KEYS = frozenset([Role.PICKS, Role.CATCHES])
PAYS = frozenset([Role.PAY, Role.BONUS_PAY])
CAPS = frozenset([Role.MAX_WIN, Role.MAX_ROUND_WIN, Role.MAX_GAME_WIN])
OF_THE_GAME = frozenset([Role.GAME, Role.GAME_FIELDS, Role.GAME_FIELD, Role.POOL, Role.DRAWN])
OF_THE_JACKPOT = frozenset([Role.JACKPOT_CATCHES, Role.JACKPOT_METER, Role.JACKPOT_SEED, Role.JACKPOT_CONTRIBUTION])
OF_THE_MONEY = frozenset([Role.BET, Role.UNIT, Role.STYLE, Role.DENOMINATION, Role.PRICE])
TERMS = CAPS | OF_THE_GAME | OF_THE_JACKPOT | OF_THE_MONEY | {Role.NAME, Role.CONFIDENCE}
"""What may be stated once for many tables."""
OF_A_PRIZE = frozenset([Role.PRIZE_ODDS, Role.PRIZE_RETURN, Role.COMBINATIONS])
FIGURES = frozenset(Role) - KEYS - PAYS - TERMS - {Role.TOTAL, Role.SKIP, Role.UNREAD}
"""What may be claimed of a table, or of one of its prizes."""


class Style(StrEnum):
    """What a number counts, where that is not plain money."""

    PERCENT = "percent"
    MULTIPLE = "multiples of the bet"
    TO_ONE = "to 1"
    ONE_IN = "1 in"


class Column(NamedTuple):
    """A column of a table, or a row if the table lies on its side. `place` names it, and `line` counts from 0.

    Pays are for `catches`, or else for the catches in the same record, or else they are a pay list, which takes up
    `width` cells. Bare numbers are in `unit` and count as `style` says. If the column `fills`, a blank repeats the cell
    before it.
    """

    role: Role
    line: int
    place: str
    heading: str = ""
    catches: int | None = None
    unit: str | None = None
    style: Style | None = None
    fills: bool = False
    width: int = 1


class Strip:
    """A `Column` as the pickles of version 1.1 hold it."""

    def __new__(cls, *fields: Any) -> Any:
        return Column(*fields[: len(Column._fields)])


class Statement(NamedTuple):
    """A value that holds for every record, or for those of `picks`, with the `cell` that states it and its `heading`.

    A default yields to what a table states itself.
    """

    role: Role
    text: str
    cell: str = ""
    unit: str | None = None
    style: Style | None = None
    is_default: bool = False
    heading: str = ""
    picks: int | None = None
    sheet: str | None = None


@dataclass(frozen=True, slots=True)
class Layout:
    """How the range `cells` is read. `str()` gives it in words.

    `records` are the rows that hold pays, from 0, or the columns if the table runs `across`. Each of the `columns`
    takes one cell from each record, and the `statements` hold for them all.
    """

    cells: str
    records: tuple[int, ...]
    columns: tuple[Column, ...]
    statements: tuple[Statement, ...] = ()
    across: bool = False

    def __str__(self) -> str:
        has_catches = any(column.role is Role.CATCHES for column in self.columns)
        way = f"Each {'column' if self.across else 'row'} of {self.cells} is a {'pay' if has_catches else 'table'}."
        sentences = [] if self.cells.startswith("$") else [way]
        sentences += [_column_in_words(column, has_catches) for column in self.columns]
        for said in self.statements:
            sentences.append(f"{_upper(said.role.words)}: {shown(str(said.text))}, from {said.cell or 'an option'}.")
        return " ".join(sentences)


def _column_in_words(column: Column, has_catches: bool) -> str:
    place = _upper(column.place) + (f" ({shown(str(column.heading))})" if column.heading else "")
    if column.role in (Role.SKIP, Role.UNREAD):
        return f"{place} is {'skipped' if column.role is Role.SKIP else 'not read'}."
    what = column.role.words
    if column.catches is not None:
        what += f" for catch {column.catches}"
    elif column.role in PAYS and not has_catches:
        what += ", as a list that ends at all picks caught"
    details = [
        column.unit and f"in {'thousands' if column.unit == 'k' else column.unit}",
        column.style and f'read as "{column.style}"',
        column.width > 1 and f"over {column.width} cells",
        column.fills and "where a blank repeats the cell before",
    ]
    return f"{place} holds the {', '.join([what, *(detail for detail in details if isinstance(detail, str))])}."


def _upper(text: str) -> str:
    return text[:1].upper() + text[1:]
