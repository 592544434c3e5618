"""The text of the function that is being compiled, in LLVM's assembly language."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import count


class Listing:
    """A function's `lines`, the `variables` that come before them, and the `declarations` outside the function."""

    def __init__(self) -> None:
        self.declarations: dict[str, None] = {}
        self.variables: list[str] = []
        self.lines: list[str] = []
        self.loop_ends: list[str] = []  # the labels after the loops that are open, the innermost last
        self._numbers = count()

    def new_name(self) -> str:
        return f"n{next(self._numbers)}"

    def text(self, parameters: list[str]) -> str:
        """A module whose function `run` takes these pointers."""
        head = f"define i64 @run({', '.join(f'ptr {name}' for name in parameters)}) nounwind {{"
        return "\n".join([*self.declarations, head, *self.variables, *self.lines, "}"])


_current: ContextVar[Listing] = ContextVar("listing")
listing = _current.get


@contextmanager
def new_listing() -> Iterator[Listing]:
    """Inside the block, this thread's instructions go to a new listing."""
    token = _current.set(Listing())
    try:
        yield listing()
    finally:
        _current.reset(token)


def write(line: str) -> None:
    """List a label, or an instruction that has no result."""
    listing().lines.append(line)


def result_of(instruction: str) -> str:
    """List an instruction, and give the name of its result."""
    name = f"%{listing().new_name()}"
    write(f"{name} = {instruction}")
    return name


def intrinsic(result: str, name: str, *arguments: tuple[str, str]) -> str:
    """Declare one of LLVM's own functions, and give the text of its call. An argument is a type and a name."""
    listing().declarations[f"declare {result} @llvm.{name}({', '.join(kind for kind, _ in arguments)})"] = None
    return f"{result} @llvm.{name}({', '.join(map(' '.join, arguments))})"
