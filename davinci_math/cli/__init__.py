"""The `davinci-math` command."""

from exact_odds.cli.app import App
from exact_odds.cli.options import examples

_COMMANDS = ("reproduce", "analyze", "risk", "check_play", "simulate", "validate", "design")

main = App(
    "davinci-math",
    help="Exact odds for Da Vinci Diamonds Keno and its relatives.\n\n"
    "Exit status: 0 fine, 1 a check failed, 2 bad input.",
    epilog=examples(
        "davinci-math reproduce",
        "davinci-math analyze --picks 4 --pays 1,5,55",
        "davinci-math validate tables.xlsx --report par.html",
    ),
    commands={name.replace("_", "-"): f"{__name__}.{name}:{name}" for name in _COMMANDS},
)
