"""Results in JSON's own types."""

import math
import sys
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from exact_odds.fraction import Exact


def json_value(value: Any, *, fractions: bool = False) -> Any:
    """The value, ready for `json.dumps`. An infinite or undefined number becomes None.

    A fraction becomes an `int` or a float, or with `fractions` its whole ratio as text.
    """
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, Fraction):
        if fractions:
            return Exact(value).as_ratio()
        if value.denominator == 1:
            return value.numerator
        return float(value) if abs(value) < sys.float_info.max else None
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, Mapping):
        return {str(key): json_value(item, fractions=fractions) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [json_value(item, fractions=fractions) for item in value]
    return value
