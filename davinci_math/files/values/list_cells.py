"""A cell that holds all of a table's pays: `1-5-55`, `$1, $5, $55`, `1×/5×/55×` or `2: 1, 3: 5, 4: 55`."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import cycle

from davinci_math.files.cells import Stored, Unreadable
from davinci_math.files.values.decimal_marks import SETTLE_DECIMAL, Amounts, Pay
from davinci_math.files.values.numerals import (
    CREDITS,
    CURRENCY,
    JACKPOT,
    Numeral,
    is_missing,
    is_nothing,
    numeral,
    plain,
)
from davinci_math.pay_list import parse_pay_list, split_pay_list
from exact_odds.errors import InputError
from exact_odds.inputs import shown

_SIGNS = re.compile(rf"(?:{CURRENCY}|{CREDITS}|[x×])")
# A sign goes with the space that parts it from its own number.
_SPACED_SIGNS = re.compile(rf"(?<=\d) {_SIGNS.pattern}(?! ?\d)|(?<!\d){_SIGNS.pattern} ?|{_SIGNS.pattern}")
_OTHER_SEPARATOR = re.compile(r"\d(?:\W{0,2}[-–;/] ?\W?| )\d")
_PLAIN_LIST = re.compile(r"[0-9, -]+")
_PAIR = re.compile(r"(?:^| ?[,;·•|] ?| )(\d{1,3}) ?(?:[:=]|->|→) ?")
_ONE_COMMA = re.compile(r"\d+,\d+|\d{1,3}(?:\.\d{3})+,\d+")
# What a spreadsheet makes of 1-5-55 or 2-25, once it is saved as text.
_DATE = re.compile(
    r"(?:\d\d?[/.-]){2}(?:19[3-9]|20[0-2])\d(?<![05]0)|(?:19|20)\d\d-\d\d-\d\d(?: 00:00:00)?|0\d[/.-]\d\d?[/.-]\d+"
    r"|\d\d?[/.-]0\d[/.-]\d+|\d\d?[-. ]+[a-z]{3}\.?(?<!usd|eur|gbp)|[a-z]{3}[-. ]+\d\d(?<!usd \d\d|eur \d\d|gbp \d\d)"
)
_BARE = Numeral("", {})


def list_items(cells: Iterable[str]) -> Iterator[str]:
    """The items of those lists whose separator is no comma. Their marks show the file's decimal mark."""
    for cell in cells:
        if type(cell) is str and re.search(r"[.,]", cell) and _OTHER_SEPARATOR.search(text := _unsigned(cell)):
            with suppress(InputError):
                yield from split_pay_list(text)[0]


def is_lone_pay(cell: str) -> bool:
    """Whether a pay list is one number, as a spreadsheet makes of `2,25`."""
    return cell != "0" and not re.search(r"\d[-,/ ]\d", cell) and numeral(cell) is not None


def _unsigned(text: str) -> str:
    return text if _PLAIN_LIST.fullmatch(text) else _SPACED_SIGNS.sub("", text).strip()


def _as_written(items: list[str], signs: list[str]) -> Iterator[Numeral]:
    """Each item with its sign again. One sign serves all, and so does a `for 1` or `to 1` that only ends the list."""
    written = [numeral(item) or _BARE for item in items]
    style = None if any(own.style for own in written[:-1]) else written[-1].style
    for own, sign in zip(written, cycle(signs or [""])):
        signed = numeral(f"1{sign}") or _BARE
        yield own._replace(style=own.style or signed.style or style, unit=own.unit or signed.unit)


def _with_jackpots_as(cell: str, number: str) -> str:
    if isinstance(cell, Unreadable) or not JACKPOT.search(cell):
        return cell
    return type(cell)(JACKPOT.sub(number, cell))


class PayLists:
    """Reads the pay lists of one file. `cells` are all of them: how the others are written can settle one."""

    def __init__(self, amounts: Amounts, cells: list[str]) -> None:
        self._amounts = amounts
        # Three numbers that cannot be groups of thousands show that commas, or spaces, separate this file's pays.
        plain_lists = (
            re.fullmatch(r"\d+([, ])\d+(?:\1\d+)+", _unsigned(plain(cell))) for cell in cells if not numeral(cell)
        )
        self._separators = {found[1] for found in plain_lists if found}

    def by_catch(self, cell: str, picks: int) -> tuple[dict[int, Pay], list[int]]:
        """The pay of each catch, and the catches that win a jackpot. Raises `InputError`."""
        pays = self._by_catch(_with_jackpots_as(cell, "0"), picks)
        if cell == (other := _with_jackpots_as(cell, "9")):
            return pays, []
        return pays, [catches for catches, pay in self._by_catch(other, picks).items() if pay != pays[catches]]

    def _by_catch(self, cell: str, picks: int) -> dict[int, Pay]:
        if isinstance(cell, Unreadable):
            raise InputError(cell.reason)
        if is_nothing(cell):
            raise InputError("the pay list is empty. Give the pays up to all picks caught, as in 1,5,55.")
        if re.search("[:=→>]", cell) and (pairs := self._pairs(cell)):
            return pairs
        pays = self._stored(cell, picks) if isinstance(cell, Stored) else self._written(cell, picks)
        if len(pays) > picks + 1:
            raise InputError(
                f"too many pays: pick {picks} has at most {picks + 1}, not {len(pays)}. Is the pick right?"
            )
        return dict(enumerate(pays, picks + 1 - len(pays)))

    def _pairs(self, cell: str) -> dict[int, Pay]:
        before, *parts = _PAIR.split(cell.strip("{} "))
        pays = [Stored(pay) if isinstance(cell, Stored) else pay for pay in parts[1::2]]
        pairs = {int(catches): self._amounts.amount(pay) for catches, pay in zip(parts[::2], pays, strict=True)}
        if len(pairs) < len(pays):
            raise InputError(f"{shown(cell)} gives two pays for one catch. Keep one.")
        return {} if before else pairs

    def _stored(self, cell: Stored, picks: int) -> list[Pay]:
        items = [item.strip() for item in cell.removesuffix(";").split(";")]
        lowest = next((place for place, item in enumerate(items) if item != "0" and not is_nothing(item)), 0)
        items[:lowest] = ["0"] * lowest
        if any(map(is_missing, items)):
            raise InputError(
                "a pay list ends at all picks caught, so a null in it may be padding or a missing pay. "
                "Leave it out, or write the pay."
            )
        pays = [self._amounts.amount(Stored(item)) for item in items]
        if cell.grouped and picks > 1 and pays[0][0] >= 1000:
            raise InputError(
                f"is the number {cell} one pay, or a list such as {int(pays[0][0]):,} that the spreadsheet joined? "
                "Format the cell as text, and type it again."
            )
        return pays

    def _written(self, cell: str, picks: int) -> list[Pay]:
        text = plain(cell).removesuffix(";")
        if _DATE.fullmatch(text):
            raise InputError(
                f"{shown(cell)} looks like a date, which a spreadsheet makes of a pay list such as 1-5-55. "
                "Type the list again, with commas, in a cell formatted as text."
            )
        is_number, unsigned, mark = numeral(cell), _unsigned(text), self._amounts.mark
        if (is_number and not re.search(r"\d[,/ ]\d", text)) or self._is_decimal(cell, unsigned, picks):
            return [self._amounts.amount(cell)]
        pays = parse_pay_list(unsigned, read=lambda item: self._amounts.amount(item)[0], decimal=mark)
        if _PLAIN_LIST.fullmatch(cell):
            return [(pay, _BARE) for pay in pays]
        signs, (items, separator) = _SIGNS.findall(text), split_pay_list(unsigned, mark)
        if sum(sign in "x×" for sign in signs) not in (0, len(pays)):
            raise InputError(f"in the pay list {shown(cell)}, only some pays are multiples. Write them all one way.")
        # `1 500 EUR` may be one pay, and `$1,$1,500` two.
        split = separator in (",", " ") and re.search(rf"(?<!\d)([1-9]\d?\d?){separator}(\d\d\d)(?!\d)", text)
        if split and ((is_number and separator not in self._separators) or 1 < len(signs) < len(pays)):
            raise InputError(
                f"in the pay list {shown(cell)}, is {split[0]} one pay or two? "
                f"Write {split[1]}{split[2]} for one pay, or separate the pays with dashes."
            )
        return list(zip(pays, _as_written(items, signs), strict=True))

    def _is_decimal(self, cell: str, text: str, picks: int) -> bool:
        """Whether a cell such as `1,5` is one pay. It can be only where no other list is separated by commas."""
        if "," in self._separators or self._amounts.mark == "." or not _ONE_COMMA.fullmatch(text):
            return False
        may_be_one = self._amounts.mark or picks == 1 or re.search(rf"^0,|,0\d|,\d\d ?{CURRENCY}$", plain(cell))
        if may_be_one and not self._amounts.decimal:
            raise InputError(f"is {shown(cell)} one pay or two? Separate two pays with a dash. {SETTLE_DECIMAL}")
        return bool(may_be_one)
