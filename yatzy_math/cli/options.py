"""Options that mean the same in every Yatzy command."""

import click

from yatzy_math.rules import DEFAULT_RULES, RULES, load_rules

rules_option = click.option(
    "--rules",
    metavar="NAME|FILE",
    default=DEFAULT_RULES,
    show_default=True,
    callback=lambda ctx, parameter, rules: load_rules(rules),
    help=f"{', '.join(RULES)}, or a .toml file of house rules.",
)
card_option = click.option(
    "--card",
    "card_text",
    metavar="CARD",
    multiple=True,
    callback=lambda ctx, parameter, parts: ",".join(filter(str.strip, parts)),
    help="The filled boxes, as in ones=3,chance=22. May be given in several parts.  [default: an empty card]",
)
opponent_option = click.option(
    "--opponent",
    "opponent_texts",
    metavar="CARD",
    multiple=True,
    help='The card of an opponent, who plays for the mean. Give it once for each; "{}" is an empty card.',
)
rolls_left_option = click.option(
    "--rolls-left",
    default=2,
    show_default=True,
    help="2 after a turn's first roll, 1 after its second, 0 after its last.",
)
