"""Games on the command line: their fields as flags, and their true names."""

import hashlib
import json
import os
import runpy

import pytest

import davinci_math as dv
from davinci_math.cli import main
from tests.support import invoke

TABLE = dv.PayTable(4, "1,5,55")
PAYS = ["--picks", 4, "--pays", "1,5,55"]
SOURCE = '''
import enum
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

import davinci_math as dv

Side = enum.Enum("Side", "left right")

@dataclass(frozen=True, kw_only=True)
class Boosted(dv.DaVinci):
    """Every win is boosted.

    Free spins too."""

    boost: int | Fraction = field(default=2, metadata={"help": "times the win"})
    seed: int = 0
    share: float = 0.5
    night: bool = False
    ladder: tuple[int, ...] = (1, 2)
    wheel: dict[str, int] = field(default_factory=lambda: {"red": 1})
    mode: Literal["low", "high"] = "low"
    side: Side = Side.left
    note: str | None = None

    def judge(self, draw):
        multiplier, spins = super().judge(draw)
        return self.boost * multiplier, spins

@dataclass(frozen=True, kw_only=True)
class Needy(dv.SpotKeno):
    level: int

    def __post_init__(self):
        assert self.level > 0, "no such level"

class Misstated(dv.SpotKeno):
    def spin_law(self, table, *, free_spin=False):
        return dv.PowerKeno().spin_law(table)
'''


@pytest.fixture(params=["", "from __future__ import annotations"], ids=["types", "types as text"])
def own(request, tmp_path):
    (path := tmp_path / "own.py").write_text(request.param + SOURCE, encoding="utf-8")
    return path


def analyzed(*arguments):
    document = json.loads(invoke(main, "analyze", *PAYS, *arguments, "--format", "json").stdout)
    return document["game"], document["tables"][0]["total_return"]


@pytest.mark.parametrize(
    ("arguments", "game"),
    [
        ("--plates 2 --tiles 5 --max-spins 50", dv.DaVinci(plates=2, tiles=5, max_spins=50)),
        (
            "--game caveman_plus --egg-multipliers 1,1,2.5,9 --extra-balls 4",
            dv.CavemanPlus(egg_multipliers=(1, 1, 2.5, 9), extra_balls=4),
        ),
        ("--game MultiplierKeno --wheel 1:3,2.5:0.5", dv.MultiplierKeno(wheel={1: 3, 2.5: 0.5})),
        ("--game power --multiplier 5/2", dv.PowerKeno(multiplier=2.5)),
    ],
)
def test_fields_are_flags(arguments, game):
    document, total = analyzed(*arguments.split())
    assert (document["title"], total) == (game.title, float(dv.analyze(TABLE, game=game).total_return))
    assert "origin" not in document


def test_a_users_fields_are_flags_of_their_own_types(own):
    flags = (
        "--boost 1.5 --seed 3 --share 2 --night yes --ladder 3,4,5 --wheel a:1,b=2 --mode high --side right --note 7"
    )
    game, total = analyzed(*flags.split(), f"--game={own}:Boosted")
    assert total == float(dv.analyze(TABLE).total_return * 3 / 2)
    assert json.dumps(
        [game[name] for name in ("seed", "share", "night", "ladder", "wheel", "mode", "side", "note")]
    ) == ('[3, 2.0, true, [3, 4, 5], {"a": 1, "b": 2}, "high", "Side.right", "7"]')
    assert "Boosted: times the win.  [default: 2]" in invoke(main, "risk", "--game", f"{own}:Boosted", "-h").stdout
    assert "No such option" in invoke(main, "analyze", *PAYS, "--boost", 3, status=2).stderr


def test_a_field_leaves_the_commands_own_flag_alone(own):
    arguments = ["--game", f"{own}:Boosted", "--rounds", 10, "--seed", 1, "--game-seed", 2, "--format", "json"]
    document = json.loads(invoke(main, "simulate", *PAYS, *arguments).stdout)
    assert (document["tables"][0]["seed"], document["game"]["seed"]) == (1, 2)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--game {own}:Needy", "needs --level"),
        ("--game {own}:Needy --level 0", "Needy raised AssertionError: no such level"),
        ("--game {own}:Needy --level 1.5", "--level must be a whole number"),
        ("--game {own}:Needy --tiles 3", "has no --tiles. Its options are --pool, --drawn, --level."),
        ("--game {own}:Boosted --night perhaps", "--night must be yes or no"),
        ("--game {own}:Boosted --mode hihg", "Did you mean 'high'?"),
        ("--game {own}:Bosted", "Did you mean 'Boosted'?"),
        ("--game multiplier --wheel 1,2", "--wheel lists pairs"),
        ("--game multiplier --wheel 1:2,1:3", "--wheel names 1 twice"),
        ("--game bullseye", "Give the table bonus_pays"),
    ],
)
def test_bad_flags(own, arguments, message):
    listed = [argument.format(own=own) for argument in arguments.split()]
    assert message in invoke(main, "analyze", *PAYS, *listed, status=2).stderr


def test_outputs_name_a_users_game_truly(own):
    digest = hashlib.sha256(own.read_bytes()).hexdigest()
    game, _ = analyzed("--game", f"{own}:Boosted")
    assert (game["title"], game["origin"]) == ("Boosted", {"class": "Boosted", "file": str(own), "sha256": digest})
    page = invoke(main, "analyze", *PAYS, "--game", f"{own}:Boosted").stdout
    assert page.startswith("Boosted (pool 80")
    assert digest in page
    assert "Da Vinci" not in page


def test_an_edit_within_the_same_second_is_run(own):
    before, stamp = analyzed("--game", f"{own}:Boosted"), own.stat()
    own.write_text(own.read_text(encoding="utf-8").replace("default=2", "default=4"), encoding="utf-8")
    os.utime(own, ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    game, total = analyzed("--game", f"{own}:Boosted")
    assert (total, game["origin"] == before[0]["origin"]) == (2 * before[1], False)


def test_the_origin_is_the_file_as_it_was_run(own):
    digest, classes = hashlib.sha256(own.read_bytes()).hexdigest(), runpy.run_path(str(own))
    own.write_text("# changed since", encoding="utf-8")
    assert classes["Boosted"]().origin == dv.GameOrigin("Boosted", str(own), digest)
    assert classes["Boosted"]().rules == "Every win is boosted.\n\nFree spins too."
    assert classes["Needy"](level=1).rules == "Needy has no docstring. Its rules are its code."


def test_a_class_from_a_notebook_claims_no_file():
    cell = {"__name__": "__main__", "dv": dv}
    exec("class Typed(dv.SpotKeno): pass", cell)
    assert str(cell["Typed"]()) == "Typed (pool 80, drawn 20)\nA user's game: class Typed defined outside any file"


def test_simulate_calls_no_capped_return_exact():
    arguments = ["simulate", *PAYS, "--max-round-win", 100, "--rounds", "1e5", "--seed", 1]
    page = invoke(main, *arguments).stdout
    assert "Exact" not in page
    assert "at most 100 a round" in page
    (row,) = json.loads(invoke(main, *arguments, "--format", "json").stdout)["tables"]
    assert row["max_round_win"] == 100
    assert 0 < row["return_error_bound"] <= 1e-9


def test_simulate_explains_a_lucky_jackpot():
    table, game = dv.PayTable(3, [1000]), dv.SpotKeno()
    seed = next(seed for seed in range(1000) if dv.simulate(table, 2, seed=seed, game=game).total_return)
    result = invoke(main, "simulate", "--game", "spot", "--picks", 3, "--pays", 1000, "--rounds", 2, "--seed", seed)
    assert "A few large wins" in result.stdout
    assert "Notice" not in result.stderr


def test_simulate_gives_its_notice(own):
    result = invoke(main, "simulate", *PAYS, "--game", f"{own}:Misstated", "--rounds", "1e5", "--seed", 1)
    assert "Notice: pick 4 in Misstated simulates at" in result.stderr


@pytest.mark.parametrize(
    "command", ["analyze", "risk --plays 1", "check-play --plays 1 --paid 0", "simulate --rounds 1"]
)
def test_a_pay_list_that_ends_at_the_last_ball_gets_a_notice(command):
    ticket = [*command.split(), "--game", "spot", "--drawn", 2, "--picks", 4, "--pays"]
    assert "no spin catches more than 2" in invoke(main, *ticket, "1,5").stderr
    assert "no spin catches" not in invoke(main, *ticket, "1,5,0,0").stderr


def test_catches_that_further_balls_reach_get_no_notice():
    assert (
        "no spin catches"
        not in invoke(
            main, "analyze", "--game", "caveman-plus", "--drawn", 4, "--picks", 5, "--pays", "1,2,5,88"
        ).stderr
    )


def test_a_file_without_its_class():
    assert "--game mine.py:CLASS" in invoke(main, "analyze", "--game", "mine.py", *PAYS, status=2).stderr
