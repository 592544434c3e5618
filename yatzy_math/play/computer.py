"""The computer player, and the hints that a person may ask for."""

from functools import lru_cache

from exact_odds.errors import InputError, warn
from yatzy_math.card import Card
from yatzy_math.duel import Duel, plan_duel, solve_duel
from yatzy_math.move import Move
from yatzy_math.play.game import Game
from yatzy_math.rules.rule_set import refuse_saved_rolls
from yatzy_math.solver import Solution

TURNS_TO_WIN = 8
"""A computer plays to win in this many last turns. Each turn before those would take about three times as long."""

# Keeps visited in a few seconds: three million sweeps of five dice and three rolls. It is a count and no time, so that
# a seed gives the same game on any machine.
_QUICK_DUEL = 3_000_000 * 462 * 3


def moves_for_the_mean(game: Game, solution: Solution) -> list[Move]:
    """The moves of the player whose turn it is, ranked by the expected final score."""
    return solution.advise(game.card, game.dice or (), rolls_left=game.rolls_left)


def moves_to_win(game: Game, solution: Solution, threads: int | None = None) -> tuple[list[Move], bool]:
    """The moves ranked by the chance to win, and whether that is a duel's: a game of two is one, once that is quick."""
    card, dice, opponents = game.card, game.dice or (), game.opponents
    if len(opponents) == 1 and (duel := _quick_duel(card, opponents[0], threads)):
        return duel.advise(card, opponents[0], dice, rolls_left=game.rolls_left), True
    return solution.advise_to_win(card, dice, rolls_left=game.rolls_left, opponents=opponents), False


def check_computers(game: Game) -> None:
    """Refuse, before a game begins, a computer player that its rules rule out."""
    if any(player.computer == "win" for player in game.players):
        refuse_saved_rolls(game.rules, "playing to win")


def computer_move(game: Game, solution: Solution, threads: int | None = None) -> Move:
    """The move of the computer player whose turn it is. It sees the cards and the dice, never the seed."""
    if game.player.computer == "win" and game.opponents and len(game.card.open_boxes) <= TURNS_TO_WIN:
        try:
            moves, _ = moves_to_win(game, solution, threads)
            return moves[0]
        except InputError:
            warn(f"{game.player.name} plays for the mean until playing to win fits in memory")
    return moves_for_the_mean(game, solution)[0]


@lru_cache(maxsize=1)  # the moves of one turn ask for the same duel
def _quick_duel(card: Card, opponent: Card, threads: int | None) -> Duel | None:
    leads = plan_duel(card, opponent)
    if leads.sweeps * len(leads.players[0].lattice.keeps) * card.rules.rolls > _QUICK_DUEL:
        return None
    return solve_duel(card, opponent, threads=threads)
