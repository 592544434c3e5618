"""A solved game: values, advice, and what playing for the mean leads to."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from numpy.typing import ArrayLike

from exact_odds.distribution import Distribution
from exact_odds.threads import thread_count
from yatzy_math.card import Card
from yatzy_math.dice import DiceLike
from yatzy_math.move import Moment, Move
from yatzy_math.opponents import Opponent, OpponentLike, read_opponents
from yatzy_math.position import CardOrPosition, asked_card, known_figures
from yatzy_math.rules import DEFAULT_RULES, Rules, RulesLike, load_rules
from yatzy_math.rules.box import check_switch
from yatzy_math.rules.rule_set import refuse_saved_rolls
from yatzy_math.solving.array_answers import best_moves, move_values, state_columns, state_values
from yatzy_math.solving.goals import Chances, solve_to_win
from yatzy_math.solving.means import MeanTables
from yatzy_math.solving.move_ranking import rank_moves
from yatzy_math.solving.position_arrays import PositionRows
from yatzy_math.solving.scores import box_figures, chances_to_win, score_distribution
from yatzy_math.space.arrays import Floats

if TYPE_CHECKING:
    import pandas as pd

_remembered_distribution = lru_cache(maxsize=256)(score_distribution)  # the turns of a game ask for the same again


def solve(rules: RulesLike = DEFAULT_RULES, *, threads: int | None = None, cache: bool = True) -> Solution:
    """Solve a rule set for the highest expected score.

    A game that takes more than a second or so, such as `maxi`, is solved when a question first needs it. For a late
    card, only what can follow that card is solved.

    Args:
        rules: The rule set, as `load_rules` takes it.
        threads: By default, one for each core. Results do not depend on it.
        cache: Whether to read and write the disk cache.

    Returns:
        A `Solution`, which answers questions about any card.

    Example:
        >>> import yatzy_math as ym
        >>> round(ym.solve("yatzy13").expected_score, 4)
        211.5326
    """
    rules = load_rules(rules)
    thread_count(threads)
    check_switch("cache", cache)
    return Solution(rules, MeanTables(rules, threads=threads, cache=cache), threads)


@dataclass(frozen=True, eq=False, repr=False)
class Solution:
    """The play with the highest expected score, from any card. `solve` makes one.

    A `card` is a mapping of the filled boxes to their points, text such as `"ones=3,chance=22"`, a `Card` of these
    rules, or a `Position`. By default it is empty.

    Attributes:
        rules: The rule set that was solved.

    Example:
        >>> import yatzy_math as ym
        >>> print(ym.solve("yatzy13").advise("ones=3,chance=22", "13356")[0])
        keep 33
    """

    rules: Rules
    _tables: MeanTables
    _threads: int | None
    # The moves of one turn ask about the same contest again.
    _last_contest: dict[tuple[Opponent, ...], Chances] = field(default_factory=dict, init=False)

    @property
    def expected_score(self) -> float:
        """The expected final score of a whole game."""
        return self.value()

    def value(self, card: CardOrPosition = None) -> float:
        """Give the expected final score, before the card's next turn.

        Args:
            card: A card, or a `Position` with its total.

        Returns:
            The card's own points plus those expected to come.

        Example:
            >>> import yatzy_math as ym
            >>> round(ym.solve("yatzy13").value(ym.Position(open=["chance"], total=190)), 2)
            213.33
        """
        card = asked_card(card, self.rules)
        return card.total + self.to_come(card)

    def to_come(self, card: CardOrPosition = None) -> float:
        """Give the expected points still to come, before the card's next turn.

        Args:
            card: A card, or a `Position`, which needs no total.

        Returns:
            The expected points of the open boxes, and of the bonuses not yet earned.

        Example:
            >>> import yatzy_math as ym
            >>> round(ym.solve("yatzy13").to_come(ym.Position(open=["chance"])), 2)
            23.33
        """
        card = asked_card(card, self.rules, needs_total=False)
        means = self._tables.after(card)
        return float(means.at(*means.states.locate(card), card.saved_rolls))

    def advise(self, card: CardOrPosition, dice: DiceLike, *, rolls_left: int | None = None) -> list[Move]:
        """Rank every legal move by the expected final score.

        Args:
            card: A card, or a `Position`.
            dice: The dice on the table, as text such as `"13356"` or as a sequence.
            rolls_left: The rolls in hand, saved ones included: 0 after a turn's last. By default, the dice are its
                first roll.

        Returns:
            The moves, best first. A move's `value` is the expected final score or, for a `Position` without a total,
            the expected points still to come.

        Example:
            >>> import yatzy_math as ym
            >>> position = ym.Position(open=["sixes", "chance"], upper=48)
            >>> [str(move) for move in ym.solve("yatzy13").advise(position, "23566", rolls_left=0)]
            ['chance', 'sixes']
        """
        moment = Moment.of(asked_card(card, self.rules, needs_total=False), dice, rolls_left)
        means = self._tables.after(moment.card)
        return rank_moves(
            means.states, moment, lambda after, saved: after.totals + means.at(after.sheets, after.slots, saved)
        )

    def values(self, filled: ArrayLike, upper: ArrayLike, armed: ArrayLike = False) -> Any:
        """Give the expected points still to come before a turn, for numbers or arrays, which broadcast.

        Args:
            filled: Bit `i` is set if `rules.boxes[i]` is filled.
            upper: The upper subtotal. The threshold may stand for any higher one.
            armed: Whether dice that are all alike now earn the extra bonus.

        Returns:
            A float, or an array of them. A position that cannot occur is refused with its row.

        Example:
            >>> import yatzy_math as ym
            >>> ym.solve("yatzy13").values([0, 2**12 - 1], [0, 63]).round(2).tolist()
            [211.53, 23.33]
        """
        rows = PositionRows(self.rules, filled=filled, upper=upper, armed=armed)
        values = state_values(rows, self._tables)
        return values if values.ndim else values.item()

    def move_values(
        self, filled: ArrayLike, upper: ArrayLike, dice: ArrayLike, rolls_left: ArrayLike, armed: ArrayLike = False
    ) -> Floats:
        """Give the expected points still to come after each move, for arrays of positions.

        A move below `2**rules.dice` keeps the die in column `i` if its bit `i` is set, and keeping all is illegal. The
        move `2**rules.dice + i` scores box `i`.

        Args:
            filled: As in `values`.
            upper: As in `values`.
            dice: A column for each die, in any order.
            rolls_left: 0 after a turn's last roll.
            armed: As in `values`.

        Returns:
            An array with a column for each move, which is NaN where the move is illegal.

        Example:
            >>> import yatzy_math as ym
            >>> values = ym.solve("yatzy13").move_values(2**12 - 1, 63, [1, 3, 3, 5, 6], 0)
            >>> values.shape, float(values[32 + 12])
            ((45,), 18.0)
        """
        rows = PositionRows(self.rules, filled=filled, upper=upper, dice=dice, rolls_left=rolls_left, armed=armed)
        return move_values(rows, self._tables, self._threads)

    def best_moves(
        self, filled: ArrayLike, upper: ArrayLike, dice: ArrayLike, rolls_left: ArrayLike, armed: ArrayLike = False
    ) -> Any:
        """Give the move that `advise` ranks first, for arrays of positions. Of equal dice, it keeps the leftmost.

        Args:
            filled: As in `values`.
            upper: As in `values`.
            dice: A column for each die, in any order.
            rolls_left: 0 after a turn's last roll.
            armed: As in `values`.

        Returns:
            The move's number as in `move_values`, or an array of them.

        Example:
            >>> import yatzy_math as ym
            >>> bin(ym.solve("yatzy13").best_moves(0, 0, [1, 3, 3, 5, 6], 2))  # keep the threes
            '0b110'
        """
        rows = PositionRows(self.rules, filled=filled, upper=upper, dice=dice, rolls_left=rolls_left, armed=armed)
        moves = best_moves(rows, self._tables, self._threads)
        return moves if moves.ndim else moves.item()

    def to_frame(self) -> pd.DataFrame:
        """List every state between turns with its value.

        Returns:
            A DataFrame of `filled`, `upper`, `armed` and `value`, as in `values`. `upper` ends at the threshold, which
            stands for all subtotals that reach it.

        Example:
            >>> import yatzy_math as ym
            >>> round(float(ym.solve("yatzy13").to_frame()["value"][0]), 2)
            211.53
        """
        import pandas as pd

        refuse_saved_rolls(self.rules, "the table of all states")
        return pd.DataFrame(state_columns(self._tables.whole()), copy=False)

    def distribution(self, card: CardOrPosition = None) -> Distribution:
        """Give the distribution of the final score, when playing for the mean.

        Args:
            card: A card, or a `Position` with its total.

        Returns:
            A `Distribution`.

        Example:
            >>> import yatzy_math as ym
            >>> scores = ym.solve("yatzy13").distribution(ym.Position(open=["five_of_a_kind"], total=190))
            >>> round(scores.at_least(240), 4)
            0.046
        """
        refuse_saved_rolls(self.rules, "the distribution of the score")
        return _remembered_distribution(asked_card(card, self.rules), self._threads)

    def box_statistics(self, card: CardOrPosition = None) -> pd.DataFrame:
        """Show where the points go, when playing for the mean.

        Args:
            card: A card, or a `Position`. For a position, rows that depend on its filled boxes are left out.

        Returns:
            A DataFrame by box and bonus: the `mean` that it holds at the end, and its `chance_of_zero`.

        Example:
            >>> import yatzy_math as ym
            >>> ym.solve("yatzy13").box_statistics(ym.Position(open=["five_of_a_kind"])).round(3).to_dict("index")
            {'five_of_a_kind': {'mean': 2.301, 'chance_of_zero': 0.954}}
        """
        import pandas as pd

        figures = figures_by_box(asked_card(card, self.rules, needs_total=False), self._threads)
        return pd.DataFrame(list(figures.values()), pd.Index(list(figures), name="box"), ["mean", "chance_of_zero"])

    def win_chances(self, cards: Iterable[OpponentLike]) -> list[float]:
        """Give each player's chance to win outright, if all play for the mean.

        Args:
            cards: For each player a card, a `Position` with its total, or the total of one who has finished.

        Returns:
            The chances, in the same order. What they lack of 1 is the chance of a shared win.

        Example:
            >>> import yatzy_math as ym
            >>> chances = ym.solve("yatzy13").win_chances([ym.Position(open=["five_of_a_kind"], total=190), 232])
            >>> [round(chance, 3) for chance in chances]
            [0.046, 0.954]
        """
        refuse_saved_rolls(self.rules, "the chance to win")
        return chances_to_win([self._final_score(player) for player in read_opponents(cards, self.rules, "player")])

    def advise_to_win(
        self, card: CardOrPosition, dice: DiceLike, *, rolls_left: int | None = None, opponents: Iterable[OpponentLike]
    ) -> list[Move]:
        """Rank every legal move by the chance to win outright, and equal chances by the mean.

        The opponents are taken to play for the mean, and the player does not see their later turns.

        Args:
            card: A card, or a `Position` with its total.
            dice: The dice on the table.
            rolls_left: 0 after a turn's last roll. By default, the dice are its first.
            opponents: For each a card, a `Position` with its total, or the total of one who has finished.

        Returns:
            The moves, best first. A move's `value` is its chance.

        Example:
            >>> import yatzy_math as ym
            >>> position = ym.Position(open=["five_of_a_kind", "chance"], total=190)
            >>> print(ym.solve("yatzy13").advise_to_win(position, "33456", opponents=[240])[0])
            keep 33
        """
        refuse_saved_rolls(self.rules, "playing to win")
        moment = Moment.of(asked_card(card, self.rules), dice, rolls_left)
        contest = moment.card, *read_opponents(opponents, self.rules)
        chances = self._last_contest.get(contest)
        if chances is None:
            self._last_contest.clear()
            rivals = [self._final_score(rival) for rival in contest[1:]]
            chances = self._last_contest[contest] = solve_to_win(moment.card, rivals, self._threads)
        return chances.advise(moment)

    def _final_score(self, player: Opponent) -> Distribution:
        if isinstance(player, Card):
            return self.distribution(player)
        return Distribution.from_grid([1.0], start=player, label="final score")

    def __repr__(self) -> str:
        state = (
            f"expected score {self.expected_score:.10f}" if self._tables.has_whole else "solved as questions need it"
        )
        return f"<Solution of {self.rules.name}: {state}>"


def figures_by_box(card: Card, threads: int | None) -> dict[str, tuple[float, float]]:
    """The rows of `Solution.box_statistics`."""
    refuse_saved_rolls(card.rules, "the table of box statistics")
    return known_figures(card, box_figures(card, threads))
