"""The grid of page one: catches by picks, with each table's main figures under its column."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from davinci_math.validation.report import grids
from davinci_math.validation.report.grids import Grid, Look, Styled, styled
from davinci_math.validation.report.section import AT_THE_METER, Section, pay_of

_MOST_COLUMNS = 10

_Row = tuple[str, Look, list[Any]]


def pay_grids(sections: Iterable[Section]) -> list[Grid]:
    """One grid, unless the tables are of several games or too many for the width of a page."""
    schedules: dict[str, dict[object, list[Section]]] = {}
    for section in sections:
        table = section.result.table
        schedules.setdefault(section.game, {}).setdefault((table.name, table.bet), []).append(section)
    return [_grid(game, columns) for game, own in schedules.items() for columns in _side_by_side(own.values())]


def _side_by_side(schedules: Iterable[list[Section]]) -> Iterator[list[Section]]:
    """The columns of each grid. A schedule is split only if it is too wide by itself."""
    columns: list[Section] = []
    for schedule in schedules:
        if columns and len(columns) + len(schedule) > _MOST_COLUMNS:
            yield columns
            columns = []
        columns += sorted(schedule, key=lambda section: section.result.table.picks)
        while len(columns) > _MOST_COLUMNS:
            yield columns[:_MOST_COLUMNS]
            columns = columns[_MOST_COLUMNS:]
    yield columns


def _grid(game: str, columns: Sequence[Section]) -> Grid:
    tables = [section.result.table for section in columns]
    names = [table.name for table in tables]
    shared_name = names[0] if len(set(names)) == 1 else None
    rows: list[_Row] = [] if shared_name else [("Name", grids.PRINTED, names)]
    for column, label in (("pays", "Catch {}"), ("bonus_pays", "Bonus pay, catch {}")):
        for catches in range(max(table.picks for table in tables) + 1):
            rows.append((label.format(catches), grids.MONEY, [pay_of(table, catches, column) for table in tables]))
    cells = [
        [Styled(label, grids.WORD), *(styled(value, style) for value in values)]
        for label, style, values in [*rows, *_figures(columns)]
        if any(value is not None for value in values)
    ]
    title = f"{shared_name}: {game}" if shared_name else game
    remark = AT_THE_METER if any(table.jackpot for table in tables) else ""
    return Grid(title, ["", *(f"Pick {table.picks}" for table in tables)], cells, remark, strong="RTP")


def _figures(columns: Sequence[Section]) -> list[_Row]:
    results = [section.result for section in columns]
    tables, analyses = [result.table for result in results], [result.analysis for result in results]
    return [
        ("RTP", grids.RETURN, [result.total_return for result in results]),
        ("RTP at the seed", grids.RETURN, [a and a.jackpot and a.jackpot.seed_return for a in analyses]),
        ("Long-run RTP", grids.RETURN, [a and a.jackpot and a.jackpot.long_run_return for a in analyses]),
        ("Claimed RTP", grids.PRINTED, [table.claim_text for table in tables]),
        ("Hit frequency", grids.ROUGH_RETURN, [a and a.hit_frequency for a in analyses]),
        ("Standard deviation", grids.FIGURE, [a and a.return_std for a in analyses]),
        ("Top award odds, 1 in", grids.ONE_IN, [a and a.top_award_odds for a in analyses]),
        ("Bet", grids.MONEY, [table.bet for table in tables]),
        ("Jackpot meter", grids.MONEY, [table.jackpot and table.jackpot.meter for table in tables]),
        ("Win cap per spin", grids.MONEY, [table.max_win for table in tables]),
        ("Win cap per round", grids.MONEY, [table.max_round_win for table in tables]),
        ("Status", grids.LEVEL, [section.status for section in columns]),
        ("Detail", grids.PRINTED, [Styled(f"Table {each.number}", grids.PRINTED, each.number) for each in columns]),
    ]
