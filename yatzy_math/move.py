"""A moment in a turn, and the moves that advice lists for it."""

from dataclasses import dataclass
from typing import Self, SupportsIndex, overload

from exact_odds.errors import InputError
from exact_odds.html_table import html_table
from yatzy_math.card import Card
from yatzy_math.dice import Dice, DiceLike, dice_text, parse_dice, parse_rolls_left


@dataclass(frozen=True)
class Move:
    """One move of a turn, as advice lists it: dice to keep, or a box to score.

    Attributes:
        keep: The dice to keep, which are never all of them. None for a box.
        box: The box to score. None for a keep.
        points: The points written in the box. None for a keep.
        value: What the move leads to with the best play after it: an expected score, or a chance.
        loss: How far `value` falls short of the best move's. It is 0 for every move that ties with the best.
        extra_bonus: The extra bonus that scoring earns beside `points`, as a second Yahtzee does.

    Example:
        >>> import yatzy_math as ym
        >>> best = ym.solve("yatzy13").advise({}, "13356")[0]
        >>> print(best, best.keep, best.loss)
        keep 33 (3, 3) 0.0
    """

    keep: Dice | None
    box: str | None
    points: int | None
    value: float
    loss: float
    extra_bonus: int = 0

    def __str__(self) -> str:
        return self.box or f"keep {dice_text(self.keep or ()) or 'none'}"


def points_text(move: Move) -> str:
    """The points of a box, with any extra bonus, as in `20+100`. A keep has none."""
    if move.points is None:
        return ""
    return f"{move.points}+{move.extra_bonus}" if move.extra_bonus else str(move.points)


class Moves(list[Move]):
    """A list of moves that a notebook shows as a table. So is a slice of it."""

    @overload
    def __getitem__(self, index: SupportsIndex) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> "Moves": ...
    def __getitem__(self, index: SupportsIndex | slice) -> "Move | Moves":
        return Moves(super().__getitem__(index)) if isinstance(index, slice) else super().__getitem__(index)

    def _repr_html_(self) -> str:
        rows = [(str(move), points_text(move), _figure(move.value), _figure(move.loss)) for move in self]
        return html_table("", ["Move", "Points", "Value", "Loss"], rows)


def _figure(number: float) -> str:
    return f"{number:.2e}" if 0 < number < 1e-4 else f"{number:.4f}"


@dataclass(frozen=True)
class Moment:
    """A card with the dice on the table. `rolls_left` counts all rolls in hand, saved ones too."""

    card: Card
    roll: Dice
    rolls_left: int

    @classmethod
    def of(cls, card: Card, dice: DiceLike, rolls_left: int | None) -> Self:
        """The moment that a caller states, checked."""
        if card.finished:
            raise InputError("the card is finished: there is no move to advise on")
        return cls(card, parse_dice(dice, card.rules), parse_rolls_left(rolls_left, card.rules, card.saved_rolls))
