"""What `davinci-math design` prints: the designs, or why there are none."""

from collections.abc import Sequence
from typing import Any

from davinci_math.analysis.records import row_about
from davinci_math.cli.game_options import games_document, games_heading
from davinci_math.designer.constraints import Constraints
from davinci_math.designer.failure import Shortfall, shortfalls, terms_text
from davinci_math.designer.ranking import Ranking
from davinci_math.designer.remedies import Families, advice_text, remedies, working_step
from davinci_math.distributions.approximate import bound_text
from davinci_math.games import KenoGame
from davinci_math.pay_table import PayTable
from davinci_math.wording import given_percent, money, percent
from exact_odds.cli.app import tell
from exact_odds.cli.output import Column, Table, emit
from exact_odds.fraction import amount_text
from exact_odds.progress import task
from exact_odds.text import printable

_MANY_PICKS = 20  # beyond these, a pay list is too long for one line


def print_designs(
    versions: Sequence[Constraints],
    designs: Sequence[tuple[Constraints, list[PayTable]]],
    output: str | None,
    *,
    output_format: str,
    fractions: bool,
) -> None:
    """Print the ranked tables for each target and old table. The `versions` of any one table say what was asked for."""
    rows = [_design_row(wanted, table, rank) for wanted, tables in designs for rank, table in enumerate(tables, 1)]
    games = [wanted.game for wanted, _ in designs]
    page: list[Table | str] = [games_heading(games), _listing(versions, rows)]
    if any(row["jackpot_catches"] for row in rows):
        page.append("Returns count a jackpot at its meter. If it has a seed, a file claims the return at the seed.")
    if bound := max(row["return_error_bound"] for row in rows):
        page.append(f"With a cap on the round, a return is not exact. Each is true to within {bound_text(bound)}.")
    document = _document(versions, games) | {"designed": True, "tables": rows, "output": output}
    emit(output_format, page=page, document=document, rows=rows, fractions=fractions)


def print_failures(families: Families, rankings: Sequence[Ranking], *, output_format: str, fractions: bool) -> None:
    """Print why tables could not be designed, and what would let all of them be."""
    failed_first = sorted(zip(families, rankings, strict=True), key=lambda pair: bool(pair[1].tables))
    with task("Looking for what to loosen"):
        rows = [
            _failure_row(shortfall)
            for versions, ranking in failed_first
            if not ranking.tables
            for shortfall in shortfalls(versions, ranking)
        ]
        found = remedies([versions for versions, _ in failed_first])
    step = working_step(found)
    advice = f"Nothing was written. {advice_text(found, scope=' for the whole schedule' * (len(families) > 1))}"
    if step is not None:
        advice += f"\nRun again with --step {amount_text(step)}"
    if output_format != "table":
        tell(advice)
    games = [versions[0].game for versions in families]
    page = [games_heading(games), *(printable(row["message"]) for row in rows), advice]
    document = _document(families[0], games) | {
        "designed": False,
        "failures": rows,
        "working_step": step,
        "remedies": [{loosening.option: loosening.value for loosening in remedy} for remedy in found],
    }
    emit(output_format, page=page, document=document, rows=rows, fractions=fractions)


def _document(versions: Sequence[Constraints], games: list[KenoGame]) -> dict[str, Any]:
    """Every key of the JSON output, those of the outcome empty."""
    wanted = versions[0]
    return {
        "game": games_document(games),
        "target_return": wanted.target if len(versions) == 1 else None,
        "tolerance": wanted.tolerance,
        "step": wanted.step,
        "designed": None,
        "tables": [],
        "output": None,
        "failures": [],
        "working_step": None,
        "remedies": [],
        "target_returns": [version.target for version in versions],
        "digits": wanted.digits,
        "min_pay": wanted.min_pay,
        "return_std": wanted.return_std,
    }


def _failure_row(shortfall: Shortfall) -> dict[str, Any]:
    wanted, message, below, above = shortfall
    figures = {"nearest_below": below, "nearest_above": above, "message": message, "target_return": wanted.target}
    return row_about(wanted.table, wanted.game, figures)


def _design_row(wanted: Constraints, table: PayTable, rank: int) -> dict[str, Any]:
    new, old = wanted.analysis(table), wanted.analysis(wanted.table)
    figures = {
        "rank": rank,
        "total_return": new.total_return,
        "change": wanted.change(table),
        "old_pays": wanted.table.pay_list,
        "old_return": old.total_return,
        "old_bonus_pays": wanted.table.bonus_pay_list,
        "return_std": new.return_std,
        "return_error_bound": max(new.return_error_bound, old.return_error_bound),
        "target_return": wanted.target,
    }
    return row_about(table, wanted.game, figures)


def _listing(versions: Sequence[Constraints], rows: list[dict[str, Any]]) -> Table:
    wanted, has_many_picks = versions[0], any(row["picks"] > _MANY_PICKS for row in rows)
    columns = [
        Column("name", "Name"),
        *([Column("game_played", "Game")] if len({row["game_played"] for row in rows}) > 1 else []),
        Column("picks", "Picks", "d"),
        Column("bet", "Bet", money),
        Column("rank", "Rank", "d"),
        Column("pays", "Pays", prose=has_many_picks),
        Column("bonus_pays", "Bonus pays", prose=has_many_picks),
        Column("jackpot_meter", "Jackpot", money),
        Column("total_return", "Return", percent),
        *([Column("return_std", "Std", ".2f")] if wanted.return_std else []),
        Column("change", "Change", ".1%"),
    ]
    if len(versions) == 1:
        columns += [Column("old_pays", "Old pays", prose=True), Column("old_return", "Old return", percent)]
    plain = {"name": None, "bet": 1, "rank": 1, "bonus_pays": None, "jackpot_meter": None}
    targets = ", ".join(given_percent(version.target) for version in versions)
    title = f"At {targets} within {given_percent(wanted.tolerance)}, {terms_text(wanted)}"
    return Table(title, [c for c in columns if any(row[c.key] != plain.get(c.key, "") for row in rows)], rows)
