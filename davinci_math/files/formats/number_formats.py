"""What a workbook's number format adds to a stored number: a percent sign, a currency, words, printed decimals."""

import re
from functools import lru_cache
from operator import eq, ge, gt, le, lt, ne

from davinci_math.files.cells import Stored, float_text

_TOKEN = re.compile(
    r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|[_*].|\[[^\]]*\]|(general|e[-+]0+|.)', re.IGNORECASE | re.DOTALL
)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)\s*(-?[\d.]+)\]")
_COMPARE = {"<": lt, "<=": le, ">": gt, ">=": ge, "=": eq, "<>": ne}
_SECTION = re.compile(r"""(?:"[^"]*"|\\.|[^;])*;""", re.DOTALL)


@lru_cache(maxsize=1 << 14)
def number_cell(value: float, code: str) -> Stored:
    """The cell for a number in a format such as `0.00%` or `#,##0"×"`. Raises `ValueError` if it is none."""
    pattern, before, after = "", "", ""
    for quoted, escaped, currency, sign in _TOKEN.findall(_section(value, code[:255])):
        if sign and (len(sign) > 1 or sign in "0#?.,%@/"):
            pattern += sign
        elif pattern:
            after += quoted or escaped or currency or sign
        else:
            before += quoted or escaped or currency or sign
    if not pattern:  # the format shows a word in place of the number, as a dash for 0
        return _cell(value, before if value else "", "", False, None)
    digits = re.fullmatch(r"[0#?,]+(?:\.([0#?]*))?%?", pattern)
    # A closing comma shows thousands, so the K after it restores the number that is stored.
    after = "" if re.search(r",(?![0#?])", pattern) else after
    cell = _cell(value, before, after, "%" in pattern, len(digits[1] or "") if digits else None)
    cell.grouped = "," in pattern
    return cell


def _section(value: float, code: str) -> str:
    """The part of a format that shows this value: the first whose condition holds, or that of its sign."""
    sections: list[str] = [section[:-1] for section in _SECTION.findall(f"{code};")][:3]
    conditions = [_CONDITION.search(section) for section in sections]
    if not any(conditions):
        return sections[2 if value == 0 and len(sections) > 2 else 0] if sections else ""
    for section, condition in zip(sections, conditions, strict=True):
        if condition is None or _COMPARE[condition[1]](value, float(condition[2])):
            return section
    return "General"


def shown_number_cell(value: float, text: str, *, is_percent: bool) -> Stored:
    """The cell for a number that a spreadsheet shows as this text."""
    parts = re.fullmatch(r"((?:1 in |1 ?: ?)?\D*)(\d[\d.,'\s]*?)(\s*(?:[^\d.,]*|: ?1))", text.replace("%", ""))
    before, digits, after = parts.groups() if parts else ("", "", "")
    for places in (len(re.split(r"\D", digits)[-1]), 0):
        exact = value * 100**is_percent
        if digits and abs(int(re.sub(r"\D", "", digits)) - exact * 10**places) < 0.51:
            cell = _cell(value, before, after, is_percent, places)
            cell.grouped = places == 0 and not digits.isdigit()
            return cell
    # The digits are not the value's, as where they count thousands. Only a currency still holds.
    return _cell(value, before, "" if re.search("(?i)[km]", after) else after, is_percent, None)


def _cell(value: float, before: str, after: str, is_percent: bool, places: int | None) -> Stored:
    """A format can make 4 read `Pick 4`, or 12 read `12×`. A unit that we do not know then makes it no amount."""
    text = float_text(str(value), 2 * is_percent) + "%" * is_percent
    cell = Stored(f"{before}{text}{after}".strip())
    cell.places = places
    return cell
