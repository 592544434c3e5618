"""The options that choose a game and its rule parameters."""

import functools
import importlib.util
import inspect
import sys
from collections.abc import Callable
from dataclasses import fields
from pathlib import Path
from typing import Any

import click

from davinci_math.games import GAMES, KenoGame
from exact_odds.errors import InputError
from exact_odds.inputs import one_of

Command = Callable[..., Any]

_PARAMETERS = {
    "pool": ("N", "Numbers on the board."),
    "drawn": ("N", "Balls drawn."),
    "plates": ("N", "davinci: plates of four tiles."),
    "extra_balls": ("N", "davinci: balls that a lit tile draws in a free spin."),
    "max_spins": ("N", "davinci: the most free spins in a bonus."),
    "egg_multipliers": ("LIST", "caveman: multipliers for 0, 1, 2... eggs drawn, as in 1,1,4,10."),
    "multiplier": ("X", "power: if the last ball is a catch. cleopatra: in free spins."),
    "free_spins": ("N", "cleopatra: free spins in a bonus."),
}
_ALIASES = {kind.__name__.lower(): name for name, kind in GAMES.items()}


def game_options(command: Command) -> Command:
    """Add `--game` and every rule parameter. The command receives one argument, `game`."""
    choices = f"{', '.join(GAMES)}, or FILE.py:CLASS for a game of your own."
    option = click.option("--game", default="davinci", show_default=True, metavar="GAME", help=choices)
    return option(_with_parameters(command, list(_PARAMETERS)))


def davinci_options(command: Command) -> Command:
    """Add Da Vinci's rule parameters alone. The command receives one argument, `game`."""
    return _with_parameters(command, [field.name for field in fields(GAMES["davinci"])])


def game_document(game: KenoGame) -> dict[str, Any]:
    """The game, as JSON output gives it."""
    name = next((name for name, kind in GAMES.items() if kind is type(game)), type(game).__name__)
    return {"name": name, "title": game.title, **game.parameters}


def _with_parameters(command: Command, names: list[str]) -> Command:
    @functools.wraps(command)
    def with_game(game: str = "davinci", **options: Any) -> Any:
        given = {name: value for name in names if (value := options.pop(name)) is not None}
        return command(game=_build(game, given), **options)

    for name in reversed(names):
        metavar, text = _PARAMETERS[name]
        click.option(_flag(name), metavar=metavar, help=text, type=int if metavar == "N" else str)(with_game)
    return with_game


def _build(name: str, given: dict[str, Any]) -> KenoGame:
    plain = name.lower().replace("-", "").replace("_", "").replace(" ", "")
    kind = _own_game(name) if ".py:" in name else GAMES[one_of(_ALIASES.get(plain, plain), GAMES, "game")]
    known = [field.name for field in fields(kind)]
    if unknown := [_flag(parameter) for parameter in given if parameter not in known]:
        offered = ", ".join(_flag(parameter) for parameter in known if parameter in _PARAMETERS)
        raise InputError(f"the game {name} has no {', '.join(unknown)}. Its options are {offered}.")
    if "egg_multipliers" in given:
        given["egg_multipliers"] = given["egg_multipliers"].replace(",", " ").split()
    return kind(**given)


def _own_game(location: str) -> type[KenoGame]:
    """The class that `FILE.py:CLASS` names. The file is run, as a script would import it."""
    path, _, class_name = location.rpartition(":")
    spec = importlib.util.spec_from_file_location(f"own_game_{Path(path).stem}", path)
    if not Path(path).is_file() or spec is None or spec.loader is None:
        raise InputError(f"--game {location}: there is no file {path}")
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except Exception as error:
        raise InputError(f"--game {location}: {path} raised {type(error).__name__}: {error}") from error
    games = {
        name: kind
        for name, kind in vars(module).items()
        if isinstance(kind, type) and issubclass(kind, KenoGame) and not inspect.isabstract(kind)
    }
    if not games:
        raise InputError(f"--game {location}: {path} has no subclass of KenoGame with an outcomes method")
    return games[one_of(class_name, games, f"game in {path}:")]


def _flag(parameter: str) -> str:
    return f"--{parameter.replace('_', '-')}"
