"""What the keys and shapes in a JSON document mean."""

import json
import re
from functools import lru_cache

from davinci_math.files.cells import Stored, Unreadable, trimmed
from davinci_math.files.formats.json_text import Node, Object, children
from davinci_math.files.labels import IGNORED, Role, is_key, key_count, label
from davinci_math.files.layout.naming import are_row_ids
from davinci_math.files.numerals import Style, holds_number, is_nothing

Pair = tuple[str, Node]

METADATA = re.compile(r"(?i)_?(?:meta(?:data)?|info|settings|defaults|header)")
_WRAPPER = re.compile(
    r"(?i)(?:keno[ _-]?)?(?:data|results?|items|records|rows|entries|payload|response|body|config|content|values?"
    r"|games?|tables?|schedules?|keno|variants)"
)


def is_leaf(node: Node) -> bool:
    return not isinstance(node, (Object, list))


def is_flat(node: Node) -> bool:
    """Whether the node is an object or an array that holds only leaves."""
    return not is_leaf(node) and all(map(is_leaf, children(node)))


def cell_of(node: Node) -> str:
    """A node as a cell."""
    if isinstance(node, (Object, list, bool)):
        kind = "true or false" if isinstance(node, bool) else "an array or an object"
        return Unreadable(kind, f"{kind} stands where a number belongs.")
    return "" if node is None else trimmed(node) if type(node) is str else node


@lru_cache(maxsize=1 << 10)
def step(key: str) -> str:
    """How a path goes on to this key."""
    return f".{key}" if key.isascii() and key.isidentifier() else f"[{json.dumps(key[:60])}]"


@lru_cache(maxsize=1 << 10)
def role_of(key: str) -> Role | None:
    return label(key).exact_role


@lru_cache(maxsize=1 << 10)
def catches_of(key: str) -> int | None:
    """The catches in a key such as `4`, `match 4` or `pay_4`."""
    said = label(key)
    if said.role is Role.PAY and len(said.others) == 1:
        return label(said.others[0]).count
    return key_count(key, Role.CATCHES)


def is_wrapper(key: str) -> bool:
    """Whether a key such as `data` or `payTables` only holds the tables, and does not name them."""
    is_role = role_of(key) in (Role.PAY, Role.PICKS, Role.BET, Role.REMARK) and not label(key).could_name
    return is_role or bool(_WRAPPER.fullmatch(key))


def is_statistic(key: str) -> bool:
    """Whether a key such as `odds` holds figures that are not pays. `low volatility` is a name."""
    said = label(key)
    is_plain = not said.others or any(word.startswith(("prob", "odds")) for word in said.words)
    return said.role in (Role.STATISTIC, Role.DENOMINATION, Role.CLAIM, Role.MAX_WIN) and is_plain


def is_ignored(key: str) -> bool:
    return label(key).role in IGNORED or bool(METADATA.fullmatch(key)) or key == "claim_places"


def leads_to_pays(key: str, value: Node) -> bool:
    """Whether, below the picks, this key holds pays or a group of them."""
    said = label(key)
    if said.others or value is None:
        return False
    is_group = said.role in (Role.CATCHES, Role.BET) and not is_leaf(value) and not is_flat(value)
    is_by_catch = said.role is Role.CATCHES and isinstance(value, Object)
    return said.role is Role.PAY or bool(said.fact(Role.BET)) or is_group or is_by_catch


def says_its_picks(node: Node) -> bool:
    """Whether the node gives its own picks, so that a number in the key above it does not."""
    first = node[0] if isinstance(node, list) and node else node
    keys = [key for key, _ in first.pairs] if isinstance(first, Object) else []
    return any(role_of(key) is Role.PICKS or (label(key).picks and label(key).catches is None) for key in keys)


def has_numbered_tables(node: Node) -> bool:
    """Whether numbered keys lead to whole tables here, as they would below a name."""
    values = [value for key, value in node.pairs if label(key).count is not None] if isinstance(node, Object) else []
    return any(
        isinstance(value, list) or (isinstance(value, Object) and all(is_key(key) for key, _ in value.pairs))
        for value in values
    )


def without_row_ids(records: list[Node]) -> list[Node]:
    """Records of one pay each, without the fields such as `id` that differ on every one, and so name no table."""
    first = records[0] if records else None
    if not isinstance(first, Object) or not _cell_of_role(first, Role.CATCHES):
        return records
    objects = [record for record in records if isinstance(record, Object)]
    names = [key for key, _ in first.pairs if role_of(key) is Role.NAME]
    ids = {name for name in names if _are_pay_rows([cell_of(dict(one.pairs).get(name)) for one in objects], records)}
    if not ids:
        return records
    return [Object([p for p in one.pairs if p[0] not in ids]) if isinstance(one, Object) else one for one in records]


def has_keyed_pay_rows(pairs: list[Pair], *, knows_picks: bool) -> bool:
    """Whether an object holds records of one pay each, under keys that only number them."""
    if len(pairs) < 2 or not isinstance(pairs[0][1], Object):
        return False
    return _are_pay_rows([key for key, _ in pairs], [value for _, value in pairs]) and all(
        (knows_picks or says_its_picks(value)) and not label(key).facts for key, value in pairs
    )


def _are_pay_rows(ids: list[str], records: list[Node]) -> bool:
    """Whether these are records of one pay each, and the ids only number them."""
    keys = ((_cell_of_role(record, Role.PICKS), _cell_of_role(record, Role.CATCHES)) for record in records)
    return are_row_ids(ids, keys) and all(_cell_of_role(record, Role.CATCHES) for record in records)


def _cell_of_role(node: Node, role: Role) -> str:
    pairs = node.pairs if isinstance(node, Object) else []
    return next((value for key, value in pairs if isinstance(value, str) and role_of(key) is role), "")


def amount_in(node: Node) -> Node:
    """The number in a sum of money such as {"amount": 2, "currency": "USD"}, or else the node itself."""
    pairs = [pair for pair in node.pairs if pair[0] != "currency"] if isinstance(node, Object) else []
    return pairs[0][1] if len(pairs) == 1 and pairs[0][0] in ("amount", "value") else node


@lru_cache(maxsize=1 << 10)
def counting(key: str) -> tuple[Style | None, str | None]:
    """The style and the unit of the pays under a key."""
    said = label(key)
    return said.heading_style if said.exact_role is Role.PAY else said.style, said.unit


@lru_cache(maxsize=1 << 10)
def says_unit(key: str) -> bool:
    """Whether the key is one such as `unit` or `payoutType`."""
    *before, last = label(key).words or ("",)
    if not before:
        return last in ("unit", "units")
    return last in ("unit", "units", "type") and role_of(" ".join(before)) is Role.PAY


def holds_numbers(node: Node) -> bool:
    if isinstance(node, str):
        return isinstance(node, Stored) or holds_number(node)
    return any(map(holds_numbers, children(node)))


def as_rows(node: Object) -> tuple[set[str], list[list[str]]] | None:
    """The keys used and the rows, for a table stored as "columns" and "data", or as an array for each column."""
    containers = {key: value for key, value in node.pairs if isinstance(value, (Object, list))}
    if len(containers) < 2:
        return None
    headings = next((key for key in ("columns", "headers", "header") if key in containers), None)
    body = next((key for key in ("data", "rows", "values") if key in containers), None)
    if headings and body and all(isinstance(row, list) for row in children(containers[body])):
        return {headings, body}, [row_of(row) for row in (containers[headings], *children(containers[body]))]
    key = next((key for key in containers if role_of(key) in (Role.PICKS, Role.CATCHES)), None)
    if key is None or not all(is_key(cell) or is_nothing(cell) for cell in map(cell_of, children(containers[key]))):
        return None
    columns = [[name, *row_of(value)] for name, value in containers.items() if _shape(value) == _shape(containers[key])]
    if len(columns) < 2:
        return None
    return {column[0] for column in columns}, [list(row) for row in zip(*columns, strict=True)]


def row_of(node: Node) -> list[str]:
    """The node's values as cells. An array of numbers among them is a pay list."""
    return [_pay_list(item) or cell_of(item) for item in children(node)]


def _pay_list(node: Node) -> str | None:
    if isinstance(node, list) and node and all(isinstance(item, Stored) for item in node):
        return Stored("".join(f"{item};" for item in node))
    return None


def _shape(node: Node) -> object:
    return [key for key, _ in node.pairs] if isinstance(node, Object) else len(children(node))
