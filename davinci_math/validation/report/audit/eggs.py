"""The calculation for Caveman and Caveman Plus, in which eggs and picks compete for the same balls."""

from collections.abc import Iterator, Mapping
from itertools import groupby

from davinci_math.counting.spin_law import SpinResult
from davinci_math.games import Caveman, CavemanPlus
from davinci_math.validation.report import grids
from davinci_math.validation.report.audit.chances import Derivation, Paying, SpinChances, hit_chance, possible_hits
from davinci_math.validation.report.formulas import Formula, SheetCell, if_positive, total
from davinci_math.validation.report.grids import Grid, grid

Drawn = tuple[int, int]
"""(catches, eggs)"""


def caveman(game: Caveman, picks: int, paying: Paying) -> Derivation:
    first, chances = _first_draw(game, picks)
    results: dict[SpinResult, Formula] = {}
    for (catches, eggs), chance in chances.items():
        result = SpinResult(catches, game.egg_multipliers[eggs], "pays")
        results[result] = results[result] + chance if result in results else chance
    return Derivation([first], "Each chance sums the numbers of eggs that give its multiplier.", SpinChances(results))


def caveman_plus(game: CavemanPlus, picks: int, paying: Paying) -> Derivation:
    first, chances = _first_draw(game, picks)
    ends = sorted(_ends(game, picks, paying, chances), key=lambda end: (end[1][0], game.egg_multipliers[end[1][1]]))
    results = {
        result: total([chance for *_, chance in rows])
        for result, rows in groupby(ends, lambda end: SpinResult(end[1][0], game.egg_multipliers[end[1][1]], "pays"))
    }
    counts = dict.fromkeys(["Catches at first", "Eggs at first", "Extra balls", "Catches", "Eggs"], grids.COUNT)
    further = grid(
        "How a spin ends",
        counts | {"Probability": grids.CHANCE},
        [(*before, balls, *after, chance) for before, after, balls, chance in ends],
        "With two eggs or more, the extra balls come if the first catches pay. They are counted as the first draw is, "
        "among the numbers that are left.",
    )
    return Derivation([first, further], "Each chance sums the ends that lead to it.", SpinChances(results))


def _ends(
    game: CavemanPlus, picks: int, paying: Paying, first: Mapping[Drawn, SheetCell]
) -> Iterator[tuple[Drawn, Drawn, int, SheetCell]]:
    """Each first draw and what it may end as, with the extra balls between them and the chance of both."""
    (all_eggs,) = game.marked_groups
    for (catches, eggs), chance in first.items():
        if eggs < 2:
            yield (catches, eggs), (catches, eggs), 0, SheetCell(chance)
            continue
        yield (catches, eggs), (catches, eggs), 0, SheetCell(if_positive(paying[catches], 0, chance))
        extra = _joint(game.pool - game.drawn, game.extra_balls, picks - catches, all_eggs - eggs)
        for (more_catches, more_eggs), step in extra.items():
            after = (catches + more_catches, eggs + more_eggs)
            yield (catches, eggs), after, game.extra_balls, SheetCell(if_positive(paying[catches], chance * step))


def _first_draw(game: Caveman, picks: int) -> tuple[Grid, dict[Drawn, SheetCell]]:
    (all_eggs,) = game.marked_groups
    chances = {drawn: SheetCell(chance) for drawn, chance in _joint(game.pool, game.drawn, picks, all_eggs).items()}
    eggs = range(all_eggs + 1)
    styles = {"Catches": grids.COUNT} | {f"Eggs: {count}": grids.CHANCE for count in eggs}
    rows = [(catches, *(chances.get((catches, count)) for count in eggs)) for catches in range(picks + 1)]
    remark = (
        "Of a group of g among N numbers, n balls hit h with the chance C(n, h) × C(N − n, g − h) / C(N, g), where C "
        "counts combinations. Each cell is that chance for the eggs, times that for the picks among the other numbers."
    )
    return grid(f"Catches and eggs among {game.drawn:,} balls", styles, rows, remark), chances


def _joint(pool: int, drawn: int, picks: int, eggs: int) -> dict[Drawn, Formula]:
    return {
        (catches, hit): hit_chance(pool, drawn, eggs, hit) * hit_chance(pool - eggs, drawn - hit, picks, catches)
        for hit in possible_hits(pool, drawn, eggs)
        for catches in possible_hits(pool - eggs, drawn - hit, picks)
    }
