"""The first stage of reading: from a path, an open file or pasted text to bytes, and from bytes to text."""

import hashlib
import io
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
    """What messages call the input, and its bytes or its frame. Text that came as text `is_decoded`, and in UTF-8."""

    name: str
    content: bytes = b""
    is_decoded: bool = False
    frame: Any = None

    @property
    def sha256(self) -> str | None:
        return hashlib.sha256(self.content).hexdigest() if self.frame is None else None

    def text(self, *, is_html: bool = False) -> str:
        """The content as text. A web page may declare its encoding."""
        for start, kind in _OTHER_FORMATS.items():
            if self.content.startswith(start):
                raise InputError(f"{self.name}: this is {kind}")
        text = decode_text(_as_declared(self.content) if is_html and not self.is_decoded else self.content, self.name)
        if not text.strip():
            raise InputError(f"{self.name}: it is empty, so it holds no pay table.")
        return text


def _as_declared(page: bytes) -> bytes:
    """The page in UTF-8, if it declares another script's encoding. Browsers take Latin-1 for Windows-1252, as we do."""
    from bs4.dammit import EncodingDetector, UnicodeDammit

    declared = EncodingDetector.find_declared_encoding(page, is_html=True) or "utf"
    if re.match("utf|iso-8859-1$|latin|us-ascii", declared):
        return page
    return (UnicodeDammit(page, user_encodings=[declared]).unicode_markup or "").encode()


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
    name, content, is_text = _name(source), bytearray(), False
    try:
        while len(content) <= MAX_BYTES and (chunk := source.read(_CHUNK)):
            is_text = isinstance(chunk, str)
            content += chunk.encode("utf-8", "replace") if is_text else chunk
    except UnicodeError:
        raise InputError(f'{name}: not text in the encoding that it was opened with. Open it with "rb".') from None
    except (OSError, ValueError) as error:
        raise InputError(f"{name}: cannot be read: {error}") from None
    check_limit(len(content), MAX_BYTES, "bytes", name)
    return Input(name, bytes(content), is_text)


def _name(stream: object) -> str:
    name = getattr(stream, "name", None)
    if name in ("<stdin>", 0):
        return "standard input"
    if isinstance(name, (str, os.PathLike)):
        return os.fsdecode(name)
    return "pasted text" if isinstance(stream, io.StringIO) else "open file"
