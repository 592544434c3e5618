"""`davinci-math design`."""

import re
from collections.abc import Sequence
from typing import Any

import click

from davinci_math.amounts import Amount
from davinci_math.cli.design_output import print_designs, print_failures
from davinci_math.cli.game_options import game_options
from davinci_math.cli.table_options import table_options
from davinci_math.designer.constraints import Constraints, StdRange, constraints_for
from davinci_math.designer.remedies import CENT
from davinci_math.designer.search import as_a_version, best_tables, with_true_claim
from davinci_math.designer.shape import pays_by_place
from davinci_math.pay_table import PayColumn, PayTable
from davinci_math.validation import validate
from exact_odds.cli.app import fail_check, tell
from exact_odds.cli.options import examples, format_option, fractions_option, overwrite_option
from exact_odds.errors import InputError, warn
from exact_odds.inputs import shown
from exact_odds.progress import tracked

_FIX = re.compile(r"(?:(?P<picks>\d{1,2})\s*:\s*)?(?P<catches>\d{1,2}|top)\s*(?:=(?P<pay>.+))?")
_RANGE = re.compile(r"(\d*\.?\d+|none|)\s*(?:[,:-]|to|\.\.)\s*(\d*\.?\d+|none|)")
_MOST_NOTICES = 10
_LARGE_CHANGE = 0.5


@click.command(
    epilog=examples(
        "davinci-math design --picks 6 --pays 1,5,55,355 --target-return 92% --digits 2 --count 5",
        "davinci-math design --schedule videopoker --picks 10 --target 90% --return-std 10,12 --min-pay 1",
        "davinci-math design tables.xlsx --target 88% --target 92% --step 0.05 --fix 10:top -o family.xlsx",
    )
)
@table_options
@click.option(
    "--target-return",
    "--target",
    "targets",
    required=True,
    multiple=True,
    metavar="RETURN",
    help="As in 92% or 0.92. Repeat it for a family of versions, in which a higher return never pays less.",
)
@click.option("--tolerance", default="0.05%", show_default=True, metavar="RETURN", help="The most it may miss by.")
@click.option("--step", default="1", show_default=True, metavar="AMOUNT", help="Pays are multiples of this.")
@click.option("--digits", type=int, metavar="N", help="The most significant digits in a pay: 2 allows 1500, not 1550.")
@click.option("--min-pay", metavar="AMOUNT", help="The least that a paying catch pays.")
@click.option("--return-std", metavar="LOW,HIGH", help="A range for the standard deviation, as in 10,12 or none,12.")
@click.option(
    "--fix",
    "fixes",
    multiple=True,
    metavar="[PICKS:]CATCHES[=PAY]",
    help="Keep a pay, or set it. CATCHES may be top, for the highest paying catch. May be repeated.",
)
@click.option("--fix-bonus", "bonus_fixes", multiple=True, metavar="AS-FOR-FIX", help="The same, for the bonus pays.")
@click.option("--count", default=1, show_default=True, metavar="N", help="List so many designs for each table.")
@click.option("-o", "--output", metavar="FILE", help="Write the best designs, as .xlsx, .csv, .tsv or .json.")
@overwrite_option
@game_options
@format_option
@fractions_option
def design(
    tables: list[PayTable], targets: Sequence[str], count: int, output: str | None, overwrite: bool, **options: Any
) -> None:
    """Move pay tables as near to a target return (RTP) as the step allows, with little change and the same shape.

    If any table cannot reach its target, nothing is written, the exit status is 1, and what to loosen is named.
    """
    if output is not None:
        from davinci_math.files import writer  # loading the formats would take as long as most designs

        writer.check_pay_table_output(output, overwrite=overwrite)
    terms = {name: options.pop(name) for name in ("game", "tolerance", "step", "digits", "min_pay")}
    terms["return_std"] = _std_range(options.pop("return_std"))
    fixed = _fixed_pays(tables, "pays", options.pop("fixes"))
    fixed_bonus = _fixed_pays(tables, "bonus_pays", options.pop("bonus_fixes"))
    families = [
        constraints_for(table, targets, fixed=pays, fixed_bonus=bonus_pays, **terms)
        for table, pays, bonus_pays in zip(tables, fixed, fixed_bonus, strict=True)
    ]
    rankings = [best_tables(versions, count) for versions in tracked(families, "Designing tables")]
    if not all(ranking.tables for ranking in rankings):
        print_failures(families, rankings, **options)
        fail_check()
    if len(targets) == 1:
        designs = [(wanted, ranking.tables) for (wanted,), ranking in zip(families, rankings, strict=True)]
    else:  # version by version, so that each reads as a schedule
        designs = [
            (versions[version], [as_a_version(versions[version], ranking.tables[version])])
            for version in range(len(targets))
            for versions, ranking in zip(families, rankings, strict=True)
        ]
    best = [(wanted, with_true_claim(wanted, found[0])) for wanted, found in designs]
    _give_notices(best)
    if output is not None:
        writer.write_pay_tables([table for _, table in best], output, overwrite=overwrite)
        tell(f"Wrote {output}")
    print_designs(families[0], designs, output, **options)


def _give_notices(best: list[tuple[Constraints, PayTable]]) -> None:
    findings = validate([table for _, table in best]).findings
    for finding in [finding for finding in findings if finding.level != "note"][:_MOST_NOTICES]:
        warn(f"validate will report: {finding}")
    if far := [table.label for wanted, table in best if _strays(wanted, table)]:
        advice = " A finer --step may stay closer." * (best[0][0].step > CENT)
        warn(f"the pays change by more than {_LARGE_CHANGE:.0%} in all for {_listed(far)}.{advice}")
    if low := [table.label for wanted, table in best if _falls_below_the_bet(wanted, table)]:
        warn(f"a win is now less than the bet for {_listed(low)}. --min-pay sets a floor.")


def _listed(labels: list[str]) -> str:
    more = len(labels) - _MOST_NOTICES
    return "; ".join(labels[:_MOST_NOTICES]) + f"; and {more} more" * (more > 0)


def _strays(wanted: Constraints, table: PayTable) -> bool:
    """Whether the pays changed much, unless round pays, another volatility or fixed pays were asked for."""
    if wanted.digits is not None or wanted.return_std is not None:
        return False
    pays = pays_by_place(table)
    return sum(abs(pays[place] / wanted.old[place] - 1) for group in wanted.free for place in group) > _LARGE_CHANGE


def _falls_below_the_bet(wanted: Constraints, table: PayTable) -> bool:
    pays = pays_by_place(table)
    return wanted.min_pay is None and any(pays[place] < table.bet <= wanted.old[place] for place, *_ in wanted.free)


def _std_range(text: str | None) -> StdRange | None:
    if text is None:
        return None
    if not (ends := _RANGE.fullmatch(text.strip().lower())):
        raise InputError(f"--return-std takes LOW,HIGH, as in 10,12 or none,12, not {shown(text)}")
    low, high = (None if end in ("", "none") else end for end in ends.groups())
    return low, high


def _fixed_pays(tables: list[PayTable], column: PayColumn, fixes: Sequence[str]) -> list[dict[int, Amount]]:
    """Each table's fixed pays in that column. Where two options name one pay, the later one holds."""
    flag = "--fix" if column == "pays" else "--fix-bonus"
    fixed: list[dict[int, Amount]] = [{} for _ in tables]
    for text in fixes:
        if not (fix := _FIX.fullmatch(text.strip().lower())):
            raise InputError(f"{flag} takes [PICKS:]CATCHES[=PAY], as in top, 9:8 or 10:10=2000, not {shown(text)}")
        applies = False
        for table, pays in zip(tables, fixed, strict=True):
            old = dict(table.pay_columns.get(column, {}))
            catches = max(old, default=0) if fix["catches"] == "top" else int(fix["catches"])
            if int(fix["picks"] or table.picks) == table.picks and catches in old:
                pays[catches], applies = fix["pay"] or old[catches], True
        if not applies:
            raise InputError(f"{flag} {text}: no table has such a pay, and a design keeps the paying catches")
    return fixed
