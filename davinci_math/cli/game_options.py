"""The options that choose a game and its rule parameters."""

import copy
import functools
import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import MISSING
from numbers import Real
from pathlib import Path
from types import ModuleType
from typing import Any

import click

from davinci_math.games import GAMES, GameSpec, KenoGame
from davinci_math.games.field_text import default_of, flag_of, metavar_of, settable, setting, text_of, type_of
from davinci_math.games.game import naming_of
from davinci_math.games.spec import agreed_game, shipped_name
from exact_odds.errors import InputError
from exact_odds.inputs import one_of

Command = Callable[..., Any]

_FIELD = "game_field_"  # before a field's name among a command's arguments, so that it meets none of the others
_LOADED = "davinci_math.own_games"


def game_options(command: Command) -> Command:
    """Add `--game` and a flag for each field of each game. The command receives `game`: a `GameSpec`."""
    choices = f"{', '.join(GAMES)}, or FILE.py:CLASS for a game of your own, whose fields are flags too."
    choices += "  [default: the table's own, or else davinci]"
    option = click.option("--game", metavar="GAME", help=choices)
    return option(_with_fields(command, GAMES))


def davinci_options(command: Command) -> Command:
    """Add Da Vinci's fields alone. The command receives `game`: a `DaVinci`."""

    @functools.wraps(command)
    def with_davinci(game: GameSpec, **options: Any) -> Any:
        return command(game=agreed_game(None, game), **options)

    return _with_fields(with_davinci, {"davinci": GAMES["davinci"]})


def with_own_flags(command: click.Command, arguments: list[str]) -> click.Command:
    """The command, with a flag for each field of the user's game if its arguments name one.

    A field whose flag the command has already, such as `seed`, gets `--game-seed`.
    """
    location = _game_named_in(arguments)
    if ".py:" not in location or not any(option.name == "game" for option in command.params):
        return command
    kind = _own_game(location)
    own = settable(kind)
    extended = copy.copy(command)
    extended.params = [option for option in command.params if option.name not in map(_argument, own)]
    taken = {"--help", *(flag for option in extended.params for flag in (*option.opts, *option.secondary_opts))}
    for name, field in own.items():
        default = default_of(field)
        meaning = f"{kind.__name__}: {field.metadata.get('help', name.replace('_', ' '))}."
        extended.params.append(
            click.Option(
                [flag_of(f"game_{name}" if flag_of(name) in taken else name), _argument(name)],
                metavar=metavar_of(type_of(kind, field)),
                help=f"{meaning}  [{'required' if default is MISSING else f'default: {text_of(default)}'}]",
            )
        )
    return extended


def games_heading(games: Iterable[KenoGame]) -> str:
    """The first lines of a page: each game played."""
    return "\n".join(dict.fromkeys(map(str, games)))


def games_document(games: Iterable[KenoGame]) -> dict[str, Any] | None:
    """The `game` of JSON output. It is None if the tables are of several, and each of them names its own."""
    first, *others = games
    return game_document(first) if all(other == first for other in others) else None


def game_document(game: KenoGame) -> dict[str, Any]:
    """The game, as JSON output gives it."""
    name = next((name for name, kind in GAMES.items() if kind is type(game)), type(game).__name__)
    document = {"name": name, "title": game.title, **_plain(game.parameters)}
    if (origin := naming_of(game).origin) is not None:
        document["origin"] = {"class": origin.class_name, "file": origin.file, "sha256": origin.sha256}
    return document


def _plain(value: Any) -> Any:
    """A parameter of any type, as something that JSON can hold."""
    if isinstance(value, Mapping):
        return {setting(key): _plain(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [_plain(item) for item in value]
    return value if isinstance(value, Real | None) else str(value)


def _argument(name: str) -> str:
    return _FIELD + name


def _with_fields(command: Command, games: Mapping[str, type[KenoGame]]) -> Command:
    @functools.wraps(command)
    def with_game(game: str | None = None, **options: Any) -> Any:
        texts = {name.removeprefix(_FIELD): options.pop(name) for name in list(options) if name.startswith(_FIELD)}
        return command(game=_spec(game, {name: text for name, text in texts.items() if text is not None}), **options)

    for name in reversed(dict.fromkeys(name for kind in games.values() for name in settable(kind))):
        having = {game: settable(kind)[name] for game, kind in games.items() if name in settable(kind)}
        by_meaning: dict[str, list[str]] = {}
        for game, field in having.items():
            by_meaning.setdefault(field.metadata["help"], []).append(game)
        text = " ".join(
            f"{meaning.capitalize()}." if len(names) == len(games) else f"{', '.join(names)}: {meaning}."
            for meaning, names in by_meaning.items()
        )
        click.option(flag_of(name), _argument(name), metavar=metavar_of(field.type), help=text)(with_game)
    return with_game


def _spec(name: str | None, texts: dict[str, str]) -> GameSpec:
    if name is None:
        return GameSpec(None, texts)
    if name.endswith(".py"):
        raise InputError(f"--game {name} names no class. Write --game {name}:CLASS.")
    if ".py:" in name:
        return GameSpec(name, texts, _own_game(name))
    return GameSpec(one_of(shipped_name(name) or name, GAMES, "game"), texts)


def _game_named_in(arguments: list[str]) -> str:
    """The value of the last `--game`, which is needed before the arguments can be parsed."""
    named = ""
    for before, argument in zip(["", *arguments], arguments, strict=False):
        if before == "--game" or argument.startswith("--game="):
            named = argument.removeprefix("--game=")
    return named


def _own_game(location: str) -> type[KenoGame]:
    """The class that `FILE.py:CLASS` names. The file is run once for a command."""
    loaded: dict[str, type[KenoGame]] = click.get_current_context().meta.setdefault(_LOADED, {})
    if location not in loaded:
        path, _, class_name = location.rpartition(":")
        games = {
            name: kind
            for name, kind in vars(_run_file(location, path)).items()
            if isinstance(kind, type) and issubclass(kind, KenoGame) and kind is not KenoGame
        }
        if not games:
            raise InputError(f"--game {location}: {path} has no subclass of KenoGame")
        loaded[location] = games[one_of(class_name, games, f"game in {path}:")]
    return loaded[location]


def _run_file(location: str, path: str) -> ModuleType:
    """The file as a module. It is compiled afresh: cached bytecode could be older than the SHA-256 that is reported."""
    if not Path(path).is_file():
        raise InputError(f"--game {location}: there is no file {path}")
    module = ModuleType(f"own_game_{Path(path).stem}")
    module.__file__, sys.modules[module.__name__] = path, module
    try:
        exec(compile(Path(path).read_bytes(), path, "exec", dont_inherit=True), vars(module))
    except Exception as error:
        raise InputError(f"--game {location}: {path} raised {type(error).__name__}: {error}") from error
    return module
