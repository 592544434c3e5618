"""The `yatzy-math` command."""

from exact_odds.cli.app import App
from exact_odds.cli.options import examples

main = App(
    "yatzy-math",
    help="Optimal Yatzy: odds, advice, score distributions, play for a target or to win, and the game itself.",
    epilog=examples(
        "yatzy-math odds --dice 12456",
        "yatzy-math advise --dice 13356 --open sixes,chance --upper 48",
        "yatzy-math solve --rules scandinavian",
        "yatzy-math distribution --plot scores.png",
        "yatzy-math target 250",
        "yatzy-math simulate --games 1e6 --seed 1",
        "yatzy-math play --computer",
        "yatzy-math review game.txt",
    ),
    commands={
        "odds": "yatzy_math.cli.odds:odds_command",
        "solve": "yatzy_math.cli.solve:solve_command",
        "advise": "yatzy_math.cli.advise:advise_command",
        "distribution": "yatzy_math.cli.final_score:distribution_command",
        "target": "yatzy_math.cli.target:target_command",
        "simulate": "yatzy_math.cli.simulate:simulate_command",
        "review": "yatzy_math.cli.review:review",
        "play": "yatzy_math.cli.play:play",
    },
)
