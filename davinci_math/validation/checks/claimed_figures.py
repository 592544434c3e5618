"""Every figure that a file claims beside the total return.

A claim is right if the true figure, in one of its `meanings`, rounds to it. The figures of one column, such as the
odds of each prize, must share their meaning and their scale.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from davinci_math.source import Claim
from davinci_math.validation.checks.claimed_return import if_simulated
from davinci_math.validation.checks.meanings import ONE_IN, PERCENT, RETURNS, SHARE, TO_ONE, Scale, meanings, scales
from davinci_math.validation.findings import Finding, found
from davinci_math.validation.precision import Figure, error_bound, half_unit, rounds_to
from davinci_math.validation.result import CheckedClaim
from davinci_math.validation.subject import Subject
from davinci_math.wording import given_percent
from exact_odds.fraction import Exact
from exact_odds.lazy import cached_property

_CODES = {"wrong": "claim-wrong", "close": "claim-close", "not checked": "figure-not-checked"}
_SHOWN_DIGITS = 4


@dataclass(frozen=True)
class _Trial:
    """A claim beside the true figure, in one meaning and on one scale."""

    claim: Claim
    meaning: str
    scale: Scale
    figure: Figure | None

    @cached_property
    def printed(self) -> tuple[Fraction, int | None]:
        """The claim's number as it is printed, and the decimals that it is held to.

        No share is coarser than a whole percent. A bare number has lost its zeros, and is held to 0.01 point. An award
        is held to the cent, and a plain 0 means nothing at all.
        """
        claim = self.claim
        shift = 2 * (claim.form == "percent")
        number, places = claim.value * 10**shift, None if claim.places is None else claim.places - shift
        if places is None or (number, places) == (0, 0):
            return number, None
        if claim.kind in ("top_award", "largest_win"):
            places = max(places, 2)
        elif self.scale in (SHARE, PERCENT) or number < 100:
            places = max(places, 2 * (self.scale is SHARE) + 2 * claim.is_number)
        return number, places

    @cached_property
    def true(self) -> Figure:
        """The true figure on the claim's scale."""
        return math.nan if self.figure is None else self.scale.printed(self.figure)

    @cached_property
    def fits(self) -> bool:
        magnified = float(self.true) / float(self.figure) if error_bound(self.figure) and self.figure else 0
        return rounds_to(self.true, *self.printed, error_bound(self.figure) * abs(magnified))

    @property
    def distance(self) -> float:
        """How far the claim is from the true figure, as a ratio on a logarithmic scale."""
        true, claimed = float(self.true), float(self.printed[0])
        return abs(math.log(true / claimed)) if 0 < true * claimed < math.inf else math.inf

    @property
    def true_text(self) -> str:
        """The true figure with the claim's decimals, and with enough digits to be of use."""
        number, decimals = self.true, max(self.printed[1] or 0, 0)
        if number == math.inf:
            return "never"
        if float(number) % 1:
            decimals = max(decimals, _SHOWN_DIGITS - 1 - math.floor(math.log10(abs(float(number)))))
        return self.scale.pattern.format(f"{number if isinstance(number, float) else Exact(number):,.{decimals}f}")

    def checked(self, outcome: str) -> CheckedClaim:
        if self.figure is None:
            return unchecked(self.claim)
        value = self.figure if self.claim.form == "percent" else self.true
        true_value = value if isinstance(value, float) else Exact(value)
        claim = self.claim
        return CheckedClaim(
            kind=claim.kind,
            claimed=claim.text,
            outcome=outcome,
            true_value=true_value,
            true_text=self.true_text,
            meaning=self.meaning,
            catches=claim.catches,
            cell=claim.cell,
        )


def unchecked(claim: Claim) -> CheckedClaim:
    """A claim with no true figure beside it."""
    return CheckedClaim(
        kind=claim.kind, claimed=claim.text, outcome="not checked", catches=claim.catches, cell=claim.cell
    )


def check_figures(
    subject: Subject, claims: Sequence[Claim], tolerance: Fraction
) -> Iterator[tuple[CheckedClaim, list[Finding]]]:
    """Each claim with its outcome, and the finding on it if it has one. Those of a column stay together."""
    for column in _columns(claims):
        for trial, rivals in _in_one_meaning(subject, column):
            if trial.fits:
                yield trial.checked("matches"), []
                continue
            outcome, words = _failing(trial, rivals, tolerance)
            checked = trial.checked(outcome)
            said = f"The claim for the {checked.figure} is {trial.claim.text!r}, {words}"
            yield checked, [found(subject.table, _CODES[outcome], said, cell=checked.cell)]


def _columns(claims: Sequence[Claim]) -> Iterator[list[Claim]]:
    """The claims in groups that share a meaning: one for each prize, under one heading."""
    columns, seen = defaultdict(list), Counter[object]()
    for place, claim in enumerate(claims):
        heading = (claim.kind, claim.form, claim.heading, claim.column)
        seen[heading, claim.catches] += 1
        columns[place if claim.catches is None else (heading, seen[heading, claim.catches])].append(claim)
    yield from columns.values()


def _in_one_meaning(subject: Subject, column: list[Claim]) -> list[tuple[_Trial, list[_Trial]]]:
    """Each claim in the meaning that fits most of the column, or else comes nearest; and in those that it may have."""
    tried = []
    for figures in zip(*(meanings(subject, claim) for claim in column), strict=True):
        for scale in scales(column[0]):
            trials = [_Trial(claim, words, scale, true) for claim, (words, true) in zip(column, figures, strict=True)]
            if all(trial.fits for trial in trials):
                return [(trial, []) for trial in trials]
            tried.append(trials)
    best = min(tried, key=lambda trials: (-sum(each.fits for each in trials), sum(each.distance for each in trials)))
    if any(trial.fits for trial in best):
        return [(trial, [trial]) for trial in best]
    alike = [trials for trials in tried if trials[0].scale is best[0].scale]
    return [(trial, [trials[place] for trials in alike]) for place, trial in enumerate(best)]


def _failing(trial: _Trial, rivals: list[_Trial], tolerance: Fraction) -> tuple[str, str]:
    """The outcome of a claim that does not match, and the rest of its message."""
    claim, (number, places) = trial.claim, trial.printed
    known = [rival for rival in rivals if rival.figure is not None]
    texts = {rival.true_text: rival.meaning for rival in reversed(known)}
    true = ", or ".join(f"{text} {meaning}".strip() for text, meaning in reversed(texts.items()))
    if len(known) < len(rivals):
        other = f" The only figure known is {true}." if known else ""
        return "not checked", f"but for this table its true figure cannot be had.{other}"
    said = f"but the true figure is {true}"
    advice = ["Correct the claim, or the table."]
    if claim.kind in RETURNS and trial.scale in (SHARE, PERCENT):
        miss = (trial.true - number) / (100 if trial.scale is PERCENT else 1)
        if -tolerance <= miss <= tolerance:
            return "close", f"{said}, within the tolerance of {given_percent(tolerance)}."
        advice += if_simulated(float(miss))
    if trial.scale is TO_ONE and any(replace(rival, scale=ONE_IN).fits for rival in rivals):
        return "not checked", f'{said}. It is right only if "1 in" is meant.'
    if trial.scale is ONE_IN and places == 0 and number >= 1000:
        zeros = len(str(int(number))) - max(len(str(int(number)).rstrip("0")), 2)
        if any(rounds_to(rival.true, number, -zeros) for rival in rivals):
            return "not checked", f"{said}. It is right only if its last zeros are rounding."
    if 0 < trial.true - number < 2 * half_unit(places):
        advice.insert(0, "It may have been cut off instead of rounded.")
    return "wrong", " ".join([f"{said}.", *advice])
