"""What users made and stored as pickles with version 1.1. Each sample, made by 1.1, is in tests/stored/pickles_1.1."""

from dataclasses import replace

import davinci_math as dv
import yatzy_math as ym

TABLE = dv.PayTable(4, "1,5,55", bet=2, max_win=200, claimed_return="47.40%", name="Łódź")
CARD = {"ones": 3, "chance": 22}


def game_in_mid_turn():
    game = ym.Game(["Ann", ym.Player("Bot", computer="mean")], rules="yahtzee", seed=7)
    game = game.roll().score("chance").roll()
    return game.keep(game.dice[:2])


SAMPLES = {
    "tables": lambda: [TABLE, dv.PayTable(6, "1,2.5,40,900", bonus_pays="2,5,80,900", max_round_win=1000)],
    "schedules": lambda: dv.SCHEDULES,
    "games": lambda: [
        dv.DaVinci(plates=2, tiles=3, max_spins=50),
        dv.SpotKeno(pool=40, drawn=10),
        dv.Caveman(egg_multipliers=(1, 2, 4, 8)),
        dv.CavemanPlus(extra_balls=2),
        dv.PowerKeno(multiplier="2.5"),
        dv.Cleopatra(free_spins=5),
        dv.MultiplierKeno(wheel={1: 3, 5: 1}),
        dv.BullsEye(),
    ],
    "exact_numbers": lambda: [dv.Exact(3, 8), dv.analyze(TABLE).total_return],
    "cards": lambda: [ym.Card(CARD), ym.Card({"five_of_a_kind": 50}, rules="yahtzee"), ym.Card({}, rules="maxi")],
    "rules": lambda: [ym.RULES[name] for name in ("yatzy13", "scandinavian", "yahtzee", "yacht", "maxi")],
    "house_rules": lambda: replace(ym.load_rules("tests/stored/house_rules_v1.toml"), source=None),
    "game_in_mid_turn": game_in_mid_turn,
    "game_played": lambda: ym.read_game("tests/stored/game_v1.txt"),
}
