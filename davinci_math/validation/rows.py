"""A validation as rows, for frames, CSV and JSON."""

from typing import Any

from davinci_math.analysis.records import row_about
from davinci_math.games import DEFAULT_GAME
from davinci_math.pay_table import PayTable
from davinci_math.validation.changes import Change
from davinci_math.validation.findings import Finding
from davinci_math.validation.result import CheckedClaim, TableResult

Row = dict[str, Any]

_IDENTITY = ("name", "picks", "bet")
_CLAIM_FIGURES = ("kind", "catches", "figure", "claimed", "true_value", "true_text", "meaning", "outcome")
COLUMNS = {
    "finding": (*_IDENTITY, "level", "code", "place", "message", "correction", "accepted"),
    "change": (*_IDENTITY, "kind", "catches", "old", "new", "effect", "description"),
    "claim": (*_IDENTITY, *_CLAIM_FIGURES, "place"),
}
ROWS = ("table", *COLUMNS)


def table_row(result: TableResult) -> Row:
    table, jackpot = result.table, result.table.jackpot and result.analysis and result.analysis.jackpot
    figures = {
        "total_return": result.total_return,
        "claimed_return": table.claimed_return,
        "claim": result.claim,
        "status": result.status,
        "codes": " ".join(finding.code for finding in result.findings),
        "messages": " ".join(finding.message for finding in result.findings),
        "place": table.source and table.source.place(),
        "return_error_bound": result.error_bound,
        "jackpot_seed_return": jackpot and jackpot.seed_return,
        "jackpot_long_run_return": jackpot and jackpot.long_run_return,
    }
    if result.game is None:
        return row_about(table, DEFAULT_GAME, figures) | dict.fromkeys(("game_played", "game", "game_fields"))
    return row_about(table, result.game, figures)


def finding_row(finding: Finding) -> Row:
    return _row(finding, "finding") | {"correction": finding.correction and finding.correction.pay_list}


def change_row(change: Change) -> Row:
    return _row(change, "change")


def claim_row(table: PayTable, claim: CheckedClaim) -> Row:
    row = {key: getattr(table, key) for key in _IDENTITY} | {key: getattr(claim, key) for key in _CLAIM_FIGURES}
    return row | {"place": table.source and table.source.place(claim.cell)}


def _row(item: Finding | Change, by: str) -> Row:
    return {key: getattr(item.table if key in _IDENTITY else item, key) for key in COLUMNS[by]}
