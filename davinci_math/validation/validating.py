"""Running every check."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from davinci_math.analysis import Analysis, analyze
from davinci_math.games import KenoGame
from davinci_math.games.spec import GameChoice, stated
from davinci_math.pay_table import PayTable, game_of, table_list
from davinci_math.validation.changes import Approved, Change
from davinci_math.validation.checks.claimed_figures import check_figures, unchecked
from davinci_math.validation.checks.claimed_return import check_return_claim
from davinci_math.validation.checks.pays import check_pays
from davinci_math.validation.checks.schedules import check_schedules
from davinci_math.validation.checks.unread import FileFindings
from davinci_math.validation.checks.within_limits import check_limits
from davinci_math.validation.findings import CODES, STATUSES, Finding, claim_cell, found
from davinci_math.validation.limits import Limits
from davinci_math.validation.outcome import Validation
from davinci_math.validation.result import CheckedClaim, TableResult
from davinci_math.validation.subject import Subject
from davinci_math.wording import percent
from exact_odds.errors import InputError
from exact_odds.inputs import one_of, shown
from exact_odds.progress import tracked

Tables = PayTable | Iterable[PayTable] | Mapping[Any, PayTable]


def validate(
    tables: Tables,
    *,
    game: GameChoice = None,
    limits: Limits | None = None,
    against: Tables | None = None,
    accept: str | Iterable[str] = (),
    strict: bool = False,
) -> Validation:
    """Check pay tables, each as its own game, and all that their files say of them.

    Args:
        tables: One table, several, or a schedule.
        game: A game or its name, for the tables that leave theirs open. A table that states another one fails.
        limits: The limits on the return to player (RTP) and the top award, and the tolerance for simulated claims.
        against: Approved tables to compare with.
        accept: The codes of warnings that a person has answered. The verdict records them.
        strict: Whether each table must also claim a return.

    Returns:
        The verdict with its findings. It is true only if it is "Passed".

    Example:
        >>> import davinci_math as dv
        >>> dv.validate(dv.PayTable(4, "1,5,55", claimed_return="94.85%")).outcome
        'Passed'
        >>> bool(dv.validate(dv.PayTable(4, "1,5,55", claimed_return="94.85%"), game="caveman"))
        False
    """
    game, listed, answered = stated(game), _some(tables, "to validate"), _warning_codes(accept)
    if not isinstance(limits, Limits | None):
        raise InputError(f"limits must be a Limits, such as Limits(min_return=0.85), not {shown(limits)}")
    limits = limits or Limits()
    approved = [] if against is None else _some(against, "to compare against")
    comparison = Approved(approved, listed, game) if approved else None

    checks, files = [_Check(table) for table in listed], FileFindings()
    changes: list[Change] = []
    for check in tracked(checks, "Validating tables"):
        check.run(game, limits, strict=strict)
        check.findings += files.on(check.table)
        if comparison:
            own, findings = comparison.compare(check.table, check.subject)
            changes += own
            check.findings += findings
    findings_of = {check.subject: check.findings for check in checks if check.subject}
    for subject, finding in check_schedules(list(findings_of)):
        findings_of[subject].append(finding)

    others = [finding for table in (*listed, *approved) for finding in files.on_the_whole_file(table)]
    others += (finding for table in approved for finding in files.on(table) if finding.level == "warning")
    for own, findings in comparison.removed() if comparison else ():
        changes += own
        others += findings

    every = {id(finding): finding for check in checks for finding in check.findings} | {id(f): f for f in others}
    final = {key: replace(f, accepted=True) if f.code in answered else f for key, f in every.items()}
    results = tuple(check.result(_by_gravity(final[id(f)] for f in check.findings)) for check in checks)
    return Validation(results, _by_gravity(final.values()), limits, tuple(approved), tuple(changes), bool(strict))


@dataclass
class _Check:
    """One table on its way through the checks. It gets no subject if it cannot be played."""

    table: PayTable
    game: KenoGame | None = None
    subject: Subject | None = None
    findings: list[Finding] = field(default_factory=list)
    claims: list[CheckedClaim] = field(default_factory=list)

    def run(self, given: GameChoice, limits: Limits, *, strict: bool) -> None:
        table, tolerance = self.table, limits.exact["claim_tolerance"]
        figures = table.source.claims if table.source else ()
        if (analysis := self._played(given)) is None:
            return
        self.subject = subject = Subject(table, analysis)

        judged = [] if table.claimed_return is None else [check_return_claim(subject, tolerance)]
        for claim, findings in (*judged, *check_figures(subject, figures, tolerance)):
            self.claims.append(claim)
            self.findings += findings
        if table.claimed_return is None:
            code, demand = ("claim-missing", ", and --strict demands one") if strict else ("claim-not-checked", "")
            said = f"No return is claimed{demand}. The return is {percent(float(analysis.total_return))}."
            self.findings.append(found(table, code, said))
        self.findings += (*check_limits(subject, limits), *check_pays(subject))

    def result(self, findings: tuple[Finding, ...]) -> TableResult:
        analysis = self.subject.analysis if self.subject else None
        return TableResult(self.table, self.game, analysis, findings, tuple(self.claims))

    def _played(self, given: GameChoice) -> Analysis | None:
        """A table that cannot be played fails. A fault in the caller's options, or in the game's rule, is bad input."""
        table = self.table
        try:
            self.game = game_of(table, given)
        except InputError as error:
            if table.game is None:
                raise
            self._refuse(error)
            return None
        if table.bonus_pays is not None and table.picks + sum(self.game.marked_groups) <= self.game.pool:
            self.game.spin_law(table)  # runs the rule, which the check of a second column would otherwise do
        try:
            return analyze(table, game=self.game)
        except InputError as error:
            self._refuse(error)
            return None

    def _refuse(self, error: InputError) -> None:
        table = self.table
        cause = str(error).removeprefix(f"{table.source}: ").removeprefix(f"{table.label}: ").rstrip(".")
        self.findings.append(found(table, "table-unplayable", f"This table cannot be played: {cause}."))
        if table.claim_text is not None:
            claimed, cell = table.claim_text, claim_cell(table)
            self.claims.append(CheckedClaim(kind="total_return", claimed=claimed, outcome="not checked", cell=cell))
        self.claims += map(unchecked, table.source.claims if table.source else ())


def _some(tables: Tables, purpose: str) -> list[PayTable]:
    if isinstance(tables, str) or hasattr(tables, "__fspath__") or hasattr(tables, "columns"):
        raise InputError(f"expected pay tables {purpose}. Read a file or a DataFrame with read_pay_tables first.")
    if not (listed := table_list(tables)):
        raise InputError(f"there are no pay tables {purpose}")
    return listed


def _warning_codes(accept: str | Iterable[str]) -> set[str]:
    codes = [accept] if isinstance(accept, str) or not isinstance(accept, Iterable) else list(accept)
    warnings = [code for code, level in CODES.items() if level == "warning"]
    for code in codes:
        if isinstance(code, str) and CODES.get(code, "warning") != "warning":
            raise InputError(f"{code} is no warning, and only a warning can be accepted: {', '.join(warnings)}")
    return {one_of(code, warnings, "warning to accept") for code in codes}


def _by_gravity(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    return tuple(sorted(findings, key=lambda finding: STATUSES.index(finding.status)))
