"""The best chance of a goal that depends on the final total: reaching a target, or beating other players."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from exact_odds.distribution import Distribution
from exact_odds.lazy import cached_property
from yatzy_math.card import Card
from yatzy_math.kernel.solve_goals import solve_goals
from yatzy_math.move import Moment, Move
from yatzy_math.solving.backward import layer_solver
from yatzy_math.solving.means import Means
from yatzy_math.solving.move_ranking import rank_by_chance
from yatzy_math.solving.scores import chance_to_beat
from yatzy_math.space.arrays import LANES, Floats, Integers, whole_cells
from yatzy_math.space.memory import later_card, layer_tables, require_memory
from yatzy_math.space.states import States


@dataclass(frozen=True, eq=False)
class Goal:
    """The chance that a final total meets the goal: 0 below `first`, `rising[i]` at `first + i`, and 1 above those."""

    first: int
    rising: Floats

    @classmethod
    def to_beat(cls, scores: Sequence[Distribution]) -> "Goal":
        """The goal of a higher score than independent opponents with these distributions."""
        lowest, highest = (int(max(ends)) for ends in zip(*(score.support() for score in scores), strict=True))
        chances = chance_to_beat(scores, np.arange(lowest + 1, highest + 1))
        return cls(lowest + 1, chances[chances < 1])


class Windows:
    """The rows of a table of chances, as `kernel.solve_goals` has them, for a root whose total is any of `totals`.

    A final total below the `undecided` ones fails, and one above them succeeds. Each sheet gets a window of the `size`
    totals from `lowest`: those that can occur there, and that are neither lost nor safe.
    """

    def __init__(self, states: States, totals: range, undecided: range) -> None:
        self.states = states
        self.lowest = np.maximum(totals.start, undecided.start - states.most_to_come)
        self.size = np.maximum(np.minimum(totals.stop + states.most_so_far, undecided.stop) - self.lowest, 0)
        self.rows, self.lengths = states.rows(row_width(self.size))

    def look_up(self, table: Floats, sheets: Integers | int, slots: Integers | int, totals: Integers) -> Floats:
        """The chances of these states, which all lie in the table's layer."""
        place = LANES + np.clip(totals - self.lowest[sheets], -1, whole_cells(self.size[sheets]))
        return np.asarray(table[self.rows.row(sheets, slots) + place])

    def sweeps(self, sheets: Integers) -> Integers:
        """How many sweeps solve each of these sheets."""
        return np.asarray(self.states.slot_counts(sheets) * (whole_cells(self.size[sheets]) // LANES))

    def final_table(self, goal: Goal) -> Floats:
        """The goal itself, as the rows of the finished cards."""
        outcomes = np.concatenate([goal.rising, [1.0]])
        rows = []
        for sheet in self.states.layers[-1]:
            window = self.lowest[sheet] - goal.first + np.arange(whole_cells(self.size[sheet]))
            rows += [np.zeros(LANES), outcomes.take(window, mode="clip"), np.ones(LANES)]
        return np.concatenate(rows)


def row_width(sizes: Integers) -> Integers:
    """The floats in rows whose windows hold so many totals."""
    return np.asarray(whole_cells(sizes) + 2 * LANES)


class Chances:
    """The best chance of a goal, in the states that can follow a root whose total is any of `totals`.

    `solve` holds in `tables` either every layer, or only the two that a question about the root card needs.
    """

    def __init__(self, states: States, goal: Goal, totals: range) -> None:
        self.states, self._goal = states, goal
        self.windows = Windows(states, totals, range(goal.first, goal.first + len(goal.rising)))
        self.lengths = self.windows.lengths
        self.tables: list[Floats] = []
        self._threads: int | None = None

    def solve(self, what: str, *, threads: int | None, keep_all: bool) -> None:
        windows, tables = self.windows, layer_tables(self.lengths, keep_all=keep_all)
        tables[-1][:] = windows.final_table(self._goal)
        with layer_solver(self.states, solve_goals, what, sweeps=windows.sweeps, threads=threads) as solve:
            for layer in reversed(range(len(tables) - 1)):
                solve(layer, windows.lowest, windows.rows, tables[layer + 1][None], tables[layer][None])
        self.tables, self._threads = tables if keep_all else [table.copy() for table in tables[:2]], threads

    @cached_property
    def means(self) -> Means:
        """The means of the same states, which settle ties."""
        return Means(self.states, threads=self._threads, cache=False)

    def at(self, card: Card, totals: Integers) -> Floats:
        """The best chance before the card's next turn, if its total were each of these."""
        table = self.tables[self.states.layer_of(card)]
        return np.minimum(self.windows.look_up(table, *self.states.locate(card), totals), 1)

    def advise(self, position: Moment, *, shift: int = 0) -> list[Move]:
        """The moves, ranked by their chance and then by their mean, with the card's total moved by `shift`."""
        table = self.tables[self.states.layer_of(position.card) + 1]
        return rank_by_chance(
            self.states,
            position,
            lambda after: self.windows.look_up(table, after.sheets, after.slots, after.totals + shift),
            lambda after: after.totals + self.means.at(after.sheets, after.slots),
        )


def can_follow(states: States, card: Card) -> bool:
    """Whether play from the root can lead to the card. The windows hold no other totals."""
    root = states.root
    earning_turns = len(card.filled.keys() - root.filled.keys() - {states.endings.all_alike})
    return states.leads_to(card) and 0 <= card.extra_bonus - root.extra_bonus <= root.rules.extra_bonus * earning_turns


def solve_to_win(card: Card, opponents: Sequence[Distribution], threads: int | None) -> Chances:
    """The best chances, in this card's turn, to end above opponents whose scores have these distributions."""
    goal = Goal.to_beat(opponents)

    def plan(card: Card) -> Chances:
        return Chances(States(card), goal, range(card.total, card.total + 1))

    def remedy() -> str:
        until_then = "Play for the mean until then: advise in Python, or no --opponent in a command."
        return f"{later_card(card, lambda later: plan(later).lengths)} {until_then}"

    chances, what = plan(card), f"the best chance to win {card.rules.name}"
    require_memory(chances.lengths, what, remedy=remedy)
    chances.solve(what, threads=threads, keep_all=False)
    return chances
