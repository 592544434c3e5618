"""Published analyses of keno games, and how they compare with the exact figures."""

from davinci_math.published.catalogue import published_games, reproduce
from davinci_math.published.schedules import SCHEDULES

__all__ = ["SCHEDULES", "published_games", "reproduce"]
