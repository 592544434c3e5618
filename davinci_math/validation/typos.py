"""Every single typo that would make a wrong claim true.

A typo is one mistake in one number, two neighbouring pays in each other's place, a column shifted by one
catch, or a heading that is out by one pick. Some fit by chance, above all under a claim with few digits.
"""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from functools import cache, lru_cache, partial
from itertools import pairwise, takewhile
from typing import Any, NamedTuple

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
    """A typo in words, and the table as it was meant. `digits` counts those of the number meant."""

    words: str
    meant: PayTable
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
    """The typos under which one of the subject's returns rounds to the claim, and so lies from `low` to `high`."""

    def __init__(self, subject: Subject, name: str) -> None:
        self.subject, self.table, self.name = subject, subject.table, name
        self.total, claim = float(subject.returns[name]), float(self.table.claimed_return or 0)
        reach = float(half_unit(self.table.claim_places)) + error_bound(subject.returns[name]) + _FLOAT_ERROR
        self.low, self.high = claim - reach, claim + reach

    def __iter__(self) -> Iterator[Typo]:
        for column, pays in self.table.pay_columns.items():
            for catches in pays:
                yield from self._in_a_pay(column, catches)
            for low, high in pairwise(pays):
                yield from self._in_the_order(column, low, high)
        for words, changes in _shifts(self.table):
            with suppress(InputError):  # there is no such table, or the game cannot play it
                if self.low <= self._return_of(meant := self.table.replace(**changes)) <= self.high:
                    yield Typo(words, meant)
        yield from self._in_the_jackpot()
        yield from self._in_the_claim()

    def _in_a_pay(self, column: PayColumn, catches: int) -> Iterator[Typo]:
        """Without a cap the return is linear in a pay. A cap only lessens a change, so a small one is not tried."""
        pay, weight = self.table.pay_columns[column][catches], self.subject.weight(column, catches)
        typed, mend = amount_text(pay), partial(with_pay, self.table, column, catches)
        without_it = self.total - weight * float(pay)

        def linear(meant: str) -> float:
            return without_it + weight * float(meant)

        amounts = retypings(typed)
        first, last = bisect_left(amounts, self.low, key=linear), bisect_right(amounts, self.high, key=linear)
        if self.table.win_cap is None:
            fitting = amounts[first:last]
        else:
            fitting = self._fitting(amounts[first:] if self.total < self.low else amounts[:last], mend)
        for meant in fitting:
            cell = _in_cell(pay_cell(self.table, catches, column))
            yield _retyped(typed, meant, f"the {pay_noun(column)} for {catch_count(catches)}{cell}", mend)

    def _in_the_order(self, column: PayColumn, low: int, high: int) -> Iterator[Typo]:
        pays, weight = self.table.pay_columns[column], partial(self.subject.weight, column)
        linear = self.total + (float(pays[high]) - float(pays[low])) * (weight(low) - weight(high))
        if self.table.win_cap is not None or self.low <= linear <= self.high:
            meant = self.table.replace(**{column: {**pays, low: pays[high], high: pays[low]}})
            if self.low <= self._return_of(meant) <= self.high:
                yield Typo(f"the {pay_noun(column)}s for {low} and {high} catches have changed places", meant)

    def _in_the_jackpot(self) -> Iterator[Typo]:
        if (jackpot := self.table.jackpot) is None:
            return

        def mend(field: str, amount: Any) -> PayTable:
            return self.table.replace(jackpot=replace(jackpot, **{field: amount}))

        for field in ["meter"] if jackpot.seed is None else ["seed", "contribution"]:
            if (amount := getattr(jackpot, field)) is not None:
                typed = amount_text(amount)
                for meant in self._fitting(retypings(typed), partial(mend, field)):
                    yield _retyped(typed, meant, f"the jackpot's {field}", partial(mend, field))

    def _in_the_claim(self) -> Iterator[Typo]:
        table = self.table
        if table.claim_places is None or not 3 <= table.claim_places <= 12:
            return  # with fewer digits most wrong claims are one digit from the truth, and with more nobody typed it
        typed, meant = str(table.claim_text), f"{self.total:.{table.claim_places - 2}%}"
        one_digit = len(typed) == len(meant) and sum(a != b for a, b in zip(typed, meant, strict=True)) == 1
        if one_digit or meant[:-1] in _swaps(typed[:-1]):
            words = f"{typed} typed for {meant} as the claim itself"
            yield Typo(words, table.replace(claimed_return=meant), len(meant))

    def _fitting(self, amounts: list[str], mend: Callable[[str], PayTable]) -> list[str]:
        """The amounts under which the claim is true. The return never falls as an amount rises, so bisection serves."""
        return_with = cache(lambda amount: self._return_of(mend(amount)))
        first = bisect_left(amounts, self.low, key=return_with)
        return list(takewhile(lambda amount: return_with(amount) <= self.high, amounts[first:]))

    def _return_of(self, table: PayTable) -> float:
        return float(self.subject.with_table(table).returns.get(self.name, math.inf))


def _shifts(table: PayTable) -> Iterator[tuple[str, dict[str, Any]]]:
    """The typos that put a column or a heading out by one, each with the changes that would mend it."""
    for column, pays in table.pay_columns.items():
        for shift, side in ((1, "low"), (-1, "high")):
            if pays and min(pays) + shift >= 0 and max(pays) + shift <= table.picks:
                yield f"every {pay_noun(column)} stands one catch too {side}", {column: _shifted(pays, shift)}
    for shift in (-1, 1):
        words = f"the heading says pick {table.picks}, but the pays are those of pick {table.picks + shift}"
        changes: dict[str, Any] = {"picks": table.picks + shift}
        if max(table.pays, default=0) <= table.picks + shift:
            yield words, changes
        # A pay list ends at the heading's picks, so its catches move with them.
        if not table.jackpot:
            yield words, changes | {column: _shifted(pays, shift) for column, pays in table.pay_columns.items()}


def _shifted(pays: Mapping[int, Exact], shift: int) -> dict[int, Exact]:
    return {catches + shift: pay for catches, pay in pays.items()}


def _retyped(typed: str, meant: str, what: str, mend: Callable[[str], PayTable]) -> Typo:
    return Typo(f"{typed} typed for {meant} as {what}", mend(meant), len(meant.replace(".", "").strip("0")))


def _in_cell(cell: str | None) -> str:
    if not cell:
        return ""
    return f" at {cell}" if cell.startswith("$") else f" in cell {cell}"
