"""Running a simulation, and holding it against the exact return."""

import math
import secrets
from dataclasses import replace

from davinci_math.analysis import Analysis, analyze, round_of
from davinci_math.games import GameChoice
from davinci_math.games.questions import FaultyRuleError
from davinci_math.simulation.runner import Simulation, play_rounds
from davinci_math.tickets.played import Played
from exact_odds.errors import InputError, warn
from exact_odds.inputs import whole_number
from exact_odds.threads import thread_count

MAX_ROUNDS = 10**13
STANDARD_ERRORS = 4
"""How far a simulated return may lie from the exact one without a notice."""
_ROUNDING = 1e-9


def simulate(
    table: Played,
    rounds: int = 10**7,
    *,
    seed: int | None = None,
    game: GameChoice = None,
    threads: int | None = None,
) -> Simulation:
    """Play a pay table or a ticket ball by ball, as a check on its exact figures.

    A return more than four standard errors from the exact one comes with a notice.

    Args:
        table: The pay table, or a `Ticket`.
        rounds: The paid spins to play, each with its free spins.
        seed: It gives the same result for any number of threads. Without it one is drawn, and the result keeps it.
        game: The game or its name, as in `analyze`.
        threads: The threads to use; by default one for each core.

    Returns:
        What was seen, with its standard error.

    Example:
        >>> import davinci_math as dv
        >>> seen = dv.simulate(dv.PayTable(1, [3]), 100_000, seed=1, game="spot")
        >>> abs(seen.total_return - 0.75) < 4 * seen.standard_error
        True
    """
    analysis = analyze(table, game=game)
    rounds, threads = whole_number(rounds, "rounds", 1, MAX_ROUNDS), thread_count(threads)
    seed = secrets.randbits(48) if seed is None else whole_number(seed, "seed", 0)
    exact = _mean_and_std(analysis)
    seen = play_rounds(table, analysis.game, rounds, seed, threads)
    if exact is None:
        return seen
    mean, std = exact
    seen = replace(seen, standard_error=max(std / math.sqrt(rounds), seen.standard_error))
    _compare(seen, mean)
    return seen


def _mean_and_std(analysis: Analysis[Played]) -> tuple[float, float] | None:
    """The exact figures of a round's return, in floats. A game that cannot be counted is played all the same."""
    try:
        if analysis.table.max_round_win is not None or not analysis.bonus_probability:
            return float(analysis.total_return), analysis.return_std
        # The mean number of free spins takes seconds as a fraction, and milliseconds as a float.
        free_spin = analysis.free_spin_win.mean() / analysis.table.bet
        return float(analysis.base_return) + float(free_spin) * round_of(analysis).mean_free_spins, analysis.return_std
    except FaultyRuleError:
        raise
    except InputError as error:
        warn(f"the simulation is not compared with an exact return: {error}")
    return None


def _compare(seen: Simulation, mean: float) -> None:
    error = max(seen.standard_error, _ROUNDING * mean)
    if (gap := abs(seen.total_return - mean)) > STANDARD_ERRORS * error:
        distance = f"{gap / error:,.1f} standard errors" if error else "far"
        warn(
            f"{seen.table.label} in {seen.game.title} simulates at {seen.total_return:.4%}, {distance} from its exact "
            f"return of {mean:.4%}. Chance does that about once in 16,000 runs. If another seed does it too, the game "
            "that is played is not the game that is counted: trust neither figure."
        )
