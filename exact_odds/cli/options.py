"""Options that mean the same in every command."""

import functools
from collections.abc import Callable
from typing import Any

import click

from exact_odds.plots import PlotFile

format_option = click.option(
    "--format",
    "output_format",
    type=click.Choice(["table", "json", "csv"], case_sensitive=False),
    default="table",
    show_default=True,
    help="How to print the result.",
)
fractions_option = click.option("--fractions", is_flag=True, help="Give exact values as fractions, with every digit.")
overwrite_option = click.option("--overwrite", is_flag=True, help="Replace an output file that exists already.")
confidence_option = click.option(
    "--confidence", default="0.95", show_default=True, metavar="P", help="The share of outcomes that a range holds."
)
threads_option = click.option("--threads", type=int, help="Threads to use.  [default: one for each core]")


def plot_option(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add `--plot` and `--overwrite`. The command receives one argument, `plot`: a `PlotFile` or None."""

    @functools.wraps(command)
    def with_plot(plot: str | None, overwrite: bool, **options: Any) -> Any:
        return command(plot=None if plot is None else PlotFile(plot, overwrite), **options)

    option = click.option("--plot", metavar="FILE", help="Also draw the distribution, in a .png, .svg or .pdf file.")
    return option(overwrite_option(with_plot))


def examples(*lines: str) -> str:
    """An epilog that lists example commands, which click must not wrap."""
    return "\b\nExamples:\n" + "\n".join(f"  {line}" for line in lines)
