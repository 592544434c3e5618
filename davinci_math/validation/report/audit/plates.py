"""The calculation for Da Vinci Diamonds Keno.

All sets of t lit tiles are equally likely, so a chance is a sum over t of: the sets with that multiplier or award,
times the chance that one given set is lit.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from itertools import combinations_with_replacement
from operator import mul
from typing import NamedTuple

from davinci_math.counting.spin_law import SpinResult
from davinci_math.games import DaVinci
from davinci_math.validation.report import grids
from davinci_math.validation.report.audit.chances import Derivation, Paying, SpinChances
from davinci_math.validation.report.formulas import Formula, Run, SheetCell, combin, dot, number, total_where
from davinci_math.validation.report.grids import Grid, grid

_COLUMNS_ON_A_PAGE = 6


class _Pattern(NamedTuple):
    lit: tuple[int, ...]
    sets: SheetCell
    multiplier: SheetCell
    award: SheetCell


def da_vinci(game: DaVinci, picks: int, paying: Paying) -> Derivation:
    patterns = _patterns(game)
    multipliers = sorted({int(pattern.multiplier.value) for group in patterns for pattern in group})
    sets = {
        multiplier: [
            SheetCell(total_where([p.multiplier for p in group], multiplier, [p.sets for p in group]))
            for group in patterns
        ]
        for multiplier in multipliers
    }
    awards = [SheetCell(dot([p.sets for p in group], [p.award for p in group])) for group in patterns]
    listed = grid(
        "Lit tiles on each plate",
        {"Lit": grids.WORD, "Sets of tiles": grids.WAYS, "Multiplier": grids.PLAIN, "Free spins": grids.PLAIN},
        [(", ".join(map(str, p.lit)) or "none", p.sets, p.multiplier, p.award) for group in patterns for p in group],
        f"The sets are the orders of the plates, times C({game.tiles}, lit) for each plate. C counts combinations.",
    )
    by_tiles = grid(
        "Sets of lit tiles",
        {"Lit tiles": grids.COUNT} | {f"Worth {times}x": grids.WAYS for times in sets} | {"Free spins": grids.WAYS},
        zip(range(len(patterns)), *sets.values(), awards, strict=True),
        "The rows above, summed. The last column is the free spins that all those sets award together.",
    )
    paid_grids, paid = _spin(game, picks, sets, awards, free_spin=False)
    free_grids, free = _spin(game, picks, sets, awards, free_spin=True)
    remark = "Each chance sums, over the lit tiles, the sets with that multiplier times the chance of one set."
    return Derivation([listed, by_tiles, *paid_grids, *free_grids], remark, paid, free)


def _patterns(game: DaVinci) -> list[list[_Pattern]]:
    """The patterns of lit tiles on the plates, whatever their order, by the lit tiles in all."""
    by_tiles: list[list[_Pattern]] = [[] for _ in range(game.plates * game.tiles + 1)]
    for lit in combinations_with_replacement(range(game.tiles + 1), game.plates):
        sets = reduce(mul, [*_orders(lit), *(combin(game.tiles, tiles) for tiles in lit)] or [number(1)])
        multiplier, award = 2 * lit.count(game.tiles - 1) or 1, sum(lit) * lit.count(game.tiles)
        by_tiles[sum(lit)].append(_Pattern(lit, SheetCell(sets), SheetCell(multiplier), SheetCell(award)))
    return by_tiles


def _orders(lit: Sequence[int]) -> Iterator[Formula]:
    """The factors that count the orders of a pattern: which plates have each number of lit tiles."""
    left = len(lit)
    for plates in Counter(lit).values():
        yield combin(left, plates)
        left -= plates


def _spin(
    game: DaVinci, picks: int, sets: Mapping[int, Run], awards: Run, *, free_spin: bool
) -> tuple[list[Grid], SpinChances]:
    tiles = game.plates * game.tiles

    def one_set(lit: int, picked: int, catches: int) -> SheetCell:
        """The chance that one given set of tiles is lit, with so many catches of `picked` numbers."""
        balls = game.drawn + game.extra_balls * lit * free_spin
        others = combin(game.pool - tiles - picked, balls - lit - catches)
        chance = (combin(picked, catches) * others if picked else others) / combin(game.pool, balls)
        return SheetCell(chance * game.drawn / balls if free_spin else chance)

    any_catches = [one_set(lit, 0, 0) for lit in range(tiles + 1)]
    by_catches = [[one_set(lit, picks, catches) for lit in range(tiles + 1)] for catches in range(picks + 1)]
    results = {
        SpinResult(catches, multiplier, "bonus_pays" if free_spin else "pays"): dot(sets[multiplier], chances)
        for catches, chances in enumerate(by_catches)
        for multiplier in sets
    }
    columns = [("Any catches", any_catches), *((f"Catch {catches}", run) for catches, run in enumerate(by_catches))]
    shown = []
    for start in range(0, len(columns), _COLUMNS_ON_A_PAGE):
        part = dict(columns[start : start + _COLUMNS_ON_A_PAGE])
        title = f"{'Free' if free_spin else 'Paid'} spin: the chance of one given set of lit tiles"
        styles = {"Lit tiles": grids.COUNT} | dict.fromkeys(part, grids.SMALL_CHANCE)
        rows = zip(range(tiles + 1), *part.values(), strict=True)
        shown.append(grid(title, styles, rows, "" if start else _how_counted(game, picks, free_spin)))
    return shown, SpinChances(results, dot(awards, any_catches))


def _how_counted(game: DaVinci, picks: int, free_spin: bool) -> str:
    others = game.pool - game.plates * game.tiles - picks
    count = f"C({picks}, catches) × C({others}, n − lit − catches) / C({game.pool}, n)"
    if not free_spin:
        return f"{count}, for n = {game.drawn} balls."
    return (
        f"{game.drawn}/n × {count}, for n = {game.drawn} + {game.extra_balls} × lit balls. In {game.drawn}/n of their "
        "orders, balls are owed right up to the last (the hitting-time theorem)."
    )
