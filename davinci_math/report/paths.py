"""Refusing a file name before long work is spent on its content."""

import os
from collections.abc import Collection
from pathlib import Path

from davinci_math.files.writer import refuse_overwriting_a_source
from davinci_math.pay_table import PayTable
from exact_odds.errors import InputError
from exact_odds.files import PathLike, check_writable
from exact_odds.inputs import shown


def check_target(path: PathLike, endings: Collection[str], tables: list[PayTable]) -> str:
    """The path's ending, if it is one of these, can be written, and is no file that a table came from."""
    if not isinstance(path, (str, os.PathLike)):
        raise InputError(f"expected the name of a file to write, not {shown(path)}")
    file = os.fsdecode(path)
    if (ending := Path(file).suffix.lower()) not in endings:
        raise InputError(f"{file}: the name must end in one of {', '.join(endings)}")
    check_writable(file)
    refuse_overwriting_a_source(tables, file)
    return ending
