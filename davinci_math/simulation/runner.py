"""Sharing a simulation out among threads, and adding up what they saw."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from davinci_math.games import KenoGame
from davinci_math.pay_table import PayTable
from davinci_math.simulation.machine import Machine
from exact_odds.progress import Advance, task
from exact_odds.threads import Workers

_MOST_BALLS_PER_BLOCK = 2**23
_MOST_BALLS_IF_ALL_BONUSES = 2**28  # well under a second, so that Ctrl-C is never kept waiting


@dataclass(frozen=True)
class Simulation:
    """What a simulation saw. Its figures are named as in `Analysis`, and `seed` plays the same rounds again.

    `standard_error` is that of `total_return`. It is the exact one, or the sample's own where that is larger, so it
    does not understate when a rare large win has not come up, nor when it has come early.
    """

    table: PayTable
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


def play_rounds(table: PayTable, game: KenoGame, rounds: int, seed: int, threads: int) -> Simulation:
    """Play that many rounds, ball by ball."""
    with task("Simulating", rounds) as advance:
        machine = Machine.of(table, game)
        counts, sums = _play(machine, table, game, rounds, seed, threads, advance)

    squares, hits, bonuses, cut = sums
    base, bonus = (
        sum(win * n for win, n in zip(machine.wins, row, strict=True)) / (rounds * table.bet) for row in counts
    )
    # The paid spin comes first, so the round's cap falls on its free spins.
    bonus = max(bonus - Fraction(cut) / rounds, Fraction(0))
    total = float(base + bonus)
    std = math.sqrt(max(squares - rounds * total**2, 0) / (rounds - 1)) if rounds > 1 else math.inf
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
        hit_frequency=hits / rounds,
        bonus_probability=bonuses / rounds,
        mean_free_spins=sum(counts[1]) / rounds,
    )


def _play(
    machine: Machine, table: PayTable, game: KenoGame, rounds: int, seed: int, threads: int, advance: Advance
) -> tuple[list[list[int]], list[float]]:
    """The spins by [free spin][outcome], and the sums that `play` gives.

    Each block of rounds has its own random stream, and the blocks are added in order, whichever thread played them.
    """
    from davinci_math.simulation.player import play

    returns = np.array([float(win / table.bet) for win in machine.wins])
    most_return = math.inf if table.max_round_win is None else float(table.max_round_win / table.bet)
    tables = (machine.steps, machine.wheel, machine.further, machine.outcomes, machine.awards)
    rules = (game.drawn, machine.cap, *tables, returns, most_return)
    longest_round = (1 + machine.cap) * (game.drawn + int(machine.further.max()))
    block = max(min(_MOST_BALLS_PER_BLOCK // game.drawn, _MOST_BALLS_IF_ALL_BONUSES // longest_round), 1)

    def play_block(start: int, stop: int) -> tuple[Any, Any]:
        stream = np.random.SFC64(np.random.SeedSequence(seed, spawn_key=[start // block])).state["state"]["state"]
        seen = np.zeros((2, len(returns)), dtype=np.int64)
        block_sums = play(stop - start, stream, machine.balls.copy(), *rules, seen)
        machine.check_played(seen)
        advance(stop - start)
        return seen, block_sums

    counts, sums = play_block(0, 0)  # compiles here, where Ctrl-C can stop it
    with Workers(threads) as workers:
        for seen, block_sums in workers.map_ranges(play_block, rounds, size=block):
            counts, sums = counts + seen, np.add(sums, block_sums)
    return counts.tolist(), sums.tolist()
