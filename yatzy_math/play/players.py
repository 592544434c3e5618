"""Who plays: people and computer players, with names that a game log can hold."""

import numbers
import re
import unicodedata
from collections.abc import Iterable, Mapping, Set
from dataclasses import KW_ONLY, dataclass

import numpy as np

from exact_odds.errors import InputError
from exact_odds.inputs import one_of, shown
from exact_odds.text import printable

MAX_PLAYERS = 20
MAX_NAME = 40
GOALS = ("mean", "win")

SETTINGS = ("version", "rules", "checksum", "players", "seed")
"""The words that begin a log's other lines, so that no player can have them as a name."""
NUMBERING = re.compile(r"(?:[-*•]\s+)?(?:(?:turn|round)\s*\d+\b\s*[-–.:)]?|\d{1,3}[.)](?=\s))?\s*", re.IGNORECASE)
"""What a log ignores at the start of a line: a bullet, and a turn's number."""
DICE_FIRST = re.compile(r"[|(\[\s]*[\d⚀-⚅]")
"""The start of a line that has no name."""
COMPUTER_MARK = re.compile(r"\s*\(\s*computer(\s+to\s+win)?\s*\)$", re.IGNORECASE)


@dataclass(frozen=True)
class Player:
    """A person or a computer player.

    Args:
        name: Up to 40 characters, with none of `: , | #`.
        computer: None for a person. For a computer player, its goal: `"mean"` or `"win"`.

    Example:
        >>> import yatzy_math as ym
        >>> ym.Game(["North", ym.Player("South", computer="mean")]).players[1].computer
        'mean'
    """

    name: str
    _: KW_ONLY
    computer: str | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.name, str):
            raise InputError(f"a player's name must be text, not {shown(self.name)}")
        object.__setattr__(self, "name", " ".join(self.name.split()))
        if fault := _fault(self.name):
            raise InputError(f"{shown(self.name)} cannot be a player's name: {fault}")
        if self.computer is not None:
            one_of(self.computer, GOALS, "goal of a computer player")


PlayersLike = int | str | Player | Iterable[str | Player]


def read_players(players: PlayersLike) -> tuple[Player, ...]:
    """The players in their order of play, from a number of people, one name or a list."""
    if isinstance(players, numbers.Integral) and not isinstance(players, bool):
        _check_count(count := int(players))
        players = [f"Player {seat}" for seat in range(1, count + 1)]
    if isinstance(players, (str, Player)):
        players = [players]
    if not np.iterable(players) or isinstance(players, (Mapping, Set)):
        raise InputError(f"players must be a number or a list of names, in their order of play, not {shown(players)}")
    seated: dict[str, Player] = {}
    for given in players:
        player = given if isinstance(given, Player) else Player(given)
        if name_key(player.name) in seated:
            raise InputError(f"two players are named {player.name}. Give each a name of their own.")
        seated[name_key(player.name)] = player
    _check_count(len(seated))
    return tuple(seated.values())


def name_key(name: str) -> str:
    """What two spellings of one name share: letter case and spacing do not count."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def _check_count(count: int) -> None:
    if not 1 <= count <= MAX_PLAYERS:
        raise InputError(f"a game has 1 to {MAX_PLAYERS} players, not {shown(count)}")


def _fault(name: str) -> str | None:
    if not 1 <= len(name) <= MAX_NAME:
        return f"a name has 1 to {MAX_NAME} characters"
    if re.search("[\ud800-\udfff]", name):
        return "it is not text in this terminal's encoding"
    if re.search("[:,|#\ufeff]", name) or printable(name) != name:
        return "a name has no colon, comma, |, # or control character"
    if DICE_FIRST.match(name) or NUMBERING.sub("", name, count=1) != name:
        return "it begins like dice or like the number of a turn"
    if name_key(name).partition("=")[0] in SETTINGS or COMPUTER_MARK.search(name):
        return "game logs use that word"
    return None
