"""Sharing a simulation out among threads, and adding up what they saw."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from davinci_math.games import KenoGame
from davinci_math.pay_table import PayTable
from davinci_math.simulation.machine import Machine
from davinci_math.simulation.ticket_player import TicketPlayer
from davinci_math.tickets.played import Played
from davinci_math.tickets.ticket import Ticket
from exact_odds.progress import Advance, task
from exact_odds.threads import Workers

_MOST_BALLS_PER_BLOCK = 2**23
_MOST_BALLS_IF_ALL_BONUSES = 2**28  # well under a second, so that Ctrl-C is never kept waiting


@dataclass(frozen=True)
class Simulation:
    """What `simulate` saw. The returns, chances and `return_std` are the sample's, and are named as in `Analysis`.

    Attributes:
        rounds: The paid spins played.
        seed: It plays the same rounds again.
        standard_error: That of `total_return`. It is the exact one, or the sample's own where that is larger. So it
            does not understate when a rare large win has not come up, nor when it has come early.

    Example:
        >>> import davinci_math as dv
        >>> seen = dv.simulate(dv.PayTable(1, [3]), 10_000, seed=1, game="spot")
        >>> seen.rounds, round(seen.standard_error, 3)
        (10000, 0.013)
    """

    table: Played
    game: KenoGame
    rounds: int
    seed: int
    base_return: float
    bonus_return: float
    total_return: float
    standard_error: float
    return_std: float
    hit_frequency: float
    bonus_probability: float
    mean_free_spins: float


class _Seen(NamedTuple):
    """Sums over all rounds. Wins are per unit bet."""

    paid_wins: Fraction | float
    free_wins: Fraction | float
    squares: float
    hits: float
    bonuses: float = 0
    free_spins: int = 0


def play_rounds(table: Played, game: KenoGame, rounds: int, seed: int, threads: int) -> Simulation:
    """Play that many rounds, ball by ball."""
    with task("Simulating", rounds) as advance:
        blocks = _Blocks(rounds, seed, threads, advance)
        seen = _play_ticket(table, game, blocks) if isinstance(table, Ticket) else _play_table(table, game, blocks)
    base, bonus = seen.paid_wins / rounds, seen.free_wins / rounds
    total = float(base + bonus)
    std = math.sqrt(max(seen.squares - rounds * total**2, 0) / (rounds - 1)) if rounds > 1 else math.inf
    return Simulation(
        table=table,
        game=game,
        rounds=rounds,
        seed=seed,
        base_return=float(base),
        bonus_return=float(bonus),
        total_return=total,
        standard_error=std / math.sqrt(rounds),
        return_std=std,
        hit_frequency=seen.hits / rounds,
        bonus_probability=seen.bonuses / rounds,
        mean_free_spins=seen.free_spins / rounds,
    )


@dataclass(frozen=True)
class _Blocks:
    """Each block of rounds has its own random stream. The blocks are added in order, whichever thread played them."""

    rounds: int
    seed: int
    threads: int
    advance: Advance

    def add_up(self, play: Callable[[int, np.random.SFC64], list[Any]], size: int) -> list[Any]:
        """The sums of the arrays that `play(rounds, stream)` gives."""

        def play_block(start: int, stop: int) -> list[Any]:
            arrays = play(stop - start, np.random.SFC64(np.random.SeedSequence(self.seed, spawn_key=[start // size])))
            self.advance(stop - start)
            return arrays

        sums = play_block(0, 0)  # any compiling happens here, where Ctrl-C can stop it
        with Workers(self.threads) as workers:
            for arrays in workers.map_ranges(play_block, self.rounds, size=size):
                sums = [np.add(so_far, more) for so_far, more in zip(sums, arrays, strict=True)]
        return [array.tolist() for array in sums]


def _play_ticket(ticket: Ticket, game: KenoGame, blocks: _Blocks) -> _Seen:
    player = TicketPlayer(ticket, game)

    def play_block(rounds: int, stream: np.random.SFC64) -> list[Any]:
        returns = player.play(rounds, np.random.Generator(stream))
        return [returns.sum(), (returns**2).sum(), np.count_nonzero(returns)]

    wins, squares, hits = blocks.add_up(play_block, player.block)
    return _Seen(wins, 0, squares, hits)


def _play_table(table: PayTable, game: KenoGame, blocks: _Blocks) -> _Seen:
    from davinci_math.simulation.player import play

    machine = Machine.of(table, game)
    returns = np.array([float(win / table.bet) for win in machine.wins])
    most_return = math.inf if table.max_round_win is None else float(table.max_round_win / table.bet)
    tables = (machine.steps, machine.wheel, machine.further, machine.outcomes, machine.awards)
    rules = (game.drawn, machine.cap, *tables, returns, most_return)
    longest_round = (1 + machine.cap) * (game.drawn + int(machine.further.max()))
    block = max(min(_MOST_BALLS_PER_BLOCK // game.drawn, _MOST_BALLS_IF_ALL_BONUSES // longest_round), 1)

    def play_block(rounds: int, stream: np.random.SFC64) -> list[Any]:
        spins = np.zeros((2, len(returns)), dtype=np.int64)  # by [free spin, outcome]
        sums = play(rounds, stream.state["state"]["state"], machine.balls.copy(), *rules, spins)
        machine.check_played(spins)
        return [spins, sums]

    counts, (squares, hits, bonuses, cut) = blocks.add_up(play_block, block)
    paid, free = (sum(win * n for win, n in zip(machine.wins, row, strict=True)) / table.bet for row in counts)
    # The paid spin comes first, so the round's cap falls on its free spins.
    return _Seen(paid, max(free - Fraction(cut), Fraction(0)), squares, hits, bonuses, sum(counts[1]))
