"""The designer: whole schedules and families by the command, and its harder searches."""

from benchmarks.measure import command_time, duration, in_fresh_process, report

SCHEDULE = ["--schedule", "videopoker"]
FOUR_TARGETS = [word for target in ("88%", "90%", "92%", "94%") for word in ("--target-return", target)]
COMMANDS = {
    "Nine tables, the best of each": ["--target-return", "92%", "--step", "0.1"],
    "Nine tables, the best five of each": ["--target-return", "92%", "--step", "0.1", "--count", 5],
    "A family of four for nine picks, in cents": [*FOUR_TARGETS, "--step", "0.01"],
    "A family of four for nine picks, in two digits": [*FOUR_TARGETS, "--step", "0.01", "--digits", 2],
}
SETUP = """
import davinci_math as dv
table = dv.SCHEDULES["videopoker"][10]
variant = dv.DaVinci(tiles=5)
capped = dv.PayTable(6, "1,5,55,355", bonus_pays="2,10,100,500", max_round_win=1000)
dv.analyze(table).total_return, dv.analyze(capped, game=variant).total_return
"""
SEARCHES = {
    "Pick 10, round pays, a range of volatility": "dv.design(table, target_return=0.92, digits=2, return_std=(10, 12))",
    "The same as a family of four": (
        "dv.design_family(table, target_returns=[0.88, 0.9, 0.92, 0.94], digits=2, return_std=(10, 12))"
    ),
    "A family of three, bonus pays and a capped round": (
        "dv.design_family(capped, target_returns=[0.88, 0.9, 0.92], digits=2, game=variant)"
    ),
}


def run():
    baseline = command_time("-m", "davinci_math", "analyze", *SCHEDULE)
    for work, options in COMMANDS.items():
        seconds = command_time("-m", "davinci_math", "design", *SCHEDULE, *options, repeat=2)
        report(work, f"{duration(seconds)} with start-up; {seconds / baseline:.1f} times `analyze` of the nine tables")
    for work, code in SEARCHES.items():
        report(work, in_fresh_process(code, setup=SETUP))
