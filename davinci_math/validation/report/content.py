"""What a report says, whatever its format."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from textwrap import shorten
from typing import TYPE_CHECKING

from davinci_math.pay_table import PayTable
from davinci_math.validation.findings import LISTED_ELSEWHERE, Finding
from davinci_math.validation.report import grids
from davinci_math.validation.report.basis import basis_of
from davinci_math.validation.report.grids import Grid, Styled, grid, statements
from davinci_math.validation.report.pay_grid import pay_grids
from davinci_math.validation.report.section import NO_GAME, Section, level_text, section_of
from davinci_math.validation.result import by_gravity
from exact_odds.lazy import cached_property
from exact_odds.progress import tracked
from exact_odds.text import printable

if TYPE_CHECKING:
    from davinci_math.validation.outcome import Validation

AUDITED_TABLES = 100
"""So many tables get an audit sheet, however few get detail."""

_TONES = {"Passed": "ok", "Needs review": "warning", "Failed": "error"}
_PAGE_LINES, _LINE_LENGTH, _LINES_OF_A_ROW = 48, 110, 1.15  # page one, less its title block and headings


@dataclass(frozen=True)
class Content:
    """`entries` are the caller's part of the title block. `abridged` says which tables lack detail, if any do."""

    validation: Validation
    entries: Mapping[str, str]
    basis: Sequence[Grid]
    sections: Sequence[Section]
    abridged: str

    @property
    def tone(self) -> str:
        return _TONES[self.validation.outcome]

    @property
    def games(self) -> str:
        return "; ".join(dict.fromkeys(game.title for game in self.validation.games)) or NO_GAME

    @property
    def title_block(self) -> Grid:
        named = {"Game": self.games, **self.entries}
        return statements("", [(name, text) for name, text in named.items() if text or name != "Title"])

    @property
    def footer(self) -> str:
        """What every printed page says, so that none can be filed with another report."""
        version = self.entries["Version"] and f"version {self.entries['Version']}"
        parts = [(self.games, 90), (self.entries["Pay-table ID"], 30), (version, 30), (self.validation.outcome, 20)]
        return " · ".join(shorten(printable(text), width, placeholder="…") for text, width in parts if text)

    @cached_property
    def findings(self) -> list[Finding]:
        return [finding for finding in self.validation.findings if finding.code not in LISTED_ELSEWHERE]

    @cached_property
    def first_findings(self) -> list[Finding]:
        """The gravest findings, as many as page one has room for, and at least one."""
        room = _PAGE_LINES - _LINES_OF_A_ROW * len(self.pay_grids[0].rows) - len(self.validation.summary) / _LINE_LENGTH
        lines = accumulate(2.5 + len(finding.message) // _LINE_LENGTH for finding in self.findings)
        return self.findings[: max(sum(total <= room for total in lines), 1)]

    @property
    def further_findings(self) -> list[Finding]:
        return self.findings[len(self.first_findings) :]

    @cached_property
    def pay_grids(self) -> list[Grid]:
        return pay_grids(self.sections)

    @property
    def signature(self) -> Grid:
        """It repeats the verdict, since the last page may be all that the signer has in front of them."""
        blanks = [(name, "") for name in ("Name", "Organisation", "Date", "Signature")]
        return statements("Sign-off", [("Verdict", self.validation.verdict), *blanks])

    @property
    def claims(self) -> Grid:
        styles = {"Table": grids.PROSE, "Figure": grids.PROSE, "Claimed": grids.PRINTED, "True": grids.PRINTED}
        rows = [
            (self.named(result.table), c.figure, c.claimed, c.true_text, c.meaning or None, c.outcome, c.cell)
            for result in self.validation.results
            for c in result.claims
        ]
        return grid("Claims", styles | {"Meaning": grids.PROSE, "Outcome": grids.WORD, "Cell": grids.WORD}, rows)

    @property
    def changes(self) -> Grid:
        return grid(
            "Changes from the approved tables",
            {"Table": grids.PROSE, "Change": grids.PROSE, "Effect on the RTP": grids.EFFECT},
            [(self.named(change.table), change.description, change.effect) for change in self.validation.changes],
        )

    def named(self, table: PayTable) -> Styled:
        """A table's label, linked to its section."""
        return Styled(table.label, grids.PROSE, self._numbers.get(id(table)))

    @cached_property
    def _numbers(self) -> dict[int, int]:
        return {id(section.result.table): section.number for section in self.sections}


def content_of(validation: Validation, entries: Mapping[str, str], confidence: float, detail: int) -> Content:
    """Work out the figures of the report."""
    results = validation.results
    gravest = by_gravity(results)
    detailed, audited = set(gravest[:detail]), set(gravest[: max(detail, AUDITED_TABLES)])
    sections = [
        section_of(place + 1, results[place], confidence, detailed=place in detailed, audited=place in audited)
        for place in tracked(range(len(results)), "Working out the report")
    ]
    abridged = ""
    if len(detailed) < len(results):
        audits = f", and the calculation for {len(audited):,}" if len(audited) < len(results) else ""
        abridged = (
            f"Ranges of the RTP are given for {len(detailed):,} of the {len(results):,} tables{audits}, "
            "those with errors and warnings first. --detail all, or detail=None, gives them for every table."
        )
    return Content(validation, entries, basis_of(validation, level_text(confidence)), sections, abridged)
