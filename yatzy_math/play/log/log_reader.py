"""Reading a game log: bytes → lines → settings and turns → a game, replayed by its rules."""

import io
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, NamedTuple

from exact_odds.errors import InputError
from exact_odds.files import PathLike, decode_text, read_bytes
from exact_odds.inputs import shown, whole_number
from yatzy_math.dice import dice_in_words
from yatzy_math.play.game import MAX_SEED, Game
from yatzy_math.play.log.notation import is_turn, known_part, play_turn
from yatzy_math.play.log.rule_link import linked_rules
from yatzy_math.play.players import COMPUTER_MARK, DICE_FIRST, NUMBERING, SETTINGS, Player, name_key, read_players
from yatzy_math.rules import Rules, RulesLike, load_rules
from yatzy_math.rules.places import errors_at

LogSource = PathLike | IO[str] | IO[bytes]

VERSION = 1
MAX_BYTES = 1_000_000
MAX_STEP_LENGTH = 300
MAX_TURN_LENGTH = 3000  # a turn may spend a hundred saved rolls

_SETTING = re.compile(rf"({'|'.join(SETTINGS)})\s*[:=]\s*(.*)", re.IGNORECASE | re.ASCII)
_QUOTED = re.compile(r"""("[^"]*"|'[^']*')\s*(?:#.*)?""")
_RULED_LINE = re.compile(r"[-=_*\s]*")


class SettingLine(NamedTuple):
    """The value of a setting, and the number of its line."""

    line: int
    value: str


class TurnLine(NamedTuple):
    """The text of a turn, with its player if the line names one."""

    line: int
    name: str | None
    text: str


@dataclass(frozen=True)
class ParsedLog:
    """A game, and where the text of its log has each part. Lines count from 1."""

    game: Game
    settings: dict[str, SettingLine]
    turns: list[TurnLine]


def read_game(source: LogSource, *, rules: RulesLike | None = None) -> Game:
    """Read a game log, finished or not. An impossible turn is refused with its line.

    Args:
        source: A path, or an open file.
        rules: Needed if the log names no rules, or if its rule file has moved. Other rules than the log's are refused.

    Returns:
        The `Game`.

    Example:
        >>> import io
        >>> import yatzy_math as ym
        >>> ym.read_game(io.StringIO("13356 keep 33 | 23333 threes"), rules="yahtzee")
        <Game of yahtzee, turn 2 of 13: Player 1 12>
    """
    path = path_of(source)
    place = path or "the game log"
    text = decode_text(_content(source, place), place)
    return parse_log(text, place, folder_of(path), rules).game


def path_of(source: object) -> str | None:
    """The path itself, or that of an open file which has one."""
    if isinstance(source, (str, os.PathLike)):
        return os.fsdecode(source)
    name = getattr(source, "name", None)
    return os.fsdecode(name) if isinstance(name, (str, os.PathLike)) and os.path.isfile(name) else None


def folder_of(path: str | None) -> Path | None:
    """The folder from which a log's rule file is found. A pipe has none."""
    if path is None or (os.path.exists(path) and not os.path.isfile(path)):
        return None
    return Path(os.path.realpath(path)).parent


def parse_log(text: str, place: str, folder: Path | None, rules: RulesLike | None) -> ParsedLog:
    """Replay a log. It stops at an impossible line, since all later ones depend on it."""
    given = None if rules is None else load_rules(rules)
    settings, turns = _sorted_lines(text, place)
    values = {key: setting.value for key, setting in settings.items()}
    lines = {key: setting.line for key, setting in settings.items()}
    with errors_at(place, lines.get("version")):
        if values.get("version", str(VERSION)) != str(VERSION):
            raise InputError(f"this release reads version {VERSION} of the format, not {shown(values['version'])}")
    with errors_at(place, lines.get("rules", lines.get("checksum"))):
        checksum = values["checksum"].lower() if "checksum" in values else None
        rules = linked_rules(values.get("rules"), checksum, folder, given)
    _check_lines(settings, turns, rules, place)
    with errors_at(place, lines.get("seed")):
        seed = whole_number(values["seed"], "the seed", 0, MAX_SEED) if "seed" in values else None
    with errors_at(place, lines.get("players")):
        players = listed_players(values["players"]) if "players" in values else None
    game = Game(players or _players_of(turns, place), rules=rules, seed=seed)
    for turn in turns:
        with errors_at(place, turn.line):
            _check_player(game, turn, turns[0])
            game = play_turn(game, turn.text)
            if turn is not turns[-1] and game.turns[-1].box is None:
                raise InputError("the turn ends without a box. Only the last turn may be half played.")
    return ParsedLog(game, settings, turns)


def listed_players(text: str) -> tuple[Player, ...]:
    """The players of a list such as `North, South (computer)`, or of a number."""
    if re.fullmatch(r"[0-9]{1,6}", text.strip()):
        return read_players(int(text))
    players = []
    for entry in filter(None, map(str.strip, text.split(","))):
        mark = COMPUTER_MARK.search(entry)
        players.append(Player(entry[: mark.start()], computer="win" if mark[1] else "mean") if mark else Player(entry))
    return read_players(players)


def _content(source: Any, place: str) -> bytes:
    if isinstance(source, str) and "\n" in source and not os.path.exists(source):
        raise InputError("give the path of a game log or an open file. For the text of a log, use io.StringIO(text).")
    if isinstance(source, (str, os.PathLike)):
        return read_bytes(source, limit=MAX_BYTES)
    if not hasattr(source, "read"):
        raise InputError(f"a game log is a path or an open file, not {shown(source)}")
    content = io.BytesIO()
    try:
        while content.tell() <= MAX_BYTES and (part := source.read(MAX_BYTES)):
            content.write(part.encode("utf-8", "replace") if isinstance(part, str) else part)
    except UnicodeError:
        raise InputError(f'{place}: not in the encoding that it was opened in. Open it with "rb".') from None
    except (OSError, ValueError) as error:
        raise InputError(f"{place}: cannot be read: {error}") from None
    if content.tell() > MAX_BYTES:
        raise InputError(f"{place}: larger than the limit of {MAX_BYTES:,} bytes")
    return content.getvalue()


def _sorted_lines(text: str, place: str) -> tuple[dict[str, SettingLine], list[TurnLine]]:
    settings: dict[str, SettingLine] = {}
    turns: list[TurnLine] = []
    for number, raw in enumerate(text.split("\n"), 1):
        line = raw.strip().strip("\ufeff\x1a").strip()
        with errors_at(place, number):
            if setting := _SETTING.fullmatch(line):
                key = setting[1].lower()
                if key in settings:
                    raise _misplaced(key)
                settings[key] = SettingLine(number, _setting_value(key, setting[2]))
            elif turn := _turn_line(number, line.partition("#")[0].strip()):
                turns.append(turn)
    if not settings and not turns:
        raise InputError(f"{place}: there is no game in it. A turn is a line such as: 13356 keep 33 | 23335 threes")
    return settings, turns


def _check_lines(settings: dict[str, SettingLine], turns: Sequence[TurnLine], rules: Rules, place: str) -> None:
    """Refuse a note such as `Total: 25` first, or it would pass for a player's turn and put the blame elsewhere."""
    game = Game(rules=rules)
    for turn in turns:
        if not is_turn(game, turn.text):
            with errors_at(place, turn.line):
                line = turn.text if turn.name is None else f"{turn.name}:{turn.text}"
                raise _neither(line, f"a roll of {dice_in_words(rules.dice)}")
    for key, setting in settings.items():
        if turns and setting.line > turns[0].line:
            with errors_at(place, setting.line):
                raise _misplaced(key)


def _misplaced(key: str) -> InputError:
    return InputError(f"{key} must be set once, above the first turn. A log holds one game.")


def _neither(line: str, dice: str) -> InputError:
    return InputError(
        f"{shown(line)} is neither a turn, which begins with {dice} after any 'Name:', nor a setting "
        f"({', '.join(SETTINGS)}). Put # before a comment, such as a date or a total."
    )


def _setting_value(key: str, text: str) -> str:
    quoted = _QUOTED.fullmatch(text) if key != "players" else None
    value = quoted[1][1:-1] if quoted else text.partition("#")[0].strip()
    if not value:
        raise InputError(f"{key} has no value. Give one, or remove the line.")
    return value


def _turn_line(number: int, line: str) -> TurnLine | None:
    line = NUMBERING.sub("", line, count=1)
    if _RULED_LINE.fullmatch(line):
        return None
    if len(line) > MAX_TURN_LENGTH or max(map(len, re.split("[|>→]", line))) > MAX_STEP_LENGTH:
        raise InputError(
            f"a turn has at most {MAX_TURN_LENGTH:,} characters, and a roll with its move at most {MAX_STEP_LENGTH}. "
            "Put # before a comment."
        )
    if re.match(r"\d{1,3}\s*:", line):
        raise InputError("a number before a colon may be a player or a turn. Write 'Player 1:' or 'Turn 1:'.")
    if DICE_FIRST.match(known_part(line)):
        return TurnLine(number, None, line)
    name, _, text = line.partition(":")
    if not DICE_FIRST.match(known_part(text)):
        raise _neither(line, "the dice")
    return TurnLine(number, name.strip(), text)


def _players_of(turns: Sequence[TurnLine], place: str) -> tuple[Player, ...]:
    """Without a list, the players are the names of the first round."""
    names: dict[str, str] = {}
    players = read_players(1)
    for turn in turns:
        if turn.name is None or name_key(turn.name) in names:
            break
        names[name_key(turn.name)] = turn.name
        with errors_at(place, turn.line):
            players = read_players(list(names.values()))
    return players


def _check_player(game: Game, turn: TurnLine, first: TurnLine) -> None:
    if game.finished:
        raise InputError(f"a turn after the end: all {len(game.rules.boxes)} boxes of {game.rules.name} are filled")
    names = [player.name for player in game.players]
    if turn.name is None:
        if len(names) > 1 or first.name is not None:
            raise InputError(f"the player's name is missing. Begin the turn as in '{game.player.name}: '.")
    elif first.name is None:
        raise InputError(f"this turn has a name, but that on line {first.line} has none. Name every turn, or none.")
    elif name_key(turn.name) not in map(name_key, names):
        raise InputError(f"{shown(turn.name)} is not one of the players, who are: {', '.join(names)}")
    elif name_key(turn.name) != name_key(game.player.name):
        raise InputError(f"{turn.name} is out of turn: {game.player.name} is next. The order is {', '.join(names)}.")
