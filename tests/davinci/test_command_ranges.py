"""Every command over ordinary ranges of its options, with chances of 0 and 1 among the results.

A command may not crash or refuse, and what it prints must be a figure that can be.
"""

import csv
import json
import math
import random
import re

import pytest
from click.testing import CliRunner

from davinci_math.cli import main

GAMES = {
    "davinci": ["", "", "--max-spins 1", "--max-spins 20 --plates 1", "--max-spins 20 --extra-balls 0"],
    "spot": ["", "--pool 40 --drawn 10", "--pool 20 --drawn 20", "--pool 70"],
    "caveman": ["", "--egg-multipliers 0,1,2,5"],
    "caveman-plus": ["", "--extra-balls 1"],
    "power": ["", "--multiplier 1"],
    "cleopatra": ["", "--free-spins 1", "--multiplier 1.5"],
    "multiplier": ["", "--wheel 2:1"],
    "bulls-eye": [""],
    "triple-diamond": ["", "--chance 1", "--cash 0"],
}
PAYS = {
    1: ["3", "1,1", "0", "2.5", "1,0"],
    2: ["1,4", "12", "1,1,1", "0.5,9.25"],
    4: ["1,5,55", "2,2,2,2,2", "0,0,100000", "1,5,jackpot --meter 500", "1,0,1,4.5,60"],
    6: ["1,5,55,355", "1,2,70,jackpot --meter 2500 --jackpot-seed 1000 --contribution 0.02"],
    10: ["1,3,6,33,155,700,2000", "1000"],
}
TICKETS = ["--ways 2,2", "--ways 1,1,1 --sizes 2", "--ways 3,2 --fee 1", "--ways 3x2 --sizes 4,6 --bet 0.25"]
IS_A_CHANCE = re.compile(
    r"probability|hit_frequency|.*_probability|(round_cap_)?chance(_ahead|_at_least|_at_most)?|risk_of_ruin"
)
IS_NOT_NEGATIVE = re.compile(r".*(_return|_std|_variance|error_bound|_error|_win|_low|_high)|volatility_index")
MAY_BE_NEGATIVE = re.compile(r"normal_low|.*net_win")


def one_of(rng, option, *values):
    """The option with one of the values, where None leaves it out."""
    value = rng.choice(values)
    return "" if value is None else f" {option} {value}"


def played(rng, *, tickets=True):
    """The options for a game, and a table or a ticket."""
    if tickets and rng.random() < 0.15:
        return f"--game {rng.choice(['spot', 'multiplier'])} --schedule videopoker {rng.choice(TICKETS)}"
    game, picks = rng.choice(list(GAMES)), rng.choice(list(PAYS))
    line = f"--game {game} {rng.choice(GAMES[game])} --picks {picks} --pays {rng.choice(PAYS[picks])}"
    if game == "bulls-eye" or (game == "cleopatra" and rng.random() < 0.3 and not line.endswith(" 0")):
        line += " --bonus-pays 20" + ",0" * ("jackpot" in line)
    line += one_of(rng, "--bet", None, None, 2, 0.25)
    return line + one_of(rng, rng.choice(["--max-win", "--max-round-win"]), None, None, None, 1, 50, 1000)


def analyze(rng):
    return played(rng) + rng.choice(["", " --by win", " --fractions", *(f" --law {law}" for law in LAWS)])


def risk(rng):
    plays, confidence = one_of(rng, "--plays", 1, 2, 50, 300), one_of(rng, "--confidence", None, 0.5, 0.999)
    return played(rng) + plays + confidence + one_of(rng, "--bankroll", None, 0, 0.5, 1, 7.25, 20, 100, 10**6)


def check_play(rng):
    plays = rng.choice([1, 2, 50, 4000])
    paid = one_of(rng, "--paid", 0, 1, plays * 0.9, plays, plays * 3, 10**9)
    return f"{played(rng)} --plays {plays}{paid}" + one_of(rng, "--alpha", None, 0.05, 0.001)


def simulate(rng):
    return f"{played(rng)} --seed {rng.randrange(9)} --threads 1" + one_of(rng, "--rounds", 1, 2, 100, 3000)


def validate(rng):
    line = played(rng, tickets=False) + one_of(rng, "--claim", None, "94.85%", "75%", "100%", "0%")
    line += one_of(rng, "--min-return", None, "0%", "85%") + one_of(rng, "--max-odds", None, 1, 10**6)
    return line + one_of(rng, "--against", None, None, "videopoker") + rng.choice(["", " --strict"])


def design(rng):
    targets = "".join(f" --target {target}%" for target in rng.choice([[92], [50], [100], [88, 92]]))
    line = played(rng, tickets=False) + targets + one_of(rng, "--step", None, 0.05, 0.01)
    return line + one_of(rng, "--tolerance", None, "1%") + one_of(rng, "--digits", None, None, 2)


def reproduce(rng):
    return rng.choice(["--list", "super-pays", "--picks 2 --max-spins 20", "--picks 10 --max-spins 1 --plates 1"])


LAWS = ["base", "bonus", "round", "length"]
COMMANDS = {
    options.__name__.replace("_", "-"): options
    for options in (analyze, risk, check_play, simulate, validate, design, reproduce)
}
QUICK_SEEDS = {"analyze": 30, "risk": 40, "check-play": 30, "simulate": 8, "validate": 20, "design": 8, "reproduce": 3}


def check_figures(part, line):
    """Every figure in a JSON document, by what its key says that it is."""
    if isinstance(part, list):
        for inner in part:
            check_figures(inner, line)
    elif isinstance(part, dict):
        figures = {key: value for key, value in part.items() if isinstance(value, int | float)}
        for key, value in figures.items():
            assert math.isfinite(value), (key, line)
            assert 0 <= value <= 1 or not IS_A_CHANCE.fullmatch(key), (key, value, line)
            assert value >= 0 or not IS_NOT_NEGATIVE.fullmatch(key) or MAY_BE_NEGATIVE.fullmatch(key), (key, line)
        assert figures.get("return_low", 0) <= figures.get("return_high", 0), line
        assert figures.get("chance_at_least", 1) + figures.get("chance_at_most", 1) >= 1 - 1e-6, line
        check_figures(list(part.values()), line)


def check(line):
    for output_format in ("json", "table", "csv"):
        result = CliRunner().invoke(main, [*line.split(), "--format", output_format], catch_exceptions=False)
        if line.startswith("design") and "has no pays" in result.stderr:
            return
        assert result.exit_code in ((0,) if line.startswith(("analyze", "risk")) else (0, 1)), (line, result.stderr)
        assert not re.search(r"\b(nan|inf|None)\b|-0\.0+(?!\d)", result.stdout * (output_format == "table")), line
        if output_format == "json":
            check_figures(json.loads(result.stdout), line)
        elif output_format == "csv":
            assert len({len(row) for row in csv.reader(result.stdout.splitlines())}) == 1, line


def line_of(command, seed):
    return f"{command} {COMMANDS[command](random.Random(f'{command} {seed}'))}"


def test_no_command_is_left_out():
    assert set(main.list_commands(None)) == set(COMMANDS)


@pytest.mark.parametrize("command", COMMANDS)
def test_ordinary_options(command):
    for seed in range(QUICK_SEEDS[command]):
        check(line_of(command, seed))


@pytest.mark.slow
@pytest.mark.parametrize("command", COMMANDS)
def test_ordinary_options_at_length(command):
    for seed in range(QUICK_SEEDS[command], 6 * QUICK_SEEDS[command]):
        check(line_of(command, seed))


@pytest.mark.parametrize(
    ("options", "figures"),
    [
        ("--picks 4 --pays 1,5,55 --plays 50 --bankroll 100", {"risk_of_ruin": 0}),
        ("--picks 4 --pays 1,5,55 --plays 50 --bankroll 0", {"risk_of_ruin": 1}),
        ("--picks 1 --pays 0 --plays 50 --bankroll 49", {"risk_of_ruin": 1, "chance_ahead": 0, "return_high": 0}),
        ("--picks 1 --pays 2,2 --game spot --bankroll 1", {"risk_of_ruin": 0, "chance_ahead": 1, "return_low": 2}),
    ],
)
def test_certain_results(options, figures):
    check(f"risk {options}")
    (row,) = json.loads(CliRunner().invoke(main, f"risk {options} --format json").stdout)["tables"]
    assert {key: row[key] for key in figures} == pytest.approx(figures, abs=1e-9)
