"""Michael Shackleford's analysis of Da Vinci Diamonds Keno, figure by figure beside the exact values."""

import math
from collections import Counter
from collections.abc import Iterator
from typing import Any

from davinci_math.analysis import Analysis, analyze, round_of
from davinci_math.games import DaVinci
from davinci_math.games.spec import agreed_game, stated
from davinci_math.published.comparison import MISCOUNT, Figure, Mistake
from davinci_math.published.schedules import SCHEDULES, article
from exact_odds.distribution import Distribution
from exact_odds.errors import InputError
from exact_odds.progress import tracked

SOURCE = "Michael Shackleford, Wizard of Odds: wizardofodds.com/games/keno/da-vinci-diamonds"
YARDSTICK_ROUNDS = 10**9
"""The article names no method. Its returns scatter like those of a simulation of about this length."""
MISCOUNTED = "what results if 11 lit tiles count as 4x (not 2x), and 12 as 6x (not 1x)"


def compare(game: object) -> list[Figure]:
    """Every published figure, against the exact value in that game."""
    game = agreed_game(None, stated(game))
    if not isinstance(game, DaVinci):
        raise InputError(
            f"the article's figures are those of {DaVinci.title}, not of {game.title}. "
            'Another published game goes by its name, as in reproduce("caveman").'
        )
    figures = list(_board_figures(game))
    listed = [(name, picks) for name in SCHEDULES for picks in SCHEDULES[name]]
    for name, picks in tracked(listed, "Reproducing"):
        analysis = analyze(SCHEDULES[name][picks], game=game)
        figures += _return_figures(name, analysis)
        if tables := article().get(f"{name}_return_tables"):
            figures += _return_table_figures(f"{name}_return_tables", tables[str(picks)], analysis)
    return figures


def _board_figures(game: DaVinci) -> Iterator[Figure]:
    published = article()
    for picks, column in published["catches"].items():
        catches = game.catches(int(picks))
        yield from (Figure(("catches", int(picks), int(n)), text, catches.pmf(int(n))) for n, text in column.items())
    for name, exact, wrong in (
        ("tiles", game.lit_tiles(), None),
        ("multiplier", game.multipliers(), _miscounted_multipliers(game)),
        ("full_plates", game.full_plates(), None),
    ):
        for value, text in published[name].items():
            mistake = Mistake(MISCOUNT, MISCOUNTED, wrong.pmf(value)) if wrong else None
            yield Figure((name, int(value)), text, exact.pmf(value), mistake=mistake)
        mistake = Mistake(MISCOUNT, MISCOUNTED, wrong.mean()) if wrong else None
        yield Figure((f"mean_{name}",), published[f"mean_{name}"], exact.mean(), mistake=mistake)
    yield Figure(("bonus_probability",), published["bonus_probability"], game.spins_awarded().sf(0))


def _miscounted_multipliers(game: DaVinci) -> Distribution | None:
    """The distribution if 11 lit tiles (really 2x) count as 4x, and 12 (really 1x) as 6x. It needs three plates."""
    if (game.plates, game.tiles) != (3, 4):
        return None
    chances, tiles = Counter(dict(game.multipliers().items())), game.lit_tiles()
    for lit, true, counted in ((11, 2, 4), (12, 1, 6)):
        chances[true] -= tiles.pmf(lit)
        chances[counted] += tiles.pmf(lit)
    return Distribution.from_weights(chances)


def _return_figures(schedule: str, analysis: Analysis) -> Iterator[Figure]:
    picks, chance = analysis.table.picks, float(analysis.bonus_probability)
    variances = {
        "base_return": float(analysis.base_win.var()),
        "bonus_return": chance * (_bonus_variance(analysis) + (1 - chance) * float(analysis.mean_bonus_win) ** 2),
        "total_return": analysis.return_variance,
    }
    for name, variance in variances.items():
        printed = article()["schedules"][schedule][str(picks)][name]
        yield Figure(("schedules", schedule, picks, name), printed, getattr(analysis, name), _error(variance))


def _return_table_figures(section: str, published: dict[str, Any], analysis: Analysis) -> Iterator[Figure]:
    path = (section, analysis.table.picks)
    for win, probability, share in published["rows"]:
        chance = analysis.base_win.pmf(win)
        error = _error(float(chance * (1 - chance)))
        yield Figure((*path, win, "probability"), probability, chance, error)
        yield Figure((*path, win, "return"), share, win * chance, win * error)
    bonus_error = _error(_bonus_variance(analysis) / (float(analysis.bonus_probability) or 1))
    yield Figure((*path, "bonus_probability"), published["bonus_probability"], analysis.bonus_probability)
    yield Figure((*path, "bonus_mean"), published["bonus_mean"], analysis.mean_bonus_win, bonus_error)
    yield Figure((*path, "bonus_median"), str(published["bonus_median"]), analysis.bonus_win.median())
    yield Figure((*path, "bonus_mode"), str(published["bonus_mode"]), analysis.bonus_win.mode())


def _bonus_variance(analysis: Analysis) -> float:
    bonus = round_of(analysis).bonus_only()
    return bonus.variance() * float(bonus.unit) ** 2


def _error(variance: float) -> float:
    return math.sqrt(variance / YARDSTICK_ROUNDS)
