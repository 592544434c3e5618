"""What a claimed figure may mean. Each meaning is one that a lottery, a PAR sheet or a published analysis prints."""

import math
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from statistics import NormalDist
from typing import NamedTuple

from davinci_math.analysis import Analysis
from davinci_math.distributions.approximate import Approximate
from davinci_math.pay_table import PayColumn
from davinci_math.source import Claim
from davinci_math.validation.checks.top_award import highest_pay, really_paid
from davinci_math.validation.precision import Figure
from davinci_math.validation.subject import AT_THE_METER, AT_THE_SEED, Subject, returns_by_catches

Meaning = tuple[str, Figure | None]
"""A meaning in words, and the true figure. None is a figure that cannot be had."""


class Scale(NamedTuple):
    """A way to print a figure: the number printed for it, and the text around that number."""

    printed: Callable[[Figure], Figure]
    pattern: str


AMOUNT = Scale(lambda figure: figure, "{}")
SHARE = Scale(lambda figure: figure, "{}")
PERCENT = Scale(lambda figure: 100 * figure, "{}%")
ONE_IN = Scale(lambda chance: 1 / chance if chance else math.inf, "1 in {}")
TO_ONE = Scale(lambda chance: 1 / chance - 1 if chance else math.inf, "{} to 1")

RETURNS = ("base_return", "bonus_return", "house_edge", "prize_return")
_ODDS = ("overall_odds", "top_award_odds", "prize_odds", "largest_win_odds", "rounds_per_top_award")
_CHANCES = ("hit_frequency", "bonus_probability")
_TABULATED_Z = {Fraction(9, 10): (1.645, 1.65), Fraction(95, 100): (1.96,), Fraction(99, 100): (2.576, 2.58)}
_USUAL_CONFIDENCE = (Fraction(9, 10), Fraction(95, 100))


def scales(claim: Claim) -> tuple[Scale, ...]:
    """The scales on which the claim may be printed, the likeliest first. Only a bare number has several."""
    if claim.form != "bare":
        return ({"percent": PERCENT, "1 in": ONE_IN, "to 1": TO_ONE}[claim.form],)
    if claim.kind in _ODDS:
        return (ONE_IN, SHARE) if "odds" in claim.heading.lower() else (ONE_IN, SHARE, PERCENT)
    if claim.kind in _CHANCES:
        return PERCENT, SHARE, ONE_IN
    return (PERCENT, SHARE) if claim.kind in RETURNS else (AMOUNT,)


def meanings(subject: Subject, claim: Claim) -> Iterator[Meaning]:
    """The true figure in each of its meanings, the likeliest first. Odds are given as chances."""
    table, analysis = subject.table, subject.analysis
    match claim.kind:
        case "prize_odds" | "prize_return" if claim.catches is None:
            yield "", None
        case "house_edge":
            yield from ((name, _rest(value, analysis)) for name, value in subject.returns.items())
        case "hit_frequency" | "overall_odds":
            yield from _hit_frequencies(analysis)
        case "prize_odds":
            yield from _prize_chances(analysis, claim)
        case "combinations":
            yield from _combinations(subject, claim.catches)
        case "bonus_probability":
            yield "", analysis.bonus_probability
        case "top_award_odds":
            yield "per paid spin" * bool(analysis.bonus_probability), highest_pay(subject).chance
            yield "for the highest pay of a paid spin" * bool(table.bonus_pays), _chance(analysis.top_award_odds)
            yield "for the largest win", _chance(analysis.largest_win_odds)
        case "largest_win_odds" | "rounds_per_top_award":
            yield "", _chance(getattr(analysis, claim.kind))
        case _:
            for meter, at_that_meter in _meters(subject):
                yield from ((joined(words, meter), figure) for words, figure in _by_the_wins(at_that_meter, claim))


def _meters(subject: Subject) -> Iterator[tuple[str, Subject]]:
    """A figure that depends on a jackpot's size is that at the seed, or at the meter that the table states."""
    jackpot = subject.table.jackpot
    if jackpot and jackpot.seed is not None:
        at_the_seed = replace(jackpot, meter=jackpot.seed)
        yield AT_THE_SEED, subject.with_table(subject.table.replace(jackpot=at_the_seed))
    yield AT_THE_METER if jackpot else "", subject


def _by_the_wins(subject: Subject, claim: Claim) -> Iterator[Meaning]:
    analysis = subject.analysis
    match claim.kind:
        case "base_return" | "bonus_return" | "mean_bonus_win" | "largest_win":
            yield "", getattr(analysis, claim.kind)
        case "variance":
            yield "", analysis.return_variance
        case "deviation":
            yield "", analysis.return_std
        case "volatility_index":
            for level in [claim.confidence] if claim.confidence else _USUAL_CONFIDENCE:
                words = f"at {float(level) * 100:g}% confidence"
                yield words, NormalDist().inv_cdf((1 + float(level)) / 2) * analysis.return_std
                yield from ((f"{words} (z = {z})", z * analysis.return_std) for z in _TABULATED_Z.get(level, ()))
        case "top_award":
            yield "", really_paid(subject).amount
            yield "as the largest win", analysis.largest_win
        case "prize_return":
            yield from _prize_returns(subject, claim)
        case _:  # the pool or the draw, which a table that version 1.1 stored holds as a claim
            yield "", Fraction(getattr(subject.game, claim.kind))


def _hit_frequencies(analysis: Analysis) -> Iterator[Meaning]:
    yield "per round" * bool(analysis.bonus_probability), analysis.hit_frequency
    if analysis.bonus_probability:
        yield "per paid spin", analysis.base_win.sf(0)
    elif analysis.table.bonus_pays is not None:
        yield "without the second column", sum(_chance_of(analysis, catches) for catches in analysis.table.pays)


def _prize_chances(analysis: Analysis, claim: Claim) -> Iterator[Meaning]:
    catches, has_two_columns = claim.catches or 0, analysis.table.bonus_pays is not None
    if analysis.bonus_probability:
        in_free_spins = has_two_columns and claim.column is not None
        yield "per free spin" if in_free_spins else "per paid spin", _chance_of(analysis, catches, free=in_free_spins)
        return
    if claim.column is None or not has_two_columns:
        yield "", _chance_of(analysis, catches)
    if has_two_columns:
        yield "for the second column", _chance_of(analysis, catches, "bonus_pays")
        if claim.column is None:
            yield "for the first column", _chance_of(analysis, catches, "pays")


def _chance_of(analysis: Analysis, catches: int, column: PayColumn | None = None, *, free: bool = False) -> Fraction:
    spin = analysis.game.spin_law(analysis.table, free_spin=free)
    results = spin.results.items()
    weights = (weight for result, weight in results if result.catches == catches and column in (None, result.column))
    return Fraction(sum(weights), spin.total)


def _prize_returns(subject: Subject, claim: Claim) -> Iterator[Meaning]:
    """What a number of catches adds to the return. Under a cap on the round, no part of it belongs to one pay."""
    analysis, catches = subject.analysis, claim.catches or 0
    paid = returns_by_catches(analysis, free_spin=False, column=claim.column)[catches]
    yield "per paid spin" * bool(analysis.bonus_probability), paid
    if analysis.bonus_probability:
        free = returns_by_catches(analysis, free_spin=True, column=claim.column)[catches]
        yield (
            "per round",
            float(paid) + float(free) * float(analysis.mean_free_spins) if subject.sums_over_spins else None,
        )


def _combinations(subject: Subject, catches: int | None) -> Iterator[Meaning]:
    """Either the tickets that catch so many of one draw, or the draws that catch so many of one ticket."""
    table, pool, drawn = subject.table, subject.game.pool, subject.game.drawn

    def count(catches: int, chosen: int, given: int) -> int:
        return math.comb(given, catches) * math.comb(pool - given, chosen - catches) if catches <= chosen else 0

    for noun, chosen, given in (("tickets", table.picks, drawn), ("draws", drawn, table.picks)):
        if (total := math.comb(pool, chosen)) > sys.float_info.max:
            continue
        if catches is None:
            yield f"all {noun}", Fraction(total)
            yield f"winning {noun}", Fraction(sum(count(c, chosen, given) for c in table.paying_catches["pays"]))
        else:
            yield f"of {total:,} {noun}", Fraction(count(catches, chosen, given))


def _chance(odds: Figure) -> Fraction:
    return Fraction(0) if odds == math.inf else 1 / Fraction(odds)


def _rest(total: Figure, analysis: Analysis) -> Figure:
    """What is left of the bet, with the return's error bound if it has one."""
    return Approximate(1 - total, analysis.return_error_bound, "") if isinstance(total, float) else 1 - total


def joined(*phrases: str) -> str:
    """The phrases that are not empty, with commas."""
    return ", ".join(filter(None, phrases))
