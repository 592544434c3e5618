"""A column of pays as callers give it: by catch, as a pay list, or as a pandas Series."""

import re
from collections.abc import Iterable, Mapping, Set
from typing import Any

from davinci_math.amounts import MAX_AMOUNT, amount
from davinci_math.pay_list import parse_pay_list
from exact_odds.errors import InputError
from exact_odds.fraction import Exact
from exact_odds.frozen import FrozenDict
from exact_odds.inputs import shown, whole_number

Pays = str | Mapping[Any, Any] | Iterable[Any]

_NAME_FOR_CATCHES = re.compile(r"(n |number of |numbers |spots )?(catch|catches|caught|hits?|match|matches|matched)")


def pays_by_catch(picks: int, pays: Pays) -> FrozenDict[int, Exact]:
    """`{catches: pay}`, in order, for the catches that pay."""
    if type(pays) is list and all(type(pay) is int and 0 < pay <= MAX_AMOUNT for pay in pays):  # the commonest
        return FrozenDict([(catches, amount(pay, "a pay")) for catches, pay in _by_place(picks, pays)])
    by_catch: dict[int, Exact] = {}
    for key, pay in _catch_pay_pairs(picks, pays):
        catches = whole_number(key, "a number of catches", 0)
        if catches > picks:
            raise InputError(f"pick {picks} cannot catch {shown(catches)}. Catches run from 0 to the number of picks.")
        if catches in by_catch:
            raise InputError(f"two pays are given for {catches} catches")
        by_catch[catches] = amount(pay, f"the pay for {catches} of {picks} catches")
    return FrozenDict((catches, pay) for catches, pay in sorted(by_catch.items()) if pay)


def _catch_pay_pairs(picks: int, pays: Any) -> Iterable[tuple[Any, Any]]:
    if isinstance(pays, Mapping):
        return pays.items()
    if isinstance(pays, (bytes, Set)) or not isinstance(pays, Iterable) or getattr(pays, "ndim", 1) != 1:
        raise InputError(f'pays must be a list such as "1,5,55" or [1, 5, 55], or {{catches: pay}}, not {shown(pays)}')
    if hasattr(pays, "iloc") and _is_by_catch(pays):
        return zip(pays.index, pays.array, strict=True)  # type: ignore[attr-defined]
    # A Series of float32 keeps its width, and so its shortest decimals, only in `.array`.
    return _by_place(picks, parse_pay_list(pays) if isinstance(pays, str) else list(getattr(pays, "array", pays)))


def _by_place(picks: int, listed: list[Any]) -> Iterable[tuple[int, Any]]:
    """A pay list ends at all picks caught."""
    if not listed:
        raise InputError("the pay list is empty. Give the pays up to all picks caught, as in [1, 5, 55].")
    if len(listed) > picks + 1:
        raise InputError(
            f"too many pays: pick {picks} has at most {picks + 1}, for 0 to {picks} catches, not {len(listed)}"
        )
    return enumerate(listed, picks + 1 - len(listed))


def _is_by_catch(series: Any) -> bool:
    """An index named for catches gives catches, and an unnamed 0, 1, 2... a pay list. Any other is refused."""
    index = series.index
    if _NAME_FOR_CATCHES.fullmatch(str(index.name).strip().lower().replace("_", " ")):
        return True
    if index.name is None and list(index) == list(range(len(index))):
        return False
    named = "" if index.name is None else f", named {shown(index.name)},"
    raise InputError(
        f"does the index {shown(index.tolist())} of these pays{named} hold their catches? "
        "If so, pass pays.to_dict(). For a pay list that ends at all picks caught, pass pays.tolist()."
    )
