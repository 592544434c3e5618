"""Keno rules: what it costs to count a game from its `judge`, against counting Da Vinci's own spins."""

import tempfile

import davinci_math as dv
from benchmarks.measure import best_time, duration, in_fresh_process, report

TABLE = dv.SCHEDULES["videopoker"][10]
SETUP = """
import davinci_math as dv
table = dv.SCHEDULES["videopoker"][10]
dv.analyze(table).total_return

class LastBall(dv.DaVinci):
    def judge(self, draw):
        multiplier, spins = super().judge(draw)
        return multiplier * (1 + draw.last_ball_caught), spins
"""


def count(game, tables):
    return [game.spin_law(table, free_spin=free_spin) for table in tables for free_spin in (False, True)]


def run():
    usual = best_time(lambda: count(dv.DaVinci(), [TABLE]))
    report("Da Vinci's paid and free spins, pick 10", duration(usual))
    paying = [dv.PayTable(10, {c: 1 for c in range(11) if n >> c & 1}) for n in range(500)]
    for name, seconds in {
        "The same for picks 2 to 10": best_time(lambda: count(dv.DaVinci(), dv.SCHEDULES["videopoker"].values())),
        "Cleopatra's, for one more set of paying catches": best_time(lambda: count(dv.Cleopatra(), paying)) / 500,
    }.items():
        report(name, f"{duration(seconds)}; {seconds / usual:.2g} times Da Vinci's")

    for name, game in (("by hitting time", "dv.DaVinci"), ("stage by stage", "LastBall")):
        with tempfile.TemporaryDirectory() as empty:
            work = f"dv.analyze(table, game={game}(plates=4, tiles=6)).total_return"
            cost = in_fresh_process(work, setup=SETUP, env={"EXACT_ODDS_CACHE": empty})
        report(f"The return with four plates of six tiles, {name}", cost, "seconds")
