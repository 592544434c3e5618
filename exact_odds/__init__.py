"""What the keno and Yatzy packages share: exact numbers, distributions, errors and notices."""

from exact_odds.distribution import Distribution
from exact_odds.errors import InputError, OddsWarning
from exact_odds.fraction import Exact
from exact_odds.version import __version__

__all__ = ["Distribution", "Exact", "InputError", "OddsWarning", "__version__"]
