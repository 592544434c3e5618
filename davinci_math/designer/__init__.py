"""Finding pay tables at a target return."""

from davinci_math.designer.search import design

__all__ = ["design"]
