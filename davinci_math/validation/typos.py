"""Every single typo that would make a wrong claim true.

A typo is one mistake in one number, two neighbouring pays in each other's place, a column shifted by one
catch, or a heading that is out by one pick. Some fit by chance, above all under a claim with few digits.
"""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from functools import cache, lru_cache, partial
from itertools import pairwise
from typing import Any, NamedTuple

from davinci_math.analysis.rates import float_cap
from davinci_math.pay_table import PayColumn, PayTable
from davinci_math.validation.findings import catch_count, pay_cell, pay_noun
from davinci_math.validation.precision import error_bound, half_unit
from davinci_math.validation.subject import Subject, with_pay
from exact_odds.errors import InputError
from exact_odds.fraction import Exact, amount_text

_DIGITS = "0123456789"
_LONGEST = 29  # so that what was meant is an amount
_FLOAT_ERROR = 1e-12


class Typo(NamedTuple):
    """A typo in words, and the way to the table as it was meant. `digits` counts those of the number meant."""

    words: str
    mend: Callable[[], PayTable]
    digits: int = 0


def typos(subject: Subject) -> list[Typo]:
    """The typos that would explain the table's wrong claim. Pays tend to be round, so the roundest come first."""
    fitting = {typo.words: typo for name in subject.returns for typo in _Search(subject, name)}
    return sorted(fitting.values(), key=lambda typo: typo.digits)


@lru_cache(maxsize=1 << 12)
def retypings(typed: str) -> list[str]:
    """What may have been meant by a number, by rising value.

    One digit was wrong, added or dropped, two were swapped, or the decimal mark is out by one or two places.
    """
    if "/" in typed:
        return []
    meant = {f"{Decimal(f'{typed}e{power}'):f}" for power in (-2, -1, 1, 2) if "." in typed or power < 0}
    for place in range(len(typed) + 1):
        before, rest = typed[:place], typed[place:]
        meant |= {before + digit + rest for digit in _DIGITS}
        if rest[:1].isdigit():
            meant |= {before + digit + rest[1:] for digit in [*_DIGITS, ""]}
    meant |= set(_swaps(typed))
    plain = {text.rstrip("0").rstrip(".") if "." in text else text for text in meant}
    numbers = (text for text in plain - {typed} if text.startswith("0.") or text[:1] not in "0.")
    return sorted((text for text in numbers if len(text) <= _LONGEST), key=float)


def _swaps(typed: str) -> Iterator[str]:
    """The number with two neighbouring digits swapped."""
    for first, second in pairwise(place for place, digit in enumerate(typed) if digit != "."):
        digits = list(typed)
        digits[first], digits[second] = typed[second], typed[first]
        yield "".join(digits)


class _Search:
    """The typos under which one of the subject's returns rounds to the claim."""

    def __init__(self, subject: Subject, name: str) -> None:
        self.subject, self.table, self.name = subject, subject.table, name
        assert self.table.claimed_return is not None
        self.total, claim = float(subject.returns[name]), float(self.table.claimed_return)
        places = self.table.claim_places
        reach = float(half_unit(places and max(places, 2))) + error_bound(subject.returns[name]) + _FLOAT_ERROR
        self.low, self.high = claim - reach, claim + reach

    def __iter__(self) -> Iterator[Typo]:
        for column in self.subject.columns:
            for catches in self.subject.columns[column]:
                yield from self._in_a_pay(column, catches)
            yield from self._in_the_order(column)
        yield from self._in_the_heading()
        yield from self._in_the_jackpot()
        yield from self._in_the_claim()

    def _in_a_pay(self, column: PayColumn, catches: int) -> Iterator[Typo]:
        def by_rates(pay: str) -> float:
            return self.total + self.subject.gain(column, catches, float(pay))

        typed, mend = (
            amount_text(self.table.pay_columns[column][catches]),
            partial(with_pay, self.table, column, catches),
        )
        if self.subject.sums_over_spins:
            fitting = self._fitting(retypings(typed), by_rates)
        else:  # each return is slow to find, so only those pays are tried that could move it far enough
            rises = self.total < self.low
            far = [
                pay for pay in retypings(typed) if (by_rates(pay) >= self.low if rises else by_rates(pay) <= self.high)
            ]
            fitting = self._fitting(far, lambda pay: self._return_of(mend(pay)))
        for meant in fitting:
            cell = _in_cell(pay_cell(self.table, catches, column))
            yield _retyped(typed, meant, f"the {pay_noun(column)} for {catch_count(catches)}{cell}", mend)

    def _in_the_jackpot(self) -> Iterator[Typo]:
        if (jackpot := self.table.jackpot) is None:
            return

        def mend(field: str, amount: Any) -> PayTable:
            return self.table.replace(jackpot=replace(jackpot, **{field: amount}))

        def mended_return(field: str, amount: str) -> float:
            return self._return_of(mend(field, amount))

        for field in ["meter"] if jackpot.seed is None else ["seed", "contribution"]:
            if (amount := getattr(jackpot, field)) is not None:
                typed = amount_text(amount)
                for meant in self._fitting(retypings(typed), partial(mended_return, field)):
                    yield _retyped(typed, meant, f"the jackpot's {field}", partial(mend, field))

    def _in_the_claim(self) -> Iterator[Typo]:
        table = self.table
        if table.claimed_return is None or table.claim_places is None or not 3 <= table.claim_places <= 12:
            return  # with fewer digits most wrong claims are one digit from the truth, and with more nobody typed it
        typed, meant = str(table.claim_text), f"{self.total:.{table.claim_places - 2}%}"
        one_digit = len(typed) == len(meant) and sum(a != b for a, b in zip(typed, meant, strict=True)) == 1
        if one_digit or meant[:-1] in _swaps(typed[:-1]):
            words = f"{typed} typed for {meant} as the claim itself"
            yield Typo(words, partial(table.replace, claimed_return=meant), len(meant))

    def _in_the_order(self, column: PayColumn) -> Iterator[Typo]:
        paying, noun, picks = list(self.subject.columns[column]), pay_noun(column), self.table.picks
        for low, high in pairwise(paying):
            words = f"the {noun}s for {low} and {high} catches have changed places"
            yield from self._if_moved(words, picks, {column: {low: high, high: low}})
        for shift, words in ((1, "low"), (-1, "high")):
            moves = {column: {catches: catches + shift for catches in paying}}
            yield from self._if_moved(f"every {noun} stands one catch too {words}", picks, moves)

    def _in_the_heading(self) -> Iterator[Typo]:
        for shift in (-1, 1):
            picks = self.table.picks + shift
            words = f"the heading says pick {self.table.picks}, but the pays are those of pick {picks}"
            yield from self._if_moved(words, picks, {})
            # A pay list ends at the heading's picks, so its catches move with them.
            moves = {column: {c: c + shift for c in pays} for column, pays in self.subject.columns.items()}
            yield from self._if_moved(words, picks, moves, jackpot_shift=shift)

    def _if_moved(
        self, words: str, picks: int, moves: Mapping[PayColumn, Mapping[int, int]], jackpot_shift: int = 0
    ) -> Iterator[Typo]:
        """The typo, if the claim is true for these picks with the pays at other catches."""
        table, subject = self.table, self.subject

        def moved(columns: Mapping[PayColumn, Mapping[int, Any]]) -> dict[Any, dict[int, Any]]:
            return {
                column: {moves.get(column, {}).get(catches, catches): pay for catches, pay in pays.items()}
                for column, pays in columns.items()
            }

        def mend() -> PayTable:
            jackpot = table.jackpot and replace(
                table.jackpot, catches=tuple(c + jackpot_shift for c in table.jackpot.catches)
            )
            return table.replace(picks=picks, jackpot=jackpot, **moved(table.pay_columns))

        columns = moved(subject.columns)
        if not all(0 <= catches <= picks for pays in columns.values() for catches in pays):
            return
        with suppress(InputError):  # the game cannot play the table so
            total = math.inf if table.jackpot else self._sum_over_spins(picks, columns)
            if total >= self.low and (table.jackpot or not subject.sums_over_spins):
                total = self._return_of(mend())
            if self.low <= total <= self.high:
                yield Typo(words, mend)

    def _sum_over_spins(self, picks: int, columns: Mapping[PayColumn, Mapping[int, float]]) -> float:
        """The return of these pays; under a cap on a round with free spins, only a bound above it."""
        bet, cap = self.table.bet, float_cap(self.table)
        by_column = self.subject.rates.by_column(_without_pays(picks, bet), columns).items()
        wins = (
            rate.mean_win(columns[name].get(c, 0), cap) for name, rates in by_column for c, rate in enumerate(rates)
        )
        return sum(wins) / float(bet)

    def _fitting(self, amounts: list[str], return_with: Callable[[str], float]) -> Iterator[str]:
        """The amounts under which the claim is true. The return never falls as an amount rises, so bisection serves."""
        return_with = cache(return_with)
        for amount in amounts[bisect_left(amounts, self.low, key=return_with) :]:
            if return_with(amount) > self.high:
                return
            yield amount

    def _return_of(self, table: PayTable) -> float:
        return float(self.subject.with_table(table).returns.get(self.name, math.inf))


@lru_cache(maxsize=256)
def _without_pays(picks: int, bet: Exact) -> PayTable:
    return PayTable(picks, {}, bet=bet)


def _retyped(typed: str, meant: str, what: str, mend: Callable[[str], PayTable]) -> Typo:
    return Typo(f"{typed} typed for {meant} as {what}", partial(mend, meant), len(meant.replace(".", "").strip("0")))


def _in_cell(cell: str | None) -> str:
    if not cell:
        return ""
    return f" at {cell}" if cell.startswith("$") else f" in cell {cell}"
