"""A game's fields as text, in files and flags: how a value is written, and how text becomes one of the field's type."""

import contextlib
import enum
import re
import types
import typing
from collections.abc import Collection, Mapping
from dataclasses import MISSING, Field, fields
from decimal import Decimal
from fractions import Fraction
from typing import Any, Literal

from davinci_math.games.rule import Rule
from exact_odds.errors import InputError
from exact_odds.fraction import amount_text
from exact_odds.inputs import exact_number, one_of, shown

_TRUTH = {"yes": True, "true": True, "on": True, "1": True, "no": False, "false": False, "off": False, "0": False}


def flag_of(name: str) -> str:
    """The flag for a field or an option."""
    return f"--{name.replace('_', '-')}"


def settable(kind: type[Rule]) -> dict[str, Field[Any]]:
    """The fields that a game takes as arguments."""
    return {field.name: field for field in fields(kind) if field.init}


def default_of(field: Field[Any]) -> Any:
    """The field's default; `MISSING` if it has none."""
    return field.default if field.default_factory is MISSING else field.default_factory()


def type_of(kind: type[Rule], field: Field[Any]) -> Any:
    """The field's annotation, or where that tells nothing, the type of its default."""
    hint = field.type
    if isinstance(hint, str):
        with contextlib.suppress(NameError):  # it names what is imported only for type checking
            hint = typing.get_type_hints(kind)[field.name]
    if isinstance(hint, str) or hint in (Any, object):
        default = default_of(field)
        return Any if default is MISSING or type(default) is int else type(default)
    return hint


def metavar_of(hint: Any) -> str:
    """What stands for a value in `--help`."""
    if _is_a(hint, Collection) and not _is_a(hint, str):
        return "LIST"
    return "N" if hint is int else "YES|NO" if hint is bool else "TEXT" if hint is str else "X"


def setting(value: object) -> str:
    """A field's value, for a list of several fields: it holds no comma."""
    return _written(value, between_pairs=" ", between_items="/")


def text_of(value: object) -> str:
    """A field's value, as `value_of` reads it."""
    return _written(value, between_pairs=",", between_items=",")


def value_of(text: str, hint: Any, flag: str) -> Any:
    """The value of that type which a flag's text means. A list is `1,1,4,10`, and a mapping `1:32,2:27`."""
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin in (typing.Union, types.UnionType):
        if type(None) in arguments and text.lower() == "none":
            return None
        kinds = [kind for kind in arguments if kind is not type(None)]
        return value_of(text, kinds[0] if len(kinds) == 1 else Any, flag)
    if origin is Literal or _is_a(hint, enum.Enum):
        choices = {str(choice): choice for choice in arguments} or dict(hint.__members__)
        return choices[one_of(text, choices, flag)]
    if hint is str:
        return text
    if _is_a(hint, Mapping):
        return _mapping(text, *(arguments if len(arguments) == 2 else (Any, Any)), flag=flag)
    if _is_a(hint, Collection):
        return _collection(text, hint, flag)
    return _single(text, hint, flag)


def _written(value: object, *, between_pairs: str, between_items: str) -> str:
    if isinstance(value, Mapping):
        return between_pairs.join(f"{setting(key)}:{setting(item)}" for key, item in value.items())
    if isinstance(value, set | frozenset):
        return between_items.join(sorted(map(setting, value)))
    if isinstance(value, tuple | list):
        return between_items.join(map(setting, value))
    if isinstance(value, enum.Enum):
        return value.name
    return amount_text(value) if isinstance(value, Fraction) else str(value)


def _single(text: str, hint: Any, flag: str) -> Any:
    if hint is bool:
        if text.lower() not in _TRUTH:
            raise InputError(f"{flag} must be yes or no, not {shown(text)}")
        return _TRUTH[text.lower()]
    number = exact_number(text, flag)
    if hint is int and number.denominator != 1:
        raise InputError(f"{flag} must be a whole number, not {shown(text)}")
    if hint is float:
        return float(number)
    if hint is Decimal:
        return Decimal(number.numerator) / number.denominator
    return number.numerator if number.denominator == 1 and hint is not Fraction else number


def _collection(text: str, hint: Any, flag: str) -> Any:
    items, arguments = _items(text), typing.get_args(hint) or (Any,)
    if not _is_a(hint, tuple) or arguments in ((Any,), (arguments[0], ...)):
        arguments = arguments[:1] * len(items)
    elif len(arguments) != len(items):
        raise InputError(f"{flag} takes {len(arguments)} values, not {len(items)}")
    container = next((kind for kind in (list, set, frozenset) if _is_a(hint, kind)), tuple)
    return container(value_of(item, kind, flag) for item, kind in zip(items, arguments, strict=True))


def _mapping(text: str, key_type: Any, value_type: Any, *, flag: str) -> dict[Any, Any]:
    mapping = {}
    for item in _items(text):
        written, colon, value = item.replace("=", ":").partition(":")
        if not colon:
            raise InputError(f"{flag} lists pairs, as in 1:32,2:27,3:5, and {shown(item)} is none")
        if (key := value_of(written, key_type, flag)) in mapping:
            raise InputError(f"{flag} names {written} twice")
        mapping[key] = value_of(value, value_type, flag)
    return mapping


def _items(text: str) -> list[str]:
    return re.sub(r"\s*([:=])\s*", r"\1", text).strip("()[]{} ").replace(",", " ").split()


def _is_a(hint: Any, kind: Any) -> bool:
    origin = typing.get_origin(hint) or hint
    return isinstance(origin, type) and issubclass(origin, kind)
