"""Reading users' files, and writing files so that a failure never leaves half of one."""

import contextlib
import logging
import os
import secrets
import shutil
import stat
from pathlib import Path

from exact_odds.errors import InputError

PathLike = str | os.PathLike[str]

logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())  # it would call an empty file undecodable


def read_bytes(path: PathLike, *, limit: int) -> bytes:
    """The content of a user's file, of at most `limit` bytes."""
    try:
        with open(path, "rb") as file:
            content = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"{os.fspath(path)}: cannot be read: {reason(error)}") from None
    if len(content) > limit:
        raise InputError(f"{os.fspath(path)}: larger than the limit of {limit:,} bytes")
    return content


def decode_text(content: bytes, place: str) -> str:
    """The text of a file as editors and spreadsheets save it, with `\\n` line ends."""
    from bs4.dammit import UnicodeDammit

    text = UnicodeDammit(content, user_encodings=["utf-8", "cp1252", "latin-1"]).unicode_markup or ""
    if "\0" in text:
        raise InputError(f"{place}: not text. Save it as UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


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


def write_output(path: PathLike, content: bytes, *, overwrite: bool) -> None:
    """Write a user's file whole or not at all, if `check_output` allows it. A link is followed."""
    check_output(path, overwrite=overwrite)
    try:
        replace_file(Path(os.path.realpath(path)), content, durable=True)
    except (OSError, ValueError) as error:
        raise InputError(f"{os.fspath(path)}: cannot be written: {reason(error)}") from None


def check_output(path: PathLike, *, overwrite: bool) -> None:
    """The rule for every output: no file is replaced without `overwrite`, and a write-protected one never.

    Call it before the work too, so that a long task need not fail at its end.
    """
    name = _file_name(path)
    if not isinstance(overwrite, bool):
        raise InputError(f"overwrite must be True or False, not {overwrite!r}")
    if os.path.exists(name):
        if not os.path.isfile(name):
            raise InputError(f"{name}: cannot be written: it is a folder or a device, not a file")
        if _is_protected(name):
            raise InputError(f"{name}: is write-protected, and is not replaced. Choose another name.")
        if not overwrite:
            raise InputError(f"{name}: exists already. Choose another name, or give --overwrite (overwrite=True).")
    folder = os.path.dirname(os.path.realpath(name))
    if not os.path.isdir(folder) or name.endswith(os.sep):
        raise InputError(f"{name}: cannot be written: its folder does not exist")
    if not os.access(folder, os.W_OK):
        raise InputError(f"{name}: cannot be written: its folder is write-protected")


def _file_name(path: PathLike) -> str:
    with contextlib.suppress(TypeError, ValueError):
        if (encoded := os.fsencode(path)) and b"\0" not in encoded:
            return os.fsdecode(path)
    raise InputError(f"{path!r} cannot be the name of a file")


def _is_protected(file: str) -> bool:
    """The system lets an administrator write anywhere, so the file's own mark counts too."""
    return not os.access(file, os.W_OK) or not os.stat(file).st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH)


def reason(error: Exception) -> str:
    """Why a file could not be read or written, as the end of a sentence."""
    return str(getattr(error, "strerror", None) or error).lower()
