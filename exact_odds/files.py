"""Reading users' files, and writing files so that a failure never leaves half of one."""

import codecs
import contextlib
import os
import secrets
import shutil
from pathlib import Path

from exact_odds.errors import InputError

PathLike = str | os.PathLike[str]

# UTF-32 comes first: its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_bytes(path: PathLike, *, limit: int) -> bytes:
    """The content of a user's file, of at most `limit` bytes."""
    try:
        with open(path, "rb") as file:
            content = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"{os.fspath(path)}: cannot be read: {_reason(error)}") from None
    if len(content) > limit:
        raise InputError(f"{os.fspath(path)}: larger than the limit of {limit:,} bytes")
    return content


def decode_text(content: bytes, place: str) -> tuple[str, str]:
    """The text of a file as editors and spreadsheets save it, with `\\n` line ends, and the encoding it was read in."""
    for encoding in _likely_encodings(content):
        with contextlib.suppress(UnicodeError):
            text = content.decode(encoding)
            if "\0" not in text:
                return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n"), encoding
    raise InputError(f"{place}: not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")


def _likely_encodings(content: bytes) -> list[str]:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return [encoding]
    # Without a mark, UTF-16 shows in the zero byte that pads each Latin letter and digit.
    if content[1::2].count(0) > len(content) // 4:
        return ["utf-16-le"]
    if content[::2].count(0) > len(content) // 4:
        return ["utf-16-be"]
    return ["utf-8", "cp1252"]


def replace_file(path: Path, *parts: bytes | memoryview, durable: bool) -> None:
    """Write beside the target and rename, so that readers see the old content or the new. Raises `OSError`."""
    draft = path.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with open(draft, "xb") as file:
            file.writelines(parts)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        with contextlib.suppress(OSError):
            shutil.copymode(path, draft)
        os.replace(draft, path)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def write_atomically(path: PathLike, content: bytes) -> None:
    """Write a user's file whole or not at all. A link is followed, and only a regular file is replaced."""
    check_writable(path)
    try:
        replace_file(Path(os.path.realpath(path)), content, durable=True)
    except (OSError, ValueError) as error:
        raise InputError(f"{os.fspath(path)}: cannot be written: {_reason(error)}") from None


def check_writable(path: PathLike) -> None:
    """Refuse a target that plainly cannot be written, so that a long task need not fail at its end."""
    try:
        if b"\0" in os.fsencode(path):
            raise ValueError
    except ValueError:
        raise InputError(f"{os.fspath(path)!r} cannot be the name of a file") from None
    if os.path.exists(path) and not os.path.isfile(path):
        raise InputError(f"{os.fspath(path)}: cannot be written: it is a folder or a device, not a file")
    if not os.path.isdir(os.path.dirname(os.fspath(path)) or "."):
        raise InputError(f"{os.fspath(path)}: cannot be written: its folder does not exist")


def same_file(first: PathLike, second: PathLike) -> bool:
    """Whether two paths name one existing file, through links or not."""
    try:
        return os.path.samefile(first, second)
    except (OSError, ValueError):
        return False


def _reason(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()
