"""The return and the top award against their limits."""

from collections.abc import Iterator
from fractions import Fraction

from davinci_math.distributions.approximate import bound_text
from davinci_math.games import BullsEye, MultiplierKeno
from davinci_math.games.field_text import flag_of
from davinci_math.validation.checks.top_award import really_paid
from davinci_math.validation.findings import Finding, found
from davinci_math.validation.house_limits import Limits
from davinci_math.validation.precision import Figure, error_bound, exceeds
from davinci_math.validation.subject import AT_THE_METER, AT_THE_SEED, Subject
from davinci_math.wording import given_percent, money, one_in, percent, percent_apart
from exact_odds.fraction import Exact

_LAST_DIGIT = 1e-6  # of a return as it is usually shown
_RETURN_LIMITS = (("max_return", max, "return-too-high", "above"), ("min_return", min, "return-too-low", "below"))


def check_limits(subject: Subject, limits: Limits) -> Iterator[Finding]:
    """A return that is known only within a range keeps to a limit if the whole range does."""
    table = subject.table
    for option, extreme, code, side in _RETURN_LIMITS:
        if (limit := limits.exact.get(option)) is None:
            continue
        name = extreme(subject.returns, key=subject.returns.__getitem__)
        total = subject.returns[name]
        breaks = {
            exceeds(end, limit) if side == "above" else exceeds(limit, end) for end in _range(subject, name, side)
        }
        if breaks == {True}:
            near = abs(float(total) - float(limit)) < _LAST_DIGIT
            figure = percent_apart(Fraction(total), limit) if near else percent(float(total))
            said = f"The return is {f'{figure} {name}'.strip()}, {side} the limit of"
            remedy = f"Check the game, the bet and the pays, or give another {flag_of(option)}."
            remedy += _why_too_high(subject) if side == "above" else ""
            yield found(table, code, f"{said} {given_percent(limit)}. {remedy}")
        elif True in breaks:
            cause = f"it is known only to within {bound_text(error_bound(total))}. Move a pay, or the limit"
            if name == AT_THE_METER:
                cause = f"it is {percent(total)} at the meter, and less after a win. Give the jackpot's seed"
            elif table.jackpot and table.jackpot.contribution and side == "above":
                cause = f"it is {percent(total)} at the seed, and under a cap the long-run return is not known"
            said = f"The return may lie {side} the limit of {given_percent(limit)}: {cause}."
            yield found(table, "figure-not-checked", said)

    if (limit := limits.exact.get("max_odds")) is not None and 0 < (top := really_paid(subject)).chance < 1 / limit:
        said = (
            f"The top award of {money(top.amount)} has odds of {one_in(Exact(1 / top.chance))}, rarer than the "
            f"limit of 1 in {money(limit)}. Pay it for fewer catches, or give another --max-odds."
        )
        yield found(table, "top-award-too-rare", said, cell=top.cell)


def _why_too_high(subject: Subject) -> str:
    if isinstance(subject.game, MultiplierKeno | BullsEye):
        return " The add-on's price belongs to the bet: --add-on-price 1 doubles it."
    return " For keno without a bonus, give --game spot." if subject.is_default_game else ""


def _range(subject: Subject, name: str, side: str) -> tuple[Figure, ...]:
    """The ends of the range in which the lowest or the highest return lies.

    A jackpot without a seed may fall to anything below its meter. One under a cap adds at most its contribution.
    """
    low = high = subject.returns[name]
    jackpot = subject.table.jackpot
    if name == AT_THE_METER and (figures := subject.analysis.jackpot):
        low = figures.fixed_return
    elif jackpot and jackpot.contribution and side == "above" and name == AT_THE_SEED:
        high = high + jackpot.contribution / subject.table.bet
    if error_bound(low):
        bound = Fraction(error_bound(low))
        return Fraction(low) - bound, Fraction(high) + bound
    return (low,) if low is high else (low, high)
