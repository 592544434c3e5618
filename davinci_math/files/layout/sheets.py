"""One sheet → its drafts, and notices of whatever numbers were left."""

import re
from dataclasses import dataclass, field

from davinci_math.files.cells import Sheet, Unreadable, column_letters, span
from davinci_math.files.drafts import Draft, Entry
from davinci_math.files.labels import Role, label
from davinci_math.files.layout.binding import bind
from davinci_math.files.layout.board import Board
from davinci_math.files.layout.captions import Caption, read_captions, text_caption
from davinci_math.files.layout.regions import Region, find_regions
from davinci_math.files.log import Log
from davinci_math.files.numerals import CURRENCY, holds_number, plain
from exact_odds.inputs import shown

_UNNAMED_SHEET = re.compile(
    r"(?i)(?:sheet|tabelle|feuil(?:le)?|hoja|foglio|blad|ark|planilha|folha|list|лист|table|data) ?\d*"
)
_DATE = re.compile(r"(?:19|20)\d\d(?:[-/.]\d\d?){2}(?:[ t].*)?|(?:\d\d?[-/.]){2}20[1-4]\d(?: .*)?")
_LISTED_HIDDEN = 10


@dataclass
class Reading:
    """What was found: drafts, other numbers that show the decimal mark, and the captions of sheets without tables."""

    drafts: list[Draft] = field(default_factory=list)
    witnesses: list[str] = field(default_factory=list)
    notes: list[tuple[Log, Caption]] = field(default_factory=list)
    hint: str | None = None

    def add(self, other: "Reading") -> None:
        self.drafts += other.drafts
        self.witnesses += other.witnesses
        self.notes += other.notes
        self.hint = self.hint or other.hint


def read_sheet(sheet: Sheet, log: Log) -> Reading:
    """The drafts of a sheet."""
    log = log.on(sheet.name, is_text=sheet.separator is not None)
    board = Board(sheet, log)
    regions = find_regions(board)
    hint = None if regions else _hint(board)
    captions = read_captions(board)
    title = text_caption(Entry(sheet.name or "", ""))
    drafts = bind(regions, captions, title, log)
    _name_by_sheet(drafts, sheet, title)
    _report_hidden(sheet, regions, log)
    _report_leftovers(board, regions)
    for caption in captions:
        if caption.said.is_doubtful and not _is_numeric(caption.entry.cell):
            log.unread_note(caption.entry.address, caption.entry.cell)
    witnesses = [cell for region in regions for cell in region.witnesses]
    return Reading(drafts, witnesses, [] if regions else [(log, caption) for caption in captions], hint)


def _name_by_sheet(drafts: list[Draft], sheet: Sheet, title: Caption) -> None:
    is_generic = title.said.exact_role is Role.PAY and not title.title
    name = title.title if title.said.is_numbered and not title.said.is_number else None if is_generic else sheet.name
    if name and not _UNNAMED_SHEET.fullmatch(name):
        for draft in drafts:
            draft.name = draft.name or name


def _hint(board: Board) -> str | None:
    """Why a sheet that nearly holds a table does not."""
    first_cells = [next((cell for cell in cells[:3] if label(cell).exact_role), "") for cells in board.rows[:200]]
    if any(map(_heads_a_return_table, [*board.rows[:200], first_cells])):
        return "This is a return table: its wins include multipliers, and are not pays. Give the pay for each catch."
    for cells in board.rows[:200]:
        said = [label(cell) for cell in cells[:100] if cell]
        roles = {one.exact_role for one in said}
        if len(said) > 1 and roles & {Role.PICKS, Role.CATCHES}:
            if Role.PAY in roles or any(one.is_numbered for one in said):
                return "There are headings, but no rows below them that begin with a number of picks or catches."
            return 'No column holds pays. Head that column "Pay", or "Pays" for pay lists.'
    return None


def _heads_a_return_table(cells: list[str]) -> bool:
    said = [label(cell) for cell in cells[:100] if cell]
    roles = {one.exact_role for one in said}
    words = {word[:4] for one in said for word in one.words}
    return Role.PAY in roles and "prob" in words and Role.CATCHES not in roles


def _report_hidden(sheet: Sheet, regions: list[Region], log: Log) -> None:
    for region in regions if sheet.hidden_rows or sheet.hidden_columns else []:
        rows = [f"row {row + 1}" for row in range(region.top, region.bottom) if row in sheet.hidden_rows]
        columns = [
            f"column {column_letters(one)}" for one in range(region.left, region.right) if one in sheet.hidden_columns
        ]
        if hidden := rows + columns:
            more = ", ..." if len(hidden) > _LISTED_HIDDEN else ""
            log.notice("", f"hidden, but read like the rest of its table: {', '.join(hidden[:_LISTED_HIDDEN])}{more}.")


def _report_leftovers(board: Board, regions: list[Region]) -> None:
    """Name each run of rows that still holds numbers."""
    runs: list[list[int]] = []
    for row, cells in enumerate(board.rows):
        columns = [column for column in board.filled(row) if _is_numeric(cells[column])] if any(cells) else []
        if columns and runs and runs[-1][2] == row - 1:
            runs[-1][1:4] = min(runs[-1][1], columns[0]), row, max(runs[-1][3], columns[-1])
        elif columns:
            runs.append([row, columns[0], row, columns[-1], columns[0]])
    for top, left, bottom, right, first in runs:
        cells = [board.cell(row, left) for row in range(top, bottom + 1)]
        if left == right and regions and len(cells) > 1 and _counts_rows(cells):
            continue
        start = board.cell(top, first)
        before = board.cell(top, first - 1) or (board.cell(top - 1, first) if holds_number(start) else "")
        cause = f" ({start.reason})" if isinstance(start, Unreadable) else ""
        board.log.notice(
            span((top, left), (bottom, right)),
            f"skipped numbers that belong to no pay table, from {shown(f'{before} {start}'.strip())} on{cause}.",
        )


def _counts_rows(cells: list[str]) -> bool:
    return any(cells == [str(number) for number in range(start, start + len(cells))] for start in (0, 1))


def _is_numeric(cell: str) -> bool:
    """Whether the cell is a number, or text whose numbers could bear on a table, unlike a date or a title."""
    if isinstance(cell, Unreadable):
        return cell != "a date"
    if holds_number(cell):
        return not _DATE.fullmatch(plain(cell))
    if not re.search(r"\d", cell):
        return False
    text, said = plain(cell[:1000]), label(cell)
    if said.is_doubtful or said.catches is not None or re.search(r"\b(?:bets?|wagers?|stakes?|pays? \d)\b|\d ?%", text):
        return True
    numbers = [word for word in re.split(r"[\s;|]+", text) if holds_number(word) and not _DATE.fullmatch(word)]
    is_money = re.search(rf"{CURRENCY} ?\d|\d ?{CURRENCY}", text) and said.role is not Role.DENOMINATION
    return len(numbers) > 2 or bool(is_money) or (len(numbers) > 1 and text[0].isdigit())
