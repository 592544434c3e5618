"""Which constraint to loosen when nothing fits. Only advice that was tried, and gave a design, is passed on."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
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
    options = [list(tries) for tries in _tries(families)]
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


def _tries(families: Families) -> Iterator[Iterator[Loosening]]:
    """For each constraint, looser and looser values."""
    versions = [wanted for versions in families for wanted in versions]
    yield _steps(versions)
    yield _digits(versions[0])
    yield _floors(versions[0])
    yield _std_ranges(versions[0])
    yield _freed_pays(versions)
    yield _lifted_caps(versions)
    yield _tolerances(versions)


def _setting(option: str, value: Any, words: str) -> Loosening:
    return Loosening(option, value, words, lambda wanted: replace(wanted, **{option: value}))


def _steps(versions: Sequence[Constraints]) -> Iterator[Loosening]:
    for step in _payable_below(versions[0].step):
        if all(replace(wanted, step=step).is_countable for wanted in versions):
            yield _setting("step", step, f"take a step of {amount_text(step)}")


def _digits(wanted: Constraints) -> Iterator[Loosening]:
    if wanted.digits is not None:
        for digits in range(wanted.digits + 1, wanted.digits + 1 + _MORE_DIGITS):
            yield _setting("digits", digits, f"raise digits to {digits}")


def _floors(wanted: Constraints) -> Iterator[Loosening]:
    if wanted.min_pay:
        for floor in takewhile(lambda floor: floor >= wanted.step, _payable_below(wanted.min_pay)):
            yield _setting("min_pay", floor, f"lower min_pay to {money(floor)}")
        yield _setting("min_pay", None, "leave out min_pay")


def _std_ranges(wanted: Constraints) -> Iterator[Loosening]:
    if wanted.return_std is not None:
        low, high = wanted.return_std
        for factor in _STD_FACTORS:
            lower, higher = float(f"{low / factor:.3g}"), float(f"{high * factor:.3g}")
            for wider in sorted({(lower, high), (low, higher)} - {wanted.return_std}):
                yield _setting("return_std", wider, f"widen return_std to {std_range_text(wider)}")
        yield _setting("return_std", None, "leave out return_std")


def _freed_pays(versions: Sequence[Constraints]) -> Iterator[Loosening]:
    def freeing(places: Sequence[PayPlace], words: str) -> Loosening:
        def freed(wanted: Constraints) -> Constraints:
            return replace(wanted, fixed={place: pay for place, pay in wanted.fixed.items() if place not in places})

        return Loosening("fixed", [{"column": column, "catches": catches} for column, catches in places], words, freed)

    fixed = sorted({place for wanted in versions for place in wanted.fixed})
    for column, catches in fixed:
        noun = "pay" if column == "pays" else "bonus pay"
        yield freeing([(column, catches)], f"free the fixed {noun} for {catches} catch{'es' * (catches != 1)}")
    if len(fixed) > 1:
        yield freeing(fixed, "free all the fixed pays")


def _lifted_caps(versions: Sequence[Constraints]) -> Iterator[Loosening]:
    def lifting(*caps: str) -> Loosening:
        def lifted(wanted: Constraints) -> Constraints:
            return replace(wanted, table=wanted.table.replace(**dict.fromkeys(caps)))

        return Loosening("caps", list(caps), f"lift the table's {' and '.join(caps)}", lifted)

    caps = [cap for cap in ("max_win", "max_round_win") if any(getattr(wanted.table, cap) for wanted in versions)]
    yield from map(lifting, caps)
    if len(caps) > 1:
        yield lifting(*caps)


def _tolerances(versions: Sequence[Constraints]) -> Iterator[Loosening]:
    narrowest = max(versions[0].tolerance, _NARROWEST_TOLERANCE)
    lowest_target = min(wanted.target for wanted in versions)
    wider = takewhile(lambda tolerance: tolerance > narrowest, _round_amounts_below(_WIDEST_TOLERANCE))
    for tolerance in sorted(wider):
        if tolerance < lowest_target:
            yield _setting("tolerance", tolerance, f"widen the tolerance to {given_percent(tolerance)}")


def _payable_below(limit: Fraction) -> Iterator[Exact]:
    """The smaller round amounts that a machine can pay, which are whole cents."""
    amounts = takewhile(lambda amount: amount >= CENT, _round_amounts_below(limit))
    return (amount for amount in amounts if amount % CENT == 0)


def _round_amounts_below(limit: Fraction) -> Iterator[Exact]:
    """Those of ... 1, 0.5, 0.25, 0.2, 0.1, 0.05 ... that are smaller."""
    for power in count(math.ceil(math.log10(limit)), -1):
        sizes = (Exact(Exact(10) ** power / divisor) for divisor in (1, 2, 4, 5))
        yield from (size for size in sizes if size < limit)
