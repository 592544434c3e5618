"""The expected score of a policy. Probability flows forward from the card, one turn at a time:

    chance[next state] = sum over the states and their endings of chance[state] * chance of the ending

Within a turn, each roll hands its chance to the policy's moves, and each keep spreads its chance over the next roll.
A state here has its whole upper subtotal, since a policy may tell apart subtotals that the best play does not.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from exact_odds.frozen import FrozenDict
from exact_odds.progress import task
from exact_odds.threads import thread_count
from yatzy_math.card import Card
from yatzy_math.kernel.scratch import keep_arrays
from yatzy_math.kernel.user_moves import list_rolls
from yatzy_math.policies.asking import Policy, PolicyPlayer, Question
from yatzy_math.policies.consistency import ConsistencyCheck
from yatzy_math.position import CardOrPosition, Position, as_stated, asked_card, known_figures
from yatzy_math.rules import EXTRA_BONUS, UPPER_BONUS, Rules, RulesLike
from yatzy_math.rules.rule_set import highest_subtotal, refuse_saved_rolls
from yatzy_math.solver import solve
from yatzy_math.space.arrays import LANES, Floats, Integers, aligned_zeros
from yatzy_math.space.memory import later_card, require_memory
from yatzy_math.space.states import States

_MOST_POSITIONS = 2**14  # in one call of the policy: few enough for its arrays to stay in the processor's cache


@dataclass(frozen=True)
class Evaluation:
    """What a policy brings. `evaluate` makes one.

    Attributes:
        rules: The rule set.
        card: The card or `Position` that play starts from.
        expected_score: The policy's expected final score.
        loss: Its regret: how far that falls short of the best play's.
        box_means: The mean that each box and bonus holds at the end, as in `Solution.box_statistics`.

    Example:
        >>> import yatzy_math as ym
        >>> def hasty(positions):  # takes the most points at once
        ...     return 32 + positions.points.argmax(axis=1)
        >>> position = ym.Position(open=["chance"], upper=63, total=200)
        >>> round(ym.evaluate(hasty, card=position).box_means["chance"], 2)
        17.5
    """

    rules: Rules
    card: Card | Position
    expected_score: float
    loss: float
    box_means: FrozenDict[str, float]


def evaluate(
    policy: Policy, rules: RulesLike | None = None, *, card: CardOrPosition = None, threads: int | None = None
) -> Evaluation:
    """Give a policy's expected final score, with no sampling, and its loss against the best play.

    The policy is asked about each position that it can reach, thousands at a time, and only from the calling thread.
    Its answer must depend on the position alone. To check that, it is asked again, and refused if it answers otherwise.

    Args:
        policy: A function from `Positions` to their moves, or to a probability for each move.
        rules: The rule set. By default, that of a `Card` that is given, or else `yatzy13`.
        card: A card, or a `Position` with its upper subtotal and total. By default, an empty card.
        threads: For solving the best play. By default, one for each core.

    Returns:
        An `Evaluation`.

    Example:
        >>> import yatzy_math as ym
        >>> def hasty(positions):  # takes the most points at once
        ...     return 32 + positions.points.argmax(axis=1)
        >>> position = ym.Position(open=["chance"], upper=63, total=200)
        >>> result = ym.evaluate(hasty, card=position)
        >>> round(result.expected_score, 2), round(result.loss, 2)
        (217.5, 5.83)
    """
    card = asked_card(card, rules)
    refuse_saved_rolls(card.rules, "the exact score of a policy")
    rules, states = card.rules, States(card)
    thread_count(threads)
    what = f"a policy in {rules.name}"
    require_memory(
        _lengths(states), f"evaluating {what}", remedy=lambda: later_card(card, lambda later: _lengths(States(later)))
    )
    player, best = PolicyPlayer(policy, states), solve(rules, threads=threads).value(card)
    check = ConsistencyCheck(player)
    ending_counts, subtotals = _propagate(check, what)
    check.finish()

    endings = states.space.endings
    gained = np.bincount(endings["box"], ending_counts * endings["points"], len(rules.boxes))
    means = {box: card.get(box, 0) + float(gained[at]) for at, box in enumerate(rules.boxes)}
    if rules.upper_bonus:
        means[UPPER_BONUS] = rules.upper_bonus * float(subtotals[rules.upper_threshold :].sum() / subtotals.sum())
    if rules.extra_bonus:
        means[EXTRA_BONUS] = card.extra_bonus + float((ending_counts * (endings["gain"] - endings["points"])).sum())
    in_no_box = card.total - sum(card.filled.values()) - card.upper_bonus - card.extra_bonus  # of a `Position`
    score = in_no_box + sum(means.values())
    loss = max(best - score, 0.0)  # rounding may pass the best
    return Evaluation(rules, as_stated(card), score, loss, FrozenDict(known_figures(card, means)))


def _lengths(states: States) -> list[int]:
    """A layer has a chance for each sheet and subtotal, and two indices for each that is reached."""
    return [3 * len(sheets) * (highest_subtotal(states.rules) + 1) for sheets in states.layers]


def _propagate(check: ConsistencyCheck, what: str) -> tuple[Floats, Floats]:
    """How often a game has each ending, on average, and the chance of each final upper subtotal."""
    states, endings = check.player.states, check.player.states.space.endings
    width, batch = highest_subtotal(states.rules) + 1, _MOST_POSITIONS // len(states.lattice.rolls)
    chances, ending_counts = np.zeros((len(states.layers[0]), width)), np.zeros(len(endings))
    chances[np.searchsorted(states.layers[0], states.root_sheet), states.root.upper_subtotal] = 1
    costs = [int(states.slot_counts(sheets).sum()) for sheets in states.layers[:-1]]
    with task(f"Evaluating {what}", sum(costs)) as advance:
        for layer, cost in enumerate(costs):
            next_sheets, (places, subtotals) = states.layers[layer + 1], np.nonzero(chances)
            later = np.zeros((len(next_sheets), width))
            for first in range(0, len(places), batch):
                place, upper = places[first : first + batch], subtotals[first : first + batch]
                sheets = states.layers[layer][place]
                ended = _play_turn(check, sheets, upper, chances[place, upper])
                ending_counts += ended.sum(axis=0)
                state, ending = np.nonzero(ended)
                next_place = np.searchsorted(next_sheets, sheets[state] | endings["fills"][ending])
                np.add.at(
                    later.ravel(), next_place * width + upper[state] + endings["rise"][ending], ended[state, ending]
                )
                advance(cost * len(place) / len(places))
            chances = later
    return ending_counts, chances.sum(axis=0)


def _play_turn(check: ConsistencyCheck, sheets: Integers, upper: Integers, chances: Floats) -> Floats:
    """By state and ending, the chance that a game comes to that state and ends its turn in that way."""
    states, first_ending = check.player.states, check.player.moves.first_ending
    keeps, cells = keep_arrays(states.lattice), aligned_zeros(LANES * first_ending)
    most = len(sheets) * len(states.lattice.rolls)
    ended = np.zeros((len(sheets), len(states.space.endings)))
    flow: NDArray[Any] = np.zeros((len(sheets), first_ending + ended.shape[1]))  # by state and outcome
    flow[:, 0] = chances  # a turn begins with the empty keep
    for rolls_left in reversed(range(states.rules.rolls)):
        owners, rolls, shares = np.empty(most, np.int64), np.empty(most, np.int64), np.empty(most)
        count = list_rolls(keeps, cells, flow, owners, rolls, shares)
        if not count:
            break
        owners = owners[:count]
        question = Question(sheets.take(owners), upper.take(owners), rolls[:count], rolls_left)
        answer = check.ask(question, shares[:count])
        places, weights = owners[:, None] * flow.shape[1] + answer.outcomes, shares[:count, None] * answer.chances
        flow = np.bincount(places.ravel(), weights.ravel(), flow.size).reshape(flow.shape)
        ended += flow[:, first_ending:]
    return ended
