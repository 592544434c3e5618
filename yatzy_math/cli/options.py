"""Options that mean the same in every Yatzy command."""

import functools
from collections.abc import Callable
from typing import Any

import click

from exact_odds.errors import InputError
from yatzy_math.position import Position
from yatzy_math.rules import DEFAULT_RULES, RULES, load_rules

rules_option = click.option(
    "--rules",
    metavar="NAME|FILE",
    default=DEFAULT_RULES,
    show_default=True,
    callback=lambda ctx, parameter, rules: load_rules(rules),
    help=f"{', '.join(RULES)}, or a .toml file of house rules.",
)
opponent_option = click.option(
    "--opponent",
    "opponent_texts",
    metavar="CARD|TOTAL",
    multiple=True,
    help='An opponent\'s card, or the total of one who has finished. Give it once for each; "{}" is an empty card.',
)
rolls_left_option = click.option(
    "--rolls-left",
    type=int,
    help="The rolls in hand, saved ones included: 0 after a turn's last.  [default: all but the first]",
)

_CARD_OPTIONS = [
    click.option(
        "--card",
        metavar="CARD",
        multiple=True,
        help="The filled boxes, as in ones=3,chance=22. May be given in several parts.  [default: an empty card]",
    ),
    click.option(
        "--open",
        "open_boxes",
        metavar="BOXES",
        multiple=True,
        help="Instead of --card: the open boxes, as in 6s,chance.",
    ),
    click.option("--upper", type=int, help="With --open: the points in the upper boxes."),
    click.option("--total", type=int, help="With --open: the score so far, with its bonuses."),
    click.option(
        "--armed/--not-armed", default=None, help="With --open: whether the filled Yahtzee box holds points, or 0."
    ),
    click.option("--saved-rolls", type=int, help="With --open: the rolls saved so far."),
]


def card_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add `--card`, and `--open` with its figures. The command receives `stated`: text or a `Position`."""

    @functools.wraps(command)
    def with_card(card: tuple[str, ...], open_boxes: tuple[str, ...], **options: Any) -> Any:
        figures = {name: options.pop(name) for name in ("upper", "total", "armed", "saved_rolls")}
        if card and open_boxes:
            raise InputError("give either --card, with the filled boxes, or --open, with the open ones; not both")
        if open_boxes:
            return command(stated=Position(",".join(open_boxes), **figures), **options)
        for name, figure in figures.items():
            if figure is not None:
                remedy = "write saved_rolls=2 in it" if name == "saved_rolls" else "that follows from its boxes"
                raise InputError(f"--{name.replace('_', '-')} goes with --open. With --card, {remedy}.")
        return command(stated=",".join(filter(str.strip, card)), **options)

    for option in reversed(_CARD_OPTIONS):
        with_card = option(with_card)
    return with_card
