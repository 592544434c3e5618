"""Keeping users' text as text, in a terminal and in a spreadsheet."""

import unicodedata

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")
_INVISIBLE = {"Cc", "Cs", "Zl", "Zp"}
_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def printable(text: str) -> str:
    """The text with every character that would steer a terminal spelt out, as in `\\x1b`."""
    if text.isprintable():
        return text
    return "".join(
        ascii(letter)[1:-1] if unicodedata.category(letter) in _INVISIBLE or letter in _DIRECTION_OVERRIDES else letter
        for letter in text
    )


def csv_text(text: str) -> str:
    """The text for a CSV cell: behind an apostrophe if a spreadsheet would run it as a formula.

    Text that already looks guarded gets one more apostrophe, so that `from_csv_text` undoes this exactly.
    """
    return f"'{text}" if text.lstrip("' ").startswith(FORMULA_STARTS) else text


def from_csv_text(cell: str) -> str:
    """The text that `csv_text` was given."""
    return cell[1:] if cell.startswith("'") and cell.lstrip("' ").startswith(FORMULA_STARTS) else cell
