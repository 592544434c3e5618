"""`yatzy-math review`."""

import sys
from collections.abc import Sequence
from dataclasses import asdict

import click

from exact_odds.cli.options import examples, format_option, threads_option
from exact_odds.cli.output import Column, Table, emit, write
from exact_odds.errors import InputError
from yatzy_math.cli.play_view import outcome, width
from yatzy_math.cli.showing import rules_label
from yatzy_math.play import coach
from yatzy_math.play.coach import DECISION_COLUMNS, Decision, Review, decision_row
from yatzy_math.play.game import Game


def _loss_text(loss: float) -> str:
    return "0" if loss == 0 else "<0.01" if loss < 0.005 else f"{loss:.2f}"


_DECISION_COLUMNS = [
    Column("turn", "Turn", "d"),
    Column("roll", "Roll", str),
    Column("dice", "Dice"),
    Column("luck", "Luck", "+z.2f"),
    Column("move", "Move"),
    Column("best_move", "Best move"),
    Column("loss", "Loss", _loss_text),
]
_PLAYER_COLUMNS = [
    Column("player", "Player"),
    Column("total", "Total", "d"),
    Column("result", "Result", ".2f"),
    Column("expected_score", "Expected", ".2f"),
    Column("luck", "Luck", "+z.2f"),
    Column("skill", "Skill", "z.2f"),
    Column("mistakes", "Mistakes"),
]


@click.command(
    "review",
    epilog=examples(
        "yatzy-math review game.txt",
        "yatzy-math review game.txt --mistakes",
        "yatzy-math review game.txt --summary --format csv",
    ),
)
@click.argument("log", metavar="LOG")
@click.option("--rules", metavar="NAME|FILE", help="For a log that names no rules, or whose rule file has moved.")
@click.option("--mistakes", is_flag=True, help="List only the decisions that lost something, the costliest first.")
@click.option("--summary", is_flag=True, help="List no decisions. CSV then has a row a player.")
@threads_option
@format_option
def review(log: str, rules: str | None, mistakes: bool, summary: bool, threads: int | None, output_format: str) -> None:
    """Give each decision's loss, and split the result into luck and skill.

    LOG is a game log, finished or not, or - for standard input. It has a turn a line, and a name before each turn
    where several play. A ? stands for earlier rolls that are not known:

    \b
      rules: yatzy13
      North: 13356 keep 33 | 23345 keep 2345 | 23456 large_straight
      South: ? | 22256 twos
    """
    if mistakes and summary:
        raise InputError("give either --mistakes or --summary, not both")
    reviewed = coach.review(sys.stdin.buffer if log == "-" and sys.stdin else log, rules=rules, threads=threads)
    game = reviewed.game
    decisions = [] if summary else list(reviewed.decisions)
    if mistakes:
        decisions = sorted((decision for decision in decisions if decision.loss), key=lambda decision: -decision.loss)
    players = [asdict(player) for player in reviewed.players]
    document = {
        "rules": rules_label(game.rules),
        "finished": game.finished,
        "winners": game.winners,
        "players": [{**player, "card": card} for player, card in zip(players, game.cards, strict=True)],
        "decisions": [{**decision_row(decision), "dice": decision.dice} for decision in decisions],
    }
    rows = [{"rules": rules_label(game.rules), **row} for row in (players if summary else map(decision_row, decisions))]
    if output_format == "csv" and not rows:
        write(",".join(["rules", *DECISION_COLUMNS]) + "\n")
    else:
        emit(output_format, page=_page(reviewed, decisions), document=document, rows=rows)


def _page(reviewed: Review, decisions: Sequence[Decision]) -> list[Table | str]:
    game = reviewed.game
    page: list[Table | str] = [f"{rules_label(game.rules)}, measured against playing for the mean"]
    for player in game.players:
        own = [decision for decision in decisions if decision.player == player.name]
        if rows := [{**decision_row(decision), "roll": decision.roll or "?"} for decision in own]:
            page.append(_fitted(Table(player.name, _DECISION_COLUMNS, rows)))
    rows = [{**asdict(player), "mistakes": f"{player.mistakes} of {player.decisions}"} for player in reviewed.players]
    page.append(_fitted(Table("Result = expected + luck + skill", _PLAYER_COLUMNS, rows)))
    page += _remarks(game)
    unfinished = "The game is not finished. A result is the final score to expect with the best play from here."
    return [*page, outcome(game) if game.finished else unfinished]


def _remarks(game: Game) -> list[str]:
    """How the turns that show a single roll were graded."""
    if any(turn.earlier_unknown for turn in game.turns):
        return ["Where the earlier rolls are unknown (?), only the box is graded. What was kept counts as luck."]
    if game.seed is None and game.turns and game.rules.rolls > 1 and not any(turn.keeps for turn in game.turns):
        return ["Each turn was graded as ending at its first roll. If it had earlier rolls, begin it with a ? mark."]
    return []


def _fitted(table: Table) -> Table | str:
    """The table, or a paragraph a row in a terminal that is too narrow for it."""
    widths = [max(len(column.heading), *(len(column.text(row)) for row in table.rows)) for column in table.columns]
    if sum(widths) + 2 * (len(widths) - 1) <= width() or not sys.stdout.isatty():
        return table
    rows = [", ".join(f"{column.heading.lower()} {column.text(row)}" for column in table.columns) for row in table.rows]
    return "\n".join([table.title, *(f"- {row}" for row in rows)])
