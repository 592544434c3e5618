"""The article's tables in their own shape, with the exact figures beside the published ones."""

from collections.abc import Mapping
from typing import Any

from davinci_math.analysis import analyze
from davinci_math.cli.figure_text import decimals
from davinci_math.games import DaVinci
from davinci_math.published.comparison import EQUAL, NOISE, STATUSES, Figure
from davinci_math.published.schedules import SCHEDULES, article
from davinci_math.wording import described, one_in
from exact_odds.cli.output import Column, Table

Figures = Mapping[tuple[str | int, ...], Figure]
_BONUS = {"bonus_probability": "Probability", "bonus_mean": "Mean win", "bonus_median": "Median", "bonus_mode": "Mode"}


def board(figures: Figures) -> list[Table]:
    """The distributions that do not depend on the pays."""
    tables = [_catches(figures)]
    for name, heading in (("tiles", "Lit tiles"), ("multiplier", "Multiplier"), ("full_plates", "Full plates")):
        named = {value: figures[name, int(value)] for value in article()[name]} | {"Mean": figures[(f"mean_{name}",)]}
        if name == "full_plates":
            named["Any (a bonus)"] = figures[("bonus_probability",)]
        tables.append(compared(f"{heading} in a paid spin", heading, named))
    return tables


def schedule(figures: Figures, name: str) -> Table:
    """A schedule's summary."""
    parts = {"base_return": "Base", "bonus_return": "Bonus", "total_return": "Total"}
    rows = [
        {"picks": picks, "pays": table.pay_list}
        | _side_by_side({part: figures["schedules", name, picks, part] for part in parts})
        for picks, table in SCHEDULES[name].items()
    ]
    columns = [Column("picks", "Picks", "d"), Column("pays", "Pays"), *_pairs(parts)]
    return Table(f"The {name} schedule: exact returns, each with the published one", columns, rows)


def return_table(figures: Figures, game: DaVinci, picks: int) -> list[Table]:
    """One pick's paid spin and bonus. Wins that the article leaves out are listed too."""
    path, analysis = ("videopoker_return_tables", picks), analyze(SCHEDULES["videopoker"][picks], game=game)
    parts = {"probability": "Probability", "return": "Return"}
    rows = {
        win: {
            "probability": decimals(chance, 6),
            "return": decimals(win * chance, 6),
            "status": f"left out ({one_in(1 / chance)})",
        }
        for win, chance in analysis.base_win.items()
    }
    for win, _, _ in article()[path[0]][str(picks)]["rows"]:
        rows[win] = _side_by_side({part: figures[*path, win, part] for part in parts})
    total = _side_by_side({"return": figures["schedules", "videopoker", picks, "base_return"]})
    listed = [{"win": win} | row for win, row in sorted(rows.items())] + [{"win": "Total"} | total]
    columns = [Column("win", "Win", ""), *_pairs(parts), Column("status", "Status")]
    bonus = {heading: figures[*path, name] for name, heading in _BONUS.items()}
    bonus["Bonus return"] = figures["schedules", "videopoker", picks, "bonus_return"]
    bonus["Total return"] = figures["schedules", "videopoker", picks, "total_return"]
    return [
        Table(f"{described(analysis.table)}: the paid spin", columns, listed),
        compared(f"Pick {picks}: the bonus", "Figure", bonus),
    ]


def compared(title: str, heading: str, named: Mapping[str, Figure]) -> Table:
    """A row for each figure."""
    rows = [{"name": name} | _side_by_side({"exact": figure}) for name, figure in named.items()]
    return Table(title, [Column("name", heading), *_pairs({"exact": "Exact"}), Column("status", "Status")], rows)


def _catches(figures: Figures) -> Table:
    """The grid of catches by picks. A figure that differs shows the published one too."""
    picks = [int(pick) for pick in article()["catches"]]
    rows: list[dict[str, Any]] = [{"catches": catches} for catches in range(max(picks) + 1)]
    for pick in picks:
        for catches in range(pick + 1):
            figure = figures["catches", pick, catches]
            published = "" if figure.status == EQUAL else f" ({figure.printed})"
            rows[catches][str(pick)] = _digits(figure) + published
    columns = [Column("catches", "Catches", "d"), *(Column(str(pick), f"Pick {pick}", "") for pick in picks)]
    return Table("Catches in a paid spin (a published figure that differs is in brackets)", columns, rows)


def _pairs(parts: Mapping[str, str]) -> list[Column]:
    return [
        column
        for key, heading in parts.items()
        for column in (Column(key, heading, ""), Column(f"published {key}", "published", ""))
    ]


def _side_by_side(parts: Mapping[str, Figure]) -> dict[str, Any]:
    """The cells of `_pairs`, and the worst status among the figures."""
    worst = max(parts.values(), key=lambda figure: (STATUSES.index(figure.status), figure.standard_errors or 0))
    cells = {"status": f"{NOISE}, {worst.standard_errors:.2f} SE" if worst.status == NOISE else worst.status}
    for key, figure in parts.items():
        cells |= {key: _digits(figure), f"published {key}": figure.printed}
    return cells


def _digits(figure: Figure) -> str:
    """The exact figure to as many decimals as the published one; more, if that is a whole number and this is not."""
    return decimals(figure.exact, figure.decimals or (0 if figure.rounded or figure.exact % 1 == 0 else 6))
