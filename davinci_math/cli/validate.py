"""`davinci-math validate`."""

import os
import re
from collections.abc import Callable
from dataclasses import fields, replace
from typing import Any

import click

from davinci_math import validation
from davinci_math.cli.game_options import game_document, game_options
from davinci_math.cli.report_options import Report, report_options
from davinci_math.cli.table_options import many_table_options, scaled_to_bet
from davinci_math.games.spec import GameChoice
from davinci_math.pay_table import PayTable
from davinci_math.published import SCHEDULES
from davinci_math.validation import Limits, Validation
from davinci_math.validation.findings import LISTED_ELSEWHERE
from davinci_math.validation.report import inputs_of
from davinci_math.validation.result import TableResult, by_gravity
from davinci_math.validation.rows import COLUMNS, ROWS
from davinci_math.wording import money, percent
from exact_odds.cli.app import fail_check, tell
from exact_odds.cli.options import examples, format_option, fractions_option
from exact_odds.cli.output import Column, Table, emit, write
from exact_odds.errors import InputError
from exact_odds.text import printable
from exact_odds.version import __version__

_MOST_LISTED = 200
_LONGEST_NAME = 37
_IDENTITY = [Column("file", "File"), Column("name", "Name"), Column("picks", "Picks", "d"), Column("bet", "Bet", money)]
_TABLE_COLUMNS = [
    *_IDENTITY,
    Column("pay_list", "Pays", prose=True),
    Column("bonus_pay_list", "Bonus pays", prose=True),
    Column("meter", "Jackpot", money),
    Column("max_win", "Spin cap", money),
    Column("max_round_win", "Round cap", money),
    Column("total_return", "Return", percent),
    Column("seed_return", "At the seed", percent),
    Column("long_run_return", "Long run", percent),
    Column("claim_text", "Claimed", str),
    Column("claim", "Claim"),
    Column("status", "Status"),
]
_CLAIM_COLUMNS = [
    *_IDENTITY,
    Column("figure", "Figure"),
    Column("claimed", "Claimed", prose=True),
    Column("true_text", "True", str),
    Column("meaning", "Meaning"),
    Column("outcome", "Outcome"),
]


@click.command(
    epilog=examples(
        "davinci-math validate tables.xlsx --report par.html",
        "davinci-math validate tables.xlsx --against approved.csv --min-return 85%",
        "davinci-math validate high.csv low.csv --accept text-unread",
        "davinci-math validate --picks 4 --pays 1,5,55 --claim 94.85%",
        "davinci-math validate tables.csv --game caveman --format csv --by finding",
    )
)
@many_table_options
@click.option("--claim", metavar="RETURN", help="With --pays, the claimed return to player (RTP), as in 94.85%.")
@click.option("--min-return", metavar="RETURN", help="The lowest return allowed, as in 85% or 0.85.")
@click.option("--max-return", default="100%", show_default=True, metavar="RETURN", help="The highest one, or none.")
@click.option("--max-odds", metavar="N", help="The top award may be as rare as 1 in N paid spins.")
@click.option(
    "--claim-tolerance",
    default="0",
    metavar="RETURN",
    help="How far a simulated claim may miss the return, as in 0.1%.",
)
@click.option(
    "--accept",
    multiple=True,
    metavar="CODE",
    help="Record that the warnings of this code are answered. May be repeated.",
)
@click.option("--strict", is_flag=True, help="Also demand that each table claims a return.")
@click.option("--against", metavar="FILE", help="Compare with the approved tables in a file, or a published schedule.")
@click.option("--against-sheet", metavar="NAME", help="Only this sheet of the approved workbook.")
@click.option("--against-decimal", metavar="MARK", help="The approved file's decimal mark.")
@report_options
@click.option("--by", type=click.Choice(ROWS), default="table", show_default=True, help="What a CSV row is.")
@game_options
@format_option
@fractions_option
def validate(
    tables: list[PayTable],
    game: GameChoice,
    report: Report | None,
    by: str,
    output_format: str,
    **options: Any,
) -> None:
    """Check pay tables and all that their files claim, and write a PAR sheet.

    The outcome is Passed, Needs review or Failed. Only Passed exits with 0. The report is written either way.
    """
    limits = Limits(**{field.name: _limit(options[field.name]) for field in fields(Limits)})
    tables = _with_claim(tables, options["claim"])
    approved = _approved(options["against"], options["against_sheet"], options["against_decimal"], options["read_like"])
    accept = [code.strip() for codes in options["accept"] for code in codes.split(",")]
    result = validation.validate(
        tables, game=game, limits=limits, against=approved, accept=accept, strict=options["strict"]
    )
    result = replace(result, left_out=_left_out(tables))
    if report is not None:
        report(result)
    _print(result, output_format, by, options["fractions"])
    if not result.passed:
        fail_check()


def _left_out(tables: list[PayTable]) -> tuple[str, ...]:
    """What the options that choose among a file's tables may have kept from the validation."""
    shared = click.get_current_context().params
    options = [
        f"--{option} {shared[option]}" for option in ("picks", "name", "sheet", "cells") if shared[option] is not None
    ]
    if not options or not shared["file"]:
        return ()
    used = {os.path.normpath(table.source.file) for table in tables if table.source}
    unused = [f"all of {file}" for file in shared["file"] if file != "-" and os.path.normpath(file) not in used]
    return (f"any tables but those of {' '.join(options)}", *unused)


def _limit(text: str | None) -> Any:
    """A limit as `Limits` takes it. Odds are often typed with thousands marks."""
    if text is None or text.lower() == "none":
        return None
    return text.replace(",", "") if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+", text) else text


def _with_claim(tables: list[PayTable], claim: str | None) -> list[PayTable]:
    if claim is None:
        return tables
    if len(tables) > 1 or tables[0].claimed_return is not None:
        raise InputError("--claim serves one table that states no claim, such as one given by --picks and --pays")
    return [tables[0].replace(claimed_return=claim)]


def _approved(
    against: str | None, sheet: str | None, decimal: str | None, read_like: Callable[..., list[PayTable]]
) -> list[PayTable] | None:
    """The approved tables, under the same --bet, caps, --picks and --name as the new ones."""
    if against is None:
        if sheet is not None or decimal is not None:
            raise InputError("--against-sheet and --against-decimal need --against")
        return None
    shared = click.get_current_context().params
    if against.lower() in SCHEDULES and not os.path.exists(against):
        tables = [scaled_to_bet(table, shared["bet"] or "1") for table in SCHEDULES[against.lower()].values()]
    else:
        try:
            tables = read_like(against, sheet=sheet, decimal=decimal)
        except InputError as error:
            message = str(error).replace("--sheet", "--against-sheet").replace("--decimal", "--against-decimal")
            raise InputError(f"--against: {message}") from None
    for option, key in (("picks", "picks"), ("name", "name"), ("sheet", "name")):
        tables = [table for table in tables if shared[option] in (None, getattr(table, key))] or tables
    for cap in ("max_win", "max_round_win"):
        if shared[cap] is not None:
            tables = [table if getattr(table, cap) else table.replace(**{cap: shared[cap]}) for table in tables]
    return tables


def _print(result: Validation, output_format: str, by: str, fractions: bool) -> None:
    rows = result.rows(by=by) if output_format == "csv" else []
    if output_format == "csv":
        tell(result.verdict)
        if not rows:
            write(",".join(COLUMNS[by]) + "\n")
            return
    page = [printable(result.verdict), *_page(result)] if output_format == "table" else []
    document = _document(result) if output_format == "json" else None
    emit(output_format, page=page, document=document, rows=rows, fractions=fractions)


def _document(result: Validation) -> dict[str, Any]:
    def inputs(tables: tuple[PayTable, ...]) -> list[dict[str, Any]]:
        return [file._asdict() for file in inputs_of(tables)]

    return {
        "passed": result.passed,
        "outcome": result.outcome,
        "verdict": result.verdict,
        "accepted": result.accepted,
        "strict": result.strict,
        "version": __version__,
        "game": result.game and game_document(result.game),
        "games": [game_document(game) for game in result.games],
        "limits": {field.name: result.limits.exact.get(field.name) for field in fields(Limits)},
        "inputs": inputs(result.tables),
        "against": inputs(result.against),
        **{f"{by}s": result.rows(by=by) for by in ROWS},
        "checked": result.checked,
        "not_checked": result.not_checked,
        "exact": result.exact,
        "passed_strictly": result.passed_strictly,
    }


def _page(result: Validation) -> list[Table | str]:
    """The tables, the findings and the other claims. Of very many, the gravest."""
    results = result.results
    if len(results) > _MOST_LISTED:
        results = tuple(results[place] for place in by_gravity(results)[:_MOST_LISTED])
    several_files = len({table.source and table.source.file for table in result.tables}) > 1
    findings = [finding for finding in result.findings if finding.code not in LISTED_ELSEWHERE]
    claims = [
        _identity(each.table, several_files) | vars(claim) | {"figure": claim.figure, "meaning": claim.meaning or None}
        for each in results
        for claim in each.other_claims
    ]
    page: list[Table | str] = [
        _table(str(game or "Game not settled"), _TABLE_COLUMNS, rows)
        for game in (*result.games, None)
        if (rows := [_row(each, several_files) for each in results if each.game == game])
    ]
    page += (f"{printable(each.heading)}\n{printable(each.message)}" for each in findings[:_MOST_LISTED])
    if claims:
        page.append(_table("Other claims", _CLAIM_COLUMNS, claims[:_MOST_LISTED]))
    if max(len(findings), len(claims), len(result.results)) > _MOST_LISTED:
        page.append(
            f"Only {_MOST_LISTED} tables, claims and findings are listed, the gravest. --format csv or json gives all."
        )
    scope = {"Checked": result.checked, "Not checked": result.not_checked}
    page.append("\n".join(printable(f"{heading}: {'; '.join(phrases)}.") for heading, phrases in scope.items()))
    return page


def _identity(table: PayTable, several_files: bool) -> dict[str, Any]:
    file = table.source.file if table.source and several_files else None
    return {"file": file, "name": _shortened(table.name), "picks": table.picks, "bet": table.bet}


def _row(result: TableResult, several_files: bool) -> dict[str, Any]:
    stated = ("pay_list", "bonus_pay_list", "max_win", "max_round_win", "claim_text")
    return (
        _identity(result.table, several_files)
        | {key: getattr(result.table, key) for key in stated}
        | {"meter": result.table.jackpot and result.table.jackpot.meter}
        | {
            key: getattr(result.analysis and result.analysis.jackpot, key, None)
            for key in ("seed_return", "long_run_return")
        }
        | {key: getattr(result, key) for key in ("total_return", "claim", "status")}
    )


def _table(title: str, columns: list[Column], rows: list[dict[str, Any]]) -> Table:
    return Table(title, [column for column in columns if any(row[column.key] is not None for row in rows)], rows)


def _shortened(name: str | None) -> str | None:
    return f"{name[:_LONGEST_NAME]}..." if name and len(name) > _LONGEST_NAME + 3 else name
