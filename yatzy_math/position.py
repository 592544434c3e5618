"""A position as players state it, and the card that stands in for it in the solvers."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, fields
from typing import TypeVar

import numpy as np

from exact_odds.errors import InputError
from exact_odds.inputs import shown, whole_number
from yatzy_math.card import Card, CardLike, is_armed
from yatzy_math.rules import EXTRA_BONUS, UPPER_BONUS, RulesLike
from yatzy_math.rules.box import check_switch
from yatzy_math.rules.legality import check_in_order, check_saved_rolls, possible_points, spans
from yatzy_math.rules.rule_set import all_alike_box

Figure = TypeVar("Figure")


@dataclass(frozen=True, repr=False)
class Position:
    """A game between two turns, stated by its open boxes. It serves wherever a card is only asked about.

    Nothing that is left out is assumed: a question that depends on it is refused, and names it.

    Args:
        open: The boxes that are still open, as a list or as text with commas.
        upper: The points in the upper boxes. Needed while they can change the upper bonus.
        total: The score so far, with all bonuses earned. Needed for final scores, targets and chances to win.
            Without it, the values of advice are the expected points still to come.
        armed: Whether the Yahtzee box holds points, so that another Yahtzee earns the extra bonus. Needed once that
            box is filled, if the rules have an extra bonus.
        saved_rolls: The rolls saved so far. Needed if the rules save rolls.

    Example:
        >>> import yatzy_math as ym
        >>> solution = ym.solve("yatzy13")
        >>> print(solution.advise(ym.Position(open=["sixes", "chance"], upper=48), "23566")[0])
        keep 66
        >>> round(solution.value(ym.Position(open=["chance"], total=190)), 2)
        213.33
    """

    open: Iterable[str]
    _: KW_ONLY
    upper: int | None = None
    total: int | None = None
    armed: bool | None = None
    saved_rolls: int | None = None

    def __post_init__(self) -> None:
        boxes = self.open
        if isinstance(boxes, str):
            boxes = [box.strip() for box in re.split("[,;]", boxes) if box.strip()]
        if isinstance(boxes, Mapping) or not np.iterable(boxes):
            raise InputError(f'open must list the open boxes, as in ["sixes", "chance"], not {shown(boxes)}')
        vars(self)["open"] = tuple(boxes)
        for name in ("upper", "total", "saved_rolls"):
            if (number := getattr(self, name)) is not None:
                vars(self)[name] = whole_number(number, name, 0)
        if self.armed is not None:
            check_switch("armed", self.armed)

    def __repr__(self) -> str:
        stated = {field.name: getattr(self, field.name) for field in fields(self)} | {"open": list(self.open)}
        return f"Position({', '.join(f'{key}={value!r}' for key, value in stated.items() if value is not None)})"


CardOrPosition = CardLike | Position


class StandIn(Card):
    """A card with the future of a `position`. Its boxes hold made-up points, which must never be shown.

    Its `total` is the position's. If that is not known it is 0, so that every score is the points still to come.
    """

    position: Position
    _unplaced: int  # the points of the total that no box holds

    @property
    def total(self) -> int:
        return super().total + self._unplaced

    def __eq__(self, other: object) -> bool:
        return isinstance(other, StandIn) and self.total == other.total and super().__eq__(other)

    __hash__ = Card.__hash__

    def __repr__(self) -> str:
        return repr(self.position)


def asked_card(card: CardOrPosition, rules: RulesLike | None, *, needs_total: bool = True) -> Card:
    """The card that a question is about: the one given, or a stand-in for the position."""
    if isinstance(card, Position):
        asked: Card = _stand_in(card, Card(rules=rules))
    else:
        asked = card if isinstance(card, StandIn) else Card(card, rules=rules)
    if needs_total and not knows_total(asked):
        raise _missing("the score so far, with its bonuses", "total=N", "--total N")
    return asked


def as_stated(card: Card) -> Card | Position:
    """What the caller gave: the card, or the position that it stands in for."""
    return card.position if isinstance(card, StandIn) else card


def knows_total(card: Card) -> bool:
    """Whether the card's total is the score so far."""
    return not (isinstance(card, StandIn) and card.position.total is None and card.filled)


def knows_upper(card: Card) -> bool:
    """Whether the card's upper subtotal is the player's."""
    has_upper_points = not card.filled.keys().isdisjoint(card.rules.upper_boxes)
    return not (isinstance(card, StandIn) and card.position.upper is None and has_upper_points)


def known_figures(card: Card, by_box: Mapping[str, Figure]) -> dict[str, Figure]:
    """The figures of boxes and bonuses, without those that rest on a stand-in's made-up points."""
    unknown: set[str] = set()
    if isinstance(card, StandIn):
        unknown.update(card.filled)
        if not knows_upper(card):
            unknown.add(UPPER_BONUS)
        if _armed(card) is not False:
            unknown.add(EXTRA_BONUS)
    return {name: figure for name, figure in by_box.items() if name not in unknown}


def continuing(root: Card, card: Card) -> Card | None:
    """The card as tables solved from the root know it. If either is a stand-in, that is one built on the root.

    None if no such stand-in exists.
    """
    if card == root or not (isinstance(root, StandIn) or isinstance(card, StandIn)):
        return card
    if not root.filled.keys() <= card.filled.keys():
        return None
    upper = card.upper_subtotal if knows_upper(root) and knows_upper(card) else None
    position = Position(card.open_boxes, upper=upper, total=card.total, armed=_armed(card), saved_rolls=0)
    try:
        return _stand_in(position, root)
    except InputError:
        return None


def _armed(card: Card) -> bool | None:
    """Whether the extra bonus is armed, or None for a finished position that does not say."""
    is_unsaid = isinstance(card, StandIn) and card.position.armed is None and card.finished
    return None if is_unsaid and card.rules.extra_bonus else is_armed(card)


def _stand_in(position: Position, root: Card) -> StandIn:
    """A card for the position that has all that the root has."""
    rules = root.rules
    open_boxes = [rules.box_name(box) for box in position.open]
    if twice := [box for box in rules.boxes if open_boxes.count(box) > 1]:
        raise InputError(f"open has {twice[0]} twice")
    since_root = [box for box in root.open_boxes if box not in open_boxes]
    filled = {**root.filled, **dict.fromkeys(since_root, 0), **_upper_points(position, root, since_root)}
    check_in_order(rules, filled)
    filled |= _all_alike_points(position, root, since_root)

    if position.saved_rolls is None and rules.save_rolls and filled and open_boxes:
        raise _missing("the saved rolls", "saved_rolls=N", "--saved-rolls N")
    check_saved_rolls(rules, len(filled), position.saved_rolls or 0)

    card = object.__new__(StandIn)
    card._write(rules, filled, root.extra_bonus, position.saved_rolls or 0)
    vars(card).update(position=position, _unplaced=root._unplaced if isinstance(root, StandIn) else 0)
    if position.total is not None:
        _check_total(position.total, card, since_root)
    vars(card)["_unplaced"] += (position.total or 0) - card.total
    return card


def _upper_points(position: Position, root: Card, since_root: list[str]) -> dict[str, int]:
    """Points for the upper boxes that add up to the position's subtotal."""
    rules = root.rules
    boxes = [box for box in since_root if box in rules.upper_boxes]
    if position.upper is None:
        some_are_open = len(boxes) < len(set(root.open_boxes) & set(rules.upper_boxes))
        if rules.upper_bonus and boxes and some_are_open:
            raise _missing("the points in the upper boxes", "upper=N", "--upper N")
        return {}
    ways: dict[int, dict[str, int]] = {root.upper_subtotal: {}}
    for box in boxes:
        ways = {made + more: way | {box: more} for made, way in ways.items() for more in possible_points(rules, box)}
    if position.upper not in ways:
        raise InputError(
            f"upper cannot be {position.upper}: the filled upper boxes ({', '.join(boxes) or 'none'}) "
            f"can add up to {spans(sorted(ways))}"
        )
    return ways[position.upper]


def _all_alike_points(position: Position, root: Card, since_root: list[str]) -> dict[str, int]:
    """Points for the box of dice all alike, if they arm the extra bonus."""
    rules, box = root.rules, all_alike_box(root.rules)
    if position.armed is None and not position.open:
        return {}
    if rules.extra_bonus and box in since_root:
        if position.armed is None:
            what = f"whether {box} holds points, so that the extra bonus of {rules.extra_bonus} can be earned"
            raise _missing(what, "armed=True or armed=False", "--armed or --not-armed")
        return {box: possible_points(rules, box)[1]} if position.armed else {}
    if bool(position.armed) != is_armed(root):
        cause = f"{box} is open" if rules.extra_bonus else f"{rules.name} has no extra bonus"
        raise InputError(f"armed says that points in {box} make the extra bonus possible, but {cause}")
    return {}


def _check_total(total: int, card: StandIn, since_root: list[str]) -> None:
    """The stand-in's boxes hold the least that the position allows. The total may exceed that by what they lack."""
    rules, all_alike = card.rules, all_alike_box(card.rules)
    settled = set() if card.position.upper is None else set(rules.upper_boxes)
    if rules.extra_bonus and _armed(card) is False:
        settled.add(all_alike)
    most = {box: possible_points(rules, box)[-1] for box in since_root if box not in settled}
    fullest = card.filled | most
    highest = card.total + sum(points - card.filled[box] for box, points in most.items())
    if sum(fullest.get(box, 0) for box in rules.upper_boxes) >= rules.upper_threshold:
        highest += rules.upper_bonus - card.upper_bonus
    if _armed(card) is not False:
        highest += rules.extra_bonus * len(set(since_root) - {all_alike})
    if not card.total <= total <= highest:
        raise InputError(
            f"total cannot be {total}: with its bonuses, this position has at least {card.total} and at most {highest}"
        )


def _missing(what: str, argument: str, flag: str) -> InputError:
    return InputError(f"the answer depends on {what}. Give it as in Position(..., {argument}), or with {flag}.")
