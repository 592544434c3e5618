"""The verdict of a validation."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from davinci_math.distributions.approximate import bound_text
from davinci_math.games import KenoGame
from davinci_math.games.field_text import default_of, settable
from davinci_math.games.game import naming_of
from davinci_math.pay_table import PayTable
from davinci_math.validation.changes import Change
from davinci_math.validation.findings import LISTED_ELSEWHERE, Finding, counted
from davinci_math.validation.house_limits import Limits
from davinci_math.validation.report import write_report
from davinci_math.validation.result import TableResult, by_gravity, figure_words
from davinci_math.validation.rows import COLUMNS, ROWS, change_row, claim_row, finding_row, table_row
from davinci_math.wording import given_percent, money, percent
from exact_odds.frames import frame
from exact_odds.html_table import html_table
from exact_odds.inputs import one_of
from exact_odds.lazy import cached_property

if TYPE_CHECKING:
    import pandas as pd

_CLAIM_COUNTS = {"matches": "matching", "close": "within tolerance", "wrong": "wrong", "not checked": "not checked"}
_MOST_SHOWN = 20


@dataclass(frozen=True, repr=False)
class Validation:
    """What `validate` found. It is true only if its outcome is "Passed".

    Attributes:
        results: An item for each table, in their order.
        findings: Errors, then open warnings, then accepted ones, then notes.
        limits: The limits that were applied.
        against: The approved tables.
        changes: The differences from them.
        strict: Whether each table had to claim a return.
        left_out: The parts of the input that the caller chose not to validate, in phrases.

    Example:
        >>> import davinci_math as dv
        >>> dv.validate(dv.PayTable(4, "1,5,55", claimed_return="94.85%")).verdict
        'Passed. Da Vinci Diamonds Keno: 1 table, 0 errors, 0 warnings. Claims: 1 matching.'
    """

    results: tuple[TableResult, ...]
    findings: tuple[Finding, ...]
    limits: Limits
    against: tuple[PayTable, ...]
    changes: tuple[Change, ...]
    strict: bool
    left_out: tuple[str, ...] = ()

    write_report = write_report

    @property
    def outcome(self) -> str:
        """`Failed` on an error, `Needs review` on a warning that is not accepted, and else `Passed`."""
        statuses = {finding.status for finding in self.findings}
        return "Failed" if "error" in statuses else "Needs review" if "warning" in statuses else "Passed"

    @property
    def passed(self) -> bool:
        """Whether every figure is true, and no question is open."""
        return self.outcome == "Passed"

    @property
    def passed_strictly(self) -> bool:
        """Whether it passed, and each table claims a return."""
        return self.passed and all(table.claimed_return is not None for table in self.tables)

    @property
    def tables(self) -> tuple[PayTable, ...]:
        """The tables that were validated."""
        return tuple(result.table for result in self.results)

    @property
    def games(self) -> tuple[KenoGame, ...]:
        """The tables' games, each once."""
        every = {id(result.game): result.game for result in self.results if result.game}.values()
        return tuple(dict.fromkeys(every))

    @property
    def game(self) -> KenoGame | None:
        """The game of all tables; None if there are several, or none is settled."""
        return self.games[0] if len(self.games) == 1 else None

    @property
    def accepted(self) -> tuple[str, ...]:
        """The codes of the warnings that were accepted."""
        return tuple(dict.fromkeys(finding.code for finding in self.findings if finding.accepted))

    @property
    def exact(self) -> bool:
        """Whether every return is an exact fraction. One under a cap on a round with free spins is not."""
        return not any(isinstance(result.total_return, float) for result in self.results)

    @property
    def verdict(self) -> str:
        """The outcome, and then the `summary`."""
        return f"{self.outcome}. {self.summary}"

    @cached_property
    def summary(self) -> str:
        """The games, the counts of findings and claims, and all that qualifies the outcome."""
        statuses = Counter(finding.status for finding in self.findings)
        claims = Counter(claim.outcome for result in self.results for claim in result.claims)
        listed = ", ".join(
            f"{claims[outcome]:,} {words}" for outcome, words in _CLAIM_COUNTS.items() if claims[outcome]
        )
        sentences = [
            f"{'; '.join(map(_game_words, self.games)) or 'Game not settled'}: {counted(len(self.results), 'table')}, "
            f"{counted(statuses['error'], 'error')}, {counted(statuses['warning'], 'warning')}.",
            f"Claims: {listed or 'none'}.",
        ]
        meanings = {result.claims[0].meaning: None for result in self.results if result.claim != "not checked"}
        if jackpot_returns := " or ".join(filter(None, meanings)):
            sentences.append(f"With a jackpot, the claim is held against the return {jackpot_returns}.")
        if accepted := Counter(finding.code for finding in self.findings if finding.accepted):
            sentences.append(f"Accepted: {', '.join(f'{code} ({count:,})' for code, count in accepted.items())}.")
        if self.against:
            sentences.append(f"{counted(len(self.changes), 'change')} from the approved tables.")
        if gaps := self._gaps:
            sentences.append(f"Not checked: {'; '.join(gaps)}.")
        if bounds := [result.error_bound for result in self.results if isinstance(result.total_return, float)]:
            returns = "1 return is" if len(bounds) == 1 else f"{len(bounds):,} returns are"
            sentences.append(f"{returns} not exact, but right to within {bound_text(max(bounds))}.")
        origins = dict.fromkeys(naming_of(game).origin for game in self.games)
        return " ".join([*sentences, *(f"The game is not built in: {origin}." for origin in origins if origin)])

    @property
    def checked(self) -> tuple[str, ...]:
        """All that was checked, in phrases."""
        claims = (claim for result in self.results for claim in result.claims if claim.outcome != "not checked")
        kinds, limits = Counter(claim.kind for claim in claims), self.limits.exact
        phrases = [f"{figure_words(kind)} ({counted(count, 'claim')})" for kind, count in kinds.items()]
        for option, words in (("min_return", "at least"), ("max_return", "at most")):
            if option in limits:
                phrases.append(f"a return of {words} {given_percent(limits[option])}")
        if "max_odds" in limits:
            phrases.append(f"a top award no rarer than 1 in {money(limits['max_odds'])}")
        if limits["claim_tolerance"]:
            phrases.append(f"claimed returns to within {given_percent(limits['claim_tolerance'])}")
        phrases.append("the order of the pays")
        if self.against:
            phrases.append(f"changes from {counted(len(self.against), 'approved table')}")
        return tuple(phrases)

    @property
    def not_checked(self) -> tuple[str, ...]:
        """All that was not, in phrases: what the input holds, and then what nobody asked for."""
        unset = {"min_return": "a lowest return", "max_return": "a highest return", "max_odds": "a rarest top award"}
        return (
            *self._gaps,
            *(f"{words}, as no limit is set" for option, words in unset.items() if option not in self.limits.exact),
            *([] if self.against else ["changes, as no approved tables are given"]),
            "that the real game follows the rules used here",
        )

    def to_frame(self, *, by: str = "table", fractions: bool = False) -> pd.DataFrame:
        """The validation as a DataFrame.

        Args:
            by: What a row is: a `table`, `finding`, `change` or `claim`.
            fractions: Whether exact figures stay so, instead of becoming floats.

        Returns:
            A frame with the columns of `davinci-math validate --format csv`.

        Example:
            >>> import davinci_math as dv
            >>> dv.validate(dv.PayTable(4, "1,5,550")).to_frame(by="finding").code.tolist()
            ['return-too-high', 'claim-not-checked']
        """
        rows = self.rows(by=by)
        return frame(rows, fractions=fractions, columns=tuple(rows[0]) if rows else COLUMNS[by])

    def rows(self, *, by: str = "table") -> list[dict[str, Any]]:
        """`to_frame` as exact records.

        Args:
            by: What a row is: a `table`, `finding`, `change` or `claim`.

        Returns:
            A dict for each row.

        Example:
            >>> import davinci_math as dv
            >>> dv.validate(dv.PayTable(4, "1,5,55")).rows()[0]["status"]
            'ok'
        """
        if one_of(by, ROWS, "grouping") == "table":
            return list(map(table_row, self.results))
        if by == "claim":
            return [claim_row(result.table, claim) for result in self.results for claim in result.claims]
        return list(map(change_row, self.changes) if by == "change" else map(finding_row, self.findings))

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"<Validation: {self.verdict}>"

    def _repr_html_(self) -> str:
        results = [self.results[place] for place in by_gravity(self.results)]
        tables = [
            (
                each.table.label,
                each.analysis and percent(each.analysis.total_return),
                each.table.claim_text,
                each.status,
            )
            for each in results[:_MOST_SHOWN]
        ]
        findings = [(f.status, f.code, f.about, f.message) for f in self.findings if f.code not in LISTED_ELSEWHERE]
        caption = self.verdict
        if max(len(results), len(findings)) > _MOST_SHOWN:
            caption += f"\nThe gravest {_MOST_SHOWN} are shown. to_frame() gives all."
        html = html_table(caption, ("Table", "RTP", "Claimed", "Status"), tables)
        if findings:
            html += html_table("Findings", ("Level", "Code", "About", "Finding"), findings[:_MOST_SHOWN])
        return html

    @property
    def _gaps(self) -> list[str]:
        """What the input holds or lacks that was not checked."""
        codes = Counter(finding.code for finding in self.findings)
        counts = {
            ("table", "{} that cannot be played"): sum(result.analysis is None for result in self.results),
            ("table", "the return of {}, as none is claimed"): codes["claim-not-checked"] + codes["claim-missing"],
            ("figure", "{}"): codes["figure-not-checked"],
            ("piece", "{} of text not understood"): codes["text-unread"],
            ("title", "{}"): codes["title"],
            ("column", "{} skipped"): codes["cells-skipped"],
        }
        return [
            *(words.format(counted(count, noun)) for (noun, words), count in counts.items() if count),
            *self.left_out,
        ]


def _game_words(game: KenoGame) -> str:
    """A game's title, with the settings that are not its defaults."""
    changed = {name for name, field in settable(type(game)).items() if getattr(game, name) != default_of(field)}
    settings = [
        f"{name} {text}" for name, text in naming_of(game).settings.items() if name.replace(" ", "_") in changed
    ]
    return f"{game.title} ({', '.join(settings)})" if settings else game.title
