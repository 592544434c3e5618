"""The checks that compare the tables of one schedule."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import pairwise
from statistics import median

from davinci_math.percentages import percent, points
from davinci_math.validation.entry import Entry
from davinci_math.validation.findings import Finding, found
from davinci_math.validation.tenfold import check_tenfold
from davinci_math.wording import money

About = tuple[Entry, Finding]

_SPREADS = 5
_FEWEST_PICKS, _ENOUGH_PICKS = 3, 5
_LEAST_DISTANCE, _LEAST_DISTANCE_AMONG_FEW = 0.004, 0.02
_LARGEST_ALLOWANCE = 0.02


def check_schedules(entries: Sequence[Entry]) -> Iterator[About]:
    """Each finding, with the entry that it is about."""
    for schedule in _grouped(entries, _schedule_key):
        single: list[Entry] = []
        for same in _grouped(schedule, lambda entry: (entry.table.picks, entry.table.bet)):
            if all(entry.table.pays == same[0].table.pays for entry in same):
                single.append(same[0])
            yield from _repeats(same)
        other_bet: dict[Entry, Entry] = {}
        next_pick: dict[Entry, Entry] = {}
        for bets in _grouped(single, lambda entry: entry.table.picks):
            bets.sort(key=lambda entry: entry.table.bet)
            other_bet |= zip(bets, bets[1:2] + bets[:-1], strict=False)
            yield from _falls_with_bet(bets)
        for picks in _grouped(single, lambda entry: entry.table.bet):
            next_pick |= pairwise(sorted(picks, key=lambda entry: entry.table.picks))
            yield from _stands_out(picks)
        for entry in schedule:
            yield from ((entry, one) for one in check_tenfold(entry, next_pick.get(entry), other_bet.get(entry)))


def _schedule_key(entry: Entry) -> Hashable:
    """A schedule is the tables of one name; those without a name go by their sheet."""
    source = entry.table.source
    return entry.table.name or (source and (source.file, source.sheet))


def _grouped(entries: Iterable[Entry], key: Callable[[Entry], Hashable]) -> Iterable[list[Entry]]:
    groups = defaultdict(list)
    for entry in entries:
        groups[key(entry)].append(entry)
    return groups.values()


def _repeats(same: list[Entry]) -> Iterator[About]:
    first = same[0].table
    where = f" ({first.source})" if first.source else ""
    for entry in same[1:]:
        pays = "the same pays." if entry.table.pays == first.pays else "other pays. Is a heading wrong?"
        message = f"An earlier table{where} has the same name, pick and bet, and {pays}"
        yield entry, found(entry.table, "table-repeated", message)


def _falls_with_bet(bets: list[Entry]) -> Iterator[About]:
    for low, high in pairwise(bets):
        # Rounding to floats keeps the order, so only a tie needs the fractions.
        if (high.total, high.analysis.total_return) < (low.total, low.analysis.total_return):
            message = (
                f"The return falls as the bet rises: {percent(low.total)} at a bet of {money(low.table.bet)}, "
                f"but {percent(high.total)} at {money(high.table.bet)}."
            )
            yield high, found(high.table, "return-falls-with-bet", message)


def _stands_out(picks: list[Entry]) -> Iterator[About]:
    """Returns far from the median, measured by the median distance from it, which one stray pick does not move."""
    if len(picks) < _FEWEST_PICKS:
        return
    middle = median(entry.total for entry in picks)
    least = _LEAST_DISTANCE if len(picks) >= _ENOUGH_PICKS else _LEAST_DISTANCE_AMONG_FEW
    usual = max(_SPREADS * median(abs(entry.total - middle) for entry in picks), least)
    for entry in picks:
        # With few picks, whole pays cannot come closer than the return of one more bet on the rarest catch.
        finest = min((entry.by_catch[catches].per_pay for catches in entry.pays), default=0)
        if abs(entry.total - middle) > usual + min(finest, _LARGEST_ALLOWANCE):
            message = (
                f"The return of {percent(entry.total)} stands out: it is {points(entry.total - middle)} "
                f"{'above' if entry.total > middle else 'below'} the schedule's median of {percent(middle)}."
            )
            yield entry, found(entry.table, "return-stands-out", message)
