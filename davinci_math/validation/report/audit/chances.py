"""What each game's calculation leads to: the chance of each result of a spin, and the free spins that it awards."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from davinci_math.counting.spin_law import SpinResult
from davinci_math.validation.report.formulas import Formula, Operand, combin
from davinci_math.validation.report.grids import Grid


class SpinChances(NamedTuple):
    """One kind of spin. A chance that is a plain number, and no formula, is shown as a constant."""

    results: Mapping[SpinResult, Operand]
    mean_award: Operand = 0


@dataclass(frozen=True)
class Derivation:
    """A game's spins, and the grids that count their chances. `remark` says how the chances follow from those."""

    grids: Sequence[Grid]
    remark: str
    paid: SpinChances
    free: SpinChances | None = None


def hit_chance(pool: int, drawn: int, group: int, hits: int) -> Formula:
    """The chance that so many of a group of numbers are drawn: the group's places among drawn and undrawn numbers.

    Counted this way round, no count outgrows a spreadsheet's numbers, however large the pool and the draw.
    """
    return combin(drawn, hits) * combin(pool - drawn, group - hits) / combin(pool, group)


def possible_hits(pool: int, drawn: int, group: int) -> range:
    """How many of a group of numbers can be drawn."""
    return range(max(group - (pool - drawn), 0), min(group, drawn) + 1)


Paying = Sequence[Formula]
"""For each number of catches, a formula that is above 0 if they pay."""
