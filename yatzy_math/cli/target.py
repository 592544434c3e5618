"""`yatzy-math target`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from exact_odds.cli.options import examples, format_option, plot_option, threads_option
from exact_odds.cli.output import Column, Table, emit
from exact_odds.errors import InputError
from exact_odds.plots import PlotFile
from yatzy_math.card import Card
from yatzy_math.cli.options import card_options, rolls_left_option, rules_option
from yatzy_math.cli.showing import card_keys, chance_text, emit_moves, heading, round_scores, score_rows
from yatzy_math.move import Moment
from yatzy_math.position import CardOrPosition
from yatzy_math.rules import Rules
from yatzy_math.solving.scores import score_distribution
from yatzy_math.targets import advise_for_target, best_chances, distribution_for_target, target_card, targets_up_to

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_COLUMNS = [
    Column("target", "Target", "d"),
    Column("chance", "Best chance", chance_text),
    Column("chance_for_the_mean", "Playing for the mean", chance_text),
]
_DISTRIBUTION_COLUMNS = [
    Column("play", "Playing for"),
    Column("chance", "Chance of the target", chance_text),
    Column("mean", "Mean", ".4f"),
    Column("std", "Standard deviation", ".4f"),
    Column("median", "Median", "d"),
]
_TOO_THIN_TO_SEE = 1e-3


@click.command(
    "target",
    epilog=examples(
        "yatzy-math target 200 250 300",
        "yatzy-math target 250 --dice 13356 --card ones=3,chance=22",
        "yatzy-math target 300 --distribution",
        "yatzy-math target --rules yahtzee --up-to 400 --plot targets.png",
    ),
)
@click.argument("targets", nargs=-1, type=click.IntRange(min=0))
@click.option(
    "--up-to", type=click.IntRange(min=0), help="Without TARGETS, stop at this score.  [default: the highest]"
)
@click.option("--dice", metavar="DICE", help="Rank the moves with these dice, for one target.")
@rolls_left_option
@click.option("--distribution", is_flag=True, help="Give the score's distribution when playing for one target.")
@card_options
@rules_option
@plot_option
@threads_option
@format_option
def target_command(
    targets: tuple[int, ...],
    up_to: int | None,
    dice: str | None,
    rolls_left: int | None,
    distribution: bool,
    stated: CardOrPosition,
    rules: Rules,
    plot: PlotFile | None,
    threads: int | None,
    output_format: str,
) -> None:
    """Give the best chance of reaching a score, or the best move.

    Each of the TARGETS is a final score to reach or pass. Without any, the table shows round scores, and JSON and CSV
    list every score.
    """
    card = target_card(stated, rules)
    if targets and up_to is not None:
        raise InputError("give either targets or --up-to, not both")
    if distribution and (len(targets) != 1 or dice is not None):
        raise InputError("--distribution takes exactly one target and no --dice: yatzy-math target 300 --distribution")
    if dice is not None:
        if len(targets) != 1 or plot:
            raise InputError("--dice takes exactly one target and no --plot, as in: yatzy-math target 250 --dice 13356")
        moment, (target,) = Moment.of(card, dice, rolls_left), targets
        moves = advise_for_target(target, moment, threads)
        keys = {"goal": "target", "target": target}
        emit_moves(output_format, moment, moves, chance_of=f"of {target} or more", keys=keys)
    elif rolls_left is not None:
        raise InputError("--rolls-left needs --dice")
    elif distribution:
        _show_distribution(card, targets[0], plot, threads, output_format)
    else:
        _show_chances(card, targets, up_to, plot, threads, output_format)


def _show_chances(
    card: Card,
    targets: tuple[int, ...],
    up_to: int | None,
    plot: PlotFile | None,
    threads: int | None,
    output_format: str,
) -> None:
    every = targets_up_to(card, max(targets, default=up_to))
    solved = sorted({*targets, *(every if plot or not targets else ())})
    chances, final = best_chances(card, solved, threads).tolist(), score_distribution(card, threads)
    by_target = {
        target: {"target": target, "chance": chance, "chance_for_the_mean": final.at_least(target)}
        for target, chance in zip(solved, chances, strict=True)
    }
    if plot:
        plot.save(lambda ax: _draw([by_target[target] for target in every], ax), title=heading(card))
    rows = [by_target[target] for target in targets or every]
    shown = targets or [*(score for score in round_scores(final) if score < every[-1]), every[-1]]
    title = f"{heading(card)}\nThe chance of a final score of at least the target"
    emit(
        output_format,
        page=[Table(title, _COLUMNS, [by_target[target] for target in shown])],
        document={**card_keys(card), "targets": rows},
        rows=[{"rules": card.rules.name, **row} for row in rows],
    )


def _show_distribution(card: Card, target: int, plot: PlotFile | None, threads: int | None, output_format: str) -> None:
    final, usual = distribution_for_target(card, target, threads), score_distribution(card, threads)
    for_target, for_mean = (
        {"chance": each.at_least(target), "mean": each.mean(), "std": each.std(), "median": each.median()}
        for each in (final, usual)
    )
    cost = max(usual.mean() - final.mean(), 0.0)  # rounding may pass the best mean
    if plot:
        plot.save(final.plot, title=f"Playing for {target} or more: {heading(card)}")
    lines = [{"play": f"{target} or more", **for_target}, {"play": "the mean", **for_mean}]
    figures: dict[str, Any] = for_target | {f"{key}_for_the_mean": figure for key, figure in for_mean.items()}
    figures |= {"cost": cost, "error_bound": final.error_bound, "scores": score_rows(final)}
    remark = f"Playing for the target costs {cost:.4f} points on average."
    emit(
        output_format,
        page=[Table(heading(card), _DISTRIBUTION_COLUMNS, lines), remark],
        document={**card_keys(card), "target": target, **figures},
        rows=[{"rules": card.rules.name, **row} for row in figures["scores"]],
    )


def _draw(rows: list[dict[str, Any]], ax: Axes) -> None:
    """Both curves, over the targets at which they can be told from 0 and from 1."""
    first = max(sum(row["chance_for_the_mean"] > 1 - _TOO_THIN_TO_SEE for row in rows) - 2, 0)
    rows = rows[first : sum(row["chance"] > _TOO_THIN_TO_SEE for row in rows) + 2]
    for key, label in (("chance", "Playing for each target"), ("chance_for_the_mean", "Playing for the mean")):
        ax.step([row["target"] for row in rows], [row[key] for row in rows], where="pre", label=label)
    ax.set(xlabel="Target", ylabel="Chance of at least the target", ylim=(0, 1.02))
    ax.locator_params(axis="x", integer=True)
    ax.spines[["top", "right"]].set_visible(False)
    ax.grid(alpha=0.25)
    ax.legend(frameon=False)
