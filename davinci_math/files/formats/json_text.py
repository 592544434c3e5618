"""JSON text → a tree whose leaves are cells."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from davinci_math.files.cells import Stored, Unreadable, trimmed
from davinci_math.files.limits import MAX_CELLS, MAX_NESTING, check_limit
from davinci_math.files.values.numerals import numeral
from exact_odds.errors import InputError

FORMAT = "davinci-math pay tables"
VERSIONS = (1, 2, 3)

_FENCED = re.compile(r"\s*```\w*\n(.*)```\s*", re.DOTALL)
_START = re.compile(r'\s*(?:```\w*\s*|(?://.*\n\s*)+)?(?:\{\s*["\'}/\d]|\[\s*(?:[\[\]{"]|-?\d+\s*[,.\]]|$)|\{\s*$)')
_NEXT = re.compile(r"\S")
_NO_CELL = Unreadable("an array or an object", "an array or an object stands where a number belongs.")


def _constant(text: str) -> Unreadable:
    return Unreadable("no number", f"{text} is not an amount. Write a number.")


_number = lru_cache(maxsize=1 << 12)(Stored)
_DECODER = json.JSONDecoder(object_pairs_hook=tuple, parse_int=_number, parse_float=_number, parse_constant=_constant)


@dataclass(slots=True, eq=False)
class Node:
    """A value with its key, which is empty in an array, and its path.

    An object's `value` is a tuple of pairs, as a key may come twice. The `cell` of an array of numbers is a pay list.
    """

    key: str
    path: str
    value: Any
    cell: str
    members: Sequence["Node"] = ()

    @property
    def is_leaf(self) -> bool:
        return not isinstance(self.value, (tuple, list))

    @property
    def is_cell(self) -> bool:
        """Whether the node is one value, or an array of numbers."""
        return self.cell is not _NO_CELL

    def leaves(self) -> Iterator["Node"]:
        return iter([self]) if self.is_leaf else (leaf for member in self.members for leaf in member.leaves())


def looks_like_json(text: str) -> bool:
    return bool(_START.match(text[:10_000]))


def json_tree(text: str, file: str) -> Node:
    """The document. Several in a row, as in JSON Lines, make an array."""
    check_limit(text.count(","), MAX_CELLS, "cells", file)
    if fenced := _FENCED.fullmatch(text):
        text = fenced[1]
    documents, place = [], 0
    try:
        while start := _NEXT.search(text, place):
            document, place = _DECODER.raw_decode(text, start.start())
            documents.append(document)
    except json.JSONDecodeError as error:
        raise InputError(f"{file}, line {error.lineno}, column {error.colno}: not valid JSON: {error.msg}.") from None
    except RecursionError:
        check_limit(MAX_NESTING + 1, MAX_NESTING, "levels of nesting", file)
    tree = _node("", "$", documents[0] if len(documents) == 1 else documents, 1, file)
    top = {member.key: member.cell for member in tree.members}
    if top.get("format") == FORMAT and top.get("version", "").removesuffix(".0") not in map(str, VERSIONS):
        raise InputError(f"{file}: this release reads only versions 1 to 3 of the format. Upgrade exact-odds.")
    return tree


def _node(key: str, path: str, value: Any, depth: int, file: str) -> Node:
    if isinstance(value, str):
        return Node(key, path, value, trimmed(value) if type(value) is str else value)
    if not isinstance(value, (tuple, list)):
        return Node(key, path, value, Stored("null") if value is None else str(value).lower())
    check_limit(depth, MAX_NESTING, "levels of nesting", file)
    if isinstance(value, tuple):
        members = [_node(name, path + _step(name), item, depth + 1, file) for name, item in value]
        return Node(key, path, value, _NO_CELL, members)
    members = [_node("", f"{path}[{place}]", item, depth + 1, file) for place, item in enumerate(value)]
    cells = [member.cell for member in members]
    if not all(member.is_leaf for member in members) or not any(
        isinstance(cell, Stored) or numeral(cell) for cell in cells
    ):
        return Node(key, path, value, _NO_CELL, members)
    if unreadable := [cell for cell in cells if isinstance(cell, Unreadable)]:
        return Node(key, path, value, unreadable[0], members)
    is_stored = not any(type(cell) is str and re.search("[.,]", cell) for cell in cells)
    return Node(key, path, value, (Stored if is_stored else str)("".join(f"{cell};" for cell in cells)), members)


@lru_cache(maxsize=1 << 10)
def _step(key: str) -> str:
    return f".{key}" if key.isascii() and key.isidentifier() else f"[{json.dumps(key[:60])}]"
