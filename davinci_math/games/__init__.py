"""The keno games: one small frozen class each, which states the law of one spin."""

from davinci_math.games.caveman import Caveman
from davinci_math.games.cleopatra import Cleopatra
from davinci_math.games.davinci import DaVinci
from davinci_math.games.game import Draw, KenoGame
from davinci_math.games.power import PowerKeno
from davinci_math.games.spot import SpotKeno
from exact_odds.errors import InputError
from exact_odds.inputs import Catalogue, shown

GAMES: Catalogue[str, type[KenoGame]] = Catalogue(
    davinci=DaVinci, spot=SpotKeno, caveman=Caveman, power=PowerKeno, cleopatra=Cleopatra
)
DEFAULT_GAME = DaVinci()


def checked_game(game: object) -> KenoGame:
    """The argument if it is a game; None means the default one."""
    if game is None:
        return DEFAULT_GAME
    if not isinstance(game, KenoGame):
        raise InputError(f"game must be a game such as DaVinci() or SpotKeno(pool=70), not {shown(game)}")
    return game


__all__ = [
    "DEFAULT_GAME",
    "GAMES",
    "Caveman",
    "Cleopatra",
    "DaVinci",
    "Draw",
    "KenoGame",
    "PowerKeno",
    "SpotKeno",
    "checked_game",
]
