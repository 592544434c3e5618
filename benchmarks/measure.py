"""Timing and memory, for every benchmark. Each module here has a `run()` that calls `report` for each figure."""

import json
import os
import subprocess
import sys
import textwrap
import time
from dataclasses import dataclass
from pathlib import Path

# On Linux, getrusage would count the parent's peak too.
_PROGRAM = """
import json, pathlib, re, resource, sys, time
{setup}
_start = time.perf_counter()
{work}
_seconds = time.perf_counter() - _start
_status = pathlib.Path("/proc/self/status")
if _status.exists():
    _peak = int(re.search(r"VmHWM:\\s*(\\d+)", _status.read_text())[1]) * 1024
else:
    _peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(json.dumps([_seconds, _peak / 1e6]))
"""


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float

    def __str__(self):
        return f"{duration(self.seconds)}, {self.megabytes:,.0f} MB"


def duration(seconds):
    for unit, size in (("s", 1), ("ms", 1e-3)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds / 1e-6:.3g} us"


def best_time(work, *, repeat=5, number=1):
    """The least seconds that one call takes in this process, over `repeat` runs of `number` calls."""
    times = []
    for _ in range(repeat):
        start = time.perf_counter()
        for _ in range(number):
            work()
        times.append((time.perf_counter() - start) / number)
    return min(times)


def in_fresh_process(work, *, setup="", env=None):
    """The time of the code `work` after the code `setup`, and the whole process's peak memory."""
    program = _PROGRAM.format(setup=textwrap.dedent(setup), work=textwrap.dedent(work))
    return Cost(*json.loads(_python(["-c", program], env, stdout=subprocess.PIPE).stdout.splitlines()[-1]))


def command_time(*arguments, repeat=3, env=None):
    """The least seconds that `python ARGUMENTS` takes, start-up included."""
    return best_time(lambda: _python(arguments, env, capture_output=True), repeat=repeat)


def _python(arguments, env, **options):
    """Run Python on this checkout."""
    environment = {**os.environ, "PYTHONPATH": str(Path(__file__).parent.parent), **(env or {})}
    return subprocess.run([sys.executable, "-P", *map(str, arguments)], env=environment, check=True, **options)


def report(work, result, bar=""):
    """Print one line: what was done, what it cost (beside a peer, where there is one), and the aim."""
    print(f"{work:<58} {result}{f'   [aim: {bar}]' if bar else ''}", flush=True)
