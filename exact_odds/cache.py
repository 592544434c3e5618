"""The disk cache. It only ever saves time: a damaged entry is recomputed, and an unwritable folder is ignored.

An entry is a SHA-256 checksum followed by plain bytes, never a pickle. The checksum covers the key too, so an entry
under another's name is damaged like any other.
"""

import contextlib
import hashlib
import os
from pathlib import Path

import platformdirs

from exact_odds.files import replace_file

_CHECKSUM_BYTES = hashlib.sha256().digest_size


def folder() -> Path:
    """The user's cache folder, or the one that `EXACT_ODDS_CACHE` names."""
    return Path(
        os.path.expanduser(os.environ.get("EXACT_ODDS_CACHE") or platformdirs.user_cache_dir("exact-odds", False))
    )


def load(kind: str, key: str) -> memoryview | None:
    """The stored bytes, or None if they are missing or damaged.

    `kind` names the content and its format version, as in `bonus-length-1`. `key` states everything it depends on.
    """
    try:
        entry = memoryview(_path(kind, key).read_bytes())
    except (OSError, RuntimeError):  # RuntimeError: there is no home folder
        return None
    checksum, content = entry[:_CHECKSUM_BYTES], entry[_CHECKSUM_BYTES:]
    return content if checksum == _checksum(kind, key, content) else None


def store(kind: str, key: str, content: bytes | memoryview) -> None:
    """Store the bytes for `load`, if the folder can be written."""
    with contextlib.suppress(OSError, RuntimeError):
        path = _path(kind, key)
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, _checksum(kind, key, content), content, durable=False)


def _path(kind: str, key: str) -> Path:
    return folder() / f"{kind}-{hashlib.sha256(key.encode()).hexdigest()[:32]}.bin"


def _checksum(kind: str, key: str, content: bytes | memoryview) -> bytes:
    digest = hashlib.sha256(f"{kind}\0{key}\0".encode())
    digest.update(content)
    return digest.digest()
