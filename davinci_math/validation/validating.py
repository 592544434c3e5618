"""Running every check."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from davinci_math.analysis import analyze
from davinci_math.games import KenoGame
from davinci_math.games.spec import GameChoice, stated
from davinci_math.pay_table import PayTable, game_of, table_list
from davinci_math.validation.changes import Approved, Change
from davinci_math.validation.checks.claimed_figures import check_figures, unchecked
from davinci_math.validation.checks.claimed_return import check_return_claim
from davinci_math.validation.checks.pays import check_pays
from davinci_math.validation.checks.same_pick import Schedules
from davinci_math.validation.checks.unread import FileFindings
from davinci_math.validation.checks.within_limits import check_limits
from davinci_math.validation.findings import CODES, STATUSES, Finding, as_accepted, claim_cell, found
from davinci_math.validation.house_limits import Limits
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

    results: list[TableResult] = []
    changes: list[Change] = []
    files, schedules = FileFindings(), Schedules(listed)
    for table in tracked(listed, "Validating tables"):
        result, subject = _checked(table, game, limits, strict=strict)
        further = [*files.on(table), *(schedules.check(subject) if subject else ())]
        if comparison:
            own, findings = comparison.compare(table, subject)
            changes += own
            further += findings
        results.append(replace(result, findings=_settled([*result.findings, *further], answered)))

    others = [finding for table in (*listed, *approved) for finding in files.on_the_whole_file(table)]
    others += (finding for table in approved for finding in files.on(table) if finding.level == "warning")
    for own, findings in comparison.removed() if comparison else ():
        changes += own
        others += findings
    every = _settled(_each_once([*(finding for result in results for finding in result.findings), *others]), answered)
    return Validation(tuple(results), every, limits, tuple(approved), tuple(changes), bool(strict))


def _checked(table: PayTable, given: GameChoice, limits: Limits, *, strict: bool) -> tuple[TableResult, Subject | None]:
    """A table that cannot be played fails. A fault in the caller's options, or in the game's rule, is bad input."""
    try:
        game = game_of(table, given)
    except InputError as error:
        if table.game is None:
            raise
        return _unplayable(table, None, error), None
    if table.bonus_pays is not None and table.picks + sum(game.marked_groups) <= game.pool:
        game.spin_law(table)  # runs the rule, which the check of a second column would otherwise do
    try:
        subject = Subject(table, analyze(table, game=game))
    except InputError as error:
        return _unplayable(table, game, error), None

    tolerance = limits.exact["claim_tolerance"]
    judged = [] if table.claimed_return is None else [check_return_claim(subject, tolerance)]
    judged += check_figures(subject, table.source.claims if table.source else (), tolerance)
    findings = [finding for _, own in judged for finding in own]
    if table.claimed_return is None:
        code, demand = ("claim-missing", ", and --strict demands one") if strict else ("claim-not-checked", "")
        said = f"No return is claimed{demand}. The return is {percent(float(subject.analysis.total_return))}."
        findings.append(found(table, code, said))
    findings += (*check_limits(subject, limits), *check_pays(subject))
    return TableResult(table, game, subject.analysis, tuple(findings), tuple(claim for claim, _ in judged)), subject


def _unplayable(table: PayTable, game: KenoGame | None, error: InputError) -> TableResult:
    cause = str(error).removeprefix(f"{table.source}: ").removeprefix(f"{table.label}: ").rstrip(".")
    claims = [unchecked(claim) for claim in (table.source.claims if table.source else ())]
    if (claimed := table.claim_text) is not None:
        claims.insert(
            0, CheckedClaim(kind="total_return", claimed=claimed, outcome="not checked", cell=claim_cell(table))
        )
    finding = found(table, "table-unplayable", f"This table cannot be played: {cause}.")
    return TableResult(table, game, None, (finding,), tuple(claims))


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


def _each_once(findings: Iterable[Finding]) -> Iterable[Finding]:
    """What a file says once is listed once, however many tables it concerns."""
    return {(each.place, each.message) if each.about_the_file else id(each): each for each in findings}.values()


def _settled(findings: Iterable[Finding], answered: set[str]) -> tuple[Finding, ...]:
    """The findings with the caller's answers, the gravest first."""
    marked = (as_accepted(finding) if finding.code in answered else finding for finding in findings)
    return tuple(sorted(marked, key=lambda finding: STATUSES.index(finding.status)))
