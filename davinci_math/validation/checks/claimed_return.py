"""The claimed return to player (RTP), and the cause of a wrong one."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from davinci_math.analysis import Analysis
from davinci_math.games import SpotKeno
from davinci_math.pay_table import PayTable
from davinci_math.validation.findings import Finding, claim_cell, found
from davinci_math.validation.precision import Figure, half_unit
from davinci_math.validation.result import CheckedClaim
from davinci_math.validation.subject import Subject
from davinci_math.validation.typos import typos
from davinci_math.wording import given_percent, percent, points
from exact_odds.fraction import Exact

_MOST_LISTED = 8
_NEAR_MISS = Fraction(1, 1000)
_SPOT = SpotKeno()


def check_return_claim(subject: Subject, tolerance: Fraction) -> tuple[CheckedClaim, list[Finding]]:
    """The claim beside the return that it matches, or else the nearest."""
    table, claim, name = subject.table, subject.table.claimed_return, subject.matching_return
    assert claim is not None
    matches = name is not None
    if name is None:
        name = min(subject.returns, key=lambda name: abs(float(subject.returns[name]) - float(claim)))
    true = subject.returns[name]
    checked = CheckedClaim(
        kind="total_return",
        claimed=str(table.claim_text),
        outcome="matches" if matches else "close" if tolerance and -tolerance <= true - claim <= tolerance else "wrong",
        true_value=true if isinstance(true, float | Exact) else Exact(true),
        true_text=_beside_claim(table, true),
        meaning=name,
        cell=claim_cell(table),
    )
    if matches:
        said = f"The claim of {checked.claimed} is the return {name}, {checked.true_text}."
        return checked, [found(table, "remark", said, cell=checked.cell)] if name else []

    miss = float(true) - float(claim)
    returns = ", and ".join(f"{_beside_claim(table, value)} {name}".strip() for name, value in subject.returns.items())
    side = "higher" if miss > 0 else "lower"
    said = f"The claim is {checked.claimed}, but the return is {returns}: {points(miss)} {side}"
    if checked.outcome == "close":
        said += f", within the tolerance of {given_percent(tolerance)}."
        return checked, [found(table, "claim-close", said, cell=checked.cell)]
    cause, correction = _cause(subject)
    said = " ".join([f"{said}.", cause, *_on_precision(table, miss), *if_simulated(miss)])
    return checked, [found(table, "claim-wrong", said, cell=checked.cell, correction=correction)]


def if_simulated(miss: float) -> Iterator[str]:
    """The advice on a return that is nearly right."""
    if round(abs(miss), 12) <= float(_NEAR_MISS):
        yield f"If the claim comes from a simulation, allow for it with --claim-tolerance {given_percent(_NEAR_MISS)}."


def _beside_claim(table: PayTable, value: Figure) -> str:
    """A return with enough digits to show whether it is the claim."""
    decimals = max(4, (table.claim_places or 0) - 1)
    return percent(float(value) if decimals == 4 else value, decimals)


def _cause(subject: Subject) -> tuple[str, PayTable | None]:
    """What would explain the wrong claim, and the table that was meant if just one typo does."""
    for words, figure in _mistaken_figures(subject):
        if subject.rounds_to_claim(figure):
            return f"The claim equals {words}. Correct the claim, or the table.", None
    fitting = typos(subject)
    if not fitting:
        return "No single typo explains it. Check the game, the bet and the pays, or correct the claim.", None
    if len(fitting) == 1:
        return f"Just one typo would explain it: {fitting[0].words}. Ask the table's author.", fitting[0].meant
    listed = "; ".join(typo.words for typo in fitting[:_MOST_LISTED])
    more = f"; and {len(fitting) - _MOST_LISTED:,} more" * (len(fitting) > _MOST_LISTED)
    return f"Any of {len(fitting):,} typos would explain it: {listed}{more}. Ask the table's author.", None


def _mistaken_figures(subject: Subject) -> Iterator[tuple[str, Figure]]:
    """Other figures that an author may take for the return."""
    table, analysis = subject.table, subject.analysis
    total = float(analysis.total_return)
    if analysis.bonus_probability:
        yield "the base return, which leaves out the free spins", analysis.base_return
    yield "the house edge", 1 - total
    yield "the return at twice the bet, as if an add-on's price belonged to it", total / 2
    yield "100 times the return, as if a percent sign were lost", total * 100
    if (table.claim_places or 0) > 4:
        yield "a hundredth of the return, as if a percent sign were added", total / 100
    if table.jackpot and analysis.jackpot:
        yield "the return at today's meter, which does not last", analysis.total_return
        yield "the return without the jackpot", analysis.jackpot.fixed_return
    if subject.is_default_game and table.bonus_pays is None:
        yield "the return in keno without a bonus, which --game spot plays", Analysis(table, _SPOT).total_return
    others: dict[str, dict[str, Any]] = {}
    if table.win_cap is not None:
        others["without the win cap"] = {"max_win": None, "max_round_win": None}
    if not subject.sums_over_spins:
        others["with the cap on each spin and not on the round"] = {"max_win": table.win_cap, "max_round_win": None}
    if table.bonus_pays is not None and not subject.game.spin_law(table).from_bonus_pays:
        others["without the bonus pays"] = {"bonus_pays": None}
    for words, changes in others.items():
        for value in subject.with_table(table.replace(**changes)).returns.values():
            yield f"the return {words}", value


def _on_precision(table: PayTable, miss: float) -> Iterator[str]:
    """A claim that is right to fewer digits than it is held to."""
    claim, places = table.claimed_return, table.claim_places
    if claim is None or places is None:
        return
    if shown := [digits for digits in range(2, places) if (claim * 10**digits).denominator == 1]:
        if abs(miss) <= half_unit(shown[0]):
            meant = percent(claim, shown[0] - 2)
            yield f'A bare number is held to 0.01 point. If fewer digits are meant, write "{meant}".'
    elif 0 < miss < 2 * half_unit(places):
        yield "The claim may have been cut off instead of rounded."
