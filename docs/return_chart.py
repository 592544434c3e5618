"""Draws the README's picture: `python docs/return_chart.py`."""

from pathlib import Path
from statistics import NormalDist

import numpy as np

import davinci_math as dv
from exact_odds.plots import PlotFile

PLAYS = 1000


def draw(ax):
    a = dv.analyze(dv.SCHEDULES["videopoker"][10])
    net, probabilities = a.net_win(PLAYS).to_arrays()
    returns, grid = 1 + net / PLAYS, np.linspace(-0.6, 3, 400)
    low, high = a.return_interval(PLAYS)
    normal = NormalDist(float(a.total_return), a.return_std / PLAYS**0.5)
    label = f"True distribution: 95% lies from {low:.0%} to {high:.1%}"
    ax.fill_between(returns, probabilities * PLAYS / 100, label=label)
    label = f"Normal curve: from {normal.inv_cdf(0.025):.0%} to {normal.inv_cdf(0.975):.0%}"
    ax.plot(grid, [normal.pdf(x) / 100 for x in grid], "k--", label=label)
    ax.set(xlim=(grid[0], grid[-1]), ylim=(0, None), xlabel="Return", ylabel="Probability per percentage point")
    ax.xaxis.set_major_formatter("{x:.0%}")
    ax.spines[["top", "right"]].set_visible(False)
    ax.legend(frameon=False)


if __name__ == "__main__":
    PlotFile(Path(__file__).with_name("return-chart.png"), overwrite=True).save(
        draw, title="1,000 rounds of Da Vinci Diamonds Keno, pick 10"
    )
