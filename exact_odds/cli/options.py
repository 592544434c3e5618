"""Options that mean the same in every command."""

import click

from exact_odds.errors import InputError
from exact_odds.files import PathLike, same_file
from exact_odds.plots import plot_format


def _checked_plot(ctx: click.Context, parameter: click.Parameter, path: str | None) -> str | None:
    if path is not None:
        plot_format(path)
    return path


format_option = click.option(
    "--format",
    "output_format",
    type=click.Choice(["table", "json", "csv"], case_sensitive=False),
    default="table",
    show_default=True,
    help="How to print the result.",
)
fractions_option = click.option("--fractions", is_flag=True, help="Give exact values as fractions, with every digit.")
plot_option = click.option(
    "--plot", metavar="FILE", callback=_checked_plot, help="Also draw the law, in a .png, .svg or .pdf file."
)
confidence_option = click.option(
    "--confidence", default="0.95", show_default=True, metavar="P", help="The share of outcomes that a range holds."
)
threads_option = click.option("--threads", type=int, help="Threads to use.  [default: one for each core]")


def check_plot_spares(plot: str | None, source: PathLike | None) -> None:
    """Refuse to draw over a command's input file, under its own name or through a link."""
    if plot and source and same_file(plot, source):
        raise InputError(f"--plot {plot} would overwrite an input. The file is not overwritten; choose another name.")


def examples(*lines: str) -> str:
    """An epilog that lists example commands, which click must not wrap."""
    return "\b\nExamples:\n" + "\n".join(f"  {line}" for line in lines)
