"""A game in play. It knows the rules of a turn, and nothing of terminals, files or good moves."""

import copy
import hashlib
import secrets
from collections import Counter
from dataclasses import dataclass, replace
from typing import Any, Self

from exact_odds.errors import InputError
from exact_odds.inputs import shown, whole_number
from yatzy_math.card import Card
from yatzy_math.dice import Dice, DiceLike, dice_in_words, dice_text, parse_faces
from yatzy_math.move import Move
from yatzy_math.play.players import Player, PlayersLike, read_players
from yatzy_math.rules import DEFAULT_RULES, Rules, RulesLike, load_rules
from yatzy_math.rules.box import check_switch

MAX_SEED = 2**64 - 1
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh")
_JUST_THE_LAST_ROLL = "a turn whose earlier rolls are unknown has just its last roll, as in: ? | 22256 twos"


@dataclass(frozen=True)
class Turn:
    """One player's turn in a `Game`.

    Attributes:
        player: The player's name.
        number: That player's turn, from 1.
        rolls: All the dice after each roll.
        keeps: `keeps[i]` was kept from `rolls[i]`.
        box: The box that was scored. None while the turn is half played.
        points: The points written in it.
        earlier_unknown: Whether the turn's one roll came after others that nobody recorded.

    Example:
        >>> import yatzy_math as ym
        >>> turn = ym.Game().roll("13356").keep("33").roll("23333").score("threes").turns[0]
        >>> turn.keeps, turn.box, turn.points
        (((3, 3),), 'threes', 12)
    """

    player: str
    number: int
    rolls: tuple[Dice, ...] = ()
    keeps: tuple[Dice, ...] = ()
    box: str | None = None
    points: int | None = None
    earlier_unknown: bool = False


@dataclass(frozen=True, init=False, repr=False)
class Game:
    """A game at one moment. `roll`, `keep`, `score` and `play` each give the next moment, or refuse an illegal step.

    Args:
        players: A number of people, or a list of names and `Player`s in their order of play.
        rules: The rule set, as `load_rules` takes it.
        seed: With one, the dice depend only on it, the seat, the turn and the roll. The game then goes on alike
            wherever it is taken up.

    Attributes:
        cards: The card of each player.
        turns: All turns so far, in order. The last may be half played.

    Example:
        >>> import yatzy_math as ym
        >>> ym.Game(["North", "South"], rules="yahtzee").roll("22333").score("full house")
        <Game of yahtzee, turn 1 of 13: North 25, South 0>
    """

    rules: Rules
    players: tuple[Player, ...]
    seed: int | None
    cards: tuple[Card, ...]
    turns: tuple[Turn, ...]

    def __init__(self, players: PlayersLike = 1, *, rules: RulesLike = DEFAULT_RULES, seed: int | None = None) -> None:
        card, seated = Card(rules=load_rules(rules)), read_players(players)
        seed = None if seed is None else whole_number(seed, "the seed", 0, MAX_SEED)
        vars(self).update(rules=card.rules, players=seated, seed=seed, cards=(card,) * len(seated), turns=())

    @property
    def finished(self) -> bool:
        """Whether every player's card is full."""
        return self.cards[-1].finished

    @property
    def winners(self) -> tuple[str, ...]:
        """The names of all who share the highest total: several in a tie, and none before the end."""
        highest = max(card.total for card in self.cards) if self.finished else None
        return tuple(
            player.name for player, card in zip(self.players, self.cards, strict=True) if card.total == highest
        )

    @property
    def seat(self) -> int:
        """The place in `players` and `cards` of the player whose turn it is."""
        return self._turns_ended % len(self.players)

    @property
    def player(self) -> Player:
        """The player whose turn it is."""
        return self.players[self.seat]

    @property
    def card(self) -> Card:
        """The card of the player whose turn it is."""
        return self.cards[self.seat]

    @property
    def opponents(self) -> tuple[Card, ...]:
        """The other players' cards."""
        return self.cards[: self.seat] + self.cards[self.seat + 1 :]

    @property
    def dice(self) -> Dice | None:
        """The dice that await a move, or None if there are dice to roll first."""
        turn = self._turn
        return turn.rolls[-1] if len(turn.rolls) > len(turn.keeps) else None

    @property
    def kept(self) -> Dice:
        """The dice of this turn's latest keep."""
        return self._turn.keeps[-1] if self._turn.keeps else ()

    @property
    def rolls_left(self) -> int:
        """The rolls that this turn has left, saved ones included: all of them before its first."""
        return 0 if self.finished else rolls_in_hand(self.card, self._turn, len(self._turn.rolls))

    @property
    def choices(self) -> dict[str, int]:
        """The boxes in which the dice may be scored now, with the points that each would hold."""
        return self.card.choices(self.dice) if self.dice else {}

    def roll(self, dice: DiceLike | None = None, *, earlier_unknown: bool = False) -> Self:
        """Roll the dice that are not kept.

        Args:
            dice: Real dice, all together or the new ones alone. By default, they are rolled for you.
            earlier_unknown: These dice end a turn whose earlier rolls are not known. A review then grades only the box.

        Returns:
            The game after the roll.

        Example:
            >>> import yatzy_math as ym
            >>> ym.Game().roll("13356").keep("33").roll("236").dice
            (2, 3, 3, 3, 6)
        """
        self._check_unfinished()
        check_switch("earlier_unknown", earlier_unknown)
        if earlier_unknown and self._turn.rolls:
            raise InputError(_JUST_THE_LAST_ROLL)
        if earlier_unknown and self.rules.save_rolls:
            raise InputError(f"{self.rules.name} saves unused rolls, so every roll of a turn must be known")
        if self.dice:
            self._check_roll_left()
            raise InputError(f"say which of {dice_text(self.dice)} to keep before the next roll, as in: keep none")
        kept, count = self.kept, self.rules.dice
        faces = self._throw(count - len(kept)) if dice is None else parse_faces(dice, self.rules)
        if len(faces) == count - len(kept):
            faces = tuple(sorted(kept + faces))
        elif len(faces) != count:
            new = f", {count - len(kept)} of them new" if kept else ""
            raise InputError(f"a roll has {dice_in_words(count)}{new}, but {shown(dice)} has {len(faces)}")
        elif without(kept, faces):
            raise InputError(f"{dice_text(kept)} was kept, but the next roll, {dice_text(faces)}, does not hold it")
        return self._with(replace(self._turn, rolls=(*self._turn.rolls, faces), earlier_unknown=earlier_unknown))

    def keep(self, dice: DiceLike = ()) -> Self:
        """Keep dice for the next roll, and release all others.

        Args:
            dice: The faces to keep, by default none. Keeping all dice only uses up a roll.

        Returns:
            The game before the next roll.

        Example:
            >>> import yatzy_math as ym
            >>> ym.Game().roll("13356").keep("33").kept
            (3, 3)
        """
        roll, kept = self._rolled(), parse_faces(dice, self.rules)
        self._check_roll_left()
        if without(kept, roll):
            raise InputError(f"cannot keep {dice_text(kept)}: the dice are {dice_text(roll)}")
        return self._with(replace(self._turn, keeps=(*self._turn.keeps, kept)))

    def score(self, box: str) -> Self:
        """End the turn by scoring the dice. If the rules save rolls, those left over are saved.

        Args:
            box: An open box.

        Returns:
            The game before the next turn.

        Example:
            >>> import yatzy_math as ym
            >>> ym.Game().roll("22333").score("full_house").cards[0].total
            25
        """
        roll = self.kept if len(self.kept) == self.rules.dice else self._rolled()
        box, turn = self.rules.box_name(box), self._turn
        keeps = turn.keeps
        while keeps and len(keeps[-1]) == self.rules.dice:  # to keep all dice and then score them is one move
            keeps = keeps[:-1]
        card = self.card.score(box, roll, rolls_left=rolls_in_hand(self.card, turn, len(keeps) + 1))
        turn = replace(turn, rolls=turn.rolls[: len(keeps) + 1], keeps=keeps, box=box, points=card[box])
        return self._with(turn, cards=(*self.cards[: self.seat], card, *self.cards[self.seat + 1 :]))

    def play(self, move: Move) -> Self:
        """Make a move that advice gave.

        Args:
            move: A keep or a box.

        Returns:
            The game after the move.

        Example:
            >>> import yatzy_math as ym
            >>> game = ym.Game().roll("13356")
            >>> game.play(ym.solve().advise(game.card, game.dice)[0]).kept
            (3, 3)
        """
        if not isinstance(move, Move):
            raise InputError(f"play takes a Move, not {shown(move)}. Use keep for dice, and score for a box.")
        return self.keep(move.keep or ()) if move.box is None else self.score(move.box)

    @property
    def _turns_ended(self) -> int:
        return len(self.turns) - bool(self.turns and self.turns[-1].box is None)

    @property
    def _turn(self) -> Turn:
        if self._turns_ended < len(self.turns):
            return self.turns[-1]
        return Turn(self.player.name, len(self.card.filled) + 1)

    def _with(self, turn: Turn, **changes: Any) -> Self:
        after = copy.copy(self)
        vars(after).update(changes, turns=(*self.turns[: self._turns_ended], turn))
        return after

    def _throw(self, count: int) -> Dice:
        """New dice. SHA-256 makes them the same on every machine and in every release."""
        if self.seed is None:
            number = secrets.randbits(256)
        else:
            moment = f"{self.seed} {self.seat} {self._turn.number} {len(self._turn.rolls)}"
            number = int.from_bytes(hashlib.sha256(moment.encode("ascii")).digest(), "big")
        faces = self.rules.faces
        return tuple(number // faces**die % faces + 1 for die in range(count))

    def _rolled(self) -> Dice:
        self._check_unfinished()
        if self.dice is None:
            raise InputError("the next roll is missing: roll the dice first")
        return self.dice

    def _check_unfinished(self) -> None:
        if self.finished:
            raise InputError(f"the game is over: all {len(self.rules.boxes)} boxes of {self.rules.name} are filled")

    def _check_roll_left(self) -> None:
        if self.rolls_left:
            return
        if self._turn.earlier_unknown:
            raise InputError(_JUST_THE_LAST_ROLL)
        if self.rules.save_rolls:
            raise InputError("there is no roll left, and none saved: score the dice in a box")
        last, further = _ORDINALS[self.rules.rolls - 1 : self.rules.rolls + 1]
        raise InputError(f"there is no {further} roll: after the {last}, score the dice in a box")

    def __repr__(self) -> str:
        totals = ", ".join(f"{player.name} {card.total}" for player, card in zip(self.players, self.cards, strict=True))
        stage = "finished" if self.finished else f"turn {self._turn.number} of {len(self.rules.boxes)}"
        return f"<Game of {self.rules.name}, {stage}: {totals}>"


def rolls_in_hand(card: Card, turn: Turn, made: int) -> int:
    """The rolls left once so many of the turn's are made. A roll after unknown ones counts as the last."""
    return 0 if turn.earlier_unknown else card.rules.rolls + card.saved_rolls - made


def without(dice: Dice, others: Dice) -> Dice:
    """The dice that remain when the others are taken away."""
    return tuple(sorted((Counter(dice) - Counter(others)).elements()))
