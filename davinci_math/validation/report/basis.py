"""What a verdict rests on: the games, the limits, the checks and the files."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from davinci_math.games import KenoGame
from davinci_math.games.game import naming_of
from davinci_math.pay_table import PayTable
from davinci_math.validation.report.grids import Grid, statements
from exact_odds.version import __version__

if TYPE_CHECKING:
    from davinci_math.validation.outcome import Validation


class InputFile(NamedTuple):
    """A file that tables came from, with what the reader assumed and noticed."""

    file: str
    sha256: str | None
    assumptions: list[str]
    notices: list[str]


def inputs_of(tables: Iterable[PayTable]) -> list[InputFile]:
    """The files of the tables, each once."""
    sentences: dict[tuple[str, str | None], tuple[dict[str, None], dict[str, None]]] = {}
    for source in (table.source for table in tables if table.source):
        assumed, noticed = sentences.setdefault((source.file, source.sha256), ({}, {}))
        assumed.update(dict.fromkeys(source.assumptions))
        noticed.update(dict.fromkeys(source.notices))
    return [InputFile(*file, list(assumed), list(noticed)) for file, (assumed, noticed) in sentences.items()]


def game_name(game: KenoGame) -> str:
    """The game's title with its parameters, which tell it from its variants."""
    return f"{game.title} ({', '.join(f'{name} {text}' for name, text in naming_of(game).settings.items())})"


def basis_of(validation: Validation, level: str) -> list[Grid]:
    """The grids that say how the verdict was reached. `level` is the report's confidence."""
    scope = [
        ("Checked", "; ".join(validation.checked) or None),
        ("Not checked", "; ".join(validation.not_checked) or None),
        ("Accepted warnings", ", ".join(validation.accepted) or None),
        ("Strict", "each table must claim its RTP" if validation.strict else None),
    ]
    inputs = [*_inputs("File", validation.tables), *_inputs("Approved", validation.against)]
    return [
        *map(_game, validation.games),
        statements("Scope and limits", scope),
        statements("Input", [*inputs, ("Software", f"exact-odds {__version__}")]),
        statements("Terms", _terms(level).items()),
    ]


def _game(game: KenoGame) -> Grid:
    _, rules, origin = naming_of(game)
    code = [("Class", origin.class_name), ("File", origin.file), ("SHA-256", origin.sha256)] if origin else []
    return statements("Game", [("Played", game_name(game)), ("Rules", " ".join(rules.split())), *code])


def _inputs(heading: str, tables: Sequence[PayTable]) -> Iterator[tuple[str, str | None]]:
    for read in inputs_of(tables):
        yield heading, read.file
        yield "SHA-256", read.sha256
        yield from (("Assumed", sentence) for sentence in read.assumptions)
        yield from (("Noticed", sentence) for sentence in read.notices)
    if typed := sum(table.source is None for table in tables):
        yield heading, f"none, and so no SHA-256, for {typed:,} of {len(tables):,} tables"


def _terms(level: str) -> dict[str, str]:
    return {
        "Round": "One paid spin with all its free spins. Probabilities and odds are those of a paid spin.",
        "RTP": "The mean win of a round, per unit bet. Unless a table says otherwise, it is an exact fraction.",
        "Hit frequency": "The probability that a round wins anything.",
        "Standard deviation": "That of a round's win, in bets.",
        "Top award": "The highest pay or the jackpot, before multipliers. The largest win includes them.",
        "Volatility index": f"The standard deviation times the two-sided normal z for {level} confidence.",
        "Range of the RTP": f"The central {level} of the true distribution over so many rounds, not of a normal curve.",
    }
