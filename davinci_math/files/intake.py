"""The first stage of reading: from a path, an open file or pasted text to bytes, and from bytes to text."""

import codecs
import contextlib
import hashlib
import io
import locale
import os
import re
import sys
from typing import Any, NamedTuple

from davinci_math.files.limits import MAX_BYTES, check_limit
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

    def text(self, *, is_html: bool = False) -> str:
        """The content as text. A web page may declare its encoding."""
        for start, kind in _OTHER_FORMATS.items():
            if self.content.startswith(start):
                raise InputError(f"{self.name}: this is {kind}")
        encoding = self.encoding or (_declared_encoding(self.content) if is_html else None)
        try:
            content = self.content.decode(encoding).encode("utf-8") if encoding else self.content
        except (UnicodeError, LookupError):
            raise InputError(
                f"{self.name}: not text in {encoding}, which it is said to be. Save it as UTF-8."
            ) from None
        text = decode_text(content, self.name)
        if not text.strip():
            raise InputError(f"{self.name}: it is empty, so it holds no pay table.")
        return text


def _declared_encoding(page: bytes) -> str | None:
    """A byte-order mark comes first. Browsers take Latin-1 and ASCII for Windows-1252, as `decode_text` does."""
    from bs4.dammit import EncodingDetector

    declared = (
        None if EncodingDetector.strip_byte_order_mark(page)[1] else EncodingDetector.find_declared_encoding(page, True)
    )
    return None if re.match("utf|iso-8859-1$|latin|us-ascii", declared or "utf") else declared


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
    return Input(name, content, _chosen_encoding(source.encoding) if is_raw else _as_encoded(source))


def _as_encoded(stream: object) -> str | None:
    """Text that was handed over as text is held in UTF-8, whatever it declares."""
    return "utf-8" if isinstance(stream, io.TextIOBase) else None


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
