"""The fifth shape, nested JSON: names → picks → pays, or records, under any wrapper keys.

A field holds for the tables in its object, unless a nearer one states the same. Rows and columns of values are laid
out as a sheet, and read like one.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from davinci_math.files.cells import Sheet, Stored
from davinci_math.files.formats.json_text import FORMAT, Node
from davinci_math.files.known_words import NO_PAYS
from davinci_math.files.layouts import Found, Layouts
from davinci_math.files.log import heading_option
from davinci_math.files.phrases import Meaning, game_field, normal, stated
from davinci_math.files.statements import noted_line
from davinci_math.files.values.numerals import is_list, numeral
from davinci_math.layout import FIGURES, KEYS, PAYS, Column, Layout, Role, Statement
from davinci_math.pay_table import MAX_PICKS
from davinci_math.source import Quote

_METADATA = re.compile(r"meta ?(?:data)?|settings?|info|options|rules|parameters|params")
_NOTES = re.compile(r"(?:note|rule|comment|remark)s?")
_WRAPPERS = re.compile(r"(?:keno ?)?(?:data|results?|items|entries|records|rows|default|config(?:uration)?|levels)")


class Scope(NamedTuple):
    """What the keys and fields above a node say of it. Its own name goes behind `names`, which tell it from others."""

    statements: tuple[Statement, ...] = ()
    key: Meaning = Meaning(is_known=False)
    names: tuple[str, ...] = ()
    title: Quote | None = None

    def stating(self, facts: Sequence[Statement]) -> "Scope":
        """The scope in which these facts replace those of their kind."""
        replaced = {fact.role for fact in facts} - {Role.GAME_FIELD}
        return self._replace(statements=(*facts, *(said for said in self.statements if said.role not in replaced)))


class Document:
    """Adds the layouts of a JSON tree to `layouts`."""

    def __init__(self, tree: Node, layouts: Layouts) -> None:
        self._layouts, self._words, self._log = layouts, layouts.words, layouts.log
        self._is_ours = any(member.key == "format" and member.cell == FORMAT for member in tree.members)
        self._visit(tree, Scope(key=Meaning(Role.PAY)) if layouts.has_picks else Scope())

    def _visit(self, node: Node, scope: Scope) -> None:
        has_picks = bool(stated(scope.statements, Role.PICKS))
        if scope.key.is_known and self._is_pays(node, has_picks):
            self._add_table([(node, scope.key)], scope)
        elif rows := self._rows(node, has_picks):
            self._layouts.add_sheet(_sheet(node, rows), scope.statements, scope.title)
        elif node.is_cell:
            self._log.notes.unread.append(_quote(node.key, node))
        else:
            self._visit_members(node, scope)

    def _visit_members(self, node: Node, scope: Scope) -> None:
        facts: list[Statement] = []
        holders = []
        for label, member in self._fields(node):
            if (said := self._statement(label, member, node)) is None:
                holders.append(member)
            elif said.role is not Role.SKIP:
                line = noted_line(
                    _quote(label, member), said, self._log, may_be_title=not _NOTES.fullmatch(normal(label))
                )
                facts += [fact for fact in line.facts if fact.text]
                if said.is_plain and not said.is_known:
                    scope = scope._replace(title=Quote(member.path, member.cell))
        scope, found_before = scope.stating(facts), len(self._layouts.found)
        has_picks = bool(stated(scope.statements, Role.PICKS))
        if columns := self._columns(holders):
            rows = [list(map(_heading, columns)), *zip(*(column.members for column in columns), strict=True)]
            self._layouts.add_sheet(_sheet(node, rows), scope.statements, scope.title)
            holders = [member for member in holders if member not in columns]
        keys = [(member, self._words.meaning(member.key)) for member in holders]
        pays = [(member, key) for member, key in keys if key.label in PAYS and self._is_pays(member, has_picks)]
        if pays and (has_picks or self._layouts.has_picks):
            self._add_table(pays, scope)
            keys = [entry for entry in keys if entry not in pays]
        if len(keys) > 1 and not has_picks:  # a claim is of one table
            scope = scope._replace(statements=tuple(said for said in scope.statements if said.role not in FIGURES))
        for member, key in keys:
            self._visit_member(member, key, scope, has_siblings=len(keys) > 1)
        if stated(facts, Role.PICKS) and len(self._layouts.found) == found_before:
            options = " or ".join(heading_option(key, "pay") for key in [each.key for each in holders[:4]] or ["WORD"])
            self._log.fault(node.path, f"these picks have no pays. If a key has them, give {options}")

    def _visit_member(self, node: Node, key: Meaning, scope: Scope, *, has_siblings: bool) -> None:
        """A key gives picks, or says what its numbers are. One that is no known word names the tables under it."""
        is_picks = key.number is not None and key.number <= MAX_PICKS and not stated(scope.statements, Role.PICKS)
        facts = [Statement(Role.PICKS, str(key.number))] if is_picks else list(key.facts)
        is_name = not key.is_known or (key.number or 0) > MAX_PICKS or key.stated(Role.NAME) or key.stated(Role.GAME)
        is_of_pays = key.role in (None, *PAYS, *KEYS, Role.NAME, Role.GAME) and not key.stated(Role.CATCHES)
        if not (is_name or is_of_pays) or (key.role in KEYS and node.is_cell) or NO_PAYS.search(normal(node.key)):
            return self._log.notes.unread.append(_quote(node.key, node))
        if is_name and not _WRAPPERS.fullmatch(normal(node.key)):
            names = (*scope.names, node.key)
            facts = [fact for fact in facts if fact.role is not Role.NAME]
            if has_siblings or not stated([said for said in scope.statements if said.heading], Role.NAME):
                facts.append(Statement(Role.NAME, Stored(", ".join(names))))
            scope = scope._replace(names=names if has_siblings else scope.names)
            self._log.notes.unread += [] if key.is_plain else [Quote(node.path, node.key)]
        above = scope.key
        is_said = is_picks or (key.is_known and bool(key.role in (*PAYS, Role.CATCHES) or key.facts))
        role = Role.BONUS_PAY if Role.BONUS_PAY in (key.role, above.role) else Role.PAY
        head = Meaning(role, unit=key.unit or above.unit, style=key.style or above.style, is_known=is_said)
        return self._visit(node, scope._replace(key=head).stating([fact._replace(cell=node.path) for fact in facts]))

    def _fields(self, node: Node) -> Iterator[tuple[str, Node]]:
        """The members with their labels. The fields of `"settings": {...}` or `"jackpot": {...}` count as its own."""
        for member in node.members:
            is_flat = isinstance(member.value, tuple) and all(part.is_cell for part in member.members)
            role = self._words.meaning(member.key).label if is_flat else None
            if not is_flat or role in PAYS:
                yield member.key, member
            elif _METADATA.fullmatch(normal(member.key)):
                yield from self._fields(member)
            elif role is Role.GAME_FIELDS or game_field(member.key):
                mark, comma = ("=", "; ") if role else (":", ",")
                values = (part.cell if part.is_leaf else part.cell[:-1].replace(";", ",") for part in member.members)
                text = comma.join(
                    f"{part.key}{mark}{value}" for part, value in zip(member.members, values, strict=True)
                )
                yield member.key, Node(member.key, member.path, text, Stored(text))
            elif role in (Role.JACKPOT_METER, Role.GAME, Role.BET) and not self._is_pays(member, True):
                for part in member.members:
                    both = f"{member.key} {part.key}"
                    yield both if self._words.meaning(both).label else part.key, part
            else:
                yield member.key, member

    def _statement(self, label: str, field: Node, parent: Node) -> Meaning | None:
        """What a field states, understood or not. None if it may hold pays."""
        key = self._words.meaning(label)
        if self._words.is_skipped(label):
            self._log.notes.skipped.append(Quote(field.path, label))
            return Meaning(Role.SKIP)
        may_hold_pays = key.number is not None or key.key or key.role in PAYS
        if field.value in (None, [], ()) and not (may_hold_pays and key.role is not Role.BONUS_PAY):
            return Meaning(Role.SKIP)
        is_multiplier = normal(label).startswith("multipl")
        if key.role is Role.PAY and (numeral(field.cell) or (is_multiplier and field.is_cell)):
            others = (self._words.meaning(other.key).role for other in parent.members if other is not field)
            if Role.PAY in others or (is_multiplier and field.is_leaf):  # `"multiplier": 2` is not the pays
                return Meaning(is_known=False, is_plain=False)
        is_listed_term = field.is_cell and (game_field(label) or key.label is Role.JACKPOT_CATCHES)
        if may_hold_pays or not (field.is_leaf or is_listed_term):
            return None
        if self._is_ours and key.label in (Role.NAME, Role.GAME):
            return Meaning(facts=(Statement(key.label, Stored(field.value), heading=label),))
        if said := self._words.pair(label, field.cell, is_field=True):
            return said
        value = self._words.meaning(field.cell)
        is_text = type(field.value) is str and not value.is_value
        return Meaning(is_known=False, is_plain=is_text and key.is_plain and not key.role and value.is_plain)

    def _is_pays(self, node: Node, has_picks: bool) -> bool:
        """Whether the node is a pay list, or an object of single pays by catch."""
        if not isinstance(node.value, tuple):
            return node.is_cell and (not node.is_leaf or self._words.is_pay(node.cell))
        are_catches = [bool(self._words.counts(member.key, Role.CATCHES)) for member in node.members]
        if has_picks:
            return any(are_catches) and not all(isinstance(member.value, tuple) for member in node.members)
        are_single = (member.is_leaf and (numeral(member.cell) or not is_list(member.cell)) for member in node.members)
        return bool(are_catches) and all(are_catches) and all(are_single)

    def _add_table(self, pays: list[tuple[Node, Meaning]], scope: Scope) -> None:
        """One table, from its pays and perhaps its bonus pays. Its sheet has a cell for each list, or each pay."""
        roles = [key.role for _, key in pays]
        if len(set(roles)) < len(roles):
            options = " or ".join(heading_option(node.key, "skip") for node, _ in pays)
            return self._log.fault(pays[-1][0].path, f"two keys hold the pays of one table. Give {options}")
        cells: list[Node] = []
        columns: list[Column] = []
        for node, key in pays:
            role, unit, style = key.role or Role.PAY, key.unit or scope.key.unit, key.style or scope.key.style
            for member in node.members if isinstance(node.value, tuple) else [node]:
                counts = [None] if member is node else self._words.counts(member.key, Role.CATCHES)
                if not counts and re.match(r"\W?\d", member.key):
                    self._log.fault(member.path, f"{member.key!r} is not a number of catches. Write a whole number.")
                elif not counts:
                    said = self._words.pair(member.key, member.cell) or Meaning(is_known=False, is_plain=False)
                    scope = scope.stating(
                        noted_line(_quote(member.key, member), said, self._log, may_be_title=False).facts
                    )
                columns += [Column(role, len(cells), member.path, "", catches, unit, style) for catches in counts]
                cells.append(member)
        layout = Layout(pays[0][0].path, (0,), tuple(columns), scope.statements)
        return self._layouts.found.append(
            Found(_sheet(pays[0][0], [cells]), layout, self._log, scope.title, None, self._is_ours)
        )

    def _rows(self, node: Node, has_picks: bool) -> Sequence[Sequence[Node | None]]:
        """The node as a sheet's rows, if it is records with catches, or an array of rows, or pandas' `split`."""
        members = node.members
        by_key = {member.key: member for member in members[:4] if member.key != "index"}
        for top, body in (("columns", "data"), ("columns", "rows"), ("headers", "rows")):
            if by_key.keys() == {top, body} and all(isinstance(row.value, list) for row in by_key[body].members):
                return [by_key[top].members, *(row.members for row in by_key[body].members)]
        if isinstance(node.value, list) and all(isinstance(member.value, list) for member in members):
            return [member.members for member in members]
        if not members or not all(isinstance(member.value, tuple) for member in members):
            return []
        keys = [self._words.meaning(field.key) for field in members[0].members if field.is_leaf]
        has_catches = any(Role.CATCHES in (key.label, key.key) for key in keys)
        by_catch = has_picks and all(self._words.counts(member.key, Role.CATCHES) for member in members)
        if not (by_catch or (has_catches and any(key.label in KEYS for key in keys))):
            return []
        headings = {field.key: _heading(field) for record in members for field in record.members}
        rows: list[list[Node | None]] = [[Node("", node.path, "", "catches"), *headings.values()]]
        for record in members:
            by_key = {field.key: field for field in record.members}
            rows.append([_heading(record), *map(by_key.get, headings)])
        return [row[1:] for row in rows] if has_catches else rows

    def _columns(self, fields: list[Node]) -> list[Node]:
        """The fields of a table that is stored by columns: one has picks or catches, and the others as many values."""
        for field in fields:
            if self._words.meaning(field.key).label in KEYS and field.members:
                keys = [member.key for member in field.members]
                columns = [other for other in fields if [member.key for member in other.members] == keys]
                if len(columns) > 1 and all(
                    self._words.meaning(each.cell).number is not None for each in field.members
                ):
                    return columns
        return []


def _quote(label: str, node: Node) -> Quote:
    text = " ".join(leaf.cell for leaf in islice(node.leaves(), 20))
    return Quote(node.path, f"{label}: {text}" if label else text)


def _heading(node: Node) -> Node:
    return Node(node.key, node.path, node.key, node.key)


def _sheet(node: Node, rows: Sequence[Sequence[Node | None]]) -> Sheet:
    paths = {(row, column): cell.path for row, cells in enumerate(rows) for column, cell in enumerate(cells) if cell}
    cells = [[cell.cell if cell and cell.value is not None else "" for cell in row] for row in rows]
    return Sheet(cells, path=node.path, paths=paths)
