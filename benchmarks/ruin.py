"""The risk of ruin with pays in cents, beside carrying the balance's distribution forward by one FFT a round."""

from benchmarks.measure import duration, in_fresh_process, report

SETUP = """
import davinci_math as dv
from davinci_math.distributions import barrier, ruin
a = dv.analyze(dv.PayTable(10, "1.05, 3.17, 6.4, 33.33, 155.25, 700, 2000"))
a.total_return
"""
ROUND_BY_ROUND = SETUP + "ruin.chance_of_falling = barrier.round_by_round"


def run():
    for bankroll, plays in ((100, 1000), (300, 10_000)):
        work = f"risk = a.risk_of_ruin({bankroll}, {plays}); assert risk.error_bound <= 1e-7"
        ours = in_fresh_process(work, setup=SETUP)
        if plays == 1000:
            plain = in_fresh_process(work, setup=ROUND_BY_ROUND).seconds
            beside = f"round by round {duration(plain)}, {plain / ours.seconds:.1f} times as long"
        else:  # round by round would take minutes
            one_round = in_fresh_process("a.round_win", setup=SETUP).seconds
            beside = f"{ours.seconds / one_round:.1f} times as long as the distribution of one round"
        report(f"risk_of_ruin({bankroll}, {plays:_}), pick 10 in cents", f"{ours}; {beside}")
