"""A JSON tree → drafts. Keys on the way down give the name, picks and bet of the pays at the bottom."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from davinci_math.files.cells import Sheet, Stored
from davinci_math.files.drafts import Draft, Entry
from davinci_math.files.formats.json_text import Node, Object
from davinci_math.files.labels import Role, is_key, label
from davinci_math.files.layout import json_keys as keys
from davinci_math.files.layout.json_keys import Pair, cell_of, is_leaf, role_of, step
from davinci_math.files.layout.json_scope import Scope, read_count, split_fields, with_fields, with_notes
from davinci_math.files.layout.sheets import Reading, read_sheet
from davinci_math.files.log import Log
from davinci_math.files.numerals import holds_number, is_list
from davinci_math.pay_table import MAX_PICKS
from exact_odds.inputs import shown
from exact_odds.progress import tracked

T = TypeVar("T")
_NO_PICKS = 'nothing says how many numbers are picked. Add "picks".'
_FEW = 100


def read_tree(tree: Node, log: Log) -> Reading:
    """The drafts in a document."""
    walk = _Walk(log)
    walk.visit(tree, Scope())
    return walk.reading


def _watched(items: Sequence[T]) -> Iterable[T]:
    return tracked(items, "Finding pay tables") if len(items) > _FEW else items


class _Walk:
    def __init__(self, log: Log) -> None:
        self.log = log
        self.reading = Reading()
        self._gathering: dict[object, Draft] = {}

    def visit(self, node: Node, scope: Scope) -> None:
        if isinstance(node, Object):
            self._visit_object(node, scope)
        elif isinstance(node, list):
            self._visit_array(node, scope)
        elif scope.picks is not None:
            self._draft(scope).listed = Entry(cell_of(node), scope.path)
        else:
            self._skip(node, scope.path)

    def _draft(self, scope: Scope) -> Draft:
        draft = Draft(self.log, scope.picks, scope.path, name=scope.name, style=scope.style, unit=scope.unit)
        draft.bet, draft.max_win, draft.claim = scope.bet, scope.max_win, scope.claim
        self.reading.drafts.append(draft)
        return draft

    def _visit_array(self, items: list[Node], scope: Scope) -> None:
        if not items and scope.picks is not None:
            self.log.fault(scope.path, "the array of pays is empty. Give the pays up to all picks caught.")
        elif keys.is_flat(items):
            self._read_array_of_pays(items, scope)
        elif all(isinstance(item, list) and not any(isinstance(one, Object) for one in item) for item in items):
            self._read_matrix([keys.row_of(item) for item in items], scope)
        else:
            for place, item in enumerate(_watched(keys.without_row_ids(items))):
                self.visit(item, scope._replace(path=f"{scope.path}[{place}]", owner=scope.path))

    def _read_array_of_pays(self, items: list[Node], scope: Scope) -> None:
        picks = scope.picks
        if picks is None:
            self._skip(items, scope.path)
        elif len(items) > picks + 1:
            self.log.fault(scope.path, f"too many pays: pick {picks} has at most {picks + 1}, not {len(items)}.")
        else:
            self.log.assume("An array of pays ends at all picks caught.")
            entries = [Entry(cell_of(item), f"{scope.path}[{place}]") for place, item in enumerate(items)]
            self._draft(scope).pays = dict(enumerate(entries, picks + 1 - len(items)))

    def _read_matrix(self, rows: list[list[str]], scope: Scope) -> None:
        """Arrays in an array: pairs of catches and pay, or the rows of a sheet."""
        if scope.picks is not None and all(len(row) == 2 and is_key(row[0]) for row in rows):
            draft = self._draft(scope)
            for place, (catches, pay) in enumerate(rows):
                count = read_count(self.log, Entry(catches, f"{scope.path}[{place}][0]"), Role.CATCHES)
                draft.add_pay(count, Entry(pay, f"{scope.path}[{place}][1]"))
            return
        reading = read_sheet(Sheet(rows if scope.picks is None else [[f"Pick {scope.picks}"], *rows]), self.log)
        for draft in reading.drafts:
            draft.name, draft.bet = draft.name or scope.name, draft.bet or scope.bet
            draft.max_win, draft.style = draft.max_win or scope.max_win, draft.style or scope.style
            draft.unit = draft.unit or scope.unit
        self._give_claim(scope.claim, reading.drafts)
        self.log.assume(f"The arrays in {scope.path} make up a sheet, whose cells are named as in a spreadsheet.")
        self.reading.add(reading)

    def _visit_object(self, node: Object, scope: Scope) -> None:
        used, rows = keys.as_rows(node) or (set(), None)
        fields, rest = split_fields(self.log, [pair for pair in node.pairs if pair[0] not in used], scope.path)
        scope = with_fields(self.log, with_notes(self.log, scope, node.pairs, scope.path), fields)
        if rows:
            self._read_matrix(rows, scope)
            self._skip_all(rest, scope.path)
        elif Role.CATCHES in fields:
            self._read_one_catch(read_count(self.log, fields[Role.CATCHES], Role.CATCHES), rest, scope)
        elif keys.has_keyed_pay_rows(rest, knows_picks=scope.picks is not None):
            for (key, _), record in zip(rest, keys.without_row_ids([value for _, value in rest]), strict=True):
                self.visit(record, scope._replace(path=scope.path + step(key), owner=scope.path))
        elif scope.picks is None:
            self._descend(rest, scope)
        else:
            self._read_table(rest, scope, is_record=Role.PICKS in fields)

    def _read_one_catch(self, catches: int, pairs: list[Pair], scope: Scope) -> None:
        """A record such as {"catches": 4, "pay": 55}, or {"catch": 4, "Pick 4": 55, "Pick 5": 17}."""
        pays = [pair for pair in pairs if role_of(pair[0]) is Role.PAY or _heads_pays(pair[0])]
        if not pays:
            self.log.fault(scope.path, f'no pay is given for {catches} catches. Add "pay".')
        for key, value in pays:
            inner = scope.below(key)
            if inner.picks is None:
                self.log.fault(scope.owner, _NO_PICKS)
            else:
                self._gathered(inner).add_pay(catches, Entry(cell_of(value), inner.path))
        self._skip_all([pair for pair in pairs if pair not in pays], scope.path)

    def _gathered(self, scope: Scope) -> Draft:
        """The table that a record of one pay makes up with its neighbours."""
        key = scope.owner, scope.name, scope.picks, scope.bet and scope.bet.cell
        if key not in self._gathering:
            self._gathering[key] = self._draft(scope._replace(path=scope.owner))
        for what in ("max_win", "claim"):
            if stated := getattr(scope, what):
                self._gathering[key].state(what, stated)
        return self._gathering[key]

    def _descend(self, pairs: list[Pair], scope: Scope) -> None:
        """Go on below keys that give picks, a bet or a name, or only wrap the tables."""
        claim, start = scope.claim, len(self.reading.drafts)
        scope = scope._replace(claim=None)
        for key, value in _watched(pairs):
            said, path = label(key), scope.path + step(key)
            is_name = said.others or not said.is_numbered or (said.is_number and said.count is None)
            if keys.is_statistic(key) or (is_leaf(value) and (is_name or not holds_number(cell_of(value)))):
                self._skip_all([(key, value)], scope.path)
            elif is_name or (said.count is not None and (said.count > MAX_PICKS or keys.says_its_picks(value))):
                name = scope.name if keys.is_wrapper(key) else key
                self.visit(value, scope.counted_as(key)._replace(path=path, owner=path, name=name))
            elif said.count is not None and keys.has_numbered_tables(value):
                self.log.fault(path, 'is this key a name, the picks or a bet? Write keys such as "Pick 4" and "Bet 5".')
            elif said.picks is None and isinstance(value, Stored) and said.count != 1:
                self.log.fault(scope.path, _NO_PICKS)
            else:
                self.visit(value, scope.below(key)._replace(owner=path))
        self._give_claim(claim, self.reading.drafts[start:])

    def _read_table(self, pairs: list[Pair], scope: Scope, *, is_record: bool) -> None:
        """An object below the picks: pays by catch, or keys that lead to them."""
        by_catch = [pair for pair in pairs if keys.catches_of(pair[0]) is not None]
        rest = [pair for pair in pairs if keys.catches_of(pair[0]) is None]
        leading = [pair for pair in rest if keys.leads_to_pays(*pair)]
        if len(leading) > 1 and not all(isinstance(value, Stored) for _, value in leading):
            # Beside the pays, a lone "multiplier": 2 is no table.
            leading = [pair for pair in leading if not isinstance(pair[1], Stored) or label(pair[0]).facts]
        if by_catch or not (pairs or is_record):
            self._read_pays_by_catch(by_catch, [key for key, _ in rest], scope)
        elif not leading:
            named = [(key, value) for key, value in rest if not is_leaf(value) or is_list(cell_of(value))]
            leading = [] if is_record else [pair for pair in named if not keys.is_statistic(pair[0])]
            if not leading:
                self.log.fault(scope.path, f'pick {scope.picks} has no pays. Add "pays", by catch or as an array.')
        for key, value in leading:
            inner = scope.below(key)
            is_name = label(key).others and not keys.is_wrapper(key)
            self.visit(value, inner._replace(owner=inner.path, name=key if is_name else inner.name))
        read = {key for key, _ in leading}
        self._skip_all([pair for pair in rest if pair[0] not in read], scope.path)

    def _read_pays_by_catch(self, pairs: list[Pair], other_keys: list[str], scope: Scope) -> None:
        draft = self._draft(scope)
        for key, value in pairs:
            path = scope.path + step(key)
            if label(key).picks not in (None, scope.picks):
                self.log.fault(path, f"{shown(key)} contradicts pick {scope.picks}.")
            inside = value.pairs if isinstance(value, Object) else []
            if len(pays := [pair for pair in inside if role_of(pair[0]) is Role.PAY]) == 1:
                self._skip_all([pair for pair in inside if pair is not pays[0]], path)
                value, path = pays[0][1], path + step(pays[0][0])
                counted = scope.counted_as(pays[0][0])
                draft.style, draft.unit = counted.style, counted.unit
            draft.add_pay(keys.catches_of(key) or 0, Entry(cell_of(value), path))
        for key in other_keys:
            if key.lstrip("-")[:1].isdigit():
                read_count(self.log, Entry(key, scope.path + step(key)), Role.CATCHES)

    def _give_claim(self, claim: Entry | None, drafts: list[Draft]) -> None:
        if claim and len(drafts) == 1 and drafts[0].claim is None:
            drafts[0].claim = claim
        elif claim:
            self.log.notice(claim.address, "skipped a return that stands beside several tables.")

    def _skip_all(self, pairs: list[Pair], path: str) -> None:
        for key, value in pairs:
            if not keys.is_ignored(key):
                self._skip(value, path + step(key))

    def _skip(self, node: Node, path: str) -> None:
        if keys.holds_numbers(node):
            self.log.notice(path, "skipped numbers that belong to no pay table.")


def _heads_pays(key: str) -> bool:
    said = label(key)
    return said.is_numbered and not said.others and said.role in (None, Role.PAY)
