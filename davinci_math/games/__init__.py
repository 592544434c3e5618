"""The keno games: one small frozen class each, which states the rule of one spin.

Read them in this order: `draw`, `rule`, `questions`, `outcome_counts`, `game`, any one game, and `spec`.
"""

from davinci_math.games.bulls_eye import BullsEye
from davinci_math.games.caveman import Caveman
from davinci_math.games.caveman_plus import CavemanPlus
from davinci_math.games.cleopatra import Cleopatra
from davinci_math.games.davinci import DaVinci
from davinci_math.games.draw import Draw
from davinci_math.games.game import KenoGame
from davinci_math.games.multiplier import MultiplierKeno
from davinci_math.games.origin import GameOrigin
from davinci_math.games.power import PowerKeno
from davinci_math.games.spec import DEFAULT_GAME, GAMES, GameChoice, GameSpec
from davinci_math.games.spot import SpotKeno
from davinci_math.games.triple_diamond import TripleDiamond

__all__ = [
    "DEFAULT_GAME",
    "GAMES",
    "BullsEye",
    "Caveman",
    "CavemanPlus",
    "Cleopatra",
    "DaVinci",
    "Draw",
    "GameChoice",
    "GameOrigin",
    "GameSpec",
    "KenoGame",
    "MultiplierKeno",
    "PowerKeno",
    "SpotKeno",
    "TripleDiamond",
]
