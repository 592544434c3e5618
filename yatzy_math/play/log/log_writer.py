"""Writing a game log."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import IO

from exact_odds.errors import InputError
from exact_odds.files import PathLike, check_output, write_output
from exact_odds.inputs import shown
from yatzy_math.play.game import Game, Turn
from yatzy_math.play.log.log_reader import folder_of, path_of
from yatzy_math.play.log.notation import turn_text
from yatzy_math.play.log.rule_link import rule_settings
from yatzy_math.play.players import read_players

_MARKS = {None: "", "mean": " (computer)", "win": " (computer to win)"}


def write_game(game: Game, target: PathLike | IO[str], *, overwrite: bool = False) -> None:
    """Write the log of a game, which reads back equal.

    Args:
        game: The game, finished or not.
        target: A path, which is written whole or not at all, or an open text file.
        overwrite: Replace a file that exists already. A write-protected one is never replaced.

    Example:
        >>> import sys
        >>> import yatzy_math as ym
        >>> ym.write_game(ym.Game().roll("22333").score("full_house"), sys.stdout)
        rules: yatzy13
        22333 full_house
    """
    if not isinstance(game, Game):
        raise InputError(f"write_game takes a Game and then a path, not {shown(game)}")
    if isinstance(target, (str, os.PathLike)):
        check_output(target, overwrite=overwrite)
        write_output(target, log_text(game, folder_of(path_of(target))).encode("utf-8"), overwrite=overwrite)
        return
    try:
        target.write(log_text(game, folder_of(path_of(target))))
    except (AttributeError, TypeError, OSError, ValueError) as error:
        raise InputError(f"give a path or a text file that is open for writing ({error})") from None


def log_text(game: Game, folder: Path | None) -> str:
    """The whole log, for a file in that folder."""
    settings = rule_settings(game.rules, folder)
    if named := has_names(game):
        settings["players"] = ", ".join(player.name + _MARKS[player.computer] for player in game.players)
    if game.seed is not None:
        settings["seed"] = str(game.seed)
    return "\n".join([*setting_lines(settings), *(turn_line(turn, named=named) for turn in game.turns), ""])


def has_names(game: Game) -> bool:
    """Whether the log must say who plays."""
    return game.players != read_players(1)


def setting_lines(settings: Mapping[str, str]) -> list[str]:
    return [f"{key}: {value}" for key, value in settings.items()]


def turn_line(turn: Turn, *, named: bool) -> str:
    return f"{turn.player}: {turn_text(turn)}" if named else turn_text(turn)
