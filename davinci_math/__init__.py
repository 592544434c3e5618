"""Exact odds for Da Vinci Diamonds Keno and its relatives."""

from davinci_math.pay_table import PayTable
from davinci_math.source import Source
from exact_odds import Distribution, Exact, InputError, OddsWarning, __version__

__all__ = ["Distribution", "Exact", "InputError", "OddsWarning", "PayTable", "Source", "__version__"]
