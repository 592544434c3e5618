"""Game logs: a turn a line, below a few settings."""

from yatzy_math.play.log.log_reader import LogSource, read_game
from yatzy_math.play.log.log_writer import write_game

__all__ = ["LogSource", "read_game", "write_game"]
