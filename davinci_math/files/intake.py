"""The first stage of reading: from a path, an open file or pasted text to bytes."""

import codecs
import contextlib
import io
import locale
import os
from typing import Any, NamedTuple

from davinci_math.files.limits import MAX_BYTES, check_limit
from exact_odds.errors import InputError
from exact_odds.files import read_bytes
from exact_odds.inputs import shown

PASTED = "pasted text"
_CHUNK = 1 << 20


class Input(NamedTuple):
    """What messages call the input, its content, and the encoding in which the caller opened it, if that is news."""

    name: str
    content: bytes
    encoding: str | None = None


def take_in(source: object) -> Input:
    """The content of a path, an open file, or text of several lines."""
    if isinstance(source, str) and ("\n" in source or "\r" in source):
        taken = Input(PASTED, source.encode("utf-8", "replace"))
    elif isinstance(source, (str, os.PathLike)):
        taken = Input(os.fsdecode(source), read_bytes(source, limit=MAX_BYTES))
    elif callable(getattr(source, "read", None)):
        taken = _from_stream(source)
    else:
        raise InputError(
            f"pay tables come from a path, an open file, a DataFrame or text of several lines, not {shown(source)}"
        )
    check_limit(len(taken.content), MAX_BYTES, "bytes", taken.name)
    return taken


def _from_stream(stream: Any) -> Input:
    name = getattr(stream, "name", None)
    if name in ("<stdin>", 0):
        name = "standard input"
    elif not isinstance(name, (str, os.PathLike)):
        name = PASTED if isinstance(stream, io.StringIO) else "open file"
    name = os.fsdecode(name)
    try:
        if _is_unread_text(stream):
            return Input(name, _drain(stream.buffer), _chosen_encoding(stream.encoding))
        return Input(name, _drain(stream))
    except UnicodeError:
        raise InputError(f'{name}: not text in the encoding that it was opened with. Open it with "rb".') from None
    except (OSError, ValueError) as error:
        raise InputError(f"{name}: cannot be read: {error}") from None


def _is_unread_text(stream: object) -> bool:
    """Whether the bytes beneath a text file are all still there. They may be a workbook, or in another encoding."""
    if isinstance(stream, io.TextIOWrapper):
        # This changes nothing, and is refused once any text has been read.
        with contextlib.suppress(io.UnsupportedOperation):
            stream.reconfigure(encoding=stream.encoding, errors=stream.errors)
            return True
    return False


def _chosen_encoding(encoding: str) -> str | None:
    defaults = {codecs.lookup(name).name for name in ("utf-8", "ascii", "latin-1", locale.getpreferredencoding(False))}
    return None if codecs.lookup(encoding).name in defaults else encoding


def _drain(stream: Any) -> bytes:
    content = bytearray()
    while len(content) <= MAX_BYTES and (chunk := stream.read(_CHUNK)):
        content += chunk.encode("utf-8", "replace") if isinstance(chunk, str) else chunk
    return bytes(content)
