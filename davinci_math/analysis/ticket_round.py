"""A ticket's round, which answers what `RoundSpins` and its `SpinWins` answer for a pay table."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from davinci_math.counting.queue import Queue, queue
from davinci_math.distributions.rounds import Round
from davinci_math.tickets.wins import TicketWins
from exact_odds.distribution import Distribution
from exact_odds.errors import InputError
from exact_odds.fraction import Exact
from exact_odds.lazy import cached_property


@dataclass(frozen=True, eq=False)
class TicketRound:
    """The round is one draw, and so is its own paid spin. Its top award is its largest win."""

    wins: TicketWins

    award_chance = Exact(0)
    capped = None

    @property
    def paid(self) -> "TicketRound":
        return self

    @property
    def free(self) -> "TicketRound":
        return self

    @property
    def queue(self) -> Queue:
        return queue((1,), (1,), 1)

    @cached_property
    def uncapped(self) -> Round:
        chances = np.array([weight / self._total for weight in self.wins.weights.values()])
        return Round.of_one_spin(list(self.wins.weights), chances, Fraction(1, self.wins.scale))

    @property
    def played(self) -> Round:
        return self.uncapped

    def mean_return(self) -> Exact:
        return Exact(self.wins.mean / self.wins.ticket.bet)

    def return_variance(self) -> Exact:
        return Exact(self.wins.variance / self.wins.ticket.bet**2)

    def hit_frequency(self) -> Exact:
        return Exact(1 - self.chance_of_pay(Fraction(0)))

    @property
    def highest_pay(self) -> Exact:
        return Exact(max(self.wins.weights), self.wins.scale)

    def chance_of_pay(self, pay: Fraction) -> Exact:
        return Exact(self.wins.weights.get(int(pay * self.wins.scale), 0), self._total)

    def largest_win(self) -> tuple[Exact, Exact]:
        return self.highest_pay, self.chance_of_pay(self.highest_pay)

    def distribution(self, label: str) -> Distribution:
        weights = {Exact(ticks, self.wins.scale): weight for ticks, weight in self.wins.weights.items()}
        return Distribution.from_weights(weights, label=label)

    def rows(self, *, by_win: bool) -> list[dict[str, Any]]:
        if not by_win:
            raise InputError(
                "each card of a ticket has its own catches. Group by win, or ask for each card's share of the return: "
                "share_table(), or --by share."
            )
        bet = self.wins.ticket.bet
        return [
            {"win": Exact(win), "probability": chance, "one_in": 1 / chance, "return": win * chance / bet}
            for win, chance in self.distribution("win").items()
        ]

    def without_cash(self) -> "TicketRound":
        ticket = self.wins.ticket.with_tables(lambda table: table.replace(jackpot=None))
        return TicketRound(TicketWins(ticket, self.wins.game))

    @cached_property
    def _total(self) -> int:
        return sum(self.wins.weights.values())
