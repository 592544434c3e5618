"""What a validation says of one table."""

from collections.abc import Sequence
from dataclasses import dataclass

from davinci_math.analysis import Analysis
from davinci_math.games import KenoGame
from davinci_math.pay_table import PayTable
from davinci_math.validation.findings import Finding, catch_count
from davinci_math.validation.precision import error_bound
from exact_odds.fraction import Exact


def figure_words(kind: str) -> str:
    """A kind of claim, in words."""
    return "standard deviation" if kind == "deviation" else kind.replace("_", " ")


@dataclass(frozen=True, kw_only=True)
class CheckedClaim:
    """A figure that is claimed for a table, beside the true one.

    Attributes:
        kind: `total_return`, or the kind of a `Claim`.
        claimed: The claim as printed.
        outcome: `matches`, `close` (within the claim tolerance), `wrong` or `not checked`.
        true_value: The true figure in the claim's own form: 326.44 for odds that are printed as `1 in 32.64`.
        true_text: The true figure as the claim should read.
        meaning: Where the figure has several meanings, the one that matched, or else the nearest.
        catches: The prize that the figure is of.
        cell: Where the claim stands.
    """

    kind: str
    claimed: str
    outcome: str
    true_value: Exact | float | None = None
    true_text: str | None = None
    meaning: str = ""
    catches: int | None = None
    cell: str | None = None

    @property
    def figure(self) -> str:
        """What is claimed, as in `hit frequency` or `odds of 4 catches`."""
        words = figure_words(self.kind)
        return words if self.catches is None else f"{words.removeprefix('prize ')} of {catch_count(self.catches)}"


@dataclass(frozen=True)
class TableResult:
    """One table of a validation.

    Attributes:
        table: The table.
        game: Its game; None if that is not settled.
        analysis: Its odds in that game; None if it cannot be played.
        findings: What was found about it, errors first.
        claims: Every figure that is claimed for it, the total return first.
    """

    table: PayTable
    game: KenoGame | None
    analysis: Analysis | None
    findings: tuple[Finding, ...]
    claims: tuple[CheckedClaim, ...]

    @property
    def status(self) -> str:
        """`error`, `warning`, or `ok` if no question is open."""
        return next((finding.status for finding in self.findings if finding.status in ("error", "warning")), "ok")

    @property
    def total_return(self) -> Exact | float | None:
        """The return to player (RTP). A jackpot counts at its meter."""
        return self.analysis.total_return if self.analysis else None

    @property
    def error_bound(self) -> float:
        """How far `total_return` may lie from the true return; 0 if it is exact."""
        return error_bound(self.total_return)

    @property
    def claim(self) -> str:
        """The outcome of the claimed total return: `matches`, `close`, `wrong` or `not checked`."""
        return "not checked" if self.table.claimed_return is None else self.claims[0].outcome

    @property
    def other_claims(self) -> tuple[CheckedClaim, ...]:
        """The claims beside the total return."""
        return self.claims if self.table.claimed_return is None else self.claims[1:]


def by_gravity(results: Sequence[TableResult]) -> list[int]:
    """The places of the results: those with errors, then those with warnings, then the rest."""
    return sorted(range(len(results)), key=lambda place: ("error", "warning", "ok").index(results[place].status))
