"""`yatzy-math distribution`."""

from typing import Any

import click

from exact_odds.cli.options import examples, format_option, plot_option, threads_option
from exact_odds.cli.output import Column, Table, emit, facts
from exact_odds.distribution import Distribution
from exact_odds.plots import PlotFile
from yatzy_math.card import Card
from yatzy_math.cli.options import card_options, opponent_option, rules_option
from yatzy_math.cli.showing import card_keys, chance_text, heading, round_scores, score_rows
from yatzy_math.opponents import Opponent, read_opponents, total_of
from yatzy_math.position import CardOrPosition, asked_card
from yatzy_math.rules import Rules
from yatzy_math.solver import Solution, solve

_TAIL_COLUMNS = [Column("score", "Score", "d"), Column("at_least", "Chance of at least this", chance_text)]
_PLAYER_COLUMNS = [
    Column("player", "Player"),
    Column("total", "Points", "d"),
    Column("expected_score", "Expected score", ".4f"),
    Column("win_chance", "Chance to win", chance_text),
]


@click.command(
    "distribution",
    epilog=examples(
        "yatzy-math distribution --plot scores.png",
        "yatzy-math distribution --rules yahtzee --format csv",
        "yatzy-math distribution --card large_straight=40 --opponent ones=2",
        "yatzy-math distribution --open sixes,chance --upper 48 --total 190 --opponent 250",
    ),
)
@rules_option
@card_options
@opponent_option
@plot_option
@threads_option
@format_option
def distribution_command(
    rules: Rules,
    stated: CardOrPosition,
    opponent_texts: tuple[str, ...],
    plot: PlotFile | None,
    threads: int | None,
    output_format: str,
) -> None:
    """Give the distribution of the final score, playing for the mean.

    JSON and CSV list every score. With --opponent, the table and JSON also give each player's chance to win outright.
    """
    card = asked_card(stated, rules)
    opponents = read_opponents(opponent_texts, rules) if opponent_texts else []
    solution = solve(rules, threads=threads)
    final = solution.distribution(card)
    lowest, highest = final.support()
    figures = {"mean": final.mean(), "std": final.std(), "median": final.median(), "mode": final.mode()}
    figures |= {"lowest": lowest, "highest": highest, "error_bound": final.error_bound}
    scores = score_rows(final)
    tail = [{"score": score, "at_least": final.at_least(score)} for score in round_scores(final)]
    page = [_summary(card, final), Table("", _TAIL_COLUMNS, tail)]
    if opponents:
        figures["players"] = _players(solution, [card, *opponents])
        page.append(Table("", _PLAYER_COLUMNS, figures["players"]))
    if plot:
        plot.save(final.plot, title=f"Playing for the mean: {heading(card)}")
    rows = [{"rules": rules.name, **row} for row in scores]
    emit(output_format, page=page, document={**card_keys(card), **figures, "scores": scores}, rows=rows)


def _summary(card: Card, final: Distribution) -> Table:
    figures = {
        "Mean": f"{final.mean():.4f}",
        "Standard deviation": f"{final.std():.4f}",
        "Median": str(final.median()),
        "Mode": str(final.mode()),
        "Middle 95%": f"{final.quantile(0.025)} to {final.quantile(0.975)}",
        "Possible": " to ".join(map(str, final.support())),
    }
    return facts(f"{heading(card)}\nThe final score, playing for the mean", figures)


def _players(solution: Solution, players: list[Opponent]) -> list[dict[str, Any]]:
    return [
        {
            "player": f"Opponent {number}" if number else "You",
            "card": card_keys(player)["card"] if isinstance(player, Card) else None,
            "total": total_of(player),
            "expected_score": solution.value(player) if isinstance(player, Card) else float(player),
            "win_chance": chance,
        }
        for number, (player, chance) in enumerate(zip(players, solution.win_chances(players), strict=True))
    ]
