"""A rule set: the dice, the boxes of the card, the bonuses and the joker."""

from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from exact_odds.errors import InputError
from exact_odds.frozen import FrozenDict
from exact_odds.inputs import one_of, shown, suggestion
from exact_odds.lazy import cached_property
from yatzy_math.dice import MAX_DICE, MAX_FACES, MAX_ROLLS, NUMBER_WORDS, DiceLike, parse_dice
from yatzy_math.rules.aliases import ALL_ALIKE_WORDS, USUAL_NAME, check_own_name, squeezed
from yatzy_math.rules.box import MAX_POINTS, Box, check_number, check_switch
from yatzy_math.rules.file_keys import CHANGEABLE, SETTINGS, stated_boxes, stated_settings
from yatzy_math.rules.places import errors_at

MAX_BOXES = 20
JOKERS = ("none", "free", "forced")

EXTRA_BONUS = "extra_bonus"
UPPER_BONUS = "upper_bonus"
SAVED_ROLLS = "saved_rolls"
_RESERVED = {squeezed(word) for word in (EXTRA_BONUS, UPPER_BONUS, "total")}


@dataclass(frozen=True, repr=False)
class Rules:
    """A rule set. Take one from `RULES` or `load_rules`, and vary it with `replace`.

    Attributes:
        name: Shown with results.
        scoring: The boxes' patterns and points, in card order. `boxes` has their names.
        dice: How many dice are rolled.
        faces: The dice show 1 to this.
        rolls: The rolls of a turn.
        upper_bonus: The bonus for `upper_threshold` points in the upper boxes.
        upper_threshold: The upper subtotal that earns it.
        extra_bonus: Earned by dice that are all alike, if their own box (such as `five_of_a_kind`) holds points.
        joker: `"none"`, `"free"` or `"forced"`: where such dice may go once their own box is filled.
        in_order: Whether the card is filled from the top.
        save_rolls: Whether the rolls that a turn leaves unused are saved for later turns.
        description: A line about the rules.
        source: The path of the rule file, if it is a user's.

    Example:
        >>> import yatzy_math as ym
        >>> rules = ym.RULES["scandinavian"]
        >>> len(rules.boxes), rules.upper_bonus
        (15, 50)
    """

    name: str
    scoring: tuple[Box, ...]
    _: KW_ONLY
    dice: int = 5
    faces: int = 6
    rolls: int = 3
    upper_bonus: int = 0
    upper_threshold: int = 63
    extra_bonus: int = 0
    joker: str = "none"
    in_order: bool = False
    save_rolls: bool = False
    description: str = field(default="", compare=False)
    source: str | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        for key in ("name", "description"):
            if not isinstance(getattr(self, key), str):
                raise InputError(f"{key} must be text in quotes, not {shown(getattr(self, key))}")
        if not self.name.strip():
            raise InputError("name must not be empty")
        check_number("dice", self.dice, 1, MAX_DICE)
        check_number("faces", self.faces, 2, MAX_FACES)
        check_number("rolls", self.rolls, 1, MAX_ROLLS)
        check_number("upper_bonus", self.upper_bonus, 0, MAX_POINTS)
        if self.upper_bonus or self.upper_threshold != Rules.upper_threshold:  # few dice cannot make the default
            check_number("upper_threshold", self.upper_threshold, 1, highest_subtotal(self))
        check_number("extra_bonus", self.extra_bonus, 0, MAX_POINTS)
        check_switch("in_order", self.in_order)
        check_switch("save_rolls", self.save_rolls)
        one_of(self.joker, JOKERS, "joker")
        self._check_boxes()
        self._check_all_alike()

    def _check_boxes(self) -> None:
        if not isinstance(self.scoring, tuple) or not all(isinstance(box, Box) for box in self.scoring):
            raise InputError(f"scoring must be a tuple of Box, not {shown(self.scoring)}")
        if not 1 <= len(self.scoring) <= MAX_BOXES:
            raise InputError(f"a card has 1 to {MAX_BOXES} boxes, not {len(self.scoring)}")
        reserved = _RESERVED | {squeezed(SAVED_ROLLS)} if self.save_rolls else _RESERVED
        for at, box in enumerate(self.scoring):
            if squeezed(box.name) in reserved or box.name.startswith("keep"):
                raise InputError(f"a box cannot be named {box.name}: cards and moves use that word")
            with errors_at(f"box {shown(box.name)}"):
                box.check_fits(self.dice, self.faces)
            for other in self.scoring[:at]:
                if squeezed(other.name) == squeezed(box.name):
                    raise InputError(f"the boxes {other.name} and {box.name} have the same name")
                if box.is_upper and box.face == other.face:
                    raise InputError(f"{other.name} and {box.name} are both the upper box of face {box.face}")

    def _check_all_alike(self) -> None:
        box = self.by_name.get(all_alike_box(self))
        if self.rewards_five_alike and (box is None or box.alike != (self.dice,) or box.points == 0):
            raise InputError(
                f"a joker or an extra bonus needs a box {all_alike_box(self)} that scores for alike = [{self.dice}]. "
                'Add it, or set joker = "none" and extra_bonus = 0.'
            )
        if self.in_order and self.joker == "forced":
            raise InputError('in_order and joker = "forced" both dictate the box. Use joker = "free" with in_order.')

    @cached_property
    def by_name(self) -> FrozenDict[str, Box]:
        """The boxes by name, in card order."""
        return FrozenDict({box.name: box for box in self.scoring})

    @cached_property
    def boxes(self) -> tuple[str, ...]:
        """The names of the boxes, in card order."""
        return tuple(self.by_name)

    @cached_property
    def upper_boxes(self) -> tuple[str, ...]:
        """The names of the boxes that count toward the upper bonus."""
        return tuple(box.name for box in self.scoring if box.is_upper)

    @property
    def rewards_five_alike(self) -> bool:
        """Whether dice that are all alike, five or not, are special once their own box is filled."""
        return self.joker != "none" or self.extra_bonus > 0

    def replace(self, **changes: Any) -> "Rules":
        """Make a variant of these rules, under a name of its own.

        Args:
            **changes: Keys of a rule file, such as `upper_bonus`, `rolls`, `remove` or `boxes`. Without `name`, the
                variant is named after its changes.

        Returns:
            The new `Rules`.

        Example:
            >>> import yatzy_math as ym
            >>> ym.RULES["yatzy13"].replace(upper_bonus=50)
            <Rules yatzy13 with upper_bonus=50: 13 boxes>
            >>> ym.RULES["yatzy13"].replace(boxes={"full_house": {"points": 30}}).score("full_house", "22333")
            30
        """
        for key in changes:
            one_of(key, CHANGEABLE, "key")
        stated, boxes = stated_settings(changes), stated_boxes(changes, self.by_name)
        words = [f"{key}={value}" for key, value in stated.items() if key in SETTINGS]
        if boxes != self.scoring:
            words.append("other boxes")
        name = changes.get("name", f"{self.name} with {', '.join(words) or 'the same rules'}")
        variant = Rules(name, boxes, **{key: getattr(self, key) for key in SETTINGS} | stated)
        check_own_name(variant.name)
        return variant

    def box_name(self, text: object) -> str:
        """Find the box that a person means.

        Args:
            text: A box's name in any letter case and spacing, or a common alias.

        Returns:
            The name as `boxes` has it.

        Example:
            >>> import yatzy_math as ym
            >>> ym.RULES["yahtzee"].box_name("Yahtzee"), ym.RULES["yahtzee"].box_name("3 of a kind")
            ('five_of_a_kind', 'three_of_a_kind')
        """
        if isinstance(text, str):
            if text in self.by_name:
                return str(text)
            word = squeezed(text)
            for name in self.boxes:
                if squeezed(name) == word:
                    return name
            if usual := all_alike_box(self) if word in ALL_ALIKE_WORDS else USUAL_NAME.get(word):
                if usual in self.by_name:
                    return usual
                raise InputError(f"{self.name} has no box {usual}. Choose from: {', '.join(self.boxes)}.")
        raise InputError(f"unknown box {shown(text)}. {suggestion(text, self.boxes)}")

    def score(self, box: str, dice: DiceLike) -> int:
        """Score dice in a box, jokers aside. Those depend on the card, and `Card.choices` counts them.

        Args:
            box: The box's name, or an alias.
            dice: A whole roll, as text or as a sequence.

        Returns:
            The points.

        Example:
            >>> import yatzy_math as ym
            >>> ym.RULES["scandinavian"].score("two_pairs", "33556")
            16
        """
        return self.by_name[self.box_name(box)].score(parse_dice(dice, self))

    @cached_property
    def _rules_key(self) -> str:
        return rules_key(self)

    def __hash__(self) -> int:
        return hash(self._rules_key)

    def __repr__(self) -> str:
        return f"<Rules {self.name}: {len(self.scoring)} boxes>"


def rules_key(rules: Rules) -> str:
    """Everything that play depends on, as text."""
    settings = rules.upper_bonus, rules.upper_threshold, rules.extra_bonus, rules.joker, rules.in_order
    key = repr((rules.dice, rules.faces, rules.rolls, rules.scoring, *settings))
    return f"{key} with saved rolls" if rules.save_rolls else key  # a stored pickle holds its key, and hashes by it


def all_alike_box(rules: Rules) -> str:
    """The name of the box for dice that are all alike: the only one with that pattern, or else the usual name."""
    fitting = [box.name for box in rules.scoring if box.alike == (rules.dice,)]
    return fitting[0] if len(fitting) == 1 else f"{NUMBER_WORDS[rules.dice]}_of_a_kind"


def most_saved_rolls(rules: Rules, turns: int) -> int:
    """The most rolls that so many turns can save."""
    return turns * (rules.rolls - 1) if rules.save_rolls else 0


def refuse_saved_rolls(rules: Rules, what: str) -> None:
    """Refuse a task that is not built for saved rolls."""
    if rules.save_rolls:
        raise InputError(
            f"{what} is not built for saved rolls, which the rule set {shown(rules.name)} has. "
            "Expected scores, advice for the mean, one turn's odds, simulate, play and review work with them."
        )


def highest_subtotal(rules: Rules) -> int:
    """The most that upper boxes of all faces can hold."""
    return rules.dice * sum(range(rules.faces + 1))
