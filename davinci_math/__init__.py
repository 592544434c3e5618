"""Exact odds for Da Vinci Diamonds Keno and its relatives."""

from davinci_math.analysis import Analysis, analyze
from davinci_math.games import Caveman, Cleopatra, DaVinci, Draw, KenoGame, PowerKeno, SpotKeno
from davinci_math.hypergeometric import joint_law
from davinci_math.interval import ReturnInterval
from davinci_math.pay_table import PayTable
from davinci_math.play_check import PlayCheck, UpperBound, check_play
from davinci_math.published.comparison import reproduce
from davinci_math.published.figures import SCHEDULES
from davinci_math.simulation import Simulation, simulate
from davinci_math.source import Source
from davinci_math.summaries import summary
from davinci_math.symbolic import return_formula
from davinci_math.weights import return_weights
from exact_odds import Distribution, Exact, InputError, OddsWarning, __version__

__all__ = [
    "SCHEDULES",
    "Analysis",
    "Caveman",
    "Cleopatra",
    "DaVinci",
    "Distribution",
    "Draw",
    "Exact",
    "InputError",
    "KenoGame",
    "OddsWarning",
    "PayTable",
    "PlayCheck",
    "PowerKeno",
    "ReturnInterval",
    "Simulation",
    "Source",
    "SpotKeno",
    "UpperBound",
    "__version__",
    "analyze",
    "check_play",
    "joint_law",
    "reproduce",
    "return_formula",
    "return_weights",
    "simulate",
    "summary",
]
