"""Checking pay tables before they are signed off.

"Passed" means that every figure in a file is true for the game that it states, and that nothing which could change
the return went unread. `validating` runs the `checks` on each table, and `outcome` gives the verdict.
"""

from davinci_math.validation.changes import Change
from davinci_math.validation.findings import Finding
from davinci_math.validation.house_limits import Limits
from davinci_math.validation.outcome import Validation
from davinci_math.validation.validating import validate

__all__ = ["Change", "Finding", "Limits", "Validation", "validate"]
