"""The checks that compare a table with the others of its file, game and pick."""

import re
from collections.abc import Iterator, Sequence

from davinci_math.pay_table import PayTable
from davinci_math.validation.findings import Finding, found
from davinci_math.validation.subject import Subject, terms

_BONUS_NAME = re.compile(
    r"(free.?(spin|game)s?|(bonus|feature)(.?(spin|game|round)s?)?|bull.?s?.?eye)(.?pay(s|outs|.?tables?))?",
    re.IGNORECASE,
)


class Schedules:
    """A schedule is a file's tables of one game and name. It has one table for each pick and bet."""

    def __init__(self, tables: Sequence[PayTable]) -> None:
        self._base_games = {_file_and_picks(table) for table in tables if not _BONUS_NAME.fullmatch(_name(table))}
        self._first: dict[object, Subject] = {}

    def check(self, subject: Subject) -> Iterator[Finding]:
        table, name = subject.table, _name(subject.table)
        if _BONUS_NAME.fullmatch(name) and table.bonus_pays is None and _file_and_picks(table) in self._base_games:
            said = (
                f"{name!r} was judged as a game of its own. If these are the bonus pays of another table, both "
                'returns are wrong: put them beside its pays, in a column "Bonus pays". If not, rename it.'
            )
            yield found(table, "text-unread", said)
        earlier = self._first.setdefault((_file_and_picks(table), id(subject.game), name, table.bet), subject)
        if earlier.table.source and subject.matching_return is None and terms(earlier.table) != terms(table):
            said = (
                f"An earlier table ({earlier.table.source}) has the same game, name, pick and bet, but pays otherwise."
            )
            yield found(table, "remark", f"{said} Is a heading wrong?")


def _file_and_picks(table: PayTable) -> tuple[str | None, int]:
    return table.source.file if table.source else None, table.picks


def _name(table: PayTable) -> str:
    return table.name or (table.source and table.source.sheet) or ""
