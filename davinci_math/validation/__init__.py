"""Checking pay tables before they are signed off."""

from davinci_math.validation.changes import Change
from davinci_math.validation.findings import Finding
from davinci_math.validation.limits import Limits
from davinci_math.validation.outcome import Validation
from davinci_math.validation.runner import validate

__all__ = ["Change", "Finding", "Limits", "Validation", "validate"]
