"""The one error that bad input raises, and the one warning that carries a notice."""

import sys
import warnings
from types import FrameType

_OUR_PACKAGES = ("davinci_math", "exact_odds", "yatzy_math", "functools", "contextlib")


class InputError(ValueError):
    """Bad input. The message says what is wrong, where, and what would be right.

    Example:
        >>> import davinci_math as dv
        >>> dv.PayTable(2, "1,2,3,4")
        Traceback (most recent call last):
        exact_odds.errors.InputError: too many pays: pick 2 has at most 3, for 0 to 2 catches, not 4
    """


class OddsWarning(UserWarning):
    """A notice about a result that is still usable, such as a coarsened grid.

    Example:
        >>> import davinci_math as dv
        >>> import warnings
        >>> with warnings.catch_warnings():
        ...     warnings.simplefilter("error", dv.OddsWarning)  # make notices fatal
        ...     dv.analyze(dv.PayTable(1, [3]), game="spot").total_return
        0.75
    """


def warn(message: str) -> None:
    """Issue an `OddsWarning` that points at the caller's line, not at ours."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame is not None and frame.f_globals.get("__name__", "").partition(".")[0] in _OUR_PACKAGES:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, OddsWarning, stacklevel=level)
