"""Simulated games of the best play."""

import numpy as np

from exact_odds.progress import Advance
from exact_odds.threads import Workers
from yatzy_math.card import Card
from yatzy_math.kernel.play_games import play_queue
from yatzy_math.solving.array_answers import serve_queue
from yatzy_math.solving.means import Means
from yatzy_math.space.arrays import Integers
from yatzy_math.space.move_table import queue_of


def play_best(
    means: Means, card: Card, stream: np.uint64, first_game: int, totals: Integers, workers: Workers, advance: Advance
) -> None:
    """Add the rest of its game to each total. All games play a turn before any plays the next."""
    sheet, slot = means.states.locate(card)
    queue = queue_of(np.full_like(totals, sheet), np.full_like(totals, slot))
    saved = np.full(len(totals) if card.rules.save_rolls else 0, card.saved_rolls)
    for turn in range(len(card.filled), len(card.rules.boxes)):
        queue.sort()
        serve_queue(means, queue, play_queue, workers, stream, first_game, turn, totals, saved)
        advance(len(totals))
