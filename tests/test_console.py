"""The commands in awkward consoles, and the packages in scripts."""

import os
import subprocess
import sys

import pytest

from davinci_math.cli import main as davinci
from tests.journeys import JOURNEYS
from tests.support import invoke, run_python
from yatzy_math.cli import main as yatzy

ANALYZE = ["-m", "davinci_math", "analyze", "--picks", "4", "--pays", "1,5,55"]
COMMANDS = [(app, name) for app in (davinci, yatzy) for name in app.list_commands(None)]
HEAVY = {"jinja2", "llvmlite", "matplotlib", "openpyxl", "pandas", "scipy", "sympy"}


@pytest.mark.parametrize(("app", "name"), COMMANDS, ids=[name for _, name in COMMANDS])
def test_every_command_has_examples_and_a_journey(app, name):
    text = invoke(app, name, "--help").stdout
    assert f"{app.name} {name}" in text.partition("Examples:")[2]
    assert text.isascii()
    assert any(journey.split()[:2] == [app.name, name] for journey, _ in JOURNEYS)


@pytest.mark.parametrize("encoding", ["ascii", "cp437"])
def test_a_console_that_is_not_utf8(encoding):
    printed = run_python(*ANALYZE, "--name", "高", env={"PYTHONIOENCODING": encoding}).stdout
    assert "\\u9ad8, pick 4" in printed
    assert "94.849369%" in printed


def test_no_color():
    assert "\x1b[" in run_python(*ANALYZE, env={"FORCE_COLOR": "1", "TERM": "xterm", "NO_COLOR": ""}).stdout
    assert "\x1b" not in run_python(*ANALYZE, env={"FORCE_COLOR": "1", "TERM": "xterm", "NO_COLOR": "1"}).stdout


@pytest.mark.parametrize("arguments", [ANALYZE, [*ANALYZE, "--format", "csv"], ["-m", "yatzy_math", "--help"]], ids=str)
def test_a_closed_pipe(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([sys.executable, *arguments], stdout=writer, stderr=subprocess.PIPE, text=True)
    os.close(writer)
    assert done.returncode == 141
    assert "Error" not in done.stderr


def test_importing_loads_nothing_heavy():
    script = "from davinci_math import *; from yatzy_math import *; import sys; print(*sys.modules)"
    loaded = set(run_python("-c", script).stdout.split())
    assert "davinci_math.validation" in loaded
    assert not HEAVY & loaded


def test_a_process_pool_and_a_second_process_share_an_empty_cache(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import multiprocessing, sys\n"
        "import davinci_math as dv\n"
        "def total(table):\n"
        "    return dv.analyze(table).total_return\n"
        "if __name__ == '__main__':\n"
        "    tables = [dv.PayTable(4, [1, 5, top]) for top in range(1000)]\n"
        "    with multiprocessing.get_context('spawn').Pool(2) as pool:\n"
        "        returns = pool.map(total, tables)\n"
        "    print(f'{returns[47]:.12f} {returns[55]:.12f}')\n",
        encoding="utf-8",
    )
    cache = {"EXACT_ODDS_CACHE": str(tmp_path / "cache")}
    with subprocess.Popen(
        [sys.executable, *ANALYZE], env=os.environ | cache, stdout=subprocess.PIPE, text=True
    ) as other:
        assert run_python(script, env=cache).stdout == "0.901379730497 0.948493692485\n"
        assert "94.849369%" in other.stdout.read()
    assert len(list((tmp_path / "cache").iterdir())) == 1
