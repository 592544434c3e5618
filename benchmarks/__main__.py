"""Run every benchmark, or the named ones: `python -m benchmarks keno yatzy`."""

import os
import pkgutil
import platform
import sys
import tempfile
from importlib import import_module
from pathlib import Path

ALL = [m.name for m in pkgutil.iter_modules([str(Path(__file__).parent)]) if m.name not in ("__main__", "measure")]

if __name__ == "__main__":
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    with tempfile.TemporaryDirectory() as cache:
        os.environ["EXACT_ODDS_CACHE"] = cache
        for name in sys.argv[1:] or ALL:
            print(f"\n{name}")
            import_module(f"benchmarks.{name}").run()
