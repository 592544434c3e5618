"""Pay lists as people type them: `1,5,55`, `1-5-55`, `1/5/55` or `1 5 55`."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise

from exact_odds.errors import InputError
from exact_odds.fraction import Exact, amount_text
from exact_odds.inputs import MAX_DIGITS, exact_number, shown

_LONGEST = 5000
_COMMAS = str.maketrans("،，", ",,")
_DASH = r"(?<=[\d.])[-–—](?=[\d.])|\s+[-–—]\s+"
_SPACED_COMMA = r",\s"
_GROUPED = re.compile(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
_LEADING_GROUP = re.compile(r"[1-9]\d{0,2}")
_LATER_GROUP = re.compile(r"\d{3}(\.\d+)?")
_DOT_GROUPED = re.compile(r"[1-9]\d{0,2}\.\d{3}")


def parse_pay_list(text: str, *, read: Callable[[str], Exact] | None = None, decimal: str | None = None) -> list[Exact]:
    """The pays in a list, in order. A list that a thousands mark would give another meaning is refused.

    A file's reader passes the file's `decimal` mark, if it is known, and its own way to `read` an item.
    """
    items, separator = split_pay_list(text, decimal)
    if read and (separator not in (",", _SPACED_COMMA) or (decimal == "," and separator != ",")):
        pays = [read(item) for item in items]
    else:
        pays = [_pay(item, place, text) for place, item in enumerate(items, 1)]
    if separator in (",", " ") or (separator == _SPACED_COMMA and decimal != ","):
        _refuse_split_thousands(items, pays, text)
    if decimal != ".":
        _refuse_dotted_thousands(items, pays, text)
    return pays


def pay_list_text(pays: Sequence[Exact]) -> str:
    """The pays as a list that reads back: `1, 5, 55`, or with semicolons where commas would be refused."""
    items = list(map(amount_text, pays))
    if len(items) == 1 and "/" in items[0]:
        items.insert(0, "0")  # 1/3 alone would read as two pays
    try:
        if any(after < before for before, after in pairwise(map(float, pays))):  # rising pays are always clear
            _refuse_split_thousands(items, list(pays), "")
    except InputError:
        return "; ".join(items)
    return ", ".join(items)


def split_pay_list(text: str, decimal: str | None = None) -> tuple[list[str], str]:
    """The items of a list, and the pattern that separates them."""
    if len(text) > _LONGEST:
        raise InputError(f"a pay list holds at most {_LONGEST:,} characters, not {len(text):,}")
    plain = text.translate(_COMMAS).strip()
    if plain[:1] + plain[-1:] in ("[]", "()"):
        plain = plain[1:-1].strip()
    if not plain:
        raise InputError("the pay list is empty. Give the pays up to all picks caught, as in 1,5,55.")
    separator = next((mark for mark in (";", r"\|", _DASH) if re.search(mark, plain)), None) or _weak_separator(
        plain, decimal
    )
    return [item.strip() for item in (plain.split() if separator == " " else re.split(separator, plain))], separator


def _weak_separator(plain: str, decimal: str | None) -> str:
    # Where every comma is followed by a space, an item may be a fraction such as 1/3.
    is_spaced = not re.search(r",(?!\s)|,\s+0\d", plain) or decimal == ","
    if is_spaced and re.search(_SPACED_COMMA, plain):
        return _SPACED_COMMA
    return "/" if "/" in plain else " " if re.search(r"\d\s+\d", plain) else ","


def _pay(item: str, place: int, text: str) -> Exact:
    if item.isdecimal() and len(item) <= MAX_DIGITS:
        return _whole(item)
    return exact_number(_ungrouped(item, text), f"item {place} of the pay list {shown(text)}")


@lru_cache(maxsize=1 << 12)
def _whole(digits: str) -> Exact:
    return Exact(int(digits))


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
        falls = _falls(pays)
        is_mended = falls and _falls([*pays[:place], Exact(first + second), *pays[place + 2 :]]) < falls
        if second.startswith("0") or is_mended:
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
