"""What the keys, fields and notes of a JSON document say of the pays below them."""

from functools import lru_cache
from typing import NamedTuple

from davinci_math.files.cells import Stored
from davinci_math.files.drafts import Entry
from davinci_math.files.formats.json_text import Object
from davinci_math.files.labels import FACTS, Role, key_count, label, speaks_of_pays
from davinci_math.files.layout import json_keys as keys
from davinci_math.files.layout.captions import Caption, text_caption
from davinci_math.files.layout.json_keys import Pair, cell_of, is_leaf, role_of, step
from davinci_math.files.log import Log
from davinci_math.files.numerals import Style
from davinci_math.pay_table import MAX_PICKS
from exact_odds.inputs import shown

_FIELDS = (*FACTS, Role.PICKS, Role.CATCHES, Role.NAME)


class Scope(NamedTuple):
    """What the keys and fields above a node say. `owner` is the path of the node that holds one table's rows."""

    path: str = "$"
    owner: str = "$"
    name: str | None = None
    picks: int | None = None
    bet: Entry | None = None
    max_win: Entry | None = None
    claim: Entry | None = None
    style: Style | None = None
    unit: str | None = None

    def below(self, key: str) -> "Scope":
        """The scope below a key, which may say something, as `4`, `pick_4` and `bet 5` do."""
        said, path = label(key), self.path + step(key)
        picks = said.count if self.picks is None else self.picks
        bet = said.fact(Role.BET)
        return self.counted_as(key)._replace(
            path=path,
            picks=picks if said.picks is None else said.picks,
            bet=Entry(bet, path) if bet else self.bet,
        )

    def counted_as(self, key: str) -> "Scope":
        """The scope under a key such as `multipliers` or `pays_cents`."""
        style, unit = keys.counting(key)
        return self._replace(style=style or self.style, unit=unit or self.unit) if style or unit else self


def split_fields(log: Log, pairs: list[Pair], path: str) -> tuple[dict[Role, Entry], list[Pair]]:
    """An object's own picks, bet and so on, and its other pairs."""
    stated: dict[Role, list[tuple[str, Entry]]] = {}
    rest: list[Pair] = []
    for key, value in pairs:
        role = _field_role(key)
        if role is None and not isinstance(value, Object):
            rest.append((key, value))
        elif role and is_leaf(leaf := keys.amount_in(value) if role in FACTS else value):
            cell = leaf if role is Role.NAME and isinstance(leaf, str) else cell_of(leaf)
            if cell and label(key).words not in (("game",), ("title",)):
                entry, unit = Entry(cell, path + step(key)), label(key).unit
                stated.setdefault(role, []).append((key, entry.in_unit(unit) if unit else entry))
        elif isinstance(value, Object) and keys.METADATA.fullmatch(key) and keys.is_flat(value):
            terms = [pair for pair in value.pairs if role_of(pair[0]) in (Role.BET, Role.MAX_WIN)]
            for term, entry in split_fields(log, terms, path + step(key))[0].items():
                stated.setdefault(term, []).append((key, entry))
        else:
            rest.append((key, value))
    return {role: _chosen(log, role, entries) for role, entries in stated.items()}, rest


@lru_cache(maxsize=1 << 10)
def _field_role(key: str) -> Role | None:
    return role_of(key) if role_of(key) in _FIELDS else None


def _chosen(log: Log, role: Role, entries: list[tuple[str, Entry]]) -> Entry:
    """One of the fields of a kind: "name" comes before "id", and "claimed_return" before "total_return"."""
    if len(entries) == 1:
        return entries[0][1]
    preferred = [entry for key, entry in entries if {"name", "claimed"} & set(label(key).words)]
    first, *others = preferred or [entry for _, entry in entries]
    for other in others if role is not Role.NAME else []:
        if other.cell != first.cell:
            log.fault(other.address, f"this contradicts the {shown(first.cell)} of {first.address}. Keep one.")
    return first


def with_notes(log: Log, scope: Scope, pairs: list[Pair], path: str) -> Scope:
    """The scope with what notes say, as "Pays are for a $2 bet" or "unit": "cents" do."""
    for key, value in pairs:
        if isinstance(value, Stored) or _field_role(key):
            continue
        if type(value) is str and keys.says_unit(key):
            scope = scope.counted_as(f"pays in {value}")
        elif type(value) is str and label(key).role is Role.REMARK:
            scope = _with_note(log, scope, text_caption(Entry(value, path + step(key))))
        elif value is True and speaks_of_pays(label(key)):
            scope = scope.counted_as(key)
        elif isinstance(value, Object) and keys.METADATA.fullmatch(key):
            scope = with_notes(log, scope, value.pairs, path + step(key))
    return scope


def _with_note(log: Log, scope: Scope, note: Caption) -> Scope:
    if note.said.is_doubtful or Role.CLAIM in note.facts:
        log.unread_note(note.entry.address, note.entry.cell)
    return scope._replace(
        bet=note.facts.get(Role.BET, scope.bet),
        max_win=note.facts.get(Role.MAX_WIN, scope.max_win),
        style=note.style or scope.style,
        unit=note.unit or scope.unit,
    )


def with_fields(log: Log, scope: Scope, fields: dict[Role, Entry]) -> Scope:
    if not fields:
        return scope
    picks = read_count(log, fields[Role.PICKS], Role.PICKS) if Role.PICKS in fields else scope.picks
    if scope.picks not in (None, picks):
        log.fault(fields[Role.PICKS].address, f"this contradicts the pick {scope.picks} above it.")
    return scope._replace(
        name=str(fields[Role.NAME].cell) if Role.NAME in fields else scope.name,
        picks=picks,
        bet=fields.get(Role.BET, scope.bet),
        max_win=fields.get(Role.MAX_WIN, scope.max_win),
        claim=fields.get(Role.CLAIM, scope.claim),
    )


def read_count(log: Log, entry: Entry, role: Role) -> int:
    """The picks or catches in a field. After a fault, a stand-in that causes no others."""
    count = key_count(entry.cell, role)
    if count is None:
        log.fault(entry.address, f"{shown(entry.cell)} is not a number of {role.value}. Write a whole number.")
        return MAX_PICKS if role is Role.PICKS else 0
    return count
