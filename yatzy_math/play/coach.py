"""Reviewing a game: what each decision lost, and how much of the result was luck.

A player's outlook is the expected final score under the best play from here on. It starts as the game's expected score
and ends as the total. Each roll moves it by that roll's luck, and each decision lowers it by its loss. So

    result = expected score + luck + skill,   where skill = -(the sum of the losses).
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, fields
from math import fsum
from typing import TYPE_CHECKING, Any

from yatzy_math.card import Card
from yatzy_math.dice import Dice, dice_text
from yatzy_math.move import Move
from yatzy_math.play.game import Game, Turn, rolls_in_hand
from yatzy_math.play.log import LogSource, read_game
from yatzy_math.play.log.rule_link import check_same_rules
from yatzy_math.rules import RulesLike, load_rules
from yatzy_math.solver import Solution, solve
from yatzy_math.space.arrays import TIE

if TYPE_CHECKING:
    import pandas as pd

DECISION_COLUMNS = {
    "player": "object",
    "turn": "int64",
    "dice": "object",
    "rolls_left": "int64",
    "move": "object",
    "points": "Int64",
    "value": "float64",
    "best_move": "object",
    "best_value": "float64",
    "loss": "float64",
    "luck": "float64",
    "roll": "Int64",
}


@dataclass(frozen=True)
class Decision:
    """One decision of a reviewed game.

    Attributes:
        player: The player's name.
        turn: That player's turn, from 1.
        dice: The dice on the table.
        rolls_left: The rolls in hand. It is 0 if the turn's earlier rolls are unknown, so only the box is graded.
        move: The move that was made.
        best_move: The move with the highest expected score.
        luck: What the roll that gave the dice added to the expected final score.
        roll: Which of the turn's rolls that was, from 1. None if the earlier ones are unknown.

    Example:
        >>> import yatzy_math as ym
        >>> review = ym.review(ym.Game().roll("22256").score("twos"))
        >>> print(review.decisions[0].move, "|", review.decisions[0].best_move)
        twos | keep 222
    """

    player: str
    turn: int
    dice: Dice
    rolls_left: int
    move: Move
    best_move: Move
    luck: float
    roll: int | None

    @property
    def loss(self) -> float:
        """The expected points that the move gave away. It is 0 for every move that ties with the best."""
        return self.move.loss


@dataclass(frozen=True)
class PlayerReview:
    """One player's result, which is `expected_score + luck + skill`.

    Attributes:
        player: The player's name.
        finished: Whether the card is full.
        total: The points so far.
        result: The total once the player has finished. Until then, the final score to expect from here.
        expected_score: That of the whole game, under the best play.
        luck: The sum of the rolls' luck.
        skill: Minus the sum of the decisions' losses, so 0 is perfect.
        decisions: How many decisions were made.
        mistakes: How many of them lost something.

    Example:
        >>> import yatzy_math as ym
        >>> review = ym.review(ym.Game().roll("22256").score("twos"))
        >>> review.players[0].total, review.players[0].mistakes
        (6, 1)
    """

    player: str
    finished: bool
    total: int
    result: float
    expected_score: float
    luck: float
    skill: float
    decisions: int
    mistakes: int


@dataclass(frozen=True, repr=False)
class Review:
    """A game, measured against playing for the mean. `review` makes one.

    Attributes:
        game: The `Game`.
        decisions: Every `Decision`, in order.
        players: A `PlayerReview` for each player.

    Example:
        >>> import yatzy_math as ym
        >>> review = ym.review(ym.Game().roll("22256").score("twos"))
        >>> len(review.decisions), len(review.players)
        (1, 1)
    """

    game: Game
    decisions: tuple[Decision, ...]
    players: tuple[PlayerReview, ...]

    def to_frame(self) -> pd.DataFrame:
        """List the decisions.

        Returns:
            A DataFrame with a row a decision: the `move`, the `best_move`, the `loss` and the roll's `luck`.

        Example:
            >>> import yatzy_math as ym
            >>> review = ym.review(ym.Game().roll("22256").score("twos"))
            >>> review.to_frame()[["dice", "move", "best_move"]]
                dice  move best_move
            0  22256  twos  keep 222
        """
        import pandas as pd

        rows = [decision_row(decision) for decision in self.decisions]
        return pd.DataFrame(rows, columns=list(DECISION_COLUMNS)).astype(DECISION_COLUMNS)

    def summary(self) -> pd.DataFrame:
        """List the players' results.

        Returns:
            A DataFrame with a row a player, and a column for each field of `PlayerReview`.

        Example:
            >>> import yatzy_math as ym
            >>> review = ym.review(ym.Game().roll("22256").score("twos"))
            >>> review.summary()[["player", "total", "mistakes"]]
                 player  total  mistakes
            0  Player 1      6         1
        """
        import pandas as pd

        return pd.DataFrame(map(vars, self.players), columns=[field.name for field in fields(PlayerReview)])

    def __repr__(self) -> str:
        results = "; ".join(
            f"{player.player} {player.result:.2f} = {player.expected_score:.2f} expected {player.luck:+z.2f} luck "
            f"{player.skill:+z.2f} skill"
            for player in self.players
        )
        return f"<Review of {self.game.rules.name}{'' if self.game.finished else ', unfinished'}: {results}>"


def review(source: LogSource | Game, *, rules: RulesLike | None = None, threads: int | None = None) -> Review:
    """Measure every decision of a game against playing for the mean, and split each result into luck and skill.

    Args:
        source: The path of a game log, an open log, or a `Game`. The game need not be finished.
        rules: Needed if the log names no rules, or if its rule file has moved. Other rules than the log's are refused.
        threads: By default, one for each core.

    Returns:
        A `Review`.

    Example:
        >>> import io
        >>> import yatzy_math as ym
        >>> ym.review(io.StringIO("? | 22256 twos"), rules="yatzy13").players[0].mistakes
        0
    """
    if isinstance(source, Game) and rules is not None:
        check_same_rules(source.rules, load_rules(rules))
    game = source if isinstance(source, Game) else read_game(source, rules=rules)
    solution = solve(game.rules, threads=threads)
    accounts = {player.name: _Account(solution) for player in game.players}
    decisions = tuple(decision for turn in game.turns for decision in accounts[turn.player].follow(turn))
    return Review(game, decisions, tuple(account.close(name) for name, account in accounts.items()))


def decision_row(decision: Decision) -> dict[str, Any]:
    """A decision in plain values, under the names of `DECISION_COLUMNS`."""
    return {
        "player": decision.player,
        "turn": decision.turn,
        "dice": dice_text(decision.dice),
        "rolls_left": decision.rolls_left,
        "move": str(decision.move),
        "points": decision.move.points,
        "value": decision.move.value,
        "best_move": str(decision.best_move),
        "best_value": decision.best_move.value,
        "loss": decision.loss,
        "luck": decision.luck,
        "roll": decision.roll,
    }


class _Account:
    """One player's outlook, followed through the game."""

    def __init__(self, solution: Solution) -> None:
        self._solution = solution
        self._card = Card(rules=solution.rules)
        self._outlook = solution.expected_score
        self._losses: list[float] = []

    def follow(self, turn: Turn) -> Iterator[Decision]:
        for at, dice in enumerate(turn.rolls):
            rolls_left = rolls_in_hand(self._card, turn, at + 1)
            moves = self._solution.advise(self._card, dice, rolls_left=rolls_left)
            best = moves[0]
            luck, self._outlook = best.value - self._outlook, best.value
            if at < len(turn.keeps) and turn.keeps[at] == dice:
                move = self._keep_all(dice, rolls_left, best)
            elif at < len(turn.keeps):
                move = next(move for move in moves if move.keep == turn.keeps[at])
            elif turn.box is not None:
                move = next(move for move in moves if move.box == turn.box)
                self._card = self._card.score(turn.box, dice, rolls_left=rolls_left)
            else:
                return
            self._outlook = move.value
            self._losses.append(move.loss)
            yield Decision(
                turn.player, turn.number, dice, rolls_left, move, best, luck, None if turn.earlier_unknown else at + 1
            )

    def _keep_all(self, dice: Dice, rolls_left: int, best: Move) -> Move:
        """Keeping all dice is not among the advised moves: it leaves the same dice, and a roll fewer."""
        value = self._solution.advise(self._card, dice, rolls_left=rolls_left - 1)[0].value
        return Move(dice, None, None, value, best.value - value if best.value - value > TIE else 0.0)

    def close(self, name: str) -> PlayerReview:
        card, expected, skill = self._card, self._solution.expected_score, 0.0 - fsum(self._losses)
        result = float(card.total) if card.finished else self._outlook
        luck = fsum([result, -expected, -skill])  # the sum of the rolls' luck, without their rounding errors
        mistakes = sum(loss > 0 for loss in self._losses)
        return PlayerReview(name, card.finished, card.total, result, expected, luck, skill, len(self._losses), mistakes)
