"""Saying where bad input is."""

from collections.abc import Iterator
from contextlib import contextmanager

from exact_odds.errors import InputError


@contextmanager
def errors_at(place: str, line: int | None = None) -> Iterator[None]:
    """Put the place, and any line, before the message of an `InputError`."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}{f', line {line}' if line else ''}: {error}") from None
