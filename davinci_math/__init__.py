"""Exact odds for Da Vinci Diamonds Keno and its relatives."""

from importlib import import_module
from typing import TYPE_CHECKING

from davinci_math.analysis import Analysis, analyze
from davinci_math.analysis.formula import return_formula
from davinci_math.analysis.play_check import PlayCheck, check_play
from davinci_math.analysis.progressive import JackpotFigures
from davinci_math.analysis.summaries import summary
from davinci_math.analysis.weights import return_weights
from davinci_math.counting.hypergeometric import joint_law
from davinci_math.distributions.approximate import Approximate, UpperBound
from davinci_math.distributions.interval import ReturnInterval
from davinci_math.games import (
    BullsEye,
    Caveman,
    CavemanPlus,
    Cleopatra,
    DaVinci,
    Draw,
    GameOrigin,
    KenoGame,
    MultiplierKeno,
    PowerKeno,
    SpotKeno,
    TripleDiamond,
)
from davinci_math.jackpot import Jackpot
from davinci_math.pay_table import PayTable
from davinci_math.published import SCHEDULES, published_games, reproduce
from davinci_math.source import Source
from davinci_math.tickets import Ticket
from exact_odds import Distribution, Exact, InputError, OddsWarning, __version__

if TYPE_CHECKING:
    from davinci_math.designer import design, design_family
    from davinci_math.files import read_pay_tables, write_pay_tables
    from davinci_math.simulation import Simulation, simulate
    from davinci_math.validation import Change, Finding, Limits, Validation, validate
else:
    # These load on first use, so that a command that reads no file starts sooner.
    _LATER = {
        "designer": ["design", "design_family"],
        "files": ["read_pay_tables", "write_pay_tables"],
        "simulation": ["Simulation", "simulate"],
        "validation": ["Change", "Finding", "Limits", "Validation", "validate"],
    }

    def __getattr__(name: str) -> object:
        for module, names in _LATER.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "SCHEDULES",
    "Analysis",
    "Approximate",
    "BullsEye",
    "Caveman",
    "CavemanPlus",
    "Change",
    "Cleopatra",
    "DaVinci",
    "Distribution",
    "Draw",
    "Exact",
    "Finding",
    "GameOrigin",
    "InputError",
    "Jackpot",
    "JackpotFigures",
    "KenoGame",
    "Limits",
    "MultiplierKeno",
    "OddsWarning",
    "PayTable",
    "PlayCheck",
    "PowerKeno",
    "ReturnInterval",
    "Simulation",
    "Source",
    "SpotKeno",
    "Ticket",
    "TripleDiamond",
    "UpperBound",
    "Validation",
    "__version__",
    "analyze",
    "check_play",
    "design",
    "design_family",
    "joint_law",
    "published_games",
    "read_pay_tables",
    "reproduce",
    "return_formula",
    "return_weights",
    "simulate",
    "summary",
    "validate",
    "write_pay_tables",
]
