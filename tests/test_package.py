"""The installed product: from a wheel and from git, with nothing but its stated dependencies, outside the checkout."""

import os
import shutil
import subprocess
import sys
import tomllib
import zipfile

import pytest

from tests.journeys import JOURNEYS
from tests.support import ROOT

pytestmark = pytest.mark.package
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def run(*command, status=0, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, input="", **options)
    assert done.returncode == status, f"{command}\n{done.stdout}{done.stderr}"
    return done


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def install_and_use(folder, *requirements):
    run(sys.executable, "-m", "venv", folder / "venv")
    scripts = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    run(scripts / "python", "-m", "pip", "install", "--no-compile", *requirements)
    shutil.copytree(ROOT / "examples", folder / "examples")
    environment = {**os.environ, "EXACT_ODDS_CACHE": str(folder / "cache"), "PYTHONPATH": ""}
    for journey, status in JOURNEYS:
        program, *arguments = journey.split()
        done = run(scripts / program, *arguments, status=status, cwd=folder, env=environment)
        assert done.stdout
        assert "Traceback" not in done.stderr
    assert "</html>" in (folder / "par.html").read_text(encoding="utf-8")
    run(scripts / "python", "-c", "import davinci_math as dv; print(dv.return_formula(2))", cwd=folder, env=environment)
    shutil.rmtree(folder / "venv")


def test_the_wheel_holds_every_file_of_the_packages(wheel):
    tracked = run("git", "ls-files", "davinci_math", "exact_odds", "yatzy_math", cwd=ROOT).stdout.split()
    assert "yatzy_math/py.typed" in tracked
    assert set(tracked) <= set(zipfile.ZipFile(wheel).namelist())


def test_a_wheel_with_the_lowest_dependencies(wheel, tmp_path):
    lowest = [requirement.replace(">=", "==") for requirement in PROJECT["dependencies"]]
    install_and_use(tmp_path, wheel, *(lowest if sys.version_info < (3, 12) else []))  # they predate later Pythons


def test_a_git_url_with_the_newest_dependencies(tmp_path):
    install_and_use(tmp_path, f"git+{ROOT.as_uri()}")
