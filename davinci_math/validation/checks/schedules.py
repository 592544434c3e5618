"""The checks that compare the tables of one file."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import pairwise

from davinci_math.validation.findings import Finding, found
from davinci_math.validation.precision import error_bound
from davinci_math.validation.subject import Subject, terms
from davinci_math.wording import money, percent

About = tuple[Subject, Finding]

_BONUS_NAME = re.compile(
    r"(free.?(spin|game)s?|(bonus|feature)(.?(spin|game|round)s?)?|bull.?s?.?eye)(.?pay(s|outs|.?tables?))?",
    re.IGNORECASE,
)


def check_schedules(subjects: Sequence[Subject]) -> Iterator[About]:
    """Each finding, with the subject that it is about. A schedule is a file's tables of one game and name."""
    for rivals in _grouped(subjects, _file_game_and_picks):
        yield from _bonus_tables(rivals)
        for bets in _grouped(rivals, _name_or_sheet):
            for first, second in pairwise(sorted(bets, key=lambda subject: subject.table.bet)):
                yield from (_repeated if first.table.bet == second.table.bet else _falls_with_bet)(first, second)


def _file_game_and_picks(subject: Subject) -> Hashable:
    source = subject.table.source
    return source and source.file, id(subject.game), subject.table.picks


def _name_or_sheet(subject: Subject) -> str:
    source = subject.table.source
    return subject.table.name or (source and source.sheet) or ""


def _grouped(subjects: Iterable[Subject], key: Callable[[Subject], Hashable]) -> list[list[Subject]]:
    """The groups of more than one."""
    groups = defaultdict(list)
    for subject in subjects:
        groups[key(subject)].append(subject)
    return [group for group in groups.values() if len(group) > 1]


def _bonus_tables(rivals: list[Subject]) -> Iterator[About]:
    """Tables that were judged as games of their own, but whose name says that they are another's bonus."""
    named = [subject for subject in rivals if _BONUS_NAME.fullmatch(_name_or_sheet(subject))]
    for subject in named if len(named) < len(rivals) else ():
        said = (
            f"{_name_or_sheet(subject)!r} was judged as a game of its own. If these are the bonus pays of another "
            'table, both returns are wrong: put them beside its pays, in a column "Bonus pays". If not, rename it.'
        )
        yield subject, found(subject.table, "text-unread", said)


def _repeated(first: Subject, second: Subject) -> Iterator[About]:
    if first.table.source and second.matching_return is None and terms(first.table) != terms(second.table):
        said = (
            f"An earlier table ({first.table.source}) has the same game, name, pick and bet, but pays otherwise. "
            "Is a heading wrong?"
        )
        yield second, found(second.table, "remark", said)


def _falls_with_bet(low: Subject, high: Subject) -> Iterator[About]:
    before, after = low.analysis.total_return, high.analysis.total_return
    if float(after) + error_bound(after) + error_bound(before) < float(before):
        said = (
            f"The return falls as the bet rises: {percent(before)} at a bet of {money(low.table.bet)}, "
            f"but {percent(after)} at {money(high.table.bet)}."
        )
        yield high, found(high.table, "remark", said)
