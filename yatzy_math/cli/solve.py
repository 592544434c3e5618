"""`yatzy-math solve`."""

from typing import Any

import click

from exact_odds.cli.options import examples, format_option, fractions_option, threads_option
from exact_odds.cli.output import Column, Table, emit, facts
from exact_odds.fraction import Exact
from yatzy_math.cli.options import card_options, rules_option
from yatzy_math.cli.showing import card_keys, chance_text, heading
from yatzy_math.exact import exact_to_come
from yatzy_math.position import CardOrPosition, StandIn, asked_card, knows_total
from yatzy_math.rules import Rules
from yatzy_math.solver import figures_by_box, solve

_BOX_COLUMNS = [
    Column("box", "Box"),
    Column("mean", "Mean", ".4f"),
    Column("chance_of_zero", "Chance of 0", chance_text),
]


@click.command(
    "solve",
    epilog=examples(
        "yatzy-math solve",
        "yatzy-math solve --rules yahtzee --boxes",
        "yatzy-math solve --open sixes,chance --upper 48",
        "yatzy-math solve --card ones=3,chance=22 --fractions --format json",
    ),
)
@rules_option
@card_options
@click.option("--boxes", is_flag=True, help="Also give each box's mean, and its chance to end as 0.")
@fractions_option
@click.option("--no-cache", is_flag=True, help="Solve afresh, and store nothing.")
@threads_option
@format_option
def solve_command(
    rules: Rules,
    stated: CardOrPosition,
    boxes: bool,
    fractions: bool,
    no_cache: bool,
    threads: int | None,
    output_format: str,
) -> None:
    """Give the expected final score under the best play.

    With --open and no --total, it gives the expected points still to come.
    """
    card = asked_card(stated, rules, needs_total=False)
    figures = figures_by_box(card, threads).items() if boxes else None
    to_come: float | Exact
    if fractions:
        to_come = exact_to_come(card, threads)
    else:
        to_come = solve(rules, threads=threads, cache=not no_cache).to_come(card)
    score = card.total + to_come
    label, results = "Expected score", dict[str, Any](expected_score=score)
    if isinstance(card, StandIn):
        results["to_come"] = to_come
    if not knows_total(card):
        label, results["expected_score"] = "Expected points to come", None
    page: list[Table | str] = [facts(heading(card), {label: f"{score:.10f}"})]
    if isinstance(score, Exact):
        page.append(f"Exactly {score.as_ratio()}")
    document, rows = {**card_keys(card), **results}, [results]
    if figures is not None:
        document["boxes"] = rows = [{"box": box, "mean": mean, "chance_of_zero": zero} for box, (mean, zero) in figures]
        page.append(Table("", _BOX_COLUMNS, rows))
    rows = [{"rules": rules.name, **row} for row in rows]
    emit(output_format, page=page, document=document, rows=rows, fractions=fractions)
