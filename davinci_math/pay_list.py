"""Pay lists as people type them: `1,5,55`, `1-5-55`, `1/5/55` or `1 5 55`."""

import re
from collections.abc import Sequence
from itertools import pairwise

from exact_odds.errors import InputError
from exact_odds.fraction import Exact
from exact_odds.inputs import exact_number, shown

_LONGEST = 5000
_COMMAS = str.maketrans("،，", ",,")
_DASH = r"(?<=[\d.])[-–—](?=[\d.])|\s+[-–—]\s+"
_GROUPED = re.compile(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
_LEADING_GROUP = re.compile(r"[1-9]\d{0,2}")
_LATER_GROUP = re.compile(r"\d{3}(\.\d+)?")
_DOT_GROUPED = re.compile(r"[1-9]\d{0,2}\.\d{3}")


def parse_pay_list(text: str) -> list[Exact]:
    """The pays in a list, in order. A list that a thousands mark would give another meaning is refused."""
    if len(text) > _LONGEST:
        raise InputError(f"a pay list holds at most {_LONGEST:,} characters, not {len(text):,}")
    plain = text.translate(_COMMAS).strip()
    if plain[:1] + plain[-1:] in ("[]", "()"):
        plain = plain[1:-1].strip()
    if not plain:
        raise InputError("the pay list is empty. Give the pays up to all picks caught, as in 1,5,55.")
    items, may_group = _split(plain, text)
    pays = [exact_number(item, f"item {place} of the pay list {shown(text)}") for place, item in enumerate(items, 1)]
    if may_group:
        _refuse_split_thousands(items, pays, text)
    _refuse_dotted_thousands(items, pays, text)
    return pays


def _split(plain: str, text: str) -> tuple[list[str], bool]:
    """The items, and whether their separator is one that also groups thousands."""
    for separator in (";", _DASH, "/"):
        if re.search(separator, plain):
            return [_ungrouped(item.strip(), text) for item in re.split(separator, plain)], False
    if re.search(r"\d\s+\d", plain):
        return [_ungrouped(item, text) for item in plain.split()], True
    return [item.strip() for item in plain.split(",")], True


def _ungrouped(item: str, text: str) -> str:
    if "," in item and not _GROUPED.fullmatch(item):
        raise InputError(
            f"the pay list {shown(text)} mixes commas with another separator, so {shown(item)} is unclear. "
            "Use one separator, and a point for decimals."
        )
    return item.replace(",", "")


def _falls(pays: Sequence[Exact]) -> int:
    return sum(after < before for before, after in pairwise(pays))


def _refuse_split_thousands(items: list[str], pays: list[Exact], text: str) -> None:
    for place, (first, second) in enumerate(pairwise(items)):
        if not (_LEADING_GROUP.fullmatch(first) and _LATER_GROUP.fullmatch(second)):
            continue
        joined = [*pays[:place], Exact(first + second), *pays[place + 2 :]]
        if second.startswith("0") or _falls(joined) < _falls(pays):
            raise InputError(
                f"in the pay list {shown(text)}, is {first},{second} one pay or two? "
                f"Write {first}{second} for one pay, or separate the pays with dashes."
            )


def _refuse_dotted_thousands(items: list[str], pays: list[Exact], text: str) -> None:
    for item, pay, before in zip(items[1:], pays[1:], pays, strict=False):
        if _DOT_GROUPED.fullmatch(item) and pay < before <= pay * 1000:
            raise InputError(
                f"in the pay list {shown(text)}, does {item} mean {item.replace('.', '')}? "
                "Write it without a thousands mark, or give the pays by catch."
            )
