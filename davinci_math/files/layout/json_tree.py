"""A JSON tree → drafts. Keys on the way down give the name, picks and bet of the pays at the bottom."""

import json
import re
from dataclasses import dataclass, replace

from davinci_math.files.cells import Sheet, Stored, Unreadable, trimmed
from davinci_math.files.drafts import Draft, Entry
from davinci_math.files.formats.json_text import Node, Object, children
from davinci_math.files.labels import FACTS, IGNORED, Role, key_count, label
from davinci_math.files.layout.sheets import Reading, read_sheet
from davinci_math.files.log import Log
from davinci_math.files.numerals import Style, holds_number, is_list, is_nothing
from davinci_math.pay_table import MAX_PICKS
from exact_odds.inputs import shown
from exact_odds.progress import tracked

_WRAPPER = re.compile(
    r"(?i)(?:keno[ _-]?)?(?:data|results?|items|records|rows|entries|payload|response|body|config|content|values?|games?|tables?|schedules?|keno|variants)"
)
_METADATA = re.compile(r"(?i)_?(?:meta(?:data)?|info|settings|defaults|header)")
_FIELDS = (*FACTS, Role.PICKS, Role.CATCHES, Role.NAME)


@dataclass(frozen=True, slots=True)
class _Scope:
    """What the keys and fields above a node say. `owner` is the path of the node that holds one table's rows."""

    path: str = "$"
    owner: str = "$"
    name: str | None = None
    picks: int | None = None
    bet: Entry | None = None
    max_win: Entry | None = None
    claim: Entry | None = None
    style: Style | None = None


def read_tree(tree: Node, log: Log) -> Reading:
    """The drafts in a document."""
    walk = _Walk(log)
    walk.visit(tree, _Scope())
    return walk.reading


def _cell(node: Node) -> str:
    if isinstance(node, (Object, list, bool)):
        kind = "true or false" if isinstance(node, bool) else "an array or an object"
        return Unreadable(kind, f"{kind} stands where a number belongs.")
    return "" if node is None else trimmed(node) if type(node) is str else node


def _is_leaf(node: Node) -> bool:
    return not isinstance(node, (Object, list))


def _child(path: str, key: str) -> str:
    return f"{path}.{key}" if key.isascii() and key.isidentifier() else f"{path}[{json.dumps(key[:60])}]"


class _Walk:
    def __init__(self, log: Log) -> None:
        self.log = log
        self.reading = Reading()
        self._gathering: dict[object, Draft] = {}

    def visit(self, node: Node, scope: _Scope) -> None:
        if isinstance(node, Object):
            self._visit_object(node, scope)
        elif isinstance(node, list):
            self._visit_array(node, scope)
        elif scope.picks is not None and isinstance(node, str):
            self._draft(scope).listed = Entry(_cell(node), scope.path)
        else:
            self._skip(node, scope.path)

    def _draft(self, scope: _Scope) -> Draft:
        draft = Draft(
            self.log, scope.picks, scope.path, {}, None, scope.bet, scope.max_win, scope.claim, scope.name, scope.style
        )
        self.reading.drafts.append(draft)
        return draft

    def _add_pay(self, scope: _Scope, catches: int, entry: Entry) -> None:
        """Add a pay that stands by itself to the table that its neighbours make up."""
        key = scope.owner, scope.name, scope.picks, scope.bet and scope.bet.cell
        if key not in self._gathering:
            self._gathering[key] = self._draft(replace(scope, path=scope.owner))
        draft = self._gathering[key]
        draft.add_pay(catches, entry)
        for what in ("max_win", "claim"):
            if stated := getattr(scope, what):
                draft.state(what, stated)

    def _visit_array(self, items: list[Node], scope: _Scope) -> None:
        if items and all(map(_is_leaf, items)):
            if scope.picks is None:
                self._skip(items, scope.path)
            else:
                self._read_array_of_pays(items, scope)
        elif items and all(isinstance(item, list) and all(map(_is_leaf, item)) for item in items):
            self._read_matrix([[_cell(cell) for cell in children(item)] for item in items], scope)
        else:
            visited = tracked(items, "Finding pay tables") if len(items) > 100 else items
            for place, item in enumerate(visited):
                self.visit(item, replace(scope, path=f"{scope.path}[{place}]", owner=scope.path))

    def _read_array_of_pays(self, items: list[Node], scope: _Scope) -> None:
        assert scope.picks is not None
        first = scope.picks + 1 - len(items)
        if first < 0:
            self.log.fault(
                scope.path, f"too many pays: pick {scope.picks} has at most {scope.picks + 1}, not {len(items)}."
            )
            return
        self.log.assume("An array of pays ends at all picks caught.")
        self._draft(scope).pays = {
            first + place: Entry(_cell(item), f"{scope.path}[{place}]") for place, item in enumerate(items)
        }

    def _read_matrix(self, rows: list[list[str]], scope: _Scope) -> None:
        """Arrays in an array: pairs of catches and pay, or the rows of a sheet."""
        if scope.picks is not None and all(
            len(row) == 2 and key_count(row[0], Role.CATCHES) is not None for row in rows
        ):
            draft = self._draft(scope)
            for place, (catches, pay) in enumerate(rows):
                draft.add_pay(key_count(catches, Role.CATCHES) or 0, Entry(pay, f"{scope.path}[{place}][1]"))
            return
        if scope.picks is not None:
            rows = [[f"Pick {scope.picks}"], *rows]
        reading = read_sheet(Sheet(rows), self.log)
        for draft in reading.drafts:
            draft.name, draft.bet = draft.name or scope.name, draft.bet or scope.bet
            draft.max_win = draft.max_win or scope.max_win
        self.log.assume(f"The arrays in {scope.path} are the rows of a sheet.")
        self.reading.add(reading)

    def _visit_object(self, node: Object, scope: _Scope) -> None:
        if rows := _as_rows(node):
            used, matrix = rows
            scope, rest = self._read_fields(Object([pair for pair in node.pairs if pair[0] not in used]), scope)
            self._read_matrix(matrix, scope)
            self._skip_all([pair for pair in rest if pair[0] != "index"], scope)
            return
        catches = next((pair for pair in node.pairs if _role(pair[0]) is Role.CATCHES and _is_leaf(pair[1])), None)
        is_record = any(_role(key) is Role.PICKS and _is_leaf(value) for key, value in node.pairs)
        scope, rest = self._read_fields(node, scope)
        if catches:
            self._read_one_catch(catches, rest, scope)
        elif scope.picks is None:
            self._descend(rest, scope)
        else:
            self._read_table(rest, scope, is_record)

    def _read_fields(self, node: Object, scope: _Scope) -> tuple[_Scope, list[tuple[str, Node]]]:
        """The scope with the object's own picks, bet and so on, and its other pairs."""
        found: dict[Role, Entry] = {}
        rest = []
        pairs = [(key, value, scope.path) for key, value in node.pairs]
        for key, value, path in pairs:
            role = _role(key)
            if isinstance(value, Object) and _METADATA.fullmatch(key) and all(map(_is_leaf, children(value))):
                pairs += [(k, v, _child(path, key)) for k, v in value.pairs if _role(k) in (Role.BET, Role.MAX_WIN)]
            elif role is None or role not in _FIELDS or not _is_leaf(value):
                rest.append((key, value))
            elif value is not None and value != "":
                cell = value if role is Role.NAME and isinstance(value, str) else _cell(value)
                self._keep_field(found, role, key, Entry(cell, _child(path, key)))
        if not found:
            return scope, rest
        picks = self._count(found[Role.PICKS], Role.PICKS) if Role.PICKS in found else scope.picks
        if scope.picks is not None and picks not in (scope.picks, 0):
            self.log.fault(found[Role.PICKS].address, f"pick {picks} contradicts the pick {scope.picks} above it.")
        name = str(found[Role.NAME].cell) if Role.NAME in found else scope.name
        bet, max_win = found.get(Role.BET, scope.bet), found.get(Role.MAX_WIN, scope.max_win)
        return _Scope(
            scope.path, scope.owner, name, picks, bet, max_win, found.get(Role.CLAIM, scope.claim), scope.style
        ), rest

    def _keep_field(self, found: dict[Role, Entry], role: Role, key: str, entry: Entry) -> None:
        words = label(key).words
        if role is Role.NAME and words in (("game",), ("title",)):
            return
        if role not in found or (
            role in (Role.NAME, Role.CLAIM)
            and {"name", "claimed"} & set(words)
            and found[role].address != entry.address
        ):
            found[role] = entry
        elif found[role].cell != entry.cell and role is not Role.NAME:
            if (
                role is not Role.CLAIM
                or "claimed" not in found[role].address.lower()
                or found[role].address == entry.address
            ):
                self.log.fault(
                    entry.address,
                    f"{shown(entry.cell)} contradicts the {shown(found[role].cell)} of {found[role].address}. Keep one.",
                )

    def _count(self, entry: Entry, role: Role) -> int:
        count = key_count(entry.cell, role)
        if count is None:
            self.log.fault(entry.address, f"{shown(entry.cell)} is not a number of {role.value}. Write a whole number.")
        return count or 0

    def _read_one_catch(self, field: tuple[str, Node], rest: list[tuple[str, Node]], scope: _Scope) -> None:
        """A record such as {"catches": 4, "pay": 55}, or {"catch": 4, "Pick 4": 55, "Pick 5": 17}."""
        catches = self._count(Entry(_cell(field[1]), _child(scope.path, field[0])), Role.CATCHES)
        has_pay = False
        for key, value in rest:
            said, entry = label(key), Entry(_cell(value), _child(scope.path, key))
            if said.others or not (said.role is Role.PAY or (said.is_numbered and said.role is None)):
                self._skip_all([(key, value)], scope)
                continue
            has_pay = True
            inner = _narrowed(scope, key, scope.path)
            if inner.picks is None:
                self.log.fault(scope.owner, 'nothing says how many numbers are picked. Add "picks".')
            else:
                self._add_pay(inner, catches, entry)
        if not has_pay:
            self.log.fault(scope.path, f'no pay is given for {catches} catches. Add "pay".')

    def _descend(self, pairs: list[tuple[str, Node]], scope: _Scope) -> None:
        """Go on below keys that give picks, a bet or a name, or only wrap the tables."""
        if scope.claim:
            self.log.notice(scope.claim.address, "skipped a return that stands beside several tables.")
            scope = replace(scope, claim=None)
        for key, value in tracked(pairs, "Finding pay tables") if len(pairs) > 100 else pairs:
            said, path = label(key), _child(scope.path, key)
            is_name = said.count is not None and (said.count > MAX_PICKS or _is_record(value))
            if _is_statistic(key) or (_is_leaf(value) and not (said.is_numbered and holds_number(_cell(value)))):
                self._skip_all([(key, value)], scope)
            elif said.count is not None and not is_name and _has_numbered_tables(value):
                self.log.fault(path, 'is this key a name, the picks or a bet? Write keys such as "Pick 4" and "Bet 5".')
            elif is_name or said.others or not said.is_numbered or (said.is_number and said.count is None):
                is_wrapper = _WRAPPER.fullmatch(key) or (
                    said.exact_role in (Role.PAY, Role.PICKS, Role.BET) and said.words[-1:] != ("a",)
                )
                self.visit(value, replace(scope, path=path, owner=path, name=scope.name if is_wrapper else key))
            else:
                self.visit(value, replace(_narrowed(scope, key, path), owner=path))

    def _read_table(self, pairs: list[tuple[str, Node]], scope: _Scope, is_record: bool) -> None:
        """An object below the picks: pays by catch, or a key that leads to them."""
        by_catch = [(key, value, count) for key, value in pairs if (count := _catches(key)) is not None]
        leading = [(key, value) for key, value in pairs if _leads_to_pays(key, value)]
        if by_catch:
            self._read_pays_by_catch(by_catch, scope)
        elif not leading:
            leading = [
                (key, value)
                for key, value in pairs
                if not _is_statistic(key) and (not _is_leaf(value) or is_list(_cell(value))) and not is_record
            ]
            if not leading and (is_record or pairs):
                self.log.fault(scope.path, f'pick {scope.picks} has no pays. Add "pays", by catch or as an array.')
            elif not leading:
                self._draft(scope)
        for key, value in leading:
            path = _child(scope.path, key)
            inner = replace(_narrowed(scope, key, path), owner=path)
            self.visit(value, replace(inner, name=key) if label(key).others and not is_record else inner)
        others = [pair for pair in pairs if _catches(pair[0]) is None and all(pair[0] != key for key, _ in leading)]
        for key, value in others if by_catch else []:
            if key[:1].isdigit() or key[:1] == "-":
                self.log.fault(
                    _child(scope.path, key), f"{shown(key)} is not a number of catches. Write a whole number."
                )
        self._skip_all(others, scope)

    def _read_pays_by_catch(self, by_catch: list[tuple[str, Node, int]], scope: _Scope) -> None:
        draft = self._draft(scope)
        for key, value, catches in by_catch:
            path = _child(scope.path, key)
            if label(key).picks not in (None, scope.picks):
                self.log.fault(path, f"{shown(key)} contradicts pick {scope.picks}.")
            if (
                isinstance(value, Object)
                and len(pays := [one for one in value.pairs if _role(one[0]) is Role.PAY]) == 1
            ):
                self._skip_all([pair for pair in value.pairs if pair is not pays[0]], replace(scope, path=path))
                value, path = pays[0][1], _child(path, pays[0][0])
            draft.add_pay(catches, Entry(_cell(value), path))

    def _skip_all(self, pairs: list[tuple[str, Node]], scope: _Scope) -> None:
        for key, value in pairs:
            if label(key).role not in IGNORED and not _METADATA.fullmatch(key) and key != "claim_places":
                self._skip(value, _child(scope.path, key))

    def _skip(self, node: Node, path: str) -> None:
        if _holds_numbers(node):
            self.log.notice(path, "skipped numbers that belong to no pay table.")


def _role(key: str) -> Role | None:
    return label(key).exact_role


def _catches(key: str) -> int | None:
    said = label(key)
    if said.role is Role.PAY and len(said.others) == 1:
        return label(said.others[0]).count
    return key_count(key, Role.CATCHES)


def _leads_to_pays(key: str, value: Node) -> bool:
    said = label(key)
    if said.others or value is None:
        return False
    is_group = said.role in (Role.CATCHES, Role.BET) and not _is_leaf(value) and not all(map(_is_leaf, children(value)))
    is_by_catch = said.role is Role.CATCHES and isinstance(value, Object)
    return said.role is Role.PAY or bool(said.fact(Role.BET)) or is_group or is_by_catch


def _narrowed(scope: _Scope, key: str, path: str) -> _Scope:
    """The scope below a key such as `4`, `pick_4` or `bet 5`."""
    said = label(key)
    picks = said.picks if said.picks is not None else said.count if scope.picks is None else None
    bet = said.fact(Role.BET)
    return _Scope(
        path,
        scope.owner,
        scope.name,
        scope.picks if picks is None else picks,
        Entry(bet, path) if bet else scope.bet,
        scope.max_win,
        scope.claim,
        said.style or scope.style,
    )


def _is_statistic(key: str) -> bool:
    said = label(key)
    is_plain = not said.others or any(word.startswith(("prob", "odds")) for word in said.words)
    return said.role in (*IGNORED, Role.CLAIM, Role.MAX_WIN) and is_plain and said.role is not Role.REMARK


def _is_record(node: Node) -> bool:
    """Whether the node says its own picks, so that the key above it does not."""
    first = node[0] if isinstance(node, list) and node else node
    return isinstance(first, Object) and any(
        _role(key) is Role.PICKS or (label(key).picks and label(key).catches is None) for key, _ in first.pairs
    )


def _has_numbered_tables(node: Node) -> bool:
    """Whether numbered keys lead to whole tables here, as they would below a name."""
    return isinstance(node, Object) and any(
        label(key).count is not None
        and (
            isinstance(value, list)
            or (isinstance(value, Object) and all(_catches(k) is not None for k, _ in value.pairs))
        )
        for key, value in node.pairs
    )


def _as_rows(node: Object) -> tuple[set[str], list[list[str]]] | None:
    """The keys used and the rows, for a table stored as "columns" and "data", or as an array for each column."""
    containers = {key: value for key, value in node.pairs if not _is_leaf(value)}
    if len(containers) < 2:
        return None
    headings = next((key for key in ("columns", "headers", "header") if key in containers), None)
    body = next((key for key in ("data", "rows", "values") if key in containers), None)
    if headings and body and all(isinstance(row, list) for row in children(containers[body])):
        rows = [containers[headings], *children(containers[body])]
        return {headings, body}, [[_cell(cell) for cell in children(row)] for row in rows]
    flat = {key: value for key, value in containers.items() if all(map(_is_leaf, children(value)))}
    key = next((key for key in flat if _role(key) in (Role.PICKS, Role.CATCHES)), None)
    if key is None or not all(
        key_count(_cell(cell), _role(key) or Role.PICKS) is not None or is_nothing(_cell(cell))
        for cell in children(flat[key])
    ):
        return None
    shapes = {
        name: [k for k, _ in value.pairs] if isinstance(value, Object) else len(children(value))
        for name, value in flat.items()
    }
    columns = [[name, *map(_cell, children(value))] for name, value in flat.items() if shapes[name] == shapes[key]]
    if len(columns) < 2:
        return None
    return {column[0] for column in columns}, [list(row) for row in zip(*columns, strict=True)]


def _holds_numbers(node: Node) -> bool:
    if isinstance(node, str):
        return isinstance(node, Stored) or holds_number(node)
    return any(map(_holds_numbers, children(node)))
