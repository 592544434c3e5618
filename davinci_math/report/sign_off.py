"""What a report is given. It reads a validation's parts through these protocols, so imports point one way."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from davinci_math.games import KenoGame
from davinci_math.pay_table import PayTable
from exact_odds.fraction import Exact


class Finding(Protocol):
    @property
    def table(self) -> PayTable: ...
    @property
    def code(self) -> str: ...
    @property
    def level(self) -> str: ...
    @property
    def place(self) -> str: ...
    @property
    def message(self) -> str: ...


class Result(Protocol):
    @property
    def table(self) -> PayTable: ...
    @property
    def total_return(self) -> Exact | None: ...
    @property
    def findings(self) -> Sequence[Finding]: ...
    @property
    def status(self) -> str: ...
    @property
    def claim(self) -> str: ...


class Change(Protocol):
    @property
    def table(self) -> PayTable: ...
    @property
    def description(self) -> str: ...
    @property
    def effect(self) -> Exact | None: ...


@dataclass(frozen=True, kw_only=True)
class SignOff:
    """A validation, with its verdict and its limits in words. `tone` is `error`, `warning` or `ok`."""

    tone: str
    headline: str
    counts: str
    game: KenoGame
    limits: Mapping[str, str]
    results: Sequence[Result]
    findings: Sequence[Finding]
    against: Sequence[PayTable]
    changes: Sequence[Change]

    @property
    def tables(self) -> list[PayTable]:
        return [result.table for result in self.results]


class Input(NamedTuple):
    """A file that tables came from, with what the reader assumed and skipped."""

    file: str
    sha256: str | None
    assumptions: list[str]
    notices: list[str]


def inputs_of(tables: Iterable[PayTable]) -> list[Input]:
    """The files of the tables, each once."""
    sentences: dict[tuple[str, str | None], tuple[dict[str, None], dict[str, None]]] = {}
    for source in (table.source for table in tables if table.source):
        assumed, skipped = sentences.setdefault((source.file, source.sha256), ({}, {}))
        assumed.update(dict.fromkeys(source.assumptions))
        skipped.update(dict.fromkeys(source.notices))
    return [Input(*file, list(assumed), list(skipped)) for file, (assumed, skipped) in sentences.items()]


def by_gravity(results: Sequence[Result]) -> list[int]:
    """The places of the results: those with errors, then those with warnings, then the rest."""
    return sorted(range(len(results)), key=lambda place: ("error", "warning", "ok").index(results[place].status))
