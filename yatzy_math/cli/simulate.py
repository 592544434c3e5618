"""`yatzy-math simulate`."""

import math
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from traceback import walk_tb
from types import ModuleType
from typing import Any

import click

from exact_odds.cli.options import examples, format_option, plot_option, threads_option
from exact_odds.cli.output import emit, facts
from exact_odds.errors import InputError
from exact_odds.inputs import shown, whole_number
from exact_odds.plots import PlotFile
from yatzy_math.cli.options import card_options, rules_option
from yatzy_math.cli.showing import card_keys, heading
from yatzy_math.policies import evaluate, simulate
from yatzy_math.policies.asking import Policy
from yatzy_math.policies.simulation import MAX_GAMES
from yatzy_math.position import CardOrPosition, asked_card
from yatzy_math.rules import Rules
from yatzy_math.solver import solve

_FIGURES = {
    "mean": ("Mean", ".4f"),
    "standard_error": ("Standard error of the mean", ".4f"),
    "std": ("Standard deviation", ".4f"),
    "median": ("Median", "d"),
    "lowest": ("Lowest", "d"),
    "highest": ("Highest", "d"),
    "expected_score": ("Exact expected score", ".4f"),
    "standard_errors_off": ("Standard errors from it", "+.2f"),
    "best_expected_score": ("Expected score of the best play", ".4f"),
    "loss": ("Loss against the best play", ".4f"),
}


@click.command(
    "simulate",
    epilog=examples(
        "yatzy-math simulate --games 1e6 --seed 1",
        "yatzy-math simulate --rules scandinavian --plot scores.png",
        "yatzy-math simulate --policy strategy.py --evaluate",
    ),
)
@click.option("--games", default="1e6", show_default=True, metavar="N", help="Games to play.")
@click.option("--seed", type=int, help="Gives the same scores for any number of threads.  [default: a fresh one]")
@click.option(
    "--policy",
    "policy_file",
    metavar="FILE",
    help="Run this Python file, and play by its function policy(positions).  [default: play for the mean]",
)
@click.option("--evaluate", "exactly", is_flag=True, help="Also give the policy's exact expected score, and its loss.")
@rules_option
@card_options
@plot_option
@threads_option
@format_option
def simulate_command(
    games: str,
    seed: int | None,
    policy_file: str | None,
    exactly: bool,
    rules: Rules,
    stated: CardOrPosition,
    plot: PlotFile | None,
    threads: int | None,
    output_format: str,
) -> None:
    """Play many games, for the mean or by a policy of your own.

    JSON and CSV list how many games ended with each score.
    """
    card, count = asked_card(stated, rules), whole_number(games, "--games", 1, MAX_GAMES)
    if exactly and policy_file is None:
        raise InputError("--evaluate needs --policy. The best play's exact expected score is always shown.")
    with redirect_stdout(sys.stderr):  # what a policy prints is no part of the result
        policy = None if policy_file is None else _read_policy(policy_file)
        exact = evaluate(policy, rules, card=card, threads=threads) if policy and exactly else None
        solution = solve(rules, threads=threads)
        if policy:
            solution.value(card)  # what cannot fit in memory is refused before the games are played
        seen = simulate(rules, count, seed=seed, policy=policy, card=card, threads=threads)
    final, best = seen.distribution(), solution.value(card)

    figures: dict[str, Any] = {"mean": seen.mean, "standard_error": seen.standard_error, "std": seen.std}
    figures |= {"median": final.median(), "lowest": final.support()[0], "highest": final.support()[1]}
    if policy is None:
        figures["expected_score"] = best
    else:
        figures["best_expected_score"] = best
    if exact:
        figures |= {"expected_score": exact.expected_score, "loss": exact.loss, "box_means": exact.box_means}
    if "expected_score" in figures:
        is_measurable = 0 < seen.standard_error < math.inf
        off = (seen.mean - figures["expected_score"]) / seen.standard_error if is_measurable else None
        figures["standard_errors_off"] = off

    played = "playing for the mean" if policy is None else f"playing by {policy_file}"
    title = f"{heading(card)}\n{count:,} game{'s' * (count > 1)}, {played}, seed {seen.seed}"
    if plot:
        plot.save(final.plot, title=title)
    known = {key for key, figure in figures.items() if figure not in (None, math.inf)}  # one game has no spread
    lines = {label: format(figures[key], style) for key, (label, style) in _FIGURES.items() if key in known}
    scores = [{"score": score, "games": int(share * count), "share": float(share)} for score, share in final.items()]
    document = card_keys(card) | {"games": count, "seed": seen.seed, "policy": policy_file, **figures, "scores": scores}
    rows = [{"rules": rules.name, "seed": seen.seed, **row} for row in scores]
    emit(output_format, page=[facts(title, lines)], document=document, rows=rows)


def _read_policy(path: str) -> Policy:
    """Run the file as a module, which may import the files beside it, and take its policy."""
    file = Path(path)
    if not file.is_file():
        raise InputError(f"--policy takes a Python file, but there is no file {shown(path)}")
    source, module = file.read_bytes(), ModuleType("yatzy_math_policy")
    module.__file__, sys.modules[module.__name__] = path, module
    sys.path.append(str(file.absolute().parent))
    with _faults_of(path):
        exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    if not callable(getattr(module, "policy", None)):
        raise InputError(f"{path} has no function policy(positions)")
    policy: Policy = _faults_of(path)(module.policy)
    return policy


@contextmanager
def _faults_of(path: str) -> Iterator[None]:
    """An error in the user's code is bad input, at the last line of their file that it came through."""
    try:
        yield
    except Exception as error:
        lines = [line for frame, line in walk_tb(error.__traceback__) if frame.f_code.co_filename == path]
        place = f"{path}, line {lines[-1]}" if lines else path
        raise InputError(f"{place}: {type(error).__name__}: {error}") from error
