"""The log of a game in play, saved after every step."""

import contextlib
import os
from itertools import count
from pathlib import Path

from exact_odds.errors import InputError, warn
from exact_odds.files import check_output, decode_text, read_bytes, write_output
from yatzy_math.play.game import Game
from yatzy_math.play.log.log_reader import MAX_BYTES, folder_of, parse_log
from yatzy_math.play.log.log_writer import has_names, log_text, setting_lines, turn_line
from yatzy_math.play.log.rule_link import rule_settings
from yatzy_math.rules import Rules

DEFAULT_NAME = "yatzy-game.txt"


class LogFile:
    """A log that grows with its game. What people wrote in it stays, as do its line ends. It is saved as UTF-8."""

    def __init__(self, path: str, content: bytes, rules: Rules | None) -> None:
        text = decode_text(content, path)
        log = parse_log(text, path, folder_of(path), rules)
        self.path, self.game, self._content = path, log.game, content
        self._line_end = "\r\n" if b"\r" in content else "\n"
        self._named = log.turns[0].name is not None if log.turns else has_names(log.game)
        self._ended = sum(turn.box is not None for turn in log.game.turns)
        lines = text.removesuffix("\n").split("\n")
        if self._ended < len(log.turns):  # the half-played turn is written anew, below its comment
            at = log.turns[-1].line - 1
            _, sign, comment = lines[at].partition("#")
            lines[at : at + 1] = [sign + comment] if sign else []
        # Rules that only this run was told of must be in the log, so that a later review has them.
        link = rule_settings(log.game.rules, folder_of(path))
        self._lines = [*setting_lines({key: link[key] for key in link if key not in log.settings}), *lines]

    @classmethod
    def start(cls, game: Game, path: str | None, *, overwrite: bool = False) -> "LogFile":
        """Begin a new file: at the path, or under a free name in the current folder."""
        content = log_text(game, folder_of(path) if path else Path.cwd().resolve()).encode("utf-8")
        if path is not None:
            if os.path.isfile(path) and not overwrite:
                raise InputError(f"{path} exists already. Go on with it with --resume, or replace it with --overwrite.")
            write_output(path, content, overwrite=overwrite)
            return cls(path, content, game.rules)
        try:
            return cls(_create_beside(DEFAULT_NAME, content), content, game.rules)
        except InputError as error:
            raise InputError(f"{error}. Name another place with --log, or play with --no-log.") from None

    @classmethod
    def resume(cls, path: str, rules: Rules | None) -> "LogFile":
        """Take up the game in a log."""
        if os.path.exists(path):
            check_output(path, overwrite=True)
        return cls(path, read_bytes(path, limit=MAX_BYTES), rules)

    def save(self, game: Game) -> None:
        """Save a later moment of the game. If the file is no longer as it was left, the game moves to a new one."""
        if game == self.game:
            return
        turns = [turn_line(turn, named=self._named) for turn in game.turns[self._ended :]]
        content = self._line_end.join([*self._lines, *turns, ""]).encode("utf-8")
        if self._is_as_left():
            self._back_up_other_encoding()
            write_output(self.path, content, overwrite=True)
        elif not _create(self.path, content):
            old = self.path
            self.path = _create_beside(os.path.realpath(old) if os.path.islink(old) else old, content)
            warn(f"{old} was changed by someone else or is read-only. This game is now saved in {self.path}.")
        self.game, self._content = game, content

    def _is_as_left(self) -> bool:
        try:
            check_output(self.path, overwrite=True)
            return read_bytes(self.path, limit=len(self._content)) == self._content
        except InputError:
            return False

    def _back_up_other_encoding(self) -> None:
        """Letters of another code page may have been misread, and only the old bytes still say what they were."""
        if self._content.decode("utf-8", "ignore").encode() != self._content:
            copy = _create_beside(f"{self.path}.bak", self._content)
            warn(f"{self.path} is saved as UTF-8 from now on. The file as it was is kept in {copy}.")


def _create(path: str, content: bytes) -> bool:
    """Write a new file, unless the name is taken. Of two games that try at once, only one succeeds."""
    try:
        Path(path).touch(exist_ok=False)
    except FileExistsError:
        return False
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None
    try:
        write_output(path, content, overwrite=True)
    except InputError:
        with contextlib.suppress(OSError):
            os.unlink(path)
        raise
    return True


def _create_beside(path: str, content: bytes) -> str:
    """Write a new file under the first free name of `game.txt`, `game-2.txt` and so on."""
    stem, suffix = os.path.splitext(path)
    names = (f"{stem}-{number}{suffix}" if number > 1 else path for number in count(1))
    return next(name for name in names if _create(name, content))
