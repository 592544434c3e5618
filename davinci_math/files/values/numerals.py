"""How a number may be written in a cell: `1,500`, `0,50 €`, `12×`, `5 for 1`, `94.85%`."""

import re
import unicodedata
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from davinci_math.layout import Style
from exact_odds.fraction import Exact


class Numeral(NamedTuple):
    """A number taken apart. `readings` has its digits, with a point, for each decimal mark that they can have.

    It counts 10^`power` times. `unit` is a currency, "credits" or empty. A footnote is a mark such as `*`.
    """

    digits: str
    readings: dict[str, str]
    power: int = 0
    style: Style | None = None
    unit: str = ""
    is_negative: bool = False
    has_footnote: bool = False

    def scaled(self, number: Fraction | int) -> Exact:
        return Exact(number * Fraction(10) ** self.power if self.power else number)


CURRENCY = (
    r"(?:(?:us|ca?|au?|nz|hk|r|s|mx)?\$|[€£¥₹₽₩₪₺₱₫฿₴₦₿¤]|(?<![a-z])(?:usd|eur|gbp|cad|aud|nzd|chf|sek|nok|dkk|isk|pln"
    r"|czk|huf|ron|bgn|jpy|cny|hkd|sgd|mop|inr|krw|php|myr|thb|zar|brl|mxn|ars|clp|cop|pen|rub|uah|try|ils|aed|dollars?"
    r"|euros?|pounds?|kr\.?|fr\.|rs\.?|zł|kč|ft|lei)(?![a-z]))"
)
CREDITS = r"(?:credits?|coins?|units?|cr\.?|chips?|tokens?)"
CENTS = r"(?:¢|cents?|ct|c|p)"
_SIGNS = {"$": r".*\$|usd|cad|aud|nzd|hkd|sgd|dollars?", "€": "€|eur|euros?", "£": "£|gbp|pounds?", "¥": "¥|jpy|cny"}
_POWERS = {"k": 3, "m": 6, "mil": 6, "million": 6}
_NUMERAL = re.compile(
    rf"""(?P<times>[x×]\ ?)?(?P<sign>[-+])?(?:(?P<before>{CURRENCY})\ ?)?
    (?P<minus>-)?(?P<digits>\d+/\d+|\d(?:\.\d+)?e[-+]?\d{{1,3}}|\d+(?:[.,' ]\d+)*|[.,]\d+)(?:[.,]-{{1,2}}|\.)?
    (?:\ ?(?P<scale>million|mil|k|m))?
    (?:\ ?(?:(?P<after>{CURRENCY})|(?P<credits>{CREDITS})|(?P<cents>{CENTS})|(?P<percent>%|percent)
        |(?P<multiple>(?:[x×]|times)(?:\ ?(?:the\ )?(?:bet|stake|wager))?|-?for[- ]?(?:1|one))
        |(?P<to_one>-?to[- ]?(?:1|one))))?
    (?P<footnote>\ ?(?:[*†‡^]{{1,3}}|\[\^?\w\]))?""",
    re.VERBOSE | re.ASCII,
)
_NOTHING = re.compile(
    rf"(?:{CURRENCY} ?)?(?:[-.·•_/x×]{{1,3}}|none|nil|no (?:pay|win|prize)|loss|lose|no payout)(?: ?{CURRENCY})?"
)
_MISSING = frozenset(["", "n/a", "na", "n.a.", "nan", "null", "<na>"])
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "*" * 10)
_PLAIN_FORMS = str.maketrans("−–—‐‒―’‘٫٬٪✕✖٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹", "------''.'%××01234567890123456789")
_LONGEST = 400
_LIST = re.compile(r"[\[({ ]*\d[\d.]*(?:[-,;،/|:=→>·• ]+(?:[\d.]+|null))+[\])},;. ]*|[\d.]+;")
JACKPOT = re.compile(r"(?i)(?:progressive(?: jackpot)?|jackpot)\*{0,2}")
ODDS = re.compile(r"(?i)(?:odds:? )?(1 ?(?:in|:) ?\d[\d.,]*(?: million)?)(?: odds| chance)?")
_REMARK = re.compile(r"(.*\S) ?\(([^()]*[a-zA-Z:%][^()]*)\)")
# Thousands have one mark throughout, as in 1,000,000 and India's 10,00,000.
_WHOLE = re.compile(r"\d*|[1-9]\d{0,2}(\D)\d{3}(?:\1\d{3})*|[1-9]\d?(\D)(?:\d\d\2)+\d{3}")


def plain(text: str) -> str:
    """The text in lower case, with single spaces and the plain forms of digits and dashes."""
    if not text.isascii():
        # A raised digit points to a footnote: 500¹ is not 5001.
        text = unicodedata.normalize("NFKC", text.translate(_SUPERSCRIPTS)).translate(_PLAIN_FORMS)
    return " ".join(text.lower().split())


@lru_cache(maxsize=1 << 14)
def numeral(text: str) -> Numeral | None:
    """The parts of the number that the text is, or None."""
    found = _NUMERAL.fullmatch(plain(text).removeprefix("'")) if len(text) <= _LONGEST else None
    if not found:
        return None
    marks = {Style.MULTIPLE: found["times"] or found["multiple"], Style.PERCENT: found["percent"]}
    styles = [style for style, mark in (marks | {Style.TO_ONE: found["to_one"]}).items() if mark]
    unit = found["before"] or found["after"] or ("credits" if found["credits"] else "¢" if found["cents"] else "")
    readings = {mark: digits for mark in ".," if (digits := _with_point(found["digits"], mark))}
    if len(styles) + bool(unit) > 1 or not readings:
        return None
    power = _POWERS.get(found["scale"], 0) - (2 if found["cents"] else 0)
    is_negative, style = "-" in (found["sign"], found["minus"]), styles[0] if styles else None
    return Numeral(found["digits"], readings, power, style, unit, is_negative, bool(found["footnote"]))


def _with_point(digits: str, decimal: str) -> str | None:
    """The digits with a decimal point and no thousands marks, if they can be read with that decimal mark."""
    if digits.isdigit() or "/" in digits or "e" in digits:
        return digits
    whole, _, part = digits.partition(decimal)
    if (part and not part.isdigit()) or not _WHOLE.fullmatch(whole):
        return None
    return (re.sub(r"\D", "", whole) or "0") + (f".{part}" if part else "")


@lru_cache(maxsize=1 << 10)
def is_nothing(text: str) -> bool:
    """Whether the cell is blank, or says that there is no amount, as a dash does."""
    return is_missing(text) or bool(_NOTHING.fullmatch(plain(text)))


@lru_cache(maxsize=1 << 10)
def is_missing(text: str) -> bool:
    """Whether the cell is blank or `n/a`: it pays nothing, but perhaps by oversight."""
    return plain(text) in _MISSING


def units_clash(first: str, second: str) -> bool:
    """Whether two units surely differ: `$` and `EUR` do, while `$` and `USD`, or `kr` and `SEK`, may not."""
    units = {first, second}
    signs = {sign for sign, names in _SIGNS.items() for unit in units if re.fullmatch(names, unit)}
    are_codes = not signs and all(re.fullmatch("[a-z]{3}", unit) for unit in units)
    return len(units) > 1 and ("credits" in units or len(signs) > 1 or are_codes)


def is_list(text: str) -> bool:
    """Whether the cell could be a list of several pays, such as `1-5-55` or `2: 1, 3: 5`."""
    unsigned = re.sub(rf"{CURRENCY}|{CREDITS}|[x×]", "", plain(text[:_LONGEST]))
    return not JACKPOT.match(unsigned) and bool(_LIST.fullmatch(JACKPOT.sub("0", unsigned)))


def is_jackpot(text: str) -> bool:
    """Whether the cell says `Jackpot` or `Progressive` in place of a pay."""
    return bool(JACKPOT.fullmatch(text))


def without_remark(text: str) -> tuple[str, str]:
    """A pay, and the remark in brackets that follows it, as in `$7 (1 in 23)`."""
    found = _REMARK.fullmatch(text) if text.endswith(")") and type(text) is str and len(text) <= _LONGEST else None
    return (found[1], found[2].strip()) if found else (text, "")


def is_plain_decimal(text: str) -> bool:
    """Whether the cell is digits with at most a point, as nearly all cells of a large sheet are."""
    return text.isascii() and text.replace(".", "", 1).isdigit()
