"""The flags of the PAR sheet."""

import functools
from collections.abc import Callable
from typing import Any

import click

from davinci_math.games.field_text import flag_of
from davinci_math.validation import Validation
from davinci_math.validation.report.report_file import CONFIDENCE, DETAILED_TABLES, check_report_path
from exact_odds.cli.app import tell
from exact_odds.cli.options import overwrite_option
from exact_odds.errors import InputError
from exact_odds.inputs import open_probability, whole_number

Report = Callable[[Validation], None]

_TITLE_BLOCK = {
    "title": "the name under which the game is sold",
    "manufacturer": "who makes the game",
    "pay_table_id": "the identifier of the pay tables",
    "pay_table_version": "the version of the pay tables",
    "date": "the date",
}


def report_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add `--report` and its flags. The command receives one argument, `report`: None, or what writes the report."""

    @functools.wraps(command)
    def with_report(*, report: str | None, overwrite: bool, confidence: str, detail: str, **options: Any) -> Any:
        entries = {name: text for name in _TITLE_BLOCK if (text := options.pop(name)) is not None}
        level = open_probability(confidence, "--confidence")
        detailed = None if detail.lower() == "all" else whole_number(detail, "--detail", 0)
        if report is None:
            if entries:
                raise InputError(f"{flag_of(next(iter(entries)))} is for the PAR sheet. Add --report FILE.")
            return command(report=None, **options)
        check_report_path(report, overwrite=overwrite)

        def write(validation: Validation) -> None:
            validation.write_report(report, overwrite=overwrite, confidence=level, detail=detailed, **entries)
            tell(f"Wrote {report}")

        return command(report=write, **options)

    options = [
        click.option("--report", metavar="FILE", help="Write the PAR sheet, as .html or .xlsx."),
        overwrite_option,
        *(
            click.option(flag_of(name), metavar="TEXT", help=f"For the report's title block: {meaning}.")
            for name, meaning in _TITLE_BLOCK.items()
        ),
        click.option(
            "--confidence",
            default=str(CONFIDENCE),
            show_default=True,
            metavar="P",
            help="The level of the report's volatility indices and ranges of the return.",
        ),
        click.option(
            "--detail",
            default=str(DETAILED_TABLES),
            show_default=True,
            metavar="N",
            help="How many of the report's tables get ranges of the return, or all.",
        ),
    ]
    return functools.reduce(lambda inner, option: option(inner), reversed(options), with_report)
