"""What a workbook's number format adds to a stored number: a date, a percent sign, words, printed decimals."""

import re
from typing import NamedTuple

from davinci_math.files.cells import Stored, Unreadable, float_text
from davinci_math.files.labels import label
from davinci_math.files.numerals import numeral

# ECMA-376, part 1, 18.8.30. The formats not listed here show the number as it is.
BUILT_IN = {
    1: "0",
    2: "0.00",
    9: "0%",
    10: "0.00%",
    **dict.fromkeys([3, 5, 6, 37, 38, 41, 42], "#,##0"),
    **dict.fromkeys([4, 7, 8, 39, 40, 43, 44], "#,##0.00"),
    **dict.fromkeys([*range(14, 23), *range(27, 37), *range(45, 48), *range(50, 59)], "yyyy-mm-dd"),
}
DATE = (
    "the spreadsheet holds a date here. It turns a pay list such as 1-5-55 into one: "
    "format the cell as text, and type it again."
)
_TOKEN = re.compile(r'"([^"]*)"|\\(.)|[_*].|\[[^\]]*\]|(general|e[-+]0+|.)', re.IGNORECASE | re.DOTALL)


class NumberFormat(NamedTuple):
    """The format of positive numbers, as far as it bears on their meaning."""

    is_date: bool = False
    is_percent: bool = False
    places: int | None = None
    grouped: bool = False
    before: str = ""
    after: str = ""

    def cell(self, value: str) -> str:
        """The cell for a stored number. Raises `ValueError` if it is none."""
        text = float_text(value, 2 * self.is_percent) + "%" * self.is_percent
        if self.is_date:
            return Unreadable("a date", DATE)
        # A format can make 4 read "Pick 4", or 12 read "12×".
        worded = f"{self.before}{text}{self.after}".strip()
        said = label(worded) if worded != text else None
        has_meaning = said and (numeral(worded) or (said.is_numbered and not said.others) or self.after.strip() == ":1")
        cell = Stored(worded if has_meaning else text)
        cell.places, cell.grouped = self.places, self.grouped
        return cell


def number_format(code: str) -> NumberFormat:
    """A format code such as `0.00%` or `#,##0"×"`, taken apart."""
    pattern, before, after = "", "", ""
    for quoted, escaped, sign in _TOKEN.findall(code[:255]):
        if sign == ";":
            break
        if sign and (len(sign) > 1 or sign.lower() in "0#?.,%@/dmyhs"):
            pattern += sign.lower()
        elif pattern:
            after += quoted or escaped or sign
        else:
            before += quoted or escaped or sign
    digits = re.fullmatch(r"[0#?,]+(?:\.([0#?]*))?%?", pattern)
    return NumberFormat(
        is_date=bool(re.search("[dmyhs]", pattern)),
        is_percent="%" in pattern,
        places=len(digits[1] or "") if digits else None,
        grouped="," in pattern,
        before=before,
        # A closing comma shows thousands, so the K after it restores the number that is stored.
        after="" if re.search(r",(?![0#?])", pattern) else after,
    )
