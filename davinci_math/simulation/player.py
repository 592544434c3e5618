"""The compiled loop that plays rounds. `exact_odds.compiling` says how to read it."""

from typing import Any

import numpy as np

from exact_odds.compiling import break_if, compiled, endless, loop, minimum, variable, when

_TOP_BIT = 1 << 63


class _Generator:
    """SFC64, the generator of `numpy.random.SFC64`."""

    def __init__(self, seed: Any) -> None:
        self._state = [variable(seed[at]) for at in range(4)]

    def bits(self) -> Any:
        """64 random bits."""
        a, b, c, counter = (word.get() for word in self._state)
        bits = a + b + counter
        for word, new in zip(
            self._state, (b ^ b >> 11, c + (c << 3), (c << 24 | c >> 40) + bits, counter + 1), strict=True
        ):
            word.set(new)
        return bits

    def below(self, bound: Any) -> Any:
        """A number below `bound`, each equally likely: Lemire's multiply-and-shift, with its rare rejection."""
        scaled = variable((self.bits() >> 32) * bound)
        with when(scaled & 0xFFFFFFFF < bound):
            for _ in endless():
                break_if(scaled & 0xFFFFFFFF >= (1 << 32) % bound)
                scaled.set((self.bits() >> 32) * bound)
        return scaled >> 32


def _draw(balls: Any, drawn: Any, start: Any, steps: Any, wheel: Any, further: Any, random: _Generator) -> Any:
    """Play one spin: turn the wheel, and draw by a partial shuffle. Gives the spin's place in the machine's tables."""
    codes, taken, owed = variable(start), variable(0), variable(drawn)
    with when(wheel.size > 0):
        bits = random.bits()
        for stop in wheel:
            codes += steps[1] * (bits ^ _TOP_BIT >= stop ^ _TOP_BIT)  # flipped, they compare as if unsigned
    for _ in endless():
        for _ in endless():
            chosen = taken + random.below(balls.size - taken)
            ball = balls[chosen]
            balls[chosen], balls[taken] = balls[taken], ball
            codes += ball
            taken += 1
            break_if(taken >= owed)
        place = codes + steps[2] * (balls[0] == 1) + steps[3] * (ball == 1)
        owed.set(drawn + further[place])
        break_if(taken >= owed)
    return place


@compiled
def _play(
    sums: Any,
    rounds: int,
    seed: Any,
    balls: Any,
    drawn: int,
    cap: int,
    steps: Any,
    wheel: Any,
    further: Any,
    prizes: Any,
    awards: Any,
    returns: Any,
    most_return: float,
    counts: Any,
) -> None:
    random, totals = _Generator(seed), [variable(0.0) for _ in range(4)]
    for _ in loop(rounds):
        place = _draw(balls, drawn, 0, steps, wheel, further, random)
        counts[0, prizes[place]] += 1
        won, owed, played = variable(returns[prizes[place]]), variable(awards[place]), variable(0)
        has_bonus = owed > 0
        for _ in endless():
            break_if((played >= owed) | (played >= cap))
            place = _draw(balls, drawn, steps[0], steps, wheel, further, random)
            counts[1, prizes[place]] += 1
            won += returns[prizes[place]]
            owed += awards[place]
            played += 1
        paid = minimum(won, most_return)
        for total, term in zip(totals, (paid * paid, paid > 0, has_bonus, won - paid), strict=True):
            total += term
    for at, total in enumerate(totals):
        sums[at] = total


def play(*arguments: Any) -> list[float]:
    """Play rounds, adding each spin to `counts[free spin, prize]`. `_play` lists the arguments, `Machine` the tables.

    Gives the sum of the squared returns of the rounds, the rounds that won, those that had a bonus, and the return that
    was cut off rounds above `most_return`.
    """
    sums = np.zeros(4)
    _play(sums, *arguments)
    return sums.tolist()
