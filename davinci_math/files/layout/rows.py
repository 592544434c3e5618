"""What the two ways of reading a section's rows share."""

from dataclasses import dataclass

from davinci_math.files.cells import Position, Unreadable, span
from davinci_math.files.drafts import Draft, Entry
from davinci_math.files.labels import Role, key_count
from davinci_math.files.layout.board import Board
from davinci_math.files.layout.bodies import footer_role
from davinci_math.files.layout.columns import Column
from davinci_math.files.layout.plans import Plan
from exact_odds.inputs import shown


@dataclass(slots=True)
class Growing:
    """A draft while its rows are read, with the places that it spans and the returns beside its rows."""

    draft: Draft
    column: Column
    first: Position
    last: Position
    returns: list[Entry]


class Rows:
    """Reads the rows of one section into drafts, by its plan."""

    def __init__(self, board: Board, plan: Plan) -> None:
        self.board, self.plan, self.log = board, plan, board.log
        self.tables: list[Growing] = []

    def drafts(self) -> list[Draft]:
        position = self.board.position
        for table in self.tables:
            table.draft.cells = span(position(*table.first), position(*table.last))
        return [table.draft for table in self.tables]

    def begin(self, row: int, column: Column, picks: int | None, name: str | None) -> Growing:
        name = ", ".join(filter(None, [name, column.name])) or None
        draft = Draft(self.log, picks, name=name, style=column.style, unit=column.unit)
        for role, entry in column.facts.items():
            draft.state(role.value, entry)
        self.tables.append(Growing(draft, column, (row, column.index), (row, column.index), []))
        return self.tables[-1]

    def count(self, row: int, column: Column, role: Role) -> int | None:
        """The key in a row, or None after a fault."""
        cell = self.board.seen(row, column.index)
        count = key_count(cell, role)
        if count is None:
            cause = f"{shown(cell)} is not a number of {role.value}" if cell else f"the {role.value} are missing"
            message = cell.reason if isinstance(cell, Unreadable) else f"{cause}. Write a whole number, such as 4."
            self.log.fault(self.board.address(row, column.index), message)
        return count

    def footer_role(self, row: int) -> Role | None:
        return footer_role(self.board, self.plan.header, row)

    def skip_footer(self, row: int) -> None:
        position, header = self.board.position, self.plan.header
        cells = span(position(row, header.left), position(row, header.right - 1))
        self.log.notice(cells, "skipped: it is unclear which table these numbers belong to.")
