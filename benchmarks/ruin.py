"""The risk of ruin with pays in cents.

The baseline carries the distribution of the balance forward by one convolution a round. That would take minutes, so one
convolution of the mean length is timed, and multiplied by the rounds.
"""

import numpy as np

from benchmarks.measure import best_time, duration, in_fresh_process, report

SETUP = """
import davinci_math as dv
a = dv.analyze(dv.PayTable(10, "1.05, 3.17, 6.4, 33.33, 155.25, 700, 2000"))
a.total_return
"""


def one_convolution(length):
    balance = np.full(length, 1 / length)
    spectrum = np.fft.rfft(balance)
    return best_time(lambda: np.fft.irfft(np.fft.rfft(balance) * spectrum))


def run():
    for bankroll, plays in ((100, 1000), (300, 10_000)):
        ours = in_fresh_process(f"assert a.risk_of_ruin({bankroll}, {plays}).error_bound <= 1e-7", setup=SETUP)
        plain = plays * one_convolution(100 * plays)
        report(
            f"risk_of_ruin({bankroll}, {plays:_}), pick 10 in cents",
            f"{ours}; {plain / ours.seconds:.1f} times as fast as an FFT a round ({duration(plain)})",
        )
