"""A progressive jackpot, as a pay table holds it."""

from collections.abc import Iterable
from dataclasses import dataclass

from davinci_math.amounts import Amount, amount, amount_literal
from davinci_math.counting.spin_law import MAX_PICKS
from exact_odds.errors import InputError
from exact_odds.fraction import Exact
from exact_odds.inputs import shown, whole_number


@dataclass(frozen=True, init=False, repr=False)
class Jackpot:
    """A progressive: certain catches win the whole meter, in free spins too. No multiplier touches it.

    Args:
        catches: The numbers of catches that win it. The table has no pay for them.
        meter: What it pays today, in the table's money.
        seed: What the meter starts from after a win.
        contribution: What each bet adds to the meter, in the table's money.

    Example:
        >>> import davinci_math as dv
        >>> table = dv.PayTable(6, {3: 1, 4: 2, 5: 70}, jackpot=dv.Jackpot(catches=[6], meter=2500))
        >>> round(dv.analyze(table, game="spot").jackpot.break_even_meter, 2)
        4623.87
    """

    catches: tuple[int, ...]
    meter: Exact
    seed: Exact | None
    contribution: Exact | None

    def __init__(
        self,
        catches: Iterable[int],
        meter: Amount,
        *,
        seed: Amount | None = None,
        contribution: Amount | None = None,
    ) -> None:
        listed = list(catches) if isinstance(catches, Iterable) and not isinstance(catches, str | bytes) else []
        if not listed:
            raise InputError(f"a jackpot's catches must be a list such as [8], not {shown(catches)}")
        vars(self).update(
            catches=tuple(sorted({whole_number(catch, "a jackpot's catch", 0, MAX_PICKS) for catch in listed})),
            meter=amount(meter, "the jackpot's meter"),
            seed=None if seed is None else amount(seed, "the jackpot's seed"),
            contribution=None if contribution is None else amount(contribution, "the jackpot's contribution"),
        )

    def __repr__(self) -> str:
        amounts = {"meter": self.meter, "seed": self.seed, "contribution": self.contribution}
        given = "".join(f", {name}={amount_literal(value)}" for name, value in amounts.items() if value is not None)
        return f"Jackpot(catches={list(self.catches)}{given})"
