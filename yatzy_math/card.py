"""A scorecard."""

import copy
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Self

from exact_odds.errors import InputError
from exact_odds.frozen import FrozenDict
from exact_odds.html_table import html_table
from exact_odds.inputs import shown, whole_number
from yatzy_math.dice import Dice, DiceLike, dice_text, parse_dice, parse_rolls_left
from yatzy_math.rules import DEFAULT_RULES, EXTRA_BONUS, SAVED_ROLLS, UPPER_BONUS, Rules, RulesLike, load_rules
from yatzy_math.rules.aliases import USUAL_NAME, squeezed
from yatzy_math.rules.legality import check_card, check_saved_rolls
from yatzy_math.rules.rule_set import all_alike_box, rules_key
from yatzy_math.rules.ways_to_score import Option, options_by_roll

CardLike = Mapping[str, int] | str | None

_ENTRY = re.compile(r"""[\s,;]*+["']?([^=:,;"']+?)["']?\s*[=:]\s*([^\s,;=:]+)[\s,;]*""")
_LONGEST_TEXT = 2000


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Card(Mapping[str, int]):
    """A scorecard that can occur under its rules: a mapping from each filled box to its points, in card order.

    Args:
        points: The filled boxes, as a mapping or as text such as `"ones=3, chance=22"`. The key `extra_bonus` holds any
            extra bonus points, and `saved_rolls` any saved rolls. The upper bonus follows from the boxes.
        rules: The rule set, `yatzy13` by default. A `Card` given as `points` keeps its own, and others are refused.

    Attributes:
        filled: The filled boxes alone.
        extra_bonus: The extra bonus points earned so far.
        saved_rolls: The rolls saved so far, if the rules save rolls.

    Example:
        >>> import yatzy_math as ym
        >>> card = ym.Card("ones=3, chance=22", rules="yahtzee")
        >>> card.total, len(card.open_boxes)
        (25, 11)
    """

    rules: Rules
    filled: FrozenDict[str, int]
    extra_bonus: int
    saved_rolls: int = 0

    def __init__(self, points: CardLike = None, *, rules: RulesLike | None = None) -> None:
        if isinstance(points, Card):
            self._write(_own_rules(points, rules), points.filled, points.extra_bonus, points.saved_rolls)
            return
        rules = load_rules(DEFAULT_RULES if rules is None else rules)
        filled = _read(points, rules)
        extra_bonus = filled.pop(EXTRA_BONUS, 0)
        saved_rolls = 0 if SAVED_ROLLS in rules.by_name else filled.pop(SAVED_ROLLS, 0)
        self._write(rules, filled, extra_bonus, saved_rolls)
        check_card(rules, self.filled, extra_bonus)
        check_saved_rolls(rules, len(self.filled), saved_rolls)

    def _write(self, rules: Rules, filled: Mapping[str, int], extra_bonus: int, saved_rolls: int) -> None:
        in_card_order = FrozenDict({box: filled[box] for box in rules.boxes if box in filled})
        vars(self).update(rules=rules, filled=in_card_order, extra_bonus=extra_bonus, saved_rolls=saved_rolls)

    @property
    def open_boxes(self) -> tuple[str, ...]:
        """The boxes not yet filled, in card order."""
        return tuple(box for box in self.rules.boxes if box not in self.filled)

    @property
    def finished(self) -> bool:
        """Whether every box is filled."""
        return len(self.filled) == len(self.rules.boxes)

    @property
    def upper_subtotal(self) -> int:
        """The points in the upper boxes."""
        return sum(self.filled.get(box, 0) for box in self.rules.upper_boxes)

    @property
    def upper_bonus(self) -> int:
        """The upper bonus if it is earned already, and otherwise 0."""
        return self.rules.upper_bonus if self.upper_subtotal >= self.rules.upper_threshold else 0

    @property
    def total(self) -> int:
        """The score so far, bonuses included."""
        return sum(self.filled.values()) + self.upper_bonus + self.extra_bonus

    def choices(self, dice: DiceLike) -> dict[str, int]:
        """List the boxes in which the dice may be scored now, jokers included.

        Args:
            dice: A whole roll, as text or as a sequence.

        Returns:
            The points that each of those boxes would hold, in card order.

        Example:
            >>> import yatzy_math as ym
            >>> ym.Card().choices("22333")["full_house"]
            25
        """
        return {box: option.points for box, option in self._options(dice).items()}

    def score(self, box: str, dice: DiceLike, *, rolls_left: int | None = None) -> Self:
        """Score the dice in a box, with any extra bonus that they earn.

        Args:
            box: An open box.
            dice: A whole roll, as text or as a sequence.
            rolls_left: The rolls still in hand, which become `saved_rolls` if the rules save rolls. By default, the
                turn has used just its own.

        Returns:
            A new card.

        Example:
            >>> import yatzy_math as ym
            >>> ym.Card().score("threes", "22333")
            Card({'threes': 9}, rules='yatzy13')
        """
        box, roll = self.rules.box_name(box), parse_dice(dice, self.rules)
        legal = self._options(roll)
        if box in self.filled:
            raise InputError(f"{box} is already filled, with {self.filled[box]}")
        if box not in legal:
            rule = "the boxes are filled in order" if self.rules.in_order else "the joker is forced"
            raise InputError(f"{dice_text(roll)} cannot go in {box}: {rule}. Choose from: {', '.join(legal)}.")
        extra_bonus = extra_bonus_for(self, roll)
        in_hand = self.saved_rolls if rolls_left is None else parse_rolls_left(rolls_left, self.rules, self.saved_rolls)
        saved_rolls = in_hand if self.rules.save_rolls else 0
        after = copy.copy(self)
        after._write(self.rules, {**self.filled, box: legal[box].points}, self.extra_bonus + extra_bonus, saved_rolls)
        return after

    def _options(self, dice: DiceLike) -> dict[str, Option]:
        filled, roll = frozenset(self.filled), parse_dice(dice, self.rules)
        return {option.box: option for option in options_by_roll(self.rules)[roll] if option.is_legal(filled)}

    @property
    def _beside_the_boxes(self) -> dict[str, int]:
        entries = {EXTRA_BONUS: self.extra_bonus, SAVED_ROLLS: self.saved_rolls}
        return {key: number for key, number in entries.items() if number}

    def __getitem__(self, key: str) -> int:
        return self.filled[key] if key in self.filled else self._beside_the_boxes[key]

    def __iter__(self) -> Iterator[str]:
        return iter([*self.filled, *self._beside_the_boxes])

    def __len__(self) -> int:
        return len(self.filled) + len(self._beside_the_boxes)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Card) and other.rules != self.rules:
            return False
        return super().__eq__(other)

    def __hash__(self) -> int:
        return hash((self.filled, self.extra_bonus, self.saved_rolls))

    def __repr__(self) -> str:
        return f"Card({dict(self)}, rules={self.rules.name!r})"

    def _repr_html_(self) -> str:
        rows = [(line, "" if points is None else str(points)) for line, points in card_lines(self).items()]
        return html_table(self.rules.name, ["Box", "Points"], rows)


def is_armed(card: Card) -> bool:
    """Whether dice that are all alike would now earn the extra bonus."""
    return card.rules.extra_bonus > 0 and card.filled.get(all_alike_box(card.rules), 0) > 0


def extra_bonus_for(card: Card, roll: Dice) -> int:
    """The extra bonus that the roll earns on this card. It is the same in every box."""
    return card.rules.extra_bonus if is_armed(card) and len(set(roll)) == 1 else 0


def card_lines(card: Card) -> dict[str, int | None]:
    """The lines of a printed card, from the upper boxes to the total. An open box has None."""
    rules = card.rules
    lines = {box: card.filled.get(box) for box in rules.upper_boxes}
    if rules.upper_bonus:
        lines |= {"(upper boxes)": card.upper_subtotal, "upper bonus": card.upper_bonus}
    lines |= {box: card.filled.get(box) for box in rules.boxes}
    if rules.extra_bonus:
        lines["extra bonus"] = card.extra_bonus
    lines["Total"] = card.total
    if rules.save_rolls:
        lines["(saved rolls)"] = card.saved_rolls
    return lines


def _own_rules(card: Card, given: RulesLike | None) -> Rules:
    """The card's rules. Others may be given only if they play alike."""
    rules = card.rules if given is None else load_rules(given)
    if rules is not card.rules and rules_key(rules) != rules_key(card.rules):
        raise InputError(
            f"the card is one of {card.rules.name}, but it is asked about under other rules: {rules.name}. "
            "Use the card's own rules or, to carry its points over, pass dict(card)."
        )
    return rules


def _read(points: CardLike, rules: Rules) -> dict[str, int]:
    card: dict[str, int] = {}
    for key, value in _entries(points):
        name = key if type(key) is str and key in rules.by_name else _name(key, rules)
        if name in card:
            raise InputError(f"the card has {name} twice")
        card[name] = whole_number(value, name if name == SAVED_ROLLS else f"the points in {name}", 0)
    return card


def _name(key: object, rules: Rules) -> str:
    word = squeezed(key) if isinstance(key, str) else ""
    if word == squeezed(UPPER_BONUS):
        raise InputError(f"leave {UPPER_BONUS} out of the card: it follows from the upper boxes")
    if word == squeezed(SAVED_ROLLS) and word not in map(squeezed, rules.boxes):
        return SAVED_ROLLS
    return EXTRA_BONUS if USUAL_NAME.get(word) == EXTRA_BONUS else rules.box_name(key)


def _entries(points: Any) -> Iterable[tuple[object, object]]:
    if points is None:
        return ()
    if isinstance(points, str) and len(points) <= _LONGEST_TEXT:
        return _written_entries(points.strip().removeprefix("{").removesuffix("}").strip())
    if hasattr(points, "items"):
        return list(points.items())
    raise InputError(f"a card maps boxes to points, as in {{'ones': 3, 'chance': 22}}, not {shown(points)}")


def _written_entries(text: str) -> Iterator[tuple[str, str]]:
    at = 0
    while at < len(text):
        entry = _ENTRY.match(text, at)
        if entry is None:
            raise InputError(f"cannot read {shown(text[at:])} in the card. Write it as in ones=3,chance=22")
        yield entry[1], entry[2]
        at = entry.end()
