"""Records as DataFrames."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd


def frame(rows: Sequence[Mapping[str, Any]], *, fractions: bool, columns: Sequence[str] | None = None) -> pd.DataFrame:
    """A DataFrame of the records. Fractions become floats, so that it plots and exports, unless `fractions`."""
    import pandas as pd

    if not fractions:
        rows = [{key: float(v) if _is_fraction(v.__class__) else v for key, v in row.items()} for row in rows]
    return pd.DataFrame(rows, columns=list(columns) if columns else None)


@cache
def _is_fraction(kind: type) -> bool:
    """`isinstance` is slow for `Fraction`, whose base is abstract."""
    return issubclass(kind, Fraction)
