"""Why a file has no pay table: the line that came nearest to being a header, and what it lacks."""

import re

from davinci_math.files.cells import Sheet
from davinci_math.files.log import Log, heading_option
from davinci_math.files.phrases import normal
from davinci_math.files.vocabulary import Vocabulary
from davinci_math.layout import KEYS, PAYS, Role
from exact_odds.inputs import shown

_SEARCHED_ROWS = 500
_NO_TABLE = (
    'no pay table was found. A table needs headings, such as "Picks, Pays" or "Picks, Catches, Pay", or a grid of '
    "picks by catches; in JSON, keys such as those. For other words, give headings= (--heading WORD=ROLE). "
    "If no picks are stated, give picks= (--picks)."
)
_GLUED = "the columns have run together, with nothing between the cells. Paste the table with tabs or spaces."
_NO_ROWS = "these headings have no rows below them that start with picks or catches. Give each row a line of its own."


def explain_no_table(sheets: list[Sheet], words: Vocabulary, log: Log) -> None:
    """Add the fault."""
    hints = []
    for sheet in sheets:
        for row, cells in enumerate(sheet.rows[:_SEARCHED_ROWS]):
            texts = [cell for cell in cells if cell]
            below = "".join(cell for cells in sheet.rows[row + 1 : row + 3] for cell in cells)
            if cause := texts and _cause(texts, words, is_above_numbers=bool(re.search(r"\d", below))):
                known = sum(words.meaning(text).label in KEYS | PAYS for text in texts)
                hints.append((known, log.on(sheet), sheet.address(row, cells.index(texts[0])), cause))
    _, log, cell, cause = max(hints, key=lambda hint: hint[0], default=(0, log, "", _NO_TABLE))
    log.fault(cell, cause)


def _cause(texts: list[str], words: Vocabulary, *, is_above_numbers: bool) -> str | None:
    parts = normal(texts[0]).split() if len(texts) == 1 and texts[0].isalpha() else texts
    roles = {words.meaning(part).heads for part in parts}
    if roles & KEYS and roles & PAYS:
        return _GLUED if len(texts) == 1 else _NO_ROWS
    if len(texts) < 2 or not is_above_numbers or any(words.meaning(text).is_value for text in texts):
        return None
    unknown = [text for text in texts if not words.meaning(text).is_known]
    if roles & PAYS and Role.PRIZE_ODDS in roles and not unknown:
        return "no column gives the catches. This is a return table: its wins include multipliers, and are not pays."
    lacking = {} if roles & KEYS else {"catches": "nothing says which catch wins each prize"}
    lacking |= {} if roles & PAYS else {"pay": "the file gives no pays"}
    cause = "; and ".join(f"no heading is a word for {role}, so {result}" for role, result in lacking.items())
    if not unknown:
        return f"{cause}."
    stems = list(dict.fromkeys(re.sub(r" ?\(.*\)$", "", text) or text for text in unknown))
    if len(stems) == len(lacking):
        options = " ".join(map(heading_option, stems, lacking))
    else:
        options = ", and ".join(" or ".join(heading_option(stem, role) for stem in stems[:4]) for role in lacking)
    return (
        f"{cause}. These words are not known: {', '.join(map(shown, unknown[:8]))}. If one does mean "
        f"{' or '.join(lacking)}, say so with headings= (--heading WORD=ROLE): {options}"
    )
