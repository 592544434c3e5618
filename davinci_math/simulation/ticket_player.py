"""A ticket played ball by ball, many rounds side by side."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from davinci_math.games import KenoGame
from davinci_math.tickets.played import wheel_of
from davinci_math.tickets.ticket import Ticket

_MOST_ENTRIES = 2**21  # of a block's largest array


class TicketPlayer:
    """Draws the balls, counts the catches of each card or group, and pays each card or way."""

    def __init__(self, ticket: Ticket, game: KenoGame) -> None:
        self.ticket, self.game, wheel = ticket, game, wheel_of(game)
        self.wheel = np.array([weight / sum(wheel.values()) for weight in wheel.values()])
        self.row = max(table.picks for table in ticket.tables) + 1
        # What a card returns of the ticket's bet, by [stop of the wheel, catches].
        self.returns = {
            table: np.array([[float(table.win(c, times) / ticket.bet) for c in range(self.row)] for times in wheel])
            for table in ticket.tables
        }
        ends = np.cumsum(ticket.groups)
        marked: list[Any] = [range(end - size, end) for size, end in zip(ticket.groups, ends, strict=True)]
        marked += [[number - 1 for number in card.numbers] for card in ticket.cards]
        self.lies_on = np.zeros((game.pool, len(marked)), dtype=np.uint8)
        for place, numbers in enumerate(marked):
            self.lies_on[numbers, place] = 1
        self.block = max(_MOST_ENTRIES // max(game.pool, len(marked), self.row**2), 1)

    def play(self, rounds: int, random: np.random.Generator) -> NDArray[np.float64]:
        """The return of each round."""
        catches = self._catches(rounds, random)
        stops = random.choice(len(self.wheel), rounds, p=self.wheel)
        won = np.zeros(rounds)
        for place, card in enumerate(self.ticket.cards):
            won += self.returns[card.table][stops, catches[:, place]]
        if self.ticket.groups:
            patterns, pattern_of = self._patterns(catches)
            ways = self._ways(patterns)
            for table, returns in self.returns.items():
                won += (ways[table.picks].T[pattern_of] * returns[stops]).sum(axis=1)
        return won

    def _catches(self, rounds: int, random: np.random.Generator) -> NDArray[np.uint8]:
        """By [round, card or group]. Each ball comes from those left, by a partial shuffle."""
        pool = self.game.pool
        balls = np.repeat(np.arange(pool, dtype=np.int32), rounds).reshape(pool, rounds)
        each, catches = np.arange(rounds), np.zeros((rounds, self.lies_on.shape[1]), dtype=np.uint8)
        for taken in range(self.game.drawn):
            places = random.integers(taken, pool, rounds) * rounds + each
            catches += self.lies_on.take(balls.take(places), axis=0)
            balls.ravel()[places] = balls[taken]
        return catches

    def _patterns(self, catches: NDArray[np.uint8]) -> tuple[NDArray[np.uint8], NDArray[np.intp]]:
        """The different rows of catches, with equal groups in order of their catches; and which one each round has."""
        groups = np.array(self.ticket.groups)
        for size in set(self.ticket.groups):
            catches[:, groups == size] = np.sort(catches[:, groups == size], axis=1)
        _, first, pattern_of = np.unique(catches.view(f"V{len(groups)}").ravel(), True, True)
        return catches[first], pattern_of

    def _ways(self, patterns: NDArray[np.uint8]) -> NDArray[np.float64]:
        """The number of unions of groups, by [size, catches, pattern]. Each group joins every union without it."""
        ways = np.zeros((self.row, self.row, len(patterns)))
        ways[0, 0] = 1
        for size, catches in zip(self.ticket.groups, patterns.T, strict=True):
            if size < self.row:
                without = ways[:-size].copy()
                for caught in np.unique(catches).tolist():
                    ways[size:, caught:] += without[:, : self.row - caught] * (catches == caught)
        return ways
