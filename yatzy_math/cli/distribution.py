"""`yatzy-math distribution`."""

from typing import Any

import click

from exact_odds.cli.options import examples, format_option, plot_option, threads_option
from exact_odds.cli.output import Column, Table, emit, facts
from exact_odds.distribution import Distribution
from exact_odds.plots import PlotFile
from yatzy_math.card import Card, read_cards
from yatzy_math.cli.options import card_option, opponent_option, rules_option
from yatzy_math.cli.showing import card_keys, chance_text, heading, round_scores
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
    ),
)
@rules_option
@card_option
@opponent_option
@plot_option
@threads_option
@format_option
def distribution_command(
    rules: Rules,
    card_text: str,
    opponent_texts: tuple[str, ...],
    plot: PlotFile | None,
    threads: int | None,
    output_format: str,
) -> None:
    """Give the law of the final score, playing for the mean.

    JSON and CSV list every score. With --opponent, the table and JSON also give each player's chance to win outright.
    """
    card = Card(card_text, rules=rules)
    opponents = read_cards(opponent_texts, rules, "opponent") if opponent_texts else []
    solution = solve(rules, threads=threads)
    law = solution.distribution(card)
    lowest, highest = law.support()
    figures = {"mean": law.mean(), "std": law.std(), "median": law.median(), "mode": law.mode()}
    figures |= {"lowest": lowest, "highest": highest, "error_bound": law.error_bound}
    scores = [{"score": score, "probability": chance, "at_least": law.at_least(score)} for score, chance in law.items()]
    tail = [{"score": score, "at_least": law.at_least(score)} for score in round_scores(law)]
    page = [_summary(card, law), Table("", _TAIL_COLUMNS, tail)]
    if opponents:
        figures["players"] = _players(solution, [card, *opponents])
        page.append(Table("", _PLAYER_COLUMNS, figures["players"]))
    if plot:
        plot.save(law.plot, title=f"Playing for the mean: {heading(card)}")
    rows = [{"rules": rules.name, **row} for row in scores]
    emit(output_format, page=page, document={**card_keys(card), **figures, "scores": scores}, rows=rows)


def _summary(card: Card, law: Distribution) -> Table:
    figures = {
        "Mean": f"{law.mean():.4f}",
        "Standard deviation": f"{law.std():.4f}",
        "Median": str(law.median()),
        "Mode": str(law.mode()),
        "Middle 95%": f"{law.quantile(0.025)} to {law.quantile(0.975)}",
        "Possible": " to ".join(map(str, law.support())),
    }
    return facts(f"{heading(card)}\nThe final score, playing for the mean", figures)


def _players(solution: Solution, cards: list[Card]) -> list[dict[str, Any]]:
    return [
        {
            "player": f"Opponent {number}" if number else "You",
            "card": card,
            "total": card.total,
            "expected_score": solution.value(card),
            "win_chance": chance,
        }
        for number, (card, chance) in enumerate(zip(cards, solution.win_chances(cards), strict=True))
    ]
