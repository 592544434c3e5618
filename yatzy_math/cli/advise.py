"""`yatzy-math advise`."""

import click

from exact_odds.cli.options import examples, format_option, threads_option
from exact_odds.errors import InputError
from yatzy_math.cli.options import card_options, opponent_option, rolls_left_option, rules_option
from yatzy_math.cli.showing import assumption, emit_moves
from yatzy_math.duel import solve_duel
from yatzy_math.move import Moment
from yatzy_math.opponents import read_opponents
from yatzy_math.position import CardOrPosition, asked_card
from yatzy_math.rules import Rules
from yatzy_math.solver import solve


@click.command(
    "advise",
    epilog=examples(
        "yatzy-math advise --dice 13356",
        "yatzy-math advise --dice 23566 --open sixes,chance --upper 48",
        "yatzy-math advise --dice 22333 --rolls-left 0 --card ones=3,chance=22 --rules scandinavian",
        "yatzy-math advise --dice 13356 --card ones=3 --opponent five_of_a_kind=50",
        "yatzy-math advise --dice 13356 --card ones=3,twos=6,threes=9,fours=8,fives=15 --opponent 230 --perfect",
    ),
)
@click.option("--dice", required=True, metavar="DICE", help="The dice, as in 13356.")
@rolls_left_option
@card_options
@opponent_option
@click.option("--perfect", is_flag=True, help="The one opponent plays perfectly to win. For the last turns of a game.")
@rules_option
@threads_option
@format_option
def advise_command(
    dice: str,
    rolls_left: int | None,
    stated: CardOrPosition,
    opponent_texts: tuple[str, ...],
    perfect: bool,
    rules: Rules,
    threads: int | None,
    output_format: str,
) -> None:
    """Rank every legal move, for the mean or to win.

    Moves are ranked by the expected final score or, with --opponent, by the chance to win outright against opponents
    who play for the mean. With --perfect, the opponent moves next and plays to win too, and a tie counts half.
    """
    moment = Moment.of(asked_card(stated, rules, needs_total=False), dice, rolls_left)
    card, opponents = moment.card, read_opponents(opponent_texts, rules) if opponent_texts else []
    if perfect and len(opponents) != 1:
        raise InputError(f"--perfect solves a game of two, so it takes one --opponent, not {len(opponents)}")
    if not opponents:
        moves = solve(rules, threads=threads).advise(card, dice, rolls_left=rolls_left)
        emit_moves(output_format, moment, moves, chance_of=None, keys={"goal": "mean"})
        return
    if perfect:
        moves = solve_duel(card, opponents[0], threads=threads).advise(card, opponents[0], dice, rolls_left=rolls_left)
    else:
        moves = solve(rules, threads=threads).advise_to_win(card, dice, rolls_left=rolls_left, opponents=opponents)
    keys = {"goal": "win", "opponents": opponents} | ({"perfect": True} if perfect else {})
    emit_moves(output_format, moment, moves, chance_of="to win", keys=keys, note=assumption(perfect=perfect))
