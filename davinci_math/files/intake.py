"""The first stage of reading: from a path, an open file or pasted text to bytes, and from bytes to text."""

import codecs
import contextlib
import hashlib
import io
import locale
import os
import sys
from typing import Any, NamedTuple

from davinci_math.files.limits import MAX_BYTES, check_limit
from davinci_math.files.log import Log
from exact_odds.errors import InputError
from exact_odds.files import decode_text, read_bytes
from exact_odds.inputs import shown

_CHUNK = 1 << 20
_OTHER_FORMATS = {
    b"%PDF": "a PDF. Copy its table and paste it into a text file.",
    b"\x1f\x8b": "compressed. Unpack it first.",
}


class Input(NamedTuple):
    """What messages call the input, and its bytes or its frame. `encoding` is one that the caller chose for them."""

    name: str
    content: bytes = b""
    encoding: str | None = None
    frame: Any = None

    @property
    def sha256(self) -> str | None:
        return hashlib.sha256(self.content).hexdigest() if self.frame is None else None

    def text(self, log: Log) -> str:
        for start, kind in _OTHER_FORMATS.items():
            if self.content.startswith(start):
                raise InputError(f"{self.name}: this is {kind}")
        try:
            content = self.content.decode(self.encoding).encode("utf-8") if self.encoding else self.content
        except UnicodeError:
            raise InputError(f"{self.name}: not text in {self.encoding}, in which it was opened.") from None
        text = decode_text(content, self.name)
        if not text.strip():
            raise InputError(f"{self.name}: it is empty, so it holds no pay table.")
        return text


def take_in(source: Any) -> Input:
    """The content of a path, an open file, a DataFrame, or text of several lines."""
    if (pandas := sys.modules.get("pandas")) and isinstance(source, pandas.DataFrame):
        return Input("DataFrame", frame=source)
    if isinstance(source, str) and ("\n" in source or "\r" in source):
        source = io.StringIO(source)
    if isinstance(source, (str, os.PathLike)):
        return Input(os.fsdecode(source), read_bytes(source, limit=MAX_BYTES))
    if not callable(getattr(source, "read", None)):
        raise InputError(
            f"pay tables come from a path, an open file, a DataFrame or text of several lines, not {shown(source)}"
        )
    name = _name(source)
    try:
        is_raw = _is_unread_text(source)
        content = _drain(source.buffer if is_raw else source)
    except UnicodeError:
        raise InputError(f'{name}: not text in the encoding that it was opened with. Open it with "rb".') from None
    except (OSError, ValueError) as error:
        raise InputError(f"{name}: cannot be read: {error}") from None
    check_limit(len(content), MAX_BYTES, "bytes", name)
    return Input(name, content, _chosen_encoding(source.encoding) if is_raw else None)


def _name(stream: object) -> str:
    name = getattr(stream, "name", None)
    if name in ("<stdin>", 0):
        return "standard input"
    if isinstance(name, (str, os.PathLike)):
        return os.fsdecode(name)
    return "pasted text" if isinstance(stream, io.StringIO) else "open file"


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
