"""What a pay table must keep to."""

from dataclasses import dataclass, fields

from davinci_math.amounts import Amount, amount, return_value
from davinci_math.wording import given_percent
from exact_odds.errors import InputError
from exact_odds.fraction import Exact
from exact_odds.frozen import FrozenDict
from exact_odds.inputs import shown
from exact_odds.lazy import cached_property


@dataclass(frozen=True, kw_only=True)
class Limits:
    """The limits of a validation. A figure that equals its limit keeps to it, and None means no limit.

    Args:
        min_return: The lowest return to player (RTP) allowed, as `0.85` or `"85%"`.
        max_return: The highest.
        max_odds: The top award may be as rare as 1 in this many paid spins.
        claim_tolerance: How far a claimed return may miss the true one, as a simulated claim does. With 0, the true
            return must round to the claim.

    Example:
        >>> import davinci_math as dv
        >>> dv.validate(dv.PayTable(4, "1,5,47"), limits=dv.Limits(min_return="92%")).findings[0].code
        'return-too-low'
    """

    min_return: Amount | None = None
    max_return: Amount | None = 1
    max_odds: Amount | None = None
    claim_tolerance: Amount = 0

    def __post_init__(self) -> None:
        if self.claim_tolerance is None:
            raise InputError("claim_tolerance must be a number, such as 0.001. With 0, every miss is an error.")
        exact = self.exact
        if exact["claim_tolerance"] >= 1:
            raise InputError(f"claim_tolerance is per unit bet, as in 0.001 or 0.1%, not {shown(self.claim_tolerance)}")
        if exact.get("max_odds", 1) < 1:
            raise InputError(f'max_odds is the N of "1 in N", so it is at least 1, not {shown(self.max_odds)}')
        if "max_return" in exact and exact.get("min_return", 0) > exact["max_return"]:
            low, high = given_percent(exact["min_return"]), given_percent(exact["max_return"])
            raise InputError(f"min_return ({low}) lies above max_return ({high}), so no table could pass")
        vars(self).update({name: exact[name] for name in exact if isinstance(getattr(self, name), str)})

    @cached_property
    def exact(self) -> FrozenDict[str, Exact]:
        """The limits that are set, as exact numbers: `0.001` is one thousandth."""
        return FrozenDict(
            (limit.name, (amount if limit.name == "max_odds" else return_value)(value, limit.name))
            for limit in fields(self)
            if (value := getattr(self, limit.name)) is not None
        )
