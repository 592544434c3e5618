"""Whole games with random dice, played for the mean or by a user's policy."""

import math
import secrets
from dataclasses import dataclass

import numpy as np

from exact_odds.distribution import Distribution
from exact_odds.inputs import whole_number
from exact_odds.progress import Advance, task
from exact_odds.threads import Workers, thread_count
from yatzy_math.card import Card
from yatzy_math.kernel.play_games import throw_dice
from yatzy_math.policies.asking import Answer, Policy, PolicyPlayer, Question
from yatzy_math.position import CardOrPosition, Position, as_stated, asked_card
from yatzy_math.rules import Rules, RulesLike
from yatzy_math.solving.best_games import play_best
from yatzy_math.solving.means import Means, MeanTables
from yatzy_math.space.arrays import Integers
from yatzy_math.space.memory import require_memory
from yatzy_math.space.states import States

MAX_GAMES = 10**10

# Games that are played side by side. The more there are, the more of them share a sweep; but a policy's arrays should
# stay in the processor's cache.
_BEST_PLAY_GAMES, _POLICY_GAMES = 2**20, 2**14


@dataclass(frozen=True, eq=False, repr=False)
class SimulatedGames:
    """The result of many games. `simulate` makes one.

    Attributes:
        rules: The rule set.
        card: The card or `Position` that the games began at.
        seed: The seed that plays them again.
        scores: Each game's final score, as an array.

    Example:
        >>> import yatzy_math as ym
        >>> games = ym.simulate("yatzy13", 1000, seed=1, card=ym.Position(open=["five_of_a_kind"], total=190))
        >>> games.scores.shape
        (1000,)
    """

    rules: Rules
    card: Card | Position
    seed: int
    scores: Integers

    def __post_init__(self) -> None:
        self.scores.flags.writeable = False

    @property
    def games(self) -> int:
        """How many games were played."""
        return len(self.scores)

    @property
    def mean(self) -> float:
        """The mean of the scores."""
        return float(self.scores.mean())

    @property
    def std(self) -> float:
        """The sample standard deviation of the scores, which is infinite after a single game."""
        return float(self.scores.std(ddof=1)) if self.games > 1 else math.inf

    @property
    def standard_error(self) -> float:
        """The standard error of `mean`."""
        return self.std / math.sqrt(self.games)

    def distribution(self) -> Distribution:
        """Give each score's share of the games.

        Returns:
            A `Distribution`.

        Example:
            >>> import yatzy_math as ym
            >>> games = ym.simulate("yatzy13", 1000, seed=1, card=ym.Position(open=["five_of_a_kind"], total=190))
            >>> games.distribution().support()
            (190, 240)
        """
        scores, counts = np.unique(self.scores, return_counts=True)
        return Distribution.from_weights(dict(zip(scores.tolist(), counts.tolist(), strict=True)), label="final score")

    def __repr__(self) -> str:
        figures = f"mean {self.mean:.4f}, standard error {self.standard_error:.4f}"
        return f"<{self.games:,} SimulatedGames of {self.rules.name}, seed {self.seed}: {figures}>"


def simulate(
    rules: RulesLike | None = None,
    games: int = 10**6,
    *,
    seed: int | None = None,
    policy: Policy | None = None,
    card: CardOrPosition = None,
    threads: int | None = None,
) -> SimulatedGames:
    """Play many games with random dice, for the highest expected score or by a policy.

    Args:
        rules: The rule set. By default, that of a `Card` that is given, or else `yatzy13`.
        games: How many to play.
        seed: Gives the same scores for any number of threads, and more games only add to them. Drawn by default.
        policy: A function from `Positions` to their moves, or to a probability for each move, by which the move is
            drawn. It is called only from the calling thread.
        card: A card, or a `Position` with its total. By default, an empty card.
        threads: By default, one for each core.

    Returns:
        A `SimulatedGames`.

    Example:
        >>> import yatzy_math as ym
        >>> games = ym.simulate("yatzy13", 1000, seed=1, card=ym.Position(open=["five_of_a_kind"], total=190))
        >>> abs(games.mean - 192.3) < 3 * games.standard_error
        True
    """
    card, games = asked_card(card, rules), whole_number(games, "games", 1, MAX_GAMES)
    seed = secrets.randbits(48) if seed is None else whole_number(seed, "seed", 0)
    thread_count(threads)
    require_memory([2 * games], f"the scores of {games:,} games", remedy=lambda: "Play fewer, with several seeds.")
    stream, scores = np.random.SeedSequence(seed).generate_state(1, np.uint64)[0], np.full(games, card.total, np.int64)
    player: Means | PolicyPlayer
    if policy is None:
        player, block = MeanTables(card.rules, threads=threads, cache=True).to_the_end(card), _BEST_PLAY_GAMES
    else:
        player, block = PolicyPlayer(policy, States(card)), _POLICY_GAMES
    with Workers(threads) as workers, task("Simulating", games * len(card.open_boxes)) as advance:
        for first in range(0, games, block):
            totals = scores[first : first + block]
            if isinstance(player, Means):
                play_best(player, card, stream, first, totals, workers, advance)
            else:
                _play_policy(player, card, stream, first, totals, advance)
    return SimulatedGames(card.rules, as_stated(card), seed, scores)


def _play_policy(
    player: PolicyPlayer, card: Card, stream: np.uint64, first_game: int, totals: Integers, advance: Advance
) -> None:
    """Add a policy's games to the totals. It gets the dice of the best play for as long as it makes the same moves."""
    rules, moves, endings = card.rules, player.moves, player.states.space.endings
    sheets, upper = np.full_like(totals, player.states.root_sheet), np.full_like(totals, card.upper_subtotal)
    saved = np.full_like(totals, card.saved_rolls)
    for turn in range(len(card.filled), len(rules.boxes)):
        outcomes, in_hand = np.zeros_like(totals), saved + rules.rolls  # a turn begins with the empty keep
        for rolls_left in reversed(range(in_hand.max())):
            rolling = np.flatnonzero((outcomes < moves.first_ending) & (in_hand > rolls_left))
            if len(rolling):
                rolls = np.empty_like(rolling)
                throw_dice(moves, stream, first_game + rolling, turn, rolls_left, outcomes[rolling], rolls)
                answer = player.ask(Question(sheets[rolling], upper[rolling], rolls, rolls_left))
                outcomes[rolling] = _choose(answer, [int(stream), first_game, turn, rolls_left], rolling)
                saved[rolling] = rolls_left if rules.save_rolls else 0
        ended = outcomes - moves.first_ending
        sheets |= endings["fills"][ended]
        upper += endings["rise"][ended]
        totals += endings["gain"][ended]
        advance(len(totals))
    totals += rules.upper_bonus * (upper >= rules.upper_threshold) - card.upper_bonus


def _choose(answer: Answer, seed: list[int], games: Integers) -> Integers:
    """Draw each game's outcome by the policy's probabilities. A game's draw does not depend on the other games."""
    if answer.outcomes.shape[1] == 1:
        return answer.outcomes[:, 0]
    below = answer.chances.cumsum(axis=1)
    drawn = np.random.default_rng(seed).random(games[-1] + 1)[games] * below[:, -1]
    chosen = (below > drawn[:, None]).argmax(axis=1)
    return np.asarray(answer.outcomes[np.arange(len(games)), chosen])
