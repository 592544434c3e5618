"""Which constraint to loosen when nothing fits. Only advice that was tried, and gave a design, is passed on."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import count, takewhile
from typing import Any, NamedTuple

from davinci_math.designer.constraints import Constraints
from davinci_math.designer.failure import std_range_text
from davinci_math.designer.family import best_family
from davinci_math.designer.shape import PayPlace
from davinci_math.wording import given_percent, money
from exact_odds.fraction import Exact, amount_text

CENT = Exact(1, 100)
_MORE_DIGITS = 6
_WIDEST_TOLERANCE, _NARROWEST_TOLERANCE = Exact(5, 100), Exact(1, 10**6)
_STD_FACTORS = (1.05, 1.1, 1.25, 1.5, 2, 3, 5, 10, 100)

Families = Sequence[Sequence[Constraints]]
"""For each table, the constraints of each of its versions."""


class Loosening(NamedTuple):
    """A new `value` for an `option` of the design, in `words` too, and how it changes the constraints."""

    option: str
    value: Any
    words: str
    apply: Callable[[Constraints], Constraints]


def remedies(families: Families) -> list[list[Loosening]]:
    """Ways to design all the families. Each is one loosening, or a few that are needed together.

    Put the families that failed first, since each try ends at the first that still fails.
    """
    options = list(_tries(families))
    alone = [[found] for tries in options if (found := _first_that_works(families, tries, []))]
    if any(remedy[0].option != "tolerance" for remedy in alone):
        return alone
    together = _together(families, [tries for tries in options if tries and tries[0].option != "tolerance"])
    return [together, *alone] if together else alone


def working_step(found: Sequence[Sequence[Loosening]]) -> Exact | None:
    """The step that is a remedy by itself."""
    return next((remedy[0].value for remedy in found if [part.option for part in remedy] == ["step"]), None)


def advice_text(found: Sequence[Sequence[Loosening]], *, scope: str = "") -> str:
    """The remedies in words."""
    step = working_step(found)
    others = ", or ".join(" and ".join(part.words for part in remedy) for remedy in found[step is not None :])
    if step is not None:
        return f"A step of {amount_text(step)} works{scope}." + (f" It also works to {others}." if others else "")
    if others:
        return f"No finer step in whole cents was found to be enough{scope}. It works to {others}."
    return f"No finer step in whole cents was found to work{scope}. Fix fewer pays, or change the target."


def _works(families: Families, loosenings: Sequence[Loosening]) -> bool | None:
    """Whether every family can then be designed; None if the search gave up."""
    for versions in families:
        for loosening in loosenings:
            versions = [loosening.apply(wanted) for wanted in versions]
        if not versions[0].is_countable:
            return None
        ranking = best_family(versions, any_will_do=True)
        if not ranking.tables:
            return None if ranking.gave_up else False
    return True


def _first_that_works(families: Families, tries: Sequence[Loosening], others: list[Loosening]) -> Loosening | None:
    for loosening in tries:
        works = _works(families, [*others, loosening])
        if works:
            return loosening
        if works is None and loosening.option == "step":  # a finer step only makes the search harder
            break
    return None


def _together(families: Families, options: list[list[Loosening]]) -> list[Loosening]:
    """Loosen everything, and then take back as much of each as the rest allows, the gravest first."""
    chosen = {index: tries[len(tries) // 2 if tries[0].option == "step" else -1] for index, tries in enumerate(options)}
    if len(chosen) < 2 or not _works(families, list(chosen.values())):
        return []
    for index in reversed(range(len(options))):
        loosest = chosen.pop(index)
        if not _works(families, others := list(chosen.values())):
            chosen[index] = _first_that_works(families, options[index], others) or loosest
    return [chosen[index] for index in sorted(chosen)]


def _tries(families: Families) -> Iterator[list[Loosening]]:
    """For each constraint that is in force, looser and looser values."""
    versions = [wanted for versions in families for wanted in versions]
    wanted, lowest_target = versions[0], min(wanted.target for wanted in versions)
    yield _settings("step", _payable_below(wanted.step), "take a step of", amount_text)
    if wanted.digits:
        yield _settings("digits", range(wanted.digits + 1, wanted.digits + 1 + _MORE_DIGITS), "raise digits to", str)
    if wanted.min_pay:
        floors = [floor for floor in _payable_below(wanted.min_pay) if floor >= wanted.step]
        yield _settings("min_pay", [*floors, None], "lower min_pay to", money)
    if wanted.return_std:
        yield _settings("return_std", [*_wider_ranges(*wanted.return_std), None], "widen return_std to", std_range_text)
    fixed = sorted({place for wanted in versions for place in wanted.fixed})
    yield [_freeing(places) for places in _each_then_all(fixed)]
    caps = [cap for cap in ("max_win", "max_round_win") if any(getattr(wanted.table, cap) for wanted in versions)]
    yield [_lifting(some) for some in _each_then_all(caps)]
    narrowest = max(wanted.tolerance, _NARROWEST_TOLERANCE)
    wider = takewhile(
        lambda tolerance: tolerance > narrowest, _round_amounts_below(min(_WIDEST_TOLERANCE, lowest_target))
    )
    yield _settings("tolerance", sorted(wider), "widen the tolerance to", given_percent)


def _settings(option: str, values: Iterable[Any], words: str, text: Callable[[Any], str]) -> list[Loosening]:
    worded = ((value, f"leave out {option}" if value is None else f"{words} {text(value)}") for value in values)
    return [Loosening(option, value, said, partial(replace, **{option: value})) for value, said in worded]


def _wider_ranges(low: float, high: float) -> Iterator[tuple[float, float]]:
    for factor in _STD_FACTORS:
        yield from sorted({(float(f"{low / factor:.3g}"), high), (low, float(f"{high * factor:.3g}"))} - {(low, high)})


def _each_then_all(items: list[Any]) -> list[list[Any]]:
    return [[item] for item in items] + [items] * (len(items) > 1)


def _freeing(places: list[PayPlace]) -> Loosening:
    def freed(wanted: Constraints) -> Constraints:
        return replace(wanted, fixed={place: pay for place, pay in wanted.fixed.items() if place not in places})

    column, catches = places[0]
    one = f"the fixed {'bonus ' * (column != 'pays')}pay for {catches} catch{'es' * (catches != 1)}"
    value = [{"column": column, "catches": catches} for column, catches in places]
    return Loosening("fixed", value, f"free {one if len(places) == 1 else 'all the fixed pays'}", freed)


def _lifting(caps: list[str]) -> Loosening:
    def lifted(wanted: Constraints) -> Constraints:
        return replace(wanted, table=wanted.table.replace(**dict.fromkeys(caps)))

    return Loosening("caps", caps, f"lift the table's {' and '.join(caps)}", lifted)


def _payable_below(limit: Fraction) -> Iterator[Exact]:
    """The smaller round amounts that a machine can pay, which are whole cents."""
    amounts = takewhile(lambda amount: amount >= CENT, _round_amounts_below(limit))
    return (amount for amount in amounts if amount % CENT == 0)


def _round_amounts_below(limit: Fraction) -> Iterator[Exact]:
    """Those of ... 1, 0.5, 0.25, 0.2, 0.1, 0.05 ... that are smaller."""
    for power in count(math.ceil(math.log10(limit)), -1):
        sizes = (Exact(Exact(10) ** power / divisor) for divisor in (1, 2, 4, 5))
        yield from (size for size in sizes if size < limit)
