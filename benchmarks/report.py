"""PAR sheets beside those of the last release: nine ordinary tables, and one with an enormous pay."""

import tempfile
from pathlib import Path

from benchmarks.measure import in_fresh_process, report

CASES = {
    "Nine-table report as html": ("dv.SCHEDULES['videopoker']", "html", "no slower"),
    "Nine-table report as xlsx": ("dv.SCHEDULES['videopoker']", "xlsx", "no slower"),
    "Report on pick 4 paying 1, 5, 1000000": ("dv.PayTable(4, [1, 5, 10**6])", "html", "3 times as fast"),
    "Report on pick 4 paying 1, 5, 1e30": ("dv.PayTable(4, [1, 5, 10**30])", "html", "under 300 MB"),
}


def _cost(tables, ending, release):
    with tempfile.TemporaryDirectory() as folder:
        work = f"import davinci_math as dv; dv.validate({tables}).write_report({str(Path(folder, f'par.{ending}'))!r})"
        return in_fresh_process(work, env={"PYTHONWARNINGS": "ignore"}, release=release)


def run():
    for name, (tables, ending, aim) in CASES.items():
        ours, released = (_cost(tables, ending, release) for release in (False, True))
        report(name, f"{ours}: {released.seconds / ours.seconds:.1f} times as fast as the release ({released})", aim)
