"""What tests of both games need."""

import json
import os
import subprocess
import sys
from pathlib import Path

from click.testing import CliRunner

ROOT = Path(__file__).parent.parent


def reference(name):
    """The figures in tests/reference/NAME.json."""
    return json.loads((ROOT / "tests" / "reference" / f"{name}.json").read_text(encoding="utf-8"))


def invoke(app, *arguments, status=0, input=None):
    """Run a command in this process and check its exit status. The result has `.stdout` and `.stderr`."""
    result = CliRunner().invoke(app, [str(argument) for argument in arguments], input=input, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def run_python(*arguments, status=0, env=None, **options):
    """Run a fresh Python with extra environment variables, and check its exit status."""
    result = subprocess.run(
        [sys.executable, *map(str, arguments)],
        env={**os.environ, "PYTHONIOENCODING": "utf-8", **(env or {})},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=240,
        **options,
    )
    assert result.returncode == status, result.stdout + result.stderr
    return result
