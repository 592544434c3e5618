"""A solved game: values and advice."""

from dataclasses import dataclass

from exact_odds.threads import thread_count
from yatzy_math.advice import Move, Position, rank_moves
from yatzy_math.card import Card, CardLike
from yatzy_math.dice import DiceLike
from yatzy_math.means import Means
from yatzy_math.rules import DEFAULT_RULES, Rules, RulesLike, load_rules
from yatzy_math.states import States


def solve(rules: RulesLike = DEFAULT_RULES, *, threads: int | None = None, cache: bool = True) -> "Solution":
    """Solve a rule set for the highest expected score. `cache=False` neither reads nor writes the disk cache."""
    rules = load_rules(rules)
    thread_count(threads)
    return Solution(rules, Means(States(Card(rules=rules)), threads=threads, cache=cache), threads)


@dataclass(frozen=True, eq=False, repr=False)
class Solution:
    """The play with the highest expected score, from any card. `solve` makes one."""

    rules: Rules
    _means: Means
    _threads: int | None

    @property
    def expected_score(self) -> float:
        """The expected final score of a whole game."""
        return self.value()

    def value(self, card: CardLike = None) -> float:
        """The expected final score before the card's next turn, with the card's own points."""
        card = Card(card, rules=self.rules)
        return card.total + float(self._means.at(*self._means.states.locate(card)))

    def advise(self, card: CardLike, dice: DiceLike, *, rolls_left: int = 2) -> list[Move]:
        """Every legal move, best first. A move's `value` is the expected final score."""
        position = Position.of(Card(card, rules=self.rules), dice, rolls_left)
        means = self._means
        return rank_moves(means.states, position, lambda after: after.totals + means.at(after.sheets, after.slots))

    def __repr__(self) -> str:
        return f"<Solution of {self.rules.name}: expected score {self.expected_score:.10f}>"
