"""PAR sheets, each in a fresh process. The baseline is a report on one ordinary table: pick 4 paying 1, 5, 55."""

import tempfile
from pathlib import Path

from benchmarks.measure import in_fresh_process, report

ORDINARY = "dv.PayTable(4, [1, 5, 55])"
CASES = {
    "Nine-table report as html": ("dv.SCHEDULES['videopoker']", "html", "under 9 times"),
    "Nine-table report as xlsx": ("dv.SCHEDULES['videopoker']", "xlsx", "under 9 times"),
    "Report on pick 4 paying 1, 5, 1000000": ("dv.PayTable(4, [1, 5, 10**6])", "html", "under 5 times"),
    "Report on pick 4 paying 1, 5, 1e30": ("dv.PayTable(4, [1, 5, 10**30])", "html", "under 300 MB"),
}


def _cost(tables, ending):
    with tempfile.TemporaryDirectory() as folder:
        work = f"import davinci_math as dv; dv.validate({tables}).write_report({str(Path(folder, f'par.{ending}'))!r})"
        return in_fresh_process(work, env={"PYTHONWARNINGS": "ignore"})


def run():
    _cost(ORDINARY, "html")  # fills the cache of Da Vinci's free spins
    baseline = _cost(ORDINARY, "html")
    report("Report on pick 4 paying 1, 5, 55", baseline)
    for name, (tables, ending, aim) in CASES.items():
        cost = _cost(tables, ending)
        report(name, f"{cost}: {cost.seconds / baseline.seconds:.1f} times the ordinary table", aim)
