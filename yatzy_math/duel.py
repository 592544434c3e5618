"""The end of a game between two players, solved for both playing perfectly."""

from dataclasses import dataclass, replace
from itertools import chain, takewhile

import numpy as np

from exact_odds.errors import InputError
from exact_odds.lazy import cached_property
from exact_odds.threads import thread_count
from yatzy_math.card import Card
from yatzy_math.dice import DiceLike
from yatzy_math.move import Moment, Move
from yatzy_math.opponents import Opponent, OpponentLike, read_opponent, total_of
from yatzy_math.position import CardOrPosition, Position, as_stated, asked_card, continuing
from yatzy_math.rules import DEFAULT_RULES, Rules, RulesLike, load_rules
from yatzy_math.rules.places import errors_at
from yatzy_math.rules.rule_set import refuse_saved_rolls
from yatzy_math.solving.goals import can_follow
from yatzy_math.solving.leads import ROUNDING, START, Leads, Stage
from yatzy_math.solving.means import Means
from yatzy_math.solving.move_ranking import rank_by_chance
from yatzy_math.space.memory import fits_in_memory, later_cards, require_memory
from yatzy_math.space.states import States


def solve_duel(
    card: CardOrPosition, opponent: OpponentLike, *, rules: RulesLike | None = None, threads: int | None = None
) -> "Duel":
    """Solve the rest of a game between two players who both play perfectly to win. A tie counts as half a win.

    The players take turns, and see each other's cards. Each further turn of both takes about five times the work. A
    duel that cannot fit in memory is refused.

    Args:
        card: The player who moves first: a card, or a `Position` with its total.
        opponent: The other player, likewise, or the total of one who has finished.
        rules: The rule set. By default, that of a `Card` that is given, or else `yatzy13`.
        threads: By default, one for each core.

    Returns:
        A `Duel`.

    Example:
        >>> import yatzy_math as ym
        >>> position = ym.Position(open=["five_of_a_kind", "chance"], total=190)
        >>> round(ym.solve_duel(position, position).chance, 4)  # moving last is an advantage
        0.4835
    """
    if rules is None:
        rules = next((given.rules for given in (card, opponent) if isinstance(given, Card)), DEFAULT_RULES)
    rules = load_rules(rules)
    refuse_saved_rolls(rules, "a duel")
    card, opponent = _read_players(card, opponent, rules)
    thread_count(threads)
    leads, what = plan_duel(card, opponent), f"this duel in {card.rules.name}"
    require_memory([leads.floats], what, remedy=lambda: _later_duel(card, opponent))
    leads.solve(what, threads)
    return Duel(card.rules, (card, opponent), leads, threads)


def plan_duel(card: Card, opponent: Opponent) -> Leads:
    """A duel's tables before they are solved. A total stands on any finished card, since only the lead counts."""
    rival = opponent if isinstance(opponent, Card) else _with_turns_left(card, 0)
    return Leads((States(card), States(rival)), card.total - total_of(opponent))


@dataclass(frozen=True, eq=False, repr=False)
class Duel:
    """The perfect play of two players. `solve_duel` makes one.

    Every chance is that of a win plus half that of a tie. It is exact but for rounding, of about 1e-14.

    Attributes:
        rules: The rule set that was solved.

    Example:
        >>> import yatzy_math as ym
        >>> round(ym.solve_duel(ym.Position(open=["five_of_a_kind"], total=190), 232).chance, 3)
        0.046
    """

    rules: Rules
    _players: tuple[Card, Opponent]
    _leads: Leads
    _threads: int | None

    @property
    def card(self) -> Card | Position:
        """The player who moves first."""
        return as_stated(self._players[0])

    @property
    def opponent(self) -> Card | Position | int:
        """The other player."""
        opponent = self._players[1]
        return as_stated(opponent) if isinstance(opponent, Card) else opponent

    @property
    def chance(self) -> float:
        """The chance of `card`, before its next turn. The opponent has the rest."""
        own, rival = (states.locate(states.root) for states in self._leads.players)
        lead = self._players[0].total - total_of(self._players[1])
        chances = self._leads.look_up(START, rival, *own, np.array([lead]))
        return min(float(chances[0]), 1.0)

    def advise(
        self, card: CardOrPosition, opponent: OpponentLike, dice: DiceLike, *, rolls_left: int | None = None
    ) -> list[Move]:
        """Rank every legal move by the mover's chance, in this turn or any later one of either player.

        Args:
            card: The player whose turn it is.
            opponent: The other player.
            dice: The dice on the table.
            rolls_left: 0 after a turn's last roll. By default, the dice are its first.

        Returns:
            The moves, best first. A move's `value` is its chance. Equal chances are ranked by the expected score.

        Example:
            >>> import yatzy_math as ym
            >>> position = ym.Position(open=["five_of_a_kind", "chance"], total=190)
            >>> print(ym.solve_duel(position, position).advise(position, position, "33456")[0])
            keep 56
        """
        card, opponent = _read_players(card, opponent, self.rules)
        moment = Moment.of(card, dice, rolls_left)
        stage, card, opponent = self._stage(card, opponent)
        rival = self._leads.players[1 - stage.seat]
        # Of finished sheets, the last allows the highest totals.
        state = rival.locate(opponent) if isinstance(opponent, Card) else (int(rival.layers[-1][-1]), 0)
        means, behind = self._means[stage.seat], total_of(opponent)
        return rank_by_chance(
            means.states,
            replace(moment, card=card),
            lambda after: self._leads.look_up(stage.played(), state, after.sheets, after.slots, after.totals - behind),
            lambda after: after.totals + means.at(after.sheets, after.slots),
            error=ROUNDING if stage.rival + 1 < len(rival.layers) else 0,
        )

    @cached_property
    def _means(self) -> list[Means]:
        return [Means(states, threads=self._threads, cache=False) for states in self._leads.players]

    def _stage(self, card: Card, opponent: Opponent) -> tuple[Stage, Card, Opponent]:
        """The turn in which `card` moves against the opponent, and both as the tables know them.

        If it fits both seats, their futures are the same.
        """
        for seat in (0, 1):
            mover, other = self._in_seat(seat, card), self._in_seat(1 - seat, opponent)
            if isinstance(mover, Card) and other is not None:
                own, rival = self._turns_played(seat, mover), self._turns_played(1 - seat, other)
                if own is not None and rival is not None and Stage(seat, own, rival) in self._leads.stages:
                    return Stage(seat, own, rival), mover, other
        raise InputError(
            "these cards do not come up in this duel with the first of them to move. Give the card of the player "
            "whose turn it is first, or solve a duel from these cards."
        )

    def _in_seat(self, seat: int, player: Opponent) -> Opponent | None:
        root = self._players[seat]
        return continuing(root, player) if isinstance(root, Card) and isinstance(player, Card) else player

    def _turns_played(self, seat: int, player: Opponent) -> int | None:
        """The turns that lead from the seat's first card to this card or total, or None if none do."""
        states, root = self._leads.players[seat], self._players[seat]
        if isinstance(player, Card) and isinstance(root, Card):
            return states.layer_of(player) if can_follow(states, player) else None
        if isinstance(player, Card) and not player.finished:
            return None
        most = states.most_so_far[states.layers[-1][-1]]
        return len(states.layers) - 1 if 0 <= total_of(player) - total_of(root) <= most else None

    def __repr__(self) -> str:
        turns = " and ".join(str(len(states.layers) - 1) for states in self._leads.players)
        return f"<Duel of {self.rules.name}, with {turns} turns left: the first player's chance is {self.chance:.10f}>"


def _read_players(card: CardOrPosition, opponent: OpponentLike, rules: Rules) -> tuple[Card, Opponent]:
    card = asked_card(card, rules)
    with errors_at("the opponent"):
        return card, read_opponent(opponent, rules)


def _with_turns_left(card: Card, turns: int) -> Card:
    """The card or, if it has more open boxes than that, one that can follow it."""
    return next(later for later in chain([card], later_cards(card)) if len(later.open_boxes) <= turns)


def _later_duel(card: Card, opponent: Opponent) -> str:
    """The remedy: how many turns fit if the game is level, which leaves the most to solve."""
    rival = opponent if isinstance(opponent, Card) else _with_turns_left(card, 0)

    def fits(turns: int) -> bool:
        own, other = (States(_with_turns_left(player, turns)) for player in (card, rival))
        return fits_in_memory([Leads((own, other), 0).floats], keep_all=True)

    fitting = max(takewhile(fits, range(max(len(card.open_boxes), len(rival.open_boxes)))), default=0)
    return (
        f"Cards with about {fitting} open boxes would fit. Until then, take the opponent to play for the mean: "
        "advise_to_win in Python, or no --perfect in a command."
    )
