"""Where a user's own game comes from, so that a result can be traced to the code behind it."""

import hashlib
import inspect
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class GameOrigin:
    """Where a user's game came from, as `KenoGame.origin` gives it.

    Args:
        class_name: The name of its class.
        file: The file that defines it. None for a class typed at a prompt or in a notebook.
        sha256: The checksum that the file had when the class was made.

    Example:
        >>> import davinci_math as dv
        >>> class Plain(dv.SpotKeno):
        ...     pass
        >>> Plain().origin.class_name
        'Plain'
    """

    class_name: str
    file: str | None
    sha256: str | None

    def __str__(self) -> str:
        where = "defined outside any file" if self.file is None else f"in {self.file}, SHA-256 {self.sha256}"
        return f"class {self.class_name} {where}"


def origin_of(kind: type) -> GameOrigin:
    """The origin of a class whose `class` statement is running now."""
    frame = inspect.currentframe()
    while frame is not None and frame.f_globals.get("__name__") != kind.__module__:
        frame = frame.f_back
    # A notebook's cell has a made-up file name, and a module that is built at run time has no __file__.
    if frame is not None and "__file__" in frame.f_globals and (path := Path(frame.f_code.co_filename)).is_file():
        return GameOrigin(kind.__name__, str(path), hashlib.sha256(path.read_bytes()).hexdigest())
    return GameOrigin(kind.__name__, None, None)
