"""Which game is played. A table and its caller may each say part of it, and must not contradict each other."""

from collections.abc import Mapping
from dataclasses import MISSING, dataclass, field, replace
from functools import lru_cache
from typing import Any

from davinci_math.games.bulls_eye import BullsEye
from davinci_math.games.caveman import Caveman
from davinci_math.games.caveman_plus import CavemanPlus
from davinci_math.games.cleopatra import Cleopatra
from davinci_math.games.davinci import DaVinci
from davinci_math.games.field_text import default_of, flag_of, settable, text_of, type_of, value_of
from davinci_math.games.game import KenoGame
from davinci_math.games.multiplier import MultiplierKeno
from davinci_math.games.power import PowerKeno
from davinci_math.games.spot import SpotKeno
from davinci_math.games.triple_diamond import TripleDiamond
from exact_odds.errors import InputError
from exact_odds.frozen import FrozenDict
from exact_odds.inputs import Catalogue, one_of, shown

GAMES: Catalogue[str, type[KenoGame]] = Catalogue(
    {
        "davinci": DaVinci,
        "spot": SpotKeno,
        "caveman": Caveman,
        "power": PowerKeno,
        "cleopatra": Cleopatra,
        "caveman-plus": CavemanPlus,
        "multiplier": MultiplierKeno,
        "bulls-eye": BullsEye,
        "triple-diamond": TripleDiamond,
    }
)
DEFAULT_GAME = DaVinci()
OWN_RULE = " (own rule)"
"""It follows the title of a user's game, which so never passes for one of ours."""


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower())).replace("keno", "")


_SPELLINGS = {_letters(spelling): name for name, kind in GAMES.items() for spelling in (name, str(kind.title))}


def shipped_name(text: str) -> str | None:
    """The key in `GAMES` of a game's name or title: in any case, with any separators, and with or without "Keno"."""
    return _SPELLINGS.get(_letters(text))


def name_of(game: KenoGame) -> str:
    """The game's key in `GAMES`; for a user's game, its marked title."""
    return next((name for name, kind in GAMES.items() if kind is type(game)), f"{game.title}{OWN_RULE}")


@dataclass(frozen=True)
class GameSpec:
    """What a file or a command has said of a game: perhaps its name, and some of its fields, as text.

    `kind` is the game's class, where that is known. A file can name only one of `GAMES`, and so runs no code.
    """

    name: str | None = None
    fields: Mapping[str, Any] = field(default_factory=FrozenDict)
    kind: type[KenoGame] | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "fields", FrozenDict((name, text_of(value)) for name, value in self.fields.items()))
        if self.kind is None and self.name is not None and (shipped := shipped_name(self.name)):
            vars(self).update(name=shipped, kind=GAMES[shipped])

    @classmethod
    def of(cls, game: KenoGame) -> "GameSpec":
        """All that can be written of a game."""
        return cls(name_of(game), {name: getattr(game, name) for name in settable(type(game))})

    @property
    def fields_text(self) -> str:
        """The fields on one line, as in `pool=70; egg_multipliers=1,1,4,10`."""
        return "; ".join(f"{name}={text}" for name, text in self.fields.items())

    def __str__(self) -> str:
        return f"{self.name} ({self.fields_text})" if self.name and self.fields else self.name or self.fields_text


GameChoice = KenoGame | GameSpec | str | None
"""What `game=` takes."""
Stated = KenoGame | GameSpec | None


def stated(choice: object) -> Stated:
    """What a `game=` argument says; None if nothing."""
    if choice is None or isinstance(choice, KenoGame):
        return choice
    if isinstance(choice, str):
        return GameSpec(one_of(shipped_name(choice) or choice, GAMES, "game"))
    if not isinstance(choice, GameSpec):
        raise InputError(
            f'game must be a game such as DaVinci() or SpotKeno(pool=70), or a name such as "spot", not {shown(choice)}'
        )
    return choice if choice.name or choice.fields else None


def agreed_game(own: Stated, given: Stated) -> KenoGame:
    """The game of which both a table's `own` statement and the `given` one hold. Da Vinci, if neither names one."""
    if own is None and not isinstance(given, GameSpec):
        return given or DEFAULT_GAME
    whole = next((said for said in (given, own) if isinstance(said, KenoGame)), None)
    game = whole or _built_from([said for said in (own, given) if isinstance(said, GameSpec)], own)
    if not (_holds(own, game) and _holds(given, game)):
        raise InputError(
            f"its own game is {_described(own)}, which contradicts the game given: {_described(given)}. Leave out what "
            "differs. For a what-if, free the table with table.replace(game=None)."
        )
    return game


@lru_cache(maxsize=256)
def _built(kind: type[KenoGame], texts: FrozenDict[str, str]) -> KenoGame:
    """The game with these fields. Tables share it, and so share what it has counted."""
    known = settable(kind)
    if unknown := [flag_of(name) for name in texts if name not in known]:
        offered = ", ".join(map(flag_of, known))
        raise InputError(f"the game {kind.__name__} has no {', '.join(unknown)}. Its options are {offered}.")
    if missing := [flag_of(name) for name in known if name not in texts and default_of(known[name]) is MISSING]:
        raise InputError(f"the game {kind.__name__} needs {', '.join(missing)}")
    values = {name: value_of(text, type_of(kind, known[name]), flag_of(name)) for name, text in texts.items()}
    try:
        game = kind(**values)
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"{kind.__name__} raised {type(error).__name__}: {error}") from error
    return DEFAULT_GAME if game == DEFAULT_GAME else game


def _built_from(specs: list[GameSpec], own: Stated) -> KenoGame:
    """The game that the first known class makes. Its fields come first, and `_holds` then finds any contradiction."""
    kind = next((spec.kind for spec in specs if spec.kind), None)
    if isinstance(own, GameSpec) and own.kind is None:
        if own.name and own.name.endswith(OWN_RULE) and kind in (None, *GAMES.values()):
            raise InputError(f"its game is {own}. Give that game, with game= or --game FILE.py:CLASS.")
        if kind is None and (own.name or not _holds(own, DEFAULT_GAME)):
            raise InputError(
                f'it is for {own}, which names no game of ours. Name the game, as in --game spot (game="spot"). '
                f"Choose from: {', '.join(GAMES)}."
            )
    texts = {name: text for spec in specs if spec.kind in (None, kind) for name, text in spec.fields.items()}
    return _built(kind or DaVinci, FrozenDict(texts))  # type: ignore[arg-type]


def _holds(said: Stated, game: KenoGame) -> bool:
    if not isinstance(said, GameSpec):
        return said is None or said is game or said == game
    if said.kind is not None and said.kind is not type(game):
        return False
    if said.kind is None and said.name and said.name.endswith(OWN_RULE) and said.name != name_of(game):
        return False
    return all(_has_field(game, name, text) for name, text in said.fields.items())


def _has_field(game: KenoGame, name: str, text: str) -> bool:
    declared = settable(type(game)).get(name)
    if declared is None or text == text_of(getattr(game, name)):
        return declared is not None
    try:
        return replace(game, **{name: value_of(text, type_of(type(game), declared), flag_of(name))}) == game
    except InputError:
        return False


def _described(said: Stated) -> str:
    return str(GameSpec.of(said) if isinstance(said, KenoGame) else said)
