"""A JSON document → layouts: names → picks → pays, or records, under any wrapper keys.

A field holds for the tables in its object, unless a nearer one states the same. Rows and columns of values are laid
out as a sheet, and read like one.
"""

import dataclasses
import re
from collections.abc import Iterator, Sequence

from davinci_math.files.cells import Sheet, Stored
from davinci_math.files.formats.json_text import FORMAT, Node
from davinci_math.files.layouts import Found, Reading, Text
from davinci_math.files.loose_text import PARTS, line_of
from davinci_math.files.meaning import Meaning, catches_in, game_field, normal
from davinci_math.files.sections import option_for
from davinci_math.files.values.numerals import is_jackpot, is_list, numeral
from davinci_math.layout import FIGURES, KEYS, PAYS, Column, Layout, Role, Statement
from davinci_math.pay_table import MAX_PICKS
from davinci_math.source import Quote

_METADATA = re.compile(r"meta ?(?:data)?|settings?|info|options|rules|parameters|params")
_WRAPPERS = re.compile(r"(?:keno ?)?(?:data|results?|items|entries|records|rows|default|config(?:uration)?|levels)")
_PARTS_OF_A_TERM = (Role.JACKPOT_METER, Role.GAME, Role.BET)
_HEADS = (*PAYS, *PARTS)

Field = tuple[str, Node]
"""A member of an object, and its label: its key, or for `"jackpot": {"seed": 5000}`, both keys."""


def read_document(tree: Node, reading: Reading) -> None:
    """Add the document's layouts to the reading."""
    walk = _Walk(reading, is_ours=any(member.key == "format" and member.cell == FORMAT for member in tree.members))
    reading.found = [each._replace(is_ours=walk.is_ours) for each in walk.visit(tree, Meaning(), has_picks=False)]
    if not reading.found:
        reading.notes = walk.text


class _Walk:
    def __init__(self, reading: Reading, *, is_ours: bool) -> None:
        self._reading, self._meaning, self.is_ours, self.text = reading, reading.words.meaning, is_ours, Text()

    def visit(self, node: Node, head: Meaning, *, has_picks: bool) -> list[Found]:
        """The tables in a node. `head` is what the keys above say of its numbers; known, if they are pays."""
        if head.is_known and self._is_pays(node, has_picks):
            return [self._pays(node, head)]
        if sheet := self._as_sheet(node, has_picks):
            return self._reading.add_sheet(sheet, text=self.text) or self._unread(node.key, node)
        if node.is_cell:
            return self._unread(node.key, node)
        statements: list[Statement] = []
        inner = [field for label, field in self._fields(node) if not self._states(label, field, node, statements)]
        states_picks = any(said.role is Role.PICKS for said in statements)
        if len(columns := self._columns(inner)) > 1:
            rows = [[_heading(column) for column in columns], *zip(*(each.members for each in columns), strict=True)]
            inner = [field for field in inner if field not in columns]
            by_columns = [(node, self._reading.add_sheet(_sheet(node, rows), text=self.text))]
        else:
            by_columns = []
        inner = self._without_second_pays(inner) if has_picks or states_picks else inner
        held = by_columns + [
            (field, found) for field in inner if (found := self._member(field, head, has_picks or states_picks))
        ]
        if states_picks and not held:
            self._reading.log.fault(node.path, "these picks have no pays. If a key has them, give --heading WORD=pay.")
        texts = (field for field in node.members if type(field.value) is str and not self._meaning(field.key).is_known)
        if title := next((field for field in texts if not self._meaning(field.cell).is_value), None):
            quote = Quote(title.path, title.cell)
            held = [(field, [each._replace(title=each.title or quote) for each in found]) for field, found in held]
        tables = [
            self._named(each, field, len(held)) if field is not node else each
            for field, found in held
            for each in found
        ]
        return _with_statements(_paired(tables) if has_picks or states_picks else tables, statements)

    def _fields(self, node: Node) -> Iterator[Field]:
        for member in node.members:
            is_flat = isinstance(member.value, tuple) and all(part.is_cell for part in member.members)
            role = self._meaning(member.key).label if is_flat else None
            if is_flat and _METADATA.fullmatch(normal(member.key)):
                yield from self._fields(member)
            elif role is Role.GAME_FIELDS or (is_flat and game_field(member.key) == "wheel"):
                mark, comma = ("=", "; ") if role else (":", ",")
                text = comma.join(
                    f"{part.key}{mark}{part.cell if part.is_leaf else part.cell[:-1].replace(';', ',')}"
                    for part in member.members
                )
                yield member.key, Node(member.key, member.path, text, Stored(text))
            elif role in _PARTS_OF_A_TERM and not any(self._meaning(part.key).is_value for part in member.members):
                for part in member.members:
                    both = f"{member.key} {part.key}"
                    yield both if self._meaning(both).label else part.key, part
            else:
                yield member.key, member

    def _states(self, label: str, field: Node, parent: Node, statements: list[Statement]) -> bool:
        """Whether the field is a statement, a note or skipped, and so holds no table."""
        words, key = self._reading.words, self._meaning(label)
        if words.is_skipped(label):
            self.text.skipped.append(Quote(field.path, label))
            return True
        if field.value is None or field.value in ([], ()):
            return key.role is not Role.PAY and key.count is None
        holds_tables = not field.is_cell or key.count is not None or key.key or key.role in PAYS
        if holds_tables and field.cell not in ("true", "false") and not self._is_beside_the_pays(field, parent):
            return False
        if not field.is_leaf and not (game_field(label) or key.label is Role.JACKPOT_CATCHES):
            return False
        if self.is_ours and key.label in (Role.NAME, Role.GAME) and isinstance(field.value, str):
            statements.append(Statement(key.label, Stored(field.value), field.path, heading=label))
            return True
        said = words.pair(label, field.cell)
        if said is None and field.cell == "true" and key.is_known and key.style:
            said = key
        quote = Quote(field.path, f"{label}: {_shown(field)}" if label else _shown(field))
        if said is None:
            value = self._meaning(field.cell)
            is_plain = key.is_plain and not key.role and value.is_plain and not value.is_value
            said = Meaning(is_known=False, is_plain=is_plain and field.cell not in ("true", "false"))
        line = line_of(0, 0, quote, said)
        if not (self.is_ours and said.role is Role.SKIP):
            self.text.add(line, may_be_title=True)
        statements += line.facts
        return True

    def _is_beside_the_pays(self, field: Node, parent: Node) -> bool:
        """Whether `"multiplier": 2` or `"prize": 25` stands beside the pays, and is not they."""
        is_multiplier = normal(field.key).startswith("multipl")
        if self._meaning(field.key).role is not Role.PAY or not (is_multiplier or numeral(field.cell)):
            return False
        others = [self._meaning(other.key).role for other in parent.members if other is not field]
        return field.is_leaf and (is_multiplier or Role.PAY in others)

    def _member(self, node: Node, above: Meaning, has_picks: bool) -> list[Found]:
        key = self._meaning(node.key)
        is_picks = not has_picks and key.count is not None and key.count <= MAX_PICKS
        facts = [Statement(Role.PICKS, str(key.count))] if is_picks else key.facts
        is_other = key.role not in (None, *_HEADS, *KEYS, Role.NAME, Role.GAME) and not key.stated(Role.NAME)
        if is_other or key.stated(Role.CATCHES) or (key.role is Role.CATCHES and (node.is_cell or not has_picks)):
            return self._unread(node.key, node)
        role = key.role if key.role in _HEADS and above.role in (None, Role.PAY) else above.role
        is_said = is_picks or (key.is_known and (key.role in (*_HEADS, Role.CATCHES) or bool(facts)))
        head = Meaning(role, unit=key.unit or above.unit, style=key.style or above.style, is_known=is_said)
        found = self.visit(node, head, has_picks=has_picks or any(fact.role is Role.PICKS for fact in facts))
        return _with_statements(found, [fact._replace(cell=node.path) for fact in facts if fact.role is not Role.NAME])

    def _is_pays(self, node: Node, has_picks: bool) -> bool:
        """Whether the node is a pay list, or an object of single pays by catch."""
        if not isinstance(node.value, tuple):
            return node.is_cell and (not node.is_leaf or self._meaning(node.cell).is_value or is_jackpot(node.cell))
        keys = [catches_in(member.key, self._reading.words) for member in node.members]
        if has_picks:
            return any(keys) and not all(isinstance(member.value, tuple) for member in node.members)
        return (
            bool(keys)
            and all(keys)
            and all(m.is_leaf and (numeral(m.cell) or not is_list(m.cell)) for m in node.members)
        )

    def _pays(self, node: Node, head: Meaning) -> Found:
        pays = Column(head.role or Role.PAY, 1, node.path, node.key, None, head.unit, head.style)
        if not isinstance(node.value, tuple):
            sheet = Sheet([["", node.cell]], path=node.path)
            return Found(sheet, Layout(node.path, (0,), (pays,)), self.text)
        statements: list[Statement] = []
        members = [
            member
            for member in node.members
            if re.match(r"\W?\d", member.key)
            or self._meaning(member.key).key
            or not self._states(member.key, member, node, statements)
        ]
        paths = {(row, column): member.path for row, member in enumerate(members) for column in (0, 1)}
        sheet = Sheet([[member.key, member.cell] for member in members], path=node.path, paths=paths)
        columns = (Column(Role.CATCHES, 0, "each key"), pays)
        return Found(sheet, Layout(node.path, tuple(range(len(members))), columns, tuple(statements)), self.text)

    def _as_sheet(self, node: Node, has_picks: bool) -> Sheet | None:
        """Records of one pay each, or a table stored by rows or by columns."""
        members, by_key = node.members, {member.key: member for member in node.members}
        if not members or (len(members) <= 3 and by_key.keys() >= {"columns", "data"}):
            return (
                _sheet(node, [by_key["columns"].members, *(row.members for row in by_key["data"].members)])
                if members
                else None
            )
        if all(isinstance(member.value, list) for member in members) and not members[0].key:
            return _sheet(node, [member.members for member in members])
        if all(isinstance(member.value, tuple) for member in members):
            first = members[0].members
            has_catches = any(self._meaning(field.key).label is Role.CATCHES and field.is_leaf for field in first)
            is_by_catch = has_picks and all(catches_in(member.key, self._reading.words) for member in members)
            if has_catches or is_by_catch:
                return _records_sheet(node, with_keys=not has_catches)
        return None

    def _columns(self, fields: list[Node]) -> list[Node]:
        """The fields of a table that is stored by columns: one has picks or catches, and the others as many values."""
        for field in fields:
            if (
                self._meaning(field.key).label in KEYS
                and field.members
                and all(self._meaning(each.cell).count is not None for each in field.members)
            ):
                keys = [member.key for member in field.members]
                return [other for other in fields if [member.key for member in other.members] == keys]
        return []

    def _without_second_pays(self, fields: list[Node]) -> list[Node]:
        """Of two keys for one table's pays, either could be right. But multipliers beside pays are the game's."""
        pays = [field for field in fields if self._meaning(field.key).label is Role.PAY]
        others = [field for field in pays if normal(field.key).startswith("multipl")] if len(pays) > 1 else []
        for field in others:
            self._unread(field.key, field)
        if len(keys := {field.key: None for field in pays if field not in others}) > 1:
            options = " or ".join(option_for(key, "skip") for key in keys)
            self._reading.log.fault(pays[-1].path, f"two keys hold the pays of one table. Give {options}.")
        return [field for field in fields if field not in others]

    def _named(self, found: Found, holder: Node, holders: int) -> Found:
        """A key that is no other word names the tables under it: the nearest, and any that tells them apart."""
        key = self._meaning(holder.key)
        is_name = (
            bool(key.stated(Role.NAME))
            or not key.is_known
            or (key.count or 0) > MAX_PICKS
            or bool(key.stated(Role.GAME))
        )
        own = next((said for said in found.layout.statements if said.role is Role.NAME), None)
        if not is_name or _WRAPPERS.fullmatch(normal(holder.key)) or (own and (holders == 1 or own.heading)):
            return found
        if not key.is_plain:
            self.text.unread.append(Quote(holder.path, holder.key))
        name = Statement(Role.NAME, Stored(f"{holder.key}, {own.text}" if own else holder.key), holder.path)
        statements = (*(said for said in found.layout.statements if said is not own), name)
        return found._replace(layout=dataclasses.replace(found.layout, statements=statements))

    def _unread(self, label: str, node: Node) -> list[Found]:
        self.text.unread.append(Quote(node.path, f"{label}: {_shown(node)}" if label else _shown(node)))
        return []


def _shown(node: Node) -> str:
    return " ".join(leaf.cell for leaf, _ in zip(node.leaves(), range(20), strict=False))


def _heading(node: Node) -> Node:
    return Node(node.key, node.path, node.key, node.key)


def _sheet(node: Node, rows: Sequence[Sequence[Node | None]]) -> Sheet:
    paths = {(row, column): cell.path for row, cells in enumerate(rows) for column, cell in enumerate(cells) if cell}
    cells = [["" if cell is None or cell.value is None else cell.cell for cell in row] for row in rows]
    return Sheet(cells, path=node.path, paths=paths)


def _records_sheet(node: Node, *, with_keys: bool) -> Sheet:
    fields = {field.key: _heading(field) for record in node.members for field in record.members}
    rows: list[Sequence[Node | None]] = [
        [Node("", node.path, "catches", "catches")] * with_keys + list(fields.values())
    ]
    for record in node.members:
        by_key = {field.key: field for field in record.members}
        rows.append([_heading(record)] * with_keys + [by_key.get(key) for key in fields])
    return _sheet(node, rows)


def _paired(tables: list[Found]) -> list[Found]:
    """The tables of one object. If they are one table's two columns of pays, they share an `owner`."""
    if sum(any(column.role is Role.PAY for column in found.layout.columns) for found in tables) != 1:
        return tables
    return [found._replace(owner=tables[0].layout.cells) for found in tables] if len(tables) > 1 else tables


def _with_statements(tables: list[Found], statements: list[Statement]) -> list[Found]:
    """The tables, with what an object around them states. A claim is of one table."""
    if not statements:
        return tables
    are_several = sum(any(column.role is Role.PAY for column in found.layout.columns) for found in tables) > 1
    given = []
    for found in tables:
        own = {said.role for said in found.layout.statements} - {Role.GAME_FIELD, Role.PICKS}
        added = [
            said._replace(is_default=True)
            for said in statements
            if said.role not in own and not (are_several and said.role in FIGURES)
        ]
        given.append(
            found._replace(layout=dataclasses.replace(found.layout, statements=(*found.layout.statements, *added)))
        )
    return given
